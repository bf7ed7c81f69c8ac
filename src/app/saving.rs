//! What can be saved, and under which names.

use super::action::Action;
use super::platform;
use super::shown::{FAULTY_TEXT, Shown};
use crate::figure::export::{Export, FileKind, Worksheets};
use crate::files::{PuzzleForm, TraceFormat};
use crate::problem::Problem;
use crate::solver::record;
use crate::study::run::Run;
use crate::trace::Strategy;

pub enum Payload {
    /// The name's ending picks its format.
    Run(Box<Run>),
    /// With its title.
    Puzzle(Problem, Option<String>, PuzzleForm),
    /// Typed text as it stands.
    Text(String),
    Lesson(String),
    Export(Box<Export>),
    Pdf(Vec<u8>),
}

/// What follows once a file is safe.
pub enum Sequel {
    Action(Action),
    Save(Box<Saving>),
}

pub struct Saving {
    /// What it is, for the heading of a dialog.
    pub noun: &'static str,
    /// The name that is suggested.
    pub name: String,
    pub payload: Payload,
    pub sequel: Option<Sequel>,
    /// The file that was saved just before, which this one must not replace.
    pub sibling: Option<String>,
}

impl Saving {
    fn new(noun: &'static str, name: String, payload: Payload) -> Box<Self> {
        Box::new(Self { noun, name, payload, sequel: None, sibling: None })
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
            Shown::Lesson(lesson, ..) => Self::new("the lesson", format!("{stem}.ron"), Payload::Lesson(lesson.text())),
            Shown::Plot(page) => Self::export(&stem, Export::of_page(FileKind::Svg, page)),
            Shown::Pair(_) => return Err("A trace holds one run: choose a side.".to_owned()),
        })
    }

    /// A handout, and then its key. They come from a fresh run, as a fork or a log is no answer key.
    pub fn worksheet(shown: &Shown, otherwise: Strategy) -> Result<Box<Self>, String> {
        let (problem, strategy, title) = match shown {
            Shown::Run(run) => (&*run.trace.problem, run.trace.strategy, run.trace.title.as_deref()),
            Shown::Puzzle { problem, heading, .. } => {
                (problem, None, heading.as_deref().or(problem.typed().and_then(|typed| typed.title.as_deref())))
            }
            Shown::FaultyText(_) => return Err(FAULTY_TEXT.to_owned()),
            _ => return Err("A worksheet takes one puzzle. Click a point or a row to open it first.".to_owned()),
        };
        let trace = record(problem.clone(), strategy.unwrap_or(otherwise), Worksheets::EVENTS);
        let refusal = |cause| format!("There is no worksheet for this: {cause}.");
        let mut sheets = Worksheets::default();
        sheets.add(&trace, title.unwrap_or(&Worksheets::title(problem))).map_err(refusal)?;
        let [handout, key] = sheets.finish().map_err(refusal)?;
        let key = Self::new("the key", format!("{}-key.pdf", shown.stem()), Payload::Pdf(key));
        let mut handout = Self::new("the worksheet", format!("{}-worksheet.pdf", shown.stem()), Payload::Pdf(handout));
        handout.sequel = Some(Sequel::Save(key));
        Ok(handout)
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
            Payload::Lesson(_) if path.to_lowercase().ends_with(".ron") => return Ok(()),
            Payload::Lesson(_) => return Err("a lesson's name must end in .ron".to_owned()),
            Payload::Export(export) => export.kind,
            Payload::Pdf(_) => FileKind::Pdf,
        };
        if FileKind::of_name(path) == Ok(kind) {
            Ok(())
        } else {
            Err(format!("in this format, the name must end in .{}", kind.extension()))
        }
    }
}
