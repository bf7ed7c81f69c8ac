//! The 0s and 1s of the cell at work, written beside it over cells that have no part in the step.

use super::bit_change::BitChange;
use super::frame::accent;
use super::grid::GridLayout;
use super::{Area, BoardLook, Pen, Point, Scene};
use crate::problem::{Cell, Puzzle};

/// The least width and height of a row in which the bits are legible, and those in which they are at their best.
const LEAST_ROW: Point = Point::new(205.0, 23.0);
const BEST_ROW: Point = Point::new(270.0, 31.0);

#[derive(Clone, Copy, Debug)]
pub struct Callout {
    change: BitChange,
    pub area: Area,
}

impl Callout {
    /// Covers whole cells, so that no digit is cut in half. There is no callout if the step leaves no block of cells free.
    pub fn new(grid: &GridLayout, puzzle: &Puzzle, look: &BoardLook) -> Option<Self> {
        let change = look.change?;
        let rows = change.row_count() as f32;
        let at_work = grid.places_at_work(puzzle, look);
        let target = grid.cell(Cell(change.var));
        // Hiding a value or a tie costs the class more than hiding a plain domain does.
        let cost_of_hiding = |cell: Cell| match &look.vars[cell.0] {
            own if own.size.is_some_and(|(_, is_best)| is_best) => 60.0,
            own if own.value().is_some() => 12.0,
            _ => 6.0,
        };
        let cost = |block: Area| {
            let hidden: f32 =
                Cell::all(grid.size).filter(|&cell| grid.cell(cell).overlaps(block)).map(cost_of_hiding).sum();
            let shortage = (BEST_ROW.x - block.width).max(0.0) + (BEST_ROW.y * rows - block.height).max(0.0);
            hidden + 3.0 * shortage + 4.0 * distance(block, target)
        };
        let blocks = Cell::all(grid.size).flat_map(|first| {
            let lasts =
                (0..3).flat_map(move |down| (2..6).filter_map(move |right| first.offset(down, right, grid.size)));
            lasts.map(move |last| grid.cell(first).union(grid.cell(last)))
        });
        let (area, _) = blocks
            .filter(|block| block.width >= LEAST_ROW.x && block.height >= LEAST_ROW.y * rows)
            .filter(|block| !at_work.iter().any(|place| place.overlaps(*block)))
            .map(|block| (block, cost(block)))
            .min_by(|a, b| a.1.total_cmp(&b.1))?;
        Some(Self { change, area })
    }

    pub fn draw(&self, scene: &mut Scene, grid: &GridLayout, look: &BoardLook) {
        let palette = scene.palette;
        let cell = Cell(self.change.var);
        let color = accent(&palette, &look.vars[cell.0]).unwrap_or(palette.choice);
        scene.rect(self.area.grown(1.0), 7.0, palette.card, Pen::new(3.0, color));
        // The pointer starts near a corner of the cell, because a sign may stand at the middle of its side.
        let target = grid.cell(cell);
        let corner = target.at(0.2, 0.2);
        let base = nearest(self.area, corner);
        let tip = nearest(target, base);
        if (tip - base).length() < grid.gap * 1.2 {
            scene.arrowhead(tip, tip - base, (tip - base).length(), color);
        }
        let height = (self.area.height - 6.0).min(40.0 * self.change.row_count() as f32);
        let inner = Area::around(self.area.centre(), self.area.width - 14.0, height);
        self.change.draw_in_rows(scene, inner, &cell.to_string(), grid.size);
    }
}

/// The point of `area` that is nearest to `point`.
fn nearest(area: Area, point: Point) -> Point {
    Point::new(point.x.clamp(area.x, area.right()), point.y.clamp(area.y, area.bottom()))
}

fn distance(block: Area, cell: Area) -> f32 {
    let on_block = nearest(block, cell.centre());
    (on_block - cell.centre()).length()
}
