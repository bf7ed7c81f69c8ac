//! Exercises as sheets or as keys, in PDF or in LaTeX.

mod grid;
mod paper;
mod tex;

use crate::figure::tree::{PITCH, TreeLayout};
use crate::figure::{Area, BoardLook, Drawing, Palette, Scene, Stage};
use crate::replay::{Moment, Tree};
use crate::study::exercise::{Exercise, Field, Grid, MOST_ROWS};
use crate::trace::Step;
use std::sync::Arc;

const PALETTE: Palette = Palette::PRINT;
const TREE_LEGEND: &str =
    "A square is a dead end, and a dashed branch was undone. A node is of the name at the left, or on its grey band.";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Paper {
    #[default]
    A4,
    Letter,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Medium {
    #[default]
    Pdf,
    Latex,
    /// LaTeX with no preamble, for one's own exam.
    Fragment,
}

impl Medium {
    pub fn extension(self) -> &'static str {
        if self == Self::Pdf { "pdf" } else { "tex" }
    }
}

enum Output {
    Pdf(Box<paper::Pages>),
    Latex(String),
}

/// Prints an exercise at a time.
pub struct Printer {
    exercises: Arc<[Exercise]>,
    pub medium: Medium,
    paper: Paper,
    is_key: bool,
    printed: usize,
    output: Output,
}

impl Printer {
    pub fn new(exercises: Arc<[Exercise]>, medium: Medium, paper: Paper, is_key: bool) -> Self {
        let mut output = match medium {
            Medium::Pdf => Output::Pdf(Box::new(paper::Pages::new(paper))),
            Medium::Latex | Medium::Fragment => Output::Latex(String::new()),
        };
        if is_key && exercises.len() > 1 {
            match &mut output {
                Output::Pdf(pages) => pages.summary(&summary(&exercises)),
                Output::Latex(text) => *text = tex::summary(&summary(&exercises)),
            }
        }
        Self { exercises, medium, paper, is_key, printed: 0, output }
    }

    pub fn progress(&self) -> f32 {
        self.printed as f32 / self.exercises.len().max(1) as f32
    }

    /// Gives the file after the last exercise.
    pub fn advance(&mut self) -> Option<Vec<u8>> {
        let Some(exercise) = self.exercises.get(self.printed) else {
            return match std::mem::replace(&mut self.output, Output::Latex(String::new())) {
                Output::Pdf(pages) => Some(pages.finish()),
                Output::Latex(body) => Some(tex::file(&body, self.paper, self.medium == Medium::Fragment).into()),
            };
        };
        match &mut self.output {
            Output::Pdf(pages) if self.is_key => pages.key(exercise),
            Output::Pdf(pages) => pages.sheet(exercise),
            Output::Latex(text) => {
                *text += if self.printed > 0 && !self.is_key { "\\newpage\n" } else { "" };
                *text += &tex::exercise(exercise, self.is_key, self.medium == Medium::Fragment);
            }
        }
        self.printed += 1;
        None
    }
}

/// A line for each student.
fn summary(exercises: &[Exercise]) -> Grid {
    let row = |(number, exercise): (usize, &Exercise)| {
        vec![Field::Printed(number.to_string()), Field::Printed(exercise.summary.clone())]
    };
    Grid {
        headings: ["sheet", "answer"].map(str::to_owned).into(),
        rows: (1..).zip(exercises).map(row).collect(),
        spare: 0,
    }
}

/// The side of the problem's picture.
fn picture_side(exercise: &Exercise) -> f32 {
    let problem = &exercise.trace.problem;
    if Stage::is_large(problem) || problem.size() > 8 { 290.0 } else { 200.0 }
}

/// Paper takes finer print than a screen does, so the stage is laid out at twice its size.
fn draw_picture(scene: &mut Scene, area: Area, exercise: &Exercise) {
    let problem = &exercise.trace.problem;
    let look = exercise.start.as_ref().map_or_else(|| BoardLook::of_problem(problem), BoardLook::of_position);
    scene.shows_bits = false;
    scene.enlarged(area, 0.5, |scene, area| Stage::new(area, problem, Drawing::Usual).draw(scene, problem, &look));
}

/// The whole tree, in at most this room. Returns the height used.
fn draw_tree(scene: &mut Scene, room: Area, exercise: &Exercise, step: Step) -> f32 {
    let trace = &exercise.trace;
    let layout = TreeLayout::new(
        Tree::within(trace, &Moment::at(trace, step), &Default::default(), 2 * MOST_ROWS as u32),
        trace,
    );
    scene.enlarged(room, 0.5, |scene, room| {
        let scale = layout.page_scale(room);
        // A narrow tree keeps close to its names.
        let width = (layout.extent.width * PITCH * scale + 320.0).min(room.width);
        let area = Area { width, height: layout.extent.height * PITCH * scale, ..room };
        layout.draw(scene, area, layout.following(area, scale), None);
        area.height * 0.5
    })
}
