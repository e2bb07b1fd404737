//! What a piece of source changes, as expressions that can be read again with no effect.

use std::collections::HashSet;
use std::iter::successors;

use tree_sitter::Node;

use crate::language::Grammar;
use crate::syntax::{Syntax, identifiers, is_field, parent_kind, parts};

/// Methods that change their object, though their result is used.
const TAKING_METHODS: &str = "pop popleft popitem poll pollFirst pollLast pollFirstEntry \
    pollLastEntry remove removeFirst removeLast shift splice erase insert setdefault";

/// How the names of methods begin that change nothing of interest, though no result is used.
const READING_METHODS: [&str; 6] = ["print", "write", "flush", "close", "forEach", "log"];

/// Functions that change their first argument.
const CHANGING_FIRST: &str = "sort stable_sort qsort reverse rotate fill fill_n memset memcpy iota \
    next_permutation prev_permutation strcpy strcat sprintf gets fgets shuffle chmin chmax \
    heappush heappop heapify heappushpop heapreplace insort";

/// Functions that change any argument that names something.
const CHANGING_ALL: &str = "scanf scanf_s sscanf getline swap tie";

/// What has a function of the lists above as its member.
const LIBRARIES: &str = "Arrays Collections heapq hq bisect random cin";

/// Calls that a subscript may hold, since a second one gives the same.
const PURE_CALLS: &str = "size length len ord chr int abs min max charAt charCodeAt top front back \
    peek get at";

/// Their code runs at another time, or has variables of its own.
const INNER_SCOPES: &str = "lambda lambda_expression arrow_function function_expression class_body \
    method_definition generator_function generator_expression list_comprehension set_comprehension \
    dictionary_comprehension compound_statement block field_declaration_list";

/// Each of their parts is assigned or declared.
const PATTERNS: &str = "parameter_list formal_parameters parameters inferred_parameters \
    structured_binding_declarator reference_declarator array_pattern object_pattern rest_pattern \
    pattern_list tuple_pattern list_pattern list_splat_pattern expression_list";

const ASSIGNMENTS: &str = "assignment_expression augmented_assignment_expression assignment \
    augmented_assignment";
const SUBSCRIPTS: &str = "subscript_expression array_access subscript";
const MEMBERS: &str = "field_expression field_access member_expression attribute";

fn is_in(list: &str, word: &str) -> bool {
    list.split(' ').any(|it| it == word)
}

#[derive(Debug, PartialEq)]
pub(super) struct Change<'a> {
    /// With empty brackets for the keys, as in `grid[][].seen`.
    pub(super) name: String,
    pub(super) keys: Vec<&'a str>,
    pub(super) value: &'a str,
}

impl<'a> Change<'a> {
    pub(super) fn of_variable(name: &'a str) -> Self {
        Self { name: name.into(), keys: Vec::new(), value: name }
    }
}

struct Target<'t> {
    node: Node<'t>,
    /// If not, its subscripts may be out of range.
    is_always_reached: bool,
}

pub(super) struct Changes<'a> {
    syntax: &'a Syntax<'a>,
    /// In Java, a name before a dot may be that of a class instead.
    variables: HashSet<&'a str>,
}

impl<'a> Changes<'a> {
    pub(super) fn new(syntax: &'a Syntax<'a>, nodes: &[Node<'a>]) -> Self {
        let declaring = "variable_declarator formal_parameter enhanced_for_statement";
        let declarations = nodes.iter().filter(|it| is_in(declaring, it.kind()));
        let names = declarations.map(|&it| syntax.field(it, "name"));
        Self { syntax, variables: names.chain(["this"]).collect() }
    }

    /// What can be read right after a simple statement or an expression.
    pub(super) fn made_by(&self, node: Node<'a>) -> Vec<Change<'a>> {
        let mut targets = Vec::new();
        self.collect(node, true, &mut targets);
        targets.sort_by_key(|it| it.node.start_byte());
        self.readable(&targets)
    }

    /// What a loop or a function has set whenever its body begins.
    pub(super) fn on_entering(&self, owner: Node<'a>) -> Vec<Change<'a>> {
        let field = |name| owner.child_by_field_name(name);
        let bound = match owner.kind() {
            "for_range_loop" => field("declarator"),
            "enhanced_for_statement" => field("name"),
            "for_statement" | "for_in_statement" => field("left"),
            _ => successors(Some(owner), |it| it.child_by_field_name("declarator"))
                .take_while(|&it| self.syntax.field(it, "declarator") != "main")
                .find_map(|it| {
                    it.child_by_field_name("parameters").or(it.child_by_field_name("parameter"))
                })
                .filter(|_| self.syntax.field(owner, "name") != "main"),
        };
        let bound = bound.into_iter().flat_map(assigned);
        let mut targets =
            Vec::from_iter(bound.map(|node| Target { node, is_always_reached: true }));
        if owner.kind() == "for_statement" {
            for name in ["initializer", "init", "update", "increment"] {
                for part in owner.children_by_field_name(name, &mut owner.walk()) {
                    self.collect(part, name.starts_with("init"), &mut targets);
                }
            }
        }
        targets.iter_mut().for_each(|it| it.is_always_reached = false);
        self.readable(&targets)
    }

    fn collect(&self, node: Node<'a>, is_always_reached: bool, targets: &mut Vec<Target<'a>>) {
        if is_in(INNER_SCOPES, node.kind()) {
            return;
        }
        // A variable that may not have been assigned cannot be read.
        if is_always_reached || !matches!(self.syntax.field(node, "operator"), "=" | ":=") {
            let own = self.changed_by(node).into_iter();
            targets.extend(own.map(|node| Target { node, is_always_reached }));
        }
        let is_lazy = matches!(node.kind(), "conditional_expression" | "ternary_expression");
        let stops_early = is_in("&& || ?? and or", self.syntax.field(node, "operator"));
        for part in parts(node) {
            let may_be_skipped = is_lazy || stops_early && is_field(part, "right");
            self.collect(part, is_always_reached && !may_be_skipped, targets);
        }
    }

    /// What this node changes, without its parts.
    fn changed_by(&self, node: Node<'a>) -> Vec<Node<'a>> {
        let field = |name| node.child_by_field_name(name);
        let target = match node.kind() {
            kind if is_in(ASSIGNMENTS, kind) => field("right").and(field("left")),
            "init_declarator" => field("declarator"),
            "variable_declarator" | "named_expression" => field("value").and(field("name")),
            // `vector<int> a(n);` looks like a function.
            "function_declarator" if parent_kind(node) == "declaration" => field("declarator"),
            "update_expression" => node.named_child(0),
            "binary_expression" if self.is_extraction(node) => field("right"),
            "delete_statement" => {
                let deleted = parts(node).into_iter().flat_map(assigned);
                return deleted.filter_map(|it| self.base(it)).collect();
            }
            _ => return self.changed_by_call(node),
        };
        target.into_iter().flat_map(assigned).collect()
    }

    /// Whether this is one `>>` of `cin >> a >> b`.
    fn is_extraction(&self, node: Node<'_>) -> bool {
        let is_shift = |it: &Node<'_>| self.syntax.field(*it, "operator") == ">>";
        let whole = successors(Some(node), Node::parent).take_while(is_shift).last();
        whole.is_some_and(|whole| {
            let is_from_cin = identifiers(self.syntax.text(whole)).take(2).any(|it| it == "cin");
            (is_from_cin || parent_kind(whole) == "expression_statement")
                && self.syntax.field(node, "right") != "ws"
        })
    }

    fn changed_by_call(&self, call: Node<'a>) -> Vec<Node<'a>> {
        let Some(name) = self.syntax.callee(call) else { return Vec::new() };
        let mut arguments = call.child_by_field_name("arguments").map(parts).unwrap_or_default();
        match receiver(call).filter(|&it| !is_in(LIBRARIES, self.syntax.text(it))) {
            Some(object) => {
                let is_for_effect = parent_kind(call) == "expression_statement"
                    && !READING_METHODS.iter().any(|start| name.starts_with(start));
                Vec::from_iter((is_for_effect || is_in(TAKING_METHODS, name)).then_some(object))
            }
            None if is_in(CHANGING_ALL, name) => arguments,
            None => {
                arguments.truncate(is_in(CHANGING_FIRST, name).into());
                arguments
            }
        }
    }

    /// Where a target cannot be read again, as `stack[top++]`, what holds it stands in.
    fn readable(&self, targets: &[Target<'a>]) -> Vec<Change<'a>> {
        let text = |node| self.syntax.text(node);
        let holders = |node| successors(Some(node), |&it| self.base(it));
        let root = |node| holders(node).last().map_or("", text);
        let is_changed = |name| targets.iter().any(|it| root(it.node) == name);
        let mut changes = Vec::<Change<'_>>::new();
        for &Target { node, is_always_reached } in targets {
            let root = root(node);
            if self.syntax.grammar == Grammar::Java && !self.variables.contains(root) {
                continue;
            }
            let has_moved = targets.iter().any(|it| text(it.node) == root);
            let is_safe = |it: &Change<'a>| {
                let is_own_field = is_in("this self", root) && it.keys.is_empty();
                let has_same_keys = !it.keys.iter().flat_map(|it| identifiers(it)).any(is_changed);
                it.value == root || is_own_field || is_always_reached && has_same_keys && !has_moved
            };
            let change = holders(node).filter_map(|it| self.path(it)).find(is_safe);
            let is_new = |it: &Change<'_>| !is_in("this self _", it.value) && !changes.contains(it);
            changes.extend(change.filter(is_new));
        }
        changes
    }

    /// `a` for `a[i]`, `a.b`, `a.begin()`, `all(a)`, `&a` and `a + 1`.
    fn base(&self, node: Node<'a>) -> Option<Node<'a>> {
        let wrappers = "pointer_expression parenthesized_expression binary_expression";
        if [SUBSCRIPTS, MEMBERS, wrappers].iter().any(|list| is_in(list, node.kind())) {
            node.named_child(0)
        } else if is_in("all ALL rall begin", self.syntax.field(node, "function")) {
            node.child_by_field_name("arguments")?.named_child(0)
        } else {
            receiver(node)
        }
    }

    /// A variable, with any members and subscripts that are free of effects.
    fn path(&self, node: Node<'a>) -> Option<Change<'a>> {
        let (kind, value) = (node.kind(), self.syntax.text(node));
        if is_in("identifier this shorthand_property_identifier_pattern", kind) {
            return Some(Change::of_variable(value));
        }
        let base = self.base(node)?;
        let Change { mut name, mut keys, .. } = self.path(base)?;
        if is_in(MEMBERS, kind) {
            name.extend(self.syntax.source[base.end_byte()..node.end_byte()].split_whitespace());
        } else if value.starts_with('*') {
            name.insert(0, '*');
        } else if is_in(SUBSCRIPTS, kind) || self.syntax.field(node, "name") == "get" {
            let list =
                node.child_by_field_name("indices").or(node.child_by_field_name("arguments"));
            let subscripts = list.map_or_else(|| parts(node).split_off(1), parts);
            let [key] = subscripts[..] else { return None };
            keys.push(self.is_pure(key).then(|| self.syntax.text(key))?);
            name += "[]";
        } else {
            return None;
        }
        Some(Change { name, keys, value })
    }

    fn is_pure(&self, node: Node<'a>) -> bool {
        let unreadable =
            "slice initializer_list comma_expression update_expression named_expression";
        ![unreadable, ASSIGNMENTS, INNER_SCOPES].iter().any(|list| is_in(list, node.kind()))
            && self.syntax.callee(node).is_none_or(|name| is_in(PURE_CALLS, name))
            && parts(node).into_iter().all(|it| self.is_pure(it))
    }
}

/// The object whose method a call calls.
fn receiver(call: Node<'_>) -> Option<Node<'_>> {
    match call.kind() {
        "method_invocation" => call.child_by_field_name("object"),
        _ => call.child_by_field_name("function").filter(|it| is_in(MEMBERS, it.kind()))?.child(0),
    }
}

/// The single targets in a pattern, a declarator or a list of parameters.
fn assigned(node: Node<'_>) -> Vec<Node<'_>> {
    let inner = match node.kind() {
        kind if is_in(PATTERNS, kind) => parts(node),
        "pair_pattern" => Vec::from_iter(node.child_by_field_name("value")),
        "formal_parameter" => Vec::from_iter(node.child_by_field_name("name")),
        "assignment_pattern"
        | "typed_parameter"
        | "default_parameter"
        | "typed_default_parameter" => Vec::from_iter(node.named_child(0)),
        _ => match node.child_by_field_name("declarator") {
            Some(declarator) => vec![declarator],
            None => return vec![node],
        },
    };
    inner.into_iter().flat_map(assigned).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::instrument::places::{nodes, places};
    use crate::language::{CPP, JAVA, JAVASCRIPT, Language, PYTHON};

    /// Each row is a statement, and the expressions that are read after it.
    fn check(language: &'static Language, around: &str, rows: &[(&str, &str)]) {
        for (statement, expected) in rows {
            let source = around.replace('@', statement);
            let syntax = Syntax::parse(language, &source).unwrap();
            let changes = Changes::new(&syntax, &nodes(&syntax)).made_by(places(&syntax)[0].node());
            let values = Vec::from_iter(changes.iter().map(|it| it.value));
            assert_eq!(values.join(" "), *expected, "{statement}");
        }
    }

    #[test]
    fn cpp_changes_by_assignments_reads_and_calls() {
        let rows = [
            ("int a, b = 1, *c = &a;", "b c"),
            ("auto [x, y] = q.front();", "x y"),
            ("cin >> a[i] >> p.x;", "a[i] p.x"),
            ("x = y >> z;", "x"),
            ("scanf(\"%d %s\", &a[i], s + 1);", "a[i] s"),
            ("g[u].push_back(v);", "g[u]"),
            ("swap(a[i], a[j]);", "a[i] a[j]"),
            ("sort(all(v), before);", "v"),
            ("std::sort(v[0].begin(), v[0].end());", "v[0]"),
            ("f(x, v.size());", ""),
        ];
        check(&CPP, "void f() { @ }", &rows);
    }

    #[test]
    fn what_could_differ_or_fail_when_read_again_is_not_read() {
        let rows = [
            ("s[top++] = x;", "s top"),
            ("a[i][next()] = 1;", "a[i]"),
            ("p[p[x]] = 1;", "p"),
            ("p = p->next = 0;", "p"),
            ("i < n && a[i]++;", "a"),
            ("auto f = [&](int k) { k++; };", "f"),
        ];
        check(&CPP, "void f() { @ }", &rows);
        let rows = [
            ("boolean b = n > 0 && (x = 1) > 0;", "b"),
            ("Other.reset();", ""),
            ("g.get(n).add(1);", "g.get(n)"),
            ("Arrays.fill(g, 0);", "g"),
        ];
        check(&JAVA, "class A { int x, n, b; List g; void f() { @ } }", &rows);
    }

    #[test]
    fn patterns_change_each_of_their_parts() {
        let rows = [
            ("n, (a[0], *b) = f()", "n a[0] b"),
            ("a[1:] = heapq.heappop(h)", "a h"),
            ("del d[k]", "d"),
            ("x: int", ""),
        ];
        check(&PYTHON, "@\n", &rows);
        check(&JAVASCRIPT, "@\n", &[("const [a, { b, c: d }, ...e] = q.shift()", "a b d e q")]);
    }
}
