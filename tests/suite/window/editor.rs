use super::Window;
use egui::{Key, Modifiers};

#[test]
fn a_puzzle_is_typed_diagnosed_and_replayed() {
    let mut window = Window::new();
    window.click("Edit").shows("Exactly one solution").click("3").shows("Several solutions");
    window
        .click("r1c1: ")
        .press(Key::Num1)
        .press(Key::ArrowRight)
        .press(Key::Num1)
        .shows("cannot all hold: r1c1 = 1 and r1c2 = 1");
    window.press_with(Modifiers::COMMAND, Key::Z).shows("Several solutions").press(Key::Num2);
    let gap = window.place("r2c1: ").union(window.place("r3c1: ")).center();
    window.click_at(gap).shows("Exactly one solution").click_at(gap);
    window.click("Replay this puzzle").press(Key::End).shows("r2c1: assigned 3");
}

#[test]
fn unsaved_work_outlives_opening_something_else_and_closing() {
    let mut window = Window::new();
    window.click("Edit").click("r4c4: ").press(Key::Num4).click("Replay").choose_bundled("First 3×3");
    window.click("Edit").shows("r4c4: given 4");
    window.restarted().click("Edit").shows("r4c4: given 4").shows("Not saved");
}

#[test]
fn a_generated_puzzle_teaches_what_was_asked() {
    let mut window = Window::new();
    window
        .click("Edit")
        .click("Generate a puzzle…")
        .click("Naive wins the run")
        .click("Generate")
        .shows("Exactly one solution");
    window.click("Replay this puzzle").click("Compare").shows("Naive wins this run");
}

#[test]
fn the_generator_offers_a_puzzle_that_brings_out_bugs() {
    let mut window = Window::new();
    window.click("Edit").click("Generate a puzzle…").click("Each of the usual bugs shows");
    window.click("Generate").shows("Exactly one solution");
}
