//! A problem whose solution is a function, from its statement.

use std::path::Path;
use std::time::Duration;

use twotone_build::Allowance;
use twotone_call::Site;
use twotone_exec::Limits;
use twotone_statement::FunctionStatement;

use crate::{FormatSource, Judging, Problem, Test, Text};

/// Programmers gives every language this for its tests of accuracy.
const PROGRAMMERS_TIME: Duration = Duration::from_secs(10);
/// LeetCode publishes no limits. Slow languages get more than this.
const LEETCODE_TIME: Duration = Duration::from_secs(3);
const MEMORY_MB: u64 = 1024;

impl Problem {
    /// `path` is the statement's file.
    pub(super) fn from_function(path: &Path, statement: FunctionStatement) -> Self {
        let FunctionStatement { title, signature, samples, format, unread, matching, .. } =
            statement;
        let mut problem = Self::new(path.file_stem().unwrap_or_default().to_string_lossy());
        let is_leetcode = signature.site == Site::LeetCode;
        let time = if is_leetcode { LEETCODE_TIME } else { PROGRAMMERS_TIME };
        problem.comparison.values = Some(matching);
        let tests = (1..).zip(samples).map(|(number, sample)| {
            let name = format!("{}#{number}", path.display());
            Test::sample(name, Text::Inline(sample.input), Text::Inline(sample.answer))
        });
        Self {
            title,
            unread,
            signature: Some(signature),
            limits: Limits { time, memory_mb: MEMORY_MB },
            allowance: Allowance {
                extra_time: is_leetcode,
                extra_memory: false,
                ..problem.allowance
            },
            format: format.map(|(_, format)| (format, FormatSource::Statement)),
            tests: Box::new(Vec::from_iter(tests)),
            judging: if statement.has_several_answers {
                Judging::SeveralAnswers
            } else {
                Judging::Compare
            },
            ..problem
        }
    }
}
