//! Judges the lines that claim something about the board: a prune, a wipe-out, a conflict or a solution.

use super::{Judge, Ruling};
use crate::csp::{Domain, Var};
use crate::marking::verdict::Mistake;
use crate::rules::{broken_formulas, compatible};
use crate::trace::Reason;

impl Judge {
    /// The values of a prune line, less those that were just tried and undone.
    pub fn prunes_to_judge(&self, var: Var, values: Domain) -> Domain {
        if self.is_retrying(var) { values - self.level().tried } else { values }
    }

    pub(super) fn prune(&mut self, var: Var, values: Domain, reason: Reason) -> Ruling {
        let values = self.prunes_to_judge(var, values);
        let beyond = self.jointly_legal(var, self.still_legal(var, values));
        let inference_for = |value| (self.rules.further_inference)(self, var, value);
        let wronged: Domain = beyond.into_iter().filter(|&value| inference_for(value).is_none()).collect();
        if !wronged.is_empty() {
            return Err(Mistake::UnjustifiedPrune { var, values: wronged });
        }
        if reason != Reason::Unstated && !reason.holds(var, values, &self.network, &self.board) {
            return Err(Mistake::FalseReason { var, values, reason });
        }
        for inference in beyond.into_iter().filter_map(inference_for).collect::<Vec<_>>() {
            if !self.further_inferences.contains(&inference) {
                self.further_inferences.push(inference);
            }
            self.infers_further_in_search |= self.board.counts.nodes > 0;
        }
        self.make_illegal(var, values);
        self.prunes_in_set_up |= self.board.counts.nodes == 0;
        self.unrestored.pruned(var, values, self.board.domain(var));
        Ok(())
    }

    /// A value that the log has rightly pruned is no longer legal, even if the solver did not have to prune it.
    fn make_illegal(&mut self, var: Var, values: Domain) {
        if self.expectation.is_any() || self.legal().collapsed {
            return;
        }
        if self.legal().values[var].meets(values) {
            let mut legal = self.legal().clone();
            legal.remove(var, values);
            (self.rules.propagate_loss)(self, &mut legal, var);
            if self.prunes_nothing() {
                // A plain backtracker may still hold values that clash, and try them.
                legal.dead = self.legal().dead;
            }
            if let Some(undone) = &mut self.undone {
                undone.untried &= if legal.dead.is_some() { Domain::EMPTY } else { legal.values[undone.var] };
            }
            self.level_mut().legal = legal;
        }
        let is_emptied = !values.is_empty() && self.board.domain(var).is_within(values);
        if self.rules.sees_emptied_domains && self.prunes_nothing() && is_emptied {
            let level = self.level_mut();
            level.legal.dead.get_or_insert(var);
            level.is_emptied = true;
        }
    }

    pub(super) fn wipeout(&mut self, var: Var) -> Ruling {
        let legal = self.jointly_legal(var, self.still_legal(var, self.board.all_values()));
        if !legal.is_empty() {
            return Err(Mistake::FalseWipeout { var, legal });
        }
        self.wiped = Some(var);
        Ok(())
    }

    /// Whether `var` holds, or may be testing, a value that breaks a constraint with the assigned `other`.
    pub(super) fn clash(&self, var: Var, other: Var) -> bool {
        let values = match self.value(var) {
            Some(value) => Domain::only(value),
            None => (self.rules.values_tested_unassigned)(self, var),
        };
        let relation = self.network.relation(var, other);
        let breaks_a_formula = |value| {
            let mut broken = broken_formulas(&self.network, (var, value), |third| self.value(third));
            broken.any(|id| self.network.csp.scope(id).contains(&other))
        };
        let theirs = self.value(other);
        values
            .into_iter()
            .any(|value| theirs.is_some_and(|theirs| !compatible(relation, value, theirs)) || breaks_a_formula(value))
    }

    pub(super) fn solution(&mut self) -> Ruling {
        let value_of = |var| match self.value(var) {
            None if self.expectation.is_any() || self.rules.last_value_is_held => self.held(var).single(),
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
