//! What every part of compiling works on.

use rustc_hash::FxHashMap;
use twotone_text::{Error, Message, Result, message};

use super::members::Source;
use super::names::Names;
use crate::caps;
use crate::schema::{Comparison, LevelId, Origin, Schema, Span, Test, VarId};
use crate::syntax::Rule;

#[derive(Default)]
pub(super) struct Compiler {
    pub(super) schema: Schema,
    pub(super) names: Names,
    /// The levels that are written as blocks of several lines, as test cases are.
    pub(super) blocks: Vec<LevelId>,
    /// For the pasted lists whose subscripts do not start at 1.
    pub(super) subscript_offsets: FxHashMap<(VarId, LevelId), i128>,
    /// Each name and bound of a long number, where its pattern already keeps the bound.
    pub(super) bounds_in_patterns: Vec<[Span; 2]>,
    /// The variables that are taken from a list, until their rules are compiled.
    pub(super) sources: Vec<(VarId, Source)>,
}

/// A rule, and the level of the block that it closes.
pub(super) type Scoped<'a> = (LevelId, &'a Rule);

impl Compiler {
    pub(super) fn error(&self, message: Message, span: Span) -> Error {
        self.schema.error(message, span)
    }

    pub(super) fn refuse<T>(&self, message: Message, span: Span, help: Message) -> Result<T> {
        Err(self.error(message, span).with_help(help))
    }

    /// Adds a test at the innermost of `scope` and the levels that it mentions.
    pub(super) fn add_test(
        &mut self,
        span: Span,
        scope: LevelId,
        alternatives: Vec<Vec<Comparison>>,
        free_indices: Vec<LevelId>,
    ) -> Result<()> {
        let mut test =
            Test { span, origin: Origin::Written, level: scope, alternatives, free_indices };
        test.level = self.innermost(scope, test.sides(), span)?;
        self.schema.tests.push(test);
        if self.schema.tests.iter().flat_map(Test::sides).count() > 2 * caps::COMPARISONS {
            let message = message!(
                "a description may make at most {} comparisons",
                "입력 형식에는 비교를 {}개까지 쓸 수 있습니다",
                caps::COMPARISONS
            );
            return Err(self.error(message, span));
        }
        Ok(())
    }
}
