//! A program that works for the problem, and whose faults are the problem's.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock};
use std::time::Duration;

use twotone_build::{BuildError, Language, LanguageId, Options, Profile, Program, Spec};
use twotone_exec::{Argument, Ending, Interrupt, Limits, Request, Run, Start};
use twotone_text::{Error, Exhibit, Lang, Message, Result, decode, message, tidy};

use crate::{Call, python2};

/// Helpers are not being judged. These limits only stop one that has run away.
const LIMITS: Limits = Limits { time: Duration::from_secs(10), memory_mb: 2048 };

const MAX_MESSAGE_LINES: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Reference,
    Checker,
    Validator,
    Generator,
    Interactor,
}

impl Role {
    pub(crate) fn noun(self) -> Message {
        match self {
            Self::Reference => message!("reference", "정답 프로그램"),
            Self::Checker => message!("checker", "채점기"),
            Self::Validator => message!("validator", "검증 프로그램"),
            Self::Generator => message!("generator", "생성기"),
            Self::Interactor => message!("interactor", "인터랙터"),
        }
    }
}

/// How a validator or a checker is called, and what its exit codes mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Convention {
    Testlib,
    Kattis,
}

/// It is built when it is first needed.
pub struct Helper {
    pub(crate) role: Role,
    pub(crate) path: PathBuf,
    pub(crate) tool: Option<String>,
    pub(crate) flags: Option<String>,
    pub(crate) options: Options,
    pub(crate) convention: Convention,
    /// Whether a checker gets both outputs without the white space at the end of a line or of all.
    pub(crate) gets_trimmed_outputs: bool,
    /// These follow the arguments that its role is called with.
    pub(crate) arguments: Vec<String>,
    /// The collection of solved problems that it is from.
    pub(crate) collection: Option<String>,
    interrupt: Interrupt,
    building: Mutex<()>,
    program: OnceLock<Result<Program>>,
}

impl Helper {
    pub fn new(role: Role, path: PathBuf, interrupt: &Interrupt) -> Self {
        let mut options = Options::new(LIMITS);
        options.allowance.limits_int_digits = false;
        Self {
            role,
            path,
            tool: None,
            flags: None,
            options,
            convention: Convention::Testlib,
            gets_trimmed_outputs: false,
            arguments: Vec::new(),
            collection: None,
            interrupt: interrupt.clone(),
            building: Mutex::new(()),
            program: OnceLock::new(),
        }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whose solution it is, as `COLLECTION/FILE`, if it is from a collection of solved problems.
    pub fn credit(&self) -> Option<String> {
        Some(format!("{}/{}", self.collection.as_ref()?, self.path.file_name()?.display()))
    }

    /// Its arguments and the text of its sources.
    pub fn contents(&self) -> String {
        let sources = [&self.path].into_iter().chain(&self.options.other_sources);
        let texts = sources.flat_map(std::fs::read).map(|bytes| decode(&bytes).into_owned());
        texts.chain(self.arguments.iter().cloned()).collect::<Vec<_>>().join("\n")
    }

    /// The time that it would get as a solution that is being judged under these options.
    pub fn time_under(&self, options: &Options) -> Option<Duration> {
        Some(self.build().ok()?.limits_under(options).time)
    }

    pub fn is_confined(&self) -> bool {
        self.options.confinement.is_some()
    }

    /// The same program in a checked build, if its language has one.
    pub fn checked(&self) -> Option<Self> {
        let language = Language::of(&self.path)?.id;
        matches!(language, LanguageId::C | LanguageId::Cpp | LanguageId::Rust).then_some(())?;
        Some(self.built_with(Options { profile: Profile::Checked, ..self.options.clone() }))
    }

    /// The same solution under other options.
    pub(crate) fn built_with(&self, options: Options) -> Self {
        let Self { tool, flags, .. } = self;
        let plain = Self::new(self.role, self.path.clone(), &self.interrupt);
        Self { tool: tool.clone(), flags: flags.clone(), options, ..plain }
    }

    /// Builds it, unless that has been tried.
    pub fn build(&self) -> Result<&Program> {
        self.build_unless(&self.interrupt);
        self.program.get().ok_or_else(Error::interrupted)?.as_ref().map_err(Error::clone)
    }

    /// Builds it ahead of need. A build that `cancel` ends is made again when it is needed.
    pub fn build_unless(&self, cancel: &Interrupt) {
        let _one_at_a_time = self.building.lock().unwrap();
        if self.program.get().is_some() || cancel.is_raised() {
            return;
        }
        let built = self.compile(cancel);
        if built.is_ok() || !cancel.is_raised() {
            self.program.get_or_init(|| built);
        }
    }

    fn compile(&self, cancel: &Interrupt) -> Result<Program> {
        let needs_python2 = self.tool.is_none() && python2::is_asked_for(&self.path);
        let tool =
            if needs_python2 { Some(python2::interpreter(self)?) } else { self.tool.clone() };
        let spec = Spec::File { path: self.path.clone(), tool, flags: self.flags.clone() };
        let built = Program::build_unless(&spec, &self.options, cancel, &self.interrupt);
        built.map_err(|error| match error {
            BuildError::Compile(_) | BuildError::Other(_) if needs_python2 => {
                python2::cannot_run(self)
            }
            BuildError::Compile(message) => self.compile_error(message),
            BuildError::Interrupted => Error::interrupted(),
            BuildError::Other(error) => error.context(Message::verbatim(self)),
        })
    }

    fn compile_error(&self, message: String) -> Error {
        let lacks = |header: &str| {
            message.lines().any(|line| line.contains("fatal error") && line.contains(header))
        };
        let is_cpp = self.path.extension().is_some_and(|extension| extension == "cpp");
        let error = Error::new(message!("{self} does not compile", "{self}: 컴파일되지 않습니다"));
        let error = if lacks("testlib.h") {
            error.with_help(message!(
                "it needs testlib.h: save it from github.com/MikeMirzayanov/testlib beside the \
                 source, or in a folder that CPLUS_INCLUDE_PATH names",
                "testlib.h가 필요합니다. github.com/MikeMirzayanov/testlib에서 받아 소스 옆이나 \
                 CPLUS_INCLUDE_PATH의 폴더에 두세요"
            ))
        } else if lacks("boost/") {
            error.with_help(message!(
                "it needs the Boost library: on Debian or Ubuntu, install libboost-dev",
                "Boost 라이브러리가 필요합니다. Debian이나 Ubuntu에서는 libboost-dev를 설치하세요"
            ))
        } else if self.options.prefers_newest_dialect && is_cpp {
            error.with_help(message!(
                "the package assumes C++23, so it may need a newer compiler",
                "이 패키지는 C++23을 가정하므로 더 새로운 컴파일러가 필요할 수 있습니다"
            ))
        } else {
            error
        };
        error.with_exhibit(Exhibit::CompilerSays(message))
    }

    /// A warm run whose ending is not `usual` is made again cold, since no fault is reported from
    /// a warm one.
    pub(crate) fn run(
        &self,
        input: &str,
        arguments: &[Argument<'_>],
        call: Call,
        usual: fn(Ending) -> bool,
    ) -> Result<Run> {
        self.run_with_only(input, &self.with_own(arguments), call, usual)
    }

    /// As [`Self::run`], without its own arguments.
    pub(crate) fn run_with_only(
        &self,
        input: &str,
        arguments: &[Argument<'_>],
        call: Call,
        usual: fn(Ending) -> bool,
    ) -> Result<Run> {
        let request =
            Request { input: input.as_bytes(), arguments, start: call.start, time: call.time };
        let run = self.build()?.run(&request)?;
        let ended_by_itself = matches!(run.ending, Ending::Exited(_) | Ending::Signalled(_));
        if call.start == Start::Warm && ended_by_itself && !usual(run.ending) {
            return self.build()?.run(&Request { start: Start::Cold, ..request });
        }
        Ok(run)
    }

    pub(crate) fn with_own<'a>(&'a self, arguments: &[Argument<'a>]) -> Vec<Argument<'a>> {
        let own = self.arguments.iter().map(|word| Argument::Word(word));
        arguments.iter().copied().chain(own).collect()
    }

    /// What it prints with no input.
    pub(crate) fn output(&self, arguments: &[Argument<'_>], call: Call) -> Result<String> {
        let run = self.run("", arguments, call, |ending| ending == Ending::Exited(0))?;
        match run.ending {
            Ending::Exited(0) => Ok(tidy(decode(&run.stdout)).into()),
            _ => Err(self.failure(&run, None)),
        }
    }

    /// The error for a run that an uncaught exception ended.
    pub(crate) fn crashed(&self, run: &Run, input: &str) -> Error {
        let error = Error::new(message!("{self} crashed", "{self}이(가) 비정상 종료했습니다"));
        with_evidence(error, Some(input), &tail(&run.stderr)).with_help(message!(
            "mend it. If a wrong output is the cause, have it catch that and exit with 1",
            "그 프로그램을 고치세요. 틀린 출력 때문이라면 예외를 잡아 종료 코드 1로 끝내게 하세요"
        ))
    }

    /// The error for a run that should not have ended as it did.
    pub(crate) fn failure(&self, run: &Run, input: Option<&str>) -> Error {
        with_evidence(
            Error::new(message!("{self} {}", "{self}이(가) {}", run.ending)),
            input,
            &tail(&run.stderr),
        )
    }
}

impl fmt::Display for Helper {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        // A package lies deep in a collection, where a whole path would fill the line.
        let name =
            self.path.file_name().filter(|_| self.is_confined()).unwrap_or(self.path.as_os_str());
        let (role, name) = (self.role.noun(), self.credit().unwrap_or(name.display().to_string()));
        write!(out, "{}{role} `{name}`", Lang::current().pick("the ", ""))
    }
}

pub(crate) fn with_evidence(error: Error, input: Option<&str>, message: &str) -> Error {
    let error = input
        .into_iter()
        .fold(error, |error, input| error.with_exhibit(Exhibit::Input(input.into())));
    if message.is_empty() {
        error
    } else {
        error.with_exhibit(Exhibit::ProgramSays(message.into()))
    }
}

/// The end of a run's standard error, or of its standard output if it wrote only there.
pub(crate) fn message_of(run: &Run) -> String {
    tail(if run.stderr.trim_ascii().is_empty() { &run.stdout } else { &run.stderr })
}

fn tail(bytes: &[u8]) -> String {
    let text = String::from_utf8_lossy(&bytes[bytes.len().saturating_sub(2_000)..]);
    let lines: Vec<_> = text.trim().lines().collect();
    lines[lines.len().saturating_sub(MAX_MESSAGE_LINES)..].join("\n")
}
