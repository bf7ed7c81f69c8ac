//! The slide on which a what-if is asked: the board to pick from, and a button for each question.

use crate::app::widgets;
use crate::csp::{ConstraintId, Var};
use crate::figure::slide::{SlideAreas, SlideShape};
use crate::figure::{Area, BoardLook, Diagram, Drawing, Ink};
use crate::playback::cards::Card;
use crate::playback::run::Run;
use crate::playback::what_if::{WhatIf, sign_in_words};
use crate::trace::Trace;
use egui::{Button, RichText, Role, ScrollArea, Sense, Ui, vec2};

#[derive(Default)]
pub struct Asking {
    /// The variable whose values are offered.
    pub chosen: Option<Var>,
    /// The last question, and why it has no answer.
    pub refusal: Option<(String, String)>,
}

impl Asking {
    /// Returns the question that has been asked.
    pub fn show(&mut self, ui: &mut Ui, area: Area, run: &Run, drawing: Drawing) -> Option<WhatIf> {
        let places = SlideAreas::new(area, &run.trace.problem, &[Card::Why]);
        let size = if SlideShape::of(area) == SlideShape::Wide { 26.0 } else { 16.0 };
        let on_the_board = self.board(ui, places.stage, run, drawing);
        let beside_it = widgets::within(ui, places.sentence.union(places.side), |ui| {
            ScrollArea::vertical().show(ui, |ui| self.offers(ui, &run.trace, size)).inner
        });
        on_the_board.or(beside_it)
    }

    fn board(&mut self, ui: &Ui, stage: Area, run: &Run, drawing: Drawing) -> Option<WhatIf> {
        let problem = &run.trace.problem;
        let diagram = Diagram::new(stage, problem, drawing);
        let mut look = BoardLook::of_position(&run.moment().after);
        for (var, own) in look.vars.iter() {
            let name = own.describe(problem, var);
            let response = widgets::sense(ui, diagram.place(var), ("ask", var), Sense::click(), Role::Button, &name);
            if response.clicked() {
                *self = Self { chosen: Some(var), refusal: None };
            }
            if response.has_focus() {
                look.cursor = Some(var);
            }
        }
        look.cursor = look.cursor.or(self.chosen);
        widgets::draw(ui, stage.grown(7.0), |scene| diagram.draw(scene, problem, &look));

        let mut what_if = None;
        for (index, sign) in problem.board().map_or(&[][..], |puzzle| puzzle.signs()).iter().enumerate() {
            let middle =
                diagram.place(sign.less.var()).centre().towards(diagram.place(sign.greater.var()).centre(), 0.5);
            let Some((_, _, gap)) = diagram.gap_at(middle) else { continue };
            let id = ConstraintId(index as u32);
            let name = format!("The sign {}", sign_in_words(problem, id));
            if widgets::sense(ui, gap, ("sign", index), Sense::CLICK, Role::Button, &name).clicked() {
                what_if = Some(WhatIf::TurnedSign(id));
            }
        }
        what_if
    }

    fn offers(&self, ui: &mut Ui, trace: &Trace, size: f32) -> Option<WhatIf> {
        let problem = &trace.problem;
        let palette = widgets::palette(ui);
        let say = |ui: &mut Ui, text: &str, ink: Ink| {
            ui.label(
                RichText::new(text).family(widgets::family(ink.face)).size(ink.size).color(widgets::color(ink.color)),
            );
        };
        ui.spacing_mut().item_spacing = vec2(size * 0.3, size * 0.4);
        ui.visuals_mut().widgets.inactive.weak_bg_fill = widgets::color(palette.wash(palette.hindsight));
        if let Some((question, reason)) = &self.refusal {
            say(ui, question, Ink::bold(size, palette.ink));
            say(ui, reason, Ink::bold(size, palette.loss));
        }
        let mut what_ifs = Vec::new();
        let mut rows = Vec::new();
        if let Some(var) = self.chosen {
            let values = trace.csp().declared[var].into_iter();
            let values = values.map(|value| (problem.value(value), WhatIf::Value(var, value)));
            rows.push((format!("What if {} were…", problem.name(var)), values.collect()));
            let signs = WhatIf::signs_on(trace, var).into_iter();
            let signs = signs.map(|id| (sign_in_words(problem, id), WhatIf::TurnedSign(id)));
            rows.push(("Or turn a sign round:".to_owned(), signs.collect()));
        } else {
            let has_signs = problem.board().is_some_and(|puzzle| !puzzle.signs().is_empty());
            let signs = if has_signs { ", or a sign to turn it round" } else { "" };
            let hint = format!("Pick a {} to try another value{signs}.", problem.noun());
            say(ui, &hint, Ink::bold(size, palette.ink));
        }
        let orders = WhatIf::orders(trace).into_iter().map(|order| (order.name().to_owned(), WhatIf::Order(order)));
        rows.push(("Or go on from here with:".to_owned(), orders.collect::<Vec<_>>()));
        for (heading, offers) in rows.into_iter().filter(|(_, offers)| !offers.is_empty()) {
            say(ui, &heading, Ink::regular(size, palette.ink));
            ui.horizontal_wrapped(|ui| {
                for (label, what_if) in offers {
                    let side = (size * 2.0).max(40.0);
                    if ui.add(Button::new(RichText::new(label).size(size)).min_size(vec2(side, side))).clicked() {
                        what_ifs.push(what_if);
                    }
                }
            });
        }
        what_ifs.pop()
    }
}
