//! A search that records no events, and reports only its solutions and its counts.

use crate::csp::{Network, Solution, Var};
use crate::solver::{MOST_MOVES, Method};
use crate::trace::{Counts, Outcome, Strategy};
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report {
    pub outcome: Outcome,
    pub solution: Option<Solution>,
    pub second_solution: Option<Solution>,
    /// Whether there is only one solution. It is `None` if nobody asked, if the search was cut short, or if there is none.
    pub unique: Option<bool>,
    pub counts: Counts,
    /// The length of the plateau on which min-conflicts has stopped.
    pub plateau: u32,
}

pub struct Solving {
    method: Method,
    /// The first two solutions.
    kept: Vec<Solution>,
    wants_second: bool,
    seeks_all: bool,
    max_nodes: u64,
}

impl Solving {
    /// A `max_nodes` of `u64::MAX` means that the caller sets no limit.
    pub fn new(problem: impl Into<Arc<Network>>, strategy: Strategy, wants_second: bool, max_nodes: u64) -> Self {
        let max_nodes = if strategy.is_local() && max_nodes == u64::MAX { MOST_MOVES.into() } else { max_nodes };
        Self {
            method: Method::new(problem.into(), strategy, &mut ()),
            kept: Vec::new(),
            wants_second,
            seeks_all: strategy.seeks_all(),
            max_nodes,
        }
    }

    /// Has a backtracking search take these variables first in every branch.
    pub fn taking_first(mut self, vars: &[Var]) -> Self {
        if let Method::DepthFirst(search) = &mut self.method {
            search.take_first(vars.to_vec());
        }
        self
    }

    pub fn nodes(&self) -> u64 {
        self.method.counts().nodes
    }

    /// Searches about `nodes` more, and reports once there is nothing left to do.
    pub fn advance(&mut self, nodes: u64) -> Option<Report> {
        self.advance_showing(nodes, None)
    }

    /// Does what `advance` does. A search for all solutions also adds each one to `stream`.
    pub fn advance_showing(&mut self, nodes: u64, stream: Option<&mut Vec<Solution>>) -> Option<Report> {
        if let Method::DepthFirst(search) = &mut self.method {
            search.most_found = if stream.is_some() { usize::MAX } else { 2 - self.kept.len() };
        }
        let outcome = self.method.run(nodes.min(self.max_nodes - self.nodes()), &mut ());
        match &mut self.method {
            Method::Local(search) => self.kept.extend(search.solution()),
            Method::DepthFirst(search) => {
                let mut fresh = std::mem::take(&mut search.found);
                fresh.extend(search.solution());
                self.kept.extend(fresh.iter().take(2 - self.kept.len()).cloned());
                if self.seeks_all
                    && let Some(stream) = stream
                {
                    stream.extend(fresh);
                }
                if search.solution().is_some() && self.wants_second && self.kept.len() == 1 {
                    search.reject_solution();
                    return self.advance(nodes);
                }
            }
        }
        match outcome {
            Some(outcome) => Some(self.report(outcome)),
            None if self.nodes() == self.max_nodes => Some(self.report(Outcome::Limit)),
            None => None,
        }
    }

    /// `ending` is how the search stopped, which may have been while it looked for a second solution.
    fn report(&self, ending: Outcome) -> Report {
        let was_exhaustive = ending != Outcome::Limit && matches!(self.method, Method::DepthFirst(_));
        let unique = match self.kept.len() {
            1 if self.wants_second && was_exhaustive => Some(true),
            2 if self.wants_second => Some(false),
            _ => None,
        };
        Report {
            outcome: if self.kept.is_empty() || self.seeks_all { ending } else { Outcome::Solved },
            solution: self.kept.first().cloned(),
            second_solution: self.kept.get(1).cloned(),
            unique,
            counts: self.method.counts(),
            plateau: self.method.plateau(),
        }
    }
}

/// Runs a `Solving` to its end.
pub fn solve(problem: impl Into<Arc<Network>>, strategy: Strategy, wants_second: bool, max_nodes: u64) -> Report {
    let mut solving = Solving::new(problem, strategy, wants_second, max_nodes);
    loop {
        if let Some(report) = solving.advance(u64::MAX) {
            return report;
        }
    }
}
