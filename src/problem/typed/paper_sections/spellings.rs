//! Replaces spellings that papers use, and that the plain notation lacks.

use super::lines::words;
use crate::words::join;

/// The lines with each such spelling replaced.
pub fn respelt(lines: &[String]) -> Vec<String> {
    let hyphenated = hyphenated_names(lines);
    let respelt = |line: &String| {
        if is_a_questions_heading(line) {
            return String::new();
        }
        let line = all_different_in_words(line).unwrap_or_else(|| line.clone());
        let mut line = line.replace("all different(", "alldiff(").replace("all different (", "alldiff(");
        for name in &hyphenated {
            line = line.replace(name, &name.replace('-', "_"));
        }
        let line = declaration_of_two_values(&line).unwrap_or(line);
        parted_at_wide_spaces(&without_scopes(&line))
    };
    lines.iter().map(respelt).collect()
}

/// Whether the line is only a heading such as `Question 3 [12 marks]`.
fn is_a_questions_heading(line: &str) -> bool {
    let is_a_number = |word: &str| word.starts_with(|first: char| first.is_ascii_digit());
    let lowercase = line.to_lowercase();
    let has_an_operator = line.contains(|symbol: char| !symbol.is_alphanumeric() && !" .:()[]".contains(symbol));
    match words(&lowercase).collect::<Vec<_>>()[..] {
        _ if has_an_operator => false,
        ["question" | "exercise" | "problem", number] => is_a_number(number),
        ["question" | "exercise" | "problem", number, marks, "marks" | "points" | "pts"] => {
            is_a_number(number) && is_a_number(marks)
        }
        _ => false,
    }
}

/// Rewrites a line such as `F, H and K are all different`.
fn all_different_in_words(line: &str) -> Option<String> {
    const ENDINGS: [&str; 4] =
        [" are all different", " are all distinct", " must all be different", " must all differ"];
    // Text that is copied from a web page may have no-break spaces.
    let line = join(line.split_whitespace(), " ");
    let names = ENDINGS.iter().find_map(|ending| line.trim_end_matches('.').strip_suffix(ending))?;
    let names = names.replace(", and ", ", ").replace(" and ", ", ");
    let is_a_list = names.contains(',') && names.split(',').all(|name| words(name).eq([name.trim()]));
    is_a_list.then(|| format!("alldiff({names})"))
}

/// Words such as `ice-cream`. If a part also stands alone somewhere, the hyphen may be a minus, and stays one.
fn hyphenated_names(lines: &[String]) -> Vec<&str> {
    let is_between_names = |symbol: char| !symbol.is_alphanumeric() && symbol != '_' && symbol != '-';
    let pieces = || lines.iter().flat_map(move |line| line.split(is_between_names));
    let is_a_word = |part: &str| part.chars().count() > 1 && part.chars().all(char::is_alphabetic);
    let alone: Vec<&str> = pieces().filter(|piece| !piece.contains('-')).collect();
    let is_one_name = |piece: &&str| piece.split('-').all(|part| is_a_word(part) && !alone.contains(&part));
    let mut names: Vec<&str> = pieces().filter(|piece| piece.contains('-')).filter(is_one_name).collect();
    names.sort_unstable();
    names.dedup();
    names
}

/// Rewrites a line such as `binary variables A, B and C`.
pub fn declaration_of_two_values(line: &str) -> Option<String> {
    let (kind, names) = line.split_once(" variables")?;
    let set = match words(kind).last()?.to_lowercase().as_str() {
        "binary" => "0..1",
        "boolean" => "bool",
        _ => return None,
    };
    let names = names.trim_matches([' ', ':', '.']).replace(", and ", ", ").replace(" and ", ", ");
    let is_a_list = names.split(',').all(|name| words(name).eq([name.trim()]));
    // One word may stand before the kind, as in "three binary variables".
    if is_a_list && words(kind).count() <= 2 { Some(format!("{names} in {set}")) } else { None }
}

/// AIMA writes a constraint as `⟨scope, relation⟩`. The relation is a table of the scope, or a condition.
fn without_scopes(line: &str) -> String {
    let mut plain = String::new();
    let mut rest = line;
    while let Some((before, after)) = rest.split_once("⟨(")
        && let Some((scope, after)) = after.split_once("),")
        && let Some((relation, after)) = after.split_once('⟩')
        && !relation.contains('⟨')
    {
        let relation = relation.trim();
        plain += before;
        if relation.starts_with(['{', '[']) {
            plain += &format!("({scope}) in ");
        }
        plain += relation;
        rest = after;
    }
    plain + rest
}

/// A paper may set several statements on one line, with only a wide space between them.
fn parted_at_wide_spaces(line: &str) -> String {
    let spaced = line.replace('\t', "  ");
    let parts: Vec<&str> = spaced.split("  ").map(str::trim).filter(|part| !part.is_empty()).collect();
    let is_a_statement = |part: &&str| {
        let starts_well = part.starts_with(|first: char| first.is_alphabetic() || first == '|');
        let ends_well = part.ends_with(|last: char| last.is_alphanumeric() || ")}|".contains(last));
        starts_well && ends_well && (part.contains(['=', '≠', '<', '>', '≤', '≥', '∈']) || part.contains(" in "))
    };
    if parts.iter().all(is_a_statement) { join(parts, "; ") } else { line.to_owned() }
}
