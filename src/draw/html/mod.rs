//! Lays a screen out as HTML. `maud` escapes all text, and [`escape`] spells out what would hide.

mod graph;
mod grid;
mod listing;

use maud::{Markup, PreEscaped, Render, html};
use twotone_builtin::Picture;
use twotone_format::Figure;
use twotone_text::{Lang, escape, say};

use super::screen::Part;
use super::{Listing, Screen, Tone, svg};

/// An input of many tests has a figure for each.
const MAX_FIGURES: usize = 12;

impl Render for Screen {
    fn render(&self) -> Markup {
        parts(&self.parts, self.lang)
    }
}

fn parts(parts: &[Part], lang: Lang) -> Markup {
    html! {
        @for group in parts.chunk_by(|a, b| matches!((a, b), (Part::Line(_), Part::Line(_)))) {
            @if let [Part::Line(_), ..] = group {
                pre.lines { @for line in group { (part(line, lang)) } }
            } @else {
                (part(&group[0], lang))
            }
        }
    }
}

fn part(part: &Part, lang: Lang) -> Markup {
    match part {
        Part::Fitted(inner) => parts(inner, lang),
        Part::Line(text) => html! { (escape(text)) "\n" },
        Part::Headline { tone, lead, rest } => headline(*tone, lead, rest),
        Part::Paragraph(text) | Part::Indented(text) => html! { p { (escape(text)) } },
        Part::List(items) => html! { ul { @for item in items { li { (escape(item)) } } } },
        Part::Table(rows) => html! {
            table { @for row in rows { tr { @for cell in row { td { (escape(cell)) } } } } }
        },
        Part::Pictures(pictures) => html! {
            .panels { @for it in pictures { (picture(it)) } }
        },
        // The page steps through the source instead.
        Part::Steps(_) => html! {},
        Part::Figures(all) => figures(all, lang),
        Part::Listings(listings) => panels(listings, lang),
        Part::InputAndOutputs(input, outputs) => html! {
            .panels {
                (listing::draw(input, lang))
                @if !outputs.is_empty() { .outputs { @for it in outputs { (listing::draw(it, lang)) } } }
            }
        },
        Part::Error { label, error } => html! {
            (headline(Tone::Bad, label, &format!(": {error}")))
            (panels(&Listing::exhibits(error, lang), lang))
            @if let Some(help) = error.help() { p { (escape(help)) } }
        },
    }
}

fn headline(tone: Tone, lead: &str, rest: &str) -> Markup {
    html! {
        h2 {
            strong.good[matches!(tone, Tone::Good)].bad[matches!(tone, Tone::Bad)] { (escape(lead)) }
            (escape(rest))
        }
    }
}

fn panels(listings: &[Listing], lang: Lang) -> Markup {
    html! { .panels { @for it in listings { (listing::draw(it, lang)) } } }
}

/// The caption stays text of the page, where it can wrap.
fn picture(picture: &Picture) -> Markup {
    let drawn = svg::picture(&Picture { caption: String::new(), ..picture.clone() });
    html! { figure { figcaption { (escape(&picture.caption)) } .picture { (PreEscaped(drawn)) } } }
}

fn figures(figures: &[Figure], lang: Lang) -> Markup {
    let drawn = figures.iter().filter_map(|figure| match figure {
        Figure::Grid(it) => grid::draw(it, lang),
        Figure::Graph(it) => graph::draw(it, lang),
    });
    let drawn = Vec::from_iter(drawn.take(MAX_FIGURES));
    let (shown, all) = (drawn.len(), figures.len());
    html! {
        @if shown > 0 {
            .panels { @for figure in drawn { (figure) } }
            @if shown < all {
                p.faint { (say!(
                    lang,
                    "Drawn: {shown} of the {all} grids and graphs in the input.",
                    "입력의 격자와 그래프 {all}개 중 {shown}개만 그렸습니다."
                )) }
            }
        }
    }
}
