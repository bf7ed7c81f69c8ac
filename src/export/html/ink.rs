//! A frame that has been drawn on.

use super::{Body, Frame, Pictures};
use crate::figure::slide::AltTexts;
use crate::figure::{Area, Palette, Scene, strokes};
use crate::lesson::Stroke;
use crate::words::join;

/// The size of a slide whose ink does not pin it to one.
const USUAL_SIZE: [f32; 2] = [1000.0, 700.0];
const MARGIN: f32 = 10.0;

impl Frame {
    /// Words that reflow would move away from the ink, so a frame with any becomes a picture of its slide.
    /// `draw_slide` draws the slide together with that ink.
    pub fn with_ink(
        mut self,
        pictures: &mut Pictures,
        ink: &[&Stroke],
        draw_slide: impl Fn(&mut Scene, Area) -> AltTexts,
    ) -> Self {
        if ink.is_empty() {
            return self;
        }
        let [width, height] =
            strokes::pinned_size(ink).map_or(USUAL_SIZE, |size| [size.width.into(), size.height.into()]);
        let slide = Area::new(MARGIN, MARGIN, width, height);
        let texts = draw_slide(&mut Scene::new(Palette::LIGHT), slide).into_iter().map(|(_, text)| text);
        let description = format!("The slide, with ink on it. {}", join(texts, " "));
        pictures.ink.clear();
        let size = [width + 2.0 * MARGIN, height + 2.0 * MARGIN];
        let markup = pictures.figure(size, &description, |scene, _| drop(draw_slide(scene, slide)));
        // The picture has the caption.
        self.heading.caption = None;
        Self { body: Body { layout: "inked", markup }, ..self }
    }
}
