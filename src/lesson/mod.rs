//! Holds a lecture as a list of stops.
//!
//! A stop is a stretch of a run, with what is to be shown and said there. It may instead be a slide of text, or a picture.

mod file;
mod image;
mod open_lesson;
mod prepared;
mod set_comparison;
pub mod slide_text;
mod stored_trace;
mod stroke;

pub use image::{Image, Pixels, SCREEN};
pub use open_lesson::OpenLesson;
pub use prepared::PreparedStop;
pub use set_comparison::SetComparison;
pub use stored_trace::StoredTrace;
pub use stroke::{SlideSize, Stroke};

use crate::compare::batch::{Measure, PlotKind};
use crate::files::is_default;
use crate::generate::set::SetSpec;
use crate::library;
use crate::playback::cards::Card;
use crate::practice::quiz::Topic;
use crate::replay::Stride;
use crate::solver::{RunSpec, Steering};
use crate::trace::{Step, Strategy};
use serde::{Deserialize, Serialize};
use slide_text::{SlideText, Span};

#[derive(Clone, Debug, PartialEq)]
pub struct Lesson {
    pub title: String,
    pub stops: Vec<Stop>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Stop {
    pub plan: StopPlan,
    /// The heading, which is usually the problem's name.
    pub title: String,
    pub cards: Vec<Card>,
    pub as_graph: bool,
    /// Whether a run tells of each position, in place of each event.
    pub shows_ties_and_arcs: bool,
    /// The variable that "Why" is about. At step 0, its constraints are lit.
    pub follow: Option<String>,
    /// For the class.
    pub caption: String,
    /// For the speaker. No slide has it.
    pub note: String,
    /// What the pen has drawn on its clicks.
    pub ink: Vec<Stroke>,
}

/// All that decides a stop's clicks.
#[derive(Clone, Debug, PartialEq)]
pub struct StopPlan {
    /// A slide of text or a picture does not use this. See `StopView::has_run`.
    pub run: RunSpec,
    pub view: StopView,
    pub from: Step,
    /// Otherwise the run's end; for a question, one question.
    pub to: Option<Step>,
    pub stride: Stride,
    /// It stands beside the run or the picture, unless the view is `Text`.
    pub text: SlideText,
    /// The events, if the solver cannot make them from `run`.
    pub stored: Option<StoredTrace>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum StopView {
    #[default]
    Run,
    /// The stop's own run is on the left.
    Pair {
        against: Strategy,
        #[serde(default, skip_serializing_if = "Steering::is_empty")]
        steer: Steering,
        /// The right run's first step. Otherwise it starts at the same node.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        from: Option<Step>,
        #[serde(default)]
        hold_verdict: bool,
        /// Whether both whole trees are drawn, in place of the boards.
        #[serde(default, skip_serializing_if = "is_default")]
        trees: bool,
        /// So many more clicks follow the last step, and each runs both strategies with their values shuffled.
        #[serde(default, skip_serializing_if = "is_default")]
        shuffles: usize,
    },
    Many {
        against: Strategy,
        set: SetSpec,
        #[serde(default)]
        plot: PlotKind,
        #[serde(default)]
        measure: Measure,
    },
    Question(Topic),
    /// The stop's text alone.
    Text,
    Picture {
        /// What the picture shows, for those who cannot see it.
        description: String,
        data: Image,
    },
}

impl StopView {
    pub fn has_run(&self) -> bool {
        !matches!(self, Self::Text | Self::Picture { .. })
    }
}

impl Lesson {
    /// The copy to hand out: it has no speaker's note, and its typed problems have no comment.
    pub fn for_students(&self) -> Self {
        let mut lesson = self.clone();
        for stop in &mut lesson.stops {
            stop.note.clear();
            if library::entry_holding(&stop.plan.run.problem).is_none() {
                stop.plan.run.problem = stop.plan.run.problem.without_comments().into();
            }
        }
        lesson
    }
}

impl Stop {
    /// The strokes of the frame on which its runs stand at `click`.
    pub fn ink_on(&self, prepared: &Result<PreparedStop, String>, click: usize) -> Vec<&Stroke> {
        self.ink.iter().filter(|stroke| stroke.is_on(prepared, click)).collect()
    }

    /// Says why it cannot be shown. This runs its search.
    pub fn check(&self) -> Result<(), String> {
        if let Some(name) = &self.follow {
            self.plan.run.problem.var_named(name)?;
        }
        PreparedStop::new(&self.plan).map(drop)
    }

    /// A slide of text, or a picture.
    pub fn without_run(view: StopView, text: SlideText) -> Self {
        let plan = StopPlan::without_run(view, text);
        let title = plan.usual_title();
        Self::new(plan, title, Vec::new())
    }

    /// A title that the text has given follows the text.
    pub fn set_text(&mut self, source: String) {
        let has_usual_title = self.title == self.plan.usual_title();
        self.plan.text = SlideText::new(source);
        if has_usual_title {
            self.title = self.plan.usual_title();
        }
    }

    pub fn new(plan: StopPlan, title: String, cards: Vec<Card>) -> Self {
        Self {
            plan,
            title,
            cards,
            as_graph: false,
            shows_ties_and_arcs: false,
            follow: None,
            caption: String::new(),
            note: String::new(),
            ink: Vec::new(),
        }
    }
}

impl StopPlan {
    fn without_run(view: StopView, text: SlideText) -> Self {
        let problem = file::bundled_problem("first-3x3").expect("this puzzle is bundled");
        let run = RunSpec::new(problem, Strategy::default());
        Self { run, view, from: 0, to: None, stride: Stride::default(), text, stored: None }
    }

    /// The heading of a stop that is given none.
    pub fn usual_title(&self) -> String {
        let problem = &self.run.problem;
        match self.view {
            StopView::Text => self.text.heading().map(Span::in_words).unwrap_or_default(),
            StopView::Picture { .. } => String::new(),
            _ => library::title_of(problem).map_or_else(|| problem.title(), str::to_owned),
        }
    }

    /// Whether it shows the problem, and nothing of the search.
    pub fn is_still(&self) -> bool {
        self.view == StopView::Run && self.to == Some(0)
    }

    /// What stands beside the heading: the method, and the step at which a run stands.
    pub fn subtitle(&self, prepared: &Result<PreparedStop, String>) -> Vec<String> {
        let Ok(PreparedStop::Run(run, _)) = prepared else { return vec![self.describe()] };
        if self.is_still() {
            return Vec::new();
        }
        let method = match run.trace.backtracking() {
            // The ordering has played no part yet, so it is not named.
            Some(search) if run.trace.is_by_hand_up_to(run.step()) => search.by_hand_in_words(),
            _ => self.describe(),
        };
        vec![method, format!("step {}", crate::words::number(run.step()))]
    }

    /// What is done to the problem, in words.
    pub fn describe(&self) -> String {
        match self.view {
            _ if self.is_still() => String::new(),
            _ if let Some(stored) = &self.stored => stored.trace().strategy_in_words(),
            StopView::Pair { against, .. } | StopView::Many { against, .. } => {
                Strategy::contrast([self.run.strategy, against]).join(" against ")
            }
            StopView::Text | StopView::Picture { .. } => String::new(),
            StopView::Run | StopView::Question(_) => self.run.strategy.in_words(),
        }
    }
}
