//! Parses `query in name`, and `query in name | 1..N`.

use twotone_text::{Result, message};

use super::scanner::Scanner;
use super::term::{self, Commas};
use super::tree::{Member, Word};

/// Takes the name of a list. In `a-z` or `abc{3}`, it is rather the start of a mistaken pattern.
pub(super) fn list(scanner: &mut Scanner<'_>) -> Option<Word> {
    let mut ahead = scanner.clone();
    let name = ahead.word().filter(|_| !ahead.ahead().starts_with(['-', '{', '+', '*', '?']))?;
    *scanner = ahead;
    Some(name)
}

/// Parses what follows the name of the list.
pub(super) fn parse(scanner: &mut Scanner<'_>, names: Vec<Word>, list: Word) -> Result<Member> {
    if !scanner.eat("|") {
        return Ok(Member { names, list, numbers: None });
    }
    let end = |scanner: &mut Scanner<'_>| {
        term::parse(scanner, Commas::Group).map_err(|error| {
            error.with_help(message!(
                "after a list, `|` takes a number or a range, as in `query in name | 1..N`",
                "목록 뒤의 `|`에는 `query in name | 1..N`처럼 수나 범위를 적습니다"
            ))
        })
    };
    let first = end(scanner)?;
    let last = if scanner.eat("..") { end(scanner)? } else { first.clone() };
    Ok(Member { names, list, numbers: Some([first, last]) })
}
