//! Text that is too long for its place on a slide. A file cannot scroll, so the text goes on after the slide.

use super::{FileKind, Page};
use crate::figure::{Align, Area, Ink, Palette, Scene, text};

const SIZE: f32 = 19.0;
const LINE_HEIGHT: f32 = 24.0;
const MARGIN: f32 = 20.0;
/// What a card's padding and title take of its width and of its height.
const PADDING: f32 = 24.0;
const HEAD: f32 = 38.0;

fn ink(palette: Palette) -> Ink {
    Ink::regular(SIZE, palette.ink)
}

/// `text` as lines for a card that spans `page`.
pub fn lines(text: &str, page: &Page) -> Vec<String> {
    text::lines(text, ink(page.scene.palette), page.width - 2.0 * MARGIN - PADDING)
}

pub fn lines_that_fit(card: Area) -> usize {
    ((card.height - HEAD) / LINE_HEIGHT) as usize
}

pub fn draw_card(scene: &mut Scene, area: Area, title: &str, lines: &[String]) {
    let mut inner = scene.card(area, title);
    for line in lines {
        scene.text(line.trim_end(), inner.cut_top(LINE_HEIGHT, 0.0).at(0.0, 0.5), Align::Left, ink(scene.palette));
    }
}

/// Adds `lines` on further pages. A file of one picture has no further page, so that picture grows taller.
pub fn append(pages: &mut Vec<Page>, kind: FileKind, title: &str, lines: &[String]) {
    let Some(last) = pages.last_mut() else { return };
    let palette = last.scene.palette;
    if lines.is_empty() {
        return;
    }
    if kind.is_one_picture() {
        let strip = Area::new(0.0, last.height, last.width, HEAD + lines.len() as f32 * LINE_HEIGHT + MARGIN);
        last.height = strip.bottom();
        // The strip starts a little early, so that no seam shows.
        last.scene.fill(strip.inset(0.0, -1.0), 0.0, palette.page);
        let card = Area { height: strip.height - MARGIN, ..strip.inset(MARGIN, 0.0) };
        return draw_card(&mut last.scene, card, title, lines);
    }
    let (blank, area) = Page::new(last.width, last.height, MARGIN, last.title.clone(), palette);
    for part in lines.chunks(lines_that_fit(area)) {
        let mut page = blank.clone();
        draw_card(&mut page.scene, area, title, part);
        pages.push(page);
    }
}

/// Adds the whole caption, if the slide, which is the first of `pages`, has had to cut it short.
pub fn append_caption_if_cut(pages: &mut Vec<Page>, kind: FileKind, caption: &str) {
    if !caption.trim().is_empty() && !pages[0].scene.in_full.caption {
        let lines = lines(caption, &pages[0]);
        append(pages, kind, "The caption in full", &lines);
    }
}
