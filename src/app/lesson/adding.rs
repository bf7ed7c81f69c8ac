//! Adding slides of text and pictures to the lesson.

use crate::app::action::ViewName;
use crate::app::platform::InputFile;
use crate::app::state::App;
use crate::input::{InputError, printable};
use crate::lesson::slide_text::SlideText;
use crate::lesson::{Image, Lesson, OpenLesson, Stop, StopView};
use std::io::Read;

const MOST_FILE_BYTES: usize = 100 << 20;
const FIRST_TEXT: &str = "# Heading\n\n- A first point\n- A second point, which comes with a click";

/// Whether a file that is opened in the Lesson view is meant to become a stop.
pub fn is_for_a_slide(file: &InputFile) -> bool {
    let name = file.name.to_lowercase();
    [".png", ".jpg", ".jpeg", ".pdf"].iter().any(|ending| name.ends_with(ending))
}

fn bytes_of(file: &mut InputFile) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    let read = file.open().and_then(|source| source.take(MOST_FILE_BYTES as u64 + 1).read_to_end(&mut bytes));
    read.map_err(|error| InputError::from(error).cause)?;
    if bytes.len() > MOST_FILE_BYTES {
        return Err("a picture or a PDF is at most 100 MB".to_owned());
    }
    Ok(bytes)
}

impl App {
    /// The lesson that is open, or else a new one.
    pub(super) fn lesson_to_add_to(&mut self) -> &mut OpenLesson {
        let fresh = || OpenLesson::new(Lesson { title: "My lesson".to_owned(), stops: Vec::new() }, None);
        self.document.open_lesson.get_or_insert_with(fresh)
    }

    pub(in crate::app) fn add_text(&mut self) -> Result<(), String> {
        self.lesson_to_add_to().add(Stop::without_run(StopView::Text, SlideText::new(FIRST_TEXT.to_owned())))?;
        self.show(ViewName::Lesson);
        self.views.lesson.has_new_text = true;
        Ok(())
    }

    /// A picture becomes a stop at once. For a PDF, the editor asks which pages.
    pub(in crate::app) fn add_pictures(&mut self, files: Vec<InputFile>) -> Result<(), String> {
        for mut file in files {
            self.add_picture(&mut file).map_err(|cause| format!("{} is not added: {cause}.", printable(&file.name)))?;
        }
        Ok(())
    }

    fn add_picture(&mut self, file: &mut InputFile) -> Result<(), String> {
        let bytes = bytes_of(file)?;
        if bytes.starts_with(b"%PDF") {
            return self.ask_for_pages(&file.name, bytes);
        }
        let picture = StopView::Picture { description: String::new(), data: Image::read(bytes)? };
        self.lesson_to_add_to().add(Stop::without_run(picture, SlideText::default()))
    }

    #[cfg(not(target_arch = "wasm32"))]
    fn ask_for_pages(&mut self, name: &str, bytes: Vec<u8>) -> Result<(), String> {
        self.views.lesson.pdf_import = Some(super::pdf_import::PdfImport::new(name, bytes)?);
        Ok(())
    }

    #[cfg(target_arch = "wasm32")]
    fn ask_for_pages(&mut self, _: &str, _: Vec<u8>) -> Result<(), String> {
        Err("only the desktop program takes pages from a PDF; a lesson that has them opens here too".to_owned())
    }
}
