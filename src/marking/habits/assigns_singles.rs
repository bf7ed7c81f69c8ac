//! An `assign` is printed as soon as propagation leaves a variable one value, and perhaps again later.

use super::{Definition, Kind, Setback};
use crate::csp::{Value, Var};
use crate::files::Said;
use crate::marking::judge::{Judge, NonNode};

/// A solver that repeats assigns this often with no other line between them is in an endless loop.
const MOST_REPEATS_IN_A_ROW: u32 = 10_000;

pub(super) const DEFINITION: Definition = Definition {
    name: "assigns-singles",
    in_words: "prints an assign when propagation leaves one value",
    matters: |_, _| true,
    kind: Kind::Inferring { change_rules: |rules| rules.non_node = non_node, could_excuse, is_ruled_out_by: loops },
};

fn non_node(judge: &Judge, var: Var, value: Value) -> Option<NonNode> {
    if judge.value(var) == Some(value) {
        return Some(NonNode::Repeat);
    }
    let follows_its_prune = judge.just_pruned == Some(var) && !judge.is_retrying(var);
    let is_last_value = judge.value(var).is_none() && judge.held(var).single() == Some(value);
    (follows_its_prune && is_last_value).then_some(NonNode::LastValue)
}

/// Such an assign, taken for a node, can lead to any mistake. A backtracker that has pruned nothing has printed none.
fn could_excuse(judge: &Judge, _: Setback) -> bool {
    !judge.prunes_nothing() || judge.board.counts.pruned > 0
}

fn loops(judge: &Judge, _: Said) -> bool {
    judge.repeats_in_a_row >= MOST_REPEATS_IN_A_ROW
}
