//! Chooses the tests of a package.

use std::collections::HashSet;
use std::sync::Arc;

use twotone_format::Size;
use twotone_problem::export::Rehearsal;
use twotone_search::{Sampler, Session, fingerprint};
use twotone_text::{Error, Result, message};

use crate::progress::ProgressBar;

pub(super) struct Test {
    pub(super) is_sample: bool,
    pub(super) input: String,
    pub(super) answer: String,
}

pub(super) struct Data {
    pub(super) tests: Vec<Test>,
    pub(super) reaches_limits: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Sample,
    /// A stored test or a counterexample, without which the package would be another.
    Needed,
    Drawn(Size),
}

type Candidate = (Kind, String, Option<Arc<str>>);

impl Data {
    /// Every test is tried on the package. A drawn one that its solution is too slow for is left out.
    pub(super) fn choose(
        session: &Session<'_>,
        rehearsal: &Rehearsal,
        counterexamples: Vec<String>,
        count: usize,
        seed: u64,
    ) -> Result<Self> {
        let mut sampler = Sampler::new(session, seed);
        let candidates = candidates(session, &mut sampler, counterexamples, count)?;
        let (bar, total) = (ProgressBar::new(), candidates.len());
        let (mut tests, mut seen, mut too_slow) = (Vec::new(), HashSet::new(), None);
        let mut reaches_limits = false;
        for (index, (kind, input, answer)) in candidates.into_iter().enumerate() {
            bar.show(Some(index as f64 / total as f64), || {
                message!("trying the package", "패키지를 시험하는 중").into()
            });
            let is_sample = kind == Kind::Sample;
            let answer = answer.or(session.problem.judging.is_interactive().then(|| "".into()));
            let is_new = !seen.contains(&(is_sample, fingerprint(&input)));
            match answer {
                Some(_) if !is_new => {}
                Some(answer) if rehearsal.keeps_the_limits(&input, &answer)? => {
                    seen.insert((is_sample, fingerprint(&input)));
                    tests.push(Test { is_sample, input, answer: answer.to_string() });
                }
                Some(_) if !matches!(kind, Kind::Drawn(_)) => {
                    return Err(rehearsal.over_the_limits(&input));
                }
                Some(_) => {
                    too_slow = Some(input);
                    continue;
                }
                None => continue,
            }
            reaches_limits |= kind == Kind::Drawn(Size::Max);
        }
        if tests.iter().all(|test| test.is_sample) {
            return Err(too_slow.map_or_else(no_secret_data, |it| rehearsal.over_the_limits(&it)));
        }
        Ok(Self { tests, reaches_limits: reaches_limits && !sampler.missed_the_limits() })
    }
}

/// The counterexamples come first, so that each wrong solution gets the verdict of its folder.
fn candidates(
    session: &Session<'_>,
    sampler: &mut Sampler<'_>,
    counterexamples: Vec<String>,
    count: usize,
) -> Result<Vec<Candidate>> {
    let (problem, bar, mut candidates) = (session.problem, ProgressBar::new(), Vec::new());
    for input in counterexamples {
        let (input, answer) = sampler.include(input)?;
        candidates.push((Kind::Needed, input, answer));
    }
    for test in problem.tests.read()? {
        // A package's test that cannot be made has been left out already.
        if let Ok(input) = test.input.read().and_then(|text| problem.clean(&text)) {
            let (input, answer) = sampler.include(input)?;
            let stored = test.answer.and_then(|it| it.read().ok()).map(Into::into);
            let kind = if test.is_sample { Kind::Sample } else { Kind::Needed };
            candidates.push((kind, input, stored.or(answer)));
        }
    }
    for index in (0..count).filter(|_| session.generates()) {
        bar.show(Some(index as f64 / count as f64), || format!("{}.in", index + 1));
        let (input, answer) = sampler.mixed(index)?;
        candidates.push((Kind::Drawn(Sampler::size_in_mix(index)), input, answer));
    }
    Ok(candidates)
}

fn no_secret_data() -> Error {
    Error::new(message!("there is no secret data to export", "내보낼 비공개 데이터가 없습니다"))
        .with_help(message!(
            "give the problem a format or a generator",
            "문제에 입력 형식이나 생성기를 지정하세요"
        ))
}
