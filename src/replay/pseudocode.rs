//! The running strategy as pseudocode, and the current step as the machine does it.

use super::Moment;
use super::grounds::opposition;
use crate::csp::{Domain, Var};
use crate::trace::{Event, Inference, Reason, Trace, VarOrder};
use std::ops::Range;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    None,
    SetUp,
    Choose,
    Assign,
    Prune,
    AllDifferent,
    DeadEnd,
    Undo,
    Jump,
    Solved,
}

pub struct Pseudocode {
    /// Each line, and whether it is being carried out.
    pub lines: Vec<(String, bool)>,
}

impl Pseudocode {
    pub fn at(trace: &Trace, moment: &Moment) -> Self {
        let strategy = trace.strategy.unwrap_or_default();
        let choose = match trace.strategy.map(|strategy| strategy.order) {
            None => "cell = any unassigned",
            Some(VarOrder::Naive) => "cell = first unassigned",
            Some(VarOrder::Mrv) => "cell = fewest values left",
            Some(VarOrder::MrvDegree) => "cell = fewest, by degree",
            Some(VarOrder::Wdeg) => "cell = least size/weight",
        };
        let has_unary = trace.csp().constraints().any(|id| trace.csp().scope(id).len() == 1);
        let (set_up, values, infer): (_, _, &[_]) = match strategy.inference {
            Inference::Bt => (
                has_unary.then_some("first, prune by unaries"),
                if trace.problem.board().is_some() { "for value in 1..N:" } else { "for value in domain(cell):" },
                &[("  if it clashes: dead end", Role::DeadEnd)],
            ),
            Inference::Fc => (
                Some(if strategy.sweeps > 0 {
                    "first, visit every cell"
                } else if has_unary {
                    "first, unaries and givens"
                } else {
                    "first, prune by givens"
                }),
                "for value in domain(cell):",
                &[
                    ("  for other in neighbours:", Role::None),
                    ("    domain(other) &= mask", Role::Prune),
                    ("    if empty: dead end", Role::DeadEnd),
                ],
            ),
            Inference::Mac | Inference::Gac => (
                Some("first, propagate"),
                "for value in domain(cell):",
                &[
                    ("  until nothing changes:", Role::None),
                    ("    revise an arc", Role::Prune),
                    ("    filter all-different", Role::AllDifferent),
                    ("    if empty: dead end", Role::DeadEnd),
                ],
            ),
        };
        let values = if strategy.lcv { "for value in LCV order:" } else { values };
        let has_set_up = has_unary
            || strategy.inference.cascades()
            || trace.problem.board().is_some()
            || trace.csp().givens().next().is_some();
        let mut lines: Vec<_> = set_up.filter(|_| has_set_up).map(|line| (line, Role::SetUp)).into_iter().collect();
        lines.extend([("if board is full: solved", Role::Solved), (choose, Role::Choose), (values, Role::None)]);
        lines.push(("  assign(cell, value)", Role::Assign));
        lines.extend(infer.iter().filter(|line| line.1 != Role::AllDifferent || strategy.inference == Inference::Gac));
        lines.extend([("  else search deeper", Role::None), ("  undo(cell)", Role::Undo)]);
        lines.extend(strategy.cbj.then_some(("  if blameless: jump back", Role::Jump)));
        let (noun, full) =
            if trace.problem.board().is_some() { ("cell", "board is full") } else { ("var", "all assigned") };
        let first_try = moment.before.failed_under(moment.before.path.len()).is_empty();
        let lit = |role| match moment.event {
            None => false,
            Some(Event::Prune { .. } | Event::Wipeout { .. }) if moment.after.counts.nodes == 0 => role == Role::SetUp,
            Some(Event::Assign { steered, .. }) => {
                role == Role::Assign || role == Role::Choose && first_try && !steered
            }
            Some(Event::Prune { reason: Reason::Hall { .. } | Reason::HiddenSingle { .. }, .. }) => {
                role == Role::AllDifferent
            }
            Some(Event::Prune { .. }) => role == Role::Prune,
            Some(Event::Wipeout { .. } | Event::Conflict { .. }) => role == Role::DeadEnd,
            Some(Event::Backtrack { jumped, .. }) => role == Role::Undo || role == Role::Jump && jumped,
            Some(Event::Solution) => role == Role::Solved,
        };
        Self {
            lines: lines
                .into_iter()
                .map(|(text, role)| (text.replace("cell", noun).replace("board is full", full), lit(role)))
                .collect(),
        }
    }

    /// At most `count` lines, with the last lit one near their middle.
    pub fn around_lit(&self, count: usize) -> Range<usize> {
        let lit = self.lines.iter().rposition(|line| line.1).unwrap_or(0);
        let start = lit.saturating_sub(count / 2).min(self.lines.len().saturating_sub(count));
        start..self.lines.len().min(start + count)
    }
}

/// `before AND mask = after`, or `OR` where values come back.
pub struct BitOperation {
    pub var: Var,
    /// The values that it has a bit for.
    pub full: Domain,
    pub before: Domain,
    /// Such as `AND not 3`.
    pub label: String,
    pub mask: Domain,
    pub after: Domain,
}

impl BitOperation {
    pub fn at(trace: &Trace, moment: &Moment) -> Option<Self> {
        let (event, problem) = (moment.event?, &trace.problem);
        let var = event.var()?;
        let full = trace.csp().declared[var];
        if let Event::Wipeout { .. } = event {
            // The operation worth seeing is the one that emptied the variable.
            let last = Moment::at(trace, moment.before.step);
            if matches!(last.event, Some(Event::Prune { var: pruned, .. }) if pruned == var) {
                return Self::at(trace, &last);
            }
        }
        let (before, after) = (moment.before.domain(var), moment.after.domain(var));
        let (label, mask) = match event {
            Event::Assign { value, .. } if before.contains(value) => {
                (format!("AND only {}", problem.value(value)), after)
            }
            Event::Assign { value, .. } => (format!("set to {}", problem.value(value)), after),
            Event::Prune { values, reason, .. } => {
                let ruled_out = reason.rules_out(var, &trace.network, &moment.before);
                // A log may spread one mask over several lines.
                let whole = ruled_out & before == values & before && !ruled_out.is_empty();
                let mask = full - if whole { ruled_out } else { values };
                let relation = reason.source().map(|source| trace.network.relation(source, var)).unwrap_or_default();
                let label = match (reason, relation.is_less(), relation.is_greater()) {
                    (Reason::Arc(_), true, false) if whole => {
                        format!("above {}", problem.list(ruled_out.max().into_iter().collect()))
                    }
                    (Reason::Arc(_), false, true) if whole => {
                        format!("below {}", problem.list(ruled_out.min().into_iter().collect()))
                    }
                    (Reason::HiddenSingle { value, .. }, ..) if whole => format!("only {}", problem.value(value)),
                    _ if (full - mask).has_several() => "mask".to_owned(),
                    _ => format!("not {}", problem.list(values)),
                };
                (format!("AND {label}"), mask)
            }
            Event::Backtrack { .. } if before.is_within(after) => ("OR saved".to_owned(), after),
            Event::Backtrack { .. } => ("restore".to_owned(), after),
            Event::Conflict { other, .. } => {
                let is_about_other =
                    |reason: &Reason| var == other || reason.witnesses(var, &trace.network).contains(&other);
                let opposition =
                    opposition(&trace.network, &moment.before, var).filter(|entry| is_about_other(&entry.0));
                let mask = opposition.fold(full, |mask, entry| mask - entry.1);
                return Some(Self {
                    var,
                    full,
                    before,
                    label: format!("AND fits {}", problem.name(other)),
                    mask,
                    after: before & mask,
                });
            }
            Event::Wipeout { .. } | Event::Solution => ("AND any".to_owned(), full),
        };
        Some(Self { var, full, before, label, mask, after })
    }
}
