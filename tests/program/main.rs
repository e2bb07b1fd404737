//! Builds and runs real programs.

#![cfg(any(target_os = "linux", target_os = "macos"))]

mod cache;
mod commands;
mod compilers;
#[cfg(target_os = "linux")]
mod confinement;
mod endings;
mod faults;
mod java;
mod javascript;
mod languages;
mod optional_languages;
mod precompiled;
mod python;
#[path = "../common/signals.rs"]
mod signals;
mod support;
