//! The autosave's rules, on a storage in memory.

use futoshiki_tracer::internals::autosave::*;
use futoshiki_tracer::internals::work_id::WorkId;
use futoshiki_tracer::internals::{Strategy, drive_move::DriveMove};
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

#[derive(Default)]
struct Shared {
    texts: BTreeMap<String, String>,
    open_windows: BTreeSet<String>,
    is_full: bool,
}

#[derive(Clone, Default)]
struct Memory(Rc<RefCell<Shared>>, String);

impl Storage for Memory {
    fn keys(&self) -> Vec<String> {
        self.0.borrow().texts.keys().cloned().collect()
    }

    fn get(&self, key: &str) -> Option<String> {
        self.0.borrow().texts.get(key).cloned()
    }

    fn put(&self, key: &str, text: &str) -> Result<(), String> {
        if self.0.borrow().is_full {
            return Err("it is full".to_owned());
        }
        self.0.borrow_mut().texts.insert(key.to_owned(), text.to_owned());
        Ok(())
    }

    fn remove(&self, key: &str) -> Result<(), String> {
        self.0.borrow_mut().texts.remove(key);
        Ok(())
    }

    fn window(&self) -> &str {
        &self.1
    }

    fn is_open(&self, window: &str) -> bool {
        self.0.borrow().open_windows.contains(window)
    }
}

impl Memory {
    fn open(&self, window: &str) -> Autosave {
        self.0.borrow_mut().open_windows.insert(window.to_owned());
        Autosave::open(Box::new(Self(self.0.clone(), window.to_owned())))
    }

    fn close(&self, window: &str) {
        self.0.borrow_mut().open_windows.remove(window);
    }

    /// Newest first.
    fn work(&self) -> Vec<Work> {
        self.open("reader").list().into_iter().map(|kept| kept.entry.work).collect()
    }
}

fn text(text: &str) -> Work {
    Work::Text(text.to_owned())
}

#[test]
fn an_edit_replaces_its_entry_and_a_save_removes_it() {
    let memory = Memory::default();
    let mut autosave = memory.open("a");
    let id = WorkId::fresh();
    autosave.keep(WorkKind::Draft, id, Some(text("one")));
    autosave.keep(WorkKind::Draft, id, Some(text("one two")));
    assert_eq!(memory.work(), [text("one two")]);
    assert!(autosave.list()[0].usage == Usage::Here);
    autosave.keep(WorkKind::Draft, id, None);
    assert_eq!(memory.work(), []);
}

#[test]
fn changes_count_as_unsaved_only_in_the_window_that_made_them() {
    let memory = Memory::default();
    let mut first = memory.open("a");
    first.keep(WorkKind::Draft, WorkId::fresh(), Some(text("one")));
    first.let_go(WorkKind::Draft);
    assert!(first.has_unsaved_changes());

    let mut second = memory.open("b");
    let id = WorkId::fresh();
    second.resume(&second.list()[0], id);
    second.keep(WorkKind::Draft, id, Some(text("one")));
    assert!(!second.has_unsaved_changes());
    second.keep(WorkKind::Draft, id, Some(text("one two")));
    assert!(second.has_unsaved_changes());
    second.keep(WorkKind::Draft, id, None);
    first.renew();
    assert!(!first.has_unsaved_changes() && !second.has_unsaved_changes());
}

#[test]
fn work_that_comes_back_to_the_screen_is_not_kept_twice() {
    let memory = Memory::default();
    let mut autosave = memory.open("a");
    for work in ["one", "two", "one"] {
        autosave.keep(WorkKind::Draft, WorkId::fresh(), Some(text(work)));
    }
    assert_eq!(memory.work(), [text("one"), text("two")]);
    assert_eq!(autosave.take_left().len(), 1);
}

#[test]
fn work_in_another_open_window_is_copied_and_cannot_be_discarded() {
    let memory = Memory::default();
    memory.open("a").keep(WorkKind::Draft, WorkId::fresh(), Some(text("first")));
    let mut second = memory.open("b");
    let kept = second.list().remove(0);
    assert!(second.newest(|_| true).is_none() && second.discard(&kept.key).is_none());
    let id = WorkId::fresh();
    second.resume(&kept, id);
    second.keep(WorkKind::Draft, id, Some(text("second")));
    assert_eq!(memory.work(), [text("second"), text("first")]);
}

#[test]
fn a_window_that_was_taken_for_closed_gets_its_work_back() {
    let memory = Memory::default();
    let mut first = memory.open("a");
    let [first_id, second_id] = [WorkId::fresh(), WorkId::fresh()];
    first.keep(WorkKind::Draft, first_id, Some(text("first")));
    memory.close("a");
    let mut second = memory.open("b");
    second.resume(&second.newest(|_| true).unwrap(), second_id);
    second.keep(WorkKind::Draft, second_id, Some(text("second")));
    assert_eq!(memory.work(), [text("second")]);
    first.renew();
    first.keep(WorkKind::Draft, first_id, Some(text("first")));
    assert_eq!(memory.work(), [text("first"), text("second")]);
}

#[test]
fn a_reloaded_tab_gets_its_own_draft_and_not_a_newer_one() {
    let memory = Memory::default();
    memory.open("a").keep(WorkKind::Draft, WorkId::fresh(), Some(text("own")));
    memory.open("b").keep(WorkKind::Draft, WorkId::fresh(), Some(text("newer")));
    memory.close("b");
    assert_eq!(memory.open("a").newest(|_| true).unwrap().entry.work, text("own"));
}

#[test]
fn refused_work_stays_within_reach_and_is_written_once_there_is_room() {
    let memory = Memory::default();
    let mut autosave = memory.open("a");
    memory.0.borrow_mut().is_full = true;
    autosave.keep(WorkKind::Draft, WorkId::fresh(), Some(text("one")));
    autosave.keep(WorkKind::Draft, WorkId::fresh(), None);
    assert_eq!(autosave.take_refusal().as_deref(), Some("it is full"));
    assert!(autosave.has_unwritten_work() && autosave.list()[0].entry.work == text("one"));
    memory.0.borrow_mut().is_full = false;
    autosave.renew();
    assert!(!autosave.has_unwritten_work() && memory.work() == [text("one")]);
}

#[test]
fn only_practice_expires_and_an_unknown_entry_is_left_alone() {
    let memory = Memory::default();
    let drive = |title: &str| Work::Drive {
        order: Vec::new(),
        title: title.to_owned(),
        problem: "queens 4".to_owned(),
        strategy: Strategy::FC_NAIVE,
        moves: vec![DriveMove::Undo],
    };
    let now = std::time::UNIX_EPOCH.elapsed().unwrap().as_micros() as u64;
    for (days, work) in [(PRACTICE_DAYS - 1, drive("recent")), (PRACTICE_DAYS + 1, drive("old")), (3_000, text("old"))]
    {
        let entry = Entry { changed: now - days * 86_400_000_000, window: None, work };
        memory.put(&days.to_string(), &ron::to_string(&entry).unwrap()).unwrap();
    }
    memory.put("later", "(changed: 1, work: Ink([]))").unwrap();
    assert_eq!(memory.work(), [drive("recent"), text("old")]);
    assert!(memory.get("later").is_some());
}

#[test]
fn typed_work_of_release_1_1_keeps_its_meaning() {
    let text = r#""A in {New York, Boston}\nA != Boston\n""#;
    let run = format!(r#"Search(puzzle:{text},strategy:"fc+naive",steered:[])"#);
    let memory = Memory::default();
    memory.put("1", &format!("Text({text})")).unwrap();
    memory.put("2", &format!(r#"Notes(title:"T",run:{run},notes:[(step:1,note:"n")])"#)).unwrap();
    let practice = std::fs::read_to_string(crate::support::fixture("v2/unsaved/practice-ff570df1.ron")).unwrap();
    memory.put("3", &format!(r#"(title:"T",run:{run},{}"#, &practice[practice.find("quiz:").unwrap()..])).unwrap();
    let kept = memory.open("window").list();
    assert_eq!(kept.len(), 4);
    for Kept { entry, .. } in kept {
        let problem = match entry.work {
            Work::Text(text) | Work::Drive { problem: text, .. } => problem_of(&text).unwrap().into(),
            Work::Run { run, .. } | Work::Quiz { run, .. } => run.restore(0).unwrap().trace.problem.clone(),
            other => panic!("{other:?}"),
        };
        assert_eq!(problem.typed().unwrap().values.len(), 3);
    }
}

#[test]
fn leaving_work_never_writes_over_what_another_window_has_made_of_it() {
    let memory = Memory::default();
    let mut first = memory.open("a");
    first.keep(WorkKind::Draft, WorkId::fresh(), Some(text("first")));
    memory.close("a");
    let mut second = memory.open("b");
    let id = WorkId::fresh();
    second.resume(&second.newest(|_| true).unwrap(), id);
    second.keep(WorkKind::Draft, id, Some(text("second")));
    first.let_go(WorkKind::Draft);
    assert!(memory.work().contains(&text("second")) && memory.work().contains(&text("first")));
}

/// A browser copies a tab's name when the tab is duplicated.
#[test]
fn two_windows_of_one_name_do_not_write_over_each_other() {
    let memory = Memory::default();
    let [first_id, second_id] = [WorkId::fresh(), WorkId::fresh()];
    let mut first = memory.open("a");
    first.keep(WorkKind::Draft, first_id, Some(text("one")));
    let mut second = memory.open("a");
    second.resume(&second.newest(|_| true).unwrap(), second_id);
    second.keep(WorkKind::Draft, second_id, Some(text("second")));
    first.keep(WorkKind::Draft, first_id, Some(text("first")));
    assert!(memory.work().contains(&text("second")) && memory.work().contains(&text("first")));
}

#[test]
fn work_that_has_left_one_screen_is_free_for_any_window() {
    let memory = Memory::default();
    let mut first = memory.open("a");
    first.keep(WorkKind::Draft, WorkId::fresh(), Some(text("one")));
    first.let_go(WorkKind::Draft);
    assert_eq!(memory.open("b").list()[0].usage, Usage::Free);
}

#[test]
fn old_practice_stays_while_another_window_has_it_open() {
    let memory = Memory::default();
    memory.open("a");
    let work = Work::Drive {
        order: Vec::new(),
        title: String::new(),
        problem: "queens 4".to_owned(),
        strategy: Strategy::FC_NAIVE,
        moves: Vec::new(),
    };
    let entry = Entry { changed: 1, window: Some("a".to_owned()), work };
    memory.put("old", &ron::to_string(&entry).unwrap()).unwrap();
    assert_eq!(memory.work().len(), 1);
}
