//! Code that a judge's GCC accepts builds with other compilers too.

use std::process::Command;
use std::{env, fs};

use twotone_build::Spec;

use crate::support::*;

/// Clang with the library that it has on macOS.
fn with_libcxx(name: &str, source: &str) -> Spec {
    file(name, source);
    spec(name, Some("clang++"), Some("-stdlib=libc++"))
}

fn has_libcxx() -> bool {
    let flags = "-stdlib=libc++ -fsyntax-only -include cstddef -x c++ /dev/null".split(' ');
    let works = Command::new("clang++").args(flags).output().is_ok_and(|it| it.status.success());
    assert!(works || env::var_os("CI").is_none(), "libc++ is missing");
    works
}

#[test]
fn c_may_leave_declarations_out() {
    isolated(|| {
        file("a.c", r#"n = 7; f() { return; } main() { int *p = n; printf("%d", abs(-n)); }"#);
        for compiler in ["gcc", "clang"].into_iter().filter(|it| has_tool(it)) {
            assert_prints(&build(&spec("a.c", Some(compiler), None)), "", "7");
        }
    });
}

#[test]
fn what_cpp17_removed_or_named_builds_as_cpp14() {
    isolated(|| {
        let program = |global: &str, value: &str| {
            let main = format!("int main() {{ cout << ({value}); }}");
            format!("#include <iostream>\nusing namespace std;\n{global}\n{main}")
        };
        file("a.cpp", program("bool seen;", "++seen"));
        file("b.cpp", program("int size = 1;", "size"));
        for compiler in ["g++", "clang++"].into_iter().filter(|it| has_tool(it)) {
            assert_prints(&build(&spec("a.cpp", Some(compiler), None)), "", "1");
            assert_prints(&build(&spec("b.cpp", Some(compiler), None)), "", "1");
        }
        assert!(compile_error(&file("c.cpp", program("int cin;", "cin"))).contains("ambiguous"));
    });
}

#[test]
fn gccs_header_and_habits_work_with_libcxx() {
    if !has_libcxx() {
        return;
    }
    isolated(|| {
        let source = r#"#include <bits/stdc++.h>
            using namespace std;
            int main() {
                register long long n = 12;
                vector<int> v{n};
                random_shuffle(v.begin(), v.end());
                assert(gcd(4, 6) == 2);
                cout << __gcd(v[0], 18) << std::__lg(n) << int(abs(__int128(-1)));
            }"#;
        assert_prints(&build(&with_libcxx("a.cpp", source)), "", "631");
    });
}

#[test]
fn a_header_that_a_judges_gcc_implies_may_be_left_out_but_no_other() {
    if !has_libcxx() {
        return;
    }
    isolated(|| {
        let source = r#"#include <iostream>
            #include <map>
            int main() { std::array<uint8_t, 1> a{4}; printf("%d", std::__gcd(+a[0], 6)); }"#;
        assert_prints(&build(&with_libcxx("a.cpp", source)), "", "2");
        let forgetful = with_libcxx("b.cpp", "#include <map>\nint main() { std::stack<int> s; }");
        assert!(compile_error(&forgetful).contains("stack"));
    });
}

#[test]
fn a_global_may_be_called_time_as_on_baekjoon() {
    if !has_libcxx() {
        return;
    }
    isolated(|| {
        let source = "#include <cstdio>\n#include <iostream>\n#include <queue>\nint time = 4; int main() { printf(\"%d\", time); }";
        assert_prints(&build(&with_libcxx("a.cpp", source)), "", "4");
    });
}

#[test]
fn assert_comes_with_a_header_that_has_dropped_it() {
    if !has_tool("g++") || cfg!(target_os = "macos") {
        return;
    }
    let outside = TestFolder::or_run(|| {
        fs::create_dir_all("include/bits").unwrap();
        fs::write("include/bits/stdc++.h", "#include <cstdio>\n#define WORD \"theirs\"").unwrap();
        // The later ones use a precompiled header.
        for number in 1..=3 {
            let main = format!("int main() {{ assert({number}); printf(WORD); }}");
            let program = build(&file("a.cpp", format!("#include <bits/stdc++.h>\n{main}")));
            assert_prints(&program, "", "theirs");
        }
    });
    if let Some(outside) = outside {
        let include = outside.work().join("include");
        outside.check(
            outside.command().env("TWOTONE_CACHE", "cache").env("CPLUS_INCLUDE_PATH", include),
        );
    }
}

#[test]
fn what_only_gcc_can_build_goes_to_gcc_and_is_never_blamed() {
    if !has_libcxx() || !has_tool("g++") || cfg!(target_os = "macos") {
        return;
    }
    let path = env::var("PATH").unwrap();
    let outside = TestFolder::or_run(|| {
        let source = "#include <cstdio>\n#include <ext/pb_ds/tag_and_trait.hpp>\nint main() { puts(\"ok\"); }";
        assert!(other_error(&with_libcxx("a.cpp", source)).contains("an extension of GCC's"));

        // As on macOS with Homebrew.
        fs::create_dir("tools").unwrap();
        script("tools/g++", r#"exec clang++ -stdlib=libc++ "$@""#);
        script("tools/g++-29", r#"PATH="${PATH#*:}" exec g++ "$@""#);
        assert_prints(&build(&file("a.cpp", source)), "", "ok\n");
    });
    if let Some(outside) = outside {
        let tools = outside.work().join("tools");
        outside.check(outside.command().env("PATH", format!("{}:{path}", tools.display())));
    }
}

#[test]
fn a_build_is_repeated_when_a_header_that_it_looked_for_comes_or_goes() {
    with_tool("gcc", || {
        let asks = "#define NAME <local.h>\n#if __has_include(NAME)\n#define WORD \"yes\"\n\
            #else\n#define WORD \"no\"\n#endif\n";
        let main = "#include <stdio.h>\nint main(void) { printf(WORD); }";
        fs::create_dir("include").unwrap();
        fs::write("include/asks.h", asks).unwrap();
        for head in [asks, "#include <asks.h>\n"] {
            file("a.c", format!("{head}{main}"));
            let check =
                |word| assert_prints(&build(&spec("a.c", None, Some("-Iinclude"))), "", word);
            check("no");
            fs::write("include/local.h", "").unwrap();
            check("yes");
            fs::remove_file("include/local.h").unwrap();
            check("no");
        }
    });
}

#[test]
fn a_new_header_beside_the_source_hides_the_one_that_was_used() {
    with_tool("gcc", || {
        fs::create_dir("include").unwrap();
        file("a.c", "#include <stdio.h>\n#include \"word.h\"\nint main(void) { printf(WORD); }");
        for folder in ["include", "."] {
            fs::write(format!("{folder}/word.h"), format!("#define WORD \"{folder}\"")).unwrap();
            assert_prints(&build(&spec("a.c", None, Some("-Iinclude"))), "", folder);
        }
    });
}
