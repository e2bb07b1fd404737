//! Gathers the evidence against a source, the cheapest first.

use std::thread;

use twotone_build::{Background, BuildError, Profile};
use twotone_exec::Run;
use twotone_search::{Failure, Verdict, Wait};
use twotone_text::Result;

use crate::crash::Crash;
use crate::deadline::Deadline;
use crate::repair::{Gathering, Probe};
use crate::syntax::Syntax;
use crate::{Evidence, Findings, Gap, Hint, Inquiry, Source, cases, files, macros, output, repair};

/// Returns what was found by the end of the budget, or by an interrupt. Only a helper of the
/// problem that is running then is waited for.
///
/// The failure stands whatever happens here, so an error only ends the analysis.
pub fn explain(inquiry: &Inquiry<'_>) -> Findings {
    let (mut findings, ctrl_c) = (Findings::default(), inquiry.session.interrupt);
    Deadline::watch(inquiry.budget, ctrl_c, |deadline| {
        if let Err(error) = gather(inquiry, deadline, &mut findings) {
            tracing::debug!(%error, "the analysis ended early");
        }
        if deadline.interrupt.is_raised() {
            findings.note_gap(Gap::OutOfTime);
        }
    });
    if findings.patch.is_some() || ctrl_c.is_raised() {
        findings.why_gaps.retain(|&gap| gap == Gap::NoSanitizers);
    }
    findings
}

fn gather(inquiry: &Inquiry<'_>, deadline: &Deadline, findings: &mut Findings) -> Result<()> {
    let &Inquiry { source, failure, .. } = inquiry;
    let syntax = source.and_then(Syntax::of).map(|it| macros::masked(&it));
    if failure.kind == Verdict::WrongAnswer {
        read_output(inquiry, syntax.as_ref(), findings);
        if findings.hint.is_none() && cases::cases_pass_separately(inquiry, deadline) {
            findings.hint = Some(Hint::StateKept);
        }
    }
    let problem = inquiry.session.problem;
    if problem.judging.is_interactive() && failure.was_idle(problem.limits.time) {
        findings.hint = Some(Hint::MissingFlush);
    }
    let Some(source) = source else { return Ok(()) };
    if failure.kind == Verdict::RuntimeError && !source.renumbers_its_lines() {
        read_crash(source, &failure.run, source.options.profile, findings);
    }
    // What follows runs the program on the input alone, and an interactive one never sees that.
    if problem.judging.is_interactive() {
        return Ok(());
    }
    if let Some(lines) = files::lines_at_fault(inquiry, source, &deadline.interrupt) {
        findings.hint = Some(Hint::NamedFile);
        lines.into_iter().for_each(|line| findings.suspect(source, line, Evidence::File));
        return Ok(());
    }
    // Waiting for one precompiled header could use up the budget.
    Background::during(|background| {
        let source = &source.with_background(background);
        thread::scope(|scope| {
            let gathering = syntax.as_ref().map(|_| Gathering::start(scope, inquiry, deadline));
            if findings.lines.is_empty() && may_be_undefined(inquiry, source) {
                run_checked(source, failure, deadline, findings);
            }
            let Some((syntax, gathering)) = syntax.as_ref().zip(gathering) else { return Ok(()) };
            repair::search(inquiry, source, syntax, gathering, deadline, findings)
        })
    })
}

/// Whether a checked build may tell what went wrong. A full stack looks like a lack of memory.
fn may_be_undefined(&Inquiry { failure, session, .. }: &Inquiry<'_>, source: &Source) -> bool {
    let is_suspect = match failure.verdict() {
        // Little else than a recursion fills the memory on a small input.
        Verdict::MemoryLimit => Probe::is_small(&failure.case.input),
        // An overflow can keep a loop from ending. With a reference, a repair shows that sooner.
        Verdict::TimeLimit => failure.is_tiny_timeout() && !session.has_reference(),
        verdict => matches!(verdict, Verdict::WrongAnswer | Verdict::RuntimeError | Verdict::Flaky),
    };
    is_suspect && (source.can_be_checked() || source.renumbers_its_lines())
}

fn read_output(inquiry: &Inquiry<'_>, syntax: Option<&Syntax<'_>>, findings: &mut Findings) {
    let Failure { case, run, expected: Some(expected), .. } = inquiry.failure else { return };
    let output = String::from_utf8_lossy(&run.stdout);
    let can_wrap = inquiry.source.is_none_or(|source| source.language.wide_integer.is_some());
    findings.hint = output::hint(&output, expected, can_wrap);

    let (Some(source), Some(syntax)) = (inquiry.source, syntax) else { return };
    let is_right = |output: &str| {
        matches!(inquiry.session.check(&case.input, output, expected, Wait::Short), Ok(None))
    };
    for line in output::prompt_lines(syntax, &output, is_right) {
        findings.hint = Some(Hint::PromptPrinted);
        findings.suspect(source, line, Evidence::Output);
    }
}

fn read_crash(source: &Source, run: &Run, profile: Profile, findings: &mut Findings) {
    let stderr = String::from_utf8_lossy(&run.stderr);
    let Crash { line, hint, report } = Crash::parse(&stderr, source.language, &source.file_name());
    findings.hint = hint.or(findings.hint);
    if let Some(line) = line {
        let evidence = match report {
            Some(message) if profile == Profile::Checked => Evidence::Sanitizer { message },
            _ => Evidence::Crash,
        };
        findings.suspect(source, line, evidence);
    }
}

fn run_checked(source: &Source, failure: &Failure, deadline: &Deadline, findings: &mut Findings) {
    match source.checked_crash(&source.text, &failure.case.input, &deadline.interrupt) {
        Ok(Some(run)) => read_crash(source, &run, Profile::Checked, findings),
        Ok(None) | Err(BuildError::Interrupted) => {}
        Err(error) => {
            tracing::debug!(?error, "no checked build");
            findings.note_gap(Gap::NoSanitizers);
        }
    }
}
