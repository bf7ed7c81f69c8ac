//! A key's facts in the words of its problem.

use super::Prose;
use super::{Exercise, Item, Role, SheetEntry, ShortQuestion};
use crate::csp::{DirectedArc, Domain, Var};
use crate::words::join;

/// One place of a table, as it is printed.
#[derive(Clone, Debug, PartialEq, Eq)]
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

    /// The short questions, each as it stands before its answer, with that answer.
    pub fn totals(&self) -> Vec<(String, String)> {
        let prompt = |question| {
            let mark = if question == ShortQuestion::IsADomainEmpty { '?' } else { ':' };
            format!("{}{mark}", self.question(question))
        };
        self.key.totals.iter().map(|(question, answer)| (prompt(*question), self.words(answer))).collect()
    }

    /// The words of a short question, without the mark that ends it.
    pub fn question(&self, question: ShortQuestion) -> String {
        match question {
            ShortQuestion::Assignments => "Assignments".to_owned(),
            ShortQuestion::Backtracks => "Backtracks".to_owned(),
            ShortQuestion::Solutions => "Solutions".to_owned(),
            ShortQuestion::BrokenInAll => "Broken in all".to_owned(),
            ShortQuestion::AssignmentAt(depth) => format!("Assignment {depth}"),
            ShortQuestion::FinalDomain(var) => format!("{} at the end", self.trace.problem.name(var)),
            ShortQuestion::IsADomainEmpty => "Is a domain empty at the end".to_owned(),
        }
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
        let are_numbers = problem.are_numbers(self.trace.csp().values);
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
