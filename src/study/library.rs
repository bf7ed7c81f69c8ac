//! The puzzles and traces that are built into the program.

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
    "lecture-4x4", "mrv-loses-4x4", "lab-4x4", "classic-9x9",
);

/// Each file starts with a comment on what the run shows.
pub const TRACES: &[Bundled] = bundled!("traces/", ".ron":);

impl Bundled {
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

pub fn find(name: &str) -> Result<&'static Bundled, String> {
    let all = || PUZZLES.iter().chain(TRACES);
    all()
        .find(|entry| entry.name == name)
        .ok_or_else(|| format!("nothing of that name is bundled; there are {}", join(all().map(|e| e.name), ", ")))
}
