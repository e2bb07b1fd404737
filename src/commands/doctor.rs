//! `twotone doctor`: builds and runs a small program in each language.

use std::fs;
use std::path::Path;
use std::time::Duration;

use serde::Serialize;
use twotone_build::{BuildError, Language, Options, Profile, Program, Spec};
use twotone_exec::os::{self, TempFolder};
use twotone_exec::{Ending, Interrupt, Limits, Request, Run};
use twotone_search::in_parallel;
use twotone_text::{Action, Error, Lang, Message, Result, say};

use crate::arguments::cores;
use crate::console::Console;
use crate::draw::Screen;
use crate::progress::ProgressBar;
use crate::report::Report;
use crate::status::Status;

const LIMITS: Limits = Limits { time: Duration::from_secs(5), memory_mb: 256 };

/// Only a checked build objects to this.
const OVERRUN: &str = "int main(int count, char **) { (new char[1])[count] = 0; }";

/// Code that judges accept and some compilers do not: what it is, its extension, and a program that
/// prints `ok`.
const JUDGE_CODE: [[&str; 3]; 3] = [
    ["implicit C", "c", r#"main() { puts("ok"); }"#],
    [
        "bits/stdc++.h",
        "cpp",
        "#include <bits/stdc++.h>\n\
         int main() { assert(std::__gcd(4, 6) == 2); std::cout << \"ok\"; }",
    ],
    [
        "ext/pb_ds",
        "cpp",
        "#include <cstdio>\n#include <ext/pb_ds/tag_and_trait.hpp>\n\
         int main() { __gnu_pbds::null_type none; std::puts(\"ok\"); }",
    ],
];

/// For each language: its package in apt, Homebrew and winget, and where to get it otherwise.
const SOURCES: [[&str; 5]; 9] = [
    ["C", "gcc", "gcc", MINGW, "https://gcc.gnu.org"],
    ["C++", "g++", "gcc", MINGW, "https://gcc.gnu.org"],
    ["Rust", "", "rust", "Rustlang.Rustup", "https://rustup.rs"],
    ["Go", "golang-go", "go", "GoLang.Go", "https://go.dev/dl"],
    ["Python", "python3", "python", "Python.Python.3.13", "https://www.python.org/downloads"],
    ["Java", "default-jdk-headless", "openjdk", "Microsoft.OpenJDK.21", "https://adoptium.net"],
    ["Kotlin", "", "kotlin", "", "https://kotlinlang.org/docs/command-line.html"],
    ["C#", "", "dotnet", "Microsoft.DotNet.SDK.10", "https://dotnet.microsoft.com/download"],
    ["JavaScript", "nodejs", "node", "OpenJS.NodeJS.LTS", "https://nodejs.org"],
];

const MINGW: &str = "BrechtSanders.WinLibs.POSIX.UCRT";

#[derive(Serialize)]
struct Diagnosis {
    languages: Vec<LanguageCheck>,
    judge_code: Vec<CodeCheck>,
    sanitizers: Check,
    confinement: Check,
}

#[derive(Serialize)]
struct LanguageCheck {
    name: &'static str,
    extensions: &'static [&'static str],
    tool: Option<String>,
    #[serde(flatten)]
    check: Check,
}

#[derive(Serialize)]
struct CodeCheck {
    name: &'static str,
    extension: &'static str,
    #[serde(flatten)]
    check: Check,
}

#[derive(Serialize)]
struct Check {
    works: bool,
    /// What went wrong with a tool that is installed.
    error: Option<String>,
    help: Option<String>,
}

impl Check {
    /// `outcome` is `None` if there was nothing to try.
    fn new(outcome: Option<Result<()>>, help: String) -> Self {
        let works = matches!(outcome, Some(Ok(())));
        let error = outcome.and_then(Result::err).map(|error| error.message().into());
        Self { works, error, help: (!works).then_some(help) }
    }
}

pub(crate) fn run(console: &Console) -> Result<Status> {
    let (lang, bar) = (console.lang, ProgressBar::new());
    os::raise_on_signals(&console.interrupt)?;
    let folder = TempFolder::new(&console.interrupt)?;
    let prober = Prober { folder: folder.path(), interrupt: &console.interrupt, lang };
    let check = |index: usize| {
        let name = Language::ALL[index].name;
        bar.show(None, || say!(lang, "trying {name}", "{name} 확인하는 중"));
        prober.language(Language::ALL[index])
    };
    let languages = in_parallel(Language::ALL.len(), cores(), check, |_| false);
    // Where a language does not work at all, that is all there is to say.
    let works =
        |extension| languages.iter().any(|it| it.check.works && it.extensions[0] == extension);
    let code = JUDGE_CODE.into_iter().filter(|[_, extension, _]| works(*extension));
    let diagnosis = Diagnosis {
        judge_code: code.map(|code| prober.judge_code(code)).collect(),
        languages,
        sanitizers: prober.sanitizers(),
        confinement: prober.confinement(),
    };
    drop(bar);
    if console.interrupt.is_raised() {
        return Ok(Status::Interrupted);
    }
    console.report(&diagnosis).map(|()| Status::Done)
}

struct Prober<'a> {
    folder: &'a Path,
    interrupt: &'a Interrupt,
    lang: Lang,
}

impl Prober<'_> {
    fn language(&self, language: &Language) -> LanguageCheck {
        let Language { name, extensions, probe, .. } = *language;
        let tool = language.find_tool().ok().map(|path| path.display().to_string());
        let outcome = tool.as_ref().map(|_| self.prints_ok(extensions[0], probe));
        LanguageCheck { name, extensions, tool, check: Check::new(outcome, self.how_to_get(name)) }
    }

    fn judge_code(&self, [name, extension, source]: [&'static str; 3]) -> CodeCheck {
        let how = self.how_to_get(if extension == "c" { "C" } else { "C++" });
        let help = say!(
            self.lang,
            "judges accept such code, as GCC does: {how}",
            "채점 사이트의 GCC는 이런 코드를 받아 줍니다. {how}"
        );
        CodeCheck {
            name,
            extension,
            check: Check::new(Some(self.prints_ok(extension, source)), help),
        }
    }

    fn prints_ok(&self, extension: &str, source: &str) -> Result<()> {
        let run = self.run(extension, source, Profile::Judge)?;
        self.expect(run.ending == Ending::Exited(0) && run.stdout.trim_ascii() == b"ok", &run)
    }

    fn sanitizers(&self) -> Check {
        let has_compiler = Language::of("a.cpp".as_ref()).is_some_and(|it| it.find_tool().is_ok());
        let outcome = has_compiler.then(|| {
            let run = self.run("cpp", OVERRUN, Profile::Checked)?;
            let report = String::from_utf8_lossy(&run.stderr);
            self.expect(report.contains("overflow") || report.contains("runtime error"), &run)
        });
        if cfg!(windows) {
            let help = self.lang.pick(
                "MinGW's g++ has none. To use them, run twotone in WSL: `wsl --install` sets it up",
                "MinGW의 g++에는 없습니다. 쓰려면 WSL에서 twotone을 실행하세요. `wsl --install`로 설치합니다",
            );
            return Check::new(outcome.filter(Result::is_ok), help.into());
        }
        let help = self.lang.pick(
            "they come with g++ and clang++, or as the packages libasan and libubsan",
            "g++나 clang++에 들어 있고, libasan과 libubsan 패키지로 따로 나오기도 합니다",
        );
        Check::new(outcome, help.into())
    }

    fn confinement(&self) -> Check {
        let help = self.lang.pick(
            "it needs Linux 5.13 or later with Landlock. Without it, a package's programs run with all your rights, and `grade` needs --unconfined",
            "Landlock이 켜진 Linux 5.13 이상이 필요합니다. 없으면 패키지의 프로그램이 내 권한 그대로 실행되고, `grade`에는 --unconfined가 필요합니다",
        );
        Check::new(os::can_confine().then_some(Ok(())), help.into())
    }

    fn run(&self, extension: &str, source: &str, profile: Profile) -> Result<Run> {
        let path = self.folder.join("probe").with_extension(extension);
        fs::write(&path, source).map_err(|cause| Error::io(Action::Write, &path, &cause))?;
        let spec = Spec::File { path, tool: None, flags: None };
        match Program::build(&spec, &Options { profile, ..Options::new(LIMITS) }, self.interrupt) {
            Ok(program) => program.run(&Request::default()),
            Err(BuildError::Compile(message)) => {
                Err(Error::new(Message::verbatim(first_line(&message))))
            }
            Err(BuildError::Interrupted) => Err(Error::interrupted()),
            Err(BuildError::Other(error)) => Err(error),
        }
    }

    fn expect(&self, went_right: bool, run: &Run) -> Result<()> {
        let said = first_line(&String::from_utf8_lossy(&run.stderr));
        let message = say!(
            self.lang,
            "a small program did not run as it should. {said}",
            "작은 프로그램이 제대로 실행되지 않았습니다. {said}"
        );
        if went_right { Ok(()) } else { Err(Error::new(Message::verbatim(message.trim_end()))) }
    }

    fn how_to_get(&self, language: &str) -> String {
        let source = SOURCES.into_iter().find(|[name, ..]| *name == language);
        let [_, debian, homebrew, winget, site] = source.unwrap_or_default();
        let command = if cfg!(target_os = "macos") {
            format!("brew install {homebrew}")
        } else if cfg!(windows) && !winget.is_empty() {
            format!("winget install {winget}")
        } else if !debian.is_empty() && Path::new("/etc/debian_version").exists() {
            format!("sudo apt install {debian}")
        } else {
            return say!(self.lang, "get it from {site}", "{site} 에서 받으세요");
        };
        say!(self.lang, "run `{command}`", "`{command}` 명령으로 설치하세요")
    }
}

fn first_line(text: &str) -> String {
    text.trim().lines().next().unwrap_or_default().into()
}

impl Report for Diagnosis {
    fn draw(&self, screen: &mut Screen) {
        let lang = screen.lang;
        let languages = self.languages.iter().map(|it| {
            (it.name, format!(".{}", it.extensions[0]), it.tool.as_deref().unwrap_or(""), &it.check)
        });
        let code =
            self.judge_code.iter().map(|it| (it.name, format!(".{}", it.extension), "", &it.check));
        let features = [
            (lang.pick("sanitizers", "새니타이저"), "--sanitize".into(), "", &self.sanitizers),
            (lang.pick("confinement", "격리"), "--confine".into(), "", &self.confinement),
        ];
        let heading = lang.pick(["", "for", "state", "tool"], ["", "대상", "상태", "도구"]);
        let (mut rows, mut advice) = (vec![heading.map(String::from)], Vec::new());
        for (name, usage, tool, Check { works, error, help }) in
            languages.chain(code).chain(features)
        {
            let state = match (works, error) {
                (true, _) => lang.pick("works", "정상"),
                (false, None) => lang.pick("missing", "없음"),
                (false, Some(_)) => lang.pick("broken", "오류"),
            };
            rows.push([name.into(), usage, state.into(), tool.into()]);
            advice.extend([error, help].into_iter().flatten().map(|it| format!("{name}: {it}")));
        }
        screen.table(&rows);
        if !advice.is_empty() {
            screen.list(&advice);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_language_has_a_source() {
        assert_eq!(SOURCES.map(|[name, ..]| name), Language::ALL.map(|it| it.name));
    }
}
