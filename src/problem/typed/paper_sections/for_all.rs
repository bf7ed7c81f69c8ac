//! Writes out a constraint that a paper states once for every index, as in `Qi ≠ Qj for all i < j`.

use crate::words::join;

/// More variables than this have more pairs than anyone would type by hand.
const MOST_VARIABLES: usize = 32;

const PHRASES: [&str; 4] = ["for all", "for each", "for every", "∀"];

pub fn is_used(text: &str) -> bool {
    PHRASES.iter().any(|phrase| text.contains(phrase))
}

/// Gives nothing unless the line ends in such a phrase, and indexes one name that the variables have with numbers.
pub fn written_out(line: &str, roster: &[String]) -> Option<String> {
    let (constraint, indices) = PHRASES.iter().find_map(|phrase| line.split_once(phrase))?;
    let indices: String = indices.chars().filter(|symbol| !symbol.is_whitespace() && *symbol != '.').collect();
    let applies: fn(u32, u32) -> bool =
        match indices.replace("!=", "≠").trim_start_matches("i,j,").trim_start_matches("i,jwith") {
            "i" => |i, j| i == j,
            "i<j" => |i, j| i < j,
            "i≠j" => |i, j| i != j,
            _ => return None,
        };
    let constraint = constraint.trim().trim_end_matches(',');
    let numbers_of =
        |stem: &str| -> Vec<u32> { roster.iter().filter_map(|name| name.strip_prefix(stem)?.parse().ok()).collect() };
    let mut stems = super::words(constraint).filter_map(|word| word.strip_suffix('i'));
    let stem = stems.find(|stem| !numbers_of(stem).is_empty())?;
    let numbers = numbers_of(stem);
    let has_unbound_j =
        indices == "i" && super::words(constraint).any(|word| word == "j" || word.strip_prefix(stem) == Some("j"));
    if numbers.len() > MOST_VARIABLES || has_unbound_j {
        return None;
    }
    // In `Ai < Ai+1`, the last is the next variable. Elsewhere it may also be one more than Ai, so it is refused.
    let next = format!("{stem}i+1");
    if constraint.contains(&next) {
        let of_neighbours = constraint.replace(&next, &format!("{stem}j"));
        let names = |index: &str| super::words(&of_neighbours).any(|word| word.strip_prefix(stem) == Some(index));
        if indices != "i" || !names("i") || !names("j") {
            return None;
        }
        let with_a_next = numbers.iter().filter(|&&i| numbers.contains(&i.saturating_add(1)));
        return Some(join(with_a_next.map(|&i| with_indices(&of_neighbours, stem, i, i.saturating_add(1))), "; "));
    }
    // With any other offset, the index and the value could be meant alike.
    if ["i+", "i-", "i−", "j+", "j-", "j−"]
        .iter()
        .any(|offset| has_a_number_after(constraint, &format!("{stem}{offset}")))
    {
        return None;
    }
    let pairs = numbers.iter().flat_map(|&i| numbers.iter().map(move |&j| (i, j)));
    Some(join(pairs.filter(|&(i, j)| applies(i, j)).map(|(i, j)| with_indices(constraint, stem, i, j)), "; "))
}

fn has_a_number_after(text: &str, start: &str) -> bool {
    text.split(start).skip(1).any(|after| after.starts_with(|first: char| first.is_ascii_digit()))
}

fn with_indices(constraint: &str, stem: &str, i: u32, j: u32) -> String {
    let is_between_words = |symbol: char| !symbol.is_alphanumeric() && symbol != '_';
    let replaced = |piece: &str| {
        let word = piece.trim_end_matches(is_between_words);
        let name = if word.len() > 1 { stem } else { "" };
        match word.strip_prefix(name) {
            Some("i") => format!("{name}{i}{}", &piece[word.len()..]),
            Some("j") => format!("{name}{j}{}", &piece[word.len()..]),
            _ => piece.to_owned(),
        }
    };
    constraint.split_inclusive(is_between_words).map(replaced).collect()
}
