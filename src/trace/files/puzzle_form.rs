//! The forms in which puzzles are written.

use super::schema::puzzles_ron;
use crate::input::printable;
use crate::puzzle::Puzzle;
use crate::puzzle::formats::{self, SEPARATOR, drawn_text, pairs_text, unequal_id};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PuzzleForm {
    Pairs,
    Drawn,
    Ron,
    Unequal,
}

impl PuzzleForm {
    pub const ALL: [Self; 4] = [Self::Pairs, Self::Drawn, Self::Ron, Self::Unequal];

    pub fn name(self) -> &'static str {
        ["pairs", "drawn", "ron", "unequal"][self as usize]
    }

    /// The form that a file's name suggests.
    pub fn of_name(name: &str) -> Self {
        if name.to_lowercase().ends_with(".ron") { Self::Ron } else { Self::Pairs }
    }

    pub fn write(self, puzzles: &[Puzzle], title: Option<&str>) -> Result<String, String> {
        type Writer = fn(&Puzzle) -> Result<String, String>;
        let (one, between): (Writer, _) = match self {
            Self::Ron => return Ok(puzzles_ron(puzzles, title)),
            Self::Pairs => (|puzzle| Ok(pairs_text(puzzle)), format!("{SEPARATOR}\n")),
            Self::Drawn => (drawn_text, format!("{SEPARATOR}\n")),
            Self::Unequal => (unequal_id, String::new()),
        };
        let body = puzzles.iter().map(one).collect::<Result<Vec<_>, _>>()?.join(&between);
        // Other programs read these forms too, and expect a bare grid or ID.
        let Some(title) = title.map(printable).filter(|_| self == Self::Drawn) else { return Ok(body) };
        let titled = format!("{title}\n{body}");
        let reads_back =
            formats::read(&titled, Default::default()).is_ok_and(|reading| reading.title.as_ref() == Some(&title));
        Ok(
            if reads_back
                && !super::log_reader::is_log(titled.as_bytes())
                && !super::ron_reader::is_ron(titled.as_bytes())
            {
                titled
            } else {
                format!("# {titled}")
            },
        )
    }
}
