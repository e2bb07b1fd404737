//! Writes a layout and its rules in the format language.

use super::{BlockId, Item, Layout, Part, ROOT};
use crate::formula::Expr;

const INDENT: &str = "    ";

impl Layout {
    /// Each rule goes under the `where` of its block.
    pub(crate) fn describe(&self, rules: &[(BlockId, String)]) -> String {
        self.block_lines(&self.parts, ROOT, rules).into_iter().map(|line| line + "\n").collect()
    }

    fn block_lines(
        &self,
        parts: &[Part],
        block: BlockId,
        rules: &[(BlockId, String)],
    ) -> Vec<String> {
        let mut lines = Vec::from_iter(parts.iter().flat_map(|part| self.part_lines(part, rules)));
        let mut own = rules.iter().filter(|rule| rule.0 == block).peekable();
        lines.extend(own.peek().map(|_| "where".to_owned()));
        lines.extend(own.map(|rule| rule.1.clone()));
        lines
    }

    fn part_lines(&self, part: &Part, rules: &[(BlockId, String)]) -> Vec<String> {
        let (head, body) = match part {
            Part::Line(items) => return vec![self.line_text(items)],
            Part::Either(lines) => {
                ("either:".into(), lines.iter().map(|it| self.line_text(it)).collect())
            }
            Part::Repeat { count, block, body } => {
                (format!("{count} times:"), self.block_lines(body, *block, rules))
            }
        };
        match &body[..] {
            [only] if matches!(part, Part::Repeat { .. }) => vec![format!("{head} {only}")],
            _ => [head]
                .into_iter()
                .chain(body.iter().map(|line| format!("{INDENT}{line}")))
                .collect(),
        }
    }

    fn line_text(&self, items: &[Item]) -> String {
        let name = |&id: &usize| self.variables[id].name.clone();
        let text = |item: &Item| match item {
            Item::Literal(digits) if digits.parse::<u32>().is_ok() => digits.clone(),
            Item::Literal(text) => Expr::text(text).to_string(),
            Item::Value(id) => name(id),
            Item::List(ids, count) => match &ids[..] {
                [id] if self.variables[*id].is_joined => name(id),
                [id] => format!("{}[{count}]", name(id)),
                _ => format!("({})[{count}]", Vec::from_iter(ids.iter().map(name)).join(" ")),
            },
        };
        Vec::from_iter(items.iter().map(text)).join(" ")
    }
}
