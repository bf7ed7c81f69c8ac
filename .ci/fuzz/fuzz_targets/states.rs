//! The reader of printed states, on each kind of problem. What is accepted must be marked and replay.
#![no_main]

use futoshiki_tracer::internals::files::{FileContents, read_bytes};
use futoshiki_tracer::internals::*;

const HEADINGS: [&str; 3] =
    ["size 3\ngiven 0 0 1\nless 1 0 1 1", "queens 4", "problem A, B, C in 1..3\nproblem A + B = C"];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for heading in HEADINGS {
        let log = [heading.as_bytes(), b"\nstate ", bytes].concat();
        let Ok(FileContents::Trace(loaded)) = read_bytes(log) else { continue };
        for step in (0..=loaded.trace.steps()).rev().take(24) {
            Moment::at(&loaded.trace, step).sentence(&loaded.trace);
        }
        for expected in ["bt+naive", "fc+mrv-degree", "gac+all"] {
            let _ = mark(&loaded, expected.parse().unwrap());
        }
    }
});
