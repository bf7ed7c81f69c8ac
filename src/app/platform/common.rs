//! What the desktop and a browser both deal in.

use crate::app::action::Purpose;
use std::cell::{Cell, RefCell};
use std::io::{self, Read};
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::mpsc;

/// The window that a frame belongs to.
#[derive(Clone, Copy)]
pub struct Host<'a> {
    pub context: &'a egui::Context,
    #[cfg_attr(target_arch = "wasm32", expect(dead_code, reason = "a browser's dialogs need no parent"))]
    pub frame: &'a eframe::Frame,
}

/// How the system's file dialog ended.
#[cfg_attr(target_arch = "wasm32", expect(dead_code, reason = "a browser always downloads"))]
pub enum FileChoice {
    Paths(Vec<PathBuf>),
    Cancelled,
    /// There is no such dialog here, so the path must be typed.
    Unavailable,
}

/// Whether a change of the page's address is a new entry in the browser's history.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Visit {
    New,
    Same,
}

/// A file dialog that is open.
pub struct FileChooser(pub(super) mpsc::Receiver<FileChoice>);

impl FileChooser {
    pub(super) fn answered(choice: FileChoice) -> Self {
        let (sender, receiver) = mpsc::channel();
        sender.send(choice).expect("the receiver is here");
        Self(receiver)
    }

    pub fn choice(&self) -> Option<FileChoice> {
        self.0.try_recv().ok()
    }
}

pub(super) type Opener = Box<dyn FnOnce() -> io::Result<(Box<dyn Read>, u64)>>;

/// A file, which is opened only when its turn comes.
pub struct InputFile {
    pub name: String,
    /// The file's path, which goes in the list of recent files.
    pub path: Option<String>,
    opener: Option<Opener>,
    length: u64,
    read: Rc<Cell<u64>>,
}

struct Counting(Box<dyn Read>, Rc<Cell<u64>>);

impl Read for Counting {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.0.read(buffer)?;
        self.1.set(self.1.get() + count as u64);
        Ok(count)
    }
}

impl InputFile {
    pub(super) fn new(name: String, path: Option<String>, opener: Opener) -> Self {
        Self { name, path, opener: Some(opener), length: 0, read: Rc::default() }
    }

    pub fn in_memory(name: String, contents: impl Read + 'static) -> Self {
        Self::new(name, None, Box::new(|| Ok((Box::new(contents), 0))))
    }

    pub fn open(&mut self) -> io::Result<Box<dyn Read>> {
        let (reader, length) = self.opener.take().ok_or(io::ErrorKind::NotFound)?()?;
        self.length = length;
        Ok(Box::new(Counting(reader, self.read.clone())))
    }

    pub fn progress(&self) -> f32 {
        (self.read.get() as f32 / self.length.max(1) as f32).min(1.0)
    }
}

/// Files that have been dropped or picked, and what for.
pub(super) type Inbox = Rc<RefCell<Vec<(Purpose, Vec<InputFile>)>>>;
