//! Files, clocks and threads: all that differs between the desktop and a browser.

#[cfg(not(target_arch = "wasm32"))]
mod desktop;
#[cfg(not(target_arch = "wasm32"))]
mod window;
#[cfg(not(target_arch = "wasm32"))]
pub use {desktop::*, window::run};

#[cfg(target_arch = "wasm32")]
mod web;
#[cfg(target_arch = "wasm32")]
pub use web::*;

use crate::puzzle::Puzzle;
use crate::solver::Solving;
use crate::study::batch::Run;
use crate::trace::Strategy;
use std::cell::{Cell, RefCell};
use std::io::{self, Read};
use std::rc::Rc;
use std::sync::Arc;
use web_time::{Duration, Instant};

/// The end of the time that a frame may spend on long work.
#[derive(Clone, Copy)]
pub struct Deadline(Instant);

impl Deadline {
    /// For work that any step may start, and that must leave the frame within its 8 ms.
    pub fn brief() -> Self {
        Self(Instant::now() + Duration::from_millis(3))
    }

    /// Where drawing is slow, as it is without a GPU, work takes more of each frame or it would crawl.
    pub fn sharing(last_frame_seconds: f32) -> Self {
        Self(Instant::now() + Duration::from_secs_f32((0.6 * last_frame_seconds).clamp(0.012, 0.05)))
    }

    /// Repeats `slice`, at least once, until it gives a result or the time is up.
    pub fn until<T>(self, mut slice: impl FnMut() -> Option<T>) -> Option<T> {
        loop {
            let result = slice();
            if result.is_some() || Instant::now() >= self.0 {
                return result;
            }
        }
    }
}

/// What files are wanted for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Open,
    /// One side of a comparison.
    Side(usize),
    /// Puzzles to compare on.
    Set,
    Folder,
}

pub enum Target {
    Chosen(String),
    Cancelled,
    /// There is no system dialog; this is a path to start from.
    #[cfg_attr(target_arch = "wasm32", expect(dead_code, reason = "a browser always downloads"))]
    MustBeTyped(String),
}

type Opener = Box<dyn FnOnce() -> io::Result<(Box<dyn Read>, u64)>>;

/// A file, which is opened only when its turn comes.
pub struct Source {
    pub name: String,
    /// For the list of recent files.
    pub path: Option<String>,
    opener: Option<Opener>,
    length: u64,
    read: Rc<Cell<u64>>,
}

struct Counting(Box<dyn Read>, Rc<Cell<u64>>);

impl Read for Counting {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).inspect(|&count| self.1.set(self.1.get() + count as u64))
    }
}

impl Source {
    fn new(name: String, path: Option<String>, opener: Opener) -> Self {
        Self { name, path, opener: Some(opener), length: 0, read: Rc::default() }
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

type Arrival = (Purpose, Vec<Source>);

#[derive(Clone, Default)]
pub struct Platform {
    /// Without the system's dialogs, paths are typed.
    #[cfg_attr(target_arch = "wasm32", expect(dead_code, reason = "a browser always has them"))]
    has_dialogs: bool,
    inbox: Rc<RefCell<Vec<Arrival>>>,
}

impl Platform {
    /// Files that the user has picked or dropped since the last frame.
    pub fn arrivals(&self) -> impl Iterator<Item = Arrival> + use<> {
        self.inbox.take().into_iter()
    }
}

/// One run of a batch, and where its result belongs.
pub struct Trial {
    pub slot: [usize; 2],
    pub puzzle: Arc<Puzzle>,
    pub strategy: Strategy,
    pub max_nodes: u64,
}

/// A trial under way, with the time that it has had.
struct Timed {
    solving: Solving,
    spent: Duration,
}

impl Timed {
    fn start(trial: &Trial) -> Self {
        let start = Instant::now();
        Self { solving: Solving::new(&trial.puzzle, trial.strategy, false, trial.max_nodes), spent: start.elapsed() }
    }

    fn advance(&mut self) -> Option<Run> {
        let start = Instant::now();
        let report = self.solving.advance(1024);
        self.spent += start.elapsed();
        report.map(|report| Run { report, seconds: self.spent.as_secs_f64() })
    }
}
