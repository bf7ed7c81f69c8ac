//! `futoshiki gradescope`

use super::inputs::{ReadFlags, name_of};
use super::output::{CommandResult, Failure, Status, check_output, note, protect_input, save};
use crate::course::{Scores, zipped};
use crate::marking::Expectation;
use crate::problem::Problem;
use crate::problem::formats::native_text;
use crate::words::{count, join};
use serde::Serialize;
use std::path::{Path, PathBuf};
use zip::write::SimpleFileOptions;

const RUN_AUTOGRADER: &str = include_str!("../../assets/gradescope/run_autograder.py");

/// Gradescope's usual image is Ubuntu 22.04, whose C library is glibc 2.35.
const NEWEST_GLIBC: u32 = 35;
/// Gradescope ends an autograder after ten minutes, unless the lecturer allows it more.
const USUAL_SECONDS: usize = 600;

/// Writes a Gradescope autograder that runs each student's solver and marks its log
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  \
    futoshiki gradescope lab.txt --run \"python3 solver.py\" --expect fc+mrv -o autograder.zip\n  \
    futoshiki gradescope lab.txt --install default-jdk-headless --build \"javac *.java\" --run \"java Solver {puzzle}\" -o autograder.zip")]
pub struct GradescopeArguments {
    /// The lab's puzzles. Each is one test
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// The command that runs a solver. It gets the puzzle on standard input, and {puzzle} stands for the puzzle's file
    #[arg(long, value_name = "COMMAND")]
    run: String,
    /// A command that compiles the solver first
    #[arg(long, value_name = "COMMAND")]
    build: Option<String>,
    /// An Ubuntu package that the solvers need, such as g++. Python 3 is always there
    #[arg(long, value_name = "PACKAGE", value_parser = package)]
    install: Vec<String>,
    /// The strategy to mark against
    #[arg(long, value_name = "STRATEGY", default_value = "fc", value_parser = as_written::<Expectation>)]
    expect: String,
    /// What a log that is not correct earns, as in incomplete=0.5,fault=0.25 [default: nothing]
    #[arg(long, value_name = "SHARES", value_parser = as_written::<Scores>)]
    scores: Option<String>,
    /// The time that a solver has for each puzzle
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = clap::value_parser!(u16).range(1..))]
    seconds: u16,
    /// The points of the whole lab, as the assignment has them. The puzzles share them equally
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u16).range(1..))]
    points: u16,
    /// The Linux build of futoshiki to pack [default: this program]
    #[arg(long, value_name = "FILE")]
    program: Option<PathBuf>,
    /// The zip to write
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    #[command(flatten)]
    read: ReadFlags,
}

/// The settings that `run_autograder` reads.
#[derive(Serialize)]
struct LabSettings<'a> {
    run: &'a str,
    build: Option<&'a str>,
    expect: &'a str,
    scores: Option<&'a str>,
    seconds: u16,
    points: u16,
    puzzles: Vec<&'a str>,
}

/// Checks a value now, and keeps its text for the `check` that the autograder runs.
fn as_written<T: std::str::FromStr<Err = String>>(text: &str) -> Result<String, String> {
    text.parse::<T>()?;
    Ok(text.to_owned())
}

fn package(name: &str) -> Result<String, String> {
    let is_allowed = |letter: char| letter.is_ascii_lowercase() || letter.is_ascii_digit() || "+-.".contains(letter);
    if name.starts_with(char::is_alphanumeric) && name.chars().all(is_allowed) {
        Ok(name.to_owned())
    } else {
        Err("give one package's name, such as g++, and repeat --install for another".to_owned())
    }
}

/// Says why Gradescope could not start the program, if it could not.
fn obstacle(program: &[u8]) -> Option<String> {
    /// In an ELF file, the two bytes at this place name the processor.
    const PROCESSOR: std::ops::Range<usize> = 18..20;
    const X86_64: &[u8] = &[0x3e, 0];
    if !program.starts_with(b"\x7fELF") || program.get(PROCESSOR) != Some(X86_64) {
        return Some("this is no program for Linux on x86-64".to_owned());
    }
    // The versions that a program needs stand in its table of names, each between two zero bytes.
    let versions = program.split(|&byte| byte == 0).filter_map(|name| name.strip_prefix(b"GLIBC_2."));
    let newest: u32 = versions.filter_map(|minor| str::from_utf8(minor).ok()?.parse().ok()).max()?;
    if newest > NEWEST_GLIBC {
        return Some(format!("this needs glibc 2.{newest}, and Gradescope's Ubuntu 22.04 has 2.{NEWEST_GLIBC}"));
    }
    None
}

fn linux_program(path: &Path) -> CommandResult<Vec<u8>> {
    let program = std::fs::read(path).map_err(|error| Failure::about(path, error))?;
    match obstacle(&program) {
        None => Ok(program),
        Some(cause) => {
            Err(Failure::about(path, format!("{cause}: give --program the futoshiki of a release's Linux archive")))
        }
    }
}

fn setup_script(packages: &[String]) -> String {
    let packages = join(packages, " ");
    format!(
        "#!/usr/bin/env bash\n\
         set -eu\n\
         apt-get update\n\
         DEBIAN_FRONTEND=noninteractive apt-get install -y python3 {packages}\n\
         chmod +x /autograder/source/futoshiki\n\
         # If the marker cannot start, the lecturer learns it now, and not from a student.\n\
         /autograder/source/futoshiki --version\n"
    )
}

/// Each puzzle with the name of its test. A student sees that name, so it has none of the lecturer's folders.
fn named_puzzles(arguments: &GradescopeArguments, expectation: Expectation) -> CommandResult<Vec<(String, Problem)>> {
    let mut named = Vec::new();
    for path in &arguments.files {
        protect_input(&arguments.output, path)?;
        let puzzles = arguments.read.puzzles(path)?.suited_to(&[expectation.strategy()])?;
        for puzzle in puzzles.reading.puzzles {
            named.push((format!("Puzzle {}: {}", named.len() + 1, puzzle.title()), puzzle));
        }
    }
    Ok(named)
}

pub fn run(arguments: GradescopeArguments) -> CommandResult {
    let output = &arguments.output;
    if output.extension().is_none_or(|ending| !ending.eq_ignore_ascii_case("zip")) {
        return Err(Failure::about(output, "an autograder is a zip: give it a name that ends in .zip"));
    }
    check_output(output)?;
    let puzzles = named_puzzles(&arguments, arguments.expect.parse()?)?;
    let program = match &arguments.program {
        Some(path) => linux_program(path)?,
        None => linux_program(&std::env::current_exe()?)?,
    };
    let settings = LabSettings {
        run: &arguments.run,
        build: arguments.build.as_deref(),
        expect: &arguments.expect,
        scores: arguments.scores.as_deref(),
        seconds: arguments.seconds,
        points: arguments.points,
        puzzles: puzzles.iter().map(|(name, _)| name.as_str()).collect(),
    };
    let mut files = vec![
        ("setup.sh".to_owned(), setup_script(&arguments.install).into_bytes()),
        // A checkout on Windows may have changed the line ends, and Linux would then not find Python.
        ("run_autograder".to_owned(), RUN_AUTOGRADER.replace('\r', "").into_bytes()),
        ("lab.json".to_owned(), serde_json::to_vec_pretty(&settings).map_err(std::io::Error::from)?),
        ("futoshiki".to_owned(), program),
    ];
    for (index, (_, puzzle)) in puzzles.iter().enumerate() {
        files.push((format!("puzzles/{index}.txt"), native_text(&puzzle.without_comments()).into_bytes()));
    }
    let executable = SimpleFileOptions::default().unix_permissions(0o755).compression_level(Some(1));
    save(output, &zipped(&files, executable)?)?;
    note(format!("{} tests each solver on {}.", name_of(output), count(puzzles.len(), "puzzle")));
    if puzzles.len() * usize::from(arguments.seconds) > USUAL_SECONDS / 2 {
        note("A slow solver may use up Gradescope's ten minutes: raise the autograder's timeout, or lower --seconds.");
    }
    Ok(Status::Done)
}
