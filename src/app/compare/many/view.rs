//! Draws the comparison of many puzzles, with results appearing as they come.

use super::ManyView;
use crate::app::action::{Action, Actions, Purpose, ViewName};
use crate::app::compare::tabs::tabs;
use crate::app::platform::HAS_PATHS;
use crate::app::shown::Shown;
use crate::app::view::{OptionsButton, Scope, View};
use crate::app::widgets::{self, choice, number_field, primary, strategy_menu};
use crate::compare::batch::Measure;
use crate::deadline::Deadline;
use crate::export::{Page, plot_page};
use crate::figure::plots::{Plot, PlotKind};
use crate::figure::slide::{self, TitleAndCaption};
use crate::figure::{Area, Ink, Palette, Pen};
use crate::generate::set::MOST_PUZZLES;
use crate::generate::set::{Family, SetSpec};
use crate::lesson::{Stop, StopPlan};
use crate::problem::Problem;
use crate::trace::{Inference, Strategy, VarOrder};
use crate::words::count;
use crate::workspace::document::Document;
use crate::workspace::link::{Link, LinkedView};
use egui::{Context, Key, Modifiers, Role, Sense, Ui};
use std::sync::Arc;

const MOST_STRATEGIES: usize = 4;

impl View for ManyView {
    fn title(&self, document: &Document) -> String {
        document.puzzle_file.title()
    }

    fn shown(&mut self, _: &mut Document) -> Shown {
        Shown::Plot(self.page())
    }

    fn save_label(&self, _: &Document) -> &'static str {
        "Save the plot…"
    }

    fn can_save(&self) -> bool {
        self.refusal().is_none()
    }

    fn link(&self, _: &Document, to_run: Option<Link>) -> Option<Link> {
        Some(to_run?.in_view(LinkedView::Many))
    }

    fn as_stop(&mut self, scope: &mut Scope) -> Result<Stop, String> {
        let (strategy, view) = self.stop_view()?;
        let plan = StopPlan::still(&scope.document.run.rival(strategy), view, scope.settings.stride)?;
        Ok(scope.stop(StopPlan { to: None, ..plan }, self.set_name()))
    }

    fn work(&mut self, _: &mut Scope, deadline: Deadline) -> bool {
        self.advance(deadline)
    }

    fn show(&mut self, ui: &mut Ui, scope: &mut Scope) {
        widgets::page(ui, |ui, mut area| {
            widgets::rows_on_top(ui, &mut area, 28.0, 6.0, |ui| self.sources(ui, scope.actions));
            widgets::rows_on_top(ui, &mut area, 28.0, 8.0, |ui| self.plot_choices(ui));
            self.keep_running(ui, &scope.document.run.trace.problem);
            if let Some(refusal) = self.refusal() {
                widgets::paragraph(ui, area, "refusal", &refusal, Ink::regular(20.0, widgets::palette(ui).ink));
                return;
            }
            self.results(ui, area, &scope.document.puzzle_file.title(), scope.actions);
        });
    }

    fn show_as_slide(&mut self, ui: &mut Ui, area: Area, headings: TitleAndCaption, scope: &mut Scope) {
        self.draw_slide(ui, area, &scope.document.run.trace.problem, headings);
    }

    fn options_button(&self, _: &Scope) -> OptionsButton {
        OptionsButton { on_a_projector: "Options".to_owned(), on_a_phone: "More".to_owned() }
    }

    fn show_options(&mut self, ui: &mut Ui, scope: &mut Scope) {
        scope.offer(ui, "One problem", Action::Show(ViewName::Compare));
    }

    fn press(&mut self, _: &Context, key: Key, modifiers: Modifiers, scope: &mut Scope) -> bool {
        key == Key::F && scope.press_on_a_run(key, modifiers)
    }
}

impl ManyView {
    /// Starts whatever the plot needs, and asks for another frame while runs are still to come.
    fn keep_running(&mut self, ui: &Ui, open: &Arc<Problem>) {
        self.prepare(open);
        if self.outstanding() > 0 {
            ui.ctx().request_repaint();
        }
    }

    fn draw_slide(&mut self, ui: &Ui, area: Area, open: &Arc<Problem>, mut headings: TitleAndCaption) {
        self.keep_running(ui, open);
        if let Some(refusal) = self.refusal() {
            widgets::paragraph(ui, area, "refusal", &refusal, Ink::regular(28.0, widgets::palette(ui).ink));
            return;
        }
        let mut names = self.names();
        [names[0], names[self.rival]] = Strategy::contrast([self.strategies[0], self.strategies[self.rival]]);
        if self.kind != PlotKind::Spread {
            headings.title = self.set_name();
        }
        headings.subtitle = vec![format!("{} against {}", names[0], names[self.rival])];
        widgets::slide(ui, area, "slide", |scene, alt_texts| {
            let area = headings.draw(scene, area, alt_texts);
            slide::many::draw(scene, area, &self.plot(&names), self.kind, self.outstanding() == 0, alt_texts);
        });
    }

    fn set_name(&self) -> String {
        let noun = self.set.rows.first().and_then(|row| row.problem.board()).map_or("problem", |puzzle| puzzle.kind());
        count(self.set.rows.len(), noun)
    }

    fn sources(&mut self, ui: &mut Ui, actions: &mut Actions) {
        tabs(ui, ViewName::Many, actions);

        let button = widgets::dropdown(ui, &self.set_name(), "Set", 160.0);
        widgets::sticky_menu(&button, |ui| self.set_menu(ui, actions));
        let mut changed = false;
        for (index, strategy) in self.strategies.iter_mut().enumerate() {
            changed |= strategy_menu(ui, &format!("Strategy {}", index + 1), strategy);
        }
        if self.strategies.len() < MOST_STRATEGIES && ui.button("Add").on_hover_text("Add a strategy").clicked() {
            self.strategies.push(Strategy::new(Inference::ALL[self.strategies.len()], VarOrder::Mrv));
            changed = true;
        }
        if self.strategies.len() > 2 && ui.button("Remove").on_hover_text("Remove the last strategy").clicked() {
            self.strategies.pop();
            changed = true;
            self.rival = 1;
        }
        if changed {
            self.rerun();
        }
    }

    fn set_menu(&mut self, ui: &mut Ui, actions: &mut Actions) {
        if let Some(family) =
            widgets::segmented(ui, Family::ALL.map(|family| (family, family.name())), Some(self.set_spec.family))
        {
            self.set_spec = SetSpec::usual(family);
        }
        let SetSpec { family, sizes: [from, to], count, seed } = &mut self.set_spec;
        ui.horizontal(|ui| {
            number_field(ui, "Sizes from", from, family.sizes());
            number_field(ui, "to", to, family.sizes());
            if *family != Family::Queens {
                number_field(ui, "of each", count, 1..=MOST_PUZZLES);
                number_field(ui, "seed", seed, 0..=u32::MAX.into());
            }
        });
        ui.horizontal(|ui| {
            let generate = primary(ui, "Generate");
            let asked = actions.len();
            if ui.button("Files…").clicked() {
                actions.push(Action::Browse(Purpose::Set));
            }
            if HAS_PATHS && ui.button("A folder…").clicked() {
                actions.push(Action::Browse(Purpose::Folder));
            }
            if generate {
                self.generate();
            }
            if generate || actions.len() > asked {
                ui.close();
            }
        });
        ui.separator();
        ui.horizontal(|ui| {
            if number_field(ui, "Give up on a run after so many nodes", &mut self.max_nodes, 1..=10_000_000_000) {
                self.rerun();
            }
        });
    }

    fn plot_choices(&mut self, ui: &mut Ui) {
        choice(
            ui,
            [
                (PlotKind::Scatter, "Scatter"),
                (PlotKind::BySize, "By size"),
                (PlotKind::ByDepth, "By depth"),
                (PlotKind::Spread, "Spread of the open problem"),
            ],
            &mut self.kind,
        );
        ui.add_space(10.0);
        choice(ui, Measure::ALL.map(|measure| (measure, measure.name())), &mut self.measure);
        if self.strategies.len() > 2 {
            ui.label("  against");
            choice(ui, self.names().into_iter().enumerate().skip(1), &mut self.rival);
        }
    }

    fn names(&self) -> Vec<String> {
        self.strategies.iter().map(|strategy| strategy.name_among(&self.strategies)).collect()
    }

    fn plot<'a>(&'a self, names: &'a [String]) -> Plot<'a> {
        Plot { rows: self.rows(), names, columns: [0, self.rival], measure: self.measure }
    }

    /// The plot on screen, for a file, or why there is none.
    fn page(&self) -> Result<Page, String> {
        match self.refusal() {
            Some(refusal) => Err(refusal),
            None => Ok(plot_page(&self.plot(&self.names()), self.kind, Palette::LIGHT)),
        }
    }

    /// `title` is that of the open problem.
    fn results(&mut self, ui: &mut Ui, mut area: Area, title: &str, actions: &mut Actions) {
        let names = self.names();
        let mut table = self.table;
        let plot = self.plot(&names);
        let rows = plot.rows;
        let figure = widgets::card(ui, area.cut_left(area.width * 0.56, 10.0), "");
        let mut chosen = scatter(ui, figure, &plot, self.kind);
        let palette = widgets::palette(ui);
        let [score, ratio] = plot.sentences();
        let mut head = area.cut_top(100.0, 4.0).inset(2.0, 0.0);
        let used = widgets::paragraph(ui, Area { height: 54.0, ..head }, "score", &score, Ink::bold(20.0, palette.ink));
        head.cut_top(used, 3.0);
        widgets::paragraph(ui, head, "ratio", &ratio, Ink::regular(16.0, palette.muted));
        let cancelled = widgets::rows_at_bottom(ui, &mut area, "results", 6.0, |ui| {
            if ui.button("Save the plot…").clicked() {
                actions.push(Action::Save(None));
            }
            let left = self.outstanding();
            let unrun = rows.iter().flat_map(|row| &row.runs).filter(|run| run.1.is_none()).count();
            ui.label(match (left, unrun) {
                (0, 0) => "Click a point or a row to open it.".to_owned(),
                (0, _) => format!("Cancelled, with {} not done.", count(unrun, "run")),
                _ => format!("{} to go", count(left, "run")),
            });
            left > 0 && ui.button("Cancel").clicked()
        });
        chosen = chosen.or(table.show(ui, area, &plot));
        if let Some(row) = chosen.map(|index| &rows[index]) {
            // A spread's row is named for what was done to the puzzle.
            let name = if self.kind == PlotKind::Spread { format!("{title}, {}", row.name) } else { row.name.clone() };
            actions.push(Action::ComparePair(name, row.problem.clone(), plot.columns.map(|column| row.runs[column].0)));
        }
        self.table = table;
        if cancelled {
            self.cancel();
        }
    }
}

/// Gives the row of a point that was clicked.
fn scatter(ui: &Ui, area: Area, plot: &Plot, kind: PlotKind) -> Option<usize> {
    let response =
        widgets::sense(ui, area, "plot", Sense::CLICK, Role::Image, "Plot of the runs; the table has the same figures");
    let dots = widgets::draw(ui, area.grown(4.0), |scene| plot.draw(scene, area, kind));
    let pointer = widgets::point(response.hover_pos()?);
    let distance = |dot: &(crate::figure::Point, usize)| (dot.0 - pointer).length();
    let &(at, index) =
        dots.iter().filter(|dot| distance(dot) < 16.0).min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
    widgets::draw(ui, area, |scene| scene.outline(Area::around(at, 19.0, 19.0), 9.5, Pen::new(2.0, scene.palette.ink)));
    let row = &plot.rows[index];
    let figures = plot
        .names
        .iter()
        .enumerate()
        .filter_map(|(column, name)| Some(format!("\n{name}: {}", row.amount(column, plot.measure)?)));
    let response = response.on_hover_cursor(egui::CursorIcon::PointingHand);
    response.on_hover_text_at_pointer(format!("{}{}", row.name, figures.collect::<String>())).clicked().then_some(index)
}
