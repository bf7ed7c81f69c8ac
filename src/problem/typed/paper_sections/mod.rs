//! Rewrites a problem that is set out as variables, domains and constraints, as most papers do, into plain statements.
//!
//! It is tried only on text that is no plain problem, so it changes the meaning of none. Each line keeps its number.
//! A line that holds any word that is not understood is left as it is, for the reader to refuse.

mod domains;
mod for_all;
mod lines;
mod spellings;

pub use spellings::declaration_of_two_values;

use super::{Typed, lexer::after_names_and_in, pasted::PlainText};
use crate::words::join;
use domains::DeclaredDomains;
use lines::{Section, caption, logical_lines, without_braces, words};

/// Gives nothing if the text has no such heading or wording.
pub fn as_statements(text: &str) -> Option<String> {
    let as_spelt = logical_lines(&PlainText::of(text).text);
    let mut lines = spellings::respelt(&as_spelt);
    let is_respelt = lines != as_spelt;
    // A problem with no headings declares its variables in plain statements.
    let declared = if for_all::is_used(text) { declared_names(&lines) } else { Vec::new() };
    let mut domains = DeclaredDomains::new(&lines);
    let mut section = Section::None;
    let mut first_domain_line = None;
    for (index, line) in lines.iter_mut().enumerate() {
        if ["title", "at", "outline", "queue", "given"].contains(&line.split_whitespace().next().unwrap_or_default()) {
            continue;
        }
        if domains.roster.is_empty()
            && let Some((names, rest)) = roster_in_a_sentence(line)
        {
            domains.roster = names;
            section = Section::Domains;
            *line = rest.to_owned();
        }
        let mut body = line.as_str();
        if let Some((heading, rest)) = caption(body) {
            section = heading;
            body = rest;
        }
        if section != Section::Constraints && domains.take(line, body, section == Section::Domains) {
            first_domain_line.get_or_insert(index);
            line.clear();
        } else if let Some(names) = roster(body, section, domains.roster.is_empty()) {
            domains.roster.extend(names);
            line.clear();
        } else {
            let names = if domains.roster.is_empty() { &declared } else { &domains.roster };
            *line = for_all::written_out(body, names).unwrap_or_else(|| constraints(body, &domains.roster, text));
        }
    }
    match first_domain_line {
        Some(index) => lines[index] = domains.declarations()?,
        None if domains.roster.is_empty() => {}
        None => *lines.first_mut()? = format!("Variables: {}; {}", join(&domains.roster, ", "), lines[0]),
    }
    let rewritten = lines.join("\n");
    if !is_respelt && words(&rewritten).eq(words(text)) && rewritten.matches('=').eq(text.matches('=')) {
        None
    } else {
        Some(rewritten)
    }
}

/// The variables of the lines that declare some on their own, such as `A1, A2 in 1..3`.
fn declared_names(lines: &[String]) -> Vec<String> {
    let declaring = lines.iter().filter(|line| after_names_and_in(line).is_some() || line.contains(".."));
    let mut names: Vec<String> = Vec::new();
    for name in declaring.filter_map(|line| Typed::parse_plain(line).ok()).flat_map(|typed| typed.names) {
        if !names.contains(&name) {
            names.push(name);
        }
    }
    names
}

/// The variables of a sentence such as "There are three variables A, B, C with domain {1, 2}", and the rest of it.
fn roster_in_a_sentence(line: &str) -> Option<(Vec<String>, &str)> {
    let (opening, after) = line.split_once("ariables")?;
    let end = [" with ", " where ", " each ", " whose "].iter().filter_map(|word| after.find(word)).min()?;
    let (list, rest) = after.split_at(end);
    let is_only_words = opening.chars().all(|symbol| symbol.is_alphanumeric() || symbol == ' ');
    if !is_only_words || !rest.contains("domain") {
        return None;
    }
    Some((roster(list.trim_matches([' ', ',', ':']), Section::Variables, true)?, rest.trim()))
}

/// The variables that a line lists, under their heading or as in `X = {A, B, C}`.
fn roster(body: &str, section: Section, is_first: bool) -> Option<Vec<String>> {
    let list = match body.split_once('=') {
        Some((name, list)) if ["X", "V"].contains(&name.trim()) && is_first && list.contains('{') => list,
        // A variable may have a line to itself, with what it stands for after a colon.
        None if section == Section::Variables && !body.contains(['<', '>', '≠', '≤', '≥', '∈']) => {
            body.split(':').next()?
        }
        _ => return None,
    };
    let list = without_braces(list).replace(", and ", ", ").replace(" and ", ", ");
    let has_prose = list.split(',').any(|item| words(item).count() > 1 && !item.contains(['.', '…']));
    if has_prose {
        return None;
    }
    Some(Typed::parse_plain(&format!("{list} in 0..1")).ok()?.names)
}

/// The constraints of a line, without the set that a paper gathers them in.
fn constraints(body: &str, roster: &[String], whole_text: &str) -> String {
    let Some((left, right)) = body.split_once('=').filter(|(_, right)| right.trim_start().starts_with('{')) else {
        let is_one_set = body.starts_with('{') && body.contains(['=', '≠', '<', '>', '≤', '≥']);
        return if is_one_set { without_braces(body).to_owned() } else { body.to_owned() };
    };
    let name = left.trim();
    let items = without_braces(right);
    if name.starts_with('(') && name.ends_with(')') {
        return format!("{name} in {right}");
    }
    if items.starts_with('(')
        && let Some([first, second]) = domains::pair_named(name, roster)
    {
        return format!("({first}, {second}) in {right}");
    }
    let gathers = name == "C"
        && !roster.is_empty()
        && (!roster.iter().any(|variable| variable == "C") || items.contains(['=', '≠', '<', '>']));
    if !gathers {
        return body.to_owned();
    }
    let is_a_label = |word: &str| whole_text.contains(&format!("{word}:")) || whole_text.contains(&format!("{word} :"));
    let lists_labels = !items.contains(['=', '≠', '<', '>', '≤', '≥']) && words(items).all(is_a_label);
    if lists_labels { String::new() } else { items.to_owned() }
}
