//! Slides as pages: of a run, of two runs, and of a lesson.

use super::{Export, FileKind, MOST_FRAMES, Page, Picture, Subject};
use crate::figure::slide::pair::Parts;
use crate::figure::slide::{self, Spoken, Surround};
use crate::figure::{Area, Beat, Ink, Scene};
use crate::study::cards::Card;
use crate::study::deadline::Deadline;
use crate::study::lesson::{Course, Lesson};
use crate::study::tied::Pair;
use crate::trace::{Step, Trace};
use crate::words::number;
use std::ops::RangeInclusive;

const NOTES_HEIGHT: f32 = 130.0;

fn blank(title: String, picture: Picture, extra_height: f32) -> (Page, Area) {
    let (mut page, area) = Page::new(1280.0, 720.0 + extra_height, 20.0, title, picture.palette);
    page.scene.shows_bits = picture.shows_bits;
    (page, area)
}

pub fn run(trace: &Trace, step: Step, picture: Picture) -> Page {
    let title = trace.title.clone().unwrap_or(trace.problem.title());
    let (mut page, area) = blank(super::pages::heading(trace), picture, 0.0);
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

impl Export {
    /// A page for each of `clicks`, which count from 0 through the whole lesson. `with_notes` is for the speaker's own copy.
    pub fn of_lesson(
        lesson: Lesson,
        clicks: RangeInclusive<u64>,
        picture: Picture,
        with_notes: bool,
    ) -> Result<Self, String> {
        if picture.kind.is_table() {
            return Err("a lesson exports as PDF slides, as a GIF, or one click as SVG or PNG".to_owned());
        }
        let (mut course, mut total) = (Course::new(lesson, None), 0);
        for stop in 0..course.lesson().stops.len() {
            course.go_to(stop);
            if let Some((_, Err(cause), _)) = course.staged() {
                return Err(format!("stop {}: {cause}", stop + 1));
            }
            total += course.clicks() as u64;
        }
        let (first, last) = (*clicks.start(), *clicks.end());
        if first >= total || last >= total && last != u64::MAX {
            return Err(format!("the lesson has {}, counted from 0", crate::words::count(total, "slide")));
        }
        let pages = last.min(total - 1) - first + 1;
        picture.kind.check_count(pages, "slides", first)?;
        course.go_to(0);
        for _ in 0..first {
            course.forward();
        }
        let draw = move |_| {
            let page = lesson_page(&mut course, picture, with_notes);
            course.forward();
            (page, picture.kind == FileKind::Gif && course.place().1 == 0)
        };
        Ok(Self::of_pages(picture.kind, pages.min(MOST_FRAMES) as usize, Box::new(draw)))
    }
}

fn lesson_page(course: &mut Course, picture: Picture, with_notes: bool) -> Page {
    while course.work(Deadline::patient()) {}
    let (mut page, mut area) =
        blank(course.lesson().title.clone(), picture, if with_notes { NOTES_HEIGHT } else { 0.0 });
    if let Some((stop, staged, click)) = course.staged() {
        if with_notes {
            draw_note(&mut page.scene, area.cut_bottom(NOTES_HEIGHT - 16.0, 16.0), &stop.note);
        }
        slide::stop(&mut page.scene, area, stop, staged, click, 0.0);
    }
    page
}

fn draw_note(scene: &mut Scene, area: Area, note: &str) {
    let inner = scene.card(area, "For the speaker");
    scene.paragraph(note, inner, Ink::regular(21.0, scene.palette.ink));
}
