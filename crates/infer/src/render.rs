//! The text of a draft.

use twotone_text::{Message, message};

use crate::domain::{Basis, End, Kind};
use crate::draft::{Draft, Effect, Rule, Support};
use crate::layout::{BlockId, Length, Node, ROOT, Repeat, Role, VarId};
use crate::pattern::{Pattern, class_text, quote};

/// A line that several variables can share, as in `1 <= N, M <= 500`.
struct Bounds {
    before: String,
    names: String,
    after: String,
}

impl Draft<'_> {
    pub(crate) fn text(&self) -> String {
        self.block_lines(ROOT, &self.layout.nodes).into_iter().map(|line| line + "\n").collect()
    }

    fn block_lines(&self, block: BlockId, nodes: &[Node]) -> Vec<String> {
        let mut lines: Vec<_> = nodes.iter().flat_map(|node| self.node_lines(node)).collect();
        let mut rules = if block == ROOT { self.domain_lines() } else { Vec::new() };
        let is_merged = |rule: &Rule| {
            self.vars().any(|var| self.cap(var).is_some_and(|cap| std::ptr::eq(cap, rule)))
        };
        let own = self.rules.iter().filter(|rule| rule.block == block && !is_merged(rule));
        rules.extend(own.map(rule_line));
        if !rules.is_empty() {
            lines.push("where".to_owned());
        }
        lines.extend(rules);
        lines
    }

    fn node_lines(&self, node: &Node) -> Vec<String> {
        let (head, body) = match node {
            Node::Line(vars) if vars.is_empty() => return vec![quote("")],
            Node::Line(vars) => return vec![self.line(None, vars)],
            Node::Either(branches) => {
                let lines = branches.iter().map(|(keyword, vars)| self.line(Some(keyword), vars));
                ("either:".to_owned(), lines.collect())
            }
            Node::Block(block, nodes) => (self.head(*block), self.block_lines(*block, nodes)),
        };
        match &body[..] {
            [first, rest @ ..]
                if rest.is_empty()
                    || first == "either:" && rest.iter().all(|it| it.starts_with(' ')) =>
            {
                [format!("{head} {first}")].into_iter().chain(rest.iter().cloned()).collect()
            }
            _ => [head].into_iter().chain(body.iter().map(|line| format!("    {line}"))).collect(),
        }
    }

    fn line(&self, keyword: Option<&str>, vars: &[VarId]) -> String {
        let fields = vars.iter().map(|&var| {
            let about = &self.layout.vars[var];
            match about.role {
                Role::List(it) => format!("{}[{}]", about.name, self.length_text(it, about.block)),
                _ => about.name.clone(),
            }
        });
        keyword.map(quote).into_iter().chain(fields).collect::<Vec<_>>().join(" ")
    }

    fn head(&self, block: BlockId) -> String {
        let (blocks, vars) = (&self.layout.blocks, &self.layout.vars);
        let lists = vars.iter().filter(|var| var.block == block).filter_map(|var| var.length());
        let inner =
            blocks.iter().filter(|it| it.parent == Some(block)).filter_map(|it| it.length());
        let is_numbered =
            blocks[block].passes.is_some() || lists.chain(inner).any(Length::uses_pass);
        let head = match &blocks[block].repeat {
            Repeat::Times(length) => {
                format!("{} times", self.length_text(*length, blocks[block].parent.unwrap_or(ROOT)))
            }
            Repeat::Until(closing) => {
                format!("until {}", closing.as_deref().map_or("EOF".into(), quote))
            }
        };
        if is_numbered { format!("{head} as {}:", self.pass_name(block)) } else { head + ":" }
    }

    /// The rule that stands in for the upper bound of a number.
    fn cap(&self, var: VarId) -> Option<&Rule> {
        let domain = &self.domains[var];
        let follows = domain.basis[End::High as usize] == Basis::Implied && domain.is_whole();
        let caps = |rule: &&Rule| rule.claim().effect == Effect::Caps(var) && rule.block == ROOT;
        self.rules.iter().find(caps).filter(|_| follows && self.has_range(var))
    }

    fn domain_lines(&self) -> Vec<String> {
        let mut lines = Vec::<Bounds>::new();
        for bounds in self.vars().filter_map(|var| self.bounds(var)) {
            match lines.iter_mut().find(|it| it.before == bounds.before && it.after == bounds.after)
            {
                Some(line) => line.names += &format!(", {}", bounds.names),
                None => lines.push(bounds),
            }
        }
        lines.into_iter().map(|line| line.before + &line.names + &line.after).collect()
    }

    fn bounds(&self, var: VarId) -> Option<Bounds> {
        let (about, domain) = (&self.layout.vars[var], &self.domains[var]);
        let [least, most] = domain.range.map(|value| domain.value_text(value));
        let mut guessed = domain.basis.map(Basis::is_guess);
        let (before, after) = match (&domain.kind, about.role, self.cap(var)) {
            _ if self.is_member(var) => return None,
            (Kind::String(Pattern::Free { rest, .. }), Role::Sized(length), _) => {
                let length = self.length_text(length, about.block);
                (String::new(), format!(" in {}{{{length}}}", class_text(rest)))
            }
            // Its pattern alone would allow twice the length.
            (Kind::String(pattern @ Pattern::Sentence { .. }), ..) => {
                let (pattern, length) = (pattern.text(domain.range), self.measure(var));
                (String::new(), format!(" in {pattern}, {least} <= {length} <= {most}"))
            }
            (Kind::String(pattern), ..) => {
                (String::new(), format!(" in {}", pattern.text(domain.range)))
            }
            _ if !self.has_range(var) => return None,
            (_, Role::Passes, _) => {
                guessed[0] = false;
                (String::new(), format!(" <= {most}"))
            }
            (.., Some(cap)) => {
                (format!("{least} <= "), cap.claim().text.strip_prefix(&about.name)?.to_owned())
            }
            _ => (format!("{least} <= "), format!(" <= {most}")),
        };
        let comment = match (guessed, self.has_range(var)) {
            ([false, false], _) => Message::default(),
            (_, false) => guess(),
            ([true, true], _) => message!("  # guess: both limits", "  # 추측: 상한과 하한"),
            ([true, false], _) => message!("  # guess: the lower limit", "  # 추측: 하한"),
            ([false, true], _) => message!("  # guess: the upper limit", "  # 추측: 상한"),
        };
        Some(Bounds { before, names: about.name.clone(), after: after + &comment })
    }
}

fn rule_line(rule: &Rule) -> String {
    let comment = match rule.support {
        Support::Examples => guess(),
        Support::Validator => Message::default(),
        Support::Crashes => message!(
            "  # guess: the reference crashes without it",
            "  # 추측: 이 규칙이 없으면 정답 프로그램이 비정상 종료합니다"
        ),
    };
    format!("{}{comment}", rule.claim().text)
}

fn guess() -> Message {
    message!("  # guess", "  # 추측")
}
