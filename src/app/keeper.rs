//! Keeps unsaved notes and drafts as they change. Each window has entries of its own, so none erases another's.

use super::platform::Locker;
use crate::study::document::Document;
use crate::study::kept::{Kept, Recipe};
use crate::study::run::{Identity, Run};
use crate::trace::Bookmark;

/// One entry of the locker, and what this window last put there.
struct Slot {
    key: String,
    held: Option<Kept>,
}

impl Slot {
    fn new() -> Self {
        Self { key: Locker::fresh_key(), held: None }
    }

    fn hold(&mut self, locker: &Locker, kept: Option<Kept>) -> Result<(), String> {
        if self.held == kept {
            return Ok(());
        }
        self.held = kept;
        self.write(locker)
    }

    fn write(&self, locker: &Locker) -> Result<(), String> {
        match &self.held {
            Some(kept) => locker.put(&self.key, &ron::to_string(kept).map_err(|error| error.to_string())?),
            None => locker.remove(&self.key),
        }
    }
}

pub struct Keeper {
    locker: Locker,
    draft: Slot,
    notes: Slot,
    lesson: Slot,
    /// The run that the held notes are on.
    noted: Option<Identity>,
    /// Work that is not on screen, by its key and newest first.
    pub found: Vec<(String, Kept)>,
}

impl Keeper {
    /// An entry that cannot be read is left where it is, for the release that wrote it.
    pub fn new(locker: Locker) -> Self {
        let entries = locker.entries().into_iter();
        let mut found: Vec<_> = entries.filter_map(|(key, text)| Some((key, ron::from_str(&text).ok()?))).collect();
        found.sort_by(|a, b| b.0.cmp(&a.0));
        Self { locker, draft: Slot::new(), notes: Slot::new(), lesson: Slot::new(), noted: None, found }
    }

    /// `typed` is the notes with one that is still being typed.
    pub fn keep(&mut self, document: &Document, typed: Option<Vec<Bookmark>>) -> Result<(), String> {
        let (draft, run) = (&document.draft, &document.run);
        let draft = self.draft.hold(&self.locker, draft.is_unsaved().then(|| Kept::draft(draft)));
        let notes = match &typed {
            Some(typed) => self.keep_notes(run, typed, document.title()),
            None if run.has_unsaved_notes() => self.keep_notes(run, &run.trace.bookmarks, document.title()),
            None => self.notes.hold(&self.locker, None),
        };
        let course = document.course.as_ref().filter(|course| course.is_unsaved());
        let lesson =
            course.map(|course| Kept::Lesson { title: course.lesson().title.clone(), text: course.text().to_owned() });
        draft.and(notes).and(self.lesson.hold(&self.locker, lesson))
    }

    fn keep_notes(&mut self, run: &Run, notes: &[Bookmark], title: String) -> Result<(), String> {
        let recipe = match &self.notes.held {
            Some(Kept::Notes { run: recipe, notes: held, .. }) if self.noted.as_ref() == Some(&run.identity) => {
                if held == notes {
                    return Ok(());
                }
                recipe.clone()
            }
            _ => Recipe::of(run),
        };
        self.noted = Some(run.identity.clone());
        self.notes.hold(&self.locker, Some(Kept::Notes { title, run: recipe, notes: notes.to_vec() }))
    }

    /// Another window may have taken up this one's work, and removed the entries.
    pub fn renew(&self) -> Result<(), String> {
        for slot in [&self.draft, &self.notes, &self.lesson] {
            if slot.held.is_some() && !self.locker.has(&slot.key) {
                slot.write(&self.locker)?;
            }
        }
        Ok(())
    }

    /// Leaves the draft in the locker while the editor takes another puzzle. Gives its key.
    pub fn set_draft_aside(&mut self) -> Option<String> {
        let slot = std::mem::replace(&mut self.draft, Slot::new());
        self.set_aside(slot)
    }

    pub fn set_lesson_aside(&mut self) -> Option<String> {
        let slot = std::mem::replace(&mut self.lesson, Slot::new());
        self.set_aside(slot)
    }

    fn set_aside(&mut self, Slot { key, held }: Slot) -> Option<String> {
        self.found.insert(0, (key.clone(), held?));
        Some(key)
    }

    /// Puts work that is leaving the screen in an entry of its own.
    pub fn put(&mut self, work: Kept) -> Result<(), String> {
        let mut slot = Slot::new();
        slot.hold(&self.locker, Some(work.clone()))?;
        self.found.insert(0, (slot.key, work));
        Ok(())
    }

    pub fn get(&self, key: &str) -> Option<&Kept> {
        self.found.iter().find(|entry| entry.0 == key).map(|entry| &entry.1)
    }

    /// Removes found work, with any copy that another window has left.
    pub fn forget(&mut self, work: &Kept) -> Result<(), String> {
        for (key, _) in self.found.extract_if(.., |entry| entry.1 == *work) {
            self.locker.remove(&key)?;
        }
        Ok(())
    }
}
