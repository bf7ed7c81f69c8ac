//! The face, size and colour of text.

use super::Color;
use super::font::Face;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ink {
    pub face: Face,
    pub size: f32,
    pub color: Color,
}

impl Ink {
    pub fn regular(size: f32, color: Color) -> Self {
        Self { face: Face::Regular, size, color }
    }

    pub fn bold(size: f32, color: Color) -> Self {
        Self { face: Face::Bold, size, color }
    }

    pub fn mono(size: f32, color: Color) -> Self {
        Self { face: Face::Mono, size, color }
    }

    pub fn width(self, text: &str) -> f32 {
        self.face.width(text, self.size)
    }

    /// Returns this style, made smaller if `text` would be wider than `width`.
    pub fn fitted(self, text: &str, width: f32) -> Self {
        Self { size: self.size.min(width / self.face.width(text, 1.0).max(0.01)), ..self }
    }

    /// As much of the end of `text` as fits: the names of a set of files differ at their ends.
    pub fn tail_within(self, text: &str, width: f32) -> String {
        if self.width(text) <= width {
            return text.to_owned();
        }
        let tails = text.char_indices().rev().map(|(at, _)| format!("…{}", &text[at..]));
        tails.take_while(|tail| self.width(tail) <= width).last().unwrap_or_default()
    }

    /// Sizes are rounded, because having few different ones keeps the window's glyph cache small.
    pub(super) fn rounded(self) -> Self {
        let steps = if self.size < 16.0 { 2.0 } else { 1.0 };
        Self { size: (self.size.min(400.0) * steps).floor() / steps, ..self }
    }
}

#[derive(Clone, Copy)]
pub enum Align {
    Left,
    Centre,
    Right,
}

impl Align {
    /// How far along a text its anchor lies, from 0 at the left to 1 at the right.
    pub(super) fn fraction(self) -> f32 {
        match self {
            Self::Left => 0.0,
            Self::Centre => 0.5,
            Self::Right => 1.0,
        }
    }
}
