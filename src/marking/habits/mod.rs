//! The ways in which correct solvers differ.
//!
//! A log is correct if it is so under some set of habits. Marking does not try every set: the `Kind` of a habit says
//! when it is considered. To add a habit, write its `Definition` in a file of its own, and list it in `habits!` below.

mod assigns_singles;
mod degree_by_neighbours;
mod degree_by_signs;
mod degree_static;
mod does_more;
mod givens_as_variables;
mod leaves_singles;
mod no_prunes;
mod no_set_up;
mod overwrites;
mod set;
mod tests_first;

pub use set::Habits;

use super::expectation::Expectation;
use super::judge::{Judge, SearchRules};
use super::ordering::Degree;
use super::verdict::Mistake;
use crate::csp::Csp;
use crate::files::Said;
use crate::trace::Position;

/// Declares `Habit` from one list, so that no habit can be left out of `Habit::ALL`.
macro_rules! habits {
    ($($habit:ident => $file:ident,)*) => {
        /// The order of the variants breaks ties between sets of habits.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Habit {
            $($habit,)*
        }

        impl Habit {
            pub const ALL: [Self; [$(Self::$habit),*].len()] = [$(Self::$habit),*];

            fn definition(self) -> &'static Definition {
                match self {
                    $(Self::$habit => &$file::DEFINITION,)*
                }
            }
        }
    };
}

habits! {
    GivensAsVariables => givens_as_variables,
    TestsFirst => tests_first,
    Overwrites => overwrites,
    DegreeByNeighbours => degree_by_neighbours,
    DegreeStatic => degree_static,
    DegreeBySigns => degree_by_signs,
    NoPrunes => no_prunes,
    LeavesSingles => leaves_singles,
    AssignsSingles => assigns_singles,
    NoSetUp => no_set_up,
    DoesMore => does_more,
}

struct Definition {
    /// The name that `check` reports.
    name: &'static str,
    /// The words that follow "a solver that".
    in_words: &'static str,
    /// Whether the habit could make any difference to a log of this problem under this expectation.
    matters: fn(&Csp, Expectation) -> bool,
    kind: Kind,
}

/// What a habit changes, which decides when marking considers it.
#[derive(Clone, Copy)]
pub(super) enum Kind {
    /// The solver starts from another board, so its log is judged separately from the first line.
    Starting,
    /// The solver leaves lines out, and the normaliser puts them back. The habit is taken up at the first such line.
    Printing {
        /// The lines that were left out just before this one.
        omitted_before: fn(Said, &Position) -> Vec<Said>,
        /// The lines that were left out at the end of the log.
        omitted_at_end: fn(&Position) -> Vec<Said>,
    },
    /// The solver counts a variable's degree in its own way. One judge holds all such habits, and drops each at the
    /// first choice that it does not explain. They exclude each other.
    Choosing(Degree),
    /// The solver searches by other rules. A copy of the judge takes the habit up only where the log would otherwise
    /// fail.
    Searching {
        change_rules: fn(&mut SearchRules),
        could_excuse: fn(Setback) -> bool,
        /// Whether no solver with the habit would print this line next. The habit holds for the whole log, so it
        /// cannot be taken up after such a line.
        is_ruled_out_by: fn(&Judge, Said) -> bool,
    },
    /// The solver infers, or reports what it infers, in its own way. That changes what earlier lines mean, so where the
    /// log would otherwise fail, it is judged again from its first line. These habits never pass a weaker search.
    Inferring {
        change_rules: fn(&mut SearchRules),
        could_excuse: fn(&Judge, Setback) -> bool,
        /// Whether no solver with the habit would print this line next. That is no fault of the log.
        is_ruled_out_by: fn(&Judge, Said) -> bool,
    },
}

/// Why a log fails under the habits that have been assumed so far.
#[derive(Clone, Copy)]
pub(super) enum Setback<'a> {
    Refused(&'a Mistake),
    Incomplete,
}

impl Habit {
    pub fn name(self) -> &'static str {
        self.definition().name
    }

    /// The words that follow "a solver that".
    pub fn in_words(self) -> &'static str {
        self.definition().in_words
    }

    pub(super) fn kind(self) -> Kind {
        self.definition().kind
    }

    pub(super) fn is_of_inferring(self) -> bool {
        matches!(self.kind(), Kind::Inferring { .. })
    }

    pub(super) fn matters(self, csp: &Csp, expectation: Expectation) -> bool {
        (self.definition().matters)(csp, expectation)
    }
}
