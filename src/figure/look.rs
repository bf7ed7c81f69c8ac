//! What a board should show, before anything is said about where.

use crate::puzzle::{Cell, Domain, Grid, Groups, Network, Puzzle, Value};
use crate::replay::{Comparison, Moment, clash};
use crate::study::hindsight::{Insight, Prospect};
use crate::trace::{CellOrder, Event, Position, Reason, Trace};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    Given(Value),
    /// With its depth, or its place in some other order.
    Assigned(Value, usize),
    Open(Domain),
    Blank,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Role {
    #[default]
    Plain,
    /// Shares a constraint with the cell being pointed at.
    Related,
    /// A thick solid border.
    Acting,
    /// A dashed border.
    Suffering,
    /// A double border.
    Restored,
}

#[derive(Clone, Debug, PartialEq)]
pub struct CellLook {
    pub content: Content,
    pub role: Role,
    /// Values just removed, and just given back.
    pub struck: Domain,
    pub returned: Domain,
    /// Values that arc consistency would have removed.
    pub doomed: Domain,
    /// Values that the user has picked; and once marked, those they missed and got wrong.
    pub picked: Domain,
    pub missed: Domain,
    pub wrong: Domain,
    /// The size that the ordering compared, and whether it was a best one.
    pub size: Option<(usize, bool)>,
    pub hopeless: bool,
    /// An empty domain is an alarm, unless the picture is about another cell.
    pub is_muted: bool,
    /// The cell's share of the search's work, from 0 to 1.
    pub heat: Option<f32>,
}

impl CellLook {
    fn new(content: Content) -> Self {
        let [struck, returned, doomed, picked, missed, wrong] = [Domain::EMPTY; 6];
        Self {
            content,
            role: Role::Plain,
            struck,
            returned,
            doomed,
            picked,
            missed,
            wrong,
            size: None,
            hopeless: false,
            is_muted: false,
            heat: None,
        }
    }

    /// Shows values as just removed.
    pub fn strike(&mut self, values: Domain) {
        self.struck |= values;
        if let Content::Open(domain) = &mut self.content {
            *domain -= values;
        }
    }

    /// For a screen reader.
    pub fn describe(&self, cell: Cell) -> String {
        match self.content {
            Content::Given(value) => format!("{cell}: given {value}"),
            Content::Assigned(value, _) => format!("{cell}: assigned {value}"),
            Content::Open(domain) if !domain.is_empty() => {
                format!("{cell}: can be {}", crate::words::join(domain, " "))
            }
            Content::Open(_) => format!("{cell}: no value left"),
            Content::Blank => format!("{cell}: blank"),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct BoardLook {
    pub cells: Grid<CellLook>,
    /// The first and last cell of each group whose constraint is at work.
    pub groups: Vec<(Cell, Cell)>,
    /// Along a line: from cause to effect, or as an arc is written.
    pub arrows: Vec<(Cell, Cell)>,
    /// The signs between these cells are at work.
    pub signs: Vec<(Cell, Cell)>,
    /// The cell that the user has chosen, or that the keyboard is at.
    pub cursor: Option<Cell>,
    /// How far the step's motion has come, from 0 to 1.
    pub phase: f32,
}

impl BoardLook {
    pub fn of_contents(size: usize, content: impl Fn(Cell) -> Content) -> Self {
        let cells = Grid::from_fn(size, |cell| CellLook::new(content(cell)));
        Self { cells, groups: Vec::new(), arrows: Vec::new(), signs: Vec::new(), cursor: None, phase: 1.0 }
    }

    /// As printed in a newspaper.
    pub fn of_puzzle(puzzle: &Puzzle) -> Self {
        Self::of_contents(puzzle.size(), |cell| puzzle.given(cell).map_or(Content::Blank, Content::Given))
    }

    pub fn of_position(board: &Position) -> Self {
        Self::of_contents(board.size(), |cell| match (board.value(cell), board.depth_of(cell)) {
            (Some(value), Some(depth)) => Content::Assigned(value, depth),
            (Some(value), None) => Content::Given(value),
            (None, _) => Content::Open(board.domain(cell)),
        })
    }

    /// The board after the step, with its event shown from cause to effect.
    pub fn of_moment(trace: &Trace, moment: &Moment) -> Self {
        let Moment { before, after, .. } = moment;
        let mut look = Self::of_position(after);
        match moment.event {
            Some(Event::Assign { cell, steered, .. }) => {
                look.cells[cell].role = Role::Acting;
                let by_size = trace.strategy.is_some_and(|strategy| strategy.order != CellOrder::Naive);
                if by_size && !steered && before.failed_under(before.path.len()).is_empty() {
                    look.show_sizes(&Comparison::new(trace, before), Some(cell));
                }
            }
            Some(Event::Prune { cell, values, reason }) => {
                let holds = values.is_within(reason.rules_out(cell, &trace.network, before));
                let reason = if holds { reason } else { Reason::Unstated };
                look.show_cause(&trace.network.groups, cell, values & before.domain(cell), reason);
                if let Some(source) = reason.source()
                    && trace.strategy.is_some_and(|strategy| strategy.inference.cascades())
                {
                    look.show_arc(cell, source);
                }
            }
            Some(Event::Wipeout { cell }) => look.cells[cell].role = Role::Suffering,
            Some(Event::Conflict { cell, other }) => {
                let reason = if clash(&trace.network, before, cell, other) {
                    Reason::arc(other, trace.network.relation(other, cell), cell)
                } else {
                    Reason::Unstated
                };
                look.show_cause(&trace.network.groups, cell, Domain::EMPTY, reason);
            }
            Some(Event::Backtrack { cell, .. }) => {
                for other in after.open_cells() {
                    look.cells[other].returned = after.domain(other) - before.domain(other);
                }
                look.cells[cell].role = Role::Restored;
            }
            Some(Event::Solution) | None => {}
        }
        look
    }

    pub fn show_sizes(&mut self, comparison: &Comparison, chosen: Option<Cell>) {
        let tied = comparison.order.is_some_and(|order| order != CellOrder::Wdeg);
        for &(cell, size) in &comparison.sizes {
            self.cells[cell].size =
                Some((size, Some(cell) == chosen || tied && comparison.best.binary_search(&cell).is_ok()));
        }
    }

    pub fn show_cause(&mut self, groups: &Groups, cell: Cell, values: Domain, reason: Reason) {
        let role = if matches!(reason, Reason::HiddenSingle { .. }) { Role::Related } else { Role::Acting };
        for witness in reason.witnesses(cell, groups) {
            self.cells[witness].role = role;
        }
        match reason {
            Reason::Sign(source) => self.signs.push((source, cell)),
            Reason::Row(source) | Reason::Column(source) => self.arrows.push((source, cell)),
            Reason::Box(_) | Reason::HiddenSingle { .. } | Reason::Hall { .. } => {
                self.light(reason.scope(cell, groups))
            }
            Reason::Unstated => {}
        }
        self.cells[cell].role = Role::Suffering;
        self.cells[cell].struck |= values;
    }

    fn light(&mut self, group: &[Cell]) {
        if let [first, .., last] = *group {
            self.groups.push((first, last));
        }
    }

    /// The arc X → Y runs from the cell that is revised to the one that supports it.
    fn show_arc(&mut self, from: Cell, to: Cell) {
        self.arrows.clear();
        if from.row() == to.row() || from.column() == to.column() {
            self.arrows.push((from, to));
        }
    }

    /// Lights every constraint on `cell`.
    pub fn show_constraints(&mut self, network: &Network, cell: Cell) {
        for group in network.groups.holding(cell) {
            self.light(network.groups.cells(group));
        }
        self.signs.extend(network.sign_neighbours(cell).iter().map(|n| (cell, n.cell)));
        for neighbour in network.neighbours(cell) {
            let role = &mut self.cells[neighbour.cell].role;
            if *role == Role::Plain {
                *role = Role::Related;
            }
        }
    }

    pub fn show_hindsight(&mut self, insight: &Insight, board: &Position) {
        for (cell, &doomed) in insight.doomed.iter() {
            self.cells[cell].doomed = doomed;
        }
        if let Prospect::HopelessFrom(index) = insight.prospect {
            self.cells[board.path[index].cell].hopeless = true;
        }
    }

    pub fn show_heat(&mut self, board: &Position) {
        let most = Cell::all(board.size()).map(|cell| board.nodes_at(cell)).max().unwrap_or(0).max(1);
        for cell in Cell::all(board.size()) {
            self.cells[cell].heat = Some((board.nodes_at(cell) as f32 / most as f32).sqrt());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::record;
    use crate::study::library;

    #[test]
    fn an_arrow_runs_as_its_sentence_does() {
        let puzzle = library::find("lecture-4x4").unwrap().read().unwrap().into_reading().puzzles.remove(0);
        for (strategy, form) in [("fc", "{from} = "), ("mac", "the arc {from} → {to}")] {
            let trace = record(puzzle.clone(), strategy.parse().unwrap(), 1_000);
            let mut arrows = 0;
            for step in 1..=trace.steps() {
                let moment = Moment::at(&trace, step);
                for (from, to) in BoardLook::of_moment(&trace, &moment).arrows {
                    let words = form.replace("{from}", &from.to_string()).replace("{to}", &to.to_string());
                    assert!(moment.sentence(&trace).to_string().contains(&words), "{words:?} at step {step}");
                    arrows += 1;
                }
            }
            assert!(arrows > 10);
        }
    }
}
