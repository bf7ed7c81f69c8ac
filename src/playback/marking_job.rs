//! The marking of an opened trace or log, a slice at a time.

use crate::deadline::Deadline;
use crate::files::Loaded;
use crate::input::InputError;
use crate::marking::{Assessment, Expectation, Habit, Marker, Verdict};
use crate::trace::{DEFAULT_EVENTS, Event, Outcome, Trace};

pub enum Marking {
    UnderWay(Box<Marker>),
    Done(Box<Assessment>),
    Failed(InputError),
}

impl Marking {
    /// A very long trace is left to `futoshiki check`, so that opening one does not keep the processor busy.
    pub fn start(loaded: &Loaded, expectation: Expectation) -> Option<Self> {
        if loaded.transcript.is_none() && loaded.trace.steps() > DEFAULT_EVENTS {
            return None;
        }
        Some(Marker::of(loaded, expectation).map_or_else(Self::Failed, |marker| Self::UnderWay(Box::new(marker))))
    }

    /// Returns whether this brought it to a report.
    pub fn work(&mut self, deadline: Deadline) -> bool {
        let Self::UnderWay(marker) = self else { return false };
        match deadline.until(|| marker.advance(512).transpose()) {
            Some(Ok(report)) => *self = Self::Done(Box::new(report)),
            Some(Err(error)) => *self = Self::Failed(error),
            None => {}
        }
        self.report().is_some()
    }

    pub fn report(&self) -> Option<&Assessment> {
        if let Self::Done(report) = self { Some(report) } else { None }
    }
}

/// A log's trace as marking has understood it, which may differ from what its first lines suggested.
pub fn understood(loaded: &Loaded, report: &Assessment) -> Trace {
    let as_variables = report.habits.has(Habit::GivensAsVariables);
    let skips_repeats = report.habits.has(Habit::AssignsSingles);
    let reread = report.base.and_then(|base| loaded.read_again(base, as_variables, skips_repeats));
    let mut trace = reread.map_or_else(|| loaded.trace.clone(), |again| again.trace);
    if trace.is_log() && trace.outcome == Outcome::Limit && report.verdict == Verdict::Correct {
        // The end of a log that overwrites stands for its last backtracks.
        for choice in trace.events.end().path.clone().into_iter().rev() {
            trace.events.push(Event::Backtrack { var: choice.var, jumped: false });
        }
        trace.outcome = Outcome::Unsolvable;
    }
    trace
}
