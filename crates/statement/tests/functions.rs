//! Statements of LeetCode and Programmers, held to inputs that they allow and that they do not.

use twotone_format::{Size, seeded};
use twotone_statement::{FunctionStatement, Markup};

/// Backticks mark code.
fn html(text: &str) -> String {
    let escaped = text.replace('<', "&lt;");
    let parts = escaped.split('`').enumerate();
    parts
        .map(|(at, it)| if at % 2 == 1 { format!("<code>{it}</code>") } else { it.into() })
        .collect()
}

fn list(limits: &str) -> String {
    limits.split(" ¶ ").map(|it| format!("<li>{}</li>", html(it))).collect()
}

fn leetcode(story: &str, example: &str, limits: &str) -> String {
    let (story, limits) = (html(story), list(limits));
    format!(
        "<p>{story}</p><p>Example 1:</p><pre>Input: {example}\nOutput: 1</pre><p>Constraints:</p><ul>{limits}</ul>"
    )
}

fn programmers(names: &str, example: &str, limits: &str) -> String {
    let [names, example] = [names, example].map(|row| row.replace(" ¶ ", "</td><td>"));
    format!(
        "<p>solution 함수를 완성하세요.</p><h5>제한사항</h5><ul>{}</ul><h5>입출력 예</h5>\
         <table><tr><td>{names}</td><td>result</td></tr><tr><td>{example}</td><td>1</td></tr></table>",
        list(limits)
    )
}

fn read(page: &str) -> FunctionStatement {
    FunctionStatement::read(page, Markup::Html).unwrap().unwrap()
}

/// The page is read in full, and what its format makes reads back as it was written.
#[track_caller]
fn assert_reads(page: &str, allowed: &[&str], refused: &[&str]) {
    let statement = read(page);
    let (description, format) = statement.format.unwrap();
    assert_eq!(statement.unread, [""; 0], "{description}");
    for (inputs, is_allowed) in [(allowed, true), (refused, false)] {
        for input in inputs {
            assert_eq!(format.read(input).is_ok(), is_allowed, "{input} in\n{description}");
        }
    }
    for seed in 0..30 {
        let text = format.write(&format.generate(Size::Tiny, &mut seeded(seed, 0)).unwrap());
        assert_eq!(format.write(&format.read(&text).unwrap()), text);
    }
}

#[test]
fn lists_share_the_lengths_that_the_limits_give_them() {
    let limits = "`n == from.length == to.length` ¶ `1 <= k <= n <= 10^{2}` ¶ `0 <= from[i] < to[i] <= 9` ¶ \
        `from` is sorted in strictly increasing order.";
    assert_reads(
        &leetcode("", "from = [1,2], to = [3,3], k = 2", limits),
        &["[0] [9] 1"],
        &["[0] [1,2] 1", "[0] [9] 2", "[3] [3] 1", "[1,1] [2,2] 1", "[] [] 0"],
    );
}

#[test]
fn the_story_names_the_fields_of_a_row_and_says_that_they_form_a_tree() {
    let story = "You are given a tree, where `edges[i] = [u_{i}, v_{i}, w_{i}]`.";
    let limits =
        "`2 <= n <= 50` ¶ `edges.length == n - 1` ¶ `0 <= u_{i}, v_{i} < n` ¶ `1 <= w_{i} <= 5`";
    assert_reads(
        &leetcode(story, "edges = [[0,1,5],[2,1,1]]", limits),
        &["[[1,0,1]]"],
        &["[[0,1,1],[1,0,1]]", "[[0,2,1]]", "[[0,1,6]]", "[[0,1]]"],
    );
}

#[test]
fn a_grid_is_a_rectangle_and_a_list_of_lists_need_not_be() {
    let limits = "`1 <= m, n <= 3` ¶ `grid[i][j]` is `'.'` or `'#'`. ¶ There is exactly one `'#'` in the grid.";
    assert_reads(
        &leetcode("You are given an `m x n` matrix `grid`.", r##"grid = [[".","#"]]"##, limits),
        &[r##"[["#"],["."]]"##],
        &[r##"[["#"],[".","."]]"##, r#"[["."]]"#, r##"[["#."]]"##],
    );
    let limits =
        "`1 <= rows.length <= 3` ¶ `0 <= rows[i].length <= 2` ¶ `rows[i][j]` is either `0` or `1`.";
    assert_reads(
        &leetcode("", "rows = [[1],[]]", limits),
        &["[[],[0,1]]"],
        &["[[2]]", "[[0,0,0]]"],
    );
}

#[test]
fn strings_keep_their_letters_their_spaces_and_their_zeros() {
    let limits = "`1 <= s.length, num.length <= 5` ¶ `s` consists of lowercase English letters and spaces `' '`. ¶ \
        `s` has no leading or trailing spaces. ¶ `num` consists of only digits. ¶ `num` does not have leading zeros.";
    assert_reads(
        &leetcode("", r#"s = "a b", num = "10""#, limits),
        &[r#""z" "0""#],
        &[r#"" a" "1""#, r#""A" "1""#, r#""a" "01""#, r#""aaaaaa" "1""#],
    );
}

#[test]
fn a_search_tree_stays_one() {
    let limits =
        "The number of nodes in the tree is in the range `[1, 20]`. ¶ `0 <= Node.val <= 99`";
    assert_reads(
        &leetcode(
            "Given the `root` of a binary search tree, return a sum.",
            "root = [2,1,4,null,null,3]",
            limits,
        ),
        &["[1,null,2]"],
        &["[1,2]", "[2,1,4,null,null,0]", "[]"],
    );
}

#[test]
fn korean_stock_phrases_are_read() {
    let limits = "1 ≤ `my_str`의 길이 ≤ 1,000 ¶ my_str은 알파벳 소문자, 공백으로만 이루어져 있습니다. ¶ \
        count는 1 이상 10만 이하인 자연수입니다. ¶ queries의 길이는 3 이하입니다. ¶ \
        queries의 원소는 [s, e] 형태입니다. ¶ 0 ≤ s ≤ e < my_str의 길이 ¶ 답이 없으면 -1을 return 합니다.";
    assert_reads(
        &programmers("my_str ¶ count ¶ queries", r#""a b" ¶ 1,000 ¶ [[0, 2]]"#, limits),
        &[r#"" " 100000 [[0,0]]"#],
        &[r#""a" 100001 [[0,0]]"#, r#""a" 1 [[0,1]]"#, r#""a" 1 []"#, r#""A" 1 [[0,0]]"#],
    );
    let limits = "a, b의 길이는 1 이상 5 이하입니다. ¶ a와 b의 원소는 0 또는 7입니다. ¶ a에는 중복된 원소가 없습니다.";
    assert_reads(
        &programmers("a ¶ b", "[0, 7] ¶ [7]", limits),
        &["[7] [0,0]"],
        &["[7,7] [0]", "[0] [1]", "[] [0]"],
    );
}

#[test]
fn a_stray_control_character_hides_no_limit() {
    let limits = "1 ≤ \u{8}a의 길이 ≤ 3 ¶ 1 ≤ a의 원소 ≤ 9 ¶ a는 비내림차순으로 정렬되어 있습니다.";
    assert_reads(&programmers("a", "[1, 2]", limits), &["[2,2,3]"], &["[2,1]", "[1,1,1,1]"]);
}

#[test]
fn lists_without_limits_share_a_length_if_they_do_in_every_example() {
    let allows_two_lengths = |second_example: &str| {
        let rows = format!("[1, 2] ¶ [3, 4] ¶ 1</td></tr><tr><td>{second_example}");
        let (_, format) = read(&programmers("a ¶ b", &rows, "")).format.unwrap();
        format.read("[1]\n[1,2]").is_ok()
    };
    assert!(!allows_two_lengths("[5] ¶ [6]"));
    assert!(allows_two_lengths("[5] ¶ [6, 7]"));
}

#[test]
fn a_promise_or_a_missing_limit_is_left_unread() {
    let page = programmers(
        "n ¶ s",
        r#"3 ¶ "ab""#,
        "1 ≤ n ≤ 9 ¶ 1 ≤ s의 길이 ≤ 9 ¶ 풀 수 있는 경우만 주어집니다.",
    );
    assert_eq!(
        read(&page).unread,
        ["풀 수 있는 경우만 주어집니다.", "(the limits of `s` are guessed from the samples)"]
    );
    let page = leetcode(
        "Each row is sorted.",
        "a = [[1,2,3],[4,5,6]]",
        "`a.length == 2` ¶ `a[i].length == 3` ¶ `0 <= a[i][j] <= 9`",
    );
    assert_eq!(read(&page).unread, ["Each row is sorted."]);
    let story = "You are given an array of disjoint spans.";
    assert_eq!(read(&leetcode(story, "n = 1", "`1 <= n <= 9`")).unread, [story]);
    let pasted = "Example 1:\nInput: n = 2\nOutput: 1\nConstraints:\n1 <= n <= 105\n";
    assert_eq!(
        FunctionStatement::read(pasted, Markup::Text).unwrap().unwrap().unread,
        ["1 <= n <= 105"]
    );
}

#[test]
fn no_damaged_page_causes_a_panic() {
    let english = "`n == a.length` ¶ `0 <= a[i][0] < u_{i} <= 2 * 10^{3}` ¶ `s` consists of `'x'`. ¶ All `(u_{i}, v_{i})` are unique.";
    let korean =
        "1 ≤ a의 길이 (= N) ≤ 1,000 ¶ a의 원소는 [x, y] 형태이며, x는 10억 이하의 자연수입니다.";
    let pages = [
        leetcode(
            "Given a tree, `a[i] = [u_{i}, v_{i}]`.",
            r#"a = [[0,1]], s = "x", root = [1,null,2]"#,
            english,
        ),
        programmers("a ¶ s", r#"[[1, 2]] ¶ "한""#, korean),
    ];
    let mut read_count = 0;
    for page in pages.map(|page| Vec::from_iter(page.chars())) {
        for at in 0..page.len() {
            let mut damaged = page.clone();
            damaged[at] = page[at * 7 % page.len()];
            let statement = FunctionStatement::read(&String::from_iter(damaged), Markup::Html);
            read_count += usize::from(matches!(statement, Ok(Some(_))));
        }
    }
    assert!(read_count > 300, "{read_count}");
}

#[test]
fn examples_may_stand_in_a_table_of_markdown() {
    let page = "solution 함수를 완성하세요.\n\n##### 입출력 예\n\n\
        | s | counts | result |\n|---|---|---|\n| \"a b\" | [3, 9] | true |\n";
    let samples = FunctionStatement::read(page, Markup::Markdown).unwrap().unwrap().samples;
    let read = Vec::from_iter(samples.iter().map(|it| (&*it.input, &*it.answer)));
    assert_eq!(read, [("\"a b\"\n[3,9]\n", "true\n")]);
}
