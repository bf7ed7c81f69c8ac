//! A set of habits.

use super::Habit;
use std::cmp::Reverse;

/// For each of `Habit::ALL` in turn, whether the set holds it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Habits([bool; Habit::ALL.len()]);

impl Default for Habits {
    fn default() -> Self {
        Self([false; Habit::ALL.len()])
    }
}

impl Habits {
    pub fn has(self, habit: Habit) -> bool {
        self.iter().any(|held| held == habit)
    }

    pub fn with(self, habit: Habit) -> Self {
        Self(Habit::ALL.map(|other| other == habit || self.has(other)))
    }

    pub fn iter(self) -> impl Iterator<Item = Habit> {
        Habit::ALL.into_iter().zip(self.0).filter_map(|(habit, is_held)| is_held.then_some(habit))
    }

    pub(in crate::marking) fn has_one_of_inferring(self) -> bool {
        self.iter().any(Habit::is_of_inferring)
    }

    /// Of two sets that explain a log equally well, the one of lower rank is reported. If the log assigns a given,
    /// that is the set with `givens-as-variables`. Next it is the smaller set, and then the one with earlier habits.
    pub(in crate::marking) fn rank(self, assigns_a_given: bool) -> impl Ord + use<> {
        let leaves_a_given_unexplained = assigns_a_given && !self.has(Habit::GivensAsVariables);
        (leaves_a_given_unexplained, self.iter().count(), Reverse(self.0))
    }
}
