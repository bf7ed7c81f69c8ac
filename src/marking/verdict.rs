//! What marking finds.

use super::expectation::Expectation;
use super::habits::Habits;
use crate::puzzle::formats::Base;
use crate::puzzle::{Cell, Domain, Grid, Value};
use crate::trace::{Outcome, Position, Reason, Step};

/// What is wrong with a line, with the particulars that the advice needs.
/// In `BadValue`, a number that is no value of the board is an `Err`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Mistake {
    UnjustifiedPrune { cell: Cell, values: Domain },
    FalseReason { cell: Cell, values: Domain, reason: Reason },
    FalseWipeout { cell: Cell, legal: Domain },
    MissedWipeout,
    MissedPrune { cell: Cell, values: Domain },
    SkippedValue { cell: Cell, untried: Domain },
    MissedBacktrack { cell: Cell },
    BadValue { cell: Cell, value: Result<Value, i64>, tried: bool },
    WrongCell { cell: Cell, choices: Vec<Cell> },
    BadBacktrack { cell: Cell },
    EarlyBacktrack { cell: Cell },
    FalseSolution { cell: Cell },
    FalseConflict { cell: Cell, other: Cell },
    FalseOutcome { stated: Outcome },
}

impl Mistake {
    pub fn name(&self) -> &'static str {
        match self {
            Self::UnjustifiedPrune { .. } => "unjustified-prune",
            Self::FalseReason { .. } => "false-reason",
            Self::FalseWipeout { .. } => "false-wipeout",
            Self::MissedWipeout => "missed-wipeout",
            Self::MissedPrune { .. } => "missed-prune",
            Self::SkippedValue { .. } => "skipped-value",
            Self::MissedBacktrack { .. } => "missed-backtrack",
            Self::BadValue { .. } => "bad-value",
            Self::WrongCell { .. } => "wrong-cell",
            Self::BadBacktrack { .. } => "bad-backtrack",
            Self::EarlyBacktrack { .. } => "early-backtrack",
            Self::FalseSolution { .. } => "false-solution",
            Self::FalseConflict { .. } => "false-conflict",
            Self::FalseOutcome { .. } => "false-outcome",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    pub step: Step,
    pub line: Option<usize>,
    /// A log's line, as it was written.
    pub text: Option<String>,
    pub mistake: Mistake,
    /// The cell that is wrong.
    pub cell: Option<Cell>,
    /// The board just before the line.
    pub board: Position,
    /// The domains that the solver then had: by its log, less any values that it did not restore.
    pub theirs: Grid<Domain>,
    /// Whether there are such values.
    pub is_unrestored: bool,
    /// The domains that a correct solver has.
    pub legal: Grid<Domain>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    Correct,
    /// Right as far as it goes.
    Incomplete,
    Fault(Box<Fault>),
}

impl Verdict {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Correct => "correct",
            Self::Incomplete => "incomplete",
            Self::Fault(_) => "fault",
        }
    }

    pub fn fault(&self) -> Option<&Fault> {
        if let Self::Fault(fault) = self { Some(fault) } else { None }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Assessment {
    pub verdict: Verdict,
    /// For the student.
    pub message: String,
    pub habits: Habits,
    /// The strongest inference, and the order, under which the log is correct.
    pub passes_as: Option<Expectation>,
    /// Another expectation that the log seems to be written for.
    pub suggestion: Option<Expectation>,
    /// The assignments, and the lines of debug output, up to where marking ended.
    pub nodes: u64,
    pub skipped: usize,
    /// Where a log's rows count from, and what else its reader assumed or skipped.
    pub base: Option<Base>,
    pub notes: Vec<String>,
}
