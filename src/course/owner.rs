//! Whose a file is, by the name that the course system gave it.
//!
//! The system's own words always come first in a path. So nothing that a student calls a file makes it another's.

use super::names::{for_a_file, is_number, label, tidy};

const MOODLE_WORD: &str = "assignsubmission";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum System {
    Canvas,
    Moodle,
}

impl System {
    pub fn name(self) -> &'static str {
        match self {
            Self::Canvas => "Canvas",
            Self::Moodle => "Moodle",
        }
    }
}

#[derive(Clone, Debug)]
pub struct Owner {
    pub system: System,
    /// Canvas's number for the user, or Moodle's for the participant in this assignment.
    pub number: String,
    pub name: String,
    /// Only Canvas says so.
    pub is_late: bool,
    /// The number may be something else, such as a Moodle group's, so a roster must agree on the name too.
    pub(super) is_doubtful: bool,
    /// The path under which the system takes a page of feedback back. Canvas takes none where no file was uploaded.
    pub feedback_path: Option<String>,
}

/// What a file's path says.
pub struct SubmissionPath {
    pub owner: Owner,
    /// The student's own name for the file.
    pub own_name: String,
    /// Canvas numbers its uploads in order of time.
    pub upload: u64,
}

impl Owner {
    pub fn label(&self) -> String {
        label(&self.name, &self.number)
    }

    /// Canvas runs the words of a name together, in lower case.
    pub fn is_named_in_short(&self) -> bool {
        self.system == System::Canvas
    }

    /// A name for this student's page in a folder.
    pub fn page_name(&self) -> String {
        format!("{}_{}.html", harmless(&self.name), for_a_file(&self.number))
    }
}

/// A name that neither system can take for a student's number.
fn harmless(name: &str) -> String {
    let name = for_a_file(name);
    if name.is_empty() || is_number(&name) { format!("student{name}") } else { name }
}

fn is_id(part: &str) -> bool {
    is_number(part) && !part.starts_with('0')
}

impl SubmissionPath {
    pub fn of(path: &str) -> Option<Self> {
        let steps: Vec<&str> = path.split(['/', '\\']).collect();
        let (last, folders) = steps.split_last()?;
        let in_a_folder = (0..folders.len()).find_map(|index| Self::in_moodle(folders[index], &steps[index + 1..]));
        in_a_folder.or_else(|| Self::in_canvas(last)).or_else(|| Self::in_moodle(last, &[]))
    }

    /// Reads `name_number_assignsubmission_file`, which may go on with `_` and the file's own name.
    fn in_moodle(step: &str, inside: &[&str]) -> Option<Self> {
        let parts: Vec<&str> = step.split('_').collect();
        let word = (2..parts.len() - 1).find(|&index| parts[index] == MOODLE_WORD && is_id(parts[index - 1]))?;
        let name = tidy(&parts[..word - 1].join(" "));
        let number = parts[word - 1].to_owned();
        let rest = &parts[word + 2..];
        // Moodle before 4.1 writes an underscore here, and needs it back.
        let ending = if rest.is_empty() { "" } else { "_" };
        let feedback_path = Some(format!("{}_{number}_{MOODLE_WORD}_file{ending}/feedback.html", harmless(&name)));
        let own_name = if inside.is_empty() { rest.join("_") } else { inside.join("/") };
        let owner = Owner { system: System::Moodle, number, name, is_late: false, is_doubtful: true, feedback_path };
        Some(Self { owner, own_name: tidy(&own_name), upload: 0 })
    }

    /// Reads `name[_LATE]_number_upload_file`, or `[LATE_]anon_code_upload_file`.
    fn in_canvas(file: &str) -> Option<Self> {
        let parts: Vec<&str> = file.split('_').collect();
        let start = usize::from(parts[0] == "LATE");
        let is_anonymous = parts.get(start) == Some(&"anon") && parts.get(start + 1) != Some(&"LATE");
        let at = if is_anonymous { start + 1 } else { (1..parts.len()).find(|&index| is_number(parts[index]))? };
        let number = *parts.get(at)?;
        let is_a_code = is_anonymous && number.chars().all(|symbol| symbol.is_ascii_alphanumeric());
        if !is_id(number) && !is_a_code {
            return None;
        }
        let (upload, own_name) = match &parts[at + 1..] {
            [typed @ ("text.html" | "link.html")] => (None, (*typed).to_owned()),
            [upload, own @ ..] if is_id(upload) && !own.is_empty() => (Some(upload.parse().ok()?), own.join("_")),
            _ => return None,
        };
        let is_late = parts[..at].contains(&"LATE");
        let words: Vec<&str> = parts[..at].iter().copied().filter(|&part| part != "LATE").collect();
        let name = tidy(&words.join("_"));
        // With a third number in the row, the first may be the end of a name.
        let is_doubtful = is_anonymous || parts.get(at + 2).is_some_and(|part| is_number(part));
        let feedback_path = upload.map(|upload: u64| format!("{}_{number}_{upload}_feedback.html", harmless(&name)));
        let number = number.to_owned();
        let owner = Owner { system: System::Canvas, number, name, is_late, is_doubtful, feedback_path };
        Some(Self { owner, own_name: tidy(&own_name), upload: upload.unwrap_or(0) })
    }
}
