fn main() {
    let numbers = |line: String| line.split(' ').map(|word| word.parse().unwrap()).collect();
    let rows: Vec<Vec<u32>> = std::io::stdin().lines().skip(1).flatten().map(numbers).collect();
    let mut total = rows.iter().fold(0, |total, row| total ^ row[0]);
    let mut columns = Vec::new();
    for row in &rows {
        let column = row.iter().position(|&value| total ^ row[0] ^ value != 0).unwrap_or(0);
        total ^= row[0] ^ row[column];
        columns.push((column + 1).to_string());
    }
    if total == 0 {
        println!("NIE");
    } else {
        println!("TAK\n{}", columns.join(" "));
    }
}
