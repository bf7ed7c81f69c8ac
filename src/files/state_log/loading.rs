//! A state log as a trace to replay.

use super::reader::StateReader;
use super::state::Entry;
use super::steps::Steps;
use crate::files::Loaded;
use crate::input::InputError;
use crate::problem::formats::Base;
use crate::trace::{Origin, Outcome, Trace};

/// A state is worth about this many events, when work is handed out in slices.
const EVENTS_IN_A_STATE: usize = 32;

pub struct StateLoader {
    reader: StateReader,
    steps: Steps,
    pub loaded: Loaded,
    has_given_up: bool,
}

impl StateLoader {
    pub fn new(reader: StateReader) -> Self {
        let trace = Trace::new(reader.names.problem.clone(), Origin::Log);
        let loaded = Loaded::new(if reader.givens_are_variables { trace.with_givens_as_variables() } else { trace });
        Self { steps: Steps::new(&reader, true), reader, loaded, has_given_up: false }
    }

    pub fn advance(&mut self, events: usize) -> Option<Loaded> {
        for _ in 0..events.div_ceil(EVENTS_IN_A_STATE) {
            match self.take() {
                Ok(true) => {}
                Ok(false) => return Some(self.finish()),
                Err(error) => {
                    self.loaded.stopped = Some(error);
                    return Some(self.finish());
                }
            }
        }
        None
    }

    /// Returns false at the end.
    fn take(&mut self) -> Result<bool, InputError> {
        let Some(entry) = self.reader.next_entry()? else { return Ok(false) };
        self.has_given_up = matches!(entry, Entry::Failure { .. });
        let line = match &entry {
            Entry::State(state, _) => state.line,
            Entry::Failure { line } => *line,
        };
        for &event in self.steps.take(&entry) {
            self.loaded.push(event, line)?;
        }
        Ok(true)
    }

    fn finish(&mut self) -> Loaded {
        let mut loaded = self.loaded.clone();
        loaded.trace.outcome = match loaded.trace.counts().solutions {
            0 if self.has_given_up => Outcome::Unsolvable,
            0 => Outcome::Limit,
            _ => Outcome::Solved,
        };
        loaded.notes = self.reader.notes();
        loaded.borrows_puzzle = self.reader.borrows_puzzle;
        loaded.transcript = self.reader.transcript(loaded.stopped.is_none()).map(|transcript| (transcript, Base::Zero));
        loaded
    }
}
