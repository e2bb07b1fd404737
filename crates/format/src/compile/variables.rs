//! Gives each name in the layout the type that the rules around it imply.

use twotone_text::{Result, message, quote};

use super::members::Source;
use super::names::{Symbol, may_refer};
use super::state::{Compiler, Scoped};
use crate::caps;
use crate::schema::{Cmp, Comparison, Expr, Kind, LevelId, Pattern, Span, VarId};
use crate::syntax::{Block, Rule, RuleKind, Term, TermKind, Word};

/// The layout, while it is being compiled.
pub(super) struct Layout<'a, 'c> {
    pub(super) compiler: &'c mut Compiler,
    /// The rules of the blocks around the current statement.
    pub(super) visible: Vec<&'a Rule>,
    /// The name, the level and the text of each `N times as i` around it.
    pub(super) passes: Vec<(&'a str, LevelId, Span)>,
    /// For each level around it that is pasted, by how much its subscripts exceed its positions.
    pub(super) offsets: Vec<(LevelId, i128)>,
    pub(super) finished: Vec<Scoped<'a>>,
    pub(super) declared: Vec<&'a str>,
}

impl<'a, 'c> Layout<'a, 'c> {
    pub(super) fn new(compiler: &'c mut Compiler, root: &'a Block) -> Self {
        let (visible, passes, offsets, finished, mut declared) = Default::default();
        root.names(&mut declared);
        Self { compiler, visible, passes, offsets, finished, declared }
    }

    /// Declares a variable. The rules around it say which type it has.
    pub(super) fn value(&mut self, level: LevelId, name: &Word, ends_line: bool) -> Result<VarId> {
        if self.declared.len() > caps::NAMES {
            let message = message!(
                "a layout may have at most {} names",
                "입력 배치에는 이름을 {}개까지 쓸 수 있습니다",
                caps::NAMES
            );
            return Err(self.compiler.error(message, name.span));
        }
        // The `i` of `N times as i` stands for the number of the pass.
        if let Some(&(_, pass, rule)) = self.passes.iter().find(|(pass, ..)| *pass == name.text) {
            let var = self.compiler.var(
                name.text.clone(),
                name.span,
                level,
                Kind::Number { places: 0, width: 0 },
            );
            let is_position = Comparison::new(Expr::Var(var), Cmp::Eq, Expr::Position(pass));
            return self
                .compiler
                .add_test(rule, level, vec![vec![is_position]], Vec::new())
                .map(|()| var);
        }
        let source = self.source(level, name)?;
        let mut patterns = self.visible.iter().filter_map(|rule| match &rule.kind {
            RuleKind::Pattern(names, pattern)
                if names.iter().any(|used| refers(&self.declared, used, name)) =>
            {
                Some((rule.span, pattern))
            }
            _ => None,
        });
        let var = match (patterns.next(), patterns.next()) {
            (_, Some((span, _))) => {
                return self.compiler.refuse(
                    message!(
                        "{} has a second pattern",
                        "{}의 패턴이 두 개입니다",
                        quote(&name.text)
                    ),
                    span,
                    message!("join alternatives with `|`", "여러 경우는 `|`로 이으세요"),
                );
            }
            (Some((span, pattern)), None) => {
                let pattern = Pattern::new(span, self.compiler.pieces(level, pattern)?);
                self.compiler.string(level, name, pattern, ends_line)?
            }
            (None, None) if let Some(source) = &source => {
                self.compiler.like_source(level, name, source, ends_line)?
            }
            (None, None) => {
                let is_name = |term: &Term| is_use(&self.declared, term, name);
                match (
                    self.compiler.numeral_pattern(name, &self.visible, &is_name)?,
                    self.number_kind(name),
                ) {
                    (Some(pattern), Kind::Number { places: 0, .. }) => {
                        self.compiler.string(level, name, pattern, ends_line)?
                    }
                    (_, kind) => self.compiler.var(name.text.clone(), name.span, level, kind),
                }
            }
        };
        self.compiler.declare(&name.text, name.span, Symbol::Var(var))?;
        self.compiler.sources.extend(source.map(|source| (var, source)));
        self.compiler
            .subscript_offsets
            .extend(self.offsets.iter().map(|&(level, offset)| ((var, level), offset)));
        Ok(var)
    }

    /// The list from which a rule has `name` take its values, if one does.
    fn source(&mut self, level: LevelId, name: &Word) -> Result<Option<Source>> {
        let mut rules = self.visible.iter().filter_map(|rule| match &rule.kind {
            RuleKind::Member(member)
                if member.names.iter().any(|used| refers(&self.declared, used, name)) =>
            {
                Some((rule.span, member))
            }
            _ => None,
        });
        match (rules.next(), rules.next()) {
            (_, Some((span, _))) => self.compiler.refuse(
                message!("{} has a second list", "{}의 목록이 두 개입니다", quote(&name.text)),
                span,
                message!("keep one of the two rules", "두 규칙 중 하나만 남기세요"),
            ),
            (Some((span, rule)), None) => {
                self.compiler.source(level, span, rule, &self.declared).map(Some)
            }
            (None, None) => Ok(None),
        }
    }

    /// The terms of each chain that has `name` in it.
    pub(super) fn terms_beside(&self, name: &Word) -> impl Iterator<Item = &Term> + Clone {
        let chains = self.visible.iter().flat_map(|rule| match &rule.kind {
            RuleKind::AnyOf(chains) => &chains[..],
            _ => &[],
        });
        let is_name = |term: &Term| is_use(&self.declared, term, name);
        let terms = chains.map(|chain| chain.sides.iter().flatten());
        terms.filter(move |terms| terms.clone().any(is_name)).flatten()
    }

    /// A number with the most decimal places, or else the widest padding, of any beside `name`.
    fn number_kind(&self, name: &Word) -> Kind {
        let terms = self.terms_beside(name);
        let places = terms.clone().map(Term::places).max().unwrap_or(0);
        let texts = terms.map(|term| term.span.of(&self.compiler.schema.source));
        let padded = texts.filter(|text| {
            text.len() > 1
                && text.starts_with('0')
                && text.bytes().all(|byte| byte.is_ascii_digit())
        });
        Kind::Number {
            places,
            width: padded.map(str::len).max().filter(|_| places == 0).unwrap_or(0),
        }
    }
}

fn refers(declared: &[&str], used: &Word, name: &Word) -> bool {
    let is_declared = declared.contains(&&*used.text);
    if is_declared { used.text == name.text } else { may_refer(&used.text, &name.text) }
}

fn is_use(declared: &[&str], term: &Term, name: &Word) -> bool {
    matches!(&term.kind, TermKind::Name(used, _) if refers(declared, used, name))
}
