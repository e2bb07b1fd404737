fn is_balanced(line: &[u8]) -> bool {
    let black = line.iter().filter(|&&cell| cell == b'B').count();
    let has_run = (3..line.len()).any(|end| line[end - 3..end].iter().all(|&c| c == line[end - 1]));
    2 * black == line.len() && !has_run
}

fn main() {
    let rows: Vec<_> = std::io::stdin().lines().skip(1).map(|l| l.unwrap().into_bytes()).collect();
    let column = |at: usize| rows.iter().map(|row| row[at]).collect::<Vec<_>>();
    let balanced = (0..rows.len()).all(|at| is_balanced(&rows[at]) && is_balanced(&column(at)));
    println!("{}", u8::from(balanced));
}
