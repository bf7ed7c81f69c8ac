//! All the hypotheses about one log, and which of them to judge next.
//!
//! Those under the expectation come first. The other inferences follow, so that a report can say what else the log
//! passes as. A hypothesis is judged only when the simpler ones have failed, so a correct log costs about one pass.

use super::expectation::Expectation;
use super::habits::{Habit, Habits, Kind};
use super::hypothesis::{Discoveries, Hypothesis, Refusal, State};
use super::judge::Judge;
use super::line_buffer::{EventLine, LineBuffer};
use super::ordering::Degrees;
use super::prune_watch::PruneWatch;
use crate::csp::{Network, Var};
use crate::files::Said;
use crate::problem::Problem;
use crate::trace::{Event, Inference};
use std::cmp::Reverse;
use std::sync::Arc;

/// The inferences that a log may pass as, the strongest first. `None` stands for any sound and complete search.
const INFERENCES: [Option<Inference>; 5] =
    [Some(Inference::Gac), Some(Inference::Mac), Some(Inference::Fc), Some(Inference::Bt), None];

/// A hypothesis is started only when it is needed, because its first propagation can be costly.
enum Candidate {
    Waiting { expectation: Expectation, habits: Habits },
    Started(Box<Hypothesis>),
}

impl Candidate {
    fn started(&self) -> Option<&Hypothesis> {
        match self {
            Self::Waiting { .. } => None,
            Self::Started(hypothesis) => Some(hypothesis),
        }
    }

    fn expectation(&self) -> Expectation {
        match self {
            Self::Waiting { expectation, .. } => *expectation,
            Self::Started(hypothesis) => hypothesis.judge.expectation,
        }
    }

    fn habits(&self) -> Habits {
        match self {
            Self::Waiting { habits, .. } => *habits,
            Self::Started(hypothesis) => hypothesis.habits(),
        }
    }

    fn state(&self) -> State {
        self.started().map_or(State::Judging, |hypothesis| hypothesis.state)
    }

    fn has_lines_to_judge(&self, buffer: &LineBuffer) -> bool {
        self.state() == State::Judging && self.started().is_none_or(|hypothesis| hypothesis.judged < buffer.end())
    }
}

pub enum Finding<'a> {
    Correct(&'a Hypothesis),
    Incomplete(&'a Hypothesis),
    Fault(&'a Refusal),
}

/// What marking needs before it can report.
#[derive(PartialEq, Eq)]
pub enum Need {
    Time,
    Lines,
    Nothing,
}

pub struct Hypotheses {
    /// The variables that a trace says its search takes first.
    pub listed: Vec<Var>,
    problem: Arc<Problem>,
    network: Arc<Network>,
    expectation: Expectation,
    is_log: bool,
    candidates: Vec<Candidate>,
    /// The sets with a habit of inferring that have been made candidates.
    restarts: Vec<(Expectation, Habits)>,
    /// Whether some candidate with such a habit is correct.
    passes_by_inferring: bool,
    /// Whether a weaker search prints the same log, so that such habits no longer count.
    bars_inferring: bool,
    prune_watch: PruneWatch,
    /// The lines that were refused under the expectation.
    refusals: Vec<Refusal>,
    buffer: LineBuffer,
    /// These three say what the lines so far show, up to the first solution.
    assigns_a_given: bool,
    is_solved: bool,
    pub has_prunes: bool,
}

impl Hypotheses {
    /// `is_log` is false for a trace that names its strategy. That is our solver's, or claims to be, so it must
    /// start, choose and search as our solver does.
    pub fn new(problem: Arc<Problem>, expectation: Expectation, is_log: bool) -> Self {
        let network = problem.network();
        let mut hypotheses = Self {
            listed: Vec::new(),
            problem,
            prune_watch: PruneWatch::new(&network.csp),
            network,
            expectation,
            is_log,
            candidates: Vec::new(),
            restarts: Vec::new(),
            passes_by_inferring: false,
            bars_inferring: false,
            refusals: Vec::new(),
            buffer: LineBuffer::default(),
            assigns_a_given: false,
            is_solved: false,
            has_prunes: false,
        };
        let others = INFERENCES.map(|inference| expectation.only(inference));
        for tried in [expectation].into_iter().chain(others).chain(expectation.weaker()) {
            if hypotheses.candidates.iter().all(|candidate| candidate.expectation() != tried) {
                hypotheses.add_first_candidates(tried);
            }
        }
        hypotheses
    }

    /// The habits that a solver may have under `expectation`.
    ///
    /// Habits of inferring blur the line between one inference and the next, so they count only under the inference
    /// that was asked for. A log is not said to pass as another by their help.
    fn possible_habits(&self, expectation: Expectation) -> Vec<Habit> {
        let may_differ = self.is_log && !expectation.is_local() && !expectation.is_cutset();
        let is_asked_for = !self.expectation.is_local() && expectation.inference() == self.expectation.inference();
        let mut possible = Habit::ALL.to_vec();
        possible.retain(|habit| habit.matters(&self.network.csp, expectation));
        possible.retain(|habit| may_differ || matches!(habit.kind(), Kind::Printing { .. }));
        possible.retain(|habit| is_asked_for && !self.expectation.is_cutset() || !habit.is_of_inferring());
        possible
    }

    /// Adds one candidate for each board that the solver may have started from.
    fn add_first_candidates(&mut self, expectation: Expectation) {
        let possible = self.possible_habits(expectation);
        let mut starts = vec![Habits::default()];
        for &habit in &possible {
            if matches!(habit.kind(), Kind::Starting) {
                let with_it: Vec<Habits> = starts.iter().map(|habits| habits.with(habit)).collect();
                starts.extend(with_it);
            }
        }
        self.candidates.extend(starts.into_iter().map(|habits| Candidate::Waiting { expectation, habits }));
    }

    pub fn push(&mut self, line: EventLine, text: &[u8]) {
        if !self.is_solved {
            self.prune_watch.take(line.said);
            match line.said {
                Said::Event(Event::Assign { var, .. }) | Said::OffValue(var, _) => {
                    self.assigns_a_given |= self.network.csp.given(var).is_some();
                }
                Said::Event(Event::Prune { .. }) => self.has_prunes = true,
                Said::Event(Event::Solution) => self.is_solved = true,
                Said::Event(_) => {}
            }
        }
        self.buffer.push(line, text);
    }

    pub fn end(&mut self) {
        self.buffer.has_ended = true;
    }

    /// Whether the log as a whole leaves room for these habits.
    fn is_plausible(&self, habits: Habits) -> bool {
        let infers = habits.has_one_of_inferring();
        if infers && self.bars_inferring || habits.has(Habit::NoPrunes) && self.prune_watch.has_seen_one {
            return false;
        }
        // A solver that solves the board without assigning a given does not treat givens as variables.
        !habits.has(Habit::GivensAsVariables) || self.assigns_a_given || !self.is_solved && !infers
    }

    /// The plausible candidates under `expectation`, each with its index.
    fn under(&self, expectation: Expectation) -> impl Iterator<Item = (usize, &Candidate)> {
        let is_wanted = move |candidate: &Candidate| {
            candidate.expectation() == expectation && self.is_plausible(candidate.habits())
        };
        self.candidates.iter().enumerate().filter(move |(_, candidate)| is_wanted(candidate))
    }

    /// The index of the simplest candidate under `expectation` that has not failed. Judging only ever adds habits,
    /// so if this one is correct, no other can turn out to be a simpler explanation.
    fn simplest(&self, expectation: Expectation) -> Option<usize> {
        let has_failed = |candidate: &Candidate| matches!(candidate.state(), State::Faulty | State::Incomplete);
        let standing = self.under(expectation).filter(|(_, candidate)| !has_failed(candidate));
        let (index, _) = standing.min_by_key(|(_, candidate)| candidate.habits().rank(false))?;
        Some(index)
    }

    /// The hypothesis by which the log is correct under `expectation`, once that is known.
    fn passing(&self, expectation: Expectation) -> Option<&Hypothesis> {
        let simplest = self.candidates[self.simplest(expectation)?].started();
        simplest.filter(|hypothesis| matches!(hypothesis.state, State::Correct { .. }))
    }

    /// The index of the candidate to judge next, while it is not known whether the log meets `expectation`.
    fn undecided(&self, expectation: Expectation) -> Option<usize> {
        self.simplest(expectation).filter(|&index| self.candidates[index].state() == State::Judging)
    }

    /// The next candidate to judge for the weaker search, while a pass depends on how that fares.
    fn undecided_weaker(&self) -> Option<usize> {
        if self.passes_by_inferring { self.undecided(self.expectation.weaker()?) } else { None }
    }

    /// The weaker search that prints the same log, if the log would have passed but for that.
    pub fn barred_by(&self) -> Option<Expectation> {
        let would_pass = |candidate: &Candidate| {
            candidate.expectation() == self.expectation && matches!(candidate.state(), State::Correct { .. })
        };
        let is_barred = self.bars_inferring && self.candidates.iter().any(would_pass);
        if is_barred { self.expectation.weaker() } else { None }
    }

    /// What the log may be said to pass as, the strongest inference first.
    fn descriptions(&self) -> impl Iterator<Item = Expectation> {
        let is_met = self.passing(self.expectation).is_some();
        INFERENCES.into_iter().map(move |inference| {
            let is_expected = is_met && (self.expectation.is_local() || inference == self.expectation.inference());
            if is_expected { self.expectation } else { self.expectation.only(inference) }
        })
    }

    fn next_to_judge(&self) -> Option<usize> {
        let mut until_one_passes = self.descriptions().take_while(|&other| self.passing(other).is_none());
        let most_pressing = self.undecided(self.expectation).or_else(|| self.undecided_weaker());
        most_pressing.or_else(|| until_one_passes.find_map(|other| self.undecided(other)))
    }

    /// Judges about `budget` more lines, and says what it needs next.
    pub fn advance(&mut self, budget: usize) -> Need {
        let Some(next) = self.next_to_judge() else {
            let can_read_on = !self.buffer.is_full() && !self.buffer.has_ended;
            return if can_read_on && self.fault_is_in_doubt() { Need::Lines } else { Need::Nothing };
        };
        if self.buffer.has_ended || self.candidates[next].has_lines_to_judge(&self.buffer) {
            self.judge(next, budget);
            return Need::Time;
        }
        // Memory is bounded, so every candidate must catch up with a full buffer before more is read.
        if self.buffer.is_full() {
            if let Some(behind) = self.candidates.iter().position(|other| other.has_lines_to_judge(&self.buffer)) {
                self.judge(behind, budget);
                return Need::Time;
            }
            self.buffer.clear();
        }
        Need::Lines
    }

    fn judge(&mut self, index: usize, budget: usize) {
        if let Candidate::Waiting { expectation, habits } = self.candidates[index] {
            let possible = self.possible_habits(expectation);
            let degrees = Degrees::among(&possible);
            let mut judge = Judge::new(self.problem.clone(), self.network.clone(), expectation, habits, degrees);
            // A list excuses choices as steering does, so a student must not be able to claim one.
            if expectation.excuses_steering() {
                judge.listed = self.listed.clone();
            }
            self.candidates[index] = Candidate::Started(Box::new(Hypothesis::new(judge, possible)));
        }
        let candidate = &mut self.candidates[index];
        let mut found = Discoveries::default();
        if let Candidate::Started(hypothesis) = candidate {
            hypothesis.advance(&self.buffer, budget, &mut found);
        }
        let expectation = candidate.expectation();
        let is_correct = matches!(candidate.state(), State::Correct { .. });
        self.passes_by_inferring |= is_correct && candidate.habits().has_one_of_inferring();
        if self.passes_by_inferring {
            self.bars_inferring = self.expectation.weaker().is_some_and(|weaker| self.passing(weaker).is_some());
        }
        for habits in found.restarts {
            if self.buffer.holds_the_start() && !self.restarts.contains(&(expectation, habits)) {
                self.restarts.push((expectation, habits));
                self.candidates.push(Candidate::Waiting { expectation, habits });
            }
        }
        if expectation == self.expectation {
            self.refusals.extend(found.refusals);
        }
        for fork in found.forks {
            // The same habits can be reached in more than one order.
            if !self.under(expectation).any(|(_, other)| other.habits() == fork.habits()) {
                self.candidates.push(Candidate::Started(Box::new(fork)));
            }
        }
    }

    /// Whether a later line could still change which fault is the log's, by showing how its solver treats givens, or
    /// that it does print prunes.
    fn fault_is_in_doubt(&self) -> bool {
        if self.is_solved || self.passing(self.expectation).is_some() {
            return false;
        }
        let latest_has = |habit| self.latest_refusal(true).is_some_and(|refusal| refusal.habits.has(habit));
        let awaits_a_given = |&(_, habits): &(Expectation, Habits)| habits.has(Habit::GivensAsVariables);
        let givens_matter = latest_has(Habit::GivensAsVariables) || self.restarts.iter().any(awaits_a_given);
        latest_has(Habit::NoPrunes) || !self.assigns_a_given && givens_matter
    }

    fn latest_refusal(&self, assigns_a_given: bool) -> Option<&Refusal> {
        let refusals = self.refusals.iter().filter(|refusal| self.is_plausible(refusal.habits));
        refusals.min_by_key(|refusal| (Reverse(refusal.index), refusal.habits.rank(assigns_a_given)))
    }

    /// There is no finding while some set of habits may yet make the log correct.
    pub fn finding(&self) -> Option<Finding<'_>> {
        if self.undecided_weaker().is_some() {
            return None;
        }
        if let Some(hypothesis) = self.passing(self.expectation) {
            return Some(Finding::Correct(hypothesis));
        }
        if self.undecided(self.expectation).is_some() {
            return None;
        }
        let started = self.under(self.expectation).filter_map(|(_, candidate)| candidate.started());
        // A prune beyond what was asked is excused only by a search that it helps to finish.
        let incomplete = started
            .filter(|hypothesis| hypothesis.state == State::Incomplete && !hypothesis.habits().has(Habit::DoesMore));
        match incomplete.min_by_key(|hypothesis| hypothesis.habits().rank(self.assigns_a_given)) {
            Some(hypothesis) => Some(Finding::Incomplete(hypothesis)),
            None => self.latest_refusal(self.assigns_a_given).map(Finding::Fault),
        }
    }

    /// The strongest inference that the log passes under, with the order that it keeps to.
    pub fn passes_as(&self) -> Option<Expectation> {
        if self.expectation.is_cutset() && self.passing(self.expectation).is_some() {
            return Some(self.expectation);
        }
        let judge = &self.descriptions().find_map(|other| self.passing(other))?.judge;
        if judge.expectation.is_local() {
            return Some(Expectation::min_conflicts());
        }
        let expected = self.expectation.order().filter(|order| judge.orders.contains(order));
        let order = expected.or(judge.orders.first().copied());
        Some(judge.expectation.only_its_inference().with_order(order))
    }
}
