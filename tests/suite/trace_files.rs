use crate::support::*;
use futoshiki_tracer::internals::{files::*, *};
use proptest::prelude::{any, proptest};
use std::fs;

fn assert_same(a: &Trace, b: &Trace) {
    assert_eq!((&a.problem, a.strategy(), a.outcome, a.counts()), (&b.problem, b.strategy(), b.outcome, b.counts()));
    assert_eq!((&a.title, &a.bookmarks, events(a)), (&b.title, &b.bookmarks, events(b)));
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn saving_then_loading_changes_nothing(Run(mut trace) in runs(), note in any::<String>(), gzip in any::<bool>()) {
        trace.title = Some(format!("{HOSTILE}{note}"));
        trace.bookmarks.push(Bookmark { step: trace.steps(), note: format!("{note}\r\n\u{1b}*/ events: [") });
        let ending = if gzip { ".ron.gz" } else { ".ron" };
        let again = load(saved(&trace, ending)).trace;
        assert_same(&again, &trace);
        assert_eq!(saved(&again, ending), saved(&trace, ending));
    }

    #[test]
    fn a_log_keeps_the_run_and_gets_true_reasons_back(Run(trace) in runs()) {
        let again = load(saved(&trace, ".log")).trace;
        assert_eq!(saved_text(&again, ".log"), saved_text(&trace, ".log"));
        assert!(again.outcome == trace.outcome || trace.seeks_all() && trace.outcome == Outcome::Limit);
        walk(&again, |board, event| {
            if let (Event::Prune { var, values, reason }, false) = (event, trace.inference().unwrap() == Inference::Gac) {
                assert!(values.is_within(reason.rules_out(var, &again.network, board)), "{event:?}");
            }
        });
    }
}

#[test]
fn values_and_cells_of_the_largest_board_survive_packing() {
    let mut wide = Trace::new(Puzzle::from_clues(32, []).into(), Origin::Solver(Strategy::FC_MRV));
    let (corner, values) = (cell("r32c32"), Domain::from_bits(0x8001_8001));
    let all = [
        Event::Prune {
            var: corner,
            values,
            reason: Reason::Hall { group: ConstraintId(63), places: GroupPlaces(0x7000_0001), values },
        },
        Event::Assign { var: cell("r32c1"), value: value(32), steered: true, weight: u32::MAX },
        Event::Prune {
            var: cell("r1c32"),
            values,
            reason: Reason::HiddenSingle { group: ConstraintId(0), value: value(31) },
        },
        Event::Conflict { var: corner, other: cell("r31c32") },
    ];
    for event in all {
        wide.events.push(event);
    }
    assert_eq!(events(&load(saved(&wide, ".ron")).trace), all);
}

#[test]
fn a_trace_is_one_valid_ron_document() {
    let ron::Value::Map(fields) = ron::from_str(&saved_text(&lecture(), ".ron")).unwrap() else { panic!() };
    assert!(matches!(&fields[&"events".into()], ron::Value::Seq(events) if events.len() == 79));
}

#[test]
fn a_trace_that_an_editor_has_relaid_opens_the_same() {
    let text = saved_text(&lecture(), ".ron");
    let utf16: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        format!("\u{feff}{}", text.replace('\n', "\r\n")),
        text.replace('\n', ""),
        text.replace(", ", ",\n\t"),
        text.replace("Prune(", "/* a (note] */ Prune( // and \"another\n"),
    ];
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        assert_same(&load(bytes).trace, &lecture());
    }
}

#[test]
fn optional_fields_may_be_written_as_serde_writes_an_option() {
    let text = |header: &str, assign: &str, prune: &str, backtrack: &str| {
        format!(
            "Trace(version: 1, problem: Futoshiki(size: 2, givens: [[0, 0], [0, 0]], less: []), {header}\n\
             events: [Assign(cell: (0, 0), value: 1, {assign}), Prune(cell: (0, 1), values: [1], {prune}),\n\
             Backtrack(cell: (0, 0), {backtrack})], outcome: Limit, steps: 3)"
        )
    };
    let bare = text(
        r#"title: "T", strategy: "fc", checks: 7, bookmarks: [(step: 1, note: "N"), (step: 2)],"#,
        "steered: true, weight: 3",
        "reason: Row((0, 0))",
        "jumped: true",
    );
    let some = text(
        r#"title: Some("T"), strategy: Some("fc"), checks: Some(7),
           bookmarks: Some([Bookmark(step: 1, note: Some("N")), (step: 2, note: None)]),"#,
        "steered: Some(true), weight: Some(3)",
        "reason: Some(Row((0, 0)))",
        "jumped: Some(true)",
    );
    let none = text(
        "title: None, strategy: None, checks: None, bookmarks: None,",
        "steered: None, weight: None",
        "reason: None",
        "jumped: None",
    );
    assert_same(&load(some).trace, &load(bare).trace);
    assert_same(&load(none).trace, &load(text("", "", "", "")).trace);
}

#[test]
fn a_log_is_known_by_an_event_in_any_notation_or_by_its_puzzle_alone() {
    let chatter = "thinking...\n0 0\n0 0\n".repeat(20);
    for event in ["assign 0 1 2", "assign r1c2 = 2", "ASSIGN V01 2", "prune (0, 1) np.int64(2)"] {
        assert_eq!(load(format!("size 2\n{chatter}{event}\n{chatter}")).trace.problem.size(), 2, "{event}");
    }
    assert_eq!(load("Starting\nsize 2\ngiven 0 1 2\n").trace.csp().givens().count(), 1);
}

#[test]
fn a_damaged_trace_is_refused_with_the_line_and_the_cause() {
    let text = saved_text(&lecture(), ".ron");
    let first = text.lines().find(|line| line.contains("Assign")).unwrap();
    for (damaged, cause) in [
        (text[..text.len() / 2].to_owned(), "cut short"),
        (text.replacen(&format!("{first}\n"), "", 1), "79"),
        (text.replace("version: 1", "version: 4"), "version 4"),
        (text.replacen(first, "Assign(cell: (4, 0), value: 1),", 1), "off the 4×4 board"),
        (text.replacen(first, "Assign(cell: (0, 0), value: 5),", 1), "5 is not a value"),
        (text.replacen(first, &"[".repeat(100_000), 1), "nest"),
    ] {
        let error = refusal(damaged);
        assert!(error.line.is_some(), "{error}");
        assert_has(error.cause, cause);
    }
    let packed = saved(&lecture(), ".ron.gz");
    assert_has(refusal(&packed[..packed.len() - 20]).cause, "cut short");
}

#[test]
fn no_prefix_of_a_trace_passes_for_a_whole_one() {
    let text = saved_text(&run_of("first-3x3", "fc"), ".ron");
    for end in 0..text.trim_end().len() {
        assert!(read_bytes(Vec::from(&text.as_bytes()[..end])).is_err(), "{end} bytes");
    }
}

#[test]
fn a_log_as_students_print_it_reads_like_a_clean_one() {
    let clean = saved_text(&lecture(), ".log");
    let untidy = clean.replace("assign", "starting to think\nASSIGN(").replace("prune", "Prune [").replace(' ', ", ");
    let loaded = load(untidy.replace('\n', " # so far\r\n"));
    assert_eq!(saved_text(&loaded.trace, ".log"), clean);
    assert_has(loaded.notes.join(" "), "20");
    let one_based = load("size 2\ngiven 1 1 1\nassign 2 2 1\n").trace;
    assert_eq!(one_based.events.end().value(cell("r2c2")), Some(value(1)));
}

fn assert_seeking_agrees_with_playing(trace: &Trace, step: Step) {
    let mut board = Position::start(trace.csp(), trace.givens_are_variables);
    for event in trace.events.after(0).take(step as usize) {
        board.apply(&event);
    }
    let moment = Moment::at(trace, step);
    assert_eq!((moment.after.step, moment.after.counts), (step, board.counts));
    for var in trace.csp().vars.iter() {
        assert_eq!(moment.after.domain(var), board.domain(var), "{var:?} at step {step}");
    }
    // The window would ask for these next, and they must not panic on a run that makes no sense.
    moment.sentence(trace);
    Tree::at(trace, &moment, &Default::default());
}

#[test]
fn mangled_traces_and_logs_are_refused_or_can_be_replayed_and_marked() {
    let (mut random, mut opened) = (Random::new(3), 0);
    let originals = [
        (lecture(), ".log"),
        (run_of("lecture-4x4", "bt+cbj"), ".log"),
        (run_of("lab-4x4", "gac"), ".ron"),
        (lecture(), ".ron.gz"),
        (run_of("australia", "fc+mrv"), ".log"),
        (run_of("two-two-four", "mac+mrv"), ".ron"),
    ];
    let files = originals.each_ref().map(|(trace, ending)| saved(trace, ending));
    for ((original, ending), bytes) in originals.iter().zip(&files).cycle().take(4_000) {
        let bytes = mangled(bytes, &mut random);
        let lines = bytes.split(|byte| b"\r\n".contains(byte)).count();
        let loaded = match read_bytes(bytes) {
            Ok(FileContents::Trace(loaded)) => loaded,
            Ok(_) => panic!("a {ending} file was read as a puzzle"),
            Err(error) => {
                assert!(error.line.is_none_or(|line| (1..=lines).contains(&line)), "{error}");
                continue;
            }
        };
        let trace = &loaded.trace;
        match *ending {
            // A checksum guards the one, and a count of events the other.
            ".ron.gz" => assert_same(trace, original),
            ".ron" => assert_eq!(trace.steps(), original.steps()),
            _ => {}
        }
        assert_same(&load(saved(trace, ".ron")).trace, trace);
        assert_seeking_agrees_with_playing(trace, random.below(trace.steps() as usize + 1) as Step);
        // Up to the first event that was changed, the run is our own, and cannot be at fault.
        let sound = events(trace).into_iter().zip(events(original)).take_while(|(a, b)| a == b).count();
        let Assessment { verdict, message, .. } = mark(&loaded, Expectation::of(original.strategy())).unwrap();
        if let Some(fault) = verdict.fault() {
            assert!(fault.step as usize > sound || trace.problem != original.problem, "{message}");
            assert!(fault.line.is_some_and(|line| line <= lines), "{message}");
        }
        opened += 1;
    }
    assert!(opened > 300, "only {opened} were sound enough to test the replay");
}

#[test]
fn the_bundled_traces_are_what_the_solver_records() {
    assert_eq!(fs::read_dir(fixture("../../traces")).unwrap().count(), library::TRACES.len());
    for bundled in library::TRACES {
        let trace = load(bundled.text).trace;
        let fresh = record(trace.problem.clone(), trace.strategy().unwrap(), MAX_EVENTS);
        assert_eq!((events(&trace), trace.counts()), (events(&fresh), fresh.counts()), "{}", bundled.name);
        assert!(!trace.bookmarks.is_empty() && !bundled.shows().is_empty());
    }
}

/// The files under `v1` are never rewritten: they stand for what users have saved.
#[test]
fn version_1_files_open_whole() {
    let open = |name: &str| load(fs::read(fixture("v1").join(name)).unwrap());
    for (name, steps, outcome) in [
        ("bookmarks.ron", 79, Outcome::Solved),
        ("backjump.ron.gz", 159, Outcome::Solved),
        ("hall-sets.ron", 156, Outcome::Solved),
        ("fork.ron", 64, Outcome::Solved),
        ("limit.ron", 30, Outcome::Limit),
        ("clash.ron", 1, Outcome::Unsolvable),
        ("lecture.log", 79, Outcome::Solved),
    ] {
        let loaded = open(name);
        assert_eq!((loaded.trace.steps(), loaded.trace.outcome), (steps, outcome), "{name}");
        assert_eq!(verdict_on(&loaded).fault(), None, "{name}");
    }
    let noted = open("bookmarks.ron").trace;
    assert_eq!(noted.title.as_deref(), Some("Forward checking"));
    assert_has(&noted.bookmark_at(48).unwrap().note, "r4c1");
    assert!(open("fork.ron").trace.events.end().path.iter().any(|choice| choice.steered));
    let puzzles = read_bytes(fs::read(fixture("v1/puzzles.ron")).unwrap()).unwrap().into_reading().puzzles;
    assert_eq!(puzzles.iter().map(|puzzle| puzzle.size()).collect::<Vec<_>>(), [4, 4]);
}

/// Nor are those under `v2`.
#[test]
fn version_2_files_open_whole() {
    for name in ["sudoku.ron.gz", "sudoku.log"] {
        let loaded = load(fs::read(fixture("v2").join(name)).unwrap());
        assert_eq!(
            (loaded.trace.problem.board().unwrap().boxes(), loaded.trace.outcome),
            (Some(Boxes::USUAL), Outcome::Solved),
            "{name}"
        );
        assert_eq!(verdict_on(&loaded), Verdict::Correct, "{name}");
    }
    for (name, steps) in
        [("australia.ron", 36), ("australia.log", 36), ("queens.ron", 28), ("queens.log", 28), ("sum.ron.gz", 56)]
    {
        let loaded = load(fs::read(fixture("v2").join(name)).unwrap());
        assert_eq!((loaded.trace.steps(), verdict_on(&loaded)), (steps, Verdict::Correct), "{name}");
    }
    for (name, steps) in [("arcs.ron", 16), ("moves.ron", 136), ("moves.log", 136), ("board-arcs.ron.gz", 90)] {
        let loaded = load(fs::read(fixture("v2").join(name)).unwrap());
        let verdict = mark(&loaded, Expectation::usual_for(&loaded.trace)).unwrap().verdict;
        assert_eq!((loaded.trace.steps(), verdict), (steps, Verdict::Correct), "{name}");
    }
    assert_eq!(report(fs::read(fixture("v2/arcs.log")).unwrap(), "mac").verdict, Verdict::Correct);
    let typed = read_bytes(fs::read(fixture("v2/typed.ron")).unwrap()).unwrap().into_reading();
    assert_eq!(typed.puzzles[0].summary(), "6 variables, 7 constraints");
    for name in ["puzzle.ron", "puzzle.txt"] {
        let puzzle = &read_bytes(fs::read(fixture("v2").join(name)).unwrap()).unwrap().into_reading().puzzles[0];
        let puzzle = puzzle.board().unwrap();
        assert_eq!((puzzle.boxes(), puzzle.clues().count()), (Boxes::for_size(6), 3), "{name}");
    }
}

/// Nor are those under `v3`.
#[test]
fn version_3_files_open_whole() {
    for (name, steps, strategy) in [
        ("typed.ron", 11, "AC-3 with naive ordering"),
        ("cutset.ron", 21, "Cutset conditioning"),
        ("order.ron", 16, "T, SA and V first"),
        ("start.ron", 8, "with restarts, seed 2, from a chosen start"),
        ("visits.ron.gz", 66, "with MRV"),
        ("typed.log", 6, "A solver's log"),
    ] {
        let loaded = load(fs::read(fixture("v3").join(name)).unwrap());
        let verdict = mark(&loaded, Expectation::usual_for(&loaded.trace)).unwrap().verdict;
        assert_eq!((loaded.trace.steps(), verdict), (steps, Verdict::Correct), "{name}");
        assert_has(loaded.trace.strategy_in_words(), strategy);
    }
    assert_eq!(report(fs::read(fixture("v3/states.log")).unwrap(), "fc+mrv").verdict, Verdict::Correct);
    let problem = read_bytes(fs::read(fixture("v3/problem.ron")).unwrap()).unwrap().into_reading();
    assert_eq!(problem.puzzles[0].summary(), "3 variables, 2 constraints");
}
