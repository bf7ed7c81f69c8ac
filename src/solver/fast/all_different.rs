//! Filters each all-different group as a whole, by Régin's method on bitsets.
//!
//! Match each variable to a value, and say that value v *leads to* w if v's variable could take w instead. The values
//! reachable from any one value are then a Hall set: their variables have no others, so no other variable may have them.

use super::Domains;
use super::var_queue::VarQueue;
use crate::csp::{ConstraintId, Csp, Domain, GroupPlaces, MAX_VALUES, Network, Value, Var};
use crate::solver::Sink;
use crate::solver::inference::Inferred;
use crate::trace::Reason;
use std::collections::BTreeSet;

/// A set of indices of groups, from which `pop` takes the least. The first 64 are bits of one word, for speed.
#[derive(Clone, Default)]
struct GroupSet {
    first: u64,
    later: BTreeSet<usize>,
}

impl GroupSet {
    #[inline(always)]
    fn insert(&mut self, group: usize) {
        if group < 64 {
            self.first |= 1 << group;
        } else {
            self.later.insert(group);
        }
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<usize> {
        if self.first == 0 {
            return if self.later.is_empty() { None } else { self.later.pop_first() };
        }
        let group = self.first.trailing_zeros() as usize;
        self.first &= self.first - 1;
        Some(group)
    }
}

#[derive(Clone)]
struct Group {
    id: ConstraintId,
    /// Whether the group has no value to spare.
    is_tight: bool,
    /// The value last matched to each variable. It is kept because most of a matching is still valid after a change.
    partners: [Value; MAX_VALUES],
}

#[derive(Clone, Default)]
pub struct AllDifferent {
    groups: Vec<Group>,
    /// For each `Var::slot`, which of the first 64 groups hold it.
    holding: Vec<u64>,
    /// Groups in which a domain has changed.
    changed: GroupSet,
    /// Groups that are free of hidden singles, but not yet searched for Hall sets.
    unmatched: GroupSet,
}

/// The variables of a group that still have several values. Arc consistency has dealt with the others.
struct OpenVariables<'a> {
    vars: &'a [Var],
    places: GroupPlaces,
    domains: [Domain; MAX_VALUES],
}

impl<'a> OpenVariables<'a> {
    #[inline(always)]
    fn of(vars: &'a [Var], domains: &Domains) -> Self {
        let mut scope = Self { vars, places: GroupPlaces::NONE, domains: [Domain::EMPTY; MAX_VALUES] };
        for (place, (domain, &var)) in scope.domains.iter_mut().zip(vars).enumerate() {
            *domain = domains.open(var);
            scope.places = scope.places.with_if(domain.has_several(), place);
        }
        scope
    }
}

impl AllDifferent {
    pub fn new(csp: &Csp) -> Self {
        let group = |id| Group { id, is_tight: csp.is_tight(id), partners: std::array::from_fn(Value::from_index) };
        let groups: Vec<Group> = csp.constraints().filter(|&id| csp.is_group(id)).map(group).collect();
        let mut holding = vec![0; csp.vars.slots()];
        for (index, group) in groups.iter().enumerate().take(64) {
            for var in csp.scope(group.id) {
                holding[var.slot()] |= 1 << index;
            }
        }
        Self { groups, holding, ..Self::default() }
    }

    /// Marks those of the first 64 groups that hold the variable.
    #[inline(always)]
    pub fn note_change(&mut self, var: Var) {
        self.changed.first |= self.holding.get(var.slot()).unwrap_or(&0);
    }

    pub fn has_many_groups(&self) -> bool {
        self.groups.len() > 64
    }

    /// Marks every group that holds the variable, however many groups there are.
    #[cold]
    pub fn note_change_among_many(&mut self, var: Var, network: &Network) {
        if self.groups.is_empty() {
            return;
        }
        for id in network.groups_on(var) {
            self.changed.insert(self.groups.partition_point(|group| group.id < id));
        }
    }

    pub fn forget_changes(&mut self) {
        self.changed = GroupSet::default();
    }

    /// Stops at the first group that loses anything, because arc consistency is cheaper and its reasons are simpler.
    #[inline(never)]
    pub fn propagate(
        &mut self,
        csp: &Csp,
        domains: &mut Domains,
        queue: &mut VarQueue,
        sink: &mut impl Sink,
    ) -> Inferred {
        let mark = domains.mark();
        let mut result = Ok(());
        while domains.mark() == mark {
            result = if let Some(index) = self.changed.pop() {
                self.unmatched.insert(index);
                let group = &self.groups[index];
                if group.is_tight { hidden_single(csp, group.id, domains, queue, sink) } else { Ok(()) }
            } else if let Some(index) = self.unmatched.pop() {
                let group = &mut self.groups[index];
                group.hall_sets(&OpenVariables::of(csp.scope(group.id), domains), domains, queue, sink)
            } else {
                break;
            };
        }
        if result.is_err() {
            self.unmatched = GroupSet::default();
        }
        result
    }
}

impl Group {
    /// Finds one Hall set, and takes its values from the other variables of the group.
    fn hall_sets(
        &mut self,
        scope: &OpenVariables,
        domains: &mut Domains,
        queue: &mut VarQueue,
        sink: &mut impl Sink,
    ) -> Inferred {
        // With no naked or hidden single, three variables with three values have nothing to lose.
        let vars = scope.places.count();
        if self.is_tight
            && vars <= 3
            && scope.places.iter().fold(Domain::EMPTY, |all, place| all | scope.domains[place]).len() == vars
        {
            return Ok(());
        }
        let partners = &mut self.partners;
        let mut matching = Matching { scope, partners, holders: [0; MAX_VALUES], taken: Domain::EMPTY };
        let (losers, values) = match matching.complete() {
            Err(Unmatched { place, values }) => (GroupPlaces::NONE.with(place), values),
            Ok(()) => match matching.useful_hall_set(self.is_tight) {
                Some(values) => (scope.places.without(matching.places_of(values)), values),
                None => return Ok(()),
            },
        };
        let reason = Reason::Hall { group: self.id, places: matching.places_of(values), values };
        for place in losers.iter().filter(|&place| scope.domains[place].meets(values)) {
            let var = scope.vars[place];
            domains.remove(var, scope.domains[place] & values, || reason, sink)?;
            queue.push(var);
        }
        Ok(())
    }
}

/// In a group with no value to spare, a value with one place left must go there.
fn hidden_single(
    csp: &Csp,
    group: ConstraintId,
    domains: &mut Domains,
    queue: &mut VarQueue,
    sink: &mut impl Sink,
) -> Inferred {
    let scope = csp.scope(group);
    // A group with more variables than any problem has values can never be satisfied.
    if scope.len() > MAX_VALUES {
        let var = scope.iter().copied().find(|&var| domains.value(var).is_none()).unwrap_or_default();
        return domains.remove(var, domains.open(var), || Reason::Constraint(group), sink);
    }
    let mut seen = Domain::EMPTY;
    // A value is no hidden single if it has two places, or if it is already some variable's only value.
    let mut excluded = Domain::EMPTY;
    for &var in scope {
        let domain = domains.open(var);
        excluded |= if domain.has_several() { seen & domain } else { domain };
        seen |= domain;
    }
    if let Some(value) = (seen - excluded).min()
        && let Some(&var) = scope.iter().find(|&&var| domains.open(var).contains(value))
    {
        domains.remove(var, domains.open(var) - Domain::only(value), || Reason::HiddenSingle { group, value }, sink)?;
        queue.push(var);
    }
    Ok(())
}

/// The variable at `place` can be given no value, because a Hall set uses up `values`, which include all of its own.
struct Unmatched {
    place: usize,
    values: Domain,
}

struct Matching<'a> {
    scope: &'a OpenVariables<'a>,
    partners: &'a mut [Value; MAX_VALUES],
    /// The place matched to each value that is `taken`.
    holders: [u8; MAX_VALUES],
    taken: Domain,
}

impl Matching<'_> {
    fn pair(&mut self, place: usize, value: Value) {
        self.partners[place] = value;
        self.holders[value.index()] = place as u8;
        self.taken |= Domain::only(value);
    }

    /// Matches every variable to a value, keeping as much of the last matching as it can.
    fn complete(&mut self) -> Result<(), Unmatched> {
        let mut unmatched = GroupPlaces::NONE;
        for place in self.scope.places.iter() {
            let value = self.partners[place];
            if (self.scope.domains[place] - self.taken).contains(value) {
                self.pair(place, value);
            } else {
                unmatched = unmatched.with(place);
            }
        }
        for place in unmatched.iter() {
            let mut seen = Domain::EMPTY;
            if !self.augment(place, &mut seen) {
                return Err(Unmatched { place, values: seen });
            }
        }
        Ok(())
    }

    /// Looks for an augmenting path: the variable takes a free value, or one whose holder can take another.
    fn augment(&mut self, place: usize, seen: &mut Domain) -> bool {
        let domain = self.scope.domains[place];
        let fresh = domain - *seen;
        *seen |= domain;
        if let Some(free) = (domain - self.taken).min() {
            self.pair(place, free);
            return true;
        }
        for value in fresh {
            if self.augment(self.holders[value.index()].into(), seen) {
                self.pair(place, value);
                return true;
            }
        }
        false
    }

    fn places_of(&self, values: Domain) -> GroupPlaces {
        values.into_iter().fold(GroupPlaces::NONE, |places, value| places.with(self.holders[value.index()].into()))
    }

    fn leads_to(&self, value: Value) -> Domain {
        self.scope.domains[usize::from(self.holders[value.index()]) % MAX_VALUES]
    }

    /// A smallest Hall set that holds a value of some variable outside it.
    fn useful_hall_set(&self, is_tight: bool) -> Option<Domain> {
        let mut rest = self.taken;
        let loose = if is_tight { Domain::EMPTY } else { self.leading_to_a_spare() };
        while let Some(start) = (rest - loose).min() {
            let set = self.closed_component(start);
            rest -= set;
            if rest.into_iter().any(|value| self.leads_to(value).meets(set)) {
                return Some(set);
            }
        }
        None
    }

    /// The values from which one can reach a value that nobody has taken. They are in no Hall set.
    fn leading_to_a_spare(&self) -> Domain {
        let mut loose = Domain::EMPTY;
        while let Some(value) =
            (self.taken - loose).into_iter().find(|&value| !self.leads_to(value).is_within(self.taken - loose))
        {
            loose |= Domain::only(value);
        }
        loose
    }

    /// Finds, among the values that `start` leads to, a set whose values all lead to each other and to nothing else.
    fn closed_component(&self, mut start: Value) -> Domain {
        loop {
            let mut reached = Domain::only(start);
            let mut expanded = Domain::EMPTY;
            while reached != self.taken
                && let Some(value) = (reached - expanded).min()
            {
                expanded |= Domain::only(value);
                reached |= self.leads_to(value);
            }
            let mut returning = Domain::only(start);
            loop {
                let before = returning;
                for value in reached - returning {
                    returning |= Domain::from_bits(u32::from(self.leads_to(value).meets(returning)) << value.index());
                }
                if returning == before || returning == reached {
                    break;
                }
            }
            match (reached - returning).min() {
                Some(further) => start = further,
                None => return reached,
            }
        }
    }
}
