//! The bundled fonts. They have no kerning, so a text is as wide in an export as in the window.
//! On a desktop, the computer's own fonts give the characters that these lack.

mod line;
#[cfg(not(target_arch = "wasm32"))]
mod shaping;
#[cfg(not(target_arch = "wasm32"))]
pub mod system;

pub use line::{Line, PlacedGlyph};
#[cfg(not(target_arch = "wasm32"))]
pub use shaping::directed_runs;
#[cfg(all(feature = "window", not(target_arch = "wasm32")))]
pub use shaping::is_right_to_left;

use skrifa::instance::{LocationRef, Size};
use skrifa::{FontRef, GlyphId, MetadataProvider};
use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::LazyLock;

/// The height of a digit, in ems.
pub const CAP_HEIGHT: f32 = 0.727;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Face {
    Regular,
    Bold,
    Mono,
}

/// A font file, which is bundled or installed.
#[derive(Clone, Copy)]
pub struct Font {
    /// Its PostScript name.
    pub name: &'static str,
    pub bytes: &'static [u8],
}

impl PartialEq for Font {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.bytes, other.bytes)
    }
}

impl Font {
    pub fn tables(self) -> FontRef<'static> {
        FontRef::from_index(self.bytes, 0).expect("a font is checked when it is loaded")
    }

    pub fn units_per_em(self) -> f32 {
        f32::from(self.tables().metrics(Size::unscaled(), LocationRef::default()).units_per_em.max(1))
    }
}

/// Whether the bundled fonts have all of `text`.
pub fn is_bundled(text: &str) -> bool {
    text.chars().all(|character| matches!(character, ' '..='~') || Face::Regular.or_other_with(character).is_some())
}

/// `text` with each letter and its combining accents as one character, where Unicode has one.
pub fn composed(text: &str) -> Cow<'_, str> {
    if is_bundled(text) { Cow::Borrowed(text) } else { Cow::Owned(crate::input::compose(text)) }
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
static REGULAR_FILE: &[u8] = include_bytes!("../../../assets/fonts/Inter-Medium.otf");
static BOLD_FILE: &[u8] = include_bytes!("../../../assets/fonts/Inter-Bold.otf");
static MONO_FILE: &[u8] = include_bytes!("../../../assets/fonts/JetBrainsMono-SemiBold.ttf");

fn read_glyphs(face: Face) -> HashMap<char, Glyph> {
    let font = face.font().tables();
    let metrics = font.glyph_metrics(Size::unscaled(), LocationRef::default());
    let em = face.font().units_per_em();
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

    pub fn font(self) -> Font {
        let name = match self {
            Self::Regular => "Inter-Medium",
            Self::Bold => "Inter-Bold",
            Self::Mono => "JetBrainsMono-SemiBold",
        };
        Font { name, bytes: self.bytes() }
    }

    /// This face, and then those that stand in for it. Only the one for code has ∈, and only the others have Greek.
    pub fn with_others(self) -> impl Iterator<Item = Self> {
        [self].into_iter().chain(Self::ALL.into_iter().filter(move |&other| other != self))
    }

    pub fn or_other_with(self, character: char) -> Option<Self> {
        self.with_others().find(|face| face.has(character))
    }

    pub fn has(self, character: char) -> bool {
        self.glyph_table().contains_key(&character)
    }

    /// A character that the font lacks is an empty box.
    pub fn glyph(self, character: char) -> Glyph {
        self.glyph_table().get(&character).copied().unwrap_or(Glyph { id: GlyphId::NOTDEF, advance: 1.0 })
    }

    pub fn width(self, text: &str, size: f32) -> f32 {
        let table = self.glyph_table();
        let own: Option<f32> = text.chars().map(|character| Some(table.get(&character)?.advance)).sum();
        own.unwrap_or_else(|| Line::new(text, self).width) * size
    }
}
