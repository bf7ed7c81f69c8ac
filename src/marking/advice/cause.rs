//! The likeliest cause, as a question about the student's code.

use super::Case;
use crate::csp::{Value, Var};
use crate::marking::causes::{
    ignores_givens, is_partly_pruned, is_removed_by, opponents, skips_first_propagation, unsupported_in_log,
};
use crate::marking::habits::Habit;
use crate::marking::verdict::Mistake;
use crate::rules::{Candidates, broken_formulas};
use crate::trace::{Inference, Outcome, VarOrder};

const ASSIGN_SINGLES: &str =
    "A VARIABLE with one value left is chosen and assigned like any other: do you print an assign for it?";

const FAILURE_IGNORED: &str = "Do you test for an empty domain after pruning? Your propagation found one, and the search \
    went on. If you use aima-python's mac, the fault is that library's: it returns a pair, which is always true. Pass \
    inference=lambda *args: mac(*args)[0].";

impl Case<'_> {
    pub(super) fn lost_for_good(&self, var: Var, value: Value, subject: Option<Var>) -> String {
        let problem = &self.judge.problem;
        let removal = self.judge.unrestored.removal(var, value).unwrap_or_default();
        let who = if Some(var) == subject {
            "It".to_owned()
        } else {
            format!("The {} {}", problem.noun(), self.introduced(var))
        };
        format!(
            "{who} lost {} when you tried {}, which you undid on line {}. Does your backtrack restore domains?",
            problem.value(value),
            problem.assignment(removal.tried, removal.with),
            removal.undone_on
        )
    }

    /// The likeliest cause, once domains that are not restored have been ruled out.
    pub(super) fn cause(&self, mistake: &Mistake) -> String {
        let judge = self.judge;
        let question = match *mistake {
            Mistake::OtherMethod => "",
            Mistake::WrongVar { .. } if judge.next_listed().is_some() => "Listed VARIABLEs come first in every branch.",
            Mistake::BarredMove { .. } => {
                "Givens stay where they are, and a constraint on one VARIABLE takes values away for good."
            }
            Mistake::WrongRestart { .. } => {
                "A restart moves every VARIABLE in turn, and each of its lines ends in \"restart\"."
            }
            Mistake::EarlyMove { .. } => "Print a move for each VARIABLE of your first assignment too.",
            Mistake::IdleMove { .. } => {
                "Do you choose only among those in conflict, and work that out again after each move?"
            }
            Mistake::CostlyMove { .. } => {
                "Do you count each constraint once, and try every value, also the one it has?"
            }
            Mistake::MissedWipeout if judge.habits.has(Habit::NoPrunes) => {
                "The log has no prune lines. Before you go deeper, do you test that each unassigned VARIABLE still has a \
                 legal value?"
            }
            Mistake::MissedWipeout if self.cascades() && judge.has_shown_a_wipeout() => FAILURE_IGNORED,
            Mistake::MissedPrune { .. } | Mistake::MissedWipeout
                if !self.has_prunes && !self.judge.prunes_nothing() =>
            {
                "The log has no prune lines at all. Print one for the values that each VARIABLE loses, unless the solver \
                 is a plain backtracker, which prunes nothing."
            }
            Mistake::WrongVar { var, .. }
                if ignores_givens(judge, mistake)
                    && self.has_most_values(var)
                    && judge
                        .expectation
                        .order()
                        .is_some_and(|order| order.is_static() || order.takes_fewest_values()) =>
            {
                "Do you take the fewest values and not the most, and leave out those that the givens rule out?"
            }
            _ if ignores_givens(judge, mistake) && self.judge.prunes_nothing() => {
                "That would be right if there were no givens. Do you test values against the givens too?"
            }
            _ if ignores_givens(judge, mistake) => {
                "That would be right if the givens ruled nothing out. Do you prune by each given before the search starts?"
            }
            Mistake::UnjustifiedPrune { var, values } => {
                let is_early = judge.board.counts.nodes == 0 && !values.has_several() && !self.cascades();
                let order =
                    if is_early { " If it follows from your first assign, print that assign first." } else { "" };
                return self.why_pruned(var, values.min().unwrap_or_default()) + order;
            }
            Mistake::MissedPrune { .. } if judge.legal().dead.is_some() && judge.expectation.visits().finish => {
                "Do you go on to every neighbour, also after one is left empty?"
            }
            Mistake::MissedPrune { var, values } => {
                return self.why_overlooked(var, values.min().unwrap_or_default());
            }
            Mistake::MissedWipeout => match self.left_in_dead_var() {
                Some((var, value)) if self.judge.prunes_nothing() => return self.why_overlooked(var, value),
                Some((var, value)) => {
                    let why = self.why_illegal(var, value);
                    let question = self.why_overlooked(var, value);
                    return format!(
                        "In your log {} still holds {}, {why}. {question}",
                        self.name(var),
                        judge.problem.value(value)
                    );
                }
                None if judge.legal().dead.is_some_and(|dead| judge.network.csp.given(dead).is_some()) => {
                    "Does a given start with only its own value, and do you test for an empty domain after pruning?"
                }
                None => "Do you test for an empty domain after pruning?",
            },
            Mistake::BadValue { value: Err(_), .. } => "Does your loop stop at the largest value?",
            Mistake::BadValue { var, value: Ok(value), .. }
                if judge.network.csp.given(var).is_some_and(|given| given != value) =>
            {
                "Does a given start with only its own value?"
            }
            Mistake::BadValue { var, .. } if !judge.board.is_open(var) => {
                "Do you choose only among unassigned VARIABLEs?"
            }
            Mistake::BadValue { tried: true, .. } => "Does your loop move on after a value fails?",
            Mistake::BadValue { var, value: Ok(value), .. } if self.judge.prunes_nothing() => {
                return self.why_overlooked(var, value);
            }
            Mistake::BadValue { .. } => "Do you take values from the current domain?",
            Mistake::FalseReason { .. } => "A reason names the VARIABLE or the VARIABLEs that rule the values out.",
            Mistake::FalseWipeout { .. } => "Does your test for an empty domain look at the right VARIABLE?",
            Mistake::SkippedValue { .. } => "Does your loop go on to the next value after one fails?",
            Mistake::MissedBacktrack { .. } => "Does your search return failure when a VARIABLE runs out of values?",
            Mistake::WrongVar { var, ref choices } => self.why_chosen(var, choices[0]),
            Mistake::BadBacktrack { .. } => "A backtrack line names the latest assignment.",
            Mistake::EarlyBacktrack { .. } if judge.legal().open_vars().next().is_none() => {
                "Do you print \"solution\" on a line of its own?"
            }
            Mistake::EarlyBacktrack { .. } if self.judge.prunes_nothing() && !self.is_on_a_board() => {
                "Does your test refuse a value that is legal, or judge a constraint that has an unassigned variable?"
            }
            Mistake::EarlyBacktrack { .. } if self.judge.prunes_nothing() => {
                "Does your test refuse a value that is legal, by a sign the wrong way round or off by one?"
            }
            Mistake::EarlyBacktrack { .. } => "Do you go deeper whenever no domain is empty?",
            Mistake::FalseSolution { var } if judge.board.is_open(var) && !judge.held(var).has_several() => {
                ASSIGN_SINGLES
            }
            Mistake::FalseSolution { .. } => "Do you log every assignment, and test every constraint?",
            Mistake::FalseConflict { .. } if !self.is_on_a_board() => {
                "Does your test pass the values in the order of the constraint's variables?"
            }
            Mistake::FalseConflict { .. } => "Is a sign's comparison reversed, or off by one?",
            Mistake::FalseOutcome { stated: Outcome::Solved } => "A solved run ends in a Solution event.",
            Mistake::FalseOutcome { .. } => "",
        };
        self.worded(question)
    }

    /// The questions say VARIABLE where the problem has a word of its own.
    fn worded(&self, question: &str) -> String {
        question.replace("VARIABLE", self.judge.problem.noun())
    }

    fn rule_between(&self, var: Var, other: Var) -> String {
        let network = &self.judge.network;
        let shared = network.on(var).iter().filter(|&&id| network.csp.scope(id).contains(&other));
        crate::words::list(shared.map(|&id| self.judge.problem.constraint(id)))
    }

    fn is_on_a_board(&self) -> bool {
        self.judge.problem.board().is_some()
    }

    /// Why a solver might not see that `var = value` is ruled out.
    fn why_overlooked(&self, var: Var, value: Value) -> String {
        let judge = self.judge;
        let verb = if judge.prunes_nothing() { "test" } else { "prune" };
        let formula = broken_formulas(&judge.network, (var, value), |other| judge.board.value(other)).next();
        match formula.map(|id| judge.network.csp.scope(id).len()) {
            Some(1) => return format!("Do you {verb} by the constraints on one variable too?"),
            Some(3..) => {
                return format!("Do you {verb} by a wider constraint as soon as all its other variables are assigned?");
            }
            _ if !self.is_on_a_board()
                && let Some(&(other, _)) = opponents(judge, var, value).first() =>
            {
                let rule = self.rule_between(var, other);
                return format!(
                    "Does your test say just what {rule} says, and do you {verb} by it in both directions?"
                );
            }
            _ => {}
        }
        let Some(&(other, theirs)) = opponents(judge, var, value).first() else {
            if judge.expectation.visits().singles {
                return self.worded("Does each VARIABLE that has one value left prune its neighbours in turn?");
            }
            if judge.expectation.is_cutset() {
                return "Once the cutset is assigned, do you revise each parent against its child, from the last back?"
                    .to_owned();
            }
            let is_by_a_sign = unsupported_in_log(judge, var, value)
                .is_some_and(|other| judge.network.relation(var, other).has_sign());
            let signs = if is_by_a_sign { ", and each sign in both directions" } else { "" };
            let start = if skips_first_propagation(judge) {
                "Do you make every arc consistent before the first assign? "
            } else {
                ""
            };
            return format!("{start}When a domain shrinks, do you revise its neighbours again{signs}?");
        };
        let is_by_a_sign =
            judge.network.relation(var, other).has_sign() && (theirs != value || !self.judge.prunes_nothing());
        if theirs == value {
            return match self.shared_unit(var, other) {
                None => "Does a sign rule out equal values too?".to_owned(),
                Some(_) if is_by_a_sign => format!("Do you {verb} rows and columns, and equal values across a sign?"),
                Some(unit) => format!("Do you {verb} the whole {unit}?"),
            };
        }
        if is_partly_pruned(judge, var) {
            return "You remove only some of the values that must go. Do you remove from a list while you loop over it, or prune each sign in one direction only?".to_owned();
        }
        format!("Do you {verb} each sign in both directions, from its smaller cell and from its greater?")
    }

    fn why_pruned(&self, var: Var, value: Value) -> String {
        let judge = self.judge;
        if judge.expectation.is_cutset() {
            return "Do you prune only by forward checking, and by revising each parent against its child once the cutset is assigned?".to_owned();
        }
        if !self.is_on_a_board()
            && let Some(other) = judge.board.path.last().map(|choice| choice.var)
            && judge.network.binary_neighbours(var).iter().any(|n| n.var == other)
        {
            let rule = self.rule_between(var, other);
            let latest = self.latest();
            return format!(
                "{rule} allows it beside {latest}: does your test say just that, with its variables in that order?"
            );
        }
        let mut across_a_sign =
            judge.network.binary_neighbours(var).iter().filter(|n| n.relation.has_sign()).map(|n| n.var);
        let is_the_latest = |&other: &Var| match judge.board.path.last() {
            Some(latest) => latest.var == other,
            None => judge.network.csp.given(other).is_some(),
        };
        if let Some(other) = across_a_sign.clone().find(is_the_latest) {
            return format!(
                "The sign with {} allows it: is your comparison reversed, or off by one?",
                self.name(other)
            );
        }
        if judge.expectation.visits().singles {
            return self.worded("Do you prune only by a VARIABLE that is assigned, or that has one value left?");
        }
        if judge.expectation.never_propagates() {
            if let Some(other) = across_a_sign.find(|&other| judge.board.is_open(other)) {
                return format!(
                    "Forward checking prunes only against assigned cells, and none rules that out. Do you prune by the sign with {}, which is not assigned?",
                    self.name(other)
                );
            }
            if is_removed_by(judge, Inference::Mac, var, value) {
                return self.worded("The removal is sound, but it is arc consistency: forward checking prunes only against assigned VARIABLEs.");
            }
            let ties = judge.problem.ties();
            return format!(
                "It clashes with no assigned {}: does an assignment prune only along {ties}?",
                judge.problem.noun()
            );
        }
        if judge.expectation.inference() == Some(Inference::Mac) && is_removed_by(judge, Inference::Gac, var, value) {
            return self.worded("The removal is sound, but it takes all-different on a whole group of VARIABLEs, which is more than arc consistency.");
        }
        "Every neighbour still has a value that goes with it: do you remove a value only if some neighbour has none?"
            .to_owned()
    }

    fn has_most_values(&self, var: Var) -> bool {
        let chooser = self.judge.chooser();
        self.judge.legal().open_vars().all(|other| chooser.size(other) <= chooser.size(var))
    }

    fn why_chosen(&self, var: Var, right: Var) -> &'static str {
        let judge = self.judge;
        let chooser = judge.chooser();
        if judge.order().is_some_and(VarOrder::is_static) {
            if self.is_on_a_board() { "Do you go row by row?" } else { "Do you go in the order of the declarations?" }
        } else if let Some(order) = judge.expectation.order().filter(|order| !order.takes_fewest_values()) {
            order.rule_to_recall(judge.prunes_nothing())
        } else if chooser.size(var) == chooser.size(right) {
            "Do you break ties by the highest degree?"
        } else if self.cascades() && chooser.size(right) == 1 && !self.has_most_values(var) {
            ASSIGN_SINGLES
        } else if self.has_most_values(var) {
            "Do you take the fewest values, and not the most?"
        } else if judge.habits.has(Habit::GivensAsVariables) && judge.network.csp.given(right).is_some() {
            "A given has one value. Do you take the smallest domain, givens included?"
        } else if self.judge.prunes_nothing() {
            "Do you count the values that break none of the constraints with assigned VARIABLEs?"
        } else {
            "Do you count the current domains afresh at each choice?"
        }
    }
}
