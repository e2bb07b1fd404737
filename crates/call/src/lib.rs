//! A problem whose solution is a function, as on Programmers and LeetCode.
//!
//! Its input is the arguments, one JSON value a line, and its output is the result as JSON.
//!
//! ```
//! use twotone_call::{Parameter, Signature, Site, Type};
//!
//! let heights = Parameter { name: "heights".into(), kind: Type::list_of(Type::Integer) };
//! let signature = Signature::new(Site::Programmers, vec![heights], Type::Boolean);
//! assert_eq!(signature.to_string(), "solution(heights: [int]) -> bool");
//! assert!(signature.arguments("[3, 9]\n").is_ok());
//! assert!(signature.arguments("[3, \"9\"]\n").is_err());
//! ```

mod matching;
mod signature;
mod types;

pub use matching::Matching;
pub use serde_json::Value;
pub use signature::{Parameter, Signature, Site};
pub use types::Type;

/// The input that holds these arguments.
pub fn input_of(arguments: &[Value]) -> String {
    arguments.iter().map(|value| format!("{value}\n")).collect()
}
