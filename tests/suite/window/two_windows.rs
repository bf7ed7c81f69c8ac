//! The rule that nothing typed, noted or scored is lost, against two windows that act at random on one storage.
//!
//! Every edit here only adds to its piece of work. So each version that was ever on screen must lie within some kept
//! entry, until the user discards that entry.

use super::Window;
use egui::{Key, Modifiers};
use futoshiki_tracer::internals::autosave::{Autosave, Work};
use futoshiki_tracer::internals::{Platform, Random, library};
use std::collections::BTreeSet;

const PUZZLES: [&str; 2] = ["lecture-4x4", "lab-4x4"];

/// A version of a piece of work: what it is about, and what has been done to it.
#[derive(Clone, Debug, PartialEq)]
struct Version {
    subject: Subject,
    deeds: BTreeSet<String>,
}

#[derive(Clone, Debug, PartialEq)]
enum Subject {
    Text,
    Board,
    Lesson,
    Notes,
    Fork { title: String },
    Quiz { title: String },
    Drive { title: String },
}

impl Version {
    fn new(subject: Subject, deeds: impl IntoIterator<Item = String>) -> Self {
        Self { subject, deeds: deeds.into_iter().collect() }
    }

    fn counted(subject: Subject, count: usize) -> Self {
        Self::new(subject, (0..count).map(|deed| deed.to_string()))
    }

    fn lies_within(&self, other: &Self) -> bool {
        self.subject == other.subject && self.deeds.is_subset(&other.deeds)
    }
}

/// Each thing that is typed is a word of its own, such as `w17x`.
fn typed_words(text: &str) -> Vec<String> {
    let is_typed =
        |word: &&str| word.strip_prefix('w').and_then(|rest| rest.strip_suffix('x')?.parse::<u32>().ok()).is_some();
    text.split(|letter: char| !letter.is_alphanumeric()).filter(is_typed).map(str::to_owned).collect()
}

fn versions_in(work: &Work) -> Vec<Version> {
    match work {
        Work::Text(text) => vec![Version::new(Subject::Text, typed_words(text))],
        Work::Board(text) => vec![Version::new(Subject::Board, typed_words(text))],
        Work::Ink { .. } => Vec::new(),
        Work::Lesson { text, .. } => vec![Version::new(Subject::Lesson, typed_words(text))],
        Work::Run { title, notes, fork, .. } => {
            let words = notes.iter().flat_map(|bookmark| typed_words(&bookmark.note));
            let fork =
                fork.iter().map(|fork| Version::new(Subject::Fork { title: title.clone() }, [fork.choice.clone()]));
            fork.chain([Version::new(Subject::Notes, words)]).collect()
        }
        Work::Quiz { title, progress, .. } => {
            vec![Version::counted(Subject::Quiz { title: title.clone() }, progress.score().attempted)]
        }
        Work::Drive { title, moves, .. } => {
            vec![Version::counted(Subject::Drive { title: title.clone() }, moves.len())]
        }
    }
}

impl Window {
    /// What a window that opened now could restore.
    pub(super) fn kept_work(&self) -> Vec<Work> {
        let storage = Platform::at_home(self.1.path().to_owned()).storage();
        Autosave::open(Box::new(storage)).list().into_iter().map(|kept| kept.entry.work).collect()
    }

    fn lines_after(&self, start: &str) -> Vec<String> {
        self.text().lines().filter_map(|line| line.strip_prefix(start)).map(str::to_owned).collect()
    }

    fn title(&self) -> String {
        self.lines_after("Problems: ").remove(0)
    }

    fn has(&self, part: &str) -> bool {
        self.text().contains(part)
    }

    fn append(&mut self, word: &str) -> &mut Self {
        self.press_with(Modifiers::COMMAND, Key::End).type_text(&format!(" {word}")).settle()
    }

    fn words_in_focus(&self) -> Vec<String> {
        let mut nodes = egui_kittest::kittest::NodeT::children_recursive(&self.0.root());
        typed_words(&nodes.find(|node| node.is_focused() && node.value().is_some()).unwrap().value().unwrap())
    }
}

struct Model {
    windows: [Window; 2],
    random: Random,
    /// All that must be within reach.
    versions: Vec<Version>,
    words_typed: usize,
}

/// It acts in the window with this index.
type Action = fn(&mut Model, usize);

impl Model {
    fn act(&mut self) -> &'static str {
        let actions: [(&str, Action); 14] = [
            ("type", Self::type_more),
            ("type over everything", Self::type_anew),
            ("title a board", Self::title_a_board),
            ("note", Self::note),
            ("fork", Self::fork),
            ("answer", Self::answer),
            ("drive", Self::drive),
            ("edit a lesson", Self::edit_a_lesson),
            ("generate", Self::generate),
            ("open", Self::open),
            ("restore", Self::restore),
            ("discard", Self::discard),
            ("quit", |model, side| _ = model.windows[side].restarted()),
            ("be killed", |model, side| _ = model.windows[side].killed()),
        ];
        let (name, action) = actions[self.random.below(actions.len())];
        let side = self.random.below(2);
        action(self, side);
        name
    }

    fn word(&mut self) -> String {
        self.words_typed += 1;
        format!("w{}x", self.words_typed)
    }

    fn typing_window(&mut self, side: usize) -> &mut Window {
        let window = self.windows[side].click("Edit");
        if !window.has("The problem's text") {
            window.click("New typed problem");
        }
        window.click("The problem's text")
    }

    fn type_more(&mut self, side: usize) {
        let word = self.word();
        let words = self.typing_window(side).append(&word).words_in_focus();
        self.versions.push(Version::new(Subject::Text, words));
    }

    fn type_anew(&mut self, side: usize) {
        let word = self.word();
        let text = format!("{word}, {word}a in 1..3; {word} < {word}a; {word}a != 2; {word} > 0 # {word}");
        self.typing_window(side).press_with(Modifiers::COMMAND, Key::A).type_text(&text).settle();
        self.versions.push(Version::new(Subject::Text, [word]));
    }

    fn board_window(&mut self, side: usize) -> &mut Window {
        let window = self.windows[side].click("Edit");
        if window.has("The problem's text") {
            window.click("4");
        }
        window
    }

    fn title_a_board(&mut self, side: usize) {
        let word = self.word();
        let words = self.board_window(side).click("Title").append(&word).words_in_focus();
        self.versions.push(Version::new(Subject::Board, words));
    }

    fn generate(&mut self, side: usize) {
        self.board_window(side).click("Generate a puzzle…").click("Generate");
    }

    fn note(&mut self, side: usize) {
        let word = self.word();
        let window = self.windows[side].click("Replay").press_with(Modifiers::SHIFT, Key::B).append(&word);
        self.versions.push(Version::new(Subject::Notes, window.words_in_focus()));
        // A kill may come while the note is still being typed.
        if self.random.below(4) == 0 {
            window.killed()
        } else {
            window.press(Key::Enter)
        };
    }

    fn fork(&mut self, side: usize) {
        let value = 1 + self.random.below(4);
        let window = self.windows[side].click("Replay").press(Key::Home).press(Key::F).click_value("r4c4", value);
        if window.has(&format!("Try r4c4 = {value}")) {
            self.versions.push(Version::new(Subject::Fork { title: window.title() }, [format!("r4c4={value}")]));
        } else {
            window.press(Key::Escape);
        }
    }

    fn answer(&mut self, side: usize) {
        let window = self.windows[side].click("Practice").click("Predict");
        if window.has("Next question") {
            window.click("Next question");
        }
        window.click_value("r4c4", 1).press(Key::N);
        if window.has("Check") {
            window.click("Check");
        }
        let attempted = window.lines_after("Score: ")[0].split(' ').next_back().unwrap().parse().unwrap();
        if attempted > 0 {
            self.versions.push(Version::counted(Subject::Quiz { title: window.title() }, attempted));
        }
    }

    fn drive(&mut self, side: usize) {
        let cell = format!("r{}c{}", 1 + self.random.below(4), 1 + self.random.below(4));
        let window = self.windows[side].click("Practice").click("Drive");
        for value in 1..=4 {
            window.click_value(&cell, value);
        }
        let nodes = window.lines_after("your nodes: ")[0].parse().unwrap();
        if nodes > 0 {
            self.versions.push(Version::counted(Subject::Drive { title: window.title() }, nodes));
        }
    }

    fn edit_a_lesson(&mut self, side: usize) {
        let word = self.word();
        let window = self.windows[side].click("Replay").press_with(Modifiers::SHIFT, Key::L).press(Key::L);
        // The step lies past the end of the run.
        if self.random.below(3) == 0 {
            window.click("From step").press_with(Modifiers::COMMAND, Key::A).type_text("900").settle();
        }
        window.click("Caption").append(&word);
        self.versions.push(Version::new(Subject::Lesson, [word]));
    }

    fn open(&mut self, side: usize) {
        let window = &mut self.windows[side];
        match self.random.below(4) {
            0 => window.click("Replay").search_by("MRV"),
            1 => window.click("Replay").paste("(version: 2, stops: [(bundled: \"lab-4x4\", to: 0)])"),
            _ => window.choose_bundled(library::find(PUZZLES[self.random.below(2)]).unwrap().title()),
        };
    }

    /// Clicks one of the buttons with these verbs in the list of kept work, and says whether there was one.
    fn click_in_list(&mut self, side: usize, verbs: &[&str]) -> bool {
        let window = self.windows[side].click("Problems:");
        if !window.has("Kept work…") {
            window.press(Key::Escape);
            return false;
        }
        let text = window.click("Kept work…").text();
        let buttons: Vec<_> = text.lines().filter(|line| verbs.iter().any(|verb| line.starts_with(verb))).collect();
        if !buttons.is_empty() {
            window.activate(buttons[self.random.below(buttons.len())]);
        }
        if window.has("Kept work\n") {
            window.press(Key::Escape);
        }
        !buttons.is_empty()
    }

    fn restore(&mut self, side: usize) {
        self.click_in_list(side, &["Restore: ", "Copy: ", "Show: "]);
        assert!(!self.windows[side].has("cannot be restored"), "{}", self.windows[side].text());
    }

    fn discard(&mut self, side: usize) {
        let mut gone = self.windows[0].kept_work();
        let has_discarded = self.click_in_list(side, &["Discard: "]);
        for work in self.windows[0].kept_work() {
            gone.remove(gone.iter().position(|earlier| *earlier == work).unwrap());
        }
        assert_eq!(gone.len(), usize::from(has_discarded));
        let discarded: Vec<_> = gone.iter().flat_map(versions_in).collect();
        self.versions.retain(|version| !discarded.iter().any(|other| version.lies_within(other)));
    }

    fn lost(&self) -> Vec<&Version> {
        let kept: Vec<_> = self.windows[0].kept_work().iter().flat_map(versions_in).collect();
        self.versions.iter().filter(|version| !kept.iter().any(|other| version.lies_within(other))).collect()
    }
}

#[test]
fn two_windows_that_act_at_random_lose_no_work() {
    let seeds = std::env::var("FUTOSHIKI_MONKEY_SEEDS").map_or(1, |count| count.parse().unwrap());
    for seed in 0..seeds {
        let first = Window::new();
        let second = first.beside();
        let mut model =
            Model { windows: [first, second], random: Random::new(seed), versions: Vec::new(), words_typed: 0 };
        let mut story = Vec::new();
        for _ in 0..120 {
            story.push(model.act());
            assert!(model.lost().is_empty(), "seed {seed} loses {:?} after {story:?}", model.lost());
        }
        assert!(model.versions.len() > 20, "the windows did too little: {:?}", model.versions);
    }
}
