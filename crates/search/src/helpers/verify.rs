//! Holds the problem's programs to its samples.

use twotone_exec::Start;
use twotone_problem::{Call, Difference, FormatSource, Helper, Judging, Reference, Reply};
use twotone_text::{Error, Lang, Message, Result, message};

use super::{Helpers, Sample, Slot};
use crate::budget::HANG;

impl<'a> Helpers<'a> {
    /// Holds the validators, the checker and the first working reference to the samples, once.
    pub(crate) fn verify(&self, lang: Lang) -> Result<()> {
        let verify = || {
            self.verify_now(Call { start: Start::Cold, time: None, lang })?;
            // A statement may promise more than was read from it.
            if self.is_from_statement() {
                self.forgive_faults();
            }
            Ok(())
        };
        self.are_verified.get_or_init(verify).clone()
    }

    /// The name of a sample that a reference answers otherwise.
    pub(crate) fn sample_with_other_answer(&self) -> Option<String> {
        self.other_answers.lock().unwrap().first().map(|it| it.name.clone())
    }

    fn is_from_statement(&self) -> bool {
        matches!(self.problem.format, Some((_, FormatSource::Statement)))
    }

    /// A statement may allow several answers in words that were not understood.
    fn may_have_several_answers(&self) -> bool {
        match self.problem.judging {
            Judging::SeveralAnswers => true,
            Judging::Compare => self.is_from_statement(),
            Judging::Checker(_) | Judging::Interactor(..) => false,
        }
    }

    fn verify_now(&self, call: Call) -> Result<()> {
        // Without its checker, a right output could be called wrong.
        self.problem
            .judging
            .checker()
            .iter()
            .flat_map(|it| it.helper())
            .try_for_each(|it| it.build().map(drop))?;
        self.problem
            .judging
            .interactor()
            .iter()
            .try_for_each(|it| it.helper().build().map(drop))?;
        for (index, validator) in self.problem.validators.iter().enumerate() {
            let accepts = |sample: &Sample| match validator.objection(&sample.input, call) {
                Ok(None) => Ok(()),
                Ok(Some(reason)) => Err(rejected_sample(&reason).in_file(&sample.name)),
                Err(error) => Err(error),
            };
            let built = validator.helper().map_or(Ok(()), |it| it.build().map(drop));
            built
                .and_then(|()| self.samples.iter().try_for_each(accepts))
                .or_else(|it| self.leave_out(Slot::Validator(index), it))?;
        }
        if self.references(call).next().transpose()?.is_none()
            && let Some(checker) = self.problem.judging.checker()
        {
            let refuses =
                |it: &Sample| !matches!(checker.check(&it.input, &it.answer, None, call), Ok(None));
            if self.samples.iter().any(refuses) {
                self.record(
                    Slot::CheckerWithoutAnswer,
                    Error::new(message!(
                        "it refuses a sample's own answer",
                        "예제의 정답을 거부합니다"
                    )),
                    true,
                );
            }
        }
        Ok(())
    }

    /// The references in use, each held to the samples when it is first reached.
    pub(crate) fn references(
        &self,
        call: Call,
    ) -> impl Iterator<Item = Result<(Slot, &'a dyn Reference)>> {
        self.problem.references.iter().enumerate().filter_map(move |(index, reference)| {
            let slot = Slot::Reference(index);
            let verify = || {
                self.verify_reference(slot, &**reference, call)
                    .or_else(|it| self.leave_out(slot, it))
            };
            match self.verified[index].get_or_init(verify) {
                Ok(()) => self.is_in_use(slot).then_some(Ok((slot, &**reference))),
                Err(error) => Some(Err(error.clone())),
            }
        })
    }

    fn verify_reference(&self, slot: Slot, reference: &dyn Reference, call: Call) -> Result<()> {
        let name = reference
            .helper()
            .map_or(message!("the reference", "정답 프로그램"), Message::verbatim);
        reference.helper().map(Helper::build).transpose()?;
        let call = Call {
            start: Start::Cold,
            time: self.is_of_package(slot).then_some(HANG.max(self.problem.limits.time)),
            ..call
        };
        for Sample { name: file, input, answer } in &self.samples {
            let fault = match self
                .ask(reference, input, Some(answer), call)
                .map_err(|it| it.in_file(file))?
            {
                Reply::Answer(given, _) => {
                    match self.check(input, &given, answer, call).map_err(|it| it.in_file(file))? {
                        Some(_) if self.may_have_several_answers() && !given.trim().is_empty() => {
                            let other =
                                Sample { name: file.clone(), input: input.clone(), answer: given };
                            self.other_answers.lock().unwrap().push(other);
                            continue;
                        }
                        Some(Difference { reason, .. }) => Error::new(message!(
                            "{name} gets this sample wrong. {reason}",
                            "{name}이(가) 이 예제를 틀립니다. {reason}"
                        ))
                        .with_help(message!(
                            "mend one of the two, or add a checker if several answers are right",
                            "둘 중 하나를 고치세요. 정답이 여러 개라면 채점기를 추가하세요"
                        )),
                        None => continue,
                    }
                }
                Reply::Rejected(reason) => rejected_sample(&reason),
                Reply::TooSlow if self.is_of_package(slot) => Error::new(message!(
                    "{name} hangs on this sample",
                    "{name}이(가) 이 예제에서 끝나지 않습니다"
                )),
                // A brute force may be too slow for one sample, and good for small inputs.
                Reply::TooSlow => continue,
            };
            return Err(fault.in_file(file));
        }
        Ok(())
    }
}

fn rejected_sample(reason: &Message) -> Error {
    Error::new(message!("{reason}, which is a sample", "예제인데 {reason}")).with_help(message!(
        "mend the sample or the program that rejects it",
        "예제나 그것을 거부한 프로그램을 고치세요"
    ))
}
