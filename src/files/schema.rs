//! The header of a RON file.

use crate::csp::Value;
use crate::problem::formats::FilePuzzles;
use crate::problem::{Boxes, Cell, Grid, Problem, Puzzle, Sign, Typed, checked_size};
use crate::words::join;
use serde::{Deserialize, Deserializer, Serialize};

/// The newest version of the format. Version 2 adds more strategies, and every kind of problem but the Futoshiki.
/// Version 3 reads typed text by today's rules, and adds the strategy words and fields that release 1.1 lacks.
/// A file has the lowest version that it needs, so that older programs can open it.
pub const VERSION: u64 = 3;
/// The last version whose typed text is in the notation of release 1.1.
const OLD_NOTATION: u64 = 2;

#[derive(Deserialize)]
#[serde(rename = "Problem", deny_unknown_fields)]
pub enum WrittenProblem {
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
    Queens {
        size: i64,
    },
    Typed {
        lines: Vec<String>,
    },
}

impl WrittenProblem {
    /// `version` is that of the file.
    pub fn read(self, version: u64) -> Result<Problem, String> {
        let (size, boxes, givens, less) = match self {
            Self::Futoshiki { size, givens, less } => (size, None, givens, less),
            Self::Sudoku { size, boxes, givens, less } => (size, Some(boxes), givens, less),
            Self::Queens { size } => return Problem::queens(size),
            Self::Typed { lines } => {
                let parse = if version <= OLD_NOTATION { Typed::parse_old } else { Typed::parse };
                return parse(&(lines.join("\n") + "\n"))
                    .map(Problem::from)
                    .map_err(|error| format!("in the problem, {error}"));
            }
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
            .with_boxes(boxes)
            .into())
    }
}

/// A value as RON on one line.
pub fn inline(value: &impl Serialize) -> String {
    let style = ron::ser::PrettyConfig::new().depth_limit(0).new_line("\n");
    ron::ser::to_string_pretty(value, style).expect("plain data always serialises")
}

pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Other programs hold an optional field as an `Option`, which serde writes as `Some(..)` or `None`.
pub fn or_default<'de, D: Deserializer<'de>, T: Default + Deserialize<'de>>(field: D) -> Result<T, D::Error> {
    Ok(Option::deserialize(field)?.unwrap_or_default())
}

/// A row of givens, a sign or a statement has a line to itself, so that a diff shows what changed.
pub fn problem_text(problem: &Problem, indent: &str) -> String {
    let lines = match problem {
        Problem::Board(puzzle) => board_lines(puzzle),
        Problem::Queens(_) => vec![format!("Queens(size: {})", problem.size())],
        Problem::Typed(typed) => {
            let lines = typed.text.lines().map(|line| format!("    {},", inline(&line)));
            ["Typed(lines: [".to_owned()].into_iter().chain(lines).chain(["])".to_owned()]).collect()
        }
    };
    join(lines, &format!("\n{indent}"))
}

fn board_lines(puzzle: &Puzzle) -> Vec<String> {
    let rows = puzzle.given_rows().into_iter().map(|row| format!("        {},", inline(&row)));
    let signs = puzzle.signs().iter().map(|sign| format!("        {},", inline(&(sign.less, sign.greater))));
    let mut lines = vec![format!("{}(", puzzle.kind()), format!("    size: {},", puzzle.size())];
    lines.extend(puzzle.boxes().map(|Boxes { height, width }| format!("    boxes: ({height}, {width}),")));
    lines.push("    givens: [".to_owned());
    lines.extend(rows);
    lines.extend(["    ],", "    less: ["].map(str::to_owned));
    lines.extend(signs);
    lines.extend(["    ],", ")"].map(str::to_owned));
    lines
}

fn clipped(title: &str) -> String {
    title.chars().take(crate::trace::MAX_NOTE).collect()
}

/// The start of every RON file. `least_version` is what the rest of the file needs, apart from its problems.
pub fn opening(puzzles: &[Problem], title: Option<&str>, least_version: u64) -> String {
    let version: u64 = if puzzles.iter().any(|problem| matches!(problem, Problem::Typed(_))) {
        VERSION
    } else if puzzles.iter().any(|problem| problem.board().is_none_or(|puzzle| puzzle.boxes().is_some())) {
        2
    } else {
        1
    };
    let version = version.max(least_version);
    let title = title.map_or(String::new(), |title| format!("    title: {},\n", inline(&clipped(title))));
    format!("(\n    version: {version},\n{title}")
}

/// A RON file of puzzles with no run.
pub fn puzzles_ron(reading: &FilePuzzles) -> String {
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
        return format!("{}    {body},\n)\n", opening(puzzles, reading.title_of(0), 1));
    }
    let titles: String = titles.iter().map(|title| format!("        {},\n", inline(&title.map(clipped)))).collect();
    format!("{}    titles: [\n{titles}    ],\n    {body},\n)\n", opening(puzzles, None, 1))
}
