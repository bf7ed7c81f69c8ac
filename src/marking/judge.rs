//! The rules, applied line by line under one set of habits.

use super::expectation::Expectation;
use super::habits::{Habit, Habits};
use super::jumps::Grounds;
use super::legality::{Legality, compatible};
use super::ordering::Chooser;
use super::unrestored::Unrestored;
use super::verdict::Mistake;
use crate::puzzle::{Cell, Domain, Network, Puzzle, Value, clashing_givens};
use crate::trace::files::Said;
use crate::trace::{CellOrder, Event, Inference, Position, Reason, Strategy};
use std::cell::OnceCell;
use std::sync::Arc;

type Ruling = Result<(), Mistake>;

/// Under `any`, what forward checking does not justify is tried with these, which cost more.
const STRONGER: [Inference; 2] = [Inference::Mac, Inference::Gac];

/// The board under some choices, and what has been tried from it.
#[derive(Clone)]
struct Level {
    legal: Legality,
    stronger: [OnceCell<Box<Legality>>; 2],
    tried: Domain,
    /// Under `cbj`, why those values failed.
    grounds: Grounds,
}

impl From<Legality> for Level {
    fn from(legal: Legality) -> Self {
        Self { legal, stronger: Default::default(), tried: Domain::EMPTY, grounds: Grounds::default() }
    }
}

/// The backtrack that the next assign or backtrack follows.
#[derive(Clone)]
struct Undone {
    cell: Cell,
    untried: Domain,
    /// Under `cbj`: whether the cell had no part in the failure, and the failure to pass upwards.
    blameless: bool,
    failure: Grounds,
}

/// A line that it refuses changes nothing, beyond the undos that the line stood for.
#[derive(Clone)]
pub struct Judge {
    pub puzzle: Arc<Puzzle>,
    pub network: Arc<Network>,
    pub expectation: Expectation,
    pub habits: Habits,
    /// The board by the log's own account.
    pub board: Position,
    /// One more than the path has choices.
    levels: Vec<Level>,
    undone: Option<Undone>,
    /// The cell last reported empty under the latest choice.
    wiped: Option<Cell>,
    pub prunes_in_set_up: bool,
    pub solutions: u64,
    /// Whether the latest assignment has led to a solution.
    is_solved: bool,
    /// The backtracks that assigns have stood for.
    pub overwritten: u32,
    /// The orderings that could have made every choice so far, the most telling first.
    pub orders: Vec<CellOrder>,
    pub unrestored: Unrestored,
    line: u32,
}

impl Judge {
    pub fn new(puzzle: Arc<Puzzle>, network: Arc<Network>, expectation: Expectation, habits: Habits) -> Self {
        let as_variables = habits.has(Habit::GivensAsVariables);
        let mut legal = Legality::at_start(&puzzle, &network, expectation.strategy, as_variables);
        legal.collapsed |= expectation.any && (legal.dead.is_some() || clashing_givens(&puzzle, &network).is_some());
        Self {
            board: Position::start(&puzzle, as_variables),
            levels: vec![legal.into()],
            undone: None,
            wiped: None,
            prunes_in_set_up: false,
            solutions: 0,
            is_solved: false,
            overwritten: 0,
            orders: vec![CellOrder::MrvDegree, CellOrder::Mrv, CellOrder::Naive],
            unrestored: Unrestored::new(puzzle.size()),
            line: 0,
            puzzle,
            network,
            expectation,
            habits,
        }
    }

    fn level(&self) -> &Level {
        &self.levels[self.levels.len() - 1]
    }

    pub fn legal(&self) -> &Legality {
        &self.level().legal
    }

    pub fn chooser(&self) -> Chooser<'_> {
        Chooser { legal: self.legal(), network: &self.network, habits: self.habits }
    }

    fn is_backtracking(&self) -> bool {
        self.expectation.inference() == Some(Inference::Bt)
    }

    /// The board after `depth` choices under `STRONGER[tier]`, worked out when it is first needed.
    fn stronger(&self, tier: usize, depth: usize) -> &Legality {
        let work_out = || match depth.checked_sub(1) {
            Some(above) => {
                let choice = self.board.path[above];
                self.stronger(tier, above).assuming(&self.network, choice.cell, choice.value, STRONGER[tier])
            }
            None => {
                let strategy = Strategy::new(STRONGER[tier], CellOrder::Naive);
                Legality::at_start(&self.puzzle, &self.network, strategy, self.habits.has(Habit::GivensAsVariables))
            }
        };
        self.levels[depth].stronger[tier].get_or_init(|| work_out().into())
    }

    /// What the expected inference knows here, the cheapest first.
    pub fn knowledge(&self) -> impl Iterator<Item = &Legality> {
        let tiers = if self.expectation.any { STRONGER.len() } else { 0 };
        [self.legal()].into_iter().chain((0..tiers).map(|tier| self.stronger(tier, self.levels.len() - 1)))
    }

    /// Those of `values` that a correct solver could not have ruled out.
    fn still_legal(&self, cell: Cell, mut values: Domain) -> Domain {
        for legal in self.knowledge() {
            values &= if legal.collapsed { Domain::EMPTY } else { legal.values[cell] };
            if values.is_empty() {
                break;
            }
        }
        values
    }

    /// Under `bt`, only a clash is a dead end, however hopeless the start.
    fn is_dead(&self) -> bool {
        let at_the_start = self.is_backtracking() && self.board.path.is_empty();
        !at_the_start && self.knowledge().any(|legal| legal.dead.is_some() || legal.collapsed)
    }

    /// The cell's domain by the log, where the givens' pruning is taken as done if the log shows none.
    pub fn held(&self, cell: Cell) -> Domain {
        let held = self.board.domain(cell);
        let is_as_shown = self.prunes_in_set_up || self.is_backtracking() || !self.board.is_open(cell);
        if is_as_shown { held } else { held & self.levels[0].legal.values[cell] }
    }

    /// The first cell and its other legal values, if it has just been undone.
    pub fn left_untried(&self) -> Option<(Cell, Domain)> {
        let undone = self.undone.as_ref().filter(|_| self.board.path.is_empty())?;
        Some((undone.cell, undone.untried))
    }

    /// Whether the lines that follow no longer count.
    pub fn is_finished(&self) -> bool {
        self.solutions > 0 && !self.expectation.all
    }

    /// Whether the log may end here.
    pub fn is_complete(&self) -> bool {
        if self.is_finished() {
            return true;
        }
        if let Some(first) = self.board.path.first().filter(|_| self.overwritten > 0) {
            let mut unwound = self.clone();
            return unwound.undo_back_to(first.cell).is_ok() && unwound.is_complete();
        }
        match &self.undone {
            Some(undone) => self.board.path.is_empty() && (undone.untried.is_empty() || undone.blameless),
            None if self.board.counts.nodes > 0 => false,
            None if self.solutions > 0 || self.legal().dead.is_some() => true,
            None => self.is_dead() || clashing_givens(&self.puzzle, &self.network).is_some(),
        }
    }

    /// Whether only a solver that overwrites could write this.
    pub fn overwrites(&self, said: Said) -> bool {
        match said {
            Said::Event(Event::Assign { cell, .. }) | Said::OffValue(cell, _) => self.board.depth_of(cell).is_some(),
            Said::Event(Event::Backtrack { cell, .. }) => {
                self.board.depth_of(cell).is_some_and(|depth| depth < self.board.path.len())
            }
            Said::Event(_) => false,
        }
    }

    pub fn judge(&mut self, said: Said, line: u32) -> Ruling {
        self.line = line;
        let event = match said {
            Said::Event(event) => event,
            Said::OffValue(cell, number) => return self.assign(cell, Err(number), false),
        };
        match event {
            Event::Assign { cell, value, steered, .. } => return self.assign(cell, Ok(value), steered),
            Event::Backtrack { cell, .. } if self.board.is_open(cell) => return Ok(()),
            Event::Backtrack { cell, jumped } => {
                self.undo_after(cell)?;
                return self.backtrack(cell, jumped);
            }
            Event::Prune { cell, .. } if !self.board.is_open(cell) => return Ok(()),
            Event::Prune { cell, values, reason } => self.prune(cell, values, reason)?,
            Event::Wipeout { cell } => self.wipeout(cell)?,
            Event::Conflict { cell, other } if !self.clash(cell, other) && !self.clash(other, cell) => {
                return Err(Mistake::FalseConflict { cell, other });
            }
            Event::Conflict { .. } => {}
            Event::Solution => self.solution()?,
        }
        self.board.apply(&event);
        Ok(())
    }

    fn prune(&mut self, cell: Cell, values: Domain, reason: Reason) -> Ruling {
        let is_retrying = self.undone.as_ref().is_some_and(|undone| undone.cell == cell);
        let values = if is_retrying { values - self.level().tried } else { values };
        let wronged = self.still_legal(cell, values);
        if !wronged.is_empty() {
            return Err(Mistake::UnjustifiedPrune { cell, values: wronged });
        }
        if reason != Reason::Unstated && !self.reason_holds(cell, values, reason) {
            return Err(Mistake::FalseReason { cell, values, reason });
        }
        self.prunes_in_set_up |= self.board.counts.nodes == 0;
        self.unrestored.pruned(cell, values, self.board.domain(cell));
        Ok(())
    }

    /// We name the sign where there is one, but a shared group is as true a reason.
    fn reason_holds(&self, cell: Cell, values: Domain, reason: Reason) -> bool {
        let takes_them = |source: Cell| source != cell && !values.has_several() && self.board.domain(source) == values;
        let scope = reason.scope(cell, &self.network.groups);
        reason.source().is_some_and(|source| scope.contains(&source) && takes_them(source))
            || values.is_within(reason.rules_out(cell, &self.network, &self.board))
    }

    fn wipeout(&mut self, cell: Cell) -> Ruling {
        let legal = self.still_legal(cell, Domain::full(self.board.size()));
        if !legal.is_empty() {
            return Err(Mistake::FalseWipeout { cell, legal });
        }
        self.wiped = Some(cell);
        Ok(())
    }

    /// Whether `cell` breaks a constraint with the assigned `other`, or could, for a solver that tests first.
    fn clash(&self, cell: Cell, other: Cell) -> bool {
        let is_tested = self.board.is_open(cell) && (self.habits.has(Habit::TestsFirst) || self.expectation.any);
        let values =
            if is_tested { self.puzzle.first_domain(cell) } else { self.board.value(cell).into_iter().collect() };
        let relation = self.network.relation(cell, other);
        self.board
            .value(other)
            .is_some_and(|theirs| values.into_iter().any(|value| !compatible(relation, value, theirs)))
    }

    fn solution(&mut self) -> Ruling {
        let value_of = |cell| self.board.value(cell).or(self.held(cell).single().filter(|_| self.expectation.any));
        let is_right = |cell: Cell| {
            let Some(value) = value_of(cell) else { return false };
            let mut neighbours = self.network.neighbours(cell).iter();
            neighbours.all(|n| value_of(n.cell).is_none_or(|theirs| compatible(n.relation, value, theirs)))
        };
        if let Some(cell) = self.puzzle.cells().find(|&cell| !is_right(cell)) {
            return Err(Mistake::FalseSolution { cell });
        }
        self.solutions += 1;
        self.is_solved = true;
        Ok(())
    }

    /// For a solver that overwrites, undoes each assignment after that of `cell`.
    fn undo_after(&mut self, cell: Cell) -> Ruling {
        while self.habits.has(Habit::Overwrites)
            && self.board.depth_of(cell).is_some()
            && let Some(latest) = self.board.path.last().filter(|latest| latest.cell != cell)
        {
            self.backtrack(latest.cell, false)?;
        }
        Ok(())
    }

    fn undo_back_to(&mut self, cell: Cell) -> Ruling {
        self.undo_after(cell)?;
        self.backtrack(cell, false)
    }

    fn assign(&mut self, cell: Cell, value: Result<Value, i64>, steered: bool) -> Ruling {
        let mut overwritten = 0;
        if let Some(depth) = self.board.depth_of(cell).filter(|_| self.habits.has(Habit::Overwrites)) {
            overwritten = self.board.path.len() + 1 - depth;
            self.undo_back_to(cell)?;
        }
        self.check_going_on(cell)?;
        let value = self.check_value(cell, value)?;
        if self.undone.is_none() && !(steered && self.expectation.excuses_steering) {
            self.check_cell(cell)?;
        }
        let legal = match self.expectation.inference() {
            Some(inference) => self.legal().after(&self.network, cell, value, inference),
            None => self.legal().assuming(&self.network, cell, value, Inference::Fc),
        };
        self.levels.push(legal.into());
        self.board.apply(&Event::Assign { cell, value, steered, weight: 0 });
        self.unrestored.assigned(cell, value);
        self.overwritten += overwritten as u32;
        (self.undone, self.wiped, self.is_solved) = (None, None, false);
        Ok(())
    }

    /// Whether the search may make any assignment to `cell` now.
    fn check_going_on(&self, cell: Cell) -> Ruling {
        if !self.expectation.any && self.is_dead() {
            return Err(Mistake::MissedWipeout);
        }
        if !self.expectation.any && !self.is_backtracking() {
            for open in self.legal().open_cells() {
                let values = self.held(open) - self.legal().values[open];
                if !values.is_empty() {
                    return Err(Mistake::MissedPrune { cell: open, values });
                }
            }
        }
        match self.undone {
            Some(Undone { cell: last, untried, .. }) if last != cell && !untried.is_empty() => {
                Err(Mistake::SkippedValue { cell: last, untried })
            }
            Some(Undone { cell: last, .. }) if last != cell => Err(Mistake::MissedBacktrack { cell: last }),
            _ => Ok(()),
        }
    }

    fn check_value(&self, cell: Cell, value: Result<Value, i64>) -> Result<Value, Mistake> {
        let may_clash = self.expectation.any || self.is_backtracking() && !self.habits.has(Habit::TestsFirst);
        let open_to_it = if may_clash { self.puzzle.first_domain(cell) } else { self.legal().values[cell] };
        let tried = value.is_ok_and(|value| self.level().tried.contains(value));
        match value {
            Ok(value) if self.board.is_open(cell) && open_to_it.contains(value) && !tried => Ok(value),
            _ => Err(Mistake::BadValue { cell, value, tried }),
        }
    }

    fn check_cell(&mut self, cell: Cell) -> Ruling {
        if let Some(order) = self.expectation.order().filter(|&order| !self.chooser().allows(order, cell)) {
            return Err(Mistake::WrongCell { cell, choices: self.chooser().choices(order) });
        }
        let expected = self.expectation.order();
        self.keep_orders(|chooser, order| Some(order) == expected || chooser.allows(order, cell));
        Ok(())
    }

    fn keep_orders(&mut self, fits: impl Fn(Chooser, CellOrder) -> bool) {
        let mut orders = std::mem::take(&mut self.orders);
        orders.retain(|&order| fits(self.chooser(), order));
        self.orders = orders;
    }

    fn backtrack(&mut self, cell: Cell, jumped: bool) -> Ruling {
        let Some(&choice) = self.board.path.last().filter(|choice| choice.cell == cell) else {
            return Err(Mistake::BadBacktrack { cell });
        };
        let failure = match &self.undone {
            &Some(Undone { cell, untried, blameless: false, .. }) if !untried.is_empty() => {
                return Err(Mistake::SkippedValue { cell, untried });
            }
            Some(undone) => Some(undone.failure.clone()),
            None => self.first_failure(cell)?,
        };
        self.unrestored.undone(&choice, &self.board.trail, self.line);
        self.board.apply(&Event::Backtrack { cell, jumped });
        self.levels.pop();
        let (full, depth) = (Domain::full(self.board.size()), self.levels.len() - 1);
        self.levels[depth].tried |= Domain::only(choice.value);
        let untried = self.still_legal(cell, full - self.levels[depth].tried);
        let mut undone = Undone { cell, untried, blameless: false, failure: Grounds::default() };
        if self.expectation.strategy.cbj {
            let level = &mut self.levels[depth];
            undone.blameless = failure.as_ref().is_some_and(|failure| failure.hold_on(&level.legal));
            level.grounds.absorb(failure.as_ref().unwrap_or(&undone.failure), &self.network, cell, choice.value);
            level.grounds.add(cell, full - level.legal.values[cell]);
            let passes_through = undone.blameless && (jumped || !untried.is_empty());
            undone.failure = failure.filter(|_| passes_through).unwrap_or_else(|| level.grounds.clone());
        }
        (self.undone, self.is_solved) = (Some(undone), false);
        Ok(())
    }

    /// What allows the first of a run of backtracks. A clash under `bt` has no grounds: the value itself is illegal.
    fn first_failure(&mut self, cell: Cell) -> Result<Option<Grounds>, Mistake> {
        if self.is_solved {
            return Ok(Some(Grounds::of_a_solution()));
        }
        let empty = if self.is_dead() {
            let last_pruned = self.board.trail.last().map(|loss| loss.cell);
            let emptied = last_pruned.filter(|&cell| self.legal().values[cell].is_empty());
            self.wiped.or(emptied).or(self.legal().dead).filter(|_| !self.is_backtracking())
        } else {
            let unseen = self.chooser().empty_choice(self.expectation.order());
            let unseen =
                unseen.filter(|_| self.habits.has(Habit::TestsFirst)).ok_or(Mistake::EarlyBacktrack { cell })?;
            self.keep_orders(|chooser, order| chooser.empty_choice(Some(order)).is_some());
            Some(unseen)
        };
        let empty = empty.filter(|_| self.expectation.strategy.cbj);
        Ok(empty.map(|empty| Grounds::of_empty(empty, self.board.size())))
    }
}
