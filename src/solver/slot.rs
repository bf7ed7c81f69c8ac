//! One variable in one word, so that saving, restoring and pruning it are one operation each.

use crate::csp::{Domain, MAX_VARS, Var};

/// The number of open values, then the rank in the order that breaks ties. The smallest key is MRV's choice, and a
/// minimum over `i16` vectorises on every x86-64 and ARM processor.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Key(i16);

impl Key {
    const PER_VALUE: i16 = MAX_VARS as i16;
    /// Above the key of every unassigned variable.
    pub const ASSIGNED: Self = Self(i16::MAX - Self::PER_VALUE + 1);

    fn new(size: usize, rank: usize) -> Self {
        Self(((size * MAX_VARS + rank) as i16).wrapping_add(i16::MIN))
    }

    pub fn is_unassigned(self) -> bool {
        self < Self::ASSIGNED
    }

    pub fn rank(self) -> usize {
        self.0 as usize % MAX_VARS
    }
}

/// From the top: the key (16 bits), the number of open values (6), the variable (10), and the open values (32).
/// An assigned variable has no open values, so it loses none and costs no checks.
#[derive(Clone, Copy)]
pub struct Slot(u64);

impl Slot {
    const KEY: u32 = 48;
    const SIZE: u32 = 42;
    const VAR: u32 = 32;
    /// What each value adds to the key and to the size.
    const PER_VALUE: u64 = (Key::PER_VALUE as u64) << Self::KEY | 1 << Self::SIZE;
    pub const GIVEN: Self = Self((Key::ASSIGNED.0 as u64) << Self::KEY);

    pub fn new(var: Var, rank: usize, open: Domain) -> Self {
        let key = (Key::new(open.len(), rank).0 as u64) << Self::KEY;
        Self(key | (open.len() as u64) << Self::SIZE | (var.slot() as u64) << Self::VAR | u64::from(open.bits()))
    }

    pub fn open(self) -> Domain {
        Domain::from_bits(self.0 as u32)
    }

    pub fn size(self) -> u64 {
        (self.0 >> Self::SIZE) % 64
    }

    pub fn var(self) -> Var {
        Var::from_slot((self.0 >> Self::VAR) as usize)
    }

    pub fn key(self) -> Key {
        Key((self.0 >> Self::KEY) as i16)
    }

    pub fn without(self, values: Domain, count: u64) -> Self {
        Self(self.0.wrapping_sub(count * Self::PER_VALUE + u64::from(values.bits())))
    }

    /// It keeps its rank and its variable.
    pub fn assigned(self) -> Self {
        let kept = (MAX_VARS as u64 - 1) << Self::KEY | (MAX_VARS as u64 - 1) << Self::VAR;
        Self(self.0 & kept | Self::GIVEN.0)
    }
}
