//! The numbers behind each choice: degrees, the cost of each value, conflict sets, and the count of solutions.

use crate::brute_force::solutions;
use crate::support::*;
use futoshiki_tracer::internals::*;
use proptest::prelude::{any, proptest};

#[test]
fn degree_and_lcv_say_what_they_compared() {
    assert_has(
        story(&run_of("australia", "fc+mrv-degree")),
        "SA has 5, NT has 3, Q has 3, NSW has 3, WA has 2, V has 2 and T has 0.",
    );
    let told = story(&run_of("australia", "fc+lcv"));
    assert_has(&told, "LCV: red rules out 2 values, green rules out 2 and blue rules out 2; a tie goes to the first.");
    assert_has(
        &told,
        "Try Q = red, the 1st of 2 values. Naive: the first unassigned region. LCV: red rules out 1 value and blue rules out 2.",
    );
}

#[test]
fn a_jump_is_an_arrow_that_counts_what_it_saves() {
    let trace = run_of("backjump-5x5", "cbj");
    let moment = Moment::at(&trace, 81);
    assert_has(moment.sentence(&trace).detail, "That saves trying");
    let tree = Tree::at(&trace, &moment, &Default::default());
    let jump = tree.latest_jump(&trace).unwrap();
    assert!(jump.to == tree.current && tree.nodes[jump.from].depth > tree.nodes[jump.to].depth + 1 && jump.saved > 0);
}

#[test]
fn each_solution_is_marked_and_can_be_moved_to() {
    let trace = run_of("queens-6", "fc+all");
    let steps: Vec<Step> =
        std::iter::successors(next(&trace, 0, Landmark::Solution), |&step| next(&trace, step, Landmark::Solution))
            .collect();
    assert_eq!(steps.len(), 4);
    assert_has(Moment::at(&trace, steps[2]).sentence(&trace).text(), "Solution 3:");
    assert_has(story(&trace), "The search is over, and has found 4 solutions.");
    let tree = Tree::within(&trace, &Moment::at(&trace, trace.steps()), &Default::default(), 1_000);
    assert_eq!(tree.nodes.iter().filter(|node| node.kind == NodeKind::Found).count(), 4);
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn all_finds_what_brute_force_finds(problem in problems(), strategy in strategies()) {
        let mut solving = Solving::new(&problem, suited(strategy, &problem).adjusted(|search| Backtracking { all: true, ..search }), false, u64::MAX);
        let mut found = Vec::new();
        while solving.advance_showing(7, Some(&mut found)).is_none() {}
        let expected = solutions(&problem);
        assert!(found.len() == expected.len() && expected.iter().all(|solution| found.contains(solution)));
    }

    #[test]
    fn the_conflict_set_on_show_is_where_the_solver_jumps_to(problem in problems(), flags in any::<[bool; 3]>()) {
        let inference = if flags[0] { Inference::Fc } else { Inference::Bt };
        let order = if flags[1] { VarOrder::Mrv } else { VarOrder::Naive };
        let trace = record(problem, Backtracking { all: flags[2], ..Backtracking::new(inference, order).with_backjumping(true) }.into(), 6_000);
        let mut sets = ConflictSets::at(&trace, 0).unwrap();
        walk(&trace, |board, event| {
            if let (Event::Backtrack { var, jumped }, Some(Event::Backtrack { .. })) = (event, trace.events.at(board.step)) {
                assert_eq!(sets.target() == Some(var), !jumped, "at step {}", board.step);
            }
            sets.apply(&trace, board, event);
        });
    }
}
