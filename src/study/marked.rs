//! The marking of an opened trace or log, a slice at a time.

use super::deadline::Deadline;
use crate::marking::{Expectation, Judge, Verdict};
use crate::trace::DEFAULT_EVENTS;
use crate::trace::files::Loaded;

pub enum Marking {
    UnderWay(Box<Judge>),
    Done(Verdict),
}

impl Marking {
    /// A very long trace is left to `futoshiki check`, so that opening one does not keep the processor busy.
    pub fn start(loaded: &Loaded, expectation: Expectation) -> Option<Self> {
        let is_short = loaded.trace.steps() <= DEFAULT_EVENTS;
        is_short.then(|| Self::UnderWay(Box::new(Judge::new(loaded.clone(), expectation))))
    }

    pub fn work(&mut self, deadline: Deadline) {
        if let Self::UnderWay(judge) = self
            && let Some(verdict) = deadline.until(|| judge.advance(1024))
        {
            *self = Self::Done(verdict);
        }
    }

    pub fn verdict(&self) -> Option<&Verdict> {
        if let Self::Done(verdict) = self { Some(verdict) } else { None }
    }
}
