//! One input, and where it came from.

use serde::{Serialize, Serializer};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Case {
    pub origin: Origin,
    pub input: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// The user named it on the command line.
    Given,
    /// An earlier failure.
    Saved,
    Sample,
    /// A stored test that is no sample.
    Test,
    /// A generator that is a program.
    Generator,
    /// A built-in problem's shape of this name.
    Shape(&'static str),
    /// One of the smallest inputs that the format allows.
    Smallest,
    Random,
    /// Drawn from the format, and about as large as it allows.
    Limits,
    /// An edited copy of an earlier input.
    Mutation,
}

impl Origin {
    /// The identifier in the command's JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Given => "input",
            Self::Saved => "saved",
            Self::Sample => "sample",
            Self::Test => "test",
            Self::Generator => "generator",
            Self::Shape(name) => name,
            Self::Smallest => "smallest",
            Self::Random => "random",
            Self::Limits => "limits",
            Self::Mutation => "mutation",
        }
    }

    /// Whether twotone made the input up, so that it is only as fair as the format is right.
    pub fn is_from_format(self) -> bool {
        matches!(self, Self::Smallest | Self::Random | Self::Limits | Self::Mutation)
    }
}

impl Serialize for Origin {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}
