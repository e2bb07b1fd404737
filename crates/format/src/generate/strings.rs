//! Chooses the length of a string, and its characters to match its pattern.

use super::builder::{Builder, Built};
use super::letters::LetterStyle;
use super::recipe::Part;
use super::segments::{Segment, Splitter};
use crate::bounds::{Bounds, Conflict};
use crate::check::fingerprint;
use crate::random::one_of;
use crate::schema::{Brackets, Interval, Kind, Pattern, Piece, VarId, code};

/// How often a string is drawn again, for lack of a fit or because it has come up before.
const REDRAWS: usize = 200;

/// How far a long number may be from its wanted length. `10^1000` is no tiny input.
const NEAR: i128 = 32;

impl Builder<'_> {
    /// Adapts the proposed values of `length` to the string's alternatives, style and `distinct`.
    pub(super) fn adapt_lengths(
        &mut self,
        string: VarId,
        length: VarId,
        values: &mut [i128],
        bounds: &Bounds,
    ) {
        let Some(pattern) = self.schema.vars[string].pattern() else { return };
        let lengths_of = |pieces: &Vec<Piece>| {
            let [least, most] = Piece::lengths(pieces);
            bounds.range(&least).hull(bounds.range(&most))
        };
        let mut choices: Vec<_> = pattern.alternatives.iter().map(lengths_of).collect();
        // At the limits, prefer an alternative of variable length. Among fixed words, take any.
        let target = self.plan.targets[length];
        if !self.plan.varies
            && choices.iter().any(|range| range.count() > 1 && range.contains(target))
        {
            choices = vec![Interval::ALL];
        }
        let is_near = |range: &Interval| {
            (range.nearest(target) - target).abs() <= NEAR
                || (self.plan.varies && range.lo < target)
        };
        if pattern.is_numeral && choices.iter().any(is_near) {
            choices.retain(is_near);
        }
        let splitter = pattern
            .has_groups()
            .then(|| Splitter::new(&pattern.alternatives, &mut |count| bounds.range(count).only()));
        let (earlier, count) = (self.input.columns[length].len(), values.len());
        let is_distinct = self.schema.is_distinct(string);
        for (index, value) in values.iter_mut().enumerate() {
            let shortest = match pattern.alphabet.len() {
                _ if !is_distinct => 0,
                // Strings of one letter differ only in length.
                0 | 1 => index + 1,
                letters => (2 * (earlier + count)).ilog(letters) as usize + 1,
            };
            let mut wanted = (*value).max(shortest as i128);
            if self.plan.varies {
                wanted = self.styles[string].letters.rounded(wanted);
            }
            *value = one_of(&choices, self.rng).nearest(wanted);
            // The lengths of a group may have gaps, so take one that it has been seen to have.
            if let Some(splitter) = &splitter
                && let Ok(length) = usize::try_from(*value)
                && let Some(segments) = splitter.split(length, self.rng)
            {
                *value = total_length(&segments) as i128;
            }
        }
    }

    pub(super) fn propose_string(
        &mut self,
        var: VarId,
        pattern: &Pattern,
        text: &mut [i128],
    ) -> Built {
        let schema = self.schema;
        let (outer, start) = (schema.value_level(var), self.input.columns[var].len());
        // Of the strings in a tuple, the last to be drawn is redrawn until the tuple is new.
        let drawn_last =
            |vars: &[VarId]| vars.iter().copied().max_by_key(|&var| (schema.vars[var].level, var));
        let distinct = schema.distincts.iter().position(|rule| drawn_last(&rule.vars) == Some(var));
        let outlier = self.outlier(var, text.len()).filter(|_| pattern.is_uniform());
        self.input.columns[var].extend(text.iter().copied());
        for attempt in 0..REDRAWS {
            let style = if attempt == 0 { self.styles[var].letters } else { LetterStyle::UNIFORM };
            if self.fill_string(var, pattern, style, text) {
                if attempt == 0 && pattern.is_uniform() {
                    self.restyle_later_parts(var, pattern, text);
                }
                if let Some(at) = outlier.filter(|_| attempt == 0) {
                    text[at] = pattern.alphabet.nth(1);
                }
                if pattern.balanced.is_some() {
                    Brackets::of(&pattern.alphabet).balance(text);
                }
                self.input.columns[var].write(start, text.iter().copied());
                let is_new = distinct.is_none_or(|rule| {
                    let (vars, pass) = (&schema.distincts[rule].vars, self.cursor.pass(outer));
                    self.seen[rule].fingerprints.insert(fingerprint(
                        schema,
                        &self.input,
                        vars,
                        pass,
                    ))
                });
                if is_new {
                    return Ok(());
                }
            }
            self.use_fuel(text.len(), pattern.span)?;
        }
        Err(Conflict(distinct.map_or(pattern.span, |rule| schema.distincts[rule].span)))
    }

    fn restyle_later_parts(&mut self, var: VarId, pattern: &Pattern, text: &mut [i128]) {
        let Some(parts) = self.plan.parts.get(var) else { return };
        let row = self.cursor.pass(self.schema.value_level(var));
        for (part, stretch) in Part::cut(parts, text).skip(1) {
            let style = self.styles[var].parts[part].letters;
            style.fill(stretch, &pattern.alphabet, [row, row + 1], self.rng);
        }
    }

    /// Fills `text` from one of the alternatives that can have its length.
    fn fill_string(
        &mut self,
        var: VarId,
        pattern: &Pattern,
        style: LetterStyle,
        text: &mut [i128],
    ) -> bool {
        let outer = self.schema.value_level(var);
        let is_grid = matches!(self.schema.vars[var].kind, Kind::Letters { length: None, .. });
        let rows = self.cursor.run(&self.input, outer);
        // Strings of free length are separate cases, and each gets its own noise.
        let grid_rows = if is_grid { rows.len().max(1) } else { rows.len().clamp(1, 2) };
        let place = [self.cursor.pass(outer) - rows.start, grid_rows];
        if pattern.is_uniform() {
            style.fill(text, &pattern.alphabet, place, self.rng);
            return true;
        }
        let splitter = Splitter::new(&pattern.alternatives, &mut |count| {
            self.cursor.eval(&self.input, count).ok()
        });
        let segments = splitter.split(text.len(), self.rng);
        let Some(segments) = segments.filter(|segments| total_length(segments) == text.len())
        else {
            return false;
        };
        // The segments of a repeated group share the noise of one string.
        let parts = if pattern.has_groups() { segments.len() } else { 1 };
        let mut rest = text;
        for (index, segment) in segments.iter().enumerate() {
            let part;
            (part, rest) = rest.split_at_mut(segment.len());
            match *segment {
                Segment::Letters(class, _) => {
                    style.fill(part, class, [place[0] + index % parts, place[1] * parts], self.rng)
                }
                Segment::Words(word, _) => {
                    part.iter_mut().zip(word.iter().cycle()).for_each(|(cell, &c)| *cell = code(c))
                }
            }
        }
        true
    }
}

fn total_length(segments: &[Segment]) -> usize {
    segments.iter().map(Segment::len).sum()
}
