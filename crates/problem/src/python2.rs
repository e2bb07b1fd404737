//! A helper that is written in Python 2. Much of that also runs under Python 3, where `/` and
//! `round` give other answers.

use std::path::Path;

use twotone_text::{Error, Result, Source, message};

use crate::Helper;
use crate::folder::has_extension;

const INTERPRETERS: [&str; 3] = ["python2", "python2.7", "pypy2"];

/// Goes by the `#!` line, as Kattis does.
pub(crate) fn is_asked_for(source: &Path) -> bool {
    let asks =
        |line: &str| line.starts_with("#!") && INTERPRETERS.iter().any(|it| line.contains(it));
    has_extension(source, "py")
        && Source::file(source).text().is_ok_and(|text| text.lines().next().is_some_and(asks))
}

pub(crate) fn interpreter(helper: &Helper) -> Result<String> {
    let installed = INTERPRETERS.into_iter().find(|name| which::which(name).is_ok());
    installed.map(String::from).ok_or_else(|| cannot_run(helper))
}

pub(crate) fn cannot_run(helper: &Helper) -> Error {
    Error::new(message!(
        "{helper} is written in Python 2, and no Python 2 here can run it",
        "{helper}은(는) Python 2 프로그램인데, 이를 실행할 수 있는 Python 2가 없습니다"
    ))
    .with_help(message!(
        "install `python2`. If it means the same in Python 3, change its first line",
        "`python2`를 설치하세요. Python 3에서도 뜻이 같다면 첫 줄을 고치세요"
    ))
}
