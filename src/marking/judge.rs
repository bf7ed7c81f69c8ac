//! The rules, applied line by line.

use super::jumps::Grounds;
use super::legality::{Legality, compatible};
use super::{Expectation, Fault, Mistake, Verdict, advice};
use crate::puzzle::{Cell, Domain, Value, clashing_givens};
use crate::replay::Comparison;
use crate::trace::files::Loaded;
use crate::trace::{Event, Inference, Position, Trace};

type Ruling = Result<(), Mistake>;

/// The board under some choices, and what has been tried from it.
struct Level {
    legal: Legality,
    tried: Domain,
    /// Under `cbj`, why those values failed.
    grounds: Grounds,
}

/// The backtrack that the next assign or backtrack follows.
struct Undone {
    cell: Cell,
    untried: Domain,
    /// Under `cbj`: whether the cell had no part in the failure, and the failure to pass upwards.
    blameless: bool,
    failure: Grounds,
}

pub struct Judge {
    loaded: Loaded,
    rules: Rules,
}

struct Rules {
    trace: Trace,
    expectation: Expectation,
    /// The board by the log's own account.
    board: Position,
    /// One more than the path has choices.
    levels: Vec<Level>,
    undone: Option<Undone>,
    /// The cell last reported empty under the latest choice.
    wiped: Option<Cell>,
    prunes_in_set_up: bool,
}

impl Judge {
    pub fn new(loaded: Loaded, expectation: Expectation) -> Self {
        let trace = loaded.trace.clone();
        let legal = Legality::at_start(&trace.puzzle, &trace.network, expectation.strategy);
        let levels = vec![Level { legal, tried: Domain::EMPTY, grounds: Grounds::default() }];
        let board = Position::new(&trace.puzzle);
        Self {
            loaded,
            rules: Rules { trace, expectation, board, levels, undone: None, wiped: None, prunes_in_set_up: false },
        }
    }

    /// How much is marked, from 0 to 1.
    pub fn progress(&self) -> f32 {
        self.rules.board.step as f32 / self.loaded.trace.steps().max(1) as f32
    }

    /// Marks at most `events` more, and gives the verdict once there is one.
    pub fn advance(&mut self, events: usize) -> Option<Verdict> {
        let Self { loaded, rules } = self;
        for event in loaded.trace.events.after(rules.board.step).take(events) {
            if let Err(mistake) = rules.judge(event) {
                let (step, legal) = (rules.board.step + 1, rules.legal());
                let (cell, message) = advice::advise(loaded, rules.expectation, &rules.board, legal, &mistake);
                let fault =
                    Fault { step, line: loaded.line_of(step), mistake, message, cell, legal: legal.values.clone() };
                return Some(Verdict::Fault(Box::new(fault)));
            }
            if event == Event::Solution {
                return Some(Verdict::Correct);
            }
            rules.board.apply(&event);
        }
        let ended = rules.board.step == loaded.trace.steps();
        ended.then(|| if rules.is_exhausted() { Verdict::Correct } else { Verdict::Incomplete })
    }
}

impl Rules {
    fn level(&self) -> &Level {
        &self.levels[self.levels.len() - 1]
    }

    fn legal(&self) -> &Legality {
        &self.level().legal
    }

    fn inference(&self) -> Inference {
        self.expectation.strategy.inference
    }

    /// Under `bt`, only a clash is a dead end, however hopeless the start.
    fn is_dead(&self) -> bool {
        self.legal().dead.is_some() && !(self.inference() == Inference::Bt && self.board.path.is_empty())
    }

    fn is_exhausted(&self) -> bool {
        match &self.undone {
            Some(undone) => self.board.path.is_empty() && (undone.untried.is_empty() || undone.blameless),
            None if self.board.counts.nodes > 0 => false,
            None => self.legal().dead.is_some() || clashing_givens(&self.trace.puzzle, &self.trace.network).is_some(),
        }
    }

    fn judge(&mut self, event: Event) -> Ruling {
        let legal = |cell: Cell| if self.legal().collapsed { Domain::EMPTY } else { self.legal().values[cell] };
        match event {
            Event::Prune { cell, values, .. } => {
                let wronged = (values & legal(cell)).min();
                self.prunes_in_set_up |= self.board.counts.nodes == 0;
                wronged.map_or(Ok(()), |value| Err(Mistake::UnjustifiedPrune { cell, value }))
            }
            Event::Wipeout { cell } if !legal(cell).is_empty() => {
                Err(Mistake::FalseWipeout { cell, legal: legal(cell) })
            }
            Event::Wipeout { cell } => {
                self.wiped = Some(cell);
                Ok(())
            }
            Event::Conflict { cell, other } if !self.clash(cell, other) => Err(Mistake::FalseConflict { cell, other }),
            Event::Conflict { .. } => Ok(()),
            Event::Assign { cell, value, steered, .. } => self.assign(cell, value, steered),
            Event::Backtrack { cell, jumped } => self.backtrack(cell, jumped),
            Event::Solution => {
                let spoilt = |&cell: &Cell| {
                    self.board.is_open(cell)
                        || self.trace.network.neighbours(cell).iter().any(|n| self.clash(cell, n.cell))
                };
                self.trace.puzzle.cells().find(spoilt).map_or(Ok(()), |cell| Err(Mistake::FalseSolution { cell }))
            }
        }
    }

    fn clash(&self, cell: Cell, other: Cell) -> bool {
        let values = self.board.value(cell).zip(self.board.value(other));
        values.is_some_and(|(value, theirs)| !compatible(self.trace.network.relation(cell, other), value, theirs))
    }

    fn assign(&mut self, cell: Cell, value: Value, steered: bool) -> Ruling {
        let (legal, unpruned) = (self.legal(), self.inference() == Inference::Bt);
        if self.is_dead() {
            return Err(Mistake::MissedWipeout);
        }
        if !unpruned {
            self.check_prunes()?;
        }
        match self.undone {
            Some(Undone { cell: last, untried, .. }) if last != cell && !untried.is_empty() => {
                return Err(Mistake::SkippedValue { cell: last, untried });
            }
            Some(Undone { cell: last, .. }) if last != cell => return Err(Mistake::MissedBacktrack { cell: last }),
            _ => {}
        }
        let tried = self.level().tried.contains(value);
        if tried || legal.assigned[cell] || !unpruned && !legal.values[cell].contains(value) {
            return Err(Mistake::BadValue { cell, value, tried });
        }
        if self.expectation.ordered && !steered && self.undone.is_none() {
            let sizes = legal.open_cells().map(|cell| (cell, legal.values[cell].len())).collect();
            let degree = |cell| self.trace.network.degree(cell, |other| !legal.assigned[other]);
            let choices = Comparison::of_sizes(Some(self.expectation.strategy.order), sizes, degree).best;
            if !choices.contains(&cell) {
                return Err(Mistake::WrongCell { cell, choices });
            }
        }
        let legal = legal.after(&self.trace.network, cell, value, self.inference());
        self.levels.push(Level { legal, tried: Domain::EMPTY, grounds: Grounds::default() });
        (self.undone, self.wiped) = (None, None);
        Ok(())
    }

    fn check_prunes(&self) -> Ruling {
        let (legal, start) = (self.legal(), &self.levels[0].legal);
        for cell in legal.open_cells() {
            let held = self.board.domain(cell);
            let held = if self.prunes_in_set_up { held } else { held & start.values[cell] };
            if let Some(value) = (held - legal.values[cell]).min() {
                return Err(Mistake::MissedPrune { cell, value });
            }
        }
        Ok(())
    }

    fn backtrack(&mut self, cell: Cell, jumped: bool) -> Ruling {
        let Some(value) = self.board.path.last().filter(|choice| choice.cell == cell).map(|choice| choice.value) else {
            return Err(Mistake::BadBacktrack { cell });
        };
        let failure = match self.undone.take() {
            Some(Undone { cell, untried, blameless: false, .. }) if !untried.is_empty() => {
                return Err(Mistake::SkippedValue { cell, untried });
            }
            Some(undone) => Some(undone.failure),
            None if !self.is_dead() => return Err(Mistake::EarlyBacktrack { cell }),
            None => self.empty_cell_as_grounds(),
        };
        self.levels.pop();
        let (full, depth) = (Domain::full(self.board.size()), self.levels.len() - 1);
        let level = &mut self.levels[depth];
        level.tried |= Domain::only(value);
        let untried = level.legal.values[cell] - level.tried;
        let mut undone = Undone { cell, untried, blameless: false, failure: Grounds::default() };
        if self.expectation.strategy.cbj {
            undone.blameless = failure.as_ref().is_some_and(|failure| failure.hold_on(&level.legal));
            level.grounds.absorb(failure.as_ref().unwrap_or(&undone.failure), &self.trace.network, cell, value);
            level.grounds.add(cell, full - level.legal.values[cell]);
            let passes_through = undone.blameless && (jumped || !untried.is_empty());
            undone.failure = failure.filter(|_| passes_through).unwrap_or_else(|| level.grounds.clone());
        }
        self.undone = Some(undone);
        Ok(())
    }

    /// A clash under `bt` has no such grounds: the value itself is illegal.
    fn empty_cell_as_grounds(&self) -> Option<Grounds> {
        let emptied =
            || self.board.trail.last().map(|loss| loss.cell).filter(|&cell| self.legal().values[cell].is_empty());
        let cell = self.wiped.or_else(emptied).or(self.legal().dead)?;
        (self.expectation.strategy.cbj && self.inference() != Inference::Bt).then(|| {
            let mut grounds = Grounds::default();
            grounds.add(cell, Domain::full(self.board.size()));
            grounds
        })
    }
}
