//! Takes the figures of one run of a batch, a slice at a time.

use super::batch::{TimedReport, TreeReport};
use super::tree_search::TreeSearch;
use crate::csp::Var;
use crate::problem::Problem;
use crate::solver::Solving;
use crate::trace::Strategy;
use std::sync::Arc;
use web_time::{Duration, Instant};

/// How many nodes a slice has. On a large board, a node can take a millisecond.
pub const SLICE: u64 = 1 << 10;

/// One run of a batch.
#[derive(Clone)]
pub struct Trial {
    pub problem: Arc<Problem>,
    pub strategy: Strategy,
    /// The variables that come first in every branch.
    pub listed: Vec<Var>,
    pub max_nodes: u64,
    /// Whether the whole tree is searched too, once the run has ended.
    pub measures_tree: bool,
}

pub struct Measurement {
    solving: Solving,
    /// The time of the run alone. The search of the whole tree is not part of it.
    spent: Duration,
    run: Option<TimedReport>,
    tree_search: Option<TreeSearch>,
}

impl Measurement {
    /// Times a search, and measures no tree.
    pub fn of(start: impl FnOnce() -> Solving) -> Self {
        let since = Instant::now();
        let solving = start();
        Self { solving, spent: since.elapsed(), run: None, tree_search: None }
    }

    pub fn new(trial: &Trial) -> Self {
        let mut measurement = Self::of(|| {
            Solving::new(trial.problem.network(), trial.strategy, false, trial.max_nodes).taking_first(&trial.listed)
        });
        if trial.measures_tree
            && let Some(strategy) = trial.strategy.backtracking()
        {
            let search = TreeSearch::with_repeats(&trial.problem, strategy, trial.max_nodes);
            measurement.tree_search = Some(search.taking_first(&trial.listed));
        }
        measurement
    }

    /// The nodes that have been searched so far.
    pub fn nodes(&self) -> u64 {
        self.solving.nodes() + self.tree_search.as_ref().map_or(0, TreeSearch::nodes)
    }

    /// Does one slice, and gives the report after the last.
    pub fn advance(&mut self) -> Option<TimedReport> {
        if self.run.is_none() {
            let since = Instant::now();
            let report = self.solving.advance(SLICE);
            self.spent += since.elapsed();
            self.run = Some(TimedReport { report: report?, seconds: self.spent.as_secs_f64(), tree: None });
        }
        if let Some(search) = &mut self.tree_search {
            let size = search.advance(SLICE)?;
            self.run.as_mut()?.tree = Some(TreeReport { size, repeated: search.repeated()? });
        }
        self.run.take()
    }
}
