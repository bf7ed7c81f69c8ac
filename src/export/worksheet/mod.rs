//! Prints exercises as sheets or as keys, in PDF or in LaTeX, or writes them as a quiz.

mod common;
mod grid;
mod paper;
mod quiz;
mod tex;
mod tex_table;

use super::MissingCharacters;
use crate::worksheet::{Exercise, PrintedField, PrintedTable};
pub use common::Paper;
use common::{PALETTE, draw_picture, draw_tree, legend, picture_side, seed_line, tied};
#[cfg(not(target_arch = "wasm32"))]
pub use quiz::csv_key_of_paper;
pub use quiz::{QuizFormat, QuizWriter};
use std::sync::Arc;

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

enum PartialDocument {
    Pdf(Box<paper::PdfSheets>),
    Latex(String),
}

/// Prints an exercise at a time.
pub struct WorksheetPrinter {
    exercises: Arc<[Exercise]>,
    pub medium: Medium,
    paper: Paper,
    is_key: bool,
    printed: usize,
    output: PartialDocument,
    /// It is known once the file has been given.
    pub missing: MissingCharacters,
}

impl WorksheetPrinter {
    pub fn new(exercises: Arc<[Exercise]>, medium: Medium, paper: Paper, is_key: bool) -> Self {
        let mut output = match medium {
            Medium::Pdf => PartialDocument::Pdf(Box::new(paper::PdfSheets::new(paper))),
            Medium::Latex | Medium::Fragment => PartialDocument::Latex(String::new()),
        };
        if is_key {
            let seed = exercises.first().and_then(|exercise| exercise.seed).map(seed_line);
            let summary = (exercises.len() > 1).then(|| summary(&exercises));
            match &mut output {
                PartialDocument::Pdf(pages) => pages.start_key(seed.as_deref(), summary.as_ref()),
                PartialDocument::Latex(text) => {
                    *text = tex::start_key(seed.as_deref(), summary.as_ref(), medium == Medium::Fragment)
                }
            }
        }
        Self { exercises, medium, paper, is_key, printed: 0, output, missing: MissingCharacters::default() }
    }

    pub fn progress(&self) -> f32 {
        self.printed as f32 / self.exercises.len().max(1) as f32
    }

    /// Gives the file after the last exercise.
    pub fn advance(&mut self) -> Option<Vec<u8>> {
        let Some(exercise) = self.exercises.get(self.printed) else {
            return match std::mem::replace(&mut self.output, PartialDocument::Latex(String::new())) {
                PartialDocument::Pdf(pages) => {
                    let (bytes, missing) = pages.finish();
                    self.missing = missing;
                    Some(bytes)
                }
                PartialDocument::Latex(body) => {
                    Some(tex::file(&body, self.paper, self.medium == Medium::Fragment).into())
                }
            };
        };
        match &mut self.output {
            PartialDocument::Pdf(pages) if self.is_key => pages.key(exercise),
            PartialDocument::Pdf(pages) => pages.sheet(exercise),
            PartialDocument::Latex(text) => {
                if self.printed > 0 && !self.is_key {
                    *text += "\\newpage\n";
                }
                *text += &tex::exercise(exercise, self.is_key, self.medium == Medium::Fragment);
            }
        }
        self.printed += 1;
        None
    }
}

/// A line for each student.
fn summary(exercises: &[Exercise]) -> PrintedTable {
    let row = |(number, exercise): (usize, &Exercise)| {
        let sheet = exercise.student.clone().unwrap_or_else(|| number.to_string());
        vec![PrintedField::Printed(sheet), PrintedField::Printed(exercise.summary.to_string())]
    };
    PrintedTable {
        headings: ["sheet", "answer"].map(str::to_owned).into(),
        rows: (1..).zip(exercises).map(row).collect(),
        spare: 0,
    }
}
