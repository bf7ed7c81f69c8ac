//! A lesson as slides, a page for each click.

use super::slides::blank;
use super::{Export, FileKind, MOST_FRAMES, Page, Picture};
use crate::figure::slide::{self};
use crate::figure::{Area, Ink, Scene};
use crate::study::deadline::Deadline;
use crate::study::lesson::{Course, Lesson};
use std::ops::RangeInclusive;

const NOTES_HEIGHT: f32 = 130.0;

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
