use super::Window;
use crate::support::*;
use egui::Key;

#[test]
fn two_runs_step_together_and_the_shorter_waits() {
    let mut window = Window::new();
    window.click("Compare").shows("fc+mrv wins here: 13 nodes against 20");
    window.click("Where they part").shows("They part here, at node 1").shows("Naive: the first").shows("MRV: 1 value");
    (0..14).for_each(|_| _ = window.press(Key::ArrowRight));
    window.shows("Node 15 of 20").shows("so far 13 nodes").shows("so far 15 nodes");
    window.choose_bundled("MRV loses").shows("fc+naive wins here");
}

#[test]
fn a_trace_of_another_puzzle_is_refused() {
    let mut window = Window::new();
    window.click("Compare").click("Right strategy").click("Open a saved trace").enter(fixture("v1/hall-sets.ron"));
    window.shows("another puzzle").shows("13 nodes against 20");
    window.click("Right strategy").click("Open a saved trace").enter(fixture("v1/lecture.log")).shows("A tie");
}

#[test]
fn many_puzzles_are_tallied_and_a_row_opens_its_pair() {
    let mut window = Window::new();
    window.click("Compare").click("Many puzzles").shows("Set: 200 puzzles").shows("On nodes, fc+naive wins");
    window.click("Sort by ratio");
    let first = window.text().lines().find(|line| line.contains(" #") && line.contains(", ")).unwrap().to_owned();
    window.click(&first).shows("fc+naive wins here").shows(first.split(',').next().unwrap());
}

#[test]
fn a_dropped_folder_is_a_set_and_one_bad_file_does_not_lose_it() {
    let (folder, mut window) = (tempfile::TempDir::new().unwrap(), Window::new());
    for (name, text) in [("a", "2:1,0,0,0,"), ("b", "nonsense"), ("c", "2:2,0,0,0,")] {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    window.drop_file(folder.path().to_owned()).shows("Left out b").shows("Set: 2 puzzles").shows("2 tied");
}
