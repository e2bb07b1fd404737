//! Reads just enough Java to know what a file must be called, and which class to start.

use tree_sitter::{Node, Parser};

/// The name of a file that has no public class, and so of a class that is only implied.
const DEFAULT_CLASS: &str = "Main";

const CLASSES: [&str; 4] =
    ["class_declaration", "enum_declaration", "interface_declaration", "record_declaration"];

/// The nodes that hold declarations. `ERROR` may be around syntax that is newer than the grammar.
const BODIES: [&str; 6] =
    ["program", "class_body", "enum_body", "enum_body_declarations", "interface_body", "ERROR"];

#[derive(Default)]
pub(crate) struct Outline {
    package: Option<String>,
    public_class: Option<String>,
    /// The classes that have a `main`, as in `Outer$Inner`.
    mains: Vec<String>,
}

impl Outline {
    pub(crate) fn of(source: &str) -> Self {
        let mut parser = Parser::new();
        parser.set_language(&tree_sitter_java::LANGUAGE.into()).expect("the grammar is linked in");
        let tree = parser.parse(source, None).expect("there is a grammar, and no time limit");
        let text = |node: Node<'_>| &source[node.byte_range()];

        let mut outline = Self::default();
        // Each node with the class that it is a member of. The next in the source is last.
        let mut pending = vec![(tree.root_node(), None::<String>)];
        while let Some((node, class)) = pending.pop() {
            let name = node.child_by_field_name("name").map_or("", text);
            let mut enter = |class: Option<String>| {
                pending.extend(children(node).into_iter().rev().map(|it| (it, class.clone())))
            };
            match (node.kind(), class) {
                ("package_declaration", _) => outline.package = Some(dotted_name(node, source)),
                ("method_declaration", class) if name == "main" && can_start(node, source) => {
                    // In a compact source file, all is a member of a class that is only implied.
                    let Some(class) = class else {
                        return Self { mains: vec![DEFAULT_CLASS.into()], ..Self::default() };
                    };
                    outline.mains.push(class);
                }
                (kind, Some(outer)) if CLASSES.contains(&kind) => {
                    enter(Some(format!("{outer}${name}")))
                }
                (kind, None) if CLASSES.contains(&kind) => {
                    if is_public(node) {
                        outline.public_class.get_or_insert_with(|| name.into());
                    }
                    enter(Some(name.into()));
                }
                (kind, class) if BODIES.contains(&kind) => enter(class),
                _ => {}
            }
        }
        outline
    }

    pub(crate) fn start_only(&mut self, class: &str) {
        self.mains.retain(|it| it == class);
    }

    /// What `javac` wants the file to be called.
    pub(crate) fn file_stem(&self) -> &str {
        self.public_class.as_deref().unwrap_or(DEFAULT_CLASS)
    }

    /// The full name of the class to start: the file's own class if it can be, else the first.
    pub(crate) fn main_class(&self) -> Option<String> {
        let own = self.mains.iter().find(|class| *class == self.file_stem());
        let class = own.or(self.mains.first()).or(self.public_class.as_ref())?;
        Some(self.package.as_ref().map_or_else(|| class.clone(), |name| format!("{name}.{class}")))
    }
}

fn children(node: Node<'_>) -> Vec<Node<'_>> {
    node.children(&mut node.walk()).collect()
}

fn is_public(declaration: Node<'_>) -> bool {
    let modifiers = children(declaration).into_iter().filter(|it| it.kind() == "modifiers");
    modifiers.flat_map(children).any(|it| it.kind() == "public")
}

/// The name in a `package` line, without the spaces and comments that may stand within it.
fn dotted_name(node: Node<'_>, source: &str) -> String {
    let parts = children(node).into_iter().map(|part| match part.kind() {
        "identifier" | "." => source[part.byte_range()].into(),
        "scoped_identifier" => dotted_name(part, source),
        _ => String::new(),
    });
    parts.collect()
}

/// Whether a method returns nothing, and takes strings or nothing.
fn can_start(method: Node<'_>, source: &str) -> bool {
    let parameters = method.child_by_field_name("parameters").map(children).unwrap_or_default();
    let parameters =
        Vec::from_iter(parameters.iter().filter(|it| it.kind().ends_with("_parameter")));
    method.child_by_field_name("type").is_some_and(|it| it.kind() == "void_type")
        && match parameters[..] {
            [] => true,
            [only] => {
                let text = &source[only.byte_range()];
                text.contains("String") && (text.contains('[') || text.contains("..."))
            }
            _ => false,
        }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_file_and_its_main_class_are_named() {
        let main = "public static void main(String[] a) {}";
        let cases = [
            (
                format!("package 백준.s1; public final class 흑백 {{ {main} }}"),
                "흑백",
                "백준.s1.흑백",
            ),
            (format!("class Pair {{}} class Solution {{ {main} }}"), "Main", "Solution"),
            (format!("class Test {{ {main} }} public class A {{ {main} }}"), "A", "A"),
            (format!("public class A {{ static class B {{ {main} }} }}"), "A", "A$B"),
            (format!("public record P(int x) {{ Object o = P.class; {main} }}"), "P", "P"),
            (format!("class Base {{ {main} }} public class A extends Base {{}}"), "A", "Base"),
            (format!("package a /* b */ . c; public enum E {{ X; {main} }}"), "E", "a.c.E"),
            ("interface I { static void main(final String... a) {} }".into(), "Main", "I"),
            (format!("class A {{ void main(String s) {{}} }} class B {{ {main} }}"), "Main", "B"),
            (
                format!(
                    "import module java.base; public class A {{ A() {{ int _ = 0; super(); }}
                    int f(Object o) {{ return switch (o) {{ case A.P(int _), Q _ -> 1; }}; }} {main} }}"
                ),
                "A",
                "A",
            ),
            ("class Pair {} void main() {}".into(), "Main", "Main"),
            ("public void main() {} record Pair(int x) {}".into(), "Main", "Main"),
            (
                format!("import module java.base; public class A {{ {main} }} void main() {{}}"),
                "Main",
                "Main",
            ),
            (
                format!(
                    r#"// public class X {{
                    /* package y; */ class A {{ char c = '{{', d = '\''; String s = "\"{{"; {main} }}"#
                ),
                "Main",
                "A",
            ),
        ];
        for (source, stem, class) in cases {
            let outline = Outline::of(&source);
            assert_eq!(outline.file_stem(), stem, "{source}");
            assert_eq!(outline.main_class().as_deref(), Some(class), "{source}");
        }
    }

    /// Or `javac` would complain of the file's name, beside the real fault.
    #[test]
    fn a_file_with_a_syntax_error_is_still_named_after_its_class() {
        for body in ["{ void f() { int x = 1 } }", "{ void f() { if (x) { } }", "{ } }"] {
            assert_eq!(Outline::of(&format!("public class A {body}")).file_stem(), "A", "{body}");
        }
    }

    #[test]
    fn a_file_without_a_main_has_no_class_to_start() {
        assert_eq!(Outline::of("class A { void main(int x) {} } /* open").main_class(), None);
    }
}
