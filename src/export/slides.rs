//! A blank slide as a page, and the slide of two runs.

use super::{ExportSubject, Page, PictureOptions};
use crate::compare::pair::Pair;
use crate::figure::slide::pair::SideContents;
use crate::figure::slide::{self, AltTexts, TitleAndCaption};
use crate::figure::{Area, Scene, strokes};
use crate::lesson::Stroke;
use crate::words::number;

const MARGIN: f32 = 20.0;

pub(super) fn blank(title: String, picture: PictureOptions, extra_height: f32) -> (Page, Area) {
    let (mut page, area) = Page::new(1280.0, 720.0 + extra_height, MARGIN, title, picture.palette);
    page.scene.shows_bits = picture.shows_bits;
    (page, area)
}

pub(super) fn heading_of_pair(pair: &Pair) -> TitleAndCaption {
    let title = pair.runs[0].title().map_or(pair.runs[0].trace.problem.title(), str::to_owned);
    let [left, right] = pair.steps().map(number);
    let subtitle = vec![pair.plain_names().join(" against "), format!("steps {left} and {right}")];
    TitleAndCaption { title, subtitle, ..TitleAndCaption::default() }
}

/// What an export shows of each of two runs.
pub(super) fn side_contents(PictureOptions { subject, drawing, .. }: PictureOptions) -> SideContents {
    let board = if subject == ExportSubject::Tree { None } else { Some(drawing) };
    SideContents { board, tree: subject != ExportSubject::Board, sentence: subject == ExportSubject::Slide }
}

pub fn pair(pair: &Pair, picture: PictureOptions, ink: &[&Stroke]) -> Page {
    let (mut page, area) = blank(heading_of_pair(pair).title, picture, 0.0);
    draw_pair(&mut page.scene, area, pair, picture, ink);
    page
}

pub fn draw_pair(scene: &mut Scene, area: Area, pair: &Pair, picture: PictureOptions, ink: &[&Stroke]) -> AltTexts {
    strokes::inked_slide(scene, area, 0.0, ink, |scene, area, clearance| {
        let mut alt_texts = AltTexts::new();
        let heading = TitleAndCaption { clearance, ..heading_of_pair(pair) };
        let area = heading.draw(scene, area, &mut alt_texts);
        slide::pair::draw(scene, area, pair, picture.stride, side_contents(picture), &mut alt_texts);
        alt_texts
    })
}
