//! The driver follows the source, in a scope of its own.

use super::Plan;

const NODES: [(&str, &str); 2] = [
    (
        "TreeNode",
        "function TreeNode(val = 0, left = null, right = null) { Object.assign(this, { val, left, right }); }\n",
    ),
    (
        "ListNode",
        "function ListNode(val = 0, next = null) { Object.assign(this, { val, next }); }\n",
    ),
];

pub(super) fn write(plan: &Plan<'_>) -> String {
    let Plan { source, function, signature, outline, .. } = plan;
    let is_missing = |class| plan.needs(class) || plan.passes(class) && !outline.defines(class);
    let nodes = String::from_iter(NODES.iter().filter(|it| is_missing(it.0)).map(|it| it.1));
    let driver = include_str!("driver.js").trim_end().trim_end_matches(';');
    let (name, kinds) = (&function.name, plan.kinds());
    let (is_in_place, is_node) = (signature.is_in_place, plan.may_return_a_node());
    format!("{source}\n;\n{nodes}{driver}({name}, {kinds}, {is_in_place}, {is_node});\n")
}
