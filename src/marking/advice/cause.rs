//! The likeliest cause, as a question about the student's code.

use super::Case;
use crate::marking::causes::{
    ignores_givens, is_partly_pruned, is_removed_by, opponents, skips_first_propagation, unsupported_in_log,
};
use crate::marking::habits::Habit;
use crate::marking::verdict::Mistake;
use crate::puzzle::{Cell, Value};
use crate::trace::{CellOrder, Inference, Outcome};

const ASSIGN_SINGLES: &str =
    "A cell with one value left is chosen and assigned like any other: do you print an assign for it?";

impl Case<'_> {
    pub(super) fn lost_for_good(&self, cell: Cell, value: Value, subject: Option<Cell>) -> String {
        let origin = self.judge.unrestored.origin(cell, value).unwrap_or_default();
        let who = if Some(cell) == subject { "It".to_owned() } else { format!("The cell {cell}") };
        format!(
            "{who} lost {value} when you tried {} = {}, which you undid on line {}. Does your backtrack restore domains?",
            origin.tried, origin.with, origin.undone_on
        )
    }

    /// The likeliest cause, short of domains that are not restored.
    pub(super) fn cause(&self, mistake: &Mistake) -> String {
        let judge = self.judge;
        let question = match *mistake {
            Mistake::MissedPrune { .. } | Mistake::MissedWipeout if !self.has_prunes && !self.is_backtracking() => {
                "The log has no prune lines at all. Print one for the values that each cell loses, unless the solver \
                 is a plain backtracker, which prunes nothing."
            }
            Mistake::WrongCell { cell, .. } if ignores_givens(judge, mistake) && self.has_most_values(cell) => {
                "Do you take the fewest values and not the most, and leave out those that the givens rule out?"
            }
            _ if ignores_givens(judge, mistake) && self.is_backtracking() => {
                "That would be right if there were no givens. Do you test values against the givens too?"
            }
            _ if ignores_givens(judge, mistake) => {
                "That would be right if the givens ruled nothing out. Do you prune by each given before the search starts?"
            }
            Mistake::UnjustifiedPrune { cell, values } => {
                let is_early = judge.board.counts.nodes == 0 && !values.has_several() && !self.cascades();
                let order =
                    if is_early { " If it follows from your first assign, print that assign first." } else { "" };
                return self.why_pruned(cell, values.min().unwrap_or_default()) + order;
            }
            Mistake::MissedPrune { cell, values } => {
                return self.why_overlooked(cell, values.min().unwrap_or_default());
            }
            Mistake::MissedWipeout => match self.left_in_dead_cell() {
                Some((cell, value)) if self.is_backtracking() => return self.why_overlooked(cell, value),
                Some((cell, value)) => {
                    let (why, question) = (self.why_illegal(cell, value), self.why_overlooked(cell, value));
                    return format!("In your log {cell} still holds {value}, {why}. {question}");
                }
                None if judge.legal().dead.is_some_and(|dead| judge.puzzle.given(dead).is_some()) => {
                    "Does a given start with only its own value, and do you test for an empty domain after pruning?"
                }
                None => "Do you test for an empty domain after pruning?",
            },
            Mistake::BadValue { value: Err(_), .. } => "Does your loop stop at the largest value?",
            Mistake::BadValue { cell, value: Ok(value), .. }
                if judge.puzzle.given(cell).is_some_and(|given| given != value) =>
            {
                "Does a given start with only its own value?"
            }
            Mistake::BadValue { cell, .. } if !judge.board.is_open(cell) => {
                "Do you choose only among unassigned cells?"
            }
            Mistake::BadValue { tried: true, .. } => "Does your loop move on after a value fails?",
            Mistake::BadValue { cell, value: Ok(value), .. } if self.is_backtracking() => {
                return self.why_overlooked(cell, value);
            }
            Mistake::BadValue { .. } => "Do you take values from the current domain?",
            Mistake::FalseReason { .. } => "A reason names the cell or the cells that rule the values out.",
            Mistake::FalseWipeout { .. } => "Does your test for an empty domain look at the right cell?",
            Mistake::SkippedValue { .. } => "Does your loop go on to the next value after one fails?",
            Mistake::MissedBacktrack { .. } => "Does your search return failure when a cell runs out of values?",
            Mistake::WrongCell { cell, ref choices } => self.why_chosen(cell, choices[0]),
            Mistake::BadBacktrack { .. } => "A backtrack line names the latest assignment.",
            Mistake::EarlyBacktrack { .. } if judge.legal().open_cells().next().is_none() => {
                "Do you print \"solution\" on a line of its own?"
            }
            Mistake::EarlyBacktrack { .. } if self.is_backtracking() => {
                "Does your test refuse a value that is legal, by a sign the wrong way round or off by one?"
            }
            Mistake::EarlyBacktrack { .. } => "Do you go deeper whenever no domain is empty?",
            Mistake::FalseSolution { cell } if judge.board.is_open(cell) && !judge.held(cell).has_several() => {
                ASSIGN_SINGLES
            }
            Mistake::FalseSolution { .. } => "Do you log every assignment, and test every constraint?",
            Mistake::FalseConflict { .. } => "Is a sign's comparison reversed, or off by one?",
            Mistake::FalseOutcome { stated: Outcome::Solved } => "A solved run ends in a Solution event.",
            Mistake::FalseOutcome { .. } => "",
        };
        question.to_owned()
    }

    /// Why a solver might not see that `cell = value` is ruled out.
    fn why_overlooked(&self, cell: Cell, value: Value) -> String {
        let (judge, verb) = (self.judge, if self.is_backtracking() { "test" } else { "prune" });
        let Some(&(other, theirs)) = opponents(judge, cell, value).first() else {
            let is_by_a_sign = unsupported_in_log(judge, cell, value)
                .is_some_and(|other| judge.network.relation(cell, other).has_sign());
            let signs = if is_by_a_sign { ", and each sign in both directions" } else { "" };
            let start = if skips_first_propagation(judge) {
                "Do you make every arc consistent before the first assign? "
            } else {
                ""
            };
            return format!("{start}When a domain shrinks, do you revise its neighbours again{signs}?");
        };
        let is_by_a_sign =
            judge.network.relation(cell, other).has_sign() && (theirs != value || !self.is_backtracking());
        match self.shared_unit(cell, other) {
            None if theirs == value => "Does a sign rule out equal values too?".to_owned(),
            _ if theirs != value && is_partly_pruned(judge, cell) => {
                "You remove only some of the values that must go. Do you remove from a list while you loop over it, or prune each sign in one direction only?".to_owned()
            }
            Some(unit) if theirs == value && !is_by_a_sign => format!("Do you {verb} the whole {unit}?"),
            _ if theirs == value => format!("Do you {verb} rows and columns, and equal values across a sign?"),
            _ => format!("Do you {verb} each sign in both directions, from its smaller cell and from its greater?"),
        }
    }

    fn why_pruned(&self, cell: Cell, value: Value) -> String {
        let judge = self.judge;
        let across_a_sign = judge.network.sign_neighbours(cell).iter().map(|n| n.cell);
        let is_the_latest = |&other: &Cell| match judge.board.path.last() {
            Some(latest) => latest.cell == other,
            None => judge.puzzle.given(other).is_some(),
        };
        let is_forward_checking = matches!(judge.expectation.inference(), Some(Inference::Bt | Inference::Fc));
        let unassigned =
            across_a_sign.clone().find(|&other| judge.board.is_open(other)).filter(|_| is_forward_checking);
        let text = match (judge.expectation.inference(), { across_a_sign }.find(is_the_latest)) {
            (_, None) if let Some(other) = unassigned => {
                return format!(
                    "Forward checking prunes only against assigned cells, and none rules that out. Do you prune by the sign with {other}, which is not assigned?"
                );
            }
            (Some(Inference::Bt | Inference::Fc), None) if is_removed_by(judge, Inference::Mac, cell, value) => {
                "The removal is sound, but it is arc consistency: forward checking prunes only against assigned cells."
            }
            (Some(Inference::Mac), None) if is_removed_by(judge, Inference::Gac, cell, value) => {
                "The removal is sound, but it takes all-different on a whole group of cells, which is more than arc consistency."
            }
            (_, Some(other)) => {
                return format!("The sign with {other} allows it: is your comparison reversed, or off by one?");
            }
            (Some(Inference::Bt | Inference::Fc), None) => {
                let ties = judge.puzzle.ties_in_words("its");
                return format!("It clashes with no assigned cell: does an assignment prune only along {ties}?");
            }
            _ => {
                "Every neighbour still has a value that goes with it: do you remove a value only if some neighbour has none?"
            }
        };
        text.to_owned()
    }

    fn has_most_values(&self, cell: Cell) -> bool {
        let chooser = self.judge.chooser();
        self.judge.legal().open_cells().all(|other| chooser.size(other) <= chooser.size(cell))
    }

    fn why_chosen(&self, cell: Cell, right: Cell) -> &'static str {
        let (judge, chooser) = (self.judge, self.judge.chooser());
        if judge.expectation.order() == Some(CellOrder::Naive) {
            "Do you go row by row?"
        } else if chooser.size(cell) == chooser.size(right) {
            "Do you break ties by the highest degree?"
        } else if self.cascades() && chooser.size(right) == 1 && !self.has_most_values(cell) {
            ASSIGN_SINGLES
        } else if self.has_most_values(cell) {
            "Do you take the fewest values, and not the most?"
        } else if judge.habits.has(Habit::GivensAsVariables) && judge.puzzle.given(right).is_some() {
            "A given has one value. Do you take the smallest domain, givens included?"
        } else if self.is_backtracking() {
            "Do you count the values that break none of the constraints with assigned cells?"
        } else {
            "Do you count the current domains afresh at each choice?"
        }
    }
}
