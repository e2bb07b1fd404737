//! `test --html`, and its page in a browser.

use crate::browser::{Browser, ENTER, LEFT, RIGHT, TAB};
use crate::support::{Workspace, can_run};

const SUM: &str = "test sum.format mine.py --reference right.py --seed 1 --cases 60 --html p.html";

const HOSTILE: &str = "\"'></pre></script><img src=x onerror=document.title=1>&amp;";

/// `mine.py` adds the numbers from 1 to n, and leaves out n.
fn sum() -> Workspace {
    let dir = Workspace::new();
    dir.write("sum.format", "n\nwhere\n3 <= n <= 9\n")
        .write("right.py", "print(sum(range(int(input()) + 1)))\n")
        .write(
            "mine.py",
            "n = int(input())\ntotal = 0\nfor i in range(n):\n    total += i\nif n > 99:\n    \
             exit()\nprint(total)\n",
        );
    dir
}

fn opened(dir: &Workspace) -> Browser {
    let browser = Browser::start();
    browser.open(&dir.path("p.html"));
    browser
}

#[test]
fn the_keys_and_the_buttons_step_through_the_trace() {
    if !can_run("py") || !can_run("html") {
        return;
    }
    let dir = sum();
    let said = dir.twotone(&format!("{SUM} --why-budget 600")).exits(1).notes("p.html");
    assert!(!said.out.contains("total = 1"), "only --trace prints it: {}", said.out);
    let browser = opened(&dir);
    let line = || browser.evaluate("document.querySelector('[aria-current]').id");
    let variables = || browser.texts("#variables tr > *").join(" ");

    browser.press(&[LEFT]);
    assert_eq!((line(), variables()), ("line-1".into(), "n 3".into()));
    browser.press(&[RIGHT; 5]);
    assert_eq!((line(), variables()), ("line-4".into(), "n 3 total 1 i 1".into()));
    assert_eq!(browser.texts("samp"), ["total = 1"]);
    browser.press(&[LEFT, LEFT]);
    assert_eq!(variables(), "n 3 total 0 i 0");
    // The input and the two outputs come first, and then the buttons.
    browser.press(&[TAB; 7]);
    browser.press(&[ENTER, RIGHT]);
    assert_eq!((line(), variables()), ("line-7".into(), "n 3 total 3 i 2".into()));

    assert_eq!(browser.texts(".line.not-run"), ["    exit()"]);
    assert_eq!(browser.texts(".line.removed"), ["for i in range(n):"]);
    assert_eq!(browser.texts(".line.added").len(), 1);
    assert_eq!(browser.texts("mark"), ["6", "3"]);
}

#[test]
fn a_list_is_shown_as_out_of_date_until_it_is_set_again() {
    if !can_run("py") || !can_run("html") {
        return;
    }
    let dir = sum();
    dir.write("mine.py", "a = [0, 0]\nb = 1\na[1] = 5\na = [7]\n");
    dir.twotone(&format!("{SUM} --why off")).exits(1);
    let browser = opened(&dir);
    browser.press(&[RIGHT, RIGHT]);
    assert_eq!(browser.texts("#variables th"), ["a", "a[1]", "b"]);
    assert_eq!(browser.texts("#variables small"), ["before the changes below"]);
    browser.press(&[RIGHT]);
    assert_eq!(browser.texts("#variables td"), ["[7]", "1"]);
}

#[test]
fn hostile_text_stays_text_and_fits_a_dark_phone() {
    if !can_run("py") || !can_run("html") {
        return;
    }
    let (dir, long) = (sum(), "x".repeat(200));
    let source = format!(
        "import sys\ns = r'''{HOSTILE}'''\nprint(s, '{long}')\nsys.stderr.write(s + '\\x1b')"
    );
    dir.write("<b>.py", &source);
    dir.twotone(&format!("{} --why off --lang ko", SUM.replace("mine.py", "'<b>.py'"))).exits(1);
    let browser = opened(&dir);
    browser.be_a_dark_phone(320);

    assert_eq!(browser.evaluate("document.title"), "<b>.py · sum");
    assert_eq!(browser.texts("img, b"), [""; 0]);
    assert_eq!(browser.texts("script").len(), 1);
    let output = format!("{HOSTILE} {long}");
    assert_eq!(browser.texts(".listing pre"), ["3", "6", &output, &format!("{HOSTILE}\\x1b")]);
    assert!(browser.texts("#line-2")[0].starts_with(source.lines().nth(1).unwrap()));
    assert!(browser.texts("#variables td")[0].contains(&HOSTILE[2..]));
    assert_eq!(browser.texts("h2 .bad"), ["틀렸습니다"]);
    assert_eq!(browser.evaluate("document.documentElement.scrollWidth <= 320"), true);
    let paper = browser.evaluate("getComputedStyle(document.body).backgroundColor");
    assert_eq!(paper, "rgb(13, 17, 23)");
}

#[test]
fn why_line_keeps_the_edit_out() {
    if !can_run("py") {
        return;
    }
    let dir = sum();
    let report = dir.twotone(&format!("{SUM} --why-budget 600 --json")).json();
    let edit = report["failure"]["repair"]["after"].as_str().unwrap();
    assert!(dir.read("p.html").contains(edit));
    dir.twotone(&format!("{SUM} --why-budget 600 --why line --force")).exits(1).says("mine.py:3");
    let page = dir.read("p.html");
    assert!(page.contains("line suspect") && !page.contains(edit), "{page}");
}

#[test]
fn a_grid_and_a_graph_are_drawn_and_a_flood_is_cut_at_the_difference() {
    let dir = Workspace::new();
    let rules = "where\nrow in [.#]{2}\n1 <= w <= 9\ngraph u v on 1..3: tree";
    dir.write("f.format", format!("2 times: row\n2 times: u v w\n{rules}"))
        .write("in", ".#\n##\n1 2 7\n3 1 8\n")
        .script("right", "seq 100000")
        .script("mine", "seq 100000 | sed s/^54321$/oops/");
    let test = "test f.format ./mine --reference ./right --input in --no-shrink --why off";
    dir.twotone(&format!("{test} --html p.html")).exits(1);
    let page = dir.read("p.html");
    assert_eq!(["<td", "<circle", "class=\"edge\""].map(|it| page.matches(it).count()), [4, 3, 2]);
    assert!(page.contains("<mark>oops</mark>") && page.contains("(54,221 more lines)"), "{page}");
    assert!(page.len() < 100_000, "{}", page.len());
}

#[test]
fn a_slow_program_gets_its_shares_and_a_plot() {
    if !can_run("py") {
        return;
    }
    let dir = sum();
    dir.write("sum.format", "n\nA[n]\nwhere\n1 <= n <= 100000\n1 <= A <= 10^9\n")
        .write("right.py", "print(input())\n")
        .write(
            "mine.py",
            "n = input()\na = input().split()\nfor x in a:\n    a.count(x)\nprint(n)\n",
        );
    let test = SUM.replace("--cases 60", "--time-limit 0.3 --no-extra-time --why-budget 600");
    dir.twotone(&test).exits(1);
    let page = dir.read("p.html");
    assert!(page.contains("a.count(x)</code><span class=\"share\""), "{page}");
    assert_eq!(page.matches("<polyline").count(), 2, "{page}");
}

#[test]
fn every_verdict_has_a_page() {
    if !can_run("py") || !can_run("c") {
        return;
    }
    let dir = sum();
    dir.write("silent.py", "pass\n").write("bad.c", "int main() { return nothing; }\n");
    for (programs, code, words) in [
        ("right.py --reference right.py", 0, "no failure found"),
        ("bad.c --reference right.py", 1, "the compiler says"),
        ("silent.py --reference silent.py", 2, "printed nothing"),
    ] {
        dir.twotone(&format!("test sum.format {programs} --html p.html --force")).exits(code);
        let (page, source) = (dir.read("p.html"), dir.read(programs.split(' ').next().unwrap()));
        assert!(page.contains(words) && page.contains(source.trim()), "{page}");
    }
}

#[test]
fn a_taken_path_is_refused_before_anything_runs() {
    let dir = sum();
    dir.write("p.html", "mine").script("spy", "touch ran");
    let refuses = |file: &str, words| {
        dir.twotone(&format!("test sum.format ./spy --html {file}")).refuses(words);
    };
    refuses("p.html", "`p.html` exists already");
    refuses(". --force", "names a folder");
    refuses("right.py --force", "names a program");
    refuses("./sum.format --force", "a file that this test reads");
    dir.write("problem.toml", "");
    refuses("problem.toml --force", "a file that is no page");
    assert!(dir.read("p.html") == "mine" && !dir.path("ran").exists());
}
