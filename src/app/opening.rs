//! Putting a file, a pasted text or a bundled example on screen.

use super::action::{Action, Launch, Notice, Opened, Prompt, Purpose, ViewName};
use super::platform;
use super::state::App;
use crate::files::{FileContents, Hints, Loaded, Loader};
use crate::input::printable;
use crate::lesson::{Lesson, OpenLesson};
use crate::library::{self, Bundled};
use crate::marking::Expectation;
use crate::playback::run::{FIRST_EVENTS, Run};
use crate::problem::Problem;
use crate::replay::Move;
use crate::workspace::link::Target;
use crate::workspace::puzzle_file::PuzzleFile;

pub fn bundled(bundled: &Bundled, launch: Launch) -> Result<Action, String> {
    let contents = bundled.read().map_err(|error| error.report(bundled.name))?;
    let launch = Launch { strategy: launch.strategy.or(bundled.strategy()), ..launch };
    let name = if matches!(contents, FileContents::Lesson(_)) {
        format!("@{}", bundled.name)
    } else {
        bundled.name.to_owned()
    };
    Ok(Action::Install(Box::new(Opened { name, contents, launch })))
}

/// A log that states no puzzle is taken to be on the `open` one.
pub fn text(text: String, open: &Problem) -> Result<Action, String> {
    let hints = Hints { at_hand: Some(open.clone()), allows_lesson: true, ..Hints::default() };
    let loader = Loader::new(Box::new(std::io::Cursor::new(text)), hints);
    let contents = loader.and_then(Loader::finish).map_err(|error| error.report("The pasted text"))?;
    let name = if matches!(contents, FileContents::Trace(_)) { "Pasted run" } else { "Pasted problem" };
    Ok(Action::Install(Box::new(Opened { name: name.to_owned(), contents, launch: Launch::default() })))
}

impl App {
    pub(super) fn launch(&mut self, context: &egui::Context, launch: Launch) -> Result<(), String> {
        if let Some(address) = &launch.address {
            return self.open_address(context, address);
        }
        if launch.path.is_none() {
            self.start_as_asked(&launch);
        }
        let Some(path) = launch.path.clone() else { return Ok(()) };
        match path.strip_prefix('@').and_then(|name| library::find(name).ok()) {
            Some(entry) => self.waiting.push(bundled(entry, launch)?),
            None => self.load(Purpose::Open, platform::sources_at(&path)?, launch),
        }
        Ok(())
    }

    pub(super) fn install(&mut self, Opened { name, contents, launch }: Opened) -> Result<(), String> {
        let is_hosted = launch.link.as_ref().is_some_and(|link| link.target == Target::File(name.clone()));
        match contents {
            FileContents::Lesson(file) => {
                let mut lesson = Lesson::read_to_edit(&file).map_err(|error| error.report(&name))?;
                let is_bundled = name.starts_with('@');
                if is_hosted && !is_bundled {
                    lesson = lesson.for_students();
                }
                let mut open_lesson = OpenLesson::new(lesson, Some(name.clone()));
                if is_hosted || is_bundled {
                    open_lesson.linked_name = Some(name);
                }
                self.show_lesson(Some(open_lesson));
                return launch.link.map_or(Ok(()), |link| self.go_where_linked(&link));
            }
            FileContents::Puzzles { reading, text } => {
                let mut puzzle_file = PuzzleFile::new(name, reading, text, launch.options);
                puzzle_file.choose(launch.index);
                self.document.open_puzzle_file(puzzle_file, launch.strategy.unwrap_or(self.document.strategy));
                self.puzzle_replaced();
            }
            FileContents::Trace(loaded) => {
                // A log of a class borrows the puzzle that the class was marked on, which may be open no longer.
                let is_on_the_open_one = loaded.trace.problem.is_same_as(&self.document.run.trace.problem);
                let is_of_the_class = self.views.name == ViewName::Class && !is_on_the_open_one;
                let title = if is_of_the_class { "the class's".to_owned() } else { self.document.puzzle_file.title() };
                let notice = log_notice(&loaded, &title);
                let asked = if loaded.trace.is_log() { launch.strategy } else { None };
                let asked = asked.map(|strategy| Expectation::asked_for(strategy, true));
                let expected = launch.expect.or(asked).unwrap_or(self.document.expectation_for(&loaded.trace));
                let run = Run::opened(name.clone(), *loaded);
                self.document.open_run(run);
                if is_hosted {
                    self.address.hosted_run = Some((name, self.document.run_id));
                }
                self.document.mark(expected, launch.step == 0);
                self.run_replaced();
                self.notice = notice;
                self.views.name = ViewName::Replay;
            }
        }
        self.start_as_asked(&launch);
        launch.link.map_or(Ok(()), |link| self.go_where_linked(&link))
    }

    fn start_as_asked(&mut self, launch: &Launch) {
        if let Some(steering) = &launch.steer {
            let steered = self.document.steer(steering).map(drop);
            self.report(steered.map_err(|cause| format!("The run is not steered, as {cause}.")));
        }
        self.document.run.record_up_to(launch.step.max(FIRST_EVENTS));
        self.document.run.go(Move::To(launch.step));
    }

    pub(super) fn open_side(&mut self, side: usize, Opened { name, contents, .. }: Opened) -> Result<(), String> {
        let FileContents::Trace(loaded) = contents else {
            return Err(format!("{name} is a problem. A side of a comparison takes a saved trace or a log."));
        };
        let pair = self.document.pair();
        if !loaded.trace.problem.is_same_as(&pair.runs[1 - side].trace.problem) {
            return Err(format!(
                "{name} is a trace of another puzzle, so the runs cannot be compared. To compare on its puzzle, \
                 open it from the menu first."
            ));
        }
        pair.replace(side, Run::opened(name, *loaded));
        self.views.pair = Default::default();
        Ok(())
    }

    /// Follows each change of the open puzzle, so that the view on screen shows the new one.
    pub(super) fn puzzle_replaced(&mut self) {
        self.run_replaced();
        self.notice = puzzle_file_notice(&self.document.puzzle_file);
        match self.views.name {
            ViewName::Many => self.views.name = ViewName::Compare,
            ViewName::Lesson | ViewName::Class => self.views.name = ViewName::Replay,
            ViewName::Edit => self.document.edit_open_puzzle(),
            _ => {}
        }
    }

    /// Says where the run that was on screen has gone.
    pub(super) fn run_set_aside(&mut self) {
        let Some(run) = self.document.set_aside.first() else { return };
        let text = format!("This is another run. {} is in the problem menu.", printable(&run.label()));
        self.notice = Some(Notice::info(text).offering("Back to it", Action::BringBack(0)));
    }

    /// The other views show the open puzzle, which someone who has just typed one may not expect.
    pub(super) fn mention_draft_left_behind(&mut self, next: ViewName) {
        let document = &self.document;
        let is_another = document.draft.is_unsaved() && !document.draft.holds(&document.run.trace.problem);
        if self.views.name == ViewName::Edit && next != ViewName::Edit && is_another {
            let text = format!(
                "This is {}. Your own {} is still in Edit.",
                printable(&document.title()),
                document.draft.problem().whole()
            );
            self.notice = Some(
                Notice::info(text)
                    .offering(format!("Open your {}", document.draft.problem().whole()), Action::ReplayDraft),
            );
        }
    }
}

/// What was assumed in reading a log, and what was left out. `open` is the title of the puzzle that was at hand.
fn log_notice(loaded: &Loaded, open: &str) -> Option<Notice> {
    let mut notes = loaded.notes.clone();
    if loaded.borrows_puzzle {
        notes.insert(0, format!("it states no problem, so it is read on {}", printable(open)));
    }
    if let Some(error) = &loaded.stopped {
        notes.push(format!("its steps end at {error}"));
    }
    (!notes.is_empty()).then(|| Notice::info(format!("This log: {}.", notes.join("; "))))
}

/// The guesses behind the reading, each with its switch, and the way to the file's other puzzles.
fn puzzle_file_notice(puzzle_file: &PuzzleFile) -> Option<Notice> {
    let remarks = puzzle_file.remarks();
    if remarks.is_empty() {
        return None;
    }
    let mut notice = Notice::info(remarks.join(" "));
    for other in puzzle_file.guesses().iter().map(|guess| guess.opposite()) {
        notice = notice.offering(format!("Read {}", other.words()), Action::SwitchGuess(other));
    }
    if puzzle_file.index + 1 < puzzle_file.puzzles() {
        notice = notice.offering("Next", Action::ChoosePuzzle(puzzle_file.index + 1));
    }
    if puzzle_file.puzzles() > 1 {
        notice = notice.offering("Choose…", Action::Ask(Prompt::Picker));
    }
    Some(notice)
}
