//! Fills in one column of Canvas's gradebook or of Moodle's grading worksheet.

use super::names::{is_number, letters_of};
use super::owner::System;
use super::roster::{Roster, is_points_row};
use crate::input::InputError;
use crate::words::alternatives;

/// What Canvas writes for a student who is excused, or to whom the work was not set.
const EXEMPTIONS: [&str; 2] = ["EX", "N/A"];

pub struct Gradebook {
    pub roster: Roster,
    column: usize,
    pub points: f64,
    has_decimal_commas: bool,
}

pub struct FilledGradebook {
    pub bytes: Vec<u8>,
    pub written: usize,
    /// The students whose earlier grade was another, by their index in the roster.
    pub changed: Vec<usize>,
    /// The students who keep their exemption.
    pub exempt: Vec<usize>,
}

/// The title in a heading such as `Lab 2 (5071)`, which is how Canvas heads an assignment.
fn assignment_in(heading: &str) -> Option<&str> {
    let (title, id) = heading.strip_suffix(')')?.rsplit_once('(')?;
    is_number(id).then_some(title.trim())
}

fn number_in(cell: &str) -> Option<f64> {
    cell.replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite())
}

fn column_of(roster: &Roster, wanted: Option<&str>) -> Result<usize, InputError> {
    let row = &roster.sheet.rows[roster.headings];
    let all_that = |test: &dyn Fn(&str) -> bool| -> Vec<usize> {
        (0..row.cells.len()).filter(|&column| test(row.cell(column))).collect()
    };
    let usual = all_that(&|heading| assignment_in(heading).is_some() || letters_of(heading) == "grade");
    let found = match wanted.map(|wanted| super::names::tidy(wanted).to_lowercase()) {
        Some(wanted) => all_that(&|heading| {
            let heading = heading.to_lowercase();
            heading == wanted || assignment_in(&heading) == Some(&wanted)
        }),
        None => usual.clone(),
    };
    if let [only] = found[..] {
        return Ok(only);
    }
    let offered = if usual.is_empty() { all_that(&|heading| !heading.is_empty()) } else { usual };
    let offered = alternatives(offered.iter().map(|&column| format!("\"{}\"", row.cell(column))));
    let missing = match wanted {
        Some(wanted) if found.is_empty() => format!("no column is headed \"{wanted}\", so "),
        _ => String::new(),
    };
    Err(InputError::at(row.line, format!("{missing}say with --column which column to fill in: {offered}")))
}

/// The cell that states the full marks.
fn full_marks(roster: &Roster, column: usize) -> &str {
    let rows = &roster.sheet.rows;
    let first_student = roster.students[0].row;
    if roster.system == Some(System::Moodle) {
        let named = rows[roster.headings].cells.iter().position(|heading| letters_of(heading) == "maximumgrade");
        return rows[first_student].cell(named.unwrap_or(column + 1));
    }
    rows.iter().find(|row| is_points_row(row)).map_or("", |row| row.cell(column))
}

impl Gradebook {
    /// `column` is the heading to fill in under, and `points` the full marks. Each is needed only if the file leaves
    /// it open.
    pub fn new(roster: Roster, column: Option<&str>, points: Option<f64>) -> Result<Self, InputError> {
        let column = column_of(&roster, column)?;
        let stated = full_marks(&roster, column);
        // The comma of 1,000 may be of either kind.
        let is_ambiguous = stated.rsplit_once(',').is_some_and(|(_, after)| after.len() == 3);
        let points = points.or(if is_ambiguous { None } else { number_in(stated) });
        let Some(points) = points.filter(|&points| points > 0.0 && points.is_finite()) else {
            return Err(InputError::new("the full marks are not stated as a number above 0: give them with --points"));
        };
        let has_decimal_commas =
            !stated.contains('.') && (stated.contains(',') && !is_ambiguous || roster.sheet.delimiter == b';');
        Ok(Self { roster, column, points, has_decimal_commas })
    }

    pub fn heading(&self) -> &str {
        self.roster.sheet.rows[self.roster.headings].cell(self.column)
    }

    /// `scores` has an entry for each student of the roster. One with no score keeps the cell as it is.
    pub fn filled(&self, scores: &[Option<f64>]) -> FilledGradebook {
        let mut numbers = Vec::new();
        let mut changed = Vec::new();
        let mut exempt = Vec::new();
        for (index, (student, score)) in self.roster.students.iter().zip(scores).enumerate() {
            let Some(score) = score else { continue };
            let old = self.roster.sheet.rows[student.row].cell(self.column);
            if EXEMPTIONS.iter().any(|exemption| exemption.eq_ignore_ascii_case(old)) {
                exempt.push(index);
                continue;
            }
            let grade = format!("{:.2}", score * self.points);
            // Moodle writes a dash where there is no grade yet.
            if !old.is_empty() && old != "-" && number_in(old) != number_in(&grade) {
                changed.push(index);
            }
            numbers.push((student.row, if self.has_decimal_commas { grade.replace('.', ",") } else { grade }));
        }
        let bytes = self.roster.sheet.with_numbers(self.column, &numbers);
        FilledGradebook { bytes, written: numbers.len(), changed, exempt }
    }
}
