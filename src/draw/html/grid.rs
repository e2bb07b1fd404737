//! A grid of the input, as a table whose equal cells have one colour.

use std::collections::BTreeSet;

use maud::{Markup, html};
use twotone_format::GridFigure;
use twotone_text::{Lang, escape};

const MAX_SIDE: usize = 50;

/// The style sheet has so many. A grid of more kinds of cell gets none.
const COLOURS: usize = 6;

/// These usually stand for an empty cell.
const BLANKS: [&str; 3] = [".", "0", "-"];

/// `None` if it is too large to take in, or too small to be a picture.
pub(super) fn draw(GridFigure { name, rows }: &GridFigure, lang: Lang) -> Option<Markup> {
    let (height, width) = (rows.len(), rows.first()?.len());
    if height.max(width) > MAX_SIDE || height * width < 2 {
        return None;
    }
    let kinds = rows.iter().flatten().map(String::as_str).filter(|it| !BLANKS.contains(it));
    let kinds = BTreeSet::from_iter(kinds);
    let colour = |cell| kinds.iter().position(|&it| it == cell).filter(|_| kinds.len() <= COLOURS);
    Some(html! {
        figure {
            figcaption { (lang.pick("grid ", "격자 ")) code { (escape(name)) } ", " (height) " × " (width) }
            .scrolls tabindex="0" {
                table.grid {
                    tr { th {} @for column in 1..=width { th scope="col" { (column) } } }
                    @for (index, row) in rows.iter().enumerate() {
                        tr {
                            th scope="row" { (index + 1) }
                            @for cell in row { td data-colour=[colour(cell)] { (escape(cell)) } }
                        }
                    }
                }
            }
        }
    })
}
