//! Finds the dialect under which all of a log's first states can be read.

use super::dialect::{Dialect, Key, Layout, is_skipped, picture};
use super::language::{ambiguous_zero, unreadable};
use super::names::{Numbering, OwnNames};
use super::printed::Printed;
use super::records::Record;
use super::state::State;
use crate::csp::{Domain, PerVar, Var};
use crate::input::InputError;
use crate::problem::Problem;
use crate::problem::formats::Base;
use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::sync::Arc;

/// A dialect, and the first states as it reads them.
pub struct Settled {
    pub dialect: Dialect,
    pub states: Vec<State>,
}

/// `problems` has two entries if the heading does not tell where its rows count from.
pub fn settle(head: &[&Record], problems: &[Arc<Problem>], base: Option<Base>) -> Result<Settled, InputError> {
    let prints = head.iter().filter_map(|record| record.values.as_deref()).filter(|values| !is_skipped(values));
    let prints: Vec<&[Printed]> = prints.collect();
    let Some(first) = prints.first() else {
        let (line, text) = head.first().map_or((1, ""), |record| (record.line, record.text.as_str()));
        return Err(unreadable(line, text, "no state holds an assignment or domains"));
    };
    let layouts = layouts(&prints);
    let mut dialects: Vec<Dialect> =
        problems.iter().flat_map(|problem| dialects(problem, &layouts, first, base)).collect();
    dialects.sort_by_cached_key(|dialect| Reverse(givens_in_place(dialect, head)));
    // The error to report is that of the dialect that got furthest, by its line and then by the names on that line.
    let mut furthest: Option<(InputError, bool)> = None;
    for dialect in dialects {
        match read(dialect.clone(), head) {
            Ok(settled) => return checked(with_likelier_queens(settled, head)),
            Err(error) => {
                let record = head.iter().find(|record| Some(record.line) == error.line);
                let knows_names = record.is_some_and(|record| knows_every_key(&dialect, record));
                if furthest.as_ref().is_none_or(|(other, knew)| (error.line, knows_names) > (other.line, *knew)) {
                    furthest = Some((error, knows_names));
                }
            }
        }
    }
    Err(furthest.map_or_else(|| InputError::new("the log does not say what problem it is on"), |(error, _)| error))
}

fn knows_every_key(dialect: &Dialect, record: &Record) -> bool {
    let mut maps = record.values.iter().flatten().filter(|value| matches!(value, Printed::Map(_)));
    maps.all(|map| dialect.entries(map, false).is_ok())
}

/// The layouts that the prints may have, the likeliest first.
fn layouts(prints: &[&[Printed]]) -> Vec<Layout> {
    if prints.iter().all(|values| values.len() == 1) {
        return vec![Layout::AssignmentFirst, Layout::DomainsAlone, Layout::Pairs];
    }
    let is_unused = |place: usize| {
        let holds_nothing = |value: &Printed| *value == Printed::Null || value.items().is_some_and(<[_]>::is_empty);
        prints.iter().all(|values| values.get(place).is_none_or(holds_nothing))
    };
    let never_changes = prints.iter().all(|values| values.first() == prints[0].first());
    if is_unused(1) {
        vec![Layout::AssignmentFirst, Layout::DomainsAlone]
    } else if never_changes && (prints.len() > 1 || prints[0].first() == Some(&Printed::Null)) {
        vec![Layout::DomainsAlone, Layout::AssignmentFirst, Layout::DomainsFirst]
    } else {
        vec![Layout::AssignmentFirst, Layout::DomainsFirst]
    }
}

/// How often `number` is in the print, other than as a key.
fn occurrences(printed: &Printed, number: i64) -> usize {
    match printed {
        Printed::Items(_, items) => items.iter().map(|item| occurrences(item, number)).sum(),
        Printed::Map(pairs) => pairs.iter().map(|(_, value)| occurrences(value, number)).sum(),
        _ => usize::from(printed.number() == Some(number)),
    }
}

/// Counting from 1 is tried first, because a log that counts from 0 soon shows a 0.
fn dialects(problem: &Arc<Problem>, layouts: &[Layout], first: &[Printed], base: Option<Base>) -> Vec<Dialect> {
    let network = problem.network();
    let is_board = problem.board().is_some();
    let is_queens = problem.queen_count().is_some();
    let choices: &[bool] = if is_board { &[false, true] } else { &[false] };
    let first_values: &[i64] = if is_board || is_queens { &[1, 0] } else { &[1] };
    let first_vars = base.map_or(vec![1, 0], |base| vec![base as i64]);
    let mut numberings = Vec::new();
    for &is_transposed in choices {
        for &joins_digits in choices {
            for &first_value in first_values {
                let with = |&first_var: &i64| Numbering { first_var, first_value, joins_digits, is_transposed };
                numberings.extend(first_vars.iter().map(with));
            }
        }
    }
    let mut dialects = Vec::new();
    for &layout in layouts {
        let assignment = if layout == Layout::DomainsFirst { first.last() } else { first.first() };
        let count = |number| assignment.map_or(0, |assignment| occurrences(assignment, number));
        let zero_is_empty = if is_queens { count(0) > 1 && layout != Layout::Pairs } else { count(-1) == 0 };
        let rows = assignment.and_then(|assignment| picture(assignment, problem.queen_count()?));
        let empty_square = rows.and_then(|rows| filling(&rows.concat()));
        for &numbering in &numberings {
            if is_queens
                && zero_is_empty
                && empty_square.is_none()
                && numbering.first_value == 0
                && is_assigning(layout)
            {
                continue;
            }
            let problem = problem.clone();
            let empty_square = empty_square.clone();
            dialects.push(Dialect {
                problem,
                network: network.clone(),
                layout,
                numbering,
                zero_is_empty,
                empty_square,
            });
        }
    }
    dialects
}

fn is_assigning(layout: Layout) -> bool {
    layout != Layout::DomainsAlone
}

/// What is on every square, or on all but the first queen's.
fn filling(squares: &[Printed]) -> Option<Printed> {
    let fills = |square: &&Printed| squares.iter().filter(|other| other != square).count() <= 1;
    squares.iter().take(2).find(fills).cloned()
}

/// How many givens the first state has where the problem has them.
fn givens_in_place(dialect: &Dialect, head: &[&Record]) -> usize {
    if dialect.network.csp.givens().next().is_none() {
        return 0;
    }
    let Some(Ok(state)) = head.iter().find_map(|record| dialect.state(record, true).transpose()) else { return 0 };
    dialect.network.csp.givens().filter(|&(var, value)| state.held(var) == Some(Domain::only(value))).count()
}

fn read(dialect: Dialect, head: &[&Record]) -> Result<Settled, InputError> {
    let mut states: Vec<State> = Vec::new();
    for record in head {
        match dialect.state(record, states.is_empty()) {
            Ok(state) => states.extend(state),
            // What a solver prints after a solution may never need to be read.
            Err(_) if states.last().is_some_and(|state| state.is_full() && state.clash(&dialect.network).is_none()) => {
                break;
            }
            Err(misfit) => return Err(unreadable(record.line, &record.text, misfit)),
        }
    }
    Ok(Settled { dialect, states })
}

/// A picture does not say whether a queen keeps to a row or to a column. Siblings move one queen along her line, so the
/// right reading has fewer different sets of queens placed.
fn with_likelier_queens(settled: Settled, head: &[&Record]) -> Settled {
    if settled.dialect.problem.queen_count().is_none() || settled.states.iter().any(State::has_domains) {
        return settled;
    }
    let mut dialect = settled.dialect.clone();
    dialect.numbering.is_transposed = true;
    let disorder = |settled: &Settled| {
        let placed = |state: &State| state.assigned().map(|(var, _)| 1u64 << var.slot()).sum::<u64>();
        let sets: BTreeSet<u64> = settled.states.iter().map(placed).collect();
        (sets.len(), sets.iter().sum::<u64>())
    };
    match read(dialect, head) {
        Ok(transposed) if disorder(&transposed) < disorder(&settled) => transposed,
        _ => settled,
    }
}

/// Refuses a reading that fits each line, but that the log as a whole casts doubt on.
fn checked(settled: Settled) -> Result<Settled, InputError> {
    let Settled { dialect, states } = &settled;
    let Some(first) = states.first() else { return Ok(settled) };
    let differs = |&(var, value): &(Var, _)| first.assignment[var].is_some_and(|own| own != value);
    if let Some((var, value)) = dialect.network.csp.givens().find(differs) {
        let given = dialect.problem.assignment(var, value);
        let cause = format!("the first state does not have the given {given}: is the solver on another puzzle?");
        return Err(InputError::at(first.line, cause));
    }
    if states.len() > 2
        && !first.is_full()
        && states.iter().all(|state| state.assignment == first.assignment && state.domains == first.domains)
    {
        return Err(unreadable(first.line, &first.text, "it never changes, so it is not what the search works on"));
    }
    let has_zeros = dialect.problem.queen_count().is_some() && dialect.zero_is_empty && dialect.empty_square.is_none();
    if has_zeros
        && is_assigning(dialect.layout)
        && states.get(1).is_some_and(|second| second.assignment == first.assignment)
    {
        return Err(ambiguous_zero(first.line));
    }
    Ok(settled)
}

/// The names by which the first states know the variables.
pub fn own_names(dialect: &Dialect, head: &[&Record]) -> OwnNames {
    let problem = &dialect.problem;
    let mut vars: PerVar<Option<String>> = PerVar::filled(problem.vars(), None);
    for printed in head.iter().filter_map(|record| record.values.as_ref()).flatten() {
        if vars.iter().all(|(_, name)| name.is_some()) || dialect.empty_square.is_some() {
            break;
        }
        for (var, key, _) in dialect.entries(printed, false).unwrap_or_default() {
            let noun = if problem.queen_count().is_some() { "queen" } else { problem.noun() };
            vars[var].get_or_insert_with(|| match key {
                Key::Name(name) if name.number().is_none() => {
                    crate::input::printable(&format!("{:.40}", name.to_string()))
                }
                _ if matches!(**problem, Problem::Typed(_)) => problem.name(var),
                Key::Name(number) => format!("{noun} {}", number.to_string().trim()),
                Key::Index(index) => format!("{noun} {index}"),
                Key::RowAndColumn(row, column) => format!("({row}, {column})"),
            });
        }
    }
    OwnNames { problem: problem.clone(), vars, first_value: dialect.numbering.first_value }
}
