//! The results and the autograder for Gradescope. `.ci/gradescope_check.py` runs the autograder, which needs root.

use crate::commands::Folder;
use crate::support::*;
use std::io::Read;

/// The start of a program for Linux on x86-64 that needs this version of glibc.
fn program_needing(glibc: &str) -> String {
    format!("\x7fELF{}\x3e\0\0GLIBC_2.2.5\0GLIBC_{glibc}\0", "\0".repeat(14))
}

#[test]
fn each_log_is_a_test_whatever_its_verdict() {
    let right = saved_text(&lecture(), ".log");
    let wrong = right.replacen("\nprune", "\n# prune", 1);
    let folder = Folder::with(&[("right.log", &right), ("wrong.log", &wrong), ("empty.log", "")]);
    folder.run("check right.log wrong.log empty.log --scores fault=0.25 --gradescope results.json", 2);
    let results: serde_json::Value = serde_json::from_str(&folder.read("results.json")).unwrap();
    let tests = results["tests"].as_array().unwrap();
    let marks: Vec<_> =
        tests.iter().map(|test| (test["status"].as_str().unwrap(), test["score"].as_f64().unwrap())).collect();
    assert_eq!(marks, [("passed", 1.0), ("failed", 0.25), ("failed", 0.0)]);
    let output = tests[1]["output"].as_str().unwrap();
    assert_has(output, "A correct solver:");
    assert_eq!(output.matches('*').count(), 2, "{output}");
}

#[test]
fn an_autograder_holds_the_scripts_the_program_and_each_puzzle() {
    let folder = Folder::with(&[("linux", &program_needing("2.35")), ("mine.csp", "A, B in 1..2 # secret\nA < B\n")]);
    folder.run("gradescope lab-4x4 mine.csp --run ./solver --install g++ --program linux -o lab.zip", 0);
    let mut archive = zip::ZipArchive::new(std::fs::File::open(folder.path("lab.zip")).unwrap()).unwrap();
    let mut text_of = |name: &str| {
        let mut text = String::new();
        archive.by_name(name).unwrap().read_to_string(&mut text).unwrap();
        text
    };
    assert_has(text_of("setup.sh"), "python3 g++");
    assert!(text_of("run_autograder").starts_with("#!/usr/bin/env python3\n"));
    assert_eq!(text_of("futoshiki"), program_needing("2.35"));
    assert_eq!(text_of("puzzles/1.txt").split_whitespace().collect::<String>(), "A,Bin1..2A<B");
    assert_has(text_of("lab.json"), "./solver");
}

#[test]
fn a_program_that_gradescope_could_not_start_is_refused() {
    let folder = Folder::with(&[("newer", &program_needing("2.39")), ("windows", "MZ")]);
    for (program, cause) in [("newer", "needs glibc 2.39"), ("windows", "no program for Linux")] {
        let command = format!("gradescope lab-4x4 --run ./solver --program {program} -o lab.zip");
        assert_has(folder.run(&command, 2).messages, cause);
    }
}
