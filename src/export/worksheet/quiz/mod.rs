//! Writes sheets as a quiz that Moodle or Canvas imports, and keys as CSV.

mod canvas;
mod html;
mod moodle;

use super::common::{PALETTE, draw_picture, look, picture_side};
use crate::export::html::describe_diagram;
use crate::export::{MissingCharacters, Page, raster, spreadsheet_text};
use crate::worksheet::{Exercise, KeyLine, QuizQuestion};
use std::sync::Arc;

const PIXELS_PER_POINT: f32 = 2.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum QuizFormat {
    /// Moodle XML, with a Cloze question for each sheet.
    Moodle,
    /// A QTI 1.2 package, with a question of several drop-down lists for each sheet.
    Canvas,
}

impl QuizFormat {
    pub const ALL: [Self; 2] = [Self::Moodle, Self::Canvas];

    pub fn extension(self) -> &'static str {
        match self {
            Self::Moodle => "xml",
            Self::Canvas => "zip",
        }
    }
}

/// Both systems strip SVG from a question.
struct Picture {
    png: Vec<u8>,
    description: String,
}

impl Picture {
    fn of(exercise: &Exercise, missing: &mut MissingCharacters) -> Result<Self, String> {
        let side = picture_side(exercise) + 8.0;
        let (mut page, area) = Page::new(side, side, 4.0, String::new(), PALETTE);
        draw_picture(&mut page.scene, area, exercise);
        missing.add(&page.scene);
        Ok(Self { png: raster::png_at(&page, PIXELS_PER_POINT)?, description: Self::description(exercise) })
    }

    fn description(exercise: &Exercise) -> String {
        describe_diagram(&exercise.trace.problem, &look(exercise))
    }
}

enum PartialQuiz {
    Moodle(moodle::Category),
    Canvas(Box<canvas::Package>),
}

/// Writes a question at a time.
pub struct QuizWriter {
    pub format: QuizFormat,
    exercises: Arc<[Exercise]>,
    questions: Vec<QuizQuestion>,
    written: usize,
    /// It is `None` once the file has been given.
    output: Option<PartialQuiz>,
    pub missing: MissingCharacters,
}

impl QuizWriter {
    /// `title` names Moodle's category, or Canvas's quiz.
    pub fn new(exercises: Arc<[Exercise]>, format: QuizFormat, title: &str) -> Result<Self, String> {
        let questions = QuizQuestion::of_set(&exercises)?;
        let output = match format {
            QuizFormat::Moodle => PartialQuiz::Moodle(moodle::Category::new(title)),
            QuizFormat::Canvas => PartialQuiz::Canvas(Box::new(canvas::Package::new(title, &exercises)?)),
        };
        Ok(Self {
            format,
            exercises,
            questions,
            written: 0,
            output: Some(output),
            missing: MissingCharacters::default(),
        })
    }

    /// A row for each gap.
    pub fn csv_key(&self) -> Result<Vec<u8>, String> {
        csv_of(self.questions.iter().map(QuizQuestion::key_lines))
    }

    pub fn progress(&self) -> f32 {
        self.written as f32 / self.questions.len().max(1) as f32
    }

    /// Gives the file after the last question.
    pub fn advance(&mut self) -> Result<Option<Vec<u8>>, String> {
        let mut output = self.output.take().ok_or("the quiz has to be made again")?;
        let Some(question) = self.questions.get(self.written) else {
            return match output {
                PartialQuiz::Moodle(category) => Ok(Some(category.finish())),
                PartialQuiz::Canvas(package) => package.finish().map(Some),
            };
        };
        let exercise = &self.exercises[self.written];
        let picture = Picture::of(exercise, &mut self.missing)?;
        match &mut output {
            PartialQuiz::Moodle(category) => category.add(exercise, question, &picture),
            PartialQuiz::Canvas(package) => package.add(exercise, question, picture)?,
        }
        self.output = Some(output);
        self.written += 1;
        Ok(None)
    }
}

/// A row for each thing to fill in on paper.
#[cfg(not(target_arch = "wasm32"))]
pub fn csv_key_of_paper(exercises: &[Exercise]) -> Result<Vec<u8>, String> {
    csv_of(exercises.iter().map(Exercise::key_lines))
}

fn csv_of(sheets: impl Iterator<Item = Vec<KeyLine>>) -> Result<Vec<u8>, String> {
    // Without the byte-order mark, Excel reads the file as Windows-1252.
    let mut writer = csv::Writer::from_writer("\u{feff}".as_bytes().to_vec());
    writer.write_record(["sheet", "row", "column", "answer"]).map_err(|error| error.to_string())?;
    for (sheet, lines) in (1_usize..).zip(sheets) {
        for KeyLine { row, column, answer } in lines {
            let fields = [sheet.to_string(), row, column, answer].map(|text| spreadsheet_text(&text));
            writer.write_record(fields).map_err(|error| error.to_string())?;
        }
    }
    writer.into_inner().map_err(|error| error.to_string())
}
