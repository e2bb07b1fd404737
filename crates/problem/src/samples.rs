//! Folders of inputs with their answers.

use std::collections::HashMap;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use twotone_text::{Error, Result, message};

use crate::folder::{entries, has_extension};
use crate::{Test, TestSet, Text};

/// Every `NAME.in` in a folder, with its `NAME.ans` or `NAME.out`, and every `in_1.txt` with its
/// `out_1.txt`, as atcoder-tools names them.
pub(crate) struct SampleFolder(pub(crate) PathBuf);

impl TestSet for SampleFolder {
    fn read(&self) -> Result<Vec<Test>> {
        let files = entries(&self.0)?;
        let answers = Answers::among(&files);
        let sample = |input: &PathBuf| Test {
            name: input.display().to_string(),
            is_sample: true,
            input: Text::File(input.clone()),
            answer: numbered_answer(input).map(Text::File).or_else(|| answers.to(input)),
        };
        let samples: Vec<_> = files.iter().filter(|path| is_input(path)).map(sample).collect();
        if samples.is_empty() {
            return Err(Error::new(message!(
                "`{}` holds no samples",
                "`{}`에 예제가 없습니다",
                self.0.display()
            ))
            .with_help(message!(
                "a sample is a file NAME.in, beside NAME.ans or NAME.out",
                "예제는 NAME.in 파일과 그 옆의 NAME.ans 또는 NAME.out입니다"
            )));
        }
        Ok(samples)
    }
}

pub(crate) fn holds_samples(folder: &Path) -> bool {
    entries(folder).is_ok_and(|files| files.iter().any(|file| is_input(file)))
}

fn is_input(path: &Path) -> bool {
    has_extension(path, "in") || numbered_answer(path).is_some()
}

fn numbered_answer(input: &Path) -> Option<PathBuf> {
    let rest =
        input.file_name()?.to_str()?.strip_prefix("in_").filter(|it| it.ends_with(".txt"))?;
    Some(input.with_file_name(format!("out_{rest}"))).filter(|answer| answer.is_file())
}

/// The answers in a folder, by their names without the extension.
pub(crate) struct Answers<'a>(HashMap<Option<&'a OsStr>, &'a PathBuf>);

impl<'a> Answers<'a> {
    pub(crate) fn among(files: &'a [PathBuf]) -> Self {
        let with = |extension| files.iter().filter(move |file| has_extension(file, extension));
        // The later one wins.
        Self(with("out").chain(with("ans")).map(|file| (file.file_stem(), file)).collect())
    }

    pub(crate) fn to(&self, input: &Path) -> Option<Text> {
        self.0.get(&input.file_stem()).map(|&file| Text::File(file.clone()))
    }
}
