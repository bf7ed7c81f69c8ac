//! Marks a trace, a step log or a state log alike.

use super::expectation::Expectation;
use super::marker::StepMarker;
use super::states::StateMarker;
use super::verdict::Assessment;
use crate::files::{Loaded, Loader, LogReader, StateReader};
use crate::input::InputError;
use crate::problem::Problem;
use std::sync::Arc;

enum Kind {
    Steps(Box<StepMarker>),
    States(Box<StateMarker>),
}

pub struct Marker {
    kind: Kind,
    pub expectation: Expectation,
    /// How many events have been read.
    pub events: u64,
}

impl Marker {
    pub fn of_log(reader: LogReader, expectation: Expectation) -> Self {
        Self { kind: Kind::Steps(Box::new(StepMarker::of_log(reader, expectation))), expectation, events: 0 }
    }

    pub fn of_states(reader: StateReader, expectation: Expectation) -> Self {
        Self { kind: Kind::States(Box::new(StateMarker::new(reader, true, expectation))), expectation, events: 0 }
    }

    /// Marks a log of either kind as it is read. Any other file gives the loader back.
    pub fn of_loader(loader: Loader, expect: Option<Expectation>) -> Result<Self, Loader> {
        let reader = match loader.into_states() {
            Ok(reader) => return Ok(Self::of_states(*reader, expect.unwrap_or_default())),
            Err(loader) => loader.into_log()?,
        };
        let usual = if reader.is_local { Expectation::min_conflicts() } else { Expectation::default() };
        Ok(Self::of_log(*reader, expect.unwrap_or(usual)))
    }

    /// A log is read again from its text, so that the window says just what the command says.
    pub fn of(loaded: &Loaded, expectation: Expectation) -> Result<Self, InputError> {
        let kind = match &loaded.transcript {
            Some((transcript, _)) if transcript.has_states => {
                let reader = StateReader::new(transcript.text(), transcript.hints.clone(), false)?;
                Kind::States(Box::new(StateMarker::new(reader, transcript.is_whole, expectation)))
            }
            _ => Kind::Steps(Box::new(StepMarker::of(loaded, expectation)?)),
        };
        Ok(Self { kind, expectation, events: 0 })
    }

    /// The problem, read with the same numbering of rows as `report` was.
    pub fn problem(&self, report: &Assessment) -> Arc<Problem> {
        match &self.kind {
            Kind::Steps(marker) => marker.problem(report),
            Kind::States(marker) => marker.problem(),
        }
    }

    /// Reads or judges about `budget` more lines, and reports once it can.
    pub fn advance(&mut self, budget: usize) -> Result<Option<Assessment>, InputError> {
        let (report, events) = match &mut self.kind {
            Kind::Steps(marker) => (marker.advance(budget), marker.events),
            Kind::States(marker) => (marker.advance(budget), marker.events()),
        };
        self.events = events;
        report
    }

    #[cfg(feature = "internals")]
    pub fn finish(mut self) -> Result<Assessment, InputError> {
        loop {
            if let Some(report) = self.advance(1 << 10)? {
                return Ok(report);
            }
        }
    }
}

#[cfg(feature = "internals")]
pub fn mark(loaded: &Loaded, expectation: Expectation) -> Result<Assessment, InputError> {
    Marker::of(loaded, expectation)?.finish()
}
