//! Min-conflicts from a start that a person has chosen.

use crate::commands::Folder;
use crate::support::*;
use futoshiki_tracer::internals::{autosave::StoredRun, quiz::*, *};
use proptest::prelude::{any, proptest};
use serde_json::json;

const PROBLEM: &str = "A, B, C in 1..3\nA > 1\nA != B\nB < C\n";

fn spec(problem: Problem, start: &str) -> RunSpec {
    RunSpec { steering: start.parse().unwrap(), ..RunSpec::new(problem, Strategy::MIN_CONFLICTS) }
}

fn from_start(start: &str) -> Trace {
    spec(typed(PROBLEM), start).record(300).unwrap()
}

#[test]
fn each_value_is_a_step_and_a_constraint_on_one_variable_is_a_conflict() {
    let trace = from_start("C=3, A=1, B=1");
    let told = story(&trace);
    assert!(
        told.starts_with("Place C = 3, with no conflict. The start is chosen by hand.\nPlace A = 1, with 1 conflict.")
    );
    assert_has(&told, "All are placed, with 2 conflicts in all.");
    assert_eq!((trace.outcome, trace.counts().pruned), (Outcome::Solved, 0));

    let board = trace.events.seek(3);
    let a = trace.problem.var_named("A").unwrap();
    assert_eq!(Repair::of(&trace.network, &board, a).costs, [(value(1), 2), (value(2), 0), (value(3), 0)]);
    assert_has(&Answer::what_it_breaks(&trace, &board, a).lines[0].text, "with B and “A > 1”.");
    let look = StepView::at(&trace, 3, Stride::Event, None).look;
    assert_eq!(look.vars.iter().map(|(_, look)| look.broken).collect::<Vec<_>>(), [2, 1, 0]);
}

#[test]
fn the_commands_take_a_start() {
    let folder = Folder::with(&[("p.csp", PROBLEM)]);
    folder.run("trace p.csp -s min-conflicts --steer A=1,B=1,C=3 -o run.ron", 0);
    folder.run("check run.ron", 0);
    let record = &folder.run("replay run.ron --step 3 --json", 0).records()[0];
    assert_eq!(record["broken"], json!({"A": 2, "B": 1, "C": 0}));
    assert!(record.get("tied").is_none());
    folder.run("export run.ron --step 3 -o start.svg", 0);
    assert_has(folder.read("start.svg"), "from a chosen start");
    folder.run("worksheet run.ron -o sheet.pdf --key key.pdf", 0);
    assert_has(folder.run("worksheet run.ron --form tree -o a.pdf --key b.pdf", 2).messages, "use the form table");
    assert_has(folder.run("worksheet p.csp -s min-conflicts -o a.pdf --key b.pdf", 2).messages, "a chosen start");
}

#[test]
fn a_table_counts_a_constraint_on_one_variable() {
    let log = load("problem A, B in 1..3\nproblem A > 1\nproblem A != B\nmove A 1\nmove B 2\n");
    assert_has(exported_text(&log.trace, export::FileKind::Csv, 0..=2), "1,A = 1,1,1\n2,B = 2,0,1\n");
}

#[test]
fn what_is_no_start_is_refused() {
    for (start, cause) in [
        ("A=1", "lacks B and C"),
        ("A=1, B=1, A=2, C=1", "A is named twice"),
        ("A=1, B=1, C=1@7", "leave out @7"),
        ("A=1, B=1, D=1", "D"),
    ] {
        assert_has(spec(typed(PROBLEM), start).record(9).err().unwrap(), cause);
    }
    assert_has(
        spec(typed("A in 1..2\nB in 1..3\nA != B"), "A=3, B=1").record(9).err().unwrap(),
        "values of A are 1 and 2",
    );
    let problem = bundled("lecture-4x4");
    let (var, given) = problem.network().csp.givens().next().unwrap();
    let other = format!("{}={}", problem.name(var), given.number() % 4 + 1);
    assert_has(spec(problem, &other).record(9).err().unwrap(), "is given as");
}

#[test]
fn predict_asks_nothing_about_the_start() {
    let trace = from_start("A=1, B=1, C=3");
    let question = Question::next(&trace, 0, None, &[Topic::NextVar, Topic::BestValue]).unwrap();
    assert_eq!(question.asked_at, 3);
}

#[test]
fn only_the_start_is_excused() {
    let log =
        "queens 4\nmove Q1 1 steered\nmove Q2 1 steered\nmove Q3 4 steered\nmove Q4 2 steered\nmove Q1 2 steered\n";
    let verdict = report(log, "min-conflicts").verdict;
    assert_eq!(verdict.fault().map(|fault| (fault.mistake.name(), fault.step)), Some(("bad-value", 5)));
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn any_start_is_counted_saved_repeated_and_marked(problem in problems(), seed in any::<u64>()) {
        let network = problem.network();
        let csp = &network.csp;
        let mut random = Random::new(seed);
        let mut start = Vec::new();
        for var in csp.vars.iter() {
            let values: Vec<Value> = csp.first_domain(var).into_iter().collect();
            start.push((var, values[random.below(values.len())]));
        }
        random.shuffle(&mut start);
        let steering = Steering::of_values(&problem, start.iter().copied());
        let spec = RunSpec { steering, ..RunSpec::new(problem, Strategy::min_conflicts(seed)) };
        let recorded = spec.record(120);
        assert_eq!(recorded.is_err(), network.clashing_givens().is_some());
        let Ok(trace) = recorded else { return Ok(()) };

        let placed = trace.events.seek(csp.unknowns() as Step);
        assert!(start.iter().all(|&(var, value)| placed.value(var) == Some(value)));
        let is_solution = csp.constraints().all(|id| !csp.is_broken(id, |var| placed.value(var)));
        assert_eq!(placed.broken == 0, is_solution);
        assert_eq!(trace.events.end().broken as usize, broken_constraints(&network, trace.events.end()).len());

        for ending in [".ron", ".log"] {
            let again = load(saved(&trace, ending));
            assert_eq!(events(&again.trace), events(&trace), "{ending}");
            let expected = if trace.outcome == Outcome::Limit { Verdict::Incomplete } else { Verdict::Correct };
            assert_eq!(mark(&again, Expectation::of(trace.strategy())).unwrap().verdict, expected, "{ending}");
        }
        assert!(RunSpec::of(&trace).is_ok());
        let (run, _) = run::Run::steered(&spec);
        let restored = StoredRun::of(&run).restore(0).unwrap();
        assert_eq!(events(&restored.trace)[..trace.steps() as usize], events(&trace));
    }
}
