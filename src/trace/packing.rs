//! Packs events into 16-bit words.
//!
//! The first word of an event holds its variable, its kind and a flag. The rest hold whatever that kind needs.

use super::{Event, MoveKind, Reason};
use crate::csp::{ArcEnd, ConstraintId, Domain, GroupPlaces, Value, Var};

const ASSIGN: u16 = 0;
const WIPEOUT: u16 = 1;
const CONFLICT: u16 = 2;
const BACKTRACK: u16 = 3;
const SOLUTION: u16 = 4;
const DIFFER: u16 = 5;
const ARC: u16 = 6;
const SEVERAL: u16 = 7;
const CONSTRAINT: u16 = 8;
const HIDDEN_SINGLE: u16 = 9;
const HALL: u16 = 10;
const UNSTATED: u16 = 11;
const REVISED: u16 = 12;
const REVISE: u16 = 13;
const MOVE: u16 = 14;
/// This stands in place of the other variable of an arc whose constraint is n-ary.
const N_ARY: usize = 0xffff;

fn head(kind: u16, var: Var, flag: bool) -> u16 {
    (var.slot() as u16) << 6 | u16::from(flag) << 5 | kind
}

fn halves(bits: u32) -> [u16; 2] {
    [bits as u16, (bits >> 16) as u16]
}

#[inline(always)]
pub fn pack(event: &Event, words: &mut Vec<u16>) {
    match *event {
        Event::Assign { var, value, steered, weight } => {
            words.extend([head(ASSIGN, var, weight != 0), value.index() as u16 | u16::from(steered) << 8]);
            if weight != 0 {
                words.extend(halves(weight));
            }
        }
        Event::Wipeout { var } => words.push(head(WIPEOUT, var, false)),
        Event::Conflict { var, other } => words.extend([head(CONFLICT, var, false), other.slot() as u16]),
        Event::Backtrack { var, jumped } => words.push(head(BACKTRACK, var, jumped)),
        Event::Solution => words.push(SOLUTION),
        Event::Revise { var, link } => {
            let [low, high] = halves(link.constraint.0);
            words.extend([head(REVISE, var, false), link.other.map_or(N_ARY, Var::slot) as u16, low, high]);
        }
        Event::Move { var, value, broken, kind } => {
            let [low, high] = halves(broken);
            let detail = value.index() as u16 | u16::from(kind == MoveKind::Steered) << 8;
            words.extend([head(MOVE, var, kind == MoveKind::Restart), detail, low, high]);
        }
        Event::Prune { var, values, reason } => {
            let (kind, detail) = match reason {
                Reason::Differ(source) => (DIFFER, source.slot()),
                Reason::Arc(source) => (ARC, source.slot()),
                Reason::Several(source) => (SEVERAL, source.slot()),
                Reason::HiddenSingle { value, .. } => (HIDDEN_SINGLE, value.index()),
                Reason::Constraint(_) => (CONSTRAINT, 0),
                Reason::Hall { .. } => (HALL, 0),
                Reason::Revised(link) => (REVISED, link.other.map_or(N_ARY, Var::slot)),
                Reason::Unstated => (UNSTATED, 0),
            };
            let [low, high] = halves(values.bits());
            words.extend([head(kind, var, high != 0), detail as u16, low]);
            if high != 0 {
                words.push(high);
            }
            if let Reason::Constraint(id)
            | Reason::Revised(ArcEnd { constraint: id, .. })
            | Reason::HiddenSingle { group: id, .. }
            | Reason::Hall { group: id, .. } = reason
            {
                words.extend(halves(id.0));
            }
            if let Reason::Hall { places, values, .. } = reason {
                words.extend(halves(places.0).into_iter().chain(halves(values.bits())));
            }
        }
    }
}

/// The events in a run of words that `pack` wrote.
pub struct Unpack<'a> {
    pub words: &'a [u16],
}

impl Unpack<'_> {
    #[inline(always)]
    fn word(&mut self) -> u16 {
        self.words.split_off_first().copied().unwrap_or(0)
    }

    fn arc_end(&mut self, other: usize) -> ArcEnd {
        ArcEnd { constraint: ConstraintId(self.two_words()), other: (other != N_ARY).then(|| Var::from_slot(other)) }
    }

    fn two_words(&mut self) -> u32 {
        u32::from(self.word()) | u32::from(self.word()) << 16
    }
}

impl Iterator for Unpack<'_> {
    type Item = Event;

    #[inline(always)]
    fn next(&mut self) -> Option<Event> {
        let head = *self.words.split_off_first()?;
        let var = Var::from_slot(usize::from(head >> 6));
        let flag = head & (1 << 5) != 0;
        Some(match head & 31 {
            ASSIGN => {
                let detail = usize::from(self.word());
                let weight = if flag { self.two_words() } else { 0 };
                Event::Assign { var, value: Value::from_index(detail), steered: detail >> 8 != 0, weight }
            }
            WIPEOUT => Event::Wipeout { var },
            CONFLICT => Event::Conflict { var, other: Var::from_slot(self.word().into()) },
            BACKTRACK => Event::Backtrack { var, jumped: flag },
            SOLUTION => Event::Solution,
            REVISE => {
                let other = self.word().into();
                Event::Revise { var, link: self.arc_end(other) }
            }
            MOVE => {
                let detail = usize::from(self.word());
                let kind = if flag {
                    MoveKind::Restart
                } else if detail >> 8 != 0 {
                    MoveKind::Steered
                } else {
                    MoveKind::Best
                };
                Event::Move { var, value: Value::from_index(detail & 0xff), broken: self.two_words(), kind }
            }
            kind => {
                let detail = usize::from(self.word());
                let values = Domain::from_bits(if flag { self.two_words() } else { self.word().into() });
                let source = Var::from_slot(detail);
                let reason = match kind {
                    DIFFER => Reason::Differ(source),
                    ARC => Reason::Arc(source),
                    SEVERAL => Reason::Several(source),
                    REVISED => Reason::Revised(self.arc_end(detail)),
                    CONSTRAINT => Reason::Constraint(ConstraintId(self.two_words())),
                    HIDDEN_SINGLE => {
                        Reason::HiddenSingle { group: ConstraintId(self.two_words()), value: Value::from_index(detail) }
                    }
                    HALL => Reason::Hall {
                        group: ConstraintId(self.two_words()),
                        places: GroupPlaces(self.two_words()),
                        values: Domain::from_bits(self.two_words()),
                    },
                    _ => Reason::Unstated,
                };
                Event::Prune { var, values, reason }
            }
        })
    }
}
