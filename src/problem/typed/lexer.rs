//! Splits text into statements made of tokens.

use super::notation::TextNotation;
use super::pasted::after_bullet;
use crate::input::InputError;
use std::ops::Range;

/// How deep brackets may nest.
pub const DEEPEST: usize = 64;
pub const QUOTES: [(char, char); 6] = [('"', '"'), ('\'', '\''), ('“', '”'), ('‘', '’'), ('„', '“'), ('”', '”')];

/// Each way to type a symbol, longest first, and the one character that stands for it.
#[rustfmt::skip]
const SYMBOLS: [(&str, char); 51] = [
    ("...", '…'), ("..", '…'), ("…", '…'), ("->", '→'), ("=>", '→'), ("→", '→'), ("⇒", '→'), ("==", '='), ("!=", '≠'),
    ("<>", '≠'), ("≠", '≠'), ("<=", '≤'), ("≤", '≤'), (">=", '≥'), ("≥", '≥'), ("&&", '∧'), ("∧", '∧'), ("||", '∨'),
    ("∨", '∨'), ("¬", '¬'), ("∈", '∈'), ("∉", '∉'), ("=", '='), ("<", '<'), (">", '>'), ("+", '+'), ("-", '−'),
    ("−", '−'), ("–", '−'), ("**", '^'), ("^", '^'), ("*", '×'), ("×", '×'), ("·", '×'), ("⋅", '×'), ("//", '/'),
    ("/", '/'), ("%", '%'), ("|", '|'), ("(", '('), (")", ')'), ("[", '['), ("]", ']'), ("{", '{'), ("}", '}'),
    (",", ','), (":", ':'), ("⩽", '≤'), ("⩾", '≥'), ("÷", '/'), ("!", '¬'),
];

/// More ways, from papers and from what a PDF makes of them. Some start like the ones above, so they are tried first.
#[rustfmt::skip]
const PAPER_SYMBOLS: [(&str, char); 33] = [
    ("\u{338}=", '≠'), ("\u{338} =", '≠'), ("=\u{338}", '≠'), ("=/=", '≠'), ("/=", '≠'), ("\u{338}∈", '∉'),
    ("∈\u{338}", '∉'), ("/∈", '∉'), ("<->", '↔'), ("<=>", '↔'), ("↔", '↔'), ("⇔", '↔'), ("⟺", '↔'), ("==>", '→'), ("⟹", '→'),
    ("⟶", '→'), ("=<", '≤'), ("≦", '≤'), ("≧", '≥'), ("∣", '|'), ("∗", '×'), ("‐", '−'), ("‑", '−'), ("/\\", '∧'),
    ("\\/", '∨'), ("&&", '∧'), ("&", '∧'), ("~", '¬'), (". . .", '…'), ("· · ·", '…'), ("⋯", '…'), ("⟨", '('), ("⟩", ')'),
];
pub const SUPERSCRIPTS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
/// The combining stroke that turns `=` into `≠`.
const STROKE: char = '\u{338}';

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    Name,
    Number,
    /// A number with a fraction, which only a place in the picture may have.
    Decimal,
    /// The raised digits of a power.
    Superscript,
    Quoted,
    /// All that follows the word `title`.
    Title,
    Symbol(char),
}

#[derive(Clone, Copy, Debug)]
pub struct Token {
    pub kind: TokenKind,
    start: u32,
    end: u32,
}

impl Token {
    pub fn span(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

fn starts_name(letter: char) -> bool {
    letter.is_alphabetic() || letter == '_'
}

fn continues_name(letter: char) -> bool {
    // Accents typed apart from their letters, and the marks of the Indic and Thai scripts.
    letter.is_alphanumeric() || matches!(letter, '_' | '\u{300}'..='\u{36f}' | '\u{900}'..='\u{eff}')
}

pub fn is_name(text: &str) -> bool {
    text.starts_with(starts_name) && text.chars().all(continues_name)
}

/// What follows, if `text` starts with names and then `in`.
pub fn after_names_and_in(text: &str) -> Option<&str> {
    let mut rest = text;
    let mut has_name = false;
    loop {
        rest = rest.trim_start_matches(|c: char| c.is_whitespace() || c == ',' || c == '\u{feff}');
        let (word, after) = rest.split_at(rest.find(|c| !continues_name(c)).unwrap_or(rest.len()));
        if has_name && word.eq_ignore_ascii_case("in") {
            return Some(after);
        }
        if !is_name(word) {
            return if has_name { rest.strip_prefix('∈') } else { None };
        }
        rest = after;
        has_name = true;
    }
}

/// A refusal that points at a byte of the text.
pub fn fail(text: &str, at: usize, cause: impl Into<String>) -> InputError {
    let start = text[..at].rfind('\n').map_or(0, |end| end + 1);
    let line = text[start..].lines().next().unwrap_or_default();
    let column = text[start..at].chars().count();
    InputError::at(text[..start].matches('\n').count() + 1, cause).marking(line, column).at_column(column + 1)
}

struct Lexer<'a> {
    text: &'a str,
    at: usize,
    statements: Vec<Vec<Token>>,
    tokens: Vec<Token>,
    /// Where each open bracket is.
    brackets: Vec<usize>,
    /// After an operator or a comma, a statement goes on over a line end.
    wants_operand: bool,
    /// Whether a variable or a value is called `title`.
    title_is_a_name: bool,
    /// Whether only spaces have come since the last line end.
    is_at_line_start: bool,
    notation: TextNotation,
}

/// The tokens of each statement.
pub fn statements(text: &str, notation: TextNotation) -> Result<Vec<Vec<Token>>, InputError> {
    let mut lexer = Lexer {
        text,
        at: 0,
        statements: Vec::new(),
        tokens: Vec::new(),
        brackets: Vec::new(),
        wants_operand: true,
        title_is_a_name: false,
        is_at_line_start: true,
        notation,
    };
    while let Some(next) = lexer.rest().chars().next() {
        lexer.advance(next)?;
    }
    lexer.end_statement()?;
    Ok(lexer.statements)
}

impl<'a> Lexer<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn length_of(&self, belongs: impl Fn(char) -> bool) -> usize {
        self.rest().find(|c| !belongs(c)).unwrap_or(self.rest().len())
    }

    fn push(&mut self, kind: TokenKind, length: usize, wants_operand: bool) {
        self.tokens.push(Token { kind, start: self.at as u32, end: (self.at + length) as u32 });
        self.at += length;
        self.wants_operand = wants_operand;
    }

    fn end_statement(&mut self) -> Result<(), InputError> {
        if let Some(&open) = self.brackets.first() {
            return Err(fail(self.text, open, "this bracket is never closed"));
        }
        if !self.tokens.is_empty() {
            self.statements.push(std::mem::take(&mut self.tokens));
        }
        self.wants_operand = true;
        Ok(())
    }

    /// A line that goes on with an expression may start with a minus, but the next item of a list may not.
    fn may_have_a_bullet(&self) -> bool {
        let ends_an_item = |token: &Token| {
            matches!(token.kind, TokenKind::Symbol(',' | ':' | '∧' | '∨'))
                || ["and", "or"].contains(&&self.text[token.span()])
        };
        self.notation.is_current() && self.brackets.is_empty() && self.tokens.last().is_none_or(ends_an_item)
    }

    fn is_at_a_full_stop(&self) -> bool {
        let ends_a_sentence =
            |after: &str| after.chars().next().is_none_or(char::is_whitespace) && !after.starts_with(" .");
        !self.wants_operand && self.brackets.is_empty() && self.rest().strip_prefix('.').is_some_and(ends_a_sentence)
    }

    /// LaTeX's `≠` is copied from many a PDF as `6=`.
    fn is_at_a_copied_not_equal(&self) -> bool {
        self.notation.is_current() && !self.wants_operand && self.rest().starts_with("6= ") && !self.tokens.is_empty()
    }

    fn advance(&mut self, next: char) -> Result<(), InputError> {
        let is_space = next.is_whitespace() || matches!(next, '\u{feff}' | '\u{200b}' | '\u{1a}');
        let starts_a_line = self.is_at_line_start && !is_space;
        self.is_at_line_start = next == '\n' || self.is_at_line_start && is_space;
        if starts_a_line && self.may_have_a_bullet() {
            if let Some(rest) = after_bullet(self.rest()) {
                self.at = self.text.len() - rest.len();
                return Ok(());
            }
            if self.rest().starts_with("− ") {
                return Err(fail(
                    self.text,
                    self.at,
                    "this may be a bullet or a minus: delete it, or the space after it",
                ));
            }
        }
        match next {
            '#' => self.at += self.length_of(|c| c != '\n'),
            // A problem copied from a course page often brings its code fence along.
            '`' if self.rest().starts_with("```") => self.at += self.length_of(|c| c != '\n'),
            ';' | '\n' => {
                if next == ';' || self.brackets.is_empty() && !self.wants_operand {
                    self.end_statement()?;
                }
                self.at += 1;
            }
            _ if is_space => self.at += next.len_utf8(),
            '.' if self.is_at_a_full_stop() => {
                self.end_statement()?;
                self.at += 1;
            }
            '6' if self.is_at_a_copied_not_equal() => self.push(TokenKind::Symbol('≠'), "6=".len(), true),
            _ if SUPERSCRIPTS.contains(&next) => {
                self.push(TokenKind::Superscript, self.length_of(|c| SUPERSCRIPTS.contains(&c)), false)
            }
            _ if starts_name(next) => self.name(),
            '0'..='9' => self.number(),
            _ if let Some(&(open, close)) = QUOTES.iter().find(|&&(open, _)| open == next) => {
                self.quoted(open, close)?
            }
            _ => self.symbol(next)?,
        }
        Ok(())
    }

    fn length_of_name(&self) -> usize {
        let ends_a_name = |c| self.notation.is_current() && (c == STROKE || SUPERSCRIPTS.contains(&c));
        self.length_of(|c| continues_name(c) && !ends_a_name(c))
    }

    fn name(&mut self) {
        let length = self.length_of_name();
        let is = |keyword: &str| self.rest()[..length].eq_ignore_ascii_case(keyword);
        if is("title") {
            if self.tokens.is_empty() && self.starts_a_title(length) {
                let end = self.length_of(|c| c != '\n' && c != ';');
                return self.push(TokenKind::Title, self.rest()[..end].trim_end().len(), false);
            }
            self.title_is_a_name = true;
        }
        let is = |keyword: &str| self.rest()[..length].eq_ignore_ascii_case(keyword);
        let is_infix = ["and", "or", "in", "mod"].into_iter().any(is)
            || self.notation.is_current() && ["then", "implies", "iff"].into_iter().any(is);
        // In `if A = 1, then`, a comma stands before the word. In a declaration, it would be a value.
        let ends_a_premise = is("then")
            && self.notation.is_current()
            && self.tokens.iter().take(3).any(|token| self.text[token.span()].eq_ignore_ascii_case("if"));
        let is_operator = is("not") || ends_a_premise || !self.wants_operand && is_infix;
        self.push(TokenKind::Name, length, is_operator);
    }

    /// `Title in {a, b}` declares, and `title Exams in June` does not.
    fn starts_a_title(&self, length: usize) -> bool {
        let statement = &self.rest()[..self.length_of(|c| !matches!(c, '\n' | ';' | '#'))];
        let after = statement[length..].trim_start();
        let is_a_set = |set: &str| {
            set.trim_start().starts_with(['{', '['])
                || set.contains("..")
                || after.starts_with("in ") && set.contains(',')
        };
        let declares = after.starts_with(',') || after_names_and_in(statement).is_some_and(is_a_set);
        let has_operator = SYMBOLS.iter().any(|(typed, _)| after.starts_with(typed))
            || ["in ", "not in "].iter().any(|word| after.starts_with(word));
        !(declares || self.title_is_a_name && has_operator)
    }

    fn number(&mut self) {
        let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
        let whole = digits(self.rest());
        if self.notation.is_current() && self.rest()[whole..].starts_with(char::is_alphabetic) {
            return self.push(TokenKind::Name, self.length_of_name(), false);
        }
        match self.rest()[whole..].strip_prefix('.').map(digits) {
            Some(fraction @ 1..) => self.push(TokenKind::Decimal, whole + 1 + fraction, false),
            _ => self.push(TokenKind::Number, whole, false),
        }
    }

    fn quoted(&mut self, open: char, close: char) -> Result<(), InputError> {
        let inner = &self.rest()[open.len_utf8()..];
        match inner.find([close, '\n']).filter(|&end| inner[end..].starts_with(close)) {
            Some(end) => self.push(TokenKind::Quoted, open.len_utf8() + end + close.len_utf8(), false),
            None => return Err(fail(self.text, self.at, "this quote is never closed")),
        }
        Ok(())
    }

    fn symbol(&mut self, next: char) -> Result<(), InputError> {
        let mut symbols = PAPER_SYMBOLS.iter().chain(&SYMBOLS);
        let Some(&(typed, symbol)) = symbols.find(|(typed, _)| self.rest().starts_with(typed)) else {
            let hint = match next {
                '.' => ": a range is written 1..4",
                '⊕' => ": for exactly one of P and Q, write P != Q",
                '\u{fffd}' => ": save the file as UTF-8",
                _ => "",
            };
            return Err(fail(self.text, self.at, format!("{next} has no meaning here{hint}")));
        };
        match symbol {
            '(' | '[' | '{' if self.brackets.len() == DEEPEST => {
                return Err(fail(self.text, self.at, format!("brackets nest at most {DEEPEST} deep")));
            }
            '(' | '[' | '{' => self.brackets.push(self.at),
            ')' | ']' | '}' if self.brackets.is_empty() => {
                return Err(fail(self.text, self.at, "this bracket closes nothing"));
            }
            ')' | ']' | '}' => {
                self.brackets.pop();
            }
            _ => {}
        }
        let wants_operand = if symbol == '|' { self.wants_operand } else { !matches!(symbol, ')' | ']' | '}') };
        self.push(TokenKind::Symbol(symbol), typed.len(), wants_operand);
        Ok(())
    }
}

/// Whether the text has the dots of a range, in any of their spellings.
pub fn has_dots(text: &str) -> bool {
    SYMBOLS.iter().chain(&PAPER_SYMBOLS).any(|&(spelling, symbol)| symbol == '…' && text.contains(spelling))
}
