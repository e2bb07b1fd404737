//! The input-format language.
