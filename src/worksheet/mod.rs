//! Turns a run into an exam question with its key.
//!
//! Laying it out on paper is the job of `export`.

mod arcs;
mod class;
mod conventions;
mod crossout;
mod key;
mod prose;
mod quiz;
mod repair;
mod search;
mod source;
mod wording;
mod written;

pub use class::{Homework, MOST_SHEETS, draw_seed, with_the_same_answers};
pub use key::{Item, Key, Role, SheetEntry, ShortQuestion};
pub use prose::Prose;
pub use quiz::{Gap, KeyLine, Lead, QuizField, QuizQuestion};
pub use source::ProblemSource;
pub use wording::{PrintedField, PrintedTable};

use crate::csp::{MOST_COMBINATIONS, Value, Var};
use crate::replay::after_node;
use crate::solver::RunSpec;
use crate::trace::{Backtracking, Event, Inference, Position, Step, Strategy, Trace, VarOrder};
use crate::words::{alternatives, list, number};
use std::ops::Range;

/// The most rows on a sheet, which is more than anyone would do by hand.
pub const MOST_ROWS: u64 = 120;
const MOST_VARS: usize = 81;
/// This many events are enough for `MOST_ROWS` rows on any problem that fits a sheet.
const EVENTS: Step = 100_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Form {
    /// A row for each assignment, with the domains after it.
    #[default]
    Table,
    /// Printed domains, to be struck after given assignments.
    Crossout,
    Arcs,
    Tree,
    /// The tree's nodes, in order.
    List,
}

impl Form {
    pub const ALL: [Self; 5] = [Self::Table, Self::Crossout, Self::Arcs, Self::Tree, Self::List];

    pub fn word(self) -> &'static str {
        match self {
            Self::Table => "table",
            Self::Crossout => "crossout",
            Self::Arcs => "arcs",
            Self::Tree => "tree",
            Self::List => "list",
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Table => "Table of domains",
            Self::Crossout => "Cross out",
            Self::Arcs => "AC-3",
            Self::Tree => "Draw the tree",
            Self::List => "List the assignments",
        }
    }

    /// The nearest strategy that the form can be set under.
    pub fn adapted(self, strategy: Strategy) -> Strategy {
        match self {
            Self::Arcs => {
                let rule = strategy.arcs().unwrap_or_default();
                strategy.with_inference(Inference::Mac).adjusted(|search| search.with_arcs(Some(rule)))
            }
            Self::Crossout if strategy.inference().is_none_or(|inference| !inference.prunes()) => {
                strategy.with_inference(Inference::Fc)
            }
            _ => strategy,
        }
    }
}

/// What a sheet asks about its run.
#[derive(Clone, Copy, Debug, Default)]
pub struct Task {
    pub form: Form,
    /// The sheet stops after this many assignments, or arcs.
    pub first: Option<u64>,
}

impl Task {
    /// Refuses what a student cannot work out from the sheet.
    pub fn check(self, strategy: Strategy, is_steered: bool) -> Result<(), String> {
        let Strategy::Backtracking(strategy) = strategy else {
            return self.check_local(is_steered);
        };
        if !strategy.order().can_be_followed_by_hand() || strategy.ties().is_some() {
            let (by_hand, others): (Vec<_>, Vec<_>) =
                VarOrder::ALL.into_iter().partition(|order| order.can_be_followed_by_hand());
            let refused = list(others.into_iter().map(VarOrder::word).chain(["random ties"]));
            let allowed = alternatives(by_hand.into_iter().map(VarOrder::word));
            return Err(format!("{refused} cannot be followed by hand: use {allowed}"));
        }
        if self.form == Form::Arcs && strategy.arcs().is_none() {
            return Err("a table of arcs takes mac+arcs, mac+arcs=berkeley or mac+arcs=listed".to_owned());
        }
        if self.form == Form::Crossout && !strategy.inference().prunes() {
            return Err("plain backtracking crosses nothing out: use fc or mac".to_owned());
        }
        if self.form != Form::Crossout && self.first == Some(0) {
            return Err("the first 0 would leave nothing to do".to_owned());
        }
        Ok(())
    }

    fn check_local(self, has_start: bool) -> Result<(), String> {
        if !has_start {
            return Err("min-conflicts makes random choices, so its sheet takes one problem and a chosen start: \
                        steer it with a value for each variable"
                .to_owned());
        }
        if self.form != Form::Table || self.first.is_some() {
            return Err(
                "a sheet of min-conflicts asks only about its start: use the form table, with no limit".to_owned()
            );
        }
        Ok(())
    }
}

/// What whoever sets a sheet may not have meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, thiserror::Error)]
pub enum Warning {
    #[error("no arc on this sheet removes a value; steer the run, so that the sheet starts after some assignments")]
    IdleArcs,
    #[error("no value on this sheet is pruned")]
    NothingPruned,
    #[error("a choice made by hand is left off this sheet, as it is undone before the last one")]
    UndoneChoice,
}

/// An assignment that a person made in place of the strategy.
#[derive(Clone, Copy)]
struct HandChoice {
    /// Its number among all the assignments of the run, counting from 1.
    node: u64,
    var: Var,
    value: Value,
}

#[derive(Clone)]
pub struct Exercise {
    pub title: String,
    /// The name and number of the student whom it is for.
    pub student: Option<String>,
    pub trace: Trace,
    task: Task,
    /// The sheet is about the events that lead from the first of these steps to the end of the range.
    pub worked: Range<Step>,
    /// The domains that the picture shows. Otherwise it is the problem as it is set.
    pub start: Option<Position>,
    /// The task, and then each convention that changes the answer, under its heading.
    pub rules: Vec<(String, Prose)>,
    pub key: Key,
    /// The sheet has room for the tree as it is at this step, in place of the table.
    pub tree: Option<Step>,
    /// The key in one line.
    pub summary: Prose,
    pub warnings: Vec<Warning>,
    /// The seed of the set that it was generated in. That gives away every key of the set, so no sheet shows it.
    pub seed: Option<u64>,
}

impl Exercise {
    pub fn new(run: &RunSpec, task: Task, title: String) -> Result<Self, String> {
        task.check(run.strategy, !run.steering.is_empty())?;
        run.strategy.suits(&run.problem)?;
        if run.problem.vars().count() > MOST_VARS {
            return Err(format!("a sheet has room for {MOST_VARS} variables, or a 9×9 board"));
        }
        let (mut recorder, mut trace) = run.start(EVENTS)?;
        let starts_at_last_choice = matches!(task.form, Form::Arcs | Form::Crossout);
        if starts_at_last_choice && trace.steps() >= EVENTS {
            return Err("this run's last choice comes too late for a sheet".to_owned());
        }
        recorder.advance(&mut trace, MOST_ROWS + 1);
        let mut exercise = Self {
            title,
            student: None,
            trace,
            task,
            worked: 0..0,
            start: None,
            rules: Vec::new(),
            key: Key::default(),
            tree: None,
            summary: Prose::default(),
            warnings: Vec::new(),
            seed: None,
        };
        exercise.check_propagation()?;
        match task.form {
            Form::Table if run.strategy.is_local() => exercise.set_repair()?,
            Form::Table | Form::Tree | Form::List => exercise.set_search(task)?,
            Form::Crossout => exercise.set_crossout(task)?,
            Form::Arcs => exercise.set_arcs(task)?,
        }
        Ok(exercise)
    }

    /// The title, after the student's name if it has one.
    pub fn title_of_key(&self) -> String {
        self.student.as_ref().map_or(self.title.clone(), |student| format!("{student}. {}", self.title))
    }

    fn strategy(&self) -> Backtracking {
        self.trace.backtracking().unwrap_or_default()
    }

    /// Refuses a run whose domains are not those that the sheet's rules lead to.
    fn check_propagation(&self) -> Result<(), String> {
        let Trace { problem, network, events, .. } = &self.trace;
        if network.clashing_givens().is_some() {
            return Err("the givens break a constraint, so there is nothing to search".to_owned());
        }
        let start = events.seek(after_node(&self.trace, 0));
        if !self.strategy().inference().cascades() || start.counts.dead_ends() > 0 {
            return Ok(());
        }
        // Domains only shrink, so a constraint that does not wait after set-up never does.
        let waits = |&id: &_| network.csp.is_n_ary(id) && network.csp.waits(id, |var| start.domain(var));
        match network.csp.constraints().find(waits) {
            Some(id) => Err(format!(
                "{} has over {} combinations, too many to make arc consistent: use fc, or smaller domains",
                problem.constraint(id),
                number(MOST_COMBINATIONS)
            )),
            None => Ok(()),
        }
    }

    fn hand_choices(&self) -> Vec<HandChoice> {
        let assignments = self.trace.events.after(0).filter(|event| matches!(event, Event::Assign { .. }));
        let by_hand = (1..).zip(assignments).filter_map(|(node, event)| match event {
            Event::Assign { var, value, steered: true, .. } => Some(HandChoice { node, var, value }),
            _ => None,
        });
        by_hand.collect()
    }
}
