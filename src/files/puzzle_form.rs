//! The forms in which puzzles are written.

use super::schema::puzzles_ron;
use super::sudoku_guess::NO_BOXES;
use super::{FileContents, read_bytes, read_puzzle_file};
use crate::input::printable;
use crate::problem::Problem;
use crate::problem::Puzzle;
use crate::problem::formats::csp_text;
use crate::problem::formats::{FilePuzzles, SEPARATOR, drawn_text, pairs_text, sudoku_line, unequal_id};
use crate::problem::formats::{Guess, as_sudoku};
use flate2::{Compression, read::GzEncoder};
use std::io::Read;

/// A file with one of these endings is expected to hold something other than a puzzle.
const FOREIGN_ENDINGS: [&str; 25] = [
    "pdf", "png", "svg", "gif", "jpg", "jpeg", "webp", "bmp", "eps", "tex", "md", "html", "xml", "json", "jsonl",
    "log", "doc", "docx", "xls", "xlsx", "zip", "tar", "bz2", "xz", "zst",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PuzzleForm {
    Pairs,
    Drawn,
    Ron,
    Unequal,
    Sudoku,
    Csp,
}

impl PuzzleForm {
    pub const ALL: [Self; 6] = [Self::Pairs, Self::Drawn, Self::Ron, Self::Unequal, Self::Sudoku, Self::Csp];

    pub fn name(self) -> &'static str {
        match self {
            Self::Pairs => "pairs",
            Self::Drawn => "drawn",
            Self::Ron => "ron",
            Self::Unequal => "unequal",
            Self::Sudoku => "sudoku",
            Self::Csp => "csp",
        }
    }

    pub fn ending(self) -> &'static str {
        if matches!(self, Self::Ron | Self::Csp) { self.name() } else { "txt" }
    }

    /// The form that holds any problem of this kind.
    pub fn native(problem: &Problem) -> Self {
        if problem.board().is_some() { Self::Pairs } else { Self::Csp }
    }

    pub fn keeps_titles(self) -> bool {
        matches!(self, Self::Drawn | Self::Ron | Self::Csp)
    }

    /// The form that a file's name calls for, if it does.
    pub fn of_name(name: &str) -> Option<Self> {
        match Ending::of(name).kind.as_str() {
            "ron" => Some(Self::Ron),
            "csp" => Some(Self::Csp),
            "csv" => Some(Self::Pairs),
            _ => None,
        }
    }

    /// Refuses a name whose ending stands for another kind of file.
    pub fn check_name(self, name: &str) -> Result<(), String> {
        let kind = Ending::of(name).kind;
        if FOREIGN_ENDINGS.contains(&kind.as_str()) || Self::of_name(name).is_some_and(|form| form != self) {
            let usual = self.ending();
            return Err(format!("a puzzle written as {} is not a .{kind} file: end the name in .{usual}", self.name()));
        }
        Ok(())
    }

    /// The bytes to save under `name`: with commas for `.csv`, and packed for `.gz`.
    pub fn file(self, name: &str, reading: &FilePuzzles) -> Result<Vec<u8>, String> {
        self.check_name(name)?;
        let ending = Ending::of(name);
        let mut text = self.text(reading)?;
        if ending.kind == "csv" {
            text = text.replace(' ', ",");
        }
        if !ending.gzip {
            return Ok(text.into_bytes());
        }
        let mut encoder = GzEncoder::new(text.as_bytes(), Compression::default());
        let mut packed = Vec::new();
        encoder.read_to_end(&mut packed).map_err(|error| error.to_string())?;
        Ok(packed)
    }

    /// The text of puzzles that share a title.
    pub fn write(self, puzzles: &[Problem], title: Option<&str>) -> Result<String, String> {
        self.text(&FilePuzzles::of(puzzles.to_vec(), title.map(str::to_owned)))
    }

    fn text(self, reading: &FilePuzzles) -> Result<String, String> {
        let mut texts = Vec::new();
        for (index, problem) in reading.puzzles.iter().enumerate() {
            let puzzle =
                || problem.board().ok_or(format!("the {} form holds only a board: use csp or ron", self.name()));
            texts.push(match self {
                Self::Csp if index > 0 => {
                    return Err("the csp form holds one problem: choose it with --index".to_owned());
                }
                Self::Csp => csp_text(problem, reading.title_of(index)),
                Self::Ron => return Ok(puzzles_ron(reading)),
                Self::Drawn => kept_a_futoshiki(titled(drawn_text(puzzle()?)?, reading.title_of(index)), puzzle()?),
                // Other programs read these forms too, and expect a bare grid or ID.
                Self::Pairs => kept_a_futoshiki(pairs_text(puzzle()?), puzzle()?),
                Self::Unequal => unequal_id(puzzle()?)?,
                Self::Sudoku => sudoku_line(puzzle()?)?,
            });
        }
        Ok(if matches!(self, Self::Unequal | Self::Sudoku) {
            texts.concat()
        } else {
            texts.join(&format!("{SEPARATOR}\n"))
        })
    }
}

/// A Futoshiki that would read back as a Sudoku gets a first line that says it has no boxes.
fn kept_a_futoshiki(text: String, puzzle: &Puzzle) -> String {
    let has_boxes = |reading: FilePuzzles| reading.guesses.contains(&Guess::Boxes(true));
    let could_gain_boxes = puzzle.boxes().is_none() && as_sudoku(puzzle).is_some();
    if could_gain_boxes && read_puzzle_file(&text, Default::default()).is_ok_and(has_boxes) {
        format!("{NO_BOXES}\n{text}")
    } else {
        text
    }
}

/// A title that would not read back as one becomes a comment.
fn titled(picture: String, title: Option<&str>) -> String {
    let Some(title) = title.map(printable) else { return picture };
    let text = format!("{title}\n{picture}");
    match read_bytes(text.clone()) {
        Ok(FileContents::Puzzles { reading, .. }) if reading.title == Some(title) => text,
        _ => format!("# {text}"),
    }
}

/// What a name such as `set.ron.gz` promises.
pub(super) struct Ending {
    pub kind: String,
    pub gzip: bool,
}

impl Ending {
    pub fn of(name: &str) -> Self {
        let name = name.to_lowercase();
        let plain = name.strip_suffix(".gz").unwrap_or(&name);
        let kind = plain.rsplit_once('.').map_or("", |(_, kind)| kind);
        Self { kind: kind.to_owned(), gzip: plain.len() < name.len() }
    }
}
