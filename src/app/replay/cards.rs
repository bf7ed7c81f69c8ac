//! The cards beside the board, and how they share their room.

use super::state::ReplayView;
use crate::app::action::Actions;
use crate::app::settings::Settings;
use crate::app::widgets;
use crate::figure::{Area, Ink, Scene, Tokens, cards, panels, table};
use crate::replay::{ArcRun, BitOperation, Commentary, DomainTable, Moment, Move, Pseudocode};
use crate::study::hindsight::Prospect;
use crate::study::run::Run;
use crate::trace::Trace;
use egui::Ui;

const GAP: f32 = 9.0;

impl ReplayView {
    pub(super) fn cards(
        &mut self,
        ui: &mut Ui,
        mut area: Area,
        run: &mut Run,
        moment: &Moment,
        settings: &mut Settings,
        actions: &mut Actions,
    ) {
        let counts = area.cut_bottom(42.0, GAP - 2.0).inset(11.0, 0.0);
        widgets::draw(ui, counts.grown(2.0), |scene| panels::counts(scene, counts, &run.trace, &moment.after));
        widgets::describe(ui, counts, "counts", &moment.after.counts.to_string());
        let remarks = self.remarks(run);
        if !remarks.is_empty() {
            let inner = widgets::card(ui, area.cut_top(if area.width < 470.0 { 74.0 } else { 58.0 }, GAP), "");
            widgets::paragraph(ui, inner, "remarks", &remarks, Ink::regular(17.0, widgets::palette(ui).hindsight));
        }
        let Commentary { arcs, conflict_sets } = Commentary::at(&run.trace, moment.step());
        if let Some(arcs) = arcs {
            area = self.arc_cards(ui, area, run, moment, &arcs, settings.tree);
            return self.last_row(ui, area, run, moment, settings, actions);
        }
        if run.trace.is_local() {
            let place = area.cut_top(area.height * 0.42, GAP);
            method_card(ui, place, "conflicts", |scene| cards::value_conflicts(scene, place, &run.trace, moment));
            return self.last_row(ui, area, run, moment, settings, actions);
        }
        if let Some(sets) = conflict_sets {
            let place = area.cut_top(78.0, GAP);
            method_card(ui, place, "sets", |scene| cards::conflict_sets(scene, place, &run.trace, moment, &sets));
        } else if *settings.table_for(&run.trace.problem) && DomainTable::suits(run.trace.csp()) {
            let share = match [settings.tree, settings.why, settings.algorithm || settings.bitset] {
                [false, false, false] => 1.0,
                [true, true, true] => 0.3,
                _ => 0.5,
            };
            table_card(ui, area.cut_top((area.height * share).max(128.0), GAP), &run.trace, moment);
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
            self.tree_card(ui, area, run, moment);
        }
        if settings.bitset {
            let height = if settings.algorithm { (column.height * 0.36).clamp(104.0, 150.0) } else { column.height };
            bitset_card(ui, column.cut_bottom(height, GAP), &run.trace, moment);
        }
        if settings.algorithm {
            algorithm_card(ui, column, &run.trace, moment);
        }
        if let Some(why) = why {
            self.inspector_card(ui, why, run, moment, actions);
        }
    }

    /// Between arcs, the tree takes the place of the supports. Gives the room that is left.
    fn arc_cards(
        &mut self,
        ui: &mut Ui,
        mut area: Area,
        run: &mut Run,
        moment: &Moment,
        arcs: &ArcRun,
        has_tree: bool,
    ) -> Area {
        let (top, taken) = (
            area.cut_top(if area.height > 400.0 { 96.0 } else { 66.0 }, GAP),
            moment.event.and_then(|event| event.arc()),
        );
        method_card(ui, top, "queue", |scene| cards::queue(scene, top, &run.trace, taken, arcs));
        let mut row = area.cut_top(area.height * 0.47, GAP);
        let left = row.cut_left(row.width * 0.42, GAP);
        method_card(ui, row, "arcs", |scene| cards::table(scene, row, &run.trace, arcs));
        if has_tree && taken.is_none() && moment.after.counts.nodes > 0 {
            self.tree_card(ui, left, run, moment);
        } else {
            method_card(ui, left, "supports", |scene| cards::supports(scene, left, &run.trace, moment));
        }
        area
    }

    /// The inspector and the algorithm, under a method's own cards.
    fn last_row(
        &mut self,
        ui: &mut Ui,
        area: Area,
        run: &mut Run,
        moment: &Moment,
        settings: &Settings,
        actions: &mut Actions,
    ) {
        let [left, right] = if settings.why && settings.algorithm { area.halves(GAP) } else { [area; 2] };
        if settings.algorithm {
            algorithm_card(ui, right, &run.trace, moment);
        }
        if settings.why {
            self.inspector_card(ui, left, run, moment, actions);
        }
    }

    fn tree_card(&mut self, ui: &mut Ui, area: Area, run: &mut Run, moment: &Moment) {
        let (inner, layout) = (widgets::card(ui, area, "Search tree"), self.tree.layout(&run.trace, moment));
        let hopeless = self.insight.as_ref().and_then(|(_, insight)| match insight.prospect {
            Prospect::HopelessFrom(index) => Some(moment.after.path[index].step),
            _ => None,
        });
        if moment.after.counts.nodes == 0 {
            let hint = "It grows here from the first assignment. Press → or a clicker to step, and Space to play.";
            widgets::paragraph(ui, inner.inset(0.0, 4.0), "hint", hint, Ink::regular(16.0, widgets::palette(ui).muted));
        } else if let Some(step) =
            self.tree.show(ui, inner, &run.trace.problem, &layout, layout.fitting_scale(inner), hopeless)
        {
            self.jump(run, Move::To(step));
        }
    }
}

fn method_card(ui: &Ui, area: Area, key: &str, draw: impl FnOnce(&mut Scene) -> String) {
    widgets::describe(ui, area, key, &widgets::draw(ui, area.grown(1.0), draw));
}

fn algorithm_card(ui: &Ui, area: Area, trace: &Trace, moment: &Moment) {
    let (inner, code) = (widgets::card(ui, area, "Algorithm"), Pseudocode::at(trace, moment));
    widgets::draw(ui, inner.grown(5.0), |scene| panels::pseudocode(scene, inner, &code));
    let lit = code.lines.iter().filter(|line| line.1).map(|line| line.0.trim());
    widgets::describe(ui, inner, "algorithm", &format!("Algorithm, at: {}", crate::words::join(lit, "; ")));
}

fn table_card(ui: &Ui, area: Area, trace: &Trace, moment: &Moment) {
    let (mut inner, table) = (widgets::card(ui, area, ""), DomainTable::of_path(trace, &moment.after));
    let head = inner.cut_top(20.0, 2.0);
    let title = match (table::rows_within(inner.height), table.rows.len()) {
        (shown, all) if shown < all => format!("Domains after each assignment: the last {shown} rows of {all}"),
        _ => "Domains after each assignment".to_owned(),
    };
    widgets::paragraph(ui, head, "table title", &title, Ink::bold(15.0, widgets::palette(ui).ink));
    widgets::draw(ui, inner.grown(4.0), |scene| table::draw(scene, inner, trace, &table));
    if let Some(row) = table.rows.last() {
        let separator = if trace.problem.board().is_some() { "" } else { "/" };
        let entries =
            crate::words::join(row.entries.iter().map(|entry| entry.text(&trace.problem, separator, "empty")), " ");
        widgets::describe(ui, inner, "table", &format!("Domains after {}: {entries}", row.label));
    }
}

fn bitset_card(ui: &Ui, area: Area, trace: &Trace, moment: &Moment) {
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
    let inner = widgets::card(ui, area, &format!("Bitset of {}", trace.problem.name(operation.var)));
    widgets::draw(ui, inner.grown(2.0), |scene| {
        panels::bit_operation(scene, inner, &Tokens::of(&trace.problem), &operation)
    });
    widgets::describe(
        ui,
        inner,
        "bitset",
        &format!("Bitset: {:?} {} gives {:?}", operation.before, operation.label, operation.after),
    );
}
