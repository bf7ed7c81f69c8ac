//! What must not move, as the program prints it. `UPDATE_EXPECT=1 cargo test snapshots` rewrites the files.
//!
//! `runs.txt`, `events.txt` and `seeds.txt` are promises: users' answer keys rest on them.

use std::fmt::Write;
use std::process::Command;

/// Every strategy word, with each inference that takes it.
const STRATEGIES: &str = "bt bt+mrv bt+mrv-degree bt+wdeg bt+lcv bt+cbj bt+mrv+cbj bt+mrv+ties=3 \
    fc fc+mrv fc+mrv-degree fc+wdeg fc+lcv fc+cbj fc+mrv+lcv+cbj fc+sweeps=1 fc+mrv+sweeps=4 fc+wdeg+ties=3 \
    mac mac+mrv mac+mrv-degree+ties=3 mac+wdeg mac+lcv gac gac+mrv+ties=3 gac+mrv-degree gac+wdeg gac+lcv";

fn printed(line: &str) -> String {
    let output = Command::new(env!("CARGO_BIN_EXE_futoshiki")).args(line.split_whitespace()).output().unwrap();
    assert_ne!(output.status.code(), Some(2), "{line}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// Each command, and under it what it prints.
fn transcript(lines: &[&str]) -> String {
    lines.iter().map(|line| format!("$ futoshiki {line}\n{}\n", printed(line))).collect()
}

fn pinned(name: &str, text: &str) {
    expect_test::expect_file![crate::support::fixture("../snapshots").join(name)].assert_eq(text);
}

#[test]
fn the_counts_and_bytes_of_every_strategy() {
    let mut table = "puzzle strategy outcome nodes backtracks pruned wipeouts conflicts checks crc32\n".to_owned();
    for puzzle in ["lecture-4x4", "backjump-5x5", "hall-sets-6x6", "weights-8x8", "classic-9x9"] {
        for strategy in STRATEGIES.split_whitespace() {
            write!(table, "{puzzle} {strategy}").unwrap();
            let solved = printed(&format!("solve @{puzzle} -s {strategy} --max-nodes 5000 --json"));
            let solved: serde_json::Value = serde_json::from_str(&solved).unwrap();
            for key in ["outcome", "nodes", "backtracks", "pruned", "wipeouts", "conflicts", "checks"] {
                write!(table, " {}", solved[key]).unwrap();
            }
            let mut digest = flate2::Crc::new();
            digest.update(printed(&format!("trace @{puzzle} -s {strategy} --max-events 5000 -o -")).as_bytes());
            writeln!(table, " {:08x}", digest.sum()).unwrap();
        }
    }
    pinned("runs.txt", &table);
}

#[test]
fn the_events_of_each_inference() {
    let lines = [
        "trace @first-3x3 -s bt+mrv+cbj -o -",
        "trace @lecture-4x4 -s fc+wdeg+lcv -o -",
        "trace @lecture-4x4 -s mac+mrv-degree -o -",
        "trace @hall-sets-6x6 -s gac+mrv -o -",
    ];
    pinned("events.txt", &transcript(&lines));
}

#[test]
fn the_puzzles_of_a_seed() {
    let lines = [
        "generate --size 3 --seed 1 --count 3",
        "generate --size 4 --seed 7 --count 3",
        "generate --size 5 --seed 2 --count 3 --grade mac",
        "generate --size 5 --seed 1 --count 2 --nodes 20..40 --beaten-by fc+mrv --factor 2",
        "generate --size 7 --seed 3 --count 2",
        "generate --size 9 --seed 4 --count 2",
        "generate --size 12 --seed 5 --to unequal",
    ];
    pinned("seeds.txt", &transcript(&lines));
}

#[test]
fn the_sentences() {
    let lines = [
        "replay @lecture-4x4 -s fc+naive",
        "replay @lecture-4x4 -s bt+mrv",
        "replay @lecture-4x4 -s mac+wdeg+lcv",
        "replay @lab-4x4 -s fc+mrv-degree",
        "replay @backjumping",
        "replay @hall-sets",
        "replay @lecture-4x4 -s fc+naive --step 48 --why r4c1",
    ];
    pinned("sentences.txt", &transcript(&lines));
}

#[test]
fn the_figures() {
    let folder = tempfile::TempDir::new().unwrap();
    for (name, line) in [
        ("prune.svg", "@lecture-4x4 -s fc+naive --step 30"),
        ("arc.svg", "@lecture-4x4 -s mac+naive --step 20 --board"),
        ("tree.svg", "@mrv-loses-4x4 -s fc+mrv --tree"),
    ] {
        let path = folder.path().join(name);
        let mut command = Command::new(env!("CARGO_BIN_EXE_futoshiki"));
        assert!(command.arg("export").args(line.split(' ')).arg("-o").arg(&path).status().unwrap().success());
        let svg = std::fs::read_to_string(path).unwrap();
        let without_fonts: String = svg.split_inclusive('\n').filter(|line| !line.contains("@font-face")).collect();
        pinned(name, &without_fonts);
    }
}
