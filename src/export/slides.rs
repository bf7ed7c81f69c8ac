//! A blank slide as a page, and the slide of two runs.

use super::{ExportSubject, Page, PictureOptions};
use crate::compare::pair::Pair;
use crate::figure::Area;
use crate::figure::slide::pair::SideContents;
use crate::figure::slide::{self, AltTexts, TitleAndCaption};
use crate::words::number;

pub(super) const MARGIN: f32 = 20.0;

pub(super) fn blank(title: String, picture: PictureOptions, extra_height: f32) -> (Page, Area) {
    let (mut page, area) = Page::new(1280.0, 720.0 + extra_height, MARGIN, title, picture.palette);
    page.scene.shows_bits = picture.shows_bits;
    (page, area)
}

pub fn pair(pair: &Pair, picture @ PictureOptions { subject, .. }: PictureOptions) -> Page {
    let title = pair.runs[0].title().map_or(pair.runs[0].trace.problem.title(), str::to_owned);
    let (mut page, area) = blank(title.clone(), picture, 0.0);
    let [left, right] = pair.steps().map(number);
    let subtitle = vec![pair.plain_names().join(" against "), format!("steps {left} and {right}")];
    let area = TitleAndCaption { title, subtitle, ..TitleAndCaption::default() }.draw(
        &mut page.scene,
        area,
        &mut AltTexts::new(),
    );
    let board = if subject == ExportSubject::Tree { None } else { Some(picture.drawing) };
    let contents =
        SideContents { board, tree: subject != ExportSubject::Board, sentence: subject == ExportSubject::Slide };
    slide::pair::draw(&mut page.scene, area, pair, picture.stride, contents, &mut AltTexts::new());
    page
}
