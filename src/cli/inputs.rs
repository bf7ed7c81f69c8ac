//! Reads the files that a command is given.

use super::output::{CommandResult, Failure, note, protect_input};
use super::progress;
use super::values::one_of;
use crate::course::Roster;
use crate::disk;
use crate::editing::contradiction::Contradiction;
use crate::editing::diagnosis::{BoardFinding, Diagnosis};
use crate::files::{FileContents, Hints, IS_A_LESSON, Loader};
use crate::input::InputError;
use crate::library;
use crate::problem::Problem;
use crate::problem::formats::{Base, Direction, FilePuzzles, Format, Options};
use crate::trace::Strategy;
use crate::words::count;
use crate::workspace::guesses;
use std::io::{IsTerminal, Read};
use std::path::{Path, PathBuf};

#[derive(clap::Args, Clone, Default)]
#[command(next_help_heading = "Reading problems")]
pub struct ReadFlags {
    /// Take only this problem of a file of many, counting from 1
    #[arg(long, value_name = "K", value_parser = clap::value_parser!(u32).range(1..))]
    pub index: Option<u32>,
    /// Force a format, such as pairs, drawn or unequal
    #[arg(long)]
    format: Option<Format>,
    /// Whether the first cell of a bare pair is the less or the greater
    #[arg(long, value_parser = one_of([("less", Direction::Less), ("greater", Direction::Greater)]))]
    pairs: Option<Direction>,
    /// The number of the first row and column
    #[arg(long, value_parser = one_of([("0", Base::Zero), ("1", Base::One)]))]
    base: Option<Base>,
    /// How many colours a DIMACS graph gets [default: 4]
    #[arg(long, alias = "colors", value_name = "K", value_parser = clap::value_parser!(u8).range(1..=32))]
    colours: Option<u8>,
    /// The puzzle that was set, for a log that does not state it. The flags above are then about this file. For check, also a folder of puzzles that are named as the logs are
    #[arg(long, value_name = "FILE")]
    pub puzzle: Option<PathBuf>,
}

/// How a message names the input at `path`.
pub fn name_of(path: &Path) -> String {
    if path == "-" { "standard input".to_owned() } else { path.display().to_string() }
}

fn open(path: &Path) -> Result<Box<dyn Read>, InputError> {
    if let Some(entry) = bundled(path) {
        return Ok(Box::new(entry?.text.as_bytes()));
    }
    if path == "-" {
        if std::io::stdin().is_terminal() {
            note("Reading standard input. End it with Ctrl+D, or Ctrl+Z on Windows.");
        }
        return Ok(Box::new(std::io::stdin()));
    }
    Ok(Box::new(std::fs::File::open(path)?))
}

pub fn start_loading(path: &Path, hints: Hints) -> Result<Loader, InputError> {
    Loader::new(open(path)?, hints)
}

/// What is bundled under this name, unless a file has it. The `@` may be left out, since PowerShell drops `@name`.
pub fn bundled(path: &Path) -> Option<Result<&'static library::Bundled, InputError>> {
    if path.exists() {
        return None;
    }
    let name = path.to_str()?;
    match name.strip_prefix('@') {
        Some(name) => Some(library::find(name).map_err(InputError::new)),
        None => library::find(name).ok().map(Ok),
    }
}

/// Adds advice about flags, which would make no sense in the window's form of the same error.
pub fn with_flags(mut error: InputError) -> InputError {
    if error.lacks_puzzle {
        error.cause += ": print the puzzle's lines first, or give --puzzle";
    }
    error
}

fn load(path: &Path, hints: Hints) -> Result<FileContents, InputError> {
    if let Some(entry) = bundled(path) {
        return entry?.read();
    }
    let document = finish_loading(start_loading(path, hints).map_err(with_flags)?)?;
    if let FileContents::Trace(loaded) = &document
        && let Some(error) = &loaded.stopped
    {
        return Err(error.clone());
    }
    Ok(document)
}

pub fn finish_loading(mut loader: Loader) -> Result<FileContents, InputError> {
    const SLICE: u64 = 1 << 18;
    let mut bar = None;
    loop {
        if let Some(document) = loader.advance(SLICE as usize)? {
            return Ok(document);
        }
        bar.get_or_insert_with(|| progress::counter("Steps read:")).inc(SLICE);
    }
}

/// The puzzles of one file that the flags select.
pub struct Puzzles {
    pub file: String,
    pub reading: FilePuzzles,
    /// The index in the file of the first selected puzzle. It is `None` if the file holds only one.
    first: Option<usize>,
    text: String,
    options: Options,
    /// What the text holds under the opposite of each guess. It is read only if a puzzle proves unsolvable.
    others: std::cell::OnceCell<Vec<guesses::OtherReading>>,
}

impl Puzzles {
    pub fn name(&self, index: usize) -> String {
        self.first.map_or(self.file.clone(), |first| format!("{} #{}", self.file, first + index + 1))
    }

    /// Says why the puzzle has no solution, where that is known.
    pub fn explain_unsolvable(&self, index: usize) {
        let name = self.name(index);
        let problem = &self.reading.puzzles[index];
        // In a file of many puzzles, a search for the cause of each would take longer than solving them.
        let is_alone = self.reading.puzzles.len() == 1;
        if let Some(cause) = problem.flaw().or_else(|| if is_alone { contradiction_in(problem) } else { None }) {
            note(format!("{name}: no solution: {cause}"));
        }
        let others = self.others.get_or_init(|| guesses::other_readings(&self.text, self.options, &self.reading));
        if let Some(better) = guesses::solvable_otherwise(others, self.first.unwrap_or(0) + index) {
            note(format!("{name}: it does have a solution with {} ({})", better.words(), better.flag()));
        }
    }

    pub fn suited_to(self, strategies: &[Strategy]) -> CommandResult<Self> {
        for (index, puzzle) in self.reading.puzzles.iter().enumerate() {
            for strategy in strategies {
                strategy.suits(puzzle).map_err(|cause| format!("{}: {cause}", self.name(index)))?;
            }
        }
        Ok(self)
    }

    /// Refuses a selection of several puzzles.
    pub fn only(self) -> CommandResult<Self> {
        match self.reading.puzzles.len() {
            1 => Ok(self),
            many => {
                Err(format!("{}: the file holds {many} problems: choose one with --index 1 to {many}", self.file)
                    .into())
            }
        }
    }
}

/// A few clues or constraints that cannot hold together, if those are found quickly.
fn contradiction_in(problem: &Problem) -> Option<String> {
    /// The most searches, of up to so many nodes each, that are spent on a board.
    const SLICES: usize = 300;
    const NODES_PER_SLICE: u64 = 100;
    if let Some(puzzle) = problem.board() {
        let mut diagnosis = Diagnosis::new(puzzle);
        let BoardFinding::None(clues) = (0..SLICES).find_map(|_| diagnosis.advance(NODES_PER_SLICE))? else {
            return None;
        };
        return Some(format!("these clues cannot all hold: {}", crate::words::list(clues)));
    }
    let mut contradiction = Contradiction::new(problem);
    while !contradiction.is_over() {
        contradiction.advance();
    }
    contradiction.clause()
}

impl ReadFlags {
    pub fn options(&self) -> Options {
        Options { format: self.format, pairs: self.pairs, base: self.base, colours: self.colours.map(usize::from) }
    }

    /// Whether any of these flags is given. None makes sense without a file to read.
    pub fn is_given(&self) -> bool {
        let Self { index, format, pairs, base, colours, puzzle } = self;
        index.is_some()
            || format.is_some()
            || pairs.is_some()
            || base.is_some()
            || colours.is_some()
            || puzzle.is_some()
    }

    pub fn protect_puzzle(&self, output: &Path) -> CommandResult<()> {
        self.puzzle.as_ref().map_or(Ok(()), |puzzle| protect_input(output, puzzle))
    }

    /// What is known of a file before it is read.
    pub fn hints(&self) -> CommandResult<Hints> {
        let Some(path) = &self.puzzle else { return Ok(Hints { options: self.options(), ..Hints::default() }) };
        let puzzle = Self { puzzle: None, ..self.clone() }.one_puzzle(path)?.reading.puzzles.pop();
        Ok(Hints { problem: puzzle, ..Hints::default() })
    }

    pub fn document(&self, path: &Path) -> CommandResult<FileContents> {
        match self.document_or_lesson(path)? {
            FileContents::Lesson(_) => Err(Failure::about(path, IS_A_LESSON)),
            document => Ok(document),
        }
    }

    pub fn document_or_lesson(&self, path: &Path) -> CommandResult<FileContents> {
        let name = name_of(path);
        let document = load(path, Hints { allows_lesson: true, ..self.hints()? }).map_err(|e| e.report(&name))?;
        // With `--puzzle`, the flags are about that file.
        let flag = self.options().flag_for_grids().or(self.colours.map(|_| "--colours"));
        if let Some(flag) = flag
            && self.puzzle.is_none()
            && !matches!(document, FileContents::Puzzles { .. })
        {
            return Err(Failure::about(path, format!("{flag} is for a problem file, and this is none: leave it out")));
        }
        match &document {
            FileContents::Lesson(_) => {}
            FileContents::Trace(loaded) => {
                for text in &loaded.notes {
                    note(format!("{name}: {text}"));
                }
            }
            FileContents::Puzzles { reading, .. } => {
                for text in &reading.notes {
                    note(format!("{name}: {text}"));
                }
                let guesses =
                    reading.guesses.iter().map(|guess| format!("{} (else {})", guess.words(), guess.opposite().flag()));
                if !reading.guesses.is_empty() {
                    note(format!("{name}: reading {}", crate::words::list(guesses)));
                }
            }
        }
        Ok(document)
    }

    pub fn select(&self, path: &Path, mut document: FileContents) -> CommandResult<Puzzles> {
        let text =
            if let FileContents::Puzzles { text, .. } = &mut document { std::mem::take(text) } else { String::new() };
        let file = name_of(path);
        let mut reading = document.into_reading();
        let total = reading.puzzles.len();
        let index = self.index.map(|index| index as usize - 1);
        if let Some(index) = index {
            let missing = || {
                Failure::from(format!(
                    "{file}: there is no problem {}: the file holds {}",
                    index + 1,
                    count(total, "problem")
                ))
            };
            let puzzle = reading.puzzles.get(index).ok_or_else(missing)?.clone();
            let title = reading.title_of(index).map(str::to_owned);
            reading = FilePuzzles { guesses: reading.guesses, ..FilePuzzles::of(vec![puzzle], title) };
        }
        Ok(Puzzles {
            file,
            reading,
            first: if total > 1 { Some(index.unwrap_or(0)) } else { None },
            text,
            options: self.options(),
            others: Default::default(),
        })
    }

    pub fn puzzles(&self, path: &Path) -> CommandResult<Puzzles> {
        self.select(path, self.document(path)?)
    }

    pub fn one_puzzle(&self, path: &Path) -> CommandResult<Puzzles> {
        self.puzzles(path)?.only()
    }
}

pub fn read_roster(path: &Path) -> CommandResult<Roster> {
    const MOST_BYTES: usize = 16 << 20;
    let read = || {
        let mut bytes = Vec::new();
        open(path)?.take(MOST_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        if bytes.len() > MOST_BYTES {
            return Err(InputError::new("a list of students is at most 16 MB"));
        }
        Roster::read(&bytes)
    };
    Ok(read().map_err(|error| error.report(&name_of(path)))?)
}

/// The paths, with each folder replaced by the files in it.
pub fn expand(paths: &[PathBuf]) -> Vec<CommandResult<PathBuf>> {
    let files = |path: &PathBuf| match disk::files_in(path) {
        Ok(files) => files.into_iter().map(Ok).collect(),
        Err(error) => vec![Err(error.report(&name_of(path)).into())],
    };
    paths.iter().flat_map(files).collect()
}
