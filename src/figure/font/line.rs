//! A line of text as glyphs in their places.

use super::{Face, Font, composed};
use skrifa::GlyphId;

/// Its lengths are in ems.
#[derive(Clone)]
pub struct PlacedGlyph {
    pub font: Font,
    pub id: GlyphId,
    pub x: f32,
    /// How far it stands above the baseline.
    pub rise: f32,
    /// The characters that it stands for.
    pub text: String,
}

#[derive(Clone, Default)]
pub struct Line {
    /// From left to right.
    pub glyphs: Vec<PlacedGlyph>,
    /// In ems.
    pub width: f32,
}

/// Whether the character only steers direction, joining or breaking, and so needs no glyph.
pub(super) fn is_invisible(character: char) -> bool {
    matches!(character, '\u{61c}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}')
}

impl Line {
    pub fn new(text: &str, face: Face) -> Self {
        let text = composed(text);
        #[cfg(not(target_arch = "wasm32"))]
        if !super::is_bundled(&text) {
            return super::shaping::shaped(&text, face);
        }
        let mut line = Self::default();
        for character in text.chars() {
            line.push_bundled(character, face);
        }
        line
    }

    /// Adds the character from a bundled font, or else an empty box.
    pub(super) fn push_bundled(&mut self, character: char, face: Face) {
        if is_invisible(character) {
            return;
        }
        let face = face.or_other_with(character).unwrap_or(face);
        let glyph = face.glyph(character);
        let text = character.to_string();
        self.glyphs.push(PlacedGlyph { font: face.font(), id: glyph.id, x: self.width, rise: 0.0, text });
        self.width += glyph.advance;
    }

    /// The characters that are drawn as boxes.
    pub fn missing(&self) -> impl Iterator<Item = char> {
        self.glyphs.iter().filter(|glyph| glyph.id == GlyphId::NOTDEF).flat_map(|glyph| glyph.text.chars())
    }
}
