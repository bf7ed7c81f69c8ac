//! Reads a state log one state at a time, and places each in the search tree.

use super::dialect::{Dialect, Layout};
use super::language::unreadable;
use super::names::OwnNames;
use super::recognition::{first_state, is_heading};
use super::records::{Record, Records};
use super::settling::{Settled, own_names, settle};
use super::state::{Entry, Place, State};
use crate::csp::{Network, PerVar, Value};
use crate::files::Hints;
use crate::files::log::{LogReader, Transcript};
use crate::files::start::{HEAD, Text, rejoined};
use crate::input::InputError;
use crate::problem::Problem;
use crate::words::count;
use std::collections::VecDeque;
use std::io::Read;
use std::sync::Arc;

/// This many states at the start settle the dialect, unless they are longer than `HEAD_BYTES`.
const HEAD_STATES: usize = 2_000;
const HEAD_BYTES: u64 = 2 << 20;

pub struct StateReader {
    records: Records,
    hints: Hints,
    dialect: Dialect,
    ahead: VecDeque<Record>,
    /// The error at which reading ahead stopped.
    stop: Option<InputError>,
    /// The assignment of each open state, from the root down.
    open: Vec<PerVar<Option<Value>>>,
    pub names: OwnNames,
    /// Whether the solver assigns the givens, as it does any other variable.
    pub givens_are_variables: bool,
    /// Whether the log states no problem, and is read on the one that was at hand.
    pub borrows_puzzle: bool,
}

/// The problems that the heading may state, and whether it borrows the one at hand.
fn problems(heading: String, hints: &Hints) -> Result<(Vec<Arc<Problem>>, bool), InputError> {
    let is_stated = heading.lines().any(is_heading);
    let lines = heading.lines().count();
    let is_statement = |line: &str| line.trim_start().to_lowercase().starts_with("problem");
    let has_only_statements = heading.lines().filter(|line| is_heading(line)).all(is_statement);
    let first_heading = heading.lines().position(is_heading).map_or(1, |index| index + 1);
    match LogReader::new(rejoined(heading.into_bytes(), std::io::empty()), hints.clone(), false) {
        Ok(reader) => {
            Ok((reader.readings.iter().map(|reading| reading.problem.clone()).collect(), reader.borrows_puzzle))
        }
        Err(error) if is_stated && has_only_statements && error.line.is_none() => {
            let cause = "the \"problem\" lines declare no variable, as \"problem A, B in {1, 2}\" does. A name starts \
                         with a letter, so in these lines write v0 for a variable 0. The states may keep their numbers";
            Err(InputError::at(first_heading, cause))
        }
        Err(error) if is_stated => Err(error),
        Err(_) => match hints.problem.as_ref().or(hints.at_hand.as_ref()) {
            Some(problem) => Ok((vec![Arc::new(problem.clone())], hints.problem.is_none())),
            None => {
                let cause = "no \"size N\", \"queens N\" or \"problem\" line comes before the first state, so the log \
                             does not say what puzzle it is on";
                let mut error = InputError::at(lines + 1, cause);
                error.lacks_puzzle = true;
                Err(error)
            }
        },
    }
}

/// The size of the board that the first print holds, if that is a square of rows.
fn printed_size(head: &[&Record]) -> Option<usize> {
    let rows = head.first()?.values.as_ref()?.first()?.items()?;
    let is_square = rows.iter().all(|row| row.items().is_some_and(|cells| cells.len() == rows.len()));
    (is_square && rows.len() > 2).then_some(rows.len())
}

/// A print that cannot be read may be a good print of another problem. Where that is likely, the error says so first.
fn with_doubt_of_the_problem(
    mut error: InputError,
    head: &[&Record],
    problem: &Problem,
    is_borrowed: bool,
) -> InputError {
    let doubt = match (printed_size(head), problem.board()) {
        (Some(printed), Some(puzzle)) if printed != puzzle.size() => format!(
            "the log prints a board of size {printed}, but it is read on a puzzle of size {}. If the solver was run on \
             another puzzle, choose that one",
            puzzle.size()
        ),
        _ if is_borrowed => format!(
            "the log does not state its problem, so it is read on the one that is open, {}. If it is of another, open \
             that one first",
            problem.title()
        ),
        _ => return error,
    };
    error.cause = format!("{doubt}. If not, {}", error.cause);
    error
}

impl StateReader {
    pub fn new(mut text: Text, hints: Hints, keeps_text: bool) -> Result<Self, InputError> {
        let mut start = Vec::new();
        // A log is marked as far as it can be read, so a read error is left for `Records` to meet again.
        let _ = text.by_ref().take(HEAD).read_to_end(&mut start);
        let word = first_state(&String::from_utf8_lossy(&start)).map_or("state", |(word, _)| word);
        let mut records = Records::new(rejoined(start, text), word, keeps_text);
        let (problems, borrows_puzzle) = problems(records.heading()?, &hints)?;
        let mut ahead = VecDeque::new();
        let mut stop = None;
        let last_byte = records.bytes + HEAD_BYTES;
        while stop.is_none() && ahead.len() < HEAD_STATES && records.bytes < last_byte {
            match records.next(&problems[0]) {
                Ok(Some(record)) => ahead.push_back(record),
                Ok(None) => break,
                Err(error) => stop = Some(error),
            }
        }
        let head: Vec<&Record> = ahead.iter().filter(|record| record.values.is_some()).collect();
        let Settled { dialect, states } = match (settle(&head, &problems, hints.options.base), &stop) {
            (Ok(settled), None) => settled,
            (Ok(settled), Some(_)) if settled.states.iter().any(State::is_full) => settled,
            (Err(error), _) if stop.is_none() || !head.is_empty() => {
                return Err(with_doubt_of_the_problem(error, &head, &problems[0], borrows_puzzle));
            }
            (_, stop) => return Err(stop.clone().unwrap_or_else(|| InputError::new("the log holds no state"))),
        };
        let is_assigned_later = |var| {
            states.first().is_some_and(|first| first.assignment[var].is_none())
                && states.iter().any(|state| state.assignment[var].is_some())
        };
        let givens_are_variables = dialect.network.csp.givens().any(|(var, _)| is_assigned_later(var));
        let names = own_names(&dialect, &head);
        Ok(Self { records, hints, dialect, ahead, stop, open: Vec::new(), names, givens_are_variables, borrows_puzzle })
    }

    pub fn network(&self) -> &Arc<Network> {
        &self.dialect.network
    }

    /// Whether the log has no assignment, so that a variable with one value counts as assigned.
    pub fn has_domains_alone(&self) -> bool {
        self.dialect.layout == Layout::DomainsAlone
    }

    /// Whether the problem is known only from the log's own first lines.
    pub fn states_its_problem(&self) -> bool {
        self.hints.problem.is_none() && !self.borrows_puzzle
    }

    /// The first line that was skipped as debug output, though it may end with a state.
    pub fn doubtful_line(&self) -> Option<usize> {
        self.records.doubtful_line
    }

    /// The line at which the solver's crash is reported, if the log ends in one.
    pub fn crash_line(&self) -> Option<usize> {
        self.records.crash_line
    }

    fn record(&mut self) -> Result<Option<Record>, InputError> {
        if let Some(record) = self.ahead.pop_front() {
            return Ok(Some(record));
        }
        match self.stop.clone() {
            Some(error) => Err(error),
            None => self.records.next(&self.dialect.problem),
        }
    }

    pub fn next_entry(&mut self) -> Result<Option<Entry>, InputError> {
        let mut failure = None;
        while let Some(record) = self.record()? {
            // A solver that goes on has not given up, and prints `failure` for one branch.
            if record.values.is_none() {
                failure = Some(Entry::Failure { line: record.line });
                continue;
            }
            let state = self.dialect.state(&record, false);
            let Some(mut state) = state.map_err(|misfit| unreadable(record.line, &record.text, misfit))? else {
                continue;
            };
            if !self.givens_are_variables {
                for (var, value) in self.dialect.network.csp.givens() {
                    state.assignment[var].get_or_insert(value);
                    state.domains[var] = None;
                }
            }
            let place = self.place(&state);
            return Ok(Some(Entry::State(state, place)));
        }
        Ok(failure)
    }

    fn place(&mut self, state: &State) -> Place {
        while let Some(latest) = self.open.last() {
            if *latest == state.assignment {
                return Place::Again(self.open.len() - 1);
            }
            if latest.iter().all(|(var, &value)| value.is_none() || value == state.assignment[var]) {
                break;
            }
            self.open.pop();
        }
        let parent = self.open.len().checked_sub(1);
        self.open.push(state.assignment.clone());
        parent.map_or(Place::Root, Place::ChildOf)
    }

    /// How many lines that have been read were debug output.
    pub fn skipped(&self) -> usize {
        self.records.skipped
    }

    /// What was assumed, and what was skipped.
    pub fn notes(&self) -> Vec<String> {
        let mut notes = Vec::new();
        if self.dialect.numbering.first_value == 0 {
            notes.push("values count from 0, and are drawn counting from 1".to_owned());
        }
        if self.dialect.numbering.is_transposed && self.dialect.problem.board().is_some() {
            notes.push("cells are read with the column before the row".to_owned());
        }
        if self.skipped() > 0 {
            notes.push(format!("skipped {} with no state", count(self.skipped(), "line")));
        }
        if self.records.is_cut_short {
            notes.push("the file is cut short".to_owned());
        }
        notes
    }

    pub fn transcript(&mut self, has_ended: bool) -> Option<Transcript> {
        let text = self.records.copy.take()?;
        let is_whole = has_ended && text.len() as u64 == self.records.bytes;
        Some(Transcript { text: text.into(), hints: self.hints.clone(), is_whole, has_states: true })
    }
}
