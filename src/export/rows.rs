//! What a run's table holds: the domains after each assignment, AC-3's arcs, or the moves of min-conflicts.

use crate::replay::{ArcRun, DomainEntry, DomainTable, Repair};
use crate::trace::{Event, MoveKind, Step, Trace};
use crate::words::join;
use std::ops::RangeInclusive;

pub enum TableEntry {
    Text(String),
    Domain { values: Vec<String>, are_numbers: bool, assigned: bool, changed: bool },
}

/// The rows of a table, of which the first holds the headings.
pub type Rows = Vec<Vec<TableEntry>>;

fn texts<T: ToString>(texts: impl IntoIterator<Item = T>) -> Vec<TableEntry> {
    texts.into_iter().map(|text| TableEntry::Text(text.to_string())).collect()
}

pub fn has_a_row_for_each_step(trace: &Trace) -> bool {
    trace.arc_rule().is_some() || trace.is_local()
}

pub fn of(trace: &Trace, steps: &RangeInclusive<Step>) -> Rows {
    if !has_a_row_for_each_step(trace) {
        return domains(trace, &DomainTable::new(trace, DomainTable::nodes(trace, steps)));
    }
    let problem = &trace.problem;
    let mut board = trace.events.seek(steps.start().saturating_sub(1));
    let mut arcs = ArcRun::at(trace, board.step);
    let mut rows = vec![if arcs.is_some() {
        texts(["step", "arc", "removed", "added"])
    } else {
        texts(["step", "move", "its conflicts", "total"])
    }];
    for event in trace.events.after(board.step).take((steps.end() - board.step) as usize) {
        if let Some(run) = &mut arcs {
            run.apply(&trace.network, &board, event);
        }
        let row = match (event, &arcs) {
            (_, Some(run)) if event.arc().is_some() => run.rows.last().map(|row| row.texts(trace)),
            (Event::Assign { var, value, .. }, Some(run)) => {
                let added = join(run.added.iter().map(|&arc| problem.arc(&trace.network, arc)), "; ");
                Some([format!("assign {}", problem.assignment(var, value)), String::new(), added])
            }
            (Event::Backtrack { var, .. }, _) => {
                Some([format!("undo {}", problem.name(var)), String::new(), String::new()])
            }
            (Event::Prune { var, values, .. }, Some(_)) => {
                Some([format!("{} alone", problem.name(var)), join(problem.values(values), ", "), String::new()])
            }
            (Event::Move { var, value, broken, kind }, _) => {
                let cost = Repair::conflicts_of(&trace.network, &board, var, value);
                let label = if kind == MoveKind::Restart { "restart: " } else { "" };
                Some([format!("{label}{}", problem.assignment(var, value)), cost.to_string(), broken.to_string()])
            }
            _ => None,
        };
        board.apply(&event);
        if let Some(row) = row {
            rows.push(texts([board.step.to_string()].into_iter().chain(row)));
        }
    }
    rows
}

fn domains(trace: &Trace, table: &DomainTable) -> Rows {
    let problem = &trace.problem;
    let heading = texts(
        ["after".to_owned()]
            .into_iter()
            .chain(problem.names(table.columns.iter().copied()))
            .chain(["result".to_owned()]),
    );
    let entry = |&DomainEntry { domain, assigned, changed }: &DomainEntry| TableEntry::Domain {
        values: problem.values(domain).collect(),
        are_numbers: problem.are_numbers(domain),
        assigned,
        changed,
    };
    let rows = table.rows.iter().map(|row| {
        let result = texts([if row.dead_end { "dead end" } else { "" }]);
        texts([&row.label]).into_iter().chain(row.entries.iter().map(entry)).chain(result).collect()
    });
    [heading].into_iter().chain(rows).collect()
}
