use std::collections::HashSet;

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers: Vec<u32> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let colours: HashSet<_> = numbers[3..].chunks(2).map(|at| (at[0] + at[1]) % 2).collect();
    println!("{}", if colours.len() == 2 { "YES" } else { "NO" });
}
