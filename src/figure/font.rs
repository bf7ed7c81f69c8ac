//! The bundled fonts. They have no kerning, so a text is as wide in an export as in the window.

use skrifa::instance::{LocationRef, Size};
use skrifa::{FontRef, GlyphId, MetadataProvider};
use std::collections::HashMap;
use std::sync::LazyLock;

/// The height of a digit, in ems.
pub const CAP_HEIGHT: f32 = 0.727;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Face {
    Regular,
    Bold,
    Mono,
}

#[derive(Clone, Copy)]
pub struct Glyph {
    pub id: GlyphId,
    /// How far the glyph moves the text along, as a multiple of the font size.
    pub advance: f32,
}

static REGULAR_GLYPHS: LazyLock<HashMap<char, Glyph>> = LazyLock::new(|| read_glyphs(Face::Regular));
static BOLD_GLYPHS: LazyLock<HashMap<char, Glyph>> = LazyLock::new(|| read_glyphs(Face::Bold));
static MONO_GLYPHS: LazyLock<HashMap<char, Glyph>> = LazyLock::new(|| read_glyphs(Face::Mono));

// These are statics so that the program holds only one copy of each file.
static REGULAR_FILE: &[u8] = include_bytes!("../../assets/fonts/Inter-Medium.otf");
static BOLD_FILE: &[u8] = include_bytes!("../../assets/fonts/Inter-Bold.otf");
static MONO_FILE: &[u8] = include_bytes!("../../assets/fonts/JetBrainsMono-SemiBold.ttf");

fn read_glyphs(face: Face) -> HashMap<char, Glyph> {
    let font = face.font();
    let metrics = font.glyph_metrics(Size::unscaled(), LocationRef::default());
    let em = f32::from(font.metrics(Size::unscaled(), LocationRef::default()).units_per_em);
    let glyph = |id| Glyph { id, advance: metrics.advance_width(id).unwrap_or(0.0) / em };
    font.charmap().mappings().filter_map(|(code, id)| Some((char::from_u32(code)?, glyph(id)))).collect()
}

impl Face {
    pub const ALL: [Self; 3] = [Self::Regular, Self::Bold, Self::Mono];

    pub fn name(self) -> &'static str {
        match self {
            Self::Regular => "Inter Medium",
            Self::Bold => "Inter Bold",
            Self::Mono => "JetBrains Mono SemiBold",
        }
    }

    pub fn bytes(self) -> &'static [u8] {
        match self {
            Self::Regular => REGULAR_FILE,
            Self::Bold => BOLD_FILE,
            Self::Mono => MONO_FILE,
        }
    }

    fn glyph_table(self) -> &'static HashMap<char, Glyph> {
        match self {
            Self::Regular => &REGULAR_GLYPHS,
            Self::Bold => &BOLD_GLYPHS,
            Self::Mono => &MONO_GLYPHS,
        }
    }

    pub fn font(self) -> FontRef<'static> {
        FontRef::new(self.bytes()).expect("the bundled fonts are valid")
    }

    pub fn glyphs(self) -> impl Iterator<Item = (char, Glyph)> {
        self.glyph_table().iter().map(|(&character, &glyph)| (character, glyph))
    }

    pub fn has(self, character: char) -> bool {
        self.glyph_table().contains_key(&character)
    }

    /// A character that the font lacks is an empty box.
    pub fn glyph(self, character: char) -> Glyph {
        self.glyph_table().get(&character).copied().unwrap_or(Glyph { id: GlyphId::NOTDEF, advance: 1.0 })
    }

    pub fn width(self, text: &str, size: f32) -> f32 {
        text.chars().map(|character| self.glyph(character).advance).sum::<f32>() * size
    }
}
