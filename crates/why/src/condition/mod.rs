//! Which inputs fail: a short condition that every failing input meets, and most passing ones do not.
//!
//! The candidates are the [`Atom`]s that the counterexample meets. Any failing input that breaks
//! one refutes it. So the best candidate is given inputs made to break it, until it has survived
//! enough of them or another is the best.

mod answers;
mod atom;
mod cases;
mod choice;
mod graphs;
mod legend;
mod lists;
mod numbers;
mod outputs;
mod relations;

use std::time::Duration;

use serde::Serialize;
use twotone_format::Format;
use twotone_search::{Examiner, Failure, Options, SearchResult, Verdict};
use twotone_text::{Message, message};

use atom::Atom;
use cases::{Case, Cases};
use choice::Candidate;

/// It gets this long, or a tenth of a longer budget for the whole analysis.
const TIMEOUT: Duration = Duration::from_secs(2);
/// Of that, so much may go on inputs that are aimed at no condition.
const EXPLORING_SHARE: f64 = 0.4;
const EXPLORING_CASES: usize = 160;
const MAX_CASES: usize = 560;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Condition {
    /// Whole sentences, in the user's language.
    pub text: String,
    /// The same as a rule of the format language, if that can say it.
    pub rule: Option<String>,
}

/// `examiner` made the search that gave `result`, and `budget` is that of the whole analysis.
/// Only a helper of the problem that is running is waited for when the time is up.
pub fn find_condition(
    examiner: &Examiner<'_>,
    result: &SearchResult,
    options: &Options,
    budget: Duration,
) -> Option<Condition> {
    let session = examiner.session;
    let failure = result.failure.as_ref().filter(|it| result.doubt.is_none() && suits(it))?;
    // A draft that was made for shrinking lacks the inputs that could refute a condition.
    if session.format().is_some() {
        session.infer_format();
    }
    let format = session.format().filter(|_| !session.problem.judging.is_interactive())?;
    let timeout = TIMEOUT.max(budget / 10).min(budget);
    let mut cases = Cases::new(examiner, format, failure, options, timeout)?;
    while cases.can_go_on(EXPLORING_CASES, EXPLORING_SHARE) && cases.explore() {}

    let mut atoms = atoms_of(format, &cases.all);
    // Where the limits are guessed, more inputs may exist than can be made.
    let is_whole = session.knows_limits();
    let best = loop {
        atoms.retain(|atom| cases.failing().all(|case| case.meets(atom)));
        let hopeful = choice::best(&atoms, &cases.all, |it| it.is_open() || it.is_tested(is_whole));
        let target = hopeful.map(|it| it.least_tested());
        match target.filter(|_| cases.can_go_on(MAX_CASES, 1.0)) {
            Some(Some(index)) => {
                let atom = &mut atoms[index];
                (atom.rounds, atom.is_exhausted) = (atom.rounds + 1, !cases.refute(atom));
            }
            // More failures may give a candidate the support that it lacks.
            None if choice::has_few_failures(&cases.all)
                && cases.can_go_on(MAX_CASES, 1.0)
                && cases.explore() => {}
            _ => break choice::best(&atoms, &cases.all, |it| it.is_tested(is_whole)),
        }
    };
    let chosen = Vec::from_iter(best.iter().flat_map(Candidate::atoms).map(|it| &atoms[it]));
    let (judged, failing) = (cases.all.len(), cases.failing().count());
    tracing::debug!(cases.tried, judged, failing, atoms = chosen.len(), "looked for a condition");
    if session.interrupt.is_raised() {
        return None;
    }
    let regularity = outputs::regularity(session, &cases.all);
    if chosen.is_empty() {
        // No input was made to refute this, so it claims no more than was seen.
        let regularity = regularity?;
        let text = message!(
            "On the {failing} failing inputs that were found, {regularity}",
            "찾은 반례 {failing}개 모두에서 {regularity}"
        );
        return Some(Condition { text: text.into(), rule: None });
    }
    let sentences = [
        Some(headline(&chosen, result.also_too_slow.is_some())),
        regularity.map(|it| message!("Then {it}", "이때 {it}")),
        legend::of(session, format, &chosen, &failure.case.input),
    ];
    let text = Vec::from_iter(sentences.into_iter().flatten().map(String::from)).join(" ");
    Some(Condition { text, rule: rule(format, &chosen, &cases.all) })
}

/// Running out of time or memory depends on size, which takes too long to vary.
fn suits(failure: &Failure) -> bool {
    matches!(failure.verdict(), Verdict::WrongAnswer | Verdict::RuntimeError)
}

/// What may be true of the counterexample, the plainest first.
fn atoms_of(format: &Format, cases: &[Case]) -> Vec<Atom> {
    let (variables, facts) = (format.variables(), &cases[0].facts);
    let mut atoms = numbers::atoms(&variables, facts);
    atoms.extend(graphs::atoms(format, &variables));
    atoms.extend(lists::atoms(&variables, facts));
    atoms.extend(relations::atoms(&variables));
    atoms.extend(answers::atoms(facts));
    atoms.extend(answers::exclusions(cases.iter().filter(|it| !it.fails).map(|it| &it.facts)));
    atoms
}

fn headline(atoms: &[&Atom], is_also_slow: bool) -> Message {
    let clauses = Vec::from_iter(atoms.iter().map(|atom| &atom.words));
    let when = Message::joined(&clauses, &message!(" and ", ", 그중에서도 "));
    if is_also_slow {
        message!("Speed aside, it fails only when {when}.", "속도를 빼면, {when}만 틀립니다.")
    } else {
        message!("It fails only when {when}.", "{when}만 틀립니다.")
    }
}

/// A rule at the end of a format spans all of its tests, and may then mean something else.
fn rule(format: &Format, atoms: &[&Atom], cases: &[Case]) -> Option<String> {
    let rules: Option<Vec<_>> = atoms.iter().map(|atom| atom.rule.as_deref()).collect();
    let rule = rules?.join(" and ");
    let narrowed = format.with_rule(&rule).ok()?;
    let agrees = |case: &Case| {
        narrowed.read(&case.facts.input).is_ok() == atoms.iter().all(|atom| case.meets(atom))
    };
    cases.iter().all(agrees).then_some(rule)
}
