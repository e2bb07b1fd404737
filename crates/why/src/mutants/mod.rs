//! Runs edited programs cheaply: one build holds many edits, and arguments choose among them.

mod schema;
mod slot;

use std::collections::{HashMap, HashSet};
use std::time::Duration;

use twotone_build::{BuildError, Options, Profile};
use twotone_exec::{Argument, Interrupt, Request, Run, Start};
use twotone_text::Result;

use self::schema::{Choice, Schema};
use self::slot::{Alternative, Kind, alternatives};
use crate::Source;
use crate::edits::{Change, Edit};
use crate::language::Grammar;
use crate::source::Variant;
use crate::syntax::Syntax;

const DRIVER: &str = include_str!("driver.py");
const SELECT_C: &str = include_str!("select.c");

/// Each failed build rules out the alternatives that it names.
const MAX_BUILDS: usize = 6;

/// The selectors have room for so many slots.
const MAX_ALTERNATIVES: usize = 4_096;

/// What one build may hold. GCC takes about a second for this much.
const MAX_BYTES: usize = 100 << 10;

/// More could overfill a method.
const MAX_JAVA_BYTES: usize = 50 << 10;

/// What choosing an alternative adds to its text.
const OVERHEAD_BYTES: usize = 20;

/// Enough for a JVM to load the classes that a program needs.
const BACKSTOP_SLACK: Duration = Duration::from_millis(150);

pub(crate) struct Mutants<'a> {
    variant: Variant,
    syntax: &'a Syntax<'a>,
    /// `None` for Python, whose driver is told the edit itself.
    choices: Option<HashMap<Alternative, Choice>>,
}

/// The argument that makes a build run with one edit.
#[derive(Clone, Debug, Default)]
pub(crate) struct Selector(String);

/// Whether an edit can be chosen at run time, or needs a build of its own.
pub(crate) fn can_share_a_build(syntax: &Syntax<'_>, edit: &Edit) -> bool {
    syntax.is_python() || alternatives(syntax, edit).is_some()
}

/// How many of the edits, from the first on, go into one build.
pub(crate) fn fitting(syntax: &Syntax<'_>, edits: &[Edit]) -> usize {
    let most = match syntax.grammar {
        Grammar::Python => return edits.len(),
        Grammar::Java => MAX_JAVA_BYTES,
        Grammar::Cpp | Grammar::JavaScript => MAX_BYTES,
    };
    let (mut held, mut bytes) = (HashSet::new(), 0);
    let fits = |edit: &&Edit| {
        for alternative in alternatives(syntax, edit).into_iter().flatten() {
            let size = alternative.text.len() + OVERHEAD_BYTES;
            bytes += if held.insert(alternative) { size } else { 0 };
        }
        bytes <= most && held.len() <= MAX_ALTERNATIVES
    };
    edits.iter().take_while(fits).count()
}

impl<'a> Mutants<'a> {
    /// Builds as many of the edits as compile together. `None` if not even the rest does.
    pub(crate) fn build(
        source: &Source,
        syntax: &'a Syntax<'a>,
        edits: &[Edit],
        interrupt: &Interrupt,
    ) -> Option<Self> {
        let mut options = source.options.clone();
        // A failure that only a checked build shows can only be seen to be mended in one.
        if options.profile != Profile::Checked {
            options.profile = Profile::Quick;
        }
        if syntax.is_python() {
            let variant = source.build(&driver(source, syntax), None, options, interrupt).ok()?;
            return Some(Self { variant, syntax, choices: None });
        }
        options.tries_every_dialect = !source.language.is_c_family;
        Self::build_schema(source, syntax, edits, options, interrupt)
    }

    fn build_schema(
        source: &Source,
        syntax: &'a Syntax<'a>,
        edits: &[Edit],
        mut options: Options,
        interrupt: &Interrupt,
    ) -> Option<Self> {
        let mut seen = HashSet::new();
        let mut held =
            Vec::from_iter(edits.iter().flat_map(|it| alternatives(syntax, it)).flatten());
        held.retain(|alternative| seen.insert(alternative.clone()));
        let select = source.language.is_c_family.then_some(SELECT_C);
        // An error outside every slot is most often a value that had to be a constant. In Java it is
        // a path that now lacks a `return`, or a store.
        let mut risky_kinds = match syntax.grammar {
            Grammar::Java => [Kind::Gap, Kind::Statement],
            _ => [Kind::Value, Kind::Macro],
        }
        .into_iter();
        for _ in 0..MAX_BUILDS {
            let schema = Schema::new(syntax, &held);
            let message = match source.build(&schema.text, select, options.clone(), interrupt) {
                Ok(variant) => {
                    return Some(Self { variant, syntax, choices: Some(schema.choices) });
                }
                Err(BuildError::Compile(message)) => message,
                Err(_) => return None,
            };
            let blamed = schema.blamed(&message, &source.file_name());
            tracing::debug!(?blamed, message, "some edits do not compile");
            if !blamed.is_empty() {
                held.retain(|alternative| {
                    let choice @ (slot, _) = schema.choices[alternative];
                    !blamed.contains(&choice) && !blamed.contains(&(slot, 0))
                });
            } else if options.tries_every_dialect {
                let risky = risky_kinds.next()?;
                held.retain(|alternative| alternative.slot.kind != risky);
            } else {
                options.tries_every_dialect = true;
            }
        }
        None
    }

    /// `None` if this build cannot make the edit.
    pub(crate) fn selector(&self, edit: &Edit) -> Option<Selector> {
        let Some(choices) = &self.choices else {
            let tuple = |Change { range, text }: &Change| {
                format!("({},{},b'{}'),", range.start, range.end, text.as_bytes().escape_ascii())
            };
            return Some(Selector(edit.changes().iter().rev().map(tuple).collect()));
        };
        let pair = |it| choices.get(it).map(|(slot, choice)| format!("{slot},{choice},"));
        alternatives(self.syntax, edit)?.iter().map(pair).collect::<Option<_>>().map(Selector)
    }

    /// The default selector runs the program as it is.
    pub(crate) fn run(&self, selector: &Selector, input: &str, time: Duration) -> Result<Run> {
        let limit = self.variant.program.limits().time;
        let time = time.min(limit);
        // An empty argument would be lost on the way to a JVM.
        let nothing = if self.choices.is_some() { "0,0," } else { "(0,0,b'')," };
        let edit = Some(selector.0.as_str()).filter(|it| !it.is_empty()).unwrap_or(nothing);
        // Later than the program's own timer, so that only a program without one meets it.
        let backstop = (time + time / 2 + BACKSTOP_SLACK).min(limit);
        self.variant.program.run(&Request {
            input: input.as_bytes(),
            arguments: &[Argument::Word(&time.as_micros().to_string()), Argument::Word(edit)],
            start: Start::Warm,
            time: Some(backstop),
        })
    }
}

fn driver(source: &Source, syntax: &Syntax<'_>) -> String {
    let mut text = format!("{DRIVER}\nif NEVER:\n    pass\n");
    for node in syntax.live_nodes() {
        if matches!(node.kind(), "import_statement" | "import_from_statement") {
            text.extend(["    ", syntax.text(node), "\n"]);
        }
    }
    let path = source.path.as_os_str().as_encoded_bytes().escape_ascii();
    let program = source.as_program(&source.text);
    text + &format!("run(b'{}', os.fsdecode(b'{path}'))\n", program.as_bytes().escape_ascii())
}
