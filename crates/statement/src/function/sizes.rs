//! Decides which lists have which lengths, and how each innermost list is laid out.
//!
//! Lists of one length must share a size, or a format would neither pair them up nor shrink them.

use std::collections::BTreeSet;

use twotone_call::{Type, Value};

use super::arguments::{Arguments, Form, Size, safe_name, values_at};
use super::facts::Facts;
use super::notation::lines_of;
use crate::formula::{Cmp, Expr, Head};

/// A longer row stays a list.
const MAX_ROW: i128 = 8;
/// Rows up to this long are taken for pairs and triples, even if no position is named.
const MAX_TUPLE: i128 = 3;

/// An argument and a level of lists in it. Its strings are one level deeper than its lists.
type Axis = (usize, usize);

struct Sizer<'a> {
    arguments: &'a mut Arguments,
    samples: &'a [Vec<Value>],
}

pub(super) fn settle(arguments: &mut Arguments, facts: &Facts, samples: &[Vec<Value>]) {
    let mut sizer = Sizer { arguments, samples };
    let stated = Vec::from_iter(facts.stated());
    let equalities = Vec::from_iter(facts.stated().chain(&facts.hints).flat_map(equalities));
    // A name is the best size, since other limits use it.
    for wants_count in [true, false] {
        for (left, right) in &equalities {
            let size = sizer.size_in(right).filter(|it| it.count.is_some() == wants_count);
            sizer.axis_of(left).zip(size).map(|(axis, size)| sizer.set(axis, size));
        }
    }
    sizer.name_the_only_length(&stated);
    for (left, right) in &equalities {
        sizer.tie(left, right);
    }
    let parts = Vec::from_iter(stated.iter().flat_map(|it| it.parts()));
    let measured = BTreeSet::from_iter(parts.iter().filter_map(|it| sizer.axis_of(it)));
    if samples.len() > 1 {
        sizer.pair_up(facts);
    }
    for index in 0..sizer.arguments.0.len() {
        sizer.follow_samples(index, &measured);
        sizer.choose_form(index, &parts, &measured);
    }
}

/// Each pair of terms that a fact makes equal, both ways round.
fn equalities(fact: &Expr) -> Vec<(&Expr, &Expr)> {
    let links = fact.links().into_iter().flatten().filter(|link| link.1 == Cmp::Eq);
    let sides = links.map(|(left, _, right)| (left.flat(&Head::List), right.flat(&Head::List)));
    let mut pairs = Vec::new();
    for (lefts, rights) in sides {
        pairs
            .extend(lefts.iter().flat_map(|&a| rights.iter().flat_map(move |&b| [(a, b), (b, a)])));
    }
    pairs
}

impl Sizer<'_> {
    fn axis_of(&self, term: &Expr) -> Option<Axis> {
        let Some(("len", [place])) = term.as_call() else { return None };
        let (index, level) = (self.arguments.find(place.stem()?)?, place.args.len());
        let argument = &self.arguments.0[index];
        (level < argument.sizes.len() + usize::from(argument.item == Type::Text))
            .then_some((index, level))
    }

    /// A constant, or a term like `2 * n - 1` whose name is a whole number or is new.
    fn size_in(&self, term: &Expr) -> Option<Size> {
        let names = BTreeSet::from_iter(term.parts().filter_map(Expr::stem));
        let [at_0, at_1, at_2] =
            [0, 1, 2].map(|count| term.evaluate(&|_| Some(count)).filter(|it| it.abs() < 1 << 30));
        let (offset, factor) = (at_0?, at_1? - at_0?);
        let Some(name) = names.first() else { return Some(Size::fixed(offset)) };
        let count = match self.arguments.find(name).map(|it| &self.arguments.0[it]) {
            Some(argument) => argument.is_whole_number().then(|| argument.name.clone())?,
            None => safe_name(name),
        };
        let is_linear = names.len() == 1 && factor > 0 && at_2? - at_1? == factor;
        is_linear.then(|| Size { factor, offset, ..Size::counted_by(count) })
    }

    fn settled(&self, (index, level): Axis) -> Option<Size> {
        self.arguments.0[index].size(level).filter(|it| it.is_settled).cloned()
    }

    /// Gives an axis its size, unless it has one or the samples disagree.
    fn set(&mut self, (index, level): Axis, size: Size) -> bool {
        let (mut changed, is_free) =
            (self.arguments.clone(), self.settled((index, level)).is_none());
        match changed.0[index].sizes.get_mut(level) {
            Some(own) => *own = size,
            None => changed.0[index].length = Some(size),
        }
        let fits = is_free && self.samples.iter().all(|it| lines_of(&changed, it).is_ok());
        if fits {
            *self.arguments = changed;
        }
        fits
    }

    fn make_even(&mut self, axis: Axis) -> bool {
        self.set(axis, Size::counted_by(self.arguments.0[axis.0].own_count(axis.1)))
    }

    /// `len(a) = len(b) + 1`
    fn tie(&mut self, left: &Expr, right: &Expr) -> Option<()> {
        let (other, shift) = right.split_constant();
        let (axis, other) = (self.axis_of(left)?, self.axis_of(other?)?);
        if self.settled(axis).is_none() {
            self.make_even(other);
        }
        let size = self.settled(other)?;
        self.set(axis, Size { offset: size.offset + shift, ..size }).then_some(())
    }

    /// Limits may speak of `n` where only the story says that it is the length of the lists.
    fn name_the_only_length(&mut self, stated: &[&Expr]) {
        let is_used = stated.iter().flat_map(|it| it.parts()).any(|it| it.bare_name() == Some("n"));
        if !is_used || self.arguments.head().contains(&"n") {
            return;
        }
        let has_length = |&index: &usize| {
            let argument = &self.arguments.0[index];
            (!argument.sizes.is_empty() || argument.item == Type::Text)
                && self.settled((index, 0)).is_none()
        };
        let (lists, before) = (
            Vec::from_iter((0..self.arguments.0.len()).filter(has_length)),
            self.arguments.clone(),
        );
        if !lists.into_iter().all(|index| self.set((index, 0), Size::counted_by("n".into()))) {
            *self.arguments = before;
        }
    }

    /// Lists have one length if they do in every sample, and no limit that was read says more.
    fn pair_up(&mut self, facts: &Facts) {
        let read = facts.limits.iter().filter(|it| it.is_whole).flat_map(|it| &it.facts);
        let measured =
            BTreeSet::from_iter(read.flat_map(Expr::parts).filter_map(|it| self.axis_of(it)));
        let lists = self.arguments.0.iter().enumerate();
        let lists = lists.filter(|(_, it)| !it.sizes.is_empty() && !it.is_tree());
        let free = lists.map(|(index, _)| (index, 0));
        let free =
            Vec::from_iter(free.filter(|it| !measured.contains(it) && self.settled(*it).is_none()));
        for &[first, second] in free.array_windows() {
            self.make_even(first);
            if let Some(size) = self.settled(first) {
                self.set(second, size);
            }
        }
    }

    /// Statements often leave it unsaid that a grid is a rectangle, or that its rows are pairs.
    fn follow_samples(&mut self, index: usize, measured: &BTreeSet<Axis>) {
        let argument = &self.arguments.0[index];
        let deepest = argument.sizes.len() + usize::from(argument.item == Type::Text);
        for level in usize::from(!argument.sizes.is_empty() || argument.item != Type::Text)..deepest
        {
            let length = |it: &Value| {
                it.as_array().map(Vec::len).or(it.as_str().map(|it| it.chars().count()))
            };
            let seen = self.samples.iter().flat_map(|it| values_at(&it[index], level));
            let lengths = Vec::from_iter(seen.filter_map(length));
            let Some(&first) = lengths.first() else { continue };
            let is_string = level == self.arguments.0[index].sizes.len();
            let is_usual = if is_string { first == 1 } else { first as i128 <= MAX_TUPLE };
            let is_constant = is_usual && !measured.contains(&(index, level));
            // A single row is a rectangle by chance.
            let has_rows = lengths.len() > self.samples.len() + usize::from(is_string);
            if !(is_constant && self.set((index, level), Size::fixed(first as i128))) && has_rows {
                self.make_even((index, level));
            }
        }
    }

    fn choose_form(&mut self, index: usize, parts: &[&Expr], measured: &BTreeSet<Axis>) {
        let own = parts
            .iter()
            .filter(|it| it.stem().and_then(|it| self.arguments.find(it)) == Some(index));
        let depth = self.arguments.0[index].sizes.len();
        let has_positions = own
            .filter_map(|it| it.args.get(depth.checked_sub(1)?))
            .any(|it| it.constant().is_some());
        let argument = &mut self.arguments.0[index];
        let Some(last) = argument.sizes.last().filter(|_| !argument.is_tree()) else { return };
        let is_tuple = depth == 2 && argument.sizes[0].count.is_some();
        let has_letters = argument.length.as_ref().and_then(Size::constant) == Some(1);
        argument.form = match last.constant() {
            Some(1..=MAX_ROW) if has_positions => Form::Row,
            _ if has_letters && (depth > 1 || !measured.contains(&(index, depth))) => Form::Letters,
            Some(1..=MAX_TUPLE) if is_tuple => Form::Row,
            _ => Form::Plain,
        };
    }
}
