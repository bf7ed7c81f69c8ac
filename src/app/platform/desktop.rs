//! Paths, system dialogs, a folder for unsaved work, and threads.

use super::common::{FileChoice, FileChooser, Host, Inbox, InputFile, Visit};
use super::storage::FolderStorage;
use crate::app::action::Purpose;
use crate::compare::batch::TimedReport;
use crate::compare::measurement::{Measurement, Trial};
use crate::deadline::Deadline;
use crate::disk::{self, AtomicFile};
use crate::input::printable;
use egui::{Context, Vec2, ViewportCommand, vec2};
use rfd::{AsyncFileDialog, FileHandle};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

pub const HAS_PATHS: bool = true;
pub const FIRST_SIZE: Vec2 = vec2(1280.0, 800.0);
/// What a title bar, borders and the desktop's own bars may take of the screen.
const SCREEN_MARGIN: Vec2 = vec2(16.0, 96.0);

/// By default, paths are typed and nothing is kept.
#[derive(Default)]
pub struct Platform {
    has_dialogs: bool,
    /// Where the program keeps its data.
    home: Option<PathBuf>,
    inbox: Inbox,
}

impl Platform {
    pub fn with_dialogs(home: Option<PathBuf>) -> Self {
        Self { has_dialogs: true, home, ..Self::default() }
    }

    #[cfg(feature = "internals")]
    pub fn at_home(home: PathBuf) -> Self {
        Self { home: Some(home), ..Self::default() }
    }

    pub fn storage(&self) -> FolderStorage {
        FolderStorage::new(self.home.clone())
    }

    /// Renames the file of settings that could not be read, and gives its new path. Nothing, if there is none.
    pub fn set_settings_aside(&self, _: Option<String>) -> Option<Result<String, String>> {
        let file = self.home.as_ref()?.join("app.ron");
        std::fs::metadata(&file).ok().filter(|metadata| metadata.len() > 0)?;
        let mut names = (1..).map(|number| file.with_file_name(format!("app-damaged-{number}.ron")));
        let copy = names.find(|name| !name.exists())?;
        Some(std::fs::rename(&file, &copy).map(|()| copy.display().to_string()).map_err(|error| error.to_string()))
    }

    /// Only a browser keeps the Escape key to itself.
    pub fn has_left_full_screen(&self) -> bool {
        false
    }

    /// Only a browser has a Back button.
    pub fn visited_address(&self) -> Option<String> {
        None
    }

    /// Files that have come since the last frame.
    pub fn arrivals(&self) -> Vec<(Purpose, Vec<InputFile>)> {
        self.inbox.take()
    }

    pub fn receive_dropped(&self, context: &Context, purpose: Purpose) {
        let paths: Vec<_> =
            context.input(|input| input.raw.dropped_files.iter().map(|file| file.path().into()).collect());
        if !paths.is_empty() {
            self.inbox.borrow_mut().push((purpose, sources_of(paths)));
            context.request_repaint();
        }
    }

    pub fn browse(&self, host: Host, purpose: Purpose) -> Option<FileChooser> {
        Some(match purpose {
            Purpose::Set | Purpose::Pictures => self.ask(host, AsyncFileDialog::pick_files, |files| files),
            Purpose::Folder => self.ask(host, AsyncFileDialog::pick_folder, |folder| vec![folder]),
            Purpose::Open | Purpose::Hosted | Purpose::Side(_) => {
                self.ask(host, AsyncFileDialog::pick_file, |file| vec![file])
            }
        })
    }

    pub fn fetch(&self, _: &Context, name: &str) -> Result<(), String> {
        Err(format!("This link is to {}, a file beside the web page. Open that file here instead.", printable(name)))
    }

    pub fn choose_target(&self, host: Host, name: &str) -> FileChooser {
        self.ask(host, |dialog| dialog.set_file_name(name).save_file(), |file| vec![file])
    }

    /// The dialog is made on this thread, as macOS requires, and waited for on another.
    fn ask<T: 'static, F: Future<Output = Option<T>> + Send + 'static>(
        &self,
        host: Host,
        open: impl FnOnce(AsyncFileDialog) -> F,
        files: fn(T) -> Vec<FileHandle>,
    ) -> FileChooser {
        if !self.has_dialogs {
            return FileChooser::answered(FileChoice::Unavailable);
        }
        let start = Instant::now();
        let context = host.context.clone();
        let answer = open(AsyncFileDialog::new().set_parent(host.frame));
        let (sender, receiver) = mpsc::channel();
        std::thread::spawn(move || {
            let choice = match pollster::block_on(answer) {
                Some(chosen) => FileChoice::Paths(files(chosen).iter().map(|file| file.path().to_owned()).collect()),
                // With no desktop portal a dialog "is cancelled" at once, which no person manages.
                None if start.elapsed() < Duration::from_millis(700) => FileChoice::Unavailable,
                None => FileChoice::Cancelled,
            };
            if sender.send(choice).is_ok() {
                context.request_repaint();
            }
        });
        FileChooser(receiver)
    }
}

pub fn fill_screen(context: &Context, is_full: bool) {
    context.send_viewport_cmd(ViewportCommand::Fullscreen(is_full));
}

/// Shrinks the first window on a small screen.
pub fn fit_screen(context: &Context) {
    let Some(screen) = context.input(|input| input.viewport().monitor_size) else { return };
    let size = FIRST_SIZE.min(screen - SCREEN_MARGIN);
    if size != FIRST_SIZE && size.min_elem() > 0.0 {
        context.send_viewport_cmd(ViewportCommand::InnerSize(size));
        context.send_viewport_cmd(ViewportCommand::OuterPosition(((screen - size) * vec2(0.5, 0.3)).to_pos2()));
    }
}

/// The desktop asks when the window is closed instead, and its storage lasts.
pub fn report_unsaved(_: bool, _: bool) {}

/// winit uses Wayland whenever one of these variables is set, and it receives no dropped files there.
pub fn takes_dropped_files() -> bool {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    !is_set("WAYLAND_DISPLAY") && !is_set("WAYLAND_SOCKET")
}

pub fn has_clipboard() -> bool {
    true
}

/// Only a browser has an address bar.
pub fn show_address(_: &str) -> Option<()> {
    None
}

pub fn show_fragment(_: &str, _: Visit) {}

/// What cannot be listed is opened as it is, which then says what is wrong.
pub fn sources_of(paths: Vec<PathBuf>) -> Vec<InputFile> {
    paths.into_iter().flat_map(|path| disk::files_in(&path).unwrap_or(vec![path])).map(source).collect()
}

fn source(path: PathBuf) -> InputFile {
    let name = path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned();
    if path == Path::new("-") {
        return InputFile::new("standard input".to_owned(), None, Box::new(|| Ok((Box::new(io::stdin()), 0))));
    }
    let remembered = path.to_str().and_then(full_path);
    let open = move || {
        let file = std::fs::File::open(path)?;
        let length = file.metadata()?.len();
        Ok((Box::new(file) as Box<dyn Read>, length))
    };
    InputFile::new(name, remembered, Box::new(open))
}

pub fn sources_at(path: &str) -> Result<Vec<InputFile>, String> {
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

pub fn replaced_by(path: &str) -> Option<io::Result<Box<dyn Read>>> {
    disk::replaced_by(path.as_ref())
}

pub fn is_same_file(one: &str, other: &str) -> bool {
    same_file::is_same_file(one, other).unwrap_or(false)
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
    sender: mpsc::Sender<([usize; 2], TimedReport)>,
    results: mpsc::Receiver<([usize; 2], TimedReport)>,
    alive: Arc<()>,
}

impl Default for Pool {
    fn default() -> Self {
        let (sender, results) = mpsc::channel();
        Self { sender, results, alive: Arc::new(()) }
    }
}

impl Pool {
    /// `slot` is the row and the column in which the result belongs.
    pub fn submit(&mut self, slot: [usize; 2], trial: Trial) {
        let sender = self.sender.clone();
        let alive = Arc::downgrade(&self.alive);
        rayon::spawn_fifo(move || {
            let mut measurement = None;
            while alive.strong_count() > 0 {
                if let Some(run) = measurement.get_or_insert_with(|| Measurement::new(&trial)).advance() {
                    return sender.send((slot, run)).unwrap_or(());
                }
            }
        });
    }

    pub fn finished(&mut self, _: Deadline) -> Vec<([usize; 2], TimedReport)> {
        self.results.try_iter().collect()
    }
}
