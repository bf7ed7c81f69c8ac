//! Telling a state log by its lines.

/// The ways to spell the word. A log keeps to one, so that debug output may use another.
const WORDS: [&str; 3] = ["state", "State", "STATE"];

/// What follows the `word` on a state's line. A line such as "state space: 40 nodes" is debug output.
pub fn after_the_word<'a>(line: &'a str, word: &str) -> Option<&'a str> {
    let line = line.trim();
    // Python 2 prints the arguments as a tuple.
    if let Some(rest) = line.strip_prefix("('").and_then(|rest| rest.strip_prefix(word)?.strip_prefix("',")) {
        return Some(rest.strip_suffix(')').unwrap_or(rest));
    }
    let rest = line.strip_prefix(word)?;
    if rest.starts_with(|symbol: char| symbol.is_alphanumeric() || matches!(symbol, '_' | '.' | '-')) {
        return None;
    }
    let rest = rest.trim_start().trim_start_matches([':', '=']).trim_start();
    let after_a_name = rest.trim_start_matches(|symbol: char| symbol.is_alphanumeric() || "._$".contains(symbol));
    let name = &rest[..rest.len() - after_a_name.len()];
    let is_value = !name.starts_with(char::is_alphabetic)
        || name.len() == 1
        || matches!(name, "None" | "null" | "False" | "false")
        || after_a_name.starts_with(['(', '[', '{', '@', '=', ':']);
    is_value.then_some(rest)
}

/// What stands before a state that starts in the middle of the line, and the state's values.
pub fn split_at_the_word<'a>(line: &'a str, word: &str) -> Option<(&'a str, &'a str)> {
    line.match_indices(word).find_map(|(start, _)| {
        let values = line[start + word.len()..].strip_prefix(' ')?.trim();
        values.starts_with(['[', '{']).then_some((&line[..start], values))
    })
}

/// The values of the line's state, which may follow output that had no newline, as in "Solving...state {}".
/// After a word, as in "goal state {}" or "self.state {}", it is more likely to be debug output.
pub fn values_of_state<'a>(line: &'a str, word: &str) -> Option<&'a str> {
    after_the_word(line, word).or_else(|| {
        let (before, values) = split_at_the_word(line, word)?;
        let is_glued = before.ends_with("..")
            || before.ends_with(|symbol: char| symbol.is_ascii_digit() || "]})!*|".contains(symbol))
            || before.contains(|symbol: char| symbol.is_ascii_digit()) && !before.contains(char::is_alphabetic);
        is_glued.then_some(values)
    })
}

/// The word of the log's states, and the first line that has it.
pub fn first_state(head: &str) -> Option<(&'static str, &str)> {
    WORDS.into_iter().find_map(|word| Some((word, head.lines().find(|line| after_the_word(line, word).is_some())?)))
}

/// Whether the line starts to state a problem.
pub fn is_heading(line: &str) -> bool {
    let first = line.split([' ', '\t', ':']).find(|word| !word.is_empty()).unwrap_or_default();
    ["size", "queens", "problem"].iter().any(|word| first.eq_ignore_ascii_case(word))
}

/// Either kind of log may have debug output that looks like the other, and a typed problem may have a variable
/// called `state`.
pub fn is_state_log(head: &[u8], is_puzzle: impl Fn() -> bool) -> bool {
    let head = String::from_utf8_lossy(head);
    let Some((word, first)) = first_state(&head) else { return false };
    let count = |words: &[&str]| {
        let starts_so = |line: &&str| {
            let first = line.trim_start().split([' ', '\t', ':', '(']).next().unwrap_or_default();
            words.iter().any(|event| *event == first || word != "state" && event.eq_ignore_ascii_case(first))
        };
        head.lines().filter(starts_so).count()
    };
    let assigns = count(&["assign", "move"]);
    if assigns > 0 {
        let states = head.lines().filter_map(|line| after_the_word(line, word));
        let has_steps =
            count(&["prune", "wipeout", "conflict"]) > 0 || head.lines().any(|line| line.trim() == "solution");
        if has_steps || 10 * states.filter(|values| values.contains(['[', '{'])).count() < assigns {
            return false;
        }
    }
    head.lines().take_while(|&line| line != first).any(is_heading) || !is_puzzle()
}
