//! Putting a file, a pasted text, a link or a bundled example on screen.

use super::App;
use super::action::{Action, Actions, View};
use super::dialogs::Dialog;
use super::jobs::Job;
use super::link::Link;
use super::notice::Notice;
use super::platform::{self, Purpose, Source};
use super::run::{Move, Run};
use crate::marking::Expectation;
use crate::puzzle::Puzzle;
use crate::puzzle::formats::{self, Guess, Options, Reading};
use crate::study::guesses;
use crate::study::library::{self, Bundled};
use crate::trace::files::{Document, read_bytes};
use crate::trace::{Outcome, Step, Strategy};
use crate::words::{count, list};

/// What the command line or the page's address asks for.
#[derive(Clone, Default)]
pub struct Launch {
    pub path: Option<String>,
    pub link: Option<String>,
    pub options: Options,
    pub index: usize,
    pub strategy: Option<Strategy>,
    pub step: Step,
}

pub struct Opened {
    pub name: String,
    pub document: Document,
    pub launch: Launch,
}

impl Opened {
    pub fn bundled(bundled: &Bundled) -> Result<Box<Self>, String> {
        let document = bundled.read().map_err(|error| error.report(bundled.name))?;
        Ok(Box::new(Self { name: bundled.name.to_owned(), document, launch: Launch::default() }))
    }
}

/// The puzzles of the file that is open.
pub struct Shelf {
    name: String,
    reading: Reading,
    pub index: usize,
    text: String,
    options: Options,
}

impl Shelf {
    pub fn lecture() -> Self {
        let reading = library::PUZZLES[0].read().expect("the bundled puzzles are valid").into_reading();
        Self { name: String::new(), reading, index: 0, text: String::new(), options: Options::default() }
    }

    pub fn of(name: String, puzzle: &Puzzle) -> Self {
        let reading = Reading { puzzles: vec![puzzle.clone()], ..Reading::default() };
        Self { name, reading, index: 0, text: String::new(), options: Options::default() }
    }

    pub fn puzzles(&self) -> usize {
        self.reading.puzzles.len()
    }

    pub fn title(&self) -> String {
        let name = crate::input::printable(self.reading.title.as_ref().unwrap_or(&self.name));
        let name: String = name.chars().take(200).collect();
        if self.puzzles() > 1 { format!("#{} of {name}", self.index + 1) } else { name }
    }

    pub fn choose(&mut self, index: usize) {
        self.index = index.min(self.puzzles() - 1);
    }

    pub fn record(&self, strategy: Strategy) -> Run {
        let mut run = Run::record(self.reading.puzzles[self.index].clone().into(), strategy);
        run.trace.title = Some(self.title());
        run
    }

    pub fn reread(&mut self, guess: Guess) -> Result<(), String> {
        let options = guess.forced(self.options);
        let puzzles = formats::read(&self.text, options).map_err(|error| error.report(&self.name))?.puzzles;
        self.reading.guesses.iter_mut().filter(|old| old.opposite() == guess).for_each(|old| *old = guess);
        (self.reading.puzzles, self.options) = (puzzles, options);
        self.choose(self.index);
        Ok(())
    }

    /// The guesses behind the reading, each with its switch, and the way to the file's other puzzles.
    pub fn notice(&self) -> Option<Notice> {
        let guesses = &self.reading.guesses;
        let mut text = Vec::new();
        text.extend(
            (self.puzzles() > 1)
                .then(|| format!("This is number {} of {}.", self.index + 1, count(self.puzzles(), "puzzle"))),
        );
        text.extend(
            (!guesses.is_empty()).then(|| format!("Reading {}.", list(guesses.iter().map(|guess| guess.words())))),
        );
        if !guesses.is_empty() && guesses::outcome(&self.reading.puzzles[self.index]) == Outcome::Unsolvable {
            let others = guesses::other_readings(&self.text, self.options, &self.reading);
            let better = guesses::solvable_otherwise(&others, self.index);
            text.extend(
                better.map(|better| format!("That has no solution, but there is one with {}.", better.words())),
            );
        }
        let mut notice = Some(Notice::info(text.join(" "))).filter(|_| !text.is_empty())?;
        for other in guesses.iter().map(|guess| guess.opposite()) {
            notice = notice.offering(format!("Read {}", other.words()), Action::SwitchGuess(other));
        }
        if self.index + 1 < self.puzzles() {
            notice = notice.offering("Next", Action::ChoosePuzzle(self.index + 1));
        }
        Some(if self.puzzles() > 1 { notice.offering("Choose…", Action::Ask(Dialog::Picker)) } else { notice })
    }

    /// One line for the picker.
    pub fn describe(&self, index: usize) -> String {
        let puzzle = &self.reading.puzzles[index];
        let (size, givens, signs) =
            (puzzle.size(), count(puzzle.givens().count(), "given"), count(puzzle.signs().len(), "sign"));
        format!("#{}   {size}×{size}, {givens}, {signs}", index + 1)
    }
}

impl App {
    pub(super) fn launch(&mut self, launch: Launch) {
        self.replay.run.go(Move::To(launch.step));
        self.waiting.extend(launch.link.clone().filter(|link| Link::parse(link).is_some()).map(Action::OpenText));
        let Some(path) = launch.path.clone() else { return };
        let action = match path.strip_prefix('@').and_then(|name| library::find(name).ok()) {
            Some(bundled) => {
                Opened::bundled(bundled).map(|opened| Action::Install(Box::new(Opened { launch, ..*opened })))
            }
            None => platform::sources_at(&path).map(|sources| Action::Start(Job::load(Purpose::Open, sources, launch))),
        };
        self.waiting.push(action.unwrap_or_else(|message| Action::Tell(Notice::error(message))));
    }

    pub(super) fn load(&mut self, purpose: Purpose, sources: Vec<Source>) {
        // Several files at once can only be a set to compare on.
        let purpose = if sources.len() > 1 { Purpose::Set } else { purpose };
        self.job = Some(Job::load(purpose, sources, Launch::default()));
    }

    pub(super) fn open_text(&mut self, text: String, then: &mut Actions) -> Result<(), String> {
        let (name, document, launch) = match Link::parse(&text).transpose()? {
            Some(Link { puzzle, strategy, step }) => {
                let known = library::title_of(&puzzle);
                let reading = Reading { puzzles: vec![puzzle], ..Reading::default() };
                let launch = Launch { strategy: Some(strategy), step, ..Launch::default() };
                (known.unwrap_or("Linked puzzle"), Document::Puzzles { reading, text: String::new() }, launch)
            }
            None => {
                ("Pasted puzzle", read_bytes(text).map_err(|error| error.report("The pasted text"))?, Launch::default())
            }
        };
        then.push(Action::Install(Box::new(Opened { name: name.to_owned(), document, launch })));
        Ok(())
    }

    pub(super) fn install(&mut self, Opened { name, document, launch }: Opened) {
        match document {
            Document::Puzzles { reading, text } => {
                self.shelf = Shelf { name, reading, index: 0, text, options: launch.options };
                self.shelf.choose(launch.index);
                self.rerun(launch.strategy.unwrap_or(self.strategy));
                self.replay.run.record_up_to(launch.step.max(platform::FIRST_EVENTS));
                self.notice = self.shelf.notice();
                if self.view == View::Many {
                    self.view = View::Compare;
                }
            }
            Document::Trace(loaded) => {
                self.shelf = Shelf::of(loaded.trace.title.clone().unwrap_or(name), &loaded.trace.puzzle);
                self.replace_run(Run::of(loaded.trace.clone()));
                self.notice =
                    (!loaded.notes.is_empty()).then(|| Notice::info(format!("This log: {}.", list(&loaded.notes))));
                let expected = Expectation::of(loaded.trace.strategy.or(launch.strategy));
                self.replay.mark(*loaded, expected, launch.step == 0);
                self.view = View::Replay;
            }
        }
        self.replay.run.go(Move::To(launch.step));
        self.show(self.view);
    }
}
