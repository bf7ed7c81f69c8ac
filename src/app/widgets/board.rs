//! The board as a control: pointing, clicking, typing, and zooming in on a large one.

use super::controls::bold;
use super::layout::sense;
use super::paint::{area, draw, point, rect};
use crate::figure::board::BoardLayout;
use crate::figure::{Area, BoardLook, Point, draw_cell};
use crate::puzzle::{Cell, Puzzle, Sign, Value};
use egui::{Context, Event, EventFilter, Id, Key, Popup, Response, Role, Sense, Ui, WidgetInfo, vec2};

/// Past this, naming every cell costs more than a frame can spare; the cursor's cell is always named.
const MOST_NAMED: usize = 16;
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

/// The digit on a key. On AZERTY, the row of digits types punctuation unless Shift is held.
pub fn digit(event: &Event) -> Option<usize> {
    let &Event::Key { key, physical_key, modifiers, .. } = event else { return None };
    let number = |key: Key| key.name().parse().ok();
    // With Num Lock off, a keypad's digits are arrows and the like, and must stay so.
    let is_punctuation =
        matches!(key, Key::Minus | Key::Quote) || key.symbol_or_name().chars().all(|c| c.is_ascii_punctuation());
    number(key).or(physical_key.filter(|_| is_punctuation && !modifiers.shift).and_then(number))
}

/// A sign as it would be drawn to the right of `cell`, or below it.
fn typed_sign(text: &str, cell: Cell, size: usize) -> Option<Sign> {
    let other = if matches!(text, "<" | ">") { cell.offset(0, 1, size) } else { cell.offset(1, 0, size) };
    let sign = Sign { less: cell, greater: other? };
    match text {
        "<" | "^" => Some(sign),
        ">" | "v" => Some(sign.reversed()),
        _ => None,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BoardInput {
    Cell(Cell),
    Value(Cell, Value),
    Clear(Cell),
    /// The gap between two adjacent cells.
    Gap(Cell, Cell),
    Sign(Sign),
}

#[derive(Default)]
pub struct BoardWidget {
    /// An editor always has the keys, and its clicks choose cells and gaps rather than values.
    editing: bool,
    /// A Sudoku is typed in reading order, so each digit, dot or space moves on.
    pub advances: bool,
    cursor: Cell,
    shows_cursor: bool,
    /// The first digit of what may be a value of two.
    tens: Option<usize>,
    /// In doublings, and the shift that goes with it.
    zoom: f32,
    pan: Point,
    pub hovered: Option<(Cell, Option<Value>)>,
    hovered_gap: Option<Area>,
    response: Option<Response>,
}

impl BoardWidget {
    pub fn for_editing() -> Self {
        Self { editing: true, ..Self::default() }
    }

    pub fn interact(&mut self, ui: &Ui, place: Area, size: usize) -> (BoardLayout, Vec<BoardInput>) {
        let response = ui.interact(rect(place), board_id(), Sense::click_and_drag());
        let layout = self.viewed(ui, &response, place, size);
        self.cursor = Cell::new(self.cursor.row().min(size - 1), self.cursor.column().min(size - 1));
        let pointer = response.hover_pos().map(point);
        self.hovered = pointer.and_then(|pointer| layout.hit(pointer));
        let gaps = || {
            Cell::all(size)
                .flat_map(|cell| [(0, 1), (1, 0)].map(|(down, right)| Some((cell, cell.offset(down, right, size)?))))
        };
        let gap = pointer
            .filter(|_| self.editing)
            .and_then(|pointer| gaps().flatten().find(|&(a, b)| layout.between(a, b).contains(pointer)));
        self.hovered_gap = gap.map(|(a, b)| layout.between(a, b));
        let mut inputs = Vec::new();
        if response.clicked_by(egui::PointerButton::Primary) {
            inputs.extend(gap.map(|(a, b)| BoardInput::Gap(a, b)));
            if let Some((cell, value)) = self.hovered {
                (self.cursor, self.tens) = (cell, None);
                inputs.push(
                    value
                        .filter(|_| !self.editing)
                        .map_or(BoardInput::Cell(cell), |value| BoardInput::Value(cell, value)),
                );
            }
        }
        let is_free = ui.memory(|memory| memory.focused().is_none() && memory.top_modal_layer().is_none())
            && !Popup::is_any_open(ui.ctx());
        self.shows_cursor = response.has_focus() || self.editing;
        if response.has_focus() || self.editing && is_free {
            let arrows = EventFilter { horizontal_arrows: true, vertical_arrows: true, ..EventFilter::default() };
            ui.memory_mut(|memory| memory.set_focus_lock_filter(board_id(), arrows));
            for event in ui.input(|input| input.events.clone()) {
                self.key(&event, size, &mut inputs);
            }
        }
        if !inputs.is_empty() {
            ui.ctx().request_repaint();
        }
        self.response = Some(response);
        (layout, inputs)
    }

    /// The wheel zooms about the pointer, and dragging pans.
    fn viewed(&mut self, ui: &Ui, response: &Response, place: Area, size: usize) -> BoardLayout {
        let (scroll, before) =
            (ui.input(|input| input.smooth_scroll_delta().y / 160.0 + input.zoom_delta().log2()), self.zoom);
        let pointer = response.hover_pos().map(|pointer| point(pointer) - place.centre());
        self.zoom = (self.zoom + pointer.map_or(0.0, |_| scroll)).clamp(0.0, (size as f32 / 6.0).log2().max(0.0));
        self.pan = pointer.unwrap_or_default().towards(self.pan, (self.zoom - before).exp2())
            + point(response.drag_delta().to_pos2());
        let side = place.width.min(place.height) * self.zoom.exp2();
        let [x, y] = [place.width, place.height].map(|room| (side - room).max(0.0) / 2.0);
        self.pan = Point::new(self.pan.x.clamp(-x, x), self.pan.y.clamp(-y, y));
        let mut layout = BoardLayout::new(Area::around(place.centre() + self.pan, side, side), size);
        layout.visible = place;
        layout
    }

    fn key(&mut self, event: &Event, size: usize, inputs: &mut Vec<BoardInput>) {
        if let Event::Text(text) = event {
            inputs.extend(typed_sign(text, self.cursor, size).map(BoardInput::Sign));
        }
        let &Event::Key { key, pressed: true, modifiers, .. } = event else { return };
        let (cell, tens) = (self.cursor, self.tens.take());
        let typed = |number| Value::new(number, size).map(|value| BoardInput::Value(cell, value));
        let arrows = [(Key::ArrowUp, -1, 0), (Key::ArrowDown, 1, 0), (Key::ArrowLeft, 0, -1), (Key::ArrowRight, 0, 1)];
        let next =
            arrows.iter().find(|arrow| arrow.0 == key).and_then(|&(_, down, right)| cell.offset(down, right, size));
        let is_blank = self.advances && matches!(key, Key::Period | Key::Space) && !modifiers.shift;
        let digit = digit(event).or(is_blank.then_some(0));
        match (digit, next) {
            _ if modifiers.command || modifiers.alt => {}
            (Some(digit), _) => {
                let number = tens.map(|tens| 10 * tens + digit).filter(|&number| number <= size).unwrap_or(digit);
                self.tens = (number > 0 && number * 10 <= size).then_some(number);
                // An editor can change its mind when a second digit comes. The others wait for it, or for Enter.
                if self.editing || self.tens.is_none() {
                    inputs.extend(if number == 0 { Some(BoardInput::Clear(cell)) } else { typed(number) });
                }
                if self.advances {
                    self.cursor = Cell::all(size).find(|&other| other > cell).unwrap_or(cell);
                }
            }
            (_, Some(next)) if modifiers.shift => inputs.push(BoardInput::Gap(cell, next)),
            (_, Some(next)) => self.cursor = next,
            _ if matches!(key, Key::Enter | Key::Space) => {
                inputs.push(tens.and_then(typed).unwrap_or(BoardInput::Cell(cell)))
            }
            _ if matches!(key, Key::Delete | Key::Backspace) => inputs.push(BoardInput::Clear(cell)),
            _ => {}
        }
    }

    /// Follows `interact` in the same frame.
    pub fn paint(&mut self, ui: &Ui, layout: &BoardLayout, puzzle: &Puzzle, mut look: BoardLook) {
        let size = puzzle.size();
        if self.shows_cursor {
            look.cursor = Some(self.cursor);
        }
        draw(ui, layout.visible.grown(OVERHANG), |scene| {
            if let Some(gap) = self.hovered_gap {
                scene.fill(gap.grown(-2.0), 4.0, scene.palette.page.mixed(scene.palette.choice, 0.25));
            }
            layout.draw(scene, puzzle, &look);
        });
        for (cell, cell_look) in look.cells.iter().filter(|entry| size <= MOST_NAMED && layout.shows(entry.0)) {
            sense(ui, layout.cell(cell), cell, Sense::hover(), Role::Label, &cell_look.describe(cell));
        }
        let Some(response) = self.response.take() else { return };
        response.widget_info(|| {
            WidgetInfo::labeled(
                Role::Grid,
                true,
                format!("Board, at {}", look.cells[self.cursor].describe(self.cursor)),
            )
        });
        if let Some((cell, _)) = self.hovered.filter(|_| !self.editing) {
            enlarge(&response, layout, cell, &look);
        }
    }
}

/// A board that is only looked at.
pub fn still_board(ui: &Ui, place: Area, name: &str, puzzle: &Puzzle, look: &BoardLook) {
    let layout = BoardLayout::new(place, puzzle.size());
    draw(ui, place.grown(OVERHANG), |scene| layout.draw(scene, puzzle, look));
    let response = sense(ui, place, name, Sense::hover(), Role::Image, name);
    if let Some((cell, _)) = response.hover_pos().and_then(|pointer| layout.hit(point(pointer))) {
        enlarge(&response, &layout, cell, look);
    }
}

/// Shows a cell beside the pointer, if it is too small to read where it is.
fn enlarge(board: &Response, layout: &BoardLayout, cell: Cell, look: &BoardLook) {
    if layout.inside(cell).is_legible() {
        return;
    }
    let tooltip = egui::Tooltip::always_open(board.ctx.clone(), board.layer_id, board.id, egui::PopupAnchor::Pointer);
    tooltip.gap(16.0).show(|ui| {
        ui.label(bold(cell.to_string()));
        let enlarged = area(ui.allocate_exact_size(vec2(190.0, 190.0), Sense::hover()).0);
        draw(ui, enlarged.grown(8.0), |scene| {
            draw_cell(scene, enlarged.grown(-12.0), look.cells.size(), &look.cells[cell], 1.0)
        });
    });
}
