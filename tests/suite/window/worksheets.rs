//! The worksheet form, and the run that it starts from.

use super::*;
use crate::support::fixture;

fn open_form(window: &mut Window) -> &mut Window {
    window.click("Menu").click("Worksheet and key…")
}

/// Sends the open form as LaTeX, and gives the sheet and the key.
fn make(window: &mut Window) -> [String; 2] {
    let folder = TempDir::new().unwrap();
    let paths = ["sheet.tex", "key.tex"].map(|name| folder.path().join(name));
    window.click("LaTeX fragment").click("Make them…").enter(&paths[0]).enter(&paths[1]);
    paths.map(|path| std::fs::read_to_string(path).unwrap())
}

#[test]
fn the_sheet_of_a_drive_keeps_its_choices_or_is_refused() {
    let mut window = Window::new();
    window.click("Practice").click("Drive").click_value("r4c4", 1);
    assert_has(&make(open_form(&mut window))[0], "assignment 1 is r4c4 = 1");
    open_form(window.click("Undo")).shows("Not possible: there is no worksheet of this run");
}

#[test]
fn the_sheet_of_an_opened_fork_keeps_its_choice() {
    let mut window = Window::on(fixture("v1/fork.ron"));
    assert_has(&make(open_form(&mut window))[0], "Chosen for you");
}

#[test]
fn the_form_keeps_its_choices_after_a_failure() {
    let mut window = Window::on("@classic-9x9");
    open_form(&mut window).click("AC-3").click("Make them…").shows("There is no worksheet for this");
    open_form(&mut window).shows("Strategy: AC-3 with");
}

#[test]
fn the_window_gives_the_commands_warnings() {
    let mut window = Window::on("@australia");
    make(open_form(&mut window).click("AC-3"));
    window.shows("no arc on this sheet removes a value");
}

#[test]
fn each_class_set_has_a_new_seed_which_only_its_key_and_the_window_give() {
    let mut window = Window::new();
    let [sheet, key] = make(open_form(&mut window).click("A typed problem each"));
    let seed = key.split("Seed ").nth(1).unwrap().split(' ').next().unwrap();
    assert!(!sheet.contains(seed));
    window.shows(seed);
    let [_, next] = make(open_form(&mut window));
    assert!(next.contains("Seed ") && !next.contains(seed));
}

#[test]
fn a_quiz_is_saved_with_its_key() {
    let folder = TempDir::new().unwrap();
    let [quiz, key] = ["quiz.xml", "key.csv"].map(|name| folder.path().join(name));
    let mut window = Window::on("@australia");
    open_form(&mut window).click("Moodle").click("Draw the tree").shows("a quiz cannot mark a drawing");
    window.click("Cross out").click("Make them…").enter(&quiz).enter(&key);
    let [quiz, key] = [quiz, key].map(|path| std::fs::read_to_string(path).unwrap());
    assert_has(&key, "1,SA,after assignment 1,\"green, blue\"");
    assert_eq!(quiz.matches(":MULTICHOICE:").count(), key.lines().count() - 1);
}
