//! A problem's settings, from `problem.toml` and from flags of the same names.

use std::path::{Path, PathBuf};
use std::time::Duration;

use toml::de::{DeTable, DeValue};
use twotone_text::{Error, Result, Source, nearest, quote};

const KEYS: [&str; 9] = [
    "format",
    "reference",
    "checker",
    "validator",
    "generator",
    "samples",
    "time-limit",
    "memory-limit",
    "tolerance",
];

/// Each is `None` where nothing was said.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Settings {
    /// The description of the input.
    pub format: Option<PathBuf>,
    /// A program that prints a right answer.
    pub reference: Option<PathBuf>,
    /// A program called as `checker INPUT OUTPUT ANSWER`.
    pub checker: Option<PathBuf>,
    /// A program that accepts an input by exiting with 0 or 42.
    pub validator: Option<PathBuf>,
    /// A program that is given a seed, and prints an input.
    pub generator: Option<PathBuf>,
    /// A folder of samples.
    pub samples: Option<PathBuf>,
    /// The CPU time for one run.
    pub time_limit: Option<Duration>,
    /// The memory for one run, in megabytes.
    pub memory_limit: Option<u64>,
    /// The absolute or relative error that numbers may have.
    pub tolerance: Option<f64>,
}

impl Settings {
    /// Reads `problem.toml` in a folder. Its paths are relative to that folder, and
    /// `input.format` and `samples` are found there without being named.
    pub fn of_folder(folder: &Path) -> Result<Self> {
        let path = folder.join("problem.toml");
        let named = Self::parse(&Source::file(&path).text()?, folder)
            .map_err(|error| error.in_file(path.display()))?;
        Ok(named.or(Self::found_in(folder)))
    }

    /// What a folder holds under the usual names.
    pub fn found_in(folder: &Path) -> Self {
        let found = |name| Some(folder.join(name)).filter(|path| path.exists());
        Self { format: found("input.format"), samples: found("samples"), ..Self::default() }
    }

    /// These settings, with those of `fallback` where they say nothing.
    #[must_use]
    pub fn or(self, fallback: Self) -> Self {
        Self {
            format: self.format.or(fallback.format),
            reference: self.reference.or(fallback.reference),
            checker: self.checker.or(fallback.checker),
            validator: self.validator.or(fallback.validator),
            generator: self.generator.or(fallback.generator),
            samples: self.samples.or(fallback.samples),
            time_limit: self.time_limit.or(fallback.time_limit),
            memory_limit: self.memory_limit.or(fallback.memory_limit),
            tolerance: self.tolerance.or(fallback.tolerance),
        }
    }

    fn parse(text: &str, folder: &Path) -> Result<Self> {
        let table = DeTable::parse(text)
            .map_err(|error| Error::new(error.message()).at(text, error.span().unwrap_or(0..0)))?;
        let mut settings = Self::default();
        for (key, value) in table.get_ref() {
            let name = key.get_ref().as_ref();
            let path = || match value.get_ref() {
                DeValue::String(path) => Ok(Some(folder.join(path.as_ref()))),
                _ => Err("expected a path in quotes".to_owned()),
            };
            let number = text[value.span()].replace('_', "");
            let set = match name {
                "format" => path().map(|path| settings.format = path),
                "reference" => path().map(|path| settings.reference = path),
                "checker" => path().map(|path| settings.checker = path),
                "validator" => path().map(|path| settings.validator = path),
                "generator" => path().map(|path| settings.generator = path),
                "samples" => path().map(|path| settings.samples = path),
                "time-limit" => {
                    parse_time_limit(&number).map(|time| settings.time_limit = Some(time))
                }
                "memory-limit" => {
                    parse_memory_limit(&number).map(|mb| settings.memory_limit = Some(mb))
                }
                "tolerance" => {
                    parse_tolerance(&number).map(|error| settings.tolerance = Some(error))
                }
                _ => return Err(unknown_key(name).at(text, key.span())),
            };
            set.map_err(|why| Error::new(format!("`{name}`: {why}")).at(text, value.span()))?;
        }
        Ok(settings)
    }
}

fn unknown_key(name: &str) -> Error {
    Error::new(format!("unknown key {}", quote(name))).with_help(match nearest(name, KEYS) {
        Some(key) => format!("did you mean `{key}`?"),
        None => format!("the keys are {}", KEYS.join(", ")),
    })
}

/// Reads a time limit in seconds.
pub fn parse_time_limit(text: &str) -> Result<Duration, String> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=86_400.0).contains(seconds));
    seconds
        .map(Duration::from_secs_f64)
        .ok_or("expected seconds from 0.001 to 86400, as in 1.5".into())
}

/// Reads a memory limit in megabytes.
pub fn parse_memory_limit(text: &str) -> Result<u64, String> {
    let megabytes = text.parse().ok().filter(|megabytes| (1..=1 << 20).contains(megabytes));
    megabytes.ok_or("expected whole megabytes from 1 to 1048576, as in 256".into())
}

/// Reads a tolerance.
pub fn parse_tolerance(text: &str) -> Result<f64, String> {
    let tolerance = text.parse().ok().filter(|tolerance| (0.0..=1.0).contains(tolerance));
    tolerance.ok_or("expected an error from 0 to 1, as in 1e-6".into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fault_is_located_and_a_near_key_suggested() {
        let fault = |text| Settings::parse(text, "p".as_ref()).unwrap_err();
        let unknown = fault("checker = 'c.py'\ntime_limit = 2\n");
        assert_eq!(unknown.to_string(), "line 2, column 1: unknown key `time_limit`");
        assert_eq!(unknown.help(), Some("did you mean `time-limit`?"));
        assert!(
            fault("time-limit = -1").to_string().starts_with("line 1, column 14: `time-limit`")
        );
        assert!(fault("samples = 3").message().contains("a path in quotes"));
        assert_eq!(fault("\nreference = brute.py").line(), Some(2));
    }

    #[test]
    fn every_listed_key_is_read() {
        let value = |key: &str| if key.contains('-') || key == "tolerance" { "1" } else { "'x'" };
        let text: String = KEYS.iter().map(|key| format!("{key} = {}\n", value(key))).collect();
        let settings = Settings::parse(&text, "p".as_ref()).unwrap();
        assert!(!format!("{settings:?}").contains("None"), "{settings:?}");
        assert_eq!(settings.reference, Some(Path::new("p").join("x")));
    }
}
