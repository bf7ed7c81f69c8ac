//! A Futoshiki or a Sudoku: where its cells go, and what is drawn between them.

use super::cell::{CellLayout, draw_cell};
use super::frame::draw_cursor;
use super::{Align, Area, BoardLook, Highlight, Ink, Pen, Point, Scene, ValueSymbols};
use crate::csp::{ConstraintId, Value};
use crate::problem::{Boxes, Cell, Puzzle, Sign};

#[derive(Clone, Copy, Debug)]
pub struct GridLayout {
    pub size: usize,
    origin: Point,
    side: f32,
    gap: f32,
    label: f32,
}

impl GridLayout {
    /// The largest board that fits, in the middle of `area`.
    pub fn new(area: Area, size: usize) -> Self {
        let room = area.width.min(area.height);
        let label = (room * 0.03).clamp(11.0, 24.0).min(room / size as f32 * 0.55);
        let margin = label * 1.9;
        let share = if size <= 6 { 0.28 } else { 0.25 };
        let side = ((room - margin) / (size as f32 * (1.0 + share) - share + 0.1)).max(1.0);
        let whole = Area::around(area.centre(), room, room);
        let origin = Point::new(whole.x + margin, whole.y + margin * 0.9);
        Self { size, origin, side, gap: side * share, label }
    }

    pub fn cell(&self, cell: Cell) -> Area {
        let corner = self.origin + Point::new(cell.column() as f32, cell.row() as f32) * (self.side + self.gap);
        Area::new(corner.x, corner.y, self.side, self.side)
    }

    pub fn inside(&self, cell: Cell) -> CellLayout {
        CellLayout::new(self.cell(cell), self.size)
    }

    /// The space between two adjacent cells.
    pub fn between(&self, cell: Cell, other: Cell) -> Area {
        let centre = self.cell(cell).centre().towards(self.cell(other).centre(), 0.5);
        let (width, height) = if cell.row() == other.row() { (self.gap, self.side) } else { (self.side, self.gap) };
        Area::around(centre, width, height)
    }

    /// The cell at `point`, and the value there.
    pub fn hit(&self, point: Point) -> Option<(Cell, Option<Value>)> {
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
        // A sign that lights up needs no arrow beside it, unless the arrow is an arc.
        let wants_arrow = look.is_arc || !look.lit.iter().any(is_sign);
        let in_line = |&(from, to): &(Cell, Cell)| from.row() == to.row() || from.column() == to.column();
        let arrow = look.arrow.map(|(from, to)| (Cell(from), Cell(to))).filter(|ends| wants_arrow && in_line(ends));
        let lit_groups: &[ConstraintId] = if arrow.is_none() { &look.lit } else { &[] };
        let groups = look.related.iter().chain(lit_groups);
        for (first, last) in groups.filter_map(|&id| puzzle.ends_of_group(id)).chain(arrow) {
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
        if let Some((from, to)) = arrow {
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
                let pen = Pen::new((self.gap * if lit { 0.2 } else { 0.125 }).max(1.2), color);
                self.draw_chevron(scene, sign, doubled, pen);
            } else if lit || !crowded {
                self.draw_far_sign(scene, sign, Pen::new((self.gap * if lit { 0.14 } else { 0.07 }).max(1.0), color));
            }
        }
        if let Some(var) = look.cursor {
            draw_cursor(scene, self.cell(Cell(var)).grown(self.gap * 0.22), self.side);
        }
    }

    /// A rule down the middle of each gap between boxes.
    fn draw_boxes(&self, scene: &mut Scene, boxes: Boxes) {
        let whole = self.cell(Cell::default()).union(self.cell(Cell::new(self.size - 1, self.size - 1)));
        let pen = Pen::new((self.gap * 0.22).max(1.5), scene.palette.ink);
        let offset = |cells: usize| cells as f32 * (self.side + self.gap) - self.gap / 2.0;
        for row in (boxes.height..self.size).step_by(boxes.height) {
            scene.line([0.0, 1.0].map(|x| whole.at(x, 0.0).shifted(0.0, offset(row))), pen);
        }
        for column in (boxes.width..self.size).step_by(boxes.width) {
            scene.line([0.0, 1.0].map(|y| whole.at(0.0, y).shifted(offset(column), 0.0)), pen);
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
        let tip = start.towards(end + aside - direction * (self.side * 0.53), phase);
        let head = self.gap * 0.55;
        scene.line([start, tip - direction * (head * 0.8)], Pen::new((self.gap * 0.2).max(1.5), scene.palette.choice));
        scene.arrowhead(tip, direction, head, scene.palette.choice);
    }

    fn draw_chevron(&self, scene: &mut Scene, sign: Sign, doubled: bool, pen: Pen) {
        let direction = (self.cell(sign.less).centre() - self.cell(sign.greater).centre()).unit();
        let centre = self.between(sign.less, sign.greater).centre()
            + direction.across() * if doubled { self.side * 0.2 } else { 0.0 };
        let depth = direction * (self.gap * 0.23);
        let spread = direction.across() * (self.gap * 0.46);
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
