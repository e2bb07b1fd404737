//! The generator's choices for an input, apart from its size, so that they can be bred on small
//! inputs and then followed at the limits.

use rand::RngExt;
use rand::seq::IteratorRandom;

use super::Generator;
use super::plan::{Growth, Plan, ValueProfile};
use crate::input::Input;
use crate::random::{Rng, one_of, seeded};
use crate::schema::{Kind, ROOT, Schema, VarId};

/// How fast a size grows beside the others. At 0 it stays as small as it can be.
const RATES: [i128; 8] = [0, 1, 4, 4, 4, 4, 4, 16];

const OF_VALUES: [ValueProfile; 10] = {
    use ValueProfile::*;
    [Uniform, Greatest, Least, Ascending, Descending, NearlySorted, Scattered, Mixed, Mixed, Mixed]
};

const OF_LINKS: [ValueProfile; 6] = {
    use ValueProfile::*;
    [Uniform, Uniform, Chain, Star, Scattered, Greatest]
};

/// A kind of input, which can be made at any size.
#[derive(Clone, Debug)]
pub struct Recipe {
    choices: Choices,
    rng: Rng,
}

#[derive(Clone, Debug)]
enum Choices {
    /// This one in the list of inputs at the limits.
    LimitCase(usize),
    Own {
        /// For each variable. Only those of sizes count.
        rates: Vec<i128>,
        /// How edges and pairs of positions lie.
        links: ValueProfile,
        /// For each variable.
        parts: Vec<Vec<Part>>,
    },
}

/// A stretch of each run of a variable, in one style. A queue that is filled and then emptied has two.
#[derive(Clone, Copy, Debug)]
pub(super) struct Part {
    pub(super) profile: ValueProfile,
    /// Fixes what the profile leaves to chance.
    pub(super) seed: u64,
    /// Its length, in proportion to those of the other parts.
    pub(super) share: usize,
}

/// How large a recipe is made.
#[derive(Clone, Copy, Debug, Default)]
pub struct Scale<'a> {
    /// `None` for the limits.
    pub weight: Option<usize>,
    /// The name of a size that is then halved.
    pub halved: Option<&'a str>,
}

impl Recipe {
    /// For the inputs that `Format::limit_case` makes from the same index and random numbers.
    pub fn of_limit_case(index: usize, rng: Rng) -> Self {
        Self { choices: Choices::LimitCase(index), rng }
    }

    pub(crate) fn random(schema: &Schema, rng: &mut Rng) -> Self {
        let choices = Choices::Own {
            rates: schema.vars.iter().map(|_| one_of(&RATES, rng)).collect(),
            links: one_of(&OF_LINKS, rng),
            parts: schema.vars.iter().map(|_| Part::draw_some(rng)).collect(),
        };
        Self { choices, rng: seeded(rng.random(), 0) }
    }

    /// The same with a choice or two made anew.
    pub(crate) fn varied(&self, schema: &Schema, rng: &mut Rng) -> Self {
        let mut varied = self.clone();
        let Choices::Own { rates, links, parts } = &mut varied.choices else {
            return Self::random(schema, rng);
        };
        let is_styled = |&var: &VarId| {
            schema.vars[var].is_content() || matches!(schema.vars[var].kind, Kind::Choice(_))
        };
        for _ in 0..rng.random_range(1..=2) {
            let var = (0..schema.vars.len()).filter(is_styled).choose(rng).unwrap_or(0);
            let part = rng.random_range(0..parts[var].len());
            match rng.random_range(0..8) {
                0 => *links = one_of(&OF_LINKS, rng),
                1 => rates[schema.sizes().choose(rng).unwrap_or(0)] = one_of(&RATES, rng),
                2 | 3 => parts[var] = Part::draw_some(rng),
                4 => parts[var][part].share = Part::draw(rng).share,
                _ => parts[var][part] = Part::draw(rng),
            }
        }
        varied
    }
}

impl Part {
    fn draw(rng: &mut Rng) -> Self {
        let (profile, share) = (one_of(&OF_VALUES, rng), one_of(&[1, 2, 2, 3], rng));
        Self { profile, seed: rng.random(), share }
    }

    fn draw_some(rng: &mut Rng) -> Vec<Self> {
        (0..one_of(&[1, 1, 2, 2, 3], rng)).map(|_| Self::draw(rng)).collect()
    }

    /// Cuts a run into its parts, and leaves out those that get nothing.
    pub(super) fn cut<'a>(
        parts: &'a [Self],
        mut run: &'a mut [i128],
    ) -> impl Iterator<Item = (usize, &'a mut [i128])> {
        let mut shares: usize = parts.iter().map(|part| part.share).sum();
        let stretches = parts.iter().map(move |part| {
            let length = (run.len() * part.share).div_ceil(shares);
            shares -= part.share;
            run.split_off_mut(..length).unwrap_or_default()
        });
        stretches.enumerate().filter(|(_, stretch)| !stretch.is_empty())
    }
}

impl Generator {
    pub(crate) fn follow_recipe(
        &self,
        schema: &Schema,
        recipe: &Recipe,
        Scale { weight, halved }: Scale<'_>,
    ) -> twotone_text::Result<Input> {
        let rng = &mut recipe.rng.clone();
        let mut plan = match &recipe.choices {
            &Choices::LimitCase(index) => self.plan_limit_case(schema, index, weight, rng),
            Choices::Own { rates, links, parts } => {
                let raised = schema.sizes().map(|size| (size, rates[size]));
                let raised = Vec::from_iter(raised.filter(|&(_, rate)| rate > 0));
                let mut growth = match weight {
                    Some(weight) => Growth::within(schema, &self.bounds, weight),
                    None => Growth::to_limits(schema, &self.bounds, raised.len()),
                };
                growth.raise(&raised);
                Plan { parts: parts.clone(), ..growth.finish(*links) }
            }
        };
        // Where nothing repeats, the numbers themselves are how large an input is.
        plan.value_cap = weight.filter(|_| schema.levels.len() == 1).map(|it| it as i128);
        for size in schema.sizes().filter(|&size| Some(&*schema.vars[size].name) == halved) {
            plan.targets[size] = schema.vars[size].range.nearest(plan.targets[size] / 2);
        }
        self.follow(schema, plan, rng)
    }
}

/// The name and the greatest value of each size, or of each number where nothing repeats.
pub(crate) fn sizes<'a>(schema: &'a Schema, input: &Input) -> Vec<(&'a str, i128)> {
    let is_size = |&var: &VarId| {
        let about = &schema.vars[var];
        about.is_size || (schema.levels.len() == 1 && about.level == ROOT)
    };
    let greatest = |var: VarId| Some((&*schema.vars[var].name, input.columns[var].iter().max()?));
    (0..schema.vars.len()).filter(is_size).filter_map(greatest).collect()
}
