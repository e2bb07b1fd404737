//! Named inputs that sit on a problem's decision boundary, and the draws that they share.

use std::fmt::Write;
use std::ops::RangeInclusive;

use rand::RngExt;
use twotone_format::{Format, Rng, Size};
use twotone_grid::Cell;
use twotone_problem::{Call, Case, Generator, Origin};
use twotone_text::Result;

pub(crate) struct Shape {
    pub(crate) name: &'static str,
    pub(crate) build: fn(&mut ShapeContext<'_>) -> String,
}

pub(crate) struct Shapes {
    pub(crate) list: &'static [Shape],
    pub(crate) format: Format,
}

impl Shapes {
    fn build(&self, size: Size, is_thin: bool, index: u64, rng: &mut Rng) -> Case {
        let (round, turn) = (index as usize / self.list.len(), index as usize % self.list.len());
        let (short_side, round) =
            if is_thin { (Some(round % 2), round / 2) } else { (None, round) };
        let end = [End::Last, End::First].get(round).copied().filter(|_| size == Size::Max);
        let context = &mut ShapeContext { format: &self.format, size, short_side, end, rng };
        Case {
            origin: Origin::Shape(self.list[turn].name),
            input: (self.list[turn].build)(context),
        }
    }
}

impl Generator for Shapes {
    fn generate(&self, size: Size, index: u64, rng: &mut Rng, _: Call) -> Result<Case> {
        Ok(self.build(size, false, index, rng))
    }

    fn generate_thin(&self, index: u64, rng: &mut Rng) -> Option<Case> {
        Some(self.build(Size::Max, true, index, rng))
    }
}

/// Random choices within a problem's limits, for an input of one size.
///
/// A slow program sees few inputs at the limits, so the first rounds there leave little to chance:
/// every size is full, and the deciding cell comes last, and then first.
pub(crate) struct ShapeContext<'a> {
    pub(crate) format: &'a Format,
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

impl ShapeContext<'_> {
    /// Whether a list, whose length no side sets, should be as long as it may.
    pub(crate) fn fills_list(&mut self) -> bool {
        self.size == Size::Max
            && self.short_side.is_none()
            && (self.end.is_some() || self.one_in(2))
    }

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
