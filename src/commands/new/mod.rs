//! `twotone new`.

mod comments;
mod statement;

use std::path::{Path, PathBuf};

use serde::Serialize;
use twotone_exec::os::shell_word;
use twotone_problem::{Problem, Settings, is_statement, read_statement};
use twotone_text::{Error, Result, message};

use super::infer;
use crate::console::Console;
use crate::draw::Screen;
use crate::files;
use crate::report::Report;
use crate::status::Status;

const TEMPLATE: [(&str, &str); 6] = [
    ("problem.toml", include_str!("template/problem.toml")),
    ("input.format", include_str!("template/input.format")),
    ("reference.py", include_str!("template/reference.py")),
    ("solution.py", include_str!("template/solution.py")),
    ("samples/1.in", include_str!("template/samples/1.in")),
    ("samples/1.ans", include_str!("template/samples/1.ans")),
];

const FROM_SAMPLES: &str = include_str!("from-samples.toml");

#[derive(Debug, clap::Args)]
#[command(
    after_help = "Examples:\n  twotone new largest-gap\n  twotone new abc123-d --from test\n  twotone new abc123-e --from saved-page.html"
)]
pub(crate) struct Args {
    /// The folder to make. It may exist, but none of its files is replaced
    dir: PathBuf,
    /// Start from a statement's file or URL, or from the samples in a folder
    #[arg(long, value_name = "SOURCE")]
    from: Option<PathBuf>,
}

#[derive(Serialize)]
struct Created {
    files: Vec<String>,
    #[serde(skip)]
    test_command: String,
    #[serde(skip)]
    start: Start,
}

/// What a problem was started from.
#[derive(Clone, Copy)]
enum Start {
    Template,
    Samples,
    Statement { is_read_in_full: bool },
}

pub(crate) fn run(args: &Args, console: &Console) -> Result<Status> {
    let in_lang = |(name, text): (&str, _)| (name.into(), comments::in_lang(text, console.lang));
    if let Some(name) = args.from.as_deref().filter(|it| is_statement(it)) {
        let problem = twotone_problem::load(name, None, &Settings::default(), &console.interrupt)?;
        problem.iter().try_for_each(Problem::require_a_program)?;
    }
    let (start, contents) = match &args.from {
        Some(name) if let Some(read) = read_statement(name)? => {
            let start = Start::Statement { is_read_in_full: read.unread.is_empty() };
            (start, statement::files(name, read, console)?)
        }
        Some(samples) => (Start::Samples, from_samples(samples, console)?),
        None => (Start::Template, TEMPLATE.map(in_lang).into()),
    };
    let paths = Vec::from_iter(contents.iter().map(|(name, _)| args.dir.join(name)));
    files::require_free(
        paths.iter().map(PathBuf::as_path),
        message!("choose another folder", "다른 폴더를 고르세요"),
    )?;
    for (path, (_, text)) in paths.iter().zip(&contents) {
        files::write(path, text, false)?;
    }

    // A bare name could be a built-in problem's, and that would win.
    let is_shadowed = args.dir.to_str().and_then(twotone_builtin::find).is_some();
    let folder = if is_shadowed { PathBuf::from(".").join(&args.dir) } else { args.dir.clone() };
    let [folder, solution] =
        [&folder, &args.dir.join("solution.py")].map(|path| shell_word(&path.to_string_lossy()));
    let files = paths.iter().map(|path| path.display().to_string()).collect();
    let solution = if args.from.is_some() { "mine.py".into() } else { solution };
    let test_command = format!("twotone test {folder} {solution}");
    console.report(&Created { files, test_command, start })?;
    Ok(Status::Done)
}

fn from_samples(folder: &Path, console: &Console) -> Result<Vec<(String, String)>> {
    let (mut problem, settings) =
        (Problem::new(""), Settings { samples: Some(folder.into()), ..Settings::default() });
    settings.apply(&mut problem, Path::new(""), &console.interrupt)?;
    let mut contents = vec![("problem.toml".into(), comments::in_lang(FROM_SAMPLES, console.lang))];
    for (number, test) in (1..).zip(problem.tests.read()?) {
        contents.push((format!("samples/{number}.in"), test.input.read()?));
        let answer = test.answer.ok_or_else(|| {
            Error::new(message!("the sample has no answer", "예제에 정답이 없습니다"))
                .in_file(&test.name)
                .with_help(message!(
                    "a sample is a file NAME.in, beside NAME.ans or NAME.out",
                    "예제는 NAME.in 파일과 그 옆의 NAME.ans 또는 NAME.out입니다"
                ))
        })?;
        contents.push((format!("samples/{number}.ans"), answer.read()?));
    }
    contents.insert(1, ("input.format".into(), infer::draft(problem, console)?));
    Ok(contents)
}

impl Report for Created {
    fn draw(&self, screen: &mut Screen) {
        screen.list(&self.files);
        screen.paragraph(match self.start {
            Start::Statement { is_read_in_full: true } => screen.lang.pick(
                "The statement was read in full. Name a slow, right solution in problem.toml, and \
                 then run:",
                "지문을 모두 읽었습니다. problem.toml에 느려도 확실한 풀이를 지정한 뒤 실행하세요:",
            ),
            Start::Statement { is_read_in_full: false } => screen.lang.pick(
                "input.format ends with the lines that were not understood. Write them as rules, \
                 name a slow, right solution in problem.toml, and then run:",
                "이해하지 못한 줄은 input.format의 끝에 있습니다. 그 줄을 규칙으로 적고, problem.toml에 \
                 느려도 확실한 풀이를 지정한 뒤 실행하세요:",
            ),
            Start::Samples => screen.lang.pick(
                "The format is only a guess from the samples. Put the statement's limits in it, \
                 name a slow, right solution in problem.toml, and then run:",
                "입력 형식은 예제만 보고 추측한 것입니다. 문제의 제한을 적고, problem.toml에 느려도 확실한 \
                 풀이를 지정한 뒤 실행하세요:",
            ),
            Start::Template => screen.lang.pick(
                "This is a small working problem. Try it, then put your own in its place:",
                "바로 실행할 수 있는 작은 문제입니다. 먼저 실행해 본 뒤 풀고 있는 문제로 바꾸세요:",
            ),
        });
        screen.line(&format!("  {}", self.test_command));
    }
}
