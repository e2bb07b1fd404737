fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers: Vec<usize> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let mut board: Vec<_> = numbers[..361].chunks(19).map(<[_]>::to_vec).collect();
    for cross in numbers[362..].chunks(2) {
        for along in 0..19 {
            board[cross[1] - 1][along] ^= 1;
            board[along][cross[0] - 1] ^= 1;
        }
    }
    for row in board {
        println!("{}", row.iter().map(usize::to_string).collect::<Vec<_>>().join(" "));
    }
}
