//! How much a page may hold. `docs/statements.md` lists the same figures.

/// A page that a browser saved whole, with its rendered formulas, is well under this.
pub const MAX_PAGE_BYTES: usize = 4 << 20;
/// Elements inside one another.
pub(crate) const MAX_DEPTH: usize = 256;
/// The text of the story, the limits, the input and the output together.
pub(crate) const MAX_PROSE_BYTES: usize = 64 << 10;
/// The inputs of the samples together. Each rule is tried on all of them.
pub(crate) const MAX_SAMPLE_BYTES: usize = 256 << 10;
/// A longer sentence is left unread.
pub(crate) const MAX_SENTENCE_TOKENS: usize = 160;
/// A longer formula is left unread. This also bounds every recursion over one.
pub(crate) const MAX_FORMULA_TOKENS: usize = 200;
/// The lines of a layout, and the lines of limits that are read.
pub(crate) const MAX_LINES: usize = 100;
/// The format language allows no more names.
pub(crate) const MAX_VARIABLES: usize = 64;
/// What one line of limits may expand to.
pub(crate) const MAX_RULES: usize = 128;
/// The parameters of a function.
pub(crate) const MAX_PARAMETERS: usize = 16;
