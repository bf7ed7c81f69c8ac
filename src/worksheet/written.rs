//! A sheet's answers in a form that can be compared with those of a sheet on another problem.
//!
//! A `SheetEntry` numbers its variables and values within one problem, so here they go by the problem's own names.

use super::{Exercise, Item, Role, SheetEntry};
use crate::csp::{Domain, Var};

/// One thing that a student writes.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Written {
    Variable(String),
    Value(String),
    CrossedOut(String),
    Arc(String),
    EmptyDomain,
    Assigned,
    YesOrNo(bool),
    Count(u64),
    WipeOut,
}

/// What is written in each place of each row. A place that is not asked for has `None`.
pub(super) type WrittenRows = Vec<Vec<Option<Vec<Written>>>>;

impl Exercise {
    /// One student can copy from another only if these are equal.
    pub(super) fn answers(&self) -> WrittenRows {
        let answer = |item: &Item| (item.role == Role::Asked).then(|| self.written(&item.fact));
        self.key.rows.iter().map(|row| row.iter().map(answer).collect()).collect()
    }

    fn written(&self, fact: &SheetEntry) -> Vec<Written> {
        let problem = &self.trace.problem;
        let variable = |var: Var| Written::Variable(problem.name(var));
        let values = |values: Domain| problem.values(values).map(Written::Value);
        match *fact {
            SheetEntry::Start | SheetEntry::Undetermined | SheetEntry::DeadEnd(false) => Vec::new(),
            SheetEntry::Assignment(var, value) => vec![variable(var), Written::Value(problem.value(value))],
            SheetEntry::Variables(ref vars) => vars.iter().copied().map(variable).collect(),
            SheetEntry::Domain(domain) if domain.is_empty() => vec![Written::EmptyDomain],
            SheetEntry::Domain(domain) | SheetEntry::Removed(domain) => values(domain).collect(),
            SheetEntry::Domains(ref domains) => {
                domains.iter().flat_map(|&(var, domain)| [variable(var)].into_iter().chain(values(domain))).collect()
            }
            SheetEntry::Assigned => vec![Written::Assigned],
            SheetEntry::Holds(value) => vec![Written::Assigned, Written::Value(problem.value(value))],
            SheetEntry::Crossout { printed, struck } => {
                values(printed - struck).chain(problem.values(printed & struck).map(Written::CrossedOut)).collect()
            }
            SheetEntry::DeadEnd(true) => vec![Written::YesOrNo(true)],
            SheetEntry::YesOrNo(answer) => vec![Written::YesOrNo(answer)],
            SheetEntry::Count(count) => vec![Written::Count(count)],
            SheetEntry::Arcs(ref arcs) => arcs.iter().map(|&arc| Written::Arc(self.arc(arc))).collect(),
            SheetEntry::WipeOut => vec![Written::WipeOut],
        }
    }
}
