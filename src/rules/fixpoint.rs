//! The values that are still legal once an inference has run to its end, by definition and with no cleverness.

use super::constraints::formulas_on;
use crate::csp::matching::matching_with;
use crate::csp::{ConstraintId, Csp, Domain, MAX_VALUES, Neighbour, Network, PerVar, Relation, Rule, Value, Var};
use crate::trace::{Backtracking, Inference};

/// Whether the constraint holds for `chosen` and some value from each of the `rest` of its domains.
fn is_satisfiable(csp: &Csp, id: ConstraintId, chosen: &mut Vec<Value>, rest: &[Domain]) -> bool {
    let Some((first, rest)) = rest.split_first() else { return csp.holds(id, chosen) };
    first.into_iter().any(|value| {
        chosen.push(value);
        let found = is_satisfiable(csp, id, chosen, rest);
        chosen.pop();
        found
    })
}

/// The neighbour's values that some value of `domain` allows. Each sign is a constraint of its own, so where two
/// oppose each other, each may find its support in a different value.
fn supported(domain: Domain, relation: Relation) -> Domain {
    let below = |value: Value| Domain::from_bits((1 << value.index()) - 1);
    let Some(least) = domain.min() else { return Domain::EMPTY };
    let Some(most) = domain.max() else { return Domain::EMPTY };
    let mut allowed = Domain::full(MAX_VALUES);
    if relation.shares_group() && least == most {
        allowed -= domain;
    }
    if relation.is_less() {
        allowed -= below(least) | Domain::only(least);
    }
    if relation.is_greater() {
        allowed &= below(most);
    }
    allowed
}

/// Whether revising the constraints on this pair together can remove more than revising them one by one.
fn is_joint_pair(network: &Network, neighbour: Neighbour) -> bool {
    neighbour.relation.has_table() && network.pair_constraints(neighbour) > 1
}

pub fn has_joint_pairs(network: &Network) -> bool {
    network.csp.vars.iter().flat_map(|var| network.binary_neighbours(var)).any(|&other| is_joint_pair(network, other))
}

#[derive(Clone)]
pub struct Legality {
    /// Each variable's legal values. An assigned variable has only its own value.
    pub values: PerVar<Domain>,
    /// The unassigned variables, in reading order.
    open: Vec<Var>,
    pub assigned: PerVar<bool>,
    /// A variable that has no legal value, or under `bt` one that clashes.
    pub dead: Option<Var>,
    /// Propagation has failed, so any prune is justified.
    pub collapsed: bool,
    /// Whether propagation wants one support that satisfies all the constraints on a pair.
    joins_pairs: bool,
}

impl Legality {
    /// The legal values when only the unary constraints have been applied.
    pub fn bare(csp: &Csp, givens_are_variables: bool) -> Self {
        let values = PerVar::from_fn(csp.vars, |var| csp.first_domain(var));
        let assigned = PerVar::from_fn(csp.vars, |var| csp.given(var).is_some() && !givens_are_variables);
        let open = csp.vars.iter().filter(|&var| !assigned[var]).collect();
        let mut legality = Self { values, open, assigned, dead: None, collapsed: false, joins_pairs: false };
        for id in csp.constraints() {
            if let [var] = *csp.scope(id) {
                legality.filter_by_formula(csp, id, var);
            }
        }
        legality
    }

    pub fn at_start(network: &Network, strategy: Backtracking, givens_are_variables: bool) -> Self {
        let csp = &network.csp;
        let mut legality = Self::bare(csp, givens_are_variables);
        if strategy.inference().cascades() {
            legality.dead = network.clashing_givens().map(|(var, _)| var).or(legality.dead);
            legality.propagate(network, csp.vars.iter().collect(), strategy.inference());
        } else if strategy.sweeps() > 0 {
            for _ in 0..strategy.sweeps() {
                let mut changed = Vec::new();
                for var in csp.vars.iter() {
                    legality.revise_neighbours(network, var, |other| changed.push(other));
                }
                if changed.is_empty() {
                    break;
                }
            }
            legality.collapsed = legality.dead.is_some();
        } else if !givens_are_variables {
            for (var, _) in csp.givens() {
                legality.apply_assignment(network, var);
            }
        }
        let has_visited = strategy.sweeps() > 0 || !givens_are_variables && csp.givens().next().is_some();
        if strategy.visits().singles && has_visited {
            legality.visit_singletons(network);
        }
        if strategy.is_cutset() {
            legality.revise_trees(network, None);
        }
        legality
    }

    /// The legal values after an assignment, by the inference of `strategy` with all of its options.
    pub fn after_under(&self, network: &Network, var: Var, value: Value, strategy: Backtracking) -> Self {
        let mut next = self.after(network, var, value, strategy.inference());
        if strategy.visits().singles && next.dead.is_none() {
            next.visit_singletons(network);
        }
        if strategy.is_cutset() {
            next.revise_trees(network, Some(var));
        }
        next
    }

    pub fn after(&self, network: &Network, var: Var, value: Value, inference: Inference) -> Self {
        let mut next = self.clone();
        next.assign(var, value);
        if !inference.cascades() {
            next.apply_assignment(network, var);
        } else if self.values[var].has_several() {
            next.propagate(network, vec![var], inference);
        }
        if !inference.prunes() {
            next.dead = (!self.values[var].contains(value)).then_some(var);
        }
        next
    }

    /// The legal values after any assignment at all. One that is illegal, or that follows a dead end, gives a dead end.
    pub fn assuming(&self, network: &Network, var: Var, value: Value, inference: Inference) -> Self {
        if self.collapsed || !self.values[var].contains(value) {
            return self.failing_at(var, value);
        }
        let next = self.after(network, var, value, inference);
        Self { collapsed: next.dead.is_some(), ..next }
    }

    /// The dead end after an assignment that is illegal, or that follows a dead end.
    pub fn failing_at(&self, var: Var, value: Value) -> Self {
        let mut next = Self { collapsed: true, dead: self.dead.or(Some(var)), ..self.clone() };
        next.assign(var, value);
        next
    }

    /// The same board for a solver that revises the constraints on one pair together, now and after each assignment.
    pub fn joining_pairs(self, network: &Network, inference: Inference) -> Self {
        Self { joins_pairs: true, ..self }.settled(network, inference)
    }

    /// The same values, with some more variables counted as assigned.
    pub fn taking_as_assigned(&self, is_taken: impl Fn(Var) -> bool) -> Self {
        let mut taken = self.clone();
        for var in self.open_vars().filter(|&var| is_taken(var)) {
            taken.assigned[var] = true;
        }
        taken.open.retain(|&var| !is_taken(var));
        taken
    }

    pub fn remove(&mut self, var: Var, values: Domain) {
        self.keep(var, self.values[var] - values);
    }

    /// If `latest` ends the cutset, keeps in each parent the values that some value of each child goes with.
    fn revise_trees(&mut self, network: &Network, latest: Option<Var>) {
        let cutset = network.cutset();
        if self.dead.is_some() || !cutset.ends_with(latest) {
            return;
        }
        for (parent, child) in cutset.arcs().rev() {
            let go_together = |own: Value, theirs: Value| {
                let value_of = |var| [(parent, own), (child, theirs)].into_iter().find(|&(other, _)| other == var);
                network.breach(parent, child, |var| value_of(var).map(|(_, value)| value)).is_none()
            };
            let has_support = |&own: &Value| self.values[child].into_iter().any(|theirs| go_together(own, theirs));
            self.keep(parent, self.values[parent].into_iter().filter(has_support).collect());
        }
        self.collapsed = self.dead.is_some();
    }

    /// The board if each unassigned variable lacked these values too.
    pub fn without(&self, lacking: impl Fn(Var) -> Domain) -> Self {
        let mut less = self.clone();
        for var in self.open_vars() {
            less.keep(var, self.values[var] - lacking(var));
        }
        less
    }

    pub fn settled(&self, network: &Network, inference: Inference) -> Self {
        let mut settled = self.clone();
        settled.propagate(network, self.values.vars().iter().collect(), inference);
        settled
    }

    pub fn open_vars(&self) -> impl Iterator<Item = Var> {
        self.open.iter().copied()
    }

    fn assign(&mut self, var: Var, value: Value) {
        self.values[var] = Domain::only(value);
        self.assigned[var] = true;
        self.open.retain(|&other| other != var);
    }

    /// Narrows the domain of `var` to `kept`, and returns whether that changed it.
    fn keep(&mut self, var: Var, kept: Domain) -> bool {
        if kept.is_empty() && self.dead.is_none() {
            self.dead = Some(var);
        }
        let has_changed = self.values[var] != kept;
        self.values[var] = kept;
        has_changed
    }

    /// Keeps the values of `var` that the formula holds for, with some of the others'. Returns whether any went.
    fn filter_by_formula(&mut self, csp: &Csp, id: ConstraintId, var: Var) -> bool {
        let is_supported = |&value: &Value| {
            let domains: Vec<Domain> = csp
                .scope(id)
                .iter()
                .map(|&other| if other == var { Domain::only(value) } else { self.values[other] })
                .collect();
            is_satisfiable(csp, id, &mut Vec::new(), &domains)
        };
        !self.assigned[var] && self.keep(var, self.values[var].into_iter().filter(is_supported).collect())
    }

    /// Applies each constraint on the assigned `var` in which one variable is unassigned.
    fn apply_assignment(&mut self, network: &Network, var: Var) {
        self.revise_neighbours(network, var, drop);
        for id in formulas_on(network, var) {
            let mut unassigned = network.csp.scope(id).iter().filter(|&&other| !self.assigned[other]);
            if let Some(&last) = unassigned.next()
                && unassigned.next().is_none()
            {
                self.filter_by_formula(&network.csp, id, last);
            }
        }
    }

    /// Forward checks each unassigned variable that has one value, as if it alone were assigned, until nothing changes.
    /// Which domain empties first depends on the order of those visits, so a dead end justifies any prune.
    fn visit_singletons(&mut self, network: &Network) {
        let mut waiting = self.open.clone();
        while self.dead.is_none()
            && let Some(place) = waiting.iter().position(|&var| !self.values[var].has_several())
        {
            let var = waiting.remove(place);
            self.assigned[var] = true;
            self.apply_assignment(network, var);
            self.assigned[var] = false;
        }
        self.collapsed = self.dead.is_some();
    }

    /// Keeps, in each unassigned neighbour, the values that some value of `var` is compatible with, by groups and signs.
    fn revise_neighbours(&mut self, network: &Network, var: Var, mut changed: impl FnMut(Var)) {
        let domain = self.values[var];
        for neighbour in network.neighbours(var) {
            let may_prune = !domain.is_empty() && (neighbour.relation.has_sign() || !domain.has_several());
            if may_prune
                && !self.assigned[neighbour.var]
                && self.keep(neighbour.var, self.values[neighbour.var] & supported(domain, neighbour.relation))
            {
                changed(neighbour.var);
            }
        }
    }

    /// Keeps, in each unassigned neighbour, the values that some one value of `var` allows by all their constraints.
    fn revise_joint_pairs(&mut self, network: &Network, var: Var, changed: &mut Vec<Var>) {
        for &neighbour in network.binary_neighbours(var) {
            if self.assigned[neighbour.var] || !is_joint_pair(network, neighbour) {
                continue;
            }
            let theirs = self.values[neighbour.var];
            let forbidden = self.values[var].into_iter().map(|value| network.forbids(neighbour, Domain::only(value)));
            let unsupported = forbidden.fold(theirs, |by_all, by_one| by_all & by_one);
            if self.keep(neighbour.var, theirs - unsupported) {
                changed.push(neighbour.var);
            }
        }
    }

    /// Keeps the values that are part of some way to fill a group.
    fn filter_group(&mut self, members: &[Var], changed: &mut Vec<Var>) {
        let vars: Vec<Var> = members.iter().copied().filter(|&var| self.values[var].has_several()).collect();
        let domains: Vec<Domain> = vars.iter().map(|&var| self.values[var]).collect();
        let mut used = vec![Domain::EMPTY; vars.len()];
        for (place, &var) in vars.iter().enumerate() {
            for value in domains[place] {
                if !used[place].contains(value)
                    && let Ok(holders) = matching_with(&domains, place, value)
                {
                    for (index, holder) in holders.into_iter().enumerate() {
                        if let Some(holder) = holder {
                            used[usize::from(holder)] |= Domain::only(Value::from_index(index));
                        }
                    }
                }
            }
            if self.keep(var, used[place]) {
                changed.push(var);
            }
        }
    }

    /// Runs an inference that cascades to its end, from the variables that have `changed`.
    pub fn propagate(&mut self, network: &Network, mut changed: Vec<Var>, inference: Inference) {
        let csp = &network.csp;
        let mut waiting = Vec::<ConstraintId>::new();
        while self.dead.is_none() {
            if let Some(var) = changed.pop() {
                self.revise_neighbours(network, var, |other| changed.push(other));
                if self.joins_pairs {
                    self.revise_joint_pairs(network, var, &mut changed);
                }
                for &id in network.on(var) {
                    let is_due = match csp.rule(id) {
                        Rule::AllDifferent => inference.filters_all_different(),
                        Rule::Less => false,
                        Rule::Formula(_) => true,
                    };
                    if is_due && !waiting.contains(&id) {
                        waiting.insert(0, id);
                    }
                }
            } else if let Some(id) = waiting.pop() {
                if csp.is_group(id) {
                    self.filter_group(csp.scope(id), &mut changed);
                } else if !csp.waits(id, |var| self.values[var]) {
                    changed.extend(csp.scope(id).iter().filter(|&&var| self.filter_by_formula(csp, id, var)));
                }
            } else {
                break;
            }
        }
        self.collapsed = self.dead.is_some();
    }
}
