//! Picks the atom, or the two, that best tell the failing cases from the passing ones.

use std::ops::Add;

use super::atom::{Atom, Kind};
use super::cases::{Case, Source};

/// With fewer failures than this, anything might be true of them all.
const MIN_FAILING: usize = 8;
/// Mutants inherit what shrinking left, such as the letters `a` and `b`. So this many failures must
/// be drawn ones, for each atom.
const MIN_DRAWN_FAILING: usize = 4;
const MIN_PASSING: usize = 5;
/// Less than this share of the passing inputs may meet a condition.
const MAX_SHARE: f64 = 0.5;
/// A condition is sharp if this share of the inputs that meet it fail.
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
/// An atom that is hard to break gives way to the next after so many batches.
const MAX_ROUNDS: usize = 10;

/// An atom that no failure has refuted, and how the cases bear on it.
#[derive(Clone)]
pub(super) struct Survivor {
    index: usize,
    kind: Kind,
    /// For each case.
    is_met: Vec<bool>,
    /// The mutants or the drawn inputs that break it, whichever are fewer.
    misses: usize,
    rounds: usize,
    is_exhausted: bool,
    is_about_answer: bool,
}

impl Survivor {
    fn new(index: usize, atom: &Atom, cases: &[Case]) -> Self {
        let is_met = Vec::from_iter(cases.iter().map(|case| case.meets(atom)));
        let misses = || cases.iter().zip(&is_met).filter(|(_, is_met)| !**is_met);
        let near = misses().filter(|(case, _)| case.source == Source::Mutant).count();
        let misses = near.min(misses().count() - near);
        Self {
            index,
            kind: atom.kind,
            is_met,
            misses,
            rounds: atom.rounds,
            is_exhausted: atom.is_exhausted,
            is_about_answer: atom.is_about_answer(),
        }
    }

    /// Whether more inputs are to be made to break it.
    pub(super) fn is_open(&self) -> bool {
        !self.is_exhausted && self.rounds < MAX_ROUNDS && self.misses < WANTED_MISSES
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
        self.0.iter().filter(|it| it.is_open()).min_by_key(|it| it.misses).map(|it| it.index)
    }
}

pub(super) fn has_few_failures(cases: &[Case]) -> bool {
    cases.iter().filter(|case| case.fails && case.is_drawn()).count() < MIN_FAILING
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
    // With an atom about the answer, the other would lose its rule.
    let joined =
        &Vec::from_iter(all.iter().copied().filter(|it| !it.is_about_answer).take(MAX_JOINED));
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

impl Add for Count {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { all: self.all + other.all, met: self.met + other.met }
    }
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
    drawn_failing: usize,
    /// The passing cases that meet the candidate.
    exceptions: usize,
    /// The rest counts only cases that were aimed at nothing.
    fresh_failing: usize,
    passing_tiny: Count,
    passing_larger: Count,
    passing_mutants: Count,
}

impl Tally {
    fn of(atoms: &[&Survivor], cases: &[Case]) -> Self {
        let mut tally = Self { kinds: atoms.iter().map(|it| it.kind).collect(), ..Self::default() };
        for (index, case) in cases.iter().enumerate() {
            let is_met = atoms.iter().all(|atom| atom.is_met[index]);
            tally.failing += usize::from(case.fails);
            tally.drawn_failing += usize::from(case.fails && case.is_drawn());
            tally.exceptions += usize::from(is_met && !case.fails);
            let count = match case.source {
                _ if case.is_aimed => continue,
                Source::Search => continue,
                _ if case.fails => {
                    tally.fresh_failing += 1;
                    continue;
                }
                Source::Mutant => &mut tally.passing_mutants,
                Source::Tiny => &mut tally.passing_tiny,
                Source::Larger => &mut tally.passing_larger,
            };
            count.all += 1;
            count.met += usize::from(is_met);
        }
        tally
    }

    fn passing(&self) -> Count {
        self.passing_tiny + self.passing_larger + self.passing_mutants
    }

    fn cost(&self) -> f64 {
        let thresholds = self.kinds.iter().filter(|&&kind| kind == Kind::Threshold).count();
        self.passing().share()
            + THRESHOLD_COST * thresholds as f64
            + SECOND_ATOM_COST * (self.kinds.len() - 1) as f64
    }

    fn is_telling(&self) -> bool {
        let (passing, tiny) = (self.passing(), self.passing_tiny);
        let is_rare = |count: Count| count.share() < MAX_SHARE;
        let meeting = Count { all: self.fresh_failing + passing.met, met: self.fresh_failing };
        let is_sharp = meeting.share() >= MIN_SHARPNESS;
        // Nearly every long list has a repeat, so a sharp condition need be rare only in tiny ones.
        let separates = (is_rare(passing) && is_rare(tiny + self.passing_larger))
            || (is_sharp && tiny.all >= MIN_PASSING && is_rare(tiny));
        self.has_support() && separates && (is_sharp || !self.kinds.contains(&Kind::Threshold))
    }

    fn has_support(&self) -> bool {
        let is_corner = self.kinds.iter().all(|&kind| kind == Kind::Edge) && self.exceptions == 0;
        let has_enough = self.failing >= MIN_FAILING
            && self.drawn_failing >= MIN_DRAWN_FAILING * self.kinds.len();
        (has_enough || is_corner) && self.passing().all >= MIN_PASSING
    }
}
