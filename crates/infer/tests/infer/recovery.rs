//! A draft allows the same inputs as the format that it was inferred from.

use crate::{assert_same_inputs, draft_of};

macro_rules! recovers {
    ($($name:ident: $description:literal,)*) => {
        $(#[test] fn $name() { assert_same_inputs($description, &draft_of($description)) })*
    };
}

recovers! {
    limits_that_are_not_round: "a b\nwhere\n-37 <= a <= 123457\n5 <= b <= 999999937",
    decimals: "n\nn times: x\nwhere\n1 <= n <= 50\n-2.50 <= x <= 100.00",
    a_permutation: "n\np[n]\nwhere\n1 <= n <= 2000\n1 <= p <= n\ndistinct p",
    an_increasing_list: "n\na[n]\nwhere\n2 <= n <= 900\n-10^6 <= a <= 10^6\nsorted a\ndistinct a",
    ranges: "n q\na[n]\nq times: l r\nwhere\n1 <= n, q <= 500\n0 <= a <= 99\n1 <= l <= r <= n",
    a_total_over_tests:
        "t\nt times:\n  n\n  a[n]\nwhere\n1 <= t <= 100\n1 <= n <= 2000\n1 <= a <= 50\nsum(n) <= 2000",
    a_bounded_product: "n m\nn times: a[m]\nwhere\n1 <= n, m <= 1000\nn * m <= 5000\n0 <= a <= 9",
    a_tree: "n\nn - 1 times: u v\nwhere\n1 <= n <= 1000\ngraph u v on 1..n: tree",
    a_connected_graph: "n m\nm times: u v w\nwhere\n2 <= n <= 200\n1 <= m <= 1000\n1 <= w <= 10^9
        graph u v on 1..n: connected, simple",
    parents: "n\np[n - 1]\nwhere\n2 <= n <= 500\n1 <= p[i] <= i",
    a_maze: "n m\nn times: row\nwhere\n1 <= n, m <= 40\nrow in [.#S]{m}\ncount(row = \"S\") = 1",
    a_symmetric_matrix:
        "n\nn times: d[n]\nwhere\n2 <= n <= 30\n0 <= d <= 100\nd[i][j] = d[j][i]\nd[i][i] = 0",
    a_triangle: "n\nn times as i: a[i]\nwhere\n1 <= n <= 40\n0 <= a <= 9999",
    lists_with_their_counts: "n\nn times: k a[k]\nwhere\n1 <= n <= 30\n0 <= k <= 20\n1 <= a <= 500",
    commands: "n\nn times: either:\n  \"push\" x\n  \"pop\"\nwhere\n1 <= n <= 300\n1 <= x <= 1000",
    numbered_queries: "n q\nq times: either:\n  \"1\" p x\n  \"2\" l r\nwhere\n1 <= n, q <= 200
        1 <= p <= n\n-1000 <= x <= 1000\n1 <= l <= r <= n",
    a_closing_line: "until \"0 0\" as i: a b\nwhere\ni <= 200\n1 <= a, b <= 10^6",
    lines_to_the_end: "until EOF as i: a b\nwhere\ni <= 500\n100 <= a, b <= 10^4",
    names: "n\nn times: name age\nwhere\n1 <= n <= 100\nname in [A-Z][a-z]{0,19}\n1 <= age <= 120",
    an_odd_size: "n\na[n]\nwhere\n1 <= n <= 999\nn % 2 = 1\n0 <= a <= 100",
}
