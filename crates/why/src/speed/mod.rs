//! Why a program is slow or large: the line, how its time grows, and the usual cause.

mod cause;
mod growth;
mod margin;
mod profile;
mod request;

use std::collections::BTreeMap;
use std::time::Duration;

use serde::Serialize;
use twotone_build::{Background, Program};
use twotone_search::{CostlyInput, Session};

pub use self::cause::{Cause, Operation};
pub use self::growth::{Growth, Measurement};
pub use self::margin::may_be_too_slow;
use crate::Source;
use crate::crash::Crash;
use crate::deadline::Deadline;
use crate::syntax::Syntax;

/// An input that costs a program too much.
pub struct SpeedInquiry<'a> {
    pub session: &'a Session<'a>,
    pub program: &'a Program,
    /// `None` for an executable or a command, of which only the growth can be measured.
    pub source: Option<&'a Source>,
    pub input: &'a CostlyInput,
    pub resource: Resource<'a>,
    pub budget: Duration,
}

#[derive(Clone, Copy)]
pub enum Resource<'a> {
    Time,
    /// With the standard error of the run that ran out of it.
    Memory(&'a [u8]),
}

/// The names are those of the command's JSON.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Speed {
    pub line: Option<usize>,
    /// k, where the time grows as size^k.
    pub growth: Option<f64>,
    pub hint: Option<Cause>,
    /// The path of the input.
    pub saved: Option<String>,
    #[serde(skip)]
    pub hot_line: Option<HotLine>,
    #[serde(skip)]
    pub measured: Option<Growth>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct HotLine {
    pub line: usize,
    pub source: String,
    /// Of the time, or of the memory. `None` for the line on which memory was refused.
    pub share: Option<f64>,
    /// The same for every line that had a share.
    pub shares: BTreeMap<usize, f64>,
    /// The megabytes that were refused on the line, where that is known.
    pub asked_mb: Option<u64>,
    /// How long a step on the line took on average. A long one is spent inside a library.
    pub(crate) step: Duration,
}

/// Returns what was found by the end of the budget, or by an interrupt.
pub fn explain_speed(inquiry: &SpeedInquiry<'_>) -> Speed {
    let syntax = inquiry.source.and_then(Syntax::of);
    let (hot_line, measured) =
        Deadline::watch(inquiry.budget, inquiry.session.interrupt, |deadline| {
            std::thread::scope(|scope| {
                let is_time = matches!(inquiry.resource, Resource::Time);
                let measured =
                    scope.spawn(move || is_time.then(|| growth::measure(inquiry, deadline))?);
                let mut hot_line = hot_line(inquiry, syntax.as_ref(), deadline);
                if let Some(refused) = hot_line.as_mut().filter(|it| it.share.is_none()) {
                    refused.asked_mb =
                        request::megabytes(inquiry, syntax.as_ref(), refused.line, deadline);
                }
                (hot_line, measured.join().expect("measuring does not panic"))
            })
        });
    Speed {
        line: hot_line.as_ref().map(|it| it.line),
        growth: measured.as_ref().map(|it| (it.exponent * 10.0).round() / 10.0),
        hint: cause::find(inquiry, syntax.as_ref(), hot_line.as_ref(), measured.as_ref()),
        saved: None,
        hot_line,
        measured,
    }
}

fn hot_line(
    inquiry: &SpeedInquiry<'_>,
    syntax: Option<&Syntax<'_>>,
    deadline: &Deadline,
) -> Option<HotLine> {
    let source = inquiry.source?;
    if let Resource::Memory(stderr) = inquiry.resource {
        let stderr = String::from_utf8_lossy(stderr);
        if let Some(line) = Crash::parse(&stderr, source.language, &source.file_name()).line {
            return HotLine::new(source, line, None, Duration::ZERO);
        }
    }
    // Waiting for one precompiled header could use up the budget.
    Background::during(|background| {
        profile::hot_line(inquiry, &source.with_background(background), syntax?, deadline)
    })
}

impl Speed {
    /// Whether the cause is how the program goes about its task, and not a slip.
    pub fn blames_the_method(&self) -> bool {
        self.hint.map_or(self.growth.is_some(), |cause| cause != Cause::EndlessLoop)
    }
}

impl HotLine {
    fn new(source: &Source, line: usize, share: Option<f64>, step: Duration) -> Option<Self> {
        Some(Self {
            line,
            source: source.line(line)?.into(),
            share,
            shares: BTreeMap::new(),
            asked_mb: None,
            step,
        })
    }
}
