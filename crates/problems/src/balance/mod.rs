//! Is every line of a grid half and half, with no three alike?

mod explain;
mod mistakes;
mod shapes;

use twotone_grid::Grid;
use twotone_grid::balance::{Scan, violations_plain};
use twotone_text::{Lang, Reader, Result};

use crate::adapter::Definition;
use crate::kit::mistake::Mistake;
use crate::kit::reading::{read_letters, scan_letters, side, within_cell_cap};
use crate::kit::shape::Shape;
use crate::{Answer, Explanation, Facts, Words};

static FACTS: Facts = Facts {
    name: "balance",
    aliases: &["boj-18156", "18156"],
    title: Words { en: "Check a balanced grid", ko: "균형 잡힌 격자 판별" },
    source: "Baekjoon Online Judge 18156",
    statement: Words {
        en: "Each cell of a square grid is black or white. The grid is balanced if every row and \
             every column holds as many black cells as white ones, and none of them has three \
             cells of one colour next to each other. Decide whether the grid is balanced.",
        ko: "정사각형 격자의 각 칸이 검은색 또는 흰색으로 칠해져 있습니다. 모든 행과 열에서 검은 칸과 \
             흰 칸의 수가 같고, 어느 행이나 열에서도 같은 색이 세 칸 연속으로 나오지 않으면 균형 잡힌 \
             격자라고 합니다. 주어진 격자가 균형 잡힌 격자인지 판별하세요.",
    },
    input: Words {
        en: "The side n, then the n rows. B is a black cell and W a white one.",
        ko: "첫째 줄에 한 변의 길이 n이, 다음 n개의 줄에 각 행이 주어집니다. B는 검은 칸, W는 흰 칸입니다.",
    },
    output: Words {
        en: "1 if the grid is balanced, otherwise 0.",
        ko: "균형 잡힌 격자이면 1을, 아니면 0을 출력합니다.",
    },
    idea: Words {
        en: "There are two rules and two directions, so four things to check, and none follows \
             from the others. A single broken rule anywhere makes the answer 0.",
        ko: "규칙이 둘이고 방향이 둘이므로 확인할 것은 네 가지이며, 어느 하나도 나머지로 대신할 수 \
             없습니다. 한 곳에서라도 규칙을 어기면 답은 0입니다.",
    },
    format: include_str!("input.format"),
    examples: &["4\nBWWB\nWBBW\nBBWW\nWWBB\n", "4\nBBBW\nWBWB\nBWBB\nWBWW\n"],
    seconds: 1,
    megabytes: 512,
};

pub(crate) struct Balance;

impl Definition for Balance {
    type Input = Grid;

    const SHAPES: &[Shape<Self>] = shapes::SHAPES;
    const MISTAKES: &[Mistake<Grid>] = mistakes::MISTAKES;

    fn facts(&self) -> &'static Facts {
        &FACTS
    }

    fn read(&self, reader: &mut Reader<'_>) -> Result<Grid> {
        let size = read_header(reader)?;
        read_letters(reader, size)
    }

    fn solve_fast(&self, reader: &mut Reader<'_>) -> Result<Answer> {
        let size = read_header(reader)?;
        let scan = scan_letters(reader, size, || Scan::new(size.1), Scan::push_row, Scan::append)?;
        Ok(Answer::line(u8::from(scan.is_balanced())))
    }

    fn solve_plain(&self, grid: Grid) -> Result<Answer> {
        Ok(Answer::line(u8::from(violations_plain(&grid).next().is_none())))
    }

    fn explain(&self, grid: &Grid, lang: Lang) -> Explanation {
        explain::explain(grid, lang)
    }
}

fn read_header(reader: &mut Reader<'_>) -> Result<(usize, usize)> {
    let header = reader.line("the side n")?;
    let [n] = header.numbers(&[side("n")])?;
    within_cell_cap(&header, n, n)
}
