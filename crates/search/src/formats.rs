//! The format that a session draws inputs from: the problem's own, or one that it drafts.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use twotone_format::Format;
use twotone_infer::constants;
use twotone_problem::{FormatSource, Problem};
use twotone_text::{Result, Source};

use crate::inference::{self, Draft, Goal};
use crate::{Session, Wait};

const MAX_SOURCE_BYTES: u64 = 1 << 20;

pub(crate) struct Formats {
    /// Empty while one may yet be drafted.
    for_searching: OnceLock<Option<FormatInUse>>,
    /// Drafted in haste, without its upper limits. It serves until there is the other.
    for_shrinking: OnceLock<Option<FormatInUse>>,
    /// The programs whose numbers and words are drawn.
    sources: String,
    may_guess: bool,
}

struct FormatInUse {
    format: Format,
    source: FormatSource,
    has_known_limits: bool,
}

impl Formats {
    pub(crate) fn new(problem: &Problem) -> Self {
        let own = problem.format.clone();
        let own =
            own.map(|(format, source)| FormatInUse { format, source, has_known_limits: true });
        Self {
            for_searching: own.map_or_else(OnceLock::new, |it| Some(it).into()),
            for_shrinking: OnceLock::new(),
            sources: String::new(),
            may_guess: false,
        }
    }

    fn in_use(&self) -> Option<&FormatInUse> {
        self.for_searching.get().or(self.for_shrinking.get())?.as_ref()
    }
}

fn with_constants(format: &Format, sources: &str) -> Format {
    format.with_constants(&constants::numbers(sources)).with_words(&constants::words(sources))
}

impl Session<'_> {
    /// Has generated inputs also use the numbers and words in these programs and in the reference.
    pub fn with_constants_of(mut self, programs: &[PathBuf]) -> Self {
        let reference = self.problem.references.first().and_then(|it| it.helper());
        let paths = programs.iter().map(PathBuf::as_path).chain(reference.map(|it| it.path()));
        let is_source = |path: &&Path| {
            path.metadata().is_ok_and(|it| it.is_file() && it.len() < MAX_SOURCE_BYTES)
        };
        let texts = paths.filter(is_source).flat_map(|path| Source::file(path).text());
        let Formats { for_searching, sources, .. } = &mut self.formats;
        *sources = texts.filter(|text| !text.contains('\0')).map(|text| text + "\n").collect();
        if let Some(Some(own)) = for_searching.get_mut() {
            own.format = with_constants(&own.format, sources);
        }
        self
    }

    /// Lets a search guess a format where the user has only samples and a reference. That suits a
    /// person who can look at the input, since no failure on it is certain.
    pub fn with_guessing(mut self) -> Self {
        let problem = self.problem;
        self.formats.may_guess = !problem.is_package
            && !problem.references.is_empty()
            && problem.generators.is_empty()
            && !problem.judging.is_interactive();
        self
    }

    pub fn format(&self) -> Option<&Format> {
        Some(&self.formats.in_use()?.format)
    }

    pub fn format_source(&self) -> Option<FormatSource> {
        Some(self.formats.in_use()?.source)
    }

    /// Whether the limits of the format are the problem's, and not guessed.
    pub fn knows_limits(&self) -> bool {
        self.formats.in_use().is_none_or(|it| it.has_known_limits)
    }

    /// Whether there is any source of inputs but the stored tests.
    pub fn generates(&self) -> bool {
        self.format().is_some() || self.helpers.has_generator()
    }

    /// Whether inputs can be made up and edited with no format given. Only a validator can tell
    /// which of those are inputs at all.
    pub(crate) fn relies_on_validator(&self) -> bool {
        self.problem.format.is_none() && self.helpers.validators().next().is_some()
    }

    /// Whether [`Self::infer_format`] has work to do.
    pub fn can_infer_format(&self) -> bool {
        let can_guess = self.formats.may_guess && !self.helpers.samples.is_empty();
        // A draft is of lines and tokens, and a call is JSON.
        let is_wanted =
            self.problem.signature.is_none() && self.formats.for_searching.get().is_none();
        is_wanted && (self.relies_on_validator() || can_guess)
    }

    /// The text of a `.format`. `None` if there are no examples, or no layout fits them.
    pub fn draft_format(&self) -> Result<Option<String>> {
        Ok(self.draft(Goal::Searching)?.map(|draft| draft.text))
    }

    /// Tries once to give a problem without a format a drafted one.
    pub fn infer_format(&self) {
        self.infer_format_for(Goal::Searching);
    }

    pub(crate) fn infer_format_for(&self, goal: Goal<'_>) {
        let slot = match goal {
            _ if !self.can_infer_format() => return,
            Goal::Searching => &self.formats.for_searching,
            Goal::Shrinking(_) => &self.formats.for_shrinking,
        };
        slot.get_or_init(|| {
            let Draft { text, has_known_limits } = self.draft(goal).ok()??;
            let format = with_constants(&Format::parse(&text).ok()?, &self.formats.sources);
            let source = if self.relies_on_validator() {
                FormatSource::Inferred
            } else {
                FormatSource::Guessed
            };
            self.helpers.forgive_faults();
            Some(FormatInUse { format, source, has_known_limits })
        });
    }

    fn draft(&self, goal: Goal<'_>) -> Result<Option<Draft>> {
        inference::draft(&self.helpers, goal, self.call(Wait::Short), self.interrupt)
    }
}
