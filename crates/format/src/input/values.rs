//! The values of an input, and how its passes nest.

use std::ops::Range;

use super::column::Column;
use crate::schema::{LevelId, ROOT, Schema, VarId};

/// The typed values of one valid input. It belongs to the [`Format`](crate::Format) that made it.
#[derive(Clone, Debug, PartialEq)]
pub struct Input {
    /// For each variable, one value for each pass of its level.
    pub(crate) columns: Vec<Column>,
    /// For each level, the pass at which each run starts, and then the number of passes.
    starts: Vec<Vec<u32>>,
}

impl Input {
    /// Roughly, how many numbers and string characters it holds.
    pub fn weight(&self) -> usize {
        self.columns.iter().map(Column::len).sum()
    }

    pub(crate) fn empty(schema: &Schema) -> Self {
        let mut starts = vec![vec![0]; schema.levels.len()];
        starts[ROOT].push(1);
        Self { columns: vec![Column::default(); schema.vars.len()], starts }
    }

    /// How many passes `level` has in all.
    pub(crate) fn passes(&self, level: LevelId) -> usize {
        self.starts[level].last().map_or(0, |&end| end as usize)
    }

    pub(crate) fn run_count(&self, level: LevelId) -> usize {
        self.starts[level].len() - 1
    }

    /// The passes of `level` under one pass of its parent. Empty if that run is not there yet.
    pub(crate) fn run(&self, level: LevelId, parent_pass: usize) -> Range<usize> {
        self.runs(level, parent_pass..parent_pass + 1)
    }

    fn runs(&self, level: LevelId, parent_passes: Range<usize>) -> Range<usize> {
        let start = |run: usize| self.starts[level][run.min(self.run_count(level))] as usize;
        start(parent_passes.start)..start(parent_passes.end)
    }

    /// The passes of `level` within one pass of `outer`.
    pub(crate) fn within(
        &self,
        schema: &Schema,
        level: LevelId,
        outer: LevelId,
        pass: usize,
    ) -> Range<usize> {
        if level == outer {
            return pass..pass + 1;
        }
        self.runs(level, self.within(schema, schema.levels[level].parent, outer, pass))
    }

    /// The cells of `var` within one pass of `outer`.
    pub(crate) fn cells(
        &self,
        schema: &Schema,
        var: VarId,
        outer: LevelId,
        pass: usize,
    ) -> Range<usize> {
        self.within(schema, schema.vars[var].level, outer, pass)
    }

    /// The pass of the parent under which a pass of `level` lies.
    pub(crate) fn parent_pass(&self, level: LevelId, pass: usize) -> usize {
        self.starts[level].partition_point(|&start| start as usize <= pass) - 1
    }

    /// Adds the next run of `level`. The caller keeps the number of passes under the cap.
    pub(crate) fn add_run(&mut self, level: LevelId, length: usize) -> Range<usize> {
        let start = self.passes(level);
        self.starts[level].push((start + length) as u32);
        start..start + length
    }

    /// Gives the runs of a level with no children new lengths.
    pub(super) fn replace_runs(&mut self, level: LevelId, lengths: impl Iterator<Item = usize>) {
        self.starts[level].truncate(1);
        lengths.for_each(|length| _ = self.add_run(level, length));
    }

    /// Adds a pass to the last run of `level`.
    pub(super) fn add_pass(&mut self, level: LevelId) -> usize {
        let (pass, last) = (self.passes(level), self.run_count(level));
        self.starts[level][last] += 1;
        pass
    }

    /// What `var` holds in one pass of [`Schema::value_level`]: a number, or a string's characters.
    pub(crate) fn whole(
        &self,
        schema: &Schema,
        var: VarId,
        pass: usize,
    ) -> impl Iterator<Item = i128> + Clone {
        let column = &self.columns[var];
        let passes = self.cells(schema, var, schema.value_level(var), pass);
        column.slice(passes.start..passes.end.min(column.len()))
    }
}
