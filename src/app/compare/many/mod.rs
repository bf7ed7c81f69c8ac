//! Runs many puzzles under several strategies, a little at a time.

mod table;
mod view;

use crate::app::platform::Pool;
use crate::compare::batch::{self, DEFAULT_NODES, Measure, ProblemRow};
use crate::compare::measurement::Trial;
use crate::deadline::Deadline;
use crate::figure::plots::PlotKind;
use crate::generate::set::MOST_PUZZLES;
use crate::generate::set::{Family, SetMaker, SetSpec};
use crate::lesson::StopView;
use crate::problem::Problem;
use crate::trace::Strategy;
use std::sync::Arc;
use table::Table;

/// Rows, and the runs that are still to come for them.
#[derive(Default)]
struct Batch {
    rows: Vec<ProblemRow>,
    pool: Pool,
    pending: usize,
}

impl Batch {
    fn add(&mut self, row: ProblemRow, max_nodes: u64, measures_tree: bool) {
        for (column, &(strategy, _)) in row.runs.iter().enumerate() {
            self.pool.submit(
                [self.rows.len(), column],
                Trial {
                    measures_tree,
                    problem: row.problem.clone(),
                    strategy,
                    listed: Vec::new(),
                    max_nodes: if max_nodes == DEFAULT_NODES { batch::usual_limit(strategy) } else { max_nodes },
                },
            );
        }
        self.pending += row.runs.len();
        self.rows.push(row);
    }

    fn collect(&mut self, deadline: Deadline) {
        for ([row, column], run) in self.pool.finished(deadline) {
            self.rows[row].runs[column].1 = Some(run);
            self.pending -= 1;
        }
    }
}

pub struct ManyView {
    strategies: Vec<Strategy>,
    /// The strategy that the first is set against.
    rival: usize,
    measure: Measure,
    kind: PlotKind,
    max_nodes: u64,
    /// Whether the runs search their whole trees too. They do so once a plot has needed that.
    measures_trees: bool,
    set_spec: SetSpec,
    /// What the set was made by, unless it came from files.
    made_by: Option<SetSpec>,
    /// Absent until the view is first shown.
    set_maker: Option<SetMaker>,
    set: Batch,
    /// The puzzle whose spread is shown.
    spread: Option<(Arc<Problem>, Batch)>,
    table: Table,
}

impl Default for ManyView {
    fn default() -> Self {
        Self {
            strategies: vec![Strategy::FC_NAIVE, Strategy::FC_MRV],
            rival: 1,
            measure: Measure::Nodes,
            kind: PlotKind::Scatter,
            max_nodes: DEFAULT_NODES,
            measures_trees: false,
            set_spec: SetSpec::usual(Family::Futoshiki),
            made_by: None,
            set_maker: None,
            set: Batch::default(),
            spread: None,
            table: Table::default(),
        }
    }
}

impl ManyView {
    pub fn use_puzzles(&mut self, puzzles: Vec<(String, Problem)>) {
        self.set = Batch::default();
        self.set_maker = Some(SetMaker::default());
        self.made_by = None;
        for (name, problem) in puzzles.into_iter().take(MOST_PUZZLES) {
            self.add(name, problem.into());
        }
        self.kind = if self.kind == PlotKind::Spread { PlotKind::Scatter } else { self.kind };
    }

    fn add(&mut self, name: String, problem: Arc<Problem>) {
        self.set.add(
            ProblemRow::new(name, problem, self.strategies.iter().copied()),
            self.max_nodes,
            self.measures_trees,
        );
    }

    fn generate(&mut self) {
        self.set = Batch::default();
        self.set_maker = Some(SetMaker::new(self.set_spec, MOST_PUZZLES));
        self.made_by = Some(self.set_spec);
        if self.set_spec.family == Family::Queens {
            self.kind = PlotKind::BySize;
        }
    }

    fn rerun(&mut self) {
        self.spread = None;
        for row in std::mem::take(&mut self.set).rows {
            self.add(row.name, row.problem);
        }
    }

    /// Returns whether there is more to do.
    fn advance(&mut self, deadline: Deadline) -> bool {
        deadline.until(|| {
            let Some(set_maker) = self.set_maker.as_mut().filter(|set_maker| set_maker.owed() > 0) else {
                return Some(());
            };
            if let Some((name, problem)) = set_maker.advance() {
                self.add(name, problem.into());
            }
            None
        });
        if let Some((_, spread)) = &mut self.spread {
            spread.collect(deadline);
        }
        self.set.collect(deadline);
        self.outstanding() > 0
    }

    fn outstanding(&self) -> usize {
        let owed = self.set_maker.as_ref().map_or(0, SetMaker::owed);
        owed * self.strategies.len() + self.set.pending + self.spread.as_ref().map_or(0, |spread| spread.1.pending)
    }

    fn cancel(&mut self) {
        self.set_maker = Some(SetMaker::default());
        for batch in self.spread.iter_mut().map(|spread| &mut spread.1).chain([&mut self.set]) {
            batch.pool = Pool::default();
            batch.pending = 0;
        }
    }

    /// The first strategy, and the rest of what a lesson's stop holds.
    fn stop_view(&self) -> Result<(Strategy, StopView), String> {
        let set = self.made_by.or((self.kind == PlotKind::Spread).then_some(self.set_spec));
        let set = set.ok_or("a stop holds a generated set, and not one from files")?;
        Ok((
            self.strategies[0],
            StopView::Many { against: self.strategies[self.rival], set, plot: self.kind, measure: self.measure },
        ))
    }

    pub fn of(strategies: [Strategy; 2], set_spec: SetSpec, kind: PlotKind, measure: Measure) -> Self {
        let mut view = Self { strategies: strategies.into(), set_spec, measure, ..Self::default() };
        view.generate();
        Self { kind, ..view }
    }

    /// Starts whatever the plot needs.
    fn prepare(&mut self, open: &Arc<Problem>) {
        if self.measure.needs_tree_for(self.kind) && !self.measures_trees {
            self.measures_trees = true;
            self.rerun();
        }
        if self.set_maker.is_none() {
            self.set_spec = SetSpec::usual(Family::of(open));
            self.generate();
        }
        if self.kind == PlotKind::Spread && self.spread.as_ref().is_none_or(|spread| spread.0 != *open) {
            let mut batch = Batch::default();
            for row in batch::spread(open, &self.strategies) {
                batch.add(row, self.max_nodes, self.measures_trees);
            }
            self.spread = Some((open.clone(), batch));
        }
    }

    /// The rows that the chosen plot is of.
    fn rows(&self) -> &[ProblemRow] {
        match &self.spread {
            Some((_, spread)) if self.kind == PlotKind::Spread => &spread.rows,
            _ => &self.set.rows,
        }
    }

    /// Says why nothing is plotted, if cutset conditioning does not suit one of the problems.
    fn refusal(&self) -> Option<String> {
        let cutset = self.strategies.iter().find(|strategy| strategy.is_cutset())?;
        let cause = self.rows().iter().find_map(|row| cutset.suits(&row.problem).err())?;
        Some(format!("Not compared: {cause}."))
    }
}
