//! Making slides of text, pictures, a PDF's pages and a log.

use super::*;
use crate::slides::{every_kind_of_slide, exported, png_of};
use futoshiki_tracer::internals::export::FileKind;

fn with_a_lesson() -> Window {
    let mut window = Window::new();
    window.press_with(Modifiers::SHIFT, Key::L).click("Back to the lesson");
    window
}

#[test]
fn text_is_typed_in_the_window_and_outlives_a_kill() {
    let mut window = with_a_lesson();
    window.click("Add text").shows("2. Heading");
    window.press_with(Modifiers::COMMAND, Key::A);
    // The heading goes and comes back on the way, and the cursor has to stay.
    for piece in ["#", "# Words", "\n", "- first l", "\n", "- second"] {
        window.0.event(if piece == "\n" { Event::Paste(piece.to_owned()) } else { Event::Text(piece.to_owned()) });
        window.settle();
    }
    window.shows("2. Words").shows("click 2 of 2");
    window.killed().click("Restore").click("2. Words").press(Key::F5).shows("first l").lacks("second");
    window.press(Key::PageDown).shows("second");
}

#[test]
fn a_picture_and_a_page_of_a_pdf_become_stops() {
    let mut window = with_a_lesson();
    let folder = window.1.path().to_owned();
    std::fs::write(folder.join("a.png"), png_of(16, 8)).unwrap();
    std::fs::write(folder.join("b.pdf"), exported(&every_kind_of_slide(), FileKind::Pdf, 1..=2)).unwrap();
    std::fs::write(folder.join("c.pdf"), "%PDF-1.7 and no more").unwrap();
    window.click("Add a picture").enter(folder.join("a.png")).shows("2. Picture").shows("no description");
    window.click("Add a picture").enter(folder.join("b.pdf")).shows("b.pdf has 2 pages").click("Add 1 page");
    window.shows("3. Picture").shows("Costs AC-3 is O(ed");
    window.click("Add a picture").enter(folder.join("c.pdf")).shows("the PDF is damaged");
    window.killed().click("Restore").click("3. Picture").shows("Costs AC-3 is O(ed");
}

#[test]
fn a_faulty_log_becomes_a_stop() {
    let mut window = Window::new();
    window.paste("size 2\nassign 0 0 1\nassign 0 1 1\n").shows("Fault: ");
    window.press_with(Modifiers::SHIFT, Key::L).click("Back to the lesson").shows("Line 3: assign 0 1 1");
    window.click("Explore").shows("Fault: ");
}
