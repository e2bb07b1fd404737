//! The search, the shrink loop and the diagnosis, with functions in place of processes.

mod diagnosing;
mod searching;
mod shrinking;
mod toy;
