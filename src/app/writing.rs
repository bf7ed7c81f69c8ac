//! A file on its way to the disk, a slice at a time.

use super::platform::{self, Output};
use super::replacing::Replacing;
use super::saving::{Payload, Saving};
use crate::files::{TraceFormat, Writer};
use crate::lesson::OpenLesson;
use crate::problem::formats::FilePuzzles;
use crate::workspace::overwriting::OverwriteLoss;
use std::io;

/// How a save ends, unless it fails.
pub enum Written {
    Whole,
    /// Nothing was written, as the file that is there would lose these.
    WouldLose(Vec<OverwriteLoss>),
}

pub struct Writing {
    pub path: String,
    pub saving: Box<Saving>,
    /// A log has no place for notes.
    pub is_log: bool,
    /// Until it is known that the file which is there would lose nothing.
    replacing: Option<Replacing>,
    /// The writer that is used when a run is being saved.
    writer: Option<Writer>,
    /// The file being written, which is held here until it is complete.
    output: Option<Output>,
}

impl Writing {
    pub fn start(path: String, saving: Box<Saving>, open_lesson: Option<&OpenLesson>) -> Result<Self, String> {
        let refusal = |cause| format!("{path}: {cause}");
        saving.check(&path).map_err(refusal)?;
        let mut writer = None;
        let mut is_log = false;
        if let Payload::Run(run) = &saving.payload {
            let format = TraceFormat::of_name(&path).map_err(refusal)?;
            writer = Some(Writer::new(run.trace.clone(), format));
            is_log = format.log;
        }
        let is_agreed = saving.may_replace.as_ref() == Some(&path);
        let replacing =
            if is_agreed { None } else { Replacing::start(&path, &saving, open_lesson).map_err(refusal)? };
        Ok(Self { output: Some(Output::create(&path)?), path, saving, is_log, replacing, writer })
    }

    pub fn progress(&self) -> (&'static str, f32) {
        match (&self.writer, &self.saving.payload) {
            _ if self.replacing.is_some() => ("Checking the file that is there", 0.0),
            (Some(writer), _) => ("Saving the trace", writer.progress()),
            (_, Payload::Export(export)) => ("Drawing", export.progress()),
            (_, Payload::Sheets(printer)) => ("Drawing", printer.progress()),
            (_, Payload::Quiz(writer)) => ("Writing the quiz", writer.progress()),
            _ => ("Saving", 0.0),
        }
    }

    /// The result is `None` while there is more to do.
    pub fn advance(&mut self) -> Result<Option<Written>, String> {
        if let Some(replacing) = &mut self.replacing {
            let Some(losses) = replacing.advance() else { return Ok(None) };
            if !losses.is_empty() {
                return Ok(Some(Written::WouldLose(losses)));
            }
            self.replacing = None;
        }
        let is_done = self.write().map_err(|error| platform::cannot_save(&self.path, &error))?;
        Ok(is_done.then_some(Written::Whole))
    }

    fn write(&mut self) -> io::Result<bool> {
        let Some(mut output) = self.output.take() else { return Ok(true) };
        let is_done = match &mut self.writer {
            Some(writer) => writer.advance(output.writer())?,
            None => match self.bytes().map_err(io::Error::other)? {
                Some(bytes) => output.writer().write_all(&bytes).map(|()| true)?,
                None => false,
            },
        };
        if is_done {
            output.commit()?;
        } else {
            self.output = Some(output);
        }
        Ok(is_done)
    }

    /// The whole of a file that is not a trace, once it is ready.
    fn bytes(&mut self) -> Result<Option<Vec<u8>>, String> {
        match &mut self.saving.payload {
            Payload::Export(export) => export.advance(),
            Payload::Puzzle(problem, title, form) => {
                form.file(&self.path, &FilePuzzles::of(vec![problem.clone()], title.clone())).map(Some)
            }
            Payload::Text(text) | Payload::Lesson(text) | Payload::LessonForStudents(text) => {
                Ok(Some(text.clone().into_bytes()))
            }
            Payload::Sheets(printer) => Ok(printer.advance()),
            Payload::Quiz(writer) => writer.advance(),
            Payload::QuizKey(csv) => Ok(Some(csv.clone())),
            Payload::Run(_) => Ok(None),
        }
    }
}
