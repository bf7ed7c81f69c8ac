//! A key as typed rows. Every sheet, printed key and quiz is made from these.

use crate::csp::{DirectedArc, Domain, Value, Var};

/// What stands in one place of a sheet or its key.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SheetEntry {
    /// The row before any assignment.
    Start,
    Assignment(Var, Value),
    Variables(Vec<Var>),
    Domain(Domain),
    Domains(Vec<(Var, Domain)>),
    /// The variable has a value, and so no domain.
    Assigned,
    /// The value that the sheet gives to the variable.
    Holds(Value),
    /// Values that the sheet prints, and those of them that are to be crossed out.
    Crossout {
        printed: Domain,
        struck: Domain,
    },
    DeadEnd(bool),
    YesOrNo(bool),
    Count(u64),
    Arcs(Vec<DirectedArc>),
    Removed(Domain),
    WipeOut,
    /// The rules of the sheet allow more than one answer here.
    Undetermined,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// On the sheet as well as on the key.
    Printed,
    /// The student must give it.
    Asked,
    /// On the key alone, as a help in marking.
    Unasked,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Item {
    pub fact: SheetEntry,
    pub role: Role,
}

impl SheetEntry {
    pub(super) fn printed(self) -> Item {
        Item { fact: self, role: Role::Printed }
    }

    pub(super) fn asked(self) -> Item {
        self.asked_if(true)
    }

    pub(super) fn asked_if(self, is_asked: bool) -> Item {
        Item { fact: self, role: if is_asked { Role::Asked } else { Role::Unasked } }
    }
}

/// What is asked under the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ShortQuestion {
    Assignments,
    Backtracks,
    Solutions,
    /// Which assignment is made at this depth.
    AssignmentAt(usize),
    FinalDomain(Var),
    IsADomainEmpty,
    BrokenInAll,
}

#[derive(Clone, Debug, Default)]
pub struct Key {
    pub headings: Vec<String>,
    pub rows: Vec<Vec<Item>>,
    /// Whether the student must find out how many rows there are.
    pub is_open_ended: bool,
    /// Short questions under the table, with their answers.
    pub totals: Vec<(ShortQuestion, SheetEntry)>,
}

impl Key {
    pub(super) fn new(headings: &[&str], rows: Vec<Vec<Item>>) -> Self {
        Self { headings: headings.iter().map(|&heading| heading.to_owned()).collect(), rows, ..Self::default() }
    }

    /// Prints the answers of the first rows on the sheet, to show how an answer is written.
    pub(super) fn work_first_rows(&mut self, count: usize) {
        for item in self.rows.iter_mut().take(count).flatten() {
            if item.role == Role::Asked {
                item.role = Role::Printed;
            }
        }
    }
}
