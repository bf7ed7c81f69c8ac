//! A question in one of the forms that exams use, with its key from the run. Nothing here knows of paper.

mod arcs;
mod class;
mod conventions;
mod crossout;
mod search;

pub use class::{Homework, MOST_SHEETS, Source};

use crate::csp::{Domain, Var};
use crate::problem::Problem;
use crate::solver::{Recorder, Steering};
use crate::trace::{ArcRule, Inference, Position, Step, Strategy, Trace, VarOrder};
use crate::words::join;

/// More than anyone would do by hand.
pub const MOST_ROWS: u64 = 120;
const MOST_VARS: usize = 81;
/// Enough for that many rows on any problem that fits a sheet.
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
        ["table", "crossout", "arcs", "tree", "list"][self as usize]
    }

    pub fn name(self) -> &'static str {
        ["Table of domains", "Cross out", "AC-3", "Draw the tree", "List the assignments"][self as usize]
    }

    /// The nearest strategy that the form can be set under.
    pub fn adapted(self, strategy: Strategy) -> Strategy {
        match self {
            Self::Arcs => {
                Strategy { arcs: strategy.arcs.or(Some(ArcRule::default())), ..strategy.with_inference(Inference::Mac) }
            }
            Self::Crossout if strategy.inference == Inference::Bt => strategy.with_inference(Inference::Fc),
            _ => strategy,
        }
    }
}

/// What is set.
#[derive(Clone, Debug, Default)]
pub struct Brief {
    pub form: Form,
    pub strategy: Strategy,
    pub steer: Steering,
    /// Only so many assignments, or arcs.
    pub first: Option<u64>,
}

impl Brief {
    /// Refuses what a student cannot work out from the sheet.
    pub fn check(&self) -> Result<(), String> {
        let strategy = self.strategy;
        Err(match self.form {
            _ if strategy.local.is_some() => "min-conflicts makes random choices, so it has no one answer",
            _ if strategy.order == VarOrder::Wdeg || strategy.ties.is_some() => {
                "wdeg and random ties cannot be followed by hand: use naive, mrv or mrv-degree"
            }
            Form::Arcs if strategy.arcs.is_none() => {
                "a table of arcs takes mac+arcs, mac+arcs=berkeley or mac+arcs=listed"
            }
            Form::Crossout if strategy.inference == Inference::Bt => {
                "plain backtracking crosses nothing out: use fc or mac"
            }
            Form::Table | Form::Arcs | Form::Tree | Form::List if self.first == Some(0) => {
                "the first 0 would leave nothing to do"
            }
            _ => return Ok(()),
        }
        .to_owned())
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Field {
    /// On the sheet as well as on the key.
    Printed(String),
    /// On the key alone. One that the student need not write is faint.
    Answer { text: String, is_asked: bool },
    /// Printed values. The key strikes those that are marked.
    Values(Vec<(String, bool)>),
}

impl Field {
    fn asked(text: impl Into<String>) -> Self {
        Self::Answer { text: text.into(), is_asked: true }
    }

    fn worked(self) -> Self {
        match self {
            Self::Answer { text, is_asked } => Self::Printed(if is_asked { text } else { String::new() }),
            printed => printed,
        }
    }

    pub fn text(&self) -> String {
        match self {
            Self::Printed(text) | Self::Answer { text, .. } => text.clone(),
            Self::Values(values) => join(values.iter().map(|value| &value.0), "  "),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Grid {
    pub headings: Vec<String>,
    pub rows: Vec<Vec<Field>>,
    /// Blank rows on the sheet, so that its length gives nothing away.
    pub spare: usize,
}

impl Grid {
    fn open_ended(self, is_open: bool) -> Self {
        let spare = if is_open { (self.rows.len() + 2).next_multiple_of(4) - self.rows.len() } else { 0 };
        Self { spare, ..self }
    }
}

#[derive(Clone)]
pub struct Exercise {
    pub title: String,
    pub trace: Trace,
    /// The domains that the picture shows. Otherwise it is the problem as it is set.
    pub start: Option<Position>,
    /// The task, and then each convention that changes the answer, under its heading.
    pub rules: Vec<(String, String)>,
    pub grid: Grid,
    /// The sheet has room for the tree as it is at this step, in place of the grid.
    pub tree: Option<Step>,
    /// Short questions, with their answers.
    pub totals: Vec<(String, String)>,
    /// The key in one line.
    pub summary: String,
    /// What whoever sets it may not have meant.
    pub warning: Option<&'static str>,
}

impl Exercise {
    pub fn new(problem: Problem, title: String, brief: &Brief) -> Result<Self, String> {
        brief.check()?;
        brief.strategy.suits(&problem)?;
        if problem.vars().count() > MOST_VARS {
            return Err(format!("a sheet has room for {MOST_VARS} variables, or a 9×9 board"));
        }
        let (mut recorder, mut trace) = Recorder::start(problem.into(), brief.strategy, EVENTS);
        brief.steer.apply(&mut recorder, &mut trace)?;
        recorder.advance(&mut trace, MOST_ROWS + 1);
        let (rules, grid, totals, summary) = Default::default();
        let mut exercise = Self { title, trace, start: None, rules, grid, tree: None, totals, summary, warning: None };
        match brief.form {
            Form::Table | Form::Tree | Form::List => exercise.set_search(brief)?,
            Form::Crossout => exercise.set_crossout(brief)?,
            Form::Arcs => exercise.set_arcs(brief)?,
        }
        Ok(exercise)
    }

    fn domain(&self, values: Domain) -> String {
        let problem = &self.trace.problem;
        let are_numbers = problem.values(self.trace.csp().values).all(|value| value.parse::<i64>().is_ok());
        if values.is_empty() {
            "∅".to_owned()
        } else {
            join(problem.values(values), if are_numbers { " " } else { ", " })
        }
    }

    /// As in "A: 1 2; B: 3".
    fn domains(&self, domains: impl Iterator<Item = (Var, Domain)>) -> String {
        join(domains.map(|(var, values)| format!("{}: {}", self.trace.problem.name(var), self.domain(values))), ";  ")
    }
}
