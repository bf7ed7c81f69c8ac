//! A slide on a phone, where a tap opens a part in full.

use super::{Area, Pen, Point, Scene, Shape};

/// A picture that takes the room it needs, to be scrolled.
#[derive(Clone, Debug, PartialEq)]
pub struct FullPicture {
    pub width: f32,
    pub height: f32,
    pub shapes: Vec<Shape>,
    /// What it says, for a screen reader.
    pub text: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Touch {
    /// The width in which a part can be opened.
    pub width: f32,
    pub tap: Option<Point>,
    /// What the tap has opened.
    pub opened: Option<FullPicture>,
}

impl Scene {
    /// On a phone, marks `place` as one that opens. If it has been tapped, `draw` gets a blank scene and a width.
    pub fn offer_in_full(&mut self, place: Area, draw: impl FnOnce(Scene, f32) -> FullPicture) {
        let Some(touch) = &mut self.touch else { return };
        if touch.tap.is_some_and(|tap| place.contains(tap)) {
            let blank = Self { shows_bits: self.shows_bits, ..Self::new(self.palette) };
            touch.opened = Some(draw(blank, touch.width));
        }
        let mark = Area::new(place.right() - 13.0, place.y + 4.0, 9.0, 9.0);
        let pen = Pen::new(1.6, self.palette.choice);
        self.line([mark.at(0.4, 0.0), mark.at(1.0, 0.0), mark.at(1.0, 0.6)], pen);
        self.line([mark.at(0.0, 0.4), mark.at(0.0, 1.0), mark.at(0.6, 1.0)], pen);
    }
}
