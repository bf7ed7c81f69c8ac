//! Adding pages of a PDF to the lesson: asking which, and then drawing one page in each frame.

use super::pdf_page;
use crate::app::action::{Action, Actions, Notice};
use crate::app::widgets;
use crate::files::MOST_STOPS;
use crate::input::printable;
use crate::lesson::slide_text::SlideText;
use crate::lesson::{OpenLesson, Stop};
use crate::words::count;
use egui::Ui;
use hayro::hayro_syntax::{LoadPdfError, Pdf};

pub struct PdfImport {
    name: String,
    pdf: Pdf,
    /// The pages that are wanted, counting from 1.
    first: usize,
    last: usize,
    /// The pages so far, once they have been asked for.
    drawn: Option<Vec<Stop>>,
}

impl PdfImport {
    pub fn new(name: &str, bytes: Vec<u8>) -> Result<Self, String> {
        let pdf = Pdf::new(bytes).map_err(|error| match error {
            LoadPdfError::Decryption(_) => "the PDF needs a password",
            LoadPdfError::Invalid => "the PDF is damaged",
        })?;
        if pdf.pages().is_empty() {
            return Err("the PDF has no page".to_owned());
        }
        let name = printable(name.rsplit(['/', '\\']).next().unwrap_or(name)).chars().take(40).collect();
        Ok(Self { name, pdf, first: 1, last: 1, drawn: None })
    }

    /// Returns whether it is over.
    pub fn show(&mut self, ui: &mut Ui, open_lesson: &mut OpenLesson, actions: &mut Actions) -> bool {
        if self.drawn.is_none() {
            self.ask(ui);
        } else {
            ui.label(format!("Drawing the pages of {}…", self.name));
        }
        if ui.button("Cancel").clicked() {
            return true;
        }
        if self.drawn.is_some() {
            ui.ctx().request_repaint();
        }
        self.advance(open_lesson).unwrap_or_else(|cause| {
            actions.push(Action::Tell(Notice::error(format!("Not added: {cause}."))));
            true
        })
    }

    fn ask(&mut self, ui: &mut Ui) {
        let pages = self.pdf.pages().len();
        ui.label(widgets::bold(format!("{} has {}.", self.name, count(pages, "page"))));
        widgets::number_field(ui, "From page", &mut self.first, 1..=pages);
        let most = pages.min(self.first + MOST_STOPS - 1);
        self.last = self.last.clamp(self.first, most);
        widgets::number_field(ui, "to page", &mut self.last, self.first..=most);
        if widgets::primary(ui, &format!("Add {}", count(self.last + 1 - self.first, "page"))) {
            self.drawn = Some(Vec::new());
        }
    }

    /// Returns whether the pages are in the lesson.
    fn advance(&mut self, open_lesson: &mut OpenLesson) -> Result<bool, String> {
        let Some(drawn) = &mut self.drawn else { return Ok(false) };
        let number = self.first + drawn.len();
        if number > self.last {
            return open_lesson.add_all(std::mem::take(drawn)).map(|()| true);
        }
        let picture = pdf_page::as_picture(&self.pdf.pages()[number - 1]);
        drawn
            .push(Stop::without_run(picture.map_err(|cause| format!("page {number}: {cause}"))?, SlideText::default()));
        Ok(false)
    }
}
