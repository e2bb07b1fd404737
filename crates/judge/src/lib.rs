//! Builds and runs programs.
