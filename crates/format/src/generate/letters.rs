//! Styles of strings, and of the grids that are made of them.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::plan::ValueProfile;
use crate::random::{Rng, one_of};
use crate::schema::{self, Class};

/// How many letters of a class are candidates for a background.
const BACKGROUND_LETTERS: usize = 8;

#[derive(Clone, Copy)]
pub(super) struct LetterStyle {
    texture: Texture,
    /// Where in a class the main letter stands, and how far after it the second one.
    main: usize,
    gap: usize,
    /// About how many cells of a grid get changed afterwards.
    noise: usize,
}

#[derive(Clone, Copy)]
enum Texture {
    Uniform,
    Plain,
    /// The main letter, and the second one in so many cells of a hundred.
    TwoLetters(u32),
    /// The main letter, and any in so many cells of a hundred.
    Sparse(u32),
    Ascending,
    Descending,
    Chessboard,
    Rows,
    Columns,
    Runs,
    Palindrome,
    Brackets,
}

impl LetterStyle {
    pub(super) const UNIFORM: Self = Self { texture: Texture::Uniform, main: 0, gap: 0, noise: 0 };

    pub(super) fn pick(profile: ValueProfile, alphabet: &Class, rng: &mut Rng) -> Self {
        use Texture::*;
        let plain = |main| Self { texture: Plain, main, ..Self::UNIFORM };
        match profile {
            ValueProfile::Uniform | ValueProfile::Star => Self::UNIFORM,
            ValueProfile::Ascending | ValueProfile::NearlySorted => {
                Self { texture: Ascending, ..Self::UNIFORM }
            }
            ValueProfile::Descending => Self { texture: Descending, ..Self::UNIFORM },
            ValueProfile::Scattered => Self { texture: Sparse(10), ..Self::UNIFORM },
            ValueProfile::Greatest | ValueProfile::Chain => plain(usize::MAX),
            ValueProfile::Least | ValueProfile::OutlierFirst | ValueProfile::OutlierLast => {
                plain(0)
            }
            ValueProfile::Small
            | ValueProfile::Mixed
            | ValueProfile::Magnitudes
            | ValueProfile::UpTo(_) => {
                let density = one_of(&[3, 10, 25, 40, 50], rng);
                let loose =
                    [Uniform, Uniform, TwoLetters(density), TwoLetters(50), Sparse(density), Runs];
                let strict = [Plain, Chessboard, Chessboard, Rows, Columns, Palindrome, Brackets];
                let texture = match rng.random_range(0..15) {
                    ..5 if !schema::Brackets::of(alphabet).pairs.is_empty() => Brackets,
                    ..9 => one_of(&loose, rng),
                    _ => one_of(&strict, rng),
                };
                let [main, gap] =
                    [(); 2].map(|()| if rng.random() { 0 } else { rng.random_range(0..1 << 16) });
                Self { texture, main, gap, noise: rng.random_range(0..=2) }
            }
        }
    }

    /// A background for letters that rules count, such as the walls and floor of a maze.
    pub(super) fn background(alphabet: &Class, counted: &[i128], rng: &mut Rng) -> Option<Self> {
        let is_free = |&index: &usize| !counted.contains(&alphabet.nth(index));
        let free: Vec<_> = (0..alphabet.len()).filter(is_free).take(BACKGROUND_LETTERS).collect();
        let [main, second] = free.sample_array(rng)?;
        let gap = (second + alphabet.len() - main - 1) % alphabet.len();
        let [main, gap] = if rng.random() { [free[0], free[1] - free[0] - 1] } else { [main, gap] };
        let texture = Texture::TwoLetters(one_of(&[10, 20, 30, 40], rng));
        Some(Self { texture, main, gap, noise: 1 })
    }

    /// The length to prefer to `length`: brackets can only balance at an even one.
    pub(super) fn rounded(&self, length: i128) -> i128 {
        if matches!(self.texture, Texture::Brackets) { length + length % 2 } else { length }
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
        match self.texture {
            Texture::Plain => paint(&|_| 0),
            Texture::Chessboard => paint(&|column| row + column),
            Texture::Rows => paint(&|_| row),
            Texture::Columns => paint(&|column| column),
            Texture::Uniform => text.fill_with(|| any(rng)),
            Texture::TwoLetters(density) => {
                text.fill_with(|| pair[usize::from(rng.random_range(0..100) < density)])
            }
            Texture::Sparse(density) => {
                text.fill_with(
                    || if rng.random_range(0..100) < density { any(rng) } else { pair[0] },
                );
            }
            Texture::Ascending | Texture::Descending => {
                let length = text.len();
                text.iter_mut()
                    .enumerate()
                    .for_each(|(at, cell)| *cell = class.nth(at * count / length));
                if matches!(self.texture, Texture::Descending) {
                    text.reverse();
                }
            }
            Texture::Runs => {
                let mut current = any(rng);
                text.fill_with(|| {
                    if rng.random_ratio(1, 3) {
                        current = any(rng);
                    }
                    current
                });
            }
            Texture::Palindrome => {
                for at in 0..text.len().div_ceil(2) {
                    text[at] = any(rng);
                    text[text.len() - 1 - at] = text[at];
                }
            }
            Texture::Brackets => nest(text, class, pair, rng),
        }
        for _ in 0..self.noise {
            if text.is_empty() || rng.random_range(0..rows) > 0 {
                continue;
            }
            // A swap keeps every count, so it passes the checks that only count.
            match rng.random_range(0..text.len()) {
                at @ 1.. if rng.random() => text.swap(at - 1, at),
                at => text[at] = any(rng),
            }
        }
    }
}

/// Nests the brackets of the class properly, or else `pair` as if it were brackets.
fn nest(text: &mut [i128], class: &Class, pair: [i128; 2], rng: &mut Rng) {
    let mut kinds = schema::Brackets::of(class).pairs;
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
