//! A solved problem: a folder with a statement beside accepted solutions, as doocs/leetcode and
//! the BaekjoonHub extension keep it.
//!
//! It is known by its statement's first lines. The names of its folders vary too much.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use twotone_build::{Language, LanguageId, function_in};
use twotone_exec::Interrupt;
use twotone_text::{Error, Result, decode, message};

use super::package::Package;
use super::statement::read_function_statement;
use crate::collection::Solved;
use crate::folder::{file_name, find};
use crate::{Helper, Judge, Problem, Role};

/// Each statement's name, and the English one first.
const STATEMENTS: [&str; 2] = ["README_EN.md", "README.md"];
/// The heading, the link and the score lie within this.
const HEAD_BYTES: u64 = 4 << 10;
/// The start of each site's links, and what its problems are called.
const SITES: [(&str, &str); 3] = [
    ("programmers.co.kr/learn/courses/30/lessons/", "programmers"),
    ("acmicpc.net/problem/", "boj"),
    ("leetcode.com/problems/", "leetcode"),
];
/// Those that can be references to a function, best first. Python needs no compiler and never
/// overflows, and JavaScript rounds its large integers.
const FUNCTION_LANGUAGES: [LanguageId; 4] =
    [LanguageId::Python, LanguageId::Cpp, LanguageId::Java, LanguageId::JavaScript];

/// What the first lines of a statement say.
pub(crate) struct Heading {
    /// Such as `leetcode/53`.
    pub(crate) name: String,
    pub(crate) title: String,
    statement: PathBuf,
    /// The points that the solution got, if not all.
    partial_score: Option<String>,
}

impl Heading {
    /// `None` if the folder is no solved problem.
    pub(crate) fn of(folder: &Path) -> Option<Self> {
        let numbered = file_name(folder).starts_with(|c: char| c.is_ascii_digit());
        let mut files = STATEMENTS.iter().filter(|_| numbered).map(|name| find(folder, name));
        // A link could lead anywhere, and a pipe would never end.
        let statement = files.find(|it| it.symlink_metadata().is_ok_and(|it| it.is_file()))?;
        let mut head = Vec::new();
        File::open(&statement).ok()?.take(HEAD_BYTES).read_to_end(&mut head).ok()?;
        // The cut may have split a character.
        let whole_lines = head
            .iter()
            .rposition(|&byte| byte == b'\n')
            .filter(|_| head.len() as u64 == HEAD_BYTES);
        head.truncate(whole_lines.unwrap_or(head.len()));
        Self::parse(&decode(&head), statement)
    }

    fn parse(head: &str, statement: PathBuf) -> Option<Self> {
        let (_, head) = head.split_once("# [")?;
        let line = head.lines().next()?.trim();
        let links = SITES.iter().filter_map(|(link, site)| Some((head.find(link)?, *site)));
        let (_, site) = links.min()?;
        let (number, title) = match site {
            // `53. Maximum Subarray](…)`
            "leetcode" => line.split_once("](")?.0.split_once(". ")?,
            // `level 1] 높은 탑 - 900001`
            _ => line.split_once(']')?.1.rsplit_once('-').map(|(title, number)| (number, title))?,
        };
        let score = head.split_once("합계: ").and_then(|it| it.1.split_once(" / "));
        let is_partial =
            |(got, rest): &(&str, &str)| got.parse::<f64>().is_ok() && !rest.starts_with(got);
        Some(Self {
            name: format!("{site}/{}", number.trim().parse::<u32>().ok()?),
            title: title.trim().into(),
            statement,
            partial_score: score.filter(is_partial).map(|it| it.0.into()),
        })
    }
}

/// The problem that the first usable statement describes, without its references.
pub(crate) fn load(copies: &[Solved]) -> Result<Option<Problem>> {
    let mut fault = None;
    for heading in copies.iter().filter_map(|it| Heading::of(&it.folder)) {
        let Heading { name, title, statement, .. } = heading;
        let read =
            if name.starts_with("boj/") { Ok(None) } else { read_function_statement(&statement) };
        let mut problem = match read {
            Ok(Some(read)) => Problem::from_function(&statement, read),
            Ok(None) => {
                let mut problem = Problem::new(name);
                Judge::Baekjoon.apply(&mut problem);
                problem
            }
            Err(error) => {
                fault = fault.or(Some(error));
                continue;
            }
        };
        (problem.is_package, problem.title) = (true, Some(title));
        return Ok(Some(problem));
    }
    fault.map_or(Ok(None), Err)
}

/// Makes the solutions in all the copies the problem's references.
pub(crate) fn add_references(problem: &mut Problem, copies: &[Solved], interrupt: &Interrupt) {
    let mut helpers = Vec::new();
    for copy in copies {
        problem.paths.push(copy.root.clone());
        match solutions(copy, problem, interrupt) {
            Ok(found) => helpers.extend(found),
            Err(error) => problem.left_out.push(error),
        }
    }
    let language = |it: &Helper| Language::of(it.path()).map(|it| it.id);
    let rank = |it: &Helper| FUNCTION_LANGUAGES.iter().position(|id| Some(*id) == language(it));
    if let Some(signature) = &mut problem.signature {
        helpers.retain(|it| rank(it).is_some());
        helpers.sort_by_key(rank);
        // A judge that took an `int` for the result has no test whose result is larger.
        let mut typed = helpers
            .iter()
            .filter(|it| matches!(language(it), Some(LanguageId::Cpp | LanguageId::Java)));
        let result = typed
            .next()
            .and_then(|it| function_in(&it.contents(), it.path(), signature))
            .map(|it| it.result);
        if result.is_some_and(|it| {
            it.split(|c: char| !c.is_alphanumeric()).any(|word| word == "int")
                && !it.contains("long")
        }) {
            signature.result_limit = signature.result_limit.min(i32::MAX as u64);
        }
        helpers.iter_mut().for_each(|it| it.options.signature = Some(signature.clone()));
    }
    problem.references = helpers.into_iter().map(|it| Box::new(it) as _).collect();
    problem.references_are_accepted = true;
}

fn solutions(copy: &Solved, problem: &Problem, interrupt: &Interrupt) -> Result<Vec<Helper>> {
    let collection = &copy.collection;
    if let Some(score) = Heading::of(&copy.folder).and_then(|it| it.partial_score) {
        return Err(Error::new(message!(
            "the solution in `{collection}` got only {score} points",
            "`{collection}`의 풀이는 {score}점만 받았습니다"
        )));
    }
    let package = Package::open(&copy.folder, Some(&copy.root), interrupt)?;
    let files =
        package.entries("")?.into_iter().filter(|it| it.is_file() && Language::of(it).is_some());
    let helper = |file: PathBuf| {
        let mut helper = package.helper(Role::Reference, &file, problem);
        helper.options.prefers_newest_dialect = false;
        helper.collection = Some(collection.clone());
        helper
    };
    Ok(files.map(helper).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_heading_gives_the_name_the_title_and_a_partial_score() {
        let read = |head| {
            Heading::parse(head, PathBuf::new()).map(|it| (it.name, it.title, it.partial_score))
        };
        let hub = "# [level 2] A-B - 12 \r\n\r\n[링크](https://school.programmers.co.kr/learn/courses/30/lessons/12)\r\n";
        let named = |score: Option<&str>| {
            Some(("programmers/12".into(), "A-B".into(), score.map(Into::into)))
        };
        let [full, partial] = ["100.0", "10.0"].map(|it| format!("{hub}합계: {it} / 100.0"));
        assert_eq!(read(hub), named(None));
        assert_eq!(read(&full), named(None));
        assert_eq!(read(&partial), named(Some("10.0")));
        let doocs = "---\n---\n# [7. Up. Down 🔒](https://leetcode.com/problems/up-down)\n";
        assert_eq!(read(doocs), Some(("leetcode/7".into(), "Up. Down 🔒".into(), None)));
        assert_eq!(read("# [My notes](https://example.com) - 3\n"), None);
    }
}
