//! How far one click goes.

use super::{Landmark, after_node, next, previous};
use crate::trace::{Event, Step, Trace};
use serde::{Deserialize, Serialize};

/// Each stride stops at a fixed set of steps, including the first and the last, so a click back undoes a click forward.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stride {
    #[default]
    Event,
    /// The whole set-up, and then each event.
    SetUpAtOnce,
    /// An assignment with all that it prunes.
    Assignment,
    DeadEnd,
    Bookmark,
}

/// The last step of the set-up. For min-conflicts, the set-up is the first placing.
pub fn set_up_end(trace: &Trace) -> Step {
    if !trace.is_local() {
        return after_node(trace, 0);
    }
    trace.events.first_where(|board| board.open_vars().next().is_none()).map_or(trace.steps(), |board| board.step)
}

/// The last step of what AC-3 does before the search takes over: in set-up, and after any first choices by hand.
pub fn first_arcs_end(trace: &Trace) -> Step {
    let is_search = |event: &Event| matches!(event, Event::Assign { steered: false, .. } | Event::Backtrack { .. });
    trace.events.after(0).take_while(|event| !is_search(event)).count() as Step
}

impl Stride {
    pub const ALL: [Self; 5] = [Self::Event, Self::SetUpAtOnce, Self::Assignment, Self::DeadEnd, Self::Bookmark];

    /// The words that complete the sentence "a click is …".
    pub fn name(self) -> &'static str {
        match self {
            Self::Event => "a step",
            Self::SetUpAtOnce => "set-up, then a step",
            Self::Assignment => "an assignment",
            Self::DeadEnd => "a dead end",
            Self::Bookmark => "a bookmark",
        }
    }

    /// The stride to use on this trace, which is a shorter one if the trace has nothing of this kind to stop at.
    pub fn on(self, trace: &Trace) -> Self {
        match self {
            Self::Assignment | Self::DeadEnd if trace.is_local() => Self::SetUpAtOnce,
            Self::Bookmark if trace.bookmarks.is_empty() => Self::Event,
            _ => self,
        }
    }

    pub fn after(self, trace: &Trace, step: Step) -> Step {
        let end = trace.steps();
        let stop = match self.on(trace) {
            Self::Event => step + 1,
            Self::SetUpAtOnce => set_up_end(trace).max(step + 1),
            Self::Assignment => {
                let node = trace.events.seek(step).counts.nodes;
                let own = after_node(trace, node);
                if own > step { own } else { after_node(trace, node + 1) }
            }
            Self::DeadEnd => ENDINGS.into_iter().filter_map(|ending| next(trace, step, ending)).min().unwrap_or(end),
            Self::Bookmark => {
                trace.bookmarks.iter().map(|bookmark| bookmark.step).find(|&mark| mark > step).unwrap_or(end)
            }
        };
        stop.min(end)
    }

    pub fn before(self, trace: &Trace, step: Step) -> Step {
        match self.on(trace) {
            Self::SetUpAtOnce | Self::Assignment if step <= set_up_end(trace) => 0,
            Self::Event | Self::SetUpAtOnce => step.saturating_sub(1),
            Self::Assignment => {
                let node = trace.events.seek(step).counts.nodes;
                let own = after_node(trace, node);
                if own < step { own } else { after_node(trace, node.saturating_sub(1)) }
            }
            Self::DeadEnd => ENDINGS.into_iter().filter_map(|ending| previous(trace, step, ending)).max().unwrap_or(0),
            Self::Bookmark => {
                trace.bookmarks.iter().map(|bookmark| bookmark.step).rfind(|&mark| mark < step).unwrap_or(0)
            }
        }
    }
}

/// Where a branch ends.
const ENDINGS: [Landmark; 2] = [Landmark::DeadEnd, Landmark::Solution];
