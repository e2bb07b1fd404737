//! The inputs that are known to be valid: those given, and those that refuted a narrow reading.

use crate::layout::{self, Layout};

/// Examples beyond this total get no format.
const MAX_BYTES: usize = 1 << 28;

/// A valid input that the examples gave no hint of.
pub(crate) struct Discovery {
    pub(crate) input: String,
    /// A line of it that is one string, spaces and all.
    pub(crate) text_line: Option<String>,
}

impl From<String> for Discovery {
    fn from(input: String) -> Self {
        Self { input, text_line: None }
    }
}

pub(crate) struct Examples<'a> {
    given: &'a [String],
    discoveries: Vec<Discovery>,
    /// Those that fit all the examples, likeliest first. Never empty.
    pub(crate) layouts: Vec<Layout>,
}

impl<'a> Examples<'a> {
    /// `None` if no layout fits them.
    pub(crate) fn new(given: &'a [String]) -> Option<Self> {
        let is_blank = given.iter().all(|example| example.trim().is_empty());
        if is_blank || given.iter().map(String::len).sum::<usize>() > MAX_BYTES {
            return None;
        }
        let examples = Self { given, discoveries: Vec::new(), layouts: Vec::new() };
        Some(Self { layouts: examples.fitting_layouts()?, ..examples })
    }

    /// Smallest first.
    pub(crate) fn texts(&self) -> Vec<&str> {
        let all = self.given.iter().chain(self.discoveries.iter().map(|it| &it.input));
        let mut texts = Vec::from_iter(all.map(String::as_str));
        texts.sort_by_key(|text| (text.len(), *text));
        texts.dedup();
        texts
    }

    /// Takes in each discovery with which some layout still fits, and says whether there was any.
    pub(crate) fn add(&mut self, discoveries: Vec<Discovery>) -> bool {
        let before = self.discoveries.len();
        for discovery in discoveries {
            tracing::debug!(discovery.input, "a narrow reading is refuted");
            self.discoveries.push(discovery);
            match self.fitting_layouts() {
                Some(layouts) => self.layouts = layouts,
                None => _ = self.discoveries.pop(),
            }
        }
        self.discoveries.len() > before
    }

    fn fitting_layouts(&self) -> Option<Vec<Layout>> {
        let text_lines = self.discoveries.iter().filter_map(|it| it.text_line.as_deref());
        let layouts = layout::candidates(&self.texts(), &Vec::from_iter(text_lines));
        (!layouts.is_empty()).then_some(layouts)
    }
}
