//! Variables that are listed to come first.

use crate::commands::Folder;
use crate::support::*;
use futoshiki_tracer::internals::*;
use proptest::prelude::{any, proptest};

fn australia(strategy: &str, steering: &str) -> RunSpec {
    RunSpec { steering: steering.parse().unwrap(), ..RunSpec::new(bundled("australia"), strategy.parse().unwrap()) }
}

fn verdict(trace: &Trace, expectation: Expectation) -> Verdict {
    mark(&load(saved(trace, ".ron")), expectation).unwrap().verdict
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn listed_variables_come_first_in_every_branch(Run(plain) in runs(), seed in any::<u64>()) {
        let mut vars: Vec<Var> = plain.events.seek(0).open_vars().collect();
        Random::new(seed).shuffle(&mut vars);
        vars.truncate(3);
        let names: Vec<String> = vars.iter().map(|&var| plain.problem.name(var)).collect();
        let steering = Steering::default().with_order(&names);
        let spec = RunSpec { steering, ..RunSpec::new(plain.problem.clone(), plain.strategy().unwrap()) };
        let Ok(trace) = spec.record(6_000) else { return Ok(()) };
        walk(&trace, |board, event| {
            if let (Event::Assign { var, .. }, Some(&listed)) = (event, vars.get(board.path.len())) {
                assert_eq!(var, listed);
            }
        });
        assert_eq!(RunSpec::of(&load(saved(&trace, ".ron")).trace), Ok(spec));
        if trace.outcome != Outcome::Limit && plain.outcome != Outcome::Limit {
            assert_eq!(trace.counts().solutions, plain.counts().solutions);
            assert_eq!(verdict(&trace, Expectation::of(trace.strategy())), Verdict::Correct);
        }
    }
}

#[test]
fn an_order_is_told_and_marked_as_one() {
    let spec = australia("fc+mrv", "first T, first SA");
    assert_eq!(String::from(spec.steering.clone()), "first T, first SA");
    let mut trace = spec.record(MAX_EVENTS).unwrap();
    assert_has(Moment::at(&trace, 1).sentence(&trace).to_string(), "next in the order that was asked for");
    assert!(verdict(&trace, "fc+naive".parse().unwrap()).fault().is_some(), "a student cannot claim an order");
    trace.listed.reverse();
    assert_eq!(verdict(&trace, Expectation::of(trace.strategy())).fault().unwrap().step, 1);
}

#[test]
fn an_order_that_no_search_could_follow_is_refused() {
    for (strategy, steering, cause) in
        [("fc", "first T, first T", "twice"), ("fc", "first Z", "have Z"), ("min-conflicts", "first T", "backtracking")]
    {
        assert_has(australia(strategy, steering).record(100).err().unwrap(), cause);
    }
}

#[test]
fn a_kept_run_keeps_its_order() {
    let (run, _) = run::Run::steered(&australia("fc", "first T, first SA, WA=green"));
    let again = autosave::StoredRun::of(&run).restore(MAX_EVENTS).unwrap();
    assert_eq!(events(&again.trace), events(&run.trace));
    assert_eq!(again.trace.listed.len(), 2);
}

#[test]
fn a_link_keeps_the_order() {
    let spec = australia("fc", "first T, first SA, WA=green");
    let link = link::Link::parse(&link::Link::to_step(spec.clone(), 2).fragment()).unwrap().unwrap();
    assert_eq!(link.place.steering, spec.steering);
}

#[test]
fn a_drive_holds_the_student_to_the_order() {
    let problem = bundled("australia");
    let [first, other] = ["T", "WA"].map(|name| problem.var_named(name).unwrap());
    let mut drive = drive::Drive::new(problem.into(), None, Visits::PLAIN).taking_first(&["T".to_owned()]);
    drive.hint();
    assert_has(drive.feedback.text(), "Try T");
    drive.choose(other, value(1), false);
    assert_has(drive.feedback.text(), "assign T first");
    drive.choose(first, value(1), false);
    drive.choose(other, value(1), false);
    assert_eq!(drive.trace.counts().nodes, 2);
}

#[test]
fn solve_and_compare_count_the_run_with_the_order() {
    let folder = Folder::with(&[]);
    let nodes = |problem: &str, strategy: &str, steering: &str| {
        let spec = RunSpec {
            steering: steering.parse().unwrap(),
            ..RunSpec::new(bundled(problem), strategy.parse().unwrap())
        };
        spec.record(MAX_EVENTS).unwrap().counts().nodes
    };
    for (problem, first, second) in [("australia", "T", "V"), ("queens-6", "Q6", "Q3")] {
        let steering = format!("first {first}, first {second}");
        let whole = nodes(problem, "fc+all", &steering);
        assert_ne!(whole, nodes(problem, "fc+all", ""));
        let flags = format!("{problem} --order {first},{second} --json");
        assert_eq!(folder.run(&format!("solve {flags} -s fc+all"), 0).records()[0]["nodes"], whole);
        let compared = &folder.run(&format!("compare {flags} -s fc"), 0).records()[0];
        assert_eq!(compared["nodes"], nodes(problem, "fc", &steering));
        assert_eq!(compared["whole"], whole);
    }
    for (line, cause) in [
        ("solve australia --order Z", "cannot have Z"),
        ("compare australia --order T -s fc -s min-conflicts", "only a backtracking search"),
        ("compare australia --order T --spread", "--spread"),
    ] {
        assert_has(folder.run(line, 2).messages, cause);
    }
}

#[test]
fn a_trace_is_of_version_3_just_when_release_1_1_lacks_one_of_its_words() {
    for (problem, strategy, steering, version) in [
        ("lecture-4x4", "fc+mrv", "", 1),
        ("lecture-4x4", "fc+desc", "", 2),
        ("lecture-4x4", "min-conflicts", "", 2),
        ("lecture-4x4", "fc+singles", "", 3),
        ("lecture-4x4", "fc+finish", "", 3),
        ("lecture-4x4", "cutset", "", 3),
        ("lecture-4x4", "min-conflicts+restarts", "", 3),
        ("queens-4", "fc", "Q2=1", 2),
        ("queens-4", "fc", "first Q2", 3),
        ("queens-4", "min-conflicts", "Q1=1, Q2=1, Q3=1, Q4=1", 3),
    ] {
        let spec = RunSpec {
            steering: steering.parse().unwrap(),
            ..RunSpec::new(bundled(problem), strategy.parse().unwrap())
        };
        let trace = spec.record(200).unwrap();
        let text = saved_text(&trace, ".ron");
        assert_has(&text, &format!("version: {version},"));
        assert_eq!(events(&load(text).trace), events(&trace));
    }
}
