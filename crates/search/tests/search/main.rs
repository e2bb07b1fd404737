//! The search and the shrink loop, with functions in place of processes.

mod searching;
mod shrinking;
mod slowness;
mod support;
mod verdicts;
