//! Holds the events of a recorded run, from which the board at any step can be rebuilt.

mod counts;
mod event;
mod packing;
mod position;
mod profile;
mod queue;
mod reason;
mod store;
mod strategy;

pub use counts::Counts;
pub use event::{Event, MoveKind, Outcome, Step};
pub use position::{Choice, Loss, Position, Subtree};
pub use queue::ArcQueue;
pub use reason::Reason;
#[cfg(any(feature = "window", feature = "internals"))]
pub use strategy::Course;
#[cfg(feature = "internals")]
pub use strategy::OrderSetting;
pub use strategy::{
    ArcRule, Backtracking, Criterion, Inference, InferenceSetting, STUCK_AFTER, SheetTerms, Standing, Strategy,
    VarOrder, Visits,
};

use crate::csp::{Csp, Cutset, Network, Var};
use crate::problem::Problem;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// The most events that a trace may hold.
pub const MAX_EVENTS: Step = 200_000_000;
/// Where a recording stops unless the user asks for more.
pub const DEFAULT_EVENTS: Step = 10_000_000;
/// The most characters in a title or a note.
pub const MAX_NOTE: usize = 10_000;
pub const MAX_BOOKMARKS: usize = 10_000;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Bookmark {
    pub step: Step,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub note: String,
}

/// What wrote a trace.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// Our solver under this strategy, or so its file claims.
    Solver(Strategy),
    /// Someone else's solver. A log does not say what strategy wrote it.
    Log,
}

/// Clones share their events, so a snapshot of a long trace is cheap.
#[derive(Clone)]
pub struct Trace {
    pub problem: Arc<Problem>,
    pub network: Arc<Network>,
    pub origin: Origin,
    /// The variables that its search takes first, in this order, in every branch.
    pub listed: Vec<Var>,
    pub title: Option<String>,
    /// These are sorted by step.
    pub bookmarks: Vec<Bookmark>,
    pub outcome: Outcome,
    /// The run's consistency checks, which cannot be worked out from its events.
    pub checks: Option<u64>,
    /// Whether its solver assigns the givens, as it does any other variable.
    pub givens_are_variables: bool,
    pub events: store::Store,
}

impl Trace {
    pub fn new(problem: Arc<Problem>, origin: Origin) -> Self {
        let network = problem.network();
        Self {
            events: store::Store::new(Position::start(&network.csp, false)),
            network,
            givens_are_variables: false,
            problem,
            origin,
            listed: Vec::new(),
            title: None,
            bookmarks: Vec::new(),
            outcome: Outcome::Limit,
            checks: None,
        }
    }

    /// Replays the same events on a board whose givens start unassigned.
    pub fn with_givens_as_variables(self) -> Self {
        let mut events = store::Store::new(Position::start(self.csp(), true));
        for event in self.events.after(0) {
            events.push(event);
        }
        Self { events, givens_are_variables: true, ..self }
    }

    pub fn csp(&self) -> &Csp {
        &self.network.csp
    }

    pub fn steps(&self) -> Step {
        self.events.end().step
    }

    /// The counts of the whole run.
    pub fn counts(&self) -> Counts {
        Counts { checks: self.checks, ..self.events.end().counts }
    }

    pub fn is_log(&self) -> bool {
        self.origin == Origin::Log
    }

    pub fn strategy(&self) -> Option<Strategy> {
        match self.origin {
            Origin::Solver(strategy) => Some(strategy),
            Origin::Log => None,
        }
    }

    /// The settings of its search, unless it is a log or a run of min-conflicts.
    pub fn backtracking(&self) -> Option<Backtracking> {
        self.strategy()?.backtracking()
    }

    pub fn inference(&self) -> Option<Inference> {
        self.strategy()?.inference()
    }

    pub fn order(&self) -> Option<VarOrder> {
        self.strategy()?.order()
    }

    /// The variable that must be chosen next on `board` because it is listed.
    pub fn next_listed(&self, board: &Position) -> Option<Var> {
        self.listed.iter().copied().find(|&var| board.is_open(var))
    }

    /// The names of the variables that come first, in their order.
    pub fn listed_names(&self) -> Vec<String> {
        self.listed.iter().map(|&var| self.problem.name(var)).collect()
    }

    /// Looks up the variables that a search is to take first, or says why it cannot take them.
    pub fn vars_to_list(&self, names: &[String]) -> Result<Vec<Var>, String> {
        let mut vars = Vec::new();
        for name in names {
            let refusal = |cause: &str| crate::input::printable(&format!("the order cannot have {name}: {cause}"));
            if self.backtracking().is_none() {
                return Err(refusal("only a backtracking search takes an order"));
            }
            if self.strategy().is_some_and(Strategy::is_cutset) {
                return Err(refusal("cutset conditioning has an order of its own"));
            }
            let var = self.problem.var_named(name).map_err(|cause| refusal(&cause))?;
            if self.csp().given(var).is_some() {
                return Err(refusal("it is a given, and is never chosen"));
            }
            if vars.contains(&var) {
                return Err(refusal("it is listed twice"));
            }
            vars.push(var);
        }
        Ok(vars)
    }

    /// The cutset and its trees, if this is a run of cutset conditioning.
    pub fn cutset(&self) -> Option<&Cutset> {
        // An edited file may name the strategy for a problem that it does not suit.
        let has_one = self.strategy()?.is_cutset() && !self.network.has_n_ary();
        has_one.then(|| self.network.cutset())
    }

    pub fn arc_rule(&self) -> Option<ArcRule> {
        self.strategy()?.arcs()
    }

    pub fn visits(&self) -> Visits {
        self.strategy().map_or(Visits::PLAIN, Strategy::visits)
    }

    /// Whether its strategy says that one prune can lead to another.
    pub fn cascades(&self) -> bool {
        self.inference().is_some_and(Inference::cascades)
    }

    /// Whether its strategy says that the least constraining value is tried first.
    pub fn uses_lcv(&self) -> bool {
        self.backtracking().is_some_and(|search| search.lcv)
    }

    /// Under plain backtracking and min-conflicts the board shows every value, legal or not.
    pub fn never_prunes(&self) -> bool {
        match self.origin {
            Origin::Solver(Strategy::Backtracking(search)) => search.inference() == Inference::Bt,
            Origin::Solver(Strategy::MinConflicts { .. }) => true,
            Origin::Log => false,
        }
    }

    /// A run of min-conflicts has no path and no tree.
    pub fn is_local(&self) -> bool {
        match self.origin {
            Origin::Solver(strategy) => strategy.is_local(),
            Origin::Log => self.events.end().counts.moves > 0,
        }
    }

    /// Whether it is a run of min-conflicts whose first assignment a person has chosen.
    pub fn has_chosen_start(&self) -> bool {
        self.events.end().has_chosen_start
    }

    /// Whether it goes on after a solution.
    pub fn seeks_all(&self) -> bool {
        match self.origin {
            Origin::Solver(strategy) => strategy.seeks_all(),
            Origin::Log => self.events.end().counts.solutions > 1,
        }
    }

    /// The trace's own strategy. A log names none, so it is given the plainest that could have written it.
    pub fn apparent_strategy(&self) -> Strategy {
        match self.origin {
            Origin::Solver(strategy) => strategy,
            Origin::Log if self.is_local() => Strategy::MIN_CONFLICTS,
            Origin::Log => Strategy::FC_NAIVE,
        }
    }

    /// Whether a person has made every assignment, so that the strategy's ordering has played no part.
    pub fn is_by_hand(&self) -> bool {
        self.is_by_hand_up_to(self.steps())
    }

    /// Whether there is an assignment by this step, and a person has made each one.
    pub fn is_by_hand_up_to(&self, step: Step) -> bool {
        let events = self.events.after(0).take(step as usize);
        let mut are_steered =
            events.filter_map(|event| if let Event::Assign { steered, .. } = event { Some(steered) } else { None });
        are_steered.next() == Some(true) && are_steered.all(|is_steered| is_steered)
    }

    pub fn strategy_in_words(&self) -> String {
        const MOST_NAMED: usize = 4;
        match self.origin {
            Origin::Solver(Strategy::Backtracking(search)) if self.is_by_hand() => search.by_hand_in_words(),
            Origin::Solver(strategy) if self.has_chosen_start() => {
                format!("{}, from a chosen start", strategy.in_words())
            }
            Origin::Solver(strategy) if self.listed.len() > MOST_NAMED => {
                format!("{}, after {} listed {}s", strategy.in_words(), self.listed.len(), self.problem.noun())
            }
            Origin::Solver(strategy) if !self.listed.is_empty() => {
                let listed = crate::words::list(self.problem.names(self.listed.iter().copied()));
                format!("{}, {listed} first", strategy.in_words())
            }
            Origin::Solver(strategy) => strategy.in_words(),
            Origin::Log => "A solver's log".to_owned(),
        }
    }

    pub fn strategy_name(&self) -> String {
        match self.origin {
            Origin::Solver(strategy) => strategy.to_string(),
            Origin::Log => "log".to_owned(),
        }
    }

    /// The step's note, which is empty if only other steps have one. A trace with no notes has no captions.
    pub fn caption_at(&self, step: Step) -> Option<String> {
        let has_notes = self.bookmarks.iter().any(|bookmark| !bookmark.note.is_empty());
        has_notes.then(|| self.bookmark_at(step).map(|bookmark| bookmark.note.clone()).unwrap_or_default())
    }

    pub fn bookmark_at(&self, step: Step) -> Option<&Bookmark> {
        self.bookmarks.iter().find(|bookmark| bookmark.step == step)
    }
}
