//! A student's state log in the window.

use super::*;

const HEADING: &str = "problem A, B, C in 1..3\nproblem A < B\nproblem B < C\n";
const ROOT: &str = "state {} {A: [1, 2, 3], B: [1, 2, 3], C: [1, 2, 3]}\n";

fn opened(log: &str) -> Window {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("me.log");
    std::fs::write(&path, log).unwrap();
    Window::on(path)
}

#[test]
fn a_phone_shows_the_whole_message_of_a_fault() {
    let mut window = opened(&format!("{HEADING}{ROOT}state {{A: 1}} {{B: [3], C: [1, 2, 3]}}\n"));
    for size in [vec2(360.0, 640.0), vec2(640.0, 280.0)] {
        window.0.set_size(size);
        assert!(window.settle().size_of("after a value that failed?") >= 15.0);
        assert!(window.place("Correct board").width() > 200.0);
    }
}

#[test]
fn a_state_log_is_not_said_to_win_by_the_nodes_that_it_leaves_out() {
    let states = "state {A: 1} {B: [2, 3], C: [1, 2, 3]}\nstate {A: 1, B: 2} {C: [3]}\nstate {A: 1, B: 2, C: 3}\n";
    opened(&format!("{HEADING}{ROOT}{states}"))
        .shows("The ordering is not checked")
        .click("Compare with a correct run")
        .shows("No contest: a state log");
}

#[test]
fn a_log_that_does_not_fit_the_open_problem_is_told_to_open_its_own() {
    opened("state {}\nstate {'WA': 'red'}\n").shows("If it is of another, open that one first");
    opened("state [[0, 0, 0], [0, 0, 0], [0, 0, 0]]\n")
        .shows("a board of size 3, but it is read on a puzzle of size 4");
}
