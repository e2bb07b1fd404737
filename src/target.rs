//! Turns a PROBLEM argument and its flags into a problem.

use std::path::Path;

use twotone_builtin::{Builtin, Reader};
use twotone_problem::collection::{Collection, Entry, Found, Store};
use twotone_problem::{Problem, Settings, is_statement};
use twotone_text::{Error, Result, Source, message, nearest, quote, say};

use crate::console::Console;

pub(crate) const PROBLEM_HELP: &str = "A built-in name, a name in a collection, a statement's file or URL, a .format file, or a \
     problem's folder";

/// The built-in problem of this name, if no flag changes which answers are right.
pub(crate) fn builtin(name: &Path, flags: &Settings) -> Option<&'static Builtin> {
    twotone_builtin::find(name.to_str()?).filter(|_| !flags.change_the_answers())
}

/// A built-in name wins, then a path that exists, then a collection.
pub(crate) fn load(name: &Path, flags: &Settings, console: &Console) -> Result<Problem> {
    let (interrupt, typed) = (&console.interrupt, name.to_string_lossy());
    let problem = if let Some(builtin) = builtin(name, &Settings::default()) {
        note_namesake(&typed, builtin, console);
        Some(builtin.problem())
    } else if !name.exists()
        && !is_statement(name)
        && let Ok(store) = Store::locate()
        && let Some(found) = store.find(&typed)?
    {
        Some(found.load(flags, interrupt)?)
    } else {
        twotone_problem::load(name, None, flags, interrupt)?
    };
    let mut problem = problem.ok_or_else(|| unknown(name))?;
    flags.apply(&mut problem, Path::new(""), interrupt)?;
    Ok(problem)
}

/// Judges share numbers, so a built-in problem's may also be that of another in a collection.
fn note_namesake(typed: &str, builtin: &Builtin, console: &Console) {
    if typed.bytes().all(|byte| byte.is_ascii_digit())
        && let Ok(Some(Found { name: other, .. })) = Store::locate().and_then(|it| it.find(typed))
        && !builtin.facts.aliases.contains(&&*other.replace('/', "-"))
    {
        let name = builtin.facts.name;
        console.note(&say!(
            console.lang,
            "`{typed}` is the built-in problem `{name}`. Name `{other}` for the collection's.",
            "`{typed}`은(는) 내장 문제 `{name}`입니다. 컬렉션의 문제는 `{other}`로 지정하세요."
        ));
    }
}

/// The problem in a collection that has this title, or the number with which a link ends.
fn likely_meant(typed: &str, collections: &[Collection]) -> Option<String> {
    let number = typed.trim_end_matches('/').rsplit(|c: char| !c.is_ascii_digit()).next();
    let is_meant = |entry: &&Entry| {
        entry.title.as_deref() == Some(typed) || entry.name().rsplit('/').next() == number
    };
    Some(collections.iter().flat_map(|it| &it.problems).find(is_meant)?.name().into())
}

fn unknown(problem: &Path) -> Error {
    let typed = problem.to_string_lossy();
    let names = twotone_builtin::ALL.iter().flat_map(|problem| problem.facts.names());
    let collections = Store::locate().and_then(|store| store.list()).unwrap_or_default();
    // A number that is one digit away is another problem, not a slip.
    let slip = nearest(&typed, names).filter(|_| !typed.ends_with(|c: char| c.is_ascii_digit()));
    let help = match likely_meant(&typed, &collections).or(slip.map(String::from)) {
        _ if problem.exists() => message!(
            "the problem comes first, as in `twotone test boj/1753 mine.cpp`",
            "`twotone test boj/1753 mine.cpp`처럼 문제를 먼저 적으세요"
        ),
        Some(name) => message!("did you mean `{name}`?", "혹시 `{name}`인가요?"),
        _ if !collections.is_empty() => message!(
            "`twotone problems --find WORD` searches the titles, and `twotone collection add` \
             brings more",
            "`twotone problems --find 단어`로 제목을 검색하고, `twotone collection add`로 문제를 \
             더 가져올 수 있습니다"
        ),
        _ => message!(
            "`twotone collection add https://github.com/testcase-ac/testcase-ac` brings 7,000 \
             Baekjoon problems",
            "`twotone collection add https://github.com/testcase-ac/testcase-ac`로 백준 문제 \
             7,000개를 가져올 수 있습니다"
        ),
    };
    Error::new(message!("unknown problem {}", "모르는 문제입니다: {}", quote(&typed)))
        .with_help(help)
}

/// Streams a source through `read`, and names it in any error that has a place.
pub(crate) fn reading<T>(
    source: &Source,
    read: impl FnOnce(&mut Reader<'_>) -> Result<T>,
) -> Result<T> {
    read(&mut Reader::open(source)?).map_err(|error| error.in_file(source))
}
