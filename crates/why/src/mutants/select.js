
// Goes after a program that holds many edits: `node PROGRAM MICROSECONDS SLOT,CHOICE,SLOT,CHOICE,`.

/**
 * A `var` exists before this line has run.
 * @type {{choices: number[], end: number, calls: number} | undefined}
 */
var twotoneEdit;

/** @param {number} slot */
function twotoneChoice(slot) {
  if (!twotoneEdit) {
    const [microseconds, pairs] = process.argv.slice(-2);
    const numbers = pairs.split(",").map(Number);
    twotoneEdit = { choices: [], end: Date.now() + Number(microseconds) / 1000, calls: 0 };
    for (let i = 0; i + 1 < numbers.length; i += 2) twotoneEdit.choices[numbers[i]] = numbers[i + 1];
  }
  // An edit that loops ends here, which is cheaper than losing the resident server.
  if (++twotoneEdit.calls % 65536 === 0 && Date.now() > twotoneEdit.end) process.exit(1);
  return twotoneEdit.choices[slot] ?? 0;
}
