//! Does mould that spreads diagonally ever cover the room?

mod explain;
mod mistakes;
mod shapes;

use twotone_grid::spread::{Survey, first_covered_step};
use twotone_grid::{Cell, Colour, Grid};
use twotone_text::{Bound, Lang, Parities, Reader, Result};

use crate::adapter::Definition;
use crate::kit::mistake::Mistake;
use crate::kit::reading::{CELL_CAP, read_cells, scan_cells, within_plain_cap};
use crate::kit::shape::Shape;
use crate::{Answer, Explanation, Facts, Words};

static FACTS: Facts = Facts {
    name: "spread",
    aliases: &["boj-14671", "14671"],
    title: Words { en: "Mould that spreads diagonally", ko: "대각선으로 퍼지는 곰팡이" },
    source: "Baekjoon Online Judge 14671",
    statement: Words {
        en: "Some cells of a rectangular room are mouldy. At each step every mould dies, and \
             leaves new mould on those of its four diagonal neighbours that are in the room. A \
             cell whose mould dies while a neighbour spreads to it is mouldy afterwards. Decide \
             whether the whole room is ever mouldy at one moment.",
        ko: "직사각형 방의 몇몇 칸에 곰팡이가 피어 있습니다. 한 단계가 지날 때마다 모든 곰팡이는 사라지면서, \
             대각선으로 이웃한 네 칸 중 방 안에 있는 칸에 새 곰팡이를 남깁니다. 곰팡이가 사라지는 칸이라도 \
             이웃에서 곰팡이가 옮아 오면 곰팡이가 있는 칸이 됩니다. 방 전체가 한꺼번에 곰팡이로 덮이는 \
             순간이 있는지 판별하세요.",
    },
    input: Words {
        en: "The room has N rows and M columns. Each of the K moulds is in row x and column y.",
        ko: "방은 N행 M열이고 곰팡이는 K개입니다. 각 곰팡이의 위치는 x행 y열입니다.",
    },
    output: Words {
        en: "YES if the room is ever covered, otherwise NO.",
        ko: "방 전체가 덮이는 순간이 있으면 YES를, 없으면 NO를 출력합니다.",
    },
    idea: Words {
        en: "Sort the cells into four classes, by whether the row and the column are odd or even. \
             A diagonal step changes both, so the classes swap in pairs and never mix: at any \
             moment a mould's offspring lie in one class. They can also step back, so in time \
             they fill it. Covering the room takes a mould in each of the four classes, and \
             nothing more.",
        ko: "행과 열의 홀짝에 따라 칸을 네 종류로 나눕니다. 대각선으로 한 번 움직이면 행과 열의 홀짝이 \
             모두 바뀌므로, 곰팡이 하나에서 퍼진 곰팡이는 어느 순간에나 한 종류의 칸에만 있습니다. 왔던 \
             칸으로 되돌아갈 수도 있어서 시간이 지나면 그 종류의 칸을 모두 채웁니다. 따라서 네 종류에 \
             곰팡이가 하나씩만 있으면 방 전체가 덮이고, 하나라도 빠지면 덮이지 않습니다.",
    },
    format: include_str!("input.format"),
    examples: &["3 4 4\n1 1\n1 2\n2 3\n2 4\n", "4 4 2\n1 1\n3 3\n"],
    seconds: 1,
    megabytes: 512,
};

const ROOM_SIDE_CAP: u64 = 1_000_000_000;

pub(crate) struct Spread;

pub(crate) struct Room {
    height: usize,
    width: usize,
    moulds: Vec<Cell>,
}

impl Room {
    fn survey(&self) -> Survey {
        let mut survey = Survey::new(self.height, self.width);
        survey.extend(self.moulds.iter().copied());
        survey
    }

    /// Plays the spreading out, unless the room is past the plain method's cap.
    fn first_covered_step(&self) -> Result<Option<usize>> {
        within_plain_cap(self.height, self.width)?;
        let mut grid = Grid::new(self.height, self.width);
        self.moulds.iter().for_each(|&mould| grid.set(mould, Colour::White));
        Ok(first_covered_step(&grid))
    }
}

impl Definition for Spread {
    type Input = Room;

    const SHAPES: &[Shape<Self>] = shapes::SHAPES;
    const MISTAKES: &[Mistake<Room>] = mistakes::MISTAKES;

    fn facts(&self) -> &'static Facts {
        &FACTS
    }

    fn read(&self, reader: &mut Reader<'_>) -> Result<Room> {
        let ((height, width), count) = read_header(reader)?;
        let moulds = read_cells(reader, ("mould", count), (height, width))?;
        Ok(Room { height, width, moulds })
    }

    fn solve_fast(&self, reader: &mut Reader<'_>) -> Result<Answer> {
        let (size, count) = read_header(reader)?;
        let start = || Survey::new(size.0, size.1);
        // In a room one cell wide, every mould counts.
        let is_needed = (size.0.min(size.1) > 1).then_some(adds_a_class as _);
        let survey = scan_cells(reader, ("mould", count), size, start, is_needed, Survey::append)?;
        Ok(Answer::line(yes_or_no(survey.covers_room())))
    }

    fn solve_plain(&self, room: Room) -> Result<Answer> {
        Ok(Answer::line(yes_or_no(room.first_covered_step()?.is_some())))
    }

    fn explain(&self, room: &Room, lang: Lang) -> Explanation {
        explain::explain(room, lang)
    }
}

fn read_header(reader: &mut Reader<'_>) -> Result<((usize, usize), u64)> {
    let side = |name| Bound::capped(name, 1, ROOM_SIDE_CAP);
    let bounds = [side("N"), side("M"), Bound::capped("K", 0, CELL_CAP)];
    let [height, width, count] = reader.line("N, M and K")?.numbers(&bounds)?;
    Ok(((height as usize, width as usize), count))
}

/// Whether moulds with these parities, counted from 1, hold a class that the survey lacks.
fn adds_a_class(survey: &Survey, parities: Parities) -> bool {
    let is_new = |class: Cell| survey.mould_like(class).is_none();
    CLASSES.into_iter().any(|class| parities[1 - class.row][1 - class.column] && is_new(class))
}

fn yes_or_no(is_covered: bool) -> &'static str {
    if is_covered { "YES" } else { "NO" }
}

/// One cell of each parity class.
const CLASSES: [Cell; 4] = [Cell::new(0, 0), Cell::new(0, 1), Cell::new(1, 0), Cell::new(1, 1)];
