//! What can be saved, and under which names.

use super::platform;
use super::shown::Shown;
use crate::export::{Export, FileKind, Medium, Paper, QuizFormat, QuizWriter, WorksheetPrinter};
use crate::files::{PuzzleForm, TraceFormat};
use crate::playback::run::Run;
use crate::problem::Problem;
use crate::worksheet::Exercise;
use std::sync::Arc;

pub enum Payload {
    /// A run. The ending of the file's name decides its format.
    Run(Box<Run>),
    /// A puzzle, with its title and the form to write it in.
    Puzzle(Problem, Option<String>, PuzzleForm),
    /// Typed text as it stands.
    Text(String),
    Lesson(String),
    /// A copy with no notes. Saving it leaves the lesson itself unsaved.
    LessonForStudents(String),
    Export(Box<Export>),
    Sheets(Box<WorksheetPrinter>),
    Quiz(Box<QuizWriter>),
    /// The key of a quiz, as CSV.
    QuizKey(Vec<u8>),
}

pub struct Saving {
    /// What it is, for the heading of a dialog.
    pub noun: &'static str,
    /// The name that is suggested.
    pub name: String,
    pub payload: Payload,
    /// What is saved once this file is safe.
    pub next: Option<Box<Saving>>,
    /// The file that was saved just before, which this one must not replace.
    pub sibling: Option<String>,
    /// The file that the user has agreed to replace, having been told what it would lose.
    pub may_replace: Option<String>,
}

impl Saving {
    fn new(noun: &'static str, name: String, payload: Payload) -> Box<Self> {
        Box::new(Self { noun, name, payload, next: None, sibling: None, may_replace: None })
    }

    pub fn export(stem: &str, export: Export) -> Box<Self> {
        Self::new("the export", format!("{stem}.{}", export.kind.extension()), Payload::Export(Box::new(export)))
    }

    /// A puzzle is written in `form`.
    pub fn of(shown: Shown, form: PuzzleForm) -> Result<Box<Self>, String> {
        let stem = shown.stem();
        Ok(match shown {
            Shown::Run(run) => {
                let ending = if run.trace.steps() > 100_000 { "ron.gz" } else { "ron" };
                Self::new("the trace", format!("{stem}.{ending}"), Payload::Run(run))
            }
            Shown::FaultyText(text) => Self::new("the text", format!("{stem}.csp"), Payload::Text(text)),
            Shown::Puzzle { problem, heading, .. } => {
                let form = if problem.board().is_some() { form } else { PuzzleForm::Csp };
                form.write(std::slice::from_ref(&problem), None).map_err(|cause| format!("Not saved: {cause}."))?;

                Self::new(
                    if problem.board().is_some() { "the puzzle" } else { "the problem" },
                    format!("{stem}.{}", form.ending()),
                    Payload::Puzzle(problem, heading, form),
                )
            }
            Shown::Lesson(lesson) => Self::new("the lesson", format!("{stem}.ron"), Payload::Lesson(lesson.text())),
            Shown::Plot(page) => Self::export(&stem, Export::of_page(FileKind::Svg, page?)),
            Shown::Pair(_) => return Err("A trace holds one run: choose a side.".to_owned()),
        })
    }

    pub fn for_students(shown: Shown) -> Result<Box<Self>, String> {
        let Shown::Lesson(lesson) = &shown else { return Err("Only a lesson has a copy for students.".to_owned()) };
        let payload = Payload::LessonForStudents(lesson.for_students().text());
        Ok(Self::new("the copy for students", shown.name_for_students(), payload))
    }

    /// A handout, and then its key.
    pub fn worksheet(stem: &str, exercises: Arc<[Exercise]>, medium: Medium, paper: Paper) -> Box<Self> {
        let saving = |noun, suffix, is_key| {
            let printer = WorksheetPrinter::new(exercises.clone(), medium, paper, is_key);
            Self::new(noun, format!("{stem}-{suffix}.{}", medium.extension()), Payload::Sheets(Box::new(printer)))
        };
        let mut handout = saving("the worksheet", "worksheet", false);
        handout.next = Some(saving("the key", "key", true));
        handout
    }

    /// A quiz, and then its key.
    pub fn quiz(stem: &str, exercises: Arc<[Exercise]>, format: QuizFormat) -> Result<Box<Self>, String> {
        let writer = QuizWriter::new(exercises, format, stem)?;
        let key = Self::new("the key", format!("{stem}-key.csv"), Payload::QuizKey(writer.csv_key()?));
        let mut quiz =
            Self::new("the quiz", format!("{stem}-quiz.{}", format.extension()), Payload::Quiz(Box::new(writer)));
        quiz.next = Some(key);
        Ok(quiz)
    }

    /// `path`, with the suggested ending if it has none.
    pub fn completed(&self, path: &str) -> String {
        let has_ending = path.rsplit(['/', '\\']).next().is_some_and(|name| {
            name.rsplit_once('.').is_some_and(|(_, ending)| ending.starts_with(char::is_alphabetic))
        });
        match self.name.split_once('.') {
            Some((_, ending)) if !has_ending => format!("{path}.{ending}"),
            _ => path.to_owned(),
        }
    }

    /// Refuses a name that would belie the contents, or destroy the file saved just before.
    pub fn check(&self, path: &str) -> Result<(), String> {
        if self.sibling.as_ref().is_some_and(|sibling| platform::is_same_file(sibling, path)) {
            return Err("that would replace the worksheet".to_owned());
        }
        let kind = match &self.payload {
            Payload::Run(_) => return TraceFormat::of_name(path).map(drop),
            Payload::Puzzle(.., form) => return form.check_name(path),
            Payload::Text(_) => return PuzzleForm::Csp.check_name(path),
            Payload::Lesson(_) | Payload::LessonForStudents(_) if path.to_lowercase().ends_with(".ron") => {
                return Ok(());
            }
            Payload::Lesson(_) | Payload::LessonForStudents(_) => {
                return Err("a lesson's name must end in .ron".to_owned());
            }
            Payload::Quiz(writer) => return check_ending(path, writer.format.extension()),
            Payload::QuizKey(_) => return check_ending(path, "csv"),
            Payload::Export(export) => export.kind,
            Payload::Sheets(printer) if printer.medium == Medium::Pdf => FileKind::Pdf,
            Payload::Sheets(_) => FileKind::Latex,
        };
        if FileKind::of_name(path) == Ok(kind) {
            Ok(())
        } else {
            Err(format!("in this format, the name must end in .{}", kind.extension()))
        }
    }
}

fn check_ending(path: &str, ending: &str) -> Result<(), String> {
    if path.to_lowercase().ends_with(&format!(".{ending}")) {
        Ok(())
    } else {
        Err(format!("in this format, the name must end in .{ending}"))
    }
}
