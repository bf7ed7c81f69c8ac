//! Explains a recorded trace without running the solver.

mod answer;
mod arcs;
mod bits;
mod choice;
mod commentary;
mod conflict_sets;
mod cursor;
mod cutset;
mod local;
mod moves;
mod narration;
mod proof;
mod pseudocode;
mod sentence;
mod staying;
mod step_group;
mod stride;
mod table;
mod ties_and_arcs;
mod tree;
mod why;

pub use answer::{Answer, AnswerLine, Weight};
pub use arcs::{ArcRow, ArcRun};
pub use bits::BitOperation;
pub use choice::{choice_in_words, counted_unit};
pub use commentary::Commentary;
pub use conflict_sets::ConflictSets;
pub use cursor::Move;
pub use cutset::{cutset_in_words, revised_pair};
pub use local::{Repair, advice_when_stuck, broken_constraints, broken_counts};
pub use moves::{Landmark, after_node, next, previous, subtree_end};
pub use narration::narrate;
pub use pseudocode::Pseudocode;
pub(crate) use sentence::stress;
pub use sentence::{Sentence, Tone};
pub use staying::{stays_in_words, unavailable_in_words};
pub use step_group::StepGroup;
pub use stride::{Stride, first_arcs_end, set_up_end};
pub use table::{DomainEntry, DomainTable, TableRow};
pub use ties_and_arcs::TiesAndArcs;
pub use tree::{Backjump, NodeKind, Tree, TreeNode};
pub use why::{explain, explain_loss};

use crate::trace::{Event, Position, Step, Trace};

/// One step of a trace: its event, and the board on either side.
#[derive(Clone)]
pub struct Moment {
    pub before: Position,
    /// Step 0 has no event.
    pub event: Option<Event>,
    pub after: Position,
}

impl Moment {
    /// A step past the end is the end.
    pub fn at(trace: &Trace, step: Step) -> Self {
        let step = step.min(trace.steps());
        let before = trace.events.seek(step.saturating_sub(1));
        let event = trace.events.at(step);
        let mut after = before.clone();
        if let Some(event) = &event {
            after.apply(event);
        }
        Self { before, event, after }
    }

    pub fn step(&self) -> Step {
        self.after.step
    }

    pub fn sentence(&self, trace: &Trace) -> Sentence {
        Commentary::at(trace, self.step()).sentence(trace, &self.before, self.event)
    }
}
