//! The twotone command.

fn main() {}
