fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let words: Vec<_> = text.split_whitespace().collect();
    let [n, m, k] = [0, 1, 2].map(|at| words[at].parse::<usize>().unwrap());
    let mut sums = vec![vec![0; m + 1]; n + 1];
    let mut best = k * k;
    for i in 1..=n {
        for j in 1..=m {
            let differs = words[2 + i].as_bytes()[j - 1] != b"BW"[(i + j) % 2];
            sums[i][j] = sums[i - 1][j] + sums[i][j - 1] - sums[i - 1][j - 1] + differs as usize;
            if i >= k && j >= k {
                let cost = sums[i][j] + sums[i - k][j - k] - sums[i - k][j] - sums[i][j - k];
                best = best.min(cost).min(k * k - cost);
            }
        }
    }
    println!("{best}");
}
