//! The cards that can stand beside a problem and which of them the user has picked.

use crate::problem::Problem;
use crate::replay::DomainTable;
use crate::trace::{Strategy, Trace};
use serde::{Deserialize, Serialize};

/// In the order in which they stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Card {
    Problem,
    CloseUp,
    Queue,
    Supports,
    Arcs,
    Numbers,
    ConflictSets,
    Cutset,
    Table,
    Tree,
    Why,
    Algorithm,
    Bitset,
    Timeline,
    Counts,
}

impl Card {
    pub const ALL: [Self; 15] = {
        use Card::*;
        [
            Problem,
            CloseUp,
            Queue,
            Supports,
            Arcs,
            Numbers,
            ConflictSets,
            Cutset,
            Table,
            Tree,
            Why,
            Algorithm,
            Bitset,
            Timeline,
            Counts,
        ]
    };

    pub fn name(self) -> &'static str {
        match self {
            Self::Problem => "The problem",
            Self::CloseUp => "Close-up",
            Self::Queue => "Queue",
            Self::Supports => "Supports",
            Self::Arcs => "Table of arcs",
            Self::Numbers => "Numbers compared",
            Self::ConflictSets => "Conflict sets",
            Self::Cutset => "Cutset and trees",
            Self::Table => "Table of domains",
            Self::Tree => "Search tree",
            Self::Why => "Why",
            Self::Algorithm => "Algorithm",
            Self::Bitset => "Bitset",
            Self::Timeline => "Timeline",
            Self::Counts => "Counts",
        }
    }

    /// Whether the strategy has something to put in it.
    pub fn suits(self, problem: &Problem, strategy: Strategy) -> bool {
        let is_local = strategy.is_local();
        match self {
            Self::CloseUp => problem.queen_count().is_none(),
            Self::Queue | Self::Supports | Self::Arcs => strategy.arcs().is_some(),
            Self::Numbers => strategy.backtracking().is_none_or(|search| search.lcv || search.order().uses_degree()),
            Self::ConflictSets => strategy.backjumps(),
            Self::Cutset => strategy.is_cutset(),
            Self::Table => !is_local && problem.vars().count() <= 256 && DomainTable::suits(&problem.network().csp),
            Self::Tree | Self::Bitset => !is_local,
            Self::Problem | Self::Why | Self::Algorithm | Self::Timeline | Self::Counts => true,
        }
    }
}

/// The cards of present mode. They are picked for each kind of run, so that going from one to another needs no picking.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct SlideCards {
    search: Vec<Card>,
    small: Vec<Card>,
    large: Vec<Card>,
    /// For a board that shows its own close-up.
    up_close: Vec<Card>,
    arcs_up_close: Vec<Card>,
    arcs: Vec<Card>,
    local: Vec<Card>,
    cutset: Vec<Card>,
}

impl Default for SlideCards {
    fn default() -> Self {
        use Card::*;
        Self {
            search: vec![Numbers, ConflictSets, Tree, Why, Counts],
            small: vec![ConflictSets, Table, Tree, Why],
            large: vec![CloseUp, Why, Counts],
            up_close: vec![Numbers, ConflictSets, Why],
            arcs_up_close: vec![Queue, Supports],
            arcs: vec![Queue, Supports, Arcs],
            local: vec![Numbers, Timeline, Counts],
            cutset: vec![Cutset, Why, Counts],
        }
    }
}

impl SlideCards {
    pub fn for_run(&mut self, problem: &Problem, strategy: Strategy) -> &mut Vec<Card> {
        match problem.board() {
            _ if strategy.is_local() => &mut self.local,
            _ if strategy.is_cutset() => &mut self.cutset,
            _ if strategy.arcs().is_some() && problem.is_read_up_close() => &mut self.arcs_up_close,
            _ if strategy.arcs().is_some() => &mut self.arcs,
            _ if problem.is_read_up_close() => &mut self.up_close,
            Some(puzzle) if puzzle.size() >= 7 => &mut self.large,
            None if problem.size() > 30 && problem.queen_count().is_none() => &mut self.large,
            None if problem.is_small_and_typed() => &mut self.small,
            _ => &mut self.search,
        }
    }

    pub fn shown(&self, problem: &Problem, strategy: Strategy) -> Vec<Card> {
        self.clone().for_run(problem, strategy).iter().copied().filter(|card| card.suits(problem, strategy)).collect()
    }
}

/// Where a run is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Surface {
    Desk,
    Projector,
    Phone,
}

/// The cards that are switched on at the desk. A method's own cards, such as AC-3's queue, need no switch.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DeskCards {
    pub tree: bool,
    pub algorithm: bool,
    pub bitset: bool,
    pub why: bool,
    /// The table of domains has two switches, because at first it is on only for a problem of an exam's size.
    pub table: bool,
    pub small_table: bool,
}

impl DeskCards {
    pub fn table_for(&mut self, problem: &Problem) -> &mut bool {
        if problem.is_small_and_typed() { &mut self.small_table } else { &mut self.table }
    }

    fn shown(mut self, trace: &Trace) -> Vec<Card> {
        let strategy = trace.apparent_strategy();
        let has_table = *self.table_for(&trace.problem) && DomainTable::suits(trace.csp());
        if !(self.tree || self.algorithm || self.bitset || self.why || has_table) {
            return vec![Card::Counts];
        }
        let switched_on = |switches: &[(bool, Card)]| -> Vec<Card> {
            switches.iter().filter(|(is_on, _)| *is_on).map(|&(_, card)| card).collect()
        };
        let last_row = switched_on(&[(self.why, Card::Why), (self.algorithm, Card::Algorithm), (true, Card::Counts)]);
        if strategy.arcs().is_some() {
            return [vec![Card::Queue, Card::Supports, Card::Arcs], last_row].concat();
        }
        if strategy.is_local() {
            return [vec![Card::Numbers], last_row].concat();
        }
        if strategy.is_cutset() {
            return [vec![Card::Cutset], last_row].concat();
        }
        let mut cards = Vec::new();
        if strategy.backjumps() {
            cards.push(Card::ConflictSets);
        } else if Card::Numbers.suits(&trace.problem, strategy) {
            cards.push(Card::Numbers);
        } else if has_table {
            cards.push(Card::Table);
        }
        cards.extend(switched_on(&[
            (self.tree, Card::Tree),
            (self.algorithm, Card::Algorithm),
            (self.bitset, Card::Bitset),
            (self.why, Card::Why),
            (true, Card::Counts),
        ]));
        cards
    }
}

/// Every choice of cards that the user has made.
#[derive(Clone, Debug, PartialEq)]
pub struct CardSelection {
    pub desk: DeskCards,
    pub slides: SlideCards,
    /// A phone has room for one card at most.
    pub phone: Option<Card>,
}

impl Default for CardSelection {
    fn default() -> Self {
        let desk = DeskCards { tree: true, algorithm: true, bitset: true, why: true, table: false, small_table: true };
        Self { desk, slides: SlideCards::default(), phone: Some(Card::Why) }
    }
}

impl CardSelection {
    /// The cards that stand beside this run there.
    pub fn on(&self, surface: Surface, trace: &Trace) -> Vec<Card> {
        let strategy = trace.apparent_strategy();
        match (surface, self.phone) {
            (Surface::Desk, _) => self.desk.shown(trace),
            (Surface::Projector, _) => self.slides.shown(&trace.problem, strategy),
            (Surface::Phone, Some(card)) if card.suits(&trace.problem, strategy) => vec![card],
            (Surface::Phone, Some(_)) => vec![Card::Why],
            (Surface::Phone, None) => Vec::new(),
        }
    }
}
