//! The lists that gaps offer. A list is made from the problem alone, and holds every answer that could be given.

use super::{Gap, Lead};
use crate::csp::{Domain, Var};
use crate::random::Random;
use crate::worksheet::{Exercise, SheetEntry};
use std::collections::HashSet;
use std::sync::Arc;

/// A list offers every subset of this many values or variables. A larger set is asked for in several gaps.
const MOST_MEMBERS: usize = 4;
const MOST_CHOICES: usize = 300;

pub const NO_ROW: &str = "(no row)";
pub const NOT_ASKED: &str = "(not asked)";
pub const ASSIGNED: &str = "(assigned)";
pub const NOTHING: &str = "(none)";

/// An answer. `None` is that of a spare row.
type Choice = Option<SheetEntry>;

/// What kind of answer a place takes.
#[derive(Clone, PartialEq, Eq)]
pub enum Subject {
    Assignment,
    Arc,
    YesOrNo,
    /// A number from 0 to this one.
    Count(u64),
    /// Any subset of these.
    Values(Domain),
    Variables(Vec<Var>),
}

/// A subject, and the answers of other kinds that may stand in its place.
#[derive(Clone, PartialEq, Eq)]
pub struct AnswerKind {
    subject: Subject,
    others: Vec<Choice>,
}

/// How much of a place's answer one gap asks for.
enum Share {
    Whole,
    AssignedVariable,
    AssignedValue,
    AmongValues(Domain),
    AmongVariables(Vec<Var>),
}

/// One of the gaps of a place, before its choices are put in order.
struct Part {
    share: Share,
    /// What tells it from the other gaps of its place, if there are any.
    name: Option<String>,
    choices: Vec<SheetEntry>,
}

pub struct Menu {
    share: Share,
    name: Option<String>,
    choices: Vec<Choice>,
    texts: Arc<[String]>,
}

/// No answer is a blank, as a list cannot offer one.
pub fn words(exercise: &Exercise, answer: Option<&SheetEntry>) -> String {
    match answer {
        None => NO_ROW.to_owned(),
        Some(SheetEntry::Undetermined) => NOT_ASKED.to_owned(),
        Some(SheetEntry::Assigned) => ASSIGNED.to_owned(),
        Some(SheetEntry::Domain(Domain::EMPTY) | SheetEntry::Removed(Domain::EMPTY)) => NOTHING.to_owned(),
        Some(SheetEntry::Variables(vars)) if vars.is_empty() => NOTHING.to_owned(),
        Some(SheetEntry::Domains(domains)) if domains.is_empty() => NOTHING.to_owned(),
        Some(SheetEntry::Arcs(arcs)) if arcs.is_empty() => NOTHING.to_owned(),
        Some(&SheetEntry::Crossout { printed, struck }) => words(exercise, Some(&SheetEntry::Domain(printed - struck))),
        Some(&SheetEntry::DeadEnd(is_dead_end)) => exercise.words(&SheetEntry::YesOrNo(is_dead_end)),
        Some(entry) => exercise.words(entry),
    }
}

/// The subsets of `members`, the smaller first.
fn subsets<T: Copy + Ord>(members: &[T]) -> Vec<Vec<T>> {
    let subset =
        |bits: usize| (0..members.len()).filter(|index| bits >> index & 1 == 1).map(|index| members[index]).collect();
    let mut subsets: Vec<Vec<T>> = (0..1 << members.len()).map(subset).collect();
    subsets.sort_by_key(|subset| (subset.len(), subset.clone()));
    subsets
}

/// Cuts `members` into groups of about one size. Each has a name if there are several.
fn groups<T: Copy>(members: &[T], name: impl Fn(T) -> String) -> Vec<(Option<String>, &[T])> {
    let count = members.len().div_ceil(MOST_MEMBERS).max(1);
    let group = |index: usize| {
        let group = &members[index * members.len() / count..(index + 1) * members.len() / count];
        let span = (count > 1).then(|| format!("{} to {}", name(group[0]), name(group[group.len() - 1])));
        (span, group)
    };
    (0..count).map(group).collect()
}

impl Subject {
    pub fn or(self, others: &[Choice]) -> AnswerKind {
        AnswerKind { subject: self, others: others.to_vec() }
    }

    fn parts(&self, exercise: &Exercise) -> Vec<Part> {
        let trace = &exercise.trace;
        let problem = &trace.problem;
        let whole = |choices| vec![Part { share: Share::Whole, name: None, choices }];
        match self {
            Self::YesOrNo => whole(vec![SheetEntry::YesOrNo(true), SheetEntry::YesOrNo(false)]),
            Self::Count(most) => whole((0..=*most).map(SheetEntry::Count).collect()),
            Self::Arc => {
                let start = trace.events.seek(exercise.worked.start);
                let arcs = trace.network.arcs().all.iter().filter(|arc| start.is_open(arc.var));
                whole(arcs.map(|&arc| SheetEntry::Arcs(vec![arc])).collect())
            }
            Self::Assignment => {
                let vars = trace.events.seek(0).open_vars().map(|var| SheetEntry::Variables(vec![var])).collect();
                let values = trace.csp().values.into_iter().map(|value| SheetEntry::Domain(Domain::only(value)));
                vec![
                    Part { share: Share::AssignedVariable, name: Some(problem.noun().to_owned()), choices: vars },
                    Part { share: Share::AssignedValue, name: Some("value".to_owned()), choices: values.collect() },
                ]
            }
            Self::Values(values) => {
                let values: Vec<_> = values.into_iter().collect();
                let mut parts = Vec::new();
                for (name, group) in groups(&values, |value| problem.value(value)) {
                    let domains =
                        subsets(group).into_iter().map(|subset| SheetEntry::Domain(subset.into_iter().collect()));
                    let share = Share::AmongValues(group.iter().copied().collect());
                    parts.push(Part { share, name, choices: domains.collect() });
                }
                parts
            }
            Self::Variables(vars) => {
                let mut parts = Vec::new();
                for (name, group) in groups(vars, |var| problem.name(var)) {
                    let choices = subsets(group).into_iter().map(SheetEntry::Variables).collect();
                    parts.push(Part { share: Share::AmongVariables(group.to_vec()), name, choices });
                }
                parts
            }
        }
    }
}

impl AnswerKind {
    /// A list for each gap of the place.
    pub fn menus(&self, exercise: &Exercise, random: &mut Random) -> Result<Vec<Menu>, String> {
        let menu = |Part { share, name, choices }| {
            let mut choices: Vec<Choice> = choices.into_iter().map(Some).chain(self.others.iter().cloned()).collect();
            if choices.len() == 1 {
                // Moodle refuses a list of one.
                choices.push(Some(SheetEntry::Domain(Domain::EMPTY)));
            }
            if choices.len() > MOST_CHOICES {
                return Err(format!("a gap has room for {MOST_CHOICES} choices: set a smaller problem"));
            }
            // Some answers are more common than others. A list that starts anywhere favours no position, and unlike a
            // shuffled list it is still easy to search.
            let first = random.below(choices.len());
            choices.rotate_left(first);
            let texts: Arc<[String]> = choices.iter().map(|choice| words(exercise, choice.as_ref())).collect();
            let mut seen = HashSet::new();
            if let Some(text) = texts.iter().find(|text| !seen.insert(text.as_str())) {
                return Err(format!("two choices of a gap would both read “{text}”: rename that value or variable"));
            }
            Ok(Menu { share, name, choices, texts })
        };
        self.subject.parts(exercise).into_iter().map(menu).collect()
    }
}

impl Share {
    fn of(&self, answer: &SheetEntry) -> SheetEntry {
        match (self, answer) {
            (Self::AssignedVariable, &SheetEntry::Assignment(var, _)) => SheetEntry::Variables(vec![var]),
            (Self::AssignedValue, &SheetEntry::Assignment(_, value)) => SheetEntry::Domain(Domain::only(value)),
            (&Self::AmongValues(among), &(SheetEntry::Domain(values) | SheetEntry::Removed(values))) => {
                SheetEntry::Domain(among & values)
            }
            (Self::AmongVariables(among), SheetEntry::Variables(vars)) => {
                SheetEntry::Variables(among.iter().copied().filter(|var| vars.contains(var)).collect())
            }
            (_, &SheetEntry::DeadEnd(is_dead_end)) => SheetEntry::YesOrNo(is_dead_end),
            _ => answer.clone(),
        }
    }
}

impl Menu {
    pub fn gap(&self, heading: &str, answer: Option<&SheetEntry>) -> Result<Gap, String> {
        let answer = answer.map(|answer| self.share.of(answer));
        let column = self.name.as_ref().map_or(heading.to_owned(), |name| format!("{heading} ({name})"));
        let right = self.choices.iter().position(|choice| *choice == answer);
        let right = right.ok_or_else(|| format!("a quiz has no choice for the answer under “{column}”"))?;
        let lead = match (&self.share, &self.name) {
            (Share::AssignedValue, _) => Lead::Equals,
            (Share::AmongValues(_) | Share::AmongVariables(_), Some(span)) => Lead::Among(span.clone()),
            _ => Lead::Nothing,
        };
        Ok(Gap { column, lead, choices: self.texts.clone(), right })
    }
}
