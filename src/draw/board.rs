//! A picture for the terminal.
//!
//! Only ASCII is used. Round stones are one column wide in some terminals and two in Korean ones,
//! and a filled one looks white on a dark background. So a stone is the input's own character, on
//! a black or white tile where there is colour, and brackets carry what colour alone would.

use anstyle::{Ansi256Color, Style};
use twotone_builtin::{Accent, Face, Picture, Tile};
use twotone_grid::{Cell, Colour, Line};
use twotone_text::escape;

use super::style::{ALARM, BOLD, FAINT};

/// With more columns than this, stones go two characters apart instead of three.
const MAX_ROOMY_COLUMNS: usize = 12;

pub(super) fn draw(picture: &Picture) -> Vec<String> {
    let layout = Layout::of(picture);
    let margin = " ".repeat(layout.label_width + 1);
    let mut lines = Vec::new();
    if !picture.caption.is_empty() {
        lines.push(format!("{BOLD}{}{BOLD:#}", escape(&picture.caption)));
    }
    lines.push(format!("{margin}{FAINT}{}{FAINT:#}", layout.ruler(picture)));

    let rows = picture.rows.clone().zip(picture.tiles.chunks(picture.columns.len().max(1)));
    for (index, (row, tiles)) in rows.enumerate() {
        let mut line = format!("{FAINT}{:>1$}{FAINT:#} ", row + 1, layout.label_width);
        line += &layout.tiles(picture, row, tiles);
        if picture.pointed_lines.contains(&Line::Row(row)) {
            line += &format!(" {ALARM}<{ALARM:#}");
        }
        if let Some(note) = picture.row_notes.get(index) {
            line += &format!("  {}", escape(note));
        }
        lines.push(line);
        if layout.has_links && row + 1 < picture.rows.end {
            let link =
                |column| link_between(picture, Cell::new(row, column), Cell::new(row + 1, column));
            lines.push(format!("{margin}{}", layout.under_columns(picture, link)));
        }
    }

    let pointer =
        |column| if picture.pointed_lines.contains(&Line::Column(column)) { '^' } else { ' ' };
    let pointers = layout.under_columns(picture, pointer);
    lines.extend((!pointers.is_empty()).then(|| format!("{margin}{ALARM}{pointers}{ALARM:#}")));
    lines
}

struct Layout {
    label_width: usize,
    /// The characters of the widest face.
    face_width: usize,
    /// From one column to the next. Where that leaves one space, neighbours share their brackets.
    pitch: usize,
    has_links: bool,
}

impl Layout {
    fn of(picture: &Picture) -> Self {
        let has_numbers = picture.tiles.iter().any(|tile| matches!(tile.face, Face::Number(_)));
        let widest = picture.tiles.iter().map(|tile| symbol(tile).len()).max().unwrap_or(1);
        let face_width =
            if has_numbers { widest.max(picture.columns.end.to_string().len() - 1) } else { 1 };
        let has_links = !picture.links.is_empty();
        let is_mould = picture.tiles.iter().any(|tile| tile.face == Face::Mould);
        let is_tight = !has_numbers
            && (picture.columns.len() > MAX_ROOMY_COLUMNS
                || (is_mould && picture.columns.len() > 6));
        let pitch = face_width
            + if has_links {
                3
            } else if is_tight {
                1
            } else {
                2
            };
        Self { label_width: picture.rows.end.to_string().len(), face_width, pitch, has_links }
    }

    /// Column numbers, each ending above its column. Those that would touch are left out.
    fn ruler(&self, picture: &Picture) -> String {
        let mut ruler = String::new();
        for (index, column) in picture.columns.clone().enumerate() {
            let (label, end) = ((column + 1).to_string(), index * self.pitch + 1 + self.face_width);
            if end >= ruler.len() + usize::from(!ruler.is_empty()) + label.len() {
                ruler += &format!("{label:>0$}", end - ruler.len());
            }
        }
        ruler
    }

    fn under_columns(&self, picture: &Picture, symbol_of: impl Fn(usize) -> char) -> String {
        let spaced = |column| {
            format!(
                "{:>1$}{2:3$}",
                symbol_of(column),
                1 + self.face_width,
                "",
                self.pitch - 1 - self.face_width
            )
        };
        picture.columns.clone().map(spaced).collect::<String>().trim_end().to_owned()
    }

    fn tiles(&self, picture: &Picture, row: usize, tiles: &[Tile]) -> String {
        let mut line = String::new();
        let mut previous = Accent::Plain;
        for (column, tile) in picture.columns.clone().zip(tiles) {
            let (style, face) = (style_of(tile), format!("{:>1$}", symbol(tile), self.face_width));
            let [open, close] = brackets(tile.accent);
            if self.pitch == self.face_width + 1 {
                let between = match (brackets(previous)[1], open) {
                    _ if previous == tile.accent => ' ',
                    (close, ' ') => close,
                    (' ', open) => open,
                    _ => '|',
                };
                line += &format!("{style}{between}{face}{style:#}");
            } else {
                line += &format!("{style}{open}{face}{close}{style:#}");
            }
            if self.has_links {
                line.push(link_between(
                    picture,
                    Cell::new(row, column),
                    Cell::new(row, column + 1),
                ));
            }
            previous = tile.accent;
        }
        if self.pitch == self.face_width + 1 {
            let style = tiles.last().map(style_of).unwrap_or_default();
            line += &format!("{style}{}{style:#}", brackets(previous)[1]);
        }
        line
    }
}

fn link_between(picture: &Picture, first: Cell, second: Cell) -> char {
    picture
        .links
        .iter()
        .find(|(cells, _)| *cells == [first, second])
        .map_or(' ', |&(_, symbol)| symbol)
}

fn symbol(tile: &Tile) -> String {
    match tile.face {
        Face::Empty => ".".into(),
        Face::Stone(_, letter) if tile.accent == Accent::Faded => {
            letter.to_ascii_lowercase().into()
        }
        Face::Stone(_, letter) => letter.into(),
        Face::Mould => "#".into(),
        Face::Number(number) => number.to_string(),
    }
}

fn brackets(accent: Accent) -> [char; 2] {
    match accent {
        Accent::Marked => ['[', ']'],
        Accent::Supporting => ['(', ')'],
        Accent::Plain | Accent::Faded => [' ', ' '],
    }
}

/// Both colours of a tile are given, so that it looks the same in a light and a dark terminal.
fn style_of(tile: &Tile) -> Style {
    let on = |text, tile| Ansi256Color(text).on(Ansi256Color(tile));
    match (tile.face, tile.accent) {
        (_, Accent::Faded) | (Face::Empty, Accent::Plain) => FAINT,
        (Face::Stone(Colour::Black, _), Accent::Marked) => on(231, 88).bold(),
        (Face::Stone(Colour::White, _), Accent::Marked) => on(52, 217).bold(),
        (Face::Stone(Colour::Black, _), Accent::Supporting) => on(231, 18).bold(),
        (Face::Stone(Colour::White, _), Accent::Supporting) => on(17, 153).bold(),
        (Face::Stone(Colour::Black, _), _) => on(252, 236),
        (Face::Stone(Colour::White, _), _) => on(234, 254),
        (Face::Mould, accent) => on(16, if accent == Accent::Marked { 184 } else { 71 }),
        (_, Accent::Marked) => ALARM,
        _ => Style::new(),
    }
}

#[cfg(test)]
mod tests {
    use twotone_grid::Grid;

    use super::*;

    fn plain(width: usize) -> String {
        let is_marked =
            |cell: Cell| cell.row == 0 && (cell.column == 1 || cell.column + 2 >= width);
        let board = Grid::from_fn(2, width, |cell| (cell.row == 1).into());
        let mut picture = Picture::of_board("", &board, ['B', 'W'], [0..2, 0..width], |cell| {
            Accent::marked_if(is_marked(cell))
        });
        picture.pointed_lines = vec![Line::Row(1), Line::Column(2)];
        anstream::adapter::strip_str(&draw(&picture).join("\n")).to_string()
    }

    #[test]
    fn marks_and_pointers_line_up_without_colour() {
        let roomy = ["   1  2  3  4  5", "1  B [B] B [B][B]", "2  W  W  W  W  W  <", "         ^"];
        assert_eq!(plain(5), roomy.join("\n"));
        let tight = [
            "   1 2 3 4 5 6 7 8 9  11  13",
            "1  B[B]B B B B B B B B B[B B]",
            "2  W W W W W W W W W W W W W  <",
            "       ^",
        ];
        assert_eq!(plain(13), tight.join("\n"));
    }
}
