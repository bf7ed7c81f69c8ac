//! Many puzzles under several strategies, with results appearing as they come.

use super::many_table::Table;
use super::tabs::tabs;
use crate::app::action::{Action, Actions, Purpose, ViewName};
use crate::app::platform::{HAS_PATHS, Pool};
use crate::app::shown::Shown;
use crate::app::view::{OptionsButton, Scope, View};
use crate::app::widgets::{self, choice, number_field, primary, strategy_menu};
use crate::compare::batch::{self, DEFAULT_NODES, Measure, ProblemRow};
use crate::compare::measurement::Trial;
use crate::deadline::Deadline;
use crate::export::{Page, plot_page};
use crate::figure::plots::{Plot, PlotKind};
use crate::figure::slide::{self, TitleAndCaption};
use crate::figure::{Area, Ink, Palette, Pen};
use crate::generate::set::MOST_PUZZLES;
use crate::generate::set::{Family, SetMaker, SetSpec};
use crate::lesson::{Stop, StopPlan, StopView};
use crate::problem::Problem;
use crate::trace::{Inference, Strategy, VarOrder};
use crate::words::count;
use crate::workspace::document::Document;
use crate::workspace::link::{Link, LinkedView};
use egui::{Context, Key, Modifiers, Role, Sense, Ui};
use std::sync::Arc;

const MOST_STRATEGIES: usize = 4;

/// Rows, and the runs that are still to come for them.
#[derive(Default)]
struct Batch {
    rows: Vec<ProblemRow>,
    pool: Pool,
    pending: usize,
}

impl Batch {
    fn add(&mut self, row: ProblemRow, max_nodes: u64, measures_tree: bool) {
        for (column, &(strategy, _)) in row.runs.iter().enumerate() {
            self.pool.submit(
                [self.rows.len(), column],
                Trial {
                    measures_tree,
                    problem: row.problem.clone(),
                    strategy,
                    listed: Vec::new(),
                    max_nodes: if max_nodes == DEFAULT_NODES { batch::usual_limit(strategy) } else { max_nodes },
                },
            );
        }
        self.pending += row.runs.len();
        self.rows.push(row);
    }

    fn collect(&mut self, deadline: Deadline) {
        for ([row, column], run) in self.pool.finished(deadline) {
            self.rows[row].runs[column].1 = Some(run);
            self.pending -= 1;
        }
    }
}

pub struct ManyView {
    strategies: Vec<Strategy>,
    /// The strategy that the first is set against.
    rival: usize,
    measure: Measure,
    kind: PlotKind,
    max_nodes: u64,
    /// Whether the runs search their whole trees too. They do so once a plot has needed that.
    measures_trees: bool,
    set_spec: SetSpec,
    /// What the set was made by, unless it came from files.
    made_by: Option<SetSpec>,
    /// Absent until the view is first shown.
    set_maker: Option<SetMaker>,
    set: Batch,
    /// The puzzle whose spread is shown.
    spread: Option<(Arc<Problem>, Batch)>,
    table: Table,
}

impl Default for ManyView {
    fn default() -> Self {
        Self {
            strategies: vec![Strategy::FC_NAIVE, Strategy::FC_MRV],
            rival: 1,
            measure: Measure::Nodes,
            kind: PlotKind::Scatter,
            max_nodes: DEFAULT_NODES,
            measures_trees: false,
            set_spec: SetSpec::usual(Family::Futoshiki),
            made_by: None,
            set_maker: None,
            set: Batch::default(),
            spread: None,
            table: Table::default(),
        }
    }
}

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
            self.prepare(ui, &scope.document.run.trace.problem);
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
        scope.offer(ui, "One puzzle", Action::Show(ViewName::Compare));
    }

    fn press(&mut self, _: &Context, key: Key, modifiers: Modifiers, scope: &mut Scope) -> bool {
        key == Key::F && scope.press_on_a_run(key, modifiers)
    }
}

impl ManyView {
    pub fn use_puzzles(&mut self, puzzles: Vec<(String, Problem)>) {
        self.set = Batch::default();
        self.set_maker = Some(SetMaker::default());
        self.made_by = None;
        for (name, problem) in puzzles.into_iter().take(MOST_PUZZLES) {
            self.add(name, problem.into());
        }
        self.kind = if self.kind == PlotKind::Spread { PlotKind::Scatter } else { self.kind };
    }

    fn add(&mut self, name: String, problem: Arc<Problem>) {
        self.set.add(
            ProblemRow::new(name, problem, self.strategies.iter().copied()),
            self.max_nodes,
            self.measures_trees,
        );
    }

    fn generate(&mut self) {
        self.set = Batch::default();
        self.set_maker = Some(SetMaker::new(self.set_spec, MOST_PUZZLES));
        self.made_by = Some(self.set_spec);
        if self.set_spec.family == Family::Queens {
            self.kind = PlotKind::BySize;
        }
    }

    fn rerun(&mut self) {
        self.spread = None;
        for row in std::mem::take(&mut self.set).rows {
            self.add(row.name, row.problem);
        }
    }

    /// Returns whether there is more to do.
    fn advance(&mut self, deadline: Deadline) -> bool {
        deadline.until(|| {
            let Some(set_maker) = self.set_maker.as_mut().filter(|set_maker| set_maker.owed() > 0) else {
                return Some(());
            };
            if let Some((name, problem)) = set_maker.advance() {
                self.add(name, problem.into());
            }
            None
        });
        if let Some((_, spread)) = &mut self.spread {
            spread.collect(deadline);
        }
        self.set.collect(deadline);
        self.outstanding() > 0
    }

    fn outstanding(&self) -> usize {
        let owed = self.set_maker.as_ref().map_or(0, SetMaker::owed);
        owed * self.strategies.len() + self.set.pending + self.spread.as_ref().map_or(0, |spread| spread.1.pending)
    }

    fn cancel(&mut self) {
        self.set_maker = Some(SetMaker::default());
        for batch in self.spread.iter_mut().map(|spread| &mut spread.1).chain([&mut self.set]) {
            batch.pool = Pool::default();
            batch.pending = 0;
        }
    }

    /// The first strategy, and the rest of what a lesson's stop holds.
    fn stop_view(&self) -> Result<(Strategy, StopView), String> {
        let set = self.made_by.or((self.kind == PlotKind::Spread).then_some(self.set_spec));
        let set = set.ok_or("a stop holds a generated set, and not one from files")?;
        Ok((
            self.strategies[0],
            StopView::Many { against: self.strategies[self.rival], set, plot: self.kind, measure: self.measure },
        ))
    }

    pub fn of(strategies: [Strategy; 2], set_spec: SetSpec, kind: PlotKind, measure: Measure) -> Self {
        let mut view = Self { strategies: strategies.into(), set_spec, measure, ..Self::default() };
        view.generate();
        Self { kind, ..view }
    }

    /// Starts whatever the plot needs.
    fn prepare(&mut self, ui: &Ui, open: &Arc<Problem>) {
        if self.measure.needs_tree_for(self.kind) && !self.measures_trees {
            self.measures_trees = true;
            self.rerun();
        }
        if self.set_maker.is_none() {
            self.set_spec = SetSpec::usual(Family::of(open));
            self.generate();
        }
        if self.kind == PlotKind::Spread && self.spread.as_ref().is_none_or(|spread| spread.0 != *open) {
            let mut batch = Batch::default();
            for row in batch::spread(open, &self.strategies) {
                batch.add(row, self.max_nodes, self.measures_trees);
            }
            self.spread = Some((open.clone(), batch));
        }
        if self.outstanding() > 0 {
            ui.ctx().request_repaint();
        }
    }

    /// Says why nothing is plotted, if cutset conditioning does not suit one of the problems.
    fn refusal(&self) -> Option<String> {
        let cutset = self.strategies.iter().find(|strategy| strategy.is_cutset())?;
        let batch = match &self.spread {
            Some((_, spread)) if self.kind == PlotKind::Spread => spread,
            _ => &self.set,
        };
        let cause = batch.rows.iter().find_map(|row| cutset.suits(&row.problem).err())?;
        Some(format!("Not compared: {cause}."))
    }

    fn draw_slide(&mut self, ui: &Ui, area: Area, open: &Arc<Problem>, mut headings: TitleAndCaption) {
        self.prepare(ui, open);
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
                (PlotKind::Spread, "Spread of the open puzzle"),
            ],
            &mut self.kind,
        );
        ui.add_space(10.0);
        choice(ui, Measure::ALL.map(|measure| (measure, measure.word())), &mut self.measure);
        if self.strategies.len() > 2 {
            ui.label("  against");
            choice(ui, self.strategies.iter().map(Strategy::to_string).enumerate().skip(1), &mut self.rival);
        }
    }

    fn names(&self) -> Vec<String> {
        self.strategies.iter().map(Strategy::to_string).collect()
    }

    fn plot<'a>(&'a self, names: &'a [String]) -> Plot<'a> {
        let rows = match &self.spread {
            Some((_, spread)) if self.kind == PlotKind::Spread => &spread.rows,
            _ => &self.set.rows,
        };
        Plot { rows, names, columns: [0, self.rival], measure: self.measure }
    }

    /// The plot on screen, for a file.
    fn page(&self) -> Page {
        plot_page(&self.plot(&self.names()), self.kind, Palette::LIGHT)
    }

    /// `title` is that of the open puzzle.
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
