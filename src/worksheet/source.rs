//! Generated problems of either kind.

use super::{Form, MOST_ROWS};
use crate::generate::problems::{ProblemGenerator, ProblemShape, TeachingPoint};
use crate::generate::puzzles::{Criteria, GenerationProgress, PuzzleGenerator};
use crate::problem::Problem;
use crate::trace::Inference;
use crate::words::count;

pub enum ProblemSource {
    Boards(Box<PuzzleGenerator>),
    Typed(Box<ProblemGenerator>),
}

impl ProblemSource {
    /// Futoshikis of about equal work.
    pub fn boards(size: usize, seed: u64, criteria: Criteria) -> Self {
        Self::Boards(Box::new(PuzzleGenerator::new(size, seed, criteria.for_homework(size, MOST_ROWS))))
    }

    /// Typed problems of about equal work in this form, unless `criteria` or `point` already says how much.
    pub fn typed(shape: ProblemShape, seed: u64, mut criteria: Criteria, mut point: TeachingPoint, form: Form) -> Self {
        let size = shape.variables as u64;
        if !criteria.is_about_counts() && point == TeachingPoint::default() {
            match (form, criteria.strategy.inference().unwrap_or_default()) {
                (Form::Arcs, _) => {
                    point.arcs = Some(2 * size + 2..=2 * size + 4);
                    point.put_back = Some(1..=3);
                }
                (Form::Crossout, _) => point.struck = Some(size + 1..=size + 2),
                (_, Inference::Bt) => criteria.nodes = Some(4 * size..=4 * size + 3),
                (_, Inference::Fc) => criteria.nodes = Some(size + 2..=size + 4),
                (_, Inference::Mac | Inference::Gac) => point.struck = Some(2 * size..=2 * size + 2),
            }
        }
        Self::Typed(Box::new(ProblemGenerator::new(shape, seed, criteria, point)))
    }

    pub fn advance(&mut self) -> GenerationProgress<Problem> {
        self.advance_where(|_| true)
    }

    /// A problem that `is_wanted` turns down counts as a try that came to nothing.
    pub fn advance_where(&mut self, is_wanted: impl FnOnce(&Problem) -> bool) -> GenerationProgress<Problem> {
        match self {
            Self::Typed(generator) => generator.advance_where(is_wanted),
            Self::Boards(generator) => match generator.advance_where(|puzzle| is_wanted(&puzzle.clone().into())) {
                GenerationProgress::Found(puzzle) => GenerationProgress::Found(puzzle.into()),
                GenerationProgress::Working => GenerationProgress::Working,
                GenerationProgress::GaveUp => GenerationProgress::GaveUp,
            },
        }
    }

    pub fn give_up_after(&mut self, attempts: u64) {
        match self {
            Self::Boards(generator) => generator.most_attempts = attempts,
            Self::Typed(generator) => generator.most_attempts = attempts,
        }
    }

    /// What has come to nothing since the last problem, as in "20,000 squares".
    pub fn failures(&self) -> String {
        match self {
            Self::Boards(generator) => count(generator.attempts, "square"),
            Self::Typed(generator) => count(generator.attempts, "problem"),
        }
    }
}
