//! Parses the lines after `where`.

use twotone_text::{Message, Result, message, nearest, quote};

use super::scanner::Scanner;
use super::term::{self, CMPS, Commas};
use super::tree::{Chain, Function, Rule, RuleKind, Term, TermKind, Word};
use super::{member, pattern, set};
use crate::schema::{Cmp, Traits};

const TRAITS: [&str; 6] = ["tree", "connected", "simple", "directed", "acyclic", "dag"];

/// Parses all the rules of one line.
pub(super) fn line(scanner: &mut Scanner<'_>) -> Result<Vec<Rule>> {
    let rules = rules(scanner)?;
    scanner.eat(".");
    scanner.finish()?;
    Ok(rules)
}

fn rules(scanner: &mut Scanner<'_>) -> Result<Vec<Rule>> {
    let mut all = Vec::new();
    loop {
        skip_label(scanner);
        if is_wrapped(scanner.ahead()) {
            scanner.eat("(");
            scanner.count_operator()?;
            all.extend(rules(scanner)?);
            scanner.expect(")")?;
        } else {
            let start = scanner.start();
            let kinds =
                if set::is_next(scanner) { set::parse(scanner)? } else { vec![rule(scanner)?] };
            all.extend(kinds.into_iter().map(|kind| Rule { kind, span: scanner.since(start) }));
        }
        let separated = scanner.eat(",") || scanner.eat(";") || scanner.eat_keyword("and");
        if scanner.is_done() || !(separated || is_wrapped(scanner.ahead())) {
            return Ok(all);
        }
    }
}

/// Skips the first `N` of `N(1 ≤ N ≤ 100)`, as Baekjoon's statements have it.
fn skip_label(scanner: &mut Scanner<'_>) {
    let mut ahead = scanner.clone();
    if predicate(&mut scanner.clone(), "prime").is_none()
        && let Ok(names) = names(&mut ahead)
        && !names.iter().any(|name| term::is_call(name, &ahead))
        && is_wrapped(ahead.ahead())
    {
        *scanner = ahead;
    }
}

/// Whether the text opens with parentheses around a rule, rather than around arithmetic.
fn is_wrapped(text: &str) -> bool {
    let Some(inside) = text.strip_prefix('(') else { return false };
    let mut ahead = Scanner::new(inside, (0..inside.len()).into());
    term::closed_by(&mut ahead, ")").is_err()
}

fn rule(scanner: &mut Scanner<'_>) -> Result<RuleKind> {
    if starts_negation(scanner) && scanner.eat("not") {
        return Ok(RuleKind::Not(Box::new(rule(scanner)?)));
    }
    if scanner.eat_keyword("distinct") {
        return names(scanner).map(RuleKind::Distinct);
    }
    if starts_balanced(scanner) && scanner.eat("balanced") {
        return names(scanner).map(RuleKind::Balanced);
    }
    if scanner.eat_keyword("sorted") {
        let descending = scanner.eat("-");
        return Ok(RuleKind::Sorted { name: scanner.name()?, descending });
    }
    if scanner.eat_keyword("graph") {
        return graph(scanner);
    }
    if starts_pattern(scanner) {
        let names = names(scanner)?;
        scanner.eat("in");
        return match member::list(scanner) {
            Some(list) => member::parse(scanner, names, list).map(RuleKind::Member),
            None => Ok(RuleKind::Pattern(names, pattern::parse(scanner)?)),
        };
    }
    let mut chains = vec![chain(scanner)?];
    while scanner.eat_keyword("or") {
        chains.push(chain(scanner)?);
    }
    Ok(RuleKind::AnyOf(chains))
}

fn starts_pattern(scanner: &Scanner<'_>) -> bool {
    let mut ahead = scanner.clone();
    names(&mut ahead).is_ok() && ahead.sees_keyword("in")
}

/// `balanced` is also free for use as a name.
fn starts_balanced(scanner: &Scanner<'_>) -> bool {
    let mut ahead = scanner.clone();
    ahead.eat_keyword("balanced")
        && ahead.word().is_some_and(|next| !["in", "and", "or"].contains(&&*next.text))
}

/// So is `not`.
fn starts_negation(scanner: &Scanner<'_>) -> bool {
    let mut ahead = scanner.clone();
    ahead.eat_keyword("not") && starts_property(&ahead)
}

fn starts_property(scanner: &Scanner<'_>) -> bool {
    ["distinct", "sorted", "graph"].iter().any(|keyword| scanner.sees_keyword(keyword))
}

fn starts_with_keyword(scanner: &Scanner<'_>) -> bool {
    starts_property(scanner)
        || starts_negation(scanner)
        || starts_balanced(scanner)
        || predicate(&mut scanner.clone(), "prime").is_some()
}

fn names(scanner: &mut Scanner<'_>) -> Result<Vec<Word>> {
    let mut names = vec![scanner.name()?];
    loop {
        let mut ahead = scanner.clone();
        if !ahead.eat(",") || starts_with_keyword(&ahead) {
            return Ok(names);
        }
        let Some(name) = ahead.word() else { return Ok(names) };
        names.push(name);
        ahead.count_operator()?;
        *scanner = ahead;
    }
}

fn graph(scanner: &mut Scanner<'_>) -> Result<RuleKind> {
    let from = scanner.name()?;
    scanner.eat(",");
    let ends = [from, scanner.name()?];
    if !scanner.eat_keyword("on") {
        return Err(scanner.expected(Message::verbatim("`on`")).with_help(message!(
            "write `graph u v on 1..N: tree`",
            "`graph u v on 1..N: tree`처럼 적으세요"
        )));
    }
    let first = term::parse(scanner, Commas::Group)?;
    scanner.expect("..")?;
    let last = term::parse(scanner, Commas::Group)?;
    let mut traits = Traits::default();
    let mut more = scanner.eat(":");
    while more {
        let name = scanner.name()?;
        match &*name.text {
            "tree" => (traits.tree, traits.connected, traits.acyclic) = (true, true, true),
            "connected" => traits.connected = true,
            "simple" => traits.simple = true,
            "directed" => traits.directed = true,
            "acyclic" => traits.acyclic = true,
            "dag" | "DAG" => (traits.directed, traits.acyclic) = (true, true),
            other => {
                let help = match nearest(other, TRAITS).filter(|_| other != "undirected") {
                    Some(meant) => message!("did you mean `{meant}`?", "혹시 `{meant}`인가요?"),
                    None => message!(
                        "a graph is undirected, unless told: {}",
                        "따로 적지 않으면 무방향 그래프입니다. 쓸 수 있는 성질: {}",
                        TRAITS.join(", ")
                    ),
                };
                let message = message!(
                    "{} is not a trait of a graph",
                    "그래프의 성질이 아닙니다: {}",
                    quote(other)
                );
                return Err(scanner.error(message, name.span).with_help(help));
            }
        }
        more = scanner.eat(",");
    }
    Ok(RuleKind::Graph { ends, first, last, traits })
}

/// Takes a call such as `prime(p)`, if it is a whole rule, and so no product with a name.
fn predicate(scanner: &mut Scanner<'_>, name: &str) -> Option<Vec<Term>> {
    let mut ahead = scanner.clone();
    let arguments =
        (ahead.eat_keyword(name) && ahead.eat("(")).then(|| term::list(&mut ahead))?.ok()?;
    ahead.expect(")").ok()?;
    let ends_rule = ahead.is_done()
        || ahead.ahead().starts_with([',', ';', ')', '.'])
        || ahead.sees_keyword("or")
        || ahead.sees_keyword("and");
    ends_rule.then(|| {
        *scanner = ahead;
        arguments
    })
}

fn chain(scanner: &mut Scanner<'_>) -> Result<Chain> {
    let start = scanner.start();
    if let Some(numbers) = predicate(scanner, "prime") {
        let span = scanner.since(start);
        let call = |number| Term { kind: TermKind::Call(Function::Prime, Box::new(number)), span };
        let sides = vec![numbers.into_iter().map(call).collect(), vec![Term::whole(1, span)]];
        return Ok(Chain { sides, cmps: vec![Cmp::Eq] });
    }
    let mut chain = Chain { sides: vec![side(scanner)?], cmps: Vec::new() };
    while let Some(cmp) = scanner.eat_any(CMPS) {
        scanner.count_operator()?;
        chain.cmps.push(cmp);
        chain.sides.push(side(scanner)?);
    }
    if chain.cmps.is_empty() {
        return Err(scanner
            .expected(message!("a comparison such as `<=`", "`<=` 같은 비교"))
            .with_help(message!(
                "a rule is a comparison, `S in [a-z]{{1,9}}`, `distinct A`, `sorted A` or `graph u \
                 v on 1..N`",
                "규칙은 비교식, `S in [a-z]{{1,9}}`, `distinct A`, `sorted A`, `graph u v on 1..N` \
                 중 하나입니다"
            )));
    }
    refuse_run_ons(scanner, &chain)?;
    Ok(chain)
}

fn side(scanner: &mut Scanner<'_>) -> Result<Vec<Term>> {
    let mut terms = vec![term::parse(scanner, Commas::Group)?];
    while is_listable(&terms[0]) {
        let mut ahead = scanner.clone();
        if !ahead.eat(",")
            || starts_with_keyword(&ahead)
            || starts_pattern(&ahead)
            || set::is_next(&ahead)
        {
            break;
        }
        let Some(next) = term::parse(&mut ahead, Commas::Group).ok().filter(is_listable) else {
            break;
        };
        terms.push(next);
        ahead.count_operator()?;
        *scanner = ahead;
    }
    Ok(terms)
}

fn is_listable(term: &Term) -> bool {
    match &term.kind {
        TermKind::Name(..) => true,
        TermKind::Call(Function::Abs | Function::Len | Function::Bars, inner) => is_listable(inner),
        _ => false,
    }
}

/// Two pasted limits can read as one chain with a list in the middle. That must not pass unseen.
fn refuse_run_ons(scanner: &Scanner<'_>, chain: &Chain) -> Result<()> {
    let help = message!("put each limit on a line of its own", "제한을 한 줄에 하나씩 적으세요");
    let names: Vec<_> = chain.sides.iter().flatten().filter_map(Term::bare_name).collect();
    for (at, name) in names.iter().enumerate() {
        if names[..at].iter().any(|earlier| earlier.text == name.text) {
            let message = message!(
                "{} occurs twice in one chain",
                "한 비교식에 {} 이름이 두 번 나옵니다",
                quote(&name.text)
            );
            return Err(scanner.error(message, name.span).with_help(help));
        }
    }
    for (around, side) in chain.cmps.windows(2).zip(&chain.sides[1..]) {
        let runs_one_way = around[0].direction().is_some_and(|d| Some(d) == around[1].direction());
        if side.len() > 1 && !runs_one_way {
            let message = message!(
                "this comma could make a list or start a new rule",
                "이 쉼표가 목록인지 새 규칙의 시작인지 알 수 없습니다"
            );
            let comma = (side[0].span.end..side[1].span.start).into();
            return Err(scanner.error(message, comma).with_help(help));
        }
    }
    Ok(())
}
