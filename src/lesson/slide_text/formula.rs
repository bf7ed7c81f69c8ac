//! Raised and lowered letters, whether typed as such or in the simplest of TeX's notation.

use super::{Script, Span, Style};
use std::iter::Peekable;
use std::str::Chars;

/// Unicode's raised and lowered letters, each with the ordinary letters that they stand for, in the same order.
const SCRIPTS: [(Script, &str, &str); 2] = [
    (Script::Raised, "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻ", "0123456789+−=()abcdefghijklmnoprstuvwxyz"),
    (Script::Lowered, "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ", "0123456789+−=()aehijklmnoprstuvx"),
];

/// A formula of at most so many characters is kept on one line.
const LONGEST_UNBROKEN: usize = 24;
/// Braces that are nested more deeply than this are shown as they were typed.
const DEEPEST: usize = 16;

/// The sign that a command stands for. These are the signs that the bundled fonts have.
fn sign(command: &str) -> Option<&str> {
    Some(match command {
        "le" | "leq" => "≤",
        "ge" | "geq" => "≥",
        "ne" | "neq" => "≠",
        "approx" => "≈",
        "times" => "×",
        "cdot" => "·",
        "pm" => "±",
        "dots" | "ldots" | "cdots" => "…",
        "to" | "rightarrow" => "→",
        "gets" | "leftarrow" => "←",
        "leftrightarrow" => "↔",
        "implies" | "Rightarrow" => "⇒",
        "in" => "∈",
        "notin" => "∉",
        "emptyset" | "varnothing" => "∅",
        "land" | "wedge" => "∧",
        "lor" | "vee" => "∨",
        "neg" | "lnot" => "¬",
        "infty" => "∞",
        "mid" => "|",
        "sum" | "Sigma" => "Σ",
        "prod" | "Pi" => "Π",
        "Theta" => "Θ",
        "Omega" => "Ω",
        "Delta" => "Δ",
        "alpha" => "α",
        "beta" => "β",
        "delta" => "δ",
        "epsilon" => "ε",
        "lambda" => "λ",
        "pi" => "π",
        "," | ";" | " " | "quad" => " ",
        "left" | "right" | "text" | "mathrm" | "mathit" | "mathcal" => "",
        "log" | "ln" | "min" | "max" | "{" | "}" | "_" | "^" | "$" | "%" | "&" | "#" => command,
        _ => return None,
    })
}

pub fn add_text(spans: &mut Vec<Span>, text: &str, style: Style) {
    for letter in text.chars() {
        add_letter(spans, letter, style);
    }
}

fn add_letter(spans: &mut Vec<Span>, typed: char, style: Style) {
    let in_a_script = SCRIPTS.iter().find_map(|(script, special, ordinary)| {
        let (_, letter) = special.chars().zip(ordinary.chars()).find(|pair| pair.0 == typed)?;
        Some((letter, Style { script: *script, ..style }))
    });
    let (letter, style) = in_a_script.unwrap_or((typed, style));
    match spans.last_mut() {
        Some(last) if last.style == style => last.text.push(letter),
        _ => spans.push(Span { text: letter.into(), style }),
    }
}

/// Adds what stood between two `$`. A command that is not known is shown as it was typed.
pub fn add_formula(spans: &mut Vec<Span>, source: &str, style: Style) {
    let mut formula = Formula { rest: source.trim().chars().peekable(), spans: Vec::new() };
    while formula.rest.peek().is_some() {
        formula.read_one(style, 0);
    }
    let length: usize = formula.spans.iter().map(|span| span.text.chars().count()).sum();
    for span in formula.spans {
        let text = if length <= LONGEST_UNBROKEN { span.text.replace(' ', "\u{a0}") } else { span.text };
        add_text(spans, &text, span.style);
    }
}

struct Formula<'a> {
    rest: Peekable<Chars<'a>>,
    spans: Vec<Span>,
}

impl Formula<'_> {
    /// Reads a letter, a command, or a group in braces.
    fn read_one(&mut self, style: Style, depth: usize) {
        let Some(letter) = self.rest.next() else { return };
        match letter {
            _ if depth > DEEPEST => add_letter(&mut self.spans, letter, style),
            '{' => {
                while self.rest.peek().is_some_and(|&next| next != '}') {
                    self.read_one(style, depth + 1);
                }
                self.rest.next();
            }
            // There is only one level of each script, so a script within a script keeps its sign.
            '^' | '_' if style.script != Script::Level => {
                add_letter(&mut self.spans, letter, style);
                self.read_operand(style, depth);
            }
            '^' => self.read_one(Style { script: Script::Raised, ..style }, depth + 1),
            '_' => self.read_one(Style { script: Script::Lowered, ..style }, depth + 1),
            '\\' => self.read_command(style, depth),
            '-' => add_letter(&mut self.spans, '−', style),
            '\n' | '~' => add_letter(&mut self.spans, ' ', style),
            _ => add_letter(&mut self.spans, letter, style),
        }
    }

    /// Reads as `read_one` does, and puts brackets around anything longer than a letter.
    fn read_operand(&mut self, style: Style, depth: usize) {
        let before = std::mem::take(&mut self.spans);
        self.read_one(style, depth + 1);
        let operand = std::mem::replace(&mut self.spans, before);
        let needs_brackets = operand.iter().flat_map(|span| span.text.chars()).count() > 1;
        if needs_brackets {
            add_letter(&mut self.spans, '(', style);
        }
        self.spans.extend(operand);
        if needs_brackets {
            add_letter(&mut self.spans, ')', style);
        }
    }

    fn read_command(&mut self, style: Style, depth: usize) {
        let mut name: String = std::iter::from_fn(|| self.rest.next_if(char::is_ascii_alphabetic)).collect();
        if name.is_empty() {
            name.extend(self.rest.next());
        }
        if name == "frac" {
            self.read_operand(style, depth);
            add_letter(&mut self.spans, '/', style);
            self.read_operand(style, depth);
        } else if let Some(sign) = sign(&name) {
            add_text(&mut self.spans, sign, style);
        } else {
            add_text(&mut self.spans, &format!("\\{name}"), style);
            if self.rest.peek() == Some(&'{') {
                add_letter(&mut self.spans, '{', style);
                self.read_one(style, depth + 1);
                add_letter(&mut self.spans, '}', style);
            }
        }
    }
}
