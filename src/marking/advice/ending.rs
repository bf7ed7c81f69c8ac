//! What is said of a log as a whole: that it stops early, or is another algorithm's.

use crate::marking::expectation::Expectation;
use crate::marking::habits::Habit;
use crate::marking::judge::{FurtherInference, Judge};
use crate::marking::verdict::{Mistake, Verdict};
use crate::trace::Inference;
use crate::words::list;

/// What is said of a correct log, with anything that it infers beyond what was asked.
pub fn correct(judge: &Judge) -> String {
    let praise = "Every step is one that a correct solver could take.";
    let noun = judge.problem.noun();
    let asked = judge.expectation.inference_in_words();
    let in_words = |inference: &FurtherInference| match inference {
        FurtherInference::Singletons => format!("prunes by unassigned {noun}s that have one value left"),
        FurtherInference::Arcs => format!("revises arcs between unassigned {noun}s"),
        FurtherInference::AllDifferent => "prunes by a whole all-different, as in finding hidden singles".to_owned(),
    };
    if !judge.further_inferences.is_empty() {
        let when = if judge.infers_further_in_search { "" } else { "before its first assign " };
        let more = list(judge.further_inferences.iter().map(in_words));
        format!("{praise} It does more than {asked}: {when}it {more}.")
    } else if judge.habits.has(Habit::DoesMore) {
        format!("{praise} It does more than {asked}: it prunes domains, and goes back when one is empty.")
    } else {
        praise.to_owned()
    }
}

/// A sentence to follow the advice, with the space before it.
pub fn same_as_weaker(weaker: Expectation, expected: Expectation) -> String {
    format!(
        " If the solver does {}, run it on a harder problem: on this one, {} prints the same log.",
        expected.inference_in_words(),
        weaker.inference_in_words()
    )
}

pub fn incomplete(judge: &Judge) -> String {
    let problem = &judge.problem;
    let noun = problem.noun();
    let trouble = if judge.expectation.is_local() {
        "the log stops before a solution. Local search may need more moves, or another start.".to_owned()
    } else if judge.solutions > 0 {
        format!(
            "all solutions were asked for, and the log stops before its first {noun} runs out of values. Does the solver go on after a solution?"
        )
    } else if let Some((var, untried)) = judge.left_untried() {
        format!(
            "the log stops with {} yet to try {}. Does your loop go on after a value fails, or did the solver crash?",
            problem.name(var),
            problem.list(untried)
        )
    } else if judge.board.open_vars().next().is_none() {
        "the board is full and no line follows that is just the word \"solution\".".to_owned()
    } else {
        format!(
            "the log stops before a solution or before its first {noun} runs out of values. Did the solver crash, or is the last line missing?"
        )
    };
    format!("Every step is right, but {trouble}")
}

/// What a faulty log was most likely written as, judging by the kinds of line that it has.
pub fn seems_to_be(verdict: &Verdict, expected: Expectation, has_prunes: bool) -> Option<Expectation> {
    if verdict.fault()?.mistake == Mistake::OtherMethod {
        return Some(if expected.is_local() { Expectation::default() } else { Expectation::min_conflicts() });
    }
    let wants_prunes = matches!(verdict.fault()?.mistake, Mistake::MissedPrune { .. } | Mistake::MissedWipeout);
    let plain = Some(Inference::Bt);
    (wants_prunes && !has_prunes && expected.inference() != plain).then(|| expected.only(plain))
}

/// A sentence to follow the advice, with the space before it.
pub fn passes_otherwise(passed: Expectation, expected: Expectation) -> String {
    let order = |expectation: Expectation| match expectation.order() {
        Some(order) if order.is_static() => order.phrase(),
        Some(order) => order.name(),
        None => "an order of its own",
    };
    let done = passed.inference_in_words();
    let asked = expected.inference_in_words();
    if passed.is_any() {
        format!(" This is a sound and complete search, but {asked} was asked for.")
    } else if done != asked {
        format!(" This is correct {done}, but {asked} was asked for.")
    } else if expected.order().is_some() && passed.order() != expected.order() {
        format!(" This is correct {done} with {}, but {} was asked for.", order(passed), order(expected))
    } else {
        format!(" This is correct {done}, but without the options that were asked for.")
    }
}
