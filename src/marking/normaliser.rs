//! Puts back the lines that a solver's habits of printing leave out, so that the judge sees one kind of log.

use super::habits::{Habit, Kind};
use crate::files::Said;
use crate::trace::Position;

#[derive(Clone, Default)]
pub struct Normaliser {
    /// The habits of printing that the log has shown so far.
    habits: Vec<Habit>,
}

impl Normaliser {
    pub fn habits(&self) -> &[Habit] {
        &self.habits
    }

    /// Takes up one of the `possible` habits, if it says that lines were left out before this one.
    /// Returns whether there was such a habit.
    pub fn take_up_a_habit(&mut self, possible: &[Habit], said: Said, board: &Position) -> bool {
        for &habit in possible {
            if !self.habits.contains(&habit) && !omitted_before(habit, said, board).is_empty() {
                self.habits.push(habit);
                return true;
            }
        }
        false
    }

    /// The lines that were left out just before this one.
    pub fn omitted_before(&self, said: Said, board: &Position) -> Vec<Said> {
        self.habits.iter().flat_map(|&habit| omitted_before(habit, said, board)).collect()
    }

    /// The lines that were left out at the end of the log.
    pub fn omitted_at_end(&self, board: &Position) -> Vec<Said> {
        let mut lines = Vec::new();
        for habit in &self.habits {
            if let Kind::Printing { omitted_at_end, .. } = habit.kind() {
                lines.extend(omitted_at_end(board));
            }
        }
        lines
    }
}

fn omitted_before(habit: Habit, said: Said, board: &Position) -> Vec<Said> {
    match habit.kind() {
        Kind::Printing { omitted_before, .. } => omitted_before(said, board),
        Kind::Starting | Kind::Choosing(_) | Kind::Searching { .. } | Kind::Inferring { .. } => Vec::new(),
    }
}
