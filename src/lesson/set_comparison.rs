//! Two strategies on a whole set of puzzles, a slice at a time.

use crate::compare::batch::{self, Measure, PlotKind, ProblemRow};
use crate::compare::measurement::{Measurement, Trial};
use crate::generate::set::{MOST_PUZZLES, SetMaker, SetSpec};
use crate::problem::Problem;
use crate::trace::Strategy;
use std::sync::Arc;

pub struct SetComparison {
    pub rows: Vec<ProblemRow>,
    pub strategies: [Strategy; 2],
    pub plot: PlotKind,
    pub measure: Measure,
    set_maker: SetMaker,
    /// How many runs are finished, row by row.
    done: usize,
    current: Option<Measurement>,
}

impl SetComparison {
    /// A spread is of `problem`, and the other plots are of the `set`.
    pub fn new(
        problem: &Arc<Problem>,
        strategies: [Strategy; 2],
        set: SetSpec,
        plot: PlotKind,
        measure: Measure,
    ) -> Self {
        let (rows, set_maker) = match plot {
            PlotKind::Spread => (batch::spread(problem, &strategies), SetMaker::default()),
            _ => (Vec::new(), SetMaker::new(set, MOST_PUZZLES)),
        };
        Self { rows, strategies, plot, measure, set_maker, done: 0, current: None }
    }

    pub fn is_done(&self) -> bool {
        self.set_maker.owed() == 0 && self.done == 2 * self.rows.len()
    }

    pub fn advance(&mut self) {
        let Some(row) = self.rows.get_mut(self.done / 2) else {
            if let Some((name, problem)) = self.set_maker.advance() {
                self.rows.push(ProblemRow::new(name, problem.into(), self.strategies));
            }
            return;
        };
        let (strategy, result) = &mut row.runs[self.done % 2];
        let begin = || {
            Measurement::new(&Trial {
                problem: row.problem.clone(),
                strategy: strategy.suited_to(&row.problem),
                listed: Vec::new(),
                max_nodes: batch::usual_limit(*strategy),
                measures_tree: self.measure.needs_tree_for(self.plot),
            })
        };
        if let Some(report) = self.current.get_or_insert_with(begin).advance() {
            *result = Some(report);
            self.current = None;
            self.done += 1;
        }
    }
}
