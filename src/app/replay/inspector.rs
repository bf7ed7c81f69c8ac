//! The card that answers questions: why, the events round the cursor, and the bookmarks.

use super::state::{ReplayView, Tab};
use crate::app::action::{Action, Actions};
use crate::app::player::Transport;
use crate::app::widgets::{self, choice};
use crate::csp::{DirectedArc, Var};
use crate::figure::{Align, Area, Ink};
use crate::problem::Problem;
use crate::replay::{Comparison, Landmark, Moment, Move, Repair, explain, narrate, value_costs};
use crate::study::run::Run;
use crate::trace::{Event, Step, Trace, VarOrder};
use crate::words::{count, list, number};
use egui::{Response, RichText, Role, ScrollArea, Sense, Ui, vec2};

const TEXT: f32 = 15.5;

/// A line that leads to a step: a mark, a text, and the step's number.
fn link_row(ui: &mut Ui, mark: Option<String>, text: &str, step: Step, current: bool) -> Response {
    let (palette, width) = (widgets::palette(ui), ui.available_width() - 8.0);
    // Where room is short, the reason matters more than the number of its step.
    let label = match width {
        330.0.. => format!("step {}", number(step)),
        _ if mark.is_some() => String::new(),
        _ => number(step),
    };
    let mark_ink = Ink::bold(TEXT + 1.0, palette.loss);
    let (indent, tail) = (
        mark.as_ref().map_or(4.0, |mark| (mark_ink.width(mark) + 12.0).clamp(26.0, 90.0)),
        Ink::regular(14.0, palette.choice),
    );
    let (full, room) = (Ink::regular(TEXT, palette.ink), width - indent - tail.width(&label) - 14.0);
    let is_long = full.fitted(text, room).size < 13.0;
    let ink = if is_long { full } else { full.fitted(text, room) };
    let (rect, response) =
        ui.allocate_exact_size(vec2(width.max(1.0), if is_long { 38.0 } else { 22.0 }), Sense::click());
    response.widget_info(|| egui::WidgetInfo::labeled(Role::Link, true, format!("{text}, step {step}")));
    let mut row = widgets::area(rect);
    widgets::draw(ui, row, |scene| {
        if current || response.hovered() || response.has_focus() {
            scene.fill(row, 4.0, palette.wash(palette.choice));
        }
        let place = row.cut_left(indent, 0.0);
        if let Some(value) = &mark {
            let (lead, reach) = (place.centre(), indent / 2.0 - 5.0);
            scene.label(value, place, Align::Centre, mark_ink);
            scene.line(
                [lead.shifted(-reach, 7.0), lead.shifted(reach, -7.0)],
                crate::figure::Pen::new(1.4, palette.loss),
            );
        }
        scene.label(&label, row.cut_right(tail.width(&label) + 4.0, 8.0), Align::Left, tail);
        if is_long { _ = scene.paragraph(text, row, ink) } else { scene.label(text, row, Align::Left, ink) }
    });
    response.on_hover_cursor(egui::CursorIcon::PointingHand)
}

/// What the Why tab is about.
enum Question {
    Lost(Var),
    Choice(Var),
    Returned,
    Nothing,
}

impl ReplayView {
    fn question(&self, moment: &Moment) -> Question {
        match (self.chosen, moment.event) {
            (Some(var), _)
            | (_, Some(Event::Prune { var, .. } | Event::Revise { var, .. } | Event::Wipeout { var })) => {
                Question::Lost(var)
            }
            (_, Some(Event::Assign { var, .. } | Event::Move { var, .. })) => Question::Choice(var),
            (_, Some(Event::Backtrack { .. })) => Question::Returned,
            _ => Question::Nothing,
        }
    }

    pub(super) fn inspector_card(
        &mut self,
        ui: &mut Ui,
        area: Area,
        run: &mut Run,
        moment: &Moment,
        actions: &mut Actions,
    ) {
        let (mut inner, question) = (widgets::card(ui, area, ""), self.question(moment));
        let mut head = inner.cut_top(23.0, 3.0);
        let used = widgets::row_from_right(ui, head, |ui| {
            (ui.spacing_mut().interact_size.y, ui.spacing_mut().button_padding) = (22.0, vec2(6.0, 1.0));
            choice(ui, [(Tab::Why, "Why"), (Tab::Events, "Events"), (Tab::Notes, "Notes")], &mut self.tab);
            if !self.history.is_empty() {
                let back = ui.button(if ui.available_width() < 70.0 { "←" } else { "← Back" });
                back.widget_info(|| egui::WidgetInfo::labeled(Role::Button, true, "← Back"));
                if back.on_hover_text("Back to where you were (Backspace)").clicked() {
                    self.back(run);
                }
            }
            ui.min_rect().width()
        });
        head.cut_right(used, 6.0);
        let name = |var| run.trace.problem.name(var);
        let title = match (self.tab, &question) {
            (Tab::Why, &Question::Lost(var)) if moment.after.is_moved(var) => format!("What does {} break?", name(var)),
            (Tab::Why, &Question::Lost(var)) if moment.after.domain(var).is_empty() => {
                format!("Why is {} empty?", name(var))
            }
            (Tab::Why, &Question::Lost(var)) => format!("What has {} lost?", name(var)),
            (Tab::Why, &Question::Choice(var)) => format!("Why {}?", name(var)),
            (Tab::Why, Question::Returned) => "What comes back?".to_owned(),
            (Tab::Why, _) => "Ask why".to_owned(),
            (Tab::Events, _) => "Events".to_owned(),
            (Tab::Notes, _) => format!("Bookmarks{}", if run.has_unsaved_notes() { " (not saved)" } else { "" }),
        };
        let ink = Ink::bold(15.0, widgets::palette(ui).ink);
        let head = if ink.width(&title) > head.width { inner.cut_top(20.0, 1.0) } else { head };
        widgets::draw(ui, head, |scene| scene.label(&title, head, Align::Left, ink));
        widgets::describe(ui, head, "question", &title);
        let wanted = widgets::within(ui, inner, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            let scroll = ScrollArea::vertical().id_salt(self.tab as u8).auto_shrink(false).min_scrolled_height(0.0);
            let shown = scroll.show(ui, |ui| match (self.tab, question) {
                (Tab::Why, Question::Lost(var)) if moment.after.is_moved(var) => {
                    conflicts_of(ui, &run.trace, moment, var)
                }
                (Tab::Why, Question::Lost(var)) => self.losses(ui, run, moment, var),
                (Tab::Why, Question::Choice(var)) if run.trace.is_local() => why_it_moves(ui, &run.trace, moment, var),
                (Tab::Why, Question::Choice(var)) => {
                    value_order(ui, &run.trace, moment, var);
                    sizes(ui, &run.trace, moment, var)
                }
                (Tab::Why, Question::Returned) => returned(ui, &run.trace.problem, moment),
                (Tab::Why, Question::Nothing) if run.trace.is_local() => {
                    hint(ui, &format!("Click a {} to see which constraints it breaks.", run.trace.problem.noun()))
                }
                (Tab::Why, Question::Nothing) => {
                    let noun = run.trace.problem.noun();
                    hint(
                        ui,
                        &format!("Point at a missing value to see what removed it, or click a {noun} to follow it."),
                    )
                }
                (Tab::Events, _) => events(ui, &run.trace, moment.step(), (inner.height / 30.0) as Step),
                (Tab::Notes, _) => bookmarks(ui, run, actions),
            });
            shown.inner
        });
        if let Some(step) = wanted {
            self.jump(run, Move::To(step));
        }
    }

    fn losses(&mut self, ui: &mut Ui, run: &mut Run, moment: &Moment, var: Var) -> Option<Step> {
        let (board, mut wanted) = (&moment.after, None);
        let explanation = explain(&run.trace, board, var, board.all_values());
        for cause in &explanation.causes {
            let row = link_row(ui, Some(run.trace.problem.value(cause.value)), &cause.text, cause.step, false);
            if (row.hovered() && self.pointed_at == Some(board.step) || row.has_focus()) && board.is_open(var) {
                self.pointed_cause = Some((var, cause.value));
            }
            if row.clicked() {
                wanted = Some(cause.step);
            }
        }
        hint(
            ui,
            &if explanation.causes.is_empty() {
                "Nothing so far.".to_owned()
            } else {
                explanation.blame(&run.trace.problem)
            },
        );
        if self.chosen.is_some() {
            ui.add_space(4.0);
            ui.horizontal_wrapped(|ui| {
                let change = Landmark::ChangeOf(var);
                for (label, movement) in
                    [("Previous change", Move::Previous(change)), ("Next change", Move::Next(change))]
                {
                    if ui.button(label).clicked() {
                        self.transport(run, Transport::Go(movement));
                    }
                }
                if ui.button("Let go").clicked() {
                    self.chosen = None;
                }
            });
        }
        wanted
    }
}

fn bookmarks(ui: &mut Ui, run: &Run, actions: &mut Actions) -> Option<Step> {
    /// Only so many are listed on each side of the cursor.
    const REACH: usize = 50;
    let (bookmarks, step, mut wanted) = (&run.trace.bookmarks, run.step(), None);
    let first = bookmarks.partition_point(|bookmark| bookmark.step < step).saturating_sub(REACH);
    for bookmark in bookmarks[first..].iter().take(2 * REACH) {
        let note: String = bookmark.note.chars().take(200).collect();
        if link_row(ui, None, &note, bookmark.step, bookmark.step == step).clicked() {
            wanted = Some(bookmark.step);
        }
    }
    hint(ui, "B bookmarks a step or edits its note, and N goes to the next.");
    if run.has_unsaved_notes() && ui.button("Save the trace…").clicked() {
        actions.push(Action::Save(None));
    }
    wanted
}

fn hint(ui: &mut Ui, text: &str) -> Option<Step> {
    ui.add_space(2.0);
    ui.label(RichText::new(text).size(TEXT - 0.5).weak());
    None
}

/// The variables that the ordering compared, by how many values they had.
fn sizes(ui: &mut Ui, trace: &Trace, moment: &Moment, var: Var) -> Option<Step> {
    let tries = moment.before.failed_under(moment.before.path.len());
    if tries.first().is_some_and(|first| first.var == var) {
        hint(ui, "It was chosen earlier, and the search stays with it until its values run out.");
        let mut wanted = None;
        for failed in &tries[tries.len().saturating_sub(32)..] {
            let ending = if failed.met_dead_end { "failed" } else { "undone" };
            let text = format!("{ending} after {}", count(failed.nodes, "node"));
            if link_row(ui, Some(trace.problem.value(failed.value)), &text, failed.start, false).clicked() {
                wanted = Some(failed.start);
            }
        }
        return wanted;
    }
    if matches!(moment.event, Some(Event::Assign { steered: true, .. })) {
        hint(ui, "It was chosen by hand, from these:");
    } else if trace.strategy.is_some_and(|strategy| strategy.order == VarOrder::Naive)
        && moment.before.open_vars().next() == Some(var)
    {
        let order = if trace.problem.board().is_some() { "row by row" } else { "in the order of the variables" };
        hint(ui, &format!("It comes first, {order}. Naive ordering ignores these sizes:"));
    }
    let comparison = Comparison::new(trace, &moment.before);
    let distinct: std::collections::BTreeSet<usize> = comparison.sizes.iter().map(|entry| entry.1).collect();
    // Plain backtracking prunes nothing, so what it can count is not what the board shows.
    let unit = if trace.never_prunes() { "legal value" } else { "value" };
    for size in distinct {
        let vars = comparison.sizes.iter().filter(|entry| entry.1 == size).map(|entry| entry.0);
        let text = format!("{}: {}", count(size, unit), list(trace.problem.names(vars)));
        let chosen = widgets::bold(&text).color(widgets::color(widgets::palette(ui).choice));
        ui.label(if size == comparison.size_of(var) { chosen } else { RichText::new(text) }.size(TEXT));
        ui.add_space(3.0);
        if size == comparison.size_of(var) && !comparison.degrees.is_empty() {
            let degrees =
                comparison.degrees.iter().map(|&(var, degree)| format!("{} {degree}", trace.problem.name(var)));
            hint(ui, &format!("Their degrees: {}.", crate::words::join(degrees.take(40), ", ")));
        }
    }
    None
}

/// What LCV compared.
fn value_order(ui: &mut Ui, trace: &Trace, moment: &Moment, var: Var) {
    if trace.strategy.is_some_and(|strategy| strategy.lcv) {
        let costs = value_costs(trace, &moment.before, var)
            .into_iter()
            .map(|(value, cost)| format!("{} → {cost}", trace.problem.value(value)));
        ui.label(
            RichText::new(format!("Values that each would remove: {}", crate::words::join(costs, ", "))).size(TEXT),
        );
        ui.add_space(3.0);
    }
}

fn why_it_moves(ui: &mut Ui, trace: &Trace, moment: &Moment, var: Var) -> Option<Step> {
    if moment.before.is_open(var) {
        return hint(ui, "Each is first placed in turn, where it has the fewest conflicts with those before it.");
    }
    let in_conflict = trace.problem.names(Repair::in_conflict(&trace.network, &moment.before));
    hint(ui, &format!("One in conflict is picked at random. Those were {}.", list(in_conflict)))
}

fn conflicts_of(ui: &mut Ui, trace: &Trace, moment: &Moment, var: Var) -> Option<Step> {
    let with = |arc: DirectedArc| {
        format!(
            "{} with {}",
            trace.problem.constraint(arc.link.constraint),
            list(trace.problem.names(trace.network.partners(arc)))
        )
    };
    let broken = list(trace.network.broken_from(var, |other| moment.after.value(other)).map(with));
    hint(ui, &format!("It breaks {broken}."))
}

/// The prunes that a backtrack undoes.
fn returned(ui: &mut Ui, problem: &Problem, moment: &Moment) -> Option<Step> {
    let undone = &moment.before.trail[moment.after.trail.len()..];
    let mut wanted = None;
    for loss in undone.iter().take(64) {
        if link_row(
            ui,
            None,
            &format!("{} gets back {}", problem.name(loss.var), problem.list(loss.values)),
            loss.step,
            false,
        )
        .clicked()
        {
            wanted = Some(loss.step);
        }
    }
    if undone.is_empty() {
        hint(ui, &format!("Only the {}'s own values: that assignment pruned nothing.", problem.noun()))
    } else {
        wanted
    }
}

fn events(ui: &mut Ui, trace: &Trace, step: Step, rows: Step) -> Option<Step> {
    let rows = rows.clamp(3, 40);
    let mut board = trace.events.seek(step.saturating_sub(rows / 2 + 1));
    let mut wanted = None;
    for event in trace.events.after(board.step).take(rows as usize + 1) {
        let text = narrate(trace, &board, Some(event)).text();
        board.apply(&event);
        if link_row(ui, None, &text, board.step, board.step == step).clicked() {
            wanted = Some(board.step);
        }
    }
    wanted
}
