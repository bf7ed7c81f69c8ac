//! A lesson's own text, in the largest type that fits. What a later click brings has its room from the start.

mod blocks;
mod lines;

use super::AltTexts;
use crate::figure::touch::FullPicture;
use crate::figure::{Align, Area, Ink, Scene};
use crate::lesson::slide_text::{Block, BlockKind, SlideText, Span};
use blocks::Place;

/// Text that does not fit at this size ends early, and says so.
const SMALLEST: f32 = 9.0;
/// Type is made as small as this to keep a word or a line of code in one piece.
const SMALLEST_TO_AVOID_BREAKS: f32 = 12.0;
/// A phone offers to open text that is smaller than this.
const COMFORTABLE: f32 = 15.0;
const SHRINKING: f32 = 0.95;
const LARGEST_BESIDE_A_RUN: f32 = 34.0;
const DOES_NOT_FIT: &str = "The rest of the text does not fit.";

/// Blocks one under the other.
struct Column<'a> {
    blocks: &'a [Block],
    area: Area,
    size: f32,
    align: Align,
    heights: Vec<f32>,
}

impl<'a> Column<'a> {
    fn fitted(scene: &Scene, blocks: &'a [Block], area: Area, largest: f32, align: Align) -> Self {
        let mut column = Self { blocks, area, size: largest.max(SMALLEST), align, heights: Vec::new() };
        loop {
            let mut scratch = Scene::new(scene.palette);
            let place = column.place(area.y);
            let drawn: Vec<_> = blocks.iter().map(|block| blocks::draw(&mut scratch, &block.kind, place)).collect();
            column.heights = drawn.iter().map(|block| block.height).collect();
            let is_cramped = column.size > SMALLEST_TO_AVOID_BREAKS && drawn.iter().any(|block| block.is_cramped);
            if column.height() <= area.height && !is_cramped || column.size <= SMALLEST {
                return column;
            }
            column.size = (column.size * SHRINKING).floor().max(SMALLEST);
        }
    }

    fn place(&self, top: f32) -> Place {
        let corner = Area { y: top, ..self.area }.at(0.0, 0.0);
        Place { corner, width: self.area.width, size: self.size, align: self.align }
    }

    fn gap(&self) -> f32 {
        self.size * 0.5
    }

    fn height(&self) -> f32 {
        self.heights.iter().sum::<f32>() + self.gap() * self.heights.len().saturating_sub(1) as f32
    }

    /// Draws the blocks that have come by `click`. Returns whether all of them had room.
    fn draw(&self, scene: &mut Scene, click: usize, alt_texts: &mut AltTexts) -> bool {
        let mut room = self.area;
        let fits = self.height() <= room.height + 0.5;
        let warning = room.cut_bottom(if fits { 0.0 } else { 20.0 }, 0.0);
        let mut is_whole = true;
        let mut top = room.y;
        for (block, &height) in self.blocks.iter().zip(&self.heights).filter(|(block, _)| block.click <= click) {
            is_whole &= fits || top + height <= room.bottom();
            if is_whole {
                blocks::draw(scene, &block.kind, self.place(top));
            }
            alt_texts.push((if is_whole { Area { y: top, height, ..room } } else { warning }, block.kind.in_words()));
            top += height + self.gap();
        }
        if !is_whole {
            let ink = Ink::bold(15.0, scene.palette.loss).fitted(DOES_NOT_FIT, warning.width);
            scene.text(DOES_NOT_FIT, warning.at(0.0, 0.5), Align::Left, ink);
            alt_texts.push((warning, DOES_NOT_FIT.to_owned()));
        }
        if !is_whole || self.size < COMFORTABLE {
            // The mark in the corner stands in the margin, clear of the first line.
            let place = Area { width: self.area.width + 12.0, ..self.area.top_strip(self.height()) };
            scene.offer_in_full(place, |blank, width| self.in_full(blank, width, click));
        }
        is_whole
    }

    /// The blocks at a comfortable size, and wider than `width` if a table or some code needs that.
    fn in_full(&self, mut scene: Scene, width: f32, click: usize) -> FullPicture {
        const SIZE: f32 = 19.0;
        const MARGIN: f32 = 8.0;
        let blocks = &self.blocks[..self.blocks.partition_point(|block| block.click <= click)];
        let fitted = |factor: f32| {
            let area = Area::new(MARGIN, MARGIN, width * factor - 2.0 * MARGIN, f32::MAX);
            Column::fitted(&scene, blocks, area, SIZE, Align::Left)
        };
        let unshrunk = [1.0, 1.3, 1.6, 2.0].into_iter().map(fitted).find(|column| column.size >= SIZE);
        let column = unshrunk.unwrap_or_else(|| fitted(3.0));
        let mut top = MARGIN;
        for block in blocks {
            let mut place = column.place(top);
            if !matches!(block.kind, BlockKind::Table(_) | BlockKind::Code(_)) {
                place.width = width - 2.0 * MARGIN;
            }
            top += blocks::draw(&mut scene, &block.kind, place).height + column.gap();
        }
        let text = crate::words::join(blocks.iter().map(|block| block.kind.in_words()), " ");
        FullPicture { width: column.area.right() + MARGIN, height: top, shapes: scene.shapes, text }
    }
}

/// Draws a heading in at most `room`, and returns its height and whether it is whole.
fn heading(scene: &mut Scene, spans: &[Span], room: Area, size: f32, align: Align, said: &mut AltTexts) -> (f32, bool) {
    let blocks = [Block { kind: BlockKind::Heading { level: 1, spans: spans.to_vec() }, click: 0 }];
    let mut column = Column::fitted(scene, &blocks, room, size, align);
    let height = column.height().min(room.height);
    // A centred heading is a title, which stands right above its subtitle.
    if matches!(align, Align::Centre) {
        column.area = room.bottom_strip(height);
    }
    (height, column.draw(scene, 0, said))
}

/// A slide of text alone. `title` heads it if the text has no heading. `clearance` is left free at the top right.
pub fn alone(
    scene: &mut Scene,
    area: Area,
    text: &SlideText,
    title: &str,
    click: usize,
    clearance: f32,
    alt_texts: &mut AltTexts,
) {
    let size = ((area.width * area.height).sqrt() / 20.0).min(area.height / 10.0);
    let mut area = area.inset(area.width * 0.03, 0.0);
    let body = &text.blocks()[usize::from(text.heading().is_some())..];
    let title = [Span::plain(title)];
    let spans = text.heading().unwrap_or(&title);
    if text.is_title_slide() {
        let mut area = area.inset(0.0, area.height * 0.1);
        let room = area.cut_top(area.height * if body.is_empty() { 0.58 } else { 0.48 }, size * 0.9);
        let (_, is_whole) = heading(scene, spans, room, size * 1.6, Align::Centre, alt_texts);
        let middle = room.at(0.5, 1.0).shifted(0.0, size * 0.4);
        scene.fill(Area::around(middle, size * 3.0, 3.0), 1.5, scene.palette.edge);
        let column = Column::fitted(scene, body, area, size * 0.9, Align::Centre);
        scene.in_full.text = column.draw(scene, click, alt_texts) && is_whole;
        return;
    }
    let room = Area { width: area.width - clearance, height: (size * 2.4).min(area.height * 0.3), ..area };
    let (height, is_whole) = heading(scene, spans, room, size * 1.05, Align::Left, alt_texts);
    area.cut_top(height.max(if clearance > 0.0 { 24.0 } else { 0.0 }), size * 0.15);
    let rule = area.cut_top(2.0, size * 0.5);
    scene.fill(rule, 0.0, scene.palette.edge);
    let column = Column::fitted(scene, body, area, size * 0.95, Align::Left);
    scene.in_full.text = column.draw(scene, click, alt_texts) && is_whole;
}

/// Draws all of the text at the top of `room`, and returns the height that it has taken.
pub fn beside(scene: &mut Scene, room: Area, text: &SlideText, alt_texts: &mut AltTexts) -> f32 {
    let column = Column::fitted(scene, text.blocks(), room, LARGEST_BESIDE_A_RUN.min(room.width / 13.0), Align::Left);
    scene.in_full.text = column.draw(scene, usize::MAX, alt_texts);
    column.height().min(room.height)
}
