//! A package's input validators, which each group of tests may call with arguments of its own.

use std::path::Path;
use std::sync::Arc;

use serde_json::Value;
use twotone_text::{Message, Result};

use super::{Data, Programs, words};
use crate::{Call, Helper, Problem, Role, Text, Validator};

pub(super) fn add(problem: &mut Problem, programs: &Programs<'_>, data: &Data) -> Result<()> {
    let mut members = Vec::new();
    for folder in ["input_validators", "input_format_validators"] {
        for path in programs.in_folder(folder)? {
            match programs.open(Role::Validator, &path, problem) {
                Ok(helper) => members.push(Member::new(helper, &path, data)),
                Err(error) => {
                    problem.lacks_a_validator = true;
                    problem.left_out.push(error);
                }
            }
        }
    }
    let groups: Arc<[_]> = data.input_args.iter().map(|it| it.samples.clone()).collect();
    let members: Arc<[_]> = members.into();
    for index in 0..members.len() {
        let (members, groups) = (members.clone(), groups.clone());
        problem.validators.push(Box::new(ByGroup { members, index, groups }));
    }
    Ok(())
}

struct Member {
    helper: Helper,
    /// For each group.
    arguments: Vec<Vec<String>>,
}

impl Member {
    fn new(mut helper: Helper, path: &Path, data: &Data) -> Self {
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        let own = |all: &Value| {
            words(
                all.get(&*name)
                    .or(all.get("flags").filter(|_| all["name"] == *name))
                    .unwrap_or(all),
            )
        };
        let arguments: Vec<_> = data.input_args.iter().map(|it| own(&it.arguments)).collect();
        // Inference looks for the limits in these.
        helper.arguments = arguments.concat();
        Self { helper, arguments }
    }
}

/// An input is valid if all the validators accept it for one and the same group. So each of them
/// wants a group for which both it and those before it do.
struct ByGroup {
    members: Arc<[Member]>,
    index: usize,
    /// For each group, the only inputs that it stands for, if it does not stand for all.
    groups: Arc<[Option<Vec<Text>>]>,
}

impl Validator for ByGroup {
    fn objection(&self, input: &str, call: Call) -> Result<Option<Message>> {
        let is_input = |sample: &Text| {
            sample.read().is_ok_and(|it| it.split_whitespace().eq(input.split_whitespace()))
        };
        let mut first = None;
        for (group, samples) in self.groups.iter().enumerate() {
            if samples.as_ref().is_some_and(|it| !it.iter().any(is_input)) {
                continue;
            }
            let ask = |it: &Member| it.helper.objection_under(&it.arguments[group], input, call);
            // With one group, they have been asked. One that breaks is reported in its own turn.
            let earlier = &self.members[..if self.groups.len() > 1 { self.index } else { 0 }];
            match ask(&self.members[self.index])?
                .or_else(|| earlier.iter().find_map(|it| ask(it).ok()?))
            {
                Some(objection) => first = first.or(Some(objection)),
                None => return Ok(None),
            }
        }
        Ok(first)
    }

    fn helper(&self) -> Option<&Helper> {
        Some(&self.members[self.index].helper)
    }
}
