use crate::brute_force::{self, agrees};
use crate::support::*;
use futoshiki_tracer::internals::{hindsight::*, *};
use proptest::prelude::{any, proptest};
use proptest::sample::Index;

fn said(trace: &Trace, step: Step) -> String {
    Moment::at(trace, step).sentence(trace).to_string()
}

fn prospect(hindsight: &mut Hindsight, trace: &Trace, board: &Position) -> Prospect {
    std::iter::repeat_with(|| hindsight.advance(&trace.network, board, 5)).flatten().next().unwrap()
}

/// The same run with a few events dropped or changed, as a faulty solver or a hand might write it.
pub fn spoilt(trace: &Trace, seed: u64) -> Trace {
    let (mut random, size) = (Random::new(seed), trace.csp().values.len());
    let vars: Vec<Var> = trace.csp().vars.iter().collect();
    let mut all = events(trace);
    for _ in 0..=random.below(3) {
        let at = random.below(all.len() + 1);
        let [var, source] = [(); 2].map(|()| vars[random.below(vars.len())]);
        let values = Domain::only(Value::from_index(random.below(size)));
        match (random.below(5), all.get(at).copied()) {
            (0, Some(_)) => drop(all.remove(at)),
            (1, _) => all.insert(at, Event::Prune { var, values, reason: Reason::Differ(source) }),
            (2, _) => {
                let prune = Event::Prune { var, values: Domain::full(size), reason: Reason::Unstated };
                all.splice(at..at, [prune, Event::Wipeout { var }]);
            }
            _ => {
                let mut board = Position::start(trace.csp(), false);
                all.truncate(at);
                for event in &all {
                    board.apply(event);
                }
                all.extend(board.path.iter().rev().map(|choice| Event::Backtrack { var: choice.var, jumped: true }));
            }
        }
    }
    let mut spoilt = Trace::new(trace.problem.clone(), if seed.is_multiple_of(2) { trace.origin } else { Origin::Log });
    for event in all {
        spoilt.events.push(event);
    }
    spoilt.outcome = Outcome::Unsolvable;
    spoilt
}

#[test]
fn seeking_equals_stepping_across_many_keyframes() {
    let trace = record(bundled("classic-9x9"), Strategy::FC_MRV, 40_000);
    let mut depths = Vec::new();
    walk(&trace, |board, event| {
        if board.step % 61 == 0 || (board.step + 2) % 4096 < 4 {
            assert_eq!(&trace.events.seek(board.step), board);
            assert_eq!(trace.events.at(board.step + 1), Some(event));
            assert_eq!(&Moment::at(&trace, board.step + 1).before, board, "coming from the step after");
        }
        depths.push(board.path.len() as u16);
    });
    for (summary, part) in trace.events.summaries(0..32_768, 16).iter().zip(depths[1..].chunks(2048)) {
        assert_eq!((Some(&summary.shallowest), Some(&summary.deepest)), (part.iter().min(), part.iter().max()));
    }
}

pub const REPEATED: &str = "again, after";
/// The words in which a step is doubted.
pub const DOUBTS: [&str; 6] = ["Yet", "yet no", "yet the", "do not show", "accounts for", REPEATED];
const DEAD_END: &str = "left: a dead end";
const BLAMELESS: &str = "had no part";
const NO_SOLUTION: &str = "There is no solution";

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn any_step_shows_what_a_stack_of_whole_boards_would(Run(trace) in runs(), at in any::<Index>()) {
        let step = step_of(&trace, at);
        let (mut now, mut stack) = (PerVar::from_fn(trace.csp().vars, |var| trace.csp().first_domain(var)), Vec::new());
        for event in trace.events.after(0).take(step as usize) {
            match event {
                Event::Assign { var, value, .. } => {
                    stack.push(now.clone());
                    now[var] = Domain::only(value);
                }
                Event::Prune { var, values, .. } => now[var] -= values,
                Event::Backtrack { .. } => now = stack.pop().unwrap(),
                _ => {}
            }
        }
        let board = trace.events.seek(step);
        assert_eq!(PerVar::from_fn(now.vars(), |var| board.domain(var)), now);
    }

    #[test]
    fn every_why_names_the_event_that_last_removed_the_value(Run(trace) in runs(), at in any::<Index>()) {
        let (board, all) = (trace.events.seek(step_of(&trace, at)), events(&trace));
        let full = board.all_values();
        for var in board.open_vars() {
            let causes = explain(&trace, &board, var, full).causes;
            assert_eq!(causes.iter().map(|cause| cause.value).collect::<Domain>(), trace.csp().declared[var] - board.domain(var));
            for cause in causes {
                let removes = |event: &Event| matches!(*event, Event::Prune { var: c, values, .. } if c == var && values.contains(cause.value));
                let last = all[..board.step as usize].iter().rposition(removes).unwrap();
                assert_eq!(cause.step as usize, last + 1);
                assert!(matches!(all[last], Event::Prune { reason, .. } if reason == cause.reason || matches!(reason, Reason::Several(_))));
            }
        }
    }

    #[test]
    fn the_assignments_blamed_are_enough_to_lose_the_values(Run(trace) in runs(), at in any::<Index>()) {
        let (board, all) = (trace.events.seek(step_of(&trace, at)), brute_force::solutions(&trace.problem));
        for var in board.open_vars() {
            let culprits = explain(&trace, &board, var, board.all_values()).culprits;
            assert!(culprits.iter().all(|culprit| board.path.contains(culprit)));
            assert!(all.iter().all(|solution| !agrees(solution, &culprits) || board.domain(var).contains(solution[var])));
        }
    }

    #[test]
    fn hindsight_agrees_with_brute_force(Run(trace) in runs(), steps in any::<[Index; 6]>()) {
        let (all, mut hindsight) = (brute_force::solutions(&trace.problem), Hindsight::default());
        for at in steps {
            let board = trace.events.seek(step_of(&trace, at));
            let hopeless = (0..board.path.len()).find(|&end| !all.iter().any(|s| agrees(s, &board.path[..=end])));
            let expected = if all.is_empty() { Prospect::Unsolvable } else { hopeless.map_or(Prospect::Hopeful, Prospect::HopelessFrom) };
            assert_eq!(prospect(&mut hindsight, &trace, &board), expected);
            let doomed = Insight::new(&trace, &board, expected).doomed;
            for solution in all.iter().filter(|solution| agrees(solution, &board.path)) {
                assert!(doomed.iter().all(|(var, values)| !values.contains(solution[var])));
            }
        }
    }

    #[test]
    fn each_row_of_the_live_table_is_the_board_before_the_next_assignment(Run(trace) in runs(), at in any::<Index>()) {
        let board = trace.events.seek(step_of(&trace, at));
        let table = DomainTable::of_path(&trace, &board);
        assert_eq!(table.rows.len(), board.path.len() + 1);
        for (depth, row) in table.rows.iter().enumerate() {
            let then = board.path.get(depth).map_or(board.clone(), |next| trace.events.seek(next.step - 1));
            for (&var, entry) in table.columns.iter().zip(&row.entries) {
                assert_eq!((entry.domain, entry.assigned), (then.domain(var), !then.is_open(var)), "{var:?} in {}", row.label);
            }
        }
    }

    #[test]
    fn moves_land_on_the_nearest_landmark(Run(trace) in runs(), at in any::<Index>()) {
        let step = step_of(&trace, at);
        let dead_ends: Vec<Step> = (1..).zip(events(&trace)).filter(|entry| entry.1.is_dead_end()).map(|entry| entry.0).collect();
        assert_eq!(next(&trace, step, Landmark::DeadEnd), dead_ends.iter().copied().find(|&end| end > step));
        assert_eq!(previous(&trace, step, Landmark::DeadEnd), dead_ends.iter().copied().rfind(|&end| end < step));
    }

    #[test]
    fn the_tree_accounts_for_every_node(Run(trace) in runs(), at in any::<Index>()) {
        let moment = Moment::at(&trace, step_of(&trace, at));
        let tree = Tree::at(&trace, &moment, &Default::default());
        let size = |node: &TreeNode| if let NodeKind::Folded(nodes) = node.kind { nodes.into() } else { 1 };
        assert_eq!(tree.nodes[1..].iter().map(size).sum::<u64>(), moment.after.counts.nodes);
        for node in &tree.nodes[1..] {
            assert!(matches!(trace.events.at(node.step), Some(Event::Assign { var, value, .. }) if (var, value) == (node.var, node.value)));
        }
    }

    #[test]
    fn nothing_in_our_own_runs_is_doubted(Run(trace) in runs()) {
        let mut last = String::new();
        walk(&trace, |board, event| {
            last = narrate(&trace, board, Some(event)).to_string();
            for doubt in DOUBTS {
                assert!(!last.contains(doubt) || doubt == REPEATED && board.counts.solutions > 0, "{last}");
            }
            if let Event::Assign { var, .. } = event {
                let untried = board.domain(var).len() - board.failed_under(board.path.len()).len();
                assert_eq!(last.contains("LCV"), trace.uses_lcv() && untried > 1, "{last}");
            }
        });
        assert_eq!(last.contains(NO_SOLUTION), trace.outcome == Outcome::Unsolvable, "{last}");
    }

    #[test]
    fn two_lost_values_share_a_line_exactly_if_it_would_read_the_same(Run(trace) in runs(), seed in any::<u64>()) {
        for trace in [spoilt(&trace, seed), trace] {
            walk(&trace, |board, event| {
                let (Event::Prune { var, .. } | Event::Revise { var, .. }) = event else { return };
                let causes = explain(&trace, board, var, board.all_values()).causes;
                for a in &causes {
                    for b in &causes {
                        assert_eq!(a.is_shared_with(b), a.step == b.step && a.text == b.text, "{a:?} {b:?}");
                    }
                }
            });
        }
    }

    #[test]
    fn what_is_said_of_a_faulty_run_is_true(Run(trace) in runs(), seed in any::<u64>()) {
        let (trace, all) = (spoilt(&trace, seed), brute_force::solutions(&trace.problem));
        let is_hopeless = |path: &[Choice]| !all.iter().any(|solution| agrees(solution, path));
        walk(&trace, |board, event| {
            let said = narrate(&trace, board, Some(event)).to_string();
            assert!(!said.contains(NO_SOLUTION) || all.is_empty(), "{said}");
            assert!(!said.contains(DEAD_END) || is_hopeless(&board.path), "{said}");
            assert!(!said.contains(BLAMELESS) || is_hopeless(&board.path[..board.path.len() - 1]), "{said}");
            if let Event::Prune { var, .. } | Event::Wipeout { var } = event && board.is_open(var) {
                let explanation = explain(&trace, board, var, board.all_values());
                let mut possible = all.iter().filter(|solution| agrees(solution, &explanation.culprits));
                assert!(!explanation.verified || possible.all(|solution| board.domain(var).contains(solution[var])));
            }
        });
    }

    #[test]
    fn the_bit_operation_on_show_is_true(Run(trace) in runs(), at in any::<Index>()) {
        let moment = Moment::at(&trace, step_of(&trace, at));
        if let Some(BitOperation { before, label, mask, after, .. }) = BitOperation::at(&trace, &moment) {
            assert_eq!(after, if label.starts_with("OR") { before | mask } else { before & mask }, "{label}");
        }
        assert_eq!(Pseudocode::at(&trace, &moment).lines.iter().any(|line| line.is_lit), moment.step() > 0);
    }
}

#[test]
fn a_long_path_is_shortened_to_where_it_branches() {
    let trace = record(bundled("classic-9x9"), Strategy::FC_MRV, 40_000);
    let tree = || Tree::at(&trace, &Moment::at(&trace, 40_000), &Default::default());
    let (whole, short) = (tree(), tree().shortened());
    let path = std::iter::successors(Some(short.current), |&node| (node > 0).then(|| short.nodes[node].parent));
    let hidden: usize = path.map(|node| short.hidden_above(&short.nodes[node])).sum();
    assert!(hidden > 10);
    assert_eq!(short.nodes.len() + hidden, whole.nodes.len());
}

#[test]
fn sentences_say_what_happened_and_why() {
    let (naive, mrv) = (lecture(), run_of("lecture-4x4", "fc+mrv"));
    assert_has(said(&naive, 29), "Try r2c2 = 3, the 1st of 2 values. Naive: the first unassigned cell.");
    assert_has(said(&naive, 48), "r4c1 has no value left");
    assert_has(said(&naive, 79), "20 nodes and 7 backtracks");
    assert_has(said(&mrv, 24), "MRV: 2 values left, first of 4 tied");
    assert_has(said(&run_of("lecture-4x4", "bt"), 17), "r2c2 must be greater than r2c1");
    assert_has(said(&run_of("lecture-4x4", "bt+mrv"), 1), "the 1st of 4 values. MRV: 1 legal value");
}

#[test]
fn hindsight_finds_what_forward_checking_misses_in_the_lecture() {
    let trace = lecture();
    let board = trace.events.seek(47);
    let insight = Insight::new(&trace, &board, prospect(&mut Hindsight::default(), &trace, &board));
    assert_eq!(insight.wasted, 6);
    assert_has(&insight.text, "r2c1 = 2 was the first hopeless choice");
    assert_has(&insight.text, "MAC rejects it at once");
}

#[test]
fn a_long_path_leaves_room_for_its_count_of_hidden_levels() {
    let trace = run_of("classic-9x9", "fc+mrv");
    let tree = Tree::at(&trace, &Moment::at(&trace, 500_017), &Default::default()).shortened();
    assert!(tree.nodes.iter().any(|node| tree.hidden_above(node) > 0));
    assert!(TreeLayout::new(tree, &trace).extent.right() > 1.0);
}

#[test]
fn the_path_of_a_wide_tree_does_not_drift_sideways() {
    let trace = run_of("lecture-4x4", "bt");
    let tree = Tree::at(&trace, &Moment::at(&trace, trace.steps()), &Default::default());
    assert!(TreeLayout::new(tree, &trace).extent.right() < 1.0);
}

#[test]
fn a_log_that_gives_up_proves_nothing() {
    let trace = load("size 2\nassign 0 0 1\nbacktrack 0 0\nassign 0 0 2\nbacktrack 0 0\n").trace;
    assert_has(said(&trace, 3), "The same cell again, after 1.");
    assert_has(said(&trace, 4), "gives up here");
    let tree = Tree::at(&trace, &Moment::at(&trace, 4), &Default::default());
    assert!(tree.nodes[1..].iter().all(|node| node.kind == NodeKind::Undone));
}

#[test]
fn a_false_reason_is_not_repeated_or_built_on() {
    let mut trace = Trace::new(Puzzle::from_clues(2, []).into(), Origin::Solver(Strategy::FC_NAIVE));
    for (name, number, source) in [("r1c1", 1, "r1c2"), ("r1c2", 2, "r1c1")] {
        let values = Domain::only(value(number));
        trace.events.push(Event::Prune { var: cell(name), values, reason: Reason::Differ(cell(source)) });
    }
    let why = |name| explain(&trace, trace.events.end(), cell(name), Domain::full(2));
    assert_eq!(why("r1c1").causes[0].text, "No one constraint accounts for this");
    assert_has(&why("r1c2").causes[0].text, "only after a prune that nothing accounts for");
    assert_has(why("r1c2").blame(&trace.problem), "does not bear");
}

#[test]
fn a_log_without_the_givens_prunes_still_has_its_dead_ends() {
    let mut log = Trace::new(bundled("lecture-4x4").into(), Origin::Log);
    for event in lecture().events.after(16) {
        log.events.push(event);
    }
    assert_has(said(&log, 31 - 16), "r2c3 has no legal value left: a dead end");
}

#[test]
fn the_note_on_a_jump_is_where_it_saves_work() {
    let trace = load(library::find("backjumping").unwrap().text).trace;
    let note = trace.bookmarks.iter().find(|bookmark| bookmark.note.starts_with("Plain backtracking")).unwrap();
    let Moment { event: Some(Event::Backtrack { var, jumped: true }), after, .. } = Moment::at(&trace, note.step)
    else {
        panic!("step {} is no jump", note.step)
    };
    assert!(after.failed_under(after.path.len()).len() < after.domain(var).len());
}

#[test]
fn numbers_read_as_people_write_them() {
    use words::*;
    assert_eq!(number(35_363_861u64), "35,363,861");
    assert_eq!([999, 1000, 34_736, 999_999].map(short_number), ["999", "1k", "35k", "1M"]);
    assert_eq!([1, 2, 11, 23].map(ordinal), ["1st", "2nd", "11th", "23rd"]);
    assert_eq!(list(1..=3), "1, 2 and 3");
    assert_eq!(list(1..=20), "1, 2, 3, 4, 5, 6, 7 and 13 more");
}

/// Other tests hold that these phrases are absent where they would be false, which a rewording would make trivially so.
#[test]
fn a_faulty_run_is_doubted_in_the_words_that_other_tests_look_for() {
    let problem = Problem::queens(6).unwrap();
    let mut said = String::new();
    for strategy in ["fc+naive+cbj", "bt+naive+cbj", "fc+mrv+all"] {
        let trace = record(problem.clone(), strategy.parse().unwrap(), 10_000);
        for trace in (0..100).map(|seed| spoilt(&trace, seed)).chain([trace.clone()]) {
            walk(&trace, |board, event| said += &narrate(&trace, board, Some(event)).to_string());
        }
    }
    let phrases = DOUBTS.into_iter().chain([DEAD_END, BLAMELESS]);
    let missing: Vec<_> = phrases.filter(|phrase| !said.contains(phrase)).collect();
    assert!(missing.is_empty(), "{missing:?}");
}
