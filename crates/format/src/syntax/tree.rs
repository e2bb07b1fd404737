//! The syntax tree.

use crate::schema::{self, Cmp, Op, Span, Traits};

/// A whole description.
pub(crate) struct Description {
    pub(crate) root: Block,
    /// The lines of the layout, without comments.
    pub(crate) layout_text: String,
    /// Each rule, in the order of writing.
    pub(crate) rule_spans: Vec<Span>,
}

#[derive(Default)]
pub(crate) struct Block {
    pub(crate) statements: Vec<Statement>,
    pub(crate) rules: Vec<Rule>,
}

pub(crate) enum Statement {
    Line(Vec<Item>),
    Repeat {
        head: Head,
        pass: Option<Word>,
        body: Block,
    },
    /// The literal that starts each line, and the rest of it.
    Either(Vec<(Word, Vec<Item>)>),
}

pub(crate) enum Head {
    Times(Extent),
    /// The closing line, or none for `EOF`.
    Until(Option<String>, Span),
}

#[derive(Clone)]
pub(crate) enum Item {
    Literal(Word),
    /// The subscripts are those of a pasted `A_{1,2}` that no `...` has accounted for.
    Value {
        name: Word,
        subscripts: Vec<Term>,
    },
    /// Items that repeat on their line. `A[]` has no extent.
    List {
        items: Vec<Item>,
        extent: Option<Extent>,
        span: Span,
    },
    /// Items with no space between them.
    Joined(Vec<Item>),
}

/// The numbers of the first and the last pass.
#[derive(Clone)]
pub(crate) struct Extent {
    pub(crate) first: i128,
    pub(crate) last: Term,
    /// Whether it is written with `...`.
    pub(crate) is_pasted: bool,
}

/// A name, or what stands between quotes.
#[derive(Clone)]
pub(crate) struct Word {
    pub(crate) text: String,
    pub(crate) span: Span,
}

pub(crate) struct Rule {
    pub(crate) kind: RuleKind,
    pub(crate) span: Span,
}

pub(crate) enum RuleKind {
    AnyOf(Vec<Chain>),
    Pattern(Vec<Word>, Vec<Vec<Piece>>),
    Member(Member),
    Distinct(Vec<Word>),
    Balanced(Vec<Word>),
    Sorted {
        name: Word,
        descending: bool,
    },
    Graph {
        ends: [Word; 2],
        first: Term,
        last: Term,
        traits: Traits,
    },
    /// `not` before `distinct`, `sorted` or `graph`.
    Not(Box<RuleKind>),
}

/// `a, b in list | first..last`.
pub(crate) struct Member {
    pub(crate) names: Vec<Word>,
    pub(crate) list: Word,
    pub(crate) numbers: Option<[Term; 2]>,
}

/// `1 <= N, M <= 100`: one side more than comparisons, and each side a list.
pub(crate) struct Chain {
    pub(crate) sides: Vec<Vec<Term>>,
    pub(crate) cmps: Vec<Cmp>,
}

pub(crate) type Piece = schema::Piece<Term>;

#[derive(Clone)]
pub(crate) struct Term {
    pub(crate) kind: TermKind,
    pub(crate) span: Span,
}

#[derive(Clone)]
pub(crate) enum TermKind {
    /// `digits / 10^places`.
    Number {
        digits: i128,
        places: u32,
    },
    Text(String),
    Name(Word, Vec<Term>),
    Binary(Op, Box<Term>, Box<Term>),
    Call(Function, Box<Term>),
    /// `count("push")`, or with a comparison `count(row = "S")`.
    Count(Box<Term>, Option<(Cmp, Box<Term>)>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Function {
    Abs,
    Len,
    Prime,
    /// `sum`, or `min` or `max` of one argument.
    Total(Op),
    /// `|x|`: the length of a string, or the magnitude of a number.
    Bars,
}

impl Block {
    /// Collects every name that this block declares.
    pub(crate) fn names<'a>(&'a self, names: &mut Vec<&'a str>) {
        for statement in &self.statements {
            match statement {
                Statement::Line(items) => items.iter().for_each(|item| item.names(names)),
                Statement::Either(lines) => {
                    lines.iter().flat_map(|line| &line.1).for_each(|item| item.names(names))
                }
                Statement::Repeat { body, .. } => body.names(names),
            }
        }
    }
}

impl Item {
    pub(crate) fn names<'a>(&'a self, names: &mut Vec<&'a str>) {
        match self {
            Self::Literal(_) => {}
            Self::Value { name, .. } => names.push(&name.text),
            Self::List { items, .. } | Self::Joined(items) => {
                items.iter().for_each(|item| item.names(names))
            }
        }
    }
}

impl Extent {
    pub(super) fn of_length(last: Term) -> Self {
        Self { first: 1, last, is_pasted: false }
    }
}

impl Term {
    pub(super) fn whole(digits: i128, span: Span) -> Self {
        Self { kind: TermKind::Number { digits, places: 0 }, span }
    }

    /// The name, if the term is one and has no subscripts.
    pub(crate) fn bare_name(&self) -> Option<&Word> {
        match &self.kind {
            TermKind::Name(name, subscripts) if subscripts.is_empty() => Some(name),
            _ => None,
        }
    }

    /// The decimal places, if the term is a number with or without a sign, and otherwise 0.
    pub(crate) fn places(&self) -> u32 {
        match &self.kind {
            TermKind::Number { places, .. } => *places,
            TermKind::Binary(Op::Sub, zero, number)
                if matches!(zero.kind, TermKind::Number { digits: 0, .. }) =>
            {
                number.places()
            }
            _ => 0,
        }
    }

    pub(crate) fn any(&self, wanted: &dyn Fn(&Self) -> bool) -> bool {
        let mut found = false;
        self.walk(&mut |part| found |= wanted(part));
        found
    }

    /// Calls `visit` on this term and then on each term inside it.
    pub(crate) fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Self)) {
        visit(self);
        match &self.kind {
            TermKind::Number { .. } | TermKind::Text(_) => {}
            TermKind::Name(_, subscripts) => subscripts.iter().for_each(|term| term.walk(visit)),
            TermKind::Call(_, inner) | TermKind::Count(inner, None) => inner.walk(visit),
            TermKind::Binary(_, left, right) | TermKind::Count(left, Some((_, right))) => {
                left.walk(visit);
                right.walk(visit);
            }
        }
    }
}
