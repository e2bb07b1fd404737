//! Tests several programs in one session, and tries each one's counterexample on the others.

use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use twotone_build::{BuildError, Program, Spec};
use twotone_problem::{Case, Secrecy};
use twotone_text::Result;

use crate::budget::CLASSMATE_RUN_TIMEOUT;
use crate::examine::Conditions;
use crate::second_thoughts::may_pass_under_pypy;
use crate::{
    Examiner, Failure, Options, Outcome, SearchResult, Session, Verdict, Wait, in_parallel, search,
};

pub struct Class {
    /// In the order in which the programs were given.
    pub members: Vec<Member>,
    /// Each program's own, without repeats, the shortest first.
    pub counterexamples: Vec<Case>,
}

pub struct Member {
    pub path: PathBuf,
    /// Its failure is on the shortest input that it is known to fail.
    pub result: Result<SearchResult, BuildError>,
    /// Which of the counterexamples it fails.
    pub fails: Vec<usize>,
}

impl Member {
    /// The failure, if the program is to blame for it.
    pub fn failure(&self) -> Option<&Failure> {
        self.result.as_ref().ok().filter(|it| it.doubt.is_none())?.failure.as_ref()
    }
}

impl Class {
    /// The programs are confined. `on_progress` is told what fraction of the work is done.
    pub fn test(
        session: &Session<'_>,
        paths: &[PathBuf],
        options: &Options,
        on_progress: &(dyn Fn(f64) + Sync),
    ) -> Result<Self> {
        let secrecy = Secrecy::new(session.problem, paths)?;
        // A program is built again for the second round, from the cache, and so holds no process meanwhile.
        let build = |index: usize| {
            let spec = Spec::File { path: paths[index].clone(), tool: None, flags: None };
            Program::build(&spec, &secrecy.build_options(&paths[index])?, session.interrupt)
        };
        let each = Options { jobs: (options.jobs / paths.len().max(1)).max(1), ..options.clone() };
        let done = AtomicUsize::new(0);
        let test = |index: usize| {
            let searched =
                build(index).map(|it| search(&Examiner::new(session, &it), &each, &|_| ()));
            on_progress((done.fetch_add(1, Relaxed) + 1) as f64 / (paths.len() + 1) as f64);
            searched
        };
        let results = in_parallel(paths.len(), options.jobs, test, |_| false);
        // One program can stop its own search, as with an output that breaks the checker. What
        // stops every search is a fault of the problem.
        let mut searches = results.iter().flatten();
        if let Some(Err(error)) = searches.next()
            && searches.all(Result::is_err)
        {
            return Err(error.clone());
        }
        let member = |(path, result): (&PathBuf, Result<Result<_>, _>)| Member {
            path: path.clone(),
            result: result.and_then(|searched| searched.map_err(BuildError::Other)),
            fails: Vec::new(),
        };
        let mut members = Vec::from_iter(paths.iter().zip(results).map(member));

        let mut counterexamples =
            Vec::from_iter(members.iter().filter_map(|it| Some(it.failure()?.case.clone())));
        counterexamples.sort_by(|a, b| (a.input.len(), &a.input).cmp(&(b.input.len(), &b.input)));
        counterexamples.dedup_by(|a, b| a.input == b.input);
        let compare = |index: usize| {
            let program = members[index].result.is_ok().then(|| build(index).ok())??;
            try_all(&Examiner::new(session, &program), members[index].failure(), &counterexamples)
                .ok()
        };
        let compared = in_parallel(members.len(), options.jobs, compare, |_| false);
        for (member, compared) in members.iter_mut().zip(compared) {
            let own = member.failure().map(|it| &it.case.input);
            let own = counterexamples.iter().position(|it| Some(&it.input) == own);
            let (fails, shorter) = compared.unwrap_or((Vec::from_iter(own), None));
            if let Ok(result) = &mut member.result {
                member.fails = fails;
                if let Some(shorter) = shorter {
                    (result.verdict, result.doubt) = (shorter.verdict(), None);
                    result.failure = Some(shorter);
                }
            }
        }
        Ok(Self { members, counterexamples })
    }

    /// Few counterexamples, among which each program that failed has one that it fails.
    pub fn killers(&self) -> Vec<&Case> {
        let mut alive = Vec::from_iter(self.members.iter().filter(|it| !it.fails.is_empty()));
        let mut chosen = Vec::new();
        while !alive.is_empty() {
            let kills = |index: &usize| alive.iter().filter(|it| it.fails.contains(index)).count();
            let Some(best) = (0..self.counterexamples.len()).rev().max_by_key(kills) else { break };
            alive.retain(|it| !it.fails.contains(&best));
            chosen.push(best);
        }
        chosen.sort_unstable();
        chosen.into_iter().map(|index| &self.counterexamples[index]).collect()
    }
}

/// Which cases a program fails, and a confirmed failure if it has one before its `own`.
fn try_all(
    examiner: &Examiner<'_>,
    own: Option<&Failure>,
    cases: &[Case],
) -> Result<(Vec<usize>, Option<Failure>)> {
    let (mut fails, mut shorter, mut has_timed_out) = (Vec::new(), None, false);
    let grounds = examiner.session.grounds();
    for (index, case) in cases.iter().enumerate() {
        if let Some(own) = own.filter(|own| own.case.input == case.input) {
            fails.push(index);
            has_timed_out |= own.kind == Verdict::TimeLimit;
        } else if !has_timed_out {
            let time = (own.is_some() || shorter.is_some()).then_some(CLASSMATE_RUN_TIMEOUT);
            let conditions = Conditions { wait: Wait::Long, is_cold: false, run_time: time };
            let Outcome::Failed(failure) = examiner.examine_under(case, conditions)? else {
                continue;
            };
            has_timed_out = failure.kind == Verdict::TimeLimit;
            if grounds.doubt_about(&failure).is_some() || (has_timed_out && time.is_some()) {
                continue;
            } else if fails.is_empty() {
                shorter = examiner
                    .confirm(*failure)?
                    .filter(|it| !it.may_be_invalid && !may_pass_under_pypy(examiner, it, &[]));
                fails.extend(shorter.is_some().then_some(index));
            } else {
                fails.push(index);
            }
        }
    }
    Ok((fails, shorter))
}
