//! People's names, as they are compared and as they go into the names of files.

use crate::input::{compose, printable};

/// The same text whether its accents came composed, as on Windows, or apart, as on macOS.
pub fn tidy(text: &str) -> String {
    compose(&printable(text.trim()))
}

/// The words of a name, in lower case.
pub fn words_of(name: &str) -> Vec<String> {
    let name = tidy(name).to_lowercase();
    name.split(|symbol: char| !symbol.is_alphanumeric()).filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

/// A name with no case, spaces or punctuation, which is how Canvas writes it in a download.
pub fn letters_of(name: &str) -> String {
    words_of(name).concat()
}

pub fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Text that any file system takes as a part of a name. It has no underscore, at which the course systems split.
pub fn for_a_file(text: &str) -> String {
    const LONGEST: usize = 40;
    // The Indic and Thai scripts have marks inside their words that count as no letter.
    let is_a_mark = |symbol| matches!(symbol, '\u{900}'..='\u{eff}');
    let parts =
        text.split(|symbol: char| !symbol.is_alphanumeric() && !is_a_mark(symbol)).filter(|part| !part.is_empty());
    parts.collect::<Vec<_>>().join("-").chars().take(LONGEST).collect()
}

/// `Ann Lee (1041)`, or the number alone where there is no name.
pub fn label(name: &str, number: &str) -> String {
    if name.is_empty() { number.to_owned() } else { format!("{name} ({number})") }
}
