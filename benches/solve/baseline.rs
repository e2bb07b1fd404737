//! The fast methods as a good contestant writes them: one thread, a byte for each cell, loops that
//! the compiler can vectorise, and no check of the input.

use std::io::{self, BufWriter, Write};

pub(crate) fn solve(problem: &str, mut text: &[u8], out: &mut dyn Write) -> io::Result<()> {
    let text = &mut text;
    match problem {
        "balance" => writeln!(out, "{}", u8::from(is_balanced(number(text), text))),
        "spread" => writeln!(out, "{}", if is_covered(text) { "YES" } else { "NO" }),
        "flip" => flip(text, out),
        "xor" => choose(text, &mut BufWriter::new(out)),
        _ => writeln!(out, "{}", least_cost(text, problem == "repaint-k")),
    }
}

fn number(text: &mut &[u8]) -> usize {
    let (mut value, mut at) = (0, 0);
    while text[at] >= b'0' {
        (value, at) = (10 * value + usize::from(text[at] - b'0'), at + 1);
    }
    *text = &text[at + 1..];
    value
}

fn is_balanced(side: usize, text: &[u8]) -> bool {
    let rows: Vec<_> = text.chunks(side + 1).map(|row| &row[..side]).collect();
    let alike = |a: &[u8], b: &[u8], c: &[u8]| {
        a.iter().zip(b).zip(c).fold(false, |found, ((a, b), c)| found | (a == b) & (b == c))
    };
    let (mut in_columns, mut fits) = (vec![0_u32; side], true);
    for (at, row) in rows.iter().enumerate() {
        let mut white = 0;
        for (count, cell) in in_columns.iter_mut().zip(*row) {
            *count += u32::from(cell & 1);
            white += u32::from(cell & 1);
        }
        fits &= 2 * white == side as u32 && !alike(row, &row[1..], &row[2..]);
        fits &= at < 2 || !alike(row, rows[at - 1], rows[at - 2]);
    }
    fits && in_columns.iter().all(|&white| 2 * white == side as u32)
}

fn least_cost(text: &mut &[u8], has_size: bool) -> i32 {
    let [_, width] = [(); 2].map(|()| number(text));
    let size = if has_size { number(text) } else { 8 };
    let (rows, area): (Vec<_>, _) = (text.chunks(width + 1).collect(), (size * size) as i32);
    let (mut in_band, mut sums, mut best) = (vec![0; width], vec![0; width + 1], area);
    for bottom in 0..rows.len() {
        let leaving = bottom.checked_sub(size).map(|row| (row, -1));
        for (row, sign) in leaving.into_iter().chain([(bottom, 1)]) {
            for (column, (count, &cell)) in (0..).zip(in_band.iter_mut().zip(rows[row])) {
                *count += sign & -((i32::from(cell) ^ row as i32 ^ column) & 1);
            }
        }
        if bottom + 1 >= size {
            let mut sum = 0;
            for (stored, count) in sums[1..].iter_mut().zip(&in_band) {
                sum += count;
                *stored = sum;
            }
            let costs = sums[size..].iter().zip(&sums).map(|(right, left)| right - left);
            best = costs.fold(best, |best, cost| best.min(cost.min(area - cost)));
        }
    }
    best
}

fn is_covered(text: &mut &[u8]) -> bool {
    let [_, _, count] = [(); 3].map(|()| number(text));
    (0..count).fold(0, |seen, _| seen | 1 << (number(text) % 2 * 2 + number(text) % 2)) == 15
}

/// The board must be square.
fn flip(text: &[u8], out: &mut dyn Write) -> io::Result<()> {
    let pitch = text.iter().take_while(|&&byte| byte != b'\n').count() + 1;
    let (board, mut crosses) = text.split_at(pitch * pitch / 2);
    let (mut rows, mut columns) = (vec![0; pitch / 2], vec![0_u8; pitch]);
    for _ in 0..number(&mut crosses) {
        rows[number(&mut crosses) - 1] ^= 1;
        columns[2 * (number(&mut crosses) - 1)] ^= 1;
    }
    let opposite = columns.iter().zip([1, 0].iter().cycle()).map(|(a, b)| a ^ b).collect();
    let (masks, mut line) = ([columns, opposite], Vec::new());
    board.chunks(pitch).zip(rows).try_for_each(|(row, flipped)| {
        line.clear();
        line.extend(row.iter().zip(&masks[flipped]).map(|(stone, mask)| stone ^ mask));
        out.write_all(&line)
    })
}

fn choose(text: &mut &[u8], out: &mut impl Write) -> io::Result<()> {
    let [height, width] = [(); 2].map(|()| number(text));
    let (mut total, mut switch) = (0, None);
    for row in 0..height {
        let first = number(text);
        total ^= first;
        for column in 2..=width {
            if number(text) != first && switch.is_none() {
                switch = Some((row, column));
            }
        }
    }
    let switch = if total == 0 { switch } else { Some((0, 1)) };
    let Some((switched, to)) = switch else { return writeln!(out, "NIE") };
    for row in 0..height {
        write!(
            out,
            "{}{}",
            if row == 0 { "TAK\n" } else { " " },
            if row == switched { to } else { 1 }
        )?;
    }
    writeln!(out)
}
