//! Two runs on one puzzle, side by side.

use super::tabs::tabs;
use crate::app::action::{Action, Actions, Purpose, ViewName};
use crate::app::player::{Player, Transport, place};
use crate::app::replay::{present_button, recording};
use crate::app::shown::Shown;
use crate::app::view::{Scope, StrategyButtons, View};
use crate::app::widgets::{self, TimelineLane, TimelineWidget, TreeWidget, choice, primary, toggle};
use crate::compare::analysis::Analysis;
use crate::compare::pair::{Pair, PairPicture, Tie};
use crate::compare::tree_search::TreeSize;
use crate::deadline::Deadline;
use crate::figure::slide::pair::SideContents;
use crate::figure::slide::{self, TitleAndCaption};
use crate::figure::{self, Area, Ink, whole_trees};
use crate::lesson::{Stop, StopPlan};
use crate::playback::run::Run;
use crate::replay::Move;
use crate::replay::Stride;
use crate::trace::{Outcome, Step};
use crate::words::number;
use crate::workspace::document::Document;
use crate::workspace::link::{Link, LinkedView};
use egui::{Context, Key, Modifiers, Role, Sense, Ui};

const TIES: [(Tie, &str); 4] =
    [(Tie::ByNode, "by node"), (Tie::ByEvent, "by step"), (Tie::Alone(0), "left only"), (Tie::Alone(1), "right only")];

const PICTURES: [(PairPicture, &str); 3] = [
    (PairPicture::Boards, "Boards"),
    (PairPicture::WholeTrees, WHOLE_TREES),
    (PairPicture::OrderOfFilling, "Order of filling"),
];

const SHUFFLE: &str = "Shuffle the values";
pub const WHOLE_TREES: &str = "Whole trees";
pub const HOLD_VERDICT: &str = "Hold back the verdict";

pub struct PairView {
    player: Player,
    trees: [TreeWidget; 2],
    timeline: TimelineWidget,
}

impl Default for PairView {
    fn default() -> Self {
        Self { player: Player::at_speed(1), trees: Default::default(), timeline: TimelineWidget::default() }
    }
}

impl View for PairView {
    fn title(&self, document: &Document) -> String {
        document.puzzle_file.title()
    }

    fn shown(&mut self, document: &mut Document) -> Shown {
        Shown::Pair(Box::new(document.pair().clone()))
    }

    fn save_label(&self, _: &Document) -> &'static str {
        "Save one of the traces…"
    }

    fn link(&self, document: &Document, to_run: Option<Link>) -> Option<Link> {
        match document.pair.as_ref().map(Link::to_pair) {
            Some(Ok(link)) => Some(link),
            _ => Some(to_run?.in_view(LinkedView::Compare)),
        }
    }

    fn as_stop(&mut self, scope: &mut Scope) -> Result<Stop, String> {
        let plan = StopPlan::of_pair(scope.document.pair(), scope.settings.stride)?;
        Ok(scope.stop(plan, scope.document.title()))
    }

    fn strategy_buttons(&self, document: &mut Document) -> StrategyButtons {
        let [left, right] = document.pair().traces().map(|trace| trace.inference());
        StrategyButtons::InferenceOnly(if left == right { left } else { None })
    }

    fn work(&mut self, scope: &mut Scope, deadline: Deadline) -> bool {
        scope.document.pair().work(deadline)
    }

    fn show(&mut self, ui: &mut Ui, scope: &mut Scope) {
        let pair = scope.document.pair();
        let stride = &mut scope.settings.stride;
        self.play_on(ui, pair, *stride);
        widgets::bottom_bar(ui, |ui, area| self.bottom_bar(ui, area, pair, stride, scope.actions));
        widgets::page(ui, |ui, mut area| {
            widgets::rows_on_top(ui, &mut area, 28.0, 8.0, |ui| self.tools(ui, pair, scope.actions));
            if pair.picture == PairPicture::WholeTrees {
                return show_whole_trees(ui, area, pair, *stride, (area.height / 34.0).clamp(13.0, 17.0));
            }
            summary(ui, &mut area, pair);
            self.sides(ui, area, pair, *stride, scope.actions);
        });
    }

    fn show_as_slide(&mut self, ui: &mut Ui, area: Area, mut headings: TitleAndCaption, scope: &mut Scope) {
        let pair = scope.document.pair();
        let stride = scope.settings.stride;
        self.play_on(ui, pair, stride);
        headings.subtitle = vec![pair.plain_names().join(" against ")];
        let parts = SideContents::for_a_class(pair, scope.settings.drawing);
        let room = widgets::slide(ui, area, "slide", |scene, alt_texts| {
            let room = headings.draw(scene, area, alt_texts);
            if pair.picture != PairPicture::WholeTrees {
                slide::pair::draw(scene, room, pair, stride, parts, alt_texts);
            }
            room
        });
        if pair.picture == PairPicture::WholeTrees {
            show_whole_trees(ui, room, pair, stride, slide::pair::type_size(room));
        }
    }

    fn show_options(&mut self, ui: &mut Ui, scope: &mut Scope) {
        scope.offer(ui, "Many problems", Action::Show(ViewName::Many));
        let pair = scope.document.pair();
        if let Some(picture) = widgets::segmented(ui, PICTURES[..2].iter().copied(), Some(pair.picture)) {
            pair.picture = picture;
            ui.close();
        }
        if ui.button(format!("{SHUFFLE} (R)")).clicked() {
            pair.shuffle();
            ui.close();
        }
        if ui.button("Where they part (D)").clicked() {
            self.go_to_parting(pair);
            ui.close();
        }
        ui.checkbox(&mut pair.holds_verdict, HOLD_VERDICT);
        widgets::stride_choice(ui, &mut scope.settings.stride);
    }

    fn click(&mut self, is_forward: bool, scope: &mut Scope) {
        self.transport(scope.document.pair(), Transport::click(is_forward, scope.settings.stride));
    }

    fn press(&mut self, _: &Context, key: Key, modifiers: Modifiers, scope: &mut Scope) -> bool {
        match (key, Transport::of_key(key, modifiers)) {
            (_, Some(transport)) => self.transport(scope.document.pair(), transport),
            (Key::D, _) => self.go_to_parting(scope.document.pair()),
            (Key::R, _) if !modifiers.command => scope.document.pair().shuffle(),
            (Key::T, _) if !modifiers.command => {
                let picture = &mut scope.document.pair().picture;
                *picture =
                    if *picture == PairPicture::WholeTrees { PairPicture::Boards } else { PairPicture::WholeTrees };
            }
            (Key::B, _) => {
                scope.actions.push(Action::Confirm("Write bookmarks in Replay. They show here too.".to_owned()))
            }
            _ => return scope.press_on_a_run(key, modifiers),
        }
        true
    }
}

impl PairView {
    fn transport(&mut self, pair: &mut Pair, transport: Transport) {
        if let Some(movement) = self.player.apply(transport, pair.is_at_end()) {
            pair.go(movement);
        }
    }

    fn go_to_parting(&mut self, pair: &mut Pair) {
        self.player.playing = false;
        pair.go_to_parting();
    }

    fn play_on(&mut self, ui: &Ui, pair: &mut Pair, stride: Stride) {
        if let Some(movement) = self.player.tick(ui.ctx(), pair.is_at_end(), stride) {
            pair.go(movement);
        }
    }

    fn tools(&mut self, ui: &mut Ui, pair: &mut Pair, actions: &mut Actions) {
        tabs(ui, ViewName::Compare, actions);
        choice(ui, PICTURES, &mut pair.picture);
        ui.add_space(10.0);
        if pair.picture == PairPicture::WholeTrees {
            for side in 0..2 {
                self.strategy_menu(ui, pair, side, actions);
            }
            if pair.analyses.iter().any(|analysis| analysis.tree.is_ok()) && primary(ui, SHUFFLE) {
                pair.shuffle();
                ui.ctx().request_repaint();
            }
        } else if primary(ui, "Where they part") {
            self.go_to_parting(pair);
        }
        counting_button(ui, pair);
    }

    fn bottom_bar(&mut self, ui: &mut Ui, mut area: Area, pair: &mut Pair, stride: &mut Stride, actions: &mut Actions) {
        let most = |of: fn(&Run) -> u64| pair.runs.iter().map(of).max().unwrap_or(0);
        let text = match pair.tie {
            _ if pair.hides_verdict() => format!("Node {}", number(most(|run| run.moment().after.counts.nodes))),
            Tie::ByNode => {
                let now = most(|run| run.moment().after.counts.nodes);
                let all = most(|run| run.trace.counts().nodes);
                format!("Node {} of {}", number(now), number(all))
            }
            Tie::ByEvent => place(most(|run| run.step().into()) as Step, most(|run| run.trace.steps().into()) as Step),
            Tie::Alone(side) => place(pair.runs[side].step(), pair.runs[side].trace.steps()),
        };
        let asked = self.player.controls(ui, area.cut_left(290.0, 14.0), &text, pair.steps() == [0, 0], *stride);
        widgets::row(ui, area.cut_top(25.0, 3.0), |ui| {
            ui.spacing_mut().interact_size.y = 24.0;
            ui.spacing_mut().button_padding.y = 2.0;
            widgets::stride_menu(ui, stride);
            let tie = TIES.iter().find(|(tie, _)| *tie == pair.tie).map_or("", |(_, name)| name);
            widgets::sticky_menu(&widgets::dropdown(ui, &format!("Step {tie}"), "Keep the runs level", 170.0), |ui| {
                for (tie, name) in TIES {
                    if ui.radio_value(&mut pair.tie, tie, name).clicked() {
                        ui.close();
                    }
                }
            });
            if pair.picture != PairPicture::WholeTrees {
                toggle(ui, HOLD_VERDICT, "Nothing says who wins until both runs have ended", &mut pair.holds_verdict);
            }
            present_button(ui, actions);
        });
        let palette = widgets::palette(ui);
        let lanes = [0, 1].map(|side| TimelineLane {
            trace: &pair.runs[side].trace,
            cursor: pair.runs[side].step(),
            color: palette.series(side),
            dead_ends: &pair.analyses[side].dead_ends,
        });
        // The lengths of the lanes would give the winner away.
        if !pair.hides_verdict()
            && let Some((side, step)) = self.timeline.show(ui, area.inset(4.0, 0.0), &lanes)
        {
            pair.lead(side, Move::To(step));
            ui.ctx().request_repaint();
        }
        if let Some(transport) = asked {
            self.transport(pair, transport);
            ui.ctx().request_repaint();
        }
    }

    fn sides(&mut self, ui: &mut Ui, area: Area, pair: &mut Pair, stride: Stride, actions: &mut Actions) {
        let halves = area.halves(10.0);
        let mut insides = halves.map(|half| widgets::card(ui, half, ""));
        // A heading may replace a run, so both come before anything is drawn of one.
        for (side, inner) in insides.iter_mut().enumerate() {
            widgets::row(ui, inner.cut_top(28.0, 2.0), |ui| self.heading(ui, pair, side, actions));
        }
        let moments = pair.runs.each_ref().map(Run::moment);
        let trees = [0, 1].map(|side| self.trees[side].layout(&pair.runs[side].trace, &moments[side]));
        for (side, mut inner) in insides.into_iter().enumerate() {
            let trace = &pair.runs[side].trace;
            let (look, sentence) = figure::pair::side(pair, side, stride);
            widgets::sentence(ui, inner.cut_bottom(64.0, 4.0), side, &sentence, 20.0);
            // A graph needs the width more than its tree does.
            let widest =
                if trace.problem.typed().is_some() { inner.width * 0.72 } else { inner.height.min(inner.width * 0.68) };
            let board = if trace.is_local() { inner } else { inner.cut_left(widest, 6.0) };
            widgets::still_board(ui, board, ["Left board", "Right board"][side], &trace.problem, &look);
            if trace.is_local() {
                continue;
            }
            let scale = trees[0].fitting_scale(inner).min(trees[1].fitting_scale(inner));
            if let Some(step) = self.trees[side].show(ui, inner, &trace.problem, &trees[side], scale, None) {
                pair.lead(side, Move::To(step));
            }
        }
    }

    fn strategy_menu(&mut self, ui: &mut Ui, pair: &mut Pair, side: usize, actions: &mut Actions) {
        ui.label(widgets::bold("•").size(24.0).color(widgets::color(widgets::palette(ui).series(side))));
        let before = pair.runs[side].trace.strategy().unwrap_or_default();
        let mut strategy = before;
        let name = ["Left strategy", "Right strategy"][side];
        let button = widgets::shortened_dropdown(ui, &pair.plain_names()[side], &pair.names()[side], name, 200.0);
        widgets::sticky_menu(&button, |ui| {
            widgets::strategy_editor(ui, &mut strategy);
            ui.separator();
            if ui.button("Open a saved trace or log…").clicked() {
                actions.push(Action::Browse(Purpose::Side(side)));
                ui.close();
            }
        });
        if strategy.is_cutset() && strategy.suits(&pair.runs[side].trace.problem).is_err() {
            // The window refuses it, and says why.
            actions.push(Action::SetStrategy(strategy));
        } else if strategy != before {
            pair.replace(side, pair.runs[side].rival(strategy));
            *self = Self::default();
            ui.ctx().request_repaint();
        }
    }

    fn heading(&mut self, ui: &mut Ui, pair: &mut Pair, side: usize, actions: &mut Actions) {
        self.strategy_menu(ui, pair, side, actions);
        let run = &mut pair.runs[side];
        if run.trace.outcome == Outcome::Limit {
            recording(ui, run);
        } else {
            ui.label(figure::pair::so_far(run.moment().after.counts));
        }
    }
}

/// Stops the counting of the whole trees, or takes it further.
fn counting_button(ui: &mut Ui, pair: &mut Pair) {
    let has_stopped = |analysis: &Analysis| matches!(analysis.size(), Some(TreeSize::MoreThan(_)));
    if pair.analyses.iter().any(Analysis::is_counting) {
        if ui.button("Stop counting").clicked() {
            pair.analyses.iter_mut().for_each(Analysis::cancel);
        }
    } else if pair.analyses.iter().any(has_stopped) && !pair.hides_verdict() && ui.button("Count on").clicked() {
        pair.analyses.iter_mut().for_each(Analysis::count_on);
        ui.ctx().request_repaint();
    }
}

fn show_whole_trees(ui: &Ui, area: Area, pair: &mut Pair, stride: Stride, size: f32) {
    let trees = widgets::slide(ui, area.grown(2.0), "whole trees", |scene, alt_texts| {
        whole_trees::draw(scene, area, pair, stride, size, alt_texts)
    });
    for (side, axes) in trees.into_iter().enumerate() {
        let Some(axes) = axes else { continue };
        let name = ["First whole tree", "Second whole tree"][side];
        let response = widgets::sense(ui, axes.area, name, Sense::CLICK, Role::Image, name);
        if response.clicked()
            && let Some(pointer) = response.interact_pointer_pos()
        {
            pair.go_to_node(side, axes.node_at(pointer.x));
            ui.ctx().request_repaint();
        }
    }
}

/// Takes the foot of `area` for the verdict and the counts.
fn summary(ui: &Ui, area: &mut Area, pair: &Pair) {
    let palette = widgets::palette(ui);
    let mut foot = area.cut_bottom(84.0, 6.0);
    let table = foot.cut_right(foot.width * 0.5, 16.0);
    let score = figure::pair::summary(pair, &pair.plain_names());
    let strong = Ink::bold(19.0, palette.ink);
    match figure::pair::explanation(pair) {
        Some(explanation) => {
            let weak = Ink::regular(16.0, palette.muted);
            widgets::draw(ui, foot, |scene| scene.paragraphs(&[&[(&score, weak)], &[(&explanation, strong)]], foot));
            widgets::describe(ui, foot, "verdict", &format!("{score} {explanation}"));
        }
        None => _ = widgets::paragraph(ui, foot.inset(2.0, 4.0), "verdict", &score, strong),
    }
    if !pair.hides_verdict() {
        widgets::draw(ui, table, |scene| figure::pair::counts_table(scene, table, pair, &pair.plain_names(), 16.0));
    }
}
