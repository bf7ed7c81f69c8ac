//! The frame of one run: its sentence, its problem and its cards.

use super::markup::{element, sentence};
use super::{Body, Pictures, cards, description};
use crate::figure::cards::is_a_placeholder;
use crate::figure::tree::{PITCH, TreeLayout};
use crate::figure::{Area, BoardLook, Diagram, Drawing, StepView};
use crate::playback::cards::Card;
use crate::problem::Problem;
use crate::replay::Moment;
use crate::trace::Trace;
use crate::words::join;

/// A diagram is laid out at a size between a phone's and a laptop's, and is scaled to both.
const DIAGRAM_SIDE: f32 = 500.0;
/// A large board closes in on its step, as on a slide, and needs this much room to do so.
const CLOSE_UP_SIDE: f32 = 600.0;

pub fn run_body(
    pictures: &mut Pictures,
    trace: &Trace,
    step_view: &StepView,
    cards: &[Card],
    drawing: Drawing,
) -> Body {
    let markup = sentence(&step_view.sentence) + &stage_and_cards(pictures, trace, step_view, cards, drawing, "");
    Body { layout: "run", markup }
}

/// `prose` is markup that stands above the cards.
pub fn stage_and_cards(
    pictures: &mut Pictures,
    trace: &Trace,
    step_view: &StepView,
    cards: &[Card],
    drawing: Drawing,
    prose: &str,
) -> String {
    let stage = element("div", "stage", &diagram(pictures, &trace.problem, &step_view.look, drawing));
    let mut cards = cards.to_vec();
    cards.retain(|&card| !is_a_placeholder(card, step_view));
    cards.sort();
    let cards = join(cards.into_iter().map(|card| cards::markup(card, pictures, trace, step_view)), "\n");
    stage + &element("div", "cards", &format!("{prose}{cards}"))
}

pub fn diagram(pictures: &mut Pictures, problem: &Problem, look: &BoardLook, drawing: Drawing) -> String {
    if Diagram::can_close_in(problem, CLOSE_UP_SIDE) {
        let size = [CLOSE_UP_SIDE + 12.0; 2];
        return pictures.figure(size, &description::diagram(problem, look), |scene, area| {
            Diagram::closing_in(area.grown(-6.0), problem, drawing, look, scene.shows_bits).draw(scene, problem, look);
        });
    }
    // A crowded problem is given more room, so that it has all its detail when the reader zooms in.
    let need = Diagram::new(Area::new(0.0, 0.0, DIAGRAM_SIDE, DIAGRAM_SIDE), problem, drawing).need_for_zoom();
    let side = (DIAGRAM_SIDE * (0.8 * need).clamp(1.0, 6.0)).round();
    pictures.figure([side, side], &description::diagram(problem, look), |scene, area| {
        Diagram::new(area.grown(-6.0), problem, drawing).draw(scene, problem, look);
    })
}

/// The picture takes the size of its tree, so no node is cut off.
pub fn tree(pictures: &mut Pictures, trace: &Trace, moment: &Moment) -> String {
    let room = Area::new(0.0, 0.0, 340.0, 340.0);
    let layout = TreeLayout::fitted(trace, moment, &Default::default(), room);
    let scale = layout.fitting_scale(room).min(0.8);
    let width = layout.extent.width * PITCH * scale + layout.extra_margin() + 60.0;
    let height = layout.extent.height * PITCH * scale + 8.0;
    pictures.figure([width.max(170.0), height], &description::tree(&trace.problem, &layout.tree), |scene, area| {
        let area = area.grown(-3.0);
        layout.draw(scene, area, layout.following(area, scale), None);
    })
}
