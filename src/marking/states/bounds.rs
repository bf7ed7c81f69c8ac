//! The least that a state may keep, which is its floor, and the most, which is its ceiling.

use crate::csp::{Domain, Network, PerVar, Value, Var};
use crate::files::State;
use crate::rules::Narrowing;
use crate::trace::Inference;

pub type Domains = PerVar<Domain>;

/// What `gac` keeps. It is `None` where `gac` fails, so that any value may go.
#[derive(Clone)]
pub struct Floor(pub Option<Domains>);

impl Floor {
    pub fn at_start(network: &Network) -> Self {
        let vars = network.csp.vars;
        let domains = PerVar::from_fn(vars, |var| network.csp.first_domain(var) & network.node_consistent(var));
        Self::settled(network, domains, vars.iter().collect())
    }

    fn settled(network: &Network, mut domains: Domains, changed: Vec<Var>) -> Self {
        let holds = Narrowing::STRONGEST.propagate(network, &mut domains, changed, |_| false).is_ok();
        Self(holds.then_some(domains))
    }

    pub fn of(&self, var: Var) -> Domain {
        self.0.as_ref().map_or(Domain::EMPTY, |domains| domains[var])
    }

    /// The floor if `var` keeps only these values.
    pub fn keeping(&self, network: &Network, var: Var, values: Domain) -> Self {
        match &self.0 {
            Some(domains) if !domains[var].is_within(values) => {
                let mut domains = domains.clone();
                domains[var] &= values;
                Self::settled(network, domains, vec![var])
            }
            _ => self.clone(),
        }
    }

    /// The domains, unless a constraint has too many combinations to tell what a patient solver would prune.
    pub fn certain(&self, network: &Network) -> Option<&Domains> {
        let csp = &network.csp;
        let domains = self.0.as_ref()?;
        let waits = |id| csp.is_n_ary(id) && csp.waits(id, |var| domains[var]);
        (!network.has_n_ary() || !csp.constraints().any(waits)).then_some(domains)
    }

    /// Whether `gac` fails at once on this value.
    pub fn refutes(&self, network: &Network, var: Var, value: Value) -> bool {
        self.keeping(network, var, Domain::only(value)).0.is_none()
    }

    /// The first variable in which the state lacks values of the floor, and those values.
    pub fn lacking(&self, network: &Network, state: &State) -> Option<(Var, Domain)> {
        let lost = |(var, &floor): (Var, &Domain)| Some((var, floor - state.held(var)?));
        self.certain(network)?.iter().filter_map(lost).find(|(_, lost)| !lost.is_empty())
    }
}

/// Why a state can lead nowhere.
#[derive(Clone, Copy)]
pub enum DeadEnd {
    Clash(Var, Var),
    Empty(Var),
}

/// What an inference leaves. At a dead end, the domains are as it had them then.
pub struct Ceiling {
    pub domains: Domains,
    pub dead_end: Option<DeadEnd>,
}

/// The state's values, with `domain_of` for its other variables.
pub fn domains_with(state: &State, domain_of: impl Fn(Var) -> Domain) -> Domains {
    PerVar::from_fn(state.assignment.vars(), |var| state.assignment[var].map_or_else(|| domain_of(var), Domain::only))
}

/// The state's own domains, or the declared ones where it printed none.
pub fn own_domains(network: &Network, state: &State) -> Domains {
    domains_with(state, |var| state.domains[var].unwrap_or(network.csp.first_domain(var)))
}

/// Whether a propagation may have failed with these very domains, because one more revision would empty one of them.
/// A solver need not store the empty domain. A constraint on more than two variables gets the benefit of the doubt.
pub fn shows_a_dead_end(network: &Network, inference: Inference, state: &State) -> bool {
    let own = own_domains(network, state);
    let csp = &network.csp;
    let is_on_many = |id| if csp.is_group(id) { inference.filters_all_different() } else { csp.is_n_ary(id) };
    let is_emptied = |var: Var| {
        let mut sources = network.neighbours(var).iter().map(|neighbour| neighbour.var);
        sources.any(|source| own[var].is_within(network.forbids_in(var, source, own[source])))
    };
    csp.constraints().any(is_on_many) || csp.vars.iter().any(is_emptied)
}

impl Ceiling {
    /// What `inference` leaves of the parent's own domains.
    pub fn new(network: &Network, inference: Inference, parent: &State, state: &State) -> Self {
        let inherited = |var| parent.domains[var].unwrap_or(network.csp.first_domain(var));
        if inference.cascades() {
            let new = state.assigned().map(|(var, _)| var).filter(|&var| parent.assignment[var].is_none());
            return Self::inferred(network, inference, state, domains_with(state, inherited), new.collect());
        }
        // A forward checker that works its domains out afresh may regain what a stronger set-up took.
        let domains = domains_with(state, |var| inherited(var) | state.domains[var].unwrap_or_default());
        Self::inferred(network, inference, state, domains, state.assigned().map(|(var, _)| var).collect())
    }

    /// What `inference` leaves of the declared domains, given the state's assignment.
    pub fn afresh(network: &Network, inference: Inference, state: &State) -> Self {
        let domains = domains_with(state, |var| network.csp.first_domain(var) & network.node_consistent(var));
        let sources = domains.vars().iter().filter(|&var| inference.cascades() || state.assignment[var].is_some());
        let sources = sources.collect();
        Self::inferred(network, inference, state, domains, sources)
    }

    fn inferred(
        network: &Network,
        inference: Inference,
        state: &State,
        mut domains: Domains,
        sources: Vec<Var>,
    ) -> Self {
        let clash = state.clash(network).map(|(var, other)| DeadEnd::Clash(var, other));
        let mut emptied = None;
        if inference.cascades() {
            let narrowing = Narrowing { joins_pairs: false, filters_all_different: inference.filters_all_different() };
            emptied = narrowing.propagate(network, &mut domains, sources, |var| state.assignment[var].is_some()).err();
        } else if inference.prunes() {
            for source in sources {
                for &neighbour in network.neighbours(source).iter().filter(|n| state.assignment[n.var].is_none()) {
                    let values = domains[neighbour.var];
                    domains[neighbour.var] -= network.clashing(source, neighbour, values, |var| state.assignment[var]);
                }
            }
        }
        if inference.prunes() {
            emptied = emptied.or_else(|| state.open_vars().find(|&var| domains[var].is_empty()));
        }
        Self { domains, dead_end: clash.or(emptied.map(DeadEnd::Empty)) }
    }

    /// The values that the state keeps above the ceiling.
    pub fn excess(&self, state: &State) -> impl Iterator<Item = (Var, Domain)> {
        let above = |var| Some((var, state.domains[var]? - self.domains[var]));
        state.open_vars().filter_map(above).filter(|(_, values)| !values.is_empty())
    }
}
