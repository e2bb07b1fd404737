//! How a problem tells a right output from a wrong one.

use crate::{Checker, Interactor};

#[derive(Default)]
pub enum Judging {
    /// By the problem's comparison with one right answer.
    #[default]
    Compare,
    /// Several outputs are right and there is no checker, so the comparison can only accept.
    SeveralAnswers,
    Checker(Box<dyn Checker>),
    /// The program talks with this one and never sees the input. A checker, if there is one, reads
    /// what the interactor wrote down.
    Interactor(Box<Interactor>, Option<Box<dyn Checker>>),
}

impl Judging {
    pub fn checker(&self) -> Option<&dyn Checker> {
        match self {
            Self::Checker(checker) | Self::Interactor(_, Some(checker)) => Some(&**checker),
            _ => None,
        }
    }

    pub fn interactor(&self) -> Option<&Interactor> {
        match self {
            Self::Interactor(interactor, _) => Some(interactor),
            _ => None,
        }
    }

    pub fn has_several_answers(&self) -> bool {
        matches!(self, Self::SeveralAnswers)
    }

    pub fn is_interactive(&self) -> bool {
        matches!(self, Self::Interactor(..))
    }

    /// Keeps the interactor, if there is one.
    pub(crate) fn set_checker(&mut self, checker: Box<dyn Checker>) {
        match self {
            Self::Interactor(_, slot) => *slot = Some(checker),
            _ => *self = Self::Checker(checker),
        }
    }

    /// Keeps the checker, if there is one.
    pub(crate) fn set_interactor(&mut self, interactor: Interactor) {
        let checker = match std::mem::take(self) {
            Self::Checker(checker) => Some(checker),
            Self::Interactor(_, checker) => checker,
            Self::Compare | Self::SeveralAnswers => None,
        };
        *self = Self::Interactor(Box::new(interactor), checker);
    }
}
