//! Judges the lines that claim something about the board: a prune, a wipe-out, a conflict or a solution.

use super::{Judge, Ruling};
use crate::csp::{Domain, Var};
use crate::marking::verdict::Mistake;
use crate::rules::{broken_formulas, compatible};
use crate::trace::Reason;

impl Judge {
    pub(super) fn prune(&mut self, var: Var, values: Domain, reason: Reason) -> Ruling {
        let is_retrying = self.undone.as_ref().is_some_and(|undone| undone.var == var);
        let values = if is_retrying { values - self.level().tried } else { values };
        let wronged = self.still_legal(var, values);
        if !wronged.is_empty() {
            return Err(Mistake::UnjustifiedPrune { var, values: wronged });
        }
        if reason != Reason::Unstated && !reason.holds(var, values, &self.network, &self.board) {
            return Err(Mistake::FalseReason { var, values, reason });
        }
        self.prunes_in_set_up |= self.board.counts.nodes == 0;
        self.unrestored.pruned(var, values, self.board.domain(var));
        Ok(())
    }

    pub(super) fn wipeout(&mut self, var: Var) -> Ruling {
        let legal = self.still_legal(var, self.board.all_values());
        if !legal.is_empty() {
            return Err(Mistake::FalseWipeout { var, legal });
        }
        self.wiped = Some(var);
        Ok(())
    }

    /// Whether `var` holds, or may be testing, a value that breaks a constraint with the assigned `other`.
    pub(super) fn clash(&self, var: Var, other: Var) -> bool {
        let values = match self.board.value(var) {
            Some(value) => Domain::only(value),
            None => (self.rules.values_tested_unassigned)(self, var),
        };
        let relation = self.network.relation(var, other);
        let breaks_a_formula = |value| {
            let mut broken = broken_formulas(&self.network, (var, value), |third| self.board.value(third));
            broken.any(|id| self.network.csp.scope(id).contains(&other))
        };
        let theirs = self.board.value(other);
        values
            .into_iter()
            .any(|value| theirs.is_some_and(|theirs| !compatible(relation, value, theirs)) || breaks_a_formula(value))
    }

    pub(super) fn solution(&mut self) -> Ruling {
        let value_of = |var| match self.board.value(var) {
            None if self.expectation.is_any() => self.held(var).single(),
            value => value,
        };
        let is_right = |var: Var| {
            let Some(value) = value_of(var) else { return false };
            let mut neighbours = self.network.neighbours(var).iter();
            neighbours.all(|n| value_of(n.var).is_none_or(|theirs| compatible(n.relation, value, theirs)))
                && broken_formulas(&self.network, (var, value), value_of).next().is_none()
        };
        if let Some(var) = self.board.vars().iter().find(|&var| !is_right(var)) {
            return Err(Mistake::FalseSolution { var });
        }
        self.solutions += 1;
        self.is_solved = true;
        Ok(())
    }
}
