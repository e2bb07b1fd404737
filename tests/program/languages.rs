//! Each compiled language, and JavaScript, as people write them.

use std::fs;
use std::time::Duration;

use twotone_exec::{Ending, Limits, Start};

use crate::support::*;

#[test]
fn rust_is_rebuilt_when_a_module_changes() {
    isolated(|| {
        let spec = file("1 - a b.rs", "mod part; fn main() { print!(\"{}\", part::N) }");
        for number in ["1", "2"] {
            fs::write("part.rs", format!("pub const N: u8 = {number};")).unwrap();
            assert_prints(&build(&spec), "", number);
        }
        assert!(compile_error(&file("bad.rs", "fn main() { x }")).contains("bad.rs:1:13"));
    });
}

#[test]
fn c_is_built_as_a_judge_would_and_rebuilt_when_a_header_changes() {
    with_tool("gcc", || {
        let head = "#include <math.h>\r\n#include <stdio.h>\r\n#include \"my part.h\"\r\n\
            int read(void) { int n; scanf(\"%d\", &n); return n; }\r\n\
            int main(void) { printf(\"";
        file("a.c", cp949(head, " %d %.0f %s\", N + ONLINE_JUDGE, cbrt(read()), WORD); }\r\n"));
        for (header, expected) in [("#define N 1", "흑백 2 3 a b"), ("#define N 2", "흑백 3 3 a b")]
        {
            fs::write("my part.h", header).unwrap();
            let program = build(&spec("a.c", None, Some(r#"'-DWORD="a b"'"#)));
            assert_prints(&program, "27", expected);
            assert_eq!((program.language(), program.can_start_warm()), ("C", true));
        }
    });
}

#[test]
fn a_program_that_breaks_its_fork_server_runs_cold() {
    with_tool("gcc", || {
        let program = build(&file("a.c", "int send[9]; int main(void) { return send[0]; }"));
        for _ in 0..5 {
            assert_prints(&program, "", "");
        }
        assert!(!program.can_start_warm());
    });
}

#[test]
fn cpp_initialisers_and_destructors_run_in_every_case() {
    with_tool("g++", || {
        let source = "#include <iostream>
            int first = [] { std::ios::sync_with_stdio(false); int n; std::cin >> n; return n; }();
            struct Last { ~Last() { std::cout << '!'; } } last;
            int main() { char word[9]; std::cin >> (word + 1); std::cout << ++first << word + 1; }";
        let program = build(&file("a.cpp", source));
        assert_prints(&program, "1 a", "2a!");
        assert_prints(&program, "7 b", "8b!");
        assert!(program.can_start_warm());
    });
}

#[test]
fn cpp_may_be_in_a_newer_dialect_and_is_blamed_in_that_dialect() {
    with_tool("g++", || {
        let newer = "template <class T> concept Any = true; int f(Any auto x) { return x; }\n";
        assert_prints(
            &build(&file("a.cpp", format!("{newer}int main() {{ return f(0); }}"))),
            "",
            "",
        );
        let message =
            compile_error(&file("a.cpp", format!("{newer}int main() {{ return g(0); }}")));
        assert!(message.contains("a.cpp:2:") && !message.contains("a.cpp:1:"), "{message}");
        assert!(!compile_error(&file("a.cpp", "int mian() {}")).contains("fork_server"));
    });
}

#[test]
fn java_takes_any_names_and_reports_a_full_heap() {
    with_tool("javac", || {
        let source = r#"package 백준.silver;
            public class 흑백 {
                static int deep(int n) { return n == 0 ? 0 : deep(n - 1) + 1; }
                public static void main(String[] a) {
                    int n = new java.util.Scanner(System.in).nextInt();
                    System.out.print("깊이 " + deep(200000) + " " + new long[n].length);
                }
            }"#;
        let program = build(&file("풀이 1.java", source));
        assert_eq!(program.limits(), Limits { time: Duration::from_secs(11), memory_mb: 144 });
        assert_prints(&program, "3", "깊이 200000 3");
        assert_eq!(feed(&program, Start::Cold, "99999999").ending, Ending::MemoryLimit);
        assert_eq!(feed(&program, Start::Cold, "-1").ending, Ending::Exited(1));

        let message = compile_error(&file("mine.java", "public class Main { int x = y; }"));
        assert!(message.contains("mine.java:1: error"), "{message}");
    });
}

#[test]
fn javascript_has_a_deep_stack_and_reports_a_full_heap() {
    with_tool("node", || {
        let source = r#"const n = +require("fs").readFileSync("/dev/stdin");
            const deep = n => n && deep(n - 1) + 1, kept = [];
            while (n < 0) kept.push(new Array(1e5).fill(0.5));
            console.log(String(deep(n)).padStart(n));
            process.exit();"#;
        let program = build(&file("a.js", source));
        assert_prints(&program, "200000", &format!("{}200000\n", " ".repeat(199_994)));
        assert_eq!(feed(&program, Start::Cold, "-1").ending, Ending::MemoryLimit);

        let message = compile_error(&file("bad.js", "let = = 1"));
        assert!(message.contains("bad.js:1") && !message.contains("node:internal"), "{message}");
    });
}
