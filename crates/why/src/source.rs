//! The user's source, and builds of changed copies of it.

use std::fs;
use std::path::{Path, PathBuf};

use twotone_build::{
    Background, BuildError, LanguageId, Options, Profile, Program, Spec, with_driver,
};
use twotone_exec::os::{self, TempFolder};
use twotone_exec::{Ending, Interrupt, Run, Start};
use twotone_search::Runner;
use twotone_text::decode;

use crate::language::{Grammar, Language};

/// The source of the program under test, and how that program was built.
#[derive(Clone)]
pub struct Source {
    pub(crate) path: PathBuf,
    pub(crate) text: String,
    pub(crate) language: &'static Language,
    pub(crate) options: Options,
    tool: Option<String>,
    flags: Option<String>,
}

/// A program built from a copy of the source.
pub(crate) struct Variant {
    // First, so that its workers end before the copy is removed.
    pub(crate) program: Program,
    _folder: TempFolder,
}

impl Source {
    /// Reads what a program was built from. `None` for an executable or a command.
    pub fn read(spec: &Spec, options: &Options) -> Option<Self> {
        let Spec::File { path, tool, flags } = spec else { return None };
        Some(Self {
            language: Language::of(twotone_build::Language::of(path)?.id),
            text: with_line_feeds(&decode(&fs::read(path).ok()?)),
            path: std::path::absolute(path).ok()?,
            options: options.clone(),
            tool: tool.clone(),
            flags: flags.clone(),
        })
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn language_id(&self) -> Option<LanguageId> {
        Some(twotone_build::Language::of(&self.path)?.id)
    }

    pub(crate) fn with_background(&self, background: Background) -> Self {
        let mut source = self.clone();
        source.options.background = Some(background);
        source
    }

    pub(crate) fn file_name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    pub(crate) fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }

    /// A line without its ending. The first is number 1.
    pub(crate) fn line(&self, number: usize) -> Option<&str> {
        self.text.lines().nth(number.checked_sub(1)?)
    }

    /// A Python text that will be run from within another, with its driver if it is a function.
    pub(crate) fn as_program(&self, text: &str) -> String {
        let driven = self.options.signature.as_ref().map(|it| with_driver(text, &self.path, it));
        driven.and_then(Result::ok).unwrap_or_else(|| text.into())
    }

    /// Builds `text` in place of the source, in a temporary folder. The program is confined.
    ///
    /// `linked` is one more C source for the same executable.
    pub(crate) fn build(
        &self,
        text: &str,
        linked: Option<&str>,
        mut options: Options,
        interrupt: &Interrupt,
    ) -> Result<Variant, BuildError> {
        let folder = TempFolder::new(interrupt)?;
        let path = folder.path().join(self.file_name());
        fs::write(&path, self.without_directives(text))?;

        let readable = options.confinement.get_or_insert_default();
        readable.extend([folder.path().into(), self.folder().into()]);
        if let Some(linked) = linked {
            let path = folder.path().join("twotone-linked.c");
            fs::write(&path, linked)?;
            options.other_sources.push(path);
        }
        let spec = Spec::File { path, tool: self.tool.clone(), flags: self.flags_for_a_copy() };
        Ok(Variant { program: Program::build(&spec, &options, interrupt)?, _folder: folder })
    }

    /// Whether a compiler takes other numbers for its lines, as it does after a bundler's `#line`.
    pub(crate) fn renumbers_its_lines(&self) -> bool {
        self.language.is_c_family && self.text.lines().any(is_line_directive)
    }

    /// A copy is in UTF-8 whatever Python's `coding:` line says, and its lines keep their numbers.
    fn without_directives(&self, text: &str) -> String {
        let is_directive = |index, line: &str| match self.language.grammar {
            Some(Grammar::Cpp) => is_line_directive(line),
            Some(Grammar::Python) => index < 2 && line.starts_with('#') && line.contains("coding"),
            _ => false,
        };
        let lines = text.split_inclusive('\n').enumerate();
        lines.map(|(index, line)| if is_directive(index, line) { "\n" } else { line }).collect()
    }

    /// Whether a checked build could tell more than the one that was tested.
    pub(crate) fn can_be_checked(&self) -> bool {
        self.language.checks.is_some() && self.options.profile != Profile::Checked
    }

    /// Runs `text` in a checked build. `None` unless that crashes, as it does after any report.
    pub(crate) fn checked_crash(
        &self,
        text: &str,
        input: &str,
        interrupt: &Interrupt,
    ) -> Result<Option<Run>, BuildError> {
        let options = Options { profile: Profile::Checked, ..self.options.clone() };
        let run = self.build(text, None, options, interrupt)?.program.run_on(input, Start::Cold)?;
        Ok(matches!(run.ending, Ending::Exited(1..) | Ending::Signalled(_)).then_some(run))
    }

    /// A copy must find the headers beside the original. Any flag slows the build, so only a
    /// source with such a header gets one.
    fn flags_for_a_copy(&self) -> Option<String> {
        let includes = self.text.lines().filter(|line| line.trim_start().starts_with('#'));
        let mut headers = includes.filter_map(|line| line.split('"').nth(1));
        if !self.language.is_c_family || !headers.any(|it| self.folder().join(it).is_file()) {
            return self.flags.clone();
        }
        let folder = os::quote_path(self.folder().to_str()?);
        Some(format!("{} -iquote {folder}", self.flags.as_deref().unwrap_or_default()))
    }
}

/// Compilers end a line at a lone carriage return too.
fn with_line_feeds(text: &str) -> String {
    Vec::from_iter(text.split("\r\n").map(|part| part.replace('\r', "\n"))).join("\r\n")
}

fn is_line_directive(line: &str) -> bool {
    let rest = line.trim_start().strip_prefix('#').map(str::trim_start).unwrap_or_default();
    rest.trim_start_matches("line").trim_start().starts_with(|c: char| c.is_ascii_digit())
}
