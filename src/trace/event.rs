//! What a search does, one step at a time. These types are also the trace file's vocabulary.

use super::Reason;
use crate::puzzle::{Cell, Domain, Puzzle, Value};
use serde::{Deserialize, Deserializer, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Event {
    Assign {
        cell: Cell,
        value: Value,
        /// Chosen by hand.
        #[serde(default, deserialize_with = "or_default", skip_serializing_if = "is_default")]
        steered: bool,
        /// The cell's weight under `wdeg`, where that decided; otherwise 0.
        #[serde(default, deserialize_with = "or_default", skip_serializing_if = "is_default")]
        weight: u32,
    },
    Prune {
        cell: Cell,
        values: Domain,
        #[serde(default, deserialize_with = "or_default", skip_serializing_if = "is_default")]
        reason: Reason,
    },
    Wipeout {
        cell: Cell,
    },
    Conflict {
        cell: Cell,
        other: Cell,
    },
    Backtrack {
        cell: Cell,
        /// Undone inside a backjump.
        #[serde(default, deserialize_with = "or_default", skip_serializing_if = "is_default")]
        jumped: bool,
    },
    Solution,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Other programs hold an optional field as an `Option`, which serde writes as `Some(..)` or `None`.
fn or_default<'de, D: Deserializer<'de>, T: Default + Deserialize<'de>>(field: D) -> Result<T, D::Error> {
    Ok(Option::deserialize(field)?.unwrap_or_default())
}

impl Event {
    /// The cell that the event happens to.
    pub fn cell(&self) -> Option<Cell> {
        match *self {
            Self::Assign { cell, .. }
            | Self::Prune { cell, .. }
            | Self::Wipeout { cell }
            | Self::Conflict { cell, .. }
            | Self::Backtrack { cell, .. } => Some(cell),
            Self::Solution => None,
        }
    }

    pub fn is_dead_end(&self) -> bool {
        matches!(self, Self::Wipeout { .. } | Self::Conflict { .. })
    }

    /// Refuses an event that makes no sense on the puzzle's board.
    pub fn check(&self, puzzle: &Puzzle) -> Result<(), String> {
        let size = puzzle.size();
        if let Self::Prune { reason, .. } = self
            && let Some(unit) = reason.unit()
            && !puzzle.units().contains(&unit)
        {
            return Err(format!("the reason names a {unit}, and this board has none"));
        }
        let (other, values, places) = match *self {
            Self::Assign { value, .. } => (None, Domain::only(value), 0),
            Self::Prune { values, .. } if values.is_empty() => return Err("a prune names no value".to_owned()),
            Self::Prune { values, reason: Reason::Hall { places, values: shared, .. }, .. } => {
                (None, values | shared, places.0)
            }
            Self::Prune { values, reason: Reason::HiddenSingle { value, .. }, .. } => {
                (None, values | Domain::only(value), 0)
            }
            Self::Prune { values, reason, .. } => (reason.source(), values, 0),
            Self::Conflict { other, .. } => (Some(other), Domain::EMPTY, 0),
            _ => (None, Domain::EMPTY, 0),
        };
        let full = Domain::full(size);
        if let Some(cell) = self.cell().into_iter().chain(other).find(|cell| !cell.is_on(size)) {
            return Err(format!("the cell ({}, {}) is off the {size}×{size} board", cell.row(), cell.column()));
        }
        if places > full.bits() {
            return Err(format!("a Hall set reaches off the {size}×{size} board"));
        }
        (values - full).min().map_or(Ok(()), |value| Err(format!("{value} is not a value of a {size}×{size} board")))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Outcome {
    Solved,
    Unsolvable,
    /// Stopped before the end.
    Limit,
}

impl Outcome {
    pub fn name(self) -> &'static str {
        match self {
            Self::Solved => "solved",
            Self::Unsolvable => "unsolvable",
            Self::Limit => "limit",
        }
    }
}
