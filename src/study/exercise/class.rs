//! A sheet for each student, made a little at a time.

use super::{Brief, Exercise, Form, MOST_ROWS};
use crate::problem::Problem;
use crate::problem::formats::Reading;
use crate::study::generator::{Generator, Progress, Wish};
use crate::study::inventor::{Inventor, Point, Shape};
use crate::trace::Inference;
use crate::words::count;

pub const MOST_SHEETS: usize = 1_000;

/// Where the problems come from.
pub enum Source {
    Given(Reading),
    Boards(Box<Generator>),
    Typed(Box<Inventor>),
}

impl Source {
    /// Futoshikis of about equal work.
    pub fn boards(size: usize, seed: u64, wish: Wish) -> Self {
        Self::Boards(Box::new(Generator::new(size, seed, wish.for_homework(size, MOST_ROWS))))
    }

    /// Typed problems of about equal work in this form, unless the work is asked for in so many words.
    pub fn typed(shape: Shape, seed: u64, mut wish: Wish, mut point: Point, form: Form) -> Self {
        let size = shape.variables as u64;
        if !wish.is_about_counts() && point == Point::default() {
            match (form, wish.strategy.inference) {
                (Form::Arcs, _) => (point.arcs, point.put_back) = (Some(2 * size + 2..=2 * size + 4), Some(1..=3)),
                (Form::Crossout, _) => point.struck = Some(size + 1..=size + 2),
                (_, Inference::Bt) => wish.nodes = Some(4 * size..=4 * size + 3),
                (_, Inference::Fc) => wish.nodes = Some(size + 2..=size + 4),
                _ => point.struck = Some(2 * size..=2 * size + 2),
            }
        }
        Self::Typed(Box::new(Inventor::new(shape, seed, wish, point)))
    }

    /// The `index`th problem, once there is one.
    pub fn advance(&mut self, index: usize) -> Progress<Problem> {
        match self {
            Self::Given(reading) => reading.puzzles.get(index).cloned().map_or(Progress::GaveUp, Progress::Found),
            Self::Typed(inventor) => inventor.advance(),
            Self::Boards(generator) => match generator.advance() {
                Progress::Found(puzzle) => Progress::Found(puzzle.into()),
                Progress::Working => Progress::Working,
                Progress::GaveUp => Progress::GaveUp,
            },
        }
    }

    pub fn give_up_after(&mut self, attempts: u64) {
        match self {
            Self::Given(_) => {}
            Self::Boards(generator) => generator.most_attempts = attempts,
            Self::Typed(inventor) => inventor.most_attempts = attempts,
        }
    }

    /// What has come to nothing since the last problem, as in "20,000 squares".
    pub fn failures(&self) -> String {
        match self {
            Self::Given(_) => "the file".to_owned(),
            Self::Boards(generator) => count(generator.attempts, "square"),
            Self::Typed(inventor) => count(inventor.attempts, "problem"),
        }
    }
}

pub struct Homework {
    pub source: Source,
    pub count: usize,
    pub brief: Brief,
    pub title: Option<String>,
    pub exercises: Vec<Exercise>,
}

impl Homework {
    /// Finds the exercises once they are all made.
    pub fn advance(&mut self) -> Result<Progress<Vec<Exercise>>, String> {
        let index = self.exercises.len();
        if index == self.count {
            return Ok(Progress::Found(std::mem::take(&mut self.exercises)));
        }
        match self.source.advance(index) {
            Progress::Found(problem) => {
                let title = self.title_of(index, &problem);
                let exercise = Exercise::new(problem, title, &self.brief);
                self.exercises.push(
                    exercise.map_err(
                        |cause| if self.count > 1 { format!("sheet {}: {cause}", index + 1) } else { cause },
                    )?,
                );
                Ok(Progress::Working)
            }
            Progress::Working => Ok(Progress::Working),
            Progress::GaveUp => Ok(Progress::GaveUp),
        }
    }

    fn title_of(&self, index: usize, problem: &Problem) -> String {
        let own = if let Source::Given(reading) = &self.source { reading.title_of(index) } else { None };
        let method = if self.brief.form == Form::Arcs { "AC-3" } else { self.brief.strategy.inference.name() };
        let usual = problem.board().map_or(method.to_owned(), |puzzle| format!("{}: {method}", puzzle.kind()));
        let title = self.title.as_deref().or(own).unwrap_or(&usual);
        if self.count > 1 { format!("Sheet {}. {title}", index + 1) } else { title.to_owned() }
    }
}
