//! Paths, system dialogs and threads.

use super::{Deadline, Platform, Purpose, Source, Target, Timed, Trial};
use crate::disk::{self, AtomicFile};
use crate::study::batch::Run;
use crate::trace::{DEFAULT_EVENTS, MAX_EVENTS, Step};
use egui::Context;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

pub const HAS_PATHS: bool = true;
pub const FIRST_EVENTS: Step = DEFAULT_EVENTS;
pub const MOST_EVENTS: Step = MAX_EVENTS;

/// With no desktop portal a dialog "is cancelled" at once, which no person manages.
fn shown<T>(dialog: impl FnOnce() -> Option<T>) -> Option<Option<T>> {
    let start = Instant::now();
    let choice = dialog();
    (choice.is_some() || start.elapsed() > Duration::from_millis(700)).then_some(choice)
}

impl Platform {
    pub fn with_dialogs() -> Self {
        Self { has_dialogs: true, ..Self::default() }
    }

    /// Returns false if there is no dialog to show.
    pub fn browse(&self, context: &Context, purpose: Purpose) -> bool {
        let pick = || match (purpose, rfd::FileDialog::new()) {
            (Purpose::Set, dialog) => dialog.pick_files(),
            (Purpose::Folder, dialog) => dialog.pick_folder().map(|folder| vec![folder]),
            (_, dialog) => dialog.pick_file().map(|file| vec![file]),
        };
        let Some(choice) = self.has_dialogs.then(|| shown(pick)).flatten() else { return false };
        self.deliver(context, purpose, choice.unwrap_or_default());
        true
    }

    pub fn receive_dropped(&self, context: &Context, purpose: Purpose) {
        self.deliver(
            context,
            purpose,
            context.input(|input| input.raw.dropped_files.iter().map(|file| file.path().to_owned()).collect()),
        );
    }

    fn deliver(&self, context: &Context, purpose: Purpose, paths: Vec<PathBuf>) {
        if !paths.is_empty() {
            // What cannot be listed is opened as it is, which then says what is wrong.
            let files = paths.into_iter().flat_map(|path| disk::files_in(&path).unwrap_or(vec![path]));
            self.inbox.borrow_mut().push((purpose, files.map(source).collect()));
            context.request_repaint();
        }
    }

    pub fn choose_target(&self, name: &str) -> Target {
        match self.has_dialogs.then(|| shown(|| rfd::FileDialog::new().set_file_name(name).save_file())).flatten() {
            Some(Some(path)) => Target::Chosen(path.display().to_string()),
            Some(None) => Target::Cancelled,
            None => Target::MustBeTyped(full_path(name).unwrap_or(name.to_owned())),
        }
    }

    /// The desktop asks when the window is closed instead.
    pub fn report_unsaved(&self, _: bool) {}
}

fn source(path: PathBuf) -> Source {
    let name = path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned();
    if path == Path::new("-") {
        return Source::new("standard input".to_owned(), None, Box::new(|| Ok((Box::new(io::stdin()), 0))));
    }
    let remembered = path.to_str().and_then(full_path);
    let open = move || {
        let file = std::fs::File::open(path)?;
        let length = file.metadata()?.len();
        Ok((Box::new(file) as Box<dyn Read>, length))
    };
    Source::new(name, remembered, Box::new(open))
}

pub fn sources_at(path: &str) -> Result<Vec<Source>, String> {
    Ok(disk::files_in(path.as_ref()).map_err(|error| error.report(path))?.into_iter().map(source).collect())
}

/// A path as people paste it: perhaps quoted, or starting from `~`.
pub fn typed_path(text: &str) -> String {
    let path = text.trim().trim_matches(['"', '\'']).trim_start_matches("file://");
    match path.strip_prefix("~/").zip(std::env::home_dir()) {
        Some((rest, home)) => home.join(rest).display().to_string(),
        None => path.to_owned(),
    }
}

pub fn full_path(path: &str) -> Option<String> {
    std::path::absolute(path).ok()?.into_os_string().into_string().ok()
}

pub fn exists(path: &str) -> bool {
    Path::new(path).is_file()
}

/// The address of the page, where the app is one.
pub fn site() -> Option<String> {
    None
}

pub fn cannot_save(path: &str, error: &io::Error) -> String {
    disk::cannot_save(path.as_ref(), error)
}

pub struct Output(AtomicFile);

impl Output {
    pub fn create(path: &str) -> Result<Self, String> {
        AtomicFile::create(path.as_ref()).map(Self).map_err(|error| cannot_save(path, &error))
    }

    pub fn writer(&mut self) -> &mut dyn Write {
        &mut self.0
    }

    pub fn commit(self) -> io::Result<()> {
        self.0.commit()
    }
}

/// Runs trials on every core. Dropping it cancels them.
pub struct Pool {
    sender: mpsc::Sender<([usize; 2], Run)>,
    results: mpsc::Receiver<([usize; 2], Run)>,
    alive: Arc<()>,
}

impl Default for Pool {
    fn default() -> Self {
        let (sender, results) = mpsc::channel();
        Self { sender, results, alive: Arc::new(()) }
    }
}

impl Pool {
    pub fn submit(&mut self, trial: Trial) {
        let (sender, alive) = (self.sender.clone(), Arc::downgrade(&self.alive));
        rayon::spawn_fifo(move || {
            let mut timed = None;
            while alive.strong_count() > 0 {
                if let Some(run) = timed.get_or_insert_with(|| Timed::start(&trial)).advance() {
                    return sender.send((trial.slot, run)).unwrap_or(());
                }
            }
        });
    }

    pub fn finished(&mut self, _: Deadline) -> Vec<([usize; 2], Run)> {
        self.results.try_iter().collect()
    }
}
