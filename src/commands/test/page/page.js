// Steps through the trace. Text from the program is only ever set as text.

/** @typedef {{ line: number, values: [string, string][] }} Step */

/** @param {string} selector */
function all(selector) {
  return /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);
}

/** @param {string} tag @param {string} text */
function element(tag, text) {
  return Object.assign(document.createElement(tag), { textContent: text });
}

/** The variable of which this is an element or a field. @param {string} name */
function ownerOf(name) {
  return name.split(/[[.]/)[0];
}

/** @param {string} part @param {string} whole */
function isPartOf(part, whole) {
  return part.startsWith(`${whole}[`) || part.startsWith(`${whole}.`);
}

/**
 * The last value of each name, with the parts of a variable right after it.
 * @param {Step[]} steps
 */
function variablesAfter(steps) {
  /** @type {Map<string, Map<string, string>>} */
  const owners = new Map();
  for (const [name, value] of steps.flatMap((step) => step.values)) {
    const known = owners.get(ownerOf(name)) ?? new Map();
    for (const part of known.keys()) {
      if (isPartOf(part, name)) known.delete(part);
    }
    owners.set(ownerOf(name), known.set(name, value));
  }
  return [...owners.values()].flatMap((known) => [...known]);
}

/** @param {Step[]} steps @param {number} index */
function showVariables(steps, index) {
  const changed = new Set(steps[index].values.map(([name]) => name));
  const [table, variables] = [all("#variables")[0], variablesAfter(steps.slice(0, index + 1))];
  const rows = variables.map(([name, value]) => {
    const row = document.createElement("tr");
    row.append(element("th", name), element("td", value));
    row.classList.toggle("changed", changed.has(name));
    // The part is not written into the whole, since other parts may be the same object.
    if (variables.some(([other]) => isPartOf(other, name))) {
      row.lastElementChild?.append(element("small", table.dataset.earlier ?? ""));
    }
    return row;
  });
  table.replaceChildren(...rows);
}

/** @param {Step} step */
function showLine({ line, values }) {
  for (const old of all(".line[aria-current]")) old.removeAttribute("aria-current");
  for (const old of all(".line samp")) old.remove();
  const row = document.getElementById(`line-${line}`);
  const changes = values.map(([name, value]) => `${name} = ${value}`);
  row?.setAttribute("aria-current", "step");
  row?.firstElementChild?.append(element("samp", changes.join(", ")));
  return row;
}

/** @param {HTMLElement} stepper */
function startStepping(stepper) {
  /** @type {Step[]} */
  const steps = JSON.parse(stepper.dataset.steps ?? "");
  const slider = /** @type {HTMLInputElement} */ (all("#slider")[0]);

  /** @param {number} wanted */
  function show(wanted) {
    // The slider keeps its value within the steps.
    slider.valueAsNumber = wanted;
    const index = slider.valueAsNumber;
    all("#step")[0].textContent = `${index + 1}`;
    for (const note of all("[data-at]")) note.hidden = Number(note.dataset.at) !== index;
    showVariables(steps, index);
    return showLine(steps[index]);
  }
  /** @param {number} index */
  const goTo = (index) => show(index)?.scrollIntoView({ block: "nearest" });

  slider.addEventListener("input", () => goTo(slider.valueAsNumber));
  for (const button of all("#stepper button")) {
    const { to, by } = button.dataset;
    button.addEventListener("click", () =>
      goTo(to ? Number(to) : slider.valueAsNumber + Number(by)),
    );
  }
  document.addEventListener("keydown", (event) => {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    // With Alt or Command, these keys go through the browser's history.
    if (!by || event.altKey || event.metaKey || document.activeElement?.matches(".scrolls")) return;
    event.preventDefault();
    goTo(slider.valueAsNumber + by);
  });
  show(0);
}

// Each long listing opens at the place that matters.
for (const row of all(".listing .focus")) {
  const box = /** @type {HTMLElement} */ (row.parentElement);
  box.scrollTop =
    row.offsetTop + (row.querySelector("mark")?.offsetTop ?? 0) - box.clientHeight / 2;
}
all("#stepper").forEach(startStepping);
