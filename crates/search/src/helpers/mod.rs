//! Asks the problem's roles for answers and judgements.

mod faults;
mod generators;
mod verify;

use std::collections::{BTreeMap, HashSet};
use std::sync::atomic::AtomicBool;
use std::sync::{Mutex, OnceLock};

use twotone_exec::Interrupt;
use twotone_problem::{Call, Difference, Helper, Interactor, Problem, Reference, Reply, Validator};
use twotone_text::{Error, Message, Result};

use self::faults::Fault;
pub(crate) use self::faults::Slot;

pub(crate) struct Sample {
    pub(crate) name: String,
    pub(crate) input: String,
    pub(crate) answer: String,
}

pub(crate) enum Judgement {
    Right,
    Wrong(Difference),
    /// Nothing could tell.
    Unjudged,
    /// The checker could not tell, for this fault.
    Broken(Error),
}

pub(crate) struct Helpers<'a> {
    pub(crate) problem: &'a Problem,
    interrupt: &'a Interrupt,
    /// Whether even the user's own helpers are forgiven their faults.
    forgives_all: AtomicBool,
    /// Their inputs have been through `Problem::clean`.
    pub(crate) samples: Vec<Sample>,
    /// The samples that a reference answers otherwise, where several answers may be right.
    other_answers: Mutex<Vec<Sample>>,
    /// Whether the validators, the checker and the first reference have been held to the samples.
    are_verified: OnceLock<Result<()>>,
    faults: Mutex<BTreeMap<Slot, Fault>>,
    /// Whether each reference has been held to the samples.
    verified: Vec<OnceLock<Result<()>>>,
    /// For each generator that is a program: how often it ran, and its different outputs.
    variety: Mutex<BTreeMap<usize, (usize, HashSet<u128>)>>,
}

impl<'a> Helpers<'a> {
    pub(crate) fn new(problem: &'a Problem, interrupt: &'a Interrupt) -> Self {
        let (forgives_all, samples, other_answers, are_verified, faults, variety) =
            Default::default();
        let verified = problem.references.iter().map(|_| OnceLock::new()).collect();
        Self {
            problem,
            interrupt,
            forgives_all,
            samples,
            other_answers,
            are_verified,
            faults,
            verified,
            variety,
        }
    }

    /// The programs that judge inputs and outputs, the slowest to build first.
    pub(crate) fn judges(&self) -> impl Iterator<Item = &'a Helper> {
        let Problem { references, validators, judging, .. } = self.problem;
        (judging.checker().map(|it| it.helper()).into_iter())
            .chain([judging.interactor().map(Interactor::helper)])
            .chain(validators.iter().map(|it| it.helper()))
            .chain(references.iter().take(1).map(|it| it.helper()))
            .flatten()
    }

    pub(crate) fn generator_programs(&self) -> impl Iterator<Item = &'a Helper> {
        self.problem.generators.iter().filter_map(|it| it.helper())
    }

    /// The first that is in use.
    pub(crate) fn first_reference(&self) -> Option<&'a dyn Reference> {
        let mut all = self.problem.references.iter().enumerate();
        all.find(|(index, _)| self.is_in_use(Slot::Reference(*index))).map(|(_, it)| &**it)
    }

    pub(crate) fn has_reference(&self) -> bool {
        self.first_reference().is_some()
    }

    /// Those in use.
    pub(crate) fn validators(&self) -> impl Iterator<Item = &'a dyn Validator> {
        let all = self.problem.validators.iter().enumerate();
        all.filter(|(index, _)| self.is_in_use(Slot::Validator(*index))).map(|(_, it)| &**it)
    }

    pub(crate) fn checks_without_answer(&self) -> bool {
        self.problem.judging.checker().is_some()
            && !self.has_reference()
            && self.is_in_use(Slot::CheckerWithoutAnswer)
    }

    /// Why an input must not be used, if a validator knows a reason.
    pub(crate) fn objection(&self, input: &str, call: Call) -> Result<Option<Message>> {
        for (index, validator) in self.problem.validators.iter().enumerate() {
            let slot = Slot::Validator(index);
            match self.is_in_use(slot).then(|| validator.objection(input, call)) {
                None | Some(Ok(None)) => {}
                Some(Ok(objection)) => return Ok(objection),
                Some(Err(error)) => return self.skip_reply(slot, error).map(Some),
            }
        }
        Ok(None)
    }

    /// The reply of the first reference that does not crash. `None` if there is no reference.
    pub(crate) fn answer(&self, input: &str, call: Call) -> Result<Option<Reply>> {
        let mut crash = None;
        for reference in self.references(call) {
            let (slot, reference) = reference?;
            match self.ask(reference, input, None, call) {
                Ok(reply) => return Ok(Some(reply)),
                Err(error) => crash = Some(self.skip_reply(slot, error)?),
            }
        }
        Ok(crash.map(Reply::Rejected))
    }

    /// In an interactive problem the reference talks to the interactor, which may want a `stored`
    /// answer, and the reply is what the interactor wrote down.
    pub(crate) fn ask(
        &self,
        reference: &dyn Reference,
        input: &str,
        stored: Option<&str>,
        call: Call,
    ) -> Result<Reply> {
        match (self.problem.judging.interactor(), reference.helper()) {
            (Some(interactor), Some(reference)) => {
                interactor.answer_by(reference, input, stored, call)
            }
            _ => reference.answer(input, call),
        }
    }

    pub(crate) fn check(
        &self,
        input: &str,
        output: &str,
        answer: &str,
        call: Call,
    ) -> Result<Option<Difference>> {
        match self.problem.judging.checker() {
            Some(checker) => checker.check(input, output, Some(answer), call),
            None if self.problem.judging.is_interactive() => Ok(None),
            None => {
                let differs =
                    |answer: &str| self.problem.comparison.difference(output, answer, call.lang);
                let is_other = |it: &Sample| it.input == input && differs(&it.answer).is_none();
                Ok(differs(answer)
                    .filter(|_| !self.other_answers.lock().unwrap().iter().any(is_other)))
            }
        }
    }

    /// As [`Self::check`], where there may be no answer and the checker may fail.
    pub(crate) fn judge(
        &self,
        input: &str,
        output: &str,
        answer: Option<&str>,
        call: Call,
    ) -> Result<Judgement> {
        let checked = match (answer, self.problem.judging.checker()) {
            (Some(answer), _) => self.check(input, output, answer, call),
            (None, None) if self.problem.judging.is_interactive() => Ok(None),
            (None, Some(checker)) if self.checks_without_answer() => {
                checker.check(input, output, None, call)
            }
            (None, _) => return Ok(Judgement::Unjudged),
        };
        let error = match checked {
            Ok(difference) => return Ok(difference.map_or(Judgement::Right, Judgement::Wrong)),
            Err(error) => error,
        };
        let Some(answer) = answer else {
            // With no sample to try it on, the missing answer may be what it fails for.
            self.record(Slot::CheckerWithoutAnswer, error.clone(), self.samples.is_empty());
            return Ok(Judgement::Broken(error));
        };
        self.skip_reply(Slot::Checker, error.clone())?;
        let is_the_answer = self.problem.comparison.difference(output, answer, call.lang).is_none();
        Ok(if is_the_answer { Judgement::Right } else { Judgement::Broken(error) })
    }
}
