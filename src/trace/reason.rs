//! Why values leave a domain.

use super::Position;
use crate::puzzle::matching::matching_with;
use crate::puzzle::{Cell, Domain, Group, Groups, Network, Places, Relation, Unit, Value};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Reason {
    /// That cell of the same row has only this value.
    Row(Cell),
    Column(Cell),
    Box(Cell),
    /// A sign joins the two cells.
    Sign(Cell),
    /// No other cell of the group can take `value`.
    HiddenSingle {
        #[serde(rename = "line")]
        unit: Unit,
        value: Value,
    },
    /// k other cells of the group have only these k values between them.
    Hall {
        #[serde(rename = "line")]
        unit: Unit,
        places: Places,
        values: Domain,
    },
    /// From a log, and no constraint accounts for it.
    #[default]
    Unstated,
}

impl Reason {
    /// The sign where there is one, else the first group that they share.
    #[inline(always)]
    pub fn arc(source: Cell, relation: Relation, target: Cell) -> Self {
        if relation.has_sign() {
            Self::Sign(source)
        } else if source.row() == target.row() {
            Self::Row(source)
        } else if source.column() == target.column() {
            Self::Column(source)
        } else {
            Self::Box(source)
        }
    }

    pub fn source(self) -> Option<Cell> {
        match self {
            Self::Row(cell) | Self::Column(cell) | Self::Box(cell) | Self::Sign(cell) => Some(cell),
            _ => None,
        }
    }

    /// Which of the pruned cell's groups it names.
    pub fn unit(self) -> Option<Unit> {
        match self {
            Self::Row(_) => Some(Unit::Row),
            Self::Column(_) => Some(Unit::Column),
            Self::Box(_) => Some(Unit::Box),
            Self::HiddenSingle { unit, .. } | Self::Hall { unit, .. } => Some(unit),
            Self::Sign(_) | Self::Unstated => None,
        }
    }

    pub fn group(self, cell: Cell, groups: &Groups) -> Option<Group> {
        groups.along(cell, self.unit()?)
    }

    /// The cells of the group that it names, if it names one.
    pub fn scope(self, cell: Cell, groups: &Groups) -> &[Cell] {
        self.group(cell, groups).map_or(&[], |group| groups.cells(group))
    }

    /// The cells whose domains the argument rests on.
    pub fn witnesses(self, cell: Cell, groups: &Groups) -> Vec<Cell> {
        let scope = || self.scope(cell, groups);
        match self {
            Self::HiddenSingle { .. } => scope().iter().copied().filter(|&other| other != cell).collect(),
            Self::Hall { places, .. } => places.iter().filter_map(|place| scope().get(place).copied()).collect(),
            _ => self.source().into_iter().collect(),
        }
    }

    /// The values of `cell` that this reason really rules out on `board`: none, if it is false.
    pub fn rules_out(self, cell: Cell, network: &Network, board: &Position) -> Domain {
        self.rules_out_among(cell, network, board.size(), |witness| board.domain(witness))
    }

    /// This reason if it rules out `value` among these domains, and else a neighbour that does.
    pub fn borne_out(
        self,
        cell: Cell,
        value: Value,
        network: &Network,
        size: usize,
        domain_of: impl Fn(Cell) -> Domain,
    ) -> Option<Self> {
        let holds = |reason: &Self| reason.rules_out_among(cell, network, size, &domain_of).contains(value);
        if holds(&self) {
            return Some(self);
        }
        network.neighbours(cell).iter().map(|n| Self::arc(n.cell, n.relation, cell)).find(holds)
    }

    fn rules_out_among(self, cell: Cell, network: &Network, size: usize, domain_of: impl Fn(Cell) -> Domain) -> Domain {
        let full = Domain::full(size);
        let witnesses = || self.witnesses(cell, &network.groups);
        let held = || witnesses().iter().fold(Domain::EMPTY, |all, &c| all | domain_of(c));
        let arc = |source: Cell| {
            let relation = network.relation(source, cell);
            let named = match self {
                Self::Sign(_) => relation.has_sign(),
                _ => !relation.has_sign() && self.scope(cell, &network.groups).contains(&source),
            };
            let domain = domain_of(source);
            (named && !domain.is_empty()).then(|| relation.forbids(domain) & full)
        };
        let values = match self {
            Self::Row(source) | Self::Column(source) | Self::Box(source) | Self::Sign(source) => arc(source),
            Self::HiddenSingle { value, .. } => (!held().contains(value)).then(|| full - Domain::only(value)),
            Self::Hall { places, values, .. } => {
                let outside = !witnesses().contains(&cell);
                (outside && places.iter().count() == values.len() && held().is_within(values)).then_some(values)
            }
            Self::Unstated => None,
        };
        values.unwrap_or_default()
    }

    /// The simplest reason that accounts for all of `values`.
    pub fn derive(cell: Cell, values: Domain, network: &Network, board: &Position) -> Self {
        let holds = |reason: &Self| values.is_within(reason.rules_out(cell, network, board));
        let culprits = network.neighbours(cell).iter().filter(|n| {
            let domain = board.domain(n.cell);
            (n.relation.has_sign() || domain == values) && holds(&Self::arc(n.cell, n.relation, cell))
        });
        // A solver prunes on behalf of its latest assignment, and in set-up, of a given.
        let culprit = culprits.min_by_key(|n| (std::cmp::Reverse(board.depth_of(n.cell)), board.is_open(n.cell)));
        if let Some(n) = culprit {
            return Self::arc(n.cell, n.relation, cell);
        }
        let kept = (board.domain(cell) - values).single();
        let groups = &network.groups;
        let hidden = groups
            .holding(cell)
            .filter_map(|group| Some(Self::HiddenSingle { unit: groups.unit(group), value: kept? }));
        let hall = groups.holding(cell).filter_map(|group| hall_set(cell, groups, group, values, board));
        hidden.chain(hall).find(holds).unwrap_or(Self::Unstated)
    }
}

/// The cells that would run short of values if `cell` took one of `lost`.
fn hall_set(cell: Cell, groups: &Groups, group: Group, lost: Domain, board: &Position) -> Option<Reason> {
    let (mut places, mut values) = (Places(0), Domain::EMPTY);
    let domains: Vec<Domain> = groups.cells(group).iter().map(|&other| board.domain(other)).collect();
    for value in lost {
        let shortage = matching_with(&domains, groups.place_of(group, cell), value).err()?;
        places.0 |= shortage.cells.0;
        values |= shortage.values | Domain::only(value);
    }
    Some(Reason::Hall { unit: groups.unit(group), places, values })
}
