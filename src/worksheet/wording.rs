//! A key's facts in the words of its problem.

use super::Prose;
use super::{Exercise, Item, Role, SheetEntry};
use crate::csp::{DirectedArc, Domain, Var};
use crate::words::join;

/// One place of a table, as it is printed.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum PrintedField {
    /// On the sheet as well as on the key.
    Printed(String),
    /// On the key alone. One that the student need not write is faint.
    Answer { text: String, is_asked: bool },
    /// Printed values. The key strikes those that are marked.
    Values(Vec<(String, bool)>),
}

impl PrintedField {
    pub fn text(&self) -> String {
        match self {
            Self::Printed(text) | Self::Answer { text, .. } => text.clone(),
            Self::Values(values) => join(values.iter().map(|(text, _)| text), "  "),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct PrintedTable {
    pub headings: Vec<String>,
    pub rows: Vec<Vec<PrintedField>>,
    /// Blank rows on the sheet, so that its length gives nothing away.
    pub spare: usize,
}

impl Exercise {
    pub fn grid(&self) -> PrintedTable {
        let rows: Vec<Vec<PrintedField>> =
            self.key.rows.iter().map(|row| row.iter().map(|item| self.field(item)).collect()).collect();
        let spare = if self.key.is_open_ended { (rows.len() + 2).next_multiple_of(4) - rows.len() } else { 0 };
        PrintedTable { headings: self.key.headings.clone(), rows, spare }
    }

    /// The short questions, with their answers.
    pub fn totals(&self) -> Vec<(String, String)> {
        self.key.totals.iter().map(|(question, answer)| (question.clone(), self.words(answer))).collect()
    }

    /// What the student writes in each place of the table. One student can copy from another only if these are equal.
    pub fn answers(&self) -> Vec<Vec<Option<PrintedField>>> {
        let answer = |item: &Item| (item.role == Role::Asked).then(|| self.field(item));
        self.key.rows.iter().map(|row| row.iter().map(answer).collect()).collect()
    }

    fn field(&self, Item { fact, role }: &Item) -> PrintedField {
        match (fact, role) {
            (&SheetEntry::Crossout { printed, struck }, _) => {
                let value = |value| (self.trace.problem.value(value), struck.contains(value));
                PrintedField::Values(printed.into_iter().map(value).collect())
            }
            (_, Role::Printed) => PrintedField::Printed(self.words(fact)),
            _ => PrintedField::Answer { text: self.words(fact), is_asked: *role == Role::Asked },
        }
    }

    pub(super) fn words(&self, fact: &SheetEntry) -> String {
        let problem = &self.trace.problem;
        match fact {
            SheetEntry::Start => "start".to_owned(),
            SheetEntry::Assignment(var, value) => problem.assignment(*var, *value),
            SheetEntry::Variables(vars) => join(problem.names(vars.iter().copied()), ", "),
            SheetEntry::Domain(values) => self.domain(*values),
            SheetEntry::Domains(domains) => self.domains(domains.iter().copied()).to_string(),
            SheetEntry::Assigned => "–".to_owned(),
            SheetEntry::Holds(value) => format!("= {}", problem.value(*value)),
            SheetEntry::Crossout { printed, struck } => self.domain(*printed - *struck),
            SheetEntry::DeadEnd(true) | SheetEntry::YesOrNo(true) => "yes".to_owned(),
            SheetEntry::YesOrNo(false) => "no".to_owned(),
            SheetEntry::DeadEnd(false) | SheetEntry::Undetermined => String::new(),
            SheetEntry::Count(count) => count.to_string(),
            SheetEntry::Arcs(arcs) if arcs.is_empty() => "–".to_owned(),
            SheetEntry::Arcs(arcs) => join(arcs.iter().map(|&arc| self.arc(arc)), "; "),
            SheetEntry::Removed(values) if values.is_empty() => "–".to_owned(),
            SheetEntry::Removed(values) => join(problem.values(*values), ", "),
            SheetEntry::WipeOut => "wipe-out".to_owned(),
        }
    }

    pub(super) fn domain(&self, values: Domain) -> String {
        let problem = &self.trace.problem;
        let are_numbers = problem.values(self.trace.csp().values).all(|value| value.parse::<i64>().is_ok());
        if values.is_empty() {
            "∅".to_owned()
        } else {
            join(problem.values(values), if are_numbers { " " } else { ", " })
        }
    }

    /// As in "A: 1 2; B: 3".
    pub(super) fn domains(&self, domains: impl Iterator<Item = (Var, Domain)>) -> Prose {
        Prose::list(domains.map(|(var, values)| format!("{}: {}", self.trace.problem.name(var), self.domain(values))))
    }

    pub(super) fn arc(&self, arc: DirectedArc) -> String {
        self.trace.problem.arc(&self.trace.network, arc)
    }
}
