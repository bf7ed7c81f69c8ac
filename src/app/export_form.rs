//! Choosing how to export what is on screen.

use super::saving::Saving;
use super::settings::Settings;
use super::shown::Shown;
use super::widgets::{DialogOutcome, buttons, choice, form_row, number_field};
use crate::compare::pair::{Pair, Tie};
use crate::export::{Export, ExportSubject, FileKind, PictureOptions, Request, Selection, ViewSettings, puzzle_page};
use crate::figure::{Drawing, Palette};
use crate::lesson::Lesson;
use crate::replay::first_arcs_end;
use crate::trace::Step;
use egui::{Grid, RichText, Ui};
use std::ops::RangeInclusive;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Extent {
    AsShown,
    Range,
    Bookmarks,
    Table,
}

pub struct ExportForm {
    shown: Shown,
    screen: ViewSettings,
    extent: Extent,
    /// In steps, or for two runs that are tied by node, in nodes. It lies within 0 and `last`.
    range: [Step; 2],
    last: Step,
    picture: PictureOptions,
    with_notes: bool,
    with_ink: bool,
}

impl ExportForm {
    pub fn new(shown: Shown, screen: ViewSettings, settings: &Settings) -> Self {
        let (now, last) = match &shown {
            Shown::Run(run) => (run.step(), run.trace.steps()),
            Shown::Pair(pair) => (pair.furthest() as Step, pair.last_stop() as Step),
            _ => (0, 0),
        };
        // The editor never shows a board as its graph.
        let drawing = if matches!(shown, Shown::Puzzle { .. }) { Drawing::Usual } else { settings.drawing };
        let range = if last <= 200 { [0, last] } else { [now, last.min(now + 50)] };
        let picture = PictureOptions {
            drawing,
            shows_bits: settings.bits,
            stride: settings.stride,
            ..PictureOptions::new(FileKind::Png)
        };
        Self { shown, screen, extent: Extent::AsShown, range, last, picture, with_notes: false, with_ink: true }
    }

    fn screen(&self) -> ViewSettings {
        let ink = if self.with_ink { self.screen.ink.clone() } else { Vec::new() };
        ViewSettings { ink, ..self.screen.clone() }
    }

    fn range(&self) -> RangeInclusive<Step> {
        let [from, to] = self.range;
        from.min(to)..=from.max(to)
    }

    fn request(&self, step: Step) -> Request {
        let selection = match self.extent {
            Extent::AsShown => Selection::Steps(step..=step),
            Extent::Range | Extent::Table => Selection::Steps(self.range()),
            Extent::Bookmarks => Selection::Bookmarks,
        };
        Request { picture: self.picture, selection }
    }

    fn problem(&self) -> Option<String> {
        match &self.shown {
            Shown::Run(run) => self.request(run.step()).check(&run.trace).err(),
            Shown::Plot(Err(refusal)) => Some(refusal.clone()),
            _ if self.extent == Extent::Range => {
                let (first, last) = self.range().into_inner();
                self.picture.kind.check_count(u64::from(last - first) + 1, "frames", first.into()).err()
            }
            _ => None,
        }
    }

    pub fn show(&mut self, ui: &mut Ui) -> DialogOutcome {
        ui.heading(match self.shown {
            Shown::Run(_) => "Export",
            Shown::Pair(_) => "Export the two runs",
            Shown::Puzzle { .. } | Shown::FaultyText(_) => "Export the problem",
            Shown::Plot(_) => "Export the plot",
            Shown::Lesson(..) => "Export the lesson as slides",
        });
        Grid::new("export").spacing([16.0, 10.0]).show(ui, |ui| {
            self.ask_extent(ui);
            self.ask_picture(ui);
        });
        let problem = self.problem().map(|problem| format!("Not possible: {problem}."));
        ui.label(RichText::new(problem.as_deref().unwrap_or_default()).weak());
        buttons(ui, "Export…", problem.is_none(), &[])
    }

    fn ask_extent(&mut self, ui: &mut Ui) {
        let range = (Extent::Range, "A range");
        let (extents, unit): (&[_], _) = match &self.shown {
            Shown::Run(run) => {
                let marks = (Extent::Bookmarks, "The bookmarks");
                let table = (
                    Extent::Table,
                    if run.trace.arc_rule().is_some() {
                        "Table of arcs"
                    } else if run.trace.is_local() {
                        "Table of moves"
                    } else {
                        "Table of domains"
                    },
                );
                (&[(Extent::AsShown, "This step"), range, marks, table], "Steps")
            }
            Shown::Pair(pair) => {
                (&[(Extent::AsShown, "As on screen"), range], if pair.tie == Tie::ByEvent { "Steps" } else { "Nodes" })
            }
            _ => return,
        };
        let was_table = self.extent == Extent::Table;
        form_row(ui, "What", |ui| choice(ui, extents.iter().copied(), &mut self.extent));
        // A table of arcs is first offered as courses print it, without the search that follows.
        if self.extent == Extent::Table
            && !was_table
            && let Shown::Run(run) = &self.shown
            && run.trace.arc_rule().is_some()
        {
            self.range = [0, first_arcs_end(&run.trace)];
        }
        if matches!(self.extent, Extent::Range | Extent::Table) {
            form_row(ui, unit, |ui| {
                number_field(ui, "from", &mut self.range[0], 0..=self.last);
                number_field(ui, "to", &mut self.range[1], 0..=self.last);
            });
        }
    }

    fn ask_picture(&mut self, ui: &mut Ui) {
        let PictureOptions { kind, subject, palette, .. } = &mut self.picture;
        let kinds: &[_] = match self.extent {
            _ if matches!(self.shown, Shown::Lesson(..)) => &[(FileKind::Pdf, "PDF"), (FileKind::Html, "Web page")],
            Extent::AsShown => &[(FileKind::Png, "PNG"), (FileKind::Svg, "SVG"), (FileKind::Pdf, "PDF")],
            Extent::Table => &[(FileKind::Markdown, "Markdown"), (FileKind::Latex, "LaTeX"), (FileKind::Csv, "CSV")],
            _ => &[(FileKind::Pdf, "PDF"), (FileKind::Gif, "Animated GIF"), (FileKind::Html, "Web page")],
        };
        if !kinds.iter().any(|offered| offered.0 == *kind) {
            *kind = kinds[0].0;
        }
        form_row(ui, "Format", |ui| choice(ui, kinds.iter().copied(), kind));
        let labels = match self.shown {
            _ if self.extent == Extent::Table => return,
            Shown::Plot(_) => return,
            Shown::Run(_) => Some(["Board and sentence", "Board alone", "Search tree"]),
            Shown::Pair(_) => Some(["Everything", "Boards", "Search trees"]),
            Shown::Puzzle { .. } | Shown::FaultyText(_) => None,
            Shown::Lesson(..) if *kind == FileKind::Html => {
                self.with_notes = false;
                None
            }
            Shown::Lesson(..) => {
                form_row(ui, "For", |ui| {
                    choice(ui, [(false, "The class"), (true, "The speaker, with notes")], &mut self.with_notes)
                });
                None
            }
        };
        if let Some(labels) = labels {
            let subjects = [ExportSubject::Slide, ExportSubject::Board, ExportSubject::Tree].into_iter().zip(labels);
            form_row(ui, "Showing", |ui| choice(ui, subjects, subject));
        }
        // A web page is light or dark as its reader prefers.
        if *kind == FileKind::Html {
            return;
        }
        if !self.screen.ink.is_empty() {
            form_row(ui, "Pen", |ui| choice(ui, [(true, "With the ink"), (false, "Without it")], &mut self.with_ink));
        }
        let styles = [(Palette::LIGHT, "Light"), (Palette::DARK, "Dark"), (Palette::PRINT, "Black and white")];
        form_row(ui, "Style", |ui| choice(ui, styles, palette));
    }

    pub fn saving(&self) -> Result<Box<Saving>, String> {
        let mut stem = self.shown.stem();
        let PictureOptions { kind, .. } = self.picture;
        let export = match &self.shown {
            Shown::Run(run) => {
                if self.extent == Extent::AsShown {
                    stem += &format!("-{}", run.step());
                }
                Export::as_on_screen(run.trace.clone(), self.request(run.step()), self.screen())?
            }
            Shown::Pair(pair) => {
                let (first, last) = self.range().into_inner();
                let stops = (self.extent == Extent::Range).then_some(first.into()..=last.into());
                Export::of_pair_on_screen(Pair::clone(pair), stops, self.picture, self.screen())?
            }
            Shown::Puzzle { problem, title, .. } => Export::of_page(kind, puzzle_page(problem, title, self.picture)),
            Shown::FaultyText(_) => return Err("the text has a mistake".to_owned()),
            Shown::Lesson(lesson) => {
                stem += if self.with_notes { "-notes" } else { "" };
                Export::of_lesson(Lesson::clone(lesson), 0..=u64::MAX, self.picture, self.with_notes)?
            }
            Shown::Plot(page) => Export::of_page(kind, page.clone()?),
        };
        Ok(Saving::export(&stem, export))
    }
}
