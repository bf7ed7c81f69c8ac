//! Forward checking under `singles` and `finish`, and the courses that use them.

use crate::support::*;
use futoshiki_tracer::internals::{drive::Drive, *};

const CHAIN: &str = "A, B, C in 1..2; A != B; B != C";
const TWO_EMPTIED: &str = "A in 1..2; B, C in {1}; D in 1..2; A != B; A != C; A != D";

fn run(text: &str, strategy: &str) -> Trace {
    record(typed(text), strategy.parse().unwrap(), MAX_EVENTS)
}

/// The first `count` events, as a log writes them.
fn opening(trace: &Trace, count: usize) -> Vec<String> {
    let log = saved_text(trace, ".log");
    let lines: Vec<&str> = log.lines().collect();
    lines[lines.len() - trace.steps() as usize..].iter().take(count).map(|&line| line.to_owned()).collect()
}

fn sentence(trace: &Trace, step: Step) -> String {
    Moment::at(trace, step).sentence(trace).to_string()
}

fn fault(trace: &Trace, expected: &str) -> Option<&'static str> {
    let verdict = mark(&load(saved(trace, ".log")), expected.parse().unwrap()).unwrap().verdict;
    verdict.fault().map(|fault| fault.mistake.name())
}

#[test]
fn a_singleton_prunes_before_it_is_assigned() {
    let trace = run(CHAIN, "fc+singles");
    assert_eq!(opening(&trace, 4), ["assign A 1", "prune B 1", "prune C 2", "assign B 2"]);
    assert_has(sentence(&trace, 3), "B has one value, so it prunes as if assigned");
    let code = Pseudocode::at(&trace, &Moment::at(&trace, 3));
    assert!(code.lines.iter().any(|line| line.is_lit && line.text.contains("singleton")));
}

#[test]
fn singletons_wait_for_a_visit() {
    let unary = "A, B, C in 1..2; B != 1; B != C";
    assert_eq!(opening(&run(unary, "fc+singles"), 3), ["prune B 1", "assign A 1", "prune C 2"]);
    let given = format!("{CHAIN}; given A = 1");
    assert_eq!(opening(&run(&given, "fc+singles"), 3), ["prune B 1", "prune C 2", "assign B 2"]);
}

#[test]
fn a_finished_visit_has_one_wipeout_after_all_its_prunes() {
    let trace = run(TWO_EMPTIED, "fc+finish");
    assert_eq!(opening(&trace, 6), ["assign A 1", "prune B 1", "prune C 1", "prune D 1", "wipeout B", "backtrack A"]);
    assert_has(sentence(&trace, 3), "goes on past a wipe-out");
}

#[test]
fn a_log_is_marked_by_the_rule_that_is_asked_for() {
    assert_eq!(fault(&run(CHAIN, "fc"), "fc+singles"), Some("missed-prune"));
    assert!(report(saved(&run(CHAIN, "fc+singles"), ".log"), "fc").habits.has(Habit::DoesMore));
    assert_eq!(fault(&run(CHAIN, "fc+singles"), "fc+singles"), None);
    assert_eq!(fault(&run(TWO_EMPTIED, "fc"), "fc+finish"), Some("missed-prune"));
    assert_eq!(fault(&run(TWO_EMPTIED, "fc+finish"), "fc+finish"), None);
}

#[test]
fn the_options_go_with_forward_checking_only() {
    for (text, advice) in
        [("mac+singles", "try fc+naive+singles"), ("bt+finish", "go with fc"), ("fc+cbj+singles", "cbj")]
    {
        assert_has(text.parse::<Strategy>().unwrap_err(), advice);
    }
}

/// Assigns A = 1 and prunes these values by hand. Returns whether there is then more to find.
fn has_more_to_find(text: &str, visits: Visits, prunes: &[(&str, &str)]) -> bool {
    let problem = typed(text);
    let mut drive = Drive::new(problem.clone().into(), None, visits);
    for (var, value) in [("A", "1")].iter().chain(prunes) {
        drive.choose(problem.var_named(var).unwrap(), problem.value_named(value).unwrap(), true);
    }
    drive.pruning.is_some()
}

#[test]
fn a_drive_prunes_by_the_same_rules() {
    let singles = Visits { singles: true, finish: false };
    assert!(has_more_to_find(CHAIN, singles, &[("C", "2"), ("B", "1")]));
    assert!(!has_more_to_find(CHAIN, singles, &[("B", "1"), ("C", "2")]));
    let finish = Visits { singles: false, finish: true };
    assert!(has_more_to_find(TWO_EMPTIED, finish, &[("C", "1"), ("B", "1")]));
    assert!(!has_more_to_find(TWO_EMPTIED, finish, &[("C", "1"), ("B", "1"), ("D", "1")]));
}

#[test]
fn a_course_sets_its_own_rules_and_keeps_the_orderings() {
    let under = |text: &str| Course::ALL.map(|course| course.applied_to(text.parse().unwrap()).to_string());
    assert_eq!(under("bt+mrv"), ["fc+mrv", "fc+mrv+finish", "fc+mrv+singles", "mac+mrv+arcs"]);
    assert_eq!(under("gac"), ["mac+naive+arcs", "mac+naive+arcs=berkeley", "fc+naive+singles", "mac+naive+arcs"]);
    for course in Course::ALL {
        assert!(course.is_followed_by(course.applied_to("fc+cbj+finish".parse().unwrap())));
    }
}
