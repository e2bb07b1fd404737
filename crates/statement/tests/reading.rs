//! What is read from whole statements.

use std::time::Duration;

use twotone_format::{Size, seeded};
use twotone_statement::{Answers, Judge, MAX_PAGE_BYTES, Markup, Sample, Statement};

const CASES: &str = include_str!("cases.txt");

/// Each statement in Markdown, and what must be read from it.
fn cases() -> impl Iterator<Item = (String, &'static str)> {
    CASES.split_once("\n\n").unwrap().1.split("=====\n").map(|case| {
        let (text, expected) = case.split_once("---\n").unwrap();
        let text = text.replace("Constraints\n", "## Constraints\n").replacen(
            "Layout\n",
            "## Input\n```\n",
            1,
        );
        let end = if text.contains("## Input\n```") { "```\n" } else { "\n" };
        let text = text
            .replace("Layout\n", "```\n```\n")
            .replace("Sample\n", &format!("{end}```input1\n"));
        (text + "```\n```output1\n1\n```\n", expected)
    })
}

fn summary(statement: &Statement) -> String {
    let description = statement.format.as_ref().map_or("", |format| &format.0);
    statement.unread.iter().fold(description.into(), |text, line| format!("{text}? {line}\n"))
}

#[test]
fn each_statement_gives_its_format_and_its_unread_lines() {
    for (text, expected) in cases() {
        let statement = Statement::read(&text, Markup::Markdown).unwrap();
        assert_eq!(summary(&statement), expected, "from\n{text}");
        if let Some((_, format)) = statement.format {
            format.generate(Size::Tiny, &mut seeded(1, 0)).unwrap();
        }
    }
}

#[test]
fn a_page_that_a_browser_saved_has_its_formulas_drawn() {
    let katex = |tex| {
        format!(
            r#"<var><span class="katex"><math><mi>junk</mi><annotation encoding="application/x-tex">{tex}</annotation></math><span class="katex-html">junk</span></span></var>"#
        )
    };
    let atcoder = format!(
        r#"<title>A - Twice</title><script>let a = "<h3>Input</h3>"</script>
        <p>Time Limit: 1500 msec / Memory Limit: 1 GiB</p><h3>Constraints</h3><ul><li>{}</ul>
        <h3>Input</h3><pre>{}</pre><h3>Sample Input 1 <span class="btn btn-copy">Copy</span></h3>
        <pre>3</pre><h3>Sample Output 1</h3><pre>6</pre>"#,
        katex("0 &lt; N \\le 9"),
        katex("N")
    );
    let mathjax =
        |tex| format!(r#"<span class="MathJax">junk</span><script type="math/tex">{tex}</script>"#);
    let codeforces = format!(
        r#"<div class="title">A. Twice</div><div><div class="property-title">time limit per test</div>1.5 seconds</div>
        <div><div class="property-title">memory limit per test</div>1024 megabytes</div>
        <div class="input-specification"><div class="section-title">Input</div><p>The only line contains an integer {} ({}).</p></div>
        <div class="section-title">Example</div><div class="title">Input<div class="input-output-copier">Copy</div></div>
        <pre><div>3</div></pre><div class="title">Output</div><pre>6<br></pre>"#,
        mathjax("N"),
        mathjax("0 < N \\le 9")
    );
    for (page, judge) in [(atcoder, Judge::AtCoder), (codeforces, Judge::Codeforces)] {
        let read = Statement::read(&page, Markup::Html).unwrap();
        assert_eq!(summary(&read), "N\nwhere\n0 < N <= 9\n");
        assert_eq!(read.samples, [Sample { input: "3\n".into(), answer: "6\n".into() }]);
        assert_eq!(
            (read.time_limit, read.memory_limit_mb),
            (Some(Duration::from_millis(1500)), Some(1024))
        );
        assert_eq!(read.judge, judge);
        assert!(read.title.unwrap().ends_with("Twice"));
    }
}

#[test]
fn pasted_text_is_read_however_it_was_saved() {
    let pasted = "Constraints\n1≤N≤2×10 \n5\n \n∣A \ni\n\u{200b}\n ∣≤10 \n9\n \n\
        N\n\u{e020}\n=3\nS is a string of length N consisting of o, ?, and ..\nInput\n\
        The input is given from Standard Input in the following format:\n\nN\n\
        A \n1\n\u{200b}\n  … A \nN\n\u{200b}\n \nS\nOutput\nPrint the answer.\n\n\
        Sample Input 1\nCopy\n2\n-5 5\no?\nSample Output 1\nCopy\n0\nThe sum of the two is 0.\n";
    let trimmed: String = pasted.lines().map(|line| format!("{}\r\n", line.trim_end())).collect();
    for text in [pasted, &trimmed] {
        let read = Statement::read(text, Markup::Text).unwrap();
        assert_eq!(
            summary(&read),
            "N\nA[N]\nS\nwhere\n1 <= N <= 2 * 10^5\nabs(A) <= 10^9\nN != 3\nS in [.?o]{N}\n"
        );
        assert_eq!(read.samples, [Sample { input: "2\n-5 5\no?\n".into(), answer: "0\n".into() }]);
    }
}

#[test]
fn the_output_section_says_how_answers_are_judged() {
    let answers = |output: &str| {
        let text = format!(
            "## Input\n```\nN\n```\n## Output\n{output}\n```input1\n1\n```\n```output1\n1 2\n```"
        );
        Statement::read(&text, Markup::Markdown).unwrap().answers
    };
    let plain = Answers::default();
    assert_eq!(answers("Print the least multiple of $N$ that is larger than any divisor."), plain);
    assert!(answers("If there is no way, print -1. Otherwise print the two cells.").are_several);
    assert_eq!(
        answers("You may print each letter in any case."),
        Answers { ignores_case: true, ..plain }
    );
    assert_eq!(
        answers("If several pairs are right, print any."),
        Answers { are_several: true, ..plain }
    );
    assert_eq!(
        answers("Any output with an absolute error of at most $10^{-6}$ is accepted."),
        Answers { tolerance: Some(1e-6), ..plain }
    );
}

#[test]
fn what_cannot_be_read_is_refused_with_the_cause() {
    let input = "<h3>Input</h3><pre>N</pre>";
    for (page, cause) in [
        ("<h1>Sign in</h1>".into(), "no statement"),
        (format!("<p>This is an interactive problem.</p>{input}"), "interactive"),
        ("<div>".repeat(100_000), "256 deep"),
        (" ".repeat(MAX_PAGE_BYTES + 1), "4 MiB"),
        (format!("<p>{}</p>{input}", "word ".repeat(20_000)), "64 KiB"),
        (
            format!(
                "{input}<h3>Sample Input</h3><pre>{}</pre><h3>Sample Output</h3><pre></pre>",
                "1".repeat(300_000)
            ),
            "256 KiB",
        ),
    ] {
        let error = Statement::read(&page, Markup::Html).unwrap_err();
        assert!(error.message().contains(cause), "{error}");
    }
}

#[test]
fn a_damaged_statement_gives_no_format_that_refuses_its_samples() {
    let texts = Vec::from_iter(cases().map(|case| case.0));
    let pieces =
        Vec::from_iter(texts.iter().flat_map(|text| text.split_inclusive([' ', '$', '_', '\n'])));
    let mut state = 1_u64;
    let mut below = |bound: usize| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 33) as usize % bound
    };
    let rounds = std::env::var("TWOTONE_ROUNDS").map_or(600, |rounds| rounds.parse().unwrap());
    let mut formats = 0;
    for text in texts.iter().cycle().take(rounds) {
        let mut own = Vec::from_iter(text.split_inclusive([' ', '$', '_', '\n']));
        for _ in 0..=below(4) {
            let at = below(own.len());
            own.splice(at..at + below(2), (0..below(3)).map(|_| pieces[below(pieces.len())]));
        }
        let (damaged, markup) =
            (own.concat(), if below(5) == 0 { Markup::Text } else { Markup::Markdown });
        let read = std::panic::catch_unwind(|| Statement::read(&damaged, markup)).expect(&damaged);
        if let Ok(Statement { format: Some((_, format)), samples, .. }) = read {
            assert!(samples.iter().all(|sample| format.read(&sample.input).is_ok()), "{damaged}");
            formats += 1;
        }
    }
    assert!(formats > rounds / 5, "only {formats} were read at all");
}
