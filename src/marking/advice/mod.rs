//! A mistake in words that a student can act on: what is wrong, and then the likeliest cause.

mod cause;
mod ending;
mod wrong;

pub use ending::{correct, incomplete, passes_otherwise, same_as_weaker, seems_to_be};

use super::causes::{first_omission, not_restored};
use super::judge::Judge;
use super::verdict::{Fault, Mistake, Verdict};
use crate::csp::{Domain, PerVar, Var};
use crate::files::Notation;
use crate::trace::{Inference, Step};

/// What the advice on one faulty line draws on.
pub struct Case<'a> {
    /// The judge as it stood just before the faulty line.
    pub judge: &'a Judge,
    /// The log's notation, so that variables can be named as the student names them.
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
            Mistake::MissedPrune { var, .. }
                if self.cascades()
                    && let Some((var, value)) = first_omission(judge, var) =>
            {
                Mistake::MissedPrune { var, values: Domain::only(value) }
            }
            _ => mistake.clone(),
        };
        let (subject, wrong) = self.what_is_wrong(mistake);
        let unrestored = not_restored(judge, mistake);
        let cause = match unrestored {
            Some((var, value)) => self.lost_for_good(var, value, subject),
            None => self.cause(mistake),
        };
        let var = unrestored.map(|(var, _)| var).or(subject);
        let mut message = if self.assigns_zero {
            format!("Line {line} assigns 0: do your values count from 1? As it stands, {wrong}.")
        } else {
            format!("Line {line}: {wrong}. {cause}")
        };
        if let Some(counted) = self.notation.and_then(Notation::counted_from_zero) {
            message = format!("{} Here {counted} count from 1, and in your log from 0.", message.trim_end());
        }
        let lacks = |var| if unrestored.is_some() { judge.unrestored.of(var) } else { Domain::EMPTY };
        let theirs = PerVar::from_fn(judge.board.vars(), |var| judge.held(var) - lacks(var));
        let board = judge.board.clone();
        let strongest = if judge.expectation.is_any() { judge.knowledge().last() } else { None };
        let legal = strongest.unwrap_or(judge.legal()).values.clone();
        let fault = Fault {
            step,
            line: Some(line),
            text,
            mistake: mistake.clone(),
            var,
            board,
            theirs,
            legal,
            is_unrestored: unrestored.is_some(),
        };
        (Verdict::Fault(Box::new(fault)), message.trim_end().to_owned())
    }

    /// The student's own name for `var`, to follow its first mention. It is empty where they write it as we do.
    fn spelling(&self, var: Var) -> String {
        let spelling = self.notation.and_then(|notation| notation.spelling(var));
        spelling.map(|spelling| format!(" [your {spelling}]")).unwrap_or_default()
    }

    /// The first mention of a variable, as in "r4c4 [your D4]".
    fn introduced(&self, var: Var) -> String {
        self.name(var) + &self.spelling(var)
    }

    fn latest(&self) -> String {
        let latest = self.judge.board.path.last();
        latest.map_or("the set-up".to_owned(), |choice| self.judge.problem.assignment(choice.var, choice.value))
    }

    fn cascades(&self) -> bool {
        self.judge.expectation.inference().is_some_and(Inference::cascades)
    }

    fn name(&self, var: Var) -> String {
        self.judge.problem.name(var)
    }
}
