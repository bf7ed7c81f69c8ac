//! A trace on screen: perhaps still being recorded, and with a cursor.

use super::platform::{Deadline, FIRST_EVENTS, MOST_EVENTS};
use crate::puzzle::Puzzle;
use crate::replay::{self, Landmark, Moment};
use crate::solver::Recorder;
use crate::trace::{Outcome, Step, Strategy, Trace};
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    By(i64),
    To(Step),
    Next(Landmark),
    Previous(Landmark),
    SkipSubtree,
    NextBookmark,
    PreviousBookmark,
}

#[derive(Clone)]
pub struct Run {
    pub trace: Trace,
    recorder: Option<Recorder>,
    /// May lie beyond what is recorded yet, and then the cursor follows the recording.
    wanted: Step,
    /// The run that this one was forked from.
    pub parent: Option<Box<Run>>,
}

impl Run {
    pub fn record(puzzle: Arc<Puzzle>, strategy: Strategy) -> Self {
        let (recorder, trace) = Recorder::start(puzzle, strategy, FIRST_EVENTS);
        Self::resume(recorder, trace)
    }

    /// A small run is whole at once.
    pub fn resume(mut recorder: Recorder, mut trace: Trace) -> Self {
        recorder.limit = trace.steps().saturating_add(FIRST_EVENTS).min(MOST_EVENTS);
        if trace.steps() < FIRST_EVENTS / 2 {
            recorder.limit = FIRST_EVENTS;
        }
        recorder.advance(&mut trace, 2_000);
        Self { recorder: Some(recorder), ..Self::of(trace) }
    }

    pub fn of(trace: Trace) -> Self {
        Self { trace, recorder: None, wanted: 0, parent: None }
    }

    /// The strategy, if this is the solver's own unsteered run.
    pub fn own_strategy(&self) -> Option<Strategy> {
        self.trace.strategy.filter(|_| self.recorder.is_some() && self.parent.is_none())
    }

    pub fn name(&self) -> String {
        format!("{}{}", self.trace.strategy_name(), if self.parent.is_some() { " (fork)" } else { "" })
    }

    pub fn step(&self) -> Step {
        self.wanted.min(self.trace.steps())
    }

    pub fn moment(&self) -> Moment {
        Moment::at(&self.trace, self.step())
    }

    pub fn is_at_end(&self) -> bool {
        self.step() == self.trace.steps() && !self.is_recording()
    }

    pub fn is_recording(&self) -> bool {
        self.recorder
            .as_ref()
            .is_some_and(|recorder| self.trace.outcome == Outcome::Limit && self.trace.steps() < recorder.limit)
    }

    pub fn can_go_on(&self) -> bool {
        self.recorder.is_some()
            && self.trace.outcome == Outcome::Limit
            && !self.is_recording()
            && self.trace.steps() < MOST_EVENTS
    }

    pub fn record_up_to(&mut self, events: Step) {
        if let Some(recorder) = &mut self.recorder {
            recorder.limit = events.min(MOST_EVENTS);
        }
    }

    /// Returns whether there is more to record.
    pub fn work(&mut self, deadline: Deadline) -> bool {
        if self.is_recording()
            && let Some(recorder) = &mut self.recorder
        {
            deadline.until(|| recorder.advance(&mut self.trace, 256).then_some(()));
        }
        self.is_recording()
    }

    pub fn go(&mut self, movement: Move) {
        let (trace, step) = (&self.trace, self.step());
        let mut bookmarks = trace.bookmarks.iter().map(|bookmark| bookmark.step);
        self.wanted = match movement {
            Move::By(steps) => (i64::from(step) + steps).clamp(0, trace.steps().into()) as Step,
            Move::To(step) => step,
            Move::Next(landmark @ Landmark::ChangeOf(_)) => replay::next(trace, step, landmark).unwrap_or(step),
            Move::Next(landmark) => replay::next(trace, step, landmark).unwrap_or(trace.steps()),
            Move::Previous(landmark) => replay::previous(trace, step, landmark).unwrap_or(0),
            Move::SkipSubtree => {
                let board = trace.events.seek(step);
                match board.path.len().checked_sub(1) {
                    Some(depth) => replay::subtree_end(trace, &board, depth).map_or(trace.steps(), |end| end.step),
                    None => replay::next(trace, step, Landmark::Assignment).unwrap_or(trace.steps()),
                }
            }
            Move::NextBookmark => bookmarks.find(|&mark| mark > step).unwrap_or(step),
            Move::PreviousBookmark => bookmarks.rfind(|&mark| mark < step).unwrap_or(step),
        };
    }
}
