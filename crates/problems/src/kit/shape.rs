//! Named inputs that sit on a problem's decision boundary, and the draws that they share.

use std::fmt::Write;
use std::ops::RangeInclusive;

use rand::RngExt;
use twotone_format::{Format, Rng, Size};
use twotone_grid::Cell;

/// One kind of input.
pub(crate) struct Shape<Definition> {
    pub(crate) name: &'static str,
    pub(crate) build: fn(&Definition, &mut Dice<'_>) -> String,
}

/// Random choices within a problem's limits, for an input of one size.
///
/// A slow program sees few inputs at the limits, so the first rounds there leave little to chance:
/// every size is full, and the deciding cell comes last, and then first.
pub(crate) struct Dice<'a> {
    format: &'a Format,
    pub(crate) size: Size,
    /// Which of two sides is kept short, in a thin input.
    short_side: Option<usize>,
    end: Option<End>,
    pub(crate) rng: &'a mut Rng,
}

#[derive(Clone, Copy)]
enum End {
    Last,
    First,
}

impl<'a> Dice<'a> {
    pub(crate) fn new(format: &'a Format, size: Size, round: u64, rng: &'a mut Rng) -> Self {
        let end =
            [End::Last, End::First].get(round as usize).copied().filter(|_| size == Size::Max);
        Self { format, size, short_side: None, end, rng }
    }

    /// For an input with one side at its limit, and as little else as may be.
    pub(crate) fn thin(format: &'a Format, round: u64, rng: &'a mut Rng) -> Self {
        Self {
            short_side: Some(round as usize % 2),
            ..Self::new(format, Size::Max, round / 2, rng)
        }
    }

    /// Whether a list, whose length no side sets, should be as long as it may.
    pub(crate) fn fills_list(&mut self) -> bool {
        self.size == Size::Max
            && self.short_side.is_none()
            && (self.end.is_some() || self.one_in(2))
    }

    /// The limits that the format puts on a number.
    pub(crate) fn limits(&self, name: &str) -> RangeInclusive<usize> {
        let bounds = self.format.bounds(name).expect("shapes ask for numbers of their own format");
        *bounds.start() as usize..=*bounds.end() as usize
    }

    /// A value for a size such as `N`, and at least `least`.
    pub(crate) fn length(&mut self, name: &str, least: usize) -> usize {
        let limits = self.limits(name);
        let (least, most) = (least.max(*limits.start()), *limits.end());
        let size = self.size;
        let length = match size {
            Size::Tiny => least + self.below(3) + self.below(3) * self.below(2),
            Size::Medium if most > 65 && self.one_in(4) => 63 + self.below(3),
            // Skewed towards the short, which run faster and shrink better.
            Size::Medium => {
                let reach = self.rng.random_range(least..=most.min(least + 140));
                self.rng.random_range(least..=reach) + 4
            }
            Size::Max => most,
        };
        length.clamp(least, most)
    }

    /// Values for two sizes. At the limits, one of them is sometimes small or just short.
    pub(crate) fn sides(&mut self, names: [&str; 2], least: usize) -> (usize, usize) {
        let mut sides = names.map(|name| self.length(name, least));
        if let Some(short) = self.short_side {
            sides[short] = (least.max(*self.limits(names[short]).start()) + 1).min(sides[short]);
        } else if self.size == Size::Max && self.end.is_none() && self.one_in(3) {
            let which = self.below(2);
            let least = least.max(*self.limits(names[which]).start());
            sides[which] =
                self.pick([least, least + 1, sides[which] - 1]).clamp(least, sides[which]);
        }
        sides.into()
    }

    /// A position in `0..count`. Mistakes live at the ends, so most positions are there.
    pub(crate) fn place(&mut self, count: usize) -> usize {
        let anywhere = self.below(count);
        match self.end {
            Some(End::Last) => count - 1,
            Some(End::First) => 0,
            None => self.pick([0, count - 1, count - 1, anywhere, anywhere]),
        }
    }

    pub(crate) fn cell(&mut self, (height, width): (usize, usize)) -> Cell {
        Cell::new(self.place(height), self.place(width))
    }

    pub(crate) fn below(&mut self, count: usize) -> usize {
        self.rng.random_range(0..count)
    }

    pub(crate) fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == 0
    }

    pub(crate) fn pick<T: Copy, const N: usize>(&mut self, choices: [T; N]) -> T {
        choices[self.below(N)]
    }
}

/// Adds a line `x y` for each cell.
pub(crate) fn write_cells(text: &mut String, cells: &[Cell]) {
    for cell in cells {
        writeln!(text, "{} {}", cell.row + 1, cell.column + 1).expect("a string takes every write");
    }
}
