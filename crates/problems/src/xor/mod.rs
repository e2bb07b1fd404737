//! Can one number from each row give a non-zero XOR?

mod check;
mod explain;
mod mistakes;
mod shapes;

use std::io::{BufWriter, Write};

use twotone_grid::xor::{Choice, Scan, choose, choose_plain};
use twotone_judge::Difference;
use twotone_text::{Error, Lang, Reader, Result, Skimmed, thousands};

use crate::adapter::Definition;
use crate::kit::mistake::Mistake;
use crate::kit::reading::{joined, side, within_cell_cap};
use crate::kit::shape::Shape;
use crate::{Answer, Block, Explanation, Facts, Words};

static FACTS: Facts = Facts {
    name: "xor",
    aliases: &["cf-1151b", "1151b"],
    title: Words { en: "Choose a non-zero XOR", ko: "XOR이 0이 아니게 고르기" },
    source: "Codeforces 1151B",
    statement: Words {
        en: "You are given a table of whole numbers. Choose exactly one number from each row, so \
             that the bitwise XOR of all the chosen numbers is not zero, or find that this cannot \
             be done.",
        ko: "정수로 채워진 표가 주어집니다. 각 행에서 수를 정확히 하나씩 골라, 고른 수를 모두 비트 단위로 \
             XOR한 값이 0이 아니게 만드세요. 그렇게 고를 수 없다면 불가능하다고 답하세요.",
    },
    input: Words {
        en: "The table has n rows, each of m numbers.",
        ko: "표는 n행 m열이며, 한 줄에 한 행씩 주어집니다.",
    },
    output: Words {
        en: "NIE if there is no such choice. Otherwise TAK, and on the next line the chosen column \
             of each row, counted from 1. Any valid choice is accepted.",
        ko: "불가능하면 NIE를 출력합니다. 가능하면 TAK을 출력하고, 다음 줄에 각 행에서 고른 열 번호(1부터)를 \
             차례로 출력합니다. 답이 여러 가지이면 아무것이나 출력해도 됩니다.",
    },
    idea: Words {
        en: "Take column 1 everywhere. If that gives zero, switch one row from its value a to any \
             other value b: the total becomes a XOR b, which is not zero. So one switched row is \
             enough, and it fails only when every row repeats a single value.",
        ko: "먼저 모든 행에서 1열을 고릅니다. 그 XOR이 0이면 한 행에서만 값 a 대신 다른 값 b를 고르세요. \
             전체 XOR은 a XOR b가 되므로 0이 아닙니다. 그래서 한 행만 바꾸면 충분하고, 모든 행이 한 가지 \
             값으로만 채워져 있을 때에만 불가능합니다.",
    },
    format: include_str!("input.format"),
    examples: &["3 3\n4 4 4\n1 1 1\n5 5 6\n", "2 2\n9 9\n9 9\n"],
    seconds: 1,
    megabytes: 256,
};

pub(crate) struct Xor;

pub(crate) struct Table {
    width: usize,
    numbers: Vec<u64>,
}

impl Table {
    fn rows(&self) -> std::slice::Chunks<'_, u64> {
        self.numbers.chunks(self.width)
    }

    fn choice(&self) -> Option<Choice> {
        choose(self.rows())
    }

    fn xor_of(&self, columns: &[usize]) -> u64 {
        self.rows().zip(columns).fold(0, |xor, (row, &column)| xor ^ row[column])
    }
}

impl Definition for Xor {
    type Input = Table;

    const SHAPES: &[Shape<Self>] = shapes::SHAPES;
    const MISTAKES: &[Mistake<Table>] = mistakes::MISTAKES;

    fn facts(&self) -> &'static Facts {
        &FACTS
    }

    fn read(&self, reader: &mut Reader<'_>) -> Result<Table> {
        let (numbers, width) =
            scan_rows(reader, Vec::new, None, Vec::extend_from_slice, Vec::extend)?;
        Ok(Table { width, numbers })
    }

    fn solve_fast(&self, reader: &mut Reader<'_>) -> Result<Answer> {
        Ok(answer(
            scan_rows(reader, Scan::new, Some(skim), Scan::push_row, Scan::append)?.0.choice(),
        ))
    }

    fn solve_plain(&self, table: Table) -> Result<Answer> {
        let choice = choose_plain(&table.rows().collect::<Vec<_>>());
        Ok(answer(
            choice.map_err(|cap| Error::new(cap.to_string()).with_help("use --method fast"))?,
        ))
    }

    fn explain(&self, table: &Table, lang: Lang) -> Explanation {
        explain::explain(table, lang)
    }

    fn refute(
        &self,
        reader: &mut Reader<'_>,
        output: &str,
        lang: Lang,
    ) -> Result<Option<Difference>> {
        Ok(check::refute(&self.read(reader)?, output, lang))
    }

    fn contrast(&self, table: &Table, output: &str, lang: Lang) -> Vec<Block> {
        explain::contrast(table, output, lang)
    }
}

/// Reads a whole input, and returns what was made of its rows, and their width.
fn scan_rows<T: Send>(
    reader: &mut Reader<'_>,
    start: impl Fn() -> T + Sync,
    skim: Option<fn(&mut T, Skimmed<'_>) -> bool>,
    push_row: impl Fn(&mut T, &[u64]) + Sync,
    append: impl Fn(&mut T, T),
) -> Result<(T, usize)> {
    let header = reader.line("n and m")?;
    let [n, m] = header.numbers(&[side("n"), side("m")])?;
    let (_, width) = within_cell_cap(&header, n, m)?;
    let push =
        |scan: &mut T, numbers: &[u64]| numbers.chunks(width).for_each(|row| push_row(scan, row));
    let parts = reader.number_rows((n, width), start, skim, push)?;
    reader.finish(&format!("row {}", thousands(n)))?;
    Ok((joined(parts, append), width))
}

/// Takes a row of which only the first number matters. That is every row but one.
fn skim(scan: &mut Scan, row: Skimmed<'_>) -> bool {
    let first_is_enough = scan.can_switch() || row.repeats_first();
    if first_is_enough {
        scan.push_row(&[row.first()]);
    }
    first_is_enough
}

fn answer(choice: Option<Choice>) -> Answer {
    let Some(choice) = choice else { return Answer::line("NIE") };
    Answer::new(move |out| {
        let mut out = BufWriter::new(out);
        out.write_all(b"TAK")?;
        for (row, column) in choice.columns().enumerate() {
            let gap = if row == 0 { b'\n' } else { b' ' };
            // All the columns but one are the first, and formatting would cost more than reading.
            match column {
                0 => out.write_all(&[gap, b'1'])?,
                _ => write!(out, "{}{}", char::from(gap), column + 1)?,
            }
        }
        out.write_all(b"\n")?;
        out.flush()
    })
}
