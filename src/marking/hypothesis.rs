//! One hypothesis about a log: that a solver with certain habits wrote it, under a certain expectation.

use super::habits::{Habit, Habits, Kind, Setback};
use super::judge::{Judge, NonNode};
use super::line_buffer::{EventLine, LineBuffer};
use super::normaliser::Normaliser;
use super::verdict::Mistake;
use crate::files::Said;
use crate::trace::{Event, Step};

/// A line that a judge has refused.
pub struct Refusal {
    /// The judge as it stood when it refused the line.
    pub judge: Judge,
    pub habits: Habits,
    pub mistake: Mistake,
    pub line: EventLine,
    pub text: String,
    /// How many events came before the line.
    pub index: usize,
    /// The first step that the line stands for in a replay.
    pub step: Step,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum State {
    Judging,
    /// If judging stopped at a solution, `skipped` is the number of lines of debug output before that solution.
    Correct {
        skipped: Option<u32>,
    },
    Incomplete,
    Faulty,
}

/// What judging some lines has brought to light.
#[derive(Default)]
pub struct Discoveries {
    pub refusals: Vec<Refusal>,
    /// Copies of the hypothesis that have one more habit, each to go on from where it failed.
    pub forks: Vec<Hypothesis>,
    /// Sets with one more habit of inferring, under each of which the log is to be judged from its first line.
    pub restarts: Vec<Habits>,
}

#[derive(Clone)]
pub struct Hypothesis {
    pub judge: Judge,
    pub state: State,
    normaliser: Normaliser,
    /// The habits that the lines so far have not ruled out.
    possible: Vec<Habit>,
    /// Its habits of inferring, which it has had from the first line.
    inferring: Vec<Habit>,
    /// How many lines have been judged.
    pub judged: usize,
    /// How many omitted lines a replay shows as steps of their own: in all, and before the current line.
    added_steps: Step,
    added_steps_before_line: Step,
    /// How many lines only repeated an assignment, so that a replay has no step for them.
    repeats: Step,
}

impl Hypothesis {
    pub fn new(judge: Judge, possible: Vec<Habit>) -> Self {
        Self {
            inferring: judge.habits.iter().filter(|habit| habit.is_of_inferring()).collect(),
            judge,
            state: State::Judging,
            normaliser: Normaliser::default(),
            possible,
            judged: 0,
            added_steps: 0,
            added_steps_before_line: 0,
            repeats: 0,
        }
    }

    /// The habits that it needs to explain the lines so far.
    pub fn habits(&self) -> Habits {
        let of_printing = self.normaliser.habits().iter().copied();
        of_printing.chain(self.judge.degrees.habit()).fold(self.judge.habits, Habits::with)
    }

    /// Judges at most `budget` more lines.
    pub fn advance(&mut self, buffer: &LineBuffer, budget: usize, found: &mut Discoveries) {
        for _ in 0..budget {
            let Some(line) = buffer.get(self.judged) else { break };
            self.state = if line.is_cut { self.take_cut(line, buffer, found) } else { self.take(line, buffer, found) };
            self.judged += 1;
            if self.state != State::Judging {
                return;
            }
        }
        if buffer.has_ended && self.judged == buffer.end() {
            let state = self.state_at_the_end();
            if state == State::Incomplete {
                self.fork(Setback::Incomplete, found);
            }
            self.state = state;
        }
    }

    fn take(&mut self, line: EventLine, buffer: &LineBuffer, found: &mut Discoveries) -> State {
        // A line that is wrong in itself is a fault, even if it also breaks with a habit.
        let breaks_with_a_habit = self.is_ruled_out_by(line.said);
        while let Err(mistake) = self.judge_with_omitted_lines(line) {
            found.refusals.push(Refusal {
                judge: self.judge.clone(),
                habits: self.habits(),
                mistake: mistake.clone(),
                line,
                text: buffer.text(self.judged),
                index: self.judged,
                step: self.judged as Step + self.added_steps_before_line + 1 - self.repeats,
            });
            // A habit of printing needs no fork, as no solver without it could have written the line.
            if !self.normaliser.take_up_a_habit(&self.possible, line.said, &self.judge.board) {
                self.fork(Setback::Refused(&mistake), found);
                return State::Faulty;
            }
        }
        if breaks_with_a_habit {
            return State::Faulty;
        }
        self.added_steps_before_line = self.added_steps;
        if self.judge.is_finished() { State::Correct { skipped: Some(line.skipped) } } else { State::Judging }
    }

    /// Whether the line shows that the solver lacks one of the habits of inferring that are assumed.
    fn is_ruled_out_by(&self, said: Said) -> bool {
        self.inferring.iter().any(|habit| match habit.kind() {
            Kind::Inferring { is_ruled_out_by, .. } => is_ruled_out_by(&self.judge, said),
            _ => false,
        })
    }

    /// Takes a last line that may be cut off. If it is faulty, the log is judged as if it ended before that line.
    fn take_cut(&mut self, line: EventLine, buffer: &LineBuffer, found: &mut Discoveries) -> State {
        let mut before = self.clone();
        // Such a line is no evidence for another way of counting degrees, so the others are tried apart.
        let other_degrees = self.judge.degrees.split_off_others();
        if self.take(line, buffer, &mut Discoveries::default()) == State::Faulty {
            *self = before.clone();
        }
        let state = self.state_at_the_end();
        if state == State::Incomplete {
            before.fork(Setback::Incomplete, found);
            if let Some(degrees) = other_degrees {
                before.judge.degrees = degrees;
                found.forks.push(before);
            }
        }
        state
    }

    fn judge_with_omitted_lines(&mut self, line: EventLine) -> Result<(), Mistake> {
        if let Some(non_node) = self.judge.non_node(line.said) {
            self.repeats += Step::from(non_node == NonNode::Repeat);
            return self.judge_one(line.said, line.number);
        }
        for omitted in self.normaliser.omitted_before(line.said, &self.judge.board) {
            let undone_with_it = self.judge.last_values();
            self.judge_one(omitted, line.number)?;
            // A replay shows a backtrack over several assignments as a single step.
            if !matches!(line.said, Said::Event(Event::Backtrack { .. })) {
                self.added_steps += 1 + undone_with_it;
            }
        }
        self.judge_one(line.said, line.number)
    }

    fn judge_one(&mut self, said: Said, line_number: u32) -> Result<(), Mistake> {
        let is_ruled_out = |habit: &Habit| match habit.kind() {
            Kind::Searching { is_ruled_out_by, .. } => is_ruled_out_by(&self.judge, said),
            Kind::Starting | Kind::Printing { .. } | Kind::Choosing(_) | Kind::Inferring { .. } => false,
        };
        let ruled_out: Vec<Habit> = self.possible.iter().copied().filter(is_ruled_out).collect();
        // A refused line rules nothing out, because it may be judged again after some omitted lines.
        self.judge.judge(said, line_number)?;
        self.possible.retain(|habit| !ruled_out.contains(habit));
        Ok(())
    }

    /// Makes a copy for each habit of searching that could overcome the setback, and asks for a new start with each
    /// such habit of inferring.
    fn fork(&self, setback: Setback, found: &mut Discoveries) {
        for &habit in self.possible.iter().filter(|&&habit| !self.judge.habits.has(habit)) {
            match habit.kind() {
                Kind::Searching { could_excuse, .. } if could_excuse(setback) => {
                    let mut fork = self.clone();
                    fork.judge.take_up(habit);
                    found.forks.push(fork);
                }
                Kind::Inferring { could_excuse, .. } if could_excuse(&self.judge, setback) => {
                    let from_the_start = |held: &Habit| matches!(held.kind(), Kind::Starting | Kind::Inferring { .. });
                    let kept = self.judge.habits.iter().filter(from_the_start);
                    found.restarts.push(kept.fold(Habits::default(), Habits::with).with(habit));
                }
                _ => {}
            }
        }
    }

    fn state_at_the_end(&self) -> State {
        if self.may_end() { State::Correct { skipped: None } } else { State::Incomplete }
    }

    fn may_end(&self) -> bool {
        // Only a log that has left out whole steps before is taken to leave out its last ones.
        if self.judge.is_finished() || self.added_steps == 0 {
            return self.judge.is_complete();
        }
        let mut judge = self.judge.clone();
        let omitted = self.normaliser.omitted_at_end(&judge.board);
        omitted.into_iter().all(|said| judge.judge(said, 0).is_ok()) && judge.is_complete()
    }
}
