//! Why values leave a domain.

use super::Position;
use crate::puzzle::matching::matching_with;
use crate::puzzle::{Axis, Cell, Domain, Network, Places, Relation, Value};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Reason {
    /// That cell of the same row has only this value.
    Row(Cell),
    Column(Cell),
    /// A sign joins the two cells.
    Sign(Cell),
    /// No other cell of the line can take `value`.
    HiddenSingle {
        line: Axis,
        value: Value,
    },
    /// k other cells of the line have only these k values between them.
    Hall {
        line: Axis,
        places: Places,
        values: Domain,
    },
    /// From a log, and no constraint accounts for it.
    #[default]
    Unstated,
}

impl Reason {
    /// The sign where there is one, else the row or column.
    #[inline(always)]
    pub fn arc(source: Cell, relation: Relation, target: Cell) -> Self {
        if relation.has_sign() {
            Self::Sign(source)
        } else if source.row() == target.row() {
            Self::Row(source)
        } else {
            Self::Column(source)
        }
    }

    pub fn source(self) -> Option<Cell> {
        match self {
            Self::Row(cell) | Self::Column(cell) | Self::Sign(cell) => Some(cell),
            _ => None,
        }
    }

    /// The cells whose domains the argument rests on.
    pub fn witnesses(self, cell: Cell, size: usize) -> Vec<Cell> {
        match self {
            Self::HiddenSingle { line, .. } => cell.line(line).cells(size).filter(|&other| other != cell).collect(),
            Self::Hall { line, places, .. } => places.iter().map(|place| cell.line(line).cell(place)).collect(),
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
        let held = || self.witnesses(cell, size).iter().fold(Domain::EMPTY, |all, &c| all | domain_of(c));
        let arc = |source: Cell| {
            let relation = network.relation(source, cell);
            let named = match self {
                Self::Row(_) => source.row() == cell.row() && !relation.has_sign(),
                Self::Column(_) => source.column() == cell.column() && !relation.has_sign(),
                _ => relation.has_sign(),
            };
            let domain = domain_of(source);
            (named && !domain.is_empty()).then(|| relation.forbids(domain) & full)
        };
        let values = match self {
            Self::Row(source) | Self::Column(source) | Self::Sign(source) => arc(source),
            Self::HiddenSingle { value, .. } => (!held().contains(value)).then(|| full - Domain::only(value)),
            Self::Hall { line, places, values } => {
                let outside = places.with(cell.line(line).place_of(cell)) != places;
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
        let hidden = Axis::BOTH.into_iter().filter_map(|line| Some(Self::HiddenSingle { line, value: kept? }));
        let hall = Axis::BOTH.into_iter().filter_map(|line| hall_set(cell, line, values, board));
        hidden.chain(hall).find(holds).unwrap_or(Self::Unstated)
    }
}

/// The cells that would run short of values if `cell` took one of `lost`.
fn hall_set(cell: Cell, axis: Axis, lost: Domain, board: &Position) -> Option<Reason> {
    let (line, mut places, mut values) = (cell.line(axis), Places(0), Domain::EMPTY);
    let domains: Vec<Domain> = line.cells(board.size()).map(|other| board.domain(other)).collect();
    for value in lost {
        let shortage = matching_with(&domains, line.place_of(cell), value).err()?;
        places.0 |= shortage.cells.0;
        values |= shortage.values | Domain::only(value);
    }
    Some(Reason::Hall { line: axis, places, values })
}
