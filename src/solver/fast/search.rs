//! BACKTRACK on an explicit stack, so that it can pause before any node.

use super::variable_order::select_variable;
use super::{Mark, forward_check_unassigned};
use crate::csp::{Domain, Network, Solution, Var};
use crate::solver::backjumping::ConflictDepths;
use crate::solver::inference::infer;
use crate::solver::value_order::next_value;
use crate::solver::variable_order::{SelectedVariable, uses_weights};
use crate::solver::{Decision, Engine, Sink};
use crate::trace::{Backtracking, Counts, Event, Inference, Outcome, Visits};
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::Arc;

/// What one call of the recursive BACKTRACK would hold in its local variables.
#[derive(Clone, Copy)]
pub struct SearchLevel {
    pub var: Var,
    untried: Domain,
    /// Where the trail stood when the variable was selected.
    pub mark: Mark,
    weight: u32,
}

/// The search either continues at a level that has a value to try, or has ended.
type Next = ControlFlow<Outcome, SearchLevel>;

#[derive(Clone)]
pub struct Search {
    engine: Engine,
    conflict_sets: ConflictDepths,
    /// The levels whose assignments are in force.
    path: Vec<SearchLevel>,
    next: Next,
    /// Whether the next level has yet to try any value. Only then may a person pick another variable.
    is_new_level: bool,
    /// The choice that a person has made for the next node.
    steered: Option<Decision>,
    /// Whether every variable so far was the ordering's own choice.
    in_order: bool,
    /// The variables that come before the ordering's choices.
    listed: Vec<Var>,
    /// A search for all solutions keeps them here until they are fetched.
    pub found: Vec<Solution>,
    /// How many solutions `found` may hold. Any more are only counted.
    pub most_found: usize,
}

impl Search {
    /// Does the set-up, and stops before the first node.
    pub fn new(network: Arc<Network>, strategy: Backtracking, sink: &mut impl Sink) -> Self {
        let mut search = Self {
            path: Vec::with_capacity(network.csp.vars.count()),
            engine: Engine::new(network, strategy),
            conflict_sets: ConflictDepths::default(),
            next: Break(Outcome::Unsolvable),
            is_new_level: true,
            steered: None,
            in_order: true,
            listed: Vec::new(),
            found: Vec::new(),
            most_found: 2,
        };
        if search.engine.set_up(sink) {
            search.next = search.descend(&strategy, sink);
        }
        search
    }

    pub fn counts(&self) -> Counts {
        let Engine { strategy, domains, .. } = &self.engine;
        // A matching is not made of consistency checks, so GAC has no such count.
        let checks = if strategy.inference().filters_all_different() { None } else { Some(domains.checks) };
        Counts { checks, ..domains.counts }
    }

    /// How the search ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.next.break_value()
    }

    /// The solution at which the search has stopped. A search for all solutions never stops at one.
    pub fn solution(&self) -> Option<Solution> {
        let is_at_solution = self.outcome() == Some(Outcome::Solved) && !self.engine.strategy.all;
        is_at_solution.then(|| self.engine.solution())
    }

    /// Searches for at most `nodes` more nodes.
    pub fn run(&mut self, nodes: u64, sink: &mut impl Sink) -> Option<Outcome> {
        if self.listed.is_empty() {
            return self.run_by_strategy(nodes, sink);
        }
        // The list is looked at between nodes, so that a search without one pays nothing for it.
        for _ in 0..nodes {
            if sink.is_full() || self.run_by_strategy(1, sink).is_some() {
                break;
            }
            self.select_listed();
        }
        self.outcome()
    }

    /// From now on these variables come first, in this order, in every branch.
    pub fn take_first(&mut self, vars: Vec<Var>) {
        self.listed = vars;
        self.select_listed();
    }

    /// Gives a new level to the first listed variable that is unassigned, if there is one.
    fn select_listed(&mut self) {
        if self.is_new_level
            && let Continue(level) = self.next
            && let Some(&var) = self.listed.iter().find(|&&var| self.engine.domains.value(var).is_none())
        {
            self.next = Continue(SearchLevel { var, untried: self.engine.values_to_try(var), weight: 0, ..level });
            self.in_order = false;
        }
    }

    #[inline(never)]
    fn run_by_strategy(&mut self, nodes: u64, sink: &mut impl Sink) -> Option<Outcome> {
        let strategy = self.engine.strategy;
        // The options `all`, `sweeps` and `ties` make no difference within a node.
        let within_a_node = Backtracking { all: false, ..strategy }.with_sweeps(0).with_ties(None);
        if within_a_node == Backtracking::FC_MRV {
            self.run_fc_mrv(nodes, sink)
        } else {
            self.run_under(&strategy, nodes, sink)
        }
    }

    /// Runs the loop with a constant strategy, so that the compiler drops each node's tests of the strategy.
    #[inline(never)]
    fn run_fc_mrv(&mut self, nodes: u64, sink: &mut impl Sink) -> Option<Outcome> {
        self.run_under(&Backtracking::FC_MRV, nodes, sink)
    }

    #[inline(always)]
    fn run_under(&mut self, strategy: &Backtracking, nodes: u64, sink: &mut impl Sink) -> Option<Outcome> {
        let Continue(mut level) = self.next else { return self.outcome() };
        for _ in 0..nodes {
            if sink.is_full() {
                break;
            }
            match self.node(strategy, level, sink) {
                Continue(next) => level = next,
                Break(outcome) => {
                    self.next = Break(outcome);
                    return Some(outcome);
                }
            }
        }
        self.next = Continue(level);
        None
    }

    /// The variable of the next node, and the values that it has yet to try.
    pub fn next_choice(&self) -> Option<(Var, Domain)> {
        self.next.continue_value().map(|level| (level.var, level.untried))
    }

    /// Makes `decision` the next node. Returns false, and changes nothing, if no search could make it here.
    pub fn steer(&mut self, decision: Decision) -> bool {
        let Continue(mut level) = self.next else { return false };
        let changes_variable = decision.var != level.var;
        if changes_variable {
            // In any other order, a tree could meet a dead end.
            if self.engine.strategy.is_cutset() {
                return false;
            }
            if !self.is_new_level || self.engine.domains.value(decision.var).is_some() {
                return false;
            }
            level =
                SearchLevel { var: decision.var, untried: self.engine.values_to_try(decision.var), weight: 0, ..level };
        }
        if !level.untried.contains(decision.value) {
            return false;
        }
        if changes_variable {
            self.in_order = false;
        }
        self.next = Continue(level);
        self.steered = Some(decision);
        true
    }

    /// Treats the solution just found as a dead end, so that `run` looks for another.
    pub fn reject_solution(&mut self) {
        self.next = self.leave_solution(&mut ());
    }

    /// Assigns, infers, and then goes deeper or backtracks as far as the next value to try.
    #[inline(always)]
    fn node(&mut self, strategy: &Backtracking, mut level: SearchLevel, sink: &mut impl Sink) -> Next {
        let engine = &mut self.engine;
        let decision = if let Some(steered) = self.steered.take() {
            Decision { var: level.var, ..steered }
        } else {
            let value = next_value(strategy, engine, level.var, level.untried).unwrap_or_default();
            Decision { var: level.var, value, steered: false }
        };
        level.untried -= Domain::only(decision.value);
        self.path.push(level);
        let assignment = engine.assign(decision, level.weight, sink);
        let inferred =
            if strategy.inference() == Inference::Fc && strategy.visits() == Visits::PLAIN && !strategy.is_cutset() {
                forward_check_unassigned(&engine.network, &mut engine.domains, assignment.var, assignment.value, sink)
            } else {
                infer(engine, assignment, sink)
            };
        let Err(dead_end) = inferred else {
            return self.descend(strategy, sink);
        };
        if uses_weights(strategy.order()) {
            engine.weights.blame(dead_end, &engine.network);
        }
        if strategy.backjumps() {
            self.conflict_sets.blame(dead_end, &self.path, &engine.network, &engine.domains);
        }
        self.backtrack(strategy, sink)
    }

    /// Opens a level for the next variable. With none left, the assignment is a solution.
    #[inline(always)]
    fn descend(&mut self, strategy: &Backtracking, sink: &mut impl Sink) -> Next {
        let assigned_up_to = || if self.in_order { self.path.last().map(|level| level.var) } else { None };
        let Some(SelectedVariable { var, weight }) = select_variable(strategy.order(), &self.engine, assigned_up_to)
        else {
            return self.reach_solution(sink);
        };
        self.is_new_level = true;
        Continue(SearchLevel { var, untried: self.engine.values_to_try(var), mark: self.engine.domains.mark(), weight })
    }

    /// Undoes assignments until a level has a value left to try.
    #[inline(always)]
    fn backtrack(&mut self, strategy: &Backtracking, sink: &mut impl Sink) -> Next {
        self.is_new_level = false;
        while let Some(level) = self.path.pop() {
            self.engine.domains.unassign(level.var, false, sink);
            if !level.untried.is_empty() {
                self.engine.domains.restore(level.mark);
                return Continue(level);
            }
            if strategy.backjumps() {
                self.engine.domains.restore(level.mark);
                self.backjump(level.var, sink);
            }
        }
        let has_found_all = self.engine.strategy.all && self.engine.domains.counts.solutions > 0;
        Break(if has_found_all { Outcome::Solved } else { Outcome::Unsolvable })
    }

    #[inline(never)]
    fn reach_solution(&mut self, sink: &mut impl Sink) -> Next {
        self.engine.domains.emit(Event::Solution, sink);
        if !self.engine.strategy.all {
            return Break(Outcome::Solved);
        }
        if self.found.len() < self.most_found {
            self.found.push(self.engine.solution());
        }
        self.leave_solution(sink)
    }

    fn leave_solution(&mut self, sink: &mut impl Sink) -> Next {
        let strategy = self.engine.strategy;
        if strategy.backjumps() {
            self.conflict_sets.blame_everything(self.path.len());
        }
        self.backtrack(&strategy, sink)
    }

    /// Undoes the latest assignments, as long as they had no part in the failure of `exhausted`.
    fn backjump(&mut self, exhausted: Var, sink: &mut impl Sink) {
        let Engine { strategy, network, domains, .. } = &mut self.engine;
        let prunes = strategy.inference().prunes();
        let kept = self.conflict_sets.jump(exhausted, prunes, &self.path, network, domains);
        for level in self.path.drain(kept..).rev() {
            domains.unassign(level.var, true, sink);
        }
    }
}
