//! A solver may revise all the constraints on one pair of variables together, and so prune more than it must.

use super::Judge;
use crate::csp::{Domain, Var};
use crate::rules::Legality;
use crate::trace::Backtracking;

impl Judge {
    /// Those of `values` that are still legal for a solver that revises the constraints on a pair together.
    pub(super) fn jointly_legal(&self, var: Var, values: Domain) -> Domain {
        if values.is_empty() {
            return values;
        }
        match self.joint_board(self.levels.len() - 1) {
            Some(legal) if legal.collapsed => Domain::EMPTY,
            Some(legal) => values & legal.values[var],
            None => values,
        }
    }

    /// The variable that such a solver finds empty here.
    pub(super) fn joint_dead_end(&self) -> Option<Var> {
        self.joint_board(self.levels.len() - 1)?.dead
    }

    /// That solver's board after `depth` choices. There is none if it would not have made those choices, or if the
    /// expected inference revises no arcs.
    fn joint_board(&self, depth: usize) -> Option<&Legality> {
        let inference = self.expectation.inference().filter(|inference| inference.cascades())?;
        if !self.has_joint_pairs {
            return None;
        }
        let work_out = || {
            let Some(above) = depth.checked_sub(1) else {
                return Some(Box::new(self.joint_start(Backtracking::FC_NAIVE.with_inference(inference))));
            };
            let choice = self.board.path[above];
            let before = self.joint_board(above)?;
            let is_possible = !before.collapsed && before.values[choice.var].contains(choice.value);
            is_possible.then(|| Box::new(before.after(&self.network, choice.var, choice.value, inference)))
        };
        self.levels[depth].joint.get_or_init(work_out).as_deref()
    }

    pub(super) fn joint_start(&self, search: Backtracking) -> Legality {
        let start = Legality::at_start(&self.network, search, self.givens_are_variables());
        if self.has_joint_pairs { start.joining_pairs(&self.network, search.inference()) } else { start }
    }
}
