//! Inference, with true formats standing in for validators.

mod crashes;
mod depth;
mod drafts;
mod guessing;
mod members;
mod narrow;
mod recovery;
mod unofficial;

use twotone_format::{Format, Size, seeded};
use twotone_infer::{Depth, Evidence};

/// The text of a full draft.
fn infer(evidence: &Evidence<'_>, must_stop: &dyn Fn() -> bool) -> Option<String> {
    twotone_infer::infer(evidence, Depth::Searching, must_stop).map(|draft| draft.text)
}

fn compile(description: &str) -> Format {
    Format::parse(description).unwrap_or_else(|error| panic!("{error}\n{description}"))
}

fn generated(format: &Format, size: Size, count: u64) -> Vec<String> {
    let input = |stream| format.write(&format.generate(size, &mut seeded(1, stream)).unwrap());
    (0..count).map(input).collect()
}

fn owned(examples: &[&str]) -> Vec<String> {
    examples.iter().map(|&example| example.to_owned()).collect()
}

fn guess(examples: &[&str]) -> Option<String> {
    infer(&Evidence { examples: &owned(examples), ..Evidence::default() }, &|| false)
}

/// Tiny inputs, the smallest, and some at the limits.
fn inputs(format: &Format) -> Vec<String> {
    let at_limits = |index| format.write(&format.limit_case(index, &mut seeded(2, 0)).unwrap());
    let mut texts = generated(format, Size::Tiny, 100);
    texts.extend(format.smallest(20).iter().map(|input| format.write(input)));
    texts.extend((0..6).map(at_limits));
    texts
}

fn assert_same_inputs(description: &str, text: &str) {
    let (truth, draft) = (compile(description), compile(text));
    for (writer, reader) in [(&truth, &draft), (&draft, &truth)] {
        for input in inputs(writer) {
            if let Err(error) = reader.read(&input) {
                panic!("{error}\n\ntrue:\n{description}\n\ndraft:\n{text}");
            }
        }
    }
}

/// The draft from 30 tiny inputs of a true format, with that format as the validator.
fn draft_of(description: &str) -> String {
    let truth = compile(description);
    let examples = generated(&truth, Size::Tiny, 30);
    let validator = |text: &str| Some(truth.read(text).is_ok());
    let evidence =
        Evidence { examples: &examples, validator: Some(&validator), ..Evidence::default() };
    infer(&evidence, &|| false).unwrap_or_else(|| panic!("no draft of\n{description}"))
}
