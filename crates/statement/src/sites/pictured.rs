//! AtCoder's way: a picture of the input, and a list of limits apart from it.

use super::{Reading, meanings};
use crate::Judge;
use crate::caps::MAX_LINES;
use crate::formula::{Expr, Head, Op, fold, parse_row};
use crate::layout::literal;
use crate::page::{Block, Sections, Span};

/// One way to take a row of the picture.
type Variant = fn(&[Expr]) -> Vec<Expr>;

pub(super) fn read(sections: &Sections) -> Reading {
    let pictures = pictures(&sections.input);
    let rows = |picture: &Vec<String>| {
        picture.iter().map(|line| parse_row(line)).collect::<Option<Vec<_>>>()
    };
    let mut parsed = pictures.iter().map(rows).collect::<Option<Vec<_>>>().unwrap_or_default();
    // The kinds of queries may stand in a sentence, or in the story.
    if parsed.len() == 1 {
        let found = [&sections.input, &sections.story].map(|blocks| quoted_queries(blocks));
        parsed.extend(found.into_iter().find(|it| it.len() > 1));
    }
    let variants: [Variant; 3] = [<[Expr]>::to_vec, with_dots, with_subscripts_apart];
    let sketch_of = |variant: &Variant| {
        let lines = |rows: &Vec<Vec<Expr>>| rows.iter().map(|row| line(variant(row))).collect();
        sketch(parsed.iter().map(lines).collect::<Option<_>>()?)
    };
    let mut limits =
        [meanings(&sections.limits, "limit"), meanings(&sections.input, "sentence")].concat();
    // Words on the lines of the input only repeat the picture.
    for (_, meaning) in &mut limits {
        meaning.facts.retain(|fact| {
            !["line", "row", "rows", "coming", "more", "branch"].iter().any(|it| fact.calls(it))
        });
    }
    Reading {
        judge: Judge::AtCoder,
        sketches: variants.iter().filter_map(sketch_of).collect(),
        limits,
        layout_lines: pictures.concat(),
    }
}

/// The lines of each preformatted block.
fn pictures(blocks: &[Block]) -> Vec<Vec<String>> {
    let text = |span: &Span| match span {
        Span::Math(tex) => format!(" {tex} "),
        other => other.source().replace('$', " "),
    };
    let lines = |block: &Block| {
        let Block::Pre(spans) = block else { return None };
        let text: String = spans.iter().map(text).collect();
        let lines = text.lines().map(|line| Vec::from_iter(line.split_whitespace()).join(" "));
        Some(lines.filter(|line| !line.is_empty()).take(MAX_LINES).collect())
    };
    blocks.iter().filter_map(lines).take(MAX_LINES).collect()
}

/// Code such as `1 x y`, each literal once.
fn quoted_queries(blocks: &[Block]) -> Vec<Vec<Expr>> {
    let spans = blocks
        .iter()
        .flat_map(|block| if let Block::Prose { spans, .. } = block { &spans[..] } else { &[] });
    let mut queries: Vec<Vec<Expr>> = Vec::new();
    for row in spans
        .filter(|span| matches!(span, Span::Code(_)))
        .filter_map(|code| parse_row(code.source()))
    {
        let is_next = row.first().and_then(Expr::constant) == Some(queries.len() as i128 + 1);
        if is_next && row[1..].iter().all(|item| item.stem().is_some()) {
            queries.push(row);
        }
    }
    queries
}

fn line(row: Vec<Expr>) -> Option<Expr> {
    if row.iter().all(|item| item.head == Head::Dots) {
        return Some(Expr::new(Head::Dots, []));
    }
    Some(Expr::call("line", fold(row, "list")?))
}

/// `c_1 c_2 c_3` as `c_1 c_2 ... c_3`, which the samples may show to be one string.
fn with_dots(row: &[Expr]) -> Vec<Expr> {
    let mut row = row.to_vec();
    if row.len() > 1 && row.iter().all(|item| item.stem().is_some() && item.head == row[0].head) {
        row.insert(row.len() - 1, Expr::new(Head::Dots, []));
    }
    row
}

/// `A_{12}` and `A_{1W}` as elements of a matrix.
fn with_subscripts_apart(row: &[Expr]) -> Vec<Expr> {
    let apart = |subscript: &Expr| match &subscript.head {
        Head::Binary(Op::Mul) => Some(subscript.args.clone()),
        _ => subscript.to_string().chars().map(|c| parse_row(&c.to_string())?.pop()).collect(),
    };
    let element = |item: &Expr| match &item.args[..] {
        [subscript] => Expr::new(item.head.clone(), apart(subscript).unwrap_or(item.args.clone())),
        _ => item.clone(),
    };
    row.iter().map(element).collect()
}

/// The first picture is the whole input. The others show its test cases or its queries.
fn sketch(mut pictures: Vec<Vec<Expr>>) -> Option<Vec<Expr>> {
    let mut details = pictures.split_off(1.min(pictures.len())).concat();
    details.truncate(MAX_LINES);
    let mut whole = fold(pictures.pop()?, "repeat")?;
    let is_query = |line: &Expr| line.args.first().and_then(literal).is_some();
    let body = match &details[..] {
        [] => return Some(whole),
        [_, _, ..] if details.iter().all(is_query) => vec![Expr::call("either", details)],
        _ => fold(details, "repeat")?,
    };
    // A line such as `case_i` or `query_i` stands for the details.
    let stand_in = |part: &Expr| match part.as_call()? {
        ("repeat", [_, _, line]) if let [name] = &line.args[..] => {
            name.stem().filter(|it| it.len() > 2).map(str::to_lowercase)
        }
        _ => None,
    };
    match whole.iter().enumerate().find_map(|(at, part)| Some((stand_in(part)?, at))) {
        Some((name, at)) if name.contains("case") || name.contains("test") => {
            whole[at] = Expr::call("cases", [whole[at].args[1].clone()].into_iter().chain(body));
        }
        Some((_, at)) => _ = whole[at].args.splice(2.., body),
        None if let [line] = &whole[..]
            && let [count] = &line.args[..]
            && !body[0].calls("either") =>
        {
            whole.push(Expr::call("cases", [count.clone()].into_iter().chain(body)));
        }
        None => {}
    }
    Some(whole)
}
