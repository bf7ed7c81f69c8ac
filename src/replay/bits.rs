//! A step as an operation on the bits of one domain.

use super::Moment;
use crate::csp::{Domain, Var};
use crate::rules::opposition;
use crate::trace::{Event, Reason, Trace};

/// `before AND mask = after`, or `OR` where values come back.
pub struct BitOperation {
    pub var: Var,
    /// The values that have a bit in the picture of the operation.
    pub full: Domain,
    pub before: Domain,
    /// The operation in words, such as `AND not 3`.
    pub label: String,
    pub mask: Domain,
    pub after: Domain,
}

impl BitOperation {
    pub fn at(trace: &Trace, moment: &Moment) -> Option<Self> {
        let event = moment.event?;
        let problem = &trace.problem;
        let var = event.var()?;
        let full = trace.csp().declared[var];
        if let Event::Wipeout { .. } = event {
            // The operation worth seeing is the one that emptied the variable.
            let last = Moment::at(trace, moment.before.step);
            if matches!(last.event, Some(Event::Prune { var: pruned, .. }) if pruned == var) {
                return Self::at(trace, &last);
            }
        }
        let before = moment.before.domain(var);
        let after = moment.after.domain(var);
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
                    (Reason::Arc(_) | Reason::Revised(_), true, false) if whole => {
                        format!("above {}", problem.list(ruled_out.max().into_iter().collect()))
                    }
                    (Reason::Arc(_) | Reason::Revised(_), false, true) if whole => {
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
                    opposition(&trace.network, &moment.before, var).filter(|(reason, _)| is_about_other(reason));
                let mask = opposition.fold(full, |mask, (_, forbidden)| mask - forbidden);
                return Some(Self {
                    var,
                    full,
                    before,
                    label: format!("AND fits {}", problem.name(other)),
                    mask,
                    after: before & mask,
                });
            }
            Event::Move { .. } => return None,
            Event::Wipeout { .. } | Event::Revise { .. } | Event::Solution => ("AND any".to_owned(), full),
        };
        Some(Self { var, full, before, label, mask, after })
    }
}
