//! Two runs on one puzzle, and how their cursors are tied.

use crate::app::platform::Deadline;
use crate::app::player::{Player, Transport};
use crate::app::replay::ReplayView;
use crate::app::run::{Move, Run};
use crate::app::widgets::{TimelineWidget, TreeWidget};
use crate::replay::Landmark;
use crate::study::pair::{node_at, parting, step_of_node};
use crate::trace::files::Document;
use crate::trace::{CellOrder, Step, Strategy};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Tie {
    ByNode,
    ByEvent,
    Alone(usize),
}

pub struct PairView {
    pub(super) runs: [Run; 2],
    pub(super) tie: Tie,
    pub(super) player: Player,
    pub(super) trees: [TreeWidget; 2],
    pub(super) timeline: TimelineWidget,
    pub(super) shows_order: bool,
    /// Once asked for: where the runs part, if they do.
    pub(super) parting: Option<Option<[Step; 2]>>,
}

impl PairView {
    pub fn new(mut runs: [Run; 2]) -> Self {
        runs.iter_mut().for_each(|run| run.go(Move::To(0)));
        let (trees, timeline) = Default::default();
        Self { runs, tie: Tie::ByNode, player: Player::at_speed(1), trees, timeline, shows_order: false, parting: None }
    }

    /// A fork meets its parent, a log a correct run, and any other run the other cell order.
    pub fn around(replay: &ReplayView) -> Self {
        let run = replay.run.clone();
        let rival = |strategy: Strategy| Run::record(run.trace.puzzle.clone(), strategy.mended());
        Self::new(match (&run.parent, run.trace.strategy) {
            (Some(parent), _) => [Run::clone(parent), run],
            (_, None) => [run.clone(), rival(replay.expectation().strategy)],
            (_, Some(strategy)) if strategy.order == CellOrder::Naive => {
                [run.clone(), rival(Strategy { order: CellOrder::Mrv, ..strategy })]
            }
            (_, Some(strategy)) => [rival(Strategy { order: CellOrder::Naive, ..strategy }), run],
        })
    }

    pub(super) fn replace(&mut self, side: usize, run: Run) {
        let mut runs = self.runs.clone();
        runs[side] = run;
        *self = Self { tie: self.tie, shows_order: self.shows_order, ..Self::new(runs) };
    }

    pub fn open(&mut self, side: usize, name: &str, document: Document) -> Result<(), String> {
        let Document::Trace(loaded) = document else {
            return Err(format!("{name} is a puzzle. A side of a comparison takes a saved trace or a log."));
        };
        if !loaded.trace.puzzle.is_same_as(&self.runs[1 - side].trace.puzzle) {
            return Err(format!(
                "{name} is a trace of another puzzle, so the runs cannot be compared. To compare on its puzzle, open it first with Ctrl+O."
            ));
        }
        self.replace(side, Run::of(loaded.trace));
        Ok(())
    }

    /// Moves `run` to the step of the side that shows it.
    pub fn hand_step_to(&self, run: &mut Run) {
        let same = |side: &&Run| side.name() == run.name() && side.trace.puzzle == run.trace.puzzle;
        if let Some(side) = self.runs.iter().find(same) {
            run.go(Move::To(side.step()));
        }
    }

    /// Returns whether there is more to record.
    pub fn work(&mut self, deadline: Deadline) -> bool {
        // The shorter goes first, so that both grow alike.
        let first = usize::from(self.runs[1].trace.steps() < self.runs[0].trace.steps());
        self.runs[first].work(deadline) | self.runs[1 - first].work(deadline)
    }

    pub(super) fn names(&self) -> [String; 2] {
        let [a, b] = self.runs.each_ref().map(Run::name);
        if a == b { [format!("{a} (left)"), format!("{b} (right)")] } else { [a, b] }
    }

    pub(super) fn is_at_end(&self) -> bool {
        if let Tie::Alone(side) = self.tie { self.runs[side].is_at_end() } else { self.runs.iter().all(Run::is_at_end) }
    }

    pub fn transport(&mut self, transport: Transport) {
        if let Some(movement) = self.player.apply(transport, self.is_at_end()) {
            self.go(movement);
        }
    }

    /// How far a side has come, in the unit that ties the two.
    pub(super) fn progress(&self, side: usize) -> u64 {
        let run = &self.runs[side];
        if self.tie == Tie::ByEvent { run.step().into() } else { node_at(&run.trace, &run.moment()) }
    }

    fn align(&mut self, side: usize, progress: u64) {
        let run = &mut self.runs[side];
        run.go(Move::To(if self.tie == Tie::ByEvent {
            progress.min(Step::MAX.into()) as Step
        } else {
            step_of_node(&run.trace, progress)
        }));
    }

    /// Moves one side, and brings the other level with it if they are tied.
    pub(super) fn lead(&mut self, side: usize, movement: Move) {
        self.runs[side].go(movement);
        if !matches!(self.tie, Tie::Alone(_)) {
            self.align(1 - side, self.progress(side));
        }
    }

    pub(super) fn go(&mut self, movement: Move) {
        let furthest = self.progress(0).max(self.progress(1));
        let shift = match (self.tie, movement) {
            (Tie::Alone(side), _) => return self.runs[side].go(movement),
            (_, Move::To(_)) => return self.runs.iter_mut().for_each(|run| run.go(movement)),
            (_, Move::By(steps)) => steps,
            (Tie::ByNode, Move::Next(Landmark::Assignment)) => 1,
            (Tie::ByNode, Move::Previous(Landmark::Assignment)) => -1,
            _ => {
                // Whichever run gets there first leads.
                let back = matches!(movement, Move::Previous(_) | Move::PreviousBookmark);
                let reached = |side: usize| {
                    let mut run = self.runs[side].clone();
                    run.go(movement);
                    let stays = run.step() == self.runs[side].step() || run.is_at_end();
                    let nodes = run.moment().after.counts.nodes as i64;
                    (stays, if back { -nodes } else { nodes })
                };
                return self.lead(usize::from(reached(1) < reached(0)), movement);
            }
        };
        (0..2).for_each(|side| self.align(side, furthest.saturating_add_signed(shift)));
    }

    pub fn go_to_parting(&mut self) {
        let steps = parting(self.runs.each_ref().map(|run| &run.trace));
        (self.parting, self.player.playing, self.shows_order) = (Some(steps), false, false);
        self.runs.iter_mut().zip(steps.into_iter().flatten()).for_each(|(run, step)| run.go(Move::To(step)));
    }
}
