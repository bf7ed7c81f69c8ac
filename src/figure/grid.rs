//! A Futoshiki or a Sudoku: where its cells go, and what is drawn between them.

use super::bit_change::LEGIBLE;
use super::callout::Callout;
use super::cell::{CellLayout, draw_cell, draw_legible_tags};
use super::frame::draw_cursor;
use super::{Align, Area, BoardLook, Highlight, Ink, Pen, Point, Scene, ValueSymbols};
use crate::csp::{ConstraintId, Value};
use crate::problem::{Boxes, Cell, Puzzle, Sign};

#[derive(Clone, Copy, Debug)]
pub struct GridLayout {
    pub size: usize,
    origin: Point,
    side: f32,
    pub gap: f32,
    label: f32,
    is_for_back_row: bool,
    /// The cell whose row and column are widened, and by how much.
    enlarged: Option<(Cell, f32)>,
    pub callout: Option<Callout>,
}

/// The side of a cell whose nine digits are each 18 pixels from top to bottom.
const ENLARGED_SIDE: f32 = 84.0;

impl GridLayout {
    /// The largest board that fits, in the middle of `area`.
    pub fn new(area: Area, size: usize) -> Self {
        let room = area.width.min(area.height);
        let label = (room * 0.03).clamp(11.0, 24.0).min(room / size as f32 * 0.55);
        Self::with_room_for(area, size, label, 0.0)
    }

    /// The board with the cell at work enlarged where it stands, and that cell's bits beside it. Its row and column
    /// widen to make room, so the enlarged cell hides nothing.
    pub fn closing_in(area: Area, puzzle: &Puzzle, look: &BoardLook) -> Self {
        let size = puzzle.size();
        let even = Self::with_room_for(area, size, LEGIBLE, 0.0);
        let Some(change) = look.change else { return Self { is_for_back_row: true, ..even } };
        let extra = ((ENLARGED_SIDE - even.side) * 1.1).clamp(even.side * 0.25, even.side * 0.7);
        let enlarged = Some((Cell(change.var), extra));
        let grid = Self { is_for_back_row: true, enlarged, ..Self::with_room_for(area, size, LEGIBLE, extra) };
        Self { callout: Callout::new(&grid, puzzle, look), ..grid }
    }

    /// `extra` is the width and height that are kept for enlarging a cell.
    fn with_room_for(area: Area, size: usize, label: f32, extra: f32) -> Self {
        let room = area.width.min(area.height);
        let margin = label * 1.9;
        let share = if size <= 6 { 0.28 } else { 0.21 };
        let side = ((room - margin - extra) / (size as f32 * (1.0 + share) - share + 0.1)).max(1.0);
        let whole = Area::around(area.centre(), room, room);
        let origin = Point::new(whole.x + margin, whole.y + margin * 0.9);
        Self { size, origin, side, gap: side * share, label, is_for_back_row: false, enlarged: None, callout: None }
    }

    pub fn cell(&self, cell: Cell) -> Area {
        let corner = self.origin + Point::new(cell.column() as f32, cell.row() as f32) * (self.side + self.gap);
        let Some((enlarged, extra)) = self.enlarged else { return Area::new(corner.x, corner.y, self.side, self.side) };
        let extra_if = |condition: bool| if condition { extra } else { 0.0 };
        Area::new(
            corner.x + extra_if(cell.column() > enlarged.column()),
            corner.y + extra_if(cell.row() > enlarged.row()),
            self.side + extra_if(cell.column() == enlarged.column()),
            self.side + extra_if(cell.row() == enlarged.row()),
        )
    }

    pub fn inside(&self, cell: Cell) -> CellLayout {
        let layout = CellLayout::new(self.cell(cell), self.size);
        if self.is_for_back_row { layout.for_back_row() } else { layout }
    }

    /// The space between two adjacent cells.
    pub fn between(&self, cell: Cell, other: Cell) -> Area {
        let first = self.cell(Cell::new(cell.row().min(other.row()), cell.column().min(other.column())));
        if cell.row() == other.row() {
            Area { x: first.right(), width: self.gap, ..first }
        } else {
            Area { y: first.bottom(), height: self.gap, ..first }
        }
    }

    /// The size by which signs and arrows are measured. It is more than the gap on a board whose gaps are narrow.
    fn mark_size(&self) -> f32 {
        self.side * 0.28
    }

    /// The arrow that is drawn. A sign that lights up needs no arrow beside it, unless the arrow is an arc.
    fn arrow(puzzle: &Puzzle, look: &BoardLook) -> Option<(Cell, Cell)> {
        let wants_arrow = look.is_arc || !look.lit.iter().any(|id| id.index() < puzzle.signs().len());
        let in_line = |&(from, to): &(Cell, Cell)| from.row() == to.row() || from.column() == to.column();
        look.arrow.map(|(from, to)| (Cell(from), Cell(to))).filter(|ends| wants_arrow && in_line(ends))
    }

    /// The first and last cell of each row, column or box that causes the step, or of the part that its arrow spans.
    fn lit_spans(puzzle: &Puzzle, look: &BoardLook) -> Vec<(Cell, Cell)> {
        match Self::arrow(puzzle, look) {
            Some(ends) => vec![ends],
            None => look.lit.iter().filter_map(|&id| puzzle.ends_of_group(id)).collect(),
        }
    }

    /// Where the step's cells and constraints are.
    pub fn places_at_work(&self, puzzle: &Puzzle, look: &BoardLook) -> Vec<Area> {
        let cells = Cell::all(self.size).filter(|cell| look.involves(cell.0)).map(|cell| (cell, cell));
        let signs = look.lit.iter().filter_map(|id| puzzle.signs().get(id.index()));
        let dead_end = look.causes_of_dead_end().into_iter().map(|var| (Cell(var), Cell(var)));
        let spans = cells
            .chain(dead_end)
            .chain(Self::lit_spans(puzzle, look))
            .chain(signs.map(|sign| (sign.less, sign.greater)));
        spans.map(|(first, last)| self.cell(first).union(self.cell(last))).collect()
    }

    /// The cell at `point`, and the value there.
    pub fn hit(&self, point: Point) -> Option<(Cell, Option<Value>)> {
        if self.callout.is_some_and(|callout| callout.area.contains(point)) {
            return None;
        }
        let cell = Cell::all(self.size).find(|&cell| self.cell(cell).contains(point))?;
        Some((cell, self.inside(cell).value_at(point)))
    }

    /// Cells outside `visible` are left out.
    pub fn draw(&self, scene: &mut Scene, puzzle: &Puzzle, look: &BoardLook, visible: Area) {
        let palette = scene.palette;
        let band = |scene: &mut Scene, from: Cell, to: Cell| {
            let area = self.cell(from).union(self.cell(to)).grown(self.gap * 0.3);
            scene.fill(area, self.side * 0.12, palette.page.mixed(palette.choice, 0.2));
        };
        let is_sign = |id: &ConstraintId| id.index() < puzzle.signs().len();
        let related = look.related.iter().filter_map(|&id| puzzle.ends_of_group(id));
        for (first, last) in related.chain(Self::lit_spans(puzzle, look)) {
            band(scene, first, last);
        }
        for (arc, other) in look
            .broken
            .iter()
            .filter_map(|arc| Some((arc, arc.link.other?)))
            .filter(|(arc, _)| !is_sign(&arc.link.constraint))
        {
            scene.line(
                [arc.var, other].map(|var| self.cell(Cell(var)).centre()),
                Pen::new((self.gap * 0.3).max(2.0), palette.loss),
            );
        }
        if let Some(boxes) = puzzle.boxes() {
            self.draw_boxes(scene, boxes);
        }
        if let Some((from, to)) = Self::arrow(puzzle, look) {
            self.draw_arrow(scene, from, to, look.phase);
        }
        self.draw_labels(scene, look);
        let symbols = ValueSymbols::numbers(self.size);
        for (var, cell_look) in
            look.vars.iter().filter(|&(var, _)| self.cell(Cell(var)).grown(self.gap).overlaps(visible))
        {
            draw_cell(scene, self.inside(Cell(var)), &symbols, cell_look, look.phase);
        }
        // Thousands of arrows would only hide the board.
        let crowded = puzzle.signs().len() > 4 * self.size * self.size;
        for (index, &sign) in (0..).zip(puzzle.signs()) {
            let lit = look.lights(ConstraintId(index)) || look.broken.iter().any(|arc| arc.link.constraint.0 == index);
            let color = if lit { palette.loss } else { palette.ink };
            if sign.less.is_adjacent_to(sign.greater) {
                let doubled = !crowded && puzzle.signs().contains(&sign.reversed());
                let pen = Pen::new((self.mark_size() * if lit { 0.2 } else { 0.125 }).max(1.2), color);
                self.draw_chevron(scene, sign, doubled, lit && self.is_for_back_row, pen);
            } else if lit || !crowded {
                self.draw_far_sign(scene, sign, Pen::new((self.gap * if lit { 0.14 } else { 0.07 }).max(1.0), color));
            }
        }
        if self.is_for_back_row {
            self.draw_tags_and_callout(scene, look);
        }
        if let Some(var) = look.cursor {
            draw_cursor(scene, self.cell(Cell(var)).grown(self.gap * 0.22), self.side);
        }
    }

    /// The callout stays away while `look` shows something else, such as the cause of a value that is pointed at.
    fn draw_tags_and_callout(&self, scene: &mut Scene, look: &BoardLook) {
        let callout = if look.change.is_some() { self.callout } else { None };
        if let Some(callout) = callout {
            callout.draw(scene, self, look);
        }
        for (var, cell_look) in look.vars.iter() {
            let area = self.cell(Cell(var));
            if !callout.is_some_and(|callout| callout.area.overlaps(area)) {
                draw_legible_tags(scene, area, cell_look);
            }
        }
    }

    /// A rule down the middle of each gap between boxes.
    fn draw_boxes(&self, scene: &mut Scene, boxes: Boxes) {
        let whole = self.cell(Cell::default()).union(self.cell(Cell::new(self.size - 1, self.size - 1)));
        let pen = Pen::new((self.gap * 0.22).max(1.5), scene.palette.ink);
        let offset = |index: usize| self.cell(Cell::new(index, index)).at(0.0, 0.0) - whole.at(0.0, 0.0);
        for row in (boxes.height..self.size).step_by(boxes.height) {
            scene.line([0.0, 1.0].map(|x| whole.at(x, 0.0).shifted(0.0, offset(row).y - self.gap / 2.0)), pen);
        }
        for column in (boxes.width..self.size).step_by(boxes.width) {
            scene.line([0.0, 1.0].map(|y| whole.at(0.0, y).shifted(offset(column).x - self.gap / 2.0, 0.0)), pen);
        }
    }

    fn draw_labels(&self, scene: &mut Scene, look: &BoardLook) {
        let active: Vec<Cell> = look
            .vars
            .iter()
            .filter(|(_, cell)| cell.highlight == Highlight::Affected)
            .map(|(var, _)| Cell(var))
            .collect();
        let every = if self.label < 9.0 { 2 } else { 1 };
        for index in (0..self.size).step_by(every) {
            let area = self.cell(Cell::new(index, index));
            let clearance = self.gap * 0.3 + self.label * 0.2;
            let size = self.label.max(8.0);
            let beside = Point::new(self.origin.x - clearance, area.centre().y);
            let above = Point::new(area.centre().x, self.origin.y - clearance - size * 0.45);
            for (letter, place, align, lit) in [
                ("r", beside, Align::Right, active.iter().any(|cell| cell.row() == index)),
                ("c", above, Align::Centre, active.iter().any(|cell| cell.column() == index)),
            ] {
                let ink =
                    if lit { Ink::bold(size, scene.palette.ink) } else { Ink::regular(size, scene.palette.muted) };
                scene.text(format!("{}{}", if self.size > 9 { "" } else { letter }, index + 1), place, align, ink);
            }
        }
    }

    /// The arrow runs behind the cells and beside the signs, so that it hides neither.
    fn draw_arrow(&self, scene: &mut Scene, from: Cell, to: Cell, phase: f32) {
        let [start, end] = [from, to].map(|cell| self.cell(cell).centre());
        let direction = (end - start).unit();
        let aside = Point::new(direction.y.abs(), direction.x.abs()) * (self.side * 0.33);
        let start = start + aside;
        let target = self.cell(to);
        let length = if from.row() == to.row() { target.width } else { target.height };
        let tip = start.towards(end + aside - direction * (length * 0.53), phase);
        let head = self.mark_size() * 0.55;
        scene.line(
            [start, tip - direction * (head * 0.8)],
            Pen::new((self.mark_size() * 0.2).max(1.5), scene.palette.choice),
        );
        scene.arrowhead(tip, direction, head, scene.palette.choice);
    }

    /// A sign that is `on_a_tile` is larger, and stands clear of the borders of its two cells.
    fn draw_chevron(&self, scene: &mut Scene, sign: Sign, doubled: bool, on_a_tile: bool, mut pen: Pen) {
        let direction = (self.cell(sign.less).centre() - self.cell(sign.greater).centre()).unit();
        let centre = self.between(sign.less, sign.greater).centre()
            + direction.across() * if doubled { self.side * 0.2 } else { 0.0 };
        let depth = direction * (self.gap * if self.size <= 6 { 0.23 } else { 0.28 });
        let mut spread = direction.across() * (self.mark_size() * 0.46);
        if on_a_tile {
            spread = direction.across() * (self.mark_size() * 0.55).max(LEGIBLE / 2.0);
            let corner = direction * (self.gap * 0.5 + 3.5) + spread * 1.65;
            scene.fill(Area::holding([centre - corner, centre + corner]), 6.0, pen.color);
            pen.color = scene.palette.card;
        }
        scene.line([centre - depth + spread, centre + depth, centre - depth - spread], pen);
    }

    /// Draws a sign between cells that are not adjacent, as a curved arrow. It points at the smaller cell, as a chevron
    /// does.
    fn draw_far_sign(&self, scene: &mut Scene, sign: Sign, pen: Pen) {
        let [from, to] = [sign.greater, sign.less].map(|cell| self.cell(cell));
        let bend = (to.centre() - from.centre()).unit().across() * (self.side * 1.1);
        let control = from.centre().towards(to.centre(), 0.5) + bend;
        let curve = (0..=60)
            .map(|i| i as f32 / 60.0)
            .map(|t| from.centre().towards(control, t).towards(control.towards(to.centre(), t), t));
        let points: Vec<Point> = curve.filter(|&point| !from.contains(point) && !to.contains(point)).collect();
        if let [.., before, tip] = points[..] {
            scene.line(points, pen);
            scene.arrowhead(tip + (tip - before).unit() * (pen.width * 2.0), tip - before, self.gap * 0.55, pen.color);
        }
    }
}
