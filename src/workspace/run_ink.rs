//! The ink on runs and comparisons. A lesson holds its own ink.
//!
//! It outlasts the runs, so it is there again when a run is opened again. The autosave keeps it as a lesson that has
//! a stop for each frame with ink.

use super::autosave::Work;
use crate::compare::pair::{Pair, PairPicture};
use crate::editing::history::History;
use crate::editing::work_id::WorkId;
use crate::files::MOST_STOPS;
use crate::lesson::{Lesson, Stop, Stroke};
use crate::playback::run::{Identity, Run};
use crate::trace::Step;

/// What tells apart the frames of one run, or of one comparison.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FramePlace {
    Step(Step),
    Boards([Step; 2]),
    WholeTrees { steps: [Step; 2], shuffles: usize },
}

impl FramePlace {
    pub fn of_pair(pair: &Pair) -> Self {
        match pair.picture {
            PairPicture::WholeTrees => Self::WholeTrees { steps: pair.steps(), shuffles: pair.shuffles },
            _ => Self::Boards(pair.steps()),
        }
    }
}

#[derive(Clone, PartialEq, Eq)]
pub struct RunFrame {
    pub place: FramePlace,
    runs: Vec<Identity>,
}

impl RunFrame {
    pub fn of_run(run: &Run) -> Self {
        Self { place: FramePlace::Step(run.step()), runs: vec![run.identity.clone()] }
    }

    pub fn of_pair(pair: &Pair) -> Self {
        Self { place: FramePlace::of_pair(pair), runs: pair.runs.iter().map(|run| run.identity.clone()).collect() }
    }

    /// The stroke as a stop that is made of this frame holds it.
    fn in_a_stop(&self, stroke: Stroke) -> Stroke {
        match self.place {
            FramePlace::Step(step) => Stroke { step: Some(step), ..stroke },
            FramePlace::Boards(_) => stroke,
            FramePlace::WholeTrees { shuffles, .. } => Stroke { click: shuffles, ..stroke },
        }
    }
}

struct InkedFrame {
    frame: RunFrame,
    /// The frame as a stop, if it can be one.
    stop: Option<Stop>,
    strokes: Vec<Stroke>,
    history: History<Vec<Stroke>>,
}

pub struct RunInk {
    pub id: WorkId,
    frames: Vec<InkedFrame>,
    /// All of it, as the autosave keeps it.
    work: Option<Work>,
}

impl Default for RunInk {
    fn default() -> Self {
        Self { id: WorkId::fresh(), frames: Vec::new(), work: None }
    }
}

impl RunInk {
    pub fn on(&self, frame: &RunFrame) -> &[Stroke] {
        self.frames.iter().find(|inked| inked.frame == *frame).map_or(&[], |inked| &inked.strokes)
    }

    /// The strokes on every frame of the same runs as `frame`.
    pub fn on_runs_of(&self, frame: &RunFrame) -> Vec<(FramePlace, Stroke)> {
        let own = self.frames.iter().filter(|inked| inked.frame.runs == frame.runs);
        own.flat_map(|inked| inked.strokes.iter().map(|stroke| (inked.frame.place, stroke.clone()))).collect()
    }

    pub fn work(&self) -> Option<Work> {
        self.work.clone()
    }

    /// `stop` shows the frame. Returns whether the autosave can keep the stroke.
    pub fn add(&mut self, frame: &RunFrame, stop: Option<Stop>, stroke: Stroke) -> bool {
        let has_room = self.frames.len() < MOST_STOPS;
        let index = self.frames.iter().position(|inked| inked.frame == *frame).unwrap_or(self.frames.len());
        if index == self.frames.len() {
            let stop = if has_room { stop } else { None };
            self.frames.push(InkedFrame {
                frame: frame.clone(),
                stop,
                strokes: Vec::new(),
                history: History::default(),
            });
        }
        self.change(frame, |inked| {
            inked.history.record(Some(inked.strokes.clone()));
            inked.strokes.push(frame.in_a_stop(stroke));
        });
        self.frames[index].stop.is_some()
    }

    pub fn erase(&mut self, frame: &RunFrame) {
        if !self.on(frame).is_empty() {
            self.change(frame, |inked| inked.history.record(Some(std::mem::take(&mut inked.strokes))));
        }
    }

    /// Each frame has its own history, so an undo never changes what is out of sight.
    pub fn undo(&mut self, frame: &RunFrame) {
        self.change(frame, |inked| _ = inked.history.undo(&mut inked.strokes));
    }

    pub fn redo(&mut self, frame: &RunFrame) {
        self.change(frame, |inked| _ = inked.history.redo(&mut inked.strokes));
    }

    fn change(&mut self, frame: &RunFrame, change: impl FnOnce(&mut InkedFrame)) {
        let Some(inked) = self.frames.iter_mut().find(|inked| inked.frame == *frame) else { return };
        change(inked);
        let with_ink = self.frames.iter().filter(|inked| !inked.strokes.is_empty());
        let stops: Vec<Stop> =
            with_ink.filter_map(|inked| Some(Stop { ink: inked.strokes.clone(), ..inked.stop.clone()? })).collect();
        let frames = stops.len();
        self.work = (frames > 0).then(|| Work::Ink { frames, text: Lesson { title: "Ink".to_owned(), stops }.text() });
    }
}
