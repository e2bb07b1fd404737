//! A statement as the problem, and the samples that editors keep.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::{fs, thread};

use serde_json::json;

use crate::support::{Workspace, can_run, shipped};

fn stairs() -> String {
    fs::read_to_string(shipped("examples/statements/stairs.html")).unwrap()
}

/// Answers one request with each status and page, and then gives back the requests.
fn serve(replies: Vec<(u16, String)>) -> (String, thread::JoinHandle<Vec<String>>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}/tasks/stairs", listener.local_addr().unwrap());
    let reply = move |(status, page): (u16, String)| {
        let mut stream = listener.accept().unwrap().0;
        let lines = BufReader::new(&stream).lines().map(Result::unwrap);
        let request = lines.take_while(|line| !line.is_empty()).collect();
        let head = format!("HTTP/1.1 {status} X\r\nContent-Length: {}\r\n\r\n", page.len());
        // The client hangs up on a page that is too large.
        let _ = stream.write_all((head + &page).as_bytes());
        request
    };
    (url, thread::spawn(move || replies.into_iter().map(reply).collect()))
}

#[test]
fn only_a_statement_that_arrived_is_kept_and_never_fetched_again() {
    let pages = [
        (403, String::new()),
        (200, "<h1>Sign in</h1>".into()),
        (200, "a".repeat(5 << 20)),
        (200, stairs()),
    ];
    let (dir, (url, server)) = (Workspace::new(), serve(pages.into()));
    let infer = || dir.sh(&format!("NO_PROXY='*' TWOTONE_CACHE=../cache twotone infer {url}"));
    for cause in ["save the page from your browser", "no statement", "4 MiB"] {
        let error = infer().exits(2).err;
        assert!(error.contains(cause), "{error}");
    }
    let format = infer().exits(0).out;
    assert!(format.contains("sorted H"));
    assert!(server.join().unwrap().iter().all(|request| request.contains("user-agent: twotone/")));
    assert_eq!(infer().exits(0).out, format);
}

#[test]
fn a_kept_problem_blames_no_program_until_its_unread_lines_are_gone() {
    if !can_run("py") {
        return;
    }
    let dir = Workspace::new();
    dir.copy_in("examples/statements");
    dir.write("odd.html", stairs().replace("</ul>", "<li>The stair pleases the king.</li></ul>"));
    let test = |problem| {
        dir.test(&format!("{problem} statements/mine.py --reference statements/right.py"))
    };
    let unread = json!(["The stair pleases the king."]);
    assert_eq!(dir.twotone("infer odd.html --json").json()["unread"], unread);
    dir.twotone("new kept --from odd.html").exits(0);
    for report in [test("odd.html"), test("kept")] {
        assert_eq!((&report["verdict"], &report["unread"]), (&json!("inconclusive"), &unread));
        assert_eq!(
            (report["time_limit"].as_f64(), &report["memory_limit"]),
            (Some(3.0), &json!(256))
        );
    }
    dir.write("kept/input.format", dir.read("kept/input.format").replace("# unread:", "#"));
    assert_eq!(test("kept")["verdict"], "wrong-answer");
}

#[test]
fn a_kept_problem_knows_how_its_answers_are_judged() {
    if !can_run("py") {
        return;
    }
    let dir = Workspace::new();
    dir.copy_in("examples/statements");
    let output = "Print any of them, and the sum with an error of at most <var>10^{-4}</var>. If there are several, print any.";
    dir.write("any.html", stairs().replace("Print the answer.", output));
    dir.twotone("new kept --from any.html").exits(0);
    assert!(dir.read("kept/problem.toml").contains("\ntolerance = 1e-4\n"));
    assert_eq!(
        dir.test("kept statements/mine.py --reference statements/right.py")["verdict"],
        "inconclusive"
    );
}

#[test]
fn the_samples_of_an_editor_are_found_beside_the_program() {
    let kept = json!({"timeLimit": 1500, "memoryLimit": 64, "url": "https://codeforces.com/a", "tests": [
        {"input": "1", "output": "1"}, {"input": "", "output": ""}, {"input": "2\r\n", "output": "3"},
    ]});
    let layouts: [&[(&str, &str)]; 3] = [
        &[(".cph/.echo.sh_0123.prob", &kept.to_string()), (".cph/.other.sh_0123.prob", "{")],
        &[
            ("echo_input0.txt", "1\n"),
            ("echo_expected0.txt", "1\n"),
            ("echo_input1.txt", "2\n"),
            ("echo_expected1.txt", "3\n"),
        ],
        &[("in_1.txt", "1\n"), ("out_1.txt", "1\n"), ("in_2.txt", "2\n"), ("out_2.txt", "3\n")],
    ];
    for files in layouts {
        let dir = Workspace::new();
        files.iter().fold(dir.script("echo.sh", "cat"), |dir, (name, text)| dir.write(name, text));
        let report = dir.test("echo.sh");
        assert_eq!(
            (&report["verdict"], &report["failure"]["input"]),
            (&json!("wrong-answer"), &json!("2\n"))
        );
        assert_eq!(report["time_limit"] == 1.5, files[0].0.starts_with(".cph"));
    }
}

#[test]
fn the_atcoder_library_is_found_on_the_include_path_or_asked_for() {
    if !can_run("cpp") {
        return;
    }
    let dir = Workspace::new();
    dir.write("1.in", "1\n").write("1.ans", "").write("acl/atcoder/all", "const int FINE = 0;\n");
    dir.write("mine.cpp", "#include <atcoder/all>\nint main() { return FINE; }\n");
    assert!(dir.twotone("test mine.cpp").exits(2).err.contains("ac-library"));
    dir.write(
        "mine.cpp",
        "#include <atcoder/all>\n#include <cstdio>\nint main() { std::printf(\"%d\", FINE); }\n",
    );
    dir.write("1.ans", "0\n").sh("CPLUS_INCLUDE_PATH=\"$PWD/acl\" twotone test mine.cpp").exits(0);
}
