//! Inputs of about a given size in bytes, whose answers need the whole file.

use std::fmt::Write;

use rand::RngExt;
use twotone_format::seeded;

type WriteInput = fn(usize) -> String;

/// Each name starts with its problem's.
pub(crate) const KINDS: [(&str, WriteInput); 9] = [
    ("balance", balanced),
    ("repaint", |bytes| board(bytes, "")),
    ("repaint-k", |bytes| board(bytes, " 1000")),
    ("spread, sides of 10^6", |bytes| room(bytes, 1_000_000)),
    ("spread, sides of 765,432", |bytes| room(bytes, 765_432)),
    ("flip", game),
    ("xor, random rows", |bytes| table((bytes / 4).isqrt(), bytes, false)),
    ("xor, constant rows", |bytes| table((bytes / 4).isqrt(), bytes, true)),
    ("xor, 8 columns", |bytes| table(8, bytes, false)),
];

fn balanced(bytes: usize) -> String {
    let half = bytes.isqrt() / 2;
    let rows = ["BW", "WB"].map(|pair| pair.repeat(half) + "\n").concat();
    format!("{}\n{}", 2 * half, rows.repeat(half))
}

fn board(bytes: usize, window: &str) -> String {
    let (side, mut rng) = (bytes.isqrt(), seeded(1, 0));
    let mut text = format!("{side} {side}{window}\n");
    for _ in 0..side {
        text.extend((0..side).map(|_| ['B', 'W'][usize::from(rng.random::<bool>())]).chain(['\n']));
    }
    text
}

/// No mould is in an even column.
fn room(bytes: usize, side: usize) -> String {
    let (count, mut rng) = (bytes / 14, seeded(1, 0));
    let mut text = format!("{side} {side} {count}\n");
    for _ in 0..count {
        let (x, y) = (rng.random_range(1..=side), rng.random_range(0..side) | 1);
        writeln!(text, "{x} {y}").expect("a string takes every write");
    }
    text
}

fn game(bytes: usize) -> String {
    let (side, mut rng) = ((bytes / 2).isqrt(), seeded(1, 0));
    let mut text = String::new();
    for cell in 1..=side * side {
        text.push(['0', '1'][usize::from(rng.random::<bool>())]);
        text.push(if cell % side == 0 { '\n' } else { ' ' });
    }
    let cross = |_| format!("{} {}\n", rng.random_range(1..=side), rng.random_range(1..=side));
    text + "1000\n" + &(0..1_000).map(cross).collect::<String>()
}

fn table(width: usize, bytes: usize, is_constant: bool) -> String {
    let (height, mut rng) = ((bytes / 4 / width).min(1 << 24), seeded(1, 0));
    let mut text = format!("{height} {width}\n");
    let mut value = 0;
    for cell in 0..height * width {
        if !is_constant || cell % width == 0 {
            value = rng.random_range(0..1024);
        }
        write!(text, "{value}{}", if (cell + 1) % width == 0 { '\n' } else { ' ' })
            .expect("a string takes every write");
    }
    text
}
