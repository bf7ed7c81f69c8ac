//! Judges a trace by following its own choices. Shares no propagation code with the solver.

mod advice;
mod judge;
mod jumps;
mod legality;

pub use judge::Judge;

use crate::puzzle::{Cell, Domain, Grid, Value};
use crate::trace::files::Loaded;
use crate::trace::{Step, Strategy};

/// What a log is marked against.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Expectation {
    pub strategy: Strategy,
    /// Whether the strategy's cell order is required too.
    pub ordered: bool,
}

impl Expectation {
    /// A trace's own strategy, and `fc` in any order for a log.
    pub fn of(strategy: Option<Strategy>) -> Self {
        Self { strategy: strategy.unwrap_or_default(), ordered: strategy.is_some() }
    }
}

impl std::str::FromStr for Expectation {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Strategy::parse(text).map(|(strategy, ordered)| Self { strategy, ordered })
    }
}

/// What is wrong with a line, with the particulars that the advice needs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Mistake {
    UnjustifiedPrune { cell: Cell, value: Value },
    FalseWipeout { cell: Cell, legal: Domain },
    MissedWipeout,
    MissedPrune { cell: Cell, value: Value },
    SkippedValue { cell: Cell, untried: Domain },
    MissedBacktrack { cell: Cell },
    BadValue { cell: Cell, value: Value, tried: bool },
    WrongCell { cell: Cell, choices: Vec<Cell> },
    BadBacktrack { cell: Cell },
    EarlyBacktrack { cell: Cell },
    FalseSolution { cell: Cell },
    FalseConflict { cell: Cell, other: Cell },
}

impl Mistake {
    pub fn name(&self) -> &'static str {
        match self {
            Self::UnjustifiedPrune { .. } => "unjustified-prune",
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
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    pub step: Step,
    pub line: Option<usize>,
    pub mistake: Mistake,
    /// For the student.
    pub message: String,
    /// The cell that the message is about.
    pub cell: Option<Cell>,
    /// The domains that a correct solver has just before this step.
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

    pub fn message(&self) -> &str {
        match self {
            Self::Correct => "Every step is one that a correct solver could take.",
            Self::Incomplete => {
                "Every step is right, but the log stops before a solution or before its first cell runs out of values. \
                 Did the solver crash, or is the last line missing?"
            }
            Self::Fault(fault) => &fault.message,
        }
    }
}

pub fn mark(loaded: &Loaded, expectation: Expectation) -> Verdict {
    Judge::new(loaded.clone(), expectation).advance(usize::MAX).unwrap_or(Verdict::Incomplete)
}
