//! A copy of a nearby statement, since what one branch lacks is often written in another.

use tree_sitter::Node;

use super::Editor;
use super::Priority::Fourth;
use crate::syntax::{ancestors, is_block, is_statement, line_of, parts, reads_input};

const MAX_BORROWED: usize = 3;
const MAX_LINES_AWAY: usize = 20;

impl Editor<'_> {
    /// Puts each of the nearest statements at the start of a block.
    pub(super) fn borrow(&mut self, block: Node<'_>, statements: &[Node<'_>]) {
        // A lambda may not use the variables around it.
        if !is_block(block) || ancestors(block).any(|it| it.kind() == "lambda_expression") {
            return;
        }
        let Some(first) = parts(block).first().copied().filter(|&it| is_statement(it)) else {
            return;
        };
        let distance = |it: &Node<'_>| line_of(*it).abs_diff(line_of(first));
        let mut near = statements.to_vec();
        near.retain(|it| distance(it) <= MAX_LINES_AWAY && *it != first);
        near.sort_by_key(distance);
        let fits = |&it: &Node<'_>| {
            let text = self.text(it);
            !text.contains('\n')
                && !reads_input(text)
                && !self.syntax.prints(it)
                && self.can_stand_at(it, first)
        };
        for other in Vec::from_iter(near.into_iter().filter(fits).take(MAX_BORROWED)) {
            self.push_changes([self.before(first, self.text(other))], Fourth, None);
        }
    }
}
