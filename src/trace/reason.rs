//! Why values leave a domain.

use crate::csp::{ArcEnd, ConstraintId, DirectedArc, Domain, GroupPlaces, Network, Relation, Value, Var};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Reason {
    /// That variable shares a group with this one, and has only this value.
    Differ(Var),
    /// The constraints between that variable and this one alone leave the values with no support.
    Arc(Var),
    /// A constraint on this variable alone, or on three or more.
    Constraint(ConstraintId),
    /// No one of the constraints with that variable takes all of the values, but together they do.
    Several(Var),
    /// AC-3 revised this arc, and found no support for the values.
    Revised(ArcEnd),
    /// No other variable of the group can take `value`, and it has none to spare.
    HiddenSingle { group: ConstraintId, value: Value },
    /// k other variables of the group have only these k values between them.
    Hall { group: ConstraintId, places: GroupPlaces, values: Domain },
    /// A log reports the prune, and no constraint accounts for it.
    #[default]
    Unstated,
}

impl Reason {
    /// The reason for a prune by a neighbour: the pair's own constraints if it has any, and otherwise a shared group.
    #[inline(always)]
    pub fn arc(source: Var, relation: Relation) -> Self {
        if relation.is_binary() { Self::Arc(source) } else { Self::Differ(source) }
    }

    /// Every reason that rests on one neighbour or on one formula.
    pub fn simple_ones(var: Var, network: &Network) -> impl Iterator<Item = Self> {
        let arcs = network.neighbours(var).iter().map(|n| Self::arc(n.var, n.relation));
        let unary = network.unary_on(var).map(Self::Constraint);
        let n_ary = network.n_ary_on(var).iter().copied().map(Self::Constraint);
        unary.chain(arcs).chain(n_ary)
    }

    /// The one other variable that the reason rests on, if it names one.
    pub fn source(self) -> Option<Var> {
        match self {
            Self::Differ(var) | Self::Arc(var) | Self::Several(var) => Some(var),
            Self::Revised(link) => link.other,
            _ => None,
        }
    }

    /// The group that it names, if it names one.
    pub fn group(self, var: Var, network: &Network) -> Option<ConstraintId> {
        match self {
            Self::Differ(source) => network.shared_group(var, source),
            Self::Revised(link) if network.csp.is_group(link.constraint) => Some(link.constraint),
            Self::HiddenSingle { group, .. } | Self::Hall { group, .. } => Some(group),
            _ => None,
        }
    }

    /// The variables whose domains the argument rests on.
    pub fn witnesses(self, var: Var, network: &Network) -> Vec<Var> {
        match self {
            Self::Constraint(id) | Self::HiddenSingle { group: id, .. } => network.csp.others(id, var).collect(),
            Self::Hall { group, places, .. } => {
                places.iter().filter_map(|place| network.csp.scope(group).get(place).copied()).collect()
            }
            Self::Revised(link) => network.partners(DirectedArc { var, link }).collect(),
            _ => self.source().into_iter().collect(),
        }
    }

    /// The constraints by which it takes `values`, and all the variables that this rests on.
    pub fn at_work(
        self,
        var: Var,
        mut values: Domain,
        network: &Network,
        domain_of: impl Fn(Var) -> Domain,
    ) -> (Vec<ConstraintId>, Vec<Var>) {
        let csp = &network.csp;
        let mut witnesses = self.witnesses(var, network);
        let source = match self {
            Self::Arc(source) | Self::Several(source) => source,
            Self::Constraint(id) | Self::Revised(ArcEnd { constraint: id, .. }) => return (vec![id], witnesses),
            _ => return (self.group(var, network).into_iter().collect(), witnesses),
        };
        let mut constraints = Vec::new();
        for id in network.between(var, source).filter(|&id| !csp.is_group(id)) {
            // Only `Several` can rest on an n-ary constraint, and only on one that is small enough to revise.
            if csp.is_n_ary(id) && (self != Self::Several(source) || csp.waits(id, &domain_of)) {
                continue;
            }
            // A visit that goes on past an empty domain takes nothing on account of that domain.
            if csp.others(id, var).any(|other| domain_of(other).is_empty()) {
                continue;
            }
            let lost = csp.unsupported(id, var, values, &domain_of);
            if !lost.is_empty() {
                values -= lost;
                constraints.push(id);
                let further: Vec<Var> = csp.others(id, var).filter(|other| !witnesses.contains(other)).collect();
                witnesses.extend(further);
            }
        }
        if !values.is_empty() && self == Self::Several(source) && domain_of(source).has_several() {
            // Each constraint has a support for what is left, but no one value satisfies them all.
            constraints = network.between(var, source).filter(|&id| !csp.is_n_ary(id)).collect();
        } else if !values.is_empty() {
            constraints.extend(network.shared_group(var, source));
        }
        (constraints, witnesses)
    }
}
