//! Keeps the meaning of text that release 1.1 saved.
//!
//! Where today's rules would read such text differently, it gains the statement `notation 1.1`. That statement is
//! part of the text, so it goes wherever the problem goes: into the editor, a file, a log or a link.

use super::Typed;
use crate::input::InputError;

/// The statement that asks for the rules of release 1.1.
pub const OLD_NOTATION: &str = "notation 1.1";

/// The statement by which a log asks for today's rules. Without it, a log is read as release 1.1 read it.
pub const CURRENT_NOTATION: &str = "notation 1.2";

/// The rules by which a text is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TextNotation {
    Current,
    /// These rules differ from the current ones:
    ///
    /// - Names are taken as they stand, so `𝐴`, `A` and `A²` are three names. Any name may be listed before `in`.
    /// - A line has no bullet, so a dash at its start is a minus.
    /// - A set is only its items, which spaces part as commas do. `bool` is one word, and `[1, 7]` is two numbers.
    /// - Words are ordered by first mention, and `true` is a word like any other.
    /// - Any two terms may be compared, and letter 0 of a word is a letter that is not there.
    /// - A statement joined by `and` is one constraint.
    Old,
}

impl TextNotation {
    pub fn of(text: &str) -> Self {
        let asks = |line: &str| line.split('#').next().unwrap_or_default().trim() == OLD_NOTATION;
        if text.lines().any(asks) { Self::Old } else { Self::Current }
    }

    pub fn is_current(self) -> bool {
        self == Self::Current
    }
}

impl Typed {
    /// Reads text that release 1.1 may have saved. Text that it would have refused is read by the current rules.
    pub fn parse_old(text: &str) -> Result<Self, InputError> {
        let current = Self::parse(text);
        if !TextNotation::of(text).is_current() {
            return current;
        }
        let Ok(old) = Self::parse(&format!("{OLD_NOTATION}\n{text}")) else { return current };
        match current {
            Ok(current) if current.is_same_as(&old) => Ok(current),
            _ => Ok(old),
        }
    }

    /// The statements as a log must have them to mean this problem.
    pub fn statements_for_a_log(&self) -> Vec<&str> {
        let means_the_same = Self::parse_old(&self.statements.join("\n")).is_ok_and(|old| old.is_same_as(self));
        let mut statements = if means_the_same { Vec::new() } else { vec![CURRENT_NOTATION] };
        statements.extend(self.statements.iter().map(String::as_str));
        statements
    }

    /// Text that means today what this text meant to release 1.1. Text that is no typed problem stays as it is.
    pub fn migrated(text: &str) -> String {
        Self::parse_old(text).map_or_else(|_| text.to_owned(), |typed| typed.text)
    }
}
