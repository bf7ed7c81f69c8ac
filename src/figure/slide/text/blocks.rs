//! One block of a slide's text, in type of a given size.

use super::lines::{LEADING, Lines};
use crate::figure::tags::Role;
use crate::figure::{Align, Area, Ink, Pen, Point, Scene};
use crate::lesson::slide_text::{BlockKind, ListMarker, Span, Style};

/// Lists that are nested more deeply than this are not indented further.
const DEEPEST_INDENT: usize = 4;

/// The top edge of a block, and the size of its ordinary letters.
#[derive(Clone, Copy)]
pub struct Place {
    pub corner: Point,
    pub width: f32,
    pub size: f32,
    /// Only headings and paragraphs can be centred.
    pub align: Align,
}

pub struct Drawn {
    pub height: f32,
    /// Whether a word or a line of code had to be broken, which smaller type may avoid.
    pub is_cramped: bool,
}

impl Place {
    fn indented(self, by: f32) -> Self {
        Self { corner: self.corner.shifted(by, 0.0), width: self.width - by, align: Align::Left, ..self }
    }
}

pub fn draw(scene: &mut Scene, kind: &BlockKind, place: Place) -> Drawn {
    let role = match kind {
        BlockKind::Heading { level: 1, .. } => Role::Heading,
        BlockKind::Heading { .. } => Role::Subheading,
        BlockKind::Table(_) => Role::Table,
        _ => Role::Paragraph,
    };
    scene.tagged(role, |scene| draw_contents(scene, kind, place))
}

fn draw_contents(scene: &mut Scene, kind: &BlockKind, place: Place) -> Drawn {
    let palette = scene.palette;
    let size = place.size;
    let plain = Ink::regular(size, palette.ink);
    match kind {
        BlockKind::Heading { spans, .. } => paragraph(scene, spans, place, Ink::bold(size * 1.12, palette.choice)),
        BlockKind::Paragraph(spans) => paragraph(scene, spans, place, plain),
        BlockKind::Quotation(spans) => {
            let drawn = paragraph(scene, spans, place.indented(size * 0.7), plain);
            scene.fill(Area::new(place.corner.x, place.corner.y, size * 0.16, drawn.height), 0.0, palette.choice);
            drawn
        }
        BlockKind::Item { depth, marker, spans } => {
            let place = place.indented(size * 1.1 * (*depth).min(DEEPEST_INDENT) as f32);
            let middle = place.corner.shifted(0.0, size * LEADING / 2.0);
            let mut indent = size * 0.9;
            match marker {
                ListMarker::Bullet => scene.disc(middle.shifted(size * 0.25, size * 0.06), size * 0.14, palette.choice),
                ListMarker::Number(number) => {
                    let label = format!("{number}.");
                    scene.text(&label, middle, Align::Left, Ink::bold(size, palette.choice));
                    indent = size * 0.66 * label.len() as f32;
                }
                ListMarker::Continued => {}
            }
            paragraph(scene, spans, place.indented(indent), plain)
        }
        BlockKind::Code(text) => code(scene, text, place),
        BlockKind::Table(rows) => table(scene, rows, place),
    }
}

pub fn paragraph(scene: &mut Scene, spans: &[Span], place: Place, ink: Ink) -> Drawn {
    let lines = Lines::new(spans, ink, scene.palette.choice, place.width);
    lines.draw(scene, place.corner.shifted(place.width * place.align.fraction(), 0.0), place.align);
    Drawn { height: lines.height(), is_cramped: lines.breaks_a_word }
}

fn code(scene: &mut Scene, text: &str, place: Place) -> Drawn {
    let palette = scene.palette;
    let padding = place.size * 0.4;
    let spans = [Span { text: text.to_owned(), style: Style { is_code: true, ..Style::default() } }];
    let ink = Ink::mono(place.size * 0.9, palette.ink);
    let lines = Lines::new(&spans, ink, palette.choice, place.width - 2.0 * padding);
    let frame = Area::new(place.corner.x, place.corner.y, place.width, lines.height() + 2.0 * padding);
    scene.rect(frame, 9.0, palette.card, Pen::new(1.0, palette.edge));
    lines.draw(scene, place.corner.shifted(padding, padding), Align::Left);
    Drawn { height: frame.height, is_cramped: lines.count() > text.lines().count().max(1) }
}

/// Shares `room` among columns that would like to be so wide. The narrow ones get what they want, and the wide ones
/// get equal parts of the rest.
fn column_widths(wanted: &[f32], mut room: f32) -> Vec<f32> {
    let total: f32 = wanted.iter().sum();
    if total <= room {
        return wanted.iter().map(|width| width + (room - total) / wanted.len() as f32).collect();
    }
    let mut narrowest_first: Vec<usize> = (0..wanted.len()).collect();
    narrowest_first.sort_by(|&a, &b| wanted[a].total_cmp(&wanted[b]));
    let mut widths = wanted.to_vec();
    for (done, column) in narrowest_first.into_iter().enumerate() {
        widths[column] = wanted[column].min(room / (wanted.len() - done) as f32);
        room -= widths[column];
    }
    widths
}

fn table(scene: &mut Scene, rows: &[Vec<Vec<Span>>], place: Place) -> Drawn {
    let palette = scene.palette;
    let size = place.size * 0.9;
    let padding = Point::new(size * 0.4, size * 0.22);
    let lines_of = |cell: &[Span], row: usize, width: f32| {
        let ink = if row == 0 { Ink::bold(size, palette.ink) } else { Ink::regular(size, palette.ink) };
        Lines::new(cell, ink, palette.choice, width)
    };
    let mut wanted = vec![0.0_f32; rows.first().map_or(0, Vec::len)];
    for (row, cells) in rows.iter().enumerate() {
        for (width, cell) in wanted.iter_mut().zip(cells) {
            *width = width.max(lines_of(cell, row, f32::MAX).width() + 2.0 * padding.x + 1.0);
        }
    }
    let widths = column_widths(&wanted, place.width);
    let mut drawn = Drawn { height: 0.0, is_cramped: false };
    for (row, cells) in rows.iter().enumerate() {
        let mut corner = place.corner.shifted(0.0, drawn.height);
        let mut tallest = size * LEADING;
        let start = scene.shapes.len();
        for (width, cell) in widths.iter().zip(cells) {
            let lines = lines_of(cell, row, width - 2.0 * padding.x);
            scene.tagged(if row == 0 { Role::HeadingCell } else { Role::Cell }, |scene| {
                lines.draw(scene, corner + padding, Align::Left);
            });
            tallest = tallest.max(lines.height());
            drawn.is_cramped |= lines.breaks_a_word;
            corner.x += width;
        }
        scene.tag_since(start, || Role::Row);
        drawn.height += tallest + 2.0 * padding.y;
        let left = place.corner.shifted(0.0, drawn.height);
        let pen = if row == 0 { Pen::new(2.0, palette.ink) } else { Pen::new(1.0, palette.edge) };
        scene.line([left, left.shifted(place.width, 0.0)], pen);
    }
    drawn
}
