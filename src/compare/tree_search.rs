//! Searches a whole tree once, a slice at a time, and takes every measure of it on the way.

use super::batch::DEFAULT_NODES;
use super::outline::Outline;
use super::repeats::{RepeatCounter, Repeated};
use super::whole_tree::{TreeCounter, WholeTree};
use crate::csp::Var;
use crate::problem::Problem;
use crate::solver::{Search, Sink, uses_weights};
use crate::trace::{Backtracking, Event, Origin, Trace};
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq)]
pub enum TreeSize {
    Known(WholeTree),
    /// The search stopped at its limit, so the tree has more than this many nodes.
    MoreThan(u64),
}

impl TreeSize {
    pub fn known(&self) -> Option<&WholeTree> {
        match self {
            Self::Known(tree) => Some(tree),
            Self::MoreThan(_) => None,
        }
    }

    /// Its nodes, or as many as were counted.
    pub fn nodes(&self) -> u64 {
        match self {
            Self::Known(tree) => tree.nodes,
            Self::MoreThan(nodes) => *nodes,
        }
    }
}

/// Whether its tree is the same under every order of values. Weights and conflict sets depend on that order.
pub fn has_fixed_tree(strategy: Backtracking) -> bool {
    !strategy.backjumps() && !uses_weights(strategy.order())
}

/// The limit for a whole tree that nobody has asked for. It allows about a second of work, the same on every machine.
pub fn quick_limit(problem: &Problem, strategy: Backtracking) -> u64 {
    let variables = problem.network().csp.vars.count().max(1) as u64;
    let cost_of_a_node = if strategy.inference().cascades() { 40 * variables } else { variables };
    (400_000_000 / cost_of_a_node).min(DEFAULT_NODES)
}

/// Counts the repeats of the run itself, which is the start of the search of the whole tree.
#[derive(Clone)]
struct RunRepeats {
    counter: RepeatCounter,
    /// It has the problem and the strategy, and no events.
    trace: Trace,
    run_seeks_all: bool,
}

#[derive(Clone)]
struct Observers {
    tree: TreeCounter,
    outline: Outline,
    repeats: Option<RunRepeats>,
}

impl Sink for Observers {
    fn emit(&mut self, event: Event) {
        self.tree.observe(event);
        self.outline.observe(event, self.tree.depth());
        if let Some(repeats) = &mut self.repeats
            && (repeats.run_seeks_all || self.tree.solutions() == 0)
        {
            repeats.counter.observe(&repeats.trace, event);
        }
    }
}

#[derive(Clone)]
pub struct TreeSearch {
    search: Search,
    observers: Observers,
    is_tree_fixed: bool,
    /// It may be raised, to go on with a search that has stopped there.
    pub max_nodes: u64,
}

impl TreeSearch {
    pub fn new(problem: &Arc<Problem>, strategy: Backtracking, max_nodes: u64) -> Self {
        Self::start(problem, strategy, max_nodes, None)
    }

    /// Also counts the repeated dead ends of the strategy's own run.
    pub fn with_repeats(problem: &Arc<Problem>, strategy: Backtracking, max_nodes: u64) -> Self {
        let trace = Trace::new(problem.clone(), Origin::Solver(strategy.into()));
        let repeats = RunRepeats { counter: RepeatCounter::new(&trace), trace, run_seeks_all: strategy.all };
        Self::start(problem, strategy, max_nodes, Some(repeats))
    }

    fn start(problem: &Arc<Problem>, strategy: Backtracking, max_nodes: u64, repeats: Option<RunRepeats>) -> Self {
        let network = problem.network();
        let tree = TreeCounter::new(network.csp.vars.count());
        let mut observers = Observers { tree, outline: Outline::default(), repeats };
        let search = Search::new(network, Backtracking { all: true, ..strategy }, &mut observers);
        Self { search, observers, is_tree_fixed: has_fixed_tree(strategy), max_nodes }
    }

    /// Has the search take these variables first in every branch.
    pub fn taking_first(mut self, vars: &[Var]) -> Self {
        self.search.take_first(vars.to_vec());
        self
    }

    pub fn nodes(&self) -> u64 {
        self.search.counts().nodes
    }

    /// Searches at most `nodes` more, and gives the size once there is nothing left to do.
    pub fn advance(&mut self, nodes: u64) -> Option<TreeSize> {
        let allowed = nodes.min(self.max_nodes - self.nodes());
        if self.search.run(allowed, &mut self.observers).is_some() {
            Some(TreeSize::Known(self.observers.tree.finish(self.is_tree_fixed)))
        } else if self.nodes() == self.max_nodes {
            Some(TreeSize::MoreThan(self.max_nodes))
        } else {
            None
        }
    }

    /// Searches to the end in one go.
    pub fn finish(&mut self) -> TreeSize {
        loop {
            if let Some(size) = self.advance(u64::MAX) {
                return size;
            }
        }
    }

    pub fn outline(&self) -> &Outline {
        &self.observers.outline
    }

    /// It is `None` unless the search was started by `with_repeats`.
    pub fn repeated(&self) -> Option<Repeated> {
        self.observers.repeats.as_ref().map(|repeats| repeats.counter.repeated)
    }
}
