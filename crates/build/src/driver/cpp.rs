//! The driver precedes the source, out of reach of its macros, and deduces the function's types.

use super::Plan;

const EVERYTHING: &str = "#include <bits/stdc++.h>\n";

const NODES: [(&str, &str); 2] = [
    (
        "TreeNode",
        "struct TreeNode { int val; TreeNode *left, *right; TreeNode(int v = 0, TreeNode *l = nullptr, \
         TreeNode *r = nullptr) : val(v), left(l), right(r) {} };\n",
    ),
    (
        "ListNode",
        "struct ListNode { int val; ListNode *next; ListNode(int v = 0, ListNode *n = nullptr) \
         : val(v), next(n) {} };\n",
    ),
];

pub(super) fn write(plan: &Plan<'_>) -> String {
    let Plan { source, function, .. } = plan;
    // Programmers includes nothing, and more headers would clash with more of the source's names.
    let mut text = String::new();
    if plan.is_for_leetcode() || source.contains("bits/stdc++.h") {
        text += EVERYTHING;
    }
    text += include_str!("driver.hpp");
    if plan.is_for_leetcode() {
        text += "using namespace std;\n";
    }
    text.extend(NODES.iter().filter(|it| plan.needs(it.0)).map(|it| it.1));

    let path = plan.path.display().to_string().replace('\\', r"\\").replace('"', "\\\"");
    let callee = match function.is_method {
        true => format!("*new Solution(), &Solution::{}", function.name),
        false => format!("&::{}", function.name),
    };
    format!(
        "{text}#define main twotone_unused_main\n#line 1 \"{path}\"\n{source}\n\n\
         #line 1 \"driver\"\n#undef main\nsigned main() {{ twotone::twotone_call({callee}); }}\n"
    )
}
