//! The puzzles and traces that are built into the program.

use crate::input::InputError;
use crate::puzzle::Puzzle;
use crate::trace::Strategy;
use crate::trace::files::{Document, read_bytes};
use crate::words::join;

pub struct Bundled {
    pub name: &'static str,
    pub text: &'static str,
    /// The one that a puzzle opens with, and the one to compare that with.
    strategies: &'static [&'static str],
}

macro_rules! bundled {
    ($folder:literal, $ending:literal: $($name:literal $(=> $own:literal against $rival:literal)?),* $(,)?) => {
        &[$(Bundled {
            name: $name,
            text: include_str!(concat!("../../", $folder, $name, $ending)),
            strategies: &[$($own, $rival)?],
        }),*]
    };
}

/// Each file is a title, a comment on what the puzzle shows, and the puzzle.
pub const FUTOSHIKIS: &[Bundled] = bundled!("assets/puzzles/", ".txt":
    "lecture-4x4" => "fc+naive" against "fc+mrv",
    "mrv-loses-4x4" => "fc+mrv" against "fc+naive",
    "lab-4x4" => "fc+mrv" against "fc+naive",
    "first-3x3" => "fc+naive" against "bt+naive",
    "mrv-wins-5x5" => "fc+mrv" against "fc+naive",
    "backjump-5x5" => "fc+naive+cbj" against "fc+naive",
    "mac-wins-5x5" => "mac+mrv" against "fc+mrv",
    "hall-sets-6x6" => "gac+mrv" against "mac+mrv",
    "lcv-6x6" => "fc+mrv+lcv" against "fc+mrv",
    "thrashing-7x7" => "fc+naive" against "fc+mrv",
    "weights-8x8" => "mac+wdeg" against "mac+mrv",
    "classic-9x9" => "fc+naive" against "fc+mrv",
);

pub const SUDOKUS: &[Bundled] = bundled!("assets/puzzles/", ".txt":
    "easy-sudoku" => "fc+mrv" against "fc+naive",
    "hard-sudoku" => "gac+mrv" against "fc+mrv",
);

/// Each file starts with a comment on what the run shows.
pub const TRACES: &[Bundled] = bundled!("traces/", ".ron":
    "lecture-backtracking", "lecture-forward-checking", "lecture-mrv", "backjumping", "hall-sets",
);

pub fn puzzles() -> impl Iterator<Item = &'static Bundled> {
    FUTOSHIKIS.iter().chain(SUDOKUS)
}

impl Bundled {
    /// Nothing about our own files is a guess.
    pub fn read(&self) -> Result<Document, InputError> {
        let mut document = read_bytes(self.text)?;
        if let Document::Puzzles { reading, .. } = &mut document {
            reading.guesses.clear();
        }
        Ok(document)
    }

    pub fn strategy(&self) -> Option<Strategy> {
        self.strategies.first()?.parse().ok()
    }

    pub fn rival(&self) -> Option<Strategy> {
        self.strategies.get(1)?.parse().ok()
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

pub fn entry_of(puzzle: &Puzzle) -> Option<&'static Bundled> {
    puzzles().find(|entry| entry.read().is_ok_and(|read| read.into_reading().puzzles[0].is_same_as(puzzle)))
}

pub fn title_of(puzzle: &Puzzle) -> Option<&'static str> {
    entry_of(puzzle).map(Bundled::title)
}

pub fn find(name: &str) -> Result<&'static Bundled, String> {
    let all = || puzzles().chain(TRACES);
    all()
        .find(|entry| entry.name == name)
        .ok_or_else(|| format!("nothing of that name is bundled; there are {}", join(all().map(|e| e.name), ", ")))
}
