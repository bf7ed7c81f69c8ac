//! The textbook's forward-checking table: a row for each assignment, with the domains after it.

use super::after_node;
use crate::csp::{Csp, Domain, Var};
use crate::problem::Problem;
use crate::rules::is_dead_end;
use crate::trace::{Choice, Position, Step, Trace};
use crate::words::join;
use std::ops::RangeInclusive;

pub struct DomainTable {
    /// The variables that are not given.
    pub columns: Vec<Var>,
    pub rows: Vec<TableRow>,
}

pub struct TableRow {
    /// The row's label, which is `start` for the set-up and otherwise the assignment.
    pub label: String,
    pub entries: Vec<DomainEntry>,
    pub dead_end: bool,
}

pub struct DomainEntry {
    pub domain: Domain,
    pub assigned: bool,
    /// Whether this row's assignment has changed the entry.
    pub changed: bool,
}

impl DomainEntry {
    /// `1 3 4` for a domain, `=3` for an assigned variable, `empty` for a wipe-out.
    pub fn text(&self, problem: &Problem, separator: &str, empty: &str) -> String {
        let values = join(problem.values(self.domain), separator);
        if self.assigned {
            format!("={values}")
        } else if self.domain.is_empty() {
            empty.to_owned()
        } else {
            values
        }
    }
}

fn label(problem: &Problem, choice: Option<&Choice>) -> String {
    choice.map_or("start".to_owned(), |choice| problem.assignment(choice.var, choice.value))
}

impl DomainTable {
    /// The numbers of the nodes made within `steps`. Node 0 is the set-up.
    pub fn nodes(trace: &Trace, steps: &RangeInclusive<Step>) -> RangeInclusive<u64> {
        let made_by = |step| trace.events.seek(step).counts.nodes;
        let first = made_by(steps.start().saturating_sub(1)) + u64::from(made_by(*steps.start()) > 0);
        first..=made_by(*steps.end())
    }

    /// Whether a table of the whole puzzle fits on a card.
    pub fn suits(csp: &Csp) -> bool {
        let open = csp.vars.iter().filter(|&var| csp.given(var).is_none());
        (1..=16).contains(&csp.unknowns()) && open.map(|var| csp.declared[var].len()).sum::<usize>() <= 96
    }

    /// A row for the set-up and for each assignment in force, the last as far as it has come.
    pub fn of_path(trace: &Trace, board: &Position) -> Self {
        let is_variable = |&var: &Var| trace.givens_are_variables || trace.csp().given(var).is_none();
        let columns: Vec<Var> = trace.csp().vars.iter().filter(is_variable).collect();
        let row = |depth: usize| {
            let choice = depth.checked_sub(1).map(|index| board.path[index]);
            let steps =
                choice.map_or(0, |choice| choice.step)..board.path.get(depth).map_or(Step::MAX, |next| next.step);
            let entry = |&var: &Var| match board.choice_of(var).filter(|own| own.step < steps.end) {
                Some(own) => {
                    DomainEntry { domain: Domain::only(own.value), assigned: true, changed: own.step == steps.start }
                }
                None => {
                    let losses = || board.trail.iter().filter(|loss| loss.var == var && loss.step < steps.end);
                    let domain = losses().fold(trace.csp().first_domain(var), |domain, loss| domain - loss.values);
                    DomainEntry { domain, assigned: false, changed: losses().any(|loss| steps.contains(&loss.step)) }
                }
            };
            let entries: Vec<DomainEntry> = columns.iter().map(entry).collect();
            TableRow {
                label: label(&trace.problem, choice.as_ref()),
                dead_end: entries.iter().any(|entry| entry.domain.is_empty()),
                entries,
            }
        };
        Self { rows: (0..=board.path.len()).map(row).collect(), columns }
    }

    pub fn new(trace: &Trace, nodes: RangeInclusive<u64>) -> Self {
        let columns: Vec<Var> = trace.events.seek(0).open_vars().collect();
        let row = |node| {
            let step = after_node(trace, node);
            let board = trace.events.seek(step);
            let choice = if node > 0 { board.path.last() } else { None };
            let before = trace.events.seek(choice.map_or(0, |choice| choice.step - 1));
            let entry = |&var: &Var| DomainEntry {
                domain: board.domain(var),
                assigned: !board.is_open(var),
                changed: board.changes(var) != before.changes(var),
            };
            TableRow {
                label: label(&trace.problem, choice),
                entries: columns.iter().map(entry).collect(),
                dead_end: board.counts.dead_ends() > before.counts.dead_ends() && is_dead_end(trace, &board),
            }
        };
        Self { rows: nodes.map(row).collect(), columns }
    }
}
