//! A program that talks with the program under test, and judges it.

use twotone_build::Program;
use twotone_exec::{Argument, Conversation, Ending, Request, Run, Turn};
use twotone_text::{Error, Result, message, say};

use crate::crash::Crash;
use crate::helper::{Convention, message_of, with_evidence};
use crate::program_roles::{ACCEPTS, REJECTS, testlib_complaint};
use crate::{Call, Difference, Helper, Reply};

/// Where a testlib interactor writes what a checker is to read.
const OUTPUT_NAME: &str = "interactor.out";

pub struct Interactor(Helper);

/// What an interactor made of one run.
pub struct Interaction {
    /// Why it refused the program, if it did so before the program failed in any other way.
    pub refusal: Option<Difference>,
    /// What it wrote down for a checker.
    pub output: Vec<u8>,
    pub transcript: Vec<Turn>,
}

impl Interactor {
    pub(crate) fn new(mut helper: Helper) -> Self {
        helper.options.files.output = Some(OUTPUT_NAME.into());
        Self(helper)
    }

    pub fn helper(&self) -> &Helper {
        &self.0
    }

    /// Runs `program` on a hidden input. Whichever side fails first decides.
    pub fn interact(
        &self,
        program: &Program,
        input: &str,
        answer: Option<&str>,
        call: Call,
    ) -> Result<(Run, Interaction)> {
        let Self(helper) = self;
        let [input_file, answer_file] =
            [input, answer.unwrap_or("")].map(|text| Argument::File(text.as_bytes()));
        let (arguments, accepts) = match helper.convention {
            Convention::Testlib => (vec![input_file, Argument::Word(OUTPUT_NAME), answer_file], 0),
            Convention::Kattis => (
                vec![input_file, answer_file, Argument::Folder { log: "judgemessage.txt" }],
                ACCEPTS,
            ),
        };
        let arguments = &helper.with_own(&arguments);
        let theirs = Request { arguments, ..Request::default() };
        let ours = Request {
            time: call.time.map(|it| it.min(program.limits().time)),
            ..Request::default()
        };
        let talk = program.converse(&ours, (helper.build()?, &theirs), accepts)?;
        self.require_no_fault(&talk, input, accepts)?;
        let Conversation { program: run, partner, program_ended_first, transcript, .. } = talk;

        let complaint = match (partner.ending, helper.convention) {
            _ if program_ended_first && run.ending != Ending::Exited(0) => None,
            (Ending::Exited(ACCEPTS), Convention::Kattis) => None,
            (Ending::Exited(REJECTS), Convention::Kattis) => Some(message_of(&partner)),
            (_, Convention::Kattis) => return Err(helper.failure(&partner, Some(input))),
            (_, Convention::Testlib) => testlib_complaint(helper, &partner, input, call)?,
        };
        let refusal = complaint.map(|message| {
            let reason = match message.as_str() {
                "" => say!(
                    call.lang,
                    "The interactor refused the program.",
                    "인터랙터가 오답으로 판정했습니다."
                ),
                _ => {
                    say!(call.lang, "The interactor says: {message}", "인터랙터 메시지: {message}")
                }
            };
            Difference { reason, place: None, answer_place: None }
        });
        Ok((run, Interaction { refusal, output: partner.stdout, transcript }))
    }

    /// Fails if the interactor broke down in a way that an exit code does not tell from a refusal.
    fn require_no_fault(&self, talk: &Conversation, input: &str, accepts: i32) -> Result<()> {
        let (Self(helper), Conversation { program, partner, .. }) = (self, talk);
        let fault =
            |message| Err(with_evidence(Error::new(message), Some(input), &message_of(partner)));
        let program_failed = program.ending != Ending::Exited(0);
        let is_verdict = matches!(partner.ending, Ending::Exited(code) if code != 3);
        if talk.partner_hangs {
            fault(message!(
                "{helper} stopped answering, and was not waiting for the program",
                "{helper}이(가) 프로그램의 출력을 기다리는 것도 아닌데 응답을 멈췄습니다"
            ))
        } else if Crash::of(partner).is_some_and(|crash| !crash.is_caused_by_program(talk)) {
            Err(helper.crashed(partner, input))
        } else if talk.partner_heard_nothing
            && is_verdict
            && (program_failed || partner.ending != Ending::Exited(accepts))
        {
            fault(message!(
                "{helper} {} before the program had said anything",
                "프로그램이 아무것도 출력하기 전에 {helper}이(가) {}",
                partner.ending
            ))
        } else {
            Ok(())
        }
    }

    /// Runs a right solution, whose answer is what the interactor writes down.
    pub fn answer_by(
        &self,
        reference: &Helper,
        input: &str,
        stored: Option<&str>,
        call: Call,
    ) -> Result<Reply> {
        let (run, interaction) = self.interact(reference.build()?, input, stored, call)?;
        match (interaction.refusal, run.ending) {
            (Some(Difference { reason, .. }), _) => Err(with_evidence(
                Error::new(message!(
                    "{} refuses {reference}",
                    "{}: {reference}의 답을 거부합니다",
                    self.0
                ))
                .with_help(message!("mend one of the two", "둘 중 하나를 고치세요")),
                Some(input),
                &reason,
            )),
            (None, Ending::Exited(0)) => {
                Ok(Reply::Answer(String::from_utf8_lossy(&interaction.output).into(), run.cpu))
            }
            (None, Ending::TimeLimit | Ending::MemoryLimit) => Ok(Reply::TooSlow),
            (None, _) => Err(reference.failure(&run, Some(input))),
        }
    }
}
