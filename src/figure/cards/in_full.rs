//! A card with nothing left out, for a phone on which it is scrolled.

use crate::figure::touch::FullPicture;
use crate::figure::tree::{PITCH, TreeLayout};
use crate::figure::{Align, Area, Ink, Scene, Shape, StepView};
use crate::playback::cards::Card;
use crate::replay::{Moment, Tree};
use crate::trace::Trace;
use crate::words::count;

/// The height offered to a card that lists things. It is then cut back to what the card has used.
const TALL: f32 = 40_000.0;
const SMALLEST_TYPE: f32 = 12.0;
const MOST_WIDENINGS: i32 = 10;
/// Beyond this many nodes, subtrees are folded and show their sizes.
const MOST_NODES: u32 = 400;

fn is_cramped(shape: &Shape) -> bool {
    matches!(shape, Shape::Text { text, ink, .. } if text.ends_with('…') || ink.size < SMALLEST_TYPE)
}

/// The card is as wide as `width`, or wider if its text would be cut or tiny.
pub fn card(card: Card, blank: Scene, width: f32, trace: &Trace, step_view: &StepView) -> FullPicture {
    let height = match card {
        Card::Tree => return tree(blank, width, trace, &step_view.moment),
        Card::Problem | Card::Why | Card::Queue | Card::Arcs | Card::Table | Card::Algorithm | Card::ConflictSets => {
            TALL
        }
        Card::Counts => 56.0,
        Card::Supports | Card::Bitset | Card::Timeline => 190.0,
        Card::CloseUp | Card::Numbers | Card::Cutset => 420.0,
    };
    let widened = |times: i32| {
        let mut scene = blank.clone();
        let width = width * 1.25f32.powi(times);
        let text = super::draw(card, &mut scene, Area::new(0.0, 0.0, width, height), trace, step_view);
        // The frame of a list is as tall as the room that was offered.
        scene.shapes.retain(|shape| shape.bounds().height < TALL);
        let height = scene.shapes.iter().map(|shape| shape.bounds().bottom()).fold(0.0, f32::max) + 8.0;
        FullPicture { width, height, shapes: scene.shapes, text }
    };
    (0..=MOST_WIDENINGS)
        .map(widened)
        .find(|picture| !picture.shapes.iter().any(is_cramped))
        .unwrap_or_else(|| widened(0))
}

pub fn tree(mut scene: Scene, width: f32, trace: &Trace, moment: &Moment) -> FullPicture {
    const SCALE: f32 = 0.8;
    let layout = TreeLayout::new(Tree::within(trace, moment, &Default::default(), MOST_NODES), trace);
    let width = (layout.extent.width * PITCH * SCALE + 74.0 + layout.extra_margin()).max(width);
    let height = layout.extent.height * PITCH * SCALE + 50.0;
    let mut area = Area::new(0.0, 0.0, width, height).inset(11.0, 6.0);
    let text = format!("Search tree: {}", count(moment.after.counts.nodes, "node"));
    scene.label(&text, area.cut_top(22.0, 8.0), Align::Left, Ink::bold(15.0, scene.palette.ink));
    layout.draw(&mut scene, area, layout.following(area, SCALE), None);
    FullPicture { width, height, shapes: scene.shapes, text }
}
