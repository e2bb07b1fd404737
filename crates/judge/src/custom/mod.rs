//! Problems that users describe: a format, and programs that answer, check, validate or generate.

mod helper;
mod pacing;
mod reference;
mod samples;
mod settings;

use std::path::Path;
use std::time::Duration;

use rand::RngExt;
pub use settings::{Settings, parse_memory_limit, parse_time_limit, parse_tolerance};
use twotone_format::{Format, Rng, Size};
use twotone_text::{Error, Lang, Result, Source, say};

use self::helper::{Helper, Role};
use self::reference::Reference;
use crate::compare::compare_with_advice;
use crate::program::{Argument, Ending, Interrupt, Limits, Start};
use crate::{Case, Difference, Effort, Opinion, Problem, Sample, Suspect};

const DEFAULT_LIMITS: Limits = Limits { time: Duration::from_secs(2), memory_mb: 512 };

/// A problem with its settings applied. They may stand alone, or change parts of a built-in one.
pub struct Custom {
    key: String,
    base: Option<&'static dyn Problem>,
    format: Option<Format>,
    limits: Limits,
    tolerance: Option<f64>,
    samples: Option<Vec<Sample>>,
    reference: Option<Reference>,
    checker: Option<Helper>,
    validator: Option<Helper>,
    generator: Option<Helper>,
}

impl Custom {
    /// Reads the format and the samples, and builds the programs that the settings name.
    ///
    /// `start` is how those programs are started when their word is not about to be reported.
    pub fn open(
        key: &str,
        base: Option<&'static dyn Problem>,
        settings: &Settings,
        start: Start,
        interrupt: &Interrupt,
    ) -> Result<Self> {
        let read_format = |path: &Path| {
            Format::parse(&Source::file(path).text()?)
                .map_err(|error| error.in_file(path.display()))
        };
        let build = |role, path: &Option<_>| {
            path.as_deref().map(|path| Helper::build(role, path, start, interrupt)).transpose()
        };
        let limits = base.map_or(DEFAULT_LIMITS, Problem::limits);
        let mut problem = Self {
            key: key.to_owned(),
            base,
            format: settings.format.as_deref().map(read_format).transpose()?,
            limits: Limits {
                time: settings.time_limit.unwrap_or(limits.time),
                memory_mb: settings.memory_limit.unwrap_or(limits.memory_mb),
            },
            tolerance: settings.tolerance,
            samples: None,
            reference: build(Role::Reference, &settings.reference)?.map(Reference::new),
            checker: build(Role::Checker, &settings.checker)?,
            validator: build(Role::Validator, &settings.validator)?,
            generator: build(Role::Generator, &settings.generator)?,
        };
        // The samples stand in for the reference once they are set, so they are checked first.
        problem.samples = settings
            .samples
            .as_deref()
            .map(|folder| samples::load(folder, &problem))
            .transpose()?;
        Ok(problem)
    }

    /// Whether any input beyond the samples can be answered.
    pub fn has_reference(&self) -> bool {
        self.reference.is_some() || self.base.is_some()
    }

    /// The right answer to a clean input, or why there is none.
    pub fn required_answer(&self, input: &str) -> Result<String> {
        match self.answer(input, Effort::Thorough)? {
            Opinion::Answer(answer) => Ok(answer),
            Opinion::Rejected(objection) => Err(Error::new(objection)),
            _ if self.has_reference() => {
                Err(Error::new("the reference ran out of time or memory on this input"))
            }
            _ => Err(Error::new("the problem has no reference to answer this input")
                .with_help("name a right solution with --reference")),
        }
    }

    /// What the validator says against an input, if there is a validator and it rejects the input.
    fn objection(&self, input: &str, effort: Effort) -> Result<Option<String>> {
        let Some(validator) = &self.validator else { return Ok(None) };
        let run = validator.run(input, &[], effort, None)?;
        Ok(match run.ending {
            Ending::Exited(0 | 42) => None,
            Ending::Exited(_) | Ending::Signalled(_) => Some(validator.rejection(&run)),
            _ => return Err(validator.failure(&run, Some(input))),
        })
    }

    /// Asks a checker as testlib's are asked. Returns its message if it refuses the output.
    fn ask_checker(
        checker: &Helper,
        [input, output, expected]: [&str; 3],
        effort: Effort,
    ) -> Result<Option<String>> {
        let files = [input, output, expected].map(|text| Argument::File(text.as_bytes()));
        let run = checker.run("", &files, effort, None)?;
        match run.ending {
            Ending::Exited(0) => Ok(None),
            Ending::Exited(1 | 2) => Ok(Some(helper::last_words(&run))),
            _ => Err(checker.failure(&run, Some(input))),
        }
    }
}

impl Problem for Custom {
    fn key(&self) -> &str {
        &self.key
    }

    fn limits(&self) -> Limits {
        self.limits
    }

    fn format(&self) -> Option<&Format> {
        self.format.as_ref().or_else(|| self.base?.format())
    }

    fn samples(&self) -> Vec<Sample> {
        self.samples.clone().or_else(|| self.base.map(Problem::samples)).unwrap_or_default()
    }

    fn clean(&self, text: &str) -> Result<String> {
        match (&self.format, self.base) {
            (Some(format), _) => Ok(format.write(&format.read(text)?)),
            (None, Some(base)) => base.clean(text),
            (None, None) => Ok(text.lines().flat_map(|line| [line, "\n"]).collect()),
        }
    }

    fn has_shapes(&self) -> bool {
        self.generator.is_some() || self.base.is_some_and(Problem::has_shapes)
    }

    fn shape(&self, index: u64, size: Size, rng: &mut Rng) -> Result<Option<Case>> {
        let Some(generator) = &self.generator else {
            return self.base.map_or(Ok(None), |base| base.shape(index, size, rng));
        };
        // Small enough for the `int` or `atoi` that a generator is likely to read it with.
        let seed = rng.random_range(1..i32::MAX).to_string();
        let run = generator.run("", &[Argument::Word(&seed)], Effort::Steady, None)?;
        let blame = |error: Error| error.context(format_args!("with seed {seed}"));
        if run.ending != Ending::Exited(0) {
            return Err(blame(generator.failure(&run, None)));
        }
        let input = self.clean(&twotone_text::decode(&run.stdout));
        let input = input
            .map_err(|error| blame(error).in_file(format_args!("the output of {generator}")))?;
        Ok(Some(Case { origin: "generator", input }))
    }

    fn thin_shape(&self, index: u64, rng: &mut Rng) -> Option<Case> {
        self.base?.thin_shape(index, rng)
    }

    fn answer(&self, input: &str, effort: Effort) -> Result<Opinion> {
        if let Some(sample) = self.samples.iter().flatten().find(|sample| sample.input == input) {
            return Ok(Opinion::Answer(sample.answer.clone()));
        } else if let Some(objection) = self.objection(input, effort)? {
            return Ok(Opinion::Rejected(objection));
        }
        match (&self.reference, self.base) {
            (Some(reference), _) => reference.answer(input, effort),
            (None, Some(base)) => base.answer(input, effort),
            (None, None) => Ok(Opinion::Unanswered),
        }
    }

    fn check(
        &self,
        input: &str,
        output: &str,
        expected: &str,
        effort: Effort,
        lang: Lang,
    ) -> Result<Option<Difference>> {
        let checker = match (&self.checker, self.base) {
            (Some(checker), _) => checker,
            (None, Some(base)) if self.tolerance.is_none() => {
                return base.check(input, output, expected, effort, lang);
            }
            (None, _) => return Ok(compare_with_advice(output, expected, self.tolerance, lang)),
        };
        let Some(message) = Self::ask_checker(checker, [input, output, expected], effort)? else {
            return Ok(None);
        };
        // A checker that crashes in Python exits 1 too, and that is not the program's fault.
        if effort == Effort::Thorough
            && let Some(message) = Self::ask_checker(checker, [input, expected, expected], effort)?
        {
            let error = Error::new(format!("{checker} refuses the expected output itself"));
            return Err(helper::with_evidence(error, Some(input), &message));
        }
        let reason = match message.as_str() {
            "" => say!(lang, "The checker refused the output.", "채점기가 오답으로 판정했습니다."),
            _ => say!(lang, "The checker says: {message}", "채점기 메시지: {message}"),
        };
        Ok(Some(Difference { reason, place: None }))
    }

    fn suspects(&self, input: &str, output: &str) -> Vec<Box<dyn Suspect + '_>> {
        // The models are of the built-in problem, which other answers turn into another one.
        let unchanged = self.base.filter(|_| self.reference.is_none() && self.checker.is_none());
        unchanged.map(|base| base.suspects(input, output)).unwrap_or_default()
    }
}
