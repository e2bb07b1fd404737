//! One attempt at an input.

use std::ops::Range;

use rand::RngExt;
use rustc_hash::FxHashSet;

use super::Generator;
use super::deck::TupleDeck;
use super::letters::LetterStyle;
use super::numbers::NumberStyle;
use super::plan::{Mood, Plan};
use crate::bounds::{Bounds, Conflict};
use crate::input::{Cursor, Input};
use crate::schema::{Expr, LevelId, ROOT, Schema, Span, VarId};
use crate::{Rng, caps, check};

/// What an attempt may spend on searching, apart from what each pass brings.
const FIRST_FUEL: usize = 4_000;
const FUEL_A_PASS: usize = 24;

pub(super) type Built<T = ()> = Result<T, Conflict>;

pub(super) struct Builder<'a> {
    pub(super) schema: &'a Schema,
    pub(super) generator: &'a Generator,
    pub(super) plan: &'a Plan,
    pub(super) rng: &'a mut Rng,
    pub(super) input: Input,
    pub(super) cursor: Cursor<'a>,
    /// One style for each variable, for the whole input.
    pub(super) styles: Vec<Style>,
    /// How much of each sum is used up, in the current pass of its scope.
    pub(super) spent: Vec<i128>,
    /// What each `distinct` has met, in the current pass of its scope.
    pub(super) met: Vec<Met>,
    /// How many more steps of searching are allowed. It keeps the work linear in the input.
    pub(super) fuel: usize,
    passes: usize,
}

pub(super) struct Style {
    pub(super) numbers: NumberStyle,
    pub(super) letters: LetterStyle,
}

#[derive(Default)]
pub(super) struct Met {
    pub(super) fingerprints: FxHashSet<u64>,
    /// Deals replacements, once a tuple has come up twice.
    pub(super) deck: Option<TupleDeck>,
}

impl<'a> Builder<'a> {
    pub(super) fn new(
        schema: &'a Schema,
        generator: &'a Generator,
        plan: &'a Plan,
        rng: &'a mut Rng,
    ) -> Self {
        let shared = rng.random_ratio(1, 4).then(|| NumberStyle::pick(plan.mood, false, rng));
        let mut styles = Vec::with_capacity(schema.vars.len());
        for (id, var) in schema.vars.iter().enumerate() {
            let is_pointer = generator.ties[var.level].pointers.contains(&id);
            let numbers = shared
                .filter(|_| !is_pointer)
                .unwrap_or_else(|| NumberStyle::pick(plan.mood, is_pointer, rng));
            styles.push(Style { numbers, letters: letter_style(schema, id, plan.mood, rng) });
        }
        Self {
            schema,
            generator,
            plan,
            rng,
            input: Input::empty(schema),
            cursor: Cursor::new(schema),
            styles,
            spent: vec![0; schema.totals.len()],
            met: schema.distincts.iter().map(|_| Met::default()).collect(),
            fuel: FIRST_FUEL,
            passes: 0,
        }
    }

    pub(super) fn build(&mut self) -> Built {
        self.fill(ROOT, 0..1, &self.generator.bounds)?;
        self.sort();
        self.mend()?;
        check::made(self.schema, &self.input).map_err(|violation| Conflict(violation.rule))
    }

    /// What the attempt has cost, in units of one value proposed.
    pub(super) fn effort(&self) -> usize {
        let burned = FIRST_FUEL + FUEL_A_PASS * self.passes - self.fuel;
        self.input.weight().max(self.passes) + 16 * self.schema.tests.len() * burned
    }

    pub(super) fn burn(&mut self, fuel: usize, rule: Span) -> Built {
        self.fuel = self.fuel.checked_sub(fuel).ok_or(Conflict(rule))?;
        Ok(())
    }

    /// Fills a run that is not empty, and all within it.
    fn fill(&mut self, level: LevelId, run: Range<usize>, bounds: &Bounds) -> Built {
        let (ties, children) = (&self.generator.ties[level], &self.schema.levels[level].children);
        self.propose(level, run.clone(), bounds)?;
        if !ties.narrows && ties.distincts.is_empty() && children.is_empty() {
            return Ok(());
        }
        let mut own_bounds = bounds.clone();
        for pass in run {
            self.cursor.enter(level, pass);
            self.fit(level, bounds, &mut own_bounds)?;
            if !children.is_empty() {
                self.open_scope(level);
                children.iter().try_for_each(|&child| self.descend(child, &own_bounds))?;
                self.meet_counts_in_scope(level, &own_bounds);
            }
        }
        Ok(())
    }

    fn descend(&mut self, level: LevelId, bounds: &Bounds) -> Built {
        let conflict = Conflict(self.schema.levels[level].span);
        let length = self.cursor.length(&self.input, level).ok_or(conflict)?;
        if length > (caps::WEIGHT + caps::JOINT_WEIGHT).saturating_sub(self.passes) {
            return Err(conflict);
        }
        self.passes += length;
        self.fuel += FUEL_A_PASS * length;
        let run = self.input.add_run(level, length);
        if run.is_empty() { Ok(()) } else { self.fill(level, run, bounds) }
    }

    /// Starts afresh the rules that span one pass of `level`.
    fn open_scope(&mut self, level: LevelId) {
        for (spent, _) in
            self.spent.iter_mut().zip(&self.schema.totals).filter(|(_, total)| total.scope == level)
        {
            *spent = 0;
        }
        for (met, _) in
            self.met.iter_mut().zip(&self.schema.distincts).filter(|(_, rule)| rule.scope == level)
        {
            *met = Met::default();
        }
    }
}

fn letter_style(schema: &Schema, var: VarId, mood: Mood, rng: &mut Rng) -> LetterStyle {
    let Some(pattern) = schema.vars[var].pattern() else { return LetterStyle::UNIFORM };
    let counted = schema.totals.iter().filter_map(|total| match total.counted()? {
        (counted, &Expr::Const(letter)) if counted == var => Some(letter),
        _ => None,
    });
    let counted: Vec<_> = counted.collect();
    let is_maze = !counted.is_empty() && mood.is_styled() && rng.random_ratio(2, 3);
    let backdrop = is_maze.then(|| LetterStyle::backdrop(&pattern.alphabet, &counted, rng));
    backdrop.flatten().unwrap_or_else(|| LetterStyle::pick(mood, &pattern.alphabet, rng))
}
