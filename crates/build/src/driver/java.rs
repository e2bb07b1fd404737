//! The driver is one more class in the file, with a reader for each type that the method takes.
//!
//! It uses no reflection, which would keep the program from starting warm.

use super::Plan;

pub(crate) const MAIN_CLASS: &str = "TwotoneDriver";

const LEETCODE_IMPORTS: &str = "import java.math.*; import java.util.*; \
    import java.util.concurrent.*; import java.util.concurrent.atomic.*; \
    import java.util.function.*; import java.util.regex.*; import java.util.stream.*; ";

/// Each part of `Driver.java` begins with this and its name.
const PART: &str = "// PART ";

/// How each type that is no list is read.
const READERS: [(&str, &str); 9] = [
    ("int Integer", "(int) integer()"),
    ("long Long", "integer()"),
    ("double Double", "Double.parseDouble(word())"),
    ("float Float", "Float.parseFloat(word())"),
    ("boolean Boolean", "word().equals(\"true\")"),
    ("char Character", "text().charAt(0)"),
    ("String", "text()"),
    ("TreeNode", "tree()"),
    ("ListNode", "linkedList()"),
];

pub(super) fn write(plan: &Plan<'_>) -> String {
    let Plan { source, function, outline, .. } = plan;
    let mut methods = String::new();
    let mut body = String::new();
    for (index, parameter) in function.parameters.iter().enumerate() {
        let kind = String::from_iter(parameter.kind.split_whitespace());
        body += &format!("{kind} a{index} = {}; ", reader(&kind, &mut methods));
    }
    let arguments = Vec::from_iter((0..function.parameters.len()).map(|index| format!("a{index}")));
    let call = format!("new Solution().{}({})", function.name, arguments.join(", "));
    body += &match function.result.as_str() {
        "void" => format!("{call}; Object result = a0; "),
        _ => format!("Object result = {call}; "),
    };
    let is_node = plan.may_return_a_node();
    body += if is_node { "return result == null ? new int[0] : result;" } else { "return result;" };

    let mut driver = String::new();
    for part in include_str!("Driver.java").split(PART).skip(1) {
        let (name, text) = part.split_once('\n').unwrap_or_default();
        driver += match name.trim_end().split_once(' ') {
            Some(("passing", class)) if !plan.passes(class) => "",
            Some(("defining", class)) if !plan.needs(class) => "",
            None if name.trim_end() == "call" => {
                methods += &format!("static Object call() throws Throwable {{ {body} }}\n");
                &methods
            }
            _ => text,
        };
    }
    let (package, rest) = source.split_at(outline.package_end);
    let imports = if plan.is_for_leetcode() { LEETCODE_IMPORTS } else { "" };
    format!("{package}{imports}{rest}\n{driver}")
}

/// An expression that reads a value of this type. It may call one of `methods`.
fn reader(kind: &str, methods: &mut String) -> String {
    let list = kind.split_once('<').and_then(|(list, rest)| Some((list, rest.strip_suffix('>')?)));
    let (start, step) = if let Some(item) = kind.strip_suffix("[]") {
        let base = item.split(['<', '[']).next().unwrap_or(item);
        let dimensions = &item[item.trim_end_matches("[]").len()..];
        (format!("new {base}[length]{dimensions}"), format!("all[i] = {}", reader(item, methods)))
    } else if let Some((list, item)) = list {
        let class = if list.ends_with("LinkedList") { "LinkedList" } else { "ArrayList" };
        (format!("new java.util.{class}<>()"), format!("all.add({})", reader(item, methods)))
    } else {
        let known = READERS.iter().find(|(names, _)| names.split(' ').any(|name| name == kind));
        return known.map_or_else(|| format!("({kind}) integer()"), |row| row.1.into());
    };
    let name = format!("list{}", methods.len());
    *methods += &format!(
        "static {kind} {name}() {{ int length = openList(); {kind} all = {start}; \
         for (int i = 0; i < length; i++) {step}; return all; }}\n"
    );
    name + "()"
}
