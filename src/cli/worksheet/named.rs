//! `futoshiki worksheet --roster`: a PDF for each student, with their name on it.

use super::{KeyKind, WorksheetArguments, printed};
use crate::cli::inputs::read_roster;
use crate::cli::output::{CommandResult, Failure, Status, note, protect_input, save};
use crate::cli::progress;
use crate::course::Student;
use crate::disk;
use crate::export::{Medium, csv_key_of_paper};
use crate::generate::puzzles::GenerationProgress;
use crate::words::{count, join};
use crate::worksheet::{Exercise, draw_seed, with_the_same_answers};
use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Each sheet is a set of one, with a seed of its own, so that it does not depend on who else is in the class.
/// Gives `None` if no problem turns up.
fn make(arguments: &WorksheetArguments, students: &[Student], seed: u64) -> CommandResult<Option<Vec<Exercise>>> {
    let bar = progress::bar("Making sheets", students.len() as u64);
    let mut exercises = Vec::new();
    let mut warnings = BTreeSet::new();
    for student in students {
        let mut homework = arguments.generated(student.seed(seed), 1)?;
        homework.title = arguments.title.clone();
        let made = loop {
            match homework.advance()? {
                GenerationProgress::Working => {}
                GenerationProgress::Found(made) => break made,
                GenerationProgress::GaveUp => return Ok(None),
            }
        };
        warnings.extend(homework.warnings());
        for mut exercise in made {
            exercise.student = Some(student.label());
            exercise.seed = Some(seed);
            exercises.push(exercise);
        }
        bar.inc(1);
    }
    drop(bar);
    for warning in warnings {
        note(format!("for some sheets: {warning}"));
    }
    Ok(Some(exercises))
}

fn paths_in(folder: &Path, students: &[Student], roster: &Path) -> CommandResult<Vec<PathBuf>> {
    let mut owners = HashMap::new();
    for student in students {
        if let Some(other) = owners.insert(student.file_stem().to_lowercase(), student) {
            return Err(Failure::about(
                roster,
                format!("{} and {} would share a file", other.label(), student.label()),
            ));
        }
    }
    Ok(students.iter().map(|student| folder.join(student.file_stem() + ".pdf")).collect())
}

/// A number that was added to the roster gives its student another sheet, and the new key would not be the old one's.
fn refuse_second_sheets(folder: &Path, students: &[Student], paths: &[PathBuf]) -> CommandResult<()> {
    let earlier = students.iter().flat_map(Student::file_stems_of_aliases).map(|stem| folder.join(stem + ".pdf"));
    let mut earlier = earlier.filter(|path| path.exists() && !paths.contains(path));
    let Some(path) = earlier.next() else { return Ok(()) };
    let cause = "the roster now has another number for this student, which would give them another sheet: \
                 list them as before, or add --force";
    Err(Failure::about(&path, cause))
}

pub fn run(arguments: &WorksheetArguments, roster: &Path) -> CommandResult {
    let folder = &arguments.output;
    let is_a_file_name = folder
        .extension()
        .is_some_and(|ending| ["pdf", "tex", "xml", "zip"].iter().any(|known| ending.eq_ignore_ascii_case(known)));
    if !folder.is_dir() && (folder.exists() || is_a_file_name || folder == "-") {
        return Err(Failure::about(folder, "with --roster, the output is a folder"));
    }
    let students = read_roster(roster)?.students;
    super::check_count(students.len())?;
    let paths = paths_in(folder, &students, roster)?;
    if !arguments.overwrite.force {
        refuse_second_sheets(folder, &students, &paths)?;
    }
    std::fs::create_dir_all(folder)
        .map_err(|error| Failure::about(folder, format!("this folder cannot be made: {error}")))?;
    let key = arguments.key()?;
    if let Some((key, _)) = key {
        protect_input(key, roster)?;
        if paths.iter().any(|path| disk::overwrites(key, path)) {
            return Err(Failure::about(key, "the key would overwrite a sheet: give it another name"));
        }
    }
    let seed = arguments.criteria.seed.unwrap_or_else(draw_seed);
    let Some(exercises) = make(arguments, &students, seed)? else {
        note("Nothing was written: no such problem turned up. Ask for larger problems.");
        return Ok(Status::Limit);
    };
    let sheet_of = |(exercise, path): (&Exercise, &PathBuf)| {
        printed(path, &Arc::from([exercise.clone()]), Medium::Pdf, arguments.paper, false)
    };
    let sheets: Vec<Vec<u8>> = exercises.iter().zip(&paths).map(sheet_of).collect();
    let mut new = Vec::new();
    for (path, sheet) in paths.iter().zip(&sheets) {
        match std::fs::read(path) {
            Ok(old) if old == *sheet => {}
            // That sheet may have been handed out, and the new key would not be its key.
            Ok(_) if !arguments.overwrite.force => {
                let cause = "this student has another sheet already: give the flags and the --seed of the first time, \
                             which is at the top of a key on paper, or add --force";
                return Err(Failure::about(path, cause));
            }
            _ => new.push((path, sheet)),
        }
    }
    for (path, sheet) in &new {
        save(path, sheet)?;
    }
    for group in with_the_same_answers(&exercises) {
        note(format!("The same answers: {}", join(group.iter().map(|&index| students[index].label()), "; ")));
    }
    match key {
        Some((key, KeyKind::Printed(medium))) => {
            save(key, &printed(key, &exercises.into(), medium, arguments.paper, true))?
        }
        Some((key, KeyKind::Csv)) => save(key, &csv_key_of_paper(&exercises)?)?,
        None => {}
    }
    note(format!("{}: {}, {} new", folder.display(), count(students.len(), "sheet"), new.len()));
    if arguments.criteria.seed.is_none() {
        note(format!("--seed {seed} makes this set again, also after a student joins. Keep it from students."));
    }
    Ok(Status::Done)
}
