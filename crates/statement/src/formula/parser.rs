//! Parses a formula. What it does not understand whole, it does not read at all.

use std::iter::Peekable;
use std::vec::IntoIter;

use super::lexer::{self, Token};
use super::{Cmp, Expr, Head, Op};

pub(crate) fn parse(source: &str) -> Option<Expr> {
    let mut parser = Parser::new(source)?;
    parser.formula().filter(|_| parser.tokens.peek().is_none())
}

/// Parses a line of a layout: names, numbers and dots, one after another.
pub(crate) fn parse_row(source: &str) -> Option<Vec<Expr>> {
    let (mut parser, mut items) = (Parser::new(source)?, Vec::new());
    while parser.tokens.peek().is_some() {
        let is_dots = parser.eat(":");
        items.push(if is_dots { Expr::new(Head::Dots, []) } else { parser.subscripted()? });
    }
    Some(items)
}

struct Parser {
    tokens: Peekable<IntoIter<Token>>,
    /// Whether a `|` closes something.
    is_in_bars: bool,
}

impl Parser {
    fn new(source: &str) -> Option<Self> {
        Some(Self { tokens: lexer::tokens(source)?.into_iter().peekable(), is_in_bars: false })
    }

    fn eat(&mut self, wanted: &str) -> bool {
        let is_wanted = |token: &Token| match token {
            Token::Sign(sign) => *sign == wanted,
            Token::Word(word) => word == wanted,
            _ => false,
        };
        self.tokens.next_if(is_wanted).is_some()
    }

    fn separated(
        &mut self,
        separator: &str,
        part: fn(&mut Self) -> Option<Expr>,
    ) -> Option<Vec<Expr>> {
        let mut parts = vec![part(self)?];
        while self.eat(separator) {
            parts.push(part(self)?);
        }
        Some(parts)
    }

    fn formula(&mut self) -> Option<Expr> {
        Some(Expr::group(Head::All, self.separated(";", Self::implication)?))
    }

    fn implication(&mut self) -> Option<Expr> {
        let conjunction =
            |it: &mut Self| Some(Expr::group(Head::All, it.separated("and", Self::chains)?));
        let first = Expr::group(Head::Any, self.separated("or", conjunction)?);
        Some(if self.eat("⇒") {
            Expr::new(Head::If, [first, self.implication()?])
        } else {
            first
        })
    }

    /// Terms between commas and comparisons. A comma makes a list, or starts another chain.
    fn chains(&mut self) -> Option<Expr> {
        let (mut sides, mut cmps) = (vec![self.terms()?], Vec::new());
        if self.eat("≡") {
            return self.congruence(sides.remove(0));
        }
        while let Some(&Token::Cmp(cmp)) = self.tokens.peek() {
            self.tokens.next();
            cmps.push(cmp);
            sides.push(self.terms()?);
        }
        let (mut chains, mut start) = (Vec::new(), 0);
        for at in 1..cmps.len() {
            if starts_another_chain(&sides[start..], &cmps[start..], at - start) {
                let own = vec![sides[at].remove(0)];
                chains.push(chain(sides[start..at].iter().cloned().chain([own]), &cmps[start..at]));
                start = at;
            }
        }
        chains.push(chain(sides.drain(start..), &cmps[start..]));
        Some(Expr::group(Head::All, chains))
    }

    /// `a ≡ b (mod m)`, once its first sign is taken.
    fn congruence(&mut self, first: Vec<Expr>) -> Option<Expr> {
        let sides =
            [vec![Expr::group(Head::List, first)], self.separated("≡", Self::sum)?].concat();
        let modulus = self.eat(r"\pmod").then(|| self.atom())??;
        let cmps = vec![Cmp::Eq; sides.len() - 1];
        Some(Expr::new(
            Head::Chain(cmps),
            sides.into_iter().map(|it| it.join(Op::Rem, modulus.clone())),
        ))
    }

    fn terms(&mut self) -> Option<Vec<Expr>> {
        let mut terms = vec![self.sum()?];
        loop {
            // `a_1, a_2 \dots a_n` lacks some of its commas.
            let is_at_dots = self.tokens.peek() == Some(&Token::Sign("..."))
                || terms.last()?.head == Head::Dots && self.starts_factor();
            if !(self.eat(",") || is_at_dots)
                || matches!(self.tokens.peek(), None | Some(Token::Cmp(_)))
            {
                return Some(terms);
            }
            terms.push(self.sum()?);
        }
    }

    fn sum(&mut self) -> Option<Expr> {
        let mut left = self.product()?;
        while let Some(op) = self.operator(&[("+", Op::Add), ("-", Op::Sub)]) {
            left = left.join(op, self.product()?);
        }
        Some(left)
    }

    fn operator(&mut self, all: &[(&str, Op)]) -> Option<Op> {
        all.iter().find(|(sign, _)| self.eat(sign)).map(|&(_, op)| op)
    }

    fn starts_factor(&mut self) -> bool {
        match self.tokens.peek() {
            Some(Token::Word(word)) => !["or", "and"].contains(&word.as_str()),
            Some(Token::Sign("|")) => !self.is_in_bars,
            Some(Token::Sign(sign)) => ["(", "{", "⌊", "⌈", r"\frac"].contains(sign),
            _ => false,
        }
    }

    fn product(&mut self) -> Option<Expr> {
        let mut left = self.power()?;
        loop {
            let written = self.operator(&[("*", Op::Mul), ("/", Op::Div), ("%", Op::Rem)]);
            let touches = left.head != Head::Dots && self.starts_factor();
            let Some(op) = written.or(touches.then_some(Op::Mul)) else { return Some(left) };
            left = left.join(op, self.power().filter(|it| !it.is_relation())?);
        }
    }

    fn power(&mut self) -> Option<Expr> {
        if self.eat("-") {
            return Some(Expr::new(Head::Minus, [self.power()?]));
        }
        let base = self.subscripted()?;
        Some(if self.eat("^") { base.join(Op::Pow, self.script()?) } else { base })
    }

    /// What follows `^` or `_`.
    fn script(&mut self) -> Option<Expr> {
        if self.eat("-") { Some(Expr::new(Head::Minus, [self.atom()?])) } else { self.atom() }
    }

    fn subscripted(&mut self) -> Option<Expr> {
        let mut base = self.atom()?;
        while base.stem().is_some() {
            let subscript = match () {
                () if self.eat("_") => self.script()?,
                () if self.eat("[") => self.closed_by("]")?,
                () => break,
            };
            base.args.extend(subscript.flat(&Head::List).into_iter().flat_map(apart));
        }
        Some(base)
    }

    fn closed_by(&mut self, closing: &str) -> Option<Expr> {
        let outer = std::mem::replace(&mut self.is_in_bars, closing == "|");
        let inside = if self.is_in_bars { self.sum() } else { self.formula() }?;
        self.is_in_bars = outer;
        self.eat(closing).then_some(inside)
    }

    fn members(&mut self, closing: &str) -> Option<Vec<Expr>> {
        if self.eat(closing) {
            return Some(Vec::new());
        }
        let inside = self.closed_by(closing)?;
        Some(if inside.head == Head::List { inside.args } else { vec![inside] })
    }

    fn atom(&mut self) -> Option<Expr> {
        Some(match self.tokens.next()? {
            Token::Number(digits) => Expr::new(Head::Number(digits), []),
            Token::Text(text) => Expr::text(text),
            Token::Word(word) if word.len() >= 3 && self.eat("(") => {
                Expr::call(&word, self.members(")")?)
            }
            Token::Word(word) if word.len() >= 3 && self.eat(r"\{") => {
                Expr::call(&word, self.members(r"\}")?)
            }
            Token::Word(word) if ["min", "max"].contains(&&*word) && self.eat("{") => {
                Expr::call(&word, self.members("}")?)
            }
            Token::Word(word) => Expr::name(word),
            Token::Sign("...") => Expr::new(Head::Dots, []),
            Token::Sign("(") => Expr::group(Head::Tuple, self.members(")")?),
            Token::Sign("{") => self.closed_by("}")?,
            Token::Sign(r"\{") => Expr::new(Head::Set, self.members(r"\}")?),
            Token::Sign("[") => Expr::call("interval", self.members("]")?),
            Token::Sign("|") => Expr::call("bars", [self.closed_by("|")?]),
            Token::Sign("⌊") => Expr::call("floor", [self.closed_by("⌋")?]),
            Token::Sign("⌈") => Expr::call("ceil", [self.closed_by("⌉")?]),
            Token::Sign(r"\frac") => self.atom()?.join(Op::Div, self.atom()?),
            Token::Sign("∑") => self.sigma()?,
            _ => return None,
        })
    }

    /// `∑_{i=1}^N A_i` is the sum of the list `A_1, ..., A_N`.
    fn sigma(&mut self) -> Option<Expr> {
        let below = if self.eat("_") { Some(self.script()?) } else { None };
        let above = if self.eat("^") { Some(self.script()?) } else { None };
        let term = self.product()?;
        let (first, index, last) = match (below.as_ref().map(|it| (&it.head, &it.args[..])), &above)
        {
            (None | Some((Head::Name(_), [])), None) => return Some(Expr::call("sum", [term])),
            (Some((Head::Chain(cmps), [index, first])), Some(last)) if *cmps == [Cmp::Eq] => {
                (first, index, last)
            }
            (Some((Head::Chain(cmps), [first, index, last])), None) if *cmps == [Cmp::Le; 2] => {
                (first, index, last)
            }
            _ => return None,
        };
        let term = term.substitute(index.bare_name()?, &Expr::name("#0"));
        Some(Expr::call("sum", [Expr::call("list", [first.clone(), last.clone(), term])]))
    }
}

/// The two subscripts of `a_{ij}` or `a_{i1}`.
fn apart(subscript: &Expr) -> Vec<Expr> {
    match subscript.bare_name().map(str::as_bytes) {
        Some([b'i' | b'j', second]) if second.is_ascii_alphanumeric() => {
            subscript.to_string().chars().filter_map(|c| parse(&c.to_string())).collect()
        }
        _ => vec![subscript.clone()],
    }
}

fn chain(sides: impl IntoIterator<Item = Vec<Expr>>, cmps: &[Cmp]) -> Expr {
    let mut sides: Vec<_> = sides.into_iter().map(|terms| Expr::group(Head::List, terms)).collect();
    match (cmps, &mut sides[..]) {
        ([], _) => sides.remove(0),
        // `t = 1, 2`, or a set in plain braces.
        ([Cmp::Eq | Cmp::In], [_, members]) if members.head == Head::List => {
            members.head = Head::Set;
            Expr::new(Head::Chain(vec![Cmp::In]), sides)
        }
        _ => Expr::new(Head::Chain(cmps.into()), sides),
    }
}

/// Whether the first comma of side `at` ends the chain, as in `1 ≤ u ≤ n, u ≠ v`.
fn starts_another_chain(sides: &[Vec<Expr>], cmps: &[Cmp], at: usize) -> bool {
    let is_listable = |term: &Expr| {
        term.stem().is_some()
            || term.head == Head::Dots
            || ["bars", "len", "each", "size"].iter().any(|it| term.calls(it))
    };
    let runs_on =
        cmps[at].direction().is_some() && cmps[at].direction() == cmps[at - 1].direction();
    let repeats =
        |term: &Expr| sides[..=at].iter().flatten().filter(|other| *other == term).count() > 1;
    let side = &sides[at];
    side.len() > 1 && !(runs_on && side.iter().all(is_listable) && !side.iter().any(repeats))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(source: &str) -> Option<String> {
        parse(source).map(|formula| formula.to_string())
    }

    #[test]
    fn tex_becomes_the_format_language() {
        for (source, meant) in [
            (
                r"1\leq M\leq\min\left(\dfrac{N(N-1)}2,2\times10 ^ 5\right)",
                "1 <= M <= min(N * (N - 1) / 2, 2 * 10^5)",
            ),
            (r"-1\,000 \le A_{i, j} \lt 200,000", "-1000 <= A[i][j] < 200000"),
            (r"a_{ij} \in \lbrace 100,200 \rbrace", "a[i][j] in {100, 200}"),
            (r"\lvert x_i \rvert, 2|y| ≦ 3", "bars(x[i]), 2 * bars(y) <= 3"),
            (r"s_i \ne \texttt{\#}", "s[i] != \"#\""),
        ] {
            assert_eq!(read(source).as_deref(), Some(meant));
        }
    }

    #[test]
    fn a_comma_makes_a_list_or_ends_a_chain() {
        assert_eq!(read("1 ≤ u, v ≤ n, u ≠ v").unwrap(), "1 <= u, v <= n; u != v");
        assert_eq!(read("1 ≤ k ≤ n, 2 ≤ m ≤ 9").unwrap(), "1 <= k <= n; 2 <= m <= 9");
        assert_eq!(read("1 ≤ k ≤ n, m ≤ 9").unwrap(), "1 <= k <= n, m <= 9");
    }

    #[test]
    fn an_unknown_sign_leaves_the_whole_formula_unread() {
        assert_eq!(read(r"1 \le a \oplus b \le 5"), None);
        assert_eq!(read(&"(".repeat(10_000)), None);
    }
}
