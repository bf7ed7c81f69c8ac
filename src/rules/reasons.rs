//! What a reason really rules out on a board, and the reason for a prune that states none.

use crate::csp::matching::matching_with;
use crate::csp::{ConstraintId, DirectedArc, Domain, GroupPlaces, Network, Value, Var};
use crate::trace::{Position, Reason};

impl Reason {
    /// The values of `var` that this reason really rules out on `board`: none, if it is false.
    pub fn rules_out(self, var: Var, network: &Network, board: &Position) -> Domain {
        self.rules_out_among(var, board.all_values(), network, &|witness| board.domain(witness))
    }

    /// Whether it really rules out all of `values` on `board`.
    pub fn holds(self, var: Var, values: Domain, network: &Network, board: &Position) -> bool {
        self.rules_out_among(var, values, network, &|witness| board.domain(witness)) == values
    }

    /// A reason that really rules out `value` among these domains: this one or a part of it if possible, and otherwise
    /// the first simple reason that does.
    pub fn verified(
        self,
        var: Var,
        value: Value,
        network: &Network,
        domain_of: impl Fn(Var) -> Domain,
    ) -> Option<Self> {
        let holds = |reason: &Self| !reason.rules_out_among(var, Domain::only(value), network, &domain_of).is_empty();
        let has_values =
            |reason: &Self| reason.witnesses(var, network).iter().all(|&witness| !domain_of(witness).has_several());
        let own = match self {
            Self::Several(source) => parts(var, source, network).filter(has_values).find(holds),
            _ => Some(self).filter(holds),
        };
        own.or_else(|| Self::simple_ones(var, network).chain([self]).find(holds))
    }

    /// Those of `values` that it rules out.
    pub fn rules_out_among(
        self,
        var: Var,
        values: Domain,
        network: &Network,
        domain_of: &dyn Fn(Var) -> Domain,
    ) -> Domain {
        let csp = &network.csp;
        let witnesses = || self.witnesses(var, network);
        let held = || witnesses().iter().fold(Domain::EMPTY, |all, &witness| all | domain_of(witness));
        let when = |is_true: bool, ruled_out: Domain| if is_true { ruled_out & values } else { Domain::EMPTY };
        match self {
            Self::Differ(source) => {
                let domain = domain_of(source);
                when(!domain.has_several() && network.relation(source, var).shares_group(), domain)
            }
            Self::Arc(source) => {
                let neighbour = network.neighbour(source, var);
                let domain = domain_of(source);
                let neighbour = neighbour.filter(|n| n.relation.is_binary() && !domain.is_empty());
                neighbour.map_or(Domain::EMPTY, |neighbour| network.forbids(neighbour, domain) & values)
            }
            Self::Several(source) => {
                let parts = parts(var, source, network);
                parts.fold(values & network.forbids_together(var, source, domain_of(source)), |lost, part| {
                    lost | part.rules_out_among(var, values - lost, network, domain_of)
                })
            }
            Self::Revised(link) => {
                let arc = DirectedArc { var, link };
                let is_sound = network.arcs().rank(arc).is_some()
                    && network.partners(arc).all(|other| !domain_of(other).is_empty());
                let waits = link.other.is_none() && csp.waits(link.constraint, domain_of);
                if is_sound && !waits { network.unsupported_along(arc, values, domain_of) } else { Domain::EMPTY }
            }
            Self::Constraint(id) if csp.is_group(id) => {
                when(csp.is_overfull(id) && csp.scope(id).contains(&var), values)
            }
            Self::Constraint(id)
                if csp.waits(id, domain_of) || csp.others(id, var).any(|other| domain_of(other).is_empty()) =>
            {
                Domain::EMPTY
            }
            Self::Constraint(id) => csp.unsupported(id, var, values, domain_of),
            Self::HiddenSingle { group, value } => {
                let is_needed =
                    csp.is_tight(group) && csp.scope(group).contains(&var) && csp.declared[var].contains(value);
                when(is_needed && !held().contains(value), values - Domain::only(value))
            }
            Self::Hall { group, places, values: shared } => {
                let is_outside = csp.scope(group).contains(&var) && !witnesses().contains(&var);
                when(is_outside && places.iter().count() == shared.len() && held().is_within(shared), shared)
            }
            Self::Unstated => Domain::EMPTY,
        }
    }

    /// The one unassigned variable that it rests on, if that has a single value and the others are assigned.
    pub fn singleton(self, var: Var, network: &Network, board: &Position) -> Option<Var> {
        let open: Vec<Var> = self.witnesses(var, network).into_iter().filter(|&other| board.is_open(other)).collect();
        match open[..] {
            [single] if board.domain(single).len() == 1 => Some(single),
            _ => None,
        }
    }

    /// The simplest reason that accounts for all of `values`.
    pub fn derive(var: Var, values: Domain, network: &Network, board: &Position) -> Self {
        let holds = |reason: &Self| reason.holds(var, values, network, board);
        if let Some(own) = network.unary_on(var).map(Self::Constraint).find(holds) {
            return own;
        }
        let culprits = network.neighbours(var).iter().filter(|n| {
            (n.relation.is_binary() || board.domain(n.var) == values) && holds(&Self::arc(n.var, n.relation))
        });
        // A solver prunes on behalf of its latest assignment, and in set-up, of a given.
        let culprit = culprits.min_by_key(|n| (std::cmp::Reverse(board.depth_of(n.var)), board.is_open(n.var)));
        if let Some(n) = culprit {
            return Self::arc(n.var, n.relation);
        }
        let mut n_ary = network.n_ary_on(var).to_vec();
        n_ary.sort_by_key(|&id| network.csp.others(id, var).filter(|&other| board.is_open(other)).count());
        let several = board.path.last().map(|latest| Self::Several(latest.var));
        let neighbours = network.neighbours(var).iter().map(|n| n.var);
        let singletons = neighbours.filter(|&other| board.domain(other).len() == 1);
        let kept = (board.domain(var) - values).single();
        let hidden = network.groups_on(var).filter_map(|group| Some(Self::HiddenSingle { group, value: kept? }));
        let hall = network
            .groups_on(var)
            .filter_map(|group| hall_set(var, network, group, values, &|other| board.domain(other)));
        n_ary
            .into_iter()
            .map(Self::Constraint)
            .chain(several)
            .chain(hidden)
            .chain(hall)
            .chain(singletons.map(Self::Several))
            .chain(network.binary_neighbours(var).iter().map(|n| Self::Several(n.var)))
            .find(holds)
            .unwrap_or(Self::Unstated)
    }
}

/// The simple reasons that `Reason::Several` stands for.
fn parts(var: Var, source: Var, network: &Network) -> impl Iterator<Item = Reason> {
    let n_ary = network.n_ary_on(var).iter().filter(move |&&id| network.csp.scope(id).contains(&source));
    [Reason::arc(source, network.relation(source, var))].into_iter().chain(n_ary.copied().map(Reason::Constraint))
}

/// The variables that would run short of values if `var` took one of `lost`.
pub(super) fn hall_set(
    var: Var,
    network: &Network,
    group: ConstraintId,
    lost: Domain,
    domain_of: &dyn Fn(Var) -> Domain,
) -> Option<Reason> {
    if network.csp.is_overfull(group) {
        return Some(Reason::Constraint(group));
    }
    let mut places = GroupPlaces(0);
    let mut values = Domain::EMPTY;
    let domains: Vec<Domain> = network.csp.scope(group).iter().map(|&other| domain_of(other)).collect();
    for value in lost {
        let shortage = matching_with(&domains, network.csp.place_in(group, var)?, value).err()?;
        places.0 |= shortage.places.0;
        values |= shortage.values | Domain::only(value);
    }
    Some(Reason::Hall { group, places, values })
}
