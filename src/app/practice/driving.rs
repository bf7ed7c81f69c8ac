//! Drive: the student is the search.

use super::sizes::Sizes;
use crate::app::widgets::{self, BoardInput, BoardWidget, TreeWidget};
use crate::compare::batch::Amount;
use crate::csp::Domain;
use crate::figure::{Align, Area, BoardLook, Highlight, Ink};
use crate::playback::run::Run;
use crate::practice::drive::Drive;
use crate::practice::drive_move::DriveMove;
use crate::practice::quiz::Pick;
use crate::replay::Moment;
use crate::solver::solve;
use crate::trace::{ArcRule, Event, Outcome, Step, Strategy, Visits};
use egui::{Button, RichText, ScrollArea, Ui};

/// Enough to finish any puzzle that a person would, in a few frames' time.
const RIVAL_NODES: u64 = 400_000;

pub struct Driving {
    pub drive: Drive,
    /// The search that "Start again" put aside, until a move is made in the new one.
    put_aside: Option<(Drive, Vec<DriveMove>)>,
    /// What led to the drive, and to the one put aside.
    pub moves: Vec<DriveMove>,
    by_hand: bool,
    /// The nodes of naive ordering and of MRV.
    rivals: [Amount; 2],
    tree: TreeWidget,
}

impl Driving {
    pub fn new(run: &Run, arcs: Option<ArcRule>, visits: Visits, order: &[String]) -> Self {
        let problem = &run.trace.problem;
        let rivals = [Strategy::FC_NAIVE, Strategy::FC_MRV].map(|strategy| {
            let report = solve(run.trace.network.clone(), strategy, false, RIVAL_NODES);
            Amount { value: report.counts.nodes as f64, at_least: report.outcome == Outcome::Limit }
        });
        Self {
            drive: Drive::new(problem.clone(), arcs, visits).taking_first(order),
            put_aside: None,
            moves: Vec::new(),
            by_hand: false,
            rivals,
            tree: TreeWidget::default(),
        }
    }

    pub fn make(&mut self, made: DriveMove) {
        let before = self.standing();
        made.make(&mut self.drive);
        // A click that is refused is no work to keep.
        if self.standing() != before {
            self.moves.push(made);
        }
    }

    /// The events so far, and the prunes that the student has found.
    fn standing(&self) -> (Step, Option<usize>) {
        (self.drive.trace.steps(), self.drive.pruning.as_ref().map(|pruning| pruning.found.len()))
    }

    /// Shows all that the last assignment pruned, or as much of it as the student has found.
    fn look(&self, moment: &Moment) -> BoardLook {
        if self.drive.trace.arc_rule().is_some() {
            return BoardLook::of_moment(&self.drive.trace, moment);
        }
        let has_fresh_prunes = !matches!(moment.event, Some(Event::Backtrack { .. } | Event::Solution));
        let latest = if has_fresh_prunes { moment.after.path.last() } else { None };
        let mut look = match moment.event {
            Some(Event::Backtrack { .. }) => BoardLook::of_moment(&self.drive.trace, moment),
            _ => BoardLook::of_position(&moment.after),
        };
        let Some(choice) = latest else { return look };
        look.vars[choice.var].highlight = Highlight::Cause;
        for loss in moment.after.trail.iter().filter(|loss| loss.step > choice.step) {
            look.vars[loss.var].struck |= loss.values;
        }
        for &pick in self.drive.pruning.iter().flat_map(|pruning| &pruning.found) {
            if let Pick::Value(var, value) = pick {
                look.vars[var].strike(Domain::only(value));
            }
        }
        look
    }

    fn queue(&mut self, ui: &mut Ui) {
        const MOST_SHOWN: usize = 200;
        let arcs: Vec<_> = self.drive.queue().iter().take(MOST_SHOWN).collect();
        if arcs.is_empty() {
            ui.label(RichText::new("It is empty. To search on, click a value.").weak());
        }
        ui.horizontal_wrapped(|ui| {
            for (place, arc) in arcs.into_iter().enumerate() {
                let name = self.drive.trace.problem.arc(&self.drive.trace.network, arc);
                if ui.button(RichText::new(name).size(17.0)).clicked() {
                    self.make(DriveMove::Revise(place));
                }
            }
        });
    }

    fn restart_button(&mut self, ui: &mut Ui) {
        let trace = &self.drive.trace;
        let has_begun = trace.counts().nodes > 0 || trace.events.after(0).any(|event| event.arc().is_some());
        if !has_begun && self.put_aside.is_some() {
            if ui.button("Bring it back").on_hover_text("The search from before you started again").clicked()
                && let Some(earlier) = self.put_aside.take()
            {
                (self.drive, self.moves) = earlier;
            }
        } else if ui.add_enabled(has_begun, Button::new("Start again")).clicked() {
            let fresh =
                Drive::new(trace.problem.clone(), trace.arc_rule(), trace.visits()).taking_first(&trace.listed_names());
            self.put_aside = Some((std::mem::replace(&mut self.drive, fresh), std::mem::take(&mut self.moves)));
        }
    }

    pub fn show(&mut self, ui: &mut Ui, widget: &mut BoardWidget, board: Area, mut side: Area, sizes: Sizes) {
        let (layout, inputs) = widget.interact(ui, board, &self.drive.trace.problem);
        for input in inputs {
            if let BoardInput::Value(var, value) = input {
                let var = self.drive.trace.csp().vars.index(var);
                let value = value.index();
                self.make(DriveMove::Choose { var, value, by_hand: self.by_hand });
            }
        }
        let feedback = side.cut_top(sizes.prompt, 4.0);
        widgets::rows_on_top(ui, &mut side, sizes.buttons, 8.0, |ui| {
            ui.spacing_mut().interact_size.y = sizes.buttons - 2.0;
            if ui.add_enabled(self.drive.can_undo(), Button::new("Undo")).clicked() {
                self.make(DriveMove::Undo);
            }
            if ui.button("Hint").clicked() {
                self.drive.hint();
            }
            self.restart_button(ui);
            if self.drive.trace.arc_rule().is_none() {
                ui.checkbox(&mut self.by_hand, if sizes.is_narrow { "By hand" } else { "Prune by hand" });
            }
        });
        if self.drive.trace.arc_rule().is_some() {
            let inner =
                widgets::card(ui, side.cut_top(side.height * if sizes.is_narrow { 1.0 } else { 0.4 }, 10.0), "Queue");
            widgets::within(ui, inner, |ui| ScrollArea::vertical().show(ui, |ui| self.queue(ui)));
        }
        let trace = &self.drive.trace;
        let palette = widgets::palette(ui);
        let moment = Moment::at(trace, self.drive.step());
        widget.paint(ui, &layout, &trace.problem, self.look(&moment));
        widgets::sentence(ui, feedback, "feedback", &self.drive.feedback, sizes.type_size);
        if side.height < 52.0 {
            return;
        }
        let scores = side.cut_bottom(52.0, 10.0);
        let yours = Amount { value: trace.counts().nodes as f64, at_least: false };
        for (index, (amount, name)) in
            [(yours, "your nodes"), (self.rivals[0], "naive ordering"), (self.rivals[1], "MRV")].into_iter().enumerate()
        {
            let tile = scores.tile(index, 3, 0, 1);
            let figure = amount.to_string();
            widgets::draw(ui, tile, |scene| {
                let ink = Ink::bold(28.0, if index == 0 { palette.choice } else { palette.ink });
                scene.text(&figure, tile.at(0.0, 0.3), Align::Left, ink.fitted(&figure, tile.width - 8.0));
                let ink = Ink::regular(15.0, palette.muted).fitted(name, tile.width - 4.0);
                scene.text(name, tile.at(0.0, 0.8), Align::Left, ink);
            });
            widgets::describe(ui, tile, name, &format!("{name}: {figure}"));
        }
        if side.height < 80.0 {
            return;
        }
        let layout = self.tree.layout(trace, &moment);
        let inner = widgets::card(ui, side, "Your search tree");
        self.tree.show(ui, inner, &trace.problem, &layout, layout.fitting_scale(inner), None);
    }
}
