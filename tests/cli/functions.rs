//! Problems whose solution is a function, and the collections of solved problems that hold them.

use serde_json::{Value, json};

use crate::support::{Workspace, can_run};

const LARGEST: &str = "def solution(values):\n    return max(values)\n";

/// A statement as it is pasted from LeetCode.
fn leetcode(story: &str, examples: &[(&str, &str)], limits: &str) -> String {
    let each = examples
        .iter()
        .map(|(input, output)| format!("Example 1:\nInput: {input}\nOutput: {output}\n"));
    format!("{story}\n{}Constraints:\n{limits}\n", each.collect::<String>())
}

/// A folder as BaekjoonHub writes it, with its odd space and in NFD.
fn add_solved(dir: &Workspace, collection: &str, score: &str, file: &str, source: &str) {
    let folder = format!("{collection}/프로그래머스/1/7.\u{2005}\u{110f}\u{1173}\u{11ab}");
    let statement = format!(
        "# [level 1] 큰 수 - 7 \n\n[문제 링크](https://school.programmers.co.kr/learn/courses/30/lessons/7)\n\n\
         합계: {score} / 100.0\n\n### 문제 설명\n\n<p>가장 큰 수를 return 하세요.</p>\n\n<h5>제한사항</h5>\n<ul>\n\
         <li>1 ≤ <code>values</code>의 길이 ≤ 1,000</li>\n<li>values의 원소는 -9 이상 9 이하인 정수입니다.</li></ul>\n\
         <h5>입출력 예</h5>\n<table><tr><th>values</th><th>result</th></tr><tr><td>[1, 3]</td><td>3</td></tr></table>\n"
    );
    dir.write(&format!("{folder}/README.md"), statement).write(&format!("{folder}/{file}"), source);
    dir.twotone(&format!("collection add {collection}")).exits(0);
}

/// Each source must agree with the first, which is in Python, and with the examples.
fn assert_all_agree(statement: &str, sources: [&str; 4]) {
    let dir = Workspace::new();
    dir.write("p.txt", statement).write("right.py", sources[0]);
    for (extension, source) in ["py", "cpp", "java", "js"].into_iter().zip(sources) {
        if can_run(extension) && can_run("py") {
            dir.write(&format!("mine.{extension}"), source);
            let report =
                dir.test(&format!("p.txt mine.{extension} --reference right.py --cases 40"));
            let seen = ["verdict", "cases", "unread", "went_cold"].map(|it| &report[it]);
            assert_eq!(json!(seen), json!(["pass", 40, [], false]), "{extension}: {report}");
        }
    }
}

#[test]
fn every_kind_of_value_passes_through_every_driver() {
    let example = r#"words = [["a \\"],[],["[,","é]"]], big = [9007199254740991], flags = [true,false], x = 0.25"#;
    let answer = r#"[["a \\"],[],["[,","é]"],["9007199254740991","T","1"]]"#;
    let limits = "0 <= words.length <= 4\n0 <= words[i].length <= 3\n0 <= words[i][j].length <= 5\n\
        words[i][j] consists of 'a', ' ', '\\', '\"', '[', ']', ',' and 'é'.\nbig.length == 1\n\
        -9007199254740991 <= big[i] <= 9007199254740991\n1 <= flags.length <= 3\n0 <= x <= 9";
    assert_all_agree(
        &leetcode("Return it all.", &[(example, answer)], limits),
        [
            "class Solution:\n def f(self, words: List[List[str]], big, flags, x):\n  print(end='noise')\n  \
             return words + [(str(big[0]), 'FT'[flags[0]], str(floor(x * 4)))]\n",
            "class Solution { public: vector<vector<string>> f(vector<vector<string>> words, \
             const vector<long long>& big, vector<bool>& flags, double x) { cout << \"noise\";\n\
             words.push_back({to_string(big[0]), flags[0] ? \"T\" : \"F\", to_string(int(x * 4))}); return words; } };",
            "class Solution { public List<String[]> f(List<String[]> words, long big[], boolean[] flags, double x) {\n\
             System.out.print(\"noise\"); words.add(new String[] {\"\" + big[0], flags[0] ? \"T\" : \"F\", \"\" + (int) (x * 4)});\n\
             return words; } }",
            "const f = (words, big, flags, x) => { process.stdout.write('noise');\n\
             return [...words, [`${big[0]}`, flags[0] ? 'T' : 'F', `${Math.floor(x * 4)}`]]; };",
        ],
    );
}

#[test]
fn trees_and_linked_lists_go_in_and_come_out() {
    let examples =
        [("root = [1,null,2,3], head = [7,8]", "[7,2,null,3]"), ("root = [], head = []", "[]")];
    let limits = "The number of nodes is in the range [0, 30].\n0 <= Node.val <= 9";
    assert_all_agree(
        &leetcode(
            "Given a binary tree and a linked list, swap the root's children.",
            &examples,
            limits,
        ),
        [
            "class Solution:\n def f(self, root: Optional[TreeNode], head) -> Optional[TreeNode]:\n  \
             return root and TreeNode(head.val if head else 0, root.right, root.left)\n",
            "class Solution { public: TreeNode* f(TreeNode* root, ListNode* head) {\n\
             return root ? new TreeNode(head ? head->val : 0, root->right, root->left) : root; } };",
            "class Solution { public TreeNode f(TreeNode root, ListNode head) {\n\
             return root == null ? null : new TreeNode(head == null ? 0 : head.val, root.right, root.left); } }",
            "var f = function (root, head) { return root && new TreeNode(head?.val, root.right, root.left); };",
        ],
    );
}

#[test]
fn a_method_may_change_its_argument_in_place() {
    let examples = [(r#"board = [["a","b"],["b","b"]]"#, r#"[["x","b"],["b","b"]]"#)];
    let limits =
        "m == board.length\nn == board[i].length\n1 <= m, n <= 9\nboard[i][j] is 'a' or 'b'.";
    assert_all_agree(
        &leetcode("Mark the corner in-place.", &examples, limits),
        [
            "class Solution:\n def f(self, board) -> None:\n  board[0][0] = 'x'\n",
            "class Solution { public: void f(vector<vector<char>>& board) { board[0][0] = 'x'; } };",
            "class Solution { public void f(char[][] board) { board[0][0] = 'x'; } }",
            "function f(board) { board[0][0] = 'x'; }",
        ],
    );
}

#[test]
fn a_failure_reads_as_a_call_and_its_saved_input_runs_again() {
    if !can_run("py") {
        return;
    }
    let dir = Workspace::new();
    add_solved(&dir, "friend", "100.0", "a.py", LARGEST);
    dir.write("mine.py", "def solution(values):\n    best = 0\n    print('seen', values)\n    return max(best, *values)\n");
    let run = dir.twotone("test programmers/7 mine.py --why off").exits(1);
    run.says("solution([-1])").says("seen [-1]").says("`friend/a.py`");

    let report = dir.test("7 mine.py");
    let seen = ["input", "expected", "output", "stderr"].map(|it| &report["failure"][it]);
    assert_eq!(json!(seen), json!(["[-1]\n", "-1\n", "0\n", "seen [-1]\n"]));
    assert_eq!([&report["failure"]["origin"], &report["judged_by"]], ["saved", "friend/a.py"]);
    dir.feed("test 7 mine.py --input -", "[ 2, 5 ]\r\n").exits(0);
    dir.feed("test 7 mine.py --input -", "[10]").refuses("`values <= 9`");
    dir.feed("test 7 mine.py --input -", "3").refuses("`values` must be [int]");
}

#[test]
fn a_crash_and_a_repair_name_the_users_own_line() {
    let dir = Workspace::new();
    add_solved(&dir, "friend", "100.0", "a.py", LARGEST);
    for (extension, source) in [
        (
            "py",
            "def solution(v):\n    best = max(v)\n    best = max(best, v[1])\n    return best\n",
        ),
        (
            "js",
            "function solution(v) {\n  const best = Math.max(...v);\n  v[1].toFixed();\n  return best;\n}",
        ),
        (
            "java",
            "class Solution { int solution(int[] v) {\nint best = -9;\nbest = v[1];\nfor (int x : v) best = Math.max(best, x);\nreturn best; } }",
        ),
        (
            "cpp",
            "#include <vector>\nint solution(std::vector<int> v) {\nint best = 0;\nfor (int x : v) if (x > best) best = x;\nreturn best; }",
        ),
    ] {
        if can_run(extension) && can_run("py") {
            dir.write(&format!("mine.{extension}"), source);
            let report = dir.twotone(&format!("test 7 mine.{extension} --seed 1 --json")).json();
            assert_eq!(report["failure"]["lines"][0]["line"], 3, "{extension}: {report}");
        }
    }
}

#[test]
fn what_cannot_be_called_is_refused_by_name() {
    if !can_run("py") {
        return;
    }
    let dir = Workspace::new();
    add_solved(&dir, "friend", "100.0", "a.py", LARGEST);
    dir.write("two.py", "def solution(values, k):\n    pass\n")
        .write("mine.c", "int solution() {}");
    let misfit = dir.twotone("test 7 two.py").refuses("`solution(values: [int]) -> int`");
    misfit.notes("`def solution(values, k)`");
    dir.twotone("test 7 mine.c").refuses("in Python, Java, C++ or JavaScript");
    dir.twotone("export 7 --out package").refuses("is a function");

    dir.write("design.txt", leetcode("Design it.", &[(r#"["Cache","get"]"#, "[null,1]")], ""));
    dir.twotone("test design.txt two.py").refuses("a class to design");
    dir.write("query.txt", leetcode("| Column Name | Type |", &[("Person table:", "")], ""));
    dir.twotone("test query.txt two.py").refuses("asks for SQL");
}

#[test]
fn collections_join_and_a_solution_that_cannot_be_used_is_skipped_with_its_cause() {
    if !can_run("py") {
        return;
    }
    let dir = Workspace::new();
    add_solved(&dir, "a", "40.0", "a.py", "def solution(values):\n    return 3\n");
    add_solved(&dir, "b", "100.0", "b.py", "def solution(values):\n    return best\n");
    add_solved(&dir, "c", "100.0", "c.py", LARGEST);
    let report = dir.write("mine.py", LARGEST).test("programmers/7 mine.py --cases 30");
    assert_eq!([&report["verdict"], &report["judged_by"]], ["pass", "c/c.py"], "{report}");
    let causes = report["left_out"].to_string();
    assert!(causes.contains("only 40.0 points") && causes.contains("b/b.py"), "{causes}");
}

#[test]
fn a_reference_that_returns_nothing_blames_no_one() {
    if !can_run("py") {
        return;
    }
    let dir = Workspace::new();
    let partial = "def solution(values):\n    if max(values) > 0:\n        return max(values)\n";
    add_solved(&dir, "friend", "100.0", "a.py", partial);
    let report = dir.write("mine.py", LARGEST).test("7 mine.py --cases 30");
    assert!(report["verdict"] == "pass" && report["inputs_rejected"] != 0, "{report}");
}

#[test]
fn a_package_without_a_reference_takes_a_solved_one() {
    if !can_run("py") {
        return;
    }
    let dir = Workspace::new();
    dir.write("packs/testcase/boj/5/metadata.yaml", "title: Twice")
        .write("packs/testcase/boj/5/sample_1.in", "3\n");
    dir.write(
        "hub/백준/5. 두 배/README.md",
        "# [Bronze V] 두 배 - 5\n\n[문제 링크](https://www.acmicpc.net/problem/5)\n",
    );
    dir.write("hub/백준/5. 두 배/a.py", "print(2 * int(input()))").write("mine.py", "print(9)");
    dir.sh("twotone collection add hub && twotone collection add packs").exits(0);
    assert_eq!(dir.test("boj/5 mine.py")["failure"]["expected"], "6\n");
}

#[test]
fn what_the_statement_says_of_the_answer_decides_the_verdict() {
    if !can_run("py") {
        return;
    }
    let dir = Workspace::new();
    let method =
        |result: &str| format!("class Solution:\n    def f(self, n):\n        return {result}\n");
    dir.write("right.py", method("[n, n * n]")).write("mine.py", method("[n * n % 2**31, n]"));
    let verdict = |story: &str| -> Value {
        dir.sh("rm -rf .twotone");
        dir.write("p.txt", leetcode(story, &[("n = 1", "[1,1]")], "1 <= n <= 1000000"));
        dir.test("p.txt mine.py --reference right.py --cases 200")["verdict"].clone()
    };
    assert_eq!(verdict("Return both in any order."), "wrong-answer");
    let fits = "It is guaranteed that the answer fits in a 32-bit integer.";
    assert_eq!(verdict(&format!("Return both in any order. {fits}")), "pass");
    assert_eq!(verdict(fits), "wrong-answer");
    assert_eq!(verdict("It is guaranteed that n is lucky."), "inconclusive");
    assert_eq!(verdict("If there are several answers, return any."), "inconclusive");
}

#[test]
fn a_line_that_was_not_understood_is_settled_in_the_printed_format() {
    let Some(dir) = can_run("py").then(Workspace::new) else { return };
    let limits = "1 <= values.length <= 5\n-9 <= values[i] <= 9\nThe king likes every value.";
    dir.write("p.txt", leetcode("Return the largest.", &[("values = [1,3]", "3")], limits));
    let method = |result| format!("class Solution:\n def f(self, values): return {result}");
    dir.write("right.py", method("max(values)")).write("mine.py", method("max(0, *values)"));
    let test = "p.txt mine.py --reference right.py --cases 99";
    dir.twotone(&format!("test {test}")).exits(2).says("The king").says("--format my.format");

    let printed = dir.twotone("infer p.txt").exits(0).out;
    let verdict_with = |rule| {
        dir.write("my.format", printed.replace("# unread: The king likes every value.", rule));
        dir.test(&format!("{test} --format my.format"))["verdict"].clone()
    };
    assert_eq!(verdict_with("0 <= values"), "pass");
    assert_eq!(verdict_with("values != 5"), "wrong-answer");

    dir.write("my.format", "n\nwhere\n1 <= n <= 9\n");
    dir.twotone(&format!("test {test} --format my.format")).refuses("above `where`");
}

#[test]
fn a_solved_function_is_listed_once_and_its_format_is_printed() {
    let dir = Workspace::new();
    add_solved(&dir, "one", "100.0", "a.py", LARGEST);
    add_solved(&dir, "two", "100.0", "a.py", LARGEST);
    let found = dir.twotone("problems --find 큰").exits(0).out;
    assert_eq!(found.matches("programmers/7").count(), 1, "{found}");
    dir.twotone("infer programmers/7").exits(0).says("valuesLength <= 1000");
}
