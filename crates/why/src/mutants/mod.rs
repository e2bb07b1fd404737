//! Runs edited programs cheaply: one build holds many edits, and arguments choose one.

mod schema;
mod slot;

use std::collections::HashMap;
use std::time::Duration;

use twotone_build::{BuildError, Options, Profile};
use twotone_exec::{Argument, Interrupt, Request, Run, Start};
use twotone_text::Result;

use self::schema::Schema;
use self::slot::{Kind, Slot};
use crate::Source;
use crate::edits::Edit;
use crate::source::Variant;
use crate::syntax::Syntax;

const DRIVER: &str = include_str!("driver.py");
const SELECT_C: &str = include_str!("select.c");

/// Each failed build rules out the edits that it names.
const MAX_BUILDS: usize = 6;

/// More would slow the build.
const MAX_C_EDITS: usize = 2_500;

/// More could overfill a method.
const MAX_JAVA_EDITS: usize = 800;

/// Enough for a JVM to load the classes that a program needs.
const BACKSTOP_SLACK: Duration = Duration::from_millis(150);

pub(crate) struct Mutants<'a> {
    variant: Variant,
    selection: Selection<'a>,
}

enum Selection<'a> {
    /// Python's driver is told the edit itself.
    Any,
    /// A schema is told the edit's number.
    Among(HashMap<&'a Edit, usize>),
}

/// Whether an edit can be chosen at run time, or needs a build of its own.
pub(crate) fn can_share_a_build(syntax: &Syntax<'_>, edit: &Edit) -> bool {
    syntax.is_python() || Slot::around(syntax, edit).is_some()
}

impl<'a> Mutants<'a> {
    /// Builds as many of the edits as compile together. `None` if not even the rest does.
    pub(crate) fn build(
        source: &Source,
        syntax: &Syntax<'_>,
        edits: &[&'a Edit],
        interrupt: &Interrupt,
    ) -> Option<Self> {
        let mut options = source.options.clone();
        // A failure that only a checked build shows can only be seen to be mended in one.
        if options.profile != Profile::Checked {
            options.profile = Profile::Quick;
        }
        if syntax.is_python() {
            let variant = source.build(&driver(source, syntax), None, options, interrupt).ok()?;
            return Some(Self { variant, selection: Selection::Any });
        }
        options.tries_every_dialect = !source.language.is_c_family;
        Self::build_schema(source, syntax, edits, options, interrupt)
    }

    fn build_schema(
        source: &Source,
        syntax: &Syntax<'_>,
        edits: &[&'a Edit],
        mut options: Options,
        interrupt: &Interrupt,
    ) -> Option<Self> {
        let most = if source.language.is_c_family { MAX_C_EDITS } else { MAX_JAVA_EDITS };
        let mut held: Vec<_> = (1..)
            .zip(edits)
            .filter_map(|(number, &edit)| Some((number, edit, Slot::around(syntax, edit)?)))
            .take(most)
            .collect();
        let select = source.language.is_c_family.then_some(SELECT_C);
        // An error outside every edit is most often a value that had to be a constant, or else a
        // variable that must be assigned exactly once.
        let mut risky_kinds = [Kind::Initialiser, Kind::Statement].into_iter();
        for _ in 0..MAX_BUILDS {
            let schema = Schema::new(syntax, &held);
            let message = match source.build(&schema.text, select, options.clone(), interrupt) {
                Ok(variant) => {
                    let held = held.into_iter().map(|(number, edit, _)| (edit, number));
                    return Some(Self { variant, selection: Selection::Among(held.collect()) });
                }
                Err(BuildError::Compile(message)) => message,
                Err(_) => return None,
            };
            let blamed = schema.blamed(&message, &source.file_name());
            tracing::debug!(?blamed, message, "some edits do not compile");
            if blamed.iter().any(Option::is_some) {
                held.retain(|&(number, ..)| !blamed.contains(&Some(number)));
            } else if options.tries_every_dialect {
                let risky = risky_kinds.next()?;
                held.retain(|(.., slot)| slot.kind != risky);
            } else {
                options.tries_every_dialect = true;
            }
        }
        None
    }

    pub(crate) fn holds(&self, edit: &Edit) -> bool {
        match &self.selection {
            Selection::Any => true,
            Selection::Among(numbers) => numbers.contains_key(edit),
        }
    }

    pub(crate) fn can_start_warm(&self) -> bool {
        self.variant.program.can_start_warm()
    }

    /// Runs the program with an edit that it [holds](Self::holds), or with none.
    pub(crate) fn run(&self, edit: Option<&Edit>, input: &str, time: Duration) -> Result<Run> {
        let limit = self.variant.program.limits().time;
        let time = time.min(limit);
        let microseconds = time.as_micros().to_string();
        let words = match &self.selection {
            Selection::Any => {
                let (range, text) =
                    edit.map_or((0..0, ""), |it| (it.range.clone(), &it.replacement));
                vec![microseconds, range.start.to_string(), range.end.to_string(), text.into()]
            }
            Selection::Among(numbers) => {
                vec![microseconds, edit.and_then(|it| numbers.get(it)).unwrap_or(&0).to_string()]
            }
        };
        let arguments: Vec<_> = words.iter().map(|word| Argument::Word(word)).collect();
        // Later than the program's own timer, so that only a program without one meets it.
        let backstop = (time + time / 2 + BACKSTOP_SLACK).min(limit);
        self.variant.program.run(&Request {
            input: input.as_bytes(),
            arguments: &arguments,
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
