//! JavaScript, and above all that a case in a shared Node looks like a fresh process.

use std::fs;

use twotone_build::{Options, Program};
use twotone_exec::{Ending, Interrupt, Start};

use crate::support::*;

/// Programs that stay warm, with the exit code that each must give on the input "1 2\n3".
const WARM: &[(&str, i32)] = &[
    ("console.log(require('fs').readFileSync('/dev/stdin').toString().split('\\n'), '흑백')", 0),
    ("const fs = require('node:fs'); fs.writeSync(1, fs.readFileSync(0, 'utf8'))", 0),
    (
        "const b = Buffer.alloc(2); require('fs').readSync(0, b); console.log(b, new TextDecoder().decode(b))",
        0,
    ),
    (
        "const lines = [];
        require('readline').createInterface({ input: process.stdin, output: process.stdout })
            .on('line', (line) => lines.push(line))
            .on('close', () => { console.log(lines); process.exit(); })",
        0,
    ),
    (
        "const rl = require('readline').createInterface(process.stdin);
        rl.on('line', (line) => { console.log(line); rl.close(); })",
        0,
    ),
    (
        "require('readline').createInterface({ input: process.stdin })
            .on('line', (line) => { console.log(line); process.exit(2); })
            .on('close', () => console.log('lost'))",
        2,
    ),
    (
        "(async () => {
            for await (const line of require('readline').createInterface({ input: process.stdin }))
                console.log(line);
            process.exit(0);
        })()",
        0,
    ),
    (
        "(async () => { for await (const chunk of process.stdin) process.stdout.write(chunk); })()",
        0,
    ),
    (
        "process.stdin.setEncoding('utf8').on('data', console.log).on('end', () => console.log(0))",
        0,
    ),
    (
        "#!/usr/bin/env node\nconsole.log(require.main === module, this, __filename, process.argv)",
        0,
    ),
    (
        "console.log(typeof seen, [].last, Math.seen); seen = Math.seen = Array.prototype.last = 1",
        0,
    ),
    (
        "const fs = require('fs'); console.log(fs.seen, process.env.SEEN); fs.seen = process.env.SEEN = 1",
        0,
    ),
    (
        "console.count(); console.group(); console.log(1); console.log = process.stdout.write = null",
        0,
    ),
    (
        "console.log(new Map([[1n, new Set([-0])]]), [[1.5]], { a: new Int8Array(1) }, '%d', typeof gc)",
        0,
    ),
    (
        "setTimeout(() => console.log(4), 5); Promise.resolve(3).then(console.log);
        process.nextTick(console.log, 2); console.log(1)",
        0,
    ),
    (
        "setInterval(() => { console.log(1); process.exit(259); }, 1); setTimeout(console.log, 1e6)",
        3,
    ),
    ("try { process.exit(4) } catch { console.log('lost') } finally { process.exitCode = 5 }", 4),
    ("process.on('exit', (code) => console.log(code)); process.exitCode = 43", 43),
    ("const fs = require('fs'); console.log(fs.existsSync('a')); fs.writeFileSync('a', '')", 0),
    ("const deep = (n) => n && deep(n - 1) + 1; console.log(deep(100000)); return", 0),
    ("setTimeout(console.log, 1, 'lost'); console.log(1); null.x", 1),
    ("setTimeout(console.log, 500, 'lost'); Promise.reject(new Error('no'))", 1),
    ("require('assert')(false)", 1),
    ("performance = 1; Buffer = 2; console.log(performance + Buffer)", 0),
    ("console.log(typeof Buffer, Buffer.alloc(1) instanceof Buffer, [] instanceof Buffer)", 0),
    ("process.env.N = 1; console.log(process.env.N + 1)", 0),
    ("for (const name in globalThis) if (name === 'setTimeout') console.log(name)", 0),
];

/// Programs that go cold, at once or by themselves, with what each prints.
const COLD: &[(&str, &str)] = &[
    ("console.log(require('./sibling').next())", "1\n"),
    ("console.log(Buffer.prototype.seen); Buffer.prototype.seen = 1", "undefined\n"),
    (
        "const shared = Object.getPrototypeOf(process.stdin); console.log(shared.n); shared.n = 1",
        "undefined\n",
    ),
    ("console.log(Buffer.alloc(1) instanceof Uint8Array)", "true\n"),
    ("console.log(1); try { structuredClone(1) } catch { console.log('caught') }", "1\n"),
    ("process.on('uncaughtException', () => console.log('caught')); null.x", "caught\n"),
    ("require('fs').closeSync(0); console.log(1)", "1\n"),
    ("setImmediate(console.log, 'lost').unref(); console.log(1)", "1\n"),
    ("setTimeout(console.log, 1e6, 'lost').unref(); console.log(1)", "1\n"),
    ("process.platform = 'mine'; console.log(process.platform === 'mine')", "false\n"),
    ("console.log(new Buffer('a').length)", "1\n"),
    ("console.log(Object.hasOwn(process, 'pid'))", "true\n"),
];

/// A server that fails does so silently, until it is given up at the third try.
const TRIES: usize = 3;

#[test]
fn a_warm_start_looks_cold_even_when_confined() {
    with_tool("node", || {
        let options = Options { confinement: Some(Vec::new()), ..Options::new(LIMITS) };
        for &(source, code) in WARM {
            let program = Program::build(&file("a.js", source), &options, &Interrupt::default());
            let program = program.unwrap();
            let run = |start| {
                let run = feed(&program, start, "1 2\n3");
                (run.ending, text(&run.stdout), run.stderr.is_empty())
            };
            let cold = run(Start::Cold);
            assert_eq!(cold.0, Ending::Exited(code), "{source}");
            for _ in 0..TRIES {
                assert_eq!(run(Start::Warm), cold, "{source}");
            }
            assert!(program.can_start_warm(), "{source}");
        }
    });
}

#[test]
fn a_program_that_reaches_past_the_stand_ins_goes_cold() {
    with_tool("node", || {
        fs::write("sibling.js", "let n = 0; exports.next = () => ++n").unwrap();
        for &(source, output) in COLD {
            let program = build(&file("a.js", source));
            for _ in 0..TRIES {
                assert_eq!(printed(feed(&program, Start::Warm, "")), output, "{source}");
            }
            assert!(!program.can_start_warm(), "{source}");
        }
    });
}

#[test]
fn an_assignment_to_any_of_nodes_globals_does_what_it_does_cold() {
    with_tool("node", || {
        let names = "console.log(Object.getOwnPropertyNames(globalThis).filter((name) =>
            Object.getOwnPropertyDescriptor(globalThis, name).get).join(' '))";
        let names = printed(feed(&build(&file("a.js", names)), Start::Cold, ""));
        let source =
            "const { readFileSync, writeSync } = require('fs'), name = readFileSync(0, 'utf8');
            writeSync(1, `${Reflect.set(globalThis, name, 1)}`)";
        let program = build(&file("a.js", source));
        for name in names.split_whitespace() {
            let [warm, cold] = STARTS.map(|start| printed(feed(&program, start, name)));
            assert_eq!(warm, cold, "{name}");
        }
        assert!(names.contains("performance") && program.can_start_warm());
    });
}

#[test]
fn a_source_in_cp949_finds_its_modules() {
    with_tool("node", || {
        fs::write("sibling.js", "exports.n = 1").unwrap();
        let source = cp949("// ", "\nconsole.log(require('./sibling').n)");
        assert_prints(&build(&file("a.js", source)), "", "1\n");
    });
}

#[test]
fn a_module_is_not_run_as_a_script() {
    with_tool("node", || {
        let source = "console.log(typeof require)";
        assert_prints(&build(&file("a.mjs", source)), "", "undefined\n");
        fs::write("package.json", r#"{"type": "module"}"#).unwrap();
        assert_prints(&build(&file("a.js", source)), "", "undefined\n");
        assert_prints(&build(&file("a.cjs", source)), "", "function\n");
    });
}

#[test]
fn each_warm_start_has_its_own_arguments_and_random_numbers() {
    with_tool("node", || {
        let program = build(&file("a.js", "console.log(process.argv.slice(2), Math.random())"));
        let [first, second] =
            [["흑", ""], ["a b", "2"]].map(|it| printed(run_with(&program, Start::Warm, &it)));
        let first = first.strip_prefix("[ '흑', '' ]").unwrap();
        assert_ne!(first, second.strip_prefix("[ 'a b', '2' ]").unwrap());
    });
}

#[test]
fn memory_that_cases_leave_behind_does_not_pile_up() {
    with_tool("node", || {
        let program = build(&file("a.js", "kept = new Uint8Array(30 << 20).fill(1)"));
        for _ in 0..20 {
            let run = feed(&program, Start::Warm, "");
            assert!(run.ending == SUCCESS && run.peak_memory_kb < 200 << 10, "{run:?}");
        }
        assert!(program.can_start_warm());
    });
}
