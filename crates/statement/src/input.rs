//! Reads the format of the input, and says what it could not read.

use twotone_format::Format;
use twotone_text::message;

use crate::caps::MAX_LINES;
use crate::draft::Draft;
use crate::formula::{Expr, Head};
use crate::layout::Layout;
use crate::page::Sections;
use crate::phrases::{Meaning, Sentence};
use crate::sites::Reading;
use crate::story::Detective;
use crate::{Judge, limits};

pub(crate) struct Input {
    pub(crate) format: Option<(String, Format)>,
    pub(crate) unread: Vec<String>,
}

/// `story` and `output` are the sentences of those sections.
pub(crate) fn read(
    sections: &Sections,
    reading: Reading,
    story: &[Sentence],
    output: &[Sentence],
) -> Input {
    let Reading { judge, sketches, mut limits, layout_lines } = reading;
    let guarantees = story
        .iter()
        .chain(output)
        .filter(|sentence| sentence.has("guarantee") && !sentence.has("question"));
    limits.extend(guarantees.take(MAX_LINES).map(|it| (it.clone(), it.meaning("limit"))));
    let not_understood = || limits.iter().filter(|it| !it.1.is_whole).map(|it| it.0.text.clone());
    let without_format =
        || {
            let mut unread = Vec::from_iter(not_understood());
            if judge == Judge::AtCoder || unread.is_empty() {
                unread.insert(0, layout_lines.join(" / "));
            }
            unread.retain(|line| !line.is_empty());
            unread.extend(unread.is_empty().then(|| {
                message!("(no layout was found)", "(입력 배치를 찾지 못했습니다)").into()
            }));
            Input { format: None, unread }
        };
    let Some(layout) = layout(&sketches, &limits, sections) else { return without_format() };

    let told = || limits.iter().map(|(sentence, _)| sentence);
    let is_directed = story.iter().chain(told()).any(|sentence| sentence.has("directed"));
    let mut draft = Draft::new(layout, &sections.samples);
    for (sentence, meaning) in &limits {
        let (rules, is_whole) = limits::rules(&meaning.facts, &draft.layout, is_directed);
        if !(is_whole && meaning.is_whole) {
            draft.leave_unread(&sentence.text);
        }
        draft.add(&sentence.text, rules);
    }
    // AtCoder lists every promise among its limits.
    let reads_story = judge != Judge::AtCoder;
    if reads_story {
        let mut detective = Detective::new(&mut draft, is_directed);
        told().chain(story).for_each(|sentence| detective.adopt_what_is_given(sentence));
        detective.adopt_lengths();
        told().for_each(|sentence| detective.require_what_is_needed(sentence));
    }
    let Some(format) = draft.compile() else { return without_format() };
    if reads_story {
        let mut detective = Detective::new(&mut draft, is_directed);
        let says_distinct =
            |it: &Meaning| it.facts.iter().flat_map(Expr::parts).any(|it| it.calls("distinct"));
        for (sentence, _) in limits.iter().filter(|(_, meaning)| !says_distinct(meaning)) {
            detective.suspect(sentence, &["suspected"], &format);
        }
        for sentence in story.iter().filter(|sentence| !sentence.has("hypothetical")) {
            detective.suspect(sentence, &["suspected", "clause"], &format);
        }
        detective.suspect_permutations(&format);
    }
    if sections.samples.is_empty() {
        draft.leave_unread(&message!(
            "(no sample confirms the layout)",
            "(입력 배치를 확인할 예제가 없습니다)"
        ));
    }
    Input { format: Some((draft.description_with(&[]), format)), unread: draft.into_unread() }
}

/// The first layout that fits the samples.
fn layout(
    sketches: &[Vec<Expr>],
    limits: &[(Sentence, Meaning)],
    sections: &Sections,
) -> Option<Layout> {
    let facts = Vec::from_iter(limits.iter().flat_map(|(_, meaning)| meaning.facts.clone()));
    let splits_branches =
        facts.iter().flat_map(Expr::parts).any(|it| it.calls("query") || it.head == Head::If);
    let fitted =
        |sketch: &Vec<Expr>| Layout::new(sketch, splits_branches)?.fitted_to(&sections.samples);
    let mut layout = sketches.iter().find_map(fitted)?;
    limits::mark_strings(&facts, &mut layout);
    Some(layout)
}
