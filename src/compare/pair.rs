//! Steps through two runs on one puzzle side by side.

use super::analysis::Analysis;
use super::merit::Judgement;
use super::repeat_sentence::repeat_sentence;
use super::verdict::{node_at, parting, step_of_node};
use crate::deadline::Deadline;
use crate::library;
use crate::playback::run::Run;
use crate::replay::{Landmark, Move};
use crate::replay::{Stride, after_node};
use crate::trace::{Backtracking, Step, Strategy, Trace, VarOrder};

/// How the two runs are kept level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tie {
    /// Both have made the same number of assignments.
    ByNode,
    /// Both are at the same step.
    ByEvent,
    /// Only this side moves: 0 is the left, and 1 the right.
    Alone(usize),
}

/// What is drawn of the two runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PairPicture {
    /// Each board at its step.
    Boards,
    WholeTrees,
    /// The order in which each run filled its board.
    OrderOfFilling,
}

/// A node of a whole tree that is on screen, though the run itself never came to it.
#[derive(Clone)]
struct Detour {
    side: usize,
    /// The search for all solutions, at that node.
    run: Run,
    /// Where the pair stood. Any move from there ends the detour.
    from: [Step; 2],
}

/// The most shuffled runs that a distribution shows.
pub const MOST_SHUFFLES: usize = 500;

#[derive(Clone)]
pub struct Pair {
    pub runs: [Run; 2],
    pub analyses: [Analysis; 2],
    /// How many times each strategy is run again with its values shuffled.
    pub shuffles: usize,
    detour: Option<Box<Detour>>,
    pub tie: Tie,
    pub picture: PairPicture,
    /// Whether the winner is kept secret until both runs have ended.
    pub holds_verdict: bool,
    /// The steps at which the runs first differ. It is `None` until asked for, and `Some(None)` if they never do.
    pub parting: Option<Option<[Step; 2]>>,
}

/// What a bundled puzzle is there to compare `strategy` with, unless that is the usual naive against MRV.
fn bundled_rival(run: &Run, strategy: Strategy) -> Option<Strategy> {
    let entry = library::entry_of(&run.trace.problem)?;
    if entry.strategy() != Some(strategy) {
        return None;
    }
    let rival = entry.rival()?;
    let is_usual = strategy.order() == Some(VarOrder::Naive) && rival == strategy.with_order(VarOrder::Mrv);
    if is_usual { None } else { Some(rival) }
}

impl Pair {
    pub fn new(mut runs: [Run; 2]) -> Self {
        for run in &mut runs {
            run.go(Move::To(0));
        }
        Self {
            analyses: runs.each_ref().map(Analysis::new),
            runs,
            shuffles: 0,
            detour: None,
            tie: Tie::ByNode,
            picture: PairPicture::Boards,
            holds_verdict: false,
            parting: None,
        }
    }

    /// Pairs `run` with its natural rival. That is the parent of a fork, the run that was `expected` of a log, and
    /// otherwise the same search under the other variable order.
    pub fn around(run: &Run, expected: Strategy) -> Self {
        if let Some(parent) = &run.parent {
            return Self::new([Run::clone(parent), run.clone()]);
        }
        let Some(strategy) = run.trace.strategy() else {
            return Self::new([run.clone(), run.rival(expected)]);
        };
        let runs = if strategy.is_local() {
            [run.rival(Strategy::FC_MRV), run.clone()]
        } else if let Some(rival) = bundled_rival(run, strategy) {
            [run.rival(rival), run.clone()]
        } else if strategy.order() == Some(VarOrder::Naive) {
            [run.clone(), run.rival(strategy.with_order(VarOrder::Mrv))]
        } else {
            [run.rival(strategy.with_order(VarOrder::Naive)), run.clone()]
        };
        Self::new(runs)
    }

    pub fn replace(&mut self, side: usize, run: Run) {
        let mut runs = self.runs.clone();
        runs[side] = run;
        *self = Self { tie: self.tie, picture: self.picture, holds_verdict: self.holds_verdict, ..Self::new(runs) };
    }

    pub fn traces(&self) -> [&Trace; 2] {
        self.runs.each_ref().map(|run| &run.trace)
    }

    pub fn steps(&self) -> [Step; 2] {
        self.runs.each_ref().map(Run::step)
    }

    pub fn names(&self) -> [String; 2] {
        told_apart(self.runs.each_ref().map(Run::name))
    }

    /// The names without what both strategies have, such as "MRV" for "Forward checking with MRV".
    pub fn plain_names(&self) -> [String; 2] {
        let [Some(a), Some(b)] = self.traces().map(|trace| trace.strategy()) else { return self.names() };
        let [a, b] = Strategy::contrast([a, b]);
        told_apart([self.runs[0].named(a), self.runs[1].named(b)])
    }

    pub fn hides_verdict(&self) -> bool {
        // The whole trees show who wins, so there is no secret to keep beside them.
        self.holds_verdict && self.picture != PairPicture::WholeTrees && !self.runs.iter().all(Run::is_at_end)
    }

    /// Records both runs, and then analyses them. Returns whether there is more to do.
    pub fn work(&mut self, deadline: Deadline) -> bool {
        // The shorter run goes first, so that both grow at the same rate.
        let shorter = usize::from(self.runs[1].trace.steps() < self.runs[0].trace.steps());
        let shorter_has_more = self.runs[shorter].work(deadline);
        let longer_has_more = self.runs[1 - shorter].work(deadline);
        shorter_has_more || longer_has_more || self.analyse(deadline)
    }

    /// Returns whether there is more to do.
    pub fn analyse(&mut self, deadline: Deadline) -> bool {
        let is_done = deadline.until(|| {
            let sides = self.analyses.iter_mut().zip(&self.runs);
            let busy = sides.map(|(analysis, run)| analysis.advance(&run.trace, self.shuffles)).filter(|&busy| busy);
            if busy.count() == 0 { Some(()) } else { None }
        });
        is_done.is_none()
    }

    /// Merit and luck, once both whole trees have been counted.
    pub fn judgement(&self) -> Option<Judgement> {
        let [first, second] = [0, 1].map(|side| self.analyses[side].entrant(&self.runs[side].trace));
        Judgement::of([first?, second?])
    }

    /// Runs both strategies once more, with their values in another random order.
    pub fn shuffle(&mut self) {
        self.picture = PairPicture::WholeTrees;
        self.shuffles = (self.shuffles + 1).min(MOST_SHUFFLES);
        // A shuffled run is set against the whole of the first run, so no step of that one stays on screen.
        self.go_to([Step::MAX; 2]);
    }

    fn detour(&self, side: usize) -> Option<&Run> {
        let detour = self.detour.as_ref()?;
        let is_shown = detour.side == side && detour.from == self.steps() && self.picture == PairPicture::WholeTrees;
        if is_shown { Some(&detour.run) } else { None }
    }

    /// The run whose step is on screen on this side.
    pub fn run_shown(&self, side: usize) -> &Run {
        self.detour(side).unwrap_or(&self.runs[side])
    }

    pub fn node_shown(&self, side: usize) -> u64 {
        self.run_shown(side).moment().after.counts.nodes
    }

    /// Shows a node of one side's whole tree. At a node that fails, it shows the dead end.
    pub fn go_to_node(&mut self, side: usize, node: u64) {
        self.detour = None;
        let run = &self.runs[side];
        if node <= run.trace.counts().nodes {
            let dead_end = self.analyses[side].dead_end_of(node);
            let step = dead_end.map_or_else(|| step_of_node(&run.trace, node), |dead_end| dead_end.step);
            self.lead(side, Move::To(step));
        } else if let Ok(tree) = &self.analyses[side].tree
            && node <= tree.nodes()
        {
            let mut whole = run.rival(Backtracking { all: true, ..tree.strategy }.into());
            whole.record_nodes_now(node);
            whole.go(Move::To(step_of_node(&whole.trace, node)));
            self.detour = Some(Box::new(Detour { side, run: whole, from: self.steps() }));
        }
    }

    pub fn is_past_the_run(&self, side: usize) -> bool {
        self.detour(side).is_some()
    }

    /// Says so if the step on screen is a dead end that the run has met before.
    pub fn repeat_sentence(&self, side: usize) -> Option<String> {
        let run = &self.runs[side];
        let moment = run.moment();
        let dead_end = self.analyses[side].dead_end_of(moment.after.counts.nodes)?;
        if self.is_past_the_run(side) || dead_end.step != run.step() || dead_end.meeting.time == 1 {
            return None;
        }
        repeat_sentence(&run.trace, &moment.after, moment.event?, dead_end.meeting.time)
    }

    pub fn is_at_end(&self) -> bool {
        if let Tie::Alone(side) = self.tie { self.runs[side].is_at_end() } else { self.runs.iter().all(Run::is_at_end) }
    }

    /// How far a side has come, in the unit that ties the two.
    fn progress(&self, side: usize) -> u64 {
        let run = &self.runs[side];
        if self.tie == Tie::ByEvent { run.step().into() } else { node_at(&run.trace, &run.moment()) }
    }

    fn align(&mut self, side: usize, progress: u64) {
        let run = &mut self.runs[side];
        let step = match self.tie {
            Tie::ByEvent => progress.min(Step::MAX.into()) as Step,
            Tie::ByNode | Tie::Alone(_) => step_of_node(&run.trace, progress),
        };
        run.go(Move::To(step));
    }

    /// The greatest progress that [`Self::align_both`] can reach. By node, the end of a run counts as one more.
    pub fn last_stop(&self) -> u64 {
        let last =
            |trace: &Trace| if self.tie == Tie::ByEvent { trace.steps().into() } else { trace.counts().nodes + 1 };
        self.traces().map(last).into_iter().max().unwrap_or(0)
    }

    /// How far the further of the two has come.
    pub fn furthest(&self) -> u64 {
        self.progress(0).max(self.progress(1))
    }

    /// Puts both at this node, or at this step if they are tied by event.
    pub fn align_both(&mut self, progress: u64) {
        self.align(0, progress);
        self.align(1, progress);
    }

    /// Moves one side, and brings the other level with it if they are tied.
    pub fn lead(&mut self, side: usize, movement: Move) {
        self.runs[side].go(movement);
        if !matches!(self.tie, Tie::Alone(_)) {
            self.align(1 - side, self.progress(side));
        }
    }

    pub fn go(&mut self, movement: Move) {
        match (self.tie, movement) {
            (Tie::Alone(side), _) => self.runs[side].go(movement),
            (_, Move::To(step)) => self.go_to([step; 2]),
            (_, Move::By(steps)) => self.shift(steps),
            (_, Move::Forward(stride)) => self.forward(stride),
            (_, Move::Back(stride)) => self.back(stride),
            (Tie::ByNode, Move::Next(Landmark::Assignment)) => self.shift(1),
            (Tie::ByNode, Move::Previous(Landmark::Assignment)) => self.shift(-1),
            _ => self.lead(self.first_to_arrive(movement), movement),
        }
    }

    pub fn go_to(&mut self, steps: [Step; 2]) {
        for (run, step) in self.runs.iter_mut().zip(steps) {
            run.go(Move::To(step));
        }
    }

    /// A key that orders the clicks of both runs, for a click of `stride` that ends at `step`. It is the node, and
    /// then the place within that node.
    fn turn(&self, trace: &Trace, stride: Stride, step: Step) -> (u64, Step) {
        if self.tie == Tie::ByEvent {
            return (0, step);
        }
        let node = trace.events.seek(step).counts.nodes;
        let within = match stride.on(trace) {
            Stride::SetUpAtOnce | Stride::Assignment if node == 0 => step.min(1),
            Stride::Assignment | Stride::DeadEnd => Step::from(step > after_node(trace, node)),
            _ => step - step_of_node(trace, node),
        };
        (node, within)
    }

    /// The side whose next click comes first takes it, and the other waits.
    fn forward(&mut self, stride: Stride) {
        let next = self.runs.each_ref().map(|run| {
            let step = stride.after(&run.trace, run.step());
            if step > run.step() { Some(self.turn(&run.trace, stride, step)) } else { None }
        });
        let first = next.iter().flatten().min().copied();
        for (run, turn) in self.runs.iter_mut().zip(next) {
            if turn == first {
                run.go(Move::Forward(stride));
            }
        }
    }

    fn back(&mut self, stride: Stride) {
        let turns = self.runs.each_ref().map(|run| self.turn(&run.trace, stride, run.step()));
        for (run, turn) in self.runs.iter_mut().zip(turns) {
            if turn == turns[0].max(turns[1]) {
                run.go(Move::Back(stride));
            }
        }
    }

    fn shift(&mut self, by: i64) {
        self.align_both(self.furthest().saturating_add_signed(by));
    }

    /// The side on which `movement` reaches its target after fewer nodes. A side with no such target comes last.
    fn first_to_arrive(&self, movement: Move) -> usize {
        let back = matches!(movement, Move::Previous(_) | Move::PreviousBookmark);
        let reached = |run: &Run| {
            let step = movement.from(&run.trace, run.step());
            let stays = step == run.step() || step == run.trace.steps();
            let nodes = run.trace.events.seek(step).counts.nodes as i64;
            (stays, if back { -nodes } else { nodes })
        };
        usize::from(reached(&self.runs[1]) < reached(&self.runs[0]))
    }

    pub fn go_to_parting(&mut self) {
        let steps = parting(self.traces());
        self.parting = Some(steps);
        if self.picture == PairPicture::OrderOfFilling {
            self.picture = PairPicture::Boards;
        }
        if let Some(steps) = steps {
            self.go_to(steps);
        }
    }
}

fn told_apart([a, b]: [String; 2]) -> [String; 2] {
    if a == b { [format!("{a} (left)"), format!("{b} (right)")] } else { [a, b] }
}
