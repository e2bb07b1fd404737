//! One line after the source calls the driver, which Python loads before it.

use std::io;
use std::path::PathBuf;

use twotone_call::{Signature, Site};

use super::Plan;
use crate::build_dir::BuildDir;

pub(super) const CALL: &str = "twotone_call(";

pub(super) fn write(plan: &Plan<'_>) -> String {
    let Plan { source, function, .. } = plan;
    let owner = if function.is_method { "Solution()." } else { "" };
    let is_in_place = match function.result.as_str() {
        "" => plan.signature.is_in_place,
        declared => declared == "None",
    };
    let (name, kinds) = (&function.name, plan.kinds());
    let [is_in_place, returns_node] = [is_in_place, plan.may_return_a_node()].map(literal);
    format!(
        "{source}\n\n{CALL}{owner}{name}, {kinds}, is_in_place={is_in_place}, returns_node={returns_node})\n"
    )
}

fn literal(truth: bool) -> &'static str {
    if truth { "True" } else { "False" }
}

/// Writes the driver as `sitecustomize`, and returns the folder to put on Python's path.
pub(crate) fn site_module(
    dir: &BuildDir,
    signature: &Signature,
    source: &str,
) -> io::Result<PathBuf> {
    let mut text = String::from(include_str!("driver.py"));
    if signature.site == Site::LeetCode {
        let wants_sorted = literal(source.contains("Sorted"));
        text += &format!("\nimport_as_leetcode_does(wants_sorted={wants_sorted})\n");
    }
    let folder = dir.folder().join("site");
    std::fs::create_dir_all(&folder)?;
    std::fs::write(folder.join("sitecustomize.py"), text).map(|()| folder)
}
