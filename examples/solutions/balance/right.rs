fn is_balanced(line: &str) -> bool {
    2 * line.matches('B').count() == line.len() && !line.contains("BBB") && !line.contains("WWW")
}

fn main() {
    let rows: Vec<String> = std::io::stdin().lines().skip(1).map(Result::unwrap).collect();
    let column = |at: usize| rows.iter().map(|row| &row[at..=at]).collect::<String>();
    let balanced = (0..rows.len()).all(|at| is_balanced(&rows[at]) && is_balanced(&column(at)));
    println!("{}", u8::from(balanced));
}
