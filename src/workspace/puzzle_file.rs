//! The puzzles of the file that is open, and the guesses behind their reading.

use super::guesses;
use crate::input::printable;
use crate::library;
use crate::playback::run::Run;
use crate::problem::Problem;
use crate::problem::formats::{FilePuzzles, Guess, Options};
use crate::trace::{Outcome, Strategy};
use crate::words::{count, list};

pub struct PuzzleFile {
    name: String,
    reading: FilePuzzles,
    pub index: usize,
    text: String,
    options: Options,
}

impl PuzzleFile {
    pub fn new(name: String, reading: FilePuzzles, text: String, options: Options) -> Self {
        Self { name, reading, index: 0, text, options }
    }

    pub fn of(name: String, problem: &Problem) -> Self {
        let reading = FilePuzzles::of(vec![problem.clone()], None);
        Self::new(name, reading, String::new(), Options::default())
    }

    pub fn built_in(entry: &library::Bundled) -> Self {
        let reading = entry.read().expect("the bundled puzzles are valid").into_reading();
        Self::new(String::new(), reading, String::new(), Options::default())
    }

    /// The puzzle of a run from elsewhere. Other runs on it must not go by that run's name.
    pub fn under(run: &Run) -> Self {
        let name = match library::title_of(&run.trace.problem) {
            Some(title) => title.to_owned(),
            None if run.trace.problem.typed().is_some() => run.trace.problem.title(),
            None => format!("Problem of {}", run.title().unwrap_or("a trace")),
        };
        Self::of(name, &run.trace.problem)
    }

    pub fn puzzles(&self) -> usize {
        self.reading.puzzles.len()
    }

    pub fn guesses(&self) -> &[Guess] {
        &self.reading.guesses
    }

    pub fn title(&self) -> String {
        let title = self.reading.title_of(self.index);
        let name: String = title.unwrap_or(&self.name).chars().take(200).collect();
        let is_shared =
            |other: usize| other < self.puzzles() && other != self.index && self.reading.title_of(other) == title;
        if is_shared(self.index + 1) || is_shared(self.index.saturating_sub(1)) || title.is_none() && self.puzzles() > 1
        {
            format!("#{} of {name}", self.index + 1)
        } else {
            name
        }
    }

    pub fn choose(&mut self, index: usize) {
        self.index = index.min(self.puzzles() - 1);
    }

    pub fn record(&self, strategy: Strategy) -> Run {
        Run::record(self.reading.puzzles[self.index].clone().into(), strategy, Some(self.title()))
    }

    pub fn reread(&mut self, guess: Guess) -> Result<(), String> {
        let options = guess.forced(self.options);
        self.reading.puzzles =
            crate::files::read_puzzle_file(&self.text, options).map_err(|error| error.report(&self.name))?.puzzles;
        self.options = options;
        for old in &mut self.reading.guesses {
            if old.opposite() == guess {
                *old = guess;
            }
        }
        self.choose(self.index);
        Ok(())
    }

    /// Which puzzle of the file this is, and what was guessed in reading it.
    pub fn remarks(&self) -> Vec<String> {
        let mut remarks: Vec<String> =
            self.reading.notes.iter().map(|note| format!("Note: {}.", printable(note))).collect();
        if self.puzzles() > 1 {
            remarks.push(format!("This is number {} of {}.", self.index + 1, count(self.puzzles(), "problem")));
        }
        if self.guesses().is_empty() {
            return remarks;
        }
        remarks.push(format!("Reading {}.", list(self.guesses().iter().map(|guess| guess.words()))));
        if guesses::outcome(&self.reading.puzzles[self.index]) == Outcome::Unsolvable {
            let others = guesses::other_readings(&self.text, self.options, &self.reading);
            if let Some(better) = guesses::solvable_otherwise(&others, self.index) {
                remarks.push(format!("That has no solution, but there is one with {}.", better.words()));
            }
        }
        remarks
    }

    /// One line for the picker.
    pub fn describe(&self, index: usize) -> String {
        let problem = &self.reading.puzzles[index];
        let title: String = printable(self.reading.title_of(index).unwrap_or_default()).chars().take(40).collect();
        format!("#{}   {}   {title}", index + 1, problem.summary())
    }
}
