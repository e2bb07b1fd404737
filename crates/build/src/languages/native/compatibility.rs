//! Makes clang and the newest GCC accept what a judge's older GCC does.

use std::ffi::OsString;
use std::path::PathBuf;
use std::{fs, io};

use twotone_text::{Error, message};

use crate::build_dir::BuildDir;
use crate::tools::find;
use crate::words::words;

/// Each under the name by which it is included.
pub(super) const HEADERS: [(&str, &str); 2] = [
    ("bits/stdc++.h", include_str!("include/stdc++.h")),
    ("twotone/extensions.h", include_str!("include/extensions.h")),
];

/// Standard headers, and the others that each of them includes in GCC 11, as judges have it.
const IMPLIED: [(&str, &str); 6] = [
    (
        "bitset complex fstream iomanip iostream istream iterator ostream random sstream string",
        "cctype cerrno cstdint cstdio cstdlib string",
    ),
    (
        "algorithm functional",
        "algorithm array cstdlib functional tuple unordered_map utility vector",
    ),
    ("array iomanip map memory tuple unordered_map unordered_set", "array tuple utility"),
    ("deque list queue set stack vector", "utility"),
    ("cmath complex random", "cmath limits"),
    ("random", "numeric vector"),
];

/// On Baekjoon, a program that includes none of these may call a global `time`. Here `<iostream>`
/// declares the function, and with libc++ every container does.
const DECLARE_TIME: &str = "bits/stdc++.h chrono ctime time.h";
const FREE_TIME: &str = "#include <ctime>\n#define time twotone_time\n";

/// What clang says of the parts of GNU C++ that no flag or header can give it.
const SIGNS_OF_GNU: [&str; 7] = [
    "'ext/",
    "'bits/",
    "'tr2/",
    "'__gnu_",
    "'_Find_first'",
    "'_Find_next'",
    "variable-sized object may not be initialized",
];

/// What GCC and clang say of a part of the language that C++17 removed, or of a global with a name
/// that it added to `std`, such as `size` or `data`.
const SIGNS_OF_CPP14: [&str; 3] = ["forbidden in C++17", "C++17 does not allow", "is ambiguous"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Family {
    /// With the first number of its version.
    Gcc(u32),
    Clang,
    Other,
}

impl Family {
    /// Goes by what `--version` prints. On macOS, `g++` is clang.
    pub(super) fn of(version: &str) -> Self {
        if version.contains("Free Software Foundation") {
            let first_line = version.lines().next().unwrap_or_default();
            let words = first_line.split_once(") ").map_or("", |(_, rest)| rest).split(' ');
            Self::Gcc(words.filter_map(|it| it.split_once('.')?.0.parse().ok()).next().unwrap_or(0))
        } else if version.contains("clang version") {
            Self::Clang
        } else {
            Self::Other
        }
    }

    /// The flags that make its new errors warnings again, and bring back what it has removed.
    pub(super) fn lenient_flags(self, language: &str) -> &'static [&'static str] {
        match (self, language) {
            (Self::Gcc(14..), "c") => &["-fpermissive"],
            // Without the second, an unoptimised build checks every index.
            (Self::Gcc(15..), _) => &["-Wno-template-body", "-D_GLIBCXX_NO_ASSERTIONS"],
            (Self::Clang, "c") => &[
                "-Wno-unknown-warning-option",
                "-Wno-error=implicit-function-declaration",
                "-Wno-error=implicit-int",
                "-Wno-error=incompatible-function-pointer-types",
                "-Wno-error=incompatible-pointer-types",
                "-Wno-error=int-conversion",
                "-Wno-error=return-type",
            ],
            (Self::Clang, _) => &[
                "-Wno-error=c++11-narrowing",
                "-Wno-error=register",
                "-Wno-error=reserved-user-defined-literal",
                "-D_LIBCPP_ENABLE_CXX17_REMOVED_BINDERS",
                "-D_LIBCPP_ENABLE_CXX17_REMOVED_RANDOM_SHUFFLE",
                "-D_LIBCPP_ENABLE_CXX17_REMOVED_UNARY_BINARY_FUNCTION",
            ],
            _ => &[],
        }
    }

    /// The `#include` lines to put before a C++ source that it has refused, if any may help.
    pub(super) fn prelude(self, source: &str) -> Option<String> {
        let includes = |header: &str| source.contains(&format!("<{header}>"));
        let implied = IMPLIED.iter().filter(|(headers, _)| headers.split(' ').any(includes));
        let mut headers = Vec::from_iter(implied.flat_map(|(_, implied)| implied.split(' ')));
        if includes("bits/stdc++.h") {
            headers.clear();
        }
        // GCC 13 and 14 cannot compile the allocator after this pragma.
        if source.contains("GCC target") {
            headers.push("string");
        }
        (matches!(self, Self::Gcc(12..) | Self::Clang) && !headers.is_empty()).then(|| {
            headers.push("twotone/extensions.h");
            let lines = headers.iter().map(|header| format!("#include <{header}>\n"));
            let frees_time = source.contains("time") && !DECLARE_TIME.split(' ').any(includes);
            lines.chain(frees_time.then(|| FREE_TIME.into())).collect()
        })
    }
}

/// Writes the headers, and returns the flags that make a compiler find them.
pub(super) fn write_headers(dir: &BuildDir) -> io::Result<Vec<OsString>> {
    let folder = dir.folder().join("include");
    for (name, text) in HEADERS {
        let path = folder.join(name);
        fs::create_dir_all(path.parent().unwrap_or(&folder))?;
        fs::write(path, text)?;
    }
    Ok(words!["-isystem", folder])
}

/// The newest GCC that is installed as Homebrew does it, with its version after `name`.
pub(super) fn versioned_gcc(name: &str) -> Option<PathBuf> {
    (9..30).rev().find_map(|version| find(&format!("{name}-{version}")).ok())
}

/// The error for a source that clang refuses only because it is not GCC.
pub(super) fn needs_gcc(clangs_message: &str) -> Option<Error> {
    let mut errors = clangs_message.lines().filter_map(|line| Some(line.split_once("error: ")?.1));
    let cause = errors.find(|error| SIGNS_OF_GNU.iter().any(|sign| error.contains(sign)))?;
    let error = Error::new(message!(
        "the program uses an extension of GCC's that clang lacks: {cause}",
        "clang에는 없는 GCC 확장 기능을 쓰는 프로그램입니다: {cause}"
    ));
    Some(error.with_help(message!(
        "install GCC, as with `brew install gcc`, and name no other compiler",
        "`brew install gcc` 등으로 GCC를 설치하고, 다른 컴파일러는 지정하지 마세요"
    )))
}

/// Whether the errors are of a kind that a judge's C++14 may not give.
pub(super) fn may_need_cpp14(message: &str) -> bool {
    SIGNS_OF_CPP14.iter().any(|sign| message.contains(sign))
}

/// AtCoder has its own library installed, so a source that lacks it here is not at fault.
pub(super) fn needs_acl(message: &str) -> Option<Error> {
    let mut causes = message.lines().filter_map(|line| Some(line.split_once("fatal error: ")?.1));
    causes.find(|cause| cause.trim_start_matches('\'').starts_with("atcoder/"))?;
    let error = Error::new(message!(
        "the program includes the AtCoder Library, which is not on the include path",
        "프로그램이 AtCoder Library를 쓰는데, include 경로에 없습니다"
    ));
    Some(error.with_help(message!(
        "run `git clone https://github.com/atcoder/ac-library`, and set CPLUS_INCLUDE_PATH to that \
         folder",
        "`git clone https://github.com/atcoder/ac-library`를 실행하고 CPLUS_INCLUDE_PATH를 그 폴더로 \
         설정하세요"
    )))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_missing_atcoder_header_asks_for_the_library() {
        assert!(
            needs_acl("a.cpp:1:10: fatal error: atcoder/all: No such file or directory").is_some()
        );
        assert!(needs_acl("a.cpp:1:10: fatal error: 'atcoder/dsu' file not found").is_some());
        assert!(
            needs_acl("atcoder/a.cpp:1:10: fatal error: x.h: No such file or directory").is_none()
        );
    }

    #[test]
    fn a_compiler_is_known_by_its_version_and_not_by_its_name() {
        let gnu = "\nCopyright (C) 2024 Free Software Foundation, Inc.";
        for (first_line, major) in [
            ("g++ (Debian 12.2.0-14+deb12u1) 12.2.0", 12),
            ("gcc (GCC) 14.2.1 20240910 (Red Hat 14.2.1-3)", 14),
            ("g++.exe (MinGW-W64 x86_64-ucrt-posix-seh, built by B, r2) 15.1.0", 15),
        ] {
            assert_eq!(Family::of(&format!("{first_line}{gnu}")), Family::Gcc(major));
        }
        assert_eq!(Family::of("Apple clang version 17.0.0 (clang-1700.0.13.5)"), Family::Clang);
        assert_eq!(Family::of("rustc 1.95.0"), Family::Other);
    }

    #[test]
    fn a_prelude_holds_only_what_a_judge_would_have_included() {
        let brings =
            |source, header| Family::Gcc(14).prelude(source).is_some_and(|it| it.contains(header));
        assert!(brings("#include <iostream>", "<cstdint>"));
        assert!(!brings("#include <vector>", "<cstdio>"));
        assert!(brings("#pragma GCC target(\"avx2\")\n#include <bits/stdc++.h>", "<string>"));
        assert_eq!(Family::Gcc(11).prelude("#include <iostream>"), None);
    }
}
