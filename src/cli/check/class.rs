//! `futoshiki check` on a download from Canvas or Moodle, with a row for each student.

use super::{CheckArguments, ListedRecord, SetPuzzles, own_hints, page};
use crate::cli::inputs::{name_of, read_roster, with_flags};
use crate::cli::output::{CommandResult, Failure, Status, json_line, note, protect_input, results, save};
use crate::cli::progress;
use crate::course::{
    Download, Gradebook, Mark, Owner, Roster, Student, Submission, SubmissionMarker, is_download, is_zip, zipped,
};
use crate::disk;
use crate::export::{MarkedLog, feedback_page, spreadsheet_text, summary_page, tallies};
use crate::files::Hints;
use crate::input::InputError;
use crate::words::{count, join};
use serde::Serialize;
use std::io::{BufReader, Write};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
#[command(next_help_heading = "A download from Canvas or Moodle")]
pub struct ClassFlags {
    /// The class, as a gradebook or a list of numbers and names [default: the file of --grades]
    #[arg(long, value_name = "CSV")]
    roster: Option<PathBuf>,
    /// Canvas's gradebook or Moodle's grading worksheet, to fill in
    #[arg(long, value_name = "CSV", requires = "output")]
    grades: Option<PathBuf>,
    /// Where to write it, filled in
    #[arg(short, long, value_name = "OUT", requires = "grades")]
    output: Option<PathBuf>,
    /// The heading of the column to fill in [default: the only assignment, or Grade]
    #[arg(long, value_name = "TITLE", requires = "grades")]
    column: Option<String>,
    /// The full marks [default: as the gradebook states them]
    #[arg(long, value_name = "N", requires = "grades")]
    points: Option<f64>,
}

/// The keys that come before those of a log.
#[derive(Serialize)]
struct StudentRecord {
    student: String,
    name: String,
    score: Option<f64>,
    late: bool,
    logs: usize,
}

#[derive(Serialize)]
struct Row {
    #[serde(flatten)]
    student: StudentRecord,
    #[serde(flatten)]
    log: ListedRecord,
}

impl Row {
    fn with_no_log(student: StudentRecord, verdict: &'static str, message: String) -> Self {
        Self {
            student,
            log: ListedRecord { verdict, ..ListedRecord::unreadable(String::new(), &InputError::new(message)) },
        }
    }

    fn of(student: StudentRecord, submission: &Submission, mark: &Mark) -> Self {
        let student = StudentRecord { score: mark.score(), logs: mark.logs, ..student };
        let Some(best) = &mark.best else {
            return Self::with_no_log(student, mark.result(), submission.lack_of_a_log());
        };
        let file = best.file.path.clone();
        let log = match &best.result {
            Ok((report, _)) => ListedRecord::of(file, report),
            Err(error) => ListedRecord::unreadable(file, &with_flags(error.clone())),
        };
        Self { student, log }
    }

    fn label(&self) -> String {
        format!("{} ({})", self.student.name, self.student.student)
    }

    fn print(mut self, out: &mut impl Write) -> std::io::Result<()> {
        let mut heading = self.label();
        heading += &self.student.score.map_or(", no score".to_owned(), |score| format!(", score {score}"));
        if self.student.late {
            heading += ", late";
        }
        if self.student.logs > 1 {
            heading += &format!(", best of {} logs", self.student.logs);
        }
        self.log.file = heading;
        self.log.print(out)
    }
}

/// A roster, and the place in it of each submission.
struct RosterMatch<'a> {
    path: &'a Path,
    roster: &'a Roster,
    places: Vec<Option<usize>>,
}

impl<'a> RosterMatch<'a> {
    fn new(path: &'a Path, roster: &'a Roster, download: &Download) -> CommandResult<Self> {
        let places = roster.places_of(&download.owners()).map_err(|error| error.report(&name_of(path)))?;
        Ok(Self { path, roster, places })
    }

    fn student_of(&self, submission: usize) -> Option<&'a Student> {
        self.places[submission].map(|place| &self.roster.students[place])
    }

    fn absent(&self) -> impl Iterator<Item = &Student> {
        let students = self.roster.students.iter().enumerate();
        students.filter(|(place, _)| !self.places.contains(&Some(*place))).map(|(_, student)| student)
    }

    /// Lists the submissions that have no place, and returns whether there are any.
    fn list_unmatched(&self, download: &Download) -> bool {
        let owners = download.owners().into_iter().zip(&self.places);
        let unmatched = owners.filter(|(_, place)| place.is_none()).map(|(owner, _)| owner.label());
        list(&format!("Not matched to one student of {}", name_of(self.path)), unmatched);
        self.places.contains(&None)
    }
}

/// Names every one of them, however many there are.
fn list(heading: &str, names: impl Iterator<Item = String>) {
    let names = join(names, "; ");
    if !names.is_empty() {
        note(format!("{heading}: {names}"));
    }
}

/// The download that the command was given, if it was given one.
pub fn download_in(arguments: &CheckArguments) -> CommandResult<Option<Download>> {
    let is_a_zip = |path: &PathBuf| is_zip(&path.to_string_lossy()) && !path.is_dir();
    let opened = match &arguments.files[..] {
        [zip] if is_a_zip(zip) => {
            std::fs::File::open(zip).map_err(InputError::from).and_then(|file| Download::of_zip(BufReader::new(file)))
        }
        [folder]
            if let Ok(files) = disk::files_in(folder)
                && folder.is_dir()
                && is_download(&files) =>
        {
            let pages = arguments.feedback.as_ref().and_then(|pages| pages.canonicalize().ok());
            let is_a_page = |file: &PathBuf| {
                pages.as_ref().is_some_and(|pages| file.canonicalize().is_ok_and(|file| file.starts_with(pages)))
            };
            Download::of_files(files.into_iter().filter(|file| !is_a_page(file)).collect())
        }
        files if files.iter().all(is_a_zip) => return Err("mark one download at a time".to_owned().into()),
        _ => {
            let ClassFlags { roster, grades, .. } = &arguments.class;
            if roster.is_some() || grades.is_some() || arguments.feedback.as_ref().is_some_and(is_a_zip) {
                let cause =
                    "--roster, --grades and a zip of feedback need one zip or folder as Canvas or Moodle hands it over";
                return Err(Failure::about(&arguments.files[0], cause));
            }
            return Ok(None);
        }
    };
    Ok(Some(opened.map_err(|error| error.report(&name_of(&arguments.files[0])))?))
}

/// Refuses, before any work is done, an output that cannot be saved or that would replace another of the files.
fn check_outputs(arguments: &CheckArguments) -> CommandResult<()> {
    let ClassFlags { roster, grades, output, .. } = &arguments.class;
    if output.as_ref().is_some_and(|output| output == "-") {
        return Err("standard output has the rows: give the gradebook a file".to_owned().into());
    }
    let zip = arguments.feedback.as_ref().filter(|path| is_zip(&path.to_string_lossy()));
    for path in output.iter().chain(zip) {
        for input in arguments.files.iter().chain(roster).chain(grades) {
            protect_input(path, input)?;
        }
        arguments.read.protect_puzzle(path)?;
        arguments.overwrite.check(path)?;
    }
    match output.as_ref().zip(zip) {
        Some((output, zip)) if disk::overwrites(output, zip) => {
            Err(Failure::about(zip, "the feedback would overwrite the grades: give it another name"))
        }
        _ => Ok(()),
    }
}

/// For each submission, what its logs are read with, or why its puzzle is not known.
fn hints_for_each(
    arguments: &CheckArguments,
    download: &Download,
    class: Option<&RosterMatch>,
) -> CommandResult<Vec<Result<Hints, InputError>>> {
    Ok(match SetPuzzles::of(arguments)? {
        SetPuzzles::Same(hints) => vec![Ok(*hints); download.submissions.len()],
        SetPuzzles::Own(assigned) => {
            let puzzles = assigned.puzzles_of(&download.submissions, |index| class?.student_of(index));
            puzzles.into_iter().map(|puzzle| own_hints(puzzle.map_err(InputError::new)?, arguments)).collect()
        }
    })
}

fn mark(submission: &Submission, hints: Hints, download: &mut Download, arguments: &CheckArguments) -> Mark {
    let mut marker = SubmissionMarker::new(submission, hints, arguments.expect, arguments.scores.unwrap_or_default());
    loop {
        if let Some(mark) = marker.advance(download) {
            return mark;
        }
    }
}

fn page_of(submission: &Submission, mark: &Mark) -> String {
    match &mark.best {
        Some(best) => page(&best.file.own_name, &best.result),
        None => feedback_page(&submission.owner.name, Err(&submission.lack_of_a_log())),
    }
}

struct FeedbackPage {
    owner: Owner,
    text: String,
    summary: MarkedLog,
}

fn save_feedback(
    path: &Path,
    pages: Vec<FeedbackPage>,
    absent: &[String],
    arguments: &CheckArguments,
) -> CommandResult<()> {
    if is_zip(&path.to_string_lossy()) {
        let unsent = pages.iter().filter(|page| page.owner.feedback_path.is_none());
        list("No page, as Canvas takes feedback only on an uploaded file", unsent.map(|page| page.owner.label()));
        let named: Vec<_> = pages.into_iter().filter_map(|page| Some((page.owner.feedback_path?, page.text))).collect();
        save(path, &zipped(&named, Default::default())?)?;
        note(format!("{}: {} of feedback", name_of(path), count(named.len(), "page")));
        return Ok(());
    }
    std::fs::create_dir_all(path)
        .map_err(|error| Failure::about(path, format!("this folder cannot be made: {error}")))?;
    let summary = path.join("summary.html");
    arguments.overwrite.check(&summary)?;
    for page in &pages {
        save(&path.join(&page.summary.page), page.text.as_bytes())?;
    }
    let class: Vec<MarkedLog> = pages.into_iter().map(|page| page.summary).collect();
    save(&summary, summary_page(&class, absent).as_bytes())?;
    note(format!("See {}", summary.display()));
    Ok(())
}

fn save_grades(path: &Path, gradebook: &Gradebook, matching: &RosterMatch, rows: &[Row]) -> CommandResult<()> {
    let students = &gradebook.roster.students;
    let mut scores = vec![None; students.len()];
    for (place, row) in matching.places.iter().zip(rows) {
        if let Some(place) = *place {
            scores[place] = row.student.score;
        }
    }
    let filled = gradebook.filled(&scores);
    save(path, &filled.bytes)?;
    list("Excused or not assigned, and left so", filled.exempt.iter().map(|&place| students[place].label()));
    list("An earlier grade is replaced", filled.changed.iter().map(|&place| students[place].label()));
    note(format!(
        "{}: {} of {} graded under \"{}\", out of {}",
        name_of(path),
        filled.written,
        count(students.len(), "student"),
        gradebook.heading(),
        gradebook.points
    ));
    Ok(())
}

fn print(rows: Vec<Row>, arguments: &CheckArguments) -> CommandResult<()> {
    let mut out = results();
    if arguments.csv {
        // Without a byte-order mark, Excel on Windows garbles every accent.
        out.write_all("\u{feff}".as_bytes())?;
        let mut csv = csv::Writer::from_writer(out);
        for Row { mut student, log } in rows {
            student.name = spreadsheet_text(&student.name);
            student.student = spreadsheet_text(&student.student);
            csv.serialize((student, log.for_a_spreadsheet()))?;
        }
        return Ok(csv.flush()?);
    }
    for row in rows {
        if arguments.json {
            json_line(&mut out, &row)?;
        } else {
            row.print(&mut out)?;
        }
    }
    Ok(out.flush()?)
}

/// A row for each submission, in their order, and the pages that are safe to hand back.
fn mark_all(
    arguments: &CheckArguments,
    download: &mut Download,
    class: Option<&RosterMatch>,
) -> CommandResult<(Vec<Row>, Vec<FeedbackPage>)> {
    let all_hints = hints_for_each(arguments, download, class)?;
    let submissions = download.submissions.clone();
    let bar = progress::bar("Marking students", submissions.len() as u64);
    let mut rows = Vec::new();
    let mut pages = Vec::new();
    let mut withheld = Vec::new();
    for (index, (submission, hints)) in submissions.iter().zip(all_hints).enumerate() {
        bar.inc(1);
        let owner = &submission.owner;
        let listed = class.and_then(|class| class.student_of(index));
        let name =
            listed.filter(|student| owner.is_named_in_short() && !student.name.is_empty()).map(|student| &student.name);
        let name = name.unwrap_or(&owner.name).clone();
        let student = StudentRecord { student: owner.number.clone(), name, score: None, late: owner.is_late, logs: 0 };
        let mark = match hints {
            Ok(hints) => mark(submission, hints, download, arguments),
            Err(error) => {
                rows.push(Row::with_no_log(student, "no-puzzle", error.cause));
                continue;
            }
        };
        let row = Row::of(student, submission, &mark);
        let shares_a_number = submissions.iter().filter(|other| other.owner.number == owner.number).count() > 1;
        let is_known = !shares_a_number && (class.is_none() || listed.is_some());
        if arguments.feedback.is_some() && is_known && row.student.score.is_some() {
            let habits = row.log.habits.clone();
            let summary = MarkedLog { file: row.label(), page: owner.page_name(), result: mark.result(), habits };
            pages.push(FeedbackPage { owner: owner.clone(), text: page_of(submission, &mark), summary });
        } else if arguments.feedback.is_some() && !is_known {
            withheld.push(owner.label());
        }
        rows.push(row);
    }
    drop(bar);
    list("No page, as it might reach another student", withheld.into_iter());
    Ok((rows, pages))
}

fn list_what_needs_a_look(rows: &[Row], download: &Download) {
    let those = |test: fn(&Row) -> bool| rows.iter().filter(move |row| test(row)).map(Row::label);
    let [results, _] = tallies(&Vec::from_iter(rows.iter().map(|row| MarkedLog {
        file: String::new(),
        page: String::new(),
        result: row.log.result(),
        habits: Vec::new(),
    })));
    let results = join(results.iter().map(|(result, students)| format!("{students} {result}")), ", ");
    note(format!("{}: {results}", count(rows.len(), "submission")));
    list("No log among their files, so they score 0", those(|row| row.log.verdict == "no-log"));
    list("Their log cannot be read", those(|row| row.log.verdict == "unreadable" && row.student.score.is_some()));
    list("Not marked, and given no score", those(|row| row.student.score.is_none()));
    list("Files that name no student", download.strays.iter().cloned());
}

pub fn run(arguments: &CheckArguments, mut download: Download) -> CommandResult {
    let flags = &arguments.class;
    check_outputs(arguments)?;
    let roster = flags.roster.as_deref().map(read_roster).transpose()?;
    let read_gradebook = |path: &Path| -> CommandResult<Gradebook> {
        let gradebook = Gradebook::new(read_roster(path)?, flags.column.as_deref(), flags.points);
        Ok(gradebook.map_err(|error| error.report(&name_of(path)))?)
    };
    let gradebook = flags.grades.as_deref().map(read_gradebook).transpose()?;
    let in_roster = flags.roster.as_deref().zip(roster.as_ref());
    let in_roster = in_roster.map(|(path, roster)| RosterMatch::new(path, roster, &download)).transpose()?;
    let in_grades = flags.grades.as_deref().zip(gradebook.as_ref());
    let in_grades = in_grades.map(|(path, book)| RosterMatch::new(path, &book.roster, &download)).transpose()?;
    let class = in_roster.as_ref().or(in_grades.as_ref());

    let (mut rows, pages) = mark_all(arguments, &mut download, class)?;
    list_what_needs_a_look(&rows, &download);
    let mut has_unmatched = false;
    for matching in in_roster.iter().chain(&in_grades) {
        has_unmatched |= matching.list_unmatched(&download);
    }
    let absent: Vec<&Student> = class.into_iter().flat_map(RosterMatch::absent).collect();
    let absent_names: Vec<String> = absent.iter().map(|student| student.label()).collect();
    list("No submission found, so no score", absent_names.iter().cloned());

    if let (Some(path), Some(gradebook), Some(matching)) = (&flags.output, &gradebook, &in_grades) {
        save_grades(path, gradebook, matching, &rows)?;
    }
    if let Some(path) = &arguments.feedback {
        save_feedback(path, pages, &absent_names, arguments)?;
    }
    for Student { number, name, .. } in absent {
        let student = StudentRecord { student: number.clone(), name: name.clone(), score: None, late: false, logs: 0 };
        rows.push(Row::with_no_log(student, "absent", "No submission was matched to this student.".to_owned()));
    }
    let is_all_correct = !has_unmatched && rows.iter().all(|row| row.log.verdict == "correct");
    print(rows, arguments)?;
    Ok(if is_all_correct { Status::Done } else { Status::Negative })
}
