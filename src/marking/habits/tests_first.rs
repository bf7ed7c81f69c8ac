//! A value is tested before it is assigned, so no assign clashes, and a variable may run out of values unseen.

use super::{Definition, Kind, Setback};
use crate::files::Said;
use crate::marking::judge::{Judge, SearchRules};
use crate::marking::verdict::Mistake;
use crate::trace::{Event, Inference};

pub(super) const DEFINITION: Definition = Definition {
    name: "tests-first",
    in_words: "tests a value before assigning it",
    matters: |_, expectation| expectation.inference() == Some(Inference::Bt),
    kind: Kind::Searching { change_rules, could_excuse, is_ruled_out_by: assigns_a_clashing_value },
};

fn change_rules(rules: &mut SearchRules) {
    rules.assignable_values = |judge, var| judge.legal().values[var];
    rules.values_tested_unassigned = |judge, var| judge.network.csp.first_domain(var);
    rules.unreported_dead_end = |judge| judge.chooser().empty_choice(judge.expectation.order());
}

fn could_excuse(setback: Setback) -> bool {
    matches!(
        setback,
        Setback::Incomplete | Setback::Refused(Mistake::EarlyBacktrack { .. } | Mistake::FalseConflict { .. })
    )
}

fn assigns_a_clashing_value(judge: &Judge, said: Said) -> bool {
    matches!(said, Said::Event(Event::Assign { var, value, .. }) if !judge.legal().values[var].contains(value))
}
