//! One run of `twotone test` as a call: [`run`] takes a [`Request`], tells of each [`Event`], and
//! returns a [`Report`]. It prints nothing.

mod counterexample;
mod error;
mod explain;
mod report;
mod request;
mod run;
mod saved;

pub use counterexample::{Counterexample, Said};
pub use error::ErrorJson;
pub use report::{FailureReport, Report, reasons_for_leaving_out};
pub use request::{Analysis, Event, Request};
pub use run::run;
pub use saved::SavedFailures;
