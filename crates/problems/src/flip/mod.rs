//! What does a Go board look like after some crosses are flipped?

mod explain;
mod mistakes;
mod shapes;
mod write;

use twotone_grid::flip::{Effect, apply_plain};
use twotone_grid::{Cell, Grid, Row};
use twotone_text::{Bound, Lang, Reader, Result, thousands};

use self::write::board_answer;
use crate::adapter::Definition;
use crate::kit::mistake::Mistake;
use crate::kit::reading::{CELL_CAP, SIDE_CAP, joined, read_cells, scan_cells};
use crate::kit::shape::Shape;
use crate::{Answer, Block, Explanation, Facts, Words};

static FACTS: Facts = Facts {
    name: "flip",
    aliases: &["codeup-1097", "codeup-6096", "1097", "6096"],
    title: Words { en: "Cross flips on a Go board", ko: "바둑판 십자 뒤집기" },
    source: "CodeUp 1097 and 6096",
    statement: Words {
        en: "Every point of a Go board holds a stone that is black on one side and white on the \
             other. Flipping a cross at a point means turning over every stone in its row, and \
             then every stone in its column. The stone at the point itself is turned twice, and \
             so ends as it was. Flip the given crosses in order.",
        ko: "바둑판의 모든 자리에 한 면은 검고 다른 면은 흰 돌이 놓여 있습니다. 한 자리에서 십자 뒤집기를 \
             하면 그 행의 돌을 모두 뒤집고, 이어서 그 열의 돌을 모두 뒤집습니다. 가운데 돌은 두 번 \
             뒤집히므로 원래대로 돌아옵니다. 주어진 십자 뒤집기를 차례로 수행하세요.",
    },
    input: Words {
        en: "The board, with 0 for black and 1 for white. Then the number of crosses n, and for \
             each its row x and column y.",
        ko: "먼저 바둑판이 주어집니다. 0은 검은 돌, 1은 흰 돌입니다. 이어서 뒤집기 횟수 n과, 각 십자의 \
             행 번호 x와 열 번호 y가 주어집니다.",
    },
    output: Words {
        en: "The board after the last cross, a row on each line, with spaces between the stones.",
        ko: "뒤집기를 모두 마친 바둑판을 한 줄에 한 행씩, 돌 사이를 공백으로 구분해 출력합니다.",
    },
    idea: Words {
        en: "Two flips cancel and their order does not matter, so it is enough to know which rows \
             and columns are flipped an odd number of times. A stone changes when its row is one \
             of those or its column is, but not both.",
        ko: "두 번 뒤집으면 원래대로 돌아오고 순서도 상관없으므로, 홀수 번 뒤집힌 행과 열만 알면 됩니다. \
             돌이 속한 행과 열 중 정확히 하나만 홀수 번 뒤집혔을 때 그 돌의 색이 바뀝니다.",
    },
    format: include_str!("input.format"),
    examples: &[include_str!("example.in")],
    seconds: 1,
    megabytes: 128,
};

pub(crate) struct Flip;

pub(crate) struct Game {
    board: Grid,
    crosses: Vec<Cell>,
}

impl Game {
    fn effect(&self) -> Effect {
        let mut effect = Effect::new(self.board.height(), self.board.width());
        effect.extend(self.crosses.iter().copied());
        effect
    }

    fn result(&self) -> Grid {
        let mut board = self.board.clone();
        self.effect().apply(&mut board);
        board
    }
}

impl Definition for Flip {
    type Input = Game;

    const SHAPES: &[Shape<Self>] = shapes::SHAPES;
    const MISTAKES: &[Mistake<Game>] = mistakes::MISTAKES;

    fn facts(&self) -> &'static Facts {
        &FACTS
    }

    fn read(&self, reader: &mut Reader<'_>) -> Result<Game> {
        let (board, count) = read_board_and_count(reader)?;
        let size = (board.height(), board.width());
        Ok(Game { board, crosses: read_cells(reader, ("cross", count), size)? })
    }

    fn solve_fast(&self, reader: &mut Reader<'_>) -> Result<Answer> {
        let (mut board, count) = read_board_and_count(reader)?;
        let size = (board.height(), board.width());
        let start = || Effect::new(size.0, size.1);
        scan_cells(reader, ("cross", count), size, start, None, Effect::append)?.apply(&mut board);
        Ok(board_answer(board))
    }

    fn solve_plain(&self, Game { mut board, crosses }: Game) -> Result<Answer> {
        apply_plain(&mut board, crosses);
        Ok(board_answer(board))
    }

    fn explain(&self, game: &Game, lang: Lang) -> Explanation {
        explain::explain(game, lang)
    }

    fn contrast(&self, game: &Game, output: &str, lang: Lang) -> Vec<Block> {
        explain::contrast(game, output, lang)
    }
}

/// The first line gives the board's width, and the board ends at the line that holds the count.
fn read_board_and_count(reader: &mut Reader<'_>) -> Result<(Grid, u64)> {
    const FIRST_ROW: &str = "a row of at least two stones, 0 or 1, with spaces between them";
    let width = reader.peek_line()?.map_or(0, |line| line.field_count());
    if width < 2 {
        return Err(reader.line(FIRST_ROW)?.fault_in_field(0, format!("expected {FIRST_ROW}")));
    }
    let most = if width as u64 > SIDE_CAP { 0 } else { SIDE_CAP.min(CELL_CAP / width as u64) };
    let board = read_stones(reader, most as usize, width)?;
    let line = reader.line("the number of crosses")?;
    if line.field_count() > 1 {
        let [side, cells] = [SIDE_CAP, CELL_CAP].map(thousands);
        return Err(line.fault_in_field(
            0,
            format!("the board is over the cap of {side} a side or {cells} cells"),
        ));
    }
    let [count] = line.numbers(&[Bound::capped("n", 0, CELL_CAP)])?;
    Ok((board, count))
}

fn read_stones(reader: &mut Reader<'_>, most_rows: usize, width: usize) -> Result<Grid> {
    let push = |board: &mut Grid, words: &[u64]| board.push_row(Row::new(words, width));
    Ok(joined(reader.digit_rows((most_rows, width), || Grid::new(0, width), push)?, Grid::append))
}
