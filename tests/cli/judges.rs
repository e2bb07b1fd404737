//! The rules of testcase.ac and of testlib, as their sources define them.

use crate::packages::{prints, sums, write_sums};
use crate::support::can_run;

#[test]
fn only_baekjoon_gives_extra_memory() {
    let Some(dir) = sums() else { return };
    dir.write("large.py", prints("sum(a) + (bytes([1]) * (150 << 20))[0] - 1"));
    for (flags, verdict, megabytes) in
        [("", "pass", 288), ("--judge codeforces", "memory-limit", 128)]
    {
        let report = dir.test(&format!("p large.py --cases 1 --no-shrink --time-limit 30 {flags}"));
        assert_eq!(
            (&report["verdict"], &report["memory_limit"]),
            (&verdict.into(), &megabytes.into())
        );
    }
    for (name, source, megabytes) in [("a.js", "", 256), ("a.rs", "fn main() {}", 144)] {
        if can_run(&name[2..]) {
            let report = dir.write(name, source).test(&format!("p {name} --no-shrink"));
            assert_eq!(report["memory_limit"], megabytes, "{name}");
        }
    }
}

#[test]
fn extra_time_goes_by_the_problems_source_wherever_its_folder_lies() {
    let Some(dir) = sums() else { return };
    for (folder, link, seconds) in [
        ("testcase/1000", "", 5.0),
        ("testcase/week1/1000", "", 5.0),
        ("testcase/koi/2019/1", "", 1.0),
        ("testcase/koi/copy", "https://www.acmicpc.net/problem/1000", 5.0),
        ("elsewhere", "https://koi.or.kr/koi/2019/2/", 1.0),
    ] {
        write_sums(&dir, folder);
        dir.write(
            &format!("{folder}/metadata.yaml"),
            format!("timeLimitMs: 1000\nexternalLink: {link}"),
        );
        assert_eq!(
            dir.test(&format!("{folder} right.py --cases 1"))["time_limit"],
            seconds,
            "{folder}"
        );
    }
}

#[test]
fn a_folder_with_nothing_to_judge_by_is_refused_before_anything_is_built() {
    let Some(dir) = sums() else { return };
    dir.sh("rm p/correct_a.py p/sample_1.out").exits(0);
    dir.write("broken.py", "def (").twotone("test p broken.py").refuses("nothing to judge by");
    assert_eq!(dir.test("p sevens.py --reference right.py")["verdict"], "wrong-answer");
}

#[test]
fn a_partial_score_is_wrong_whatever_it_exits_with() {
    let Some(dir) = sums() else { return };
    for (score, code) in [(0, 0), (3, 3), (42, 42), (0, 50), (100, 150)] {
        let partial = format!("echo 'partially correct ({score}) half' >&2; exit {code}");
        dir.script("checker", &format!(r#"cmp -s "$2" "$3" || {{ {partial}; }}"#));
        let done = dir.feed("check p p/sample_1.in - --checker checker", "4\n");
        done.exits(1).says(&format!("only a partial score {score}."));
    }
}

#[test]
fn a_bug_in_a_checker_is_not_a_wrong_answer() {
    let Some(dir) = sums() else { return };
    let checker = "import sys\nif int(open(sys.argv[2]).read()) != 3: exit(misspelt)";
    dir.write("checker.py", checker);
    let check = |output| dir.feed("check p p/sample_1.in - --checker checker.py", output);
    check("4\n").refuses("crashed");
    check("four\n").exits(1);
    dir.write("checker.py", checker.replace("exit(misspelt)", "raise Exception('not 3')"));
    check("4\n").exits(1);
}
