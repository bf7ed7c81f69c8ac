//! Who is in the class, by Canvas's gradebook, Moodle's grading worksheet, or any list with numbers and names.

use super::names::{for_a_file, is_number, label, letters_of, words_of};
use super::owner::{Owner, System};
use super::spreadsheet::{DELIMITERS, Row, Spreadsheet};
use crate::input::InputError;
use crate::random::scramble;
use std::collections::HashMap;

/// The headings of the columns that tell students apart, with the best first.
const NUMBER_HEADINGS: &str = "identifier id idnumber studentid studentnumber number sisuserid sisloginid username \
    login emailaddress email";
const NAME_HEADINGS: &str = "fullname name student studentname";

pub struct Student {
    pub number: String,
    pub name: String,
    /// The student's other numbers and logins.
    pub aliases: Vec<String>,
    /// The word before the number in Moodle's worksheet. With anonymous marking, it is the name in the download.
    pseudonym: String,
    pub(super) row: usize,
}

impl Student {
    pub fn label(&self) -> String {
        label(&self.name, &self.number)
    }

    pub fn file_stem(&self) -> String {
        self.file_stem_under(&self.number)
    }

    /// The student's file would have had such a name if an earlier roster lacked their number.
    pub fn file_stems_of_aliases(&self) -> impl Iterator<Item = String> {
        self.aliases.iter().map(|alias| self.file_stem_under(alias))
    }

    fn file_stem_under(&self, number: &str) -> String {
        format!("{}_{}", for_a_file(&self.name), for_a_file(number)).trim_start_matches('_').to_owned()
    }

    /// A seed that depends on the class's seed and on this student's number, and so not on who else is in the class.
    pub fn seed(&self, of_the_class: u64) -> u64 {
        // Excel drops the zeros at the start of a number.
        let number = self.number.trim_start_matches('0').to_lowercase();
        number.bytes().fold(scramble(of_the_class), |seed, byte| scramble(seed ^ u64::from(byte)))
    }

    /// Whether nothing in the two names speaks against one person. Excel saves a letter that it lacks as `?`.
    fn may_be(&self, owner: &Owner) -> bool {
        let theirs = letters_of(&owner.name);
        let words = words_of(&self.name);
        let their_words = words_of(&owner.name);
        let is_shared = |word: &String| match owner.system {
            System::Canvas => theirs.starts_with(word.as_str()) || theirs.ends_with(word.as_str()),
            System::Moodle => their_words.contains(word),
        };
        words.is_empty() || self.name.contains('?') || theirs == self.pseudonym || words.iter().any(is_shared)
    }

    /// Whether the names are the same, with the family name first or last.
    fn is_named_as(&self, owner: &Owner) -> bool {
        let theirs = letters_of(&owner.name);
        let words = words_of(&self.name);
        (0..words.len()).any(|first| words[first..].concat() + &words[..first].concat() == theirs)
    }
}

/// What the row of headings says.
struct Columns {
    /// The system whose numbers the first of `numbers` holds.
    system: Option<System>,
    numbers: Vec<usize>,
    names: Vec<usize>,
}

impl Columns {
    fn in_english(row: &Row) -> Option<Self> {
        let headings: Vec<String> = row.cells.iter().map(|cell| letters_of(cell)).collect();
        let all = |words: &str| -> Vec<usize> {
            words.split(' ').filter_map(|word| headings.iter().position(|heading| heading == word)).collect()
        };
        let has = |words: &str| !all(words).is_empty();
        let system = if has("identifier") && has("grade status") {
            Some(System::Moodle)
        } else if has("id") && has("sisloginid sisuserid") {
            Some(System::Canvas)
        } else {
            None
        };
        let numbers = all(NUMBER_HEADINGS);
        let names = match all(NAME_HEADINGS).first() {
            Some(&whole) if !has("lastname surname familyname") => vec![whole],
            _ => all("firstname givenname name lastname surname familyname"),
        };
        (!numbers.is_empty() && (system.is_some() || !names.is_empty())).then_some(Self { system, numbers, names })
    }

    /// Moodle's worksheet has its headings in the teacher's language. In every language, each row starts with the
    /// same word and a number, and goes on with the name.
    fn of_worksheet(rows: &[Row]) -> Option<Self> {
        const FEWEST_COLUMNS: usize = 5;
        let (word, _) = split_number(rows.first()?.cell(0));
        let fits = |row: &Row| {
            let (own_word, number) = split_number(row.cell(0));
            own_word == word && !number.is_empty() && row.cells.len() >= FEWEST_COLUMNS
        };
        let is_worksheet = word.chars().count() > 2 && rows.iter().all(fits);
        is_worksheet.then(|| Self { system: Some(System::Moodle), numbers: vec![0], names: vec![1] })
    }
}

/// Splits `Participant 1041` before its digits.
fn split_number(cell: &str) -> (&str, &str) {
    cell.split_at(cell.trim_end_matches(|symbol: char| symbol.is_ascii_digit()).len())
}

pub struct Roster {
    pub students: Vec<Student>,
    pub(super) system: Option<System>,
    pub(super) sheet: Spreadsheet,
    /// The index of the row of headings.
    pub(super) headings: usize,
}

impl Roster {
    pub fn read(bytes: &[u8]) -> Result<Self, InputError> {
        for delimiter in DELIMITERS {
            let sheet = Spreadsheet::read(bytes, delimiter)?;
            let rows = &sheet.rows;
            let in_english = (0..rows.len()).find_map(|index| Some((index, Columns::in_english(&rows[index])?)));
            let is_heading = |row: &Row| row.cells.iter().filter(|cell| !cell.is_empty()).count() > 2;
            let found = in_english.or_else(|| {
                let index = rows.iter().position(is_heading)?;
                Some((index, Columns::of_worksheet(&rows[index + 1..])?))
            });
            if let Some((headings, columns)) = found {
                let students = students_in(&sheet, headings, &columns)?;
                return Ok(Self { students, system: columns.system, sheet, headings });
            }
        }
        Err(InputError::new(
            "this is no list of students: give Canvas's gradebook, Moodle's grading worksheet, or a CSV with the \
             headings ID and Name",
        ))
    }

    /// For each of `owners`, their index among the students. It is `None` wherever there is any doubt.
    pub fn places_of(&self, owners: &[&Owner]) -> Result<Vec<Option<usize>>, InputError> {
        if let Some(ours) = self.system
            && let Some(other) = owners.iter().find(|owner| owner.system != ours)
        {
            let cause = format!("this is from {}, but the download is from {}", ours.name(), other.system.name());
            return Err(InputError::new(cause));
        }
        let places: Vec<_> = owners.iter().map(|owner| self.place_of(owner)).collect();
        let is_alone = |place: &usize| places.iter().filter(|other| **other == Some(*place)).count() == 1;
        Ok(places.iter().map(|place| place.filter(is_alone)).collect())
    }

    fn place_of(&self, owner: &Owner) -> Option<usize> {
        let is_sure = self.system.is_some() && !owner.is_doubtful;
        let by_number = self
            .students
            .iter()
            .position(|student| student.number == owner.number && (is_sure || student.may_be(owner)));
        if by_number.is_some() || self.system.is_some() {
            return by_number;
        }
        // Any other list may have numbers of its own, which leaves only the name to go by.
        let mut namesakes = (0..self.students.len()).filter(|&index| self.students[index].is_named_as(owner));
        let first = namesakes.next()?;
        namesakes.next().is_none().then_some(first)
    }
}

fn students_in(sheet: &Spreadsheet, headings: usize, columns: &Columns) -> Result<Vec<Student>, InputError> {
    let mut students = Vec::new();
    let mut lines = HashMap::new();
    for (index, row) in sheet.rows.iter().enumerate().skip(headings + 1) {
        let Some(student) = student_in(row, index, columns, students.is_empty())? else { continue };
        if let Some(earlier) = lines.insert(student.number.to_lowercase(), row.line) {
            return Err(InputError::at(row.line, format!("{} is on line {earlier} too", student.number)));
        }
        students.push(student);
    }
    if students.is_empty() { Err(InputError::new("it lists no student")) } else { Ok(students) }
}

fn student_in(row: &Row, index: usize, columns: &Columns, is_first: bool) -> Result<Option<Student>, InputError> {
    let filled = |columns: &[usize]| -> Vec<&str> {
        columns.iter().map(|&column| row.cell(column)).filter(|cell| !cell.is_empty()).collect()
    };
    let name = filled(&columns.names).join(" ");
    let numbers = filled(&columns.numbers);
    let Some((&first, others)) = numbers.split_first() else {
        // Canvas has rows for the points and for how grades are posted, before its students.
        if name.is_empty() || is_first && columns.system == Some(System::Canvas) || is_points_row(row) {
            return Ok(None);
        }
        return Err(InputError::at(row.line, format!("\"{name}\" has no number: add one, or delete the row")));
    };
    let (word, number) = match columns.system {
        Some(System::Moodle) => split_number(first),
        _ => ("", first.strip_suffix(".0").filter(|whole| is_number(whole)).unwrap_or(first)),
    };
    let is_rounded = first.contains("E+") && first.replace(',', ".").parse::<f64>().is_ok();
    let is_lost = columns.system.is_some() && (!is_number(number) || row.cell(columns.numbers[0]).is_empty());
    if is_rounded || is_lost {
        let cause = format!("\"{}\" is no student's number: download the file again", row.cell(columns.numbers[0]));
        return Err(InputError::at(row.line, cause));
    }
    let logins = numbers.iter().filter_map(|number| Some(number.split_once('@')?.0));
    let aliases = others.iter().copied().chain(logins).map(str::to_owned).collect();
    Ok(Some(Student { number: number.to_owned(), name, aliases, pseudonym: letters_of(word), row: index }))
}

pub(super) fn is_points_row(row: &Row) -> bool {
    row.cells.iter().any(|cell| letters_of(cell) == "pointspossible")
}
