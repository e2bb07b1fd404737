//! Styles of strings, and of the grids that are made of them.

use rand::RngExt;

use super::numbers::one_of;
use super::plan::Mood;
use crate::Rng;
use crate::schema::{Class, code};

const BRACKETS: [[char; 2]; 4] = [['(', ')'], ['[', ']'], ['{', '}'], ['<', '>']];

#[derive(Clone, Copy)]
pub(super) struct LetterStyle {
    weave: Weave,
    /// Where in a class the main letter stands, and how far after it the second one.
    main: usize,
    gap: usize,
    /// About how many cells of a grid get changed afterwards.
    blemishes: usize,
}

#[derive(Clone, Copy)]
enum Weave {
    Uniform,
    Plain,
    /// The main letter, and the second one in so many cells of a hundred.
    Speckled(u32),
    /// The main letter, and any in so many cells of a hundred.
    Littered(u32),
    Chessboard,
    Rows,
    Columns,
    Runs,
    Palindrome,
    Brackets,
}

impl LetterStyle {
    pub(super) const UNIFORM: Self = Self { weave: Weave::Uniform, main: 0, gap: 0, blemishes: 0 };

    pub(super) fn pick(mood: Mood, rng: &mut Rng) -> Self {
        use Weave::*;
        let plain = |main| Self { weave: Plain, main, ..Self::UNIFORM };
        match mood {
            Mood::Uniform => Self::UNIFORM,
            Mood::Greatest => plain(usize::MAX),
            Mood::Least | Mood::PlantedFirst | Mood::PlantedLast => plain(0),
            Mood::Small | Mood::Mixed | Mood::UpTo(_) => {
                let density = one_of(&[3, 10, 25, 40, 50], rng);
                let loose =
                    [Uniform, Uniform, Speckled(density), Speckled(50), Littered(density), Runs];
                let strict = [Plain, Chessboard, Chessboard, Rows, Columns, Palindrome, Brackets];
                let weave =
                    if rng.random_ratio(3, 5) { one_of(&loose, rng) } else { one_of(&strict, rng) };
                let [main, gap] =
                    [(); 2].map(|()| if rng.random() { 0 } else { rng.random_range(0..1 << 16) });
                Self { weave, main, gap, blemishes: rng.random_range(0..=2) }
            }
        }
    }

    /// Fills `text` from `class`, as row number `row` of `rows`.
    pub(super) fn fill(
        &self,
        text: &mut [i128],
        class: &Class,
        [row, rows]: [usize; 2],
        rng: &mut Rng,
    ) {
        let count = class.len().max(1);
        let main = if self.main == usize::MAX { count - 1 } else { self.main % count };
        let pair = [class.nth(main), class.nth(main + 1 + self.gap % (count - 1).max(1))];
        let any = |rng: &mut Rng| class.nth(rng.random_range(0..count));
        let mut paint = |colour: &dyn Fn(usize) -> usize| {
            text.iter_mut().enumerate().for_each(|(column, cell)| *cell = pair[colour(column) % 2]);
        };
        match self.weave {
            Weave::Plain => paint(&|_| 0),
            Weave::Chessboard => paint(&|column| row + column),
            Weave::Rows => paint(&|_| row),
            Weave::Columns => paint(&|column| column),
            Weave::Uniform => text.fill_with(|| any(rng)),
            Weave::Speckled(density) => {
                text.fill_with(|| pair[usize::from(rng.random_range(0..100) < density)])
            }
            Weave::Littered(density) => {
                text.fill_with(
                    || if rng.random_range(0..100) < density { any(rng) } else { pair[0] },
                );
            }
            Weave::Runs => {
                let mut current = any(rng);
                text.fill_with(|| {
                    if rng.random_ratio(1, 3) {
                        current = any(rng);
                    }
                    current
                });
            }
            Weave::Palindrome => {
                for at in 0..text.len().div_ceil(2) {
                    text[at] = any(rng);
                    text[text.len() - 1 - at] = text[at];
                }
            }
            Weave::Brackets => nest(text, class, pair, rng),
        }
        for _ in 0..self.blemishes {
            if !text.is_empty() && rng.random_range(0..rows) == 0 {
                text[rng.random_range(0..text.len())] = any(rng);
            }
        }
    }
}

/// Nests the brackets of the class properly, or else `pair` as if it were brackets.
fn nest(text: &mut [i128], class: &Class, pair: [i128; 2], rng: &mut Rng) {
    let brackets = BRACKETS.iter().map(|kind| kind.map(code));
    let mut kinds: Vec<_> =
        brackets.filter(|kind| kind.iter().all(|&end| class.contains(end))).collect();
    if kinds.is_empty() {
        kinds.push(pair);
    }
    let mut open = Vec::new();
    for (left, cell) in (1..=text.len()).rev().zip(text) {
        let closes = open.len() + 1 >= left || rng.random();
        *cell = open.pop_if(|_| closes).unwrap_or_else(|| {
            let [opening, closing] = one_of(&kinds, rng);
            open.push(closing);
            opening
        });
    }
}
