//! A problem in use, shared by every program that is tested on it.

use std::path::Path;
use std::sync::{Arc, Once};
use std::time::Duration;

use twotone_exec::{Interrupt, Start};
use twotone_problem::{
    Call, Case, Difference, Helper, Judging, Origin, Problem, Reply, Test, Text,
};
use twotone_text::{Error, Lang, Result, message};

use crate::Clock;
use crate::cross_check::CrossCheck;
use crate::formats::Formats;
use crate::helpers::{Helpers, Sample, Slot};
use crate::oracle::{Expected, Oracle, Wait};

/// Answers inputs and judges outputs for any number of programs, and asks for each answer once.
pub struct Session<'a> {
    pub problem: &'a Problem,
    pub interrupt: &'a Interrupt,
    /// How processes start, except when a failure is being confirmed.
    pub(crate) start: Start,
    lang: Lang,
    pub(crate) helpers: Helpers<'a>,
    pub(crate) oracle: Oracle,
    /// The stored tests that are not among the helpers' samples.
    pub(crate) tests: Vec<Test>,
    has_all_stored_answers: Once,
    pub(crate) formats: Formats,
    pub(crate) cross_check: CrossCheck,
    /// Raised when no generator is worth building ahead any more.
    pub(crate) generator_builds: Interrupt,
}

impl<'a> Session<'a> {
    /// A session that has not read the stored tests. Its reasons are in `lang`.
    pub fn new(problem: &'a Problem, start: Start, lang: Lang, interrupt: &'a Interrupt) -> Self {
        let (helpers, oracle) = (Helpers::new(problem, interrupt), Oracle::new(problem));
        Self {
            problem,
            interrupt,
            start,
            lang,
            helpers,
            oracle,
            tests: Vec::new(),
            has_all_stored_answers: Once::new(),
            formats: Formats::new(problem),
            cross_check: CrossCheck::new(problem),
            generator_builds: interrupt.child(),
        }
    }

    pub fn with_clock(mut self, clock: Clock) -> Self {
        self.oracle.clock = clock;
        self
    }

    pub fn clock(&self) -> &Clock {
        &self.oracle.clock
    }

    /// Reads the samples, and holds the format and the helpers to them.
    pub fn with_tests(self) -> Result<Self> {
        let session = self.with_tests_unverified()?;
        session.verify_helpers().map(|()| session)
    }

    /// As [`Self::with_tests`], but the helpers are held to the samples when they are first needed.
    pub fn with_tests_unverified(mut self) -> Result<Self> {
        for test in self.problem.tests.read()? {
            let (true, Some(answer)) = (test.is_sample, &test.answer) else {
                if test.is_sample
                    && !self.problem.is_package
                    && !self.problem.judging.is_interactive()
                {
                    let path = Path::new(&test.name).with_extension("ans");
                    let help = message!("write it to `{}`", "`{}`에 적으세요", path.display());
                    return Err(Error::new(message!(
                        "the sample has no answer",
                        "예제에 정답이 없습니다"
                    ))
                    .in_file(test.name)
                    .with_help(help));
                }
                self.tests.push(test);
                continue;
            };
            let input = self.problem.clean(&test.input.read()?).map_err(|error| {
                error
                    .context(message!(
                        "the format does not fit this sample",
                        "입력 형식이 이 예제와 맞지 않습니다"
                    ))
                    .in_file(&test.name)
            })?;
            let answer = answer.read()?;
            self.oracle.store(&input, Text::Inline(answer.clone()));
            self.helpers.samples.push(Sample { name: test.name, input, answer });
        }
        Ok(self)
    }

    /// Leaves out, or reports, a helper that does not build or that fails a sample.
    pub fn verify_helpers(&self) -> Result<()> {
        self.helpers.verify(self.lang)
    }

    /// Reads stored test number `index`. `None` if it is left out.
    pub(crate) fn stored_case(&self, index: usize) -> Result<Option<Case>> {
        let Test { is_sample, input, answer, .. } = &self.tests[index];
        match input.read().and_then(|text| self.problem.clean(&text)) {
            Ok(input) => {
                answer.iter().for_each(|answer| self.oracle.store(&input, answer.clone()));
                Ok(Some(Case {
                    origin: if *is_sample { Origin::Sample } else { Origin::Test },
                    input,
                }))
            }
            Err(error) => self.helpers.leave_out(Slot::Test(index), error).map(|()| None),
        }
    }

    /// For an input that may be a copy of a stored test, and would otherwise lack that one's answer.
    /// A test that cannot be read is reported in its own turn.
    pub(crate) fn learn_stored_answers(&self) {
        self.has_all_stored_answers.call_once(|| {
            for Test { input, answer, .. } in &self.tests {
                if let Some(answer) = answer
                    && let Ok(input) = input.read().and_then(|text| self.problem.clean(&text))
                {
                    self.oracle.store(&input, answer.clone());
                }
            }
        });
    }

    pub fn has_reference(&self) -> bool {
        self.helpers.has_reference()
    }

    /// The parts of the problem that were left out or skipped so far, each with the reason.
    pub fn left_out(&self) -> Vec<Error> {
        self.helpers.faults()
    }

    /// What is known about the answer to a clean input.
    pub fn expected(&self, input: &str, wait: Wait) -> Result<Expected> {
        self.oracle.expected(&self.helpers, input, wait, self.call(wait))
    }

    /// The right answer to a clean input, or why there is none.
    pub fn answer(&self, input: &str) -> Result<Arc<str>> {
        match self.expected(input, Wait::Confirming)? {
            Expected::Answer(answer) => Ok(answer),
            Expected::Rejected(reason) => Err(Error::new(reason)),
            _ if self.has_reference() => Err(Error::new(message!(
                "the reference ran out of time or memory on this input",
                "정답 프로그램이 이 입력에서 시간이나 메모리를 초과했습니다"
            ))
            .with_help(message!(
                "try a smaller input, or name a faster --reference",
                "더 작은 입력을 쓰거나 더 빠른 --reference를 지정하세요"
            ))),
            _ => Err(self.left_out().pop().unwrap_or_else(|| {
                Error::new(message!(
                    "the problem has no reference to answer this input",
                    "이 입력의 답을 낼 정답 프로그램이 없습니다"
                ))
                .with_help(message!(
                    "name a right solution with --reference",
                    "맞는 풀이를 --reference로 지정하세요"
                ))
            })),
        }
    }

    /// The least CPU time that one of the first `count` references takes over an input, and that
    /// reference. `None` if none answers within `time`.
    pub fn time_reference(
        &self,
        input: &str,
        time: Duration,
        count: usize,
    ) -> Option<(Duration, Option<&Helper>)> {
        let call = Call { time: Some(time), ..self.call(Wait::Short) };
        let timed = |reference: Result<_>| {
            let (_, reference) = reference.ok()?;
            match self.helpers.ask(reference, input, None, call).ok()? {
                Reply::Answer(_, cpu) => Some((cpu, reference.helper())),
                Reply::Rejected(_) | Reply::TooSlow => None,
            }
        };
        self.helpers.references(call).take(count).filter_map(timed).min_by_key(|&(cpu, _)| cpu)
    }

    /// Why `output` is wrong, if it is. `answer` is one right output.
    pub fn check(
        &self,
        input: &str,
        output: &str,
        answer: &str,
        wait: Wait,
    ) -> Result<Option<Difference>> {
        self.helpers.check(input, output, answer, self.call(wait))
    }

    /// Why `output` is wrong, by the reference or else by the checker alone.
    pub fn judge(&self, input: &str, output: &str) -> Result<Option<Difference>> {
        if let Judging::Interactor(_, None) = self.problem.judging {
            return Err(Error::new(message!(
                "the problem is interactive, so an output cannot be judged by itself",
                "인터랙티브 문제여서 출력만으로는 채점할 수 없습니다"
            ))
            .with_help(message!(
                "`twotone test PROBLEM PROGRAM --input FILE` runs a program on one input",
                "`twotone test PROBLEM PROGRAM --input FILE`로 입력 하나에 프로그램을 실행할 수 있습니다"
            )));
        }
        self.learn_stored_answers();
        match (self.expected(input, Wait::Confirming)?, self.problem.judging.checker()) {
            (Expected::Unknown, Some(checker)) if self.helpers.checks_without_answer() => {
                checker.check(input, output, None, self.call(Wait::Confirming))
            }
            (Expected::Answer(answer), _) => self.check(input, output, &answer, Wait::Confirming),
            _ => self.check(input, output, &self.answer(input)?, Wait::Confirming),
        }
    }

    pub(crate) fn call(&self, wait: Wait) -> Call {
        let start = if wait == Wait::Confirming { Start::Cold } else { self.start };
        Call { start, time: None, lang: self.lang }
    }
}
