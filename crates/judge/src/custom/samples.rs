//! Reads a folder of samples, and holds the rest of the problem to them.

use std::fs;
use std::path::Path;

use twotone_text::{Error, Lang, Result, Source};

use crate::{Effort, Opinion, Problem, Sample};

/// Every `NAME.in` with its `NAME.ans` or `NAME.out`, by name.
pub(super) fn load(folder: &Path, problem: &dyn Problem) -> Result<Vec<Sample>> {
    let entries =
        fs::read_dir(folder).map_err(|cause| Error::io("read the samples in", folder, &cause))?;
    let mut inputs: Vec<_> = entries.flatten().map(|entry| entry.path()).collect();
    inputs.retain(|path| path.extension().is_some_and(|extension| extension == "in"));
    inputs.sort_by_key(|path| (path.as_os_str().len(), path.clone()));
    if inputs.is_empty() {
        return Err(Error::new(format!("`{}` holds no samples", folder.display()))
            .with_help("a sample is a file NAME.in, beside NAME.ans or NAME.out"));
    }
    let load = |path: &Path| load_one(path, problem).map_err(|error| error.in_file(path.display()));
    inputs.iter().map(|path| load(path)).collect()
}

fn load_one(path: &Path, problem: &dyn Problem) -> Result<Sample> {
    let answers = ["ans", "out"].map(|extension| path.with_extension(extension));
    let Some(answer) = answers.iter().find(|answer| answer.exists()) else {
        return Err(Error::new("the sample has no answer")
            .with_help(format!("write it to `{}`", answers[0].display())));
    };
    let answer = Source::file(answer).text()?;
    let input = problem
        .clean(&Source::file(path).text()?)
        .map_err(|error| error.context("the format does not fit this sample"))?;

    match problem.answer(&input, Effort::Thorough)? {
        Opinion::Rejected(objection) => {
            return Err(Error::new(format!("{objection}, which is a sample")));
        }
        Opinion::Answer(given) => {
            if let Some(difference) =
                problem.check(&input, &given, &answer, Effort::Thorough, Lang::En)?
            {
                let reason = difference.reason;
                return Err(Error::new(format!("the reference gets this sample wrong. {reason}"))
                    .with_help(
                        "mend one of the two, or add a checker if several answers are right",
                    ));
            }
        }
        Opinion::Unanswered | Opinion::Doubtful => {}
    }
    let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    Ok(Sample { name, input, answer })
}
