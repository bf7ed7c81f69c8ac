//! How two runs are laid side by side.

use super::pair::{PairView, Tie};
use crate::app::action::{Action, Actions, View};
use crate::app::platform::Purpose;
use crate::app::player::place;
use crate::app::replay::{present_button, recording};
use crate::app::run::{Move, Run};
use crate::app::widgets::{self, choice, primary, toggle};
use crate::figure::{Align, Area, BoardLook, Ink, Scene};
use crate::replay::Moment;
use crate::study::pair::{amount, verdict};
use crate::study::statistics::Bounds;
use crate::trace::{Counts, Outcome};
use crate::words::number;
use egui::Ui;

impl PairView {
    pub fn show(&mut self, ui: &mut Ui, presenting: bool, actions: &mut Actions) {
        if let Some(movement) = self.player.tick(ui.ctx(), self.is_at_end()) {
            self.go(movement);
        }
        if !presenting {
            widgets::bottom_bar(ui, |ui, area| self.bottom_bar(ui, area));
        }
        widgets::page(ui, |ui, mut area| {
            if !presenting {
                widgets::row(ui, area.cut_top(28.0, 8.0), |ui| self.tools(ui, actions));
            }
            let summary = area.cut_bottom(84.0, 6.0);
            self.summary(ui, summary);
            self.sides(ui, area, presenting, actions);
        });
    }

    fn tools(&mut self, ui: &mut Ui, actions: &mut Actions) {
        super::tabs(ui, View::Compare, actions);
        if primary(ui, "Where they part") {
            self.go_to_parting();
        }
        toggle(
            ui,
            "Order of filling",
            "The order in which each run's last path filled the board",
            &mut self.shows_order,
        );
        ui.add_space(10.0);
        ui.label("Step");
        choice(
            ui,
            [
                (Tie::ByNode, "by node"),
                (Tie::ByEvent, "by event"),
                (Tie::Alone(0), "left only"),
                (Tie::Alone(1), "right only"),
            ],
            &mut self.tie,
        );
        ui.add_space(10.0);
        present_button(ui, actions);
    }

    fn bottom_bar(&mut self, ui: &mut Ui, mut area: Area) {
        let most = |of: fn(&Run) -> u64| self.runs.iter().map(of).max().unwrap_or(0);
        let text = match self.tie {
            Tie::ByNode => format!(
                "Node {} of {}",
                number(most(|run| run.moment().after.counts.nodes)),
                number(most(|run| run.trace.counts().nodes))
            ),
            Tie::ByEvent => place(most(|run| run.step().into()) as u32, most(|run| run.trace.steps().into()) as u32),
            Tie::Alone(side) => place(self.runs[side].step(), self.runs[side].trace.steps()),
        };
        let asked = self.player.controls(ui, area.cut_left(290.0, 14.0), &text);
        let palette = widgets::palette(ui);
        let lanes = [0, 1].map(|side| (&self.runs[side].trace, self.runs[side].step(), palette.series(side)));
        let scrubbed = self.timeline.show(ui, area.inset(4.0, 0.0), &lanes);
        scrubbed.into_iter().for_each(|(side, step)| self.lead(side, Move::To(step)));
        asked.into_iter().for_each(|transport| self.transport(transport));
        if asked.is_some() || scrubbed.is_some() {
            ui.ctx().request_repaint();
        }
    }

    fn sides(&mut self, ui: &mut Ui, area: Area, presenting: bool, actions: &mut Actions) {
        let moments = self.runs.each_ref().map(Run::moment);
        // From the back of a hall, a large board can be read only if it has the tree's room too.
        let has_trees = !presenting || self.runs[0].trace.puzzle.size() < 7;
        let trees =
            has_trees.then(|| [0, 1].map(|side| self.trees[side].layout(&self.runs[side].trace, &moments[side])));
        let names = self.names();
        for (side, half) in area.halves(10.0).into_iter().enumerate() {
            let mut inner = widgets::card(ui, half, "");
            widgets::row(ui, inner.cut_top(28.0, 2.0), |ui| self.heading(ui, side, &names[side], actions));
            let caption = inner.cut_bottom(64.0, 4.0);
            let (trace, moment) = (&self.runs[side].trace, &moments[side]);
            let board = if has_trees { inner.cut_left(inner.height.min(inner.width * 0.68), 6.0) } else { inner };
            let (look, sentence) = if self.shows_order {
                order_of_filling(trace)
            } else {
                (BoardLook::of_moment(trace, moment), moment.sentence(trace))
            };
            widgets::still_board(ui, board, ["Left board", "Right board"][side], &trace.puzzle, &look);
            widgets::sentence(ui, caption, side, &sentence, 20.0);
            let Some(trees) = &trees else { continue };
            let scale = trees[0].fitting_scale(inner).min(trees[1].fitting_scale(inner));
            if let Some(step) = self.trees[side].show(ui, inner, &trees[side], scale, None) {
                self.lead(side, Move::To(step));
            }
        }
    }

    fn heading(&mut self, ui: &mut Ui, side: usize, name: &str, actions: &mut Actions) {
        ui.label(widgets::bold("•").size(24.0).color(widgets::color(widgets::palette(ui).series(side))));
        let before = self.runs[side].trace.strategy.unwrap_or_default();
        let mut strategy = before;
        let button = widgets::dropdown(ui, name, ["Left strategy", "Right strategy"][side], 200.0);
        widgets::sticky_menu(&button, |ui| {
            widgets::strategy_editor(ui, &mut strategy);
            ui.separator();
            if ui.button("Open a saved trace or log…").clicked() {
                actions.push(Action::Browse(Purpose::Side(side)));
                ui.close();
            }
        });
        if strategy != before {
            self.replace(side, Run::record(self.runs[side].trace.puzzle.clone(), strategy));
        }
        let run = &mut self.runs[side];
        if run.trace.outcome == Outcome::Limit {
            recording(ui, run);
        } else {
            let counts = run.moment().after.counts;
            ui.label(format!(
                "so far {}, {}",
                crate::words::count(counts.nodes, "node"),
                crate::words::count(counts.backtracks, "backtrack")
            ));
        }
    }

    fn summary(&self, ui: &Ui, mut area: Area) {
        let (names, palette) = (self.names(), widgets::palette(ui));
        let traces = self.runs.each_ref().map(|run| &run.trace);
        let table = area.cut_right(area.width * 0.66, 16.0);
        let parted = match self.parting {
            Some(None) => " They never part: both make the same choices.".to_owned(),
            Some(Some(steps)) if steps == self.runs.each_ref().map(Run::step) => {
                format!(
                    " They part here, at node {}.",
                    number(self.runs.iter().map(|run| run.moment().after.counts.nodes).max().unwrap_or(0))
                )
            }
            _ => String::new(),
        };
        let text = verdict(traces, names.each_ref().map(String::as_str)) + &parted;
        widgets::paragraph(ui, area.inset(2.0, 4.0), "verdict", &text, Ink::bold(19.0, palette.ink));
        widgets::draw(ui, table, |scene| counts_table(scene, table, traces, &names));
    }
}

/// Paler cells were filled later.
fn order_of_filling(trace: &crate::trace::Trace) -> (BoardLook, crate::replay::Sentence) {
    let Moment { after: end, .. } = Moment::at(trace, trace.steps());
    let mut look = BoardLook::of_position(&end);
    for (index, choice) in end.path.iter().enumerate() {
        look.cells[choice.cell].heat = Some(1.0 - index as f32 / end.path.len() as f32);
    }
    let first = crate::words::list(end.path.iter().take(4).map(|choice| choice.cell));
    let text = if end.path.is_empty() {
        "The run ends with *nothing assigned*.".to_owned()
    } else {
        format!("It fills *{first}* first.")
    };
    (
        look,
        crate::replay::Sentence::new(
            crate::replay::Tone::Choice,
            text,
            "A badge gives the cell's turn; paler cells come later.",
        ),
    )
}

type Column = (&'static str, fn(Counts) -> Option<u64>);

fn counts_table(scene: &mut Scene, mut area: Area, traces: [&crate::trace::Trace; 2], names: &[String; 2]) {
    let palette = scene.palette;
    let columns: [Column; 6] = [
        ("nodes", |counts| Some(counts.nodes)),
        ("backtracks", |counts| Some(counts.backtracks)),
        ("pruned", |counts| Some(counts.pruned)),
        ("wipe-outs", |counts| Some(counts.wipeouts)),
        ("conflicts", |counts| Some(counts.conflicts)),
        ("checks", |counts| counts.checks),
    ];
    let labels = area.cut_left(area.width * 0.17, 0.0);
    let inks = [
        Ink::regular(14.0, palette.muted),
        Ink::bold(16.0, palette.series(0)),
        Ink::bold(16.0, palette.series(1)),
        Ink::regular(15.0, palette.ink),
    ];
    for (row, label) in ["whole run", &names[0], &names[1], "ratio"].into_iter().enumerate() {
        scene.text(label, labels.tile(0, 1, row, 4).at(0.0, 0.5), Align::Left, inks[row].fitted(label, labels.width));
    }
    let texts = columns.map(|(name, count)| {
        let [a, b] = traces.map(|trace| count(trace.counts()).map(|count| amount(trace, count)));
        let ratio =
            a.zip(b).filter(|(a, b)| a.value > 0.0 && b.value > 0.0).map(|(a, b)| Bounds::ratio([a, b]).to_string());
        [Some(name.to_owned()), a.map(|a| a.to_string()), b.map(|b| b.to_string()), ratio]
            .map(|text| text.unwrap_or("–".to_owned()))
    });
    let need = |texts: &[String; 4]| texts.iter().zip(inks).map(|(text, ink)| ink.width(text)).fold(0.0, f32::max);
    for (texts, column) in texts.iter().zip(area.columns(&texts.each_ref().map(|texts| need(texts) + 12.0))) {
        for (row, text) in texts.iter().enumerate() {
            let ink = inks[row].fitted(text, column.width - 10.0);
            scene.text(text, column.tile(0, 1, row, 4).at(1.0, 0.5), Align::Right, ink);
        }
    }
}
