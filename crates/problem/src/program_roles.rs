//! How a program is called in each role, and what its exit code means.

use rand::RngExt;
use twotone_exec::{Argument, Ending, Run, Start, signal_name};
use twotone_format::{Rng, Size};
use twotone_text::{Error, Message, Result, message, say};

use crate::crash::Crash;
use crate::helper::{Convention, message_of, with_evidence};
use crate::{
    Call, Case, Checker, Difference, Generator, Helper, Origin, Reference, Reply, Validator,
};

/// Kattis's exit codes. A reference of ours rejects an input with the second too.
pub(crate) const ACCEPTS: i32 = 42;
pub(crate) const REJECTS: i32 = 43;

impl Generator for Helper {
    fn generate(&self, _: Size, _: u64, rng: &mut Rng, call: Call) -> Result<Case> {
        // Small enough for the `int` or `atoi` that a generator is likely to read it with.
        let seed = rng.random_range(1..i32::MAX).to_string();
        self.build()?;
        let input = self.output(&[Argument::Word(&seed)], call);
        Ok(Case {
            origin: Origin::Generator,
            input: input.map_err(|it| it.context(message!("with seed {seed}", "시드 {seed}")))?,
        })
    }

    fn helper(&self) -> Option<&Helper> {
        Some(self)
    }
}

impl Helper {
    /// A validator's objection under these arguments, in place of its own.
    pub(crate) fn objection_under(
        &self,
        words: &[String],
        input: &str,
        call: Call,
    ) -> Result<Option<Message>> {
        // A failed `assert` aborts, and that is how many validators reject.
        let is_verdict = |ending| match ending {
            Ending::Signalled(signal) => signal_name(signal) == "SIGABRT",
            ending => matches!(ending, Ending::Exited(_)),
        };
        let arguments = Vec::from_iter(words.iter().map(|word| Argument::Word(word)));
        let run = self.run_with_only(input, &arguments, call, is_verdict)?;
        match (run.ending, self.convention) {
            (Ending::Exited(ACCEPTS), _) | (Ending::Exited(0), Convention::Testlib) => Ok(None),
            (ending, _) if is_verdict(ending) => Ok(Some(rejection(self, &run))),
            _ => Err(self.failure(&run, Some(input))),
        }
    }
}

impl Validator for Helper {
    fn objection(&self, input: &str, call: Call) -> Result<Option<Message>> {
        self.objection_under(&self.arguments, input, call)
    }

    fn helper(&self) -> Option<&Helper> {
        Some(self)
    }
}

impl Reference for Helper {
    fn answer(&self, input: &str, call: Call) -> Result<Reply> {
        let run =
            self.run(input, &[], call, |ending| matches!(ending, Ending::Exited(0 | REJECTS)))?;
        match run.ending {
            Ending::Exited(0) => {
                let answer = String::from_utf8_lossy(&run.stdout);
                if self.options.signature.as_ref().is_some_and(|it| it.is_out_of_range(&answer)) {
                    return Ok(Reply::Rejected(message!(
                        "the answer of {self} is larger than the problem allows",
                        "{self}의 답이 문제가 허용하는 범위를 넘습니다"
                    )));
                }
                // It has run off its end, on an input that its judge never gave it.
                if self.options.signature.is_some() && ["", "null"].contains(&answer.trim()) {
                    return Ok(Reply::Rejected(message!(
                        "{self} returns nothing",
                        "{self}이(가) 값을 반환하지 않습니다"
                    )));
                }
                Ok(Reply::Answer(answer.into(), run.cpu))
            }
            Ending::Exited(REJECTS) => Ok(Reply::Rejected(rejection(self, &run))),
            // No test of the judge's can have such an answer.
            Ending::OutputLimit if self.is_confined() => Ok(Reply::Rejected(message!(
                "the answer of {self} is over the output limit",
                "{self}의 답이 출력 제한을 넘습니다"
            ))),
            // A brute force is as likely to outgrow the memory as the time.
            Ending::TimeLimit | Ending::MemoryLimit => Ok(Reply::TooSlow),
            _ => Err(self.failure(&run, Some(input)).with_help(message!(
                "if the problem never gives such an input, say so in the format, or exit with \
                 {REJECTS}",
                "문제에서 주어지지 않는 입력이라면 입력 형식에 그 조건을 적거나 종료 코드 \
                 {REJECTS}으로 끝내세요"
            ))),
        }
    }

    fn helper(&self) -> Option<&Helper> {
        Some(self)
    }
}

impl Checker for Helper {
    fn check(
        &self,
        input: &str,
        output: &str,
        answer: Option<&str>,
        call: Call,
    ) -> Result<Option<Difference>> {
        let complaint = |output| match self.convention {
            Convention::Testlib if self.gets_trimmed_outputs => {
                ask_testlib(self, [input, &trimmed(output), &trimmed(answer.unwrap_or(""))], call)
            }
            Convention::Testlib => ask_testlib(self, [input, output, answer.unwrap_or("")], call),
            Convention::Kattis => ask_kattis(self, [input, output, answer.unwrap_or("")], call),
        };
        let Some(message) = complaint(output)? else { return Ok(None) };
        // A checker that crashes in Python or Java exits 1 too, and that is not the program's fault.
        let fault = match answer {
            Some(answer) if call.start == Start::Cold => complaint(answer)?.map(|message| {
                (
                    message!("refuses the expected output itself", "정답 출력조차 거부합니다"),
                    message,
                )
            }),
            None if message.contains("Error: ") || message.contains("Exception") => {
                Some((message!("crashed", "비정상 종료했습니다"), message.clone()))
            }
            _ => None,
        };
        if let Some((fault, message)) = fault {
            return Err(with_evidence(
                Error::new(message!("{self} {fault}", "{self}이(가) {fault}")),
                Some(input),
                &message,
            ));
        }
        let reason = match message.as_str() {
            "" => say!(
                call.lang,
                "The checker refused the output.",
                "채점기가 오답으로 판정했습니다."
            ),
            _ => say!(call.lang, "The checker says: {message}", "채점기 메시지: {message}"),
        };
        Ok(Some(Difference { reason, place: None, answer_place: None }))
    }

    fn helper(&self) -> Option<&Helper> {
        Some(self)
    }
}

fn trimmed(output: &str) -> String {
    output.trim_ascii_end().lines().map(str::trim_ascii_end).collect::<Vec<_>>().join("\n")
}

/// The checker's message, if it refuses the output.
fn ask_testlib(checker: &Helper, files: [&str; 3], call: Call) -> Result<Option<String>> {
    let arguments = files.map(|text| Argument::File(text.as_bytes()));
    let run =
        checker.run("", &arguments, call, |ending| matches!(ending, Ending::Exited(0..=2)))?;
    // A checker that trips over a malformed output has refused it. Any other crash is its own bug.
    if Crash::of(&run).is_some_and(|crash| !crash.may_come_from_reading()) {
        return Err(checker.crashed(&run, files[0]));
    }
    testlib_complaint(checker, &run, files[0], call)
}

/// What the ending of a checker or an interactor means by testlib's convention.
pub(crate) fn testlib_complaint(
    checker: &Helper,
    run: &Run,
    input: &str,
    call: Call,
) -> Result<Option<String>> {
    let message = message_of(run);
    // Above 125, a shell says that a command is missing or was killed.
    let score = match run.ending {
        Ending::Exited(code) if let Some(score) = partial_score(run, code) => format!(" {score}"),
        Ending::Exited(0) => return Ok(None),
        Ending::Exited(1 | 2 | 4 | 8) => return Ok(Some(message)),
        Ending::Exited(7 | 16) => String::new(),
        Ending::Exited(code @ 50..=125) => format!(" {}", code - 50),
        Ending::Exited(ACCEPTS | REJECTS) => {
            return Err(checker.failure(run, Some(input)).with_help(message!(
                "42 and 43 are Kattis's convention: give the whole Kattis package as the PROBLEM, \
                 or have it exit with 0 for right and 1 for wrong",
                "42와 43은 Kattis의 규약입니다. Kattis 패키지 전체를 PROBLEM으로 지정하거나, \
                 맞으면 0, 틀리면 1로 끝나게 하세요"
            )));
        }
        _ => return Err(checker.failure(run, Some(input))),
    };
    let partial = say!(call.lang, "only a partial score{score}.", "부분 점수{score}.");
    Ok(Some(format!("{partial} {message}").trim_end().into()))
}

/// The n of testlib's `_pc(n)`. That exits with n, or with 50 + n where `TESTSYS` is defined, so only
/// the message tells `_pc(0)` from a right answer.
fn partial_score(run: &Run, code: i32) -> Option<u16> {
    let said = String::from_utf8_lossy(&run.stderr);
    let score: u16 = said.split_once("partially correct (")?.1.split_once(')')?.0.parse().ok()?;
    [0, 50].iter().any(|base| (base + i32::from(score)) % 256 == code % 256).then_some(score)
}

fn ask_kattis(
    checker: &Helper,
    [input, output, answer]: [&str; 3],
    call: Call,
) -> Result<Option<String>> {
    let [input_file, answer_file] = [input, answer].map(|text| Argument::File(text.as_bytes()));
    let arguments = [input_file, answer_file, Argument::Folder { log: "judgemessage.txt" }];
    let run = checker.run(output, &arguments, call, |ending| {
        matches!(ending, Ending::Exited(ACCEPTS | REJECTS))
    })?;
    match run.ending {
        Ending::Exited(ACCEPTS) => Ok(None),
        Ending::Exited(REJECTS) => Ok(Some(message_of(&run))),
        _ => Err(checker.failure(&run, Some(input))),
    }
}

fn rejection(helper: &Helper, run: &Run) -> Message {
    match message_of(run).lines().last() {
        Some(message) => message!(
            "{helper} rejects the input: {message}",
            "{helper}이(가) 입력을 거부합니다: {message}"
        ),
        None => message!("{helper} rejects the input", "{helper}이(가) 입력을 거부합니다"),
    }
}
