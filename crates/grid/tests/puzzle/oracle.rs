//! The rules stated plainly, brute force over them, and random puzzles to try it on.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use twotone_grid::puzzle::{Mark, Puzzle, Relation};
use twotone_grid::{Cell, Colour, Grid};

fn is_balanced(line: &[Colour]) -> bool {
    let white = line.iter().filter(|&&colour| colour == Colour::White).count();
    2 * white == line.len() && line.windows(3).all(|w| w[0] != w[1] || w[1] != w[2])
}

fn rows(grid: &Grid) -> Vec<Vec<Colour>> {
    let row = |row| (0..grid.width()).map(|column| grid.get(Cell::new(row, column))).collect();
    (0..grid.height()).map(row).collect()
}

fn keeps_line_rules(grid: &Grid, distinct: bool) -> bool {
    [rows(grid), rows(&grid.transposed())].iter().all(|lines| {
        let repeats = || (0..lines.len()).any(|at| lines[..at].contains(&lines[at]));
        lines.iter().all(|line| is_balanced(line)) && !(distinct && repeats())
    })
}

fn relation(grid: &Grid, [a, b]: [Cell; 2]) -> Relation {
    if grid.get(a) == grid.get(b) { Relation::Same } else { Relation::Different }
}

pub(crate) fn solves(grid: &Grid, puzzle: &Puzzle) -> bool {
    (grid.height(), grid.width()) == (puzzle.height(), puzzle.width())
        && puzzle.clues().all(|(cell, colour)| grid.get(cell) == colour)
        && puzzle.marks().all(|mark| relation(grid, mark.cells()) == mark.relation())
        && keeps_line_rules(grid, puzzle.is_distinct())
}

/// Every balanced grid of a size, found by stacking balanced rows.
fn balanced_grids(height: usize, width: usize) -> Vec<Grid> {
    let line = |bits: u32| (0..width).map(|at| Colour::from(bits >> at & 1 == 1)).collect();
    let lines: Vec<Vec<Colour>> =
        (0..1 << width).map(line).filter(|l: &Vec<_>| is_balanced(l)).collect();
    let mut stacks: Vec<Vec<&[Colour]>> = vec![Vec::new()];
    for _ in 0..height {
        let fits = |stack: &[&[Colour]], line: &[Colour]| {
            (0..width).all(|at| {
                let alike = |row: &&&[Colour]| row[at] == line[at];
                stack.iter().filter(alike).count() < height / 2
                    && stack.iter().rev().take_while(alike).count() < 2
            })
        };
        stacks = (stacks.iter())
            .flat_map(|stack| lines.iter().map(move |line| (stack, line.as_slice())))
            .filter(|(stack, line)| fits(stack, line))
            .map(|(stack, line)| [stack.as_slice(), &[line]].concat())
            .collect();
    }
    let grid = |stack: &Vec<&[Colour]>| Grid::from_fn(height, width, |c| stack[c.row][c.column]);
    stacks.iter().map(grid).collect()
}

/// Clues and marks taken from a grid, with now and then a false one.
pub(crate) fn puzzle_near(grid: &Grid, random: &mut Pcg64Mcg) -> Puzzle {
    let mut puzzle = Puzzle::new(grid.height(), grid.width()).unwrap();
    puzzle.set_distinct(random.random());
    let clues = random.random_range(0.05..0.5);
    let marks = if random.random() { random.random_range(0.0..0.2) } else { 0.0 };
    let lies = if random.random_ratio(1, 3) { 0.1 } else { 0.0 };
    for cell in grid.cells() {
        if random.random_bool(clues) {
            let colour = grid.get(cell);
            puzzle.set_clue(cell, Some(if random.random_bool(lies) { !colour } else { colour }));
        }
        for next in [Cell::new(cell.row + 1, cell.column), Cell::new(cell.row, cell.column + 1)] {
            if next.row < grid.height() && next.column < grid.width() && random.random_bool(marks) {
                let lie = random.random_bool(lies);
                let relation = if lie { Relation::Same } else { relation(grid, [cell, next]) };
                puzzle.add_mark(Mark::new(cell, next, relation).unwrap());
            }
        }
    }
    puzzle
}

/// Checks a property on small random puzzles, each with all of its solutions.
pub(crate) fn for_small_puzzles(mut check: impl FnMut(&Puzzle, &[&Grid])) {
    let mut random = Pcg64Mcg::seed_from_u64(1);
    for (height, width) in [(2, 2), (2, 12), (4, 4), (6, 4), (4, 8), (6, 6)] {
        let grids = balanced_grids(height, width);
        for _ in 0..300 {
            let puzzle = puzzle_near(&grids[random.random_range(0..grids.len())], &mut random);
            let solutions: Vec<_> = grids.iter().filter(|grid| solves(grid, &puzzle)).collect();
            check(&puzzle, &solutions);
        }
    }
}

pub(crate) fn empty(height: usize, width: usize, distinct: bool) -> Puzzle {
    let mut puzzle = Puzzle::new(height, width).unwrap();
    puzzle.set_distinct(distinct);
    puzzle
}
