//! The values that `{{name}}` and `{{name.variant}}` stand for in a package's files.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;

use super::text;

#[derive(Default, Deserialize)]
pub(super) struct Constants(BTreeMap<String, Value>);

impl Constants {
    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Braces around anything but a defined name stay as they are.
    pub(super) fn put_into(&self, mut source: &str) -> String {
        let mut result = String::new();
        while let Some((before, after)) = source.split_once("}}") {
            match before.rsplit_once("{{").and_then(|(head, name)| Some((head, self.get(name)?))) {
                Some((head, value)) => result.extend([head, &value]),
                None => result.extend([before, "}}"]),
            }
            source = after;
        }
        result + source
    }

    fn get(&self, sequence: &str) -> Option<String> {
        let (name, variant) = sequence.split_once('.').unwrap_or((sequence, "value"));
        match self.0.get(name)? {
            Value::Object(variants) => variants.get(variant).map(text),
            scalar => (variant == "value").then(|| text(scalar)),
        }
    }
}
