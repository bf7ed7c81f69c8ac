//! Where a problem's variables are drawn: on a grid, a chessboard, a map or a graph.

use super::cell::{CellLayout, draw_cell};
use super::chess::ChessLayout;
use super::graph::GraphLayout;
use super::grid::GridLayout;
use super::strokes::VarPlace;
use super::tags::Role;
use super::{Area, BoardLook, Point, Scene, ValueSymbols, VarLook};
use crate::csp::{Value, Var};
use crate::problem::typed::Spot;
use crate::problem::{Cell, Problem};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Drawing {
    /// The kind of diagram that suits the problem best.
    #[default]
    Usual,
    Graph,
}

impl Drawing {
    /// Whether the graph would be small enough to read, where there is another picture.
    pub fn can_be_graph(problem: &Problem) -> bool {
        match problem {
            Problem::Board(puzzle) => puzzle.size() <= 6,
            Problem::Queens(_) => problem.size() <= 12,
            Problem::Typed(_) => true,
        }
    }

    /// Whether the two drawings differ.
    pub fn has_choice(problem: &Problem) -> bool {
        Self::can_be_graph(problem) && !matches!(problem, Problem::Typed(typed) if !typed.is_map())
    }
}

enum DiagramLayout {
    Grid(GridLayout),
    Chess(ChessLayout),
    Graph(GraphLayout),
}

/// A problem laid out in an area. It draws the problem, and finds what is under the pointer.
pub struct Diagram {
    layout: DiagramLayout,
    /// What lies outside this is not drawn.
    pub visible: Area,
}

impl Diagram {
    /// Lays the problem out as large as fits, in the middle of `area`.
    pub fn new(area: Area, problem: &Problem, drawing: Drawing) -> Self {
        let layout = match problem {
            _ if drawing == Drawing::Graph && Drawing::has_choice(problem) => {
                DiagramLayout::Graph(GraphLayout::new(area, problem, false))
            }
            Problem::Board(puzzle) => DiagramLayout::Grid(GridLayout::new(area, puzzle.size())),
            Problem::Queens(_) => DiagramLayout::Chess(ChessLayout::new(area, problem.size())),
            Problem::Typed(typed) => DiagramLayout::Graph(GraphLayout::new(area, problem, typed.is_map())),
        };
        Self { layout, visible: area }
    }

    /// Whether `closing_in` makes each step of the problem legible in a square of this side.
    pub fn can_close_in(problem: &Problem, side: f32) -> bool {
        side >= 540.0 && problem.is_read_up_close()
    }

    /// Lays a large board out for the back row, round the step that `look` shows: what is at work is enlarged where it
    /// stands, with its 0s and 1s. Any other diagram is laid out as by `new`.
    pub fn closing_in(area: Area, problem: &Problem, drawing: Drawing, look: &BoardLook, shows_bits: bool) -> Self {
        if !shows_bits && look.change.is_some() {
            return Self::closing_in(area, problem, drawing, &BoardLook { change: None, ..look.clone() }, shows_bits);
        }
        let mut diagram = Self::new(area, problem, drawing);
        match (&mut diagram.layout, problem.board()) {
            _ if !Self::can_close_in(problem, area.width.min(area.height)) => {}
            (DiagramLayout::Grid(grid), Some(puzzle)) => *grid = GridLayout::closing_in(area, puzzle, look),
            (DiagramLayout::Chess(chess), _) => *chess = ChessLayout::closing_in(area, problem.size(), look),
            _ => {}
        }
        diagram
    }

    /// Where the 0s and 1s of the variable at work are written.
    #[cfg(feature = "internals")]
    pub fn bits(&self) -> Option<Area> {
        match &self.layout {
            DiagramLayout::Grid(grid) => grid.callout.map(|callout| callout.area),
            DiagramLayout::Chess(chess) => chess.bits(),
            DiagramLayout::Graph(_) => None,
        }
    }

    /// Whether a problem needs all the height that there is.
    pub fn is_large(problem: &Problem) -> bool {
        problem.size() >= if problem.board().is_some() { 7 } else { 11 }
    }

    /// The factor by which the diagram must grow before everything on it is easy to read.
    pub fn need_for_zoom(&self) -> f32 {
        match &self.layout {
            DiagramLayout::Grid(grid) => 80.0 / grid.cell(Cell::default()).width,
            DiagramLayout::Chess(chess) => 48.0 / chess.side,
            DiagramLayout::Graph(graph) => 1.0 / graph.scale,
        }
    }

    pub fn place(&self, var: Var) -> Area {
        match &self.layout {
            DiagramLayout::Grid(grid) => grid.cell(Cell(var)),
            DiagramLayout::Chess(chess) => chess.column(var),
            DiagramLayout::Graph(graph) => graph.node_box(var).area,
        }
    }

    /// Where a value of an open variable is.
    #[cfg(feature = "internals")]
    pub fn slot(&self, var: Var, value: Value) -> Area {
        match &self.layout {
            DiagramLayout::Grid(grid) => grid.inside(Cell(var)).slot(value),
            DiagramLayout::Chess(chess) => chess.square(var, value),
            DiagramLayout::Graph(graph) => graph.node_box(var).slot(value),
        }
    }

    /// The variable at `point`, and the value there.
    pub fn hit(&self, point: Point) -> Option<(Var, Option<Value>)> {
        match &self.layout {
            DiagramLayout::Grid(grid) => grid.hit(point).map(|(cell, value)| (cell.0, value)),
            DiagramLayout::Chess(chess) => chess.hit(point),
            DiagramLayout::Graph(graph) => graph.hit(point),
        }
    }

    /// Two adjacent cells, if `point` is in the gap between them; and that gap.
    pub fn gap_at(&self, point: Point) -> Option<(Cell, Cell, Area)> {
        let DiagramLayout::Grid(grid) = &self.layout else { return None };
        let onwards =
            |cell: Cell| [(0, 1), (1, 0)].map(|(down, right)| Some((cell, cell.offset(down, right, grid.size)?)));
        let pairs = Cell::all(grid.size).flat_map(onwards).flatten();
        pairs.map(|(a, b)| (a, b, grid.between(a, b))).find(|(_, _, gap)| gap.contains(point))
    }

    /// Whether a variable can be read without enlarging.
    pub fn is_legible(&self) -> bool {
        match &self.layout {
            DiagramLayout::Grid(grid) => grid.inside(Cell::default()).is_legible(),
            DiagramLayout::Chess(_) => true,
            DiagramLayout::Graph(graph) => graph.scale >= 0.45,
        }
    }

    /// Moves a node of a graph or a map, and gives the `at` statements that would keep the picture so.
    pub fn shift(&mut self, var: Var, by: Point) -> Vec<(Var, Spot)> {
        if let DiagramLayout::Graph(graph) = &mut self.layout { graph.shift(var, by) } else { Vec::new() }
    }

    pub fn draw(&self, scene: &mut Scene, problem: &Problem, look: &BoardLook) {
        let start = scene.shapes.len();
        scene
            .places
            .extend(problem.vars().iter().map(|var| VarPlace { name: problem.name(var), area: self.place(var) }));
        match (&self.layout, problem.board()) {
            (DiagramLayout::Grid(grid), Some(puzzle)) => grid.draw(scene, puzzle, look, self.visible),
            (DiagramLayout::Grid(_), None) => {}
            (DiagramLayout::Chess(chess), _) => chess.draw(scene, problem, look),
            (DiagramLayout::Graph(graph), _) => graph.draw(scene, look, self.visible),
        }
        scene.tag_since(start, || Role::Figure(in_words(problem, look)));
    }

    /// One variable by itself, filling `area`.
    pub fn draw_enlarged(&self, scene: &mut Scene, area: Area, var: Var, look: &VarLook) {
        match &self.layout {
            DiagramLayout::Grid(grid) => {
                draw_cell(scene, CellLayout::new(area, grid.size), &ValueSymbols::numbers(grid.size), look, 1.0)
            }
            DiagramLayout::Chess(_) => {}
            DiagramLayout::Graph(graph) => graph.draw_enlarged(scene, area, var, look),
        }
    }
}

/// What a diagram shows, for someone who cannot see it.
fn in_words(problem: &Problem, look: &BoardLook) -> String {
    const MOST_NAMED: usize = 100;
    let [_, _, (_, constraints)] = problem.statement(MOST_NAMED);
    let named = look.vars.iter().take(MOST_NAMED).map(|(var, own)| own.describe(problem, var));
    let rest = problem.vars().count().saturating_sub(MOST_NAMED);
    let rest = if rest > 0 { format!("; and {rest} more") } else { String::new() };
    format!("{}{rest}. Constraints: {constraints}.", crate::words::join(named, "; "))
}
