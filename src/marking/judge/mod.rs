//! Applies the rules of a correct search to a log, line by line.

mod assigning;
mod backtracking;
mod claims;
mod joint_pairs;
mod search_rules;

pub use search_rules::{FurtherInference, NonNode, SearchRules};

use super::expectation::Expectation;
use super::habits::{Habit, Habits};
use super::jumps::Grounds;
use super::moves::check_move;
use super::ordering::{Chooser, Degrees};
use super::unrestored::Unrestored;
use super::verdict::Mistake;
use crate::csp::{Domain, Network, Value, Var};
use crate::files::Said;
use crate::problem::Problem;
use crate::rules::{Legality, has_joint_pairs};
use crate::trace::{Backtracking, Event, Inference, Position, VarOrder};
use std::cell::OnceCell;
use std::sync::Arc;

type Ruling = Result<(), Mistake>;

/// When any search will do, a step that forward checking does not justify is tried with these costlier inferences.
const STRONGER: [Inference; 2] = [Inference::Mac, Inference::Gac];

/// The board under some choices, and what has been tried from it.
#[derive(Clone)]
struct Level {
    legal: Legality,
    /// The same board under each of `STRONGER`.
    stronger: [OnceCell<Box<Legality>>; STRONGER.len()],
    /// The same board for a solver that revises the constraints on one pair together.
    joint: OnceCell<Option<Box<Legality>>>,
    /// Whether the log has emptied a domain here, for a plain backtracker that sees that.
    is_emptied: bool,
    /// How many variables hold a value here by an assign that was no node.
    last_values: u32,
    tried: Domain,
    /// With backjumping, this says why the tried values failed.
    grounds: Grounds,
}

impl From<Legality> for Level {
    fn from(legal: Legality) -> Self {
        Self {
            legal,
            stronger: Default::default(),
            joint: OnceCell::new(),
            is_emptied: false,
            last_values: 0,
            tried: Domain::EMPTY,
            grounds: Grounds::default(),
        }
    }
}

/// The backtrack that the next assign or backtrack follows.
#[derive(Clone)]
struct Undone {
    var: Var,
    untried: Domain,
    /// With backjumping, this says whether the variable had no part in the failure.
    blameless: bool,
    /// With backjumping, this is the failure to pass to the choice above.
    failure: Grounds,
}

/// Follows one search. A line that it refuses leaves it as it was, so a copy with other habits can go on from there.
#[derive(Clone)]
pub struct Judge {
    pub problem: Arc<Problem>,
    pub network: Arc<Network>,
    pub expectation: Expectation,
    /// The variables that a trace says its search takes first.
    pub listed: Vec<Var>,
    /// The habits that change the starting board or the rules of the search.
    pub habits: Habits,
    rules: SearchRules,
    pub degrees: Degrees,
    /// The board by the log's own account.
    pub board: Position,
    /// The legal values before the first line.
    pub start: Arc<Legality>,
    has_joint_pairs: bool,
    /// The board as the solver saw it for the choice on the current line, if that differs from the legal one.
    board_at_choice: Option<Legality>,
    /// The variable that the line before has pruned.
    pub just_pruned: Option<Var>,
    /// How many of the latest lines have only repeated an assignment.
    pub repeats_in_a_row: u32,
    /// What the log has inferred beyond the expectation, in the order of first use.
    pub further_inferences: Vec<FurtherInference>,
    /// Whether it has done so after its first choice.
    pub infers_further_in_search: bool,
    /// The level at the start, and one after each choice on the path.
    levels: Vec<Level>,
    undone: Option<Undone>,
    /// The variable last reported empty under the latest choice.
    wiped: Option<Var>,
    pub prunes_in_set_up: bool,
    pub solutions: u64,
    /// Whether the latest assignment has led to a solution.
    is_solved: bool,

    /// The orderings that could have made every choice so far, the most telling first.
    pub orders: Vec<VarOrder>,
    pub unrestored: Unrestored,
    line: u32,
}

/// The values that are legal before the first choice.
pub fn legality_at_start(network: &Network, expectation: Expectation, givens_are_variables: bool) -> Legality {
    match expectation {
        Expectation::Backtracking { search, .. } => Legality::at_start(network, search, givens_are_variables),
        Expectation::AnySearch { .. } => Legality::at_start(network, Backtracking::FC_NAIVE, givens_are_variables),
        Expectation::MinConflicts { .. } => Legality::bare(&network.csp, givens_are_variables),
    }
}

impl Judge {
    pub fn new(
        problem: Arc<Problem>,
        network: Arc<Network>,
        expectation: Expectation,
        habits: Habits,
        degrees: Degrees,
    ) -> Self {
        let as_variables = habits.has(Habit::GivensAsVariables);
        let rules = habits.iter().fold(SearchRules::USUAL, SearchRules::with);
        let mut legal = (rules.legal_at_start)(&network, expectation, as_variables);
        if expectation.is_any() && (legal.dead.is_some() || network.clashing_givens().is_some()) {
            legal.collapsed = true;
        }
        Self {
            board: Position::start(&network.csp, as_variables),
            start: Arc::new(legal.clone()),
            has_joint_pairs: has_joint_pairs(&network),
            board_at_choice: None,
            just_pruned: None,
            repeats_in_a_row: 0,
            further_inferences: Vec::new(),
            infers_further_in_search: false,
            levels: vec![legal.into()],
            listed: Vec::new(),
            undone: None,
            wiped: None,
            prunes_in_set_up: false,
            solutions: 0,
            is_solved: false,

            orders: vec![VarOrder::MrvDegree, VarOrder::Mrv, VarOrder::Naive],
            unrestored: Unrestored::new(network.csp.vars),
            line: 0,
            problem,
            network,
            expectation,
            habits,
            rules,
            degrees,
        }
    }

    /// Judges the lines from here on by the rules of a solver that also has this habit of searching.
    pub fn take_up(&mut self, habit: Habit) {
        self.habits = self.habits.with(habit);
        self.rules = self.rules.with(habit);
    }

    fn givens_are_variables(&self) -> bool {
        self.habits.has(Habit::GivensAsVariables)
    }

    fn level_mut(&mut self) -> &mut Level {
        let depth = self.levels.len() - 1;
        &mut self.levels[depth]
    }

    fn level(&self) -> &Level {
        &self.levels[self.levels.len() - 1]
    }

    pub fn legal(&self) -> &Legality {
        &self.level().legal
    }

    pub fn chooser(&self) -> Chooser<'_> {
        let legal = self.board_at_choice.as_ref().unwrap_or(self.legal());
        Chooser { legal, network: &self.network, count_degree: self.degrees.preferred() }
    }

    /// The ordering that the choices are held to. Where the solver may pick one, it is the loosest that still fits.
    pub fn order(&self) -> Option<VarOrder> {
        if self.expectation.order().is_some() || !self.rules.must_keep_to_an_order {
            return self.expectation.order();
        }
        [VarOrder::Mrv, VarOrder::Naive].into_iter().find(|order| self.orders.contains(order))
    }

    /// The value of a given or assigned variable, also if its assign was no node.
    pub fn value(&self, var: Var) -> Option<Value> {
        match self.board.value(var) {
            None if self.legal().assigned[var] => self.legal().values[var].single(),
            value => value,
        }
    }

    /// Whether the variable has just been undone.
    pub fn is_retrying(&self, var: Var) -> bool {
        self.undone.as_ref().is_some_and(|undone| undone.var == var)
    }

    /// What the line is, if it is an assign but no node.
    pub fn non_node(&self, said: Said) -> Option<NonNode> {
        let Said::Event(Event::Assign { var, value, .. }) = said else { return None };
        (self.rules.non_node)(self, var, value)
    }

    /// How many assigns that were no nodes go with the latest choice.
    pub fn last_values(&self) -> u32 {
        self.level().last_values
    }

    pub fn prunes_nothing(&self) -> bool {
        self.expectation.prunes_nothing()
    }

    /// The board after `depth` choices under `STRONGER[tier]`, worked out when it is first needed.
    fn stronger(&self, tier: usize, depth: usize) -> &Legality {
        let work_out = || match depth.checked_sub(1) {
            Some(above) => {
                let choice = self.board.path[above];
                self.stronger(tier, above).assuming(&self.network, choice.var, choice.value, STRONGER[tier])
            }
            None => self.joint_start(Backtracking::new(STRONGER[tier], VarOrder::Naive)),
        };
        self.levels[depth].stronger[tier].get_or_init(|| work_out().into())
    }

    /// The legal values here under each inference that the solver may make, the cheapest first.
    pub fn knowledge(&self) -> impl Iterator<Item = &Legality> {
        let tiers = if self.expectation.is_any() { STRONGER.len() } else { self.rules.may_make_arcs_consistent.into() };
        [self.legal()].into_iter().chain((0..tiers).map(|tier| self.stronger(tier, self.levels.len() - 1)))
    }

    /// Those of `values` that a correct solver could not have ruled out.
    fn still_legal(&self, var: Var, mut values: Domain) -> Domain {
        for legal in self.knowledge() {
            values &= if legal.collapsed { Domain::EMPTY } else { legal.values[var] };
            if values.is_empty() {
                break;
            }
        }
        values
    }

    /// Plain backtracking sees a dead end only at a clash, however hopeless its start is.
    fn can_see_a_dead_end(&self) -> bool {
        !self.prunes_nothing() || !self.board.path.is_empty() || self.level().is_emptied
    }

    /// Whether the solver may take this for a dead end.
    fn is_dead(&self) -> bool {
        self.can_see_a_dead_end() && self.knowledge().any(|legal| legal.dead.is_some() || legal.collapsed)
    }

    /// Whether the solver must take this for a dead end.
    fn must_go_back(&self) -> bool {
        let legal = self.legal();
        !self.expectation.is_any() && self.can_see_a_dead_end() && (legal.dead.is_some() || legal.collapsed)
    }

    /// The variable's domain by the log, where the givens' pruning is taken as done if the log shows none.
    pub fn held(&self, var: Var) -> Domain {
        let held = self.board.domain(var);
        let is_as_shown = self.prunes_in_set_up || self.prunes_nothing() || !self.board.is_open(var);
        if is_as_shown { held } else { held & self.start.values[var] }
    }

    /// Whether the log itself has emptied a domain under the latest choice, or said that one is empty.
    pub fn has_shown_a_wipeout(&self) -> bool {
        self.wiped.is_some() || self.board.open_vars().any(|var| self.board.domain(var).is_empty())
    }

    /// The first variable and its other legal values, if it has just been undone.
    pub fn left_untried(&self) -> Option<(Var, Domain)> {
        let undone = self.undone.as_ref()?;
        if self.board.path.is_empty() { Some((undone.var, undone.untried)) } else { None }
    }

    /// Whether the lines that follow no longer count.
    pub fn is_finished(&self) -> bool {
        self.solutions > 0 && !self.expectation.seeks_all()
    }

    /// Whether the log may end here.
    pub fn is_complete(&self) -> bool {
        if self.is_finished() {
            return true;
        }
        match &self.undone {
            Some(undone) => self.board.path.is_empty() && (undone.untried.is_empty() || undone.blameless),
            None => {
                let is_hopeless = self.legal().dead.is_some() || self.network.clashing_givens().is_some();
                self.board.counts.nodes == 0 && (self.solutions > 0 || is_hopeless || self.is_dead())
            }
        }
    }

    pub fn judge(&mut self, said: Said, line: u32) -> Ruling {
        self.line = line;
        self.board_at_choice = None;
        let non_node = self.non_node(said);
        match (non_node, said) {
            (Some(NonNode::LastValue), Said::Event(Event::Assign { var, value, .. })) => self.hold(var, value),
            (Some(_), _) => {}
            (None, _) => self.judge_step(said)?,
        }
        self.repeats_in_a_row = if non_node == Some(NonNode::Repeat) { self.repeats_in_a_row + 1 } else { 0 };
        self.just_pruned = if let Said::Event(Event::Prune { var, .. }) = said { Some(var) } else { None };
        Ok(())
    }

    fn judge_step(&mut self, said: Said) -> Ruling {
        let is_of_other_method = match said {
            Said::OffValue(..) | Said::Event(Event::Assign { .. } | Event::Backtrack { .. }) => {
                self.expectation.is_local()
            }
            Said::Event(Event::Move { .. }) => !self.expectation.is_local(),
            Said::Event(_) => false,
        };
        if is_of_other_method {
            return Err(Mistake::OtherMethod);
        }
        let event = match said {
            Said::Event(event) => event,
            Said::OffValue(var, number) => return self.assign(var, Err(number), false),
        };
        match event {
            Event::Assign { var, value, steered, .. } => return self.assign(var, Ok(value), steered),
            Event::Backtrack { var, .. } if self.board.is_open(var) => return Ok(()),
            Event::Backtrack { var, jumped } => return self.backtrack(var, jumped),
            Event::Prune { var, .. } if !self.board.is_open(var) => return Ok(()),
            Event::Prune { var, values, reason } => self.prune(var, values, reason)?,
            Event::Wipeout { var } => self.wipeout(var)?,
            Event::Conflict { var, other } if !self.clash(var, other) && !self.clash(other, var) => {
                return Err(Mistake::FalseConflict { var, other });
            }
            Event::Conflict { .. } | Event::Revise { .. } => {}
            Event::Move { var, value, kind, .. } => {
                check_move(&self.network, &self.board, (var, value), kind, self.expectation)?;
                // A log's moves come with no total, and the rule for restarts needs it.
                let counted = self.board.move_to(&self.network, var, value, kind);
                self.board.apply(&counted);
                return Ok(());
            }
            Event::Solution => self.solution()?,
        }
        self.board.apply(&event);
        Ok(())
    }
}
