//! A variable that has one value left counts as holding it, and is never assigned.

use super::{Definition, Kind, Setback};
use crate::files::Said;
use crate::marking::judge::Judge;
use crate::marking::verdict::Mistake;
use crate::trace::Event;

pub(super) const DEFINITION: Definition = Definition {
    name: "leaves-singles",
    in_words: "never assigns a variable that has one value",
    matters: |_, expectation| !expectation.is_any(),
    kind: Kind::Inferring {
        change_rules: |rules| rules.last_value_is_held = true,
        could_excuse,
        is_ruled_out_by: chooses_a_single,
    },
};

fn could_excuse(_: &Judge, setback: Setback) -> bool {
    matches!(setback, Setback::Refused(Mistake::WrongVar { .. } | Mistake::FalseSolution { .. }))
}

fn chooses_a_single(judge: &Judge, said: Said) -> bool {
    let Said::Event(Event::Assign { var, .. }) = said else { return false };
    let is_a_choice = judge.board.is_open(var) && !judge.is_retrying(var) && judge.non_node(said).is_none();
    is_a_choice && judge.held(var).single().is_some()
}
