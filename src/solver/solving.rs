//! A search that only counts: for one solution, or on to a second.

use super::Search;
use crate::csp::{Network, Solution};
use crate::trace::{Counts, Outcome, Strategy};
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report {
    pub outcome: Outcome,
    pub solution: Option<Solution>,
    pub second_solution: Option<Solution>,
    /// Unknown if not asked, if cut short, and if there is no solution.
    pub unique: Option<bool>,
    pub counts: Counts,
}

pub struct Solving {
    search: Search,
    first: Option<Solution>,
    wants_second: bool,
    max_nodes: u64,
}

impl Solving {
    pub fn new(problem: impl Into<Arc<Network>>, strategy: Strategy, wants_second: bool, max_nodes: u64) -> Self {
        let search = Search::new(problem.into(), strategy, &mut ());
        Self { search, first: None, wants_second, max_nodes }
    }

    pub fn nodes(&self) -> u64 {
        self.search.counts().nodes
    }

    /// Searches about `nodes` more, and reports once there is nothing left to do.
    pub fn advance(&mut self, nodes: u64) -> Option<Report> {
        let outcome = self.search.run(nodes.min(self.max_nodes - self.nodes()), &mut ());
        if outcome == Some(Outcome::Solved) && self.wants_second && self.first.is_none() {
            self.first = self.search.solution();
            self.search.reject_solution();
            return self.advance(nodes);
        }
        let outcome = outcome.or((self.nodes() == self.max_nodes).then_some(Outcome::Limit))?;
        let (latest, counts) = (self.search.solution(), self.search.counts());
        Some(match self.first.clone() {
            None => Report { outcome, solution: latest, second_solution: None, unique: None, counts },
            solution => {
                let unique = (outcome != Outcome::Limit).then_some(latest.is_none());
                Report { outcome: Outcome::Solved, solution, second_solution: latest, unique, counts }
            }
        })
    }
}

/// `Solving`, to its end.
pub fn solve(problem: impl Into<Arc<Network>>, strategy: Strategy, wants_second: bool, max_nodes: u64) -> Report {
    let mut solving = Solving::new(problem, strategy, wants_second, max_nodes);
    loop {
        if let Some(report) = solving.advance(u64::MAX) {
            return report;
        }
    }
}
