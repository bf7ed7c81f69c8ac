//! Finds which variables a paper gives each set to, as in `D1 = D2 = {1, 2}` or `A and B, each with domain {1, 2}`.

use super::lines::{without_braces, words};
use crate::words::join;
use std::collections::{HashMap, HashSet};

/// These may stand beside a set, and name no variable.
#[rustfmt::skip]
const FILLERS: [&str; 32] = [
    "for", "all", "each", "every", "the", "of", "is", "are", "has", "have", "with", "domain", "domains", "dom", "in", "and",
    "variable", "variables", "values", "from", "set", "same", "take", "takes", "can", "their", "initial", "possible",
    "both", "where", "whose", "over",
];

/// These stand for any variable, unless a variable has that name.
const GENERIC: [&str; 17] =
    ["D", "V", "X", "i", "v", "x", "d", "Di", "D_i", "Dv", "D_v", "Dx", "Xi", "X_i", "xi", "x_i", "Vi"];

pub struct DeclaredDomains {
    /// The variables in the order in which they are listed.
    pub roster: Vec<String>,
    own: HashMap<String, String>,
    /// The set of every variable that has none of its own.
    shared: Option<String>,
    /// The words that stand on lines with no set. Prose before a set must not be taken for a variable.
    used: HashSet<String>,
}

/// Each set of a line with the text before it, and then the text after the last.
fn sets_of(line: &str) -> (Vec<(&str, &str)>, &str) {
    let mut sets = Vec::new();
    let mut after_last = 0;
    let mut open = 0;
    let mut depth = 0_usize;
    for (at, symbol) in line.char_indices() {
        if symbol == '{' {
            if depth == 0 {
                open = at;
            }
            depth += 1;
        } else if symbol == '}' && depth > 0 {
            depth -= 1;
            if depth == 0 {
                sets.push((&line[after_last..open], &line[open..=at]));
                after_last = at + 1;
            }
        }
    }
    let range = line.trim_end_matches('.').rsplit([' ', '=', ':', '∈']).next().filter(|last| last.contains(".."));
    match range {
        Some(range) if sets.is_empty() => (vec![(&line[..line.trim_end_matches('.').len() - range.len()], range)], ""),
        _ => (sets, &line[after_last..]),
    }
}

/// The one variable that is called `mark`, or whose name ends in that number.
fn variable_marked<'a>(mark: &str, roster: &'a [String]) -> Option<&'a String> {
    let has_mark = |name: &&String| {
        name.eq_ignore_ascii_case(mark)
            || !mark.is_empty()
                && name.trim_start_matches(|letter: char| letter.is_alphabetic() || letter == '_') == mark
    };
    only_item(roster.iter().filter(has_mark))
}

/// Gives nothing if there are no items, or several.
fn only_item<T>(mut items: impl Iterator<Item = T>) -> Option<T> {
    let first = items.next();
    if items.next().is_some() { None } else { first }
}

/// The two variables of a relation that is called, say, `R_AB` or `C12`.
pub fn pair_named<'a>(name: &str, roster: &'a [String]) -> Option<[&'a String; 2]> {
    let marks = name.strip_prefix(['R', 'C', 'r', 'c'])?.trim_start_matches('_');
    let pairs = marks
        .char_indices()
        .filter_map(|(at, _)| Some([variable_marked(&marks[..at], roster)?, variable_marked(&marks[at..], roster)?]));
    only_item(pairs)
}

impl DeclaredDomains {
    pub fn new(lines: &[String]) -> Self {
        let used = lines.iter().filter(|line| !line.contains('{')).flat_map(|line| words(line)).map(str::to_owned);
        Self { roster: Vec::new(), own: HashMap::new(), shared: None, used: used.collect() }
    }

    /// The variable whose domain is called, say, `D1` or `D_A`.
    fn owner(&self, word: &str) -> Option<&String> {
        let mark = ["Dom", "dom", "D", "d"].iter().find_map(|start| word.strip_prefix(start))?;
        variable_marked(mark.trim_start_matches('_'), &self.roster)
    }

    /// A capital letter may be used only in a product, such as `2C`. `D_i` is the domain of every variable.
    fn is_a_new_variable(&self, name: &str) -> bool {
        self.used.contains(name) || name.len() == 1 && name.starts_with(char::is_uppercase)
    }

    /// The variables that this text before a set names. None at all means every variable.
    fn targets(&self, text: &str, lists_its_own: bool) -> Option<Vec<String>> {
        if text.contains(['<', '>', '≠', '≤', '≥', '!', '+', '−', '|', '∉', '¬']) {
            return None;
        }
        let text = text.replace("D(", "(").replace(" a domain", " domain");
        let mut targets = Vec::new();
        for word in words(&text) {
            if self.roster.iter().any(|name| name == word) {
                targets.push(word.to_owned());
            } else if let Some(owner) = self.owner(word) {
                targets.push(owner.clone());
            } else if let Some(name) =
                word.strip_prefix("D_").filter(|&name| lists_its_own && self.is_a_new_variable(name))
            {
                targets.push(name.to_owned());
            } else if FILLERS.contains(&word.to_lowercase().as_str()) {
                continue;
            } else if lists_its_own && (self.used.contains(word) || word.len() == 1 && word != "a") {
                targets.push(word.to_owned());
            } else if !GENERIC.contains(&word) {
                return None;
            }
        }
        if text.contains("..") || text.contains('…') {
            let place = |name: Option<&String>| self.roster.iter().position(|listed| Some(listed) == name);
            targets = self.roster.get(place(targets.first())?..=place(targets.last())?)?.to_vec();
        }
        Some(targets)
    }

    /// Takes the line if all of it gives domains. `body` is the line without its caption.
    pub fn take(&mut self, line: &str, body: &str, is_under_heading: bool) -> bool {
        let speaks_of_domains = words(line).any(|word| ["domain", "domains"].contains(&word.to_lowercase().as_str()));
        // A caption may name the variable, as in `Domain of A: {1, 2}`.
        let (mut sets, mut tail) = sets_of(if speaks_of_domains { line } else { body });
        // In `{1, 2} for X and {3} for Y`, each set comes before its variable.
        let names_none = |text| self.targets(text, false).is_some_and(|targets| targets.is_empty());
        if tail.trim_start().starts_with("for ")
            && !names_none(tail)
            && sets.first().is_some_and(|&(before, _)| names_none(before))
        {
            let owners: Vec<&str> = sets.iter().skip(1).map(|&(before, _)| before).chain([tail]).collect();
            if owners.iter().any(|owner| !owner.trim_start().starts_with("for ")) {
                return false;
            }
            sets = owners.into_iter().zip(sets.into_iter().map(|(_, set)| set)).collect();
            tail = "";
        }
        let lists_its_own = (speaks_of_domains || line.starts_with("D_"))
            && self.roster.len() == self.own.len()
            && self.shared.is_none();
        let tail_is_filler = self.targets(tail, false).is_some_and(|targets| targets.is_empty());
        if sets.is_empty() || !tail_is_filler || self.roster.is_empty() && !lists_its_own {
            return false;
        }
        let mut found = Vec::new();
        for (before, set) in sets {
            let Some(mut targets) = self.targets(before, lists_its_own) else { return false };
            // With no other domain given, `D = {…}` is everyone's, though a variable is called D too.
            let is_first = self.own.is_empty() && found.is_empty();
            if targets == ["D"]
                && is_first
                && !before.contains('(')
                && self.roster.first().is_some_and(|first| first != "D")
            {
                targets.clear();
            }
            let has_one = |name: &String| self.own.contains_key(name) || self.shared.is_some() && !is_under_heading;
            let is_called_a_domain = is_under_heading || speaks_of_domains || before.trim_start().starts_with('D');
            let is_shared_twice =
                targets.is_empty() && (self.shared.is_some() || self.roster.is_empty() || !is_called_a_domain);
            if targets.iter().any(has_one) || is_shared_twice {
                return false;
            }
            found.push((targets, set));
        }
        for (targets, set) in found {
            self.give(targets, set);
        }
        true
    }

    fn give(&mut self, targets: Vec<String>, set: &str) {
        let (inner_sets, _) = sets_of(without_braces(set));
        if !targets.is_empty() {
            for name in targets {
                if !self.roster.contains(&name) {
                    self.roster.push(name.clone());
                }
                self.own.insert(name, set.to_owned());
            }
        } else if inner_sets.len() == self.roster.len() && without_braces(set).starts_with('{') {
            let sets = inner_sets.into_iter().map(|(_, set)| set.to_owned());
            self.own.extend(self.roster.iter().cloned().zip(sets));
        } else if !words(set).all(|word| self.owner(word).is_some()) {
            // A set such as `{D1, D2}` only announces the domains that follow.
            self.shared = Some(set.to_owned());
        }
    }

    /// All the declarations on one line, if every variable has a set.
    pub fn declarations(&self) -> Option<String> {
        let declaration = |name: &String| Some(format!("{name} in {}", self.own.get(name).or(self.shared.as_ref())?));
        Some(join(self.roster.iter().map(declaration).collect::<Option<Vec<_>>>()?, "; "))
    }
}
