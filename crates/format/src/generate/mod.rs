//! Makes valid inputs that are likely to find bugs.
//!
//! A [`Plan`] says what to aim for. The builder then goes through the levels from the outside in:
//! for each run it proposes values in each variable's style, and fits them to the rules that
//! relate them. What construction does not settle is repaired, and failing that, tried again.

mod blocks;
mod builder;
mod chains;
mod constants;
mod counts;
mod dependencies;
mod fit;
mod graphs;
mod letters;
mod limits;
mod magnitudes;
mod members;
mod mutate;
mod negations;
mod numbers;
mod plan;
mod propose;
mod reach;
mod recipe;
mod related;
mod repair;
mod sampler;
mod segments;
mod smallest;
mod strings;
mod totals;

use rand::RngExt;
use twotone_text::{Result, message};

use crate::bounds::{Bounds, Conflict};
use crate::caps;
use crate::input::Input;
use crate::random::{Rng, seeded};
use crate::schema::{ROOT, Schema};
use builder::Builder;
pub(crate) use constants::Constants;
use dependencies::Dependencies;
use limits::LimitCase;
use mutate::Mutator;
use plan::{Plan, ValueProfile};
pub(crate) use recipe::sizes;
pub use recipe::{Recipe, Scale};

/// Attempts near the plan, before any tiny input will do.
const PLANNED_ATTEMPTS: usize = 24;
const ATTEMPTS: usize = 400;

/// How large an input to generate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Size {
    /// Mostly very small, with each size drawn on its own.
    Tiny,
    /// Sizes from tens to a few hundred, with 63, 64 and 65 among them.
    Medium,
    /// Every size as large as the rules allow.
    Max,
}

/// What generation works out once from a schema.
#[derive(Clone, Debug)]
pub(crate) struct Generator {
    /// What is known before any value is drawn.
    bounds: Bounds,
    /// For each level.
    deps: Vec<Dependencies>,
    /// Whether anything can form a path.
    has_links: bool,
    pub(crate) constants: Constants,
    limit_cases: Vec<LimitCase>,
}

impl Generator {
    pub(crate) fn new(schema: &Schema, constants: Constants) -> Self {
        let mut bounds = Bounds::new(schema);
        // Should this find a conflict, so will each attempt to build an input, and report it.
        let _ = bounds.narrow(schema, ROOT);
        let deps: Vec<_> = (0..schema.levels.len())
            .map(|level| Dependencies::new(schema, &bounds, level))
            .collect();
        let has_links = !schema.graphs.is_empty() || deps[1..].iter().any(|it| it.link.is_some());

        let limit_cases = LimitCase::list(schema, has_links, &constants);
        Self { bounds, deps, has_links, constants, limit_cases }
    }

    pub(crate) fn smallest(&self, schema: &Schema, most: usize) -> Vec<Input> {
        let rng = &mut seeded(0, 0);
        let first = self.follow(schema, Plan::least(schema, ValueProfile::Least), rng);
        let list = |first| smallest::list(schema, &self.bounds, &self.deps, first, rng);
        first.map(list).into_iter().flatten().take(most).collect()
    }

    pub(crate) fn of_size(&self, schema: &Schema, size: Size, rng: &mut Rng) -> Result<Input> {
        let plan = match size {
            Size::Tiny => Plan::tiny(schema, rng),
            Size::Medium => Plan::medium(schema, &self.bounds, &self.constants, rng),
            Size::Max => Plan::max(schema, &self.bounds, rng),
        };
        let input = self.follow(schema, plan, rng)?;
        // Where nothing repeats, how the numbers relate is all that there is to vary.
        let odds = if schema.levels.len() == 1 { 2 } else { 5 };
        let relates = size != Size::Max && rng.random_ratio(1, odds);
        Ok(if relates { self.mutator(schema).add_relations(input, rng) } else { input })
    }

    pub(crate) fn mutate(&self, schema: &Schema, input: &Input, rng: &mut Rng) -> Option<Input> {
        // Empty lists have nothing to repeat, so only a new input leads on from them.
        let is_empty = || schema.contents().all(|var| input.columns[var].len() == 0);
        self.mutator(schema).mutate(input, rng).or_else(|| {
            is_empty()
                .then(|| self.of_size(schema, Size::Tiny, rng).ok())?
                .filter(|new| new != input)
        })
    }

    fn mutator<'a>(&'a self, schema: &'a Schema) -> Mutator<'a> {
        Mutator { schema, constants: &self.constants }
    }

    pub(crate) fn within(&self, schema: &Schema, weight: usize, rng: &mut Rng) -> Result<Input> {
        self.follow(schema, Plan::within(schema, &self.bounds, weight, self.has_links, rng), rng)
    }

    pub(crate) fn limit_case(
        &self,
        schema: &Schema,
        index: usize,
        weight: Option<usize>,
        rng: &mut Rng,
    ) -> Result<Input> {
        self.follow(schema, self.plan_limit_case(schema, index, weight, rng), rng)
    }

    fn plan_limit_case(
        &self,
        schema: &Schema,
        index: usize,
        weight: Option<usize>,
        rng: &mut Rng,
    ) -> Plan {
        let count = self.limit_cases.len();
        let mut plan = self.limit_cases[index % count].plan(
            schema,
            &self.bounds,
            &self.constants,
            weight,
            rng,
        );
        if index >= count && rng.random_ratio(3, 4) {
            plan.mix_styles();
        }
        plan
    }

    pub(crate) fn reaches_limits(&self, schema: &Schema, input: &Input) -> bool {
        reach::reaches_limits(schema, &self.bounds, input)
    }

    /// Builds an input, relaxing the plan each time that a rule is left unmet.
    fn follow(&self, schema: &Schema, mut plan: Plan, rng: &mut Rng) -> Result<Input> {
        let mut effort = 0;
        let mut attempt = 0;
        loop {
            let mut builder = Builder::new(schema, &self.bounds, &self.deps, &plan, rng);
            let Err(Conflict(rule)) = builder.build() else { return Ok(builder.input) };
            effort += builder.effort();
            if let Some((size, most)) = builder.lower_target
                && (schema.vars[size].range.lo..plan.targets[size]).contains(&most)
            {
                plan.targets[size] = most;
                continue;
            }
            attempt += 1;
            if attempt == ATTEMPTS || effort > 4 * caps::WEIGHT {
                let message = message!(
                    "cannot generate an input that meets {}",
                    "{} 규칙을 만족하는 입력을 만들 수 없습니다",
                    schema.cite(rule)
                );
                return Err(schema.error(message, rule).with_help(message!(
                    "see that some input can; if few do, drop the rule, and let the reference \
                     reject the others with exit status 43",
                    "만족하는 입력이 있는지 확인하세요. 드물다면 규칙을 지우고, 정답 프로그램이 \
                     나머지 입력을 종료 코드 43으로 거부하게 하세요"
                )));
            }
            match attempt {
                _ if effort > 2 * caps::WEIGHT => plan = Plan::tiny(schema, rng),
                1 => {}
                2 | 3 => plan.mix_styles(),
                ..PLANNED_ATTEMPTS => plan.loosen(schema, attempt - 3, rng),
                _ => plan = Plan::tiny(schema, rng),
            }
        }
    }
}
