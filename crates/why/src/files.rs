//! Recognises a program that uses named files where the problem has standard streams.

use twotone_build::Options;
use twotone_exec::{Ending, Interrupt, NamedFiles, Start};
use twotone_search::{Failure, Runner, Wait};

use crate::{Inquiry, Source};

const EXTENSIONS: [&str; 4] = ["in", "inp", "out", "txt"];

/// A file's name in quotes, and the number of its line.
struct Mention<'a> {
    line: usize,
    name: &'a str,
}

/// The lines that name the files, if the program crashed for want of one, or is right with them.
pub(crate) fn lines_at_fault(
    inquiry: &Inquiry<'_>,
    source: &Source,
    interrupt: &Interrupt,
) -> Option<Vec<usize>> {
    let Failure { case, run, expected, other_outcome: None, .. } = inquiry.failure else {
        return None;
    };
    let files = mentions(&source.text).partition(|it| it.name.to_lowercase().contains("out"));
    let (outputs, inputs): (Vec<_>, Vec<_>) = files;
    let (input, output) = (inputs.first(), outputs.first());
    let lines = Vec::from_iter(input.into_iter().chain(output).map(|it| it.line));
    if lines.is_empty() || source.options.files != NamedFiles::default() {
        return None;
    }
    let stderr = String::from_utf8_lossy(&run.stderr);
    let misses = |name| stderr.lines().any(|it| it.contains(name) && says_not_found(it));
    if input.is_some_and(|it| misses(it.name)) {
        return Some(lines);
    }

    let [input, output] = [input, output].map(|it| it.map(|it| it.name.to_owned()));
    let files = NamedFiles { input, output, has_streams_too: false };
    let options = Options { files, ..source.options.clone() };
    let variant = source.build(&source.text, None, options, interrupt).ok()?;
    let run = variant.program.run_on(&case.input, Start::Cold).ok()?;
    let answer = String::from_utf8_lossy(&run.stdout);
    let fault = inquiry.session.check(&case.input, &answer, expected.as_ref()?, Wait::Short);
    (run.ending == Ending::Exited(0) && fault == Ok(None)).then_some(lines)
}

fn says_not_found(line: &str) -> bool {
    ["FileNotFound", "NoSuchFile", "ENOENT", "o such file"].iter().any(|sign| line.contains(sign))
}

fn mentions(source: &str) -> impl Iterator<Item = Mention<'_>> {
    let is_name = |text: &&str| {
        let is_plain = |c: char| c.is_alphanumeric() || "-_".contains(c);
        text.split_once('.').is_some_and(|(stem, extension)| {
            !stem.is_empty() && stem.chars().all(is_plain) && EXTENSIONS.contains(&extension)
        })
    };
    let is_comment = |text: &str| ["//", "#"].iter().any(|it| text.trim_start().starts_with(it));
    let code = (1..).zip(source.lines()).filter(move |(_, text)| !is_comment(text));
    code.flat_map(move |(line, text)| {
        let quoted = text.split(['"', '\'']).skip(1).step_by(2);
        let names = quoted.map(|it| it.trim_start_matches("./")).filter(is_name);
        names.map(move |name| Mention { line, name })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_quoted_names_outside_comments_are_files() {
        let source = "// open(\"old.txt\")\nScanner s = new Scanner(System.in);\n\
                      f = open('./cow.in'); g = open(\"cow.out\", \"w\"); print('1.5')\n";
        let found = Vec::from_iter(mentions(source).map(|it| (it.line, it.name)));
        assert_eq!(found, [(3, "cow.in"), (3, "cow.out")]);
    }
}
