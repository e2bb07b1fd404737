//! The table of a class.

use std::collections::BTreeSet;

use serde::Serialize;
use twotone_build::BuildError;
use twotone_problem::FormatSource;
use twotone_run::{Counterexample, reasons_for_leaving_out};
use twotone_search::{Class, Member, Note, SearchStats, Session, Verdict};
use twotone_text::{Error, Lang, say, thousands};

use crate::counterexample::{input_in_brief, verdict_name};
use crate::draw::Screen;
use crate::notes::Notes;
use crate::report::Report;

#[derive(Serialize)]
pub(super) struct Grades {
    seed: u64,
    pub(super) programs: Vec<Row>,
    /// What weakens any of the verdicts.
    pub(super) notes: BTreeSet<Note>,
    left_out: Vec<String>,
    format_source: Option<FormatSource>,
    /// Of the program that got furthest.
    #[serde(skip)]
    stats: SearchStats,
}

#[derive(Default, Serialize)]
pub(super) struct Row {
    pub(super) program: String,
    /// `None` if twotone could not run it, for the reason in `error`.
    pub(super) verdict: Option<Verdict>,
    pub(super) failure: Option<Counterexample>,
    /// Programs with the same number fail on the same counterexamples, in the same way.
    pub(super) group: Option<usize>,
    pub(super) cases: u64,
    pub(super) compiler_output: Option<String>,
    pub(super) error: Option<String>,
    notes: BTreeSet<Note>,
}

impl Grades {
    pub(super) fn new(session: &Session<'_>, class: &Class, seed: u64) -> Self {
        let way = |member: &Member| Some((member.failure()?.kind, member.fails.clone()));
        let mut ways = Vec::new();
        for shared in class.members.iter().filter_map(way) {
            if !ways.contains(&shared)
                && class.members.iter().filter_map(way).filter(|it| *it == shared).count() > 1
            {
                ways.push(shared);
            }
        }
        let group = |member| {
            way(member).and_then(|own| ways.iter().position(|it| *it == own)).map(|it| it + 1)
        };
        let programs = Vec::from_iter(
            class.members.iter().map(|it| Row { group: group(it), ..Row::from(it) }),
        );
        let notes = programs.iter().flat_map(|row| &row.notes).copied();
        let notes = notes
            .filter(|note| {
                !matches!(note, Note::AlsoTooSlow | Note::ShrinkingStopped | Note::WentCold)
            })
            .collect();
        let stats = class
            .members
            .iter()
            .flat_map(|it| &it.result)
            .map(|it| &it.stats)
            .max_by_key(|it| it.cases);
        let (left_out, format_source) = (reasons_for_leaving_out(session), session.format_source());
        Self {
            seed,
            programs,
            notes,
            left_out,
            format_source,
            stats: stats.cloned().unwrap_or_default(),
        }
    }
}

impl From<&Member> for Row {
    fn from(member: &Member) -> Self {
        let row = Self { program: member.path.display().to_string(), ..Self::default() };
        match &member.result {
            Ok(result) => Self {
                verdict: Some(result.verdict),
                failure: result.failure.as_ref().map(Counterexample::from),
                cases: result.stats.cases,
                error: result.doubt.as_ref().map(|doubt| with_help(&doubt.to_error())),
                notes: result.notes.clone(),
                ..row
            },
            Err(BuildError::Compile(output)) => Self {
                verdict: Some(Verdict::CompileError),
                compiler_output: Some(output.clone()),
                ..row
            },
            Err(BuildError::Interrupted) => Self { verdict: Some(Verdict::Interrupted), ..row },
            Err(BuildError::Other(error)) => Self { error: Some(with_help(error)), ..row },
        }
    }
}

fn with_help(error: &Error) -> String {
    format!("{error}{}", error.help().map(|help| format!("; {help}")).unwrap_or_default())
}

impl Row {
    pub(super) fn verdict_text(&self, lang: Lang) -> &'static str {
        match self.verdict {
            Some(Verdict::Pass) => lang.pick("pass", "통과"),
            Some(verdict) => verdict_name(verdict, lang),
            None => lang.pick("not graded", "채점하지 못함"),
        }
    }

    fn cells(&self, lang: Lang) -> [String; 4] {
        let input = self.failure.as_ref().map(|it| input_in_brief(&it.input));
        let group = self.group.map(|it| it.to_string());
        [
            self.program.clone(),
            self.verdict_text(lang).into(),
            input.unwrap_or_default(),
            group.unwrap_or_default(),
        ]
    }
}

impl Report for Grades {
    fn draw(&self, screen: &mut Screen) {
        let (Self { seed, programs, notes, left_out, stats, .. }, lang) = (self, screen.lang);
        let heading = lang.pick(
            ["program", "verdict", "smallest failing input", "alike"],
            ["프로그램", "결과", "가장 작은 반례", "같은 실수"],
        );
        let rows = programs.iter().map(|row| row.cells(lang));
        screen.table(&Vec::from_iter([heading.map(String::from)].into_iter().chain(rows)));

        let passed = programs.iter().filter(|row| row.verdict == Some(Verdict::Pass)).count();
        let (all, cases) = (programs.len(), thousands(stats.cases));
        let summary = match passed {
            0 => say!(
                lang,
                "0 of {all} pass (seed {seed}).",
                "{all}개 중 통과한 프로그램이 없습니다 (시드 {seed})."
            ),
            _ => say!(
                lang,
                "{passed} of {all} pass, on {cases} cases (seed {seed}).",
                "{all}개 중 {passed}개가 입력 {cases}개를 통과했습니다 (시드 {seed})."
            ),
        };
        let alike = programs.iter().any(|row| row.group.is_some()).then(|| {
            say!(
                lang,
                "Programs with the same number fail on the same inputs.",
                "번호가 같은 프로그램은 같은 입력들에서 틀립니다."
            )
        });
        let errors = programs
            .iter()
            .filter_map(|row| Some(format!("{}: {}", row.program, row.error.as_ref()?)));
        let notes = Notes { notes, stats, left_out, failure: None }.sentences(lang);
        screen.list(&Vec::from_iter([summary].into_iter().chain(alike).chain(errors).chain(notes)));
    }
}
