//! Logs of correct solvers that look faulty or cannot be read, each beside a fault that must still be caught.

use super::solver::Style;
use super::{PAIR, assert_outcome, check_with, queens};
use crate::commands::Folder;
use crate::support::assert_has;
use futoshiki_tracer::internals::*;

#[test]
fn a_solver_may_place_its_last_variable_with_no_further_call() {
    let log = format!("{PAIR}state {{}}\nstate {{A: 1}}\nstate {{A: 2}}\nstate {{A: 3}}\n");
    assert_outcome(&log, "bt+all", "correct", "the last variable's values were not checked");
    assert_outcome(&log, "bt", "incomplete", "where the last variable gets its value");
    assert_outcome(&format!("{log}failure\n"), "bt+all", "skipped-value", "Line 5");
    let shows_solutions = log.replace("{A: 3}", "{A: 2, B: 3}");
    assert_outcome(&shows_solutions, "bt+all", "skipped-value", "Line 5");
    assert_outcome(&log.replace("state {A: 2}\n", ""), "bt+all", "incomplete", "A = 2 was never tried");
}

#[test]
fn a_dead_end_excuses_only_a_propagation_that_could_have_stopped_there() {
    let log = |domains: &str| {
        format!(
            "problem A in 1..4\nproblem B, C, D in 1..3\nproblem A != B\nproblem A != C\nproblem A != D\n\
             problem B < C\nproblem C < D\nstate {{}}\nstate {{A: 1}} {domains}\nstate {{A: 4}} {{B: [1], C: [2], D: [3]}}\n\
             state {{A: 4, B: 1, C: 2, D: 3}}\n"
        )
    };
    assert_outcome(&log("{B: [2, 3], C: [2, 3], D: [2, 3]}"), "mac", "missed-prune", "Line 9");
    assert_outcome(&log("{B: [2], C: [3], D: [2, 3]}"), "mac", "correct", "");
    assert_outcome(&log("{B: [2], C: [], D: [2, 3]}"), "mac", "correct", "");
}

#[test]
fn a_print_that_could_be_in_any_language_gets_advice_for_each() {
    for language in ["print(", "System.out.println(", "std::cout"] {
        assert_outcome(&format!("{PAIR}state [1, 2, 3, 1, 2]\n"), "bt", "unreadable", language);
    }
    let zeros = "queens 4\nstate [0, 0, 0, 0]\nstate [0, 0, 0, 0]\nstate [0, 2, 0, 0]\n";
    assert_outcome(zeros, "bt", "unreadable", "Arrays.copyOf(queens, n)");
    let placed = "queens 4\nstate []\nstate [0]\nstate [0, 2]\nstate [1]\nstate [1, 3]\nstate [1, 3, 0, 2]\n";
    assert_outcome(placed, "bt", "correct", "");
}

#[test]
fn a_heading_that_does_not_fit_the_solver_is_told_how_to_mend_it() {
    let states = "state {}\nstate {0: 1}\nstate {0: 1, 1: 2}\n";
    for [heading, advice, mended] in [
        ["0, 1 in {1, 2}", "write v0 for a variable 0", "v0, v1 in {1, 2}"],
        ["A, B in {red, green}", "declare those in the \"problem\" line", "A, B in {1, 2}"],
    ] {
        assert_outcome(&format!("problem {heading}\n{states}"), "bt", "unreadable", advice);
        assert_outcome(&format!("problem {mended}\n{states}"), "bt", "correct", "");
    }
    let log = "problem a, b in {r, b}\nproblem a != b\nstate {}\nstate {'a': 'b'}\nstate {'a': 'b', 'b': 'r'}\n";
    assert_outcome(log, "bt", "unreadable", "write the value as \"b\"");
    assert_outcome(&log.replace("{r, b}", "{r, \"b\"}"), "bt", "correct", "");
}

#[test]
fn signs_among_a_boards_cells_are_passed_over() {
    let state = |[a, b, c, d]: [u8; 4]| {
        format!("state {{'A1': {a}, 'A1*': '<', 'A2': {b}, 'A*1': '-', 'B1': {c}, 'B2': {d}}}\n")
    };
    let log = |last| format!("size 2\nless 0 0 0 1\n{}{}", state([0; 4]), state(last));
    assert_outcome(&log([1, 2, 2, 1]), "bt", "correct", "");
    assert_outcome(&log([2, 1, 1, 2]), "bt", "false-solution", "A1");
    assert_outcome("size 2\nstate {'A1': 0, 'depth': 1}\n", "bt", "unreadable", "leave it out");
}

#[test]
fn a_sudoku_that_states_no_boxes_is_asked_for_them() {
    let log = |heading: &str, domain: &str| {
        format!("size 4\n{heading}given 3 3 1\nstate {{}}\nstate {{'A1': 2}} {{'B2': {domain}}}\n")
    };
    assert_outcome(&log("", "[1, 3, 4]"), "bt", "unreadable", "Print \"boxes 2 2\"");
    assert_outcome(&log("boxes 2 2\n", "[1, 3, 4]"), "bt", "incomplete", "never tried");
    assert_outcome(&log("", "[1, 2, 4]"), "bt", "unjustified-prune", "has lost 3");
    assert_outcome(&log("less 3 0 3 1\n", "[1, 3, 4]"), "bt", "unjustified-prune", "has lost 2");
}

#[test]
fn a_state_at_the_end_of_other_output_is_read_or_asked_about() {
    let log = Style::new(Inference::Fc).log(&queens(4));
    let nodes = |log: &str| check_with(log, "fc", None).unwrap().nodes;
    let after = |output: &str| log.replace("\nstate", &format!("\n{output}state")).replacen(output, "", 1);
    for output in ["Trying...", "depth 3", "0 0 0 "] {
        assert_outcome(&after(output), "fc", "correct", "");
        assert_eq!(nodes(&after(output)), nodes(&log));
    }
    let hidden = format!("{PAIR}state {{}}\nstate {{A: 1}}\nfoundstate {{A: 1, B: 2}}\nfailure\n");
    assert_outcome(&hidden, "bt", "unreadable", "line 5");
    assert_outcome(&log.replace("\nstate", "\ngoal state {}\nstate"), "fc", "correct", "");
}

#[test]
fn the_command_marks_a_log_with_no_heading_on_the_puzzle_that_it_is_given() {
    let folder = Folder::with(&[
        ("less.csp", "A, B in 1..3\nA < B\n"),
        ("greater.csp", "A, B in 1..3\nA > B\n"),
        ("me.log", "state {}\nstate {A: 2}\nstate {A: 2, B: 3}\n"),
    ]);
    assert_has(folder.run("check me.log --expect bt", 2).messages, "--puzzle");
    assert_has(folder.run("check me.log --expect bt --puzzle less.csp", 0).out, "correct");
    assert_has(folder.run("check me.log --expect bt --puzzle greater.csp", 1).out, "false-solution");
}

#[test]
fn a_log_of_the_solution_alone_does_not_pass() {
    let needs_search = "problem A, B in 1..2\nproblem C in 1..3\nproblem alldiff(A, B, C)\nproblem A < B or C = 1\n";
    assert_outcome(&format!("{needs_search}state {{A: 1, B: 2, C: 3}}\n"), "fc+mrv", "incomplete", "shows no search");
    let needs_none = "problem A, B in 1..2\nproblem A < B\n";
    assert_outcome(&format!("{needs_none}state {{A: 1, B: 2}}\n"), "mac", "correct", "");
    assert_outcome(&format!("{needs_none}state {{A: 1, B: 2}}\n"), "fc", "incomplete", "shows no search");
}

#[test]
fn a_value_that_a_shallow_copy_hides_is_put_down_to_it() {
    let log = format!("{PAIR}state {{}}\nstate {{A: 3}} {{B: []}}\nfailure\n");
    assert_outcome(&log, "fc", "skipped-value", "shallow copy");
    assert_outcome(&format!("{PAIR}state {{}}\nfailure\n"), "fc", "skipped-value", "shallow copy");
}

#[test]
fn a_dead_end_that_a_faulty_undo_hides_is_put_down_to_the_undo() {
    let log = |left_to_c: &str| {
        format!(
            "problem A, B, C in 1..2\nproblem A != C\nproblem B != C\nstate {{}} {{A: [1, 2], B: [1, 2], C: [1, 2]}}\n\
             state {{A: 1}} {{B: [1, 2], C: [2]}}\nstate {{A: 1, B: 2}} {{C: {left_to_c}}}\nstate {{A: 1, B: 2, C: 1}}\n"
        )
    };
    assert_outcome(&log("[1]"), "fc", "missed-wipeout", "Does an undo put back more");
    assert_outcome(&log("[2]"), "fc", "missed-wipeout", "Is every neighbour pruned");
    assert_outcome(&log("[2]"), "fc", "missed-wipeout", "It still has 2, though B is 2");
}

#[test]
fn a_log_of_another_size_is_told_to_run_on_the_puzzle_that_was_set() {
    let set = crate::support::bundled("lecture-4x4");
    let cause = check_with("size 3\nstate {}\nstate {(0, 0): 1}\n", "fc", Some(set)).unwrap_err();
    assert_has(&cause, "of size 3, but the puzzle that was set has size 4");
}

#[test]
fn a_log_that_ends_in_a_crash_is_told_so() {
    let log = format!("{PAIR}state {{}}\nTraceback (most recent call last):\nIndexError: list index out of range\n");
    assert_outcome(&log, "fc", "incomplete", "crashed before it finished. Line 4");
    assert_outcome(&format!("{log}state {{A: 3}}\n"), "fc", "incomplete", "never tried");
}

#[test]
fn a_clash_with_an_assignment_that_was_left_in_place_is_put_down_to_that() {
    let log = "problem A, B, C in 1..2\nproblem A != B\nstate {}\nstate {A: 1, B: 1}\nstate {A: 1, B: 1, C: 1}\n";
    let log = log.replace("problem A != B", "problem A != B\nproblem A != C\nproblem B != C");
    assert_outcome(&log, "bt", "missed-wipeout", "Is an assignment left in place");
}

#[test]
fn a_state_with_no_child_is_told_of_the_variable_that_has_the_fewest_values_in_it() {
    let log = "problem A, B in 1..2\nproblem A < B\nstate {} {A: [1, 2], B: [2]}\nfailure\n";
    assert_outcome(log, "fc+mrv", "skipped-value", "B = 2 was never tried, or was wrongly rejected");
}
