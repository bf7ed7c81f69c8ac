//! No click, second window or way of quitting loses work.

use super::Window;
use crate::support::*;
use eframe::App as _;
use egui::{Event, Key, Modifiers, RawInput, ViewportCommand, ViewportEvent, ViewportId};
use tempfile::TempDir;

impl Window {
    /// A frame of a minimised window, which draws nothing. Gives what the app asks of the system.
    pub(super) fn hidden_frame(&mut self, closing: bool) -> Vec<ViewportCommand> {
        let (context, mut input) = (self.0.ctx.clone(), RawInput::default());
        if closing {
            input.viewports.entry(ViewportId::ROOT).or_default().events.push(ViewportEvent::Close);
        }
        let mut output = context.run_logic(&input, |context| {
            self.0.state_mut().logic(context, &mut eframe::Frame::_new_kittest());
        });
        output.viewport_commands.remove(&ViewportId::ROOT).unwrap_or_default()
    }

    pub(super) fn type_text(&mut self, text: &str) -> &mut Self {
        self.0.event(Event::Text(text.to_owned()));
        self.0.run_steps(2);
        self
    }

    /// Confirms a save, and returns before it is done.
    fn start_saving(&mut self, path: &std::path::Path) {
        self.0.key_press_modifiers(Modifiers::COMMAND, Key::A);
        self.type_text(path.to_str().unwrap()).0.key_press(Key::Enter);
        self.0.step();
        assert!(!path.exists());
    }
}

#[test]
fn a_window_whose_work_is_kept_closes_with_no_question() {
    let mut window = Window::new();
    assert!(window.press_with(Modifiers::SHIFT, Key::B).type_text("half a tho").hidden_frame(true).is_empty());
    window.restarted().click("Restore").shows("half a tho");
}

#[test]
fn a_save_is_finished_by_a_minimised_window_that_is_closed_and_by_a_quit_with_no_warning() {
    let (folder, mut window) = (TempDir::new().unwrap(), Window::on("@classic-9x9"));
    let [minimised, quit] = ["minimised.ron", "quit.ron"].map(|name| folder.path().join(name));
    window.press_with(Modifiers::COMMAND, Key::S).start_saving(&quit);
    window.0.state_mut().on_exit(None);
    assert!(quit.exists());
    window.settle().press_with(Modifiers::COMMAND, Key::S).start_saving(&minimised);
    assert!(window.hidden_frame(true).contains(&ViewportCommand::CancelClose));
    assert!((0..100_000).any(|_| window.hidden_frame(false).contains(&ViewportCommand::Close)));
    assert_eq!(std::fs::read(minimised).unwrap(), std::fs::read(quit).unwrap());
}

#[test]
fn notes_outlive_a_kill_even_while_one_is_typed() {
    let mut window = Window::new();
    window
        .search_by("MRV")
        .go_to(20)
        .press_with(Modifiers::SHIFT, Key::B)
        .enter(HOSTILE)
        .go_to(24)
        .press_with(Modifiers::SHIFT, Key::B)
        .type_text("half a tho");
    window.killed().shows("2 bookmarks on Lecture 4×4").click("Restore").shows("Step 20 of 49").shows(HOSTILE);
    window.press(Key::N).shows("half a tho");
}

#[test]
fn a_discard_can_be_undone() {
    let mut window = Window::new();
    window.go_to(20).press_with(Modifiers::SHIFT, Key::B).enter("why here");
    window
        .killed()
        .click("Problems:")
        .click("Kept work…")
        .click("Discard: ")
        .click("Close")
        .shows("Discarded: 1 bookmark");
    assert!(window.kept_work().is_empty());
    window.click("Undo").killed().restore("1 bookmark").shows("Step 20 of 79").shows("why here");
}

#[test]
fn a_notice_leaves_the_projector_and_a_note_reaches_the_comparison() {
    let mut window = Window::new();
    window
        .go_to(20)
        .press_with(Modifiers::SHIFT, Key::B)
        .enter("why here")
        .click("Compare")
        .press(Key::N)
        .shows("Note: why here");
    window.killed().shows("but kept").press(Key::F5).lacks("but kept");
}

#[test]
fn leaving_the_editor_says_which_puzzle_is_open() {
    let mut window = Window::new();
    window.click("Edit").click("r4c4: ").press(Key::Num4).click("Practice").shows("This is Lecture 4×4");
    window.click("Open your puzzle").shows("r4c4: given 4");
}

#[test]
fn a_second_window_never_erases_a_draft() {
    let mut first = Window::new();
    let mut second = first.beside();
    first.click("Edit").click("r4c4: ").press(Key::Num4);
    second.click("Edit").click("3").click("r1c1: ").press(Key::Num2);
    drop(first);
    second.restarted().click("Edit").shows("r1c1: given 2").restore("Your 4×4 draft").shows("r4c4: given 4");
    second.restore("Your 3×3 draft").shows("r1c1: given 2");
}

#[test]
fn a_puzzle_chosen_in_the_editor_appears_there_and_the_draft_is_kept() {
    let mut window = Window::new();
    window.click("Edit").click("r4c4: ").press(Key::Num4).shows("Problems: Your puzzle");
    window.paste("2:1,0,0,0,").shows("r1c1: given 1").lacks("r4c4");
    window.click("Back to it").shows("r4c4: given 4");
}

#[test]
fn a_saved_puzzle_is_still_in_the_editor_after_a_look_at_the_replay() {
    let (folder, mut window) = (TempDir::new().unwrap(), Window::new());
    window.click("Edit").click("r4c4: ").press(Key::Num4).click("Save the puzzle…").enter(folder.path().join("mine"));
    window.click("Replay").click("Edit").shows("r4c4: given 4").lacks("Not saved");
}

#[test]
fn a_strategy_never_costs_an_opened_trace_its_notes() {
    let mut window = Window::new();
    window.choose_bundled("Forward checking, step by step").press(Key::N).shows("Set-up is over");
    window.search_by("Forward checking").search_by("Naive").shows("Set-up is over");
    window.search_by("MRV").shows("Problems: Lecture 4×4").click("Back to it").shows("Set-up is over");
    window.search_by("MAC").lacks("Set-up is over").search_by("Forward checking").shows("Set-up is over");
}

#[test]
fn the_solvers_run_does_not_go_by_the_name_of_a_log() {
    let mut window = Window::on(fixture("v1/lecture.log"));
    window.shows("Problems: lecture.log").search_by("MRV").shows("Problems: Lecture 4×4");
    window.click("Dismiss").choose_bundled("“lecture.log”").shows("Correct").shows("of 79");
    window.click("Marked as: Forward checking with any ordering").click("MRV").shows("Fault: wrong-cell");
}

#[test]
fn a_drive_and_a_score_are_there_on_coming_back() {
    let mut window = Window::new();
    window.click("Practice").click_value("r4c4", 1).click("Check").shows("Score: 0 of 1");
    window.search_by("MRV").shows("Score: 0 of 0").search_by("Naive").shows("Score: 0 of 1");
    window.click("Drive").click_value("r1c1", 1).click("Replay").search_by("MAC").choose_bundled("First 3×3");
    window.choose_bundled("Lecture 4×4").click("Practice").shows("your nodes: 1");
}

#[test]
fn a_new_draft_and_undo_both_leave_the_old_one_kept() {
    let mut window = Window::new();
    window.click("Edit").press(Key::Num1).click("New typed problem");
    window.killed().restore("Your 4×4 draft with 6 clues").press_with(Modifiers::COMMAND, Key::Z);
    window.killed().click("Edit").shows("r1c1: given 1");
}
