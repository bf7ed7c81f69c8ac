//! The stage as a control: pointing, clicking, dragging a node, and zooming in on a large problem.

use super::board_keys::{BoardInput, Typist};
use super::controls::bold;
use super::layout::sense;
use super::paint::{area, draw, point, rect, shows_bits};
use crate::csp::{Value, Var};
use crate::figure::{Area, BoardLook, Diagram, Drawing, Point};
use crate::problem::Problem;
use egui::{Context, EventFilter, Id, Popup, Response, Role, Sense, Ui, WidgetInfo, vec2};

/// Past this, naming every variable costs more than a frame can spare; the cursor's is always named.
const MOST_NAMED: usize = 256;
/// How far the tags of the outer cells reach beyond the board's area.
const OVERHANG: f32 = 7.0;

fn board_id() -> Id {
    Id::unique("board")
}

pub fn focus_board(context: &Context) {
    context.memory_mut(|memory| memory.request_focus(board_id()));
}

pub fn board_has_focus(context: &Context) -> bool {
    context.memory(|memory| memory.has_focus(board_id()))
}

/// Like the theme, this holds for every view.
pub fn set_drawing(context: &Context, drawing: Drawing) {
    context.data_mut(|data| data.insert_temp(board_id(), drawing));
}

fn drawing(ui: &Ui) -> Drawing {
    ui.data(|data| data.get_temp(board_id())).unwrap_or_default()
}

#[derive(Default)]
pub struct BoardWidget {
    pub typist: Typist,
    shows_cursor: bool,
    /// In doublings, and the shift that goes with it.
    zoom: f32,
    pan: Point,
    /// The node that is being dragged, and how far it has come.
    dragged: Option<(Var, Point)>,
    pub hovered: Option<(Var, Option<Value>)>,
    hovered_gap: Option<Area>,
    response: Option<Response>,
    /// The step that a large board closes in on. A slide sets this before each `interact`.
    pub closes_in_on: Option<BoardLook>,
}

impl BoardWidget {
    /// A board's editor always has the keys, and its clicks choose cells and gaps rather than values.
    pub fn for_editing() -> Self {
        Self { typist: Typist { editing: true, ..Typist::default() }, ..Self::default() }
    }

    pub fn interact(&mut self, ui: &Ui, place: Area, problem: &Problem) -> (Diagram, Vec<BoardInput>) {
        let editing = self.typist.editing;
        // A board that is shown whole has nowhere to pan to, and leaves a drag to be a swipe.
        let sensed = if editing || self.zoom > 0.0 { Sense::click_and_drag() } else { Sense::click() };
        let response = ui.interact(rect(place), board_id(), sensed);
        let mut inputs = Vec::new();
        let mut stage = self.viewed(ui, &response, place, problem);
        if editing && problem.typed().is_some() {
            inputs.extend(self.drag_node(ui, &response, &mut stage));
        }
        self.typist.cursor = problem.vars().nearest(self.typist.cursor);
        let pointer = response.hover_pos().map(point);
        self.hovered = pointer.and_then(|pointer| stage.hit(pointer));
        let gap = if editing { pointer.and_then(|pointer| stage.gap_at(pointer)) } else { None };
        self.hovered_gap = gap.map(|gap| gap.2);
        if response.clicked_by(egui::PointerButton::Primary) {
            inputs.extend(gap.map(|(a, b, _)| BoardInput::Gap(a, b)));
            if let Some((var, value)) = self.hovered {
                self.typist.cursor = var;
                self.typist.tens = None;
                inputs.push(match value {
                    Some(value) if !editing => BoardInput::Value(var, value),
                    _ => BoardInput::Var(var),
                });
            }
        }
        let is_free = ui.memory(|memory| memory.focused().is_none() && memory.top_modal_layer().is_none())
            && !Popup::is_any_open(ui.ctx());
        let has_the_keys = editing && problem.board().is_some();
        self.shows_cursor = response.has_focus() || has_the_keys;
        if response.has_focus() || has_the_keys && is_free {
            let arrows = EventFilter { horizontal_arrows: true, vertical_arrows: true, ..EventFilter::default() };
            ui.memory_mut(|memory| memory.set_focus_lock_filter(board_id(), arrows));
            for event in ui.input(|input| input.events.clone()) {
                inputs.extend(self.typist.take(&event, problem, &stage));
            }
        }
        if !inputs.is_empty() {
            ui.ctx().request_repaint();
        }
        self.response = Some(response);
        (stage, inputs)
    }

    fn drag_node(&mut self, ui: &Ui, response: &Response, stage: &mut Diagram) -> Option<BoardInput> {
        let origin = ui.input(|input| input.pointer.press_origin().map(point));
        let now = ui.input(|input| input.pointer.latest_pos().map(point));
        if response.drag_started() {
            self.dragged = origin.and_then(|origin| stage.hit(origin)).map(|hit| (hit.0, Point::default()));
        }
        let (var, by) = self.dragged.as_mut()?;
        if let Some((origin, now)) = origin.zip(now) {
            *by = now - origin;
        }
        let places = stage.shift(*var, *by);
        if response.dragged() {
            return None;
        }
        self.dragged = None;
        (!places.is_empty()).then_some(BoardInput::Moved(places))
    }

    /// The wheel zooms about the pointer, and dragging pans.
    fn viewed(&mut self, ui: &Ui, response: &Response, place: Area, problem: &Problem) -> Diagram {
        let drawing = if self.typist.editing { Drawing::Usual } else { drawing(ui) };
        let scroll = ui.input(|input| input.smooth_scroll_delta().y / 160.0 + input.zoom_delta().log2());
        let before = self.zoom;
        let pointer = response.hover_pos().map(|pointer| point(pointer) - place.centre());
        let most = Diagram::new(place, problem, drawing).need_for_zoom().log2().clamp(0.0, 8.0);
        self.zoom = (self.zoom + pointer.map_or(0.0, |_| scroll)).clamp(0.0, most);
        let drag = if self.dragged.is_some() { Point::default() } else { point(response.drag_delta().to_pos2()) };
        self.pan = pointer.unwrap_or_default().towards(self.pan, (self.zoom - before).exp2()) + drag;
        let [x, y] = [place.width, place.height].map(|room| room * (self.zoom.exp2() - 1.0) / 2.0);
        self.pan = Point::new(self.pan.x.clamp(-x, x), self.pan.y.clamp(-y, y));
        let zoomed = Area::around(place.centre() + self.pan, place.width + 2.0 * x, place.height + 2.0 * y);
        let mut stage = match self.closes_in_on.take() {
            Some(look) => Diagram::closing_in(zoomed, problem, drawing, &look, shows_bits(ui)),
            None => Diagram::new(zoomed, problem, drawing),
        };
        stage.visible = place;
        stage
    }

    /// Follows `interact` in the same frame.
    pub fn paint(&mut self, ui: &Ui, stage: &Diagram, problem: &Problem, mut look: BoardLook) {
        let cursor = self.typist.cursor;
        if self.shows_cursor {
            look.cursor = Some(cursor);
        }
        draw(ui, stage.visible.grown(OVERHANG), |scene| {
            if let Some(gap) = self.hovered_gap {
                scene.fill(gap.grown(-2.0), 4.0, scene.palette.page.mixed(scene.palette.choice, 0.25));
            }
            stage.draw(scene, problem, &look);
        });
        let is_named = |var| problem.vars().count() <= MOST_NAMED && stage.place(var).overlaps(stage.visible);
        for (var, own) in look.vars.iter().filter(|entry| is_named(entry.0)) {
            sense(ui, stage.place(var), var, Sense::hover(), Role::Label, &own.describe(problem, var));
        }
        let Some(response) = self.response.take() else { return };
        response.widget_info(|| {
            WidgetInfo::labeled(Role::Grid, true, format!("Board, at {}", look.vars[cursor].describe(problem, cursor)))
        });
        if let Some((var, _)) = self.hovered
            && !self.typist.editing
        {
            enlarge(&response, stage, problem, var, &look);
        }
    }
}

/// Draws a problem that does not react to the pointer.
pub fn still_board(ui: &Ui, place: Area, name: &str, problem: &Problem, look: &BoardLook) {
    let stage = Diagram::new(place, problem, drawing(ui));
    draw(ui, place.grown(OVERHANG), |scene| stage.draw(scene, problem, look));
    let response = sense(ui, place, name, Sense::hover(), Role::Image, name);
    if let Some((var, _)) = response.hover_pos().and_then(|pointer| stage.hit(point(pointer))) {
        enlarge(&response, &stage, problem, var, look);
    }
}

/// Shows a variable beside the pointer, if it is too small to read where it is.
fn enlarge(board: &Response, stage: &Diagram, problem: &Problem, var: Var, look: &BoardLook) {
    if stage.is_legible() {
        return;
    }
    let tooltip = egui::Tooltip::always_open(board.ctx.clone(), board.layer_id, board.id, egui::PopupAnchor::Pointer);
    tooltip.gap(16.0).show(|ui| {
        ui.label(bold(problem.name(var)));
        let enlarged = area(ui.allocate_exact_size(vec2(190.0, 190.0), Sense::hover()).0);
        draw(ui, enlarged.grown(8.0), |scene| stage.draw_enlarged(scene, enlarged.grown(-12.0), var, &look.vars[var]));
    });
}
