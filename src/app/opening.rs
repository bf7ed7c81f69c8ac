//! Putting a file, a pasted text, a link, a bundled example or kept work on screen.

use super::action::{Action, Launch, Notice, Opened, Prompt, Purpose, View};
use super::platform;
use super::state::App;
use crate::files::{Document as Contents, Hints, Loaded, Loader};
use crate::input::printable;
use crate::marking::Expectation;
use crate::problem::Problem;
use crate::problem::formats::Reading;
use crate::replay::Move;
use crate::study::draft::FIRST_TEXT;
use crate::study::kept::{Kept, Recipe, heading_of, puzzle_of};
use crate::study::lesson::{Course, Lesson};
use crate::study::library::{self, Bundled};
use crate::study::link::{Hosted, Link};
use crate::study::run::{FIRST_EVENTS, Run};
use crate::study::shelf::Shelf;
use crate::study::tied::Pair;

pub fn bundled(bundled: &Bundled, launch: Launch) -> Result<Action, String> {
    let contents = bundled.read().map_err(|error| error.report(bundled.name))?;
    let launch = Launch { strategy: launch.strategy.or(bundled.strategy()), ..launch };
    let name =
        if matches!(contents, Contents::Lesson(_)) { format!("@{}", bundled.name) } else { bundled.name.to_owned() };
    Ok(Action::Install(Box::new(Opened { name, contents, launch, against: None })))
}

/// A log that states no puzzle is taken to be on the `open` one.
pub fn text(text: String, open: &Problem) -> Result<Action, String> {
    if let Some(hosted) = Hosted::parse(&text).transpose()? {
        let name = hosted
            .name
            .strip_prefix('@')
            .ok_or("This link is to a file beside the web page. Open that file instead.")?;
        return bundled(library::find(name)?, asked_by(&hosted));
    }
    let opened = match Link::parse(&text).transpose()? {
        Some(Link { problem, strategy, step, against }) => {
            let own = problem.typed().map_or("Linked puzzle".to_owned(), |_| problem.title());
            let name = library::title_of(&problem).map_or(own, str::to_owned);
            let reading = Reading::of(vec![problem], None);
            let launch = Launch { strategy: Some(strategy), step, ..Launch::default() };
            Opened { name, contents: Contents::Puzzles { reading, text: String::new() }, launch, against }
        }
        None => {
            let hints = Hints { at_hand: Some(open.clone()), allows_lesson: true, ..Hints::default() };
            let loader = Loader::new(Box::new(std::io::Cursor::new(text)), hints);
            let contents = loader.and_then(Loader::finish).map_err(|error| error.report("The pasted text"))?;
            let name = if matches!(contents, Contents::Trace(_)) { "Pasted run" } else { "Pasted puzzle" };
            Opened { name: name.to_owned(), contents, launch: Launch::default(), against: None }
        }
    };
    Ok(Action::Install(Box::new(opened)))
}

fn asked_by(hosted: &Hosted) -> Launch {
    Launch { strategy: hosted.strategy, step: hosted.step, stop: hosted.stop, ..Launch::default() }
}

impl App {
    pub(super) fn launch(&mut self, context: &egui::Context, launch: Launch) -> Result<(), String> {
        if let Some(Ok(run)) = self.memory.interrupted().map(|kept| kept.run.restore(&kept.title, &[])) {
            self.document.open_run(run);
            self.show(View::Practice);
            return Ok(());
        }
        match launch.link.as_deref().and_then(Hosted::parse).transpose()? {
            Some(hosted) if !hosted.name.starts_with('@') => {
                self.awaited = Some(asked_by(&hosted));
                return self.platform.fetch(context, &hosted);
            }
            Some(_) => self.waiting.extend(launch.link.clone().map(Action::OpenText)),
            None => {}
        }
        if launch.path.is_none() {
            self.start_as_asked(&launch);
        }
        if let Some(link) = launch.link.clone().filter(|link| Link::parse(link).is_some()) {
            self.waiting.push(Action::OpenText(link));
        }
        let Some(path) = launch.path.clone() else { return Ok(()) };
        match path.strip_prefix('@').and_then(|name| library::find(name).ok()) {
            Some(entry) => self.waiting.push(bundled(entry, launch)?),
            None => self.load(Purpose::Open, platform::sources_at(&path)?, launch),
        }
        Ok(())
    }

    pub(super) fn install(&mut self, Opened { name, contents, launch, against }: Opened) -> Result<(), String> {
        match contents {
            Contents::Lesson(file) => {
                let mut course = Course::new(Lesson::read(&file).map_err(|error| error.report(&name))?, Some(name));
                course.go_to(launch.stop);
                self.open_course(Some(course));
                return Ok(());
            }
            Contents::Puzzles { reading, text } => {
                let mut shelf = Shelf::new(name, reading, text, launch.options);
                shelf.choose(launch.index);
                self.document.open_shelf(shelf, launch.strategy.unwrap_or(self.document.strategy));
                self.document.run.record_up_to(launch.step.max(FIRST_EVENTS));
                self.puzzle_replaced();
            }
            Contents::Trace(loaded) => {
                let notice = log_notice(&loaded, &self.document.shelf.title());
                let asked = launch.strategy.filter(|_| loaded.trace.strategy.is_none());
                let asked = asked.map(|strategy| Expectation { strategy, ordered: true, ..Expectation::default() });
                let expected = launch.expect.or(asked).unwrap_or(self.document.expectation_for(&loaded.trace));
                let run = Run::opened(name, *loaded);
                self.document.open_run(run);
                self.document.mark(expected, launch.step == 0);
                self.run_replaced();
                self.notice = notice;
                self.view = View::Replay;
            }
        }
        self.start_as_asked(&launch);
        if let Some((strategy, step)) = against {
            let mut pair = Pair::new([self.document.run.clone(), self.document.run.rival(strategy)]);
            pair.runs[1].record_up_to(step.max(FIRST_EVENTS));
            pair.go_to([launch.step, step]);
            self.document.pair = Some(pair);
            self.view = View::Compare;
        }
        Ok(())
    }

    fn start_as_asked(&mut self, launch: &Launch) {
        if let Some(steering) = &launch.steer {
            let steered = self.document.steer(steering);
            self.report(steered.map_err(|cause| format!("The run is not steered, as {cause}.")));
        }
        self.document.run.go(Move::To(launch.step));
    }

    pub(super) fn open_side(&mut self, side: usize, Opened { name, contents, .. }: Opened) -> Result<(), String> {
        let Contents::Trace(loaded) = contents else {
            return Err(format!("{name} is a puzzle. A side of a comparison takes a saved trace or a log."));
        };
        let pair = self.document.pair();
        if !loaded.trace.problem.is_same_as(&pair.runs[1 - side].trace.problem) {
            return Err(format!(
                "{name} is a trace of another puzzle, so the runs cannot be compared. To compare on its puzzle, \
                 open it from the menu first."
            ));
        }
        pair.replace(side, Run::opened(name, *loaded));
        self.pair = Default::default();
        Ok(())
    }

    /// Follows each change of the open puzzle, so that the view on screen shows the new one.
    pub(super) fn puzzle_replaced(&mut self) {
        self.run_replaced();
        self.notice = shelf_notice(&self.document.shelf);
        match self.view {
            View::Many => self.view = View::Compare,
            View::Lesson => self.view = View::Replay,
            View::Edit => self.edit_open_puzzle(),
            _ => {}
        }
    }

    pub(super) fn edit_open_puzzle(&mut self) {
        let is_another = !self.document.draft.holds(&self.document.run.trace.problem);
        if is_another && let Some(key) = self.keeper.set_draft_aside() {
            let mut notice = self.notice.take().unwrap_or(Notice::info(""));
            notice.text = format!("{} Your unsaved draft is kept in the puzzle menu.", notice.text).trim().to_owned();
            self.notice = Some(notice.offering("Back to the draft", Action::Restore(key)));
        }
        self.document.edit_open_puzzle();
    }

    pub(super) fn start_draft(&mut self, size: Option<usize>) {
        if self.document.draft.has_work() && self.keeper.set_draft_aside().is_some() {
            self.confirm("Your unsaved draft is kept in the puzzle menu.");
        }
        match size {
            Some(size) => self.document.draft.start_blank(size),
            None => self.document.draft.set_text(FIRST_TEXT.to_owned()),
        }
    }

    /// Says where the run that was on screen has gone.
    pub(super) fn run_set_aside(&mut self) {
        let Some(run) = self.document.set_aside.first() else { return };
        let text = format!("This is another run. {} is kept in the puzzle menu.", printable(&run.label()));
        self.notice = Some(Notice::info(text).offering("Back to it", Action::BringBack(0)));
    }

    /// Puts the newest draft in the editor. The first release kept that among the settings.
    pub(super) fn resume_draft(&mut self) -> Result<(), String> {
        let found = self.keeper.found.iter().map(|entry| entry.1.clone());
        let newest = self.settings.draft.clone().map(Kept::Draft).into_iter().chain(found);
        if let Some(draft) = { newest }.find(|kept| kept.is_draft()) {
            self.take_up(&draft)?;
        }
        self.settings.draft = None;
        Ok(())
    }

    /// Offers the notes or the lesson that an earlier window did not save.
    pub(super) fn kept_notes_notice(&self) -> Option<Notice> {
        let (key, kept) = self.keeper.found.iter().find(|entry| !entry.1.is_draft())?;
        let notice = Notice::info(format!("Not saved, but kept: {}.", printable(&kept.describe())));
        Some(notice.offering("Restore", Action::Restore(key.clone())).offering("Discard", Action::Forget(key.clone())))
    }

    pub(super) fn keep_notes_for_later(&mut self) -> Result<(), String> {
        let run = &self.document.run;
        self.keeper.put(Kept::Notes {
            title: self.document.title(),
            run: Recipe::of(run),
            notes: run.trace.bookmarks.clone(),
        })?;
        self.document.run.discard_notes();
        self.confirm("Your bookmarks are kept in the puzzle menu.");
        Ok(())
    }

    pub(super) fn forget(&mut self, key: &str) -> Result<(), String> {
        let Some(work) = self.keeper.get(key).cloned() else { return Ok(()) };
        self.keeper.forget(&work)?;
        let notice = Notice::info(format!("Discarded: {}.", printable(&work.describe())));
        self.notice = Some(notice.offering("Undo", Action::KeepAgain(Box::new(work))));
        Ok(())
    }

    /// The other views show the open puzzle, which someone who has just typed one may not expect.
    pub(super) fn mention_draft_left_behind(&mut self, next: View) {
        let document = &self.document;
        let is_another = document.draft.is_unsaved() && !document.draft.holds(&document.run.trace.problem);
        if self.view == View::Edit && next != View::Edit && is_another {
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

    pub(super) fn restore(&mut self, key: &str) -> Result<(), String> {
        let Some(kept) = self.keeper.get(key).cloned() else { return Ok(()) };
        self.take_up(&kept)?;
        self.show(match kept {
            Kept::Draft(_) | Kept::Text(_) => View::Edit,
            Kept::Lesson { .. } => View::Lesson,
            Kept::Notes { .. } => View::Replay,
        });
        Ok(())
    }

    fn take_up(&mut self, kept: &Kept) -> Result<(), String> {
        let damaged = |cause| format!("Kept work cannot be restored: {cause}");
        match kept {
            Kept::Draft(text) => {
                let problem = puzzle_of(text).map_err(damaged)?;
                self.keeper.set_draft_aside();
                self.document.draft.replace(problem, None);
                self.document.draft.set_heading(heading_of(text));
            }
            Kept::Text(text) => {
                self.keeper.set_draft_aside();
                self.document.draft.set_text(text.clone());
            }
            Kept::Lesson { text, .. } => {
                let lesson = Lesson::parse(text).map_err(|error| damaged(error.to_string()))?;
                self.open_course(Some(Course::new(lesson, None)));
            }
            Kept::Notes { title, run, notes } => {
                let run = run.restore(title, notes).map_err(damaged)?;
                self.document.open_run(run);
                self.run_replaced();
            }
        }
        // Undo would lead to another puzzle, and the restored one would be kept no longer.
        if kept.is_draft() {
            self.document.draft.forget_history();
        }
        // The old entry goes only once this window has its own.
        self.keep_unsaved_work()?;
        self.keeper.forget(kept)
    }
}

/// What was assumed in reading a log, and what was left out. `open` is the title of the puzzle that was at hand.
fn log_notice(loaded: &Loaded, open: &str) -> Option<Notice> {
    let mut notes = loaded.notes.clone();
    if loaded.borrows_puzzle {
        notes.insert(0, format!("it states no puzzle, so it is read on {}", printable(open)));
    }
    if let Some(error) = &loaded.stopped {
        notes.push(format!("its steps end at {error}"));
    }
    (!notes.is_empty()).then(|| Notice::info(format!("This log: {}.", notes.join("; "))))
}

/// The guesses behind the reading, each with its switch, and the way to the file's other puzzles.
fn shelf_notice(shelf: &Shelf) -> Option<Notice> {
    let remarks = shelf.remarks();
    if remarks.is_empty() {
        return None;
    }
    let mut notice = Notice::info(remarks.join(" "));
    for other in shelf.guesses().iter().map(|guess| guess.opposite()) {
        notice = notice.offering(format!("Read {}", other.words()), Action::SwitchGuess(other));
    }
    if shelf.index + 1 < shelf.puzzles() {
        notice = notice.offering("Next", Action::ChoosePuzzle(shelf.index + 1));
    }
    if shelf.puzzles() > 1 {
        notice = notice.offering("Choose…", Action::Ask(Prompt::Picker));
    }
    Some(notice)
}
