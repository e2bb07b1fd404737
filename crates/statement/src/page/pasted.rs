//! Reads text that was copied from a page, where nothing marks a formula or a heading.
//!
//! A browser puts each power and each subscript on a line of its own. A line that holds only a
//! zero-width space follows a subscript, a fraction or the ends of a sum.

use twotone_text::tidy;

use super::sections::Part;
use super::{Block, Span, split_math};

const CLOSER: &str = "\u{200b}";
/// `≠` is drawn as a slash of the font's own, over `=`.
const BROKEN_UNEQUAL: [&str; 3] = ["\n\u{e020}\n=", "\u{e020}\n=", "\u{e020}="];
const MAX_SCRIPT_BYTES: usize = 100;
const COMPARISONS: &str = "<>=≤≥≠≦≧∈";
const OPERATORS: &str = "+-−×·⋅*/";

pub(super) fn blocks(text: &str) -> Vec<Block> {
    let text = BROKEN_UNEQUAL.iter().fold(text.replace('\r', ""), |text, it| text.replace(it, "≠"));
    let (mut blocks, mut lines, mut part) = (Vec::new(), Vec::new(), Part::Story);
    for line in text.lines() {
        let heading = tidy(line.into());
        let heading = heading.trim().trim_end_matches("Copy").trim();
        let Some(next) = Part::under(heading) else {
            lines.push(line);
            continue;
        };
        blocks.extend(body(part, &std::mem::take(&mut lines)));
        blocks.push(Block::Heading(heading.into()));
        // Codeforces heads the halves of a sample as it heads the sections.
        let is_in_samples = matches!(part, Part::Examples | Part::SampleInput | Part::SampleOutput);
        part = if is_in_samples { next.in_examples() } else { next };
    }
    blocks.extend(body(part, &lines));
    blocks
}

fn body(part: Part, lines: &[&str]) -> Vec<Block> {
    if matches!(part, Part::SampleInput | Part::SampleOutput) {
        let lines = lines.iter().map(|line| tidy((*line).into()));
        let lines = lines.skip_while(|line| ["", "Copy"].contains(&line.trim()));
        // The explanation of a sample starts with a sentence.
        let is_sample = |line: &str| part == Part::SampleInput || !is_sentence(line);
        let text = lines.take_while(|line| is_sample(line)).map(|line| line.into_owned() + "\n");
        return vec![Block::Pre(vec![Span::Text(text.collect())])];
    }
    let mut blocks = Vec::new();
    for line in
        rejoin(lines).iter().map(|line| tidy(line.into())).filter(|it| !it.trim().is_empty())
    {
        let spans = if line.contains('$') { split_math(&line) } else { find_math(&line) };
        let is_layout = part == Part::Input && is_layout(&line);
        match blocks.last_mut() {
            Some(Block::Pre(before)) if is_layout => before.push(Span::Text(format!("{line}\n"))),
            _ if is_layout => blocks.push(Block::Pre(vec![Span::Text(format!("{line}\n"))])),
            _ => blocks.push(Block::Prose { spans, depth: 0 }),
        }
    }
    blocks
}

fn is_sentence(line: &str) -> bool {
    let is_word = |word: &&str| word.len() > 1 && word.chars().all(|c| c.is_ascii_lowercase());
    let words = line.split(' ').filter(is_word).count();
    let has_prose = words >= 1 && line.trim_end().ends_with(['.', ':']);
    has_prose || words >= 2 && line.starts_with(char::is_uppercase) || line.contains(is_japanese)
}

fn is_layout(line: &str) -> bool {
    let is_word = |word: &&str| word.len() > 1 && word.chars().all(char::is_alphabetic);
    let is_item = |c: char| !is_japanese(c) && !COMPARISONS.contains(c);
    line.split(' ').filter(is_word).count() < 3 && line.chars().all(is_item) && !is_sentence(line)
}

fn is_japanese(c: char) -> bool {
    ('\u{3000}'..='\u{9fff}').contains(&c)
}

/// Puts powers, subscripts and fractions back on their lines, as TeX.
fn rejoin(lines: &[&str]) -> Vec<String> {
    let (mut joined, mut continues): (Vec<String>, _) = (Vec::new(), false);
    let is_open = |line: &str| {
        line.trim_end()
            .ends_with(|c| COMPARISONS.contains(c) || OPERATORS.contains(c) || "(,⌊⌈∑".contains(c))
    };
    for line in lines {
        let is_closer = line.trim() == CLOSER;
        let resumes = line.is_empty() || line.starts_with(' ');
        let (script, taken) = match &joined[..] {
            _ if continues && !is_closer => (String::new(), 0),
            [.., base, below, above]
                if is_closer
                    && is_open(base)
                    && is_script(below)
                    && above.len() <= MAX_SCRIPT_BYTES
                    && !below.ends_with(' ') =>
            {
                let is_sum = base.trim_end().ends_with('∑');
                let tex = if is_sum {
                    format!("_{{{below}}}^{{{above}}}")
                } else {
                    format!("({above})/({below})")
                };
                (tex, 2)
            }
            [.., _, script] if is_closer && script.len() <= MAX_SCRIPT_BYTES => {
                (format!("_{{{}}}", script.trim().replace(' ', "")), 1)
            }
            [.., base, script] if resumes && is_script(script) && takes_power(base, line) => {
                (format!("^{{{}}}", script.trim()), 1)
            }
            _ => {
                joined.push(if is_closer { "" } else { line }.into());
                continue;
            }
        };
        joined.truncate(joined.len() - taken);
        if let Some(base) = joined.last_mut() {
            base.truncate(if taken > 0 { base.trim_end().len() } else { base.len() });
            *base += &script;
            *base += if is_closer { "" } else { line.strip_prefix(' ').unwrap_or(line) };
        }
        continues = is_closer;
    }
    joined
}

fn is_script(line: &str) -> bool {
    (1..=12).contains(&line.trim().len()) && !line.trim().contains([' ', '≤', '<'])
}

/// An editor may have removed the spaces at the ends of the lines.
fn takes_power(base: &str, next: &str) -> bool {
    next.starts_with(' ') && !base.trim().is_empty()
        || base.trim_end().ends_with("10")
        || base.trim_end().ends_with("≤2")
}

/// Takes as formulas the words that are single letters, or that hold digits or signs.
fn find_math(line: &str) -> Vec<Span> {
    let spaced: String = line
        .chars()
        .flat_map(|c| if is_japanese(c) { vec![' ', c, ' '] } else { vec![c] })
        .collect();
    let words: Vec<_> = spaced.split_whitespace().collect();
    let is_math = |at: usize| {
        let word = words[at].trim_matches(|c| "(),.:;".contains(c));
        let has_noun = || {
            words.get(at + 1).is_some_and(|next| {
                next.len() > 1
                    && next.starts_with(char::is_lowercase)
                    && !["and", "or", "is"].contains(next)
            })
        };
        let is_article = words[at] == "a" && has_noun();
        let is_sign =
            |c: char| c.is_ascii_digit() || COMPARISONS.contains(c) || "_^∣|…×−⋅+\\".contains(c);
        word.len() == 1 && !is_article || word.contains(is_sign) || words[at].starts_with("...")
    };
    let (mut spans, mut at) = (Vec::new(), 0);
    while at < words.len() {
        let length = (at..words.len()).take_while(|&at| is_math(at)).count();
        let run = words[at..at + length.max(1)].join(" ");
        if let Some(mark) = lone_mark(&run) {
            spans.extend(mark);
        } else if length == 0 {
            spans.push(Span::Text(run));
        } else if length > 1
            && run.contains(|c| COMPARISONS.contains(c))
            && run.contains(char::is_alphanumeric)
        {
            spans.extend(with_punctuation(&run));
        } else {
            spans.extend(words[at..at + length].iter().flat_map(|word| with_punctuation(word)));
        }
        at += length.max(1);
        if !words[at - 1].starts_with(is_japanese) {
            spans.push(Span::Text(" ".into()));
        }
    }
    spans
}

/// A full stop or a parenthesis that stands alone is a character of the input.
fn lone_mark(word: &str) -> Option<[Span; 2]> {
    let rest = word.strip_prefix(['.', '(', ')']).filter(|rest| ["", ".", ","].contains(rest))?;
    Some([Span::Code(word[..1].into()), Span::Text(rest.into())])
}

/// A formula, apart from the punctuation of the sentence around it.
fn with_punctuation(run: &str) -> [Span; 4] {
    let mut math = if run.starts_with("...") {
        run.trim_end_matches(',')
    } else {
        run.trim_end_matches([',', '.', ':', ';'])
    };
    let surplus =
        |math: &str| math.matches('(').count() as isize - math.matches(')').count() as isize;
    if math.len() > 1 && surplus(math) < 0 {
        math = math.strip_suffix(')').unwrap_or(math);
    }
    let start = usize::from(math.len() > 1 && surplus(math) > 0 && math.starts_with('('));
    let text = |text: &str| Span::Text(text.into());
    [text(&run[..start]), Span::Math(math[start..].into()), text(&run[math.len()..]), text(" ")]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn broken_formulas_are_put_back_on_their_lines() {
        let pasted = "−10 \n9\n ≤A \ni,K \ni\n\u{200b}\n \n\u{200b}\n ≤10 \n9\n \nM≤ \n2\nN(N−1)\n\u{200b}\n \nN";
        let meant = ["−10^{9}≤A_{i,K_{i}}≤10^{9}", "M≤(N(N−1))/(2)", "N"];
        assert_eq!(rejoin(&Vec::from_iter(pasted.lines())), meant);
        assert_eq!(rejoin(&Vec::from_iter(pasted.lines().map(str::trim_end))), meant);
    }
}
