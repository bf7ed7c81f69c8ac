//! A log as a trace to replay: with the undos that it leaves out, and the reasons that it does not state.

use super::notation::Said;
use super::reader::LogReader;
use super::reading::LogReading;
use super::undos::omitted_undos;
use crate::csp::Csp;
use crate::files::{Hints, Loaded};
use crate::input::InputError;
use crate::problem::formats::{Base, Options};
use crate::trace::{Event, Origin, Outcome, Reason, Trace};

/// This many more lines are read after the trace has stopped, so that marking can see what follows a fault.
const LINES_AFTER_A_STOP: usize = 1_000_000;

pub struct LogLoader {
    reader: LogReader,
    pub loaded: Loaded,
    is_solved: bool,
    /// Whether an assign of the value that a variable holds is left out, and not taken for a new try.
    skips_repeats: bool,
}

impl LogLoader {
    pub fn new(reader: LogReader, givens_are_variables: Option<bool>) -> Self {
        let LogReading { problem, notation, .. } = &reader.readings[0];
        let trace = Trace::new(problem.clone(), Origin::Log);
        let as_variables = givens_are_variables.unwrap_or_else(|| reader.assigns_a_given(*notation, trace.csp()));
        let loaded = Loaded::new(if as_variables { trace.with_givens_as_variables() } else { trace });
        Self { reader, loaded, is_solved: false, skips_repeats: false }
    }

    pub fn advance(&mut self, lines: usize) -> Option<Loaded> {
        for _ in 0..lines {
            let said = match self.reader.next_event() {
                Ok(Some([said, _])) => said,
                Ok(None) => return Some(self.finish(true)),
                Err(error) => {
                    self.loaded.stopped.get_or_insert(error);
                    return Some(self.finish(false));
                }
            };
            let line = self.reader.line.number;
            match (&self.loaded.stopped, said) {
                (Some(stop), _) if line > stop.line.unwrap_or(0) + LINES_AFTER_A_STOP => {
                    return Some(self.finish(false));
                }
                (None, Some(said)) => self.loaded.stopped = self.take(said, line).err(),
                _ => {}
            }
        }
        None
    }

    fn take(&mut self, said: Said, line: usize) -> Result<(), InputError> {
        let trace = &self.loaded.trace;
        let board = trace.events.end();
        let event = match said {
            Said::OffValue(..) if self.is_solved || self.reader.line.is_cut => return Ok(()),
            Said::OffValue(_, number) => {
                return Err(InputError::at(
                    line,
                    format!("{number} is not a value: those are {}", trace.problem.range_of_values()),
                ));
            }
            Said::Event(Event::Assign { var, value, .. }) if self.skips_repeats && board.value(var) == Some(value) => {
                return Ok(());
            }
            Said::Event(Event::Prune { var, values, .. }) => {
                Event::Prune { var, values, reason: Reason::derive(var, values, &trace.network, board) }
            }
            Said::Event(event) => event,
        };
        // A replay needs each undo before an assign as a step. It can undo several assignments in one backtrack.
        if let Event::Assign { .. } = event {
            let undos: Vec<Event> = omitted_undos(said, board).collect();
            for undo in undos {
                self.loaded.push(undo, line)?;
            }
        }
        self.is_solved |= event == Event::Solution;
        self.loaded.push(event, line)
    }

    fn finish(&mut self, has_ended: bool) -> Loaded {
        let mut loaded = self.loaded.clone();
        let notation = self.reader.readings[0].notation;
        loaded.trace.outcome = if self.is_solved { Outcome::Solved } else { unsolved_outcome(&loaded.trace) };
        loaded.notes = self.reader.notes(notation, self.reader.skipped());
        loaded.borrows_puzzle = self.reader.borrows_puzzle;
        loaded.transcript = self.reader.transcript(has_ended).map(|transcript| (transcript, notation.base));
        loaded
    }
}

/// Whether a run assigns a given, as a solver does that treats givens as variables.
pub fn assigns_a_given(events: impl Iterator<Item = Event>, csp: &Csp) -> bool {
    let mut run = events.take_while(|&event| event != Event::Solution);
    run.any(|event| matches!(event, Event::Assign { var, .. } if csp.given(var).is_some()))
}

/// A log with no solution claims that there is none if it gives up at a dead end in set-up, or with its first
/// variable exhausted.
fn unsolved_outcome(trace: &Trace) -> Outcome {
    let end = trace.events.end();
    let gave_up = match end.failed_under(0) {
        [] => end.counts.dead_ends() > 0,
        tries @ [.., last] => last.jumped || end.domain(last.var).is_within(tries.iter().map(|t| t.value).collect()),
    };
    if end.path.is_empty() && gave_up { Outcome::Unsolvable } else { Outcome::Limit }
}

impl Loaded {
    /// The log under this reading, if it was read under another.
    pub fn read_again(&self, base: Base, givens_are_variables: bool, skips_repeats: bool) -> Option<Self> {
        let (transcript, first_base) = self.transcript.as_ref()?;
        if !skips_repeats && (base, givens_are_variables) == (*first_base, self.trace.givens_are_variables) {
            return None;
        }
        let hints =
            Hints { options: Options { base: Some(base), ..transcript.hints.options }, ..transcript.hints.clone() };
        let reader = LogReader::new(transcript.text(), hints, false).ok()?;
        LogLoader { skips_repeats, ..LogLoader::new(reader, Some(givens_are_variables)) }.advance(usize::MAX)
    }
}
