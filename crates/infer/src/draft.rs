//! A description in the making: a layout, a domain for each variable, and rules.

use crate::domain::{Basis, Domain, End, Kind};
use crate::layout::{BlockId, Column, Layout, Length, ROOT, Role, VarId};
use twotone_format::Format;

const SMALL_SIZE: i128 = 50;

/// One statement in the language.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Claim {
    pub(crate) text: String,
    pub(crate) effect: Effect,
}

/// What a claim means for the range of a variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Effect {
    None,
    /// Its text starts with the variable and bounds it from above.
    Caps(VarId),
    /// Values are this far apart.
    Spaces(VarId, i128),
    /// The ends of edges need no other bounds, and the number of vertices is a size.
    Graph {
        ends: [VarId; 2],
        vertices: VarId,
    },
    /// It takes the values of an earlier list, and perhaps the numbers of its positions.
    Member {
        var: VarId,
        list: VarId,
        has_numbers: bool,
    },
}

impl Claim {
    pub(crate) fn new(text: String) -> Self {
        Self { text, effect: Effect::None }
    }
}

/// A claim in force, and weaker ones to fall back on.
#[derive(Clone, Debug)]
pub(crate) struct Rule {
    /// The block whose `where` holds it.
    pub(crate) block: BlockId,
    pub(crate) vars: Vec<VarId>,
    /// Strongest first, and never empty.
    pub(crate) claims: Vec<Claim>,
    pub(crate) support: Support,
}

/// What speaks for the first claim of a rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Support {
    /// No valid input has broken it.
    Examples,
    /// The validator refuses the inputs that break it.
    Validator,
    /// The reference crashes on inputs that break it.
    Crashes,
}

impl Rule {
    pub(crate) fn new(block: BlockId, vars: &[VarId], claims: Vec<Claim>) -> Self {
        Self { block, vars: vars.to_vec(), claims, support: Support::Examples }
    }

    pub(crate) fn is_confirmed(&self) -> bool {
        self.support == Support::Validator
    }

    pub(crate) fn claim(&self) -> &Claim {
        &self.claims[0]
    }
}

#[derive(Clone)]
pub(crate) struct Draft<'a> {
    pub(crate) layout: &'a Layout,
    pub(crate) domains: Vec<Domain>,
    pub(crate) rules: Vec<Rule>,
}

impl<'a> Draft<'a> {
    pub(crate) fn compile(&self) -> Option<Format> {
        Format::parse(&self.text()).ok()
    }

    pub(crate) fn reads(&self, texts: &[impl AsRef<str>]) -> bool {
        self.compile().is_some_and(|it| texts.iter().all(|text| it.read(text.as_ref()).is_ok()))
    }

    pub(crate) fn vars(&self) -> std::ops::Range<VarId> {
        0..self.domains.len()
    }

    pub(crate) fn name(&self, var: VarId) -> &'a str {
        &self.layout.vars[var].name
    }

    /// What the range of a variable bounds: its value, or its length.
    pub(crate) fn measure(&self, var: VarId) -> String {
        let name = self.name(var);
        if self.domains[var].is_number() { name.to_owned() } else { format!("len({name})") }
    }

    pub(crate) fn length_text(&self, length: Length<VarId>, block: BlockId) -> String {
        length.text(&self.pass_name(block), |var| self.name(var))
    }

    pub(crate) fn pass_name(&self, block: BlockId) -> String {
        let passes = self.layout.blocks[block].passes;
        passes.map_or_else(|| format!("i{block}"), |var| self.name(var).to_owned())
    }

    /// Whether the description states the range of a variable.
    pub(crate) fn has_range(&self, var: VarId) -> bool {
        match &self.domains[var].kind {
            _ if self.is_member(var) => false,
            Kind::String(_) if matches!(self.layout.vars[var].role, Role::Sized(_)) => false,
            Kind::String(pattern) => pattern.stretches(),
            Kind::Number { .. } => !self
                .effects()
                .any(|it| matches!(it, Effect::Graph { ends, .. } if ends.contains(&var))),
        }
    }

    /// Whether a wider range makes for longer inputs.
    pub(crate) fn is_size(&self, var: VarId) -> bool {
        self.layout.is_size(var)
            || !self.domains[var].is_number()
            || self
                .effects()
                .any(|it| matches!(it, Effect::Graph { vertices, .. } if vertices == var))
    }

    /// Whether a variable has several values in one pass of `block`.
    pub(crate) fn repeats_in(&self, var: VarId, block: BlockId) -> bool {
        let var = &self.layout.vars[var];
        var.block != block || matches!(var.role, Role::List(_))
    }

    pub(crate) fn effects(&self) -> impl Iterator<Item = Effect> {
        self.rules.iter().map(|rule| rule.claim().effect)
    }

    pub(crate) fn with_rules(&self, rules: Vec<Rule>) -> Self {
        Self { layout: self.layout, domains: self.domains.clone(), rules }
    }

    pub(crate) fn require(&mut self, block: BlockId, text: String) {
        self.rules.push(Rule {
            support: Support::Validator,
            ..Rule::new(block, &[], vec![Claim::new(text)])
        });
    }

    /// Demands that an input hold a value of `var`.
    pub(crate) fn require_presence(&mut self, var: VarId) {
        let about = &self.layout.vars[var];
        let blocks = self.layout.outwards(about.block).filter(|&block| block != ROOT);
        let lengths = blocks.filter_map(|block| self.layout.blocks[block].length());
        for length in Vec::from_iter(lengths.chain(about.length())) {
            if !length.uses_pass() && !length.numbers().is_empty() {
                self.require(ROOT, format!("{} >= 1", self.length_text(length, ROOT)));
            }
        }
        if let Some(keyword) = &about.branch {
            self.require(ROOT, format!("count({}) >= 1", crate::pattern::quote(keyword)));
        }
    }

    /// The same, with values no further from zero than in the examples.
    ///
    /// Its inputs are short, and do not run into a limit on a total that is yet to be found.
    pub(crate) fn like_examples(&self) -> Self {
        let mut narrow = self.clone();
        for domain in &mut narrow.domains {
            let ([least, most], shown) = (domain.range, domain.shown);
            domain.confine([least.max(shown[0].min(0)), most.min(shown[1].max(0))]);
        }
        narrow
    }

    /// The same, with sizes small enough for the generator to fail quickly.
    pub(crate) fn small(&self) -> Self {
        let mut small = self.clone();
        for var in self.vars().filter(|&var| self.is_size(var)) {
            let [least, most] = self.domains[var].range;
            small.domains[var].confine([least, most.min(least + SMALL_SIZE)]);
        }
        small
    }

    /// Widens every range to cover valid inputs.
    pub(crate) fn cover(&mut self, columns: &[Column<'_>]) {
        self.domains.iter_mut().zip(columns).for_each(|(domain, column)| domain.cover(column));
        self.cover_members(columns);
    }

    /// Whether any value is free to change.
    pub(crate) fn varies(&self) -> bool {
        self.domains.iter().any(|it| !it.is_number() || it.range[0] < it.range[1])
    }

    /// Whether no upper limit is a guess.
    pub(crate) fn has_known_limits(&self) -> bool {
        let mut ranged = self.vars().filter(|&var| self.has_range(var));
        ranged.all(|var| !self.domains[var].basis[End::High as usize].is_guess())
    }

    /// Whether nothing yet stands against a wider range.
    pub(crate) fn is_open(&self, var: VarId, end: End) -> bool {
        self.has_range(var)
            && matches!(self.domains[var].basis[end as usize], Basis::Seen | Basis::Implied)
    }
}
