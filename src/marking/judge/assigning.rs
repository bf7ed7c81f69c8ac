//! Judges an assignment: whether the search may go on, and with this variable and this value.

use super::{Judge, Ruling, Undone};
use crate::csp::{Value, Var};
use crate::marking::ordering::Chooser;
use crate::marking::verdict::Mistake;
use crate::trace::{Event, VarOrder};

impl Judge {
    /// `value` is an `Err` for a number that is no value of the problem.
    pub(super) fn assign(&mut self, var: Var, value: Result<Value, i64>, steered: bool) -> Ruling {
        self.check_going_on(var)?;
        let value = self.check_value(var, value)?;
        if self.undone.is_none() && !(steered && self.expectation.excuses_steering()) {
            self.check_var(var)?;
        }
        let legal = (self.rules.legal_after)(self, var, value);
        self.board_at_choice = None;
        self.levels.push(legal.into());
        self.board.apply(&Event::Assign { var, value, steered, weight: 0 });
        self.unrestored.assigned(var, value);
        self.undone = None;
        self.wiped = None;
        self.is_solved = false;
        Ok(())
    }

    /// Lets a variable hold its last value until the latest choice is undone. If that leads to a dead end, which domain
    /// empties depends on the order of such steps, so any prune is then justified.
    pub(super) fn hold(&mut self, var: Var, value: Value) {
        let is_alive = self.legal().dead.is_none() && self.legal().values[var].contains(value);
        let mut legal =
            if is_alive { (self.rules.legal_after)(self, var, value) } else { self.legal().failing_at(var, value) };
        legal.collapsed |= legal.dead.is_some();
        let level = self.level_mut();
        level.legal = legal;
        level.last_values += 1;
    }

    /// Whether the search may make any assignment to `var` now.
    fn check_going_on(&self, var: Var) -> Ruling {
        if self.must_go_back() {
            return Err(Mistake::MissedWipeout);
        }
        if !self.expectation.is_any() && !self.prunes_nothing() {
            self.check_nothing_missed()?;
        }
        match self.undone {
            Some(Undone { var: last, untried, .. }) if last != var && !untried.is_empty() => {
                Err(Mistake::SkippedValue { var: last, untried })
            }
            Some(Undone { var: last, .. }) if last != var => Err(Mistake::MissedBacktrack { var: last }),
            _ => Ok(()),
        }
    }

    pub(super) fn check_nothing_missed(&self) -> Ruling {
        if !self.rules.must_print_prunes {
            return Ok(());
        }
        for open in self.legal().open_vars() {
            let values = self.held(open) - self.legal().values[open];
            if !values.is_empty() {
                return Err(Mistake::MissedPrune { var: open, values });
            }
        }
        Ok(())
    }

    fn check_value(&self, var: Var, value: Result<Value, i64>) -> Result<Value, Mistake> {
        let assignable = (self.rules.assignable_values)(self, var);
        let tried = value.is_ok_and(|value| self.level().tried.contains(value));
        match value {
            Ok(value) if self.board.is_open(var) && assignable.contains(value) && !tried => Ok(value),
            _ => Err(Mistake::BadValue { var, value, tried }),
        }
    }

    /// The variable that must be chosen next because it is listed.
    pub fn next_listed(&self) -> Option<Var> {
        self.listed.iter().copied().find(|&var| self.board.is_open(var))
    }

    fn check_var(&mut self, var: Var) -> Ruling {
        if let Some(listed) = self.next_listed() {
            return if var == listed { Ok(()) } else { Err(Mistake::WrongVar { var, choices: vec![listed] }) };
        }
        if self.rules.last_value_is_held {
            let is_held = |other| other != var && self.held(other).single().is_some();
            self.board_at_choice = Some(self.legal().taking_as_assigned(is_held));
        }
        let expected = self.expectation.order();
        if expected.is_none()
            && let Some(order) = self.order()
            && !self.orders.iter().any(|order| order.allows(&self.chooser(), var))
        {
            return Err(Mistake::WrongVar { var, choices: order.best(&self.chooser()) });
        }
        if let Some(order) = expected {
            let chooser = self.chooser();
            match self.degrees.narrowed(|count_degree| order.allows(&Chooser { count_degree, ..chooser }, var)) {
                Some(degrees) => self.degrees = degrees,
                None => return Err(Mistake::WrongVar { var, choices: order.best(&chooser) }),
            }
        }
        self.keep_orders(|chooser, order| Some(order) == expected || order.allows(&chooser, var));
        Ok(())
    }

    pub(super) fn keep_orders(&mut self, fits: impl Fn(Chooser, VarOrder) -> bool) {
        let mut orders = std::mem::take(&mut self.orders);
        orders.retain(|&order| fits(self.chooser(), order));
        self.orders = orders;
    }
}
