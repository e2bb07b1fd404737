//! Compiles `query in name`. The query takes its type from the list, and so its limits.

use twotone_text::{Result, message, quote};

use super::names::Symbol;
use super::state::Compiler;
use super::terms::Context;
use crate::bounds::Bounds;
use crate::caps;
use crate::schema::{
    Class, Cmp, Comparison, Expr, Field, Interval, Kind, LevelId, Member, Node, Origin, Pattern,
    Piece, ROOT, Schema, Span, Test, Unit, VarId, letter,
};
use crate::syntax::{self, Word};

/// What the layout knows of a rule, at the place of one of its names.
pub(super) struct Source {
    span: Span,
    list: VarId,
    numbers: Option<[Expr; 2]>,
}

impl Compiler {
    /// `declared` has all the names of the layout, also those that are yet to come.
    pub(super) fn source(
        &mut self,
        level: LevelId,
        span: Span,
        rule: &syntax::Member,
        declared: &[&str],
    ) -> Result<Source> {
        let name = &rule.list;
        let list = match self.names.symbols(&name.text)[..] {
            [] if declared.contains(&&*name.text) => self.refuse(
                message!(
                    "{} comes too late in the layout",
                    "{} 이름이 입력 배치에서 너무 늦게 나옵니다",
                    quote(&name.text)
                ),
                name.span,
                message!(
                    "the list after `in` must stand before the value that is taken from it",
                    "`in` 뒤의 목록은 거기서 고르는 값보다 먼저 나와야 합니다"
                ),
            ),
            [] => Err(self.names.unknown(&self.schema, name).with_help(message!(
                "after `in` comes an earlier list, or a pattern such as `\"YES\" | \"NO\"`",
                "`in` 뒤에는 먼저 나온 목록이나 `\"YES\" | \"NO\"` 같은 패턴을 적습니다"
            ))),
            [_, _, ..] => self.refuse(
                message!(
                    "{} names more than one list",
                    "{} 이름의 목록이 여러 개입니다",
                    quote(&name.text)
                ),
                name.span,
                message!("give each a name of its own", "목록마다 다른 이름을 붙이세요"),
            ),
            _ => self.variable(&Context::new(level, level), name),
        }?;
        let numbers = match &rule.numbers {
            Some([first, last]) => Some([self.size(level, first)?, self.size(level, last)?]),
            None => None,
        };
        if numbers.is_some()
            && matches!(self.schema.vars[list].kind, Kind::Number { places: 1.., .. })
        {
            return self.refuse(
                message!("{} has decimals", "{} 값은 소수입니다", quote(&name.text)),
                name.span,
                message!(
                    "a range after `|` goes with whole numbers and with strings",
                    "`|` 뒤의 범위는 정수나 문자열에만 쓸 수 있습니다"
                ),
            );
        }
        Ok(Source { span, list, numbers })
    }

    /// Declares a variable that can hold whatever its source does.
    pub(super) fn like_source(
        &mut self,
        level: LevelId,
        name: &Word,
        source: &Source,
        ends_line: bool,
    ) -> Result<VarId> {
        let list = &self.schema.vars[source.list];
        let Some(pattern) = list.pattern() else {
            return Ok(self.var(name.text.clone(), name.span, level, list.kind.clone()));
        };
        let ranges = pattern.alphabet.ranges().iter();
        let mut letters = Vec::from_iter(ranges.map(|it| letter(*it.start())..=letter(*it.end())));
        if let Some([first, _]) = &source.numbers {
            letters.push('0'..='9');
            letters.extend(matches!(first, Expr::Const(..0)).then_some('-'..='-'));
        }
        let may_be_empty = |pieces: &Vec<Piece>| Piece::lengths(pieces)[0] == Expr::Const(0);
        let any = Piece {
            unit: Unit::Class(Class::new(letters)),
            least: Expr::Const((!pattern.alternatives.iter().any(may_be_empty)).into()),
            most: Expr::Const(i64::MAX.into()),
        };
        self.string(level, name, Pattern::new(source.span, vec![vec![any]]), ends_line)
    }

    /// Completes the rule for each variable that the layout has met under one of its names.
    pub(super) fn members(
        &mut self,
        scope: LevelId,
        span: Span,
        rule: &syntax::Member,
    ) -> Result<()> {
        for name in &rule.names {
            self.variable(&Context::new(scope, scope), name)?;
            let symbols = self.names.symbols(&name.text);
            let is_meant = |(var, source): &mut (VarId, Source)| {
                source.span == span && symbols.contains(&Symbol::Var(*var))
            };
            let meant = Vec::from_iter(self.sources.extract_if(.., is_meant));
            if meant.is_empty() {
                return Err(self.out_of_block(name));
            }
            for (var, source) in meant {
                let member = self.member(scope, var, source, [name, &rule.list])?;
                self.schema.members.push(member);
            }
        }
        self.schema.members.sort_by_key(|member| member.var);
        Ok(())
    }

    fn member(
        &self,
        mut scope: LevelId,
        var: VarId,
        Source { span, list, numbers }: Source,
        [name, list_name]: [&Word; 2],
    ) -> Result<Member> {
        let schema = &self.schema;
        if schema.vars[var].pattern().is_some() != schema.vars[list].pattern().is_some() {
            return self.refuse(
                message!("these are of different types", "양쪽의 타입이 다릅니다"),
                span,
                message!(
                    "leave out the pattern of {}, which takes its type from the list",
                    "{} 값은 목록의 타입을 따르므로 패턴을 지우세요",
                    quote(&name.text)
                ),
            );
        }
        if schema.sets_length(var) {
            return self.refuse(
                message!(
                    "{} is a size, so it cannot be taken from a list",
                    "{} 값은 크기이므로 목록에서 고를 수 없습니다",
                    quote(&name.text)
                ),
                name.span,
                message!("give it bounds instead", "대신 상한과 하한을 적으세요"),
            );
        }
        let shared = shared_by_nodes(&schema.layout, [list, var]).unwrap_or(ROOT);
        while !schema.is_within(shared, scope) {
            scope = schema.levels[scope].parent;
        }
        if schema.value_level(list) == scope {
            return self.refuse(
                message!(
                    "{} does not repeat within this block",
                    "{} 값은 이 블록 안에서 반복되지 않습니다",
                    quote(&list_name.text)
                ),
                list_name.span,
                message!(
                    "move the rule to the block around it; for single values write `a = b`",
                    "규칙을 바깥 블록으로 옮기세요. 값이 하나씩이면 `a = b`로 적으세요"
                ),
            );
        }
        if shared != scope {
            self.refuse_wrong_scope(scope, schema.value_level(list), span)?;
        }
        Ok(Member { span, var, list, scope, shared, numbers })
    }
}

/// The innermost repetition that is written around both variables. Levels cannot tell, since two
/// blocks of one length are one level.
fn shared_by_nodes(nodes: &[Node], vars: [VarId; 2]) -> Option<LevelId> {
    match nodes.iter().find(|node| vars.iter().all(|&var| node.has(var)))? {
        Node::Line(fields) => shared_by_fields(fields, vars),
        Node::Times { level, body } | Node::Until { level, body, .. } => {
            shared_by_nodes(body, vars).or(Some(*level))
        }
        Node::Either { branches, .. } => {
            branches.iter().find_map(|branch| shared_by_fields(&branch.fields, vars))
        }
    }
}

fn shared_by_fields(fields: &[Field], vars: [VarId; 2]) -> Option<LevelId> {
    match fields.iter().find(|field| vars.iter().all(|&var| field.has(var)))? {
        Field::Many(level, fields) | Field::Uncounted { level, fields, .. } => {
            shared_by_fields(fields, vars).or(Some(*level))
        }
        Field::Literal(_) | Field::One(_) | Field::Joined(_) => None,
    }
}

/// Gives each member the limits of its list, and no more distinct values than that has.
pub(super) fn add_limits(schema: &mut Schema) {
    for member in schema.members.clone() {
        // Contradictions are reported later, once all the tests are there.
        let mut bounds = Bounds::new(schema);
        let _ = bounds.narrow_by_all(schema);
        let mut range = bounds.range(&schema.measure(member.list));
        if let Some([first, last]) = &member.numbers {
            let numbers = bounds.range(first).hull(bounds.range(last));
            let widest = [numbers.lo, numbers.hi].map(|it| it.to_string().len() as i128);
            range = range.hull(match schema.vars[member.var].pattern() {
                Some(_) => Interval::new(1, widest[0].max(widest[1])),
                None => numbers,
            });
        }
        let [level, list_level] = [member.var, member.list].map(|var| schema.value_level(var));
        let limits = [(Cmp::Ge, range.lo), (Cmp::Le, range.hi)].into_iter();
        let limits = limits.filter(|(_, limit)| limit.saturating_abs() <= caps::MAGNITUDE);
        let mut implied = Vec::from_iter(limits.map(|(cmp, limit)| {
            (level, Comparison::new(schema.measure(member.var), cmp, Expr::Const(limit)))
        }));
        let [queries, list] = [level, list_level].map(|level| &schema.levels[level]);
        if member.numbers.is_none()
            && schema.is_distinct(member.var)
            && [queries.parent, list.parent] == [member.scope; 2]
        {
            let fits = Comparison::new(queries.length.clone(), Cmp::Le, list.length.clone());
            implied.push((member.scope, fits));
        }
        schema.tests.extend(implied.into_iter().map(|(level, comparison)| Test {
            span: member.span,
            origin: Origin::Implied,
            level,
            alternatives: vec![vec![comparison]],
            free_indices: Vec::new(),
        }));
    }
}
