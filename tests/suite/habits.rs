//! Solvers as people write them: a correct one passes whatever its habits, and no habit hides a bug.

use crate::student::{BUGS, Bug, COMBINED_HABITS, Student, Style};
use crate::support::*;
use futoshiki_tracer::internals::*;
use proptest::{prelude::proptest, sample::select};
use std::collections::HashSet;

/// Puzzles with a given, some of them with no solution.
fn course_puzzles() -> Vec<Puzzle> {
    let turn_one = |puzzle: &Puzzle| {
        let first = puzzle.signs()[0];
        let turn = |clue| if clue == Clue::Sign(first) { Clue::Sign(first.reversed()) } else { clue };
        Puzzle::from_clues(puzzle.size(), puzzle.clues().map(turn))
    };
    let is_typical = |puzzle: &Puzzle| puzzle.givens().next().is_some() && puzzle.signs().len() > 2;
    let proper = (0..).map(|seed| generated(4, seed)).filter(is_typical).take(5).chain([board("lecture-4x4")]);
    proper.flat_map(|puzzle| [turn_one(&puzzle), puzzle]).collect()
}

/// Arc consistency solves most small puzzles with no backtrack.
fn hard_for_mac() -> Puzzle {
    let is_hard = |puzzle: &Puzzle| {
        let backtracks =
            record(puzzle.clone(), "mac+naive".parse().unwrap(), MAX_EVENTS).events.end().counts.backtracks;
        puzzle.givens().next().is_some() && (6..30).contains(&backtracks)
    };
    (0..).map(|seed| generated(5, seed)).find(is_hard).unwrap()
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn a_correct_solver_passes_whatever_its_habits(
        puzzle in select(course_puzzles()), style in select(Style::all()), wants_all: bool,
    ) {
        let style = Style { wants_all, ..style };
        let student = Student::run(&puzzle, style, None);
        for expect in [style.expect(), if wants_all { "any+all".into() } else { "any".into() }] {
            let marked = report(student.log(), &expect);
            let could_not_end = style.habits.has(Habit::Overwrites) && !marked.habits.has(Habit::Overwrites);
            if marked.verdict != Verdict::Incomplete || !could_not_end {
                assert_eq!(marked.verdict, Verdict::Correct, "{expect}: {}\n{}", marked.message, student.log());
            }
            assert_eq!(marked.nodes, student.nodes);
        }
    }
}

#[test]
fn every_bug_is_caught_at_its_line_under_every_habit() {
    let mut random = Random::new(1);
    let mut met = HashSet::new();
    let mut hidden = Vec::new();
    let puzzles = course_puzzles();
    let hard = hard_for_mac();
    for style in Style::all() {
        for (bug, name) in BUGS {
            for round in 0..3 {
                let is_hard = style.inference == "mac" && round == 0;
                let puzzle = if is_hard { &hard } else { &puzzles[random.below(puzzles.len())] };
                let student = Student::run(puzzle, style, Some((bug, random.below(4))));
                let Some(line) = student.faulty_line else { continue };
                let marked = report(student.log(), &style.expect());
                let found = marked.verdict.fault().map(|fault| (fault.mistake.name(), fault.line));
                let why = format!("{style:?}: {}\n{}", marked.message, student.log());
                if marked.habits.iter().any(|habit| !COMBINED_HABITS.contains(&habit)) {
                    // Such a line can be what a solver with a habit of inferring rightly prints.
                    let may_be_right = matches!(bug, Bug::StopsEarly | Bug::ChoosesWrongly | Bug::RepeatsValue);
                    // A missed prune counts only at the next node, and the branch may end before there is one.
                    let may_be_right =
                        may_be_right || bug == Bug::PrunesTooLittle && marked.habits.has(Habit::AssignsSingles);
                    if !found.map_or(may_be_right, |found| found.1 >= Some(line)) {
                        hidden.push((
                            bug,
                            marked.habits.iter().collect::<Vec<_>>(),
                            student.lines[line - 2..].join(";"),
                        ));
                    }
                    continue;
                }
                assert_eq!(found.map(|found| found.1), Some(Some(line)), "{why}");
                // If the faulty line is the first to overwrite, the tie goes to the reading with fewer habits.
                if marked.habits.has(Habit::Overwrites) == style.habits.has(Habit::Overwrites) {
                    assert_eq!(found.unwrap().0, name, "{why}");
                    met.extend(style.habits.iter().map(|habit| (habit.name(), name)));
                }
            }
        }
    }
    assert_eq!(hidden, []);
    let pairs = COMBINED_HABITS.into_iter().flat_map(|habit| BUGS.map(|(_, name)| (habit.name(), name)));
    let unmet: Vec<_> = pairs.filter(|pair| !met.contains(pair)).collect();
    // A solver that tests first prunes nothing, and never stands on a clash.
    assert_eq!(unmet, [("tests-first", "missed-prune"), ("tests-first", "missed-wipeout")]);
}

#[test]
fn each_habit_is_named_where_it_is_needed() {
    for habit in COMBINED_HABITS {
        let style = Style::new(if habit == Habit::TestsFirst { "bt" } else { "fc" }, "mrv-degree", &[habit]);
        let named = |seed| {
            let marked = report(Student::run(&generated(5, seed), style, None).log(), &style.expect());
            marked.habits == style.habits
        };
        assert!((0..40).any(named), "{}", habit.name());
    }
}

#[test]
fn a_correct_log_that_is_cut_anywhere_is_incomplete() {
    let puzzle = board("lecture-4x4");
    for habits in [&[][..], &[Habit::GivensAsVariables], &[Habit::Overwrites]] {
        let log = Student::run(&puzzle, Style::new("fc", "naive", habits), None).log();
        let first_event = log.find("\nprune").unwrap().min(log.find("\nassign").unwrap());
        for end in first_event..log.len() - 1 {
            assert_eq!(report(&log[..end], "fc+naive").verdict, Verdict::Incomplete, "{}", &log[..end]);
        }
    }
}

#[test]
fn domains_that_are_not_restored_are_named_under_each_inference_and_habit() {
    for (inference, puzzle) in [("fc", board("lecture-4x4")), ("mac", hard_for_mac())] {
        for habits in [&[][..], &[Habit::GivensAsVariables], &[Habit::Overwrites]] {
            let style = Style::new(inference, "naive", habits);
            let marked = report(Student::run(&puzzle, style, Some((Bug::NeverRestores, 0))).log(), &style.expect());
            if marked.verdict == Verdict::Incomplete && style.habits.has(Habit::Overwrites) {
                continue;
            }
            assert_has(&marked.message, "restore");
            let fault = marked.verdict.fault().unwrap();
            let cell = fault.var.unwrap();
            assert!(
                !fault.legal[cell].is_within(fault.theirs[cell]),
                "the boards agree on {cell:?}: {}",
                marked.message
            );
        }
    }
}

#[test]
fn a_solver_that_forgot_the_givens_is_told_so() {
    let puzzle = board("lecture-4x4");
    let signs_only = Puzzle::from_clues(4, puzzle.signs().iter().copied().map(Clue::Sign));
    let run = Student::run(&signs_only, Style::new("fc", "naive", &[]), None).log();
    let log = run.replacen("less", "given 3 0 1\nless", 1);
    assert_has(report(log, "fc").message, "Does a given start with only its own value");
    let unpruned = "size 4\ngiven 0 1 2\nassign 0 0 2\nprune 0 2 2\nsolution\n";
    assert_has(report(unpruned, "fc").message, "prune by each given");
}

#[test]
fn a_missed_prune_under_mac_is_one_that_the_logs_own_domains_call_for() {
    let style = Style::new("mac", "naive", &[]);
    let mut named = 0;
    for puzzle in (0..150).map(|seed| generated(5, seed)) {
        // This solver stops propagating after its first assign has made three prunes.
        let lines = Student::run(&puzzle, style, None).lines;
        let assigns = (0..lines.len()).filter(|&at| lines[at].starts_with("assign"));
        let Some((at, next)) = assigns.clone().zip(assigns.skip(1)).find(|(at, next)| next - at > 8) else { continue };
        let marked = report([&lines[..at + 4], &lines[next..=next]].concat().join("\n") + "\n", "mac");
        let Some((claim, rest)) = marked.message.split_once(", which no value left in ") else { continue };
        let (holder, number) = claim.rsplit_once(" still holds ").unwrap();
        let holder = cell(&holder[holder.rfind(" r").unwrap() + 1..][..4]);
        let (board, choice) = (&marked.verdict.fault().unwrap().board, (holder, value(number.parse().unwrap())));
        assert!(
            crate::brute_force::Definition::of(&puzzle.clone().into())
                .on(choice.0)
                .any(|c| c.scope.contains(&cell(&rest[..4])) && !c.supports(board, choice.0, choice.1)),
            "{}",
            marked.message
        );
        named += 1;
    }
    assert!(named > 10, "only {named} messages named an arc");
}

#[test]
fn the_usual_slips_get_advice_of_their_own() {
    let filled = "assign 0 0 1\nassign 0 1 2\nassign 1 0 2\nassign 1 1 1\n";
    for (log, expect, advice) in [
        (format!("size 2\n{filled}Solution found!\n"), "bt", "just the word \"solution\". Line 6, \"Solution found!\""),
        ("size 2\nless 0 1 0 0\nassign 0 0 1\nbacktrack 0 0\n".into(), "fc", "r1c1 yet to try 2"),
        ("size 2\nassign 0 0 1\nprune 0 1 1\nassign 0 1 0\n".into(), "fc", "count from 1"),
        (
            "size 2\nassign 0 0 1\nprune 0 1 1\nprune 1 0 1\nprune 1 1 2\nassign 0 1 2\nsolution\n".into(),
            "mac",
            "print an assign for it",
        ),
        ("size 3\nless 0 0 0 1\nprune 0 0 1\n".into(), "fc", "the sign with r1c2, which is not assigned"),
        ("size 3\nprune 0 1 1\nassign 0 0 1\n".into(), "fc", "print that assign first"),
    ] {
        assert_has(report(log, expect).message, advice);
    }
}

#[test]
fn a_log_of_another_algorithm_is_told_what_it_passes_as() {
    let log = |inference, order| Student::run(&board("lecture-4x4"), Style::new(inference, order, &[]), None).log();
    let passes_as = |marked: &Assessment| marked.passes_as.unwrap().to_string();
    let marked = report(log("fc", "naive"), "mac");
    assert_has(&marked.message, "This is correct forward checking, but arc consistency was asked for");
    assert_eq!(passes_as(&report(log("bt", "naive"), "fc")), "bt+naive");
    let marked = report(log("fc", "naive"), "fc+mrv");
    assert_eq!(passes_as(&marked), "fc+naive");
    assert_has(marked.message, "naive ordering, but MRV was asked for");
}

#[test]
fn a_log_with_no_prunes_is_asked_for_them_under_arc_consistency() {
    let student = Student::run(&board("lecture-4x4"), Style::new("fc", "naive", &[]), None);
    let log: String = student.log().split_inclusive('\n').filter(|line| !line.starts_with("prune")).collect();
    assert_has(report(log.clone(), "mac").message, "no prune");
    assert_eq!(report(log, "any").verdict, Verdict::Correct);
}

#[test]
fn any_search_must_still_be_sound_and_complete() {
    let name = |log: &str| report(format!("size 3\n{log}"), "any").verdict.fault().map(|fault| fault.mistake.name());
    assert_eq!(name("assign 0 0 1\nprune 1 1 2\n"), Some("unjustified-prune"));
    assert_eq!(name("assign 0 0 1\nbacktrack 0 0\n"), Some("early-backtrack"));
    assert_eq!(name("assign 0 0 1\nassign 0 1 1\nbacktrack 0 1\nbacktrack 0 0\n"), Some("skipped-value"));
    assert_eq!(name("assign 0 0 1\nassign 0 1 1\nassign 2 2 3\nbacktrack 2 2\nbacktrack 0 1\n"), None);
    let forced = "size 2\nassign 0 0 1\nprune 0 1 1\nprune 1 0 1\n";
    assert_eq!(report(format!("{forced}prune 1 1 2\nsolution\n"), "any").verdict, Verdict::Correct);
    assert_eq!(report(format!("{forced}solution\n"), "any").verdict.name(), "fault");
}

#[test]
fn all_solutions_are_wanted_only_when_asked_for() {
    let style = Style::new("fc", "naive", &[]);
    let log = |wants_all| Student::run(&Puzzle::from_clues(3, []), Style { wants_all, ..style }, None).log();
    assert_eq!(report(log(true), "fc").verdict, Verdict::Correct);
    assert_eq!(report(log(true), "fc+all").verdict, Verdict::Correct);
    assert_eq!(report(log(false), "fc+all").verdict, Verdict::Incomplete);
}

#[test]
fn a_student_cannot_excuse_a_choice_as_steered() {
    let log = saved_text(&lecture(), ".log");
    let steered =
        |line: &str| if line.starts_with("assign") { format!("{line} steered\n") } else { format!("{line}\n") };
    let marked = report(log.lines().map(steered).collect::<String>(), "fc+mrv");
    assert_eq!(marked.verdict.fault().unwrap().mistake.name(), "wrong-cell");
}

#[test]
fn a_trace_must_be_honest_about_reasons_and_its_outcome() {
    let text = saved_text(&lecture(), ".ron");
    for (from, to, name) in [("Row(", "Column(", "false-reason"), ("Solved", "Unsolvable", "false-outcome")] {
        let line = text.lines().position(|line| line.contains(from)).unwrap() + 1;
        let verdict = verdict_on(&load(text.replacen(from, to, 1)));
        assert_eq!(verdict.fault().map(|fault| (fault.mistake.name(), fault.line)), Some((name, Some(line))));
    }
}

#[test]
fn a_log_is_replayed_on_the_solvers_own_board_and_saved_so() {
    let style = Style::new("fc", "naive", &[Habit::GivensAsVariables, Habit::Overwrites]);
    let trace = load(Student::run(&board("lecture-4x4"), style, None).log()).trace;
    for trace in [load(saved(&trace, ".ron")).trace, trace] {
        assert_eq!(Moment::at(&trace, 0).after.open_vars().count(), 16);
        assert_eq!(trace.events.end().path.len(), 16);
        assert_eq!(verdict_on(&load(saved(&trace, ".ron"))), Verdict::Correct);
    }
}

/// The verdict, the faulty line and the habits that `check` reports.
fn summary(log: &str, expect: &str) -> (&'static str, Option<usize>, Vec<Habit>) {
    let marked = report(log, expect);
    (marked.verdict.name(), marked.verdict.fault().and_then(|fault| fault.line), marked.habits.iter().collect())
}

/// A board on which r1c1 = 1 leaves r1c2 no legal value, and that assignment.
const DEAD_END: &str = "size 2\nless 0 1 0 0\nassign 0 0 1\n";

#[test]
fn a_solver_that_has_assigned_a_clash_does_not_test_first() {
    let careful = format!("{DEAD_END}backtrack 0 0\n");
    assert_eq!(summary(&careful, "bt"), ("incomplete", None, vec![Habit::TestsFirst]));
    let careless = format!("{DEAD_END}assign 1 0 1\nbacktrack 1 0\nassign 1 0 2\nbacktrack 1 0\n");
    assert_eq!(summary(&careless, "bt"), ("fault", Some(7), vec![]));
}

#[test]
fn a_solver_that_tests_first_may_report_a_clash_of_an_unassigned_cell() {
    let log = format!("{DEAD_END}conflict 0 1 0 0\n");
    assert_eq!(summary(&log, "bt"), ("incomplete", None, vec![Habit::TestsFirst]));
}

#[test]
fn a_habit_may_show_only_on_a_last_line_with_no_line_end() {
    // Such a line may be cut off, so the habit is named only if it makes the log correct.
    let cut = format!("{DEAD_END}backtrack 0 0");
    assert_eq!(summary(&cut, "bt"), ("incomplete", None, vec![]));
    let one_value = "problem A in {1}\nproblem B in {1}\nproblem A != B\nassign A 1\nbacktrack A";
    assert_eq!(summary(one_value, "bt"), ("correct", None, vec![Habit::TestsFirst]));
}

#[test]
fn a_fault_after_omitted_undos_has_the_step_that_the_replay_shows() {
    // Line 4 stands for an undo and an assign. Line 6 stands for the same, and its assign repeats a value.
    let log = "size 3\nassign 0 0 1\nassign 0 1 1\nassign 0 1 2\nassign 0 2 1\nassign 0 2 1\n";
    let marked = report(log, "bt");
    let fault = marked.verdict.fault().unwrap();
    assert_eq!((fault.line, fault.step), (Some(6), 6));
    assert_eq!(load(log).line_of(5), Some(5));
    assert_eq!(load(log).line_of(6), Some(6));
}

#[test]
fn a_way_of_counting_degrees_is_named_only_on_the_evidence_of_a_whole_line() {
    // A has the most constraints, and C has the most neighbours.
    let mut heading = "problem A, B, C, D, E in 1..4\n".to_owned();
    for constraint in ["A != B", "A + B > 1", "A + B < 9", "C != D", "C != E"] {
        heading += &format!("problem {constraint}\n");
    }
    let after = |lines: &str| summary(&format!("{heading}{lines}"), "bt+mrv-degree");
    assert_eq!(after("assign A 1\n"), ("incomplete", None, vec![]));
    assert_eq!(after("assign C 1\n"), ("incomplete", None, vec![Habit::DegreeByNeighbours]));

    assert_eq!(after("assign C 1"), ("incomplete", None, vec![]));
}

#[test]
fn a_trace_that_names_its_strategy_may_not_test_first() {
    let mut trace = load(format!("{DEAD_END}backtrack 0 0\n")).trace;
    trace.origin = Origin::Solver("bt".parse().unwrap());
    let verdict = verdict_on(&load(saved(&trace, ".ron")));
    assert_eq!(verdict.fault().map(|fault| fault.mistake.name()), Some("early-backtrack"));
}

#[test]
fn a_solver_that_overwrites_need_not_print_its_last_undos() {
    let log = "size 2\nless 0 0 0 1\nless 0 1 0 0\nassign 0 0 1\nassign 0 0 2\n";
    assert_eq!(summary(log, "bt"), ("correct", None, vec![Habit::TestsFirst, Habit::Overwrites]));
}

#[test]
fn a_faulty_last_line_with_no_line_end_shows_no_habit() {
    assert_eq!(summary("size 3\nassign 0 0 1\nassign 0 0 2", "bt"), ("incomplete", None, vec![]));
}
