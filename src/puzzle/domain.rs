//! Values, and sets of values as one machine word.

use super::MAX_SIZE;
use serde::{Deserialize, Serialize};
use std::{fmt, ops};

/// One of the values 1 to N.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "usize", into = "usize")]
pub struct Value(u8);

impl Value {
    /// The value `number`, if a board of this size has it.
    pub fn new(number: usize, size: usize) -> Option<Self> {
        (1..=size).contains(&number).then(|| Self::from_index(number - 1))
    }

    pub fn from_index(index: usize) -> Self {
        Self((index % MAX_SIZE) as u8)
    }

    /// The value's bit in a domain: 0 for the value 1.
    pub fn index(self) -> usize {
        usize::from(self.0) % MAX_SIZE
    }

    pub fn number(self) -> usize {
        self.index() + 1
    }
}

impl TryFrom<usize> for Value {
    type Error = String;

    fn try_from(number: usize) -> Result<Self, String> {
        Self::new(number, MAX_SIZE).ok_or_else(|| format!("{number} is not a value of this board"))
    }
}

impl From<Value> for usize {
    fn from(value: Value) -> Self {
        value.number()
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.number().fmt(f)
    }
}

impl fmt::Debug for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.number().fmt(f)
    }
}

/// A set of values as a bitset: the lowest bit is the value 1.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "Vec<Value>", into = "Vec<Value>")]
pub struct Domain(u32);

impl Domain {
    pub const EMPTY: Self = Self(0);

    pub fn full(size: usize) -> Self {
        Self(u32::MAX >> (MAX_SIZE - size))
    }

    pub fn only(value: Value) -> Self {
        Self(1 << value.index())
    }

    pub fn from_bits(bits: u32) -> Self {
        Self(bits)
    }

    pub fn bits(self) -> u32 {
        self.0
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// `len`, for a set that seldom has several values: a portable build has no `popcnt` instruction.
    #[inline(always)]
    pub fn count_few(self) -> u64 {
        let (mut rest, mut count) = (self.0 & self.0.wrapping_sub(1), u64::from(self.0 != 0));
        while rest != 0 {
            (rest, count) = (rest & (rest - 1), count + 1);
        }
        count
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn has_several(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    pub fn contains(self, value: Value) -> bool {
        self.meets(Self::only(value))
    }

    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub fn is_within(self, other: Self) -> bool {
        (self - other).is_empty()
    }

    pub fn min(self) -> Option<Value> {
        (self.0 != 0).then(|| Value::from_index(self.0.trailing_zeros() as usize))
    }

    pub fn max(self) -> Option<Value> {
        self.0.checked_ilog2().map(|bit| Value::from_index(bit as usize))
    }

    /// The value, if there is exactly one.
    pub fn single(self) -> Option<Value> {
        self.min().filter(|_| !self.has_several())
    }

    /// Every value that is at most this set's smallest.
    pub fn up_to_min(self) -> Self {
        Self(self.0 ^ self.0.wrapping_sub(1))
    }

    /// Every value that is at least this set's largest.
    pub fn down_to_max(self) -> Self {
        Self(u32::MAX << (self.0 | 1).ilog2())
    }
}

macro_rules! set_operation {
    ($op:ident::$method:ident, $assign:ident::$assign_method:ident, $bits:expr) => {
        impl ops::$op for Domain {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                Self($bits(self.0, other.0))
            }
        }

        impl ops::$assign for Domain {
            fn $assign_method(&mut self, other: Self) {
                self.0 = $bits(self.0, other.0);
            }
        }
    };
}

set_operation!(BitAnd::bitand, BitAndAssign::bitand_assign, intersection);
set_operation!(BitOr::bitor, BitOrAssign::bitor_assign, union);
set_operation!(Sub::sub, SubAssign::sub_assign, difference);

fn intersection(a: u32, b: u32) -> u32 {
    a & b
}

fn union(a: u32, b: u32) -> u32 {
    a | b
}

fn difference(a: u32, b: u32) -> u32 {
    a & !b
}

/// The values of a domain, ascending.
#[derive(Clone)]
pub struct Values(Domain);

impl Iterator for Values {
    type Item = Value;

    fn next(&mut self) -> Option<Value> {
        let value = self.0.min()?;
        self.0.0 &= self.0.0 - 1;
        Some(value)
    }
}

impl IntoIterator for Domain {
    type Item = Value;
    type IntoIter = Values;

    fn into_iter(self) -> Values {
        Values(self)
    }
}

impl FromIterator<Value> for Domain {
    fn from_iter<I: IntoIterator<Item = Value>>(values: I) -> Self {
        values.into_iter().fold(Self::EMPTY, |set, value| set | Self::only(value))
    }
}

impl From<Vec<Value>> for Domain {
    fn from(values: Vec<Value>) -> Self {
        values.into_iter().collect()
    }
}

impl From<Domain> for Vec<Value> {
    fn from(domain: Domain) -> Self {
        domain.into_iter().collect()
    }
}

impl fmt::Debug for Domain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(*self).finish()
    }
}
