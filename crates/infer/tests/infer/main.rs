//! Inference, with true formats standing in for validators.

mod depth;
mod drafts;
mod recovery;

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

/// The draft from 30 tiny inputs of a true format, with that format as the validator.
fn draft_of(description: &str) -> String {
    let truth = compile(description);
    let examples = generated(&truth, Size::Tiny, 30);
    let validator = |text: &str| Some(truth.read(text).is_ok());
    let evidence =
        Evidence { examples: &examples, validator: Some(&validator), validator_source: None };
    infer(&evidence, &|| false).unwrap_or_else(|| panic!("no draft of\n{description}"))
}
