//! One attempt at an input.

use std::ops::Range;

use rand::RngExt;
use rustc_hash::FxHashSet;

use super::dependencies::Dependencies;
use super::letters::LetterStyle;
use super::numbers::{NumberStyle, RangeStyle};
use super::plan::{Plan, ValueProfile};
use super::recipe::Part;
use super::sampler::TupleSampler;
use crate::bounds::{Bounds, Conflict, Lookahead};
use crate::input::{Cursor, Input};
use crate::random::{Rng, seeded};
use crate::schema::{Expr, LevelId, ROOT, Schema, Span, VarId};
use crate::{caps, check};

/// What an attempt may spend on searching, apart from what each pass brings.
const FIRST_FUEL: usize = 4_000;
const FUEL_A_PASS: usize = 24;

pub(super) type Built<T = ()> = Result<T, Conflict>;

pub(super) struct Builder<'a> {
    pub(super) schema: &'a Schema,
    /// What is known before any value is drawn.
    pub(super) initial: &'a Bounds,
    pub(super) deps: &'a [Dependencies],
    pub(super) plan: &'a Plan,
    pub(super) rng: &'a mut Rng,
    pub(super) input: Input,
    pub(super) cursor: Cursor<'a>,
    /// One style for each variable, for the whole input.
    pub(super) styles: Vec<Style>,
    /// How much of each sum is used up, in the current pass of its scope.
    pub(super) spent: Vec<i128>,
    /// What each `distinct` has seen, in the current pass of its scope.
    pub(super) seen: Vec<SeenTuples>,
    /// How many more steps of searching are allowed. It keeps the work linear in the input.
    pub(super) fuel: usize,
    /// For each level with steps, the room that its current run needs.
    pub(super) lookaheads: Vec<Lookahead>,
    /// A size that has turned out too large for a chain, and a value that may do.
    pub(super) lower_target: Option<(VarId, i128)>,
    passes: usize,
}

pub(super) struct Style {
    pub(super) numbers: NumberStyle,
    pub(super) letters: LetterStyle,
    /// One for each of the variable's parts in the plan. The first is also the style as a whole.
    pub(super) parts: Vec<Style>,
}

impl Style {
    fn of_part(schema: &Schema, var: VarId, part: &Part) -> Self {
        let rng = &mut seeded(part.seed, 0);
        let mut numbers = NumberStyle::pick(part.profile, false, rng);
        // So that the two ends of a range can each keep a style of their own.
        if rng.random_ratio(2, 3) {
            numbers.range_style = RangeStyle::AsDrawn;
        }
        Self { numbers, letters: letter_style(schema, var, part.profile, rng), parts: Vec::new() }
    }
}

#[derive(Default)]
pub(super) struct SeenTuples {
    pub(super) fingerprints: FxHashSet<u64>,
    /// Draws replacements, once a tuple has come up twice.
    pub(super) sampler: Option<TupleSampler>,
}

impl<'a> Builder<'a> {
    pub(super) fn new(
        schema: &'a Schema,
        initial: &'a Bounds,
        deps: &'a [Dependencies],
        plan: &'a Plan,
        rng: &'a mut Rng,
    ) -> Self {
        let shared = rng.random_ratio(1, 4).then(|| NumberStyle::pick(plan.profile, false, rng));
        let mut styles = Vec::with_capacity(schema.vars.len());
        for (id, var) in schema.vars.iter().enumerate() {
            let is_pointer = deps[var.level].pointers.contains(&id);
            let numbers = shared
                .filter(|_| !is_pointer)
                .unwrap_or_else(|| NumberStyle::pick(plan.profile, is_pointer, rng));
            let parts = plan.parts.get(id).into_iter().flatten();
            let parts = Vec::from_iter(parts.map(|part| Style::of_part(schema, id, part)));
            let letters = letter_style(schema, id, plan.profile, rng);
            let (numbers, letters) =
                parts.first().map_or((numbers, letters), |it| (it.numbers, it.letters));
            styles.push(Style { numbers, letters, parts });
        }
        Self {
            schema,
            initial,
            deps,
            plan,
            rng,
            input: Input::empty(schema),
            cursor: Cursor::new(schema),
            styles,
            spent: vec![0; schema.totals.len()],
            seen: schema.distincts.iter().map(|_| SeenTuples::default()).collect(),
            fuel: FIRST_FUEL,
            lookaheads: schema.levels.iter().map(|_| Lookahead::default()).collect(),
            lower_target: None,
            passes: 0,
        }
    }

    pub(super) fn build(&mut self) -> Built {
        self.fill(ROOT, 0..1, self.initial)?;
        self.sort();
        self.repair()?;
        self.choose_members()?;
        self.meet_negations();
        check::edited(self.schema, &self.input).map_err(|violation| Conflict(violation.rule))
    }

    /// What the attempt has cost, in units of one value proposed.
    pub(super) fn effort(&self) -> usize {
        let used = FIRST_FUEL + FUEL_A_PASS * self.passes - self.fuel;
        self.input.weight().max(self.passes) + 16 * self.schema.tests.len() * used
    }

    pub(super) fn use_fuel(&mut self, fuel: usize, rule: Span) -> Built {
        self.fuel = self.fuel.checked_sub(fuel).ok_or(Conflict(rule))?;
        Ok(())
    }

    /// Fills a run that is not empty, and all within it.
    fn fill(&mut self, level: LevelId, run: Range<usize>, bounds: &Bounds) -> Built {
        let (deps, children) = (&self.deps[level], &self.schema.levels[level].children);
        self.look_ahead(level, run.len(), bounds)?;
        self.propose(level, run.clone(), bounds)?;
        self.follow_trends(level, run.clone());
        if !deps.narrows && deps.distincts.is_empty() && children.is_empty() {
            return Ok(());
        }
        let mut own_bounds = bounds.clone();
        for pass in run {
            self.cursor.enter(level, pass);
            self.fit(level, bounds, &mut own_bounds)?;
            if !children.is_empty() {
                self.open_scope(level);
                children.iter().try_for_each(|&child| self.descend(child, &own_bounds))?;
                self.meet_totals(level, &own_bounds);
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
        let Schema { totals, distincts, .. } = self.schema;
        for id in (0..totals.len()).filter(|&id| totals[id].scope == level) {
            self.spent[id] = 0;
        }
        for id in (0..distincts.len()).filter(|&id| distincts[id].scope == level) {
            self.seen[id] = SeenTuples::default();
        }
    }
}

fn letter_style(schema: &Schema, var: VarId, profile: ValueProfile, rng: &mut Rng) -> LetterStyle {
    let Some(pattern) = schema.vars[var].pattern() else { return LetterStyle::UNIFORM };
    let counted = schema.totals.iter().filter_map(|total| match total.counted()? {
        (counted, &Expr::Const(letter)) if counted == var => Some(letter),
        _ => None,
    });
    let counted: Vec<_> = counted.collect();
    let is_maze = !counted.is_empty() && profile.is_styled() && rng.random_ratio(2, 3);
    let background = is_maze.then(|| LetterStyle::background(&pattern.alphabet, &counted, rng));
    background.flatten().unwrap_or_else(|| LetterStyle::pick(profile, &pattern.alphabet, rng))
}
