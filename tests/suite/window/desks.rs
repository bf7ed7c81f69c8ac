//! Other keyboards, systems and screens.

use super::Window;
use egui::{Event, Key, Modifiers, vec2};

fn key(key: Key, physical_key: Key, pressed: bool, modifiers: Modifiers) -> Event {
    Event::Key { key, physical_key: Some(physical_key), pressed, repeat: false, modifiers }
}

impl Window {
    fn strike(&mut self, logical: Key, physical: Key, modifiers: Modifiers) -> &mut Self {
        self.0.event(key(logical, physical, true, modifiers));
        self.0.event(key(logical, physical, false, modifiers));
        self.settle()
    }
}

#[test]
fn a_key_that_is_held_down_switches_once() {
    let mut window = Window::new();
    for _ in 0..4 {
        window.0.event(key(Key::F5, Key::F5, true, Modifiers::NONE));
        window.settle().lacks("Compare");
    }
}

#[test]
fn the_digit_row_of_azerty_gives_digits_and_a_keypads_arrows_stay_arrows() {
    let mut window = Window::new();
    window.strike(Key::OpenBracket, Key::Num5, Modifiers::ALT).click("6").click("r1c2: ");
    window.strike(Key::Minus, Key::Num6, Modifiers::NONE).shows("r1c2: given 6");
    window.strike(Key::ArrowLeft, Key::Num4, Modifiers::NONE).strike(Key::Quote, Key::Num4, Modifiers::NONE);
    window.shows("r1c1: given 4").shows("r1c2: given 6");
}

#[test]
fn a_mac_is_told_its_own_keys() {
    Window::new().click("Menu").shows("Ctrl+S");
    let mut window = Window::new();
    window.0.ctx.set_os(egui::os::OperatingSystem::Mac);
    window.click("Menu").shows("Cmd+S").lacks("Ctrl").click("Keys").shows("Cmd + E").lacks("Ctrl");
}

#[test]
fn a_save_is_confirmed_without_moving_anything_and_the_confirmation_goes() {
    let (folder, mut window) = (tempfile::TempDir::new().unwrap(), Window::new());
    let before = window.place("r1c1: ");
    window.press_with(Modifiers::COMMAND, Key::S).enter(folder.path().join("run")).shows("Saved");
    assert_eq!(window.place("r1c1: "), before);
    window.0.run_steps(30);
    window.lacks("Saved");
}

#[test]
fn the_editor_fits_a_small_screen() {
    let mut window = Window::new();
    window.0.set_size(vec2(1008.0, 672.0));
    assert!(window.settle().click("Edit").place("9").right() < 1008.0 - 25.0);
}

#[test]
fn the_blank_key_works_on_azerty() {
    let mut window = Window::new();
    window.strike(Key::Colon, Key::Period, Modifiers::NONE).shows("The screen is blank");
    window.strike(Key::Colon, Key::Period, Modifiers::NONE).shows("Step 0 of 79");
    for expected in ["The screen is blank", "Step 0 of 79"] {
        window.0.event(key(Key::ShiftLeft, Key::ShiftLeft, true, Modifiers::SHIFT));
        window.strike(Key::Period, Key::Comma, Modifiers::SHIFT);
        window.0.event(key(Key::ShiftLeft, Key::ShiftLeft, false, Modifiers::NONE));
        window.settle().shows(expected);
    }
}

#[test]
fn down_and_up_are_a_clickers_keys_in_present_mode_and_in_a_lesson() {
    for (name, first) in [("@lecture-4x4", Key::F5), ("@constraint-search", Key::F5), ("@constraint-search", Key::Home)]
    {
        let mut arrows = Window::on(name);
        let mut pages = Window::on(name);
        arrows.press(first);
        pages.press(first);
        for is_forward in [true, true, true, true, true, true, false, false] {
            arrows.press(if is_forward { Key::ArrowDown } else { Key::ArrowUp });
            pages.press(if is_forward { Key::PageDown } else { Key::PageUp });
            assert_eq!(arrows.text(), pages.text());
        }
    }
}
