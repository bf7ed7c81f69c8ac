//! The formats whose variables have names. They are tried once the text has proved to be no board.

use super::{FilePuzzles, Options, aispace, dimacs};
use crate::input::InputError;
use crate::problem::{Problem, Typed};

/// Whether the text may be in one of these formats.
pub fn is_likely(text: &str) -> bool {
    aispace::is_likely(text) || dimacs::is_likely(text) || queens(text).is_some() || Typed::is_likely(text)
}

/// A line such as `queens 8`, alone or under a title.
struct QueensLine<'a> {
    count: i64,
    line: usize,
    title: Option<&'a str>,
}

fn queens(text: &str) -> Option<QueensLine<'_>> {
    let lines = (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty() && !line.trim().starts_with('#'));
    let (title, (number, line)) = match lines.take(3).collect::<Vec<_>>()[..] {
        [only] => (None, only),
        [(_, title), second] => (Some(title.trim()), second),
        _ => return None,
    };
    let line = line.split('#').next()?.trim().to_lowercase();
    let count = line.strip_prefix("queens")?.trim().parse().ok()?;
    Some(QueensLine { count, line: number, title })
}

pub fn read(text: &str, options: Options) -> Result<FilePuzzles, InputError> {
    if let Some(QueensLine { count, line, title }) = queens(text) {
        let problem = Problem::queens(count).map_err(|cause| InputError::at(line, cause))?;
        return Ok(FilePuzzles::of(vec![problem], title.map(str::to_owned)));
    }
    let mut notes = Vec::new();
    let typed = if aispace::is_likely(text) {
        aispace::read(text)?
    } else if dimacs::is_likely(text) {
        if options.colours.is_none() {
            notes.push(format!("the graph gets {} colours; --colours gives another number", dimacs::USUAL_COLOURS));
        }
        dimacs::read(text, options.colours.unwrap_or(dimacs::USUAL_COLOURS), &mut notes)?
    } else {
        Typed::parse(text)?
    };
    notes.extend(typed.notes.iter().cloned());
    let title = typed.title.clone();
    Ok(FilePuzzles { notes, ..FilePuzzles::of(vec![typed.into()], title) })
}
