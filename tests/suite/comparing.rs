use crate::support::*;
use futoshiki_tracer::internals::{batch::*, statistics::*, verdict::*, *};

fn exactly(value: f64) -> Amount {
    Amount { value, at_least: false }
}

fn at_least(value: f64) -> Amount {
    Amount { value, at_least: true }
}

#[test]
fn wins_and_quartiles_of_a_small_case() {
    let tally = Tally::of(
        [(1.0, 2.0), (3.0, 3.0), (8.0, 4.0), (12.0, 3.0), (80.0, 10.0)].map(|(a, b)| [exactly(a), exactly(b)]),
    );
    assert_eq!((tally.wins, tally.ties, tally.losses, tally.undecided), (1, 1, 3, 0));
    assert_eq!(tally.ratios.unwrap().map(|ratio| ratio.to_string()), ["1.00", "2.00", "4.00"]);
    let even = Tally::of([[exactly(1.0), exactly(1.0)], [exactly(2.0), exactly(1.0)]]);
    assert_eq!(even.ratios.unwrap()[1], Bounds { low: 1.5, high: 1.5 });
    assert_eq!(Tally::of([[exactly(3.0), exactly(2.0)]]).sentences(["a", "b"], "nodes")[1], "Ratio a / b: 1.50.");
}

#[test]
fn a_run_at_its_limit_is_a_bound_and_is_never_dropped() {
    let tally = Tally::of([
        [at_least(100.0), exactly(10.0)],
        [at_least(100.0), exactly(20.0)],
        [at_least(100.0), exactly(50.0)],
    ]);
    assert_eq!((tally.losses, tally.ratios.unwrap()[1].to_string()), (3, "at least 5.00".to_owned()));
    let open =
        Tally::of([[at_least(100.0), at_least(100.0)], [at_least(5.0), exactly(9.0)], [exactly(9.0), at_least(9.0)]]);
    assert_eq!((open.wins, open.ties, open.losses, open.undecided), (0, 0, 0, 3));
    assert_has(&open.sentences(["a", "b"], "nodes")[0], "3 undecided");
    assert_eq!(Bounds::ratio([at_least(100.0), at_least(100.0)]).to_string(), "unknown");
    assert_eq!(Tally::of([]).ratios, None);
    assert_eq!([1.401, 1.5].map(|high| Bounds { low: 1.4, high }.to_string()), ["1.40", "1.40–1.50"]);
}

#[test]
fn the_verdict_follows_the_runs() {
    let verdict_on = |name| verdict([&run_of(name, "naive"), &run_of(name, "mrv")], ["naive", "mrv"]);
    assert_has(verdict_on("lecture-4x4"), "mrv wins this run: 13 nodes against 20");
    assert_has(verdict_on("mrv-loses-4x4"), "naive wins");
    let cut = record(bundled("lecture-4x4"), Strategy::FC_MRV, 20);
    assert_has(verdict([&lecture(), &cut], ["naive", "mrv"]), "Undecided");
}

#[test]
fn runs_part_at_the_first_choice_that_differs() {
    let (naive, mrv) = (lecture(), run_of("lecture-4x4", "mrv"));
    assert_eq!(parting([&naive, &mrv]), Some([17, 17]));
    assert_eq!(parting([&naive, &naive]), None);
    assert_eq!(parting([&naive, &record(bundled("lecture-4x4"), Strategy::FC_NAIVE, 30)]), None);
}

#[test]
fn a_spread_holds_eight_different_boards_with_one_solution_each() {
    let rows = spread(&bundled("lecture-4x4").into(), &[Strategy::FC_NAIVE, Strategy::FC_MRV]);
    let boards: std::collections::HashSet<_> = rows.iter().map(|row| row.problem.board()).collect();
    assert_eq!((rows.len(), boards.len()), (8 + TIE_SEEDS as usize, 8));
    assert!(rows.iter().all(|puzzle| crate::brute_force::solutions(&puzzle.problem).len() == 1));
}

#[test]
fn a_spread_counts_no_run_twice() {
    let contests = |puzzle: Puzzle, strategies: [&str; 2]| {
        let mut rows = spread(&puzzle.into(), &strategies.map(|strategy| strategy.parse().unwrap()));
        for row in &mut rows {
            for (strategy, run) in &mut row.runs {
                *run = Some(batch::TimedReport {
                    report: solve(&*row.problem, *strategy, false, u64::MAX),
                    seconds: 0.0,
                    tree: None,
                });
            }
        }
        paired(&rows, [0, 1], Measure::Nodes).count()
    };
    assert_eq!(contests(board("lecture-4x4"), ["naive", "mrv"]), 8);
    assert_eq!(contests(board("lecture-4x4"), ["wdeg", "mrv"]), 8 + TIE_SEEDS as usize);
    assert_eq!(contests(Puzzle::from_clues(4, []), ["naive", "mrv"]), 1, "a blank board is the same when turned");
}

#[test]
fn a_log_that_ends_early_by_mistake_does_not_win() {
    let right = record(Puzzle::from_clues(2, []), Strategy::FC_NAIVE, MAX_EVENTS);
    for lines in ["assign 0 0 1\nbacktrack 0 0\nassign 0 0 2\nbacktrack 0 0\n", "assign 0 0 1\nsolution\n"] {
        assert_has(verdict([&load(format!("size 2\n{lines}")).trace, &right], ["log", "fc"]), "No contest: log");
    }
}

/// What `compare` prints, and the plot that it draws.
fn compared(options: &str) -> [String; 2] {
    let folder = tempfile::TempDir::new().unwrap();
    let plot = folder.path().join("plot.svg");
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_futoshiki"));
    let output = command.args(["compare", "@queens-6", "--plot"]).arg(&plot).args(options.split(' ')).output().unwrap();
    [String::from_utf8(output.stdout).unwrap(), std::fs::read_to_string(plot).unwrap()]
}

#[test]
fn only_strategies_that_do_the_same_job_are_scored() {
    for options in ["-s fc+all -s fc", "-s fc -s fc+all"] {
        for text in compared(options) {
            assert_has(&text, "No contest: only fc+naive+all goes on");
            assert!(!text.contains("wins"), "{text}");
        }
    }
    for text in compared("-s fc+all -s bt+all") {
        assert_has(text, "wins");
    }
    assert_has(&compared("-s fc -s min-conflicts --measure backtracks")[0], "No problem has a figure for backtracks");
}

#[test]
fn min_conflicts_is_given_none_of_a_searchs_counts() {
    let folder = tempfile::TempDir::new().unwrap();
    let run = |line: &str| {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_futoshiki"));
        String::from_utf8(command.current_dir(&folder).args(line.split(' ')).output().unwrap().stdout).unwrap()
    };
    run("export @queens-8 -s min-conflicts --against min-conflicts+seed=2 --step 9 -o pair.svg");
    let slide = std::fs::read_to_string(folder.path().join("pair.svg")).unwrap();
    assert_has(&slide, ">repairs<");
    run("export @queens-8 -s bt --against bt+desc --step 9 -o searches.svg");
    let searches = std::fs::read_to_string(folder.path().join("searches.svg")).unwrap();
    for count in [">clashes<", ">backtracks<"] {
        assert_has(&searches, count);
        assert!(!slide.contains(count), "{count}");
    }
    assert_has(run("replay @queens-8 -s min-conflicts --step 8 --why Q3"), "What does Q3 break? It breaks ");
}
