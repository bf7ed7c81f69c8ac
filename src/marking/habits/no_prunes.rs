//! Legal values are worked out afresh at each node, so there is no prune to print.

use super::{Definition, Kind, Setback};
use crate::csp::Domain;
use crate::files::Said;
use crate::marking::judge::{Judge, SearchRules};
use crate::marking::verdict::Mistake;
use crate::trace::{Event, Inference};

pub(super) const DEFINITION: Definition = Definition {
    name: "no-prunes",
    in_words: "recomputes legal values and prints no prune",
    matters: |_, expectation| expectation.inference() == Some(Inference::Fc),
    kind: Kind::Inferring { change_rules, could_excuse, is_ruled_out_by: is_a_prune_that_counts },
};

/// With no prunes to show what the solver knows, its choices must show it.
fn change_rules(rules: &mut SearchRules) {
    rules.must_print_prunes = false;
    rules.must_keep_to_an_order = true;
}

fn could_excuse(_: &Judge, setback: Setback) -> bool {
    matches!(setback, Setback::Refused(Mistake::MissedPrune { .. }))
}

fn is_a_prune_that_counts(judge: &Judge, said: Said) -> bool {
    let Said::Event(Event::Prune { var, values, .. }) = said else { return false };
    judge.board.is_open(var) && judge.prunes_to_judge(var, values) != Domain::EMPTY
}
