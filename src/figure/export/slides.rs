//! Slides as pages: of a run, of two runs, and of a lesson.

use super::{Page, Picture, Subject};
use crate::figure::slide::pair::Parts;
use crate::figure::slide::{self, Spoken, Surround};
use crate::figure::{Area, Beat};
use crate::study::cards::Card;
use crate::study::tied::Pair;
use crate::trace::{Step, Trace};
use crate::words::number;

pub(super) fn blank(title: String, picture: Picture, extra_height: f32) -> (Page, Area) {
    let (mut page, area) = Page::new(1280.0, 720.0 + extra_height, 20.0, title, picture.palette);
    page.scene.shows_bits = picture.shows_bits;
    (page, area)
}

pub fn run(trace: &Trace, step: Step, picture: Picture) -> Page {
    let title = trace.title.clone().unwrap_or(trace.problem.title());
    let (mut page, area) = blank(super::page::heading(trace), picture, 0.0);
    let subtitle = vec![trace.strategy_in_words(), format!("step {} of {}", number(step), number(trace.steps()))];
    let surround = Surround { title, subtitle, caption: trace.caption_at(step), clearance: 0.0 };
    let area = surround.draw(&mut page.scene, area, &mut Spoken::new());

    let strategy = trace.apparent_strategy();
    let cards: &[Card] = match strategy {
        _ if strategy.arcs.is_some() => &[Card::Queue, Card::Supports, Card::Arcs],
        _ if strategy.local.is_some() => &[Card::Numbers, Card::Timeline],
        _ if strategy.cbj => &[Card::ConflictSets, Card::Tree, Card::Counts],
        _ if Card::Numbers.suits(&trace.problem, strategy) => &[Card::Numbers, Card::Why, Card::Counts],
        _ => &[Card::Why, Card::Bitset, Card::Timeline, Card::Counts],
    };
    let beat = Beat::at(trace, step, picture.stride, None);
    slide::run(&mut page.scene, area, trace, &beat, cards, picture.drawing, &mut Spoken::new());
    page
}

pub fn pair(pair: &Pair, picture @ Picture { subject, .. }: Picture) -> Page {
    let title = pair.runs[0].title().map_or(pair.runs[0].trace.problem.title(), str::to_owned);
    let (mut page, area) = blank(title.clone(), picture, 0.0);
    let [left, right] = pair.steps().map(number);
    let subtitle = vec![pair.names().join(" against "), format!("steps {left} and {right}")];
    let area = Surround { title, subtitle, ..Surround::default() }.draw(&mut page.scene, area, &mut Spoken::new());
    let board = Some(picture.drawing).filter(|_| subject != Subject::Tree);
    let parts = Parts { board, tree: subject != Subject::Board, sentence: subject == Subject::Slide };
    slide::pair::draw(&mut page.scene, area, pair, picture.stride, parts, &mut Spoken::new());
    page
}
