//! All-different on each group to domain consistency (Régin's method, on bitsets).
//!
//! Match each cell to a value, and say that value v *leads to* w if v's cell could take w instead. The values
//! reachable from any one value are then a Hall set: their cells have no others, so no other cell may have them.

use super::Sink;
use super::board::{Board, DeadEnd};
use super::engine::Agenda;
use crate::puzzle::{Domain, Group, GroupSet, Groups, MAX_SIZE, Places, Value};
use crate::trace::Reason;

#[derive(Clone)]
pub struct AllDifferent {
    /// The value last matched to each cell of each group. Most of a matching outlives a change.
    partners: Vec<[Value; MAX_SIZE]>,
    /// Groups in which a domain has changed.
    pub changed: GroupSet,
    /// Groups that are free of hidden singles, but not yet searched for Hall sets.
    unmatched: GroupSet,
}

/// The cells of a group that still have several values. Arc consistency has dealt with the others.
struct Scope<'a> {
    groups: &'a Groups,
    group: Group,
    places: Places,
    domains: [Domain; MAX_SIZE],
}

impl<'a> Scope<'a> {
    #[inline(always)]
    fn of(groups: &'a Groups, group: Group, board: &Board) -> Self {
        let mut scope = Self { groups, group, places: Places(0), domains: [Domain::EMPTY; MAX_SIZE] };
        for (place, (domain, &cell)) in scope.domains.iter_mut().zip(groups.cells(group)).enumerate() {
            *domain = board.open(cell);
            scope.places.0 |= u32::from(domain.has_several()) << place;
        }
        scope
    }
}

impl AllDifferent {
    pub fn new(groups: &Groups) -> Self {
        let partners = vec![std::array::from_fn(Value::from_index); groups.all().len()];
        Self { partners, changed: GroupSet::default(), unmatched: GroupSet::default() }
    }

    /// Stops at the first group that loses anything, as arc consistency is cheaper and says it more simply.
    pub fn propagate(
        &mut self,
        groups: &Groups,
        board: &mut Board,
        agenda: &mut Agenda,
        sink: &mut impl Sink,
    ) -> Result<(), DeadEnd> {
        let mark = board.mark();
        let mut result = Ok(());
        while board.mark() == mark {
            result = if let Some(group) = self.changed.next() {
                self.unmatched.insert(group);
                hidden_single(groups, group, board, agenda, sink)
            } else if let Some(group) = self.unmatched.next() {
                self.hall_sets(Scope::of(groups, group, board), board, agenda, sink)
            } else {
                break;
            };
        }
        if result.is_err() {
            self.unmatched = GroupSet::default();
        }
        result
    }

    fn hall_sets(
        &mut self,
        scope: Scope,
        board: &mut Board,
        agenda: &mut Agenda,
        sink: &mut impl Sink,
    ) -> Result<(), DeadEnd> {
        // With no naked or hidden single, three cells with three values have nothing to lose.
        let cells = scope.places.0.count_ones() as usize;
        if cells <= 3 && scope.places.iter().fold(Domain::EMPTY, |all, place| all | scope.domains[place]).len() == cells
        {
            return Ok(());
        }
        let partners = &mut self.partners[scope.group.index()];
        let mut matching = Matching { scope: &scope, partners, holders: [0; MAX_SIZE], taken: Domain::EMPTY };
        let (victims, values) = match matching.complete() {
            Err((place, values)) => (Places(0).with(place), values),
            Ok(()) => match matching.useful_hall_set() {
                Some(values) => (Places(scope.places.0 & !matching.places_of(values).0), values),
                None => return Ok(()),
            },
        };
        let reason = Reason::Hall { unit: scope.groups.unit(scope.group), places: matching.places_of(values), values };
        for place in victims.iter().filter(|&place| scope.domains[place].meets(values)) {
            let cell = scope.groups.cells(scope.group)[place];
            board.remove(cell, scope.domains[place] & values, || reason, sink)?;
            agenda.push(cell);
        }
        Ok(())
    }
}

/// A value with one place left in the group must go there.
fn hidden_single(
    groups: &Groups,
    group: Group,
    board: &mut Board,
    agenda: &mut Agenda,
    sink: &mut impl Sink,
) -> Result<(), DeadEnd> {
    let (mut once, mut settled) = (Domain::EMPTY, Domain::EMPTY);
    for &cell in groups.cells(group) {
        let domain = board.open(cell);
        settled |= if domain.has_several() { once & domain } else { domain };
        once |= domain;
    }
    if let Some(value) = (once - settled).min()
        && let Some(&cell) = groups.cells(group).iter().find(|&&cell| board.open(cell).contains(value))
    {
        board.remove(
            cell,
            board.open(cell) - Domain::only(value),
            || Reason::HiddenSingle { unit: groups.unit(group), value },
            sink,
        )?;
        agenda.push(cell);
    }
    Ok(())
}

struct Matching<'a> {
    scope: &'a Scope<'a>,
    partners: &'a mut [Value; MAX_SIZE],
    /// The place matched to each value that is `taken`.
    holders: [u8; MAX_SIZE],
    taken: Domain,
}

impl Matching<'_> {
    fn pair(&mut self, place: usize, value: Value) {
        self.partners[place] = value;
        self.holders[value.index()] = place as u8;
        self.taken |= Domain::only(value);
    }

    /// Fails with a cell that finds no value, and the Hall set that uses up all of its values.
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
        single.iter().try_for_each(|place| {
            let mut seen = Domain::EMPTY;
            if self.augment(place, &mut seen) { Ok(()) } else { Err((place, seen)) }
        })
    }

    fn augment(&mut self, place: usize, seen: &mut Domain) -> bool {
        let domain = self.scope.domains[place];
        let fresh = domain - *seen;
        *seen |= domain;
        let free = (domain - self.taken).min();
        let found =
            free.or_else(|| fresh.into_iter().find(|value| self.augment(self.holders[value.index()].into(), seen)));
        found.inspect(|&value| self.pair(place, value)).is_some()
    }

    fn places_of(&self, values: Domain) -> Places {
        values.into_iter().fold(Places(0), |places, value| places.with(self.holders[value.index()].into()))
    }

    fn leads_to(&self, value: Value) -> Domain {
        self.scope.domains[usize::from(self.holders[value.index()]) % MAX_SIZE]
    }

    /// A smallest Hall set that holds a value of some cell outside it.
    fn useful_hall_set(&self) -> Option<Domain> {
        let mut rest = self.taken;
        while let Some(start) = rest.min() {
            let set = self.closed_component(start);
            rest -= set;
            if rest.into_iter().any(|value| self.leads_to(value).meets(set)) {
                return Some(set);
            }
        }
        None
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
