//! What a quiz asks in each place of a key's rows, and the rules that say how to answer.

use super::menu::{ASSIGNED, AnswerKind, NO_ROW, NOT_ASKED, NOTHING, Subject};
use crate::csp::Var;
use crate::words::count;
use crate::worksheet::{Exercise, Form, Item, Prose, Role, SheetEntry, conventions};
use std::collections::BTreeSet;

/// With more variables than this, a gap for each domain in each row would be too many to fill in.
const MOST_DOMAINS_ABREAST: usize = 7;

pub enum Place {
    Printed(SheetEntry),
    /// The answer is `None` in a spare row.
    Asked(AnswerKind, Option<SheetEntry>),
}

pub struct Layout {
    pub rules: Vec<(String, Prose)>,
    /// The first stands over the labels of the rows.
    pub headings: Vec<String>,
    pub rows: Vec<(String, Vec<Place>)>,
}

/// A round number above every count of a sheet of min-conflicts.
pub fn ceiling_of_counts(exercise: &Exercise) -> u64 {
    let in_table = exercise.key.rows.iter().flatten().map(|item| &item.fact);
    let entries = in_table.chain(exercise.key.totals.iter().map(|(_, answer)| answer));
    let counts = entries.filter_map(|entry| if let SheetEntry::Count(count) = entry { Some(*count) } else { None });
    (counts.max().unwrap_or_default() + 3).next_multiple_of(10)
}

fn facts(items: &[Item]) -> Vec<SheetEntry> {
    items.iter().map(|item| item.fact.clone()).collect()
}

impl Layout {
    /// The table of a run has `length` rows, unless the task stops it sooner.
    pub fn new(exercise: &Exercise, length: usize) -> Self {
        let mut layout =
            Self { rules: exercise.rules.clone(), headings: exercise.key.headings.clone(), rows: Vec::new() };
        let vars: Vec<Var> = exercise.trace.events.seek(0).open_vars().collect();
        let first = exercise.task.first.and_then(|first| usize::try_from(first).ok());
        let length = first.map_or(length, |first| first.min(length));
        let assignment = Subject::Assignment.or(&[None]);
        match exercise.task.form {
            Form::Crossout => layout.ask_crossout(exercise),
            Form::Arcs => layout.ask_arcs(exercise, length),
            Form::List | Form::Tree => {
                layout.ask_steps(exercise, length, &[assignment, Subject::YesOrNo.or(&[None])], facts, "");
            }
            Form::Table if exercise.trace.is_local() => layout.ask_repair(exercise),
            Form::Table if exercise.trace.never_prunes() => {
                let causes = Subject::Variables(exercise.trace.problem.vars().iter().collect()).or(&[None]);
                layout.ask_steps(exercise, length, &[assignment, causes], facts, "");
            }
            Form::Table if exercise.has_start_row() && vars.len() <= MOST_DOMAINS_ABREAST => {
                layout.ask_domains(exercise, length, &vars);
            }
            Form::Table => layout.ask_changes(exercise, length, &vars),
        }
        layout
    }

    fn explain(&mut self, how: &str) {
        let text = format!("Choose an answer in every gap. Choose {NOTHING} for an empty set. {how}");
        self.rules.push(("How to answer".to_owned(), text.trim_end().into()));
    }

    /// Replaces the task of a table on paper, which is to write only the domains that change.
    fn set_task(&mut self, exercise: &Exercise, task: &str) {
        let limit = exercise.task.first.map(|first| format!(" Stop after {}.", count(first, "assignment")));
        let text = conventions::search_task(exercise.strategy(), &format!("{task}{}", limit.unwrap_or_default()));
        if let Some((_, own)) = self.rules.iter_mut().find(|(heading, _)| heading == conventions::TASK) {
            *own = text.into();
        }
    }

    /// A row for each assignment or arc, and then spare rows. `answers` gives a row's entry for each of `columns`.
    fn ask_steps(
        &mut self,
        exercise: &Exercise,
        length: usize,
        columns: &[AnswerKind],
        answers: impl Fn(&[Item]) -> Vec<SheetEntry>,
        how: &str,
    ) {
        self.headings.insert(0, "row".to_owned());
        for index in 0..length + usize::from(exercise.has_start_row()) {
            let places = match exercise.key.rows.get(index) {
                Some(items) if items[0].role == Role::Printed => {
                    answers(items).into_iter().map(Place::Printed).collect()
                }
                Some(items) => {
                    let answers = columns.iter().zip(answers(items));
                    answers.map(|(asking, answer)| Place::Asked(asking.clone(), Some(answer))).collect()
                }
                None => columns.iter().map(|asking| Place::Asked(asking.clone(), None)).collect(),
            };
            self.rows.push((exercise.row_label(index), places));
        }
        self.explain(&format!("There may be more rows than you need: choose {NO_ROW} throughout each of those. {how}"));
    }

    /// The answers besides a set that a domain's gap takes, and the rule for them.
    fn at_a_dead_end(exercise: &Exercise) -> (Vec<Option<SheetEntry>>, String) {
        if exercise.strategy().inference().cascades() {
            let how = format!("In the row of a dead end, choose {NOT_ASKED} in every gap that is about domains.");
            (vec![Some(SheetEntry::Undetermined), None], how)
        } else {
            (vec![None], String::new())
        }
    }

    fn ask_domains(&mut self, exercise: &Exercise, length: usize, vars: &[Var]) {
        let (mut others, how) = Self::at_a_dead_end(exercise);
        others.insert(0, Some(SheetEntry::Assigned));
        let mut columns = vec![Subject::Assignment.or(&[None])];
        columns.extend(vars.iter().map(|&var| Subject::Values(exercise.trace.csp().declared[var]).or(&others)));
        columns.push(Subject::YesOrNo.or(&[None]));
        self.set_task(exercise, "Fill in a row for each assignment, with every domain as it then is, changed or not.");
        let how = format!("Choose {ASSIGNED} for a {} that is assigned. {how}", exercise.trace.problem.noun());
        self.ask_steps(exercise, length, &columns, facts, &how);
    }

    fn ask_changes(&mut self, exercise: &Exercise, length: usize, vars: &[Var]) {
        let (others, how) = Self::at_a_dead_end(exercise);
        let columns = [
            Subject::Assignment.or(&[None]),
            Subject::Variables(vars.to_vec()).or(&others),
            Subject::YesOrNo.or(&[None]),
        ];
        let start = exercise.after(0);
        let answers = |items: &[Item]| {
            let domains = &items[1..items.len() - 1];
            let changed = match &domains[0].fact {
                _ if items[0].fact == SheetEntry::Start => {
                    SheetEntry::Domains(vars.iter().map(|&var| (var, start.domain(var))).collect())
                }
                SheetEntry::Undetermined => SheetEntry::Undetermined,
                SheetEntry::Domains(changed) => SheetEntry::Variables(changed.iter().map(|&(var, _)| var).collect()),
                _ => {
                    let changed = vars.iter().zip(domains).filter(|(_, item)| item.role != Role::Unasked);
                    SheetEntry::Variables(changed.map(|(&var, _)| var).collect())
                }
            };
            vec![items[0].fact.clone(), changed, items[items.len() - 1].fact.clone()]
        };
        self.headings = ["assignment", "domains that change", "dead end?"].map(str::to_owned).into();
        let noun = exercise.trace.problem.noun();
        self.set_task(
            exercise,
            &format!("Fill in a row for each assignment, with the unassigned {noun}s that lose a value by it."),
        );
        self.ask_steps(exercise, length, &columns, answers, &how);
    }

    /// Every added arc ends at the revised variable, so a list of those arcs would tell which variable that is.
    fn ask_arcs(&mut self, exercise: &Exercise, length: usize) {
        let trace = &exercise.trace;
        let vars = trace.events.seek(exercise.worked.start).open_vars().collect();
        let columns = [
            Subject::Arc.or(&[None]),
            Subject::Values(trace.csp().values).or(&[None]),
            Subject::Variables(vars).or(&[Some(SheetEntry::WipeOut), None]),
        ];
        let answers = |items: &[Item]| {
            let mut answers = facts(items);
            if let SheetEntry::Arcs(added) = &answers[2] {
                let starts: BTreeSet<Var> = added.iter().map(|arc| arc.var).collect();
                answers[2] = SheetEntry::Variables(starts.into_iter().collect());
            }
            answers
        };
        self.headings[2] = "arcs added start from".to_owned();
        let how = format!(
            "For the arcs that are added, choose the {}s that they start from. If a domain becomes empty, choose \
             wipe-out throughout that place instead.",
            trace.problem.noun()
        );
        self.ask_steps(exercise, length, &columns, answers, &how);
    }

    fn ask_crossout(&mut self, exercise: &Exercise) {
        // Under forward checking, only a dead end in the set-up leaves the domains open, and it ends the sheet.
        let when = if exercise.strategy().inference().cascades() {
            Some("If a domain becomes empty")
        } else if self.headings.len() == 2 {
            Some("If a domain is empty before any assignment")
        } else {
            None
        };
        let others: Vec<_> = when.iter().map(|_| Some(SheetEntry::Undetermined)).collect();
        for (index, items) in exercise.key.rows.iter().enumerate() {
            let place = |item: &Item| match item.fact {
                SheetEntry::Crossout { printed, struck } => {
                    let is_asked = item.role == Role::Asked;
                    let answer = if is_asked { SheetEntry::Domain(printed - struck) } else { SheetEntry::Undetermined };
                    Place::Asked(Subject::Values(printed).or(&others), Some(answer))
                }
                _ => Place::Printed(item.fact.clone()),
            };
            self.rows.push((exercise.row_label(index), items[1..].iter().map(place).collect()));
        }
        let dead_end =
            when.map(|when| format!("{when}, choose {NOT_ASKED} throughout that column.")).unwrap_or_default();
        self.explain(&format!("In the table, choose the values that are left after crossing out. {dead_end}"));
    }

    fn ask_repair(&mut self, exercise: &Exercise) {
        let broken = Subject::Count(ceiling_of_counts(exercise));
        let others = [Some(SheetEntry::Undetermined)];
        let best = Subject::Values(exercise.trace.csp().values).or(&others);
        let columns = [broken.clone().or(&[]), best, broken.or(&others)];
        for (index, items) in exercise.key.rows.iter().enumerate() {
            let answers = columns.iter().zip(facts(&items[1..]));
            let places = answers.map(|(asking, answer)| Place::Asked(asking.clone(), Some(answer)));
            self.rows.push((exercise.row_label(index), places.collect()));
        }
        self.explain(&format!("Where none is broken now, choose {NOT_ASKED} in the rest of the row."));
    }
}
