//! Any bytes as the input of a built-in problem, which the first byte chooses.
#![no_main]

use std::sync::LazyLock;

use tempfile::NamedTempFile;
use twotone_problems::{Method, all};
use twotone_text::{Lang, Reader, Source, decode};

static FILE: LazyLock<NamedTempFile> = LazyLock::new(|| NamedTempFile::new().unwrap());

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((choice, bytes)) = data.split_first() else { return };
    let problem = &all()[usize::from(*choice) % all().len()];
    std::fs::write(FILE.path(), bytes).unwrap();
    let open = || Reader::open(&Source::file(FILE.path())).unwrap();
    let solve = |method| problem.solve(&mut open(), method).map(|answer| answer.text());

    let (fast, text) = (solve(Method::Fast), decode(bytes));
    let explained = problem.explain(&mut open(), Lang::Ko).map(|it| it.answer.text());
    assert_eq!(explained, fast);
    for answer in [fast, solve(Method::Plain)].into_iter().flatten() {
        assert_eq!(problem.refute(&mut open(), &answer, Lang::En), Ok(None));
        problem.refute(&mut open(), &text, Lang::En).unwrap();
        problem.contrast(&mut open(), &answer.replace('2', "1"), Lang::En).unwrap();
    }
    if let Ok(clean) = problem.clean(&text) {
        assert!(problem.solve(&mut Reader::from_text(&clean), Method::Fast).is_ok());
    }
});
