//! Long work that the user waits for. It advances a slice each frame, shows progress, and can be cancelled.

use super::App;
use super::action::{Action, Actions, View};
use super::compare::{MOST_PUZZLES, PairView};
use super::notice::Notice;
use super::opening::{Launch, Opened};
use super::platform::{self, Deadline, MOST_EVENTS, Output, Purpose, Source};
use super::run::{Move, Run};
use super::saving::{Payload, Saving};
use crate::figure::export::Export;
use crate::input::InputError;
use crate::puzzle::Puzzle;
use crate::study::fork::Fork;
use crate::study::generator::{Generator, Progress};
use crate::trace::files::{Document, Hints, Loader, TraceFormat, Writer};
use egui::{Context, Id, Modal, ProgressBar};

pub struct Job {
    task: Task,
    /// When it was first shown. A job that is over at once never flashes a dialog.
    started: Option<f64>,
}

enum Task {
    Load(Box<Loading>),
    Save(Box<Writing>),
    Fork(Box<(Fork, Run)>),
    Generate(Box<Generator>),
}

struct Loading {
    purpose: Purpose,
    launch: Launch,
    sources: Vec<Source>,
    /// The source being read.
    index: usize,
    loader: Option<Loader>,
    set: Vec<(String, Puzzle)>,
    remarks: Vec<String>,
}

struct Writing {
    path: String,
    output: Option<Output>,
    content: Content,
    after: Option<Box<Action>>,
}

enum Content {
    Trace { writer: Box<Writer>, keeps_notes: bool },
    Export(Box<Export>),
    Bytes { bytes: Vec<u8>, is_puzzle: bool },
}

impl Job {
    fn new(task: Task) -> Self {
        Self { task, started: None }
    }

    pub fn load(purpose: Purpose, sources: Vec<Source>, launch: Launch) -> Self {
        let loading =
            Loading { purpose, launch, sources, index: 0, loader: None, set: Vec::new(), remarks: Vec::new() };
        Self::new(Task::Load(Box::new(loading)))
    }

    pub fn save(path: String, Saving { payload, after, .. }: Saving) -> Result<Self, String> {
        let content = match payload {
            Payload::Trace(trace) => {
                let format = TraceFormat::of_name(&path).map_err(|cause| format!("{path}: {cause}"))?;
                Content::Trace { writer: Box::new(Writer::new(*trace, format)), keeps_notes: !format.log }
            }
            Payload::Puzzle(puzzle, form) => {
                Content::Bytes { bytes: form.write(&[puzzle], None)?.into(), is_puzzle: true }
            }
            Payload::Export(export) => Content::Export(export),
            Payload::Bytes(bytes) => Content::Bytes { bytes, is_puzzle: false },
        };
        Ok(Self::new(Task::Save(Box::new(Writing { output: Some(Output::create(&path)?), path, content, after }))))
    }

    pub fn fork(fork: Fork, parent: Run) -> Self {
        Self::new(Task::Fork(Box::new((fork, parent))))
    }

    pub fn generate(generator: Generator) -> Self {
        Self::new(Task::Generate(Box::new(generator)))
    }

    fn progress(&self) -> (String, f32) {
        match &self.task {
            Task::Load(loading) => {
                let source = loading.sources.get(loading.index);
                let done = loading.index as f32 + source.map_or(0.0, Source::progress);
                (
                    format!("Opening {}", source.map_or("", |source| &source.name)),
                    done / loading.sources.len().max(1) as f32,
                )
            }
            Task::Save(writing) => match &writing.content {
                Content::Trace { writer, .. } => ("Saving the trace".to_owned(), writer.progress()),
                Content::Export(export) => ("Drawing".to_owned(), export.progress()),
                Content::Bytes { .. } => ("Saving".to_owned(), 0.0),
            },
            Task::Fork(fork) => ("Repeating the run up to the fork".to_owned(), fork.0.progress()),
            Task::Generate(generator) => {
                ("Looking for such a puzzle".to_owned(), generator.attempts as f32 / generator.most_attempts as f32)
            }
        }
    }
}

impl Loading {
    fn read(&mut self) -> Result<Option<Document>, InputError> {
        let loader = match &mut self.loader {
            Some(loader) => loader,
            none => {
                let hints = Hints { options: self.launch.options, ..Hints::default() };
                none.insert(Loader::new(self.sources[self.index].open()?, hints)?)
            }
        };
        if loader.events() > MOST_EVENTS {
            return Err(InputError::new(
                "this trace is too long for a browser's memory: open it in the desktop program",
            ));
        }
        loader.advance(2048)
    }
}

impl Writing {
    /// Returns whether the file is complete.
    fn write(&mut self) -> Result<bool, String> {
        let Some(output) = self.output.as_mut().map(Output::writer) else { return Ok(true) };
        let written = match &mut self.content {
            Content::Trace { writer, .. } => writer.advance(output),
            Content::Export(export) => {
                export.advance()?.map_or(Ok(false), |bytes| output.write_all(&bytes).map(|()| true))
            }
            Content::Bytes { bytes, .. } => output.write_all(bytes).map(|()| true),
        };
        let committed = written
            .and_then(|done| self.output.take_if(|_| done).map_or(Ok(false), |output| output.commit().map(|()| true)));
        committed.map_err(|error| platform::cannot_save(&self.path, &error))
    }
}

impl App {
    pub(super) fn is_saving(&self) -> bool {
        self.job.as_ref().is_some_and(|job| matches!(job.task, Task::Save(_)))
    }

    pub(super) fn advance_job(&mut self, deadline: Deadline, then: &mut Actions) {
        let Some(mut job) = self.job.take() else { return };
        let ended = deadline.until(|| match self.advance_task(&mut job.task, then) {
            Ok(done) => done.then_some(None),
            Err(message) => Some(Some(Notice::error(message))),
        });
        match ended {
            Some(error) => then.extend(error.map(Action::Tell)),
            None => self.job = Some(job),
        }
    }

    /// Returns whether the task is done.
    fn advance_task(&mut self, task: &mut Task, then: &mut Actions) -> Result<bool, String> {
        match task {
            Task::Load(loading) if matches!(loading.purpose, Purpose::Set | Purpose::Folder) => {
                return Ok(self.load_set(loading));
            }
            Task::Load(loading) => {
                let Some(name) = loading.sources.first().map(|source| source.name.clone()) else { return Ok(true) };
                let Some(document) = loading.read().map_err(|error| error.report(&name))? else { return Ok(false) };
                loading.sources[0].path.take().into_iter().for_each(|path| self.settings.remember(path));
                match loading.purpose {
                    Purpose::Side(side) => {
                        self.pair.get_or_insert_with(|| PairView::around(&self.replay)).open(side, &name, document)?
                    }
                    _ => {
                        then.push(Action::Install(Box::new(Opened { name, document, launch: loading.launch.clone() })))
                    }
                }
            }
            Task::Save(writing) => {
                if !writing.write()? {
                    return Ok(false);
                }
                let mut message = format!("Saved {}.", writing.path);
                match writing.content {
                    Content::Trace { keeps_notes: true, .. } => self.replay.unsaved = false,
                    Content::Trace { .. } if !self.replay.run.trace.bookmarks.is_empty() => {
                        message += " A log has no place for bookmarks."
                    }
                    Content::Bytes { is_puzzle: true, .. } => self.editor.mark_saved(),
                    _ => {}
                }
                if matches!(writing.content, Content::Trace { .. } | Content::Bytes { is_puzzle: true, .. }) {
                    platform::full_path(&writing.path).into_iter().for_each(|path| self.settings.remember(path));
                }
                then.push(Action::Tell(Notice::info(message)));
                then.extend(writing.after.take().map(|action| *action));
            }
            Task::Fork(task) => {
                let (fork, parent) = &mut **task;
                let Some(step) = fork.advance(2048)? else { return Ok(false) };
                let mut run = Run::resume(fork.recorder.clone(), fork.trace.clone());
                run.go(Move::To(step));
                run.parent = Some(Box::new(parent.clone()));
                then.push(Action::ReplayRun(Box::new(run)));
            }
            Task::Generate(generator) => match generator.advance() {
                Progress::Working => return Ok(false),
                Progress::Found(puzzle) => self.editor.replace(puzzle),
                Progress::GaveUp => {
                    let tried = crate::words::count(generator.attempts, "square");
                    return Err(format!("No such puzzle turned up in {tried}. Widen the ranges, or try another size."));
                }
            },
        }
        Ok(true)
    }

    /// One bad file is reported, and does not lose the rest.
    fn load_set(&mut self, loading: &mut Loading) -> bool {
        let Some(name) = loading.sources.get(loading.index).map(|source| source.name.clone()) else {
            if loading.set.len() > MOST_PUZZLES {
                loading.remarks.insert(
                    0,
                    format!("The window takes the first {MOST_PUZZLES} puzzles; futoshiki compare takes them all"),
                );
            }
            if !loading.set.is_empty() {
                self.many.use_puzzles(std::mem::take(&mut loading.set));
                self.show(View::Many);
            }
            self.notice = (!loading.remarks.is_empty())
                .then(|| Notice::info(format!("{}.", crate::words::list(&loading.remarks))));
            return true;
        };
        match loading.read().map(|document| document.map(Document::into_reading)) {
            Ok(None) => return false,
            Ok(Some(reading)) => {
                let (several, room) = (reading.puzzles.len() > 1, (MOST_PUZZLES + 1).saturating_sub(loading.set.len()));
                let named =
                    |(index, puzzle)| (if several { format!("{name} #{}", index + 1) } else { name.clone() }, puzzle);
                loading.set.extend(reading.puzzles.into_iter().enumerate().take(room).map(named));
                let guesses = reading.guesses.iter().map(|guess| format!("Reading {}", guess.words()));
                let new: Vec<String> = guesses.filter(|remark| !loading.remarks.contains(remark)).collect();
                loading.remarks.extend(new);
            }
            Err(error) => loading.remarks.insert(0, format!("Left out {}", error.headline(&name))),
        }
        (loading.index, loading.loader) = (loading.index + 1, None);
        false
    }

    pub(super) fn show_job(&mut self, context: &Context) {
        let (Some(job), now) = (&mut self.job, context.input(|input| input.time)) else { return };
        if now - *job.started.get_or_insert(now) < 0.2 {
            return;
        }
        let (doing, progress) = job.progress();
        let modal = Modal::new(Id::unique("job")).frame(super::dialogs::frame(context)).show(context, |ui| {
            ui.set_width(380.0);
            ui.heading(crate::input::printable(&doing));
            ui.add(ProgressBar::new(progress).desired_height(14.0))
                .widget_info(|| egui::WidgetInfo::labeled(egui::Role::ProgressIndicator, true, "Progress"));
            ui.button("Cancel").clicked()
        });
        if modal.inner || context.input(|input| input.key_pressed(egui::Key::Escape)) {
            self.job = None;
        }
    }
}
