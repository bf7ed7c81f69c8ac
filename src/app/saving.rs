//! What can be saved, and choosing where.

use super::App;
use super::action::{Action, Actions};
use super::dialogs::Dialog;
use super::platform::Target;
use crate::figure::export::Export;
use crate::puzzle::Puzzle;
use crate::trace::Trace;

pub enum Payload {
    /// The name's ending picks the format of these two.
    Trace(Box<Trace>),
    Puzzle(Puzzle, crate::trace::files::PuzzleForm),
    Export(Box<Export>),
    Bytes(Vec<u8>),
}

pub struct Saving {
    /// The name that is suggested.
    pub name: String,
    pub payload: Payload,
    /// Done once the file is safe.
    pub after: Option<Box<Action>>,
}

/// A file name made from a trace's title and strategy, with no ending.
pub fn stem(trace: &Trace) -> String {
    let title =
        format!("{} {}", trace.title.as_deref().unwrap_or("futoshiki"), trace.strategy_name()).replace('×', "x");
    let words = title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    crate::words::join(words, "-").to_lowercase().chars().take(60).collect()
}

impl Saving {
    pub fn new(name: String, payload: Payload) -> Box<Self> {
        Box::new(Self { name, payload, after: None })
    }

    pub fn trace(trace: &Trace, after: Option<Box<Action>>) -> Box<Self> {
        let name = format!("{}.ron{}", stem(trace), if trace.steps() > 100_000 { ".gz" } else { "" });
        Box::new(Self { name, payload: Payload::Trace(Box::new(trace.clone())), after })
    }

    /// `path`, with the suggested ending if it has none.
    pub fn completed(&self, path: &str) -> String {
        let has_ending = path.rsplit(['/', '\\']).next().is_some_and(|name| name.contains('.'));
        match self.name.split_once('.') {
            Some((_, ending)) if !has_ending => format!("{path}.{ending}"),
            _ => path.to_owned(),
        }
    }
}

impl App {
    pub(super) fn ask_where(&mut self, saving: Box<Saving>, then: &mut Actions) {
        match self.platform.choose_target(&saving.name) {
            Target::Chosen(path) if saving.completed(&path) == path => then.push(Action::SaveTo(path, saving)),
            // The system has not warned about replacing a name that it never saw.
            Target::Chosen(path) | Target::MustBeTyped(path) => {
                self.dialog = Some(Dialog::SavePath(saving.completed(&path), saving))
            }
            Target::Cancelled => {}
        }
    }
}
