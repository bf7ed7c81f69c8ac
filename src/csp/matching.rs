//! Gives each variable of a group a value of its own, or shows why that cannot be done.
//!
//! This is the plain version, for explaining and marking. The solver has its own.

use super::{Domain, MAX_VALUES, Value};

/// Some of the variables of a group, by their zero-based places in it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct GroupPlaces(pub u32);

impl GroupPlaces {
    pub const NONE: Self = Self(0);

    /// Adds the place if it `is_wanted`. This has no branch, for the sake of the solver's inner loop.
    #[inline(always)]
    pub fn with_if(self, is_wanted: bool, place: usize) -> Self {
        Self(self.0 | u32::from(is_wanted) << place)
    }

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub fn count(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn with(self, place: usize) -> Self {
        Self(self.0 | 1 << place)
    }

    pub fn iter(self) -> impl Iterator<Item = usize> + Clone {
        Domain::from_bits(self.0).into_iter().map(Value::index)
    }
}

/// Why no matching exists: the variables at `places` have only `values` between them, which are too few.
pub struct Shortage {
    pub places: GroupPlaces,
    pub values: Domain,
}

/// For each value, the place of the variable that takes it.
pub type Holders = [Option<u8>; MAX_VALUES];

pub fn matching(domains: &[Domain]) -> Result<Holders, Shortage> {
    let mut holders = [None; MAX_VALUES];
    for place in 0..domains.len() {
        let mut values = Domain::EMPTY;
        if !augment(place, domains, &mut holders, &mut values) {
            let others = values.into_iter().filter_map(|value| holders[value.index()]);
            let places = others.fold(GroupPlaces::NONE.with(place), |set, other| set.with(other.into()));
            return Err(Shortage { places, values });
        }
    }
    Ok(holders)
}

/// Looks for a matching in which the variable at `place` takes `value`.
pub fn matching_with(domains: &[Domain], place: usize, value: Value) -> Result<Holders, Shortage> {
    if domains.len() > MAX_VALUES {
        return Err(Shortage { places: GroupPlaces(u32::MAX), values: Domain::full(MAX_VALUES) });
    }
    let mut narrowed = [Domain::EMPTY; MAX_VALUES];
    for (narrow, &domain) in narrowed.iter_mut().zip(domains) {
        *narrow = domain - Domain::only(value);
    }
    narrowed[place] = Domain::only(value);
    matching(&narrowed[..domains.len()])
}

/// Looks for an augmenting path: the variable takes a free value, or one whose holder can take another.
fn augment(place: usize, domains: &[Domain], holders: &mut Holders, seen: &mut Domain) -> bool {
    let free = domains[place].into_iter().find(|value| holders[value.index()].is_none());
    while let Some(value) = free.or((domains[place] - *seen).min()) {
        *seen |= Domain::only(value);
        if holders[value.index()].is_none_or(|holder| augment(holder.into(), domains, holders, seen)) {
            holders[value.index()] = Some(place as u8);
            return true;
        }
    }
    false
}
