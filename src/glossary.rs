//! The words that the program uses for the parts of a search, each with its meaning.

/// A thing, and the one word that is used for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Term {
    pub name: &'static str,
    /// Other forms of the same word, beside a plural in s.
    forms: &'static [&'static str],
    pub meaning: &'static str,
}

const fn term(name: &'static str, forms: &'static [&'static str], meaning: &'static str) -> Term {
    Term { name, forms, meaning }
}

/// In alphabetical order. The manual's glossary has the same words, and a test holds it to that.
#[rustfmt::skip]
pub const TERMS: &[Term] = &[
    term("AC-3", &[], "The algorithm that revises arcs from a queue until all are consistent, or a domain is empty."),
    term("Arc", &[], "A constraint as one of its variables sees it. X → Y is consistent if each value of X has a support in Y."),
    term("Arc consistency", &["Arc consistent"], "Every value of every variable has a support in each of its constraints."),
    term("Assignment", &["Assign", "Assigned"], "The giving of a value to a variable."),
    term("Backjumping", &[], "Going straight back to the latest assignment that is to blame for a dead end."),
    term("Backtrack", &[], "The undoing of the latest assignment. The values that it pruned come back."),
    term("Backtracking", &[], "Search that assigns one variable at a time, and undoes an assignment that fails. By itself it prunes nothing."),
    term("Bitset", &[], "A domain as one machine word, with a bit for each value: 1 while the value is left."),
    term("Bookmark", &[], "A step that you have marked, with your note on it."),
    term("Card", &[], "A panel beside the problem, such as the search tree or the table of domains."),
    term("Clash", &["Clashes"], "Values that together break a constraint."),
    term("Clue", &[], "A given or a sign of a puzzle."),
    term("Conflict", &[], "Under min-conflicts, a constraint that the present values break."),
    term("Conflict set", &[], "The earlier assignments that are to blame for the values that a variable cannot take."),
    term("Constraint", &[], "A rule on which values some variables may have together."),
    term("Cutset", &[], "Variables without which the constraint graph has no cycle. Once they are assigned, the rest needs no backtracking."),
    term("Dead end", &[], "A wipe-out or a clash: the assignments so far cannot lead to a solution."),
    term("Degree", &[], "How many constraints a variable has with unassigned variables. The highest breaks a tie of MRV."),
    term("dom/wdeg", &[], "The ordering that takes the variable with the fewest values for its weight, which grows as its constraints cause dead ends."),
    term("Domain", &[], "The values that a variable can still take."),
    term("Fork", &[], "A run in which you make another choice at one step, and the solver goes on from there."),
    term("Forward checking", &[], "After each assignment, prune from the unassigned neighbours the values that clash with it."),
    term("Frame", &[], "The picture of one click."),
    term("GAC", &[], "Generalised arc consistency: MAC that also looks at each all-different as a whole."),
    term("Given", &[], "A variable whose value the problem fixes from the start."),
    term("Hindsight", &[], "What the search could not know: its first hopeless choice, and the values that arc consistency would have pruned."),
    term("Inference", &[], "What a strategy works out after each assignment, so as to prune values."),
    term("LCV", &["Least constraining value"], "Least constraining value: try first the value that rules out the fewest values of the neighbours."),
    term("Lesson", &[], "The file that holds a lecture. It is a list of stops, each of which is a text, a picture or part of a run."),
    term("MAC", &[], "Maintaining arc consistency: after each assignment, prune until every arc is consistent."),
    term("Min-conflicts", &["Local search"], "Local search that gives every variable a value, and then moves one in conflict to a value with the fewest conflicts, again and again."),
    term("MRV", &[], "Minimum remaining values: the ordering that takes the variable with the fewest values left."),
    term("Naive ordering", &["Naive"], "The ordering that takes the first unassigned variable: on a board, row by row."),
    term("Neighbour", &[], "A variable that shares a constraint with this one."),
    term("Node", &[], "One assignment that a search tries. The count of nodes measures its work."),
    term("Ordering", &[], "The rule by which a strategy chooses the next variable."),
    term("Problem", &[], "Variables, each with a domain, and constraints on them. A solution gives each variable a value, and breaks no constraint."),
    term("Prune", &["Pruned", "Pruning"], "To remove from a domain a value that cannot be part of a solution from here."),
    term("Puzzle", &[], "A problem on a board of cells: a Futoshiki or a Sudoku."),
    term("Revise", &[], "To prune the values of X that have no support in Y, for an arc X → Y."),
    term("Search tree", &[], "The nodes of a search, each under the assignment that it builds on."),
    term("Seed", &[], "The number that fixes every random choice, so that they can be made again."),
    term("Set-up", &[], "The steps before the search makes its first choice."),
    term("Singleton", &[], "An unassigned variable that has one value left."),
    term("Step", &[], "One thing that a search does, such as an assignment, a prune or a backtrack. A trace holds each as an event."),
    term("Strategy", &["Strategies"], "A way to search: an inference, an ordering, and their options."),
    term("Stride", &[], "How far one click goes."),
    term("Support", &[], "A value of the other variable that goes with this value under their constraint."),
    term("Trace", &[], "The record of every step of one run of a search."),
    term("Unassigned", &[], "Said of a variable that has no value yet."),
    term("Variable", &[], "Something that needs a value, such as a cell, a region or a queen."),
    term("Whole tree", &[], "The search tree of a strategy that goes on after every solution. Luck in finding a solution early does not change it."),
    term("Wipe-out", &[], "The step at which a domain loses its last value, and so is empty."),
];

impl Term {
    /// The term that has the byte `place` of `text` in it. Of "search tree" and a word within it, the longer counts.
    pub fn at(text: &str, place: usize) -> Option<&'static Self> {
        let forms = TERMS.iter().flat_map(|term| term.forms.iter().chain([&term.name]).map(move |&form| (term, form)));
        let found = forms.filter(|&(_, form)| {
            (place.saturating_sub(form.len())..=place)
                .any(|start| end_of_word(text, start, form).is_some_and(|end| place < end))
        });
        found.max_by_key(|&(_, form)| form.len()).map(|(term, _)| term)
    }
}

/// Where `form` or its plural ends, if it stands as a whole word at `start`. Only its first letter may differ in case.
fn end_of_word(text: &str, start: usize, form: &str) -> Option<usize> {
    let (before, rest) = text.split_at_checked(start)?;
    let (first, rest) = rest.split_at_checked(1)?;
    let after = rest.strip_prefix(&form[1..])?;
    let after = after.strip_prefix('s').unwrap_or(after);
    let is_whole = !before.ends_with(char::is_alphanumeric) && !after.starts_with(char::is_alphanumeric);
    (is_whole && first.eq_ignore_ascii_case(&form[..1])).then_some(text.len() - after.len())
}
