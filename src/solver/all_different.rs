//! All-different on each group to domain consistency (Régin's method, on bitsets).
//!
//! Match each variable to a value, and say that value v *leads to* w if v's variable could take w instead. The values
//! reachable from any one value are then a Hall set: their variables have no others, so no other variable may have them.

use super::Sink;
use super::agenda::Agenda;
use super::board::{Board, DeadEnd};
use crate::csp::{ConstraintId, Csp, Domain, MAX_VALUES, Network, Places, Value, Var};
use crate::trace::Reason;
use std::collections::BTreeSet;

/// Groups by their place among the groups. It gives them up in order, and the first 64 cost one word.
#[derive(Clone, Default)]
struct GroupSet {
    first: u64,
    later: BTreeSet<usize>,
}

impl GroupSet {
    #[inline(always)]
    fn insert(&mut self, group: usize) {
        if group < 64 { self.first |= 1 << group } else { _ = self.later.insert(group) }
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
    is_tight: bool,
    /// The value last matched to each variable. Most of a matching outlives a change.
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
struct Scope<'a> {
    vars: &'a [Var],
    places: Places,
    domains: [Domain; MAX_VALUES],
}

impl<'a> Scope<'a> {
    #[inline(always)]
    fn of(vars: &'a [Var], board: &Board) -> Self {
        let mut scope = Self { vars, places: Places(0), domains: [Domain::EMPTY; MAX_VALUES] };
        for (place, (domain, &var)) in scope.domains.iter_mut().zip(vars).enumerate() {
            *domain = board.open(var);
            scope.places.0 |= u32::from(domain.has_several()) << place;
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

    #[inline(always)]
    pub fn note_change(&mut self, var: Var) {
        self.changed.first |= self.holding.get(var.slot()).unwrap_or(&0);
    }

    pub fn has_many_groups(&self) -> bool {
        self.groups.len() > 64
    }

    #[cold]
    pub fn note_change_among_many(&mut self, var: Var, network: &Network) {
        for id in network.groups_on(var).filter(|_| !self.groups.is_empty()) {
            self.changed.insert(self.groups.partition_point(|group| group.id < id));
        }
    }

    pub fn forget_changes(&mut self) {
        self.changed = GroupSet::default();
    }

    /// Stops at the first group that loses anything, as arc consistency is cheaper and says it more simply.
    #[inline(never)]
    pub fn propagate(
        &mut self,
        csp: &Csp,
        board: &mut Board,
        agenda: &mut Agenda,
        sink: &mut impl Sink,
    ) -> Result<(), DeadEnd> {
        let mark = board.mark();
        let mut result = Ok(());
        while board.mark() == mark {
            result = if let Some(index) = self.changed.pop() {
                self.unmatched.insert(index);
                let group = &self.groups[index];
                if group.is_tight { hidden_single(csp, group.id, board, agenda, sink) } else { Ok(()) }
            } else if let Some(index) = self.unmatched.pop() {
                let group = &mut self.groups[index];
                group.hall_sets(Scope::of(csp.scope(group.id), board), board, agenda, sink)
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
    fn hall_sets(
        &mut self,
        scope: Scope,
        board: &mut Board,
        agenda: &mut Agenda,
        sink: &mut impl Sink,
    ) -> Result<(), DeadEnd> {
        // With no naked or hidden single, three variables with three values have nothing to lose.
        let vars = scope.places.0.count_ones() as usize;
        if self.is_tight
            && vars <= 3
            && scope.places.iter().fold(Domain::EMPTY, |all, place| all | scope.domains[place]).len() == vars
        {
            return Ok(());
        }
        let partners = &mut self.partners;
        let mut matching = Matching { scope: &scope, partners, holders: [0; MAX_VALUES], taken: Domain::EMPTY };
        let (victims, values) = match matching.complete() {
            Err((place, values)) => (Places(0).with(place), values),
            Ok(()) => match matching.useful_hall_set(self.is_tight) {
                Some(values) => (Places(scope.places.0 & !matching.places_of(values).0), values),
                None => return Ok(()),
            },
        };
        let reason = Reason::Hall { group: self.id, places: matching.places_of(values), values };
        for place in victims.iter().filter(|&place| scope.domains[place].meets(values)) {
            let var = scope.vars[place];
            board.remove(var, scope.domains[place] & values, || reason, sink)?;
            agenda.push(var);
        }
        Ok(())
    }
}

/// In a group with no value to spare, a value with one place left must go there.
fn hidden_single(
    csp: &Csp,
    group: ConstraintId,
    board: &mut Board,
    agenda: &mut Agenda,
    sink: &mut impl Sink,
) -> Result<(), DeadEnd> {
    let scope = csp.scope(group);
    if scope.len() > MAX_VALUES {
        let var = scope.iter().copied().find(|&var| board.value(var).is_none()).unwrap_or_default();
        return board.remove(var, board.open(var), || Reason::Constraint(group), sink);
    }
    let (mut once, mut settled) = (Domain::EMPTY, Domain::EMPTY);
    for &var in scope {
        let domain = board.open(var);
        settled |= if domain.has_several() { once & domain } else { domain };
        once |= domain;
    }
    if let Some(value) = (once - settled).min()
        && let Some(&var) = scope.iter().find(|&&var| board.open(var).contains(value))
    {
        board.remove(var, board.open(var) - Domain::only(value), || Reason::HiddenSingle { group, value }, sink)?;
        agenda.push(var);
    }
    Ok(())
}

struct Matching<'a> {
    scope: &'a Scope<'a>,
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

    /// Fails with a variable that finds no value, and the Hall set that uses up all of its values.
    fn complete(&mut self) -> Result<(), (usize, Domain)> {
        let mut single = Places(0);
        for place in self.scope.places.iter() {
            let value = self.partners[place];
            if (self.scope.domains[place] - self.taken).contains(value) {
                self.pair(place, value);
            } else {
                single = single.with(place);
            }
        }
        for place in single.iter() {
            let mut seen = Domain::EMPTY;
            if !self.augment(place, &mut seen) {
                return Err((place, seen));
            }
        }
        Ok(())
    }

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

    fn places_of(&self, values: Domain) -> Places {
        values.into_iter().fold(Places(0), |places, value| places.with(self.holders[value.index()].into()))
    }

    fn leads_to(&self, value: Value) -> Domain {
        self.scope.domains[usize::from(self.holders[value.index()]) % MAX_VALUES]
    }

    /// A smallest Hall set that holds a value of some variable outside it.
    fn useful_hall_set(&self, is_tight: bool) -> Option<Domain> {
        let (mut rest, loose) = (self.taken, if is_tight { Domain::EMPTY } else { self.leading_to_a_spare() });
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

    /// Values that all lead to each other and to nothing else.
    fn closed_component(&self, mut start: Value) -> Domain {
        loop {
            let (mut reached, mut expanded) = (Domain::only(start), Domain::EMPTY);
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
