//! A [`Problem`] is a plain struct of roles. A loader fills it, and a setting replaces a field.
//!
//! Loading runs nothing: a role that is a program is built when it is first needed.

mod call;
mod case;
pub mod collection;
mod compare;
mod crash;
mod difference;
mod download;
pub mod export;
mod folder;
mod helper;
mod interactor;
mod judge;
mod judging;
mod layouts;
mod plain_link;
mod problem;
mod program_roles;
mod python2;
mod roles;
mod samples;
mod secrecy;
mod settings;
mod time_rule;
mod unread;

pub use call::Call;
pub use case::{Case, Origin};
pub use compare::{Comparison, Spacing, Tolerance};
pub use difference::Difference;
pub use helper::{Helper, Role};
pub use interactor::{Interaction, Interactor};
pub use judge::Judge;
pub use judging::Judging;
pub use layouts::{is_statement, load, problem_beside, read_function_statement, read_statement};
pub use problem::{FormatSource, Problem};
pub use roles::{Checker, Generator, Reference, Reply, Test, TestSet, Text, Validator};
pub use secrecy::Secrecy;
pub use settings::Settings;
pub use time_rule::TimeRule;
pub use twotone_statement::Statement;
pub use unread::with_unread;
