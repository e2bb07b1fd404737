//! A page as one self-contained SVG, on its own white background.

use textwrap::core::display_width;
use twotone_builtin::{Accent, Block, Face, Picture, Tile};
use twotone_grid::{Cell, Colour, Line};
use twotone_text::escape;

use super::style::wrap;

/// How every picture starts, by which an earlier one is known.
pub(crate) const SIGNATURE: &str = "<svg class=\"twotone\" ";

const MARGIN: usize = 28;
const CELL: usize = 28;
const LINE: usize = 22;
/// No font is measured, so this errs on the wide side for 15-pixel text.
const COLUMN: usize = 8;
const LEAST_WIDTH: usize = 560;
const MAX_BAND_WIDTH: usize = 1_260;

const INK: &str = "#1f2328";
const GREY: &str = "#6e7781";
const RULE: &str = "#b8bfc7";
const RED: &str = "#d1242f";
const BLUE: &str = "#0969da";

pub(crate) fn page(title: &str, blocks: &[Block]) -> String {
    let bands = |pictures: &[Picture]| -> usize {
        let widest =
            pictures.iter().map(|picture| Frame::of(picture).width + MARGIN).max().unwrap_or(1);
        let abreast = (MAX_BAND_WIDTH / widest).clamp(1, 3).min(pictures.len());
        (abreast * widest).saturating_sub(MARGIN)
    };
    let widths = blocks
        .iter()
        .map(|block| if let Block::Pictures(pictures) = block { bands(pictures) } else { 0 });
    let width = widths.fold(LEAST_WIDTH, usize::max);

    let mut canvas = Canvas { body: String::new(), width, y: MARGIN };
    canvas.y += LINE - 4;
    canvas.text((MARGIN, canvas.y), "font-size=\"20\" font-weight=\"600\"", title);
    for block in blocks {
        canvas.y += LINE / 2;
        match block {
            Block::Text(text) => canvas.paragraph(0, text),
            Block::List(items) => items.iter().for_each(|item| canvas.item(item)),
            Block::Pictures(pictures) => canvas.pictures(pictures),
        }
    }
    let (width, height) = (width + 2 * MARGIN, canvas.y + MARGIN);
    format!(
        "{SIGNATURE}xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {width} {height}\" role=\"img\" font-family=\"system-ui, sans-serif\" \
         font-size=\"15\" fill=\"{INK}\">\n<title>{}</title>\n\
         <rect width=\"{width}\" height=\"{height}\" fill=\"#fff\"/>\n{}</svg>\n",
        as_xml(title),
        canvas.body,
    )
}

/// One picture, to stand within HTML.
pub(super) fn picture(picture: &Picture) -> String {
    let frame = Frame::of(picture);
    let Frame { width, height, .. } = frame;
    let mut canvas = Canvas { body: String::new(), width, y: 0 };
    canvas.picture(picture, &frame, 0);
    format!(
        "<svg width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
         font-size=\"15\" fill=\"{INK}\">\n{}</svg>",
        canvas.body,
    )
}

struct Frame {
    /// From the picture's edges to its first cell.
    inset: (usize, usize),
    cell_width: usize,
    width: usize,
    height: usize,
}

impl Frame {
    fn of(picture: &Picture) -> Self {
        let digits = |number: u64| number.to_string().len();
        let faces = picture
            .tiles
            .iter()
            .map(|tile| if let Face::Number(number) = tile.face { digits(number) } else { 0 });
        let cell_width = CELL
            .max(faces.max().unwrap_or(0) * 9 + 14)
            .max(digits(picture.columns.end as u64) * 7 + 4);
        let inset = (
            digits(picture.rows.end as u64).max(2) * 7 + 8,
            LINE * (1 + usize::from(!picture.caption.is_empty())),
        );
        let notes =
            picture.row_notes.iter().map(|note| display_width(note) * COLUMN).max().unwrap_or(0);
        let width = inset.0 + picture.columns.len() * cell_width + 16 + notes;
        let width = width.max(inset.0 + display_width(&picture.caption) * COLUMN);
        Self { inset, cell_width, width, height: inset.1 + picture.rows.len() * CELL + 12 }
    }
}

struct Canvas {
    body: String,
    width: usize,
    /// The bottom of what is drawn so far.
    y: usize,
}

impl Canvas {
    fn paragraph(&mut self, indent: usize, text: &str) {
        for line in wrap(text, (self.width - indent) / COLUMN) {
            self.y += LINE;
            self.text((MARGIN + indent, self.y), "", &line);
        }
    }

    fn item(&mut self, text: &str) {
        self.shape(
            "circle",
            format!("cx=\"{}\" cy=\"{}\" r=\"2.5\"", MARGIN + 5, self.y + LINE - 5),
        );
        self.paragraph(18, text);
    }

    fn pictures(&mut self, pictures: &[Picture]) {
        let frames: Vec<_> = pictures.iter().map(Frame::of).collect();
        let pitch = frames.iter().map(|frame| frame.width + MARGIN).max().unwrap_or(1);
        let abreast = ((self.width + MARGIN) / pitch).max(1);
        for (pictures, frames) in pictures.chunks(abreast).zip(frames.chunks(abreast)) {
            self.y += LINE / 2;
            for (index, (picture, frame)) in pictures.iter().zip(frames).enumerate() {
                self.picture(picture, frame, MARGIN + index * pitch);
            }
            self.y += frames.iter().map(|frame| frame.height).max().unwrap_or(0);
        }
    }

    fn picture(&mut self, picture: &Picture, frame: &Frame, left: usize) {
        let (left, top) = (left + frame.inset.0, self.y + frame.inset.1);
        let x_of = |column: usize| left + (column - picture.columns.start) * frame.cell_width;
        let y_of = |row: usize| top + (row - picture.rows.start) * CELL;
        let centre =
            |cell: Cell| (x_of(cell.column) + frame.cell_width / 2, y_of(cell.row) + CELL / 2);
        let (right, bottom) = (x_of(picture.columns.end), y_of(picture.rows.end));
        let label = format!("font-size=\"11\" fill=\"{GREY}\" text-anchor=");

        if !picture.caption.is_empty() {
            self.text((left, top - LINE - 4), "font-weight=\"600\"", &picture.caption);
        }
        for column in picture.columns.clone() {
            let x = x_of(column) + frame.cell_width / 2;
            self.text((x, top - 6), &format!("{label}\"middle\""), &(column + 1).to_string());
            if picture.pointed_lines.contains(&Line::Column(column)) {
                self.shape("path", format!("d=\"M{x} {} l6 9h-12z\" fill=\"{RED}\"", bottom + 3));
            }
        }
        for (index, row) in picture.rows.clone().enumerate() {
            let y = y_of(row) + CELL / 2;
            self.text((left - 6, y + 4), &format!("{label}\"end\""), &(row + 1).to_string());
            if picture.pointed_lines.contains(&Line::Row(row)) {
                self.shape("path", format!("d=\"M{} {y} l9 6v-12z\" fill=\"{RED}\"", right + 3));
            }
            if let Some(note) = picture.row_notes.get(index) {
                self.text((right + 16, y + 5), "font-size=\"14\"", note);
            }
        }
        // Accented cells come last, so that no neighbour covers their outline.
        let mut tiles: Vec<_> = picture.cells().zip(&picture.tiles).collect();
        tiles.sort_by_key(|(_, tile)| tile.accent as u8);
        for (cell, tile) in tiles {
            self.tile(tile, centre(cell), frame.cell_width);
        }
        for &([first, second], symbol) in &picture.links {
            if picture.cells().any(|cell| cell == first)
                && picture.cells().any(|cell| cell == second)
            {
                let [(x1, y1), (x2, y2)] = [first, second].map(centre);
                self.link(((x1 + x2) / 2, (y1 + y2) / 2), symbol);
            }
        }
    }

    fn tile(&mut self, tile: &Tile, (x, y): (usize, usize), width: usize) {
        let (fill, outline, thickness, opacity) = match tile.accent {
            Accent::Faded => ("#fff", "#e6e9ec", 1, " opacity=\".25\""),
            Accent::Plain if tile.face == Face::Empty => ("#fff", RULE, 1, ""),
            Accent::Plain => ("#eef1f4", RULE, 1, ""),
            Accent::Supporting => ("#cfe5ff", BLUE, 1, ""),
            Accent::Marked => ("#ffc9c5", RED, 2, ""),
        };
        let place = format!(
            "x=\"{}\" y=\"{}\" width=\"{width}\" height=\"{CELL}\"",
            x - width / 2,
            y - CELL / 2
        );
        self.shape(
            "rect",
            format!("{place} fill=\"{fill}\" stroke=\"{outline}\" stroke-width=\"{thickness}\""),
        );
        let disc = |fill, edge| {
            format!(
                "cx=\"{x}\" cy=\"{y}\" r=\"9.5\" fill=\"{fill}\" stroke=\"{edge}\" \
                 stroke-width=\"1.5\"{opacity}"
            )
        };
        match tile.face {
            Face::Empty => {}
            Face::Stone(Colour::Black, _) => self.shape("circle", disc(INK, INK)),
            Face::Stone(Colour::White, _) => self.shape("circle", disc("#fff", INK)),
            Face::Mould => self.shape("circle", disc("#4ba35a", "#1a6b2d")),
            Face::Number(number) => self.text(
                (x, y + 5),
                "font-size=\"14\" text-anchor=\"middle\"",
                &number.to_string(),
            ),
        }
    }

    /// Drawn as strokes, which print the same whatever fonts there are.
    fn link(&mut self, (x, y): (usize, usize), symbol: char) {
        let strokes = if symbol == '=' { "m-3.5 -1.8h7m0 3.6h-7" } else { "m-3 -3l6 6m0 -6l-6 6" };
        self.shape("circle", format!("cx=\"{x}\" cy=\"{y}\" r=\"5.5\" fill=\"#fff\""));
        self.shape(
            "path",
            format!("d=\"M{x} {y}{strokes}\" stroke=\"{INK}\" stroke-width=\"1.4\""),
        );
    }

    fn text(&mut self, (x, y): (usize, usize), attributes: &str, text: &str) {
        self.body += &format!("<text x=\"{x}\" y=\"{y}\" {attributes}>{}</text>\n", as_xml(text));
    }

    fn shape(&mut self, element: &str, attributes: String) {
        self.body += &format!("<{element} {attributes}/>\n");
    }
}

fn as_xml(text: &str) -> String {
    escape(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_stays_text() {
        let svg = page("<script>\x1b&", &[Block::Text("</text><a>".into())]);
        assert!(svg.contains("<title>&lt;script&gt;\\x1b&amp;</title>"));
        assert!(svg.contains(">&lt;/text&gt;&lt;a&gt;</text>"));
    }
}
