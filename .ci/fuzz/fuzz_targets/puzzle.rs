//! Every puzzle reader. What is accepted must survive each writer, and a short search.
#![no_main]

use futoshiki_tracer::internals::files::{PuzzleForm, read_bytes};
use futoshiki_tracer::internals::{Strategy, solve};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(reading) = read_bytes(bytes.to_vec()).map(|document| document.into_reading()) else { return };
    let first = &reading.puzzles[..1];
    // As typed text, a board is a problem of another kind.
    let forms = PuzzleForm::ALL.into_iter().filter(|&form| form != PuzzleForm::Csp || first[0].board().is_none());
    for text in forms.flat_map(|form| form.write(first, reading.title.as_deref())) {
        assert!(read_bytes(text).unwrap().into_reading().puzzles[0].is_same_as(&first[0]));
    }
    let report = solve(&first[0], Strategy::FASTEST, false, 50);
    assert!(report.solution.is_none() || first[0].flaw().is_none());
});
