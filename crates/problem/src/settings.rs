//! The settings of a problem. Each is declared once, as a key of `problem.toml` and as a flag.

use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;
use toml::de::DeTable;
use twotone_exec::{Interrupt, NamedFiles, OutputCap};
use twotone_format::Format;
use twotone_text::{Error, Message, Result, Source, message, nearest, quote};

use crate::samples::SampleFolder;
use crate::unread::unread_in;
use crate::{FormatSource, Helper, Interactor, Judge, Judging, Problem, Role, Spacing, Tolerance};

/// What a `problem.toml` or a command line says about a problem.
#[derive(Debug, Default, clap::Args, Deserialize, Serialize)]
#[command(next_help_heading = "Problem settings", about = None, long_about = None)]
#[serde(default, rename_all = "kebab-case")]
pub struct Settings {
    /// A description of the input, in place of the problem's own
    #[arg(long, value_name = "FILE")]
    pub format: Option<PathBuf>,
    /// A program that prints a right answer, however slowly; exit 43 rejects the input
    #[arg(long, value_name = "PROGRAM")]
    #[serde(deserialize_with = "one_or_many")]
    pub reference: Vec<PathBuf>,
    /// A program called as `checker INPUT OUTPUT ANSWER`: 0 right, 1 or 2 wrong
    #[arg(long, value_name = "PROGRAM")]
    pub checker: Option<PathBuf>,
    /// A program that talks with yours, called as `interactor INPUT OUTPUT ANSWER`; it exits as a checker
    #[arg(long, value_name = "PROGRAM")]
    pub interactor: Option<PathBuf>,
    /// A program that accepts an input by exiting with 0 or 42
    #[arg(long, value_name = "PROGRAM")]
    #[serde(deserialize_with = "one_or_many")]
    pub validator: Vec<PathBuf>,
    /// A program that is given a seed and prints an input
    #[arg(long, value_name = "PROGRAM")]
    #[serde(deserialize_with = "one_or_many")]
    pub generator: Vec<PathBuf>,
    /// A folder of NAME.in files, each with NAME.ans or NAME.out
    #[arg(long, value_name = "DIR")]
    pub samples: Option<PathBuf>,
    /// CPU time for one run [default: the problem's, or 2]
    #[arg(long, value_name = "SECONDS")]
    pub time_limit: Option<Seconds>,
    /// Memory for one run [default: the problem's, or 512]
    #[arg(long, value_name = "MB")]
    pub memory_limit: Option<Megabytes>,
    /// Accept numbers within this absolute or relative error
    #[arg(long, value_name = "EPS")]
    pub tolerance: Option<Epsilon>,
    /// Use this judge's comparison, macros, and extra time and memory
    #[arg(long)]
    pub judge: Option<Judge>,
    /// Which differences in spacing count [default: the judge's, or words]
    #[arg(long, value_name = "HOW")]
    pub compare: Option<Spacing>,
    /// Take YES for Yes
    #[arg(long)]
    pub ignore_case: bool,
    /// Several outputs may be right, so without a checker a difference is inconclusive
    #[arg(long)]
    pub several_answers: bool,
    /// Give every language the time limit as it stands
    #[arg(long)]
    pub no_extra_time: bool,
    /// The program reads this file in its working folder, and not standard input
    #[arg(long, value_name = "NAME")]
    pub input_name: Option<FileName>,
    /// The program writes its answer to this file in its working folder
    #[arg(long, value_name = "NAME")]
    pub output_name: Option<FileName>,
}

impl Settings {
    /// Replaces the fields of `problem` that these settings name. Paths are relative to `folder`.
    pub fn apply(&self, problem: &mut Problem, folder: &Path, interrupt: &Interrupt) -> Result<()> {
        let macros = self.judge.map_or(problem.macros, Judge::macros);
        let NamedFiles { input, output, .. } = &mut problem.files;
        for (name, setting) in [(input, &self.input_name), (output, &self.output_name)] {
            *name = setting.as_ref().map(|FileName(it)| it.clone()).or(name.take());
        }
        let files = NamedFiles { has_streams_too: true, ..problem.files.clone() };
        let (output, signature) = (problem.allowance.output, problem.signature.clone());
        let helper = |role, path| {
            let mut helper = Helper::new(role, folder.join(path), interrupt);
            helper.options.macros = macros;
            helper.options.allowance.output = output.max(OutputCap::default());
            if role == Role::Reference {
                helper.options.files = files.clone();
                helper.options.signature.clone_from(&signature);
            }
            Box::new(helper)
        };
        if let Some(path) = &self.format {
            let source = Source::file(&folder.join(path));
            let description = source.text()?;
            let format = Format::parse(&description)
                .and_then(|format| in_notation_of(problem, format))
                .map_err(|it| it.in_file(source))?;
            problem.unread = unread_in(&description);
            problem.format = Some((format, FormatSource::Given));
        }
        if !self.reference.is_empty() {
            problem.references =
                self.reference.iter().map(|path| helper(Role::Reference, path) as _).collect();
            problem.references_are_accepted = false;
        }
        if self.several_answers && matches!(problem.judging, Judging::Compare) {
            problem.judging = Judging::SeveralAnswers;
        }
        if let Some(path) = &self.checker {
            problem.judging.set_checker(helper(Role::Checker, path));
        }
        if let Some(path) = &self.interactor {
            problem.judging.set_interactor(Interactor::new(*helper(Role::Interactor, path)));
        }
        if !self.validator.is_empty() {
            problem.validators =
                self.validator.iter().map(|path| helper(Role::Validator, path) as _).collect();
            (problem.lacks_a_validator, problem.is_unofficial) = (false, false);
        }
        if !self.generator.is_empty() {
            problem.generators =
                self.generator.iter().map(|path| helper(Role::Generator, path) as _).collect();
        }
        if let Some(path) = &self.samples {
            problem.tests = Box::new(SampleFolder(folder.join(path)));
        }
        if let Some(Seconds(seconds)) = self.time_limit {
            problem.limits.time = Duration::from_secs_f64(seconds);
            problem.time_rule = None;
        }
        if let Some(Megabytes(megabytes)) = self.memory_limit {
            problem.limits.memory_mb = megabytes;
        }
        if let Some(Epsilon(error)) = self.tolerance {
            problem.comparison.tolerance = Tolerance::both(error);
        }
        if let Some(judge) = self.judge {
            judge.apply(problem);
        }
        problem.comparison.spacing = self.compare.unwrap_or(problem.comparison.spacing);
        problem.comparison.ignores_case |= self.ignore_case;
        problem.allowance.extra_time &= !self.no_extra_time;
        Ok(())
    }

    /// Whether they change which outputs are right.
    pub fn change_the_answers(&self) -> bool {
        !self.reference.is_empty()
            || self.checker.is_some()
            || self.interactor.is_some()
            || self.tolerance.is_some()
    }

    /// The words of a command line that says the same.
    pub fn as_flags(&self) -> Vec<String> {
        fn words(key: &str, value: &Value) -> Vec<String> {
            match value {
                Value::Null | Value::Bool(false) => Vec::new(),
                Value::Bool(true) => vec![format!("--{key}")],
                Value::Array(values) => values.iter().flat_map(|value| words(key, value)).collect(),
                Value::String(path) if path.starts_with('-') => vec![format!("--{key}={path}")],
                Value::String(text) => vec![format!("--{key}"), text.clone()],
                number => vec![format!("--{key}"), number.to_string()],
            }
        }
        self.by_key().iter().flat_map(|(key, value)| words(key, value)).collect()
    }

    fn by_key(&self) -> serde_json::Map<String, Value> {
        serde_json::to_value(self).and_then(serde_json::from_value).unwrap_or_default()
    }

    pub(crate) fn from_toml(text: &str) -> Result<Self> {
        let locate = |error: toml::de::Error| {
            Error::new(Message::verbatim(error.message())).at(text, error.span().unwrap_or(0..0))
        };
        let (table, known) = (DeTable::parse(text).map_err(locate)?, Self::default().by_key());
        if let Some(key) = table.get_ref().keys().find(|key| !known.contains_key(&**key.get_ref()))
        {
            let keys: Vec<_> = known.keys().map(String::as_str).collect();
            let help = match nearest(key.get_ref(), keys.iter().copied()) {
                Some(key) => message!("did you mean `{key}`?", "혹시 `{key}`인가요?"),
                None => message!("the keys are {}", "쓸 수 있는 키: {}", keys.join(", ")),
            };
            let error =
                Error::new(message!("unknown key {}", "모르는 키입니다: {}", quote(key.get_ref())));
            return Err(error.with_help(help).at(text, key.span()));
        }
        toml::from_str(text).map_err(locate)
    }
}

fn one_or_many<'de, D: Deserializer<'de>>(value: D) -> Result<Vec<PathBuf>, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged, expecting = "expected a path in quotes, or a list of them")]
    enum Paths {
        One(PathBuf),
        Many(Vec<PathBuf>),
    }
    Ok(match Paths::deserialize(value)? {
        Paths::One(path) => vec![path],
        Paths::Many(paths) => paths,
    })
}

/// The name of a file, which can lead to no other folder.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(try_from = "String")]
pub struct FileName(String);

impl TryFrom<String> for FileName {
    type Error = Message;

    fn try_from(name: String) -> Result<Self, Self::Error> {
        let is_plain = Path::new(&name).file_name().is_some_and(|it| *it == *name);
        is_plain.then_some(Self(name)).ok_or(message!(
            "expected a name without a folder, as in input.txt",
            "input.txt처럼 폴더가 없는 이름이어야 합니다"
        ))
    }
}

impl std::str::FromStr for FileName {
    type Err = Message;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        name.to_owned().try_into()
    }
}

/// Declares a number that has the same range, and the same error, as a key and as a flag.
macro_rules! bounded {
    ($name:ident($kind:ty) $as_text:literal, $range:expr, $expected:expr) => {
        #[derive(Clone, Copy, Debug, Deserialize, Serialize)]
        #[serde(try_from = $as_text)]
        pub struct $name($kind);

        impl TryFrom<$kind> for $name {
            type Error = Message;

            fn try_from(number: $kind) -> Result<Self, Self::Error> {
                $range.contains(&number).then_some(Self(number)).ok_or($expected)
            }
        }

        impl std::str::FromStr for $name {
            type Err = Message;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                text.parse::<$kind>().map_err(|_| $expected)?.try_into()
            }
        }
    };
}

bounded!(Seconds(f64) "f64", 0.001..=86_400.0, message!(
    "expected seconds from 0.001 to 86400, as in 1.5",
    "1.5처럼 0.001부터 86400까지의 초여야 합니다"
));
bounded!(Megabytes(u64) "u64", 1..=1 << 20, message!(
    "expected megabytes from 1 to 1048576, as in 256",
    "256처럼 1부터 1048576까지의 메가바이트여야 합니다"
));
bounded!(Epsilon(f64) "f64", 0.0..=1.0, message!(
    "expected an error from 0 to 1, as in 1e-6",
    "1e-6처럼 0부터 1까지의 오차여야 합니다"
));

/// A function's arguments are JSON, which only the layout from its statement can be turned into.
fn in_notation_of(problem: &Problem, format: Format) -> Result<Format> {
    if problem.signature.is_none() {
        return Ok(format);
    }
    problem.format().and_then(|own| format.in_notation_of(own)).ok_or_else(|| {
        Error::new(message!(
            "a function's format must keep the lines above `where` as its statement gives them",
            "함수의 입력 형식에서 `where` 위의 줄은 지문에서 읽은 그대로 두어야 합니다"
        ))
        .with_help(message!(
            "`twotone infer PROBLEM` prints them. To tie two lengths, add a rule such as \
             `aLength = bLength`",
            "`twotone infer 문제`로 볼 수 있습니다. 두 길이를 같게 하려면 `aLength = bLength` 같은 규칙을 \
             적으세요"
        ))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fault_is_located_and_a_near_key_suggested() {
        let fault = |text| Settings::from_toml(text).unwrap_err();
        let unknown = fault("checker = 'c.py'\ntime_limit = 2\n");
        assert_eq!(unknown.to_string(), "line 2, column 1: unknown key `time_limit`");
        assert_eq!(unknown.help(), Some("did you mean `time-limit`?"));
        assert!(
            fault("time-limit = -1").to_string().starts_with("line 1, column 14: expected sec")
        );
        assert!(fault("samples = 3").message().contains("expected path"));
        assert_eq!(fault("\nreference = brute.py").line(), Some(2));
    }

    #[test]
    fn keys_come_back_as_flags() {
        let flags =
            Settings::from_toml("memory-limit = 1_024\nvalidator = ['u', 'v']\nignore-case = true")
                .unwrap()
                .as_flags();
        assert_eq!(
            format!("{flags:?}"),
            r#"["--validator", "u", "--validator", "v", "--memory-limit", "1024", "--ignore-case"]"#
        );
    }
}
