//! A mistake in words that a student can act on: what is wrong, what should have happened, and the likeliest cause.

use super::causes::{
    first_omission, ignores_givens, is_partly_pruned, is_removed_by, not_restored, opponents, skips_first_propagation,
    unsupported_in_log,
};
use super::expectation::Expectation;
use super::habits::Habit;
use super::judge::Judge;
use super::verdict::{Fault, Mistake, Verdict};
use crate::puzzle::{Cell, Domain, Grid, Unit, Value};
use crate::trace::files::Notation;
use crate::trace::{CellOrder, Inference, Outcome, Step};
use crate::words::{alternatives, count, list};

const ASSIGN_SINGLES: &str =
    "A cell with one value left is chosen and assigned like any other: do you print an assign for it?";

pub struct Case<'a> {
    /// As it stood just before the faulty line.
    pub judge: &'a Judge,
    /// A log's, to name cells as the student does.
    pub notation: Option<Notation>,
    pub has_prunes: bool,
    /// Whether the line assigns 0, whatever else is wrong with it.
    pub assigns_zero: bool,
}

impl Case<'_> {
    /// The verdict, and its message.
    pub fn verdict(&self, mistake: &Mistake, step: Step, line: usize, text: Option<String>) -> (Verdict, String) {
        let judge = self.judge;
        let mistake = &match *mistake {
            Mistake::MissedPrune { cell, .. }
                if self.cascades()
                    && let Some((cell, value)) = first_omission(judge, cell) =>
            {
                Mistake::MissedPrune { cell, values: Domain::only(value) }
            }
            _ => mistake.clone(),
        };
        let (subject, wrong) = self.what_is_wrong(mistake);
        let unrestored = not_restored(judge, mistake);
        let cause = match unrestored {
            Some((cell, value)) => self.lost_for_good(cell, value, subject),
            None => self.cause(mistake),
        };
        let cell = unrestored.map(|lost| lost.0).or(subject);
        let mut message = format!("Line {line}: {wrong}. {cause}");
        for cell in subject.into_iter().chain(cell.filter(|_| cell != subject)) {
            message = self.with_spelling(&message, cell);
        }
        let lacks = |cell| if unrestored.is_some() { judge.unrestored.of(cell) } else { Domain::EMPTY };
        let theirs = Grid::from_fn(judge.board.size(), |cell| judge.held(cell) - lacks(cell));
        let (board, legal) = (judge.board.clone(), judge.knowledge().last().unwrap_or(judge.legal()).values.clone());
        let fault = Fault { step, line: Some(line), text, mistake: mistake.clone(), cell, board, theirs, legal };
        (Verdict::Fault(Box::new(fault)), message.trim_end().to_owned())
    }

    /// Adds the student's name for `cell` where the message first has ours, and after its value if it has one.
    fn with_spelling(&self, message: &str, cell: Cell) -> String {
        let Some(spelling) = self.notation.and_then(|notation| notation.spelling(cell)) else { return message.into() };
        let name = cell.to_string();
        let ends = message.match_indices(&name).map(|(start, _)| start + name.len());
        let Some(end) = { ends }.find(|&end| !message[end..].starts_with(|c: char| c.is_ascii_digit())) else {
            return message.into();
        };
        let (before, after) = message.split_at(end);
        let (value, rest) = match after.strip_prefix(" = ") {
            Some(rest) => {
                after.split_at(after.len() - rest.trim_start_matches(|c: char| c == '-' || c.is_ascii_digit()).len())
            }
            None => ("", after),
        };
        format!("{before}{value} [your {spelling}]{rest}")
    }

    fn latest(&self) -> String {
        let latest = self.judge.board.path.last();
        latest.map_or("the set-up".to_owned(), |choice| format!("{} = {}", choice.cell, choice.value))
    }

    fn cascades(&self) -> bool {
        self.judge.expectation.inference().is_some_and(Inference::cascades)
    }

    fn is_backtracking(&self) -> bool {
        self.judge.expectation.inference() == Some(Inference::Bt)
    }

    /// The cell that it is about, and the sentence.
    fn what_is_wrong(&self, mistake: &Mistake) -> (Option<Cell>, String) {
        let (judge, latest) = (self.judge, self.latest());
        let (cell, text) = match *mistake {
            Mistake::UnjustifiedPrune { cell, values } => {
                let they_are = if values.has_several() { "they are" } else { "it is" };
                (cell, format!("you remove {} from {cell}, but {they_are} still legal there", list(values)))
            }
            Mistake::FalseReason { cell, values, .. } => {
                (cell, format!("{cell} does lose {}, but not for the reason that is stated", list(values)))
            }
            Mistake::FalseWipeout { cell, legal } => {
                (cell, format!("you report {cell} empty, but it can still be {}", alternatives(legal)))
            }
            Mistake::MissedWipeout => return (judge.legal().dead, self.missed_dead_end()),
            Mistake::MissedPrune { cell, values } => {
                let value = values.min().unwrap_or_default();
                (cell, format!("you go on, but {cell} still holds {value}, {}", self.why_illegal(cell, value)))
            }
            Mistake::SkippedValue { cell, untried } => {
                (cell, format!("you leave {cell} without trying {}, which is legal there", list(untried)))
            }
            Mistake::MissedBacktrack { cell } if judge.board.path.is_empty() => {
                (cell, format!("{cell} has no value left to try, so the search should end"))
            }
            Mistake::MissedBacktrack { cell } => {
                (cell, format!("{cell} has no value left to try, so {latest} should be undone before any other choice"))
            }
            Mistake::BadValue { cell, value, tried } => (cell, self.bad_value(cell, value, tried)),
            Mistake::WrongCell { cell, ref choices } => (cell, self.wrong_cell(cell, choices)),
            Mistake::BadBacktrack { cell } if judge.board.depth_of(cell).is_none() => {
                (cell, format!("you undo {cell}, which is a given"))
            }
            Mistake::BadBacktrack { cell } => (cell, format!("you undo {cell}, but the latest assignment is {latest}")),
            Mistake::EarlyBacktrack { cell } if judge.legal().open_cells().next().is_none() => {
                (cell, format!("you undo {latest}, but the board is solved"))
            }
            Mistake::EarlyBacktrack { cell } if self.is_backtracking() => {
                (cell, format!("you undo {latest}, which breaks no constraint"))
            }
            Mistake::EarlyBacktrack { cell } => {
                (cell, format!("you undo {latest}, but every unassigned cell still has a legal value"))
            }
            Mistake::FalseSolution { cell } => match judge.board.value(cell) {
                Some(value) => (cell, format!("you report a solution, but {cell} = {value} breaks a constraint")),
                None => (cell, format!("you report a solution, but {cell} is not assigned")),
            },
            Mistake::FalseConflict { cell, other } => {
                (cell, format!("you report that {cell} clashes with {other}, but they break no constraint"))
            }
            Mistake::FalseOutcome { stated } => {
                let shown = if judge.solutions > 0 { "reach a solution" } else { "do not show that" };
                return (None, format!("the outcome is given as {}, but the events {shown}", stated.name()));
            }
        };
        (Some(cell), text)
    }

    fn shared_unit(&self, cell: Cell, other: Cell) -> Option<Unit> {
        let groups = &self.judge.network.groups;
        groups.shared(cell, other).map(|group| groups.unit(group))
    }

    /// A clause on what rules out `cell = value`.
    fn why_illegal(&self, cell: Cell, value: Value) -> String {
        let judge = self.judge;
        let Some(&(other, theirs)) = opponents(judge, cell, value).first() else {
            return match unsupported_in_log(judge, cell, value) {
                Some(other) => format!("which no value left in {other} supports"),
                None => "which propagation rules out".to_owned(),
            };
        };
        let given = if judge.board.depth_of(other).is_none() { "the given " } else { "" };
        match self.shared_unit(cell, other) {
            Some(unit) if theirs == value => {
                format!("though {given}{other} = {value} is in the same {unit}")
            }
            _ if judge.network.relation(cell, other).is_less() && value >= theirs => {
                format!("though it must be less than {given}{other} = {theirs}")
            }
            _ => format!("though it must be greater than {given}{other} = {theirs}"),
        }
    }

    /// A value that the log should have removed on the way to the dead end, if it has not got there.
    fn left_in_dead_cell(&self) -> Option<(Cell, Value)> {
        let cell = self.judge.legal().dead?;
        let left = (cell, self.judge.held(cell).min()?);
        Some(first_omission(self.judge, cell).filter(|_| self.cascades()).unwrap_or(left))
    }

    fn missed_dead_end(&self) -> String {
        let (latest, dead) = (self.latest(), list(self.judge.legal().dead));
        match self.left_in_dead_cell() {
            Some((cell, value)) if self.is_backtracking() => {
                format!("you go deeper after {latest}, {}", self.why_illegal(cell, value))
            }
            _ => format!("you go deeper, but after {latest} the cell {dead} has no legal value, so this is a dead end"),
        }
    }

    fn bad_value(&self, cell: Cell, value: Result<Value, i64>, tried: bool) -> String {
        let judge = self.judge;
        match (value, judge.puzzle.given(cell), judge.board.value(cell)) {
            (Err(number), ..) => format!("you try {cell} = {number}, but the values are 1 to {}", judge.board.size()),
            (Ok(value), Some(given), _) if value != given => {
                format!("you try {cell} = {value}, but it is given as {given}")
            }
            (_, _, Some(held)) => format!("you assign {cell}, which already is {held}"),
            (Ok(value), ..) if tried => format!("you try {cell} = {value} a second time here"),
            (Ok(value), ..) => format!("you try {cell} = {value}, {}", self.why_illegal(cell, value)),
        }
    }

    fn wrong_cell(&self, cell: Cell, choices: &[Cell]) -> String {
        let (chooser, right) = (self.judge.chooser(), alternatives(choices));
        let [size, least] = [cell, choices[0]].map(|cell| count(chooser.size(cell), "legal value"));
        if self.judge.expectation.order() == Some(CellOrder::Naive) {
            format!("you choose {cell}, but the first unassigned cell is {right}")
        } else if size == least {
            let [degree, most] = [cell, choices[0]].map(|cell| chooser.degree(cell));
            format!("you choose {cell} with degree {degree}, but of the tied cells {right} has degree {most}")
        } else {
            format!("you choose {cell} with {size}, but MRV takes {right} with {least}")
        }
    }

    fn lost_for_good(&self, cell: Cell, value: Value, subject: Option<Cell>) -> String {
        let origin = self.judge.unrestored.origin(cell, value).unwrap_or_default();
        let who = if Some(cell) == subject { "It".to_owned() } else { format!("The cell {cell}") };
        format!(
            "{who} lost {value} when you tried {} = {}, which you undid on line {}. Does your backtrack restore domains?",
            origin.tried, origin.with, origin.undone_on
        )
    }

    /// The likeliest cause, short of domains that are not restored.
    fn cause(&self, mistake: &Mistake) -> String {
        let judge = self.judge;
        let question = match *mistake {
            _ if self.assigns_zero => "This line assigns 0. Do your values count from 1?",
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

pub fn incomplete(judge: &Judge) -> String {
    let trouble = match judge.left_untried() {
        _ if judge.solutions > 0 => {
            "all solutions were asked for, and the log stops before its first cell runs out of \
                                     values. Does the solver go on after a solution?"
                .to_owned()
        }
        Some((cell, untried)) => format!(
            "the log stops with {cell} yet to try {}. Does your loop go on after a value fails, or did the solver crash?",
            list(untried)
        ),
        None if judge.board.open_cells().next().is_none() => {
            "the board is full and no line follows that is just the word \"solution\".".to_owned()
        }
        None => "the log stops before a solution or before its first cell runs out of values. Did the solver crash, \
                 or is the last line missing?"
            .to_owned(),
    };
    format!("Every step is right, but {trouble}")
}

/// What a log with no prunes was most likely written as.
pub fn seems_to_be(verdict: &Verdict, expected: Expectation, has_prunes: bool) -> Option<Expectation> {
    let wants_prunes = matches!(verdict.fault()?.mistake, Mistake::MissedPrune { .. } | Mistake::MissedWipeout);
    let plain = Some(Inference::Bt);
    (wants_prunes && !has_prunes && expected.inference() != plain).then(|| expected.only(plain))
}

/// A sentence to follow the advice, with the space before it.
pub fn passes_otherwise(passed: Expectation, expected: Expectation) -> String {
    let order = |expectation: Expectation| match expectation.order() {
        Some(CellOrder::Naive) => "naive ordering",
        Some(order) => order.name(),
        None => "an order of its own",
    };
    let (done, asked) = (passed.inference_in_words(), expected.inference_in_words());
    if passed.any {
        format!(" This is a sound and complete search, but {asked} was asked for.")
    } else if done != asked {
        format!(" This is correct {done}, but {asked} was asked for.")
    } else if expected.order().is_some() && passed.order() != expected.order() {
        format!(" This is correct {done} with {}, but {} was asked for.", order(passed), order(expected))
    } else {
        format!(" This is correct {done}, but without the options that were asked for.")
    }
}
