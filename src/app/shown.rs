//! What a view has on screen. Every save, export, worksheet and link starts from this.

use crate::compare::pair::Pair;
use crate::export::Page;
use crate::lesson::Lesson;
use crate::playback::run::Run;
use crate::problem::Problem;
use crate::solver::RunSpec;
use crate::trace::Strategy;
use crate::workspace::link::{Link, Target};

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
    /// The plot of many puzzles, or why they are not compared.
    Plot(Result<Page, String>),
    Lesson(Box<Lesson>),
}

impl Shown {
    /// One side of a comparison, and anything else as it is.
    pub fn side(self, side: Option<usize>) -> Self {
        match (self, side) {
            (Self::Pair(pair), Some(side)) => Self::Run(Box::new(pair.runs[side].clone())),
            (shown, _) => shown,
        }
    }

    /// A puzzle with no run opens under `strategy`.
    pub fn link(&self, strategy: Strategy) -> Result<Link, String> {
        let link = match self {
            Self::Run(run) => run.spec().map(|spec| Link::to_step(spec, run.step())),
            Self::Pair(pair) => Link::to_pair(pair),
            Self::Puzzle { problem, .. } => Ok(Link::to_step(RunSpec::new(problem.clone(), strategy), 0)),
            Self::Lesson(_) => Ok(Link::to(Target::File(self.name_for_students()))),
            Self::FaultyText(_) => return Err(FAULTY_TEXT.to_owned()),
            Self::Plot(_) => {
                return Err("A link holds one problem. Click a point or a row to open it first.".to_owned());
            }
        };
        link.map_err(|cause| format!("No link leads to this run: {cause}. Save the trace instead."))
    }

    /// The name that is suggested for a lesson's copy without notes. It must not replace the lesson's own file.
    pub fn name_for_students(&self) -> String {
        format!("{}-students.ron", self.stem())
    }

    /// A file name for it, with no ending.
    pub fn stem(&self) -> String {
        let about = |run: &Run| run.title().unwrap_or("futoshiki").to_owned();
        let search = |run: &Run| run.named(run.trace.strategy_name());
        let name = match self {
            Self::Run(run) => format!("{} {}", about(run), search(run)),
            Self::Pair(pair) => format!("{} {}", about(&pair.runs[0]), pair.runs.each_ref().map(search).join(" vs ")),
            Self::Puzzle { problem, .. } if problem.board().is_some() => format!("puzzle {0}x{0}", problem.size()),
            Self::Puzzle { title, .. } => title.trim_end_matches(".csp").to_owned(),
            Self::FaultyText(_) => "problem".to_owned(),
            Self::Plot(_) => "comparison".to_owned(),
            Self::Lesson(lesson) => lesson.title.clone(),
        };
        let name = name.replace('×', "x").to_lowercase();
        let words = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        crate::words::join(words, "-").chars().take(60).collect()
    }
}
