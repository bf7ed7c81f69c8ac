use crate::support::*;
use futoshiki_tracer::internals::*;
use proptest::prelude::{any, prop_assume, proptest};
use proptest::sample::Index;

/// Marks these events as a log of the trace's puzzle.
fn judge(trace: &Trace, events: impl IntoIterator<Item = Event>, expect: &str) -> Assessment {
    let mut changed = Trace::new(trace.problem.clone(), Origin::Log);
    for event in events {
        changed.events.push(event);
    }
    report(saved(&changed, ".log"), expect)
}

fn fault_of(report: &Assessment) -> Option<(&'static str, Step)> {
    report.verdict.fault().map(|fault| (fault.mistake.name(), fault.step))
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn our_own_runs_pass_as_traces_and_as_logs(Run(trace) in runs()) {
        for ending in [".ron", ".log"] {
            let verdict = mark(&load(saved(&trace, ending)), Expectation::of(trace.strategy())).unwrap().verdict;
            assert_eq!(verdict, if trace.outcome == Outcome::Limit { Verdict::Incomplete } else { Verdict::Correct });
        }
    }

    #[test]
    fn a_seeded_fault_is_caught_at_its_line(Run(trace) in runs(), at in any::<Index>(), kind in 0..5) {
        let all = events(&trace);
        let assigns: Vec<usize> = (0..all.len()).filter(|&index| matches!(all[index], Event::Assign { .. })).collect();
        prop_assume!(!assigns.is_empty() && trace.inference().unwrap() != Inference::Bt);
        let index = *at.get(&assigns);
        let Event::Assign { var, value, .. } = all[index] else { unreachable!() };
        let given = trace.csp().givens().next().map(|given| given.0);
        let (wrong, name) = match (kind, given) {
            (0, _) => (Event::Prune { var, values: Domain::only(value), reason: Reason::Unstated }, "unjustified-prune"),
            (1, _) => (Event::Wipeout { var }, "false-wipeout"),
            (2, Some(given)) => (Event::Backtrack { var: given, jumped: false }, "bad-backtrack"),
            (3, _) => (Event::Solution, "false-solution"),
            _ => (Event::Conflict { var, other: Var::at(var.row(), (var.column() + 1) % 2) }, "false-conflict"),
        };
        let report = judge(&trace, [&all[..index], &[wrong], &all[index..]].concat(), &trace.strategy_name());
        if kind == 0 && report.habits.has(Habit::DoesMore) {
            // The prune is sound, so the fault is to assign that value next.
            assert_eq!(fault_of(&report).map(|(_, step)| step), Some(index as Step + 2));
            return Ok(());
        }
        if kind == 3 && report.verdict == Verdict::Correct {
            // Each variable that is left has one value, so the solution is there.
            assert!(report.habits.has(Habit::LeavesSingles));
            return Ok(());
        }
        assert_eq!(fault_of(&report), Some((name, index as Step + 1)));
        let heading = saved_text(&trace, ".log").lines().count() - all.len();
        assert_eq!(report.verdict.fault().unwrap().line, Some(heading + index + 1));
    }

    #[test]
    fn other_habits_are_correct_too(puzzle in problems()) {
        let trace = record(puzzle, Strategy::FC_MRV, MAX_EVENTS);
        let mut habits = Vec::new();
        walk(&trace, |board, event| match event {
            Event::Prune { .. } if board.counts.nodes == 0 => {}
            Event::Prune { var, values, reason } => {
                habits.extend(values.into_iter().chain(values).map(|value| Event::Prune { var, values: Domain::only(value), reason }))
            }
            Event::Wipeout { .. } => {}
            _ => habits.push(event),
        });
        assert_eq!(judge(&trace, habits, "fc+mrv").verdict, Verdict::Correct);
    }
}

#[test]
fn the_usual_bugs_get_their_names() {
    let trace = lecture();
    let assign = |name, number| Event::Assign { var: cell(name), value: value(number), steered: false, weight: 0 };
    let undo = |name| Event::Backtrack { var: cell(name), jumped: false };
    // Step 29 assigns r2c2 = 3, step 30 empties r2c3, and step 32 backtracks. By step 52, r2c2 has no value to try.
    for (kept, next, expect, name) in [
        (17, assign("r1c3", 4), "fc", "missed-prune"),
        (31, assign("r4c4", 1), "fc", "missed-wipeout"),
        (32, assign("r4c4", 1), "fc", "skipped-value"),
        (32, undo("r2c1"), "fc", "skipped-value"),
        (32, assign("r2c2", 3), "fc", "bad-value"),
        (52, assign("r4c4", 1), "fc", "missed-backtrack"),
        (28, undo("r2c1"), "fc", "early-backtrack"),
        (16, assign("r4c4", 1), "fc+naive", "wrong-cell"),
    ] {
        let report = judge(&trace, trace.events.after(0).take(kept).chain([next]), expect);
        assert_eq!(fault_of(&report), Some((name, kept as Step + 1)), "{}", report.message);
    }
    assert_eq!(judge(&trace, trace.events.after(0).take(78), "fc").verdict, Verdict::Incomplete);
}

#[test]
fn the_advice_names_the_usual_cause() {
    let trace = lecture();
    let stale = trace.events.after(0).take(32).chain([Event::Wipeout { var: cell("r2c3") }]);
    let message = judge(&trace, stale, "fc").message;
    assert_has(&message, "r2c2 = 3");
    assert_has(&message, "restore");
    assert_has(judge(&trace, events(&run_of("lecture-4x4", "mac")), "fc").message, "more than forward checking");
}

#[test]
fn a_backjump_is_a_fault_unless_it_is_expected() {
    let trace = run_of("backjump-5x5", "cbj");
    assert_eq!(fault_of(&judge(&trace, events(&trace), "fc")).unwrap().0, "skipped-value");
}

fn fault_in(log: &str, expect: &str) -> Option<(&'static str, Step)> {
    fault_of(&report(log, expect))
}

#[test]
fn a_full_board_that_breaks_a_constraint_is_no_solution() {
    let three_cells = "size 2\nassign 0 0 1\nassign 0 1 2\nassign 1 0 2\n";
    assert_eq!(fault_in(&format!("{three_cells}assign 1 1 1\nsolution\n"), "bt"), None);
    assert_eq!(fault_in(&format!("{three_cells}assign 1 1 2\nsolution\n"), "bt"), Some(("false-solution", 5)));
}

#[test]
fn two_assigned_cells_clash_only_if_they_break_a_constraint() {
    let clash = |value| format!("size 3\nless 0 0 0 1\nassign 0 0 2\nassign 0 1 {value}\nconflict 0 1 0 0\n");
    assert_eq!([1, 2].map(|value| fault_in(&clash(value), "bt")), [None, None]);
    assert_eq!(fault_in(&clash(3), "bt"), Some(("false-conflict", 3)));
}

#[test]
fn a_jump_over_a_cell_that_is_to_blame_skips_its_values() {
    // Step 83 undoes r1c1 = 1, where the jump lands. It is the first cell, so to jump over it is to give up.
    let trace = run_of("backjump-5x5", "cbj");
    let jump = Event::Backtrack { var: cell("r1c1"), jumped: true };
    assert_eq!(judge(&trace, trace.events.after(0).take(82).chain([jump]), "fc+cbj").verdict, Verdict::Incomplete);
    // In the lecture, step 32 undoes r2c2 = 3, which emptied r2c3 itself.
    let trace = lecture();
    let jumps = ["r2c2", "r2c1"].map(|name| Event::Backtrack { var: cell(name), jumped: true });
    let report = judge(&trace, trace.events.after(0).take(31).chain(jumps), "fc+cbj");
    assert_eq!(fault_of(&report), Some(("skipped-value", 33)));
}

#[test]
fn our_own_runs_pass_where_two_signs_oppose_each_other() {
    let sign = sign("r1c1", "r1c2");
    for strategy in ["bt", "fc", "fc+sweeps=1", "fc+mrv+sweeps=2", "fc+cbj+sweeps=1", "mac", "gac"] {
        for size in 2..=6 {
            let puzzle = Puzzle::from_clues(size, [sign, sign.reversed()].map(Clue::Sign));
            let trace = record(puzzle, strategy.parse().unwrap(), 20_000);
            assert_eq!(fault_of(&judge(&trace, events(&trace), strategy)), None, "{strategy} at size {size}");
        }
    }
}

#[test]
fn an_expectation_takes_no_demand_that_its_kind_of_search_lacks() {
    let local = Expectation::min_conflicts();
    assert_eq!(local.inference(), None);
    assert_eq!(local.with_all(true).with_order(Some(VarOrder::Mrv)), local);
    assert_eq!("any+mrv+all".parse(), Ok(Expectation::AnySearch { all: true }));
    assert_eq!("mac+mrv+all".parse::<Expectation>().unwrap().only(Some(Inference::Bt)), "bt+all".parse().unwrap());
}
