//! Every attempt at one log: under each set of habits, and then under the other inferences.
//!
//! An attempt starts only when those before it have failed, so a correct log costs about one pass.

use super::attempt::{Attempt, Entry, Refusal, State, Tape};
use super::expectation::Expectation;
use super::habits::{Habit, Habits};
use super::judge::Judge;
use crate::csp::Network;
use crate::files::Said;
use crate::problem::Problem;
use crate::trace::{Event, Inference};
use std::cmp::Reverse;
use std::sync::Arc;

/// With more than this on the tape, every attempt catches up and the tape is emptied.
const MOST_ENTRIES: usize = 1 << 21;
const MOST_TEXT: usize = 64 << 20;

/// From the strongest down, and then any.
const INFERENCES: [Option<Inference>; 5] =
    [Some(Inference::Gac), Some(Inference::Mac), Some(Inference::Fc), Some(Inference::Bt), None];

struct Seat {
    expectation: Expectation,
    habits: Habits,
    attempt: Option<Attempt>,
}

impl Seat {
    fn state(&self) -> State {
        self.attempt.as_ref().map_or(State::Judging, |attempt| attempt.state)
    }
}

pub enum Finding<'a> {
    Correct(&'a Attempt),
    Incomplete(&'a Attempt),
    Fault(&'a Refusal),
}

#[derive(PartialEq, Eq)]
pub enum Need {
    Time,
    Lines,
    Nothing,
}

pub struct Panel {
    problem: Arc<Problem>,
    network: Arc<Network>,
    expectation: Expectation,
    /// Those with the expectation come first.
    seats: Vec<Seat>,
    tape: Tape,
    /// What the lines so far show, up to the first solution.
    assigns_a_given: bool,
    is_solved: bool,
    pub has_prunes: bool,
}

impl Panel {
    /// A trace that names its strategy is the solver's or claims to be, and has no habits.
    pub fn new(problem: Arc<Problem>, expectation: Expectation, has_habits: bool) -> Self {
        let others = INFERENCES.map(|inference| expectation.only(inference)).into_iter();
        let (network, mut seats) = (problem.network(), Vec::new());
        for expectation in [expectation].into_iter().chain(others.filter(|&other| other != expectation)) {
            let sets = if has_habits && !expectation.is_local() {
                Habits::to_try(&network.csp, expectation)
            } else {
                vec![Habits::default()]
            };
            seats.extend(sets.into_iter().map(|habits| Seat { expectation, habits, attempt: None }));
        }
        let tape = Tape::default();
        Self { problem, network, expectation, seats, tape, assigns_a_given: false, is_solved: false, has_prunes: false }
    }

    pub fn push(&mut self, said: Said, line: usize, skipped: usize, is_cut: bool, text: &[u8]) {
        match said {
            _ if self.is_solved => {}
            Said::Event(Event::Assign { var, .. }) | Said::OffValue(var, _) => {
                self.assigns_a_given |= self.network.csp.given(var).is_some();
            }
            Said::Event(Event::Prune { .. }) => self.has_prunes = true,
            Said::Event(Event::Solution) => self.is_solved = true,
            Said::Event(_) => {}
        }
        let start = self.tape.texts.len() as u32;
        self.tape.texts.extend_from_slice(text);
        let text = start..self.tape.texts.len() as u32;
        self.tape.entries.push(Entry { said, line: line as u32, skipped: skipped as u32, is_cut, text });
    }

    pub fn end(&mut self) {
        self.tape.is_whole = true;
    }

    /// A solver that solves the board without assigning a given does not treat givens as variables.
    fn counts(&self, seat: &Seat) -> bool {
        !seat.habits.has(Habit::GivensAsVariables) || self.assigns_a_given || !self.is_solved
    }

    fn seats_of(&self, expectation: Expectation) -> impl Iterator<Item = (usize, &Seat)> {
        self.seats.iter().enumerate().filter(move |(_, seat)| seat.expectation == expectation && self.counts(seat))
    }

    fn passing(&self, expectation: Expectation) -> Option<&Attempt> {
        let (_, seat) = self.seats_of(expectation).find(|(_, seat)| matches!(seat.state(), State::Correct(_)))?;
        seat.attempt.as_ref()
    }

    /// The seat to hear next on whether the log meets `expectation`, while that is open.
    fn open_seat(&self, expectation: Expectation) -> Option<usize> {
        let (index, _) = self.seats_of(expectation).find(|(_, seat)| seat.state() == State::Judging)?;
        self.passing(expectation).is_none().then_some(index)
    }

    /// The expectations that may name the log, the strongest first.
    fn candidates(&self) -> impl Iterator<Item = Expectation> {
        let is_met = self.passing(self.expectation).is_some();
        INFERENCES.into_iter().map(move |inference| {
            let is_expected = is_met && (inference == self.expectation.inference() || self.expectation.is_local());
            if is_expected { self.expectation } else { self.expectation.only(inference) }
        })
    }

    fn next_seat(&self) -> Option<usize> {
        let mut until_one_passes = self.candidates().take_while(|&candidate| self.passing(candidate).is_none());
        self.open_seat(self.expectation).or_else(|| until_one_passes.find_map(|candidate| self.open_seat(candidate)))
    }

    /// Judges about `budget` more lines, and says what it needs next.
    pub fn advance(&mut self, budget: usize) -> Need {
        let is_full = self.tape.entries.len() >= MOST_ENTRIES || self.tape.texts.len() >= MOST_TEXT;
        let lags = |seat: &Seat| {
            seat.state() == State::Judging && seat.attempt.as_ref().is_none_or(|at| !at.has_caught_up(&self.tape))
        };
        let index = match self.next_seat() {
            Some(index) if lags(&self.seats[index]) || self.tape.is_whole => index,
            None if is_full || self.tape.is_whole || !self.fault_is_in_doubt() => return Need::Nothing,
            _ if !is_full => return Need::Lines,
            _ => match self.seats.iter().position(lags) {
                Some(index) => index,
                None => {
                    self.tape = Tape { start: self.tape.start + self.tape.entries.len(), ..Tape::default() };
                    return Need::Lines;
                }
            },
        };
        let Seat { expectation, habits, attempt } = &mut self.seats[index];
        let judge = || Judge::new(self.problem.clone(), self.network.clone(), *expectation, *habits);
        attempt.get_or_insert_with(|| Attempt::new(judge())).advance(&self.tape, budget);
        Need::Time
    }

    /// Whether a later line could still change which fault is the log's.
    fn fault_is_in_doubt(&self) -> bool {
        let is_open = !self.assigns_a_given && !self.is_solved;
        let as_variables = |refusal: &Refusal| refusal.judge.habits.has(Habit::GivensAsVariables);
        is_open && self.passing(self.expectation).is_none() && self.latest_refusal(true).is_some_and(as_variables)
    }

    fn attempts(&self) -> impl Iterator<Item = &Attempt> {
        self.seats_of(self.expectation).filter_map(|(_, seat)| seat.attempt.as_ref())
    }

    fn latest_refusal(&self, assigns_a_given: bool) -> Option<&Refusal> {
        let refusals = self.attempts().flat_map(|attempt| &attempt.refusals);
        refusals.min_by_key(|refusal| (Reverse(refusal.index), refusal.judge.habits.rank(assigns_a_given)))
    }

    /// Nothing, while some set of habits may yet make the log correct.
    pub fn finding(&self) -> Option<Finding<'_>> {
        if let Some(attempt) = self.passing(self.expectation) {
            return Some(Finding::Correct(attempt));
        }
        if self.open_seat(self.expectation).is_some() {
            return None;
        }
        let incomplete = self.attempts().filter(|attempt| attempt.state == State::Incomplete);
        match incomplete.min_by_key(|attempt| attempt.judge.habits.rank(self.assigns_a_given)) {
            Some(attempt) => Some(Finding::Incomplete(attempt)),
            None => self.latest_refusal(self.assigns_a_given).map(Finding::Fault),
        }
    }

    /// The strongest inference that the log passes under, with the order that it keeps to.
    pub fn passes_as(&self) -> Option<Expectation> {
        let judge = &self.candidates().find_map(|candidate| self.passing(candidate))?.judge;
        if judge.expectation.is_local() {
            return Some(Expectation::min_conflicts());
        }
        let expected = self.expectation.order().filter(|order| judge.orders.contains(order));
        let order = expected.or(judge.orders.first().copied());
        Some(judge.expectation.only(judge.expectation.inference()).with_order(order))
    }
}
