//! A board's events as RON holds them. What version 1 of the format holds must never change.

use super::schema::{is_default, or_default};
use crate::csp::{ArcEnd, ConstraintId, Domain, GroupPlaces, Value, Var};
use crate::problem::{Cell, Puzzle, Unit};
use crate::trace::{Event, MoveKind, Reason};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Event", deny_unknown_fields)]
pub enum BoardEvent {
    Assign {
        cell: Cell,
        value: usize,
        #[serde(default, deserialize_with = "or_default", skip_serializing_if = "is_default")]
        steered: bool,
        #[serde(default, deserialize_with = "or_default", skip_serializing_if = "is_default")]
        weight: u32,
    },
    Prune {
        cell: Cell,
        values: Vec<usize>,
        #[serde(default, deserialize_with = "or_default", skip_serializing_if = "is_default")]
        reason: BoardReason,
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
        #[serde(default, deserialize_with = "or_default", skip_serializing_if = "is_default")]
        jumped: bool,
    },
    Solution,
    Revise {
        cell: Cell,
        constraint: u32,
        other: Cell,
    },
    Move {
        cell: Cell,
        value: usize,
        #[serde(default, deserialize_with = "or_default", skip_serializing_if = "is_default")]
        kind: MoveKind,
    },
}

#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Reason", deny_unknown_fields)]
pub enum BoardReason {
    Row(Cell),
    Column(Cell),
    Box(Cell),
    Sign(Cell),
    /// The signs with that cell, taken together.
    Several(Cell),
    Revised {
        constraint: u32,
        other: Cell,
    },
    HiddenSingle {
        line: Unit,
        value: usize,
    },
    Hall {
        line: Unit,
        places: Vec<usize>,
        values: Vec<usize>,
    },
    #[default]
    Unstated,
}

fn numbers(values: Domain) -> Vec<usize> {
    values.into_iter().map(Value::number).collect()
}

impl BoardEvent {
    pub fn of(event: Event, puzzle: &Puzzle) -> Self {
        match event {
            Event::Assign { var, value, steered, weight } => {
                Self::Assign { cell: Cell(var), value: value.number(), steered, weight }
            }
            Event::Prune { var, values, reason } => Self::Prune {
                cell: Cell(var),
                values: numbers(values),
                reason: BoardReason::of(reason, Cell(var), puzzle),
            },
            Event::Wipeout { var } => Self::Wipeout { cell: Cell(var) },
            Event::Conflict { var, other } => Self::Conflict { cell: Cell(var), other: Cell(other) },
            Event::Backtrack { var, jumped } => Self::Backtrack { cell: Cell(var), jumped },
            Event::Solution => Self::Solution,
            Event::Revise { var, link } => {
                Self::Revise { cell: Cell(var), constraint: link.constraint.0, other: Cell(link.other.unwrap_or(var)) }
            }
            Event::Move { var, value, kind, .. } => Self::Move { cell: Cell(var), value: value.number(), kind },
        }
    }

    /// Refuses an event that makes no sense on the board.
    pub fn read(self, puzzle: &Puzzle) -> Result<Event, String> {
        let on = BoardChecker { puzzle };
        Ok(match self {
            Self::Assign { cell, value, steered, weight } => {
                Event::Assign { var: on.var(cell)?, value: on.value(value)?, steered, weight }
            }
            Self::Prune { values, .. } if values.is_empty() => return Err("a prune names no value".to_owned()),
            Self::Prune { cell, values, reason } => {
                Event::Prune { var: on.var(cell)?, values: on.values(values)?, reason: on.reason(reason, cell)? }
            }
            Self::Wipeout { cell } => Event::Wipeout { var: on.var(cell)? },
            Self::Conflict { cell, other } => Event::Conflict { var: on.var(cell)?, other: on.var(other)? },
            Self::Backtrack { cell, jumped } => Event::Backtrack { var: on.var(cell)?, jumped },
            Self::Solution => Event::Solution,
            Self::Revise { cell, constraint, other } => {
                Event::Revise { var: on.var(cell)?, link: on.arc_end(constraint, other)? }
            }
            Self::Move { cell, value, kind } => {
                Event::Move { var: on.var(cell)?, value: on.value(value)?, broken: 0, kind }
            }
        })
    }
}

impl BoardReason {
    fn of(reason: Reason, cell: Cell, puzzle: &Puzzle) -> Self {
        let unit = |group| puzzle.unit_of(group).map_or(Unit::Row, |(unit, _)| unit);
        match reason {
            Reason::Differ(source) => match puzzle.shared_unit(cell, Cell(source)) {
                Some(Unit::Row) | None => Self::Row(Cell(source)),
                Some(Unit::Column) => Self::Column(Cell(source)),
                Some(Unit::Box) => Self::Box(Cell(source)),
            },
            Reason::Arc(source) => Self::Sign(Cell(source)),
            Reason::Revised(link) => {
                Self::Revised { constraint: link.constraint.0, other: link.other.map_or(cell, Cell) }
            }
            Reason::HiddenSingle { group, value } => Self::HiddenSingle { line: unit(group), value: value.number() },
            Reason::Hall { group, places, values } => {
                Self::Hall { line: unit(group), places: places.iter().collect(), values: numbers(values) }
            }
            Reason::Several(source) => Self::Several(Cell(source)),
            Reason::Constraint(_) | Reason::Unstated => Self::Unstated,
        }
    }
}

/// Checks what an event names against the board.
#[derive(Clone, Copy)]
struct BoardChecker<'a> {
    puzzle: &'a Puzzle,
}

impl BoardChecker<'_> {
    fn var(self, cell: Cell) -> Result<Var, String> {
        let size = self.puzzle.size();
        if !cell.is_on(size) {
            return Err(format!("the cell ({}, {}) is off the {size}×{size} board", cell.row(), cell.column()));
        }
        let Cell(var) = cell;
        Ok(var)
    }

    fn arc_end(self, constraint: u32, other: Cell) -> Result<ArcEnd, String> {
        Ok(ArcEnd { constraint: ConstraintId(constraint), other: Some(self.var(other)?) })
    }

    fn value(self, number: usize) -> Result<Value, String> {
        Value::new(number, self.puzzle.size())
            .ok_or_else(|| format!("{number} is not a value of a {0}×{0} board", self.puzzle.size()))
    }

    fn values(self, numbers: Vec<usize>) -> Result<Domain, String> {
        numbers.into_iter().map(|number| self.value(number)).collect()
    }

    fn reason(self, reason: BoardReason, cell: Cell) -> Result<Reason, String> {
        let group = |unit| {
            self.puzzle
                .group_along(cell, unit)
                .ok_or_else(|| format!("the reason names a {unit}, and this board has none"))
        };
        let in_group = |source: Cell, unit| -> Result<Reason, String> {
            let var = self.var(source)?;
            let is_named_rightly = self.puzzle.group_along(source, unit) == Some(group(unit)?);
            // `Differ` does not record which group was named. So that marking can still tell a wrong group to be a
            // false reason, it is read as a sign.
            Ok(if is_named_rightly || self.puzzle.shared_unit(cell, source).is_none() {
                Reason::Differ(var)
            } else {
                Reason::Arc(var)
            })
        };
        Ok(match reason {
            BoardReason::Row(source) => in_group(source, Unit::Row)?,
            BoardReason::Column(source) => in_group(source, Unit::Column)?,
            BoardReason::Box(source) => in_group(source, Unit::Box)?,
            BoardReason::Several(source) => Reason::Several(self.var(source)?),
            BoardReason::Sign(source) => Reason::Arc(self.var(source)?),
            BoardReason::HiddenSingle { line, value } => {
                Reason::HiddenSingle { group: group(line)?, value: self.value(value)? }
            }
            BoardReason::Hall { places, .. } if places.iter().any(|&place| place >= self.puzzle.size()) => {
                return Err(format!("a Hall set reaches off the {0}×{0} board", self.puzzle.size()));
            }
            BoardReason::Hall { line, places, values } => {
                let places = places.into_iter().fold(GroupPlaces(0), GroupPlaces::with);
                Reason::Hall { group: group(line)?, places, values: self.values(values)? }
            }
            BoardReason::Revised { constraint, other } => Reason::Revised(self.arc_end(constraint, other)?),
            BoardReason::Unstated => Reason::Unstated,
        })
    }
}
