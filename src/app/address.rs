//! A link opens what it names, and a web page's address follows the screen.

use super::action::{Action, Launch, Mode, Opened, ViewName};
use super::opening;
use super::platform::{self, Visit};
use super::state::App;
use super::view::View;
use crate::compare::pair::Pair;
use crate::editing::work_id::WorkId;
use crate::files::FileContents;
use crate::library;
use crate::playback::run::{FIRST_EVENTS, Run};
use crate::problem::formats::FilePuzzles;
use crate::replay::Move;
use crate::solver::{RunSpec, Steering};
use crate::trace::Step;
use crate::workspace::link::{Link, LinkedView, Place, Target};

#[derive(Default)]
pub struct Address {
    /// The link whose file is on its way.
    pub awaited: Option<Link>,
    /// The name of the trace beside the page that was last opened, with the run that it became.
    pub hosted_run: Option<(String, WorkId)>,
    /// What was on screen when the address was last right. Nothing, while a link is being opened.
    followed: Option<Location>,
}

/// What is on screen, with no link where none leads to it.
#[derive(PartialEq)]
struct Location {
    view: ViewName,
    link: Option<Link>,
}

impl Location {
    /// Back returns to the last problem or view, and not through each step on the way.
    fn visit_after(&self, earlier: &Self) -> Visit {
        let target = |location: &Self| location.link.as_ref().map(|link| link.target.clone());
        if self.view == earlier.view && target(self) == target(earlier) { Visit::Same } else { Visit::New }
    }
}

impl Address {
    pub fn awaited_file(&self) -> Option<&str> {
        match &self.awaited.as_ref()?.target {
            Target::File(name) => Some(name),
            Target::Problem(_) => None,
        }
    }
}

impl App {
    /// Opens the page's address, at the start or after Back.
    pub(super) fn open_address(&mut self, context: &egui::Context, address: &str) -> Result<(), String> {
        self.address.followed = None;
        self.address.awaited = None;
        match Link::parse(address)? {
            Some(link) => self.open_link(context, link),
            None => Ok(()),
        }
    }

    pub(super) fn open_link(&mut self, context: &egui::Context, link: Link) -> Result<(), String> {
        // A puzzle that opens in the editor takes the draft's place, which no link means to do.
        if self.views.name == ViewName::Edit {
            self.views.name = ViewName::Replay;
        }
        // What is open already keeps its notes and edits.
        if self.link_to_lesson().is_some_and(|own| own.target == link.target) {
            self.views.name = ViewName::Lesson;
            return self.go_where_linked(&link);
        }
        if self.link_to_run().is_some_and(|own| own.opens_the_same_as(&link)) {
            self.views.name = ViewName::Replay;
            return self.go_where_linked(&link);
        }
        let launch = Launch::of_link(link.clone());
        let action = match link.target {
            Target::File(ref name) => match name.strip_prefix('@') {
                Some(bundled) => opening::bundled(library::find(bundled)?, launch)?,
                None => {
                    self.platform.fetch(context, name)?;
                    self.address.awaited = Some(link);
                    return Ok(());
                }
            },
            Target::Problem(problem) => {
                let own_title = problem.typed().map_or("Linked puzzle".to_owned(), |_| problem.title());
                let name = library::title_of(&problem).map_or(own_title, str::to_owned);
                let contents =
                    FileContents::Puzzles { reading: FilePuzzles::of(vec![problem], None), text: String::new() };
                Action::Install(Box::new(Opened { name, contents, launch }))
            }
        };
        self.waiting.push(action);
        context.request_repaint();
        Ok(())
    }

    /// Goes to the link's step, stop and view, once its run or lesson is on screen.
    pub(super) fn go_where_linked(&mut self, link: &Link) -> Result<(), String> {
        if self.views.name == ViewName::Lesson
            && let Some(open_lesson) = &mut self.document.open_lesson
        {
            open_lesson.go_to_click(link.stop, link.click);
            return Ok(());
        }
        self.document.run.go(Move::To(link.place.step));
        self.views.name = ViewName::Replay;
        if let Some(against) = &link.against {
            self.compare_with(against, link.place.step)?;
        }
        self.views.replay.shows_ties_and_arcs = link.view == Some(LinkedView::Ties);
        match link.view {
            None | Some(LinkedView::Ties) => {}
            Some(LinkedView::Trees) => self.show_whole_trees(),
            Some(LinkedView::Compare) => self.show(ViewName::Compare),
            Some(LinkedView::Many) => self.show(ViewName::Many),
            Some(LinkedView::Edit) => self.show(ViewName::Edit),
            Some(LinkedView::Predict) => self.practise(Mode::Predict),
            Some(view @ (LinkedView::Drive | LinkedView::Arcs)) => {
                self.views.practice.ask_for_drive(&self.document.run, view == LinkedView::Arcs);
                self.practise(Mode::Drive);
            }
        }
        Ok(())
    }

    fn compare_with(&mut self, against: &Place, own_step: Step) -> Result<(), String> {
        let own = &self.document.run;
        let strategy = against.strategy.unwrap_or(self.document.strategy);
        let spec = RunSpec { problem: own.trace.problem.clone(), strategy, steering: against.steering.clone() };
        let (mut rival, followed) = Run::steered(&spec);
        followed.map_err(|cause| format!("The link's second run cannot be made, as {cause}."))?;
        rival.trace.title = own.trace.title.clone();
        rival.record_up_to(against.step.max(FIRST_EVENTS));
        let mut pair = Pair::new([own.clone(), rival]);
        pair.go_to([own_step, against.step]);
        self.compare(Some(pair));
        Ok(())
    }

    pub(super) fn link_to_lesson(&self) -> Option<Link> {
        self.views.lesson.link(&self.document, None)
    }

    fn link_to_run(&self) -> Option<Link> {
        let run = &self.document.run;
        match &self.address.hosted_run {
            // A hosted trace has notes, which a link to its problem would lose.
            Some((name, id)) if *id == self.document.run_id => {
                let place = Place { strategy: None, steering: Steering::default(), step: run.step() };
                Some(Link { place, ..Link::to(Target::File(name.clone())) })
            }
            _ => Some(Link::to_step(run.spec().ok()?, run.step())),
        }
    }

    /// The link that brings this screen back after a reload.
    pub fn link_to_screen(&self) -> Option<Link> {
        self.views.current().link(&self.document, self.link_to_run())
    }

    pub(super) fn let_address_follow(&mut self) {
        // A reload during a what-if returns to the lecture.
        if self.views.what_if.is_some() {
            return;
        }
        if platform::site().is_none() || self.is_opening() {
            return;
        }
        let location = Location { view: self.views.name, link: self.link_to_screen() };
        // The address that was opened stays as it was given, also if it was wrong, until the screen changes.
        if let Some(earlier) = self.address.followed.as_ref().filter(|earlier| **earlier != location) {
            let fragment = location.link.as_ref().map(Link::fragment).unwrap_or_default();
            platform::show_fragment(&fragment, location.visit_after(earlier));
        }
        self.address.followed = Some(location);
    }
}
