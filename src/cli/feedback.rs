//! The folder of pages that `check --feedback` writes.

use super::output::{Done, Failure, note, protect_input, save};
use crate::figure::export::{Marked, summary_page, tallies};
use crate::words::{count, join};
use std::collections::HashSet;
use std::path::{Component, Path, PathBuf};

const SUMMARY: &str = "summary.html";

pub struct Feedback {
    folder: PathBuf,
    /// What all the logs' paths start with.
    shared: PathBuf,
    /// In lower case, as some systems make no difference.
    taken: HashSet<String>,
    class: Vec<Marked>,
}

impl Feedback {
    /// Drops from `logs` the pages of an earlier marking.
    pub fn start(folder: PathBuf, logs: &mut Vec<Done<PathBuf>>) -> Done<Self> {
        std::fs::create_dir_all(&folder)
            .map_err(|error| Failure::about(&folder, format!("this folder cannot be made: {error}")))?;
        let is_a_page = |log: &PathBuf| {
            let is_here = log.parent().is_some_and(|parent| same_file::is_same_file(parent, &folder).unwrap_or(false));
            is_here && log.extension().is_some_and(|ending| ending == "html")
        };
        logs.retain(|log| !log.as_ref().is_ok_and(is_a_page));
        let mut parents = logs.iter().flatten().filter_map(|log| log.parent());
        let mut shared = parents.next().unwrap_or(Path::new("")).to_owned();
        for parent in parents {
            while !parent.starts_with(&shared) && shared.pop() {}
        }
        Ok(Self { folder, shared, taken: [SUMMARY.to_owned()].into(), class: Vec::new() })
    }

    /// `ana/solver.log` gets `ana-solver.html`.
    fn page_of(&mut self, log: &Path) -> String {
        let own = log.strip_prefix(&self.shared).unwrap_or(log).with_extension("");
        let parts = own
            .components()
            .filter_map(|part| if let Component::Normal(name) = part { Some(name.to_string_lossy()) } else { None });
        let stem: String = join(parts, "-").chars().take(60).collect();
        let (mut name, mut number) = (format!("{stem}.html"), 1);
        while !self.taken.insert(name.to_lowercase()) {
            number += 1;
            name = format!("{stem}-{number}.html");
        }
        name
    }

    /// `page` is given the name under which the student knows the log.
    pub fn add(
        &mut self,
        log: &Path,
        result: &'static str,
        habits: Vec<&'static str>,
        page: impl FnOnce(&str) -> String,
    ) -> Done<()> {
        let (name, file) = (self.page_of(log), log.strip_prefix(&self.shared).unwrap_or(log).display().to_string());
        let path = self.folder.join(&name);
        protect_input(&path, log)?;
        save(&path, page(&file).as_bytes())?;
        self.class.push(Marked { file, page: name, result, habits });
        Ok(())
    }

    pub fn finish(self, absent: &[String]) -> Done<()> {
        let path = self.folder.join(SUMMARY);
        save(&path, summary_page(&self.class, absent).as_bytes())?;
        let [results, habits] =
            tallies(&self.class).map(|tally| join(tally.iter().map(|(name, logs)| format!("{logs} {name}")), ", "));
        let habits = if habits.is_empty() { habits } else { format!(" Habits: {habits}.") };
        note(format!("{}: {results}.{habits} See {}", count(self.class.len(), "log"), path.display()));
        Ok(())
    }
}
