//! Why a verdict is inconclusive, and what settles it.

use twotone_text::{Error, message, thousands};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Doubt {
    /// Cases went unjudged because of this fault in a part of the problem.
    Broken(Error),
    NoInput,
    /// The one input that the user gave.
    InputRejected,
    /// So many inputs.
    AllRejected(u64),
    ReferenceTooSlow,
    NoAnswers,
    NothingPrinted,
    GuessedFormat,
    UnreadLines,
    ValidatorLeftOut,
    /// The reference, which rejects some inputs, is too slow to say whether it rejects this one.
    ValidityUnknown,
    /// It ran out of time under CPython, and the judge also offers PyPy.
    MayNeedPyPy,
    /// A package's only reference seems to solve another problem.
    ReferenceIgnoresInput,
    SeveralAnswers,
    /// The reference prints another answer than the sample of this name.
    OtherAnswerThan(String),
}

impl Doubt {
    /// The cause, and what to do.
    pub fn to_error(&self) -> Error {
        let (cause, help) = match self {
            Self::Broken(fault) => {
                let context =
                    message!("some cases cannot be judged", "채점할 수 없는 입력이 있습니다");
                return fault.clone().context(context);
            }
            Self::NoInput => (
                message!(
                    "there is no input to run the program on",
                    "프로그램을 실행할 입력이 없습니다"
                ),
                message!(
                    "give the problem a format, a generator or samples",
                    "문제에 입력 형식, 생성기, 예제 중 하나를 지정하세요"
                ),
            ),
            Self::InputRejected => (
                message!(
                    "the validator or the reference rejects the input",
                    "검증 프로그램이나 정답 프로그램이 입력을 거부합니다"
                ),
                message!(
                    "`twotone validate` shows why",
                    "`twotone validate`로 이유를 볼 수 있습니다"
                ),
            ),
            Self::AllRejected(count) => (
                message!(
                    "the validator or the reference rejected all {} inputs",
                    "검증 프로그램이나 정답 프로그램이 입력 {}개를 모두 거부했습니다",
                    thousands(count)
                ),
                message!(
                    "state more of the promises in the format, or add a generator",
                    "입력 형식에 조건을 더 적거나 생성기를 추가하세요"
                ),
            ),
            Self::ReferenceTooSlow => (
                message!(
                    "the reference ran out of time or memory on every input, so no answer was \
                     compared",
                    "정답 프로그램이 모든 입력에서 시간이나 메모리를 초과해 답을 하나도 비교하지 \
                     못했습니다"
                ),
                message!(
                    "`twotone solve` runs it on one input; see that it ends on the smallest",
                    "`twotone solve`로 입력 하나에 실행해 보고, 가장 작은 입력에서는 끝나는지 \
                     확인하세요"
                ),
            ),
            Self::NoAnswers => (
                message!(
                    "the package has no answer to compare with",
                    "패키지에 비교할 정답이 없습니다"
                ),
                message!(
                    "name a right solution with --reference",
                    "맞는 풀이를 --reference로 지정하세요"
                ),
            ),
            Self::NothingPrinted => (
                message!(
                    "the program and the reference both printed nothing on every case",
                    "모든 입력에서 프로그램과 정답 프로그램이 아무것도 출력하지 않았습니다"
                ),
                message!(
                    "each must read the input and print the answer",
                    "둘 다 입력을 읽고 답을 출력해야 합니다"
                ),
            ),
            Self::GuessedFormat => (
                message!(
                    "the format is a guess from the samples, so the problem may never give this input",
                    "입력 형식을 예제만 보고 추측했으므로, 문제에서 주어지지 않는 입력일 수 있습니다"
                ),
                message!(
                    "if it breaks the statement, save the statement's page and name that as the \
                     PROBLEM, or edit the guess: `twotone new DIR --from SAMPLES`",
                    "문제의 조건에 어긋난다면 문제 페이지를 저장해 PROBLEM으로 지정하거나, \
                     `twotone new DIR --from SAMPLES`로 추측한 형식을 고치세요"
                ),
            ),
            Self::UnreadLines => (
                message!(
                    "this input may break a line of the statement that was not understood",
                    "이 입력은 문제에서 이해하지 못한 조건에 어긋날 수 있습니다"
                ),
                message!(
                    "if it does, run `twotone infer PROBLEM > my.format`, add that rule, and test \
                     with `--format my.format`",
                    "어긋난다면 `twotone infer 문제 > my.format`으로 만든 파일에 그 조건을 적고, \
                     `--format my.format`을 붙여 실행하세요"
                ),
            ),
            Self::ValidatorLeftOut => (
                message!(
                    "a validator of the problem was left out, so this input may be invalid",
                    "문제의 검증 프로그램 하나를 쓰지 못해, 올바르지 않은 입력일 수 있습니다"
                ),
                message!(
                    "if it breaks the statement, give the limits with --format",
                    "문제의 조건에 어긋난다면 --format으로 입력 형식을 지정하세요"
                ),
            ),
            Self::ValidityUnknown => (
                message!(
                    "the reference rejects some inputs, and is too slow to say so of this one",
                    "정답 프로그램이 거부하는 입력이 있는데, 이 입력에서는 너무 느려 확인하지 못했습니다"
                ),
                message!(
                    "state its promises in the format, or check them in a --validator",
                    "그 조건을 입력 형식에 적거나 --validator로 검사하세요"
                ),
            ),
            Self::MayNeedPyPy => (
                message!(
                    "it is too slow under CPython, but may pass under PyPy",
                    "CPython에서는 시간 초과지만, PyPy에서는 통과할 수도 있습니다"
                ),
                message!(
                    "if you submit it as PyPy, add `--tool pypy3`. As CPython it needs to be faster",
                    "PyPy로 제출한다면 `--tool pypy3`를 붙이세요. CPython으로 제출하려면 더 빨라야 합니다"
                ),
            ),
            Self::ReferenceIgnoresInput => (
                message!(
                    "the only reference reads just the first line of the input",
                    "하나뿐인 정답 프로그램이 입력의 첫 줄만 읽습니다"
                ),
                message!(
                    "if it solves another problem, name a right solution with --reference",
                    "다른 문제의 풀이라면 맞는 풀이를 --reference로 지정하세요"
                ),
            ),
            Self::SeveralAnswers => (
                message!(
                    "several outputs are right, and there is no checker to tell whether this is one",
                    "정답이 여러 개인데, 이 출력도 정답인지 가릴 채점기가 없습니다"
                ),
                message!("name one with --checker", "--checker로 채점기를 지정하세요"),
            ),
            Self::OtherAnswerThan(sample) => (
                message!(
                    "the reference prints another answer than `{sample}`, so several may be right",
                    "정답 프로그램의 출력이 `{sample}`의 답과 달라, 정답이 여러 개일 수 있습니다"
                ),
                message!(
                    "name a --checker if they are, or else a --reference that is right",
                    "그렇다면 --checker를, 아니라면 맞는 --reference를 지정하세요"
                ),
            ),
        };
        Error::new(cause).with_help(help)
    }

    /// Whether the user settles it by holding the input to the statement.
    pub fn is_about_the_input(&self) -> bool {
        matches!(self, Self::GuessedFormat | Self::UnreadLines | Self::ValidatorLeftOut)
    }
}
