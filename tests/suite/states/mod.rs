//! State logs: judging and replaying them.

mod doubts;
mod reading;
mod solver;

use crate::support::*;
use futoshiki_tracer::internals::files::{Hints, Loader};
use futoshiki_tracer::internals::*;
use solver::{Bug, Print, Style};

/// As `futoshiki check` does it.
fn check_with(log: impl Into<Vec<u8>>, expect: &str, problem: Option<Problem>) -> Result<Assessment, String> {
    let hints = Hints { expect_log: true, problem, ..Hints::default() };
    let loader = Loader::new(Box::new(std::io::Cursor::new(log.into())), hints).map_err(|error| error.to_string())?;
    let reader = loader.into_states().map_err(|_| "it is no state log")?;
    Marker::of_states(*reader, expect.parse().unwrap()).finish().map_err(|error| error.to_string())
}

/// The fault or the verdict, and the message.
fn outcome(log: impl Into<Vec<u8>>, expect: &str) -> (&'static str, String) {
    match check_with(log, expect, None) {
        Ok(report) => {
            (report.verdict.fault().map_or(report.verdict.name(), |fault| fault.mistake.name()), report.message)
        }
        Err(cause) => ("unreadable", cause),
    }
}

#[track_caller]
fn assert_outcome(log: &str, expect: &str, name: &str, part: &str) {
    let (found, message) = outcome(log, expect);
    assert!(found == name && message.contains(part), "{found} as {expect}: {message}\n{log}");
}

fn queens(count: i64) -> Problem {
    Problem::queens(count).unwrap()
}

fn samples() -> [Problem; 5] {
    [bundled("lecture-4x4"), generated(4, 3).into(), bundled("australia"), queens(3), queens(6)]
}

#[test]
fn a_correct_solver_passes_whatever_its_habits() {
    for problem in samples() {
        for inference in [Inference::Bt, Inference::Fc, Inference::Mac] {
            for print in [Print::Python, Print::Java, Print::AssignmentAlone, Print::DomainsAlone] {
                for habit in 0..3 {
                    let mrv = habit == 1 && inference.prunes();
                    let style = Style {
                        print,
                        mrv,
                        givens_are_variables: habit == 2,
                        enters_dead_ends: habit == 2,
                        ..Style::new(inference)
                    };
                    // Domains alone do not show which variables are assigned, and an assignment does not show sizes.
                    let hides_order =
                        print == Print::DomainsAlone || print == Print::AssignmentAlone && mrv && inference.cascades();
                    let expect = if hides_order { inference.word().to_owned() } else { style.expect() };
                    let (found, message) = outcome(style.log(&problem), &expect);
                    assert_eq!(found, "correct", "{style:?} on {}: {message}", problem.title());
                }
            }
        }
    }
}

#[test]
fn each_bug_is_caught_and_its_likely_cause_is_named() {
    let cases = [
        (Inference::Fc, Bug::NeverRestores, "unjustified-prune", "restored"),
        (Inference::Fc, Bug::FirstValueOnly, "skipped-value", "never tried"),
        (Inference::Fc, Bug::IgnoresWipeouts, "missed-wipeout", "as soon as any domain is empty"),
        (Inference::Mac, Bug::NoRequeue, "missed-", "put back on the queue"),
    ];
    for (inference, bug, fault, cause) in cases {
        let log = Style { bug: Some(bug), enters_dead_ends: true, ..Style::new(inference) }.log(&queens(6));
        let (found, message) = outcome(log.clone(), inference.word());
        assert!(found.starts_with(fault) && message.contains(cause), "{bug:?} is {found}: {message}");
        // The window says what the command says, at a step of its own replay.
        let streamed = check_with(log.clone(), inference.word(), None).unwrap();
        let shown = report(log.clone(), inference.word());
        assert_eq!((&shown.verdict, &shown.message), (&streamed.verdict, &streamed.message));
        let fault = shown.verdict.fault().unwrap();
        assert_eq!(load(log).line_of(fault.step), fault.line, "{bug:?}");
    }
    let log = Style { bug: Some(Bug::OneWay), mrv: true, ..Style::new(Inference::Fc) }.log(&queens(8));
    assert_outcome(&log, "fc", "missed-prune", "both directions");
}

#[test]
fn a_weaker_search_is_told_what_it_passes_as() {
    let log = Style::new(Inference::Fc).log(&queens(8));
    assert_outcome(&log, "fc+mrv", "wrong-cell", "This is correct forward checking with an order of its own");
    let report = check_with(log, "mac", None).unwrap();
    assert_eq!((report.verdict.name(), report.passes_as), ("fault", "fc".parse().ok()));
}

const PAIR: &str = "problem A, B in 1..3\nproblem A < B\n";

#[test]
fn an_easy_log_is_said_to_be_too_easy() {
    let easy = format!("{PAIR}state {{}}\nstate {{'A': 1}}\nstate {{'A': 1, 'B': 2}}\n");
    assert_outcome(&easy, "mac", "correct", "too easy to tell arc consistency from forward checking");
    assert_outcome(&easy, "fc+mrv", "correct", "from taking the variables in order, or to show whether backtracking");
    let (_, message) = outcome(Style { mrv: true, ..Style::new(Inference::Fc) }.log(&queens(8)), "fc+mrv");
    assert_eq!(message, "Every state is one that a correct solver could reach.");
}

#[test]
fn the_end_of_a_log_is_judged() {
    let start = format!("{PAIR}state {{}}\nstate {{'A': 2}}\n");
    assert_outcome(
        &start,
        "bt",
        "incomplete",
        "B = 3 was never tried, or was wrongly rejected, in the state of line 4",
    );
    assert_outcome(&format!("{start}failure\n"), "bt", "skipped-value", "Line 5: the solver gives up");
    assert_outcome(
        &format!("{start}state {{'A': 2, 'B': 1}}\n"),
        "bt",
        "false-solution",
        "A = 2 and B = 1, but “A < B”",
    );
    let solved = format!("{start}state {{'A': 2, 'B': 3}}\n");
    assert_outcome(&format!("{solved}state <Node object at 0x7f>\n"), "bt", "correct", "");
    assert_outcome(&solved, "bt+all", "incomplete", "A = 1 was never tried");
    assert_outcome(&solved, "fc+cbj", "unreadable", "need a step log");
}

#[test]
fn a_failure_that_the_search_goes_on_from_is_debug_output() {
    let log = format!("{PAIR}state {{}}\nstate {{'A': 3}}\nfailure\nstate {{'A': 2}}\nstate {{'A': 2, 'B': 3}}\n");
    assert_outcome(&log, "bt", "correct", "");
}

#[test]
fn a_state_that_comes_again_may_lack_only_what_was_tried_or_refuted() {
    let log = |left: &str| {
        format!(
            "{PAIR}state {{}} {{A: [1, 2, 3], B: [1, 2, 3]}}\nstate {{A: 1}} {{B: [2, 3]}}\nstate {{A: 1, B: 2}} {{}}\n\
             state {{A: 1}} {{B: {left}}}\nstate {{A: 1, B: 3}} {{}}\nstate {{A: 2}} {{B: [3]}}\nstate {{A: 2, B: 3}} {{}}\n"
        )
    };
    assert_outcome(&log("[3]"), "fc+all", "correct", "");
    assert_outcome(&log("[2]"), "fc+all", "unjustified-prune", "Line 6: B has lost 3");
}

#[test]
fn the_board_at_a_fault_has_the_assignments_in_the_order_that_they_were_made() {
    let log = "problem A, B, C in 1..3\nproblem A != B\nstate {}\nstate {C: 1}\nstate {A: 1, C: 1}\nfailure\n";
    let report = report(log, "bt");
    let path = &report.verdict.fault().unwrap().board.path;
    assert_eq!(path.iter().map(|choice| choice.var.slot()).collect::<Vec<_>>(), [2, 0]);
}

#[test]
fn a_replay_reaches_each_state_by_steps_with_true_reasons() {
    for problem in samples() {
        for inference in [Inference::Fc, Inference::Mac] {
            let log = Style::new(inference).log(&problem);
            let trace = load(log.clone()).trace;
            walk(&trace, |board, event| {
                if let Event::Prune { var, values, reason } = event {
                    assert!(reason.holds(var, values, &trace.network, board), "{event:?} in\n{log}");
                }
            });
            assert_eq!(trace.counts().nodes as usize + 1, log.matches("state").count());
            assert_eq!(trace.outcome, if log.ends_with("failure\n") { Outcome::Unsolvable } else { Outcome::Solved });
            assert_eq!(events(&load(saved(&trace, ".ron")).trace), events(&trace));
        }
    }
}

#[test]
fn a_log_with_no_heading_is_marked_on_the_puzzle_that_was_set() {
    for problem in samples() {
        let log = Style::new(Inference::Fc).log(&problem);
        let states = &log[log.find("state").unwrap()..];
        assert_eq!(check_with(states, "fc", Some(problem)).unwrap().verdict, Verdict::Correct);
        assert_outcome(states, "fc", "unreadable", "does not say what puzzle");
    }
}
