//! Chooses a few inputs to keep as test data.
//!
//! A search can afford thousands of inputs that are alike, and ten files cannot. So large inputs
//! are the search's own, the most telling first, and each small one is the pick of several.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use twotone_format::{Size, seeded};
use twotone_problem::Case;
use twotone_text::{Error, Message, Result, message};

use crate::draw::{draw_at_limits, is_at_limits};
use crate::{Expected, Session, Wait, draw, fingerprint};

/// The sizes of a mixed set, in rotation.
const MIX: [Size; 8] = [
    Size::Tiny,
    Size::Medium,
    Size::Max,
    Size::Tiny,
    Size::Max,
    Size::Medium,
    Size::Tiny,
    Size::Medium,
];

/// How often an input is drawn again if it is rejected, and if it is only a repeat.
const MAX_DRAWS: u64 = 500;
const MAX_DRAWS_FOR_NOVELTY: u64 = 20;

/// How many valid inputs a small one is picked from.
const CANDIDATES: usize = 12;

/// Valid inputs with their answers, each new if the problem has enough.
pub struct Sampler<'a> {
    session: &'a Session<'a>,
    seed: u64,
    /// By size.
    drawn: [u64; 3],
    taken: HashSet<u128>,
    /// How often each answer has been taken.
    answers: HashMap<u128, u32>,
    /// Whether an input at the limits was wanted, and whether one got there.
    limits: Option<bool>,
}

type Answered = (String, Option<Arc<str>>);

impl<'a> Sampler<'a> {
    pub fn new(session: &'a Session<'a>, seed: u64) -> Self {
        let (drawn, taken, answers, limits) = Default::default();
        Self { session, seed, drawn, taken, answers, limits }
    }

    /// Input number `index` of a set of all sizes.
    pub fn mixed(&mut self, index: usize) -> Result<Answered> {
        match Self::size_in_mix(index) {
            Size::Max => self.take(Size::Max, 1, true),
            size => self.take(size, CANDIDATES, false),
        }
    }

    pub fn size_in_mix(index: usize) -> Size {
        MIX[index % MIX.len()]
    }

    /// Takes an input that was found elsewhere, so that it is not drawn as well.
    pub fn include(&mut self, input: String) -> Result<Answered> {
        self.taken.insert(fingerprint(&input));
        Ok(match self.session.expected(&input, Wait::Confirming)? {
            Expected::Answer(answer) => (input, Some(answer)),
            _ => (input, None),
        })
    }

    pub fn of_size(&mut self, size: Size) -> Result<Answered> {
        self.take(size, 1, false)
    }

    /// Whether inputs at the limits were wanted, and none got there.
    pub fn missed_the_limits(&self) -> bool {
        self.limits == Some(false)
    }

    /// Takes the first of some candidates whose answer is new, or else the one with the rarest.
    fn take(&mut self, size: Size, candidates: usize, in_search_order: bool) -> Result<Answered> {
        let mut best: Option<(u32, Answered)> = None;
        for _ in 0..candidates {
            let candidate = self.draw_valid(size, in_search_order)?;
            let uses = candidate
                .1
                .as_deref()
                .and_then(|it| self.answers.get(&fingerprint(it)))
                .copied()
                .unwrap_or(0);
            best = best.filter(|(fewest, _)| *fewest <= uses).or(Some((uses, candidate)));
            if uses == 0 {
                break;
            }
        }
        let (_, (input, answer)) = best.expect("there is at least one candidate");
        self.taken.insert(fingerprint(&input));
        answer.iter().for_each(|it| *self.answers.entry(fingerprint(it)).or_default() += 1);
        Ok((input, answer))
    }

    fn draw_valid(&mut self, size: Size, in_search_order: bool) -> Result<Answered> {
        let (session, mut objection) = (self.session, Message::default());
        for attempt in (0..MAX_DRAWS).take_while(|_| !session.interrupt.is_raised()) {
            if !session.generates() {
                return Err(session.left_out().pop().unwrap_or(
                    Error::new(message!(
                        "the problem has neither a format nor a generator",
                        "문제에 입력 형식도 생성기도 없습니다"
                    ))
                    .with_help(message!(
                        "give a .format file as the PROBLEM, or name a --generator",
                        ".format 파일을 PROBLEM으로 지정하거나 --generator를 붙이세요"
                    )),
                ));
            }
            let index = self.drawn[size as usize];
            self.drawn[size as usize] += 1;
            let rng = &mut seeded(self.seed, (size as u64) << 56 | index);
            let case = if in_search_order {
                draw_at_limits(session, index, rng)
            } else {
                draw(session, size, index, rng)
            };
            let is_wanted = |case: &Case| {
                attempt >= MAX_DRAWS_FOR_NOVELTY || !self.taken.contains(&fingerprint(&case.input))
            };
            let Some(case) = case?.filter(is_wanted) else { continue };
            let answer = match session.expected(&case.input, Wait::Long)? {
                Expected::Answer(answer) => Some(answer),
                Expected::Unknown | Expected::ValidityUnknown => None,
                Expected::Rejected(reason) => {
                    objection = reason;
                    continue;
                }
            };
            if case.origin.is_from_format() && !session.passes_cross_check(&case.input)? {
                objection = crate::cross_check::rejection();
                continue;
            }
            if size == Size::Max {
                self.limits = self.limits.max(Some(is_at_limits(&case)));
            }
            return Ok((case.input, answer));
        }
        Err(Error::new(message!(
            "{MAX_DRAWS} inputs in a row were rejected; the last time, {objection}",
            "입력이 {MAX_DRAWS}번 연속으로 거부되었습니다. 마지막 이유: {objection}"
        ))
        .with_help(message!(
            "state more of the promises in the format, or add a generator",
            "입력 형식에 조건을 더 적거나 생성기를 추가하세요"
        )))
    }
}
