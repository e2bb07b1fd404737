use super::*;
use crate::language::{C, CPP, JAVA, JAVASCRIPT, Language, PYTHON};

const EXAMPLE: Example<'static> = Example { input: "1 5\n", expected: "Yes\n", output: "" };

fn edited(language: &'static Language, source: &str) -> Vec<String> {
    edited_for(EXAMPLE, language, source)
}

fn edited_for(example: Example<'_>, language: &'static Language, source: &str) -> Vec<String> {
    let syntax = Syntax::parse(language, source).unwrap();
    edits(&syntax, example, || false).iter().map(|edit| edit.apply(source)).collect()
}

/// In `source`, each `«old→new»` marks a change of one edit that must be among those proposed.
#[track_caller]
fn proposes(language: &'static Language, source: &str) {
    proposes_for(EXAMPLE, language, source);
}

#[track_caller]
fn proposes_for(example: Example<'_>, language: &'static Language, source: &str) {
    let pieces = Vec::from_iter(source.split(['«', '→', '»']));
    let without = |part| {
        let kept = pieces.iter().enumerate().filter(|(index, _)| index % 3 != part);
        String::from_iter(kept.map(|(_, piece)| *piece))
    };
    assert!(edited_for(example, language, &without(2)).contains(&without(1)), "{source}");
}

#[test]
fn the_usual_python_slips_are_one_edit_away() {
    for line in [
        "if n «<→<=» m: f()",
        "if 0 < n «<→<=» m: f()",
        "for i in range(n« - 1→»): f()",
        "for i in range(«n→1, n + 1»): f()",
        "f(«1 << n→(1 << n) + 1»)",
        "print(«min→max»(n, m))",
        "print(«n→m»)",
        "print(«n + m→(n + m)» // 2)",
        "print(n «/→//» 2)",
        "print('«Yse→Yes»')",
        "mod = «99824435→998244353»",
        "mod = 7\nprint(«n + m→(n + m) % mod»)",
        "best = «1000→10**18»",
        "a[n] = «m→min(a[n], m)»",
        "a[n] «==→=» m",
        "«n, m→m, n» = f()",
        "«print(n)→pass»",
        "n = input(«'n? '→»)",
        "if n:\n    f()\n«if→elif» m:\n    g()",
        "for i in a:\n    f()\n«    →»g()",
        "for i in a:\n    f()\n«→    »g()",
        "for i in a:\n    «continue→break»",
        "f(«n→(n + m - 1)» // m)",
        "f(«n→(n - 1)» * m)",
        "if n and «m or n→(m or n)»: f()",
        "«N→n» = 5",
        "total = 0\nprint(«totla→total»)",
        "f(a[n], «n→a[n]»)",
        "print(«*a→''.join(a)»)",
        "best = 0\nwhile n:\n    «→best = 0\n    »f(best)",
        "for i in a:\n    if i:\n        f()  # found«→\n        break»",
        "print(max(a«→, default=0»))",
        "for i in a:\n    if «i→n» in b: b[«i→n»] = 1",
        "a = «[[0] * m] * n→[[0] * m for _ in range(n)]»",
        "a[n] = a[m]«→.copy()»",
        "print(«n, m→n + 1, m + 1»)",
        "print(n«→ % 998244353»)",
        "if n + m == 4«→ and m != n»: f()",
        "if n > 4«→ or n == 1»: f()",
        "a = [«→*»input()]",
        "while n:\n    f()\n«    if m:\n        g()→if m:\n    g()»",
        "while n:\n    «m += 1\n    →»if m:\n        g()«→\n    m += 1»",
        "if n:\n    a.append(m)\nelse:\n    «→a.append(m)\n    »g()",
    ] {
        proposes(&PYTHON, &format!("n, m = 3, 4  # 한글\n{line}\n"));
    }
}

#[test]
fn the_usual_slips_of_compiled_languages_are_one_edit_away() {
    for line in [
        "«int→long long» total = 0;",
        "int a[«1000→10000»];",
        "long long p = «→(long long)»n * m;",
        "long long p = «1→1LL» << n;",
        "vector<int> a; f(a[«n→n - 1»]);",
        "for (int i = 0; i «<→<=» n; i++) f(i);",
        "for (int i = 0; i < «n→m»; i++) f(i);",
        "if (n «=→==» 1) f();",
        "set<int> seen;\nwhile (n--) { «→seen.clear(); »f(seen); }",
        "if (n + «3→2» > 9 || m + «3→2» > 9) f();",
        "if (n) «cout << n;→{ cout << n; return 0; }»",
        "while (n--) { f(); «g();→» }«→\ng();»",
        "while (n--) if (m) «break→return 0»;",
        "for (auto [to, w] : g) if (n > m + w« + 1→») f();",
        "cin >> «n >> m→m >> n»;",
        "cin >> n;«→\nif (n == 1) { puts(\"Yes\"); return 0; }»\nf();",
        "int best«→ = 0»;",
        "cout << «n→n + 1»;",
        "while (n--) {\n  f();\n  «for (;;) {\n    g();\n  }→»\n}«→\nfor (;;) {\n  g();\n}»",
        "pair<int, int> p; int k = «p.second→p.second - 1»;",
        "struct P { int x, y; } p; f(p.«x→y»);",
        "priority_queue<int> q; if («q.top()→q.top() + 1» < n) f();",
    ] {
        proposes(&CPP, &format!("int main() {{ int n, m;\n{line}\n}}\n"));
    }
    for line in [
        "«int→long» total = 0;",
        "f(Math.«min→max»(n, m));",
        "if (n < «m→m - 1») f();",
        "if (a.peek() «<→<=» b.peek()) f();",
        "if («a.get(n) == b.get(n)→java.util.Objects.equals(a.get(n), b.get(n))») f();",
    ] {
        proposes(&JAVA, &format!("class A {{ void main(int n, int m) {{\n{line}\n}} }}"));
    }
}

#[test]
fn the_usual_javascript_slips_are_one_edit_away() {
    for line in [
        "if (n «===→!==» m) f();",
        "a.sort(«→(a, b) => a - b»);",
        "console.log(«n / 2→Math.floor(n / 2)»);",
        "const g = (x) => x + «n→m»;",
        "f(a[«n→n - 1»]);",
    ] {
        proposes(&JAVASCRIPT, &format!("const [n, m] = [3, 4];\n{line}\n"));
    }
}

#[test]
fn the_right_answer_suggests_edits() {
    for (expected, output, source) in [
        ("7", "45685", "print(«n→n % 45678»)"),
        ("-1", "987654321", "print(«n→(-1 if n == 987654321 else n)»)"),
        ("Case #1: 5", "Case 1: 5", "print('Case «→#»%d: %d' % n)"),
        ("0.0", "0", "a = [4.3, «0→0.0»]"),
    ] {
        proposes_for(Example { input: "", expected, output }, &PYTHON, source);
    }
}

#[test]
fn a_type_is_widened_wherever_its_value_flows() {
    proposes(
        &CPP,
        "«int→long long» twice(«int→long long» x) { return 2 * x; }\n\
         int main() { int n; «int→long long» sum = n + 1; vector<«int→long long»> all; \
         all.push_back(max(«0→0LL», twice(sum))); printf(\"%d «%d→%lld»\", n, all[n]); }",
    );
    proposes(&C, "int main() { «int→long long» n; scanf(\"«%d→%lld»\", &n); }");
    proposes(
        &JAVA,
        "class A { void main(int n) { «int→long»[] a = new «int→long»[n]; var b = «0→0L»; b += a[n]; } }",
    );
}

#[test]
fn a_macro_gets_its_brackets_and_a_function_its_return() {
    proposes(&CPP, "#define SQ(x) «x * x→((x) * (x))»\nint main() { f(SQ(1 + 2)); }");
    proposes(&CPP, "«int→void» f() { g(); }\nint main() { f(); }");
    proposes(&CPP, "int f() { if (a) return 1;«→ return -1;» }\nint main() { f(); }");
}

#[test]
fn a_variable_gives_way_only_to_one_of_its_type_that_is_in_scope() {
    let source = "int main() { { int gone; } int n, m; string s; f(n); int late; }";
    let all = edited(&CPP, source);
    let proposed = |name| all.contains(&source.replace("f(n)", &format!("f({name})")));
    assert_eq!(["m", "gone", "s", "late"].map(proposed), [true, false, false, false]);
}

#[test]
fn brackets_after_a_name_make_it_an_array_in_java() {
    let all = edited(&JAVA, "class A { void main(int n, int m, int a[]) { int b[][]; f(n); } }");
    let proposed = |name| all.iter().any(|it| it.contains(&format!("f({name})")));
    assert_eq!(["m", "a", "b"].map(proposed), [true, false, false]);
}

#[test]
fn nothing_is_compared_to_itself() {
    let all = edited(&PYTHON, "a, b, c = f()\nif s[a] > s[b]: f()\n");
    let proposed = |text| all.iter().any(|source| source.contains(text));
    assert_eq!(["s[b] > s[b]", "s[c] > s[b]"].map(proposed), [false, true]);
}

#[test]
fn an_edit_knows_its_line_within_a_long_expression() {
    let source = "f(a\n  * b + c)\n";
    let syntax = Syntax::parse(&PYTHON, source).unwrap();
    let all = edits(&syntax, Example::default(), || false);
    assert_eq!(all.iter().find(|edit| edit.changes()[0].text == "(b + c)").unwrap().line, 2);
}

#[test]
fn a_function_that_nothing_calls_is_left_alone() {
    let source = "def a(): return 1\ndef b(): return c()\ndef c(): return 1\nprint(b())\n";
    let syntax = Syntax::parse(&PYTHON, source).unwrap();
    let lines: HashSet<_> =
        edits(&syntax, Example::default(), || false).iter().map(|edit| edit.line).collect();
    assert_eq!(lines, HashSet::from([2, 3, 4]));
}

#[test]
fn any_text_gives_edits_that_apply() {
    let text =
        "#define N 99\r\nif (é<9223372036854775807 +\n 1e32767) {'한'; x = \"\" ; print(a,b)\n\t}";
    for language in [&PYTHON, &CPP, &JAVA, &JAVASCRIPT] {
        for source in text.char_indices().flat_map(|(cut, _)| [&text[..cut], &text[cut..]]) {
            for other in edited(language, source) {
                assert_ne!(other, source);
            }
        }
    }
}
