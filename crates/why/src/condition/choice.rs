//! Picks the atom, or the two, that best tell the failing cases from the passing ones.

use super::atom::{Atom, Kind};
use super::cases::{Case, Source};

/// With fewer failures than this, anything might be true of them all.
const MIN_FAILING: usize = 8;
/// Fewer will do if at least half of the inputs that meet the condition fail.
const MIN_FAILING_IF_SHARP: usize = 4;
const MIN_PASSING: usize = 5;
/// At most this share of the passing inputs may meet a condition.
const MAX_SHARE: f64 = 0.4;
/// A threshold counts only if this share of the inputs that meet the condition fail.
const MIN_SHARPNESS: f64 = 0.5;
/// What a second atom must take off the share, and what a threshold must.
const SECOND_ATOM_COST: f64 = 0.15;
const THRESHOLD_COST: f64 = 0.05;
/// Only the best atoms are joined.
const MAX_JOINED: usize = 24;

/// An atom is told once so many mutants, and so many drawn inputs, have broken it and passed.
const MIN_MISSES: usize = 20;
/// While there is time, it is given this many of each.
const WANTED_MISSES: usize = 80;

/// An atom that no failure has refuted, and how the cases bear on it.
#[derive(Clone)]
pub(super) struct Survivor {
    index: usize,
    kind: Kind,
    /// For each case.
    is_met: Vec<bool>,
    /// The mutants or the drawn inputs that break it, whichever are fewer.
    misses: usize,
    is_exhausted: bool,
}

impl Survivor {
    fn new(index: usize, atom: &Atom, cases: &[Case]) -> Self {
        let is_met = Vec::from_iter(cases.iter().map(|case| case.meets(atom)));
        let misses = || cases.iter().zip(&is_met).filter(|(_, is_met)| !**is_met);
        let near = misses().filter(|(case, _)| case.source == Source::Mutant).count();
        let misses = near.min(misses().count() - near);
        Self { index, kind: atom.kind, is_met, misses, is_exhausted: atom.is_exhausted }
    }

    /// `is_whole` says whether the format can make every input that the problem allows.
    pub(super) fn is_tested(&self, is_whole: bool) -> bool {
        self.misses >= MIN_MISSES || (self.is_exhausted && is_whole)
    }
}

pub(super) struct Candidate(Vec<Survivor>);

impl Candidate {
    pub(super) fn atoms(&self) -> impl Iterator<Item = usize> {
        self.0.iter().map(|it| it.index)
    }

    /// The atom to try to refute next, unless all have had enough.
    pub(super) fn least_tested(&self) -> Option<usize> {
        let least = self.0.iter().filter(|it| !it.is_exhausted).min_by_key(|it| it.misses)?;
        (least.misses < WANTED_MISSES).then_some(least.index)
    }
}

pub(super) fn has_few_failures(cases: &[Case]) -> bool {
    cases.iter().filter(|case| case.fails).count() < MIN_FAILING
}

/// Every failing case meets all of `atoms`. Of equally good ones, the earlier is taken.
pub(super) fn best(
    atoms: &[Atom],
    cases: &[Case],
    is_allowed: impl Fn(&Survivor) -> bool,
) -> Option<Candidate> {
    let all = atoms.iter().enumerate().map(|(index, atom)| Survivor::new(index, atom, cases));
    let mut all =
        Vec::from_iter(all.filter(is_allowed).map(|it| (Tally::of(&[&it], cases).cost(), it)));
    all.sort_by(|a, b| a.0.total_cmp(&b.0));
    let all = Vec::from_iter(all.iter().map(|(_, survivor)| survivor));
    let joined = &all[..all.len().min(MAX_JOINED)];
    let pairs = (0..joined.len())
        .flat_map(|second| joined[..second].iter().map(move |&first| vec![first, joined[second]]));
    let candidates = all.iter().map(|&only| vec![only]).chain(pairs);
    let tallied = candidates.map(|atoms| (Tally::of(&atoms, cases), atoms));
    let (_, mut atoms) = tallied
        .filter(|(tally, _)| tally.is_telling())
        .min_by(|a, b| a.0.cost().total_cmp(&b.0.cost()))?;
    atoms.sort_by_key(|it| it.index);
    Some(Candidate(atoms.into_iter().cloned().collect()))
}

/// How many cases of some kind there are, and how many of them meet a candidate.
#[derive(Clone, Copy, Default)]
struct Count {
    all: usize,
    met: usize,
}

impl Count {
    fn share(self) -> f64 {
        self.met as f64 / self.all.max(1) as f64
    }
}

#[derive(Default)]
struct Tally {
    kinds: Vec<Kind>,
    failing: usize,
    /// The passing cases that meet the candidate.
    exceptions: usize,
    /// The rest counts only cases that were aimed at nothing.
    fresh_failing: usize,
    passing_drawn: Count,
    passing_mutants: Count,
}

impl Tally {
    fn of(atoms: &[&Survivor], cases: &[Case]) -> Self {
        let mut tally = Self { kinds: atoms.iter().map(|it| it.kind).collect(), ..Self::default() };
        for (index, case) in cases.iter().enumerate() {
            let is_met = atoms.iter().all(|atom| atom.is_met[index]);
            tally.failing += usize::from(case.fails);
            tally.exceptions += usize::from(is_met && !case.fails);
            let count = match case.source {
                _ if case.is_aimed => continue,
                Source::Search => continue,
                _ if case.fails => {
                    tally.fresh_failing += 1;
                    continue;
                }
                Source::Mutant => &mut tally.passing_mutants,
                Source::Tiny | Source::Larger => &mut tally.passing_drawn,
            };
            count.all += 1;
            count.met += usize::from(is_met);
        }
        tally
    }

    fn passing(&self) -> Count {
        let (drawn, mutants) = (self.passing_drawn, self.passing_mutants);
        Count { all: drawn.all + mutants.all, met: drawn.met + mutants.met }
    }

    fn cost(&self) -> f64 {
        let thresholds = self.kinds.iter().filter(|&&kind| kind == Kind::Threshold).count();
        self.passing().share()
            + THRESHOLD_COST * thresholds as f64
            + SECOND_ATOM_COST * (self.kinds.len() - 1) as f64
    }

    fn is_telling(&self) -> bool {
        let passing = self.passing();
        let is_corner = self.kinds.iter().all(|&kind| kind == Kind::Edge) && self.exceptions == 0;
        let sharpness = Count { all: self.fresh_failing + passing.met, met: self.fresh_failing };
        let is_sharp = self.failing >= self.exceptions.max(MIN_FAILING_IF_SHARP);
        (self.failing >= MIN_FAILING || is_sharp || is_corner)
            && passing.all >= MIN_PASSING
            && self.passing_drawn.share() <= MAX_SHARE
            && passing.share() < 0.5
            && (!self.kinds.contains(&Kind::Threshold) || sharpness.share() >= MIN_SHARPNESS)
    }
}
