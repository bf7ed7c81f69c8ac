//! What a view has on screen. Every save, export, worksheet and link starts from this.

use crate::figure::export::Page;
use crate::problem::Problem;
use crate::study::lesson::Lesson;
use crate::study::link::Hosted;
use crate::study::link::Link;
use crate::study::run::Run;
use crate::study::tied::Pair;
use crate::trace::Strategy;

pub const FAULTY_TEXT: &str = "The text has a mistake. Mend that first.";

pub enum Shown {
    Run(Box<Run>),
    Pair(Box<Pair>),
    Puzzle {
        problem: Problem,
        title: String,
        /// The title, if its author typed it.
        heading: Option<String>,
    },
    /// What is typed in the editor, while it cannot be read.
    FaultyText(String),
    Plot(Page),
    /// With its file, if it is there as it stands, and the stop on screen.
    Lesson(Box<Lesson>, Option<String>, usize),
}

impl Shown {
    /// One side of a comparison, and anything else as it is.
    pub fn side(self, side: Option<usize>) -> Self {
        match (self, side) {
            (Self::Pair(pair), Some(side)) => Self::Run(Box::new(pair.runs[side].clone())),
            (shown, _) => shown,
        }
    }

    /// The fragment of its address. A puzzle with no run opens under `strategy`.
    pub fn link(&self, strategy: Strategy) -> Result<String, &'static str> {
        let link = match self {
            Self::Run(run) => Link::to(run, None),
            Self::Pair(pair) => Link::to(&pair.runs[0], Some(&pair.runs[1])),
            Self::Puzzle { problem, .. } => Some(Link { problem: problem.clone(), strategy, step: 0, against: None }),
            Self::Lesson(_, Some(name), stop) => {
                return Ok(Hosted { name: name.clone(), strategy: None, step: 0, stop: *stop }.fragment());
            }
            Self::Lesson(..) => {
                return Err("A link names the lesson's file, which goes beside the web page. Save it first.");
            }
            Self::FaultyText(_) => return Err(FAULTY_TEXT),
            Self::Plot(_) => return Err("A link holds one puzzle. Click a point or a row to open it first."),
        };
        link.map(|link| link.address("")).ok_or(
            "A link holds a puzzle, a strategy and a step, so it cannot hold a log or a choice made by hand. \
             Save the trace instead.",
        )
    }

    /// A file name for it, with no ending.
    pub fn stem(&self) -> String {
        let about = |run: &Run| run.title().unwrap_or("futoshiki").to_owned();
        let name = match self {
            Self::Run(run) => format!("{} {}", about(run), run.name()),
            Self::Pair(pair) => format!("{} {}", about(&pair.runs[0]), pair.names().join(" vs ")),
            Self::Puzzle { problem, .. } if problem.board().is_some() => format!("puzzle {0}x{0}", problem.size()),
            Self::Puzzle { title, .. } => title.trim_end_matches(".csp").to_owned(),
            Self::FaultyText(_) => "problem".to_owned(),
            Self::Plot(_) => "comparison".to_owned(),
            Self::Lesson(lesson, ..) => lesson.title.clone(),
        };
        let name = name.replace('×', "x").to_lowercase();
        let words = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        crate::words::join(words, "-").chars().take(60).collect()
    }
}
