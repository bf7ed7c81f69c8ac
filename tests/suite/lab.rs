//! Puzzles that bring out the usual bugs.

use crate::commands::Folder;
use crate::support::*;
use futoshiki_tracer::internals::bugs::{self, Bug, brings_out_all};
use futoshiki_tracer::internals::*;

fn search(text: &str) -> Backtracking {
    bugs::lab_search(text.parse().unwrap()).unwrap()
}

#[test]
fn a_solver_with_no_bug_is_never_faulty_and_finds_the_solution() {
    for seed in 0..6 {
        let puzzle = generated(4 + seed as usize % 2, seed);
        let network = Problem::from(puzzle.clone()).network();
        let solution = solve(&puzzle, Strategy::FASTEST, false, u64::MAX).solution.unwrap();
        for text in ["bt+mrv", "fc+naive", "fc+mrv-degree", "mac+naive", "mac+mrv", "gac+mrv"] {
            let printout = bugs::run(&network, search(text), None);
            assert!(!bugs::is_faulty(&network, search(text), &printout), "{text}, seed {seed}");
            let last = printout.states.last().unwrap();
            assert!(last.assignment.iter().all(|(var, &value)| value == Some(solution[var])), "{text}, seed {seed}");
        }
    }
}

#[test]
fn a_bug_of_undoing_stays_hidden_where_nothing_is_undone() {
    let network = bundled("lab-4x4").network();
    assert!(Bug::NotRestored.shows_on(&network, search("fc+mrv")));
    assert!(!Bug::NotRestored.shows_on(&network, search("mac+mrv")));
    assert!(!Bug::ShallowCopy.shows_on(&network, search("mac+mrv")));
}

#[test]
fn the_command_picks_puzzles_on_which_the_bugs_show() {
    let folder = Folder::with(&[]);
    let puzzle = |flag: &str| {
        let text = folder.run(&format!("generate --size 5 --seed 2 -s mac+mrv {flag}"), 0).out;
        let loader = files::Loader::new(Box::new(std::io::Cursor::new(text)), files::Hints::default()).unwrap();
        loader.finish().unwrap().into_reading().puzzles[0].board().unwrap().clone()
    };
    assert!(!brings_out_all(&puzzle(""), Strategy::new(Inference::Mac, VarOrder::Mrv)));
    assert!(brings_out_all(&puzzle("--shows-bugs"), Strategy::new(Inference::Mac, VarOrder::Mrv)));
    assert_has(
        folder.run("generate --size 4 -s min-conflicts --shows-bugs", 2).messages,
        "the usual bugs are those of",
    );
    assert_has(folder.run("generate --size 2 --shows-bugs --attempts 5", 3).messages, "Found 0 of 1");
}

#[test]
fn the_bundled_lab_puzzles_bring_out_each_bug_under_either_ordering() {
    for (name, inference) in [("lab-forward-checking", "fc"), ("lab-mac", "mac")] {
        let network = bundled(name).network();
        for order in ["naive", "mrv"] {
            let search = search(&format!("{inference}+{order}"));
            assert!(!bugs::is_faulty(&network, search, &bugs::run(&network, search, None)), "{name}, {order}");
            for bug in Bug::ALL.into_iter().filter(|bug| bug.matters_to(search)) {
                assert!(bug.shows_on(&network, search), "{bug:?} on {name}, {order}");
            }
        }
    }
    assert!(brings_out_all(&board("lab-forward-checking"), "bt+mrv".parse().unwrap()));
}

/// The states as a Python solver prints them.
fn state_log(printout: &bugs::Printout) -> String {
    let mut log = String::new();
    for state in &printout.states {
        let assignment = state.assignment.rows(|value| value.map_or(0, Value::number));
        let domains = state.domains.rows(|domain| domain.into_iter().map(Value::number).collect::<Vec<_>>());
        log += &format!("state {assignment:?} {domains:?}\n");
    }
    if printout.has_failed { log + "failure\n" } else { log }
}

#[test]
fn the_marker_faults_each_bug_on_the_lab_puzzles() {
    let folder = Folder::with(&[]);
    for (name, inference) in [("lab-forward-checking", "fc"), ("lab-mac", "mac")] {
        let problem = bundled(name);
        for text in ["naive", "mrv"].map(|order| format!("{inference}+{order}")) {
            let search = search(&text);
            for bug in Bug::ALL.into_iter().filter(|bug| bug.matters_to(search)).map(Some).chain([None]) {
                let log = state_log(&bugs::run(&problem.network(), search, bug));
                std::fs::write(folder.path("me.log"), log).unwrap();
                let ran = folder.feed(&format!("check me.log --puzzle {name} --expect {text} --json"), "");
                let verdict = if bug.is_some() { "fault" } else { "correct" };
                assert_eq!(ran.records()[0]["verdict"], verdict, "{bug:?} under {text}: {}", ran.out);
            }
        }
    }
}
