//! The solver infers more than was asked: it runs AC-3 first, follows singletons, or finds hidden singles.

use super::{Definition, Kind, Setback};
use crate::csp::matching::matching_with;
use crate::csp::{ConstraintId, Domain, Value, Var};
use crate::marking::judge::{FurtherInference, Judge, SearchRules};
use crate::marking::verdict::Mistake;
use crate::rules::fit;

pub(super) const DEFINITION: Definition = Definition {
    name: "does-more",
    in_words: "infers more than was asked",
    matters: |_, expectation| !expectation.is_any(),
    kind: Kind::Inferring { change_rules, could_excuse, is_ruled_out_by: |_, _| false },
};

fn change_rules(rules: &mut SearchRules) {
    rules.further_inference = further_inference;
    rules.sees_emptied_domains = true;
}

fn could_excuse(judge: &Judge, setback: Setback) -> bool {
    let has_emptied_a_domain = || judge.board.open_vars().any(|var| judge.board.domain(var).is_empty());
    match setback {
        Setback::Refused(Mistake::UnjustifiedPrune { .. }) => true,
        _ => judge.prunes_nothing() && has_emptied_a_domain(),
    }
}

/// The simplest inference that leaves `var = value` with no support in the log's own domains.
fn further_inference(judge: &Judge, var: Var, value: Value) -> Option<FurtherInference> {
    let network = &judge.network;
    let csp = &network.csp;
    let gives_no_support =
        |&other: &Var| !judge.held(other).into_iter().any(|theirs| fit(network, (var, value), (other, theirs)));
    let neighbours = network.neighbours(var).iter().map(|neighbour| neighbour.var);
    if let Some(fewest) = neighbours.filter(gives_no_support).map(|other| judge.held(other).len()).min() {
        return Some(if fewest > 1 { FurtherInference::Arcs } else { FurtherInference::Singletons });
    }
    let domain_of = |other| if other == var { Domain::only(value) } else { judge.held(other) };
    let is_unsatisfiable = |&id: &ConstraintId| !csp.waits(id, domain_of) && csp.support(id, domain_of).is_none();
    if network.n_ary_on(var).iter().any(is_unsatisfiable) {
        return Some(FurtherInference::Arcs);
    }
    let cannot_be_filled = |id: ConstraintId| {
        let domains: Vec<Domain> = csp.scope(id).iter().map(|&member| domain_of(member)).collect();
        let place = csp.scope(id).iter().position(|&member| member == var);
        place.is_some_and(|place| matching_with(&domains, place, value).is_err())
    };
    network.groups_on(var).any(cannot_be_filled).then_some(FurtherInference::AllDifferent)
}
