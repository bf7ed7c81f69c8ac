//! The pen and the pointer of present mode.

use super::action::{Action, Actions, ViewName};
use super::state::App;
use super::view::{Scope, Views};
use super::widgets;
use crate::figure::strokes::{self, VarPlace};
use crate::figure::{Area, Point};
use crate::lesson::{OpenLesson, SlideSize, Stop, Stroke};
use crate::words::count;
use crate::workspace::document::Document;
use crate::workspace::run_ink::RunFrame;
use egui::{CursorIcon, Event, Key, Modifiers, PointerButton, Popup, Role, Sense, Ui};

/// A stroke leaves out points that are closer together than this.
const FINEST: f32 = 2.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tool {
    Pen,
    Pointer,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PenCommand {
    /// Takes the tool up, or puts it down.
    Switch(Tool),
    Undo,
    Redo,
    /// Takes all ink off the frame.
    Erase,
}

#[derive(Default)]
pub struct PenState {
    pub tool: Option<Tool>,
    /// The stroke that is being drawn.
    points: Vec<Point>,
}

impl PenState {
    pub fn put_down(&mut self) {
        *self = Self::default();
    }

    /// Returns the strokes that have ended. Every event is read, as one frame may hold much of a quick stroke.
    fn follow(&mut self, ui: &Ui, paper: Area) -> Vec<Vec<Point>> {
        let mut ended = Vec::new();
        for event in ui.input(|input| input.events.clone()) {
            match event {
                Event::PointerButton { pos, button: PointerButton::Primary, pressed: true, .. } => {
                    let is_covered = ui.ctx().layer_id_at(pos).is_some_and(|layer| layer != ui.layer_id());
                    if paper.contains(widgets::point(pos)) && !is_covered && !Popup::is_any_open(ui.ctx()) {
                        self.points = vec![widgets::point(pos)];
                    }
                }
                Event::PointerMoved(pos) => self.extend(widgets::point(pos)),
                Event::PointerButton { pos, button: PointerButton::Primary, .. } => {
                    self.extend(widgets::point(pos));
                    ended.push(std::mem::take(&mut self.points));
                }
                Event::PointerGone => ended.push(std::mem::take(&mut self.points)),
                _ => {}
            }
        }
        ended.retain(|points| !points.is_empty());
        ended
    }

    fn extend(&mut self, point: Point) {
        if self.points.last().is_some_and(|&last| (point - last).length() >= FINEST) {
            self.points.push(point);
        }
    }
}

/// Whether the view has frames that take ink, and that a what-if can be asked about.
pub fn suits(view: ViewName) -> bool {
    matches!(view, ViewName::Replay | ViewName::Compare | ViewName::Lesson)
}

/// The frame on screen, unless it is a lesson's or takes no ink.
pub fn run_frame(views: &Views, document: &mut Document) -> Option<RunFrame> {
    match (&views.what_if, views.name) {
        (Some(what_if), _) => what_if.answer().map(RunFrame::of_run),
        (None, ViewName::Replay) => Some(RunFrame::of_run(&document.run)),
        (None, ViewName::Compare) => Some(RunFrame::of_pair(document.pair())),
        _ => None,
    }
}

fn lesson_on_screen<'a>(views: &Views, document: &'a mut Document) -> Option<&'a mut OpenLesson> {
    if views.name == ViewName::Lesson && views.what_if.is_none() { document.open_lesson.as_mut() } else { None }
}

fn add_to_stop(open_lesson: &mut OpenLesson, stroke: Stroke) {
    let Some((stop, prepared, click)) = open_lesson.prepared() else { return };
    let mut stop = stop.clone();
    stop.ink.push(stroke.put_on(prepared, click));
    open_lesson.replace_stop(None, stop);
}

fn erase_from_stop(open_lesson: &mut OpenLesson) {
    let Some((stop, prepared, click)) = open_lesson.prepared() else { return };
    let mut stop = stop.clone();
    stop.ink.retain(|stroke| !stroke.is_on(prepared, click));
    open_lesson.replace_stop(None, stop);
}

fn add(stroke: Stroke, views: &mut Views, scope: &mut Scope) {
    if let Some(open_lesson) = lesson_on_screen(views, scope.document) {
        add_to_stop(open_lesson, stroke);
    } else if let Some(frame) = run_frame(views, scope.document) {
        // A frame is kept as the stop that its first stroke brings, and to make a stop may mean to run its search again.
        let is_first = scope.document.ink.on(&frame).is_empty();
        let stop: Option<Stop> = if is_first { views.current_mut().as_stop(scope).ok() } else { None };
        if !scope.document.ink.add(&frame, stop, stroke) {
            let warning = "The ink on this frame lasts only until the window closes. Export the frame to keep it.";
            scope.actions.push(Action::Confirm(warning.to_owned()));
        }
    }
}

pub fn obey(command: PenCommand, views: &mut Views, document: &mut Document) {
    if let PenCommand::Switch(tool) = command {
        let tool = (views.pen.tool != Some(tool)).then_some(tool);
        views.pen = PenState { tool, points: Vec::new() };
    } else if let Some(open_lesson) = lesson_on_screen(views, document) {
        match command {
            PenCommand::Undo => open_lesson.undo(),
            PenCommand::Redo => open_lesson.redo(),
            _ => erase_from_stop(open_lesson),
        }
    } else if let Some(frame) = run_frame(views, document) {
        match command {
            PenCommand::Undo => document.ink.undo(&frame),
            PenCommand::Redo => document.ink.redo(&frame),
            _ => document.ink.erase(&frame),
        }
    }
}

/// The slide that has just been drawn.
pub struct DrawnSlide {
    pub area: Area,
    /// The room that its heading has left for the controls.
    pub clearance: f32,
    /// The part of it that has no controls, within which a tool works.
    pub paper: Area,
    pub places: Vec<VarPlace>,
}

/// Where the slide is and the size that it is laid out at. Ink that a lesson's frame already has may have pinned those.
fn layout_on_screen(drawn: &DrawnSlide, views: &Views, document: &mut Document) -> (Area, SlideSize) {
    let frame = lesson_on_screen(views, document).and_then(OpenLesson::prepared);
    match frame.and_then(|(stop, prepared, click)| strokes::pinned_size(&stop.ink_on(prepared, click))) {
        Some(size) => (strokes::place_of(size, drawn.area), size),
        None => (drawn.area, strokes::size_of(drawn.area, drawn.clearance)),
    }
}

/// Draws over the slide.
pub fn show(ui: &Ui, drawn: DrawnSlide, views: &mut Views, scope: &mut Scope) {
    let DrawnSlide { area: slide, paper, .. } = drawn;
    let frame = run_frame(views, scope.document);
    let takes_ink = frame.is_some() || lesson_on_screen(views, scope.document).is_some();
    let tool = if takes_ink { views.pen.tool } else { None };
    let mut spot = None;
    if let Some(tool) = tool {
        // This lies over the board, and so keeps the tool's clicks from it.
        let name = if tool == Tool::Pen { "The pen is on" } else { "The pointer is on" };
        let response = widgets::sense(ui, paper, "paper", Sense::CLICK | Sense::DRAG, Role::Image, name);
        if tool == Tool::Pointer {
            spot = response.hover_pos().or(response.interact_pointer_pos()).map(widgets::point);
        }
        response.on_hover_cursor(if tool == Tool::Pen { CursorIcon::Crosshair } else { CursorIcon::None });
    }
    if tool == Some(Tool::Pen) {
        for points in views.pen.follow(ui, paper) {
            let (place, size) = layout_on_screen(&drawn, views, scope.document);
            add(strokes::stroke_through(&points, place, size, &drawn.places), views, scope);
            ui.ctx().request_repaint();
        }
    }
    // A lesson's slide draws its own ink.
    let ink = frame.as_ref().map_or(&[][..], |frame| scope.document.ink.on(frame));
    widgets::draw(ui, slide.grown(10.0), |scene| {
        scene.places = drawn.places;
        strokes::draw(scene, slide, ink);
        strokes::draw_line(scene, slide, views.pen.points.clone());
        if let Some(spot) = spot {
            strokes::draw_pointer(scene, spot);
        }
    });
    let mut strokes = ink.len();
    if let Some(open_lesson) = lesson_on_screen(views, scope.document)
        && let Some((stop, prepared, click)) = open_lesson.prepared()
    {
        strokes = stop.ink_on(prepared, click).len();
    }
    if strokes > 0 {
        widgets::describe(ui, slide.bottom_strip(1.0), "ink", &format!("Ink: {}", count(strokes, "stroke")));
    }
}

impl App {
    /// The keys of the pen and of "What if?". Returns whether this is one of them.
    pub(super) fn press_in_a_lecture(&self, key: Key, modifiers: Modifiers, actions: &mut Actions) -> bool {
        if !self.presenting || !suits(self.views.name) {
            return false;
        }
        let is_in_a_what_if = self.views.what_if.is_some();
        let action = match (key, modifiers.command) {
            (Key::F, false) => Action::AskWhatIf,
            (Key::L, false) if is_in_a_what_if && modifiers.shift => Action::AddStop,
            (Key::L, false) if is_in_a_what_if => Action::LeaveWhatIf,
            (Key::P, false) => Action::Pen(PenCommand::Switch(Tool::Pen)),
            (Key::O, false) => Action::Pen(PenCommand::Switch(Tool::Pointer)),
            (Key::E, false) => Action::Pen(PenCommand::Erase),
            (Key::Z, true) if !modifiers.shift => Action::Pen(PenCommand::Undo),
            (Key::Z | Key::Y, true) => Action::Pen(PenCommand::Redo),
            (Key::Escape, _) if !is_in_a_what_if && let Some(tool) = self.views.pen.tool => {
                Action::Pen(PenCommand::Switch(tool))
            }
            _ => return false,
        };
        actions.push(action);
        true
    }
}
