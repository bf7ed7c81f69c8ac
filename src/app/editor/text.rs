//! Editing a typed problem: the text on one side, and its graph on the other.

use super::as_read::AsRead;
use super::common::{self, UNSAVED};
use crate::app::action::{Action, Actions};
use crate::app::widgets::{self, BoardInput, BoardWidget};
use crate::deadline::Deadline;
use crate::editing::draft::Draft;
use crate::editing::solution_counter::SolutionCounter;
use crate::figure::font::Face;
use crate::figure::{Area, BoardLook, Ink};
use crate::problem::Problem;
use crate::workspace::document::Document;
use egui::text::{LayoutJob, TextFormat};
use egui::{FontId, Grid, Popup, RichText, ScrollArea, TextBuffer, TextEdit, Ui};

const SIZE: f32 = 17.0;
/// egui lays out the whole text in each frame that changes it.
const LONGEST_EDITED: usize = 200_000;

const STATEMENTS: [(&str, &str); 9] = [
    ("A, B, C in 1..4", "declares variables, in order"),
    ("WA, NT in {red, green}", "values may be words"),
    ("A < B;  |A - C| != 1", "a constraint each"),
    ("A = 1 -> B + C > 4 or B = 2", "also and, not, *, /, %, min, max"),
    ("alldiff(A, B, C)", "all differ"),
    ("(A, B) in {(1, 2), (2, 3)}", "a table"),
    ("late: A > 2", "a label"),
    ("given A = 1", "assigned from the start"),
    ("title …    # a comment", ""),
];

pub struct TextEditor {
    counter: Option<SolutionCounter>,
    stage: BoardWidget,
    /// Whether the list of what was read stands in place of the graph.
    shows_list: bool,
    as_read: Option<AsRead>,
}

impl TextEditor {
    pub fn new() -> Self {
        Self { counter: None, stage: BoardWidget::for_editing(), shows_list: false, as_read: None }
    }

    /// Returns whether the count is still under way.
    pub fn work(&mut self, problem: &Problem, deadline: Deadline) -> bool {
        let counter = match &mut self.counter {
            Some(counter) if counter.is_of(problem) => counter,
            other => other.insert(SolutionCounter::new(problem)),
        };
        deadline.until(|| {
            if counter.has_nothing_to_do() {
                Some(())
            } else {
                counter.advance();
                None
            }
        });
        !counter.has_nothing_to_do()
    }

    pub fn show(&mut self, ui: &mut Ui, area: Area, document: &mut Document, actions: &mut Actions) {
        let [mut area, side] = common::split(area, (area.width * 0.46).clamp(330.0, 640.0));
        let list = if area.width < 240.0 { "List" } else { "How it was read" };
        widgets::row(ui, area.cut_top(28.0, 4.0), |ui| {
            widgets::choice(ui, [(false, "Graph"), (true, list)], &mut self.shows_list);
        });
        if self.shows_list && document.draft.has_been_read() {
            let problem = document.draft.problem();
            if self.as_read.as_ref().is_some_and(|list| !list.is_of(problem)) {
                self.as_read = None;
            }
            self.as_read.get_or_insert_with(|| AsRead::new(problem)).show(ui, area);
        } else {
            self.graph(ui, area, &mut document.draft);
        }
        let mut inner = widgets::card(ui, side, "").inset(2.0, 4.0);
        self.verdict(ui, inner.cut_top(88.0, 2.0), &document.draft);
        // In a small window the text needs the room, so the buttons under it go into a menu.
        let is_cramped = inner.width < 345.0 || inner.height < 260.0;
        widgets::rows_on_top(ui, &mut inner, 28.0, 8.0, |ui| {
            common::replay_and_undo(ui, &mut document.draft, actions);
            widgets::sticky_menu(&ui.button("How to write"), help);
            if is_cramped {
                Popup::menu(&ui.button("Save or start anew")).show(|ui| save_or_start_anew(ui, document, actions));
            }
        });
        if !is_cramped {
            widgets::within(ui, inner.cut_bottom(92.0, 8.0), |ui| save_or_start_anew(ui, document, actions));
        }
        widgets::within(ui, inner, |ui| field(ui, inner, &mut document.draft));
    }

    fn graph(&mut self, ui: &Ui, mut area: Area, draft: &mut Draft) {
        if !draft.has_been_read() {
            let ink = Ink::regular(20.0, widgets::palette(ui).muted);
            widgets::paragraph(
                ui,
                area.inset(10.0, 20.0),
                "remark",
                "The graph appears once the text has no mistake.",
                ink,
            );
            return;
        }
        let remark = match draft.problem() {
            _ if draft.mistake().is_some() => "This is the problem as it last stood with no mistake.",
            Problem::Typed(_) => "Drag a node to place it. Its place goes into the text.",
            _ => "Change the text, and it becomes a typed problem with a graph.",
        };
        widgets::paragraph(
            ui,
            area.cut_bottom(20.0, 2.0),
            "remark",
            remark,
            Ink::regular(15.0, widgets::palette(ui).muted),
        );
        let (stage, inputs) = self.stage.interact(ui, area, draft.problem());
        self.stage.paint(ui, &stage, draft.problem(), BoardLook::of_problem(draft.problem()));
        for input in inputs {
            if let BoardInput::Moved(places) = input
                && let Some(typed) = draft.problem().typed()
                && draft.mistake().is_none()
            {
                draft.set_text(typed.text_with_places(&places));
            }
        }
    }

    fn verdict(&self, ui: &Ui, mut area: Area, draft: &Draft) {
        let palette = widgets::palette(ui);
        let problem = draft.problem();
        let counter = self.counter.as_ref().filter(|counter| counter.is_of(problem));
        let notes = problem
            .typed()
            .iter()
            .flat_map(|typed| &typed.notes)
            .map(|note| format!(" Note: {note}."))
            .collect::<String>();
        let cause = problem.flaw().or_else(|| counter?.contradiction());
        let usual = cause.map_or_else(|| problem.summary(), |flaw| format!("Because {flaw}")) + "." + &notes;
        let (headline, detail, color) = match (draft.mistake(), counter) {
            (Some(mistake), _) => (
                "A mistake".to_owned(),
                format!("{}{mistake}.", if mistake.line.is_some() { "In " } else { "" }),
                palette.loss,
            ),
            (_, Some(counter)) if counter.found > 0 => (counter.headline(), usual, palette.gain),
            (_, Some(counter)) if counter.is_over() => (counter.headline(), usual, palette.loss),
            _ => ("Counting…".to_owned(), usual, palette.muted),
        };
        widgets::paragraph(ui, area.cut_top(34.0, 0.0), "count", &headline, Ink::bold(26.0, color));
        widgets::paragraph(ui, area, "detail", &detail, Ink::regular(17.0, palette.ink));
    }
}

fn save_or_start_anew(ui: &mut Ui, document: &Document, actions: &mut Actions) {
    ui.spacing_mut().item_spacing.y = 5.0;
    ui.horizontal(|ui| {
        if ui
            .button("Save…")
            .on_hover_text(if document.draft.is_unsaved() { UNSAVED } else { "As a .csp file" })
            .clicked()
        {
            actions.push(Action::Save(None));
        }
        ui.label(
            RichText::new(if document.draft.is_unsaved() { "Not saved to a file, but kept here." } else { "" }).weak(),
        );
    });
    ui.horizontal(|ui| {
        common::start_typing(ui, actions);
        common::take_open(ui, document, actions);
    });
    common::start_anew(ui, actions);
}

fn help(ui: &mut Ui) {
    Grid::new("statements").spacing([18.0, 5.0]).show(ui, |ui| {
        for (example, meaning) in STATEMENTS {
            ui.label(RichText::new(example).monospace());
            ui.label(meaning);
            ui.end_row();
        }
    });
}

/// Comments are faint. The line with the mistake has a wash, and is underlined from the mistake on.
fn coloured(ui: &Ui, text: &str, mistake: Option<(usize, usize)>) -> LayoutJob {
    let palette = widgets::palette(ui);
    let mut job = LayoutJob::default();
    let plain = TextFormat::simple(FontId::new(SIZE, widgets::family(Face::Mono)), widgets::color(palette.ink));
    for (number, line) in (1..).zip(text.split_inclusive('\n')) {
        match mistake.filter(|mistake| mistake.0 == number) {
            Some((_, column)) => {
                let washed = TextFormat { background: widgets::color(palette.wash(palette.loss)), ..plain.clone() };
                let (before, after) =
                    line.split_at(line.char_indices().nth(column - 1).map_or(line.len(), |entry| entry.0));
                job.append(before, 0.0, washed.clone());
                job.append(
                    after,
                    0.0,
                    TextFormat { underline: egui::Stroke::new(2.0, widgets::color(palette.loss)), ..washed },
                );
            }
            None if line.trim_start().starts_with('#') => {
                job.append(line, 0.0, TextFormat { color: widgets::color(palette.muted), ..plain.clone() });
            }
            None => job.append(line, 0.0, plain.clone()),
        }
    }
    if text.is_empty() {
        job.append("", 0.0, plain);
    }
    job
}

fn field(ui: &mut Ui, area: Area, draft: &mut Draft) {
    let Some(mut text) = draft.text().filter(|text| text.len() <= LONGEST_EDITED).map(str::to_owned) else {
        ui.label("This text is too long to edit here. Save it, and use a text editor.");
        return;
    };
    let mistake = draft.mistake().and_then(|mistake| Some((mistake.line?, mistake.column.unwrap_or(1).max(1))));
    let mut layouter = |ui: &Ui, text: &dyn TextBuffer, width: f32| {
        let mut job = coloured(ui, text.as_str(), mistake);
        job.wrap.max_width = width;
        ui.fonts_mut(|fonts| fonts.layout_job(job))
    };
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        let field = TextEdit::multiline(&mut text).layouter(&mut layouter).desired_width(f32::INFINITY);
        let response = ui.add(field.min_size(egui::vec2(0.0, area.height)).margin(6));
        ui.ctx().accesskit_node_builder(response.id, |node| node.set_label("The problem's text"));
        if response.changed() {
            draft.type_text(text);
            ui.ctx().request_repaint();
        }
    });
}
