// Goes after a program with probes, and writes their records. A function exists before its line has run.
function twotoneTracer() {
  return (twotoneTracer.started ??= twotoneStartTracer());
}

function twotoneStartTracer() {
  // Set when the tracer is put in.
  const PROBES = 0, MAX_RUNS = 0, MAX_RECORDS = 0, MAX_ITEMS = 0, MAX_LENGTH = 0;

  // The program may have its own `Map`.
  const { Array, ArrayBuffer, Buffer, Int32Array, Map, Object, Set, String, process } = globalThis;
  const { writeSync } = (typeof require === "function" ? require : process.getBuiltinModule)("fs");
  const runs = new Int32Array(PROBES);
  let text = "", records = 0, fieldStart = 0, isInGap = false;

  function write(record) {
    let bytes = Buffer.from(`\x1etwotone${record}\x1d`);
    while (bytes.length > 0) {
      try {
        bytes = bytes.subarray(writeSync(2, bytes));
      } catch (error) {
        if (error.code !== "EAGAIN") throw error;
      }
    }
  }

  function putItems(open, items, close, putItem) {
    let index = 0;
    text += open;
    for (const item of items) {
      const fits = index < MAX_ITEMS && text.length - fieldStart <= MAX_LENGTH;
      if (index++ > 0) text += fits ? ", " : ", ...";
      if (!fits) break;
      putItem(item);
    }
    text += close;
  }

  function put(value, objects) {
    if (typeof value === "string") {
      text += `"${value.slice(0, MAX_LENGTH)}"`;
    } else if (Object(value) !== value) {
      text += String(value);
    } else if (Array.isArray(value) || ArrayBuffer.isView(value) || value instanceof Set) {
      putItems("[", value, "]", (item) => put(item, objects));
    } else if (value instanceof Map) {
      putItems("{", value, "}", ([key, item]) => {
        put(key, objects);
        text += ": ";
        put(item, objects);
      });
    } else if (typeof value === "function" || "on" in value || "readFileSync" in value || "createInterface" in value) {
      if (text.length > fieldStart) text += "?";
    } else if (objects < 2) {
      putItems("{", Object.keys(value), "}", (key) => {
        text += `${key}: `;
        put(value[key], objects + 1);
      });
    } else {
      text += "{...}";
    }
  }

  function begin(probe) {
    // Reading a value may run the program's own getter.
    if (text !== "" || records > MAX_RECORDS) return false;
    if (runs[probe] === MAX_RUNS) {
      if (!isInGap) write("gap");
      isInGap = true;
      return false;
    }
    runs[probe]++;
    isInGap = false;
    text += probe;
    return true;
  }

  function value(shown) {
    text += "\x1f";
    fieldStart = text.length;
    put(shown, 0);
    return true;
  }

  function end(hasBegun) {
    if (!hasBegun) return true;
    write(text);
    text = "";
    if (++records > MAX_RECORDS) write("cut");
    return true;
  }

  return { at: (probe) => end(begin(probe)), begin, key: value, value, end };
}
