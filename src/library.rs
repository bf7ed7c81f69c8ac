//! The puzzles and traces that are built into the program.

use crate::files::{FileContents, Hints, Loader};
use crate::input::InputError;
use crate::problem::Problem;
use crate::trace::Strategy;
use crate::words::join;
use std::sync::LazyLock;

pub struct Bundled {
    pub name: &'static str,
    pub text: &'static str,
    /// The strategy that a puzzle opens with, and then its rival in a comparison. A trace or a lesson has neither.
    strategies: &'static [&'static str],
}

macro_rules! bundled {
    ($folder:literal, $ending:literal: $($name:literal $(=> $own:literal against $rival:literal)?),* $(,)?) => {
        &[$(Bundled {
            name: $name,
            text: include_str!(concat!("../", $folder, $name, $ending)),
            strategies: &[$($own, $rival)?],
        }),*]
    };
}

/// Each file is a title, a comment on what the puzzle shows, and the puzzle.
pub const FUTOSHIKIS: &[Bundled] = bundled!("assets/puzzles/", ".txt":
    "mrv-wins-4x4" => "fc+naive" against "fc+mrv",
    "lecture-4x4" => "fc+naive" against "fc+mrv",
    "mrv-loses-4x4" => "fc+mrv" against "fc+naive",
    "lab-4x4" => "fc+mrv" against "fc+naive",
    "lab-forward-checking" => "fc+mrv" against "fc+naive",
    "lab-mac" => "mac+mrv" against "fc+mrv",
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

/// The puzzle that Compare starts with. MRV wins on it by merit, and not by luck.
pub const MERIT_CASE: &Bundled = &FUTOSHIKIS[0];

/// The puzzle that the window starts with.
pub const SAMPLE: &Bundled = &FUTOSHIKIS[1];

pub const SUDOKUS: &[Bundled] = bundled!("assets/puzzles/", ".txt":
    "easy-sudoku" => "fc+mrv" against "fc+naive",
    "hard-sudoku" => "gac+mrv" against "fc+mrv",
);

pub const CLASSICS: &[Bundled] = bundled!("assets/problems/", ".csp":
    "australia" => "fc+naive" against "bt+naive",
    "queens-4" => "fc+naive" against "bt+naive",
    "queens-8" => "fc+mrv" against "fc+naive",
    "timetable" => "fc+mrv" against "fc+naive",
    "two-two-four" => "mac+mrv" against "fc+mrv",
    "crossword" => "mac+naive+arcs" against "fc+naive",
    "zebra" => "fc+mrv" against "fc+naive",
);

pub const EXERCISES: &[Bundled] = bundled!("assets/problems/", ".csp":
    "exam-chain" => "mac+naive+arcs" against "fc+naive",
    "exam-seats" => "fc+naive" against "bt+naive",
);

macro_rules! queens {
    ($($count:literal)*) => {
        &[$(Bundled {
            name: concat!("queens-", $count),
            text: concat!($count, " queens\nqueens ", $count, "\n"),
            strategies: &["fc+mrv", "fc+naive"],
        }),*]
    };
}

/// The other numbers of queens, which can be opened by name but are in no menu.
const MORE_QUEENS: &[Bundled] =
    queens!(2 3 5 6 7 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31 32);

/// Each file starts with a comment on what the run shows.
pub const TRACES: &[Bundled] = bundled!("traces/", ".ron":
    "lecture-backtracking", "lecture-forward-checking", "lecture-mrv", "backjumping", "hall-sets",
);

pub const LESSONS: &[Bundled] = bundled!("assets/lessons/", ".ron": "constraint-search");

pub fn puzzles() -> impl Iterator<Item = &'static Bundled> {
    [FUTOSHIKIS, SUDOKUS, CLASSICS, EXERCISES].into_iter().flatten()
}

impl Bundled {
    /// Reads the file. The reader's guesses are known to be right for our own files, so they are not reported.
    pub fn read(&self) -> Result<FileContents, InputError> {
        let mut document =
            Loader::new(Box::new(self.text.as_bytes()), Hints { allows_lesson: true, ..Hints::default() })?.finish()?;
        if let FileContents::Puzzles { reading, .. } = &mut document {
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

    /// The file's first comment, which says what it shows.
    pub fn shows(&self) -> &'static str {
        self.text.lines().find_map(|line| line.strip_prefix("# ").or(line.strip_prefix("// "))).unwrap_or_default()
    }

    pub fn title(&self) -> &'static str {
        let in_trace =
            self.text.lines().take(5).find_map(|line| line.trim().strip_prefix("title: \"")?.strip_suffix("\","));
        let first_line = self.text.lines().next().unwrap_or(self.name);
        in_trace.or(first_line.strip_prefix("title ")).unwrap_or(first_line)
    }
}

static PROBLEMS: LazyLock<Vec<(&Bundled, Problem)>> = LazyLock::new(|| {
    puzzles().filter_map(|entry| Some((entry, entry.read().ok()?.into_reading().puzzles.pop()?))).collect()
});

/// The bundled problem that differs from this one at most in how it is written.
pub fn entry_of(problem: &Problem) -> Option<&'static Bundled> {
    PROBLEMS.iter().find(|(_, bundled)| bundled.is_same_as(problem)).map(|(entry, _)| *entry)
}

/// The bundled problem that is this one to the letter, so that its name can stand for it.
pub fn entry_holding(problem: &Problem) -> Option<&'static Bundled> {
    PROBLEMS.iter().find(|(_, bundled)| bundled == problem).map(|(entry, _)| *entry)
}

pub fn title_of(problem: &Problem) -> Option<&'static str> {
    entry_of(problem).map(Bundled::title)
}

pub fn find(name: &str) -> Result<&'static Bundled, String> {
    let listed = || puzzles().chain(TRACES).chain(LESSONS);
    listed().chain(MORE_QUEENS).find(|entry| entry.name == name).ok_or_else(|| {
        let names = join(listed().map(|entry| entry.name), ", ");
        format!("nothing of that name is bundled; there are {names}, and queens-N for N from 2 to 32")
    })
}
