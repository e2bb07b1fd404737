//! The real binary, end to end.
#![cfg(unix)]

mod browser;
mod collections;
mod conditions;
mod confinement;
mod docs;
mod doctor;
mod examples;
mod explaining;
mod exporting;
mod faults;
mod functions;
mod generating;
mod grading;
mod inconclusive;
mod inferring;
mod interactive;
mod judges;
mod kattis;
mod korean;
mod own_problems;
mod packages;
mod page;
mod practice;
mod promises;
mod puzzles;
mod screens;
#[path = "../common/signals.rs"]
mod signals;
mod slow;
mod solving;
mod statements;
mod support;
mod testing;
#[cfg(target_os = "linux")]
mod trace;
mod unconfined;
mod verdicts;
mod why;
