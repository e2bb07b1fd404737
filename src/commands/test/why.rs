//! What `test` says about the source: its flags, and the findings for a person.

use std::path::Path;
use std::time::Duration;

use twotone_run::{Analysis, FailureReport, Report};
use twotone_text::{Lang, Result, say, thousands};
use twotone_why::{Evidence, Findings, FullRun, Gap, Hint, Patch, PatchLine};

use super::{speed, trace};
use crate::arguments::parse_seconds;
use crate::console::Console;
use crate::counterexample::{short_input, verdict_name};
use crate::draw::{Screen, Tone};
use crate::report::Report as _;

/// The rest of a longer line of source is left out.
const MAX_SOURCE_BYTES: usize = 400;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
enum Detail {
    /// The line, and an edit that mends it
    Fix,
    /// Only the line
    Line,
    /// Nothing
    Off,
}

#[derive(Debug, clap::Args)]
pub(super) struct WhyArgs {
    /// How much to say about the source after a failure
    #[arg(long, value_name = "DETAIL", default_value = "fix")]
    why: Detail,
    /// Stop looking for the faulty line after this long
    #[arg(long, value_name = "SECONDS", default_value = "20", value_parser = parse_seconds)]
    why_budget: Duration,
}

impl WhyArgs {
    pub(super) fn analysis(&self) -> Option<Analysis> {
        let analysis = Analysis { budget: self.why_budget, shows_repair: self.why == Detail::Fix };
        (self.why != Detail::Off).then_some(analysis)
    }

    /// The flag that a repeated command needs, so as not to give the edit away.
    pub(super) fn flag(&self) -> Option<String> {
        (self.why == Detail::Line).then(|| "line".into())
    }
}

/// Prints the findings below the verdict, which is on the screen already.
pub(super) fn print(console: &Console, report: &Report, with_trace: bool) -> Result<()> {
    let draw = |screen: &mut Screen| {
        draw_findings(screen, report);
        if with_trace {
            trace::draw(screen, report);
        }
    };
    let mut findings = Screen::new(console.lang);
    draw(&mut findings);
    if findings.is_empty() {
        return Ok(());
    }
    let mut whole = Screen::new(console.lang);
    report.draw(&mut whole);
    draw(&mut whole);
    console.write_text("\n")?;
    console.draw(|screen| {
        draw(screen);
        // The findings have pushed the verdict off the screen.
        if let Some(FailureReport { seen, .. }) = report.failure.as_ref().filter(|_| !whole.fits())
        {
            let lang = screen.lang;
            let rest = match short_input(&seen.input) {
                Some(input) => say!(lang, " on the input above: {input}", ". 위의 입력: {input}"),
                None => say!(lang, " on the input above", ". 입력은 위에 있습니다"),
            };
            screen.headline(Tone::Bad, verdict_name(report.verdict, lang), &rest);
        }
    })
}

pub(super) fn draw_findings(screen: &mut Screen, report: &Report) {
    let condition = report.failure.as_ref().and_then(|it| it.condition.as_ref());
    condition.inspect(|condition| screen.paragraph(&condition.text));
    report.failure.iter().for_each(|failure| draw(screen, &report.path, &failure.findings));
    report.speed.iter().for_each(|speed| speed::draw(screen, speed, report));
}

fn draw(screen: &mut Screen, file: &Path, findings: &Findings) {
    let lang = screen.lang;
    if let Some(hint) = findings.hint {
        screen.section(lang.pick("hint", "힌트"), advice(hint, lang));
    }
    let repair = findings.patch.as_ref().zip(findings.full_run);
    for (index, suspect) in findings.lines.iter().enumerate() {
        let (title, reason) = (place(file, suspect.line), reason(&suspect.evidence, lang));
        match (repair, &suspect.evidence) {
            (Some((patch, run)), _) if index == 0 => {
                match suspect.evidence {
                    Evidence::Repair { .. } => screen.headline(Tone::Neutral, &title, ""),
                    _ => screen.section(&title, &reason),
                }
                draw_repair(screen, patch, run);
            }
            (Some(_), Evidence::Repair { .. }) => {}
            (_, Evidence::Edit { patch: Some(patch), .. }) => {
                screen.section(&title, &reason);
                draw_patch(screen, patch);
            }
            _ => {
                screen.section(&title, &reason);
                screen.line(&source_line(suspect.line, &suspect.source));
            }
        }
    }
    for gap in &findings.why_gaps {
        screen.paragraph(match gap {
            Gap::NoSanitizers => lang.pick(
                "A build with sanitizers failed, so overflows and bad indices were not looked for. \
                 The compiler may lack libasan and libubsan.",
                "새니타이저를 넣어 빌드하지 못해 오버플로와 잘못된 인덱스는 검사하지 않았습니다. \
                 libasan과 libubsan이 설치되어 있는지 확인하세요.",
            ),
            Gap::EditsLeftOut => lang.pick(
                "Some edits were not tried: there were too many, or they did not build.",
                "고쳐 볼 곳이 너무 많거나 빌드가 되지 않아, 일부는 시도하지 못했습니다.",
            ),
            Gap::OutOfTime => lang.pick(
                "The search for the faulty line ran out of time. --why-budget gives it more.",
                "잘못된 줄을 찾다가 시간이 다 되었습니다. --why-budget으로 시간을 늘릴 수 있습니다.",
            ),
        });
    }
}

fn draw_repair(screen: &mut Screen, patch: &Patch, run: FullRun) {
    screen.line(&format!("  {}", passed_with_edit(run, screen.lang)));
    draw_patch(screen, patch);
    if !run.at_limits {
        screen.line(&format!("  {}", none_at_limits(screen.lang)));
    }
}

pub(super) fn passed_with_edit(run: FullRun, lang: Lang) -> String {
    let cases = thousands(run.cases);
    say!(
        lang,
        "With this edit, all {cases} cases of a new search pass:",
        "이렇게 고치면 새로 실행한 입력 {cases}개를 모두 통과합니다:"
    )
}

pub(super) fn none_at_limits(lang: Lang) -> &'static str {
    lang.pick(
        "None of those cases was at the limits.",
        "그중에 제한의 최대 크기인 입력은 없었습니다.",
    )
}

fn draw_patch(screen: &mut Screen, patch: &Patch) {
    // The edit may be to the indentation, so only what all lines have of it is left out.
    let indentation = |line: &PatchLine| line.text.len() - line.text.trim_ascii_start().len();
    let lines = || patch.lines.iter().filter(|line| !line.text.trim().is_empty());
    let shared = lines().map(indentation).min().unwrap_or(0);
    let width = lines().map(|line| line.number.to_string().len()).max().unwrap_or(0);
    for PatchLine { number, is_added, text } in lines() {
        let sign = if *is_added { '+' } else { '-' };
        screen.line(format!("  {number:width$} {sign} {}", clipped(&text[shared..])).trim_end());
    }
}

/// In the form that an editor's terminal can open.
pub(super) fn place(file: &Path, line: usize) -> String {
    format!("{}:{line}", file.display())
}

pub(super) fn source_line(number: usize, text: &str) -> String {
    format!("  {number} | {}", clipped(text.trim()))
}

fn clipped(text: &str) -> String {
    let end = text.floor_char_boundary(MAX_SOURCE_BYTES);
    [&text[..end], if end < text.len() { "..." } else { "" }].concat().replace('\t', "    ")
}

fn reason(evidence: &Evidence, lang: Lang) -> String {
    match evidence {
        Evidence::Repair { cases } => {
            let cases = thousands(cases);
            say!(
                lang,
                "With an edit here, all {cases} cases of a new search pass.",
                "이 줄을 고치면 새로 실행한 입력 {cases}개를 모두 통과합니다."
            )
        }
        Evidence::Crash => {
            say!(lang, "The program crashed here.", "이 줄에서 프로그램이 비정상 종료했습니다.")
        }
        Evidence::Sanitizer { message } => {
            let message = clipped(message);
            say!(
                lang,
                "A checked build stopped here: {message}",
                "검사용 빌드가 이 줄에서 멈췄습니다: {message}"
            )
        }
        Evidence::Warning { message } => {
            let message = clipped(message);
            say!(
                lang,
                "The compiler warns of this line, and it matters on this input: {message}",
                "컴파일러가 이 줄을 경고했고, 이 입력에서 실제로 결과가 달라집니다: {message}"
            )
        }
        Evidence::Output => say!(
            lang,
            "This prints a prompt. Without prompts, the output is right.",
            "이 줄이 안내 문구를 출력합니다. 안내 문구를 빼면 정답입니다."
        ),
        Evidence::File => say!(
            lang,
            "This names a file that the judge does not have.",
            "이 줄이 채점 환경에 없는 파일을 사용합니다."
        ),
        Evidence::Surplus => say!(
            lang,
            "Nothing that this prints is in the answer.",
            "이 줄이 출력하는 내용은 정답에 없습니다."
        ),
        Evidence::Path { failing, passing, passing_here } => say!(
            lang,
            "All {failing} failing cases run this line, but only {passing_here} of {passing} passing \
             ones.",
            "틀리는 입력 {failing}개는 모두 이 줄을 실행하지만, 맞히는 입력은 {passing}개 중 \
             {passing_here}개만 실행합니다."
        ),
        Evidence::Edit { mended, failing, passing, .. } => say!(
            lang,
            "A lead, not a repair: an edit here mends {mended} of {failing} failing cases, and \
             breaks none of {passing} passing ones.",
            "확실하지는 않은 단서입니다. 이 줄을 고치면 틀리던 입력 {failing}개 중 {mended}개를 \
             맞히고, 맞히던 입력 {passing}개는 그대로 맞힙니다."
        ),
    }
}

fn advice(hint: Hint, lang: Lang) -> &'static str {
    match hint {
        Hint::IntegerOverflow => lang.pick(
            "A value does not fit its integer type. 32 bits hold only about 2.1 billion, and a \
             product has the type of its factors, wherever it is stored.",
            "값이 정수 자료형의 범위를 넘습니다. 32비트 정수는 약 21억까지만 담을 수 있고, 곱셈은 \
             어디에 저장하든 곱하는 두 수의 자료형으로 계산됩니다.",
        ),
        Hint::OutOfBounds => lang.pick(
            "An index is outside its array, or the container is empty. Check the size against the \
             limits, and the first and last index.",
            "인덱스가 배열 범위를 벗어났거나 컨테이너가 비어 있습니다. 배열 크기가 제한에 맞는지, 첫 \
             인덱스와 마지막 인덱스가 맞는지 확인하세요.",
        ),
        Hint::RecursionDepth => lang.pick(
            "The recursion goes too deep. Check that it ends, or use a loop. Python allows about \
             1,000 calls unless sys.setrecursionlimit says more.",
            "재귀가 너무 깊습니다. 종료 조건을 확인하거나 반복문으로 바꾸세요. Python은 \
             sys.setrecursionlimit으로 늘리지 않으면 약 1,000단계까지만 허용합니다.",
        ),
        Hint::DivisionByZero => lang.pick(
            "The program divides, or takes a remainder, by zero.",
            "0으로 나누거나 0으로 나눈 나머지를 구합니다.",
        ),
        Hint::ReadPastEnd => lang.pick(
            "The program reads more than the input holds. Check how many values it expects, and \
             which of them share a line.",
            "입력이 끝났는데도 더 읽으려고 합니다. 값의 개수와 한 줄에 함께 오는 값을 확인하세요.",
        ),
        Hint::PromptPrinted => lang.pick(
            "A judge takes a prompt for part of the answer. Read the input without printing one.",
            "채점기는 안내 문구도 답의 일부로 봅니다. 아무것도 출력하지 말고 입력을 받으세요.",
        ),
        Hint::DebugOutput => lang.pick(
            "The program prints something that is not part of the answer. Debug output can go to \
             standard error.",
            "답이 아닌 내용을 출력합니다. 디버그 출력은 표준 에러로 보내세요.",
        ),
        Hint::FloatForInteger => lang.pick(
            "The value is right, but it is printed as a floating-point number. Keep to integer \
             arithmetic.",
            "값은 맞지만 정수가 아니라 실수로 출력했습니다. 정수 연산만 사용하세요.",
        ),
        Hint::StateKept => lang.pick(
            "The cases of this input pass one by one, but not together. Reset every variable and \
             container for each case, and read each case to its end.",
            "이 입력의 테스트 케이스는 따로 실행하면 맞고 이어서 실행하면 틀립니다. 케이스마다 변수와 \
             컨테이너를 초기화하고, 각 케이스의 입력을 끝까지 읽으세요.",
        ),
        Hint::NamedFile => lang.pick(
            "The program opens a file, but this problem uses standard input and output. Remove the \
             line. If the judge does use files, name them with --input-name and --output-name.",
            "프로그램이 파일을 열지만 이 문제는 표준 입출력을 씁니다. 그 줄을 지우세요. 채점기가 정말 \
             파일을 쓴다면 --input-name과 --output-name으로 지정하세요.",
        ),
        Hint::MissingFlush => lang.pick(
            "Flush the output after every line: print(..., flush=True), std::endl, fflush(stdout) \
             or flush(). Then check that the program reads only what the judge says.",
            "한 줄을 출력할 때마다 버퍼를 비우세요: print(..., flush=True), std::endl, fflush(stdout), \
             flush(). 채점기가 주지 않는 값을 기다리지 않는지도 확인하세요.",
        ),
        Hint::MissingReturn => lang.pick(
            "A function that promises a value ends without return. The program may then crash. \
             Return a value on every path, or make the function void.",
            "값을 반환해야 하는 함수가 return 없이 끝납니다. 이러면 프로그램이 비정상 종료할 수 \
             있습니다. 모든 경우에 값을 반환하거나 함수를 void로 바꾸세요.",
        ),
        Hint::Uninitialised => lang.pick(
            "A variable is read before it is given a value. Inside a function, a variable does not \
             start as 0.",
            "값을 넣기 전에 변수를 읽습니다. 함수 안에서 선언한 변수는 0으로 시작하지 않습니다.",
        ),
        Hint::MissingModulus => lang.pick(
            "The answer is right once it is reduced by the modulus. Take the remainder after the \
             last step too, and keep it from being negative.",
            "나머지를 구하면 정답이 됩니다. 마지막 연산 뒤에도 나머지를 구하고, 음수가 되지 않게 하세요.",
        ),
    }
}
