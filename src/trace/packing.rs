//! Events as 16-bit words: a head (cell, kind and a flag), then what that kind needs.

use super::{Event, Reason};
use crate::puzzle::{Cell, Domain, Places, Unit, Value};

const ASSIGN: u16 = 0;
const WIPEOUT: u16 = 1;
const CONFLICT: u16 = 2;
const BACKTRACK: u16 = 3;
const SOLUTION: u16 = 4;
const ROW: u16 = 5;
const COLUMN: u16 = 6;
const SIGN: u16 = 7;
const HIDDEN_SINGLE: u16 = 8;
const HALL: u16 = 9;
const UNSTATED: u16 = 10;
const BOX: u16 = 11;

fn head(kind: u16, cell: Cell, flag: bool) -> u16 {
    (cell.slot() as u16) << 6 | u16::from(flag) << 5 | kind
}

fn halves(bits: u32) -> [u16; 2] {
    [bits as u16, (bits >> 16) as u16]
}

#[inline(always)]
pub fn pack(event: &Event, words: &mut Vec<u16>) {
    match *event {
        Event::Assign { cell, value, steered, weight } => {
            words.extend([head(ASSIGN, cell, weight != 0), value.index() as u16 | u16::from(steered) << 8]);
            if weight != 0 {
                words.extend(halves(weight));
            }
        }
        Event::Wipeout { cell } => words.push(head(WIPEOUT, cell, false)),
        Event::Conflict { cell, other } => words.extend([head(CONFLICT, cell, false), other.slot() as u16]),
        Event::Backtrack { cell, jumped } => words.push(head(BACKTRACK, cell, jumped)),
        Event::Solution => words.push(SOLUTION),
        Event::Prune { cell, values, reason } => {
            let (kind, detail) = match reason {
                Reason::Row(source) => (ROW, source.slot()),
                Reason::Column(source) => (COLUMN, source.slot()),
                Reason::Box(source) => (BOX, source.slot()),
                Reason::Sign(source) => (SIGN, source.slot()),
                Reason::HiddenSingle { unit, value } => (HIDDEN_SINGLE, value.index() << 2 | unit as usize),
                Reason::Hall { unit, .. } => (HALL, unit as usize),
                Reason::Unstated => (UNSTATED, 0),
            };
            let [low, high] = halves(values.bits());
            words.extend([head(kind, cell, high != 0), detail as u16, low]);
            if high != 0 {
                words.push(high);
            }
            if let Reason::Hall { places, values, .. } = reason {
                words.extend(halves(places.0).into_iter().chain(halves(values.bits())));
            }
        }
    }
}

/// The events in a run of words that `pack` wrote.
pub struct Unpack<'a>(pub &'a [u16]);

impl Unpack<'_> {
    #[inline(always)]
    fn word(&mut self) -> u16 {
        self.0.split_off_first().copied().unwrap_or(0)
    }

    fn long(&mut self) -> u32 {
        u32::from(self.word()) | u32::from(self.word()) << 16
    }
}

impl Iterator for Unpack<'_> {
    type Item = Event;

    #[inline(always)]
    fn next(&mut self) -> Option<Event> {
        let head = *self.0.split_off_first()?;
        let (cell, flag) = (Cell::from_slot(usize::from(head >> 6)), head & 1 << 5 != 0);
        Some(match head & 31 {
            ASSIGN => {
                let detail = usize::from(self.word());
                let weight = if flag { self.long() } else { 0 };
                Event::Assign { cell, value: Value::from_index(detail), steered: detail >> 8 != 0, weight }
            }
            WIPEOUT => Event::Wipeout { cell },
            CONFLICT => Event::Conflict { cell, other: Cell::from_slot(self.word().into()) },
            BACKTRACK => Event::Backtrack { cell, jumped: flag },
            SOLUTION => Event::Solution,
            kind => {
                let detail = usize::from(self.word());
                let values = Domain::from_bits(if flag { self.long() } else { self.word().into() });
                let (source, unit) = (Cell::from_slot(detail), || Unit::ALL[detail & 3]);
                let reason = match kind {
                    ROW => Reason::Row(source),
                    COLUMN => Reason::Column(source),
                    BOX => Reason::Box(source),
                    SIGN => Reason::Sign(source),
                    HIDDEN_SINGLE => Reason::HiddenSingle { unit: unit(), value: Value::from_index(detail >> 2) },
                    HALL => Reason::Hall {
                        unit: unit(),
                        places: Places(self.long()),
                        values: Domain::from_bits(self.long()),
                    },
                    _ => Reason::Unstated,
                };
                Event::Prune { cell, values, reason }
            }
        })
    }
}
