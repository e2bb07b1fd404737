//! Keeps the lines of a statement that were not read in its `.format` file, as comments.
//!
//! While one is there, no program is blamed on a made-up input.

use twotone_text::{escape, message};

const MARK: &str = "# unread:";

/// A description, and under it the lines that it does not hold.
pub fn with_unread(description: &str, unread: &[String]) -> String {
    let advice = message!(
        "# Write each line below as a rule, and then delete it.\n",
        "# 아래의 각 줄을 규칙으로 적은 뒤 그 줄을 지우세요.\n"
    );
    let lines = unread.iter().map(|line| format!("{MARK} {}\n", escape(line)));
    format!(
        "{description}{}{}",
        if unread.is_empty() { "" } else { &advice },
        lines.collect::<String>()
    )
}

pub(crate) fn unread_in(description: &str) -> Vec<String> {
    description
        .lines()
        .filter_map(|line| Some(line.trim().strip_prefix(MARK)?.trim().into()))
        .collect()
}
