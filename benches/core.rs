//! The figures of `docs/performance.md` that need no window.

use divan::counter::ItemsCount;
use divan::{Bencher, bench, black_box};
use futoshiki_tracer::internals::files::{FileContents, Hints, Loaded, Loader, TraceFormat, Writer, read_bytes};
use futoshiki_tracer::internals::puzzles::{Criteria, PuzzleGenerator};
use futoshiki_tracer::internals::*;
use std::sync::{Arc, LazyLock};

fn main() {
    divan::main();
}

fn bundled(name: &str) -> Problem {
    library::find(name).unwrap().read().unwrap().into_reading().puzzles.remove(0)
}

fn classic() -> Problem {
    bundled("classic-9x9")
}

/// About two million events.
static MRV: LazyLock<Trace> = LazyLock::new(|| record(classic(), Strategy::FC_MRV, MAX_EVENTS));

fn saved(ending: &str) -> Arc<[u8]> {
    bytes_of(&MRV, ending)
}

fn bytes_of(trace: &Trace, ending: &str) -> Arc<[u8]> {
    let mut writer = Writer::new(trace.clone(), TraceFormat::of_name(ending).unwrap());
    let mut bytes = Vec::new();
    while !writer.advance(&mut bytes).unwrap() {}
    bytes.into()
}

fn loaded(bytes: &Arc<[u8]>) -> Box<Loaded> {
    let Ok(FileContents::Trace(loaded)) = read_bytes(bytes.clone()) else { panic!("this is no trace") };
    loaded
}

/// Items are nodes.
#[bench(args = ["fc+mrv+sweeps=4", "fc+mrv", "mac+mrv", "gac+wdeg"], sample_count = 30)]
fn count(bencher: Bencher, strategy: &str) {
    let puzzle = classic();
    let strategy = strategy.parse().unwrap();
    let run = || solve(black_box(&puzzle), strategy, false, u64::MAX);
    bencher.counter(ItemsCount::new(run().counts.nodes)).bench(run);
}

/// Both whole trees with every measure, as `compare --json` takes them.
#[bench(sample_count = 10)]
fn whole_trees(bencher: Bencher) {
    let puzzle = Arc::new(classic());
    let measure = |strategy| tree_search::TreeSearch::with_repeats(&puzzle, strategy, u64::MAX).finish();
    bencher.bench(|| [Backtracking::FC_NAIVE, Backtracking::FC_MRV].map(measure));
}

#[bench(sample_count = 30)]
fn all_of_12_queens(bencher: Bencher) {
    let queens = Problem::queens(12).unwrap();
    let strategy = "fc+mrv+all".parse().unwrap();
    bencher.bench(|| solve(black_box(&queens), strategy, false, u64::MAX));
}

/// As `solve --unique` does it, set-up included.
#[bench(args = ["hard-sudoku", "classic-9x9", "lecture-4x4"])]
fn unique(bencher: Bencher, name: &str) {
    let puzzle = bundled(name);
    bencher.bench(|| solve(black_box(&puzzle), Strategy::FASTEST, true, u64::MAX));
}

#[bench(sample_count = 30)]
fn record_fc_mrv(bencher: Bencher) {
    bencher
        .counter(ItemsCount::new(MRV.counts().nodes))
        .with_inputs(classic)
        .bench_values(|puzzle| record(puzzle, Strategy::FC_MRV, MAX_EVENTS));
}

/// To a random step of plain backtracking, which is about 100 million events.
#[bench(sample_count = 5_000, sample_size = 1)]
fn seek(bencher: Bencher) {
    let trace = record(classic(), "bt".parse().unwrap(), MAX_EVENTS);
    let mut random = Random::new(1);
    bencher.bench_local(|| trace.events.seek(random.below(trace.steps() as usize) as Step));
}

/// Items are events, here and below.
#[bench(args = [".ron", ".ron.gz", ".log"], sample_count = 5)]
fn load(bencher: Bencher, ending: &str) {
    let bytes = saved(ending);
    bencher.counter(ItemsCount::new(MRV.steps())).bench(|| loaded(&bytes));
}

#[bench(args = [".ron", ".ron.gz"], sample_count = 5)]
fn save(bencher: Bencher, ending: &str) {
    bencher.counter(ItemsCount::new(MRV.steps())).bench(|| saved(ending));
}

/// As `futoshiki check` does it.
fn check(log: Arc<[u8]>) {
    let hints = Hints { expect_log: true, ..Hints::default() };
    let Ok(reader) = Loader::new(Box::new(std::io::Cursor::new(log)), hints).unwrap().into_log() else {
        panic!("no log")
    };
    let marked = Marker::of_log(*reader, Expectation::of(Some(Strategy::FC_MRV))).finish();
    assert_eq!(marked.unwrap().verdict, Verdict::Correct);
}

#[bench(sample_count = 5)]
fn mark_a_long_log(bencher: Bencher) {
    let bytes = saved(".log");
    bencher.counter(ItemsCount::new(MRV.steps())).with_inputs(|| bytes.clone()).bench_values(check);
}

#[bench(sample_count = 5)]
fn mark_2000_logs(bencher: Bencher) {
    let runs = PuzzleGenerator::new(5, 1, Criteria::default())
        .take(2_000)
        .map(|puzzle| record(puzzle, Strategy::FC_MRV, MAX_EVENTS));
    let logs: Vec<_> = runs.map(|trace| bytes_of(&trace, ".log")).collect();
    bencher.with_inputs(|| logs.clone()).bench_values(|logs| {
        for log in logs {
            check(log);
        }
    });
}

/// Prints the states of a forward checker on queens, until it has printed `left` of them.
fn print_states(placed: &mut Vec<i32>, domains: &[Vec<i32>], left: &mut usize, log: &mut String) {
    *log += &format!("state {placed:?} {domains:?}\n");
    *left -= 1;
    let queen = placed.len();
    for &row in domains.get(queen).into_iter().flatten() {
        let mut next = domains.to_vec();
        for (distance, domain) in (1..).zip(&mut next[queen + 1..]) {
            domain.retain(|&other| other != row && (other - row).abs() != distance);
        }
        if *left > 0 && next.iter().all(|domain| !domain.is_empty()) {
            placed.push(row);
            print_states(placed, &next, left, log);
            placed.pop();
        }
    }
}

/// The start of a search for all the solutions of 13 queens.
fn state_log(mut states: usize) -> Arc<[u8]> {
    let mut log = "queens 13\n".to_owned();
    print_states(&mut Vec::new(), &vec![(0..13).collect(); 13], &mut states, &mut log);
    log.into_bytes().into()
}

fn check_states(log: Arc<[u8]>) {
    let hints = Hints { expect_log: true, ..Hints::default() };
    let Ok(reader) = Loader::new(Box::new(std::io::Cursor::new(log)), hints).unwrap().into_states() else {
        panic!("no state log")
    };
    let marked = Marker::of_states(*reader, "fc+naive+all".parse().unwrap()).finish();
    assert_eq!(marked.unwrap().verdict, Verdict::Incomplete);
}

#[bench(sample_count = 3, args = [100_000, 1_000_000])]
fn mark_a_long_state_log(bencher: Bencher, states: usize) {
    let log = state_log(states);
    bencher.counter(ItemsCount::new(states)).with_inputs(|| log.clone()).bench_values(check_states);
}

#[bench(sample_count = 5)]
fn mark_200_state_logs(bencher: Bencher) {
    let logs: Vec<_> = (400..600).map(state_log).collect();
    bencher.with_inputs(|| logs.clone()).bench_values(|logs| {
        for log in logs {
            check_states(log);
        }
    });
}

fn thousand_5x5() -> Vec<Puzzle> {
    PuzzleGenerator::new(5, 1, Criteria::default()).take(1_000).collect()
}

#[bench(sample_count = 5)]
fn generate_1000_5x5() -> Vec<Puzzle> {
    thousand_5x5()
}

#[bench(sample_count = 51, sample_size = 1)]
fn generate_9x9(bencher: Bencher) {
    let mut generator = PuzzleGenerator::new(9, 1, Criteria::default());
    bencher.bench_local(|| generator.next());
}

/// On one core.
#[bench(sample_count = 5)]
fn compare_1000_5x5(bencher: Bencher) {
    let both = |puzzle: &Puzzle| {
        [Strategy::FC_NAIVE, Strategy::FC_MRV].map(|strategy| solve(puzzle, strategy, false, u64::MAX))
    };
    let puzzles = thousand_5x5();
    bencher.bench(|| puzzles.iter().map(both).collect::<Vec<_>>());
}

/// What `worksheet --variables 4 --count 200` does for a quiz. The file must be small enough for a course system to take.
#[bench(sample_count = 3, sample_size = 1, args = export::QuizFormat::ALL)]
fn quiz_of_200(format: export::QuizFormat) {
    use worksheet::{Form, Homework, ProblemSource, Task};
    let shape = problems::ProblemShape { variables: 4, values: 4 };
    let source = ProblemSource::typed(shape, 1, Criteria::default(), Default::default(), Form::Table);
    let mut homework = Homework::generated(source, 1, Criteria::default().strategy, 200, Task::default());
    let exercises = loop {
        match homework.advance().unwrap() {
            puzzles::GenerationProgress::Found(exercises) => break exercises,
            puzzles::GenerationProgress::Working => {}
            puzzles::GenerationProgress::GaveUp => panic!("{}", homework.shortfall()),
        }
    };
    let mut writer = export::QuizWriter::new(exercises.into(), format, "Quiz").unwrap();
    let file = std::iter::repeat_with(|| writer.advance().unwrap()).flatten().next().unwrap();
    assert!(file.len() < 20_000_000, "{} bytes", file.len());
}
