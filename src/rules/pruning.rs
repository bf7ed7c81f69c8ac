//! Whether an assignment lets one value be pruned: the reason if it goes, and what keeps it if it stays.

use super::constraints::{Support, waiting_constraint};
use super::reasons::hall_set;
use crate::csp::{ConstraintId, Csp, Domain, Network, PerVar, Value, Var};
use crate::trace::{Inference, Position, Reason, Visits};

/// The domains of a board, to be pruned in any order without making a trace of it.
#[derive(Clone, Debug)]
pub struct PrunableDomains {
    pub values: PerVar<Domain>,
    /// Whether each variable is neither given nor assigned.
    pub is_open: PerVar<bool>,
}

impl PrunableDomains {
    pub fn of(board: &Position) -> Self {
        Self {
            values: PerVar::from_fn(board.vars(), |var| board.domain(var)),
            is_open: PerVar::from_fn(board.vars(), |var| board.is_open(var)),
        }
    }

    /// Why the value is not there to be pruned or assigned, if it is not.
    pub fn unavailable(&self, csp: &Csp, var: Var, value: Value) -> Option<Unavailable> {
        if !self.is_open[var] {
            Some(Unavailable::HasItsValue)
        } else if !csp.first_domain(var).contains(value) {
            Some(Unavailable::NeverInDomain)
        } else if !self.values[var].contains(value) {
            Some(Unavailable::AlreadyGone)
        } else {
            None
        }
    }

    pub fn first_empty(&self) -> Option<Var> {
        self.values.iter().find(|(_, values)| values.is_empty()).map(|(var, _)| var)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unavailable {
    /// The variable is given or assigned.
    HasItsValue,
    NeverInDomain,
    AlreadyGone,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ruling {
    Goes(Reason),
    Stays(Stays),
    Unavailable(Unavailable),
}

/// What keeps a value in its domain. The first four are forward checking's, and the others arc consistency's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Stays {
    /// Its variable shares no constraint with the assigned one.
    NotANeighbour,
    /// It does not clash with the assignment, and this constraint on both is not checked while another is open.
    NotLastOpen { constraint: ConstraintId, also_open: Var },
    /// It satisfies every constraint that it shares with the assigned variable.
    NoClash,
    /// Under `singles`, neither the assignment nor any one variable that has a single value rules it out.
    NoSingletonClashes,
    /// This constraint has too many combinations to be revised yet, and no other rules the value out.
    Waits(ConstraintId),
    /// Every arc from its variable has a support for it. A variable with no arc has none to show.
    Supported { example: Option<Support> },
}

/// The inference that follows one assignment.
#[derive(Clone, Copy)]
pub struct Propagation<'a> {
    pub network: &'a Network,
    pub inference: Inference,
    pub visits: Visits,
    pub assigned: Var,
}

impl Propagation<'_> {
    pub fn ruling(&self, domains: &PrunableDomains, var: Var, value: Value) -> Ruling {
        if let Some(unavailable) = domains.unavailable(&self.network.csp, var, value) {
            return Ruling::Unavailable(unavailable);
        }
        match self.reason(domains, var, value) {
            Some(reason) => Ruling::Goes(reason),
            None if self.inference.cascades() => Ruling::Stays(self.kept_by_arcs(domains, var, value)),
            None if self.visits.singles => Ruling::Stays(Stays::NoSingletonClashes),
            None => Ruling::Stays(self.kept_by_forward_checking(domains, var)),
        }
    }

    /// Why the value may be pruned now, if it may. Under plain backtracking, that is why it is no longer legal.
    pub fn reason(&self, domains: &PrunableDomains, var: Var, value: Value) -> Option<Reason> {
        let only = Domain::only(value);
        let domain_of = |other: Var| domains.values[other];
        let rules_out = |reason: &Reason| reason.rules_out_among(var, only, self.network, &domain_of) == only;
        let is_forward_check = |reason: &Reason| {
            let witnesses = reason.witnesses(var, self.network);
            witnesses.contains(&self.assigned) && witnesses.iter().all(|&witness| !domains.is_open[witness])
        };
        let is_of_a_singleton = |reason: &Reason| {
            let witnesses = reason.witnesses(var, self.network);
            let open: Vec<Var> = witnesses.into_iter().filter(|&witness| domains.is_open[witness]).collect();
            matches!(open[..], [single] if domain_of(single).len() == 1)
        };
        let all_different = |group| hall_set(var, self.network, group, only, &domain_of);
        let mut reasons = Reason::simple_ones(var, self.network);
        match self.inference {
            Inference::Fc if self.visits.singles => {
                reasons.filter(|reason| is_forward_check(reason) || is_of_a_singleton(reason)).find(rules_out)
            }
            Inference::Bt | Inference::Fc => reasons.filter(is_forward_check).find(rules_out),
            Inference::Mac => reasons.find(rules_out),
            Inference::Gac => reasons.find(rules_out).or_else(|| self.network.groups_on(var).find_map(all_different)),
        }
    }

    fn kept_by_forward_checking(&self, domains: &PrunableDomains, var: Var) -> Stays {
        let csp = &self.network.csp;
        if self.network.neighbour(self.assigned, var).is_none() {
            return Stays::NotANeighbour;
        }
        for constraint in self.network.between(var, self.assigned).filter(|&id| csp.is_n_ary(id)) {
            if let Some(also_open) = csp.others(constraint, var).find(|&other| domains.is_open[other]) {
                return Stays::NotLastOpen { constraint, also_open };
            }
        }
        Stays::NoClash
    }

    fn kept_by_arcs(&self, domains: &PrunableDomains, var: Var, value: Value) -> Stays {
        let domain_of = |other: Var| domains.values[other];
        if let Some(constraint) = waiting_constraint(self.network, var, domain_of) {
            return Stays::Waits(constraint);
        }
        // The example is the arc that was most at risk: to the assigned variable, or else to the smallest open domain.
        let risk = |partner: Var| (partner != self.assigned, !domains.is_open[partner], domain_of(partner).len());
        let arcs = self.network.arcs().from(var).iter().copied();
        let arc = arcs.min_by_key(|&arc| self.network.partners(arc).map(risk).min());
        Stays::Supported { example: arc.and_then(|arc| Support::find(self.network, arc, value, domain_of)) }
    }
}
