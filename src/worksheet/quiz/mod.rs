//! A sheet as a question that a course system can mark: a table of gaps, each with a list to choose from.
//!
//! On paper, a student leaves blank what has not changed and stops at the last row. A gap that stood only where there
//! is something to write would give that away, so a quiz has a gap in every place, and some spare rows.

mod layout;
mod menu;

use super::{Exercise, Form, Prose, Role, SheetEntry, ShortQuestion};
use crate::random::Random;
use layout::{Layout, Place};
use menu::{AnswerKind, Menu, Subject};
use std::sync::Arc;

/// Moodle stores each gap as a question of its own, and a browser sends them all in one form.
const MOST_GAPS: usize = 600;
/// What a key calls the row of the short questions under the table.
const UNDER_THE_TABLE: &str = "end";

/// What stands before a gap, where a place has several.
#[derive(Clone, Debug)]
pub enum Lead {
    Nothing,
    /// The gap is for the value of the variable in the gap before it.
    Equals,
    /// The gap is for the members of a set within this span, such as "1 to 4".
    Among(String),
}

#[derive(Clone, Debug)]
pub struct Gap {
    /// Its column in the key, which tells it from every other gap of its row.
    pub column: String,
    pub lead: Lead,
    pub choices: Arc<[String]>,
    /// The index of the right choice.
    pub right: usize,
}

#[derive(Clone, Debug)]
pub enum QuizField {
    Printed(Prose),
    Gaps(Vec<Gap>),
}

#[derive(Clone, Debug)]
pub struct QuizRow {
    pub label: String,
    pub fields: Vec<QuizField>,
}

#[derive(Clone, Debug)]
pub struct QuizQuestion {
    pub rules: Vec<(String, Prose)>,
    /// The first stands over the labels of the rows.
    pub headings: Vec<String>,
    pub rows: Vec<QuizRow>,
    /// The short questions under the table, each with its prompt.
    pub totals: Vec<(String, Vec<Gap>)>,
}

/// One thing to fill in, as a spreadsheet lists it.
pub struct KeyLine {
    pub row: String,
    pub column: String,
    pub answer: String,
}

impl Form {
    pub fn check_for_quiz(self) -> Result<(), String> {
        if self == Self::Tree {
            return Err("a quiz cannot mark a drawing: use the form list, which asks for the same nodes".to_owned());
        }
        Ok(())
    }
}

impl QuizQuestion {
    /// A question for each sheet of a set.
    pub fn of_set(exercises: &[Exercise]) -> Result<Vec<Self>, String> {
        let longest = exercises.iter().map(Exercise::rows_with_spares).max().unwrap_or_default();
        let question = |(number, exercise): (u64, &Exercise)| {
            // The sheets share one length, unless that would make a short run's table mostly spare rows.
            let length = longest.min(2 * exercise.rows_with_spares());
            // Students can see the order of the choices, so it depends on neither the answers nor the seed of the set.
            Self::new(exercise, length, &mut Random::new(number))
                .map_err(|cause| if exercises.len() > 1 { format!("sheet {number}: {cause}") } else { cause })
        };
        (1..).zip(exercises).map(question).collect()
    }

    fn new(exercise: &Exercise, length: usize, random: &mut Random) -> Result<Self, String> {
        exercise.task.form.check_for_quiz()?;
        let layout = Layout::new(exercise, length);
        let mut menus: Vec<(usize, AnswerKind, Vec<Menu>)> = Vec::new();
        let mut gaps_of = |column: usize, heading: &str, asking: &AnswerKind, answer: Option<&SheetEntry>| {
            // The lists are the same all the way down a column, so that a student soon knows their way in them.
            let known = menus.iter().position(|(own, own_asking, _)| *own == column && own_asking == asking);
            if known.is_none() {
                menus.push((column, asking.clone(), asking.menus(exercise, random)?));
            }
            let (_, _, parts) = &menus[known.unwrap_or(menus.len() - 1)];
            parts.iter().map(|menu| menu.gap(heading, answer)).collect::<Result<Vec<Gap>, String>>()
        };

        let mut rows = Vec::new();
        for (label, places) in layout.rows {
            let mut fields = Vec::new();
            for (column, place) in (1..).zip(&places) {
                fields.push(match place {
                    Place::Printed(SheetEntry::Domains(domains)) => {
                        QuizField::Printed(exercise.domains(domains.iter().copied()))
                    }
                    Place::Printed(entry) => QuizField::Printed(menu::words(exercise, Some(entry)).into()),
                    Place::Asked(asking, answer) => {
                        QuizField::Gaps(gaps_of(column, &layout.headings[column], asking, answer.as_ref())?)
                    }
                });
            }
            rows.push(QuizRow { label, fields });
        }
        let mut totals = Vec::new();
        for ((question, answer), (prompt, _)) in exercise.key.totals.iter().zip(exercise.totals()) {
            let subject = match *question {
                ShortQuestion::AssignmentAt(_) => Subject::Assignment,
                ShortQuestion::FinalDomain(var) => Subject::Values(exercise.trace.csp().declared[var]),
                ShortQuestion::IsADomainEmpty => Subject::YesOrNo,
                ShortQuestion::BrokenInAll => Subject::Count(layout::ceiling_of_counts(exercise)),
                ShortQuestion::Assignments | ShortQuestion::Backtracks | ShortQuestion::Solutions => {
                    Subject::Count(length as u64)
                }
            };
            totals.push((prompt, gaps_of(0, &exercise.question(*question), &subject.or(&[]), Some(answer))?));
        }

        let question = Self { rules: layout.rules, headings: layout.headings, rows, totals };
        match question.gaps().count() {
            gaps if gaps > MOST_GAPS => Err(format!(
                "this quiz would have {gaps} gaps, and there is room for {MOST_GAPS}: ask for the first few, or set a \
                 smaller problem"
            )),
            _ => Ok(question),
        }
    }

    /// Every gap in reading order, with the label of its row.
    pub fn gaps(&self) -> impl Iterator<Item = (&str, &Gap)> {
        let in_table = self.rows.iter().flat_map(|row| {
            let gaps = row.fields.iter().flat_map(|field| match field {
                QuizField::Printed(_) => &[][..],
                QuizField::Gaps(gaps) => gaps,
            });
            gaps.map(|gap| (row.label.as_str(), gap))
        });
        in_table.chain(self.totals.iter().flat_map(|(_, gaps)| gaps).map(|gap| (UNDER_THE_TABLE, gap)))
    }

    pub fn key_lines(&self) -> Vec<KeyLine> {
        let line = |(row, gap): (&str, &Gap)| KeyLine {
            row: row.to_owned(),
            column: gap.column.clone(),
            answer: gap.choices[gap.right].clone(),
        };
        self.gaps().map(line).collect()
    }
}

impl Exercise {
    fn rows_with_spares(&self) -> usize {
        (self.key.rows.len() + 2).next_multiple_of(4)
    }

    /// Whether each row is about one variable, and starts with it. Otherwise each is a step of the run.
    fn has_a_row_for_each_variable(&self) -> bool {
        self.task.form == Form::Crossout || self.trace.is_local()
    }

    fn has_start_row(&self) -> bool {
        self.key.rows.first().is_some_and(|row| row[0].fact == SheetEntry::Start)
    }

    fn row_label(&self, index: usize) -> String {
        if self.has_a_row_for_each_variable() {
            self.words(&self.key.rows[index][0].fact)
        } else {
            (index + 1 - usize::from(self.has_start_row())).to_string()
        }
    }

    /// What is to be filled in on paper.
    pub fn key_lines(&self) -> Vec<KeyLine> {
        let mut lines = Vec::new();
        for (index, items) in self.key.rows.iter().enumerate() {
            for (item, heading) in items.iter().zip(&self.key.headings).filter(|(item, _)| item.role == Role::Asked) {
                let answer = menu::words(self, Some(&item.fact));
                lines.push(KeyLine { row: self.row_label(index), column: heading.clone(), answer });
            }
        }
        lines.extend(self.key.totals.iter().map(|(question, answer)| KeyLine {
            row: UNDER_THE_TABLE.to_owned(),
            column: self.question(*question),
            answer: menu::words(self, Some(answer)),
        }));
        lines
    }
}
