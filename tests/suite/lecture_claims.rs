//! What the bundled lecture says is true of its runs.

use crate::support::*;
use futoshiki_tracer::internals::lesson::{Lesson, PreparedStop};
use futoshiki_tracer::internals::*;

fn the_lecture() -> Lesson {
    Lesson::parse(library::LESSONS[0].text).unwrap()
}

/// The one stop whose caption has these words, at its last click.
fn prepared(words: &str) -> PreparedStop {
    let stops: Vec<_> = the_lecture().stops.into_iter().filter(|stop| stop.caption.contains(words)).collect();
    assert_eq!(stops.len(), 1, "{words}");
    let mut prepared = PreparedStop::new(&stops[0].plan).unwrap();
    prepared.go_to(prepared.clicks() - 1);
    prepared
}

fn last_of(words: &str) -> (Trace, Position) {
    let PreparedStop::Run(run, _) = prepared(words) else { panic!("{words} is no run") };
    (run.trace.clone(), run.moment().after)
}

fn first_of(words: &str) -> Position {
    let mut stop = prepared(words);
    stop.go_to(0);
    let PreparedStop::Run(run, _) = stop else { panic!("{words} is no run") };
    run.moment().after
}

#[test]
fn it_takes_at_most_120_clicks() {
    let clicks: usize = the_lecture().stops.iter().map(|stop| PreparedStop::new(&stop.plan).unwrap().clicks()).sum();
    assert!(clicks <= 120, "{clicks}");
}

#[test]
fn the_table_of_tree_sizes_is_true() {
    let text = library::LESSONS[0].text;
    for (name, title) in [("australia", "Australia"), ("lecture-4x4", "Lecture 4×4")] {
        let trace = run_of(name, "fc");
        let variables = trace.csp().unknowns();
        let values = trace.csp().values.len();
        let assignments = words::number((values as u64).pow(variables as u32));
        assert_has(text, &format!("| {title} | {variables} | {values} | {assignments} |"));
    }
    assert_has(text, &format!("| 81 | 9 | about {:.0} × $10^{{77}}$ |", 9_f64.powi(81) / 1e77));
}

#[test]
fn the_dead_end_that_is_called_thrashing_has_the_same_causes_twice() {
    let blamed = |words| {
        let (trace, board) = last_of(words);
        assert!(board.domain(cell("r3c2")).is_empty());
        let why = explain(&trace, &board, cell("r3c2"), board.all_values());
        assert_eq!(why.culprits.len(), 1);
        (board.value(cell("r2c2")), board.value(cell("r1c2")))
    };
    let first = blamed("only then finds r3c2 empty");
    let again = blamed("r3c2 is empty again");
    assert!(first.0 == again.0 && first.1 != again.1);
}

#[test]
fn the_captions_on_backtracking_and_forward_checking_are_true() {
    let (trace, _) = last_of("SA has five edges");
    assert_eq!(trace.network.on(trace.problem.var_named("SA").unwrap()).len(), 5);
    let (trace, _) = last_of("its row, its column and one sign");
    assert_eq!(trace.network.on(cell("r2c1")).len(), 3);
    let (trace, board) = last_of("70 nodes to fill 13 cells");
    assert_eq!((board.counts.nodes, trace.csp().unknowns(), board.counts.solutions), (70, 13, 1));
    let (_, board) = last_of("takes 20 nodes, where backtracking took 70");
    assert_eq!((board.counts.nodes, board.counts.solutions), (20, 1));
    let board = first_of("before that cell is ever tried");
    assert!(board.open_vars().any(|var| board.domain(var).is_empty() && board.nodes_at(var) == 0));
    let (trace, board) = last_of("four values has a cause. Three assignments are to blame");
    let why = explain(&trace, &board, cell("r4c1"), board.all_values());
    assert_eq!((why.causes.len(), why.culprits.len()), (4, 3));
}

#[test]
fn the_captions_on_orderings_are_true() {
    let PreparedStop::Many(mut set_comparison) = prepared("smaller whole tree on nearly all of them") else { panic!() };
    while !set_comparison.is_done() {
        set_comparison.advance();
    }
    let tally =
        statistics::Tally::of(batch::paired(&set_comparison.rows, [0, 1], set_comparison.measure).map(|entry| entry.1));
    assert!(set_comparison.rows.len() == 200 && tally.losses > 180, "{tally:?}");

    let pair_of = |caption| {
        let mut stop = prepared(caption);
        stop.go_to(stop.clicks() - 1);
        let PreparedStop::Pair(mut pair, _) = stop else { panic!("{caption}") };
        while pair.analyse(deadline::Deadline::patient()) {}
        pair
    };
    assert_eq!(pair_of("its tree stays narrow").judgement().unwrap().merit.better(), Some(1));
    let thrashing = pair_of("one dead end five times");
    let analysis = &thrashing.analyses[0];
    let shown = analysis.dead_end_of(thrashing.node_shown(0)).unwrap().meeting;
    assert_eq!(analysis.dead_ends.iter().filter(|other| other.meeting.dead_end == shown.dead_end).count(), 5);
    assert_has(thrashing.repeat_sentence(0).unwrap(), "The 3rd time");
    let lucky = pair_of("One run proves little");
    assert!(matches!(lucky.judgement().unwrap().luck, merit::Luck::Decided { winner: 1, .. }));
    let shuffles = &lucky.analyses[1].tree.as_ref().unwrap().shuffles;
    assert!(shuffles.len() >= 2 && shuffles.iter().any(|nodes| *nodes != shuffles[0]));

    let (trace, board) = last_of("all seven regions have three values");
    let compared = Comparison::new(&trace, &trace.events.seek(0));
    assert!(compared.sizes.len() == 7 && compared.sizes.iter().all(|entry| entry.1 == 3));
    assert_eq!(
        (trace.problem.names(compared.best), trace.problem.name(board.path[0].var)),
        (vec!["SA".into()], "SA".into())
    );

    let (trace, board) = last_of("Blue would take SA's last value, and red would not");
    assert_eq!(trace.problem.list(board.domain(trace.problem.var_named("SA").unwrap())), "blue");
    assert_eq!(trace.problem.assignment(board.path[2].var, board.path[2].value), "Q = red");
}

#[test]
fn the_captions_on_arcs_and_local_search_are_true() {
    let (trace, board) = last_of("both can only be blue");
    for name in ["NT", "SA"] {
        assert_eq!(trace.problem.list(board.domain(trace.problem.var_named(name).unwrap())), "blue");
    }
    assert_eq!(board.counts.dead_ends(), 0);
    let (_, board) = last_of("finds the dead end with no further choice");
    assert_eq!((board.counts.dead_ends(), board.counts.nodes), (1, 2));
    let start = first_of("starts from a full board");
    assert!(start.open_vars().next().is_none() && start.broken > 0);
    let (trace, board) = last_of("Three moves repair the board");
    assert_eq!(trace.events.seek(start.step + 1).broken, start.broken, "the first move is on a plateau");
    assert_eq!((board.step - start.step - 1, board.counts.solutions), (3, 1));
    let (trace, _) = last_of("starts with all six arcs");
    assert_eq!(2 * trace.csp().constraints().count(), 6);
    let (_, board) = last_of("Nine revisions solve this problem");
    assert!(board.step == 9 && board.counts.nodes == 0);
    assert!(board.vars().iter().all(|var| board.domain(var).len() == 1));
    let (trace, board) = last_of("no value is ever taken back");
    assert_eq!((board.counts.backtracks, board.counts.solutions), (0, 1));
    assert_eq!(trace.problem.name(board.path[0].var), "SA");
}

#[test]
fn no_caption_is_a_stage_direction() {
    for stop in the_lecture().stops {
        assert!(
            !["Ask", "Press", "Click", "click", "Wait", "class"].iter().any(|word| stop.caption.contains(word)),
            "{}",
            stop.caption
        );
    }
}
