//! The puzzles and traces that are built into the program.

use crate::input::InputError;
use crate::puzzle::Puzzle;
use crate::trace::files::{Document, read_bytes};
use crate::words::join;

pub struct Bundled {
    pub name: &'static str,
    pub text: &'static str,
}

macro_rules! bundled {
    ($folder:literal, $ending:literal: $($name:literal),* $(,)?) => {
        &[$(Bundled { name: $name, text: include_str!(concat!("../../", $folder, $name, $ending)) }),*]
    };
}

/// Each file is a title, a comment on what the puzzle shows, and the puzzle.
pub const PUZZLES: &[Bundled] = bundled!("assets/puzzles/", ".txt":
    "lecture-4x4", "mrv-loses-4x4", "lab-4x4", "first-3x3", "mrv-wins-5x5", "backjump-5x5",
    "mac-wins-5x5", "hall-sets-6x6", "lcv-6x6", "thrashing-7x7", "weights-8x8", "classic-9x9",
);

/// Each file starts with a comment on what the run shows.
pub const TRACES: &[Bundled] = bundled!("traces/", ".ron":
    "lecture-backtracking", "lecture-forward-checking", "lecture-mrv", "backjumping", "hall-sets",
);

impl Bundled {
    /// Nothing about our own files is a guess.
    pub fn read(&self) -> Result<Document, InputError> {
        let mut document = read_bytes(self.text)?;
        if let Document::Puzzles { reading, .. } = &mut document {
            reading.guesses.clear();
        }
        Ok(document)
    }

    /// One line on what it is for.
    pub fn shows(&self) -> &'static str {
        self.text.lines().find_map(|line| line.strip_prefix("# ").or(line.strip_prefix("// "))).unwrap_or_default()
    }

    pub fn title(&self) -> &'static str {
        let in_trace =
            self.text.lines().take(5).find_map(|line| line.trim().strip_prefix("title: \"")?.strip_suffix("\","));
        in_trace.or(self.text.lines().next()).unwrap_or(self.name)
    }
}

/// The title of a puzzle, if it is a bundled one.
pub fn title_of(puzzle: &Puzzle) -> Option<&'static str> {
    PUZZLES
        .iter()
        .find(|entry| entry.read().is_ok_and(|read| read.into_reading().puzzles[0].is_same_as(puzzle)))
        .map(Bundled::title)
}

pub fn find(name: &str) -> Result<&'static Bundled, String> {
    let all = || PUZZLES.iter().chain(TRACES);
    all()
        .find(|entry| entry.name == name)
        .ok_or_else(|| format!("nothing of that name is bundled; there are {}", join(all().map(|e| e.name), ", ")))
}
