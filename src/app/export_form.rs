//! Choosing what to export.

use super::action::Action;
use super::dialogs::{Answer, buttons};
use super::notice::Notice;
use super::run::Run;
use super::saving::{Payload, Saving, stem};
use super::widgets::{choice, form_row, number_field};
use crate::figure::Palette;
use crate::figure::export::{Export, FileKind, Request, Selection, Subject, Worksheets};
use crate::solver::record;
use crate::trace::{Step, Strategy, Trace};
use egui::{Grid, RichText, Ui};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Extent {
    Step,
    Range,
    Bookmarks,
    Table,
}

pub struct ExportForm {
    extent: Extent,
    step: Step,
    range: [Step; 2],
    kind: FileKind,
    subject: Subject,
    palette: Palette,
}

impl ExportForm {
    pub fn new(run: &Run) -> Self {
        let (step, steps) = (run.step(), run.trace.steps());
        let range = if steps <= 200 { [0, steps] } else { [step, steps.min(step + 50)] };
        Self {
            extent: Extent::Step,
            step,
            range,
            kind: FileKind::Png,
            subject: Subject::Slide,
            palette: Palette::LIGHT,
        }
    }

    fn request(&self) -> Request {
        let [from, to] = self.range;
        let selection = match self.extent {
            Extent::Step => Selection::Steps(self.step..=self.step),
            Extent::Range | Extent::Table => Selection::Steps(from.min(to)..=from.max(to)),
            Extent::Bookmarks => Selection::Bookmarks,
        };
        Request { kind: self.kind, selection, subject: self.subject, palette: self.palette }
    }

    pub fn show(&mut self, ui: &mut Ui, trace: &Trace) -> Answer {
        ui.heading("Export");
        Grid::new("export").spacing([16.0, 10.0]).show(ui, |ui| {
            let extents = [
                (Extent::Step, "This step"),
                (Extent::Range, "A range"),
                (Extent::Bookmarks, "The bookmarks"),
                (Extent::Table, "Table of domains"),
            ];
            form_row(ui, "What", |ui| choice(ui, extents, &mut self.extent));
            if matches!(self.extent, Extent::Range | Extent::Table) {
                form_row(ui, "Steps", |ui| {
                    number_field(ui, "from", &mut self.range[0], 0..=trace.steps());
                    number_field(ui, "to", &mut self.range[1], 0..=trace.steps());
                });
            }
            let kinds: &[_] = match self.extent {
                Extent::Step => &[(FileKind::Png, "PNG"), (FileKind::Svg, "SVG"), (FileKind::Pdf, "PDF")],
                Extent::Table => {
                    &[(FileKind::Markdown, "Markdown"), (FileKind::Latex, "LaTeX"), (FileKind::Csv, "CSV")]
                }
                _ => &[(FileKind::Pdf, "PDF"), (FileKind::Gif, "Animated GIF")],
            };
            if !kinds.iter().any(|kind| kind.0 == self.kind) {
                self.kind = kinds[0].0;
            }
            form_row(ui, "Format", |ui| choice(ui, kinds.iter().copied(), &mut self.kind));
            if self.extent != Extent::Table {
                let subjects = [
                    (Subject::Slide, "Board and sentence"),
                    (Subject::Board, "Board alone"),
                    (Subject::Tree, "Search tree"),
                ];
                form_row(ui, "Showing", |ui| choice(ui, subjects, &mut self.subject));
                let styles = [(Palette::LIGHT, "Light"), (Palette::DARK, "Dark"), (Palette::PRINT, "Black and white")];
                form_row(ui, "Style", |ui| choice(ui, styles, &mut self.palette));
            }
        });
        let problem = self.request().check(trace).err();
        ui.label(
            RichText::new(problem.as_ref().map_or(String::new(), |problem| format!("Not possible: {problem}."))).weak(),
        );
        buttons(ui, "Export…", problem.is_none(), None)
    }

    pub fn action(&self, trace: &Trace) -> Action {
        let step = if self.extent == Extent::Step { format!("-{}", self.step) } else { String::new() };
        match Export::new(trace.clone(), self.request()) {
            Ok(export) => Action::Save(Saving::new(
                format!("{}{step}.{}", stem(trace), self.kind.extension()),
                Payload::Export(Box::new(export)),
            )),
            Err(cause) => Action::Tell(Notice::error(format!("Nothing was exported: {cause}."))),
        }
    }
}

/// Saves a handout, and then its key. They come from a fresh run, as a fork or a log is no answer key.
pub fn worksheet(run: &Run, strategy: Strategy) -> Action {
    let (trace, mut sheets) = (record(run.trace.puzzle.clone(), strategy, Worksheets::EVENTS), Worksheets::default());
    let made =
        sheets.add(&trace, run.trace.title.as_deref().unwrap_or("Futoshiki worksheet")).and_then(|()| sheets.finish());
    match made {
        Ok([handout, key]) => {
            let saving =
                |part: &str, bytes| Saving::new(format!("{}-{part}.pdf", stem(&run.trace)), Payload::Bytes(bytes));
            let mut first = saving("worksheet", handout);
            first.after = Some(Box::new(Action::Save(saving("key", key))));
            Action::Save(first)
        }
        Err(cause) => Action::Tell(Notice::error(format!("There is no worksheet for this: {cause}."))),
    }
}
