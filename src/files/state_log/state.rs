//! What a state log says, once it has been read.

use crate::csp::{Domain, Network, PerVar, Value, Var};

#[derive(Clone)]
pub struct State {
    pub line: usize,
    /// The start of the line, as it was written.
    pub text: String,
    pub assignment: PerVar<Option<Value>>,
    /// The domains that were printed for unassigned variables.
    pub domains: PerVar<Option<Domain>>,
}

impl State {
    /// The variable's value if it has one, and otherwise its printed domain.
    pub fn held(&self, var: Var) -> Option<Domain> {
        self.assignment[var].map(Domain::only).or(self.domains[var])
    }

    pub fn assigned(&self) -> impl Iterator<Item = (Var, Value)> {
        self.assignment.iter().filter_map(|(var, &value)| Some((var, value?)))
    }

    pub fn open_vars(&self) -> impl Iterator<Item = Var> {
        self.assignment.iter().filter(|(_, value)| value.is_none()).map(|(var, _)| var)
    }

    pub fn is_full(&self) -> bool {
        self.open_vars().next().is_none()
    }

    pub fn has_domains(&self) -> bool {
        self.domains.iter().any(|(_, domain)| domain.is_some())
    }

    pub fn has_empty_domain(&self) -> bool {
        self.domains.iter().any(|(_, domain)| domain.is_some_and(Domain::is_empty))
    }

    /// Two variables whose values break a constraint. They are the same variable if its value is barred to it alone.
    pub fn clash(&self, network: &Network) -> Option<(Var, Var)> {
        self.assigned().find_map(|(var, value)| {
            if !network.csp.first_domain(var).contains(value) {
                return Some((var, var));
            }
            Some((var, network.conflict(var, |other| self.assignment[other])?))
        })
    }
}

/// Where a state stands among the open states, which are counted from 0 at the root.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Root,
    ChildOf(usize),
    /// It has the assignment of that open state.
    Again(usize),
}

impl Place {
    /// How many of the open states stay open.
    pub fn kept(self) -> usize {
        match self {
            Self::Root => 0,
            Self::ChildOf(depth) | Self::Again(depth) => depth + 1,
        }
    }
}

pub enum Entry {
    State(State, Place),
    /// The solver says that it gave up.
    Failure {
        line: usize,
    },
}
