//! The events of queens and of typed problems as RON holds them: by name.

use super::schema::{is_default, or_default};
use crate::csp::{ArcEnd, ConstraintId, Domain, GroupPlaces, MAX_VALUES, Value, Var};
use crate::problem::Typed;
use crate::problem::typed::Literal;
use crate::trace::{Event, MoveKind, Reason};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Event", deny_unknown_fields)]
pub enum NamedEvent {
    Assign {
        var: String,
        value: Literal,
        #[serde(default, deserialize_with = "or_default", skip_serializing_if = "is_default")]
        steered: bool,
        #[serde(default, deserialize_with = "or_default", skip_serializing_if = "is_default")]
        weight: u32,
    },
    Prune {
        var: String,
        values: Vec<Literal>,
        #[serde(default, deserialize_with = "or_default", skip_serializing_if = "is_default")]
        reason: NamedReason,
    },
    Wipeout {
        var: String,
    },
    Conflict {
        var: String,
        other: String,
    },
    Backtrack {
        var: String,
        #[serde(default, deserialize_with = "or_default", skip_serializing_if = "is_default")]
        jumped: bool,
    },
    Solution,
    Revise {
        var: String,
        constraint: u32,
        #[serde(default, skip_serializing_if = "String::is_empty")]
        other: String,
    },
    Move {
        var: String,
        value: Literal,
        #[serde(default, deserialize_with = "or_default", skip_serializing_if = "is_default")]
        kind: MoveKind,
    },
}

/// Constraints, and the places within one, count from 0.
#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Reason", deny_unknown_fields)]
pub enum NamedReason {
    Differ(String),
    Arc(String),
    Several(String),
    Constraint(u32),
    Revised {
        constraint: u32,
        #[serde(default, skip_serializing_if = "String::is_empty")]
        other: String,
    },
    HiddenSingle {
        constraint: u32,
        value: Literal,
    },
    Hall {
        constraint: u32,
        places: Vec<usize>,
        values: Vec<Literal>,
    },
    #[default]
    Unstated,
}

impl NamedEvent {
    pub fn of(event: Event, typed: &Typed) -> Self {
        let name = |var: Var| typed.names[var.slot()].clone();
        let literal = |value: Value| typed.values[value.index()].clone();
        let literals = |values: Domain| values.into_iter().map(literal).collect();
        let named = |reason| match reason {
            Reason::Differ(source) => NamedReason::Differ(name(source)),
            Reason::Arc(source) => NamedReason::Arc(name(source)),
            Reason::Several(source) => NamedReason::Several(name(source)),
            Reason::Constraint(id) => NamedReason::Constraint(id.0),
            Reason::HiddenSingle { group, value } => {
                NamedReason::HiddenSingle { constraint: group.0, value: literal(value) }
            }
            Reason::Hall { group, places, values } => {
                NamedReason::Hall { constraint: group.0, places: places.iter().collect(), values: literals(values) }
            }
            Reason::Revised(link) => {
                NamedReason::Revised { constraint: link.constraint.0, other: link.other.map(name).unwrap_or_default() }
            }
            Reason::Unstated => NamedReason::Unstated,
        };
        match event {
            Event::Assign { var, value, steered, weight } => {
                Self::Assign { var: name(var), value: literal(value), steered, weight }
            }
            Event::Prune { var, values, reason } => {
                Self::Prune { var: name(var), values: literals(values), reason: named(reason) }
            }
            Event::Wipeout { var } => Self::Wipeout { var: name(var) },
            Event::Conflict { var, other } => Self::Conflict { var: name(var), other: name(other) },
            Event::Backtrack { var, jumped } => Self::Backtrack { var: name(var), jumped },
            Event::Solution => Self::Solution,
            Event::Revise { var, link } => Self::Revise {
                var: name(var),
                constraint: link.constraint.0,
                other: link.other.map(name).unwrap_or_default(),
            },
            Event::Move { var, value, kind, .. } => Self::Move { var: name(var), value: literal(value), kind },
        }
    }

    /// Refuses an event that names what the problem does not have.
    pub fn read(self, typed: &Typed) -> Result<Event, String> {
        let find = |name: String| typed.var_named(&name);
        Ok(match self {
            Self::Assign { var, value, steered, weight } => {
                Event::Assign { var: find(var)?, value: value_of(value, typed)?, steered, weight }
            }
            Self::Prune { values, .. } if values.is_empty() => return Err("a prune names no value".to_owned()),
            Self::Prune { var, values, reason } => {
                Event::Prune { var: find(var)?, values: values_of(values, typed)?, reason: reason.read(typed)? }
            }
            Self::Wipeout { var } => Event::Wipeout { var: find(var)? },
            Self::Conflict { var, other } => Event::Conflict { var: find(var)?, other: find(other)? },
            Self::Backtrack { var, jumped } => Event::Backtrack { var: find(var)?, jumped },
            Self::Solution => Event::Solution,
            Self::Revise { var, constraint, other } => {
                Event::Revise { var: find(var)?, link: arc_end_of(constraint, &other, typed)? }
            }
            Self::Move { var, value, kind } => {
                Event::Move { var: find(var)?, value: value_of(value, typed)?, broken: 0, kind }
            }
        })
    }
}

impl NamedReason {
    fn read(self, typed: &Typed) -> Result<Reason, String> {
        let csp = &typed.network.csp;
        let constraint =
            |index: u32| csp.constraints().nth(index as usize).ok_or(format!("there is no constraint {index}"));
        let group = |index| {
            let id: ConstraintId = constraint(index)?;
            if csp.is_group(id) { Ok(id) } else { Err(format!("constraint {index} is no alldiff")) }
        };
        Ok(match self {
            Self::Differ(source) => Reason::Differ(typed.var_named(&source)?),
            Self::Arc(source) => Reason::Arc(typed.var_named(&source)?),
            Self::Several(source) => Reason::Several(typed.var_named(&source)?),
            Self::Constraint(index) => Reason::Constraint(constraint(index)?),
            Self::HiddenSingle { constraint, value } => {
                Reason::HiddenSingle { group: group(constraint)?, value: value_of(value, typed)? }
            }
            Self::Hall { constraint, places, values } => {
                let group = group(constraint)?;
                if places.iter().any(|&place| place >= csp.scope(group).len().min(MAX_VALUES)) {
                    return Err("a Hall set reaches beyond its alldiff".to_owned());
                }
                Reason::Hall {
                    group,
                    places: places.into_iter().fold(GroupPlaces(0), GroupPlaces::with),
                    values: values_of(values, typed)?,
                }
            }
            Self::Revised { constraint, other } => Reason::Revised(arc_end_of(constraint, &other, typed)?),
            Self::Unstated => Reason::Unstated,
        })
    }
}

/// An arc of an n-ary constraint names no `other`.
fn arc_end_of(constraint: u32, other: &str, typed: &Typed) -> Result<ArcEnd, String> {
    Ok(ArcEnd {
        constraint: ConstraintId(constraint),
        other: if other.is_empty() { None } else { Some(typed.var_named(other)?) },
    })
}

fn value_of(literal: Literal, typed: &Typed) -> Result<Value, String> {
    typed.value_of(&literal).ok_or_else(|| format!("{literal} is not a value of this problem"))
}

fn values_of(literals: Vec<Literal>, typed: &Typed) -> Result<Domain, String> {
    literals.into_iter().map(|literal| value_of(literal, typed)).collect()
}
