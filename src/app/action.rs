//! What a view, a key or a dialog can ask of the app as a whole. This is plain data; `dispatch` carries it out.

use crate::files;
use crate::generate::puzzles::Criteria;
use crate::library::Bundled;
use crate::marking::Expectation;
use crate::problem::Problem;
use crate::problem::formats::{Guess, Options};
use crate::solver::{Decision, Steering};
use crate::trace::{Step, Strategy};
use crate::workspace::autosave::Work;
use crate::workspace::link::Link;
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ViewName {
    Replay,
    Compare,
    Many,
    Practice,
    Edit,
    Lesson,
    Class,
}

/// The two ways to practise.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Mode {
    #[default]
    Predict,
    Drive,
}

/// What files are wanted for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Open,
    /// The file beside the page that a link names.
    Hosted,
    /// One side of a comparison.
    Side(usize),
    /// Puzzles to compare on.
    Set,
    Folder,
    /// Pictures, or a PDF, to add to the lesson.
    Pictures,
}

/// What the command line or the page's address asks for.
#[derive(Clone, Default)]
pub struct Launch {
    pub path: Option<String>,
    /// The address of the web page.
    pub address: Option<String>,
    pub options: Options,
    /// For a log: its puzzle if it states none, and what to mark it against.
    pub problem: Option<Problem>,
    pub expect: Option<Expectation>,
    pub index: usize,
    pub strategy: Option<Strategy>,
    pub steer: Option<Steering>,
    pub step: Step,
    /// The link that asks for all this, and may also name a stop, a second run or a view.
    pub link: Option<Link>,
}

impl Launch {
    pub fn of_link(link: Link) -> Self {
        let place = link.place.clone();
        let steer = if place.steering.is_empty() { None } else { Some(place.steering) };
        Self { strategy: place.strategy, steer, step: place.step, link: Some(link), ..Self::default() }
    }
}

/// A file that has been read, to be put on screen.
pub struct Opened {
    pub name: String,
    pub contents: files::FileContents,
    pub launch: Launch,
}

/// The dialogs that can be asked for by name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Prompt {
    Keys,
    Glossary,
    GoTo,
    Start,
    Order,
    Note,
    TypedPath,
    Picker,
    Link,
    Kept,
    Export,
    Generate,
}

pub type Actions = Vec<Action>;

pub enum Action {
    Show(ViewName),
    Present(bool),
    Zoom(f32),
    /// Between a problem's own picture and its graph.
    SwitchDrawing,
    Ask(Prompt),
    /// Replaces the run by one that begins with these choices.
    Steer(Steering),
    Tell(Notice),
    /// Says that something is done, and needs no answer.
    Confirm(String),
    Browse(Purpose),
    OpenPath(Purpose, String),
    OpenText(String),
    OpenBundled(&'static Bundled),
    Install(Box<Opened>),
    /// Opens the log of the student with this index in the class.
    OpenLogOf(usize),
    SetStrategy(Strategy),
    ChoosePuzzle(usize),
    SwitchGuess(Guess),
    /// Returns to a run that was set aside.
    BringBack(usize),
    /// Takes up, or throws away, the unsaved work that is kept under this key.
    Restore(String),
    Discard(String),
    /// Undoes a `Discard`.
    KeepAgain(Box<Work>),
    Practise(Mode),
    EditOpenPuzzle,
    /// A blank board of this size, or else typed text.
    NewDraft(Option<usize>),
    ReplayDraft,
    Generate {
        size: usize,
        seed: u64,
        criteria: Criteria,
    },
    ComparePair(String, Arc<Problem>, [Strategy; 2]),
    /// Compares the replay with its natural rival, whatever was compared before.
    CompareAfresh,
    /// Makes what is on screen a stop.
    AddStop,
    /// Adds a slide of text to the lesson, and shows it.
    AddText,
    /// Opens the run of the lesson's stop, in its own view or in this one.
    Explore(Option<ViewName>),
    /// Puts what is on screen in the place of the stop, and keeps its words.
    ReplaceStop,
    CloseLesson,
    BeginFork,
    /// Makes another choice after this step.
    Fork(Step, Decision),
    LeaveFork,
    AskWhatIf,
    LeaveWhatIf,
    Pen(super::pen::PenCommand),
    /// These two take what is on screen; of a comparison, this side.
    Save(Option<usize>),
    Worksheet(Option<usize>),
    /// Saves the lesson without its notes.
    SaveForStudents,
    Quit,
    /// Quits although some work could not be kept.
    QuitAnyway,
}

/// A message that stays under the top bar until it is dismissed.
pub struct Notice {
    pub text: String,
    pub is_error: bool,
    pub offers: Vec<(String, Action)>,
}

impl Notice {
    pub fn info(text: impl Into<String>) -> Self {
        Self { text: text.into(), is_error: false, offers: Vec::new() }
    }

    /// Lines after the first quote the faulty input.
    pub fn error(text: impl Into<String>) -> Self {
        Self { is_error: true, ..Self::info(text) }
    }

    pub fn offering(mut self, label: impl Into<String>, action: Action) -> Self {
        self.offers.push((label.into(), action));
        self
    }
}
