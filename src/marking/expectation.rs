//! What a log is marked against.

use crate::csp::Csp;
use crate::trace::{Backtracking, Inference, Strategy, Trace, VarOrder, Visits};
use std::{fmt, str::FromStr};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Expectation {
    /// A backtracking search that makes the inference of `search`.
    Backtracking {
        search: Backtracking,
        /// Whether variables must also be chosen in the order of `search`.
        is_ordered: bool,
        /// Whether a choice by hand may break that order. A student must not be able to claim that.
        excuses_steering: bool,
    },
    /// Any sound and complete search will do. With `all`, it must go on after a solution.
    AnySearch { all: bool },
    MinConflicts {
        seed: u64,
        restarts: Option<u32>,
        /// Whether the first assignment must be built greedily, in order, as our own solver builds it.
        /// Such a run must also restart just when `restarts` says.
        starts_greedily: bool,
    },
}

impl Default for Expectation {
    fn default() -> Self {
        Self::asked_for(Strategy::default(), false)
    }
}

impl Expectation {
    /// What a person asks for by naming a strategy. Its `all` is left to `with_all`.
    pub fn asked_for(strategy: Strategy, is_ordered: bool) -> Self {
        match strategy {
            Strategy::Backtracking(search) => {
                Self::Backtracking { search, is_ordered, excuses_steering: false }.with_all(false)
            }
            Strategy::MinConflicts { seed, restarts } => Self::MinConflicts { seed, restarts, starts_greedily: false },
        }
    }

    /// A trace is held to its own strategy. A log names none, and is held to `fc` in any order.
    pub fn of(strategy: Option<Strategy>) -> Self {
        match strategy {
            Some(Strategy::Backtracking(search)) => {
                Self::Backtracking { search, is_ordered: true, excuses_steering: !search.is_cutset() }
            }
            Some(Strategy::MinConflicts { seed, restarts }) => {
                Self::MinConflicts { seed, restarts, starts_greedily: true }
            }
            None => Self::default(),
        }
    }

    pub fn usual_for(trace: &Trace) -> Self {
        if trace.is_log() && trace.is_local() { Self::min_conflicts() } else { Self::of(trace.strategy()) }
    }

    pub fn min_conflicts() -> Self {
        Self::asked_for(Strategy::MIN_CONFLICTS, false)
    }

    pub fn is_local(self) -> bool {
        matches!(self, Self::MinConflicts { .. })
    }

    pub fn is_cutset(self) -> bool {
        self.order() == Some(VarOrder::Cutset)
    }

    pub fn is_any(self) -> bool {
        matches!(self, Self::AnySearch { .. })
    }

    /// Whether the search must go on after a solution.
    pub fn seeks_all(self) -> bool {
        match self {
            Self::Backtracking { search, .. } => search.all,
            Self::AnySearch { all } => all,
            Self::MinConflicts { .. } => false,
        }
    }

    /// A strategy of the expected kind for our own solver to run beside the log, as far as a first solution.
    pub fn strategy(self) -> Strategy {
        match self {
            Self::Backtracking { search, .. } => Backtracking { all: false, ..search }.into(),
            Self::AnySearch { .. } => Strategy::default(),
            Self::MinConflicts { seed, restarts, .. } => Strategy::MinConflicts { seed, restarts },
        }
    }

    /// The inference that must be made, if one must.
    pub fn inference(self) -> Option<Inference> {
        match self {
            Self::Backtracking { search, .. } => Some(search.inference()),
            Self::AnySearch { .. } | Self::MinConflicts { .. } => None,
        }
    }

    /// The order in which variables must be chosen, if there is one.
    pub fn order(self) -> Option<VarOrder> {
        if let Self::Backtracking { search, is_ordered: true, .. } = self { Some(search.order()) } else { None }
    }

    pub(super) fn breaks_ties_by_degree(self) -> bool {
        self.order().is_some_and(VarOrder::uses_degree)
    }

    pub(super) fn excuses_steering(self) -> bool {
        matches!(self, Self::Backtracking { excuses_steering: true, .. })
    }

    pub(super) fn visits(self) -> Visits {
        self.strategy().visits()
    }

    pub(super) fn backjumps(self) -> bool {
        matches!(self, Self::Backtracking { search, .. } if search.backjumps())
    }

    /// Whether the solver only tests values, and keeps no domains to prune.
    pub(super) fn prunes_nothing(self) -> bool {
        self.is_local() || self.inference() == Some(Inference::Bt)
    }

    /// Whether a value may be ruled out only by variables that have values.
    pub(super) fn never_propagates(self) -> bool {
        self.is_local() || self.inference().is_some_and(|inference| !inference.cascades())
    }

    /// With no all-different in the problem, `gac` is only `mac`.
    pub fn plainest_on(mut self, csp: &Csp) -> Self {
        if let Self::Backtracking { search, .. } = &mut self
            && search.inference() == Inference::Gac
            && !csp.constraints().any(|id| csp.is_group(id))
        {
            *search = search.with_inference(Inference::Mac);
        }
        self
    }

    /// Asks for this inference, or for any search, and keeps no other demand but `all`.
    pub fn only(self, inference: Option<Inference>) -> Self {
        let plain = match inference {
            Some(inference) => Self::asked_for(Strategy::new(inference, VarOrder::Naive), false),
            None => Self::AnySearch { all: false },
        };
        plain.with_all(self.seeks_all())
    }

    /// The next weaker search, whose logs no habit of inferring may pass.
    pub(super) fn weaker(self) -> Option<Self> {
        match self.inference()? {
            Inference::Bt => None,
            Inference::Fc => Some(self.only(Some(Inference::Bt)).with_order(Some(VarOrder::Naive))),
            Inference::Mac | Inference::Gac => Some(self.only(Some(Inference::Fc))),
        }
    }

    /// Keeps no demand but the inference, with its visits, and `all`.
    pub(super) fn only_its_inference(self) -> Self {
        let mut plain = self.only(self.inference());
        if let Self::Backtracking { search, .. } = &mut plain {
            *search = search.with_visits(self.visits());
        }
        plain
    }

    /// Only a backtracking search has an order. The others stay as they are.
    pub fn with_order(mut self, order: Option<VarOrder>) -> Self {
        if let Self::Backtracking { search, is_ordered, .. } = &mut self {
            *search = search.with_order(order.unwrap_or_default());
            *is_ordered = order.is_some();
        }
        self
    }

    /// Min-conflicts cannot go on after a solution, and stays as it is.
    pub fn with_all(mut self, seeks_all: bool) -> Self {
        match &mut self {
            Self::Backtracking { search, .. } => search.all = seeks_all,
            Self::AnySearch { all } => *all = seeks_all,
            Self::MinConflicts { .. } => {}
        }
        self
    }

    pub fn inference_in_words(self) -> &'static str {
        match self {
            _ if self.is_cutset() => "cutset conditioning",
            Self::Backtracking { search, .. } => match search.inference() {
                Inference::Bt => "plain backtracking",
                Inference::Fc => search.visits().method(),
                Inference::Mac => "arc consistency",
                Inference::Gac => "arc consistency with all-different",
            },
            Self::AnySearch { .. } => "any sound and complete search",
            Self::MinConflicts { .. } => "min-conflicts",
        }
    }
}

impl FromStr for Expectation {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut words: Vec<String> = text.split('+').map(|word| word.trim().to_lowercase()).collect();
        let any = words.iter().any(|word| word == "any");
        let all = words.iter().any(|word| word == "all");
        words.retain(|word| word != "any" && word != "all");
        let mut named = Self::default();
        if !words.is_empty() {
            let (strategy, is_ordered) = Strategy::parse(&words.join("+"))?;
            named = Self::asked_for(strategy, is_ordered);
        }
        let inference = words.iter().find(|&word| Inference::ALL.iter().any(|inference| inference.word() == word));
        if any && let Some(word) = inference {
            return Err(format!("any and {word} both set the inference: keep one"));
        }
        if any && named.is_cutset() {
            return Err("any and cutset both set the inference: keep one".to_owned());
        }
        if named.is_local() && (any || all) {
            return Err("min-conflicts goes with neither any nor all".to_owned());
        }
        Ok(if any { Self::AnySearch { all } } else { named.with_all(all) })
    }
}

/// Writes only the inference, with its visits, and the order.
impl fmt::Display for Expectation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_cutset() {
            return f.write_str(VarOrder::Cutset.word());
        }
        f.write_str(match self {
            Self::Backtracking { search, .. } => search.inference().word(),
            Self::AnySearch { .. } => "any",
            Self::MinConflicts { .. } => "min-conflicts",
        })?;
        if let Some(order) = self.order() {
            write!(f, "+{}", order.word())?;
        }
        self.visits().fmt(f)
    }
}
