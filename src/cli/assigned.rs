//! Finds each student's own puzzle in a folder, by who they are or by the name of their log.

use crate::course::{Student, Submission, words_of};
use crate::disk;
use crate::input::InputError;
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

pub struct Assigned {
    folder: PathBuf,
    by_name: HashMap<Vec<String>, Vec<PathBuf>>,
}

fn words(name: &std::ffi::OsStr) -> Vec<String> {
    words_of(&name.to_string_lossy())
}

fn words_of_file(path: &Path) -> Vec<String> {
    let unpacked =
        if path.extension().is_some_and(|ending| ending == "gz") { path.with_extension("") } else { path.to_owned() };
    words(unpacked.file_stem().unwrap_or_default())
}

impl Assigned {
    pub fn new(folder: &Path) -> Result<Self, InputError> {
        let mut by_name: HashMap<_, Vec<_>> = HashMap::new();
        for path in disk::files_in(folder)? {
            by_name.entry(words_of_file(&path)).or_default().push(path);
        }
        Ok(Self { folder: folder.to_owned(), by_name })
    }

    /// The names of the puzzles that none of these logs is named for.
    pub fn unclaimed<'a>(&self, logs: impl Iterator<Item = &'a PathBuf>) -> Vec<String> {
        let claimed: HashSet<&Path> = logs.filter_map(|log| self.puzzle_of(log).ok()).collect();
        let left = self.by_name.values().flatten().filter(|puzzle| !claimed.contains(puzzle.as_path()));
        let mut names: Vec<String> =
            left.map(|puzzle| puzzle.file_name().unwrap_or_default().display().to_string()).collect();
        names.sort();
        names
    }

    /// The puzzle whose name matches the most words at the start of the log's name, or else of its folder's name.
    /// Failing that, it is the one whose name is anywhere in the path.
    pub fn puzzle_of(&self, log: &Path) -> Result<&Path, String> {
        let folder = log.parent().and_then(Path::file_name).map(words).unwrap_or_default();
        let longest_start =
            |name: Vec<String>| (1..=name.len()).rev().find_map(|length| self.by_name.get(&name[..length]));
        match [words_of_file(log), folder].into_iter().find_map(longest_start) {
            Some(puzzles) => self.only(puzzles.iter().collect()),
            None => self.only(self.named_within(&[words(log.as_os_str())])),
        }
    }

    /// The puzzles with the longest name that is a run of whole words in one of the texts.
    fn named_within(&self, texts: &[Vec<String>]) -> Vec<&PathBuf> {
        let is_within = |name: &[String]| {
            !name.is_empty() && texts.iter().any(|text| text.windows(name.len()).any(|run| run == name))
        };
        let found: Vec<_> = self.by_name.iter().filter(|(name, _)| is_within(name)).collect();
        let longest = found.iter().map(|(name, _)| name.len()).max();
        found.into_iter().filter(|(name, _)| Some(name.len()) == longest).flat_map(|(_, puzzles)| puzzles).collect()
    }

    fn only<'a>(&self, mut puzzles: Vec<&'a PathBuf>) -> Result<&'a Path, String> {
        puzzles.sort();
        puzzles.dedup();
        match puzzles[..] {
            [only] => Ok(only),
            [one, other, ..] => Err(format!("both {} and {} are named for it", one.display(), other.display())),
            [] => Err(format!("no puzzle in {} is named for it", self.folder.display())),
        }
    }

    /// The puzzles whose whole name is one of these.
    fn named<'a>(&self, names: impl Iterator<Item = &'a String>) -> Vec<&PathBuf> {
        names.filter_map(|name| self.by_name.get(&words_of(name))).flatten().collect()
    }

    /// The puzzle of each submission. `listed` gives the roster's entry for the submission of that index.
    ///
    /// A number or a login settles it. Two students can share a name, and can call a file what they like, so a puzzle
    /// that is found by those counts only if it is found for nobody else.
    pub fn puzzles_of<'a>(
        &self,
        submissions: &[Submission],
        listed: impl Fn(usize) -> Option<&'a Student>,
    ) -> Vec<Result<&Path, String>> {
        let find = |(index, Submission { owner, files }): (usize, &Submission)| {
            let student = listed(index);
            let in_roster = student.into_iter().flat_map(|student| student.aliases.iter().chain([&student.number]));
            let by_number = self.named(in_roster.chain([&owner.number]));
            if !by_number.is_empty() {
                return (self.only(by_number), true);
            }
            let mut names = vec![words_of(&owner.label())];
            names.extend(student.map(|student| words_of(&student.label())));
            let mut found = self.named_within(&names);
            if found.is_empty() {
                found = self.named_within(&Vec::from_iter(files.iter().map(|file| words_of(&file.own_name))));
            }
            (self.only(found), false)
        };
        let found: Vec<_> = submissions.iter().enumerate().map(find).collect();
        let checked = |(puzzle, is_sure): &(Result<_, String>, bool)| {
            let path: &Path = puzzle.clone()?;
            if !is_sure && found.iter().filter(|(other, _)| other == puzzle).count() > 1 {
                return Err(format!("{} may be another student's: name the puzzles by number", path.display()));
            }
            puzzle.clone()
        };
        found.iter().map(checked).collect()
    }
}
