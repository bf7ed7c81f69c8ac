//! A stop's runs, and where each of its clicks leads.

use super::slide_text::SlideText;
use super::{SetComparison, StopPlan, StopView, StoredTrace};
use crate::compare::batch::PlotKind;
use crate::compare::pair::{MOST_SHUFFLES, Pair, PairPicture};
use crate::compare::verdict::step_of_node;
use crate::generate::set::MOST_PUZZLES;
use crate::marking::{Assessment, Expectation};
use crate::playback::run::Run;
use crate::practice::quiz::{Question, Quiz, Topic};
use crate::replay::{Move, Stride, after_node};
use crate::solver::RunSpec;
use crate::trace::Step;
use crate::words::number;

const MOST_CLICKS: usize = 1_000;
const MOST_STEPS: Step = 2_000_000;

/// The clicks are listed beforehand, so going back is exact.
pub enum PreparedStop {
    Run(Box<Run>, Vec<Step>),
    Pair(Box<Pair>, Vec<PairClick>),
    /// Each question is two clicks. One that is withdrawn leaves its board on screen.
    Questions {
        run: Box<Run>,
        questions: Vec<Question>,
        is_withdrawn: bool,
    },
    Many(Box<SetComparison>),
    /// Text or a picture, for which nothing has to be run.
    Slide {
        clicks: usize,
    },
}

#[derive(Clone, Copy)]
pub struct PairClick {
    steps: [Step; 2],
    shuffles: usize,
}

/// The places from `first` on, up to the one that has no next.
fn clicks<T>(first: T, next: impl FnMut(&T) -> Option<T>) -> Result<Vec<T>, String> {
    let all: Vec<T> = std::iter::successors(Some(first), next).take(MOST_CLICKS + 1).collect();
    if all.len() > MOST_CLICKS {
        return Err(format!(
            "it has over {} clicks: end it sooner, or take a longer stride",
            number(MOST_CLICKS as u64)
        ));
    }
    Ok(all)
}

/// Records a run to its end, or to somewhat past the step that is `needed`.
fn record(spec: &RunSpec, needed: Step) -> Result<Run, String> {
    let (mut run, followed) = Run::steered(spec);
    followed?;
    run.record_now(needed.saturating_add(10_000).min(MOST_STEPS));
    Ok(run)
}

impl StopPlan {
    /// What can be seen without a search.
    pub(super) fn check(&self) -> Result<(), String> {
        self.run.strategy.suits(&self.run.problem)?;
        match self.view {
            _ if self.to.is_some_and(|to| to < self.from) => Err("it ends before it starts".to_owned()),
            _ if self.to.unwrap_or(self.from) > MOST_STEPS => {
                Err(format!("a stop lies within the first {} steps", number(MOST_STEPS)))
            }
            StopView::Pair { .. } | StopView::Many { .. } if self.stored.is_some() => {
                Err("a trace goes with the view Run or Question".to_owned())
            }
            StopView::Pair { shuffles, .. } if shuffles > MOST_SHUFFLES => {
                Err(format!("a stop has at most {MOST_SHUFFLES} shuffles"))
            }
            StopView::Pair { trees: false, shuffles: 1.., .. } => {
                Err("shuffles are drawn under the whole trees, so they need trees: true".to_owned())
            }
            StopView::Pair { against, .. } => against.suits(&self.run.problem),
            StopView::Many { against, plot: PlotKind::Spread, .. }
                if against.is_cutset()
                    && let Err(cause) = against.suits(&self.run.problem) =>
            {
                Err(cause)
            }
            StopView::Many { set, .. } if !set.sizes.iter().all(|size| set.family.sizes().contains(size)) => {
                let (least, most) = set.family.sizes().into_inner();
                Err(format!("those sizes go from {least} to {most}"))
            }
            StopView::Many { set, .. } if !(1..=MOST_PUZZLES).contains(&set.count) => {
                Err(format!("a set has from 1 to {} problems", number(MOST_PUZZLES as u64)))
            }
            _ => Ok(()),
        }
    }

    /// The stop's own run, as far as the step that is `needed`.
    fn own_run(&self, needed: Step) -> Result<Run, String> {
        self.stored.as_ref().map_or_else(|| record(&self.run, needed), |stored| Ok(stored.run()))
    }

    /// Whether `run` is on this plan's problem, and has its strategy or is a log as it is.
    pub fn is_like(&self, run: &Run) -> bool {
        match &self.stored {
            Some(stored) => {
                self.run.problem.is_same_as(&run.trace.problem) && stored.trace().origin == run.trace.origin
            }
            None => self.run.problem == run.trace.problem && Some(self.run.strategy) == run.trace.strategy(),
        }
    }

    /// The step that a click leads to from `step`. No stride passes a fault.
    fn click_after(&self, run: &Run, step: Step) -> Step {
        let fault = self.stored.as_ref().and_then(StoredTrace::fault_step).filter(|&fault| fault > step);
        self.stride.after(&run.trace, step).min(fault.unwrap_or(Step::MAX))
    }

    /// Whether `run` has this plan's events, as far as its cursor.
    pub fn repeats(&self, run: &Run) -> bool {
        let step = run.step();
        let is_alike =
            |own: Run| own.trace.events.after(0).take(step as usize).eq(run.trace.events.after(0).take(step as usize));
        self.is_like(run) && self.own_run(step).is_ok_and(is_alike)
    }

    /// The last step of the left run.
    fn last(&self, run: &Run) -> Result<Step, String> {
        let end = run.trace.steps();
        match self.to.unwrap_or(self.from) {
            wanted if wanted > end => Err(format!("there is no step {wanted}: the run ends at step {end}")),
            _ => Ok(self.to.unwrap_or(end)),
        }
    }
}

impl PreparedStop {
    pub fn new(plan: &StopPlan) -> Result<Self, String> {
        plan.check()?;
        let own = |needed| plan.own_run(needed);
        match &plan.view {
            StopView::Run => {
                let run = own(plan.to.unwrap_or(plan.from + 200_000))?;
                let last = plan.last(&run)?;
                let steps = clicks(plan.from, |&step| (step < last).then(|| plan.click_after(&run, step).min(last)))?;
                Ok(Self::Run(Box::new(run), steps))
            }
            StopView::Pair { against, steer, from, hold_verdict, trees, shuffles } => {
                let rival = RunSpec { problem: plan.run.problem.clone(), strategy: *against, steering: steer.clone() };
                let mut pair = Pair::new([own(MOST_STEPS)?, record(&rival, MOST_STEPS)?]);
                pair.holds_verdict = *hold_verdict;
                if *trees {
                    pair.picture = PairPicture::WholeTrees;
                }
                Self::pair(plan, pair, *from, *shuffles)
            }
            &StopView::Many { against, set, plot, measure } => Ok(Self::Many(Box::new(SetComparison::new(
                &plan.run.problem,
                [plan.run.strategy, against],
                set,
                plot,
                measure,
            )))),
            StopView::Text => Ok(Self::Slide { clicks: plan.text.clicks() }),
            StopView::Picture { .. } => Ok(Self::Slide { clicks: 1 }),
            &StopView::Question(topic) => Self::questions(plan, own(plan.to.unwrap_or(plan.from))?, topic),
        }
    }

    fn pair(plan: &StopPlan, mut pair: Pair, right_from: Option<Step>, shuffles: usize) -> Result<Self, String> {
        let last = plan.last(&pair.runs[0])?;
        let [left, right] = pair.traces();
        let node = left.events.seek(plan.from).counts.nodes;
        let level =
            if plan.from == step_of_node(left, node) { step_of_node(right, node) } else { after_node(right, node) };
        let first = [plan.from, right_from.unwrap_or(level)];
        if first[1] > right.steps() {
            return Err(format!("there is no step {}: the right run ends at step {}", first[1], right.steps()));
        }
        pair.go_to(first);
        pair.parting = Some(crate::compare::verdict::parting(pair.traces()));
        let steps = clicks(first, |steps| {
            if pair.is_at_end() || plan.to.is_some() && steps[0] >= last {
                return None;
            }
            pair.go(Move::Forward(plan.stride));
            let [left, right] = pair.steps();
            Some([left.min(last), right])
        })?;
        let end = steps.last().copied().unwrap_or(first);
        let stepping = steps.into_iter().map(|steps| PairClick { steps, shuffles: 0 });
        let shuffling = (1..=shuffles).map(|shuffles| PairClick { steps: end, shuffles });
        Ok(Self::Pair(Box::new(pair), stepping.chain(shuffling).collect()))
    }

    fn questions(plan: &StopPlan, run: Run, topic: Topic) -> Result<Self, String> {
        let last = plan.last(&run)?;
        let Some(first) = Question::next(&run.trace, plan.from, None, &[topic]) else {
            return Err(format!(
                "from step {} on, a run of {} has no question of the kind {topic:?}",
                plan.from, plan.run.strategy
            ));
        };
        let questions = clicks(first, |asked| {
            let next = Question::next(&run.trace, asked.asked_at, Some((asked.asked_at, topic)), &[topic]);
            next.filter(|next| plan.to.is_some() && next.asked_at <= last)
        })?;
        Ok(Self::Questions { run: Box::new(run), questions, is_withdrawn: false })
    }

    pub fn clicks(&self) -> usize {
        match self {
            Self::Run(_, steps) => steps.len(),
            Self::Pair(_, clicks) => clicks.len(),
            Self::Questions { questions, .. } => 2 * questions.len(),
            Self::Many(_) => 1,
            Self::Slide { clicks } => *clicks,
        }
    }

    /// Moves the cursors.
    pub fn go_to(&mut self, click: usize) {
        match self {
            Self::Run(run, steps) => run.go(Move::To(steps[click])),
            Self::Pair(pair, clicks) => {
                pair.go_to(clicks[click].steps);
                pair.shuffles = clicks[click].shuffles;
            }
            Self::Questions { run, questions, .. } => run.go(Move::To(questions[click / 2].asked_at)),
            Self::Many(_) | Self::Slide { .. } => {}
        }
    }

    /// The question of this click, as it is put or as it is revealed.
    pub fn quiz(&self, click: usize) -> Option<Quiz> {
        let Self::Questions { questions, is_withdrawn: false, .. } = self else { return None };
        Some(Quiz::showing(questions[click / 2].clone(), click % 2 == 1))
    }
}

impl StopPlan {
    /// What is on screen, if the solver would make it again.
    pub fn of_run(run: &Run, view: StopView, stride: Stride) -> Result<Self, String> {
        let spec = run.spec().map_err(|cause| cause.to_string())?;
        Self::at_step(spec, run.step(), view, stride)
    }

    /// What is on screen, with its events if the solver would not make them again. `marking` is how they have fared.
    pub fn of_any_run(
        run: &Run,
        marking: Option<(Expectation, &Assessment)>,
        view: StopView,
        stride: Stride,
    ) -> Result<Self, String> {
        if run.spec().is_ok() {
            return Self::of_run(run, view, stride);
        }
        let stored = StoredTrace::of(run, marking)?;
        let spec = RunSpec::new(stored.trace().problem.clone(), stored.trace().apparent_strategy());
        Ok(Self { stored: Some(stored), ..Self::at_step(spec, run.step(), view, stride)? })
    }

    fn at_step(spec: RunSpec, from: Step, view: StopView, stride: Stride) -> Result<Self, String> {
        let stride = if stride == Stride::Bookmark { Stride::Event } else { stride };
        let plan = Self { run: spec, view, from, to: Some(from), stride, text: SlideText::default(), stored: None };
        plan.check()?;
        Ok(plan)
    }

    /// The run's problem before any search.
    pub fn still(run: &Run, view: StopView, stride: Stride) -> Result<Self, String> {
        Ok(Self { from: 0, to: Some(0), ..Self::of_run(run, view, stride)? })
    }

    pub fn of_pair(pair: &Pair, stride: Stride) -> Result<Self, String> {
        let Self { run: RunSpec { strategy: against, steering: steer, .. }, from, .. } =
            Self::of_run(&pair.runs[1], StopView::Run, stride)?;
        let trees = pair.picture == PairPicture::WholeTrees;
        Self::of_run(
            &pair.runs[0],
            StopView::Pair {
                against,
                steer,
                from: Some(from),
                hold_verdict: pair.holds_verdict,
                trees,
                shuffles: if trees { pair.shuffles } else { 0 },
            },
            stride,
        )
    }
}
