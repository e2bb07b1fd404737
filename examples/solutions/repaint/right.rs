fn main() {
    let rows: Vec<_> = std::io::stdin().lines().skip(1).map(|l| l.unwrap().into_bytes()).collect();
    let mut best = 64;
    for top in 0..=rows.len() - 8 {
        for left in 0..=rows[0].len() - 8 {
            let cells = (top..top + 8).flat_map(|i| (left..left + 8).map(move |j| (i, j)));
            let cost = cells.filter(|&(i, j)| rows[i][j] != b"BW"[(i + j) % 2]).count();
            best = best.min(cost).min(64 - cost);
        }
    }
    println!("{best}");
}
