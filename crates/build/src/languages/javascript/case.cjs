// What Node is to a program, for one case: its globals, modules, streams, timers and exit.
//
// A program gets stand-ins that last for the case, so what it changes in them is forgotten. They
// offer what solutions use. Reaching for anything else that Node has makes the case run cold.

"use strict";

const assert = require("assert");
const { Console } = require("console");
const fs = require("fs");
const os = require("os");
const path = require("path");
const readline = require("readline");
const util = require("util");
const vm = require("vm");

// The class that Node uses where standard output is a file.
const FileStream = process.stdout.constructor;

// Thrown to unwind the program after `process.exit`.
const EXIT = Symbol("exit");

const JAVASCRIPT_GLOBALS = vm.runInNewContext("Object.getOwnPropertyNames(globalThis)");
const NODE_GLOBALS = Object.getOwnPropertyNames(globalThis).filter(
  (name) => name === "console" || !JAVASCRIPT_GLOBALS.includes(name),
);

// Node ignores an assignment to some of its globals, such as `crypto`.
const isReadOnly = (object, key) => {
  const property = Object.getOwnPropertyDescriptor(object, key);
  return property !== undefined && !property.writable && !property.set;
};
const GLOBAL_PROPERTIES = NODE_GLOBALS.map((name) => {
  const { enumerable } = Object.getOwnPropertyDescriptor(globalThis, name);
  return [name, enumerable, isReadOnly(globalThis, name)];
});

// Defines globals that are made on first use. It runs inside the context, where that is quickest.
const DEFINE_GLOBALS = new vm.Script(`(make) => {
  const define = Object.defineProperty, global = globalThis;
  for (const [name, enumerable, isReadOnly] of ${JSON.stringify(GLOBAL_PROPERTIES)}) {
    const keep = (value) => (define(global, name, { __proto__: null, value, writable: !isReadOnly }), value);
    define(global, name, { get: () => keep(make(name)), set: isReadOnly ? undefined : keep, enumerable, configurable: true });
  }
  return { global, Array, Object };
}`);

function goCold(reason) {
  fs.writeSync(2, `\n${reason}\n`);
  process.exit(1);
}

// An object like `real`, of which only `offered` may be used.
function standIn(real, offered) {
  const isMissing = (key) => !(key in offered) && key in real;
  return new Proxy(offered, {
    get: (_, key) => (isMissing(key) ? goCold(`it uses ${String(key)}`) : offered[key]),
    set: (_, key, value) =>
      isMissing(key) || isReadOnly(real, key)
        ? goCold(`it sets ${String(key)}`)
        : Reflect.set(offered, key, value),
    has: (_, key) => key in offered || key in real,
    deleteProperty: (_, key) => goCold(`it deletes ${String(key)}`),
    getOwnPropertyDescriptor: (_, key) => goCold(`it inspects ${String(key)}`),
    ownKeys: () => goCold("it lists the keys of one of Node's objects"),
  });
}

function memoize(make) {
  const made = new Map();
  return (name) => (made.has(name) ? made : made.set(name, make(name))).get(name);
}

class Case {
  #filename;
  #argv;
  #realm;
  #began = process.hrtime.bigint();
  #hasExited = false;
  #isExiting = false;
  #exitCode;
  #exitListeners = [];
  #cancellers = [];
  #files = new Set();
  #timerKinds = new Set();
  #get = memoize((name) => this.#make(name));

  constructor(filename, argv) {
    this.#filename = filename;
    this.#argv = argv;
  }

  start(script) {
    // An older Node has only contexts whose globals are slow to reach.
    const context = vm.createContext(vm.constants?.DONT_CONTEXTIFY);
    this.#realm = DEFINE_GLOBALS.runInContext(context)((name) => this.#get(`global ${name}`));

    const [filename, exports] = [this.#filename, new this.#realm.Object()];
    const main = standIn(module, { id: ".", exports, filename, parent: null });
    const load = (name) => this.#get(`module ${String(name).replace(/^node:/, "")}`);
    const requires = standIn(require, Object.assign(load, { main }));
    try {
      const program = script.runInContext(context);
      program.call(exports, exports, requires, main, filename, path.dirname(filename));
    } catch (error) {
      this.fail(error);
    }
  }

  // Ends the case as an uncaught error ends a process.
  fail(error) {
    if (this.#hasExited || error === EXIT) return;
    fs.writeSync(2, `${util.inspect(error)}\n`);
    this.#exit(1);
  }

  // Returns the exit code.
  finish() {
    this.#exit();
    for (const file of this.#files) fs.closeSync(file);
    return (this.#exitCode ?? 0) & 0xff;
  }

  // Some of the program may still run after this, but nothing that it does can be seen.
  #exit(code = this.#exitCode) {
    if (this.#hasExited) return;
    if (code !== undefined && !Number.isInteger(code)) goCold("the exit code is not an integer");
    this.#exitCode = code;
    if (!this.#isExiting) {
      this.#isExiting = true;
      try {
        for (const listener of this.#exitListeners) listener(code ?? 0);
      } catch (error) {
        if (error !== EXIT) goCold("an exit listener throws");
      }
    }
    this.#hasExited = true;
    for (const cancel of this.#cancellers) cancel();
  }

  // A function of this case's own, which no longer works once the program has exited.
  #guard(action) {
    return (...values) => {
      if (this.#hasExited) throw EXIT;
      return action(...values);
    };
  }

  #offer(real, names, more = {}) {
    for (const name of names) {
      more[name] = typeof real[name] === "function" ? this.#guard(real[name].bind(real)) : real[name];
    }
    return standIn(real, more);
  }

  #make(name) {
    switch (name) {
      case "global global":
        return this.#realm.global;
      case "global process":
        return this.#process();
      case "global console":
        return Object.assign(new Console(this.#get("stdout"), this.#get("stderr")), { Console });
      case "global Buffer":
        return this.#buffer();
      case "global TextDecoder":
        return class extends TextDecoder {};
      case "global TextEncoder":
        return class extends TextEncoder {};
      case "global performance":
        return standIn(performance, { now: () => this.#milliseconds() });
      case "global setTimeout":
        return this.#timer(setTimeout, clearTimeout);
      case "global setInterval":
        return this.#timer(setInterval, clearInterval);
      case "global setImmediate":
        return this.#timer(setImmediate, clearImmediate);
      case "global clearTimeout":
      case "global clearInterval":
      case "global clearImmediate":
      case "global queueMicrotask":
        return this.#guard(globalThis[name.split(" ")[1]]);
      case "module process":
      case "module console":
        return this.#get(name.replace("module", "global"));
      case "module fs":
        return this.#fs();
      case "module readline":
        return this.#offer(readline, ["createInterface"]);
      case "module assert": {
        const call = (value, message) => assert(value, message ?? "assertion failed");
        return this.#offer(assert, ["equal", "notEqual", "notStrictEqual", "ok", "strictEqual"], call);
      }
      case "module os":
        return this.#offer(os, ["EOL", "platform"]);
      case "module path":
        return this.#offer(path, ["basename", "dirname", "join", "resolve", "sep"]);
      case "module util":
        return this.#offer(util, ["format"]);
      case "stdin": {
        // Closing it must not close the server's.
        const calls = { read: fs.read, close: (_, done) => done() };
        return this.#reader(fs.createReadStream(null, { fd: 0, autoClose: false, fs: calls }));
      }
      case "stdout":
        return this.#writer(1);
      case "stderr":
        return this.#writer(2);
      default:
        return goCold(`it uses the ${name}`);
    }
  }

  #process() {
    const self = this;
    const onExit = (event, listener) => {
      if (event !== "exit") goCold(`it listens for ${event}`);
      this.#exitListeners.push(listener);
      return this.#get("global process");
    };
    return this.#offer(process, ["arch", "cwd", "nextTick", "platform", "version"], {
      argv: this.#realm.Array.of(...this.#argv),
      on: onExit,
      once: onExit,
      exit: (code) => {
        this.#exit(code);
        throw EXIT;
      },
      hrtime: Object.assign((since) => process.hrtime(since), { bigint: () => process.hrtime.bigint() }),
      uptime: () => this.#milliseconds() / 1000,
      get exitCode() {
        return self.#exitCode;
      },
      set exitCode(code) {
        if (!self.#hasExited) self.#exitCode = code;
      },
      get env() {
        const set = (variables, name, value) => Reflect.set(variables, name, `${value}`);
        return Object.defineProperty(this, "env", { value: new Proxy({ ...process.env }, { set }) }).env;
      },
      get stdin() {
        return self.#get("stdin");
      },
      get stdout() {
        return self.#get("stdout");
      },
      get stderr() {
        return self.#get("stderr");
      },
    });
  }

  #buffer() {
    // A bound function can follow `new`, and has no `prototype` that would pass for the real one.
    // biome-ignore lint/complexity/useArrowFunction: an arrow function cannot follow `new`
    const buffer = function () {
      goCold("it calls Buffer");
    }.bind();
    Object.defineProperty(buffer, Symbol.hasInstance, { value: (it) => it instanceof Buffer });
    // Or it would hold the bytes of an earlier case.
    buffer.allocUnsafe = (size) => Buffer.alloc(size);
    return this.#offer(Buffer, ["alloc", "byteLength", "compare", "concat", "from", "isBuffer"], buffer);
  }

  #fs() {
    const plain = ["appendFileSync", "existsSync", "fstatSync", "readFile", "readFileSync"];
    return this.#offer(fs, [...plain, "readSync", "statSync", "writeFileSync", "writeSync"], {
      openSync: this.#guard((...values) => {
        const file = fs.openSync(...values);
        this.#files.add(file);
        return file;
      }),
      closeSync: (file) => (this.#files.delete(file) ? fs.closeSync(file) : goCold("it closes a stream")),
      createReadStream: this.#guard((name, options) =>
        options?.fd === undefined
          ? this.#reader(fs.createReadStream(name, options))
          : goCold("it would close a stream"),
      ),
    });
  }

  #reader(stream) {
    if (this.#hasExited) throw EXIT;
    this.#cancellers.push(() => stream.destroy());
    return stream;
  }

  #writer(descriptor) {
    const stream = new FileStream(descriptor, { autoClose: false });
    const write = stream._write.bind(stream);
    stream._write = (chunk, encoding, done) => (this.#hasExited ? done() : write(chunk, encoding, done));
    return stream;
  }

  #timer(set, clear) {
    return this.#guard((...values) => {
      // Which of the two comes first depends on how long the process has run.
      this.#timerKinds.add(set === setImmediate);
      if (this.#timerKinds.size > 1) goCold("it has both a timer and an immediate");
      const timer = set(...values);
      // A process may end before such a timer is due, where the server goes on.
      Object.defineProperty(timer, "unref", { value: () => goCold("it uses unref") });
      this.#cancellers.push(() => clear(timer));
      return timer;
    });
  }

  #milliseconds() {
    return Number(process.hrtime.bigint() - this.#began) / 1e6;
  }
}

module.exports = { Case, goCold };
