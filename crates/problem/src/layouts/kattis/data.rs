//! The groups of tests under `data`, and the arguments that they give to validators.

use std::path::Path;

use serde::Deserialize;
use serde_json::Value;
use twotone_text::{Error, Result, message};

use super::{Constants, Package, unsupported, words};
use crate::folder::{entries, has_extension};
use crate::layouts::package::parse_yaml;
use crate::samples::Answers;
use crate::{Test, Text};

/// A link to a folder above it would nest groups for ever.
const MAX_GROUP_DEPTH: usize = 8;
const MAX_TESTS: usize = 100_000;

/// What a group or a test does not set is as in the group above it.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
struct Settings {
    #[serde(alias = "input_validator_flags")]
    input_validator_args: Option<Value>,
    #[serde(alias = "output_validator_flags")]
    output_validator_args: Option<Value>,
    args: Value,
}

impl Settings {
    fn output_args(&self) -> Option<Vec<String>> {
        self.output_validator_args.as_ref().map(|it| words(it.get("flags").unwrap_or(it)))
    }
}

pub(super) struct Data {
    pub(super) tests: Vec<Test>,
    /// The different ways in which the input validators are called.
    pub(super) input_args: Vec<InputArguments>,
    pub(super) output_args: Vec<String>,
}

pub(super) struct InputArguments {
    pub(super) arguments: Value,
    /// The samples that they are for, if no secret test has them. A group of samples often sets no
    /// limits, and so says nothing about any other input.
    pub(super) samples: Option<Vec<Text>>,
}

impl Data {
    pub(super) fn read(package: &Package<'_>, constants: &Constants) -> Result<Self> {
        let mut walk = Walk { package, constants, tests: Vec::new() };
        let top = walk.group_settings(&package.find("data"), &Settings::default())?;
        let [samples, secret] = ["data/sample", "data/secret"].map(|it| package.find(it));
        walk.add_group(&samples, &top, 0)?;
        let sample_count = walk.tests.len();
        walk.add_group(&secret, &top, 0)?;

        // With no secret test to go by, a new input is one more of that group or of the samples.
        let (for_secret, for_samples) =
            (walk.group_settings(&secret, &top)?, walk.group_settings(&samples, &top)?);
        let stand_in = Settings {
            input_validator_args: for_secret
                .input_validator_args
                .or(for_samples.input_validator_args),
            output_validator_args: for_secret
                .output_validator_args
                .or(for_samples.output_validator_args),
            args: Value::Null,
        };
        let (samples, secret) = walk.tests.split_at(sample_count);
        let mut general = Vec::from_iter(secret.iter().map(|(_, settings)| settings));
        general.extend(secret.is_empty().then_some(&stand_in));

        let output_args = general[0].output_args().unwrap_or_default();
        let stated_for_samples =
            samples.iter().filter(|(_, it)| it.output_validator_args.is_some());
        for (test, settings) in secret.iter().chain(stated_for_samples) {
            if settings.output_args().unwrap_or_default() != output_args {
                return Err(differing_arguments().in_file(&test.name));
            }
        }
        let input_args = input_args(&general, samples);
        Ok(Self {
            tests: walk.tests.into_iter().map(|(test, _)| test).collect(),
            input_args,
            output_args,
        })
    }
}

/// The last group comes first, since it tends to allow the most.
fn input_args(general: &[&Settings], samples: &[(Test, Settings)]) -> Vec<InputArguments> {
    let general = general.iter().rev().map(|&settings| (None, settings));
    let mut all = Vec::<InputArguments>::new();
    for (sample, settings) in
        general.chain(samples.iter().map(|(test, it)| (Some(&test.input), it)))
    {
        let arguments = settings.input_validator_args.clone().unwrap_or_default();
        match all.iter_mut().find(|it| it.arguments == arguments) {
            Some(InputArguments { samples: Some(samples), .. }) => samples.extend(sample.cloned()),
            Some(_) => {}
            None => {
                all.push(InputArguments { arguments, samples: sample.map(|it| vec![it.clone()]) })
            }
        }
    }
    all
}

struct Walk<'a> {
    package: &'a Package<'a>,
    constants: &'a Constants,
    tests: Vec<(Test, Settings)>,
}

impl Walk<'_> {
    fn add_group(&mut self, group: &Path, above: &Settings, depth: usize) -> Result<()> {
        // Counted by name alone, since following each file's links is what takes long.
        let inputs = entries(group).iter().flatten().filter(|it| has_extension(it, "in")).count();
        if depth > MAX_GROUP_DEPTH || self.tests.len() + inputs > MAX_TESTS {
            return Err(unsupported(message!(
                "groups over 8 deep, or over 100,000 tests",
                "8단계보다 깊은 그룹이나 100,000개가 넘는 테스트"
            ))
            .in_file(group.display()));
        }
        let (files, settings) = (self.package.entries(group)?, self.group_settings(group, above)?);
        let (answers, is_sample) =
            (Answers::among(&files), group == self.package.find("data/sample"));
        for path in &files {
            if has_extension(path, "files") {
                return Err(unsupported(message!(
                    "tests with files of their own",
                    "별도의 파일이 딸린 테스트"
                ))
                .in_file(path.display()));
            } else if path.is_dir() {
                self.add_group(path, &settings, depth + 1)?;
            } else if has_extension(path, "in") {
                let own_file = path.with_extension("yaml");
                let settings = if own_file.exists() {
                    self.settings(&own_file, &settings)?
                } else {
                    settings.clone()
                };
                let (name, input) = (path.display().to_string(), Text::File(path.clone()));
                self.tests
                    .push((Test { name, is_sample, input, answer: answers.to(path) }, settings));
            }
        }
        Ok(())
    }

    fn group_settings(&self, folder: &Path, above: &Settings) -> Result<Settings> {
        let [newer, legacy] =
            ["test_group.yaml", "testdata.yaml"].map(|it| self.package.find(folder.join(it)));
        self.settings(if newer.exists() { &newer } else { &legacy }, above)
    }

    fn settings(&self, file: &Path, above: &Settings) -> Result<Settings> {
        let own: Settings =
            parse_yaml(&self.constants.put_into(&self.package.settings(file)?), file)?;
        if !words(&own.args).is_empty() {
            return Err(differing_arguments().in_file(file.display()));
        }
        let above = above.clone();
        Ok(Settings {
            input_validator_args: own.input_validator_args.or(above.input_validator_args),
            output_validator_args: own.output_validator_args.or(above.output_validator_args),
            args: Value::Null,
        })
    }
}

fn differing_arguments() -> Error {
    unsupported(message!("arguments that differ from test to test", "테스트마다 다른 인자"))
}
