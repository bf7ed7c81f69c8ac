//! Judges a backtrack: whether a dead end calls for it, and whether it leaves a value untried.

use super::{Judge, Ruling, Undone};
use crate::csp::{Domain, Var};
use crate::marking::jumps::Grounds;
use crate::marking::verdict::Mistake;
use crate::trace::Event;

impl Judge {
    pub(super) fn backtrack(&mut self, var: Var, jumped: bool) -> Ruling {
        let Some(&choice) = self.board.path.last().filter(|choice| choice.var == var) else {
            return Err(Mistake::BadBacktrack { var });
        };
        let failure = match &self.undone {
            &Some(Undone { var, untried, blameless: false, .. }) if !untried.is_empty() => {
                return Err(Mistake::SkippedValue { var, untried });
            }
            Some(undone) => Some(undone.failure.clone()),
            None => self.first_failure(var)?,
        };
        self.unrestored.undone(&choice, &self.board.trail, self.line);
        self.board.apply(&Event::Backtrack { var, jumped });
        self.levels.pop();
        let full = self.board.all_values();
        let depth = self.levels.len() - 1;
        self.levels[depth].tried |= Domain::only(choice.value);
        let untried = self.still_legal(var, full - self.levels[depth].tried);
        let mut undone = Undone { var, untried, blameless: false, failure: Grounds::default() };
        if self.expectation.backjumps() {
            let level = &mut self.levels[depth];
            undone.blameless = failure.as_ref().is_some_and(|failure| failure.hold_on(&level.legal));
            level.grounds.absorb(
                failure.as_ref().unwrap_or(&undone.failure),
                &self.network,
                &level.legal,
                var,
                choice.value,
            );
            level.grounds.add(var, full - level.legal.values[var]);
            let passes_through = undone.blameless && (jumped || !untried.is_empty());
            undone.failure = match failure {
                Some(failure) if passes_through => failure,
                _ => level.grounds.clone(),
            };
        }
        self.undone = Some(undone);
        self.is_solved = false;
        Ok(())
    }

    /// Checks that the first of a run of backtracks is called for, and returns its grounds if backjumping needs them.
    /// A clash under plain backtracking has no grounds, because the value itself is illegal.
    fn first_failure(&mut self, var: Var) -> Result<Option<Grounds>, Mistake> {
        if self.is_solved {
            return Ok(Some(Grounds::of_a_solution()));
        }
        let empty = if self.is_dead() {
            if self.expectation.visits().finish && !self.legal().collapsed {
                self.check_nothing_missed()?;
            }
            let last_pruned = self.board.trail.last().map(|loss| loss.var);
            let emptied = last_pruned.filter(|&var| self.legal().values[var].is_empty());
            if self.prunes_nothing() { None } else { self.wiped.or(emptied).or(self.legal().dead) }
        } else if let Some(empty) = self.joint_dead_end() {
            Some(empty)
        } else {
            let unseen = (self.rules.unreported_dead_end)(self);
            if unseen.is_none() {
                return Err(Mistake::EarlyBacktrack { var });
            }
            self.keep_orders(|chooser, order| chooser.empty_choice(Some(order)).is_some());
            unseen
        };
        if !self.expectation.backjumps() {
            return Ok(None);
        }
        Ok(empty.map(|empty| Grounds::of_empty(empty, self.board.all_values())))
    }
}
