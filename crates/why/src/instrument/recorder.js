// Goes after a program with marks. Another thread writes a sample every few milliseconds.

/** The line and the steps. A `var` exists before this line has run. */
var twotoneCells;

function twotoneAt(line) {
  twotoneCells ??= twotoneStart();
  twotoneCells[0] = line;
  twotoneCells[1]++;
  return true;
}

function twotoneStart() {
  function record() {
    const cells = require("worker_threads").workerData;
    const sleeper = new Int32Array(new SharedArrayBuffer(4));
    while (Atomics.wait(sleeper, 0, 0, 4)) {
      const { user, system } = process.cpuUsage();
      const kilobytes = process.resourceUsage().maxRSS;
      require("fs").writeSync(2, `@twotone ${cells[0]} ${user + system} ${cells[1]} ${kilobytes}\n`);
    }
  }
  const load = typeof require === "function" ? require : process.getBuiltinModule;
  const cells = new Float64Array(new SharedArrayBuffer(16));
  const { Worker } = load("worker_threads");
  new Worker(`(${record})()`, { eval: true, workerData: cells }).unref();
  return cells;
}
