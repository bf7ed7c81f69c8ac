//! The lesson, the settings and the unsaved work that release 1.2 stored.

use super::files::Memory;
use super::*;
use crate::support::fixture;
use eframe::App as _;
use std::fs;

#[test]
fn the_lesson_opens_whole() {
    let mut window = Window::on(fixture("v3/lesson.ron"));
    window
        .lacks("To mend")
        .press(Key::F5)
        .shows("Red above")
        .press(Key::PageDown)
        .shows("Costs")
        .shows("Ink: 1 stroke");
    window.press(Key::End).shows("Stop 4 of 4").shows("A solver's log");
}

#[test]
fn the_settings_open_whole() {
    let before = Memory(ron::from_str(&fs::read_to_string(fixture("v3/settings.ron")).unwrap()).unwrap());
    let written = before.0["settings"].clone();
    let mut window = Window::remembering(before, TempDir::new().unwrap().into());
    let mut after = Memory::default();
    window.0.state_mut().save(&mut after);
    assert_eq!(window.0.ctx.theme(), egui::Theme::Dark);
    assert_eq!(after.0["settings"], written);
}

#[test]
fn the_unsaved_work_opens_whole() {
    let mut window = Window::new();
    let folder = window.1.path().join("unsaved");
    fs::create_dir_all(&folder).unwrap();
    for file in fs::read_dir(fixture("v3/unsaved")).unwrap().map(Result::unwrap) {
        // Practice is kept for 180 days, so the work is dated today.
        let text = fs::read_to_string(file.path()).unwrap();
        let after_the_date = text.split_once(',').unwrap().1;
        let today = std::time::UNIX_EPOCH.elapsed().unwrap().as_micros();
        fs::write(folder.join(file.file_name()), format!("(changed:{today},{after_the_date}")).unwrap();
    }
    window.killed().click("Edit").shows("r4c4: given 4");
    window.restore("1 bookmark").shows("Step 20 of 79").shows("why here");
    window.restore("Your ink on 1 frame").press(Key::F5).shows("Ink: 1 stroke").press(Key::F5);
    window.restore("Your lesson").press(Key::F5).shows("Stop 1 of 3").press(Key::F5);
    window.restore("A score of 0 of 1").shows("Score: 0 of 1");
    window.restore("A Drive of 1 move").shows("r1c1: assigned 1");
}
