//! The list of inputs at the limits.

use super::constants::Constants;
use super::plan::{Growth, MEDIUM_WEIGHT, Plan, ValueProfile};
use crate::bounds::Bounds;
use crate::random::{Rng, one_of};
use crate::schema::{ROOT, Schema, VarId};

/// How many sizes get cases of their own.
const SIZES_WITH_OWN_CASES: usize = 5;
/// Every size doubles in each step, so that they share a product or a total evenly.
const EVEN_RATE: i128 = 4;

#[derive(Clone, Copy, Debug)]
enum Raised {
    All,
    /// All, but where a size repeats, only its first value: a large test before smaller ones.
    AllAtFirst,
    Only(VarId),
    AllBut(VarId),
    /// That size alone, up to a constant of the programs.
    ToConstant(VarId),
}

#[derive(Clone, Debug)]
pub(super) struct LimitCase(Raised, ValueProfile);

impl LimitCase {
    /// One round. A slow program may see only the first few, so the most useful come first.
    pub(super) fn list(schema: &Schema, has_links: bool, constants: &Constants) -> Vec<Self> {
        use Raised::*;
        let mut sizes: Vec<_> =
            schema.sizes().filter(|&size| schema.vars[size].range.count() > 1).collect();
        // Later sizes count queries or edges, and with those least a brute force can still answer.
        sizes.reverse();
        sizes.truncate(if sizes.len() > 1 { SIZES_WITH_OWN_CASES } else { 0 });
        let mut all_but = sizes.iter().map(|&size| Self(AllBut(size), ValueProfile::Greatest));
        let only = |profile| sizes.iter().map(move |&size| Self(Only(size), profile));
        let mut list = vec![Self(All, ValueProfile::Uniform), Self(All, ValueProfile::Greatest)];
        list.extend(has_links.then_some(Self(All, ValueProfile::Chain)));
        list.extend(all_but.next());
        let has_lists = schema.contents().any(|var| schema.vars[var].level != ROOT);
        let on_lists = |profile| has_lists.then_some(Self(All, profile));
        list.extend(has_links.then_some(Self(All, ValueProfile::Star)));
        list.extend(on_lists(ValueProfile::Ascending));
        list.extend(only(ValueProfile::Uniform));
        list.extend(on_lists(ValueProfile::Scattered));
        list.extend(
            [ValueProfile::OutlierLast, ValueProfile::Least, ValueProfile::OutlierFirst]
                .map(|profile| Self(All, profile)),
        );
        list.extend(on_lists(ValueProfile::Descending));
        let has_constant = |&size: &VarId| !large_constants(schema, constants, size).is_empty();
        list.extend(
            schema
                .sizes()
                .filter(has_constant)
                .map(|size| Self(ToConstant(size), ValueProfile::Mixed)),
        );
        list.extend(all_but);
        list.extend(sizes.first().map(|&size| Self(AllBut(size), ValueProfile::Least)));
        list.extend(only(ValueProfile::OutlierLast));
        list.push(Self(AllAtFirst, ValueProfile::Mixed));
        list
    }

    /// With a `weight`, the sizes stop there and not at the limits.
    pub(super) fn plan(
        &self,
        schema: &Schema,
        bounds: &Bounds,
        constants: &Constants,
        weight: Option<usize>,
        rng: &mut Rng,
    ) -> Plan {
        let Self(raised, profile) = *self;
        let is_raised = |&size: &VarId| match raised {
            Raised::All | Raised::AllAtFirst => true,
            Raised::Only(only) | Raised::ToConstant(only) => size == only,
            Raised::AllBut(other) => size != other,
        };
        let rates: Vec<_> =
            schema.sizes().filter(is_raised).map(|size| (size, EVEN_RATE)).collect();
        let mut growth = match weight {
            Some(weight) => Growth::within(schema, bounds, weight),
            None => Growth::to_limits(schema, bounds, rates.len()),
        };
        if let Raised::ToConstant(size) = raised {
            growth.ceilings[size] = one_of(large_constants(schema, constants, size), rng);
        }
        growth.raise(&rates);
        Plan { varies: matches!(raised, Raised::AllAtFirst), ..growth.finish(profile) }
    }
}

/// The constants that medium inputs may be too light for, and that are not the limit itself.
fn large_constants<'a>(schema: &Schema, constants: &'a Constants, size: VarId) -> &'a [i128] {
    constants.between(size, MEDIUM_WEIGHT.isqrt() as i128, schema.vars[size].range.hi - 2)
}
