//! The list of inputs at the limits.

use super::plan::{Growth, Mood, Plan};
use crate::bounds::Bounds;
use crate::schema::{Schema, VarId};

/// How many sizes get cases of their own.
const SINGLED_OUT: usize = 5;
/// Every size doubles in each step, so that they share a product or a total evenly.
const EVEN_PACE: i128 = 4;

#[derive(Clone, Copy, Debug)]
enum Raised {
    All,
    /// All, but where a size repeats, only its first value: a large test before smaller ones.
    AllAtFirst,
    Only(VarId),
    AllBut(VarId),
}

#[derive(Debug)]
pub(super) struct LimitCase(Raised, Mood);

impl LimitCase {
    /// One round. A slow program may see only the first few, so the most telling come first.
    pub(super) fn list(schema: &Schema, has_links: bool) -> Vec<Self> {
        use Raised::*;
        let mut sizes: Vec<_> =
            schema.sizes().filter(|&size| schema.vars[size].range.count() > 1).collect();
        // Later sizes count queries or edges, and with those least a brute force can still answer.
        sizes.reverse();
        sizes.truncate(if sizes.len() > 1 { SINGLED_OUT } else { 0 });
        let mut all_but = sizes.iter().map(|&size| Self(AllBut(size), Mood::Greatest));
        let only = |mood| sizes.iter().map(move |&size| Self(Only(size), mood));
        let mut list = vec![Self(All, Mood::Uniform), Self(All, Mood::Greatest)];
        list.extend(has_links.then_some(Self(All, Mood::Chain)));
        list.extend(all_but.next());
        list.extend(only(Mood::Uniform));
        list.extend(
            [Mood::PlantedLast, Mood::Least, Mood::PlantedFirst].map(|mood| Self(All, mood)),
        );
        list.extend(all_but);
        list.extend(sizes.first().map(|&size| Self(AllBut(size), Mood::Least)));
        list.extend(only(Mood::PlantedLast));
        list.push(Self(AllAtFirst, Mood::Mixed));
        list
    }

    pub(super) fn plan(&self, schema: &Schema, bounds: &Bounds) -> Plan {
        let Self(raised, mood) = *self;
        let is_raised = |&size: &VarId| match raised {
            Raised::All | Raised::AllAtFirst => true,
            Raised::Only(only) => size == only,
            Raised::AllBut(other) => size != other,
        };
        let paced: Vec<_> =
            schema.sizes().filter(is_raised).map(|size| (size, EVEN_PACE)).collect();
        let mut growth = Growth::to_limits(schema, bounds, paced.len());
        growth.raise(&paced);
        Plan { varies: matches!(raised, Raised::AllAtFirst), ..growth.finish(mood) }
    }
}
