//! Finds limits that values share, such as `sum(n) <= 200000` or `N * M <= 10^6`.

use crate::domain::{End, whole_text};
use crate::draft::{Draft, Effect};
use crate::layout::{BlockId, ROOT, Role, VarId};
use crate::prober::Prober;
use crate::reach::{Outcome, reach};

/// Probes for a total stop at about so many values.
const MAX_PROBE_VALUES: i128 = 6_000_000;
/// A second input at the limits is not worth the wait if the first is longer than this.
const MAX_REPEATED_BYTES: usize = 4 << 20;

/// Adds the shared limits that the validator has, and returns whether inputs at the limits pass.
pub(crate) fn find(draft: &mut Draft<'_>, prober: &mut Prober<'_>, examples: &[&str]) -> bool {
    let vars = Vec::from_iter(draft.vars().filter(|&var| {
        let domain = &draft.domains[var];
        draft.has_range(var) && domain.one() == 1 && domain.range[0] < domain.range[1]
    }));
    let (sizes, values): (Vec<_>, Vec<_>) = vars.into_iter().partition(|&var| draft.is_size(var));
    let mut search = Search { draft, prober, examples };
    // These come first, since without them an input at the limits would be huge.
    sizes.iter().for_each(|&size| search.sum(&[size]));
    if search.passes_at_limits() {
        return true;
    }
    let rules = search.draft.rules.len();
    let vars = [&sizes[..], &values].concat();
    for (index, &b) in vars.iter().enumerate() {
        vars[..index].iter().for_each(|&a| search.pair(a, b));
    }
    values.iter().for_each(|&value| search.sum(&[value]));
    search.draft.rules.len() > rules && search.passes_at_limits()
}

struct Search<'s, 'a, 'p> {
    draft: &'s mut Draft<'a>,
    prober: &'s mut Prober<'p>,
    examples: &'s [&'s str],
}

impl Search<'_, '_, '_> {
    /// Tries uniform values, then the greatest.
    fn passes_at_limits(&mut self) -> bool {
        let Some(format) = self.draft.compile() else { return false };
        for index in 0..2 {
            let text = self.prober.generate(&format, |rng| format.limit_case(index, rng));
            match text.filter(|text| self.prober.accepts(text)) {
                None => return false,
                Some(text) if text.len() > MAX_REPEATED_BYTES => break,
                Some(_) => {}
            }
        }
        true
    }

    /// Looks for a limit on the sum, over the passes of a block, of the product of `factors`.
    fn sum(&mut self, factors: &[VarId]) {
        let (layout, var) = (self.draft.layout, factors[0]);
        let about = &layout.vars[var];
        let (counts, block) = match about.role {
            Role::List(length) => (length.numbers(), about.block),
            _ => (
                layout.blocks[about.block].counts(),
                layout.blocks[about.block].parent.unwrap_or(ROOT),
            ),
        };
        let [count] = counts[..] else { return };
        let (pins, unit) = self.greatest(factors);
        if let Some(total) = self.total(pins, unit, count) {
            let terms = Vec::from_iter(factors.iter().map(|&var| self.draft.measure(var)));
            self.add(block, format!("sum({}) <= {}", terms.join(" * "), whole_text(total)));
        }
    }

    /// Looks for a limit on the product or the sum of two numbers that stand side by side.
    fn pair(&mut self, a: VarId, b: VarId) {
        let layout = self.draft.layout;
        let is_capped = |var| self.draft.effects().any(|effect| effect == Effect::Caps(var));
        if !(layout.sees(a, b) && layout.sees(b, a)) || is_capped(a) || is_capped(b) {
            return;
        }
        let (pins, most) = self.greatest(&[a]);
        let [left, right] = [a, b].map(|var| self.draft.measure(var));
        if let Some(total) = self.total(pins, most, b) {
            let [least, other_most] = self.draft.domains[b].range;
            let halves = [(a, most / 2), (b, other_most.min(most / 2))];
            let is_sum = total == most * least.max(1)
                && most > 8
                && self.reach(&halves) == Outcome::Accepted;
            match is_sum {
                true => self.add(ROOT, format!("{left} + {right} <= {}", whole_text(most + least))),
                false => self.add(ROOT, format!("{left} * {right} <= {}", whole_text(total))),
            }
        }
        if self.draft.is_size(a) && self.draft.is_size(b) {
            self.sum(&[a, b]);
        }
    }

    /// The greatest values that `factors` can have together, and their product.
    fn greatest(&self, factors: &[VarId]) -> (Vec<(VarId, i128)>, i128) {
        let mut pinned = self.draft.clone();
        let mut pins = Vec::new();
        for &var in factors {
            let implied = pinned.compile().and_then(|format| format.bounds(&pinned.measure(var)));
            let most = implied.map_or(pinned.domains[var].range[1], |range| *range.end());
            pinned.domains[var].confine([most; 2]);
            pins.push((var, most));
        }
        let product = pins.iter().fold(1_i128, |product, pin| product.saturating_mul(pin.1));
        (pins, product)
    }

    /// The limit on `unit * count`, where `pins` make up one unit.
    fn total(&mut self, pins: Vec<(VarId, i128)>, unit: i128, count: VarId) -> Option<i128> {
        let [least, most] = self.draft.domains[count].range;
        let is_size = pins.iter().all(|pin| self.draft.is_size(pin.0)) && self.draft.is_size(count);
        let mut totals = self.prober.constants.clone();
        if totals.is_empty() {
            totals
                .extend((1..19).flat_map(|zeros| [1, 2, 5].map(|head| head * 10_i128.pow(zeros))));
        }
        let first = unit.checked_mul(least.max(1)).filter(|&first| first > 1)?;
        let mut tried = 0;
        for total in [first].into_iter().chain(totals.into_iter().filter(|&total| total > first)) {
            let passes = total / unit + 1;
            if passes > most || is_size && total > MAX_PROBE_VALUES {
                break;
            }
            if std::mem::replace(&mut tried, passes) != passes {
                match self.reach(&[&pins[..], &[(count, passes)]].concat()) {
                    Outcome::Accepted => {}
                    Outcome::Refused => return Some(total),
                    Outcome::Impossible => break,
                }
            }
        }
        None
    }

    fn reach(&mut self, pins: &[(VarId, i128)]) -> Outcome {
        reach(self.draft, self.prober, pins, End::High)
    }

    fn add(&mut self, block: BlockId, rule: String) {
        let mut limited = self.draft.clone();
        limited.require(block, rule);
        if !self.prober.is_stopped() && limited.reads(self.examples) {
            *self.draft = limited;
        }
    }
}
