//! Solvers that infer, or report what they infer, in their own way: they pass, and their bugs do not.

use crate::student::{BUGS, Bug, Student, Style};
use crate::support::*;
use futoshiki_tracer::internals::*;

/// Each habit of inferring, with an inference under which the student can have it.
const STYLES: [(Habit, &str); 6] = [
    (Habit::NoPrunes, "fc"),
    (Habit::LeavesSingles, "mac"),
    (Habit::AssignsSingles, "mac"),
    (Habit::NoSetUp, "mac"),
    (Habit::DoesMore, "fc"),
    (Habit::DoesMore, "bt"),
];

/// Puzzles with a given, on which even arc consistency has to go back.
fn puzzles() -> Vec<Puzzle> {
    let is_hard = |puzzle: &Puzzle| {
        let run = record(puzzle.clone(), "mac+naive".parse().unwrap(), MAX_EVENTS);
        puzzle.givens().next().is_some() && (2..12).contains(&run.events.end().counts.backtracks)
    };
    (0..).map(|seed| generated(5, seed)).filter(is_hard).take(3).collect()
}

/// The verdict or the fault, its line, and the habits.
fn summary(log: &str, expect: &str) -> (&'static str, Option<usize>, Vec<Habit>) {
    let marked = report(log.replace("; ", "\n") + "\n", expect);
    let fault = marked.verdict.fault();
    let name = fault.map_or(marked.verdict.name(), |fault| fault.mistake.name());
    (name, fault.and_then(|fault| fault.line), marked.habits.iter().collect())
}

#[test]
fn a_correct_solver_passes_and_its_habit_is_named() {
    let puzzles = puzzles();
    for (habit, inference) in STYLES {
        let mut is_named = false;
        for (order, habits) in [("naive", &[habit][..]), ("mrv", &[habit]), ("mrv", &[habit, Habit::Overwrites])] {
            for puzzle in &puzzles {
                let style = Style::new(inference, order, habits);
                let marked = report(Student::run(puzzle, style, None).log(), &style.expect());
                let is_too_easy = marked.message.contains("prints the same log");
                assert!(marked.verdict == Verdict::Correct || is_too_easy, "{style:?}: {}", marked.message);
                is_named |= marked.verdict == Verdict::Correct && marked.habits.has(habit);
            }
        }
        assert!(is_named, "{habit:?} under {inference}");
    }
}

#[test]
fn each_bug_is_caught_at_its_line_under_each_habit() {
    let puzzles = puzzles();
    let mut never_caught = Vec::new();
    for (habit, inference) in STYLES {
        for (bug, name) in BUGS {
            let is_caught = |(puzzle, order, chances): (&Puzzle, &'static str, usize)| {
                let style = Style::new(inference, order, &[habit]);
                let student = Student::run(puzzle, style, Some((bug, chances)));
                let Some(line) = student.faulty_line else { return false };
                let marked = report(student.log(), &style.expect());
                if bug == Bug::PrunesTooMuch {
                    assert!(marked.verdict.fault().is_some(), "{style:?}: {}", marked.message);
                }
                let found = marked.verdict.fault().map(|fault| (fault.mistake.name(), fault.line));
                found == Some((name, Some(line))) && marked.habits.has(habit)
            };
            let runs = puzzles.iter().flat_map(|puzzle| ["naive", "mrv"].map(|order| (puzzle, order)));
            if !runs.flat_map(|(puzzle, order)| [1, 0, 4].map(|chances| (puzzle, order, chances))).any(is_caught) {
                never_caught.push((habit, inference, name));
            }
        }
    }
    // A solver that prints a prune is not one that prints none, and plain backtracking need prune nothing.
    let impossible = [
        (Habit::NoPrunes, "fc", "unjustified-prune"),
        (Habit::NoPrunes, "fc", "missed-prune"),
        (Habit::DoesMore, "bt", "missed-prune"),
    ];
    assert_eq!(never_caught, impossible);
}

#[test]
fn a_log_that_a_weaker_search_prints_keeps_its_fault() {
    let plain = "size 2\nassign 0 0 1\nassign 0 1 2\nassign 1 0 2\nassign 1 1 1\nsolution\n";
    let chain = "problem A, B, C in 1..3\nproblem A < B\nproblem B < C\n";
    let dead_end = "assign B 1\nprune A 1 2 3\nbacktrack B\n";
    let forward = format!("{chain}{dead_end}assign B 2\nprune A 2 3\nprune C 1 2\nassign A 1\nassign C 3\nsolution\n");
    for (log, expect, weaker) in [(plain, "fc", "plain backtracking"), (&forward, "mac", "forward checking")] {
        let marked = report(log, expect);
        assert!(marked.verdict.fault().is_some());
        assert_eq!(marked.habits, Habits::default());
        assert_has(&marked.message, &format!("{weaker} prints the same log"));
        assert_has(&marked.message, "harder problem");
    }
}

#[test]
fn a_solver_with_no_prunes_keeps_to_an_order_and_prints_none_later() {
    let start = "size 3; assign 0 0 1; assign 0 1 2";
    assert_eq!(summary(start, "fc"), ("incomplete", None, vec![Habit::NoPrunes]));
    assert_eq!(summary(&format!("{start}; assign 2 2 1"), "fc"), ("wrong-cell", Some(4), vec![Habit::NoPrunes]));
    let prunes_after_all = format!("{start}; assign 2 2 1; prune 2 0 1");
    assert_eq!(summary(&prunes_after_all, "fc"), ("missed-prune", Some(3), vec![]));
}

#[test]
fn a_solver_that_does_more_is_told_what_and_must_finish() {
    let start = "problem A, B in 1..2; problem A < B; prune A 2";
    let whole = format!("{start}; assign A 1; prune B 1; assign B 2; solution").replace("; ", "\n");
    assert_has(report(whole, "fc").message, "more than forward checking: before its first assign it revises arcs");
    assert_eq!(summary(start, "fc"), ("unjustified-prune", Some(3), vec![]));

    let hidden = "problem A in 1..3; problem B, C in 1..2; problem alldiff(A, B, C); prune A 1 2; assign A 3; \
                  assign B 1; prune C 1; assign C 2; solution";
    assert_has(report(hidden.replace("; ", "\n"), "mac").message, "hidden singles");
}

#[test]
fn a_repeated_assign_is_no_step_and_an_endless_one_is_a_fault() {
    let start = "problem A, B, C in 1..2; problem A != B; assign A 1; prune B 1; assign B 2; assign A 1; assign B 2";
    assert_eq!(
        summary(&format!("{start}; assign C 1; solution"), "mac"),
        ("correct", None, vec![Habit::AssignsSingles])
    );
    let faulty = report(format!("{start}; prune C 1; ").replace("; ", "\n"), "mac");
    assert_eq!(faulty.verdict.fault().map(|fault| (fault.line, fault.step)), Some((Some(8), 4)));
    assert_eq!(summary(&(start.to_owned() + &"; assign A 1".repeat(10_001)), "mac").0, "bad-value");
}

#[test]
fn constraints_on_one_pair_may_be_revised_together_but_need_not_be() {
    let problem = "problem A, B in 1..3; problem A + B = 4; problem A != B";
    let search = "assign A 1; prune B 1 2; assign B 3; solution";
    for expect in ["mac", "gac", "any"] {
        for set_up in ["", "prune A 2; prune B 2; "] {
            assert_eq!(summary(&format!("{problem}; {set_up}{search}"), expect), ("correct", None, vec![]));
        }
        assert_eq!(summary(&format!("{problem}; prune A 3"), expect), ("unjustified-prune", Some(4), vec![]));
    }
}

#[test]
fn queens_and_their_rows_count_from_0_or_from_1() {
    let log = |name: &str, first_queen: usize, first_row: usize| {
        let assign = |(queen, row)| format!("assign {name}{} {}\n", queen + first_queen, row + first_row);
        format!("queens 4\n{}solution\n", [1, 3, 0, 2].into_iter().enumerate().map(assign).collect::<String>())
    };
    for name in ["", "Q"] {
        for (first_queen, first_row) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
            let marked = report(log(name, first_queen, first_row), "bt");
            assert_eq!((marked.verdict, marked.nodes), (Verdict::Correct, 4));
        }
    }
    let marked = report("queens 4\nassign 0 0\nprune 1 2\n", "fc");
    assert_has(&marked.message, "you remove 3 from Q2");
    assert_has(&marked.message, "Here queens and rows count from 1, and in your log from 0.");
}
