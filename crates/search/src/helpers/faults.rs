//! What becomes of a role that fails.
//!
//! A fault in a program of the user's is an error. A package's role is left out, or the input is
//! skipped, and the report says so.

use std::sync::atomic::Ordering::Relaxed;

use twotone_problem::{Helper, Interactor};
use twotone_text::{Error, Message, Result};

use super::Helpers;

/// A role, by its place in the problem's list.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Slot {
    Reference(usize),
    Validator(usize),
    Generator(usize),
    Checker,
    CheckerWithoutAnswer,
    Interactor,
    Test(usize),
}

pub(super) struct Fault {
    first: Error,
    is_left_out: bool,
}

impl Helpers<'_> {
    /// From now on inputs may be ones that the helpers were never meant for.
    pub(crate) fn forgive_faults(&self) {
        self.forgives_all.store(true, Relaxed);
    }

    /// What was left out or skipped, each with its first fault.
    pub(crate) fn faults(&self) -> Vec<Error> {
        let faults = self.faults.lock().unwrap();
        let own = faults
            .iter()
            .filter(|(slot, _)| **slot != Slot::CheckerWithoutAnswer)
            .map(|(_, it)| &it.first);
        self.problem.left_out.iter().chain(own).cloned().collect()
    }

    pub(crate) fn fault(&self, slot: Slot) -> Option<Error> {
        Some(self.faults.lock().unwrap().get(&slot)?.first.clone())
    }

    /// Why a reference or a validator that is still in use gave no reply to some input.
    pub(crate) fn first_crash(&self) -> Option<Error> {
        let faults = self.faults.lock().unwrap();
        let mut crashes = faults.iter().filter(|(slot, fault)| {
            matches!(slot, Slot::Reference(_) | Slot::Validator(_)) && !fault.is_left_out
        });
        crashes.next().map(|(_, fault)| fault.first.clone())
    }

    pub(crate) fn is_in_use(&self, slot: Slot) -> bool {
        self.faults.lock().unwrap().get(&slot).is_none_or(|fault| !fault.is_left_out)
    }

    /// Goes on without the role, if the problem allows that.
    pub(crate) fn leave_out(&self, slot: Slot, error: Error) -> Result<()> {
        self.skip_reply(slot, error.clone())?;
        self.record(slot, error, true);
        Ok(())
    }

    /// Goes on without this one reply, if the problem allows that. Returns the reason.
    pub(crate) fn skip_reply(&self, slot: Slot, error: Error) -> Result<Message> {
        if !(self.is_of_package(slot) || self.forgives_all.load(Relaxed))
            || self.interrupt.is_raised()
        {
            return Err(error);
        }
        let reason = Message::verbatim(error.message());
        self.record(slot, error, false);
        Ok(reason)
    }

    /// A flag can put a program of the user's into a package.
    pub(super) fn is_of_package(&self, slot: Slot) -> bool {
        let problem = self.problem;
        let helper = match slot {
            Slot::Reference(index) => problem.references[index].helper(),
            Slot::Validator(index) => problem.validators[index].helper(),
            Slot::Generator(index) => problem.generators[index].helper(),
            Slot::Checker | Slot::CheckerWithoutAnswer => {
                problem.judging.checker().and_then(|it| it.helper())
            }
            Slot::Interactor => problem.judging.interactor().map(Interactor::helper),
            Slot::Test(_) => None,
        };
        problem.is_package && helper.is_none_or(Helper::is_confined)
    }

    pub(super) fn record(&self, slot: Slot, error: Error, is_left_out: bool) {
        tracing::debug!(?error, is_left_out, "a helper failed");
        let mut faults = self.faults.lock().unwrap();
        faults.entry(slot).or_insert(Fault { first: error, is_left_out }).is_left_out |=
            is_left_out;
    }
}
