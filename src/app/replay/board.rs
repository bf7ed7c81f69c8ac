//! The board of a replay: what pointing at it shows, and what a click on it does.

use super::state::ReplayView;
use crate::app::action::{Action, Actions};
use crate::app::widgets::{self, BoardInput};
use crate::figure::{Area, BoardLook};
use crate::puzzle::{Cell, Domain, Value};
use crate::replay::{Comparison, Moment, Move, explain};
use crate::solver::Decision;
use crate::study::run::Run;
use crate::words::number;
use egui::{Id, PopupAnchor, Tooltip, Ui};

impl ReplayView {
    pub(super) fn show_board(&mut self, ui: &Ui, area: Area, run: &mut Run, moment: &Moment, actions: &mut Actions) {
        let (layout, inputs) = self.board.interact(ui, area, run.trace.puzzle.size());
        if ui.input(|input| input.pointer.delta() != egui::Vec2::ZERO) {
            self.pointed_at = Some(moment.step());
        }
        let (trace, board) = (&run.trace, &moment.after);
        let hovered = self.board.hovered.filter(|_| self.pointed_at == Some(moment.step()) && !self.is_forking());
        let asked = hovered
            .and_then(|(cell, value)| Some((cell, value.filter(|_| board.is_open(cell))?)))
            .or(self.pointed_cause.take());
        let cause = asked
            .and_then(|(cell, value)| Some((cell, explain(trace, board, cell, Domain::only(value)).causes.pop()?)));
        let mut look = if cause.is_some() || self.is_forking() {
            BoardLook::of_position(board)
        } else {
            BoardLook::of_moment(trace, moment)
        };
        match (&cause, hovered) {
            (Some((cell, cause)), _) => {
                look.show_cause(&trace.network.groups, *cell, Domain::only(cause.value), cause.reason)
            }
            (_, Some((cell, _))) => look.show_constraints(&trace.network, cell),
            _ if self.is_forking() => look.show_sizes(&Comparison::new(trace, board), None),
            _ => {}
        }
        if let Some((_, insight)) = &self.insight {
            look.show_hindsight(insight, board);
        }
        if self.shows_heat {
            look.show_heat(board);
        }
        (look.cursor, look.phase) = (self.chosen, self.player.phase(ui.ctx(), moment.step()));
        if let Some((cell, cause)) = cause.filter(|(cell, _)| hovered.is_some() && layout.inside(*cell).is_legible()) {
            let tooltip =
                Tooltip::always_open(ui.ctx().clone(), ui.layer_id(), Id::unique("cause"), PopupAnchor::Pointer);
            tooltip.gap(18.0).show(|ui| {
                ui.label(widgets::bold(format!("{cell} lost {} at step {}", cause.value, number(cause.step))));
                ui.label(format!("{}. Click to go there.", cause.text));
            });
        }
        self.board.paint(ui, &layout, &trace.puzzle, look);
        for input in inputs {
            let (cell, value) = match input {
                BoardInput::Cell(cell) => (cell, None),
                BoardInput::Value(cell, value) => (cell, Some(value)),
                BoardInput::Clear(_) | BoardInput::Gap(..) | BoardInput::Sign(_) => continue,
            };
            if self.is_forking() {
                self.fork(run, moment, cell, value, actions);
            } else {
                self.ask_about(run, moment, cell, value);
            }
        }
    }

    /// With no value, or one that is gone, the cell's first.
    fn fork(&mut self, run: &mut Run, moment: &Moment, cell: Cell, value: Option<Value>, actions: &mut Actions) {
        let board = &moment.after;
        let domain = if run.trace.never_prunes() { Domain::full(board.size()) } else { board.domain(cell) };
        if board.is_open(cell)
            && let Some(value) = value.filter(|&value| domain.contains(value)).or(domain.min())
        {
            self.cancel_fork(run);
            actions.push(Action::Fork(board.step, Decision { cell, value, steered: true }));
        }
    }

    /// A missing value leads to its cause. Anything else chooses the cell, or lets go of it.
    fn ask_about(&mut self, run: &mut Run, moment: &Moment, cell: Cell, value: Option<Value>) {
        let gone = value.filter(|_| moment.after.is_open(cell)).map_or(Domain::EMPTY, Domain::only);
        match explain(&run.trace, &moment.after, cell, gone).causes.first() {
            Some(cause) => self.jump(run, Move::To(cause.step)),
            None => self.chosen = Some(cell).filter(|&cell| self.chosen != Some(cell)),
        }
    }
}
