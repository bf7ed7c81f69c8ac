//! What PDF and LaTeX sheets share: their paper and their pictures.

use crate::figure::tree::{PITCH, TreeLayout};
use crate::figure::{Area, BoardLook, Drawing, Palette, Scene, Stage};
use crate::replay::{Moment, Tree};
use crate::study::exercise::{Exercise, MOST_ROWS};
use crate::trace::Step;

pub(super) const PALETTE: Palette = Palette::PRINT;

pub(super) const TREE_LEGEND: &str = "A square is a dead end. A dashed branch was given, or jumped over. A node's variable is at the left, or on its grey band.";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Paper {
    #[default]
    A4,
    Letter,
}

/// The side of the problem's picture.
pub(super) fn picture_side(exercise: &Exercise) -> f32 {
    let problem = &exercise.trace.problem;
    if Stage::is_large(problem) || problem.size() > 8 { 290.0 } else { 200.0 }
}

/// Paper takes finer print than a screen does, so the stage is laid out at twice its size.
pub(super) fn draw_picture(scene: &mut Scene, area: Area, exercise: &Exercise) {
    let problem = &exercise.trace.problem;
    let look = exercise.start.as_ref().map_or_else(|| BoardLook::of_problem(problem), BoardLook::of_position);
    scene.shows_bits = false;
    scene.enlarged(area, 0.5, |scene, area| Stage::new(area, problem, Drawing::Usual).draw(scene, problem, &look));
}

/// The whole tree, in at most this room. Returns the height used.
pub(super) fn draw_tree(scene: &mut Scene, room: Area, exercise: &Exercise, step: Step) -> f32 {
    let trace = &exercise.trace;
    let layout = TreeLayout::new(
        Tree::within(trace, &Moment::at(trace, step), &Default::default(), 2 * MOST_ROWS as u32),
        trace,
    );
    scene.enlarged(room, 0.5, |scene, room| {
        let scale = layout.page_scale(room);
        // A narrow tree keeps close to its names.
        let width = (layout.extent.width * PITCH * scale + 320.0 + layout.extra_margin()).min(room.width);
        let area = Area { width, height: layout.extent.height * PITCH * scale, ..room };
        layout.draw(scene, area, layout.following(area, scale), None);
        area.height * 0.5
    })
}
