//! Long work that the user waits for. It advances a slice each frame, shows progress, and can be cancelled.

use super::action::{Launch, Opened, Purpose};
use super::class_loading::ClassLoading;
use super::platform::InputFile;
use super::saving::Saving;
use super::widgets;
use super::worksheet_form::{WorksheetForm, remarks_on};
use super::writing::{Writing, Written};
use crate::course::Download;
use crate::files::{FileContents, Hints, Loader};
use crate::generate::puzzles::{GenerationProgress, PuzzleGenerator};
use crate::generate::set::MOST_PUZZLES;
use crate::input::{InputError, printable};
use crate::playback::fork::Fork;
use crate::playback::run::{MOST_EVENTS, Run};
use crate::problem::Problem;
use crate::replay::Move;
use crate::words::count;
use crate::worksheet::Homework;
use egui::{Context, Id, Key, Modal, ProgressBar, Role, WidgetInfo};

pub struct Job {
    pub task: JobRequest,
    /// When it was first shown. A job that is over at once never flashes a dialog.
    started: Option<f64>,
}

pub enum JobRequest {
    Load(Box<Loading>),
    Class(Box<ClassLoading>),
    Save(Box<Writing>),
    Fork(Box<Fork>),
    Generate(Box<PuzzleGenerator>),
    Worksheet(Box<Homework>, Box<WorksheetForm>),
}

/// What a job has made.
pub enum Product {
    /// An opened file, with its path if it has one.
    File(Purpose, Box<Opened>, Option<String>),
    Class(Download, Box<Launch>),
    /// Named puzzles, and remarks on their files.
    Set(Vec<(String, Problem)>, Vec<String>),
    /// A save has ended. The job's request says what was saved, and where.
    Saved(Written),
    Fork(Box<Run>),
    Puzzle(Problem),
    /// Worksheets that are ready to save, with any remarks for the person who made them.
    Sheets(Box<Saving>, Option<String>),
}

/// The result is `None` while there is more to do.
type Advanced = Result<Option<Product>, String>;

impl From<JobRequest> for Job {
    fn from(task: JobRequest) -> Self {
        Self { task, started: None }
    }
}

impl Job {
    pub fn load(purpose: Purpose, sources: Vec<InputFile>, launch: Launch, open: &Problem) -> Self {
        // Several files at once can only be a set to compare on.
        let purpose = if sources.len() > 1 { Purpose::Set } else { purpose };
        let options = launch.options;
        let problem = launch.problem.clone();
        let hints = Hints {
            options,
            problem,
            at_hand: Some(open.clone()),
            expect_log: false,
            allows_lesson: purpose == Purpose::Open,
        };
        let loading =
            Loading { purpose, launch, hints, sources, index: 0, loader: None, set: Vec::new(), remarks: Vec::new() };
        JobRequest::Load(Box::new(loading)).into()
    }

    pub fn is_saving(&self) -> bool {
        matches!(self.task, JobRequest::Save(_))
    }

    pub fn advance(&mut self) -> Advanced {
        match &mut self.task {
            JobRequest::Load(loading) if matches!(loading.purpose, Purpose::Set | Purpose::Folder) => {
                Ok(loading.add_to_set())
            }
            JobRequest::Load(loading) => loading.open_one(),
            JobRequest::Class(loading) => {
                Ok(loading.advance()?.map(|download| Product::Class(download, Box::new(loading.launch.clone()))))
            }
            JobRequest::Save(writing) => Ok(writing.advance()?.map(Product::Saved)),
            JobRequest::Fork(fork) => {
                let Some(step) = fork.advance(2048)? else { return Ok(None) };
                let mut run = Run::resume(fork.recorder.clone(), fork.trace.clone());
                run.go(Move::To(step));
                Ok(Some(Product::Fork(Box::new(run))))
            }
            JobRequest::Worksheet(homework, form) => {
                match homework.advance().map_err(|cause| format!("There is no worksheet for this: {cause}."))? {
                    GenerationProgress::Working => Ok(None),
                    GenerationProgress::Found(exercises) => {
                        let saving = form.saving(exercises.into())?;
                        Ok(Some(Product::Sheets(saving, remarks_on(homework))))
                    }
                    GenerationProgress::GaveUp => Err(format!(
                        "Nothing was made: {}. Ask for fewer, or for larger problems.",
                        homework.shortfall()
                    )),
                }
            }
            JobRequest::Generate(generator) => match generator.advance() {
                GenerationProgress::Working => Ok(None),
                GenerationProgress::Found(problem) => Ok(Some(Product::Puzzle(problem.into()))),
                GenerationProgress::GaveUp => {
                    let tried = count(generator.attempts, "square");
                    Err(format!("No such puzzle turned up in {tried}. Widen the ranges, or try another size."))
                }
            },
        }
    }

    fn progress(&self) -> (String, f32) {
        let (doing, done) = match &self.task {
            JobRequest::Load(loading) => return loading.progress(),
            JobRequest::Class(loading) => ("Opening the download", loading.progress()),
            JobRequest::Save(writing) => writing.progress(),
            JobRequest::Worksheet(homework, _) => ("Making the sheets", homework.made() as f32 / homework.count as f32),
            JobRequest::Fork(fork) => ("Repeating the run up to the fork", fork.progress()),
            JobRequest::Generate(generator) => {
                ("Looking for such a puzzle", generator.attempts as f32 / generator.most_attempts as f32)
            }
        };
        (doing.to_owned(), done)
    }

    /// Returns whether the user has cancelled it.
    pub fn show(&mut self, context: &Context) -> bool {
        let now = context.input(|input| input.time);
        if now - *self.started.get_or_insert(now) < 0.2 {
            return false;
        }
        let (doing, progress) = self.progress();
        let modal = Modal::new(Id::unique("job")).frame(widgets::dialog_frame(context)).show(context, |ui| {
            ui.set_width(380.0);
            ui.heading(printable(&doing));
            let bar = ui.add(ProgressBar::new(progress).desired_height(14.0));
            bar.widget_info(|| WidgetInfo::labeled(Role::ProgressIndicator, true, "Progress"));
            ui.button("Cancel").clicked()
        });
        modal.inner || context.input(|input| input.key_pressed(Key::Escape))
    }
}

pub struct Loading {
    purpose: Purpose,
    launch: Launch,
    hints: Hints,
    sources: Vec<InputFile>,
    /// The source being read.
    index: usize,
    loader: Option<Loader>,
    set: Vec<(String, Problem)>,
    remarks: Vec<String>,
}

impl Loading {
    fn progress(&self) -> (String, f32) {
        let source = self.sources.get(self.index);
        let done = self.index as f32 + source.map_or(0.0, InputFile::progress);
        (format!("Opening {}", source.map_or("", |source| &source.name)), done / self.sources.len().max(1) as f32)
    }

    fn read(&mut self) -> Result<Option<FileContents>, InputError> {
        let loader = match &mut self.loader {
            Some(loader) => loader,
            none => none.insert(Loader::new(self.sources[self.index].open()?, self.hints.clone())?),
        };
        if loader.events() > MOST_EVENTS {
            let cause = "this trace is too long for a browser's memory: open it in the desktop program";
            return Err(InputError::new(cause));
        }
        loader.advance(2048)
    }

    fn open_one(&mut self) -> Advanced {
        let name = self.sources.first().ok_or("There is no file to open.")?.name.clone();
        let Some(contents) = self.read().map_err(|error| error.report(&name))? else { return Ok(None) };
        let opened = Opened { name, contents, launch: self.launch.clone() };
        Ok(Some(Product::File(self.purpose, Box::new(opened), self.sources[0].path.take())))
    }

    /// One bad file is reported, and does not lose the rest.
    fn add_to_set(&mut self) -> Option<Product> {
        let Some(name) = self.sources.get(self.index).map(|source| source.name.clone()) else {
            if self.set.len() > MOST_PUZZLES {
                self.remarks.insert(0, format!("Only the first {} are taken", count(MOST_PUZZLES, "problem")));
            }
            return Some(Product::Set(std::mem::take(&mut self.set), std::mem::take(&mut self.remarks)));
        };
        match self.read() {
            Ok(None) => return None,
            Ok(Some(document)) => self.add(&name, document),
            Err(error) => self.remarks.insert(0, format!("Left out {}", error.headline(&name))),
        }
        self.index += 1;
        self.loader = None;
        None
    }

    fn add(&mut self, name: &str, document: FileContents) {
        let reading = document.into_reading();
        let several = reading.puzzles.len() > 1;
        let room = (MOST_PUZZLES + 1).saturating_sub(self.set.len());
        for (index, problem) in reading.puzzles.into_iter().enumerate().take(room) {
            self.set.push((if several { format!("{name} #{}", index + 1) } else { name.to_owned() }, problem));
        }
        for guess in reading.guesses {
            let remark = format!("Reading {}", guess.words());
            if !self.remarks.contains(&remark) {
                self.remarks.push(remark);
            }
        }
    }
}
