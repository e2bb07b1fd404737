//! DOMjudge's own settings for a package.

use twotone_text::Result;

use super::Package;

pub(super) const FILE: &str = "domjudge-problem.ini";

/// Lines of `key = value`, where the value may be in quotes.
pub(super) struct Ini(String);

impl Ini {
    pub(super) fn read(package: &Package<'_>) -> Result<Self> {
        package.settings(FILE).map(Self)
    }

    /// The last value that the key is given, unless that is empty.
    pub(super) fn get(&self, key: &str) -> Option<&str> {
        let mut pairs = self.0.lines().rev().filter_map(|line| line.split_once('='));
        let value = pairs.find(|(name, _)| name.trim() == key)?.1.trim();
        let bare = match value.chars().next()? {
            mark @ ('\'' | '"') => value[1..].split(mark).next(),
            _ => value.split(';').next(),
        };
        bare.map(str::trim).filter(|it| !it.is_empty())
    }
}
