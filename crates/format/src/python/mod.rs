//! Writes a format's validator as a Python program that needs nothing else.
//!
//! `runtime.py` is the same for every format. It holds values as `input` does, and the function
//! that is written after it reads the layout and then checks each rule.

mod terms;

use terms::{class, comparison, expr, in_regex, regex, string, whole_value};

use crate::schema::{
    Brackets, Distinct, Expr, Field, Graph, Kind, LevelId, Negation, Node, Origin, Schema, Sorted,
    Span, Test, Traits, VarId, letter,
};

pub(crate) fn validator(schema: &Schema) -> String {
    let mut writer = Writer { schema, code: include_str!("runtime.py").into(), depth: 0 };
    let parents = Vec::from_iter(schema.levels.iter().map(|level| level.parent));
    let levels = Vec::from_iter(schema.vars.iter().map(|var| var.level));
    writer.block("\n\ndef check(text):", |writer| {
        writer.line(format!("d = Input(text, {parents:?}, {levels:?})"));
        writer.line("V, P = d.columns, d.at");
        if !schema.members.is_empty() {
            writer.line("earlier = set()");
        }
        writer.nodes(&schema.layout);
        writer.line("d.end()");
        schema
            .tests
            .iter()
            .filter(|test| test.origin == Origin::Written)
            .for_each(|test| writer.test(test));
        (0..schema.vars.len()).for_each(|var| writer.pattern(var));
        writer.structure();
    });
    writer.block("\n\nif __name__ == \"__main__\":", |writer| writer.line("main(check)"));
    writer.code
}

struct Writer<'a> {
    schema: &'a Schema,
    code: String,
    depth: usize,
}

impl Writer<'_> {
    fn line(&mut self, line: impl AsRef<str>) {
        self.code.extend([&"    ".repeat(self.depth), line.as_ref(), "\n"]);
    }

    fn block(&mut self, head: impl AsRef<str>, body: impl FnOnce(&mut Self)) {
        self.line(head);
        self.depth += 1;
        body(self);
        self.depth -= 1;
    }

    fn length(&self, level: LevelId) -> String {
        expr(self.schema, &self.schema.levels[level].length)
    }

    fn repeat(&mut self, level: LevelId, body: impl FnOnce(&mut Self)) {
        self.block(format!("for _ in d.repeat({level}, {}):", self.length(level)), body);
    }

    fn nodes(&mut self, nodes: &[Node]) {
        for node in nodes {
            match node {
                Node::Line(fields) => self.input_line(fields),
                Node::Times { level, body } => self.repeat(*level, |it| it.nodes(body)),
                Node::Until { level, count, closing, body } => {
                    let closing = closing.as_deref().map_or("None".into(), string);
                    self.block(format!("for _ in d.until({level}, {count}, {closing}):"), |it| {
                        it.nodes(body)
                    });
                }
                Node::Either { choice, branches } => {
                    let keywords = Vec::from_iter(branches.iter().map(|it| string(&it.keyword)));
                    self.line(format!("d.choose({choice}, [{}])", keywords.join(", ")));
                    for branch in branches {
                        self.repeat(branch.level, |it| it.input_line(&branch.fields));
                    }
                }
            }
        }
    }

    fn input_line(&mut self, fields: &[Field]) {
        self.line("d.line()");
        fields.iter().for_each(|field| self.field(field));
    }

    fn field(&mut self, field: &Field) {
        match field {
            Field::Literal(text) => self.line(format!("d.literal({})", string(text))),
            Field::One(var) => self.value(*var),
            Field::Many(level, fields) => {
                self.repeat(*level, |it| fields.iter().for_each(|field| it.field(field)))
            }
            Field::Uncounted { level, count, fields, trailing } => {
                self.line(format!(
                    "V[{count}].append((len(d.tokens) - {trailing}) // {})",
                    fields.len()
                ));
                self.repeat(*level, |it| fields.iter().for_each(|field| it.field(field)));
            }
            Field::Joined(parts) => {
                for part in parts {
                    self.line(format!("d.carve({})", self.extent(part)));
                    self.field(part);
                }
                self.line("d.literal(\"\")");
            }
        }
    }

    /// A regular expression for as much of a token as belongs to one of its parts.
    fn extent(&self, part: &Field) -> String {
        let about = match part {
            Field::Literal(text) => return string(&String::from_iter(text.chars().map(in_regex))),
            Field::One(var) => &self.schema.vars[*var],
            _ => return string(""),
        };
        match &about.kind {
            Kind::Letters { pattern, length: Some(_) } => string(&(class(&pattern.alphabet) + "+")),
            &Kind::Number { places, width } => {
                let most = about.most_bytes() - usize::from(about.range.lo < 0);
                let digits = if width > 0 { format!("{{1,{most}}}") } else { "+".into() };
                let fraction =
                    if places > 0 { format!("[.][0-9]{{{places}}}") } else { String::new() };
                string(&format!("-?[0-9]{digits}{fraction}"))
            }
            _ => format!("\".\" + times(0, {})", self.length(about.level)),
        }
    }

    fn value(&mut self, var: VarId) {
        let about = &self.schema.vars[var];
        match &about.kind {
            Kind::Letters { pattern, length } => {
                let read = format!("d.string({var}, {})", boolean(pattern.admits_space()));
                match length {
                    Some(length) => self.line(format!("V[{length}].append({read})")),
                    None => self
                        .require(format!("{read} == {}", self.length(about.level)), pattern.span),
                }
            }
            Kind::Number { places, width } => {
                self.line(format!("d.number({var}, {places}, {width})"))
            }
            Kind::Length | Kind::Passes | Kind::Choice(_) => {}
        }
        self.members(var);
    }

    /// Remembers a value of a list that has just been read, or looks up a query.
    fn members(&mut self, var: VarId) {
        let schema = self.schema;
        let value = match schema.vars[var].pattern() {
            Some(_) => format!("d.text({var})"),
            None => whole_value(schema, var),
        };
        for (index, rule) in schema.members.iter().enumerate() {
            let key = format!("({index}, P[{}], {value})", rule.scope);
            if rule.list == var {
                self.line(format!("earlier.add({key})"));
            } else if rule.var == var {
                let numbers = rule.numbers.as_ref().map_or(String::new(), |ends| {
                    let [first, last] = ends.each_ref().map(|end| expr(schema, end));
                    format!(" or is_between(str({value}), {first}, {last})")
                });
                self.require(format!("{key} in earlier{numbers}"), rule.span);
            }
        }
    }

    fn require(&mut self, condition: String, rule: Span) {
        self.line(format!(
            "require({condition}, {})",
            string(&format!("breaks {}", self.schema.cite(rule)))
        ));
    }

    fn require_throughout(&mut self, level: LevelId, condition: String, rule: Span) {
        self.block(format!("for _ in d.passes({level}):"), |it| it.require(condition, rule));
    }

    fn test(&mut self, test: &Test) {
        let schema = self.schema;
        let all = |all: &Vec<_>| {
            Vec::from_iter(all.iter().map(|each| comparison(schema, each))).join(", ")
        };
        let length =
            |&level: &LevelId| match schema.is_within(test.level, schema.levels[level].parent) {
                true => format!(", len(d.run({level}))"),
                false => format!(", d.longest({level})"),
            };
        self.line(format!(
            "rule = [[{}]]",
            Vec::from_iter(test.alternatives.iter().map(all)).join("], [")
        ));
        let holds = match test.single().filter(|_| test.free_indices.is_empty()) {
            Some(_) => "is_true(rule[0][0])".into(),
            None => {
                format!("d.holds(rule{})", String::from_iter(test.free_indices.iter().map(length)))
            }
        };
        self.require_throughout(test.level, holds, test.span);
    }

    fn pattern(&mut self, var: VarId) {
        let Some(pattern) = self.schema.vars[var].pattern() else { return };
        let (level, regex) =
            (self.schema.value_level(var), regex(self.schema, &pattern.alternatives));
        self.require_throughout(
            level,
            format!("re.fullmatch({regex}, d.text({var}))"),
            pattern.span,
        );
        if let Some(rule) = pattern.balanced {
            let pairs = Brackets::of(&pattern.alphabet).pairs;
            let pairs =
                Vec::from_iter(pairs.iter().map(|pair| String::from_iter(pair.map(letter))));
            self.require_throughout(level, format!("is_balanced(d.text({var}), {pairs:?})"), rule);
        }
    }

    /// The rules about a whole list: `sorted`, `distinct` and `graph`, with or without `not`.
    fn structure(&mut self) {
        let schema = self.schema;
        for rule in &schema.sorteds {
            self.require_throughout(rule.scope, is_sorted(schema, rule), rule.span);
        }
        for rule in &schema.distincts {
            self.require_throughout(rule.scope, are_distinct(schema, rule), rule.span);
        }
        for rule in &schema.graphs {
            let scope = schema.levels[rule.level].parent;
            self.require_throughout(scope, is_graph(schema, rule), rule.span);
        }
        for rule in &schema.negations {
            let denied = match rule {
                Negation::Sorted(rule) => is_sorted(schema, rule),
                Negation::Distinct(rule) => are_distinct(schema, rule),
                Negation::Graph(rule) => is_graph(schema, rule),
            };
            self.require_throughout(rule.scope(schema), format!("not {denied}"), rule.span());
        }
    }
}

fn list(schema: &Schema, vars: &[VarId], level: LevelId, scope: LevelId) -> String {
    let values = Vec::from_iter(vars.iter().map(|&var| whole_value(schema, var)));
    format!("[({}) for _ in d.passes({level}, {scope})]", values.join(", "))
}

fn is_sorted(schema: &Schema, rule: &Sorted) -> String {
    let values = list(schema, &[rule.var], schema.value_level(rule.var), rule.scope);
    format!("is_sorted({values}, {})", boolean(rule.descending))
}

fn are_distinct(schema: &Schema, rule: &Distinct) -> String {
    format!("are_distinct({})", list(schema, &rule.vars, rule.level, rule.scope))
}

fn is_graph(schema: &Schema, graph: &Graph) -> String {
    let Traits { tree, connected, simple, directed, acyclic } = graph.traits;
    let traits = [
        ("tree", tree),
        ("connected", connected),
        ("simple", simple),
        ("directed", directed),
        ("acyclic", acyclic),
    ];
    let traits = Vec::from_iter(traits.iter().filter(|(_, holds)| *holds).map(|(name, _)| name));
    let vertices = expr(schema, &(graph.last.clone() - graph.first.clone() + Expr::Const(1)));
    let edges = list(schema, &graph.ends, graph.level, schema.levels[graph.level].parent);
    format!("is_graph({edges}, {vertices}, set({traits:?}))")
}

fn boolean(value: bool) -> &'static str {
    if value { "True" } else { "False" }
}
