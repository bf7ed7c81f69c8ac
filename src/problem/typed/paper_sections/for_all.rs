//! Writes out a constraint that a paper states once for every index, as in `Qi ≠ Qj for all i < j`.

use crate::words::join;

/// More variables than this have more pairs than anyone would type by hand.
const MOST_VARIABLES: usize = 32;

/// Gives nothing unless the line ends in such a phrase, and the variables are one name with numbers.
pub fn written_out(line: &str, roster: &[String]) -> Option<String> {
    let (constraint, indices) =
        ["for all", "for each", "for every", "∀"].iter().find_map(|phrase| line.split_once(phrase))?;
    let indices: String = indices.chars().filter(|symbol| !symbol.is_whitespace() && *symbol != '.').collect();
    let applies: fn(u32, u32) -> bool =
        match indices.replace("!=", "≠").trim_start_matches("i,j,").trim_start_matches("i,jwith") {
            "i" => |i, j| i == j,
            "i<j" => |i, j| i < j,
            "i≠j" => |i, j| i != j,
            _ => return None,
        };
    let stem = roster.first()?.trim_end_matches(|symbol: char| symbol.is_ascii_digit());
    let numbers: Vec<u32> = roster.iter().map(|name| name.strip_prefix(stem)?.parse().ok()).collect::<Option<_>>()?;
    let constraint = constraint.trim().trim_end_matches(',');
    let has_unbound_j =
        indices == "i" && super::words(constraint).any(|word| word == "j" || word.strip_prefix(stem) == Some("j"));
    if numbers.len() > MOST_VARIABLES || has_unbound_j {
        return None;
    }
    let pairs = numbers.iter().flat_map(|&i| numbers.iter().map(move |&j| (i, j)));
    Some(join(pairs.filter(|&(i, j)| applies(i, j)).map(|(i, j)| with_indices(constraint, stem, i, j)), "; "))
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
