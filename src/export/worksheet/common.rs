//! What PDF and LaTeX sheets share: their paper and their pictures.

use crate::figure::tree::{PITCH, TreeLayout};
use crate::figure::{Area, BoardLook, Diagram, Drawing, Palette, Scene};
use crate::replay::{Moment, Tree};
use crate::trace::Step;

use crate::worksheet::Prose;
use crate::worksheet::{Exercise, MOST_ROWS, Role, SheetEntry};

pub(super) const PALETTE: Palette = Palette::PRINT;

const TREE_LEGEND: &str = "A square is a dead end. A dashed branch was given, or jumped over. A node's variable is at the left, or on its grey band.";
const TABLE_LEGEND: &str = "A grey domain is unchanged, and need not be written. A dash is an assigned variable.";
const DEAD_END_LEGEND: &str =
    "The last column is a dead end. Which domain empties first depends on the order, so accept any.";
/// A longer item may need more than one line.
const LONGEST_TIED: usize = 24;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Paper {
    #[default]
    A4,
    Letter,
}

/// What the marks in a key mean.
pub(super) fn legend(exercise: &Exercise) -> Option<&'static str> {
    if exercise.tree.is_some() {
        return Some(TREE_LEGEND);
    }
    let mut unasked = exercise.key.rows.iter().flatten().filter(|item| item.role == Role::Unasked);
    unasked.find_map(|item| match item.fact {
        SheetEntry::Crossout { .. } => Some(DEAD_END_LEGEND),
        SheetEntry::Domain(_) | SheetEntry::Assigned => Some(TABLE_LEGEND),
        _ => None,
    })
}

/// The line that names the seed stands once,, at the top of the key, so that a student can be shown their own sheet's key without it.
pub(super) fn seed_line(seed: u64) -> String {
    format!("Seed {seed} makes this set again. Keep it from students.")
}

/// No-break spaces keep each short constraint, arc or domain of a list on one line.
pub(super) fn tied(prose: &Prose) -> String {
    let is_list = prose.items.len() > 1;
    let tie = |item: &String| {
        if is_list && item.chars().count() <= LONGEST_TIED { item.replace(' ', "\u{a0}") } else { item.to_owned() }
    };
    Prose::list(prose.items.iter().map(tie)).to_string()
}

/// The side of the problem's picture.
pub(super) fn picture_side(exercise: &Exercise) -> f32 {
    let problem = &exercise.trace.problem;
    if Diagram::is_large(problem) || problem.size() > 8 { 290.0 } else { 200.0 }
}

/// What the problem's picture shows.
pub(super) fn look(exercise: &Exercise) -> BoardLook {
    exercise.start.as_ref().map_or_else(|| BoardLook::of_problem(&exercise.trace.problem), BoardLook::of_position)
}

/// Paper takes finer print than a screen does, so the diagram is laid out at twice its size.
pub(super) fn draw_picture(scene: &mut Scene, area: Area, exercise: &Exercise) {
    let problem = &exercise.trace.problem;
    let look = look(exercise);
    scene.shows_bits = false;
    scene.enlarged(area, 0.5, |scene, area| Diagram::new(area, problem, Drawing::Usual).draw(scene, problem, &look));
}

/// Draws the whole tree within `room`. Returns the height used.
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
