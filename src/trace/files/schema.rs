//! The header of a RON file.

use crate::puzzle::formats::Reading;
use crate::puzzle::{Boxes, Cell, Grid, Puzzle, Sign, Value, checked_size};
use crate::words::join;
use serde::{Deserialize, Serialize};

/// The newest. Version 2 adds the Sudoku, and a file that needs no more than version 1 is written as that.
pub const VERSION: u64 = 2;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Problem {
    Futoshiki {
        size: i64,
        givens: Vec<Vec<usize>>,
        less: Vec<(Cell, Cell)>,
    },
    Sudoku {
        size: i64,
        boxes: (i64, i64),
        givens: Vec<Vec<usize>>,
        #[serde(default)]
        less: Vec<(Cell, Cell)>,
    },
}

impl Problem {
    pub fn into_puzzle(self) -> Result<Puzzle, String> {
        let (size, boxes, givens, less) = match self {
            Self::Futoshiki { size, givens, less } => (size, None, givens, less),
            Self::Sudoku { size, boxes, givens, less } => (size, Some(boxes), givens, less),
        };
        let size = checked_size(size)?;
        let boxes = boxes.map(|(height, width)| Boxes::new(height, width, size)).transpose()?;
        if givens.len() != size || givens.iter().any(|row| row.len() != size) {
            return Err(format!("the givens must be {size} rows of {size} values"));
        }
        if let Some(value) = givens.iter().flatten().find(|&&value| value > size) {
            return Err(format!("the given {value} does not fit a {size}×{size} board"));
        }
        if let Some((a, b)) = less.iter().find(|(a, b)| a == b || !a.is_on(size) || !b.is_on(size)) {
            return Err(format!("the sign {a} < {b} does not join two cells of the board"));
        }
        let givens = Grid::from_fn(size, |cell| Value::new(givens[cell.row()][cell.column()], size));
        Ok(Puzzle::new(givens, less.into_iter().map(|(less, greater)| Sign { less, greater }).collect())
            .with_boxes(boxes))
    }
}

/// A value as RON on one line.
pub fn inline(value: &impl Serialize) -> String {
    let style = ron::ser::PrettyConfig::new().depth_limit(0).new_line("\n");
    ron::ser::to_string_pretty(value, style).expect("plain data always serialises")
}

/// One row of givens and one sign a line, so that a diff shows what changed.
pub fn problem_text(puzzle: &Puzzle, indent: &str) -> String {
    let rows = puzzle.given_rows().into_iter().map(|row| format!("        {},", inline(&row)));
    let signs = puzzle.signs().iter().map(|sign| format!("        {},", inline(&(sign.less, sign.greater))));
    let mut lines = vec![format!("{}(", puzzle.kind()), format!("    size: {},", puzzle.size())];
    lines.extend(puzzle.boxes().map(|Boxes { height, width }| format!("    boxes: ({height}, {width}),")));
    lines.push("    givens: [".to_owned());
    lines.extend(rows);
    lines.extend(["    ],", "    less: ["].map(str::to_owned));
    lines.extend(signs);
    lines.extend(["    ],", ")"].map(str::to_owned));
    join(lines, &format!("\n{indent}"))
}

fn clipped(title: &str) -> String {
    title.chars().take(crate::trace::MAX_NOTE).collect()
}

/// The start of every RON file.
pub fn opening(puzzles: &[Puzzle], title: Option<&str>) -> String {
    let version = if puzzles.iter().any(|puzzle| puzzle.boxes().is_some()) { VERSION } else { 1 };
    let title = title.map_or(String::new(), |title| format!("    title: {},\n", inline(&clipped(title))));
    format!("(\n    version: {version},\n{title}")
}

/// A RON file of puzzles with no run.
pub fn puzzles_ron(reading: &Reading) -> String {
    let puzzles = &reading.puzzles;
    let body = match &puzzles[..] {
        [only] => format!("problem: {}", problem_text(only, "    ")),
        _ => {
            let items = puzzles.iter().map(|puzzle| format!("        {},\n", problem_text(puzzle, "        ")));
            format!("problems: [\n{}    ]", items.collect::<String>())
        }
    };
    let titles: Vec<_> = (0..puzzles.len()).map(|index| reading.title_of(index)).collect();
    if titles.iter().all(|&title| title == reading.title_of(0)) {
        return format!("{}    {body},\n)\n", opening(puzzles, reading.title_of(0)));
    }
    let titles: String = titles.iter().map(|title| format!("        {},\n", inline(&title.map(clipped)))).collect();
    format!("{}    titles: [\n{titles}    ],\n    {body},\n)\n", opening(puzzles, None))
}
