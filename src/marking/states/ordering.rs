//! Whether an ordering could have made a state's decision.

use super::bounds::{Ceiling, Domains, own_domains};
use super::finding::Finding;
use crate::csp::{Network, Value, Var};
use crate::files::State;
use crate::marking::habits::Habit;
use crate::marking::ordering::{Degree, Degrees, usual_degree};
use crate::rules::{Candidates, Legality};
use crate::trace::{Inference, VarOrder};

struct StateCandidates<'a> {
    network: &'a Network,
    state: &'a State,
    domains: &'a Domains,
    /// The ways to count a degree read only which variables this has assigned.
    legality: &'a Legality,
    count_degree: Degree,
}

impl Candidates for StateCandidates<'_> {
    fn network(&self) -> &Network {
        self.network
    }

    fn open_vars(&self) -> impl Iterator<Item = Var> {
        self.state.open_vars()
    }

    fn size(&self, var: Var) -> usize {
        self.domains[var].len()
    }

    fn degree(&self, var: Var) -> usize {
        (self.count_degree)(self.network, self.legality, var)
    }
}

/// Those of `decisions` that the ordering could have made, by the parent's own domains or by its legal values.
pub fn allowed(
    network: &Network,
    order: VarOrder,
    inference: Option<Inference>,
    parent: &State,
    decisions: &[(Var, Value)],
) -> Result<Vec<(Var, Value)>, Finding> {
    let mut countings = Vec::new();
    if parent.has_domains() {
        countings.push(own_domains(network, parent));
    } else if let Some(inference) = inference.filter(|inference| inference.cascades()) {
        countings.push(Ceiling::afresh(network, inference, parent).domains);
    }
    countings.push(Ceiling::afresh(network, Inference::Fc, parent).domains);
    let mut legality = Legality::bare(&network.csp, true);
    for (var, _) in parent.assigned() {
        legality.assigned[var] = true;
    }
    let view =
        |domains, count_degree| StateCandidates { network, state: parent, domains, legality: &legality, count_degree };
    let degrees = Degrees::among(if order.uses_degree() { &Habit::ALL[..] } else { &[] });
    let is_allowed = |&(var, _): &(Var, Value)| {
        countings.iter().any(|domains| degrees.narrowed(|degree| order.allows(&view(domains, degree), var)).is_some())
    };
    let allowed: Vec<(Var, Value)> = decisions.iter().copied().filter(is_allowed).collect();
    match decisions.first() {
        Some(&(var, _)) if allowed.is_empty() => {
            let choices = order.best(&view(&countings[0], usual_degree));
            Err(Finding::WrongVar { var, choices, sizes: countings[0].clone() })
        }
        _ => Ok(allowed),
    }
}
