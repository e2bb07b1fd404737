//! What a search that has ended rests on: whether it has a verdict, and what weakens that.

use twotone_exec::os;
use twotone_problem::FormatSource;
use twotone_text::{Error, Result, message, thousands};

use super::Search;
use crate::helpers::Slot;
use crate::options::FEW_CASES;
use crate::{Inputs, Note, SearchResult, SearchStats, Session};

impl Search<'_> {
    /// A search that has shown nothing has no verdict.
    pub(super) fn require_evidence(&self) -> Result<()> {
        let (session, SearchStats { cases, cases_uncompared, inputs_rejected, .. }) =
            (self.examiner.session, &self.result.stats);
        let is_given = matches!(self.options.inputs, Inputs::Only(_));
        let compared_none = cases_uncompared == cases;
        Err(match (cases, inputs_rejected) {
            _ if self.result.failure.is_some() => return Ok(()),
            _ if compared_none && let Some(fault) = session.left_out().pop() => fault
                .context(message!("nothing is left to judge by", "채점할 근거가 남지 않았습니다")),
            (0, 0) => Error::new(message!(
                "there is no input to run the program on",
                "프로그램을 실행할 입력이 없습니다"
            ))
            .with_help(message!(
                "give the problem a format, a generator or samples",
                "문제에 입력 형식, 생성기, 예제 중 하나를 지정하세요"
            )),
            (0, _) if is_given => Error::new(message!(
                "the validator or the reference rejects the input",
                "검증 프로그램이나 정답 프로그램이 입력을 거부합니다"
            ))
            .with_help(message!(
                "`twotone validate` shows why",
                "`twotone validate`로 이유를 볼 수 있습니다"
            )),
            (0, _) => Error::new(message!(
                "the validator or the reference rejected all {} inputs",
                "검증 프로그램이나 정답 프로그램이 입력 {}개를 모두 거부했습니다",
                thousands(inputs_rejected)
            ))
            .with_help(message!(
                "state more of the promises in the format, or add a generator",
                "입력 형식에 조건을 더 적거나 생성기를 추가하세요"
            )),
            _ if session.has_reference()
                && *cases_uncompared > 0
                && (compared_none || !session.oracle.has_answered()) =>
            {
                Error::new(message!(
                    "the reference ran out of time or memory on every input, so no answer was \
                     compared",
                    "정답 프로그램이 모든 입력에서 시간이나 메모리를 초과해 답을 하나도 비교하지 \
                     못했습니다"
                ))
                .with_help(message!(
                    "`twotone solve` runs it on one input; see that it ends on the smallest",
                    "`twotone solve`로 입력 하나에 실행해 보고, 가장 작은 입력에서는 끝나는지 \
                     확인하세요"
                ))
            }
            _ if compared_none && session.problem.is_package => Error::new(message!(
                "the package has no answer to compare with",
                "패키지에 비교할 정답이 없습니다"
            ))
            .with_help(message!(
                "name a right solution with --reference",
                "맞는 풀이를 --reference로 지정하세요"
            )),
            _ => return Ok(()),
        })
    }

    /// What a pass would rest on, and what it would not.
    pub(super) fn take_notes(&mut self) {
        let SearchResult { stats, notes, failure, .. } = &mut self.result;
        *notes = self.examiner.take_notes();
        if failure.is_some() {
            return notes.retain(|note| *note == Note::AlsoTooSlow);
        }
        let helpers = &self.examiner.session.helpers;
        let is_search = !matches!(self.options.inputs, Inputs::Only(_));
        let generates = is_search && self.examiner.session.generates();
        let can_judge = helpers.has_reference()
            || helpers.problem.judging.is_interactive()
            || helpers.has_lone_checker();
        let enough = match &self.options.inputs {
            Inputs::Planned(all) => all.len() as u64,
            _ => FEW_CASES,
        };
        let weaknesses = [
            (Note::StoredTestsOnly, is_search && !generates),
            (Note::NoReference, stats.cases_uncompared > 0 && !can_judge),
            (
                Note::CheckerNeedsReference,
                stats.cases_uncompared > 0 && !helpers.is_in_use(Slot::LoneChecker),
            ),
            (Note::CasesNotCompared, stats.cases_uncompared > 0 && can_judge),
            (
                Note::LimitsNotReached,
                generates && stats.cases_at_limits == 0 && !self.batches.has_repeated_limits(),
            ),
            (Note::LimitsNotCompared, stats.has_uncompared_limits()),
            (Note::GeneratorRepeats, helpers.has_repeating_generator()),
            (Note::MostlyRejected, stats.inputs_rejected >= 9 * stats.cases.max(1)),
            (Note::FewCases, generates && stats.cases < enough && self.batches.is_out_of_time()),
        ];
        notes.extend(weaknesses.into_iter().filter_map(|(note, holds)| holds.then_some(note)));
    }
}

pub(super) fn notes_of_session(session: &Session<'_>) -> impl Iterator<Item = Note> {
    let is_unconfined =
        session.helpers.programs().iter().any(|it| it.is_confined()) && !os::can_confine();
    [
        (!session.left_out().is_empty()).then_some(Note::LeftOut),
        (session.format_source() == Some(FormatSource::Inferred)).then_some(Note::FormatInferred),
        is_unconfined.then_some(Note::NotConfined),
    ]
    .into_iter()
    .flatten()
}
