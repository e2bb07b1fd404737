//! Finds the function that a problem calls, among those of a source.

use std::cmp::Reverse;
use std::path::Path;

use tree_sitter::{Node, Parser};
use twotone_call::{Signature, Site, Type};
use twotone_text::{Error, Result, message};

use crate::{Language, LanguageId};

const CLASSES: &str = "class_definition class_declaration record_declaration class_specifier \
    struct_specifier";
const FUNCTIONS: &str = "function_definition method_declaration function_declaration";
/// What gives a name to a function that has none: `var f = function`, and `f = lambda`.
const BINDINGS: &str = "variable_declarator assignment_expression assignment";
const ANONYMOUS: &str = "function_expression arrow_function lambda";
const CONSTRUCTORS: [&str; 3] = ["Solution", "TreeNode", "ListNode"];

/// The words that name a type in Python, Java or C++.
const TYPE_WORDS: [(&str, Type); 6] = [
    ("int long short Integer Long size_t int64_t uint32_t uint64_t unsigned", Type::Integer),
    ("float double Float Double", Type::Decimal),
    ("bool boolean Boolean", Type::Boolean),
    ("str string String char Character", Type::Text),
    ("TreeNode", Type::Tree),
    ("ListNode", Type::LinkedList),
];
const LIST_WORDS: [&str; 5] = ["vector", "List", "list", "ArrayList", "LinkedList"];

#[derive(Clone, Debug)]
pub struct Function {
    pub name: String,
    /// The type of its result as it is written, or nothing.
    pub result: String,
    /// Whether it is a method of `class Solution`.
    pub(super) is_method: bool,
    pub(super) parameters: Vec<Declared>,
    /// Its declaration, on one line.
    heading: String,
    /// How often the rest of the source calls it.
    callers: usize,
    is_private: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Declared {
    name: String,
    /// Its type as it is written, or nothing.
    pub(super) kind: String,
    is_optional: bool,
    takes_the_rest: bool,
}

#[derive(Default)]
pub(super) struct Outline {
    functions: Vec<Function>,
    /// The classes that the source defines at its top level.
    classes: Vec<String>,
    /// Where Java's `package` line ends.
    pub(super) package_end: usize,
    has_error: bool,
    is_typed: bool,
}

impl Outline {
    pub(super) fn of(source: &str, path: &Path) -> Self {
        let (grammar, is_typed) = match Language::of(path).map(|it| it.id) {
            Some(LanguageId::Python) => (tree_sitter_python::LANGUAGE, false),
            Some(LanguageId::JavaScript) => (tree_sitter_javascript::LANGUAGE, false),
            Some(LanguageId::Java) => (tree_sitter_java::LANGUAGE, true),
            Some(LanguageId::Cpp) => (tree_sitter_cpp::LANGUAGE, true),
            _ => return Self::default(),
        };
        let mut parser = Parser::new();
        parser.set_language(&grammar.into()).expect("the grammar is linked in");
        let tree = parser.parse(source, None).expect("there is a grammar, and no time limit");
        let has_error = tree.root_node().has_error();
        let mut outline = Self { has_error, is_typed, ..Self::default() };

        // Each node, and whether it is inside `class Solution`. The next in the source is last.
        let mut pending = vec![(tree.root_node(), false)];
        while let Some((node, mut is_method)) = pending.pop() {
            let name = field(node, "name", source);
            if let Some(function) = Function::of(node, is_method, source) {
                outline.functions.push(function);
                continue;
            } else if is_one_of(node, CLASSES) && node.child_by_field_name("body").is_some() {
                outline.classes.extend((!is_method).then(|| name.into()));
                if name != "Solution" {
                    continue;
                }
                is_method = true;
            } else if node.kind() == "package_declaration" {
                outline.package_end = node.end_byte();
            }
            pending.extend(children(node).into_iter().rev().map(|child| (child, is_method)));
        }
        outline
    }

    /// Whether a syntax error may hide the function. In C++, macros look like errors too.
    pub(super) fn may_have_lost_it(&self) -> bool {
        self.has_error && (!self.is_typed || self.functions.is_empty())
    }

    /// In JavaScript a class may be a function.
    pub(super) fn defines(&self, class: &str) -> bool {
        self.classes.iter().chain(self.functions.iter().map(|it| &it.name)).any(|it| it == class)
    }

    /// The function that fits best. An error shows both signatures.
    pub(super) fn entry(&self, signature: &Signature) -> Result<&Function> {
        let has_methods = self.functions.iter().any(|it| it.is_method);
        let candidates = self.functions.iter().filter(|it| match signature.site {
            Site::Programmers => it.name == "solution",
            Site::LeetCode => it.is_method == has_methods && it.name != "main" && !it.is_private,
        });
        let rank = |function: &&Function| {
            let pairs = function.parameters.iter().zip(&signature.parameters);
            let same_names = pairs.filter(|(own, wanted)| own.name == wanted.name).count();
            // A helper may fit by chance, where the function that calls it does not.
            (function.callers == 0, function.fits(signature, self.is_typed), same_names)
        };
        // `twoSum_slow` is a copy of `twoSum`. Of two with one name, the later definition wins.
        let best = candidates.clone().max_by_key(|it| (rank(it), Reverse(it.name.len())));
        match best {
            Some(best) if best.fits(signature, self.is_typed) => {
                let is_rival = |it: &&Function| rank(it) == rank(&best) && !it.name.contains(&best.name);
                candidates.clone().find(is_rival).map_or(Ok(best), |rival| Err(ambiguity(best, rival)))
            }
            Some(Function { heading, .. }) => Err(Error::new(message!(
                "the problem calls `{signature}`, and this has `{heading}`",
                "문제가 호출하는 함수는 `{signature}`인데 이 파일의 함수는 `{heading}`입니다"
            ))
            .with_help(message!(
                "check the problem's number, and keep the parameters that the site gave. Only \
                 numbers, booleans, strings, lists, TreeNode and ListNode can be passed",
                "문제 번호를 확인하고, 사이트가 준 매개변수를 그대로 쓰세요. 수, 불리언, 문자열, \
                 리스트, TreeNode, ListNode만 넘길 수 있습니다"
            ))),
            None => Err(Error::new(message!(
                "the problem calls `{signature}`, and this has no such function",
                "문제가 호출하는 함수는 `{signature}`인데 이 파일에는 그런 함수가 없습니다"
            ))
            .with_help(message!(
                "give the code as you would paste it into the site, with `solution` or \
                 `class Solution`",
                "`solution`이나 `class Solution`이 있는, 사이트에 붙여 넣을 코드 그대로를 지정하세요"
            ))),
        }
    }
}

impl Function {
    fn of(node: Node<'_>, is_method: bool, source: &str) -> Option<Self> {
        let either =
            |node, a, b| Node::child_by_field_name(&node, a).or(node.child_by_field_name(b));
        let (name, function) = if is_one_of(node, BINDINGS) {
            let value = either(node, "value", "right").filter(|&it| is_one_of(it, ANONYMOUS))?;
            (either(node, "name", "left")?, value)
        } else if is_one_of(node, FUNCTIONS) {
            // In C++ the name and the parameters lie inside declarators.
            let head =
                declarators(node).find(|it| it.child_by_field_name("parameters").is_some())?;
            (either(head, "name", "declarator")?, head)
        } else {
            return None;
        };
        let list = match either(function, "parameters", "parameter") {
            Some(lone) if lone.kind() == "identifier" => vec![lone],
            list => list.map(children).unwrap_or_default(),
        };
        let list = list.into_iter().filter(|it| !it.is_extra());
        let mut parameters = Vec::from_iter(list.map(|it| Declared::of(it, source)));
        parameters.retain(|it| !(is_method && it.name == "self"));

        let name = &source[name.byte_range()];
        let body = node.child_by_field_name("body").or(function.child_by_field_name("body"));
        let heading =
            &source[node.start_byte()..body.map_or(node.end_byte(), |it| it.start_byte())];
        let call = format!("{name}(");
        let is_whole = |before: &str| !before.ends_with(|c: char| c.is_alphanumeric() || c == '_');
        let calls =
            |text: &str| text.match_indices(&call).filter(|it| is_whole(&text[..it.0])).count();
        let rest = [&source[..node.start_byte()], &source[node.end_byte()..]];
        Some(Self {
            name: name.into(),
            result: [field(node, "type", source), field(node, "return_type", source)].concat(),
            is_method,
            parameters,
            is_private: heading.contains("private ")
                || name.starts_with("__")
                || name.starts_with("twotone")
                || CONSTRUCTORS.contains(&name),
            heading: Vec::from_iter(heading.split_whitespace())
                .join(" ")
                .trim_end_matches(':')
                .into(),
            callers: rest
                .iter()
                .flat_map(|it| it.lines())
                .filter(|it| !is_a_trial(it))
                .map(calls)
                .sum(),
        })
    }

    fn fits(&self, signature: &Signature, is_typed: bool) -> bool {
        let (own, wanted) = (&self.parameters, &signature.parameters);
        let required = own.iter().filter(|it| !it.is_optional && !it.takes_the_rest).count();
        let has_room = wanted.len() <= own.len() || own.iter().any(|it| it.takes_the_rest);
        required <= wanted.len()
            && has_room
            && own.iter().zip(wanted).all(|(own, wanted)| own.can_take(&wanted.kind, is_typed))
    }
}

fn ambiguity(Function { name, .. }: &Function, Function { name: other, .. }: &Function) -> Error {
    Error::new(message!(
        "both `{name}` and `{other}` could be the function that the problem calls",
        "문제가 호출하는 함수가 `{name}`인지 `{other}`인지 알 수 없습니다"
    ))
    .with_help(message!("remove the one that is not in use", "쓰지 않는 쪽을 지우세요"))
}

/// A line with which the author tries the function out, and that makes no helper of it.
fn is_a_trial(line: &str) -> bool {
    let line = line.trim_start();
    ["print", "console.log", "System.out", "cout", "assert", "//", "#", "*"]
        .iter()
        .any(|start| line.starts_with(start))
        || line.contains("Solution()")
}

impl Declared {
    fn of(node: Node<'_>, source: &str) -> Self {
        let text = &source[node.byte_range()];
        let named = ["name", "left"].into_iter().find_map(|it| node.child_by_field_name(it));
        let mut name = named.or(declarators(node).last()).unwrap_or(node);
        while let Some(inner) = name.named_child(0) {
            name = inner;
        }
        // Java's `int a[]` has a part of its type after the name.
        let kind = [field(node, "type", source), field(node, "dimensions", source)].concat();
        let takes_the_rest = text.starts_with('*') || text.starts_with("...");
        Self {
            name: source[name.byte_range()].into(),
            kind,
            is_optional: text.contains('='),
            takes_the_rest,
        }
    }

    /// A type that is not known, such as a `typedef`, is left to the compiler.
    fn can_take(&self, wanted: &Type, is_typed: bool) -> bool {
        let words = || self.kind.split(|c: char| !c.is_alphanumeric() && c != '_');
        let is_named =
            |(names, _): &&(&str, Type)| names.split(' ').any(|it| words().any(|word| word == it));
        let depth =
            words().filter(|it| LIST_WORDS.contains(it)).count() + self.kind.matches("[]").count();
        let (inner, wanted_depth) = wanted.innermost();
        match (TYPE_WORDS.iter().find(is_named).map(|row| &row.1), inner) {
            (None, _) => !words().any(|word| word.ends_with("Node") || word == "NestedInteger"),
            (Some(own @ (Type::Tree | Type::LinkedList)), _) => {
                own == inner && depth == wanted_depth
            }
            // Nothing holds a Python function to its annotations.
            _ if !is_typed => true,
            (Some(Type::Decimal), Type::Integer) => depth == wanted_depth,
            (Some(own), _) => own == inner && depth == wanted_depth,
        }
    }
}

fn is_one_of(node: Node<'_>, kinds: &str) -> bool {
    kinds.split(' ').any(|kind| kind == node.kind())
}

fn children(node: Node<'_>) -> Vec<Node<'_>> {
    node.named_children(&mut node.walk()).collect()
}

fn field<'a>(node: Node<'_>, name: &str, source: &'a str) -> &'a str {
    node.child_by_field_name(name).map_or("", |it| &source[it.byte_range()])
}

/// The node, and the declarators of C++ inside it, outermost first.
fn declarators(node: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    std::iter::successors(Some(node), |it| match it.kind() {
        "reference_declarator" => it.named_child(0),
        _ => it.child_by_field_name("declarator"),
    })
}

#[cfg(test)]
mod tests {
    use twotone_call::Parameter;

    use super::*;

    fn entry(file: &str, source: &str) -> Result<String> {
        let grid =
            Parameter { name: "grid".into(), kind: Type::list_of(Type::list_of(Type::Text)) };
        let signature = Signature::new(Site::LeetCode, vec![grid], Type::Integer);
        Outline::of(source, file.as_ref()).entry(&signature).map(|it| it.name.clone())
    }

    #[test]
    fn the_function_that_no_other_calls_is_the_entry() {
        for (file, source) in [
            (
                "a.py",
                "class Solution:\n def __init__(self, a=1): pass\n def f(self, g, k=0):\n  \
                 def inner(grid): pass\n  return self.h(g)\n @cache\n def h(self, grid): pass\n\
                 print(Solution().f([]))\n",
            ),
            (
                "a.java",
                "class U { int u(char[][] grid) {} } class Solution { private int p(char[][] grid) {}\n\
                 public int f(final List<Character> g[]) { return h(g); }\n int h(char[][] grid) {} }",
            ),
            (
                "a.cpp",
                "struct U { int u(int grid) {} }; class Solution { public: Solution() {}\n\
                 vector<int>& f(const vector<vector<char>> &g) { h(g); }\n int h(Grid grid) {} };",
            ),
            ("a.js", "var f = function (g /* , k */) { return h(g); };\nconst h = grid => 1;"),
        ] {
            assert_eq!(entry(file, source).as_deref(), Ok("f"), "{file}");
        }
    }

    #[test]
    fn a_longer_name_is_no_call_and_an_open_choice_is_an_error() {
        let solution = |methods: [(&str, &str); 2]| {
            let [a, b] = methods.map(|(name, body)| format!(" def {name}(self, grid): {body}\n"));
            entry("a.py", &format!("class Solution:\n{a}{b}"))
        };
        let helped = solution([("search", "self.deep_search(grid)"), ("deep_search", "1")]);
        assert_eq!(helped.as_deref(), Ok("search"));
        assert_eq!(solution([("f", "1"), ("f_slow", "1")]).as_deref(), Ok("f"));
        assert!(solution([("f", "1"), ("g", "1")]).unwrap_err().message().contains("both"));
    }

    #[test]
    fn a_misfit_shows_both_signatures() {
        let error =
            entry("a.java", "class Solution { public int f(int[][]\n grid) {} }").unwrap_err();
        assert_eq!(
            error.message(),
            "the problem calls `f(grid: [[string]]) -> int`, and this has `public int f(int[][] grid)`"
        );
        assert!(entry("a.py", "class Solution:\n def f(self, grid: 'Node'): pass\n").is_err());
        assert!(entry("a.py", "print(input())\n").unwrap_err().message().contains("no such"));
    }
}
