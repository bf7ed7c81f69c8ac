//! Tidies the lines of a paper, and finds their headings.

use crate::problem::typed::pasted::after_bullet;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Section {
    None,
    Variables,
    Domains,
    Constraints,
}

/// A longer command comes before any that it starts with.
#[rustfmt::skip]
const LATEX: [(&str, &str); 16] = [
    ("\\neq", "≠"), ("\\neg", "¬"), ("\\ne", "≠"), ("\\leq", "≤"), ("\\le ", "≤ "), ("\\geq", "≥"), ("\\ge ", "≥ "),
    ("\\in", "∈"), ("\\land", "∧"), ("\\lor", "∨"), ("\\ldots", "…"), ("\\dots", "…"), ("\\times", "×"), ("\\{", "{"),
    ("\\}", "}"), ("$", ""),
];

/// After one of these, a bracket is part of the statement.
const TAKE_BRACKETS: [&str; 19] = [
    "and",
    "or",
    "not",
    "in",
    "is",
    "if",
    "then",
    "implies",
    "iff",
    "mod",
    "alldiff",
    "alldifferent",
    "all_different",
    "min",
    "max",
    "abs",
    "sum",
    "count",
    "len",
];

pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|symbol: char| !symbol.is_alphanumeric() && symbol != '_').filter(|word| !word.is_empty())
}

/// The text inside one pair of braces, or all of it if it has none. A full stop after it is dropped.
pub fn without_braces(text: &str) -> &str {
    let text = text.trim().trim_end_matches(['.', ',', ';']).trim_end();
    text.strip_prefix('{').and_then(|inner| inner.strip_suffix('}')).unwrap_or(text).trim()
}

/// The lines without comments, bullets and remarks. A set that runs over several lines is moved onto its first.
pub fn logical_lines(text: &str) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    let mut open_line: Option<usize> = None;
    let mut depth = 0_usize;
    for line in text.lines() {
        let line = line.split('#').next().unwrap_or_default().trim_start_matches('\u{feff}').trim();
        let line = if depth == 0 { after_bullet(line).or_else(|| after_letter_o(line)).unwrap_or(line) } else { line };
        let line = LATEX.iter().fold(without_remark(line).trim().to_owned(), |line, (from, to)| line.replace(from, to));
        depth = (depth + line.matches('{').count()).saturating_sub(line.matches('}').count());
        let first = open_line.unwrap_or(lines.len());
        lines.push(String::new());
        if open_line.is_some() {
            // Inside a set, a line end parts two items as a comma does.
            let is_parted = lines[first].ends_with([',', '{']) || line.starts_with(['}', ',']) || line.is_empty();
            lines[first] += if is_parted { "" } else { ", " };
        }
        lines[first] += &line;
        open_line = if depth > 0 { Some(first) } else { None };
    }
    lines
}

/// Word's hollow bullet is copied as the letter o.
fn after_letter_o(line: &str) -> Option<&str> {
    let rest = line.strip_prefix('o')?.strip_prefix(char::is_whitespace)?.trim_start();
    let is_an_operator = words(rest)
        .next()
        .is_some_and(|word| rest.starts_with(word) && ["in", "is", "or", "and", "not", "mod"].contains(&word));
    if rest.starts_with(|first: char| first.is_alphanumeric() || "|(".contains(first)) && !is_an_operator {
        Some(rest)
    } else {
        None
    }
}

/// Drops a remark in brackets from the end of a line, as in `A ≠ B (they share a teacher)`.
fn without_remark(line: &str) -> &str {
    let Some((before, remark)) = line.trim_end_matches('.').strip_suffix(')').and_then(|rest| rest.rsplit_once(" ("))
    else {
        return line;
    };
    let follows_an_operand = before.ends_with(|last: char| last.is_alphanumeric() || ")}|".contains(last))
        && words(before).last().is_some_and(|last| !TAKE_BRACKETS.contains(&last.to_lowercase().as_str()));
    let is_only_words = remark.chars().all(|symbol| symbol.is_alphanumeric() || " '’,.-/".contains(symbol));
    let is_prose = |word: &str| word.len() > 3 && word.chars().skip(1).all(char::is_lowercase);
    // A remark that starts so may change what the line says.
    let restricts = words(remark)
        .next()
        .is_some_and(|first| ["except", "unless", "only", "if", "or", "not", "but", "mod", "modulo"].contains(&first));
    if follows_an_operand && is_only_words && words(remark).any(is_prose) && !restricts { before } else { line }
}

/// The section that a line opens, as `Binary constraints:` does, and the rest of the line.
pub fn caption(line: &str) -> Option<(Section, &str)> {
    if let Some(rest) = line
        .strip_prefix("constraints ")
        .filter(|rest| !rest.contains(':') && rest.contains(['=', '≠', '<', '>', '≤', '≥']))
    {
        return Some((Section::Constraints, rest));
    }
    let (caption, rest) = line.split_once([':', '=']).unwrap_or((line, ""));
    let is_only_words = caption.chars().all(|symbol| symbol.is_alphanumeric() || " ()*_,".contains(symbol));
    let has = |wanted: &[&str]| words(caption).any(|word| wanted.contains(&word.to_lowercase().as_str()));
    if !is_only_words || words(caption).count() > 6 || has(&["in"]) {
        return None;
    }
    // A line with no colon is a heading only if it is too short to state a constraint in words.
    if rest.is_empty() && !line.ends_with(':') && words(caption).count() > 2 {
        return None;
    }
    let section = if has(&["constraints"])
        || has(&["constraint"]) && words(caption).all(|word| word.len() > 2 || word.parse::<u8>().is_ok())
    {
        Section::Constraints
    } else if has(&["domain", "domains", "values"]) {
        Section::Domains
    } else if has(&["variables", "vars"]) {
        Section::Variables
    } else {
        return None;
    };
    Some((section, rest.trim()))
}
