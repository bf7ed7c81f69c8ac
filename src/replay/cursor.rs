//! Where each move of the cursor leads.

use super::Stride;
use super::{Landmark, next, previous, subtree_end};
use crate::trace::{Step, Trace};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    By(i64),
    /// One click.
    Forward(Stride),
    Back(Stride),
    To(Step),
    Next(Landmark),
    Previous(Landmark),
    SkipSubtree,
    NextBookmark,
    PreviousBookmark,
}

impl Move {
    /// Only `To` may lead past the last step, to one that is still being recorded.
    pub fn from(self, trace: &Trace, step: Step) -> Step {
        let end = trace.steps();
        let mut bookmarks = trace.bookmarks.iter().map(|bookmark| bookmark.step);
        match self {
            Self::By(steps) => (i64::from(step) + steps).clamp(0, end.into()) as Step,
            Self::Forward(stride) => stride.after(trace, step),
            Self::Back(stride) => stride.before(trace, step),
            Self::To(step) => step,
            Self::Next(landmark @ Landmark::ChangeOf(_)) => next(trace, step, landmark).unwrap_or(step),
            Self::Next(landmark) => next(trace, step, landmark).unwrap_or(end),
            Self::Previous(landmark) => previous(trace, step, landmark).unwrap_or(0),
            Self::SkipSubtree => {
                let board = trace.events.seek(step);
                match board.path.len().checked_sub(1) {
                    Some(depth) => subtree_end(trace, &board, depth).map_or(end, |undone| undone.step),
                    None => next(trace, step, Landmark::Assignment).unwrap_or(end),
                }
            }
            Self::NextBookmark => bookmarks.find(|&mark| mark > step).unwrap_or(step),
            Self::PreviousBookmark => bookmarks.rfind(|&mark| mark < step).unwrap_or(step),
        }
    }
}
