use super::Window;
use crate::student::{Bug, Student, Style};
use crate::support::*;
use eframe::{App as _, Storage};
use egui::{Key, Modifiers};
use futoshiki_tracer::internals::Cell;
use futoshiki_tracer::internals::Habit;
use futoshiki_tracer::internals::Launch;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use tempfile::TempDir;

#[derive(Debug)]
struct Dropped(PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        std::fs::read(&self.0).map_err(|error| error.to_string())
    }
}

#[derive(Default)]
pub struct Memory(pub HashMap<String, String>);

impl Storage for Memory {
    fn get_string(&self, key: &str) -> Option<String> {
        self.0.get(key).cloned()
    }

    fn set_string(&mut self, key: &str, value: String) {
        self.0.insert(key.to_owned(), value);
    }

    fn remove_string(&mut self, key: &str) {
        self.0.remove(key);
    }

    fn flush(&mut self) {}
}

impl Window {
    pub(super) fn remembering(memory: Memory, home: std::rc::Rc<TempDir>) -> Self {
        Self::launch(Launch::default(), Some(Box::leak(Box::new(memory))), home)
    }

    /// The user's next window, after this one has quit.
    pub(super) fn restarted(&mut self) -> &mut Self {
        let mut memory = Memory::default();
        self.0.state_mut().save(&mut memory);
        self.reopen(Launch::default(), Some(Box::leak(Box::new(memory))))
    }

    pub(super) fn drop_file(&mut self, path: PathBuf) -> &mut Self {
        self.0.input_mut().dropped_files.push(std::sync::Arc::new(Dropped(path)));
        self.settle()
    }
}

#[test]
fn notes_are_saved_with_the_trace_and_never_dropped_silently() {
    let (folder, mut window) = (TempDir::new().unwrap(), Window::new());
    window
        .go_to(48)
        .press_with(Modifiers::SHIFT, Key::B)
        .enter(HOSTILE)
        .search_by("MRV")
        .shows("1 bookmark on Lecture 4×4");
    window.click("Back to it").shows("Step 48 of 79");
    window
        .press_with(Modifiers::COMMAND, Key::S)
        .enter(folder.path().join("missing/notes"))
        .shows("folder does not exist");
    window.press_with(Modifiers::COMMAND, Key::S).enter(folder.path().join("notes")).restarted();
    assert_eq!(std::fs::read_dir(window.1.path().join("unsaved")).unwrap().count(), 0);
    window.choose_bundled("notes.ron").press(Key::N).shows("Step 48 of 79").shows(HOSTILE);
}

#[test]
fn a_bad_file_is_explained_and_what_was_open_stays() {
    let (folder, mut window) = (TempDir::new().unwrap(), Window::new());
    let path = folder.path().join("cut.ron");
    std::fs::write(&path, &saved(&lecture(), ".ron")[..900]).unwrap();
    window.go_to(5).press_with(Modifiers::COMMAND, Key::O).enter(&path).shows("cut.ron, line").shows("Step 5 of 79");
    window.drop_file(fixture("../../assets/icon.png")).shows("not a text file").shows("Step 5 of 79");
    window.paste("0 0\n0 7").shows("line 2").shows("Step 5 of 79");
}

#[test]
fn a_pasted_guess_is_switched_with_one_click() {
    let mut window = Window::new();
    window.paste("0 0\n0 0\n0 0 0 1").shows("pairs as first < second").press(Key::End).shows("r1c1: assigned 1");
    window.click("Read pairs as first > second").press(Key::End).shows("r1c1: assigned 2");
}

#[test]
fn a_file_of_many_puzzles_has_a_picker() {
    let mut window = Window::new();
    window.paste("2:1,0,0,0,\n3:3,0,0,0,0,0,0,0,0,").shows("number 1 of 2 problems");
    window.click("Choose…").click("#2").shows("r1c1: given 3");
}

#[test]
fn a_faulty_log_opens_at_its_fault() {
    let (folder, mut window) = (TempDir::new().unwrap(), Window::new());
    let path = folder.path().join("student.log");
    std::fs::write(&path, saved_text(&lecture(), ".log").replacen("backtrack 1 1\n", "assign 3 3 1\n", 1)).unwrap();
    window.drop_file(path).shows("Fault: missed-wipeout").shows("Step 32 of").shows("What a correct solver has");
    window
        .click("Compare with a correct run")
        .shows("Left strategy: The log")
        .shows("Right strategy: Forward checking with naive ordering");
}

#[test]
fn a_state_log_opens_at_its_fault() {
    let log = "problem A, B in 1..3\nproblem A < B\nstate {} {A=[1, 2, 3], B=[1, 2, 3]}\nstate {A=1} {B=[2]}\n";
    let mut window = Window::new();
    window.paste(log).shows("Fault: unjustified-prune").shows("B has lost 3").shows("What a correct solver has");
    window.click("Compare with a correct run").shows("Left strategy: The log");
}

fn lecture_log(habits: &[Habit], bug: Option<Bug>) -> String {
    Student::run(&board("lecture-4x4"), Style::new("fc", "naive", habits), bug.map(|bug| (bug, 0))).log()
}

#[test]
fn a_log_opens_with_its_habits_understood() {
    let mut window = Window::new();
    window.paste(&lecture_log(&[Habit::GivensAsVariables, Habit::Overwrites], None)).shows("Correct");
    window.shows("treats givens as variables and prints no undo").lacks("r1c2: given");
    window.click("Compare with a correct run").shows("Only the log spends nodes on givens");
}

#[test]
fn a_solver_that_does_not_restore_is_shown_the_cell_that_lacks_a_value() {
    let log = lecture_log(&[], Some(Bug::NeverRestores));
    let marked = report(log.clone(), "fc");
    let (fault, mut window) = (marked.verdict.fault().unwrap(), Window::new());
    window.paste(&log).shows(&marked.message).shows(fault.text.as_ref().unwrap());
    window.shows(&format!("Correct board, where {}", Cell(fault.var.unwrap()))).shows("Only the faulty step shows");
    window.press(Key::F5).shows(&marked.message);
}

#[test]
fn a_log_with_no_puzzle_opens_on_the_open_one_and_an_incomplete_one_at_its_end() {
    let log = saved_text(&lecture(), ".log");
    let (cut, mut window) = (log.replace("solution\n", ""), Window::new());
    window.paste(&cut[cut.find("prune").unwrap()..]).shows("Incomplete").shows("Step 78 of 78");
    window.shows(&report(cut, "fc").message);
}

#[test]
fn figures_and_worksheets_are_saved_from_the_window() {
    let (folder, mut window) = (TempDir::new().unwrap(), Window::new());
    let path = |name| folder.path().join(name);
    window.go_to(48).press_with(Modifiers::COMMAND, Key::E).click("SVG").click("Export…").enter(path("step"));
    assert_has(std::fs::read_to_string(path("step.svg")).unwrap(), "step 48 of 79");
    window.click("Menu").click("Worksheet and key…").click("Make them…").enter(path("sheet")).enter(path("key"));
    assert!(["sheet.pdf", "key.pdf"].iter().all(|name| lopdf::Document::load(path(name)).is_ok()));
}

#[test]
fn a_cancelled_save_leaves_no_file() {
    let (folder, mut window) = (TempDir::new().unwrap(), Window::new());
    window.press_with(Modifiers::COMMAND, Key::E).click("A range").click("Animated GIF").click("Export…");
    window.0.key_press_modifiers(Modifiers::COMMAND, Key::A);
    window.0.event(egui::Event::Text(folder.path().join("long").display().to_string()));
    window.0.key_press(Key::Enter);
    window.0.run_steps(3);
    window.shows("Drawing").click("Cancel").lacks("Saved");
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn hidden_panels_stay_hidden_after_a_restart() {
    let mut window = Window::new();
    window.shows("Algorithm, at").click("Menu").click("Algorithm").lacks("Algorithm, at");
    window.restarted().lacks("Algorithm, at");
}

#[test]
fn version_1_settings_open_whole() {
    let memory = Memory(ron::from_str(&std::fs::read_to_string(fixture("v1/settings.ron")).unwrap()).unwrap());
    let before: ron::Value = ron::from_str(&memory.0["settings"]).unwrap();
    let (mut window, mut after) = (Window::remembering(memory, TempDir::new().unwrap().into()), Memory::default());
    window.0.state_mut().save(&mut after);
    let [ron::Value::Map(before), ron::Value::Map(after)] = [before, ron::from_str(&after.0["settings"]).unwrap()]
    else {
        panic!()
    };
    assert!(before.iter().all(|(key, value)| after.get(key) == Some(value) || *key == "draft".into()));
    // The draft has moved out of the settings, which another window may write over.
    assert_eq!(window.settle().0.ctx.theme(), egui::Theme::Dark);
    window.killed().click("Edit").shows("r1c1: given 3").shows("Not saved");
}

#[test]
fn version_2_settings_open_whole() {
    let before = Memory(ron::from_str(&std::fs::read_to_string(fixture("v2/settings.ron")).unwrap()).unwrap());
    let written = before.0["settings"].clone();
    let mut after = Memory::default();
    Window::remembering(before, TempDir::new().unwrap().into()).0.state_mut().save(&mut after);
    // Version 2 had no cards for a cutset, or for a board that closes in.
    let added =
        [",cutset:[Cutset,Why,Counts]", ",up_close:[Numbers,ConflictSets,Why]", ",arcs_up_close:[Queue,Supports]"];
    let kept = added.iter().fold(after.0["settings"].clone(), |settings, field| settings.replace(field, ""));
    assert_eq!(kept, written);
}

#[test]
fn a_bare_grid_that_needs_its_boxes_opens_as_a_sudoku_and_one_click_switches_it() {
    let text = futoshiki_tracer::internals::formats::pairs_text(&board("easy-sudoku").with_boxes(None));
    let mut window = Window::new();
    window.paste(&text).shows("row, column and box").click("Read the grid as a Futoshiki").shows("each row and column");
    window.click("Read the grid as a Sudoku").shows("row, column and box");
}

#[test]
fn a_bundled_puzzle_opens_with_the_runs_that_make_its_point() {
    let mut window = Window::new();
    window
        .choose_bundled("LCV wins")
        .click("Compare")
        .shows("Right strategy: Forward checking with MRV and LCV")
        .shows("Left strategy: Forward checking with MRV");
    window.choose_bundled("Lecture 4×4").shows("Left strategy: Forward checking with naive ordering").lacks("LCV");
}

#[test]
fn the_editor_takes_boxes_and_typed_signs_and_keeps_them() {
    let mut window = Window::new();
    window.click("Edit").click("Sudoku: add boxes").click("r4c3: ");
    window.0.event(egui::Event::Text("<".to_owned()));
    window.settle().killed().click("Edit").click("Replay this puzzle").shows("row, column and box, and obey the signs");
    window.click("Menu").click("Copy a link…").shows("boxes,2,2/").shows("/3,2,3,3");
}

#[test]
fn a_typed_title_outlives_the_window_and_is_saved() {
    let (folder, mut window) = (TempDir::new().unwrap(), Window::new());
    window.click("Edit").click("Title").enter("Week 3 < 4").shows("Only drawn, ron and csp");
    let next = window.killed();
    next.click("Edit").shows("Week 3 < 4").click("r4c4: ").press(Key::Num2);
    next.click("ron").click("Save the puzzle…").enter(folder.path().join("mine"));
    assert_has(std::fs::read_to_string(folder.path().join("mine.ron")).unwrap(), "title: \"Week 3 < 4\"");
}

#[test]
fn the_table_of_domains_follows_the_steps_of_a_small_puzzle() {
    let mut window = Window::new();
    window.lacks("Domains after").click("Menu").click("Table of domains").press(Key::Escape);
    window.go_to(30).shows("Domains after r2c2 = 3: =1 =4 =2 =3 empty").go_to(48).shows("rows of 8");
    window.choose_bundled("Classic 9×9").lacks("Domains after");
}

#[test]
fn a_sudoku_is_typed_in_reading_order() {
    let mut window = Window::new();
    window.click("Edit").click("Sudoku: add boxes").click("r1c1: ");
    for key in [Key::Num1, Key::Period, Key::Num0, Key::Num4, Key::Num3] {
        window.press(key);
    }
    window.shows("r1c1: given 1").shows("r1c2: blank").shows("r1c4: given 4").shows("r2c1: given 3");
}

#[test]
fn a_class_set_is_made_in_the_window() {
    let (folder, mut window) = (TempDir::new().unwrap(), Window::new());
    window
        .click("Menu")
        .click("Worksheet and key…")
        .click("A typed problem each")
        .click("AC-3")
        .click("Letter")
        .click("Make them…");
    window.enter(folder.path().join("class")).enter(folder.path().join("key"));
    assert_eq!(lopdf::Document::load(folder.path().join("class.pdf")).unwrap().get_pages().len(), 30);
}
