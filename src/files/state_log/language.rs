//! Tells a student whose print cannot be read what to print instead, in the language that the print seems to be from.

use crate::input::InputError;
use std::fmt::Display;

const PYTHON: &str = "print(\"state\", assignment, domains) with a dict from each name to its value and a dict from each \
                      name to a list of values. For objects, that is like {v.name: list(v.domain) for v in variables}";
const JAVA: &str = "System.out.println(\"state \" + assignment + \" \" + domains); with a Map from each name to its value \
                    and a Map from each name to a List of values, or with Arrays.deepToString(...) around each array";
const CPP: &str = "std::cout << \"state {\"; for (auto& [name, value] : assignment) std::cout << name << \": \" << value \
                   << \", \"; std::cout << \"}\\n\";";

/// `text` is the print, or its start.
pub fn unreadable(line: usize, text: &str, cause: impl Display) -> InputError {
    let is_python = ["'", "None", "True", "False", " at 0x", "array("].iter().any(|sign| text.contains(sign));
    let is_java = ["@", "null", "="].iter().any(|sign| text.contains(sign));
    let is_cpp = text.contains("0x") || !text.contains(['[', '{', '(']);
    let instead = if is_python {
        PYTHON.to_owned()
    } else if is_java && !text.contains(": ") {
        JAVA.to_owned()
    } else if is_cpp {
        CPP.to_owned()
    } else {
        // Lists of numbers look the same in every language.
        format!("in Python, {PYTHON}. In Java, {JAVA}. In C++, {CPP}")
    };
    with_advice(line, cause, format!("Write instead: {instead}"))
}

/// For an array of queens that starts as all 0, which looks the same in every language.
pub fn ambiguous_zero(line: usize) -> InputError {
    with_advice(
        line,
        "0 seems to stand both for a row and for a queen that is not placed",
        "Print only the n queens that are placed: queens[:n] in Python, Arrays.toString(Arrays.copyOf(queens, n)) in \
         Java, or std::vector<int>(&queens[0], &queens[0] + n) in C++",
    )
}

fn with_advice(line: usize, cause: impl Display, advice: impl Display) -> InputError {
    InputError::at(line, format!("this state cannot be read for certain: {cause}. {advice}"))
}
