//! Describes how to search.
//!
//! Each option lives in the variant that has it, so no strategy can contradict itself.

mod backtracking;
#[cfg(any(feature = "window", feature = "internals"))]
mod course;
mod inference;
mod text;
mod var_order;
mod visits;

pub use backtracking::Backtracking;
#[cfg(any(feature = "window", feature = "internals"))]
pub use course::Course;
pub use inference::{ArcRule, Inference, InferenceSetting};
pub use var_order::{Criterion, OrderSetting, SheetTerms, Standing, VarOrder};
pub use visits::Visits;

use crate::problem::Problem;
use serde::{Deserialize, Serialize};

/// Min-conflicts is called stuck on a plateau of this many moves. That is also where it restarts, unless told otherwise.
pub const STUCK_AFTER: u32 = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum Strategy {
    Backtracking(Backtracking),
    /// Local search, which repairs a full assignment.
    MinConflicts {
        seed: u64,
        /// It starts again at random after this many repairs in a row that leave the conflicts as they were.
        restarts: Option<u32>,
    },
}

impl Default for Strategy {
    fn default() -> Self {
        Self::FC_NAIVE
    }
}

impl From<Backtracking> for Strategy {
    fn from(search: Backtracking) -> Self {
        Self::Backtracking(search)
    }
}

impl Strategy {
    pub const FASTEST: Self = Self::Backtracking(Backtracking::FASTEST);
    pub const FC_NAIVE: Self = Self::Backtracking(Backtracking::FC_NAIVE);
    pub const FC_MRV: Self = Self::Backtracking(Backtracking::FC_MRV);
    /// Min-conflicts with the seed that is used when a text names none.
    pub const MIN_CONFLICTS: Self = Self::min_conflicts(1);

    /// Min-conflicts with no restarts.
    pub const fn min_conflicts(seed: u64) -> Self {
        Self::MinConflicts { seed, restarts: None }
    }

    pub const fn new(inference: Inference, order: VarOrder) -> Self {
        Self::Backtracking(Backtracking::new(inference, order))
    }

    /// MAC in the order of declaration, with a step for each arc.
    pub const fn ac3(rule: ArcRule) -> Self {
        Self::Backtracking(Backtracking::new(Inference::Mac, VarOrder::Naive).with_arcs(Some(rule)))
    }

    pub const fn backtracking(self) -> Option<Backtracking> {
        match self {
            Self::Backtracking(search) => Some(search),
            Self::MinConflicts { .. } => None,
        }
    }

    pub const fn is_local(self) -> bool {
        matches!(self, Self::MinConflicts { .. })
    }

    pub fn inference(self) -> Option<Inference> {
        self.backtracking().map(Backtracking::inference)
    }

    pub fn order(self) -> Option<VarOrder> {
        self.backtracking().map(Backtracking::order)
    }

    pub fn arcs(self) -> Option<ArcRule> {
        self.backtracking()?.arcs()
    }

    pub fn visits(self) -> Visits {
        self.backtracking().map_or(Visits::PLAIN, Backtracking::visits)
    }

    pub fn backjumps(self) -> bool {
        self.backtracking().is_some_and(Backtracking::backjumps)
    }

    /// The length of the plateau on which min-conflicts restarts, if it does.
    pub fn restarts(self) -> Option<u32> {
        if let Self::MinConflicts { restarts, .. } = self { restarts } else { None }
    }

    pub fn is_cutset(self) -> bool {
        self.backtracking().is_some_and(Backtracking::is_cutset)
    }

    pub fn seeks_all(self) -> bool {
        self.backtracking().is_some_and(|search| search.all)
    }

    /// Changes the settings of a backtracking search. Min-conflicts has none, and stays as it is.
    pub fn adjusted(self, change: impl FnOnce(Backtracking) -> Backtracking) -> Self {
        self.backtracking().map_or(self, |search| change(search).into())
    }

    /// From min-conflicts, this leads to a search in the order of declaration.
    pub fn with_inference(self, inference: Inference) -> Self {
        self.backtracking().unwrap_or_default().with_inference(inference).into()
    }

    /// From min-conflicts, this leads to forward checking.
    pub fn with_order(self, order: VarOrder) -> Self {
        self.backtracking().unwrap_or_default().with_order(order).into()
    }

    /// The first version of the file format that has all of its words.
    pub fn file_version(self) -> u64 {
        if self.is_cutset() || self.visits() != Visits::PLAIN || self.restarts().is_some() {
            3
        } else if self.backtracking().is_none_or(|search| search.desc || search.all || search.arcs().is_some()) {
            2
        } else {
            1
        }
    }

    /// As in "Forward checking with MRV and LCV".
    pub fn in_words(self) -> String {
        match self {
            Self::Backtracking(search) => search.in_words(),
            Self::MinConflicts { seed, restarts: None } => format!("Min-conflicts, seed {seed}"),
            Self::MinConflicts { seed, restarts: Some(_) } => format!("Min-conflicts with restarts, seed {seed}"),
        }
    }

    /// The fewest words that tell two strategies apart, as in "Naive" and "MRV".
    pub fn contrast(both: [Self; 2]) -> [String; 2] {
        both.map(|strategy| strategy.name_among(&both))
    }

    /// Its words, without what all of `rivals` have too.
    pub fn name_among(self, rivals: &[Self]) -> String {
        let searches: Option<Vec<Backtracking>> =
            rivals.iter().map(|rival| rival.backtracking().filter(|search| !search.is_cutset())).collect();
        match (self, searches) {
            (Self::Backtracking(search), Some(searches)) => search.name_among(&searches),
            _ => self.in_words(),
        }
    }

    /// Says why it cannot be used on the problem.
    pub fn suits(self, problem: &Problem) -> Result<(), String> {
        let Self::Backtracking(search) = self else { return Ok(()) };
        // Sweeps are one Futoshiki solver's set-up, and mean nothing elsewhere.
        let is_futoshiki = problem.board().is_some_and(|puzzle| puzzle.boxes().is_none());
        if search.sweeps() > 0 && !is_futoshiki {
            return Err(format!("sweeps is for a Futoshiki, and this is a {}", problem.kind()));
        }
        if search.is_cutset()
            && let Some(typed) = problem.typed()
            && let Some(id) = typed.network.csp.constraints().find(|&id| typed.network.csp.is_n_ary(id))
        {
            let size = typed.network.csp.scope(id).len();
            return Err(format!(
                "cutset takes constraints on one or two variables, and all-different, but {} is on {size}: try fc or mac",
                problem.constraint(id)
            ));
        }
        // AC-3 must revise every arc when its turn comes, so no constraint may wait for smaller domains.
        if search.arcs().is_some()
            && let Some(typed) = problem.typed()
        {
            let network = &typed.network;
            let waits = |&id: &_| network.csp.is_n_ary(id) && network.csp.waits(id, |var| network.node_consistent(var));
            if let Some(id) = network.csp.constraints().find(waits) {
                let constraint = problem.constraint(id);
                return Err(format!("{constraint} has over 100,000 combinations, too many to revise arc by arc"));
            }
        }
        Ok(())
    }

    /// The same strategy without the options that do not suit the problem.
    pub fn suited_to(self, problem: &Problem) -> Self {
        if self.is_cutset() && self.suits(problem).is_err() {
            return self.with_order(VarOrder::Naive);
        }
        if self.suits(problem).is_ok() { self } else { self.adjusted(|search| search.with_sweeps(0).with_arcs(None)) }
    }
}
