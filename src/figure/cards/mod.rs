//! The cards beside a problem. Each draws its frame and its title, and gives its contents as text.

pub mod arcs;
mod close_up;
mod conflicts;
pub mod cutset;
pub mod in_full;
mod layout;
pub mod numbers;
mod search;
mod words;

pub use layout::{CardLayout, Fit};
pub use words::AltTexts;
use words::waiting;

use super::tags::Role;
use super::{Area, Scene, StepView};
use crate::playback::cards::Card;
use crate::replay::{Moment, Weight};
use crate::trace::Trace;

pub fn draw(card: Card, scene: &mut Scene, area: Area, trace: &Trace, step_view: &StepView) -> String {
    let moment = &step_view.moment;
    match (card, &step_view.arcs) {
        (Card::Problem, _) => words::problem(scene, area, &trace.problem),
        (Card::Why, _) => words::answer(scene, area, &trace.problem, &step_view.answer),
        (Card::CloseUp, _) => close_up::draw(scene, area, &trace.problem, &step_view.look),
        (Card::Queue, Some(run)) => {
            let taken = if step_view.is_asking { None } else { moment.event.and_then(|event| event.arc()) };
            arcs::queue(scene, area, trace, taken, run)
        }
        // A wipe-out is explained by the arc just before it.
        (Card::Supports, Some(_)) if moment.event.is_some_and(|event| event.is_dead_end()) => {
            arcs::supports(scene, area, trace, &Moment::at(trace, moment.before.step))
        }
        (Card::Supports, Some(_)) => arcs::supports(scene, area, trace, moment),
        (Card::Arcs, Some(run)) => arcs::table(scene, area, trace, run),
        (Card::Queue | Card::Supports | Card::Arcs, None) => String::new(),
        (Card::Numbers, _) => numbers::draw(scene, area, trace, moment),
        (Card::ConflictSets, _) => conflicts::conflict_sets(scene, area, trace, moment),
        (Card::Cutset, _) => cutset::draw(scene, area, trace, moment),
        (Card::Table, _) => search::table(scene, area, trace, moment),
        (Card::Tree, _) => search::tree(scene, area, trace, moment),
        (Card::Algorithm, _) => search::algorithm(scene, area, trace, moment),
        (Card::Bitset, _) => search::bitset(scene, area, trace, moment),
        (Card::Timeline, _) => search::timeline(scene, area, trace, moment),
        (Card::Counts, _) => search::counts(scene, area, trace, moment),
    }
}

/// A slide's cards, enlarged by at most `largest`.
pub fn column(
    scene: &mut Scene,
    area: Area,
    cards: &[Card],
    trace: &Trace,
    step_view: &StepView,
    largest: f32,
) -> AltTexts {
    let cards: Vec<Card> = cards.iter().copied().filter(|&card| !is_a_placeholder(card, step_view)).collect();
    let CardLayout { factor, places } = CardLayout::new(area, &cards, Fit::Scale { largest });
    let mut alt_texts = AltTexts::new();
    for (card, place) in places {
        let start = scene.shapes.len();
        let text = scene.enlarged(place, factor, |scene, place| draw(card, scene, place, trace, step_view));
        // These two cards are read as the paragraphs that they are.
        if !matches!(card, Card::Problem | Card::Why) && !text.is_empty() {
            scene.tag_since(start, || Role::Figure(text.clone()));
        }
        scene.offer_in_full(place, |blank, width| in_full::card(card, blank, width, trace, step_view));
        alt_texts.push((place, text));
    }
    alt_texts
}

/// Whether the card would only say what it will show later. No slide has such a card.
pub fn is_a_placeholder(card: Card, step_view: &StepView) -> bool {
    match card {
        Card::Why => step_view.answer.lines.iter().all(|line| step_view.is_asking && line.weight == Weight::Faint),
        Card::Tree => step_view.moment.after.counts.nodes == 0,
        _ => false,
    }
}

/// Whether a card can stand beside a question without answering it.
pub fn keeps_a_secret(card: Card) -> bool {
    matches!(card, Card::Problem | Card::CloseUp | Card::Queue | Card::Table | Card::Tree | Card::Why | Card::Counts)
}

/// The cards that explain a question's answer come first, whichever other cards are picked.
pub fn beside_a_question(picked: Vec<Card>) -> Vec<Card> {
    [Card::Why]
        .into_iter()
        .chain(picked.into_iter().filter(|&card| keeps_a_secret(card) && card != Card::Why))
        .collect()
}
