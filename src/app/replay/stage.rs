//! Where the board, its sentence and the cards go.

use super::ReplayView;
use crate::app::action::Actions;
use crate::app::run::Move;
use crate::app::settings::Settings;
use crate::app::widgets;
use crate::figure::{Area, BoardLook, Ink, panels};
use crate::puzzle::Domain;
use crate::replay::{BitOperation, Comparison, Moment, Pseudocode, Sentence, Tone, explain};
use crate::study::hindsight::Prospect;
use egui::Ui;

const GAP: f32 = 9.0;

impl ReplayView {
    pub fn show(&mut self, ui: &mut Ui, settings: &mut Settings, presenting: bool, actions: &mut Actions) {
        if let Some(movement) = self.player.tick(ui.ctx(), self.run.is_at_end()) {
            self.run.go(movement);
        }
        settings.speed = self.player.speed;
        if !presenting {
            self.marking_bar(ui, actions);
            self.bottom_bar(ui, actions);
        }
        let moment = self.run.moment();
        self.update_insight(&moment);
        widgets::page(ui, |ui, mut area| {
            let has_cards = !presenting
                && (settings.tree || settings.algorithm || settings.bitset || settings.why || self.fault().is_some());
            // A small board can spare the height for its sentence; a large one cannot.
            let below = has_cards && self.run.trace.puzzle.size() < 7;
            let mut left = area.cut_left(
                (area.height - if below { 44.0 } else { 0.0 }).min(area.width * if has_cards { 0.54 } else { 0.62 }),
                14.0,
            );
            if below {
                self.caption(ui, left.cut_bottom(76.0, 4.0).inset(6.0, 0.0), &moment, 24.0);
            } else if has_cards {
                self.caption(ui, area.cut_top(84.0, 4.0), &moment, 23.0);
            } else {
                self.large_caption(ui, area.inset(8.0, area.height * 0.06), &moment, presenting);
            }
            if has_cards {
                self.cards(ui, area, &moment, settings, actions);
            }
            self.show_board(ui, left, &moment, actions);
        });
        if self.run.step() != moment.step() || self.shows_hindsight && self.insight.is_none() {
            ui.ctx().request_repaint();
        }
    }

    fn caption(&self, ui: &Ui, area: Area, moment: &Moment, size: f32) -> f32 {
        let how = "The solver then finishes from there. Esc cancels.";
        let sentence = match self.forking {
            Some(_) => Sentence::new(Tone::Choice, "What if…? *Click a value* to try it here instead.", how),
            None => moment.sentence(&self.run.trace),
        };
        widgets::sentence(ui, area, "sentence", &sentence, size)
    }

    /// The step's bookmark and hindsight.
    pub(super) fn remarks(&self) -> Vec<&str> {
        let note = self
            .run
            .trace
            .bookmark_at(self.run.step())
            .map(|bookmark| bookmark.note.as_str())
            .filter(|note| !note.is_empty());
        let hindsight =
            self.insight.as_ref().map_or("Solving, to see what the search could not…", |insight| &insight.1.text);
        note.into_iter().chain(self.shows_hindsight.then_some(hindsight)).collect()
    }

    fn large_caption(&self, ui: &Ui, mut area: Area, moment: &Moment, presenting: bool) {
        let palette = widgets::palette(ui);
        let foot = area.cut_bottom(54.0, 12.0);
        if presenting {
            let place = crate::app::player::place(moment.step(), self.run.trace.steps());
            widgets::paragraph(ui, area.cut_top(30.0, 16.0), "place", &place, Ink::regular(20.0, palette.muted));
        }
        widgets::draw(ui, foot, |scene| panels::counts(scene, foot, &moment.after.counts));
        let used = self.caption(ui, Area { height: area.height * 0.62, ..area }, moment, 42.0);
        area.cut_top(used, 22.0);
        widgets::paragraph(ui, area, "remarks", &self.remarks().join(" "), Ink::regular(26.0, palette.hindsight));
    }

    fn show_board(&mut self, ui: &Ui, area: Area, moment: &Moment, actions: &mut Actions) {
        let (layout, inputs) = self.board.interact(ui, area, self.run.trace.puzzle.size());
        if ui.input(|input| input.pointer.delta() != egui::Vec2::ZERO) {
            self.pointed_at = Some(moment.step());
        }
        let (trace, board) = (&self.run.trace, &moment.after);
        let hovered = self.board.hovered.filter(|_| self.pointed_at == Some(moment.step()) && !self.is_forking());
        let asked = hovered
            .and_then(|(cell, value)| Some((cell, value.filter(|_| board.is_open(cell))?)))
            .or(self.inspector.pointed_at.take());
        let cause = asked
            .and_then(|(cell, value)| Some((cell, explain(trace, board, cell, Domain::only(value)).causes.pop()?)));
        let mut look = if cause.is_some() || self.is_forking() {
            BoardLook::of_position(board)
        } else {
            BoardLook::of_moment(trace, moment)
        };
        match (&cause, hovered) {
            (Some((cell, cause)), _) => look.show_cause(*cell, Domain::only(cause.value), cause.reason),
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
            egui::Tooltip::always_open(
                ui.ctx().clone(),
                ui.layer_id(),
                egui::Id::unique("cause"),
                egui::PopupAnchor::Pointer,
            )
            .gap(18.0)
            .show(|ui| {
                ui.label(widgets::bold(format!(
                    "{cell} lost {} at step {}",
                    cause.value,
                    crate::words::number(cause.step)
                )));
                ui.label(format!("{}. Click to go there.", cause.text));
            });
        }
        self.board.paint(ui, &layout, &trace.puzzle, look);
        inputs.into_iter().for_each(|input| self.board_input(moment, input, actions));
    }

    fn cards(&mut self, ui: &mut Ui, mut area: Area, moment: &Moment, settings: &Settings, actions: &mut Actions) {
        if let Some(fault) = self.fault().filter(|fault| fault.step == moment.step()) {
            return super::fault::card(ui, area, &self.run.trace, moment, fault);
        }
        let counts = area.cut_bottom(42.0, GAP - 2.0).inset(11.0, 0.0);
        widgets::draw(ui, counts.grown(2.0), |scene| panels::counts(scene, counts, &moment.after.counts));
        widgets::describe(ui, counts, "counts", &moment.after.counts.to_string());
        let remarks = self.remarks().join(" ");
        if !remarks.is_empty() {
            let inner = widgets::card(ui, area.cut_top(if area.width < 470.0 { 74.0 } else { 58.0 }, GAP), "");
            widgets::paragraph(ui, inner, "remarks", &remarks, Ink::regular(17.0, widgets::palette(ui).hindsight));
        }
        let has_column = settings.algorithm || settings.bitset;
        // Where height is short, the inspector shares the tree's column instead of spanning both.
        let spans = area.height >= 430.0 || !has_column || !settings.tree;
        let why_height = if settings.tree || has_column { (area.height * 0.33).max(150.0) } else { area.height };
        let why = (settings.why && spans).then(|| area.cut_bottom(why_height, GAP));
        let mut column = if settings.tree {
            area.cut_right(if has_column { (area.width * 0.48).max(205.0) } else { -GAP }, GAP)
        } else {
            area
        };
        let why = why.or_else(|| settings.why.then(|| area.cut_bottom(area.height * 0.48, GAP)));
        if settings.tree {
            self.tree_card(ui, area, moment);
        }
        if settings.bitset {
            let height = if settings.algorithm { (column.height * 0.36).clamp(104.0, 150.0) } else { column.height };
            bitset_card(ui, column.cut_bottom(height, GAP), &self.run.trace, moment);
        }
        if settings.algorithm {
            let inner = widgets::card(ui, column, "Algorithm");
            let code = Pseudocode::at(&self.run.trace, moment);
            widgets::draw(ui, inner.grown(5.0), |scene| panels::pseudocode(scene, inner, &code));
            let lit = code.lines.iter().filter(|line| line.1).map(|line| line.0.trim());
            widgets::describe(ui, inner, "algorithm", &format!("Algorithm, at: {}", crate::words::join(lit, "; ")));
        }
        if let Some(why) = why {
            self.inspector_card(ui, why, moment, actions);
        }
    }

    fn tree_card(&mut self, ui: &mut Ui, area: Area, moment: &Moment) {
        let (inner, layout) = (widgets::card(ui, area, "Search tree"), self.tree.layout(&self.run.trace, moment));
        let hopeless = self.insight.as_ref().and_then(|(_, insight)| match insight.prospect {
            Prospect::HopelessFrom(index) => Some(moment.after.path[index].step),
            _ => None,
        });
        if moment.after.counts.nodes == 0 {
            let hint = "It grows here from the first assignment. Press → or a clicker to step, and Space to play.";
            widgets::paragraph(ui, inner.inset(0.0, 4.0), "hint", hint, Ink::regular(16.0, widgets::palette(ui).muted));
        } else if let Some(step) = self.tree.show(ui, inner, &layout, layout.fitting_scale(inner), hopeless) {
            self.jump(Move::To(step));
        }
    }
}

fn bitset_card(ui: &Ui, area: Area, trace: &crate::trace::Trace, moment: &Moment) {
    let Some(operation) = BitOperation::at(trace, moment) else {
        let hint = "A domain is one machine word, with a bit for each value.";
        widgets::paragraph(
            ui,
            widgets::card(ui, area, "Bitset"),
            "bitset",
            hint,
            Ink::regular(15.0, widgets::palette(ui).muted),
        );
        return;
    };
    let inner = widgets::card(ui, area, &format!("Bitset of {}", operation.cell));
    widgets::draw(ui, inner.grown(2.0), |scene| panels::bit_operation(scene, inner, trace.puzzle.size(), &operation));
    widgets::describe(
        ui,
        inner,
        "bitset",
        &format!("Bitset: {:?} {} gives {:?}", operation.before, operation.label, operation.after),
    );
}
