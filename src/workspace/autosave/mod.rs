//! Keeps unsaved work as it changes, where no crash and no other window can lose it.
//!
//! Each piece of work is one entry of the storage. Three rules protect the entries:
//!
//! 1. When other work takes its place on screen, an entry stays. It goes when its work is saved or discarded.
//! 2. A window never changes an entry that another open window has on screen. It works on a copy.
//! 3. A window writes over an entry only if that is still as this window left it. Otherwise it adds an entry.

mod migration;
mod stored_run;
mod work;

pub use stored_run::{StoredRun, problem_of};
pub use work::{StoredFork, Work, WorkKind};

use crate::editing::work_id::WorkId;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use web_time::{Duration, SystemTime};

/// Nobody saves a score, so without a limit practice would fill the storage. This outlasts a semester.
pub const PRACTICE_DAYS: u64 = 180;

/// Texts under keys, shared by all of a user's windows.
pub trait Storage {
    fn keys(&self) -> Vec<String>;
    fn get(&self, key: &str) -> Option<String>;
    fn put(&self, key: &str, text: &str) -> Result<(), String>;
    fn remove(&self, key: &str) -> Result<(), String>;
    /// The name of the window that this storage serves. A browser's tab keeps its name over a reload.
    fn window(&self) -> &str;
    fn is_open(&self, window: &str) -> bool;
}

/// Later releases must read this, so it may only gain fields with defaults.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    /// Microseconds since 1970.
    pub changed: u64,
    /// The window that has the work on screen, or had it there when it ended.
    pub window: Option<String>,
    pub work: Work,
}

impl Entry {
    pub fn age(&self) -> Duration {
        Duration::from_micros(now().saturating_sub(self.changed))
    }
}

fn now() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_micros() as u64
}

/// An entry as it is listed.
#[derive(Clone, Debug)]
pub struct Kept {
    pub key: String,
    pub entry: Entry,
    pub usage: Usage,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Usage {
    /// Any window may take it up or discard it.
    Free,
    /// This window has it open, though perhaps in another view.
    Here,
    InAnotherWindow,
}

/// An entry that is on this window's screen, as this window last wrote it.
struct Held {
    id: WorkId,
    key: String,
    entry: Entry,
}

pub struct Autosave {
    storage: Box<dyn Storage>,
    held: BTreeMap<WorkKind, Held>,
    /// The entries that the storage has refused. They can be restored while this window is open.
    unwritten: BTreeMap<String, Entry>,
    /// The keys of the entries that were changed in this window, other than practice, which nobody saves.
    changed_here: BTreeSet<String>,
    /// Why the storage refused, until someone has been told.
    refusal: Option<String>,
    /// The entries that have left the screen, until someone has been told.
    left: Vec<(WorkKind, String)>,
    /// The time of the last change, so that changes stay in order where the clock is coarse.
    clock: u64,
}

impl Autosave {
    pub fn open(storage: Box<dyn Storage>) -> Self {
        let mut autosave = Self {
            storage,
            held: BTreeMap::new(),
            unwritten: BTreeMap::new(),
            changed_here: BTreeSet::new(),
            refusal: None,
            left: Vec::new(),
            clock: 0,
        };
        autosave.migrate();
        let lifetime = Duration::from_secs(PRACTICE_DAYS * 24 * 60 * 60);
        for kept in autosave.list() {
            if kept.entry.work.kind().is_practice() && kept.entry.age() > lifetime && kept.usage == Usage::Free {
                autosave.remove(&kept.key);
            }
        }
        autosave
    }

    /// Says what is on screen of this kind. `work` is `None` when all of it is saved.
    pub fn keep(&mut self, kind: WorkKind, id: WorkId, work: Option<Work>) {
        if self.held.get(&kind).is_some_and(|held| held.id != id) {
            self.let_go(kind);
        }
        if self.held.get(&kind).map(|held| &held.entry.work) == work.as_ref() {
            return;
        }
        let own_key = self.take_intact(kind).map(|held| held.key);
        match (work, own_key) {
            (Some(work), own_key) => {
                let key = own_key.unwrap_or_else(|| self.key_for(&work));
                if !kind.is_practice() {
                    self.changed_here.insert(key.clone());
                }
                self.hold(id, key, work);
            }
            (None, Some(key)) => self.remove(&key),
            (None, None) => {}
        }
    }

    /// Says that the piece `id` on screen is the work of this entry. If another window uses it, `id` is a copy.
    pub fn resume(&mut self, kept: &Kept, id: WorkId) {
        self.let_go(kept.entry.work.kind());
        if kept.usage != Usage::InAnotherWindow {
            self.hold(id, kept.key.clone(), kept.entry.work.clone());
        }
    }

    /// Stores work that is not on screen.
    pub fn add(&mut self, work: Work) {
        let key = self.key_for(&work);
        let changed = self.tick();
        self.write(&key, &Entry { changed, window: None, work });
    }

    /// Stores work of an earlier release as if a window had ended with it on screen, so that it is offered.
    pub fn add_as_interrupted(&mut self, work: Work) {
        let key = self.key_for(&work);
        let changed = self.tick();
        self.write(&key, &Entry { changed, window: Some(String::new()), work });
    }

    /// Gives back the work, so that the user can undo this.
    pub fn discard(&mut self, key: &str) -> Option<Work> {
        let kept = self.find(key).filter(|kept| kept.usage == Usage::Free)?;
        self.remove(key);
        Some(kept.entry.work)
    }

    /// The entry as it is now, which may be newer than when it was listed.
    pub fn find(&self, key: &str) -> Option<Kept> {
        let entry = self.read(key)?;
        let is_another_open_window = |window: &str| window != self.storage.window() && self.storage.is_open(window);
        let usage = if self.held.values().any(|held| held.key == key) {
            Usage::Here
        } else if entry.window.as_deref().is_some_and(is_another_open_window) {
            Usage::InAnotherWindow
        } else {
            Usage::Free
        };
        Some(Kept { key: key.to_owned(), entry, usage })
    }

    /// Newest first. An entry that cannot be read is left alone, as a later release may have written it.
    pub fn list(&self) -> Vec<Kept> {
        let mut keys = self.storage.keys();
        keys.extend(self.unwritten.keys().cloned());
        keys.sort();
        keys.dedup();
        let mut list: Vec<Kept> = keys.iter().filter_map(|key| self.find(key)).collect();
        list.sort_by_key(|kept| std::cmp::Reverse(kept.entry.changed));
        list
    }

    /// This reads no entry, so it can be asked in every frame.
    pub fn is_empty(&self) -> bool {
        self.unwritten.is_empty() && self.storage.keys().is_empty()
    }

    /// The newest wanted entry that no window has open. After a reload, what this tab had on screen comes first.
    pub fn newest(&self, is_wanted: impl Fn(&Entry) -> bool) -> Option<Kept> {
        let wanted = self.list().into_iter().filter(|kept| kept.usage == Usage::Free && is_wanted(&kept.entry));
        wanted.min_by_key(|kept| !self.was_left_by_this_tab(kept))
    }

    /// Whether this tab had the work on screen before it was reloaded.
    pub fn was_left_by_this_tab(&self, kept: &Kept) -> bool {
        kept.entry.window.as_deref() == Some(self.storage.window())
    }

    /// Tries again what the storage has refused, and puts back what has vanished from it.
    pub fn renew(&mut self) {
        for (key, entry) in std::mem::take(&mut self.unwritten) {
            self.write(&key, &entry);
        }
        self.refusal = None;
        // Another window may have saved or discarded what was changed here.
        let stored = self.storage.keys();
        self.changed_here.retain(|key| stored.contains(key) || self.unwritten.contains_key(key));
        // The next call of `keep` writes whatever is on screen and no longer held.
        for kind in self.held.keys().copied().collect::<Vec<_>>() {
            if let Some(held) = self.take_intact(kind) {
                self.held.insert(kind, held);
            }
        }
    }

    /// Whether closing this window would lose work.
    pub fn has_unwritten_work(&self) -> bool {
        !self.unwritten.is_empty()
    }

    /// Whether work that was changed in this window is kept, and is neither saved nor discarded.
    pub fn has_unsaved_changes(&self) -> bool {
        !self.changed_here.is_empty()
    }

    pub fn take_refusal(&mut self) -> Option<String> {
        self.refusal.take()
    }

    /// The kind and key of each entry that has left the screen since the last call.
    pub fn take_left(&mut self) -> Vec<(WorkKind, String)> {
        std::mem::take(&mut self.left)
    }

    fn hold(&mut self, id: WorkId, key: String, work: Work) {
        let entry = Entry { changed: self.tick(), window: Some(self.storage.window().to_owned()), work };
        self.write(&key, &entry);
        self.left.retain(|(_, left)| *left != key);
        self.held.insert(entry.work.kind(), Held { id, key, entry });
    }

    /// Leaves the entry in the storage, for any window to restore.
    pub fn let_go(&mut self, kind: WorkKind) {
        let Some(held) = self.held.remove(&kind) else { return };
        let key = if self.is_intact(&held) { held.key } else { self.key_for(&held.entry.work) };
        self.write(&key, &Entry { window: None, ..held.entry });
        self.left.push((kind, key));
    }

    fn take_intact(&mut self, kind: WorkKind) -> Option<Held> {
        self.held.remove(&kind).filter(|held| self.is_intact(held))
    }

    fn is_intact(&self, held: &Held) -> bool {
        self.read(&held.key).is_some_and(|now| now.changed == held.entry.changed && now.window == held.entry.window)
    }

    /// The key of a free entry that has this very work, so that it is not listed twice, or else a new key.
    fn key_for(&mut self, work: &Work) -> String {
        match self.newest(|entry| entry.work == *work) {
            Some(same) => same.key,
            None => self.new_key(),
        }
    }

    fn new_key(&mut self) -> String {
        let time = self.tick();
        format!("{time:020}-{}", self.storage.window())
    }

    fn tick(&mut self) -> u64 {
        self.clock = now().max(self.clock + 1);
        self.clock
    }

    fn read(&self, key: &str) -> Option<Entry> {
        self.unwritten.get(key).cloned().or_else(|| ron::from_str(&self.storage.get(key)?).ok())
    }

    fn write(&mut self, key: &str, entry: &Entry) {
        let text = ron::to_string(entry).expect("an entry is plain data");
        self.unwritten.remove(key);
        if let Err(cause) = self.storage.put(key, &text) {
            self.unwritten.insert(key.to_owned(), entry.clone());
            self.refusal = Some(cause);
        }
    }

    fn remove(&mut self, key: &str) {
        self.unwritten.remove(key);
        self.changed_here.remove(key);
        // An entry that cannot be removed is merely offered again.
        let _ = self.storage.remove(key);
    }
}
