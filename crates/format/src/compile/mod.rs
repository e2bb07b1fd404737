//! Turns a parsed description into a [`Schema`], and refuses one that cannot work.

mod implied;
mod layout;
mod names;
mod ranges;
mod rules;
mod strings;
mod subscripts;
mod terms;

use twotone_text::{Error, Result};

use crate::caps;
use crate::schema::{Comparison, LevelId, Origin, Schema, Span, Test};
use crate::syntax::{Block, Rule};
use names::Names;

pub(crate) fn compile(source: &str, root: &Block) -> Result<Schema> {
    let schema = Schema { source: source.to_owned(), ..Schema::default() };
    let mut compiler = Compiler { schema, names: Names::default(), blocks: Vec::new() };
    for (scope, rule) in compiler.layout(root)? {
        compiler.rule(scope, rule)?;
    }
    let mut schema = compiler.schema;
    implied::add(&mut schema);
    ranges::derive(&mut schema)?;
    Ok(schema)
}

struct Compiler {
    schema: Schema,
    names: Names,
    /// The levels that are written as blocks of several lines, as test cases are.
    blocks: Vec<LevelId>,
}

/// A rule, and the level of the block that it closes.
type Scoped<'a> = (LevelId, &'a Rule);

impl Compiler {
    fn error(&self, message: impl Into<String>, span: Span) -> Error {
        self.schema.error(message, span)
    }

    /// Adds a test at the innermost of `scope` and the levels that it mentions.
    fn add_test(
        &mut self,
        span: Span,
        scope: LevelId,
        alternatives: Vec<Vec<Comparison>>,
        spares: Vec<LevelId>,
    ) -> Result<()> {
        let mut test = Test { span, origin: Origin::Written, level: scope, alternatives, spares };
        test.level = self.innermost(scope, test.sides(), span)?;
        self.schema.tests.push(test);
        if self.schema.tests.iter().flat_map(Test::sides).count() > 2 * caps::COMPARISONS {
            let message =
                format!("a description may make at most {} comparisons", caps::COMPARISONS);
            return Err(self.error(message, span));
        }
        Ok(())
    }
}
