//! What one input aims for: a target for each size, and a profile for the values.

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use super::constants::Constants;
use super::magnitudes;
use super::recipe::Part;
use crate::bounds::Bounds;
use crate::caps;
use crate::random::{Rng, one_of};
use crate::schema::{Expr, Interval, ROOT, Schema, VarId};

/// Sizes up to this come up often in tiny inputs.
const TINY: i128 = 8;
pub(super) const MEDIUM_WEIGHT: usize = 20_000;
/// Enough to double a size up to any limit, and then to close in on it.
const GROWTH_ROUNDS: usize = 600;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ValueProfile {
    /// Any style, but mostly numbers near zero, so that they meet.
    Small,
    /// Any style.
    Mixed,
    /// Any style, but each variable keeps to one count of digits.
    Magnitudes,
    /// Any style, but with few numbers beyond this magnitude.
    UpTo(i128),
    Uniform,
    Greatest,
    Least,
    /// Uniform values, sorted. That is the worst case of a naive search tree or quicksort.
    Ascending,
    Descending,
    /// Sorted one way or the other, but with neighbours out of order, so that no shortcut for a
    /// sorted list applies.
    NearlySorted,
    /// The greatest value scattered among the simplest: many sources in an open grid, or a bushy
    /// tree. That gives a search a wide frontier.
    Scattered,
    /// Edges and pairs of positions all meet in one.
    Star,
    /// All alike but the first value.
    OutlierFirst,
    /// All alike but the last value.
    OutlierLast,
    /// Edges and pairs of positions form one long path, which starts at the first position and has
    /// the greatest weights. That finds deep recursion, and an "infinity" that is too small.
    Chain,
}

impl ValueProfile {
    /// Whether it leaves the styles to chance.
    pub(super) fn is_styled(self) -> bool {
        matches!(self, Self::Small | Self::Mixed | Self::Magnitudes | Self::UpTo(_))
    }
}

pub(super) struct Plan {
    /// For each variable that is a size, the value to come nearest to.
    pub(super) targets: Vec<i128>,
    /// The sizes, in the order in which they take precedence where the rules make them compete.
    pub(super) priority: Vec<VarId>,
    /// Whether a size that repeats varies below its target, from pass to pass.
    pub(super) varies: bool,
    pub(super) profile: ValueProfile,
    /// A recipe's styles for each variable, which take the place of the profile's. Empty without one.
    pub(super) parts: Vec<Vec<Part>>,
    /// Numbers stay below this where their range allows.
    pub(super) value_cap: Option<i128>,
}

impl Plan {
    pub(super) fn least(schema: &Schema, profile: ValueProfile) -> Self {
        let targets = schema.vars.iter().map(|var| var.range.simplest()).collect();
        Self {
            targets,
            priority: schema.sizes().collect(),
            varies: false,
            profile,
            parts: Vec::new(),
            value_cap: None,
        }
    }

    pub(super) fn tiny(schema: &Schema, rng: &mut Rng) -> Self {
        let profile =
            if rng.random_ratio(2, 3) { ValueProfile::Small } else { ValueProfile::Mixed };
        let mut plan = Self { varies: true, ..Self::least(schema, profile) };
        let reach = *[2, 3, 4, 4, 5, 6, 7, 9, 13].choose(rng).unwrap_or(&4);
        for size in schema.sizes() {
            let room = schema.vars[size].range.hi - plan.targets[size];
            // A size over the cap on length only bounds other numbers, so it may be large.
            let is_magnitude =
                room > caps::WEIGHT as i128 && !schema.sets_length(size) && rng.random_ratio(1, 8);
            plan.targets[size] += match is_magnitude {
                true if rng.random() => magnitudes::of_any_length(Interval::new(0, room), rng),
                true => rng.random_range(0..=room),
                false => rng.random_range(0..=room.min(reach)),
            };
        }
        plan
    }

    pub(super) fn medium(
        schema: &Schema,
        bounds: &Bounds,
        constants: &Constants,
        rng: &mut Rng,
    ) -> Self {
        let mut growth = Growth::new(schema, bounds, MEDIUM_WEIGHT);
        for size in schema.sizes() {
            let Interval { lo, hi } = schema.vars[size].range;
            let wanted = match rng.random_range(0..4) {
                0 => rng.random_range(63..=65),
                1 => rng.random_range(10..=30),
                2 => rng.random_range(30..=130),
                _ => rng.random_range(100..=300),
            };
            growth.ceilings[size] = match wanted {
                _ if wanted < lo => lo + wanted,
                _ if wanted > hi => rng.random_range(lo + (hi - lo) / 3..=hi),
                _ => wanted,
            };
            let most = if schema.sets_length(size) { MEDIUM_WEIGHT as i128 } else { hi };
            if let Some(&constant) = constants.between(size, TINY, most).choose(rng)
                && rng.random_ratio(1, 4)
            {
                growth.ceilings[size] = constant;
            }
        }
        let profile = if schema.sizes().next().is_some() {
            ValueProfile::Mixed
        } else {
            one_of(
                &[ValueProfile::Uniform, ValueProfile::Magnitudes, ValueProfile::Magnitudes],
                rng,
            )
        };
        Self { varies: true, ..growth.in_any_order(profile, rng) }
    }

    pub(super) fn max(schema: &Schema, bounds: &Bounds, rng: &mut Rng) -> Self {
        // Where nothing repeats, it is the numbers themselves that make an input hard.
        let profile =
            if schema.levels.len() == 1 { ValueProfile::Greatest } else { ValueProfile::Mixed };
        Growth::to_limits(schema, bounds, schema.sizes().count()).in_any_order(profile, rng)
    }

    pub(super) fn within(
        schema: &Schema,
        bounds: &Bounds,
        weight: usize,
        has_links: bool,
        rng: &mut Rng,
    ) -> Self {
        let weight = weight.min(caps::WEIGHT);
        let profile = match rng.random_range(0..8) {
            _ if schema.levels.len() == 1 => ValueProfile::UpTo(weight as i128),
            0 | 4 => ValueProfile::Greatest,
            3 if has_links => ValueProfile::Chain,
            1 | 2 => ValueProfile::UpTo(weight as i128),
            _ => ValueProfile::Mixed,
        };
        Growth::within(schema, bounds, weight).in_any_order(profile, rng)
    }

    pub(super) fn mix_styles(&mut self) {
        self.parts.clear();
        if !self.profile.is_styled() {
            self.profile = ValueProfile::Mixed;
        }
    }

    /// Moves some sizes towards the middle: large ones down and least ones up.
    pub(super) fn loosen(&mut self, schema: &Schema, degree: usize, rng: &mut Rng) {
        for size in schema.sizes() {
            let least = schema.vars[size].range.simplest();
            let excess = self.targets[size] - least;
            self.targets[size] = least
                + match rng.random() {
                    true => excess,
                    false if excess > 16 => excess / 2,
                    false => rng.random_range(0..=degree as i128),
                };
        }
    }
}

/// Raises sizes step by step, for as long as the rules and a weight allow.
pub(super) struct Growth<'a> {
    schema: &'a Schema,
    /// The low end of each size is how far it has come.
    bounds: Bounds,
    weight: f64,
    pub(super) ceilings: Vec<i128>,
    priority: Vec<VarId>,
}

impl<'a> Growth<'a> {
    fn new(schema: &'a Schema, bounds: &Bounds, weight: usize) -> Self {
        let ceilings = schema
            .vars
            .iter()
            .map(|var| if var.is_open() { caps::OPEN_PASSES } else { var.range.hi });
        Self {
            schema,
            bounds: bounds.clone(),
            weight: weight as f64,
            ceilings: ceilings.collect(),
            priority: Vec::new(),
        }
    }

    /// For raising so many sizes as far as the caps allow.
    pub(super) fn to_limits(schema: &'a Schema, bounds: &Bounds, sizes: usize) -> Self {
        Self::new(schema, bounds, if sizes > 1 { caps::JOINT_WEIGHT } else { caps::WEIGHT })
    }

    pub(super) fn within(schema: &'a Schema, bounds: &Bounds, weight: usize) -> Self {
        let mut growth = Self::new(schema, bounds, weight);
        // A size that only bounds other numbers weighs nothing, yet a brute force loops over it.
        growth.ceilings.iter_mut().for_each(|ceiling| *ceiling = (*ceiling).min(weight as i128));
        growth
    }

    fn in_any_order(mut self, profile: ValueProfile, rng: &mut Rng) -> Plan {
        let mut sizes: Vec<_> = self.schema.sizes().collect();
        sizes.shuffle(rng);
        let rates: Vec<_> =
            sizes.into_iter().map(|size| (size, 1 << rng.random_range(0..5))).collect();
        self.raise(&rates);
        self.finish(profile)
    }

    /// Raises sizes side by side. Each grows by its rate in quarters, until a step is refused.
    pub(super) fn raise(&mut self, rates: &[(VarId, i128)]) {
        self.priority.extend(rates.iter().map(|&(size, _)| size));
        let mut longest_steps = vec![i128::MAX; rates.len()];
        for _ in 0..GROWTH_ROUNDS {
            for (&(size, rate), longest) in rates.iter().zip(&mut longest_steps) {
                let range = self.bounds.var(size);
                let (now, top) = (range.simplest(), range.hi.min(self.ceilings[size]));
                let step = (now.abs().saturating_mul(rate) / 4).max(1).min(top - now).min(*longest);
                if step <= 0 || !self.try_raising(size, now + step) {
                    *longest = step.max(0) / 2;
                }
            }
            if longest_steps.iter().all(|&longest| longest == 0) {
                break;
            }
        }
    }

    fn try_raising(&mut self, size: VarId, to: i128) -> bool {
        let mut raised = self.bounds.clone();
        raised.set(size, Interval::new(to, raised.var(size).hi));
        // Queries weigh as much as the strings that they name.
        for member in &self.schema.members {
            if self.schema.measure(member.list) == Expr::Var(size)
                && let Expr::Var(length) = self.schema.measure(member.var)
            {
                let range = raised.var(length);
                raised.set(length, Interval::new(range.nearest(to), range.hi));
            }
        }
        let most_bytes =
            if self.weight > caps::JOINT_WEIGHT as f64 { caps::BYTES } else { caps::JOINT_BYTES };
        let fits = raised.narrow(self.schema, ROOT).is_ok()
            && raised.least_weight(self.schema) <= self.weight
            && raised.least_bytes(self.schema) <= most_bytes as f64;
        if fits {
            self.bounds = raised;
        }
        fits
    }

    pub(super) fn finish(self, profile: ValueProfile) -> Plan {
        let Self { schema, bounds, mut priority, .. } = self;
        let rest: Vec<_> = schema.sizes().filter(|size| !priority.contains(size)).collect();
        priority.extend(rest);
        let targets = (0..schema.vars.len()).map(|var| bounds.var(var).simplest()).collect();
        Plan { targets, priority, varies: false, profile, parts: Vec::new(), value_cap: None }
    }
}
