//! One level of the search, and one choice in it.

use super::board::Mark;
use crate::csp::{Domain, Value, Var};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Decision {
    pub var: Var,
    pub value: Value,
    /// Made by hand.
    pub steered: bool,
}

/// One level of the search: a variable, and the values it has left to try.
#[derive(Clone, Copy)]
pub struct Frame {
    pub var: Var,
    pub untried: Domain,
    /// Where the trail stood when the variable was chosen.
    pub mark: Mark,
    pub weight: u32,
}
