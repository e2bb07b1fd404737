//! A binary tree as two lists of one length, so that a format can generate and shrink it.
//!
//! Nodes take the free places for children in level order. A node's gap is how many places are left
//! empty before it. It is taken modulo the number of free places, so any gaps make a tree.

use twotone_call::Value;

/// The gaps and the values of a tree as LeetCode writes it.
pub(super) fn split(tree: &[Value], is_left_to_right: bool) -> (Vec<usize>, Vec<&Value>) {
    let runs = tree.split_inclusive(|it| !it.is_null());
    let nodes =
        runs.filter_map(|run| Some((run.len() - 1, run.last().filter(|it| !it.is_null())?)));
    let (gaps, values): (Vec<_>, Vec<_>) = nodes.unzip();
    let order = is_left_to_right.then(|| left_to_right(&places(&gaps)));
    (gaps, order.map_or(values.clone(), |order| order.iter().map(|&node| values[node]).collect()))
}

/// The entries of the tree as LeetCode writes it.
pub(super) fn join<'a>(gaps: &[usize], values: &[&'a str], is_left_to_right: bool) -> Vec<&'a str> {
    let places = places(gaps);
    let order = if is_left_to_right { left_to_right(&places) } else { (0..places.len()).collect() };
    let mut entries = vec!["null"; places.last().map_or(0, |last| last + 1)];
    order.iter().zip(values).for_each(|(&node, value)| entries[places[node]] = value);
    entries
}

/// Where each node stands. The children of node `n` may stand at `2n + 1` and `2n + 2`.
fn places(gaps: &[usize]) -> Vec<usize> {
    let mut next = 0;
    let place = |(node, gap): (usize, &usize)| {
        next += gap % (2 * node + 1 - next) + 1;
        next - 1
    };
    gaps.iter().enumerate().map(place).collect()
}

fn left_to_right(places: &[usize]) -> Vec<usize> {
    let node_at = |place| places.binary_search(&place).ok();
    let (mut order, mut above, mut next) = (Vec::new(), Vec::new(), node_at(0));
    loop {
        above.extend(std::iter::successors(next, |node| node_at(2 * node + 1)));
        let Some(node) = above.pop() else { return order };
        order.push(node);
        next = node_at(2 * node + 2);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_gaps_make_a_tree_that_reads_back() {
        for (code, is_left_to_right) in (0..625).flat_map(|code| [(code, false), (code, true)]) {
            let gaps = [1, 5, 25, 125].map(|unit| code / unit % 5);
            let text = join(&gaps, &["1", "2", "3", "4"], is_left_to_right).join(",");
            let tree: Value = serde_json::from_str(&format!("[{text}]")).unwrap();
            assert!(twotone_call::Type::Tree.holds(&tree), "{text}");
            let (gaps, values) = split(tree.as_array().unwrap(), is_left_to_right);
            assert_eq!(values, [1, 2, 3, 4].map(Value::from).each_ref());
            assert_eq!(join(&gaps, &["1", "2", "3", "4"], is_left_to_right).join(","), text);
        }
    }

    #[test]
    fn sorted_values_from_left_to_right_make_a_search_tree() {
        assert_eq!(join(&[0, 0, 0, 1], &["1", "2", "3", "4"], true), ["3", "1", "4", "null", "2"]);
    }
}
