//! The characters of a file that no font could draw.

use crate::figure::font::{Line, is_bundled};
use crate::figure::{Scene, Shape};
use crate::input::printable;
use crate::words::join;
use std::collections::BTreeSet;

const MOST_NAMED: usize = 12;

#[derive(Default)]
pub struct MissingCharacters(BTreeSet<char>);

impl MissingCharacters {
    pub(super) fn add(&mut self, scene: &Scene) {
        for shape in &scene.shapes {
            if let Shape::Text { text, ink, .. } = shape
                && !is_bundled(text)
            {
                self.0.extend(Line::new(text, ink.face).missing());
            }
        }
    }

    /// It gives each character's number too, since whatever shows the warning may lack the font as well.
    pub fn warning(&self, file: &str) -> Option<String> {
        if self.0.is_empty() {
            return None;
        }
        let named = self.0.iter().take(MOST_NAMED).map(|&it| format!("{it} (U+{:04X})", u32::from(it)));
        let mut named = join(named, ", ");
        if self.0.len() > MOST_NAMED {
            named += &format!(" and {} more", self.0.len() - MOST_NAMED);
        }
        let advice = if cfg!(target_arch = "wasm32") {
            "The desktop program can use your computer's fonts."
        } else {
            "Install a font for them, and run the program again."
        };
        Some(printable(&format!("{file}: boxes stand for characters that no font could draw: {named}. {advice}")))
    }
}
