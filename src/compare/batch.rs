//! The table of results when many puzzles are solved under several strategies.

use super::repeats::Repeated;
use super::tree_search::TreeSize;
use super::whole_tree::WholeTree;
use crate::problem::Problem;
use crate::solver::{MOST_MOVES, Report};
use crate::trace::{Outcome, Strategy, VarOrder};
use crate::words;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

pub const DEFAULT_NODES: u64 = 10_000_000;

/// The most nodes that a run may take when the user has set no limit.
pub fn usual_limit(strategy: Strategy) -> u64 {
    if strategy.is_local() { MOST_MOVES.into() } else { DEFAULT_NODES }
}

/// How many random tie-breaks [`spread`] tries.
pub const TIE_SEEDS: u64 = 24;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum PlotKind {
    #[default]
    Scatter,
    BySize,
    /// The nodes at each depth of the whole trees.
    ByDepth,
    /// Rows are variants of one puzzle: any symmetries, then random tie-breaks.
    Spread,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Measure {
    #[default]
    Nodes,
    Backtracks,
    Checks,
    Time,
    /// The nodes of the whole tree.
    Whole,
    /// The nodes to the first solution, averaged over every order of values.
    Average,
    /// The dead ends that the run had met before.
    Repeated,
}

impl Measure {
    pub const ALL: [Self; 7] =
        [Self::Nodes, Self::Whole, Self::Average, Self::Repeated, Self::Backtracks, Self::Checks, Self::Time];

    /// As `--measure` takes it.
    pub fn word(self) -> &'static str {
        match self {
            Self::Nodes => "nodes",
            Self::Backtracks => "backtracks",
            Self::Checks => "checks",
            Self::Time => "time",
            Self::Whole => "whole",
            Self::Average => "average",
            Self::Repeated => "repeated",
        }
    }

    /// As a sentence has it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Nodes | Self::Backtracks | Self::Checks | Self::Time => self.word(),
            Self::Whole => "whole trees",
            Self::Average => "average nodes",
            Self::Repeated => "repeated dead ends",
        }
    }

    pub fn unit(self) -> &'static str {
        match self {
            Self::Time => "microseconds",
            Self::Whole => "nodes of the whole tree",
            _ => self.name(),
        }
    }

    /// Whether it comes from a search of the whole tree, which takes longer than the run.
    pub fn needs_tree(self) -> bool {
        matches!(self, Self::Whole | Self::Average | Self::Repeated)
    }

    /// Whether a plot of this measure needs such a search.
    pub fn needs_tree_for(self, kind: PlotKind) -> bool {
        self.needs_tree() || kind == PlotKind::ByDepth
    }
}

/// How much a run took of some measure. If the run hit its limit, the true amount is at least this.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Amount {
    pub value: f64,
    pub at_least: bool,
}

impl std::fmt::Display for Amount {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let bound = if self.at_least { "≥ " } else { "" };
        // Only an average has a fraction, and that matters only while it is small.
        if self.value < 999.0 {
            write!(f, "{bound}{}", (self.value * 10.0).round() / 10.0)
        } else {
            write!(f, "{bound}{}", words::number(self.value.round() as u64))
        }
    }
}

#[derive(Clone, Debug)]
pub struct TimedReport {
    pub report: Report,
    pub seconds: f64,
    /// It is `None` if nobody asked for it, and under min-conflicts, which has no tree.
    pub tree: Option<TreeReport>,
}

#[derive(Clone, Debug)]
pub struct TreeReport {
    pub size: TreeSize,
    pub repeated: Repeated,
}

impl TimedReport {
    /// Gives `None` for a figure that the run does not have, such as the checks of `gac`.
    pub fn amount(&self, measure: Measure) -> Option<Amount> {
        let counts = self.report.counts;
        let mut at_least = self.report.outcome == Outcome::Limit;
        let value = match measure {
            Measure::Nodes => counts.nodes as f64,
            Measure::Backtracks => counts.backtracks as f64,
            Measure::Checks => counts.checks? as f64,
            Measure::Time => (self.seconds * 1e6).round(),
            Measure::Whole => {
                let size = &self.tree.as_ref()?.size;
                at_least = size.known().is_none();
                size.nodes() as f64
            }
            Measure::Average => self.whole_tree()?.average?,
            Measure::Repeated => {
                let repeated = self.tree.as_ref()?.repeated;
                at_least |= repeated.at_least;
                repeated.count as f64
            }
        };
        Some(Amount { value, at_least })
    }

    pub fn whole_tree(&self) -> Option<&WholeTree> {
        self.tree.as_ref()?.size.known()
    }
}

/// One problem, with a column for each strategy.
#[derive(Clone)]
pub struct ProblemRow {
    pub name: String,
    pub problem: Arc<Problem>,
    /// The strategy of each column, with its report once the search has ended.
    pub runs: Vec<(Strategy, Option<TimedReport>)>,
    /// Whether [`spread`] made this row by breaking ties at random, and not by turning the board.
    pub is_reseeded: bool,
    /// The columns whose run is one that an earlier row of a spread has made already.
    repeats: Vec<usize>,
}

impl ProblemRow {
    pub fn new(name: String, problem: Arc<Problem>, strategies: impl IntoIterator<Item = Strategy>) -> Self {
        Self {
            name,
            problem,
            runs: strategies.into_iter().map(|strategy| (strategy, None)).collect(),
            is_reseeded: false,
            repeats: Vec::new(),
        }
    }

    /// Whether an earlier row made the same run. That happens under naive ordering, which has no ties for a seed
    /// to break, and when a symmetric puzzle is turned.
    pub fn is_repeat(&self, column: usize) -> bool {
        self.repeats.contains(&column)
    }

    pub fn strategy(&self, column: usize) -> Option<Strategy> {
        self.runs.get(column).map(|(strategy, _)| *strategy)
    }

    /// Each strategy whose search has ended, with its report.
    pub fn reports(&self) -> impl Iterator<Item = (Strategy, &TimedReport)> {
        self.runs.iter().filter_map(|(strategy, report)| Some((*strategy, report.as_ref()?)))
    }

    pub fn amount(&self, column: usize, measure: Measure) -> Option<Amount> {
        let (strategy, run) = self.runs.get(column)?;
        // Min-conflicts has no backtracks to count, which is not the same as needing none.
        if strategy.is_local() && measure == Measure::Backtracks {
            return None;
        }
        run.as_ref()?.amount(measure)
    }
}

/// The amounts of two columns, for each row that has both, with the row's index. Repeated runs are left out.
pub fn paired(rows: &[ProblemRow], [a, b]: [usize; 2], measure: Measure) -> impl Iterator<Item = (usize, [Amount; 2])> {
    rows.iter()
        .enumerate()
        .filter(move |(_, row)| !row.is_repeat(a) && !row.is_repeat(b))
        .filter_map(move |(index, row)| Some((index, [row.amount(a, measure)?, row.amount(b, measure)?])))
}

/// For each column, the mean nodes at each depth. It takes the rows whose whole trees are all known, and counts them.
pub fn mean_by_depth(rows: &[ProblemRow], columns: usize) -> (Vec<Vec<f64>>, usize) {
    let trees_of = |row: &'_ ProblemRow| -> Option<Vec<Vec<u64>>> {
        row.runs.iter().map(|(_, run)| Some(run.as_ref()?.whole_tree()?.by_depth.clone())).collect()
    };
    let known: Vec<Vec<Vec<u64>>> = rows.iter().filter_map(trees_of).collect();
    let mut means = vec![Vec::new(); columns];
    for trees in &known {
        for (mean, by_depth) in means.iter_mut().zip(trees) {
            mean.resize(mean.len().max(by_depth.len()), 0.0);
            for (sum, &nodes) in mean.iter_mut().zip(by_depth) {
                *sum += nodes as f64 / known.len() as f64;
            }
        }
    }
    (means, known.len())
}

/// Variants of one problem, which show how much of a result is luck: first the eight symmetries of a board, and
/// then the problem as it is with random tie-breaks.
pub fn spread(problem: &Arc<Problem>, strategies: &[Strategy]) -> Vec<ProblemRow> {
    let turned = ["as given", "turned 90°", "turned 180°", "turned 270°"];
    let names = turned.into_iter().chain(["mirrored", "mirrored 90°", "mirrored 180°", "mirrored 270°"]);
    let symmetries = names
        .zip(problem.symmetries())
        .map(|(name, problem)| ProblemRow::new(name.to_owned(), problem.into(), strategies.iter().copied()));
    let has_ties =
        strategies.iter().any(|strategy| !matches!(strategy.order(), Some(VarOrder::Naive | VarOrder::Cutset)));
    let seeds = if has_ties { TIE_SEEDS } else { 0 };
    let ties = (1..=seeds).map(|seed| {
        let seeded = strategies.iter().map(|&strategy| match strategy {
            Strategy::Backtracking(search) => search.with_ties(Some(seed)).into(),
            Strategy::MinConflicts { seed: own, restarts } => {
                Strategy::MinConflicts { seed: own.wrapping_add(seed), restarts }
            }
        });
        ProblemRow { is_reseeded: true, ..ProblemRow::new(format!("ties={seed}"), problem.clone(), seeded) }
    });
    let mut rows: Vec<ProblemRow> = Vec::new();
    for mut row in symmetries.chain(ties) {
        let is_repeat = |&column: &usize| {
            rows.iter().any(|earlier| {
                earlier.strategy(column) == row.strategy(column) && earlier.problem.is_same_as(&row.problem)
            })
        };
        row.repeats = (0..strategies.len()).filter(is_repeat).collect();
        rows.push(row);
    }
    rows
}
