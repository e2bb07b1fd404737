//! An outline says which lines repeat and how often, but not what a line holds.

use super::length::Length;

/// Only so many tokens at the start of a line can be a length.
const LEADING_TOKENS: usize = 6;
/// Only so many numbers, the latest, can be a length.
const NUMBERS_IN_SCOPE: usize = 12;
/// How many lines of each example a step collects.
const ROWS_KEPT: usize = 120;

pub(super) type Line<'a> = Vec<&'a str>;

/// A token among the lines in scope.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Place {
    pub(super) line: usize,
    pub(super) token: usize,
}

/// How often a block repeats.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Repeat<T> {
    Times(Length<T>),
    /// Up to a closing line, or with none, to the end.
    Until(Option<String>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Step {
    Line,
    Open(Repeat<Place>),
    Close,
}

/// A line of an example, last in `scope`, after the lines whose numbers it can depend on.
#[derive(Clone)]
pub(super) struct Row<'a> {
    scope: Vec<&'a [&'a str]>,
    pass: usize,
}

impl<'a> Row<'a> {
    pub(super) fn tokens(&self) -> &'a [&'a str] {
        self.scope.last().copied().unwrap_or_default()
    }

    pub(super) fn length(&self, length: Length<Place>) -> Option<usize> {
        length.value(self.pass, |place| self.number(place))
    }

    fn number(&self, place: Place) -> Option<i64> {
        self.scope.get(place.line)?.get(place.token)?.parse().ok()
    }
}

/// The places that hold a count in every row. Of the rows' own line, only the first `own` do.
pub(super) fn counts_in_scope(rows: &[&Row<'_>], own: usize) -> Vec<Place> {
    let depth = rows.first().map_or(0, |row| row.scope.len());
    let mut places = Vec::new();
    for line in 0..depth {
        // Of a line whose width varies, only the first token is sure not to be in a list.
        let is_list = rows.iter().any(|row| row.scope[line].len() != rows[0].scope[line].len());
        let leading = if is_list { 1 } else { LEADING_TOKENS };
        let tokens = if line + 1 == depth { own } else { leading };
        let is_count = |&place: &Place| rows.iter().all(|row| row.number(place) >= Some(0));
        places.extend(
            (0..tokens.min(LEADING_TOKENS)).map(|token| Place { line, token }).filter(is_count),
        );
    }
    places.split_off(places.len().saturating_sub(NUMBERS_IN_SCOPE))
}

/// Where an example stands after the last step.
pub(super) struct Stop<'a> {
    pub(super) row: Row<'a>,
    pub(super) unread: &'a [Line<'a>],
}

/// What following an outline through the examples finds.
pub(super) struct Walk<'a> {
    /// The lines that each step read.
    pub(super) rows: Vec<Vec<Row<'a>>>,
    /// An example has none if a block that is still open has no pass in it.
    pub(super) stops: Vec<Stop<'a>>,
    pub(super) lines_read: usize,
}

/// Follows `steps`, and of a block that is never closed only the first pass.
pub(super) fn walk<'a>(steps: &[Step], examples: &'a [Vec<Line<'a>>]) -> Result<Walk<'a>, usize> {
    let mut walk = Walk { rows: vec![Vec::new(); steps.len()], stops: Vec::new(), lines_read: 0 };
    for example in examples {
        let mut walker = Walker {
            steps,
            at: Stop { row: Row { scope: Vec::new(), pass: 0 }, unread: example },
            room: walk.rows.iter().map(|rows| rows.len() + ROWS_KEPT).collect(),
            rows: &mut walk.rows,
            missing_lines: 0,
        };
        let ending = walker.follow(0);
        walk.lines_read += example.len() - walker.at.unread.len();
        match ending.ok_or(walk.lines_read)? {
            Ending::LastStep => walk.stops.push(walker.at),
            Ending::Close | Ending::NoPass => {}
        }
    }
    Ok(walk)
}

enum Ending {
    Close,
    LastStep,
    NoPass,
}

struct Walker<'a, 'w> {
    steps: &'w [Step],
    at: Stop<'a>,
    rows: &'w mut [Vec<Row<'a>>],
    room: Vec<usize>,
    missing_lines: usize,
}

impl Walker<'_, '_> {
    fn follow(&mut self, mut index: usize) -> Option<Ending> {
        let steps = self.steps;
        while let Some(step) = steps.get(index) {
            match step {
                Step::Line => self.line(index)?,
                Step::Close => return Some(Ending::Close),
                Step::Open(repeat) => {
                    let (depth, outer_pass) = (self.at.row.scope.len(), self.at.row.pass);
                    let passes = match *repeat {
                        Repeat::Times(length) => Some(self.at.row.length(length)?),
                        Repeat::Until(_) => None,
                    };
                    for pass in 1.. {
                        if passes.map_or_else(|| self.closes(repeat), |passes| pass > passes) {
                            (pass > 1 || passes.is_some()).then_some(())?;
                            break;
                        }
                        self.at.row.pass = pass;
                        match self.follow(index + 1)? {
                            Ending::Close => self.at.row.scope.truncate(depth),
                            ending => return Some(ending),
                        }
                    }
                    self.at.row.pass = outer_pass;
                    let Some(close) = matching_close(steps, index) else {
                        return Some(Ending::NoPass);
                    };
                    index = close;
                }
            }
            index += 1;
        }
        Some(Ending::LastStep)
    }

    fn line(&mut self, index: usize) -> Option<()> {
        // Blank lines at the end are trimmed, and the last may have been an empty list.
        let line = self.at.unread.split_off_first();
        self.missing_lines += usize::from(line.is_none());
        self.at.row.scope.push(line.map_or(&[], Vec::as_slice));
        if self.rows[index].len() < self.room[index] || line.is_none() {
            self.rows[index].push(self.at.row.clone());
        }
        (self.missing_lines <= 2).then_some(())
    }

    /// Takes the closing line of an `until`, if it is next.
    fn closes(&mut self, repeat: &Repeat<Place>) -> bool {
        let Repeat::Until(Some(closing)) = repeat else { return self.at.unread.is_empty() };
        let is_closing = |line: &Line<'_>| line.iter().copied().eq(closing.split(' '));
        self.at.unread.first().is_some_and(is_closing) && self.at.unread.split_off_first().is_some()
    }
}

fn matching_close(steps: &[Step], open: usize) -> Option<usize> {
    (open..steps.len()).find(|&end| depth(&steps[open..=end]) == 0)
}

/// How many blocks are open after these steps.
pub(super) fn depth(steps: &[Step]) -> usize {
    steps.iter().fold(0, |depth, step| match step {
        Step::Line => depth,
        Step::Open(_) => depth + 1,
        Step::Close => depth - 1,
    })
}
