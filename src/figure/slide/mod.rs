//! Lays out a whole slide, for a projector or for a phone.
//!
//! Present mode draws the same slides as a lesson or its PDF does.

mod layout;
pub mod many;
pub mod pair;
mod stop;
mod text;

pub use super::cards::AltTexts;
pub use layout::{SlideAreas, SlideShape};
pub use stop::{cards_of, drawing_of, stop, view_of_run};

use super::tags::Role;
use super::{Align, Area, Diagram, Drawing, Ink, Pen, Scene, StepView, cards};
use crate::playback::cards::Card;
use crate::trace::Trace;
use crate::words::join;

/// The heading above a slide, and the caption under it.
#[derive(Clone, Default)]
pub struct TitleAndCaption {
    pub title: String,
    /// Details for the heading, such as the strategy and the step.
    pub subtitle: Vec<String>,
    /// An empty caption keeps its room, so that nothing moves when the next slide has one.
    pub caption: Option<String>,
    /// How much of the heading's row is left free, on the right.
    pub clearance: f32,
}

/// The sizes of the type in the heading and the caption, and the heights of their rows.
struct HeadingSizes {
    title: f32,
    subtitle: f32,
    caption: f32,
    heading_row: f32,
    caption_band: f32,
    gap: f32,
}

impl HeadingSizes {
    fn of(area: Area) -> Self {
        if SlideShape::of(area) == SlideShape::Wide {
            Self { title: 25.0, subtitle: 21.0, caption: 25.0, heading_row: 36.0, caption_band: 70.0, gap: 8.0 }
        } else if SlideShape::is_roomy(area) {
            let caption_band = (area.height * 0.16).clamp(42.0, 70.0);
            Self { title: 20.0, subtitle: 18.0, caption: 23.0, heading_row: 24.0, caption_band, gap: 4.0 }
        } else {
            let caption_band = if area.width < 420.0 { 62.0 } else { 42.0 };
            Self { title: 14.0, subtitle: 14.0, caption: 15.0, heading_row: 19.0, caption_band, gap: 4.0 }
        }
    }
}

impl TitleAndCaption {
    /// Draws the heading and the caption, and returns the area that is left.
    pub fn draw(&self, scene: &mut Scene, mut area: Area, alt_texts: &mut AltTexts) -> Area {
        let palette = scene.palette;
        let sizes = HeadingSizes::of(area);
        let subtitle = join(self.subtitle.iter().filter(|part| !part.is_empty()), " · ");
        let mut row = area.cut_top(sizes.heading_row, sizes.gap * 0.75);
        alt_texts.push((row, format!("{} {subtitle}", self.title).trim().to_owned()));
        row.cut_right(self.clearance, 0.0);
        let bold = Ink::bold(sizes.title, palette.ink);
        if !self.title.is_empty() {
            let width = (bold.width(&self.title) + 1.0).min(row.width * if subtitle.is_empty() { 1.0 } else { 0.45 });
            let place = row.cut_left(width, bold.size * 0.6);
            scene.tagged(Role::Heading, |scene| scene.label(&self.title, place, Align::Left, bold));
        }
        let ink = Ink::regular(sizes.subtitle, palette.muted);
        scene.label(
            &subtitle,
            row,
            Align::Left,
            Ink { size: ink.fitted(&subtitle, row.width).size.max(ink.size * 0.72), ..ink },
        );

        if let Some(caption) = &self.caption {
            let band = area.cut_bottom(sizes.caption_band, sizes.gap);
            scene.tagged(Role::Foot, |scene| draw_caption(scene, band, caption, sizes.caption));
            alt_texts.push((band, caption.clone()));
        }
        area
    }
}

fn draw_caption(scene: &mut Scene, band: Area, caption: &str, size: f32) {
    if caption.is_empty() {
        return;
    }
    let palette = scene.palette;
    let inner = band.inset(size * 0.6, 2.0);
    scene.rect(band, 9.0, palette.card.mixed(palette.hindsight, 0.08), Pen::new(1.2, palette.hindsight));
    let ink = Ink::regular(size, palette.ink);
    let spare = inner.height - Scene::new(palette).paragraph(caption, inner, ink);
    let centred = Area { y: inner.y + spare / 2.0, ..inner };
    scene.in_full.caption = scene.set_paragraphs(&[&[(caption, ink)]], centred).is_whole;
}

/// All of a run's slide but its problem, which the window draws as a control.
pub fn beside_stage(
    scene: &mut Scene,
    places: &SlideAreas,
    trace: &Trace,
    step_view: &StepView,
    alt_texts: &mut AltTexts,
) {
    scene.sentence(&step_view.sentence, places.sentence, places.type_size);
    alt_texts.push((places.sentence, step_view.sentence.to_string()));
    for (area, cards) in &places.columns {
        alt_texts.extend(cards::column(scene, *area, cards, trace, step_view, places.enlargement));
    }
}

pub fn run(
    scene: &mut Scene,
    area: Area,
    trace: &Trace,
    step_view: &StepView,
    cards: &[Card],
    drawing: Drawing,
    alt_texts: &mut AltTexts,
) {
    let places = SlideAreas::new(area, &trace.problem, cards);
    let diagram = Diagram::closing_in(places.stage, &trace.problem, drawing, &step_view.look, scene.shows_bits);
    diagram.draw(scene, &trace.problem, &step_view.look);
    beside_stage(scene, &places, trace, step_view, alt_texts);
}
