//! Python, and above all that a warm start looks cold from inside.

use std::fs;
use std::path::Path;

use twotone_build::Program;
use twotone_exec::{Ending, Start};

use crate::support::*;

/// Programs with the exit code that each must give on the input "1 2\n".
const SNIPPETS: &[(&str, i32)] = &[
    ("print(input().split())", 0),
    ("import os; print(os.read(0, os.fstat(0).st_size), open('/dev/stdin').mode)", 0),
    ("import sys; print(sys.stdin.buffer.read(), sys.stdout.encoding, '흑백')", 0),
    ("import sys; print(__name__, __file__, sys.argv, sys.path, sorted(globals()))", 0),
    ("import __main__; print(vars(__main__) is globals(), __spec__, __doc__)", 0),
    ("import os; print(sorted(os.environ))", 0),
    ("import math; print(hasattr(math, 'seen')); math.seen = 1", 0),
    ("print({'black', 'white', 'grey', 'red'})", 0),
    ("def f(x: int): pass\nprint(f.__annotations__)", 0),
    ("import sibling; print(sibling.NAME); sibling.out.write('unflushed')", 0),
    (
        "import threading, time\nthreading.Thread(target=lambda: (time.sleep(.02), print(1))).start()",
        0,
    ),
    ("import atexit; atexit.register(print, 2); atexit.register(print, 1); exit()", 0),
    ("import sys; sys.stdout = open(1, 'w'); print(1)", 0),
    ("out = open(1, 'w'); out.write('never closed')", 0),
    ("class Writer: out = open(1, 'w')\nWriter.out.write('in a cycle')", 0),
    ("import math; math.out = open(1, 'w'); math.out.write('held by a module')", 0),
    ("class A:\n def __del__(self): os.write(1, b'x')\na = A(); import os", 0),
    ("import sys; print(1); sys.stdout.close()", 0),
    ("import os; print('lost'); os._exit(4)", 4),
    ("print(1); raise SystemExit(259)", 3),
    ("import sys; sys.exit('gave up')", 1),
    ("def f(): return [][0]\nprint(1); f()", 1),
    ("input(); input()", 1),
    ("import collections\nprint(getattr(collections, 'a' + 'bc', 0) == 0)\nimport typing", 0),
    ("import collections\nprint('abc' in dir(collections))\nif 0 > len(input()): import typing", 0),
    ("import typing, collections; print(collections.abc.Sized.__name__)", 0),
    ("import looks\nimport typing", 0),
];

/// Builds each snippet as a program of its own, and compares warm starts with a cold one.
fn assert_warm_looks_cold(tool: &str, snippets: &[(&str, i32)]) {
    // A version manager's shim would cost more than all the rest.
    file("where.py", "import sys; print(sys.executable, end='')");
    let real = printed(feed(&build(&spec("where.py", Some(tool), None)), Start::Cold, ""));
    fs::write("sibling.py", "NAME = __name__; out = open(1, 'w', closefd=False)").unwrap();
    fs::write("looks.py", "import collections; print(hasattr(collections, 'abc'))").unwrap();
    for &(source, code) in snippets {
        file("a.py", source);
        let program = build(&spec("a.py", Some(&real), None));
        let [cold, first, second] = [Start::Cold, Start::Warm, Start::Warm].map(|start| {
            let run = feed(&program, start, "1 2\n");
            (run.ending, text(&run.stdout), text(&run.stderr))
        });
        assert_eq!(cold.0, Ending::Exited(code), "{source}: {cold:?}");
        assert_eq!([&first, &second], [&cold; 2], "{source}");
        assert_really_warm(&program);
    }
    assert!(!Path::new("__pycache__").exists());
}

/// A fork server that fails does so silently, until it is given up at the third try.
fn assert_really_warm(program: &Program) {
    feed(program, Start::Warm, "");
    assert!(program.can_start_warm());
}

#[test]
fn a_warm_start_looks_cold() {
    with_tool("python3", || assert_warm_looks_cold("python3", SNIPPETS));
}

#[test]
fn a_warm_start_looks_cold_on_pypy() {
    with_tool("pypy3", || {
        let some: Vec<_> = SNIPPETS.iter().copied().step_by(3).collect();
        assert_warm_looks_cold("pypy3", &some);
    });
}

#[test]
fn each_warm_start_has_its_own_arguments_and_random_numbers() {
    with_tool("python3", || {
        let program =
            build(&file("a.py", "import random, sys; print(sys.argv[1:], random.random())"));
        let [first, second] =
            [["흑", ""], ["a b", "2"]].map(|it| printed(run_with(&program, Start::Warm, &it)));
        let first = first.strip_prefix("['흑', '']").unwrap();
        assert_ne!(first, second.strip_prefix("['a b', '2']").unwrap());
        assert_really_warm(&program);
    });
}

#[test]
fn a_module_beside_the_program_wins_over_the_standard_one() {
    with_tool("python3", || {
        fs::write("fractions.py", "print('mine')").unwrap();
        assert_prints(&build(&file("a.py", "import fractions")), "", "mine\n");
    });
}

#[test]
fn a_submodule_that_its_package_imports_is_there() {
    with_tool("python3", || {
        let source = "import json; print(json.decoder.__name__)";
        assert_prints(&build(&file("a.py", source)), "", "json.decoder\n");
    });
}

#[test]
fn errors_name_the_users_file_in_any_encoding() {
    with_tool("python3", || {
        let message = compile_error(&file("bad.py", cp949("# ", "\r\nprint(1\r\n")));
        assert!(message.contains("$HOME/bad.py\", line 2") && message.contains("SyntaxError"));

        fs::write("sibling.py", "").unwrap();
        for first_line in ["", "# coding: cp949", "# coding: utf-8"] {
            let head = format!("{first_line}\r\nimport sibling; print('");
            let program = build(&file("a.py", cp949(&head, "')\r\n1 / 0\r\n")));
            for start in STARTS {
                let run = feed(&program, start, "");
                assert_eq!(text(&run.stdout), "흑백\n");
                assert!(text(&run.stderr).contains("$HOME/a.py\", line 3"), "{run:?}");
            }
        }
    });
}
