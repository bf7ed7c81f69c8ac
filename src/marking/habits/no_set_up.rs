//! Arc consistency runs only after an assignment, so what lacked support from the start may stay for a while.

use super::{Definition, Kind, Setback};
use crate::csp::{DirectedArc, Domain, Value, Var};
use crate::marking::judge::{Judge, SearchRules};
use crate::marking::verdict::Mistake;
use crate::rules::Legality;
use crate::trace::{Backtracking, Inference};

pub(super) const DEFINITION: Definition = Definition {
    name: "no-set-up",
    in_words: "propagates only after an assignment",
    matters: |_, expectation| expectation.inference() == Some(Inference::Mac),
    kind: Kind::Inferring { change_rules, could_excuse, is_ruled_out_by: |_, _| false },
};

/// The solver must prune less than full arc consistency does, but it may still prune all of that.
fn change_rules(rules: &mut SearchRules) {
    rules.legal_at_start = |network, _, as_variables| Legality::at_start(network, Backtracking::FC_NAIVE, as_variables);
    rules.legal_after = legal_after;
    rules.propagate_loss = |judge, legal, var| propagate(judge, legal, vec![var]);
    rules.may_make_arcs_consistent = true;
}

fn could_excuse(_: &Judge, setback: Setback) -> bool {
    matches!(
        setback,
        Setback::Refused(
            Mistake::MissedPrune { .. } | Mistake::MissedWipeout | Mistake::BadValue { .. } | Mistake::WrongVar { .. }
        )
    )
}

fn legal_after(judge: &Judge, var: Var, value: Value) -> Legality {
    let before = judge.legal();
    let mut legal = before.after(&judge.network, var, value, Inference::Fc);
    let shrunk = legal.open_vars().filter(|&other| legal.values[other] != before.values[other]);
    let changed = shrunk.chain([var]).collect();
    propagate(judge, &mut legal, changed);
    legal
}

fn propagate(judge: &Judge, legal: &mut Legality, mut changed: Vec<Var>) {
    let network = &judge.network;
    while legal.dead.is_none()
        && let Some(source) = changed.pop()
    {
        let arcs = network.neighbours(source).iter().flat_map(|neighbour| network.arcs().from(neighbour.var));
        for &arc in arcs.filter(|&&arc| network.partners(arc).any(|partner| partner == source)) {
            let due = due_along(judge, legal, arc);
            if !due.is_empty() {
                legal.remove(arc.var, due);
                changed.push(arc.var);
            }
            if legal.dead.is_some() {
                break;
            }
        }
    }
    legal.collapsed = legal.dead.is_some();
}

/// The values that lack support along the arc, and may not stay.
fn due_along(judge: &Judge, legal: &Legality, arc: DirectedArc) -> Domain {
    let network = &judge.network;
    let id = arc.link.constraint;
    if legal.assigned[arc.var] || network.csp.is_n_ary(id) && network.csp.waits(id, |var| legal.values[var]) {
        return Domain::EMPTY;
    }
    let unsupported = network.unsupported_along(arc, legal.values[arc.var], |var| legal.values[var]);
    let start = &judge.start;
    let has_been_reached = network.partners(arc).any(|partner| legal.assigned[partner] && !start.assigned[partner]);
    if unsupported.is_empty() || has_been_reached {
        return unsupported;
    }
    // Supports are not sought among too many combinations, so there any of these values may have lacked one.
    if network.csp.is_n_ary(id) && network.csp.waits(id, |var| start.values[var]) {
        return Domain::EMPTY;
    }
    unsupported - network.unsupported_along(arc, unsupported, |var| start.values[var])
}
