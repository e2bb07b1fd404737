//! The language, tested through its public interface.

mod generating;
mod limits;
mod members;
mod mistakes;
mod properties;
mod python;
mod reading;
mod shrinking;
mod text;
mod values;

use twotone_format::Format;

/// Descriptions that use every construct between them, with limits low enough to test at.
fn descriptions() -> impl Iterator<Item = &'static str> {
    include_str!("descriptions.txt").split("\n\n")
}

fn parse(description: &str) -> Format {
    Format::parse(description).unwrap_or_else(|error| panic!("{error}\n{description}"))
}

/// The numbers on each line of a text.
fn numbers(text: &str) -> Vec<Vec<i128>> {
    text.lines().map(|line| line.split(' ').flat_map(str::parse).collect()).collect()
}
