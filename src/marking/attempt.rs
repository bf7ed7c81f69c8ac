//! One judge's way through the lines of a log.

use super::habits::Habit;
use super::judge::Judge;
use super::verdict::Mistake;
use crate::files::Said;
use crate::trace::Step;
use std::ops::Range;

/// One event's line.
#[derive(Clone)]
pub struct Entry {
    pub said: Said,
    pub line: u32,
    /// The lines of debug output before it.
    pub skipped: u32,
    /// The last line has no line end, so it may not be all that was printed.
    pub is_cut: bool,
    /// Where its text is on the tape.
    pub text: Range<u32>,
}

/// The lines that some attempt has yet to judge.
#[derive(Default)]
pub struct Tape {
    /// How many came before these.
    pub start: usize,
    pub entries: Vec<Entry>,
    pub texts: Vec<u8>,
    /// Whether the log ends with them.
    pub is_whole: bool,
}

/// A line that a judge has refused, with that judge.
pub struct Refusal {
    pub judge: Judge,
    pub mistake: Mistake,
    pub entry: Entry,
    /// How many entries came before.
    pub index: usize,
    pub text: String,
}

impl Refusal {
    /// The first step that its line stands for in a replay.
    pub fn step(&self) -> Step {
        self.index as Step + self.judge.overwritten + 1
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum State {
    Judging,
    /// With the number of lines skipped, if the log may go on past its solution.
    Correct(Option<u32>),
    Incomplete,
    Faulty,
}

pub struct Attempt {
    pub judge: Judge,
    pub state: State,
    /// How many entries have been judged.
    pub judged: usize,
    /// The line where it had to take up overwriting, if it did; and the line where it ended, if one is faulty.
    pub refusals: Vec<Refusal>,
}

impl Attempt {
    pub fn new(judge: Judge) -> Self {
        Self { judge, state: State::Judging, judged: 0, refusals: Vec::new() }
    }

    /// Judges at most `budget` more lines.
    pub fn advance(&mut self, tape: &Tape, budget: usize) {
        if self.state != State::Judging {
            return;
        }
        for entry in tape.entries[self.judged - tape.start..].iter().take(budget) {
            self.state = if entry.is_cut { self.take_last(entry, tape) } else { self.take(entry, tape) };
            self.judged += 1;
            if self.state != State::Judging {
                return;
            }
        }
        if tape.is_whole && self.has_caught_up(tape) {
            self.state = self.at_the_end();
        }
    }

    pub fn has_caught_up(&self, tape: &Tape) -> bool {
        self.judged == tape.start + tape.entries.len()
    }

    fn at_the_end(&self) -> State {
        if self.judge.is_complete() { State::Correct(None) } else { State::Incomplete }
    }

    fn take(&mut self, entry: &Entry, tape: &Tape) -> State {
        let Err(mistake) = self.judge.judge(entry.said, entry.line) else {
            return if self.judge.is_finished() { State::Correct(Some(entry.skipped)) } else { State::Judging };
        };
        let text =
            String::from_utf8_lossy(&tape.texts[entry.text.start as usize..entry.text.end as usize]).into_owned();
        self.refusals.push(Refusal {
            judge: self.judge.clone(),
            mistake,
            entry: entry.clone(),
            index: self.judged,
            text,
        });
        // Up to here, overwriting or not was all the same.
        if self.judge.habits.has(Habit::Overwrites) || !self.judge.overwrites(entry.said) {
            return State::Faulty;
        }
        self.judge.habits = self.judge.habits.with(Habit::Overwrites);
        self.take(entry, tape)
    }

    /// A line that may be cut off counts only in the log's favour.
    fn take_last(&mut self, entry: &Entry, tape: &Tape) -> State {
        let before = self.judge.clone();
        if self.take(entry, tape) == State::Faulty {
            self.judge = before;
        }
        self.at_the_end()
    }
}
