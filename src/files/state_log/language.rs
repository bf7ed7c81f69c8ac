//! Tells a student whose print cannot be read what to print instead, in the language that the print seems to be from.

use crate::input::InputError;

/// `text` is the print, or its start.
pub fn unreadable(line: usize, text: &str, cause: impl std::fmt::Display) -> InputError {
    let is_python = ["'", "None", "True", "False", " at 0x", ": ", "array("].iter().any(|sign| text.contains(sign));
    let is_java = ["@", "null", "="].iter().any(|sign| text.contains(sign));
    let is_cpp = text.contains("0x") || !text.contains(['[', '{', '(']);
    let instead = match (is_python, is_java, is_cpp) {
        (false, true, _) => {
            "System.out.println(\"state \" + assignment + \" \" + domains); with a Map from each name to its value and \
             a Map from each name to a List of values, or with Arrays.deepToString(...) around each array"
        }
        (false, false, true) => {
            "std::cout << \"state {\"; for (auto& [name, value] : assignment) std::cout << name << \": \" << value << \
             \", \"; std::cout << \"}\\n\";"
        }
        _ => {
            "print(\"state\", assignment, domains) with a dict from each name to its value and a dict from each name \
             to a list of values. For objects, that is like {v.name: list(v.domain) for v in variables}"
        }
    };
    InputError::at(line, format!("this state cannot be read for certain: {cause}. Write instead: {instead}"))
}
