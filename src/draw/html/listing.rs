//! An input or an output in a box that scrolls, cut around what matters.

use maud::{Markup, html};
use twotone_builtin::view;
use twotone_text::{Lang, escape};

use crate::draw::Listing;
use crate::draw::listing::{cut_with_length, head, more_lines, tail};

const MAX_LINES: usize = 200;
const MAX_COLUMNS: usize = 600;

pub(super) fn draw(listing: &Listing, lang: Lang) -> Markup {
    let count = listing.lines().count();
    let shown = view(count, listing.focus(count), MAX_LINES);
    let skipped = |lines| html! { @if lines > 0 { span.row.faint { (more_lines(lines, lang)) } } };
    let focus = listing.focus(count).start.min(count.saturating_sub(1));
    let gutter = (shown.end + 1).to_string().len() + 2;
    html! {
        figure.listing.wide[listing.is_wide] {
            figcaption { (escape(&listing.title)) }
            pre.box tabindex="0" style=(format!("--gutter: {gutter}ch")) {
                @if count == 0 { span.faint { (lang.pick("(empty)", "(없음)")) } }
                (skipped(shown.start))
                @for (index, text) in listing.lines().enumerate().take(shown.end).skip(shown.start) {
                    span.row.focus[index == focus] data-number=(index + 1) {
                        (line(listing, index, text, lang))
                    }
                }
                // The difference may be a line that this text lacks.
                @if listing.mark(count, "").is_some() {
                    span.row data-number=(count + 1) { mark {} }
                }
                (skipped(count - shown.end))
            }
        }
    }
}

fn line(listing: &Listing, index: usize, text: &str, lang: Lang) -> Markup {
    let Some(span) = listing.mark(index, text) else {
        let (start, length) = cut_with_length(text, MAX_COLUMNS, lang);
        return html! { (start) @if !length.is_empty() { span.faint { (length) } } };
    };
    html! {
        (tail(&text[..span.start], MAX_COLUMNS / 2))
        mark { (head(&text[span.clone()], MAX_COLUMNS)) }
        (head(&text[span.end..], MAX_COLUMNS / 2))
    }
}
