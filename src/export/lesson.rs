//! A lesson as slides, a page for each click.

use super::slides::blank;
use super::{Export, FileKind, MOST_FRAMES, Page, PictureOptions, StepPages, html, overflow};
use crate::deadline::Deadline;
use crate::figure::slide;
use crate::figure::tags::Role;
use crate::lesson::{Lesson, OpenLesson, StopView};
use std::ops::RangeInclusive;

const NOTES_HEIGHT: f32 = 130.0;

impl Export {
    /// A page for each of `clicks`, which count from 0 through the whole lesson. `with_notes` is for the speaker's own copy.
    pub fn of_lesson(
        lesson: Lesson,
        clicks: RangeInclusive<u64>,
        picture: PictureOptions,
        with_notes: bool,
    ) -> Result<Self, String> {
        if picture.kind.is_table() {
            return Err(
                "a lesson exports as PDF slides, as a web page, as a GIF, or one click as SVG or PNG".to_owned()
            );
        }
        if with_notes && picture.kind == FileKind::Html {
            return Err(
                "a web page is for the class, and holds no speaker's note: write a PDF for the notes".to_owned()
            );
        }
        let mut open_lesson = OpenLesson::new(lesson, None);
        let mut total = 0;
        for stop in 0..open_lesson.lesson().stops.len() {
            open_lesson.go_to(stop);
            if let Some((_, Err(cause), _)) = open_lesson.prepared() {
                return Err(format!("stop {}: {cause}", stop + 1));
            }
            total += open_lesson.clicks() as u64;
        }
        let first = *clicks.start();
        let last = *clicks.end();
        if first >= total || last >= total && last != u64::MAX {
            return Err(format!("the lesson has {}, counted from 0", crate::words::count(total, "slide")));
        }
        let pages = last.min(total - 1) - first + 1;
        picture.kind.check_count(pages, "slides", first)?;
        open_lesson.go_to(0);
        for _ in 0..first {
            open_lesson.forward();
        }
        if picture.kind == FileKind::Html {
            let title = open_lesson.lesson().title.clone();
            let make_frame = move |index: usize, pictures: &mut html::Pictures| {
                let frame = html::lesson_frame(pictures, &mut open_lesson, index == 0);
                open_lesson.forward();
                frame
            };
            return Ok(Self::of_frames(title, picture, pages as usize, Box::new(make_frame)));
        }
        let draw = move |index| {
            let opens_a_stop = index == 0 || open_lesson.click_index() == 0;
            let pages = lesson_pages(&mut open_lesson, picture, with_notes, opens_a_stop);
            open_lesson.forward();
            Some(StepPages { pages, is_held_longer: picture.kind == FileKind::Gif && open_lesson.click_index() == 0 })
        };
        Ok(Self::of_pages(picture.kind, pages.min(MOST_FRAMES) as usize, Box::new(draw)))
    }
}

/// Draws the slide of one click. If it `opens_a_stop`, further pages hold any of the caption and the note that did not fit.
fn lesson_pages(
    open_lesson: &mut OpenLesson,
    picture: PictureOptions,
    with_notes: bool,
    opens_a_stop: bool,
) -> Vec<Page> {
    while open_lesson.work(Deadline::patient()) {}
    let (mut page, mut area) =
        blank(open_lesson.lesson().title.clone(), picture, if with_notes { NOTES_HEIGHT } else { 0.0 });
    let Some((stop, prepared, click)) = open_lesson.prepared() else { return vec![page] };
    let mut rest_of_note = Vec::new();
    if with_notes {
        let card = area.cut_bottom(NOTES_HEIGHT - 16.0, 16.0);
        let mut note = overflow::lines(&stop.note, &page);
        rest_of_note = note.split_off(note.len().min(overflow::lines_that_fit(card)));
        let title = match (rest_of_note.is_empty(), opens_a_stop) {
            (true, _) => "For the speaker",
            (false, true) => "For the speaker (there is more)",
            (false, false) => "For the speaker (the rest follows this stop's first slide)",
        };
        page.scene.tagged(Role::Foot, |scene| overflow::draw_card(scene, card, title, &note));
    }
    slide::stop(&mut page.scene, area, stop, prepared, click, 0.0);
    let mut pages = vec![page];
    if opens_a_stop {
        overflow::append(&mut pages, picture.kind, "For the speaker, continued", &rest_of_note);
        overflow::append_caption_if_cut(&mut pages, picture.kind, &stop.caption);
    }
    if !stop.plan.text.is_empty() && !pages[0].scene.in_full.text && (opens_a_stop || stop.plan.view == StopView::Text)
    {
        let blocks =
            stop.plan.text.blocks().iter().filter(|block| stop.plan.view != StopView::Text || block.click <= click);
        let words = crate::words::join(blocks.map(|block| block.kind.in_words()), "\n");
        let lines: Vec<String> = words.lines().flat_map(|line| overflow::lines(line, &pages[0])).collect();
        overflow::append(&mut pages, picture.kind, "The text in full", &lines);
    }
    pages
}
