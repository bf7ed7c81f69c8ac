//! A reader's place among the tokens of one statement.

use super::lexer::{SUPERSCRIPTS, Token, TokenKind, fail};
use super::notation::TextNotation;
use crate::input::{InputError, printable};
use std::ops::Range;

pub type Parsed<T> = Result<T, InputError>;

/// The word that may be typed in place of a symbol.
fn keyword_for(symbol: char) -> Option<&'static str> {
    match symbol {
        '∧' => Some("and"),
        '∨' => Some("or"),
        '¬' => Some("not"),
        '∈' => Some("in"),
        '%' => Some("mod"),
        '→' => Some("implies"),
        '↔' => Some("iff"),
        _ => None,
    }
}

#[derive(Clone, Copy)]
pub struct Tokens<'a> {
    pub source: &'a str,
    /// The tokens of the whole statement, of which there is at least one.
    pub all: &'a [Token],
    pub at: usize,
    pub notation: TextNotation,
}

impl<'a> Tokens<'a> {
    pub fn new(source: &'a str, all: &'a [Token], notation: TextNotation) -> Self {
        Self { source, all, at: 0, notation }
    }

    /// Some of the tokens, as a statement of their own.
    pub fn part(self, range: Range<usize>) -> Self {
        Self::new(self.source, &self.all[range], self.notation)
    }

    pub fn ahead(self, count: usize) -> Self {
        Self { at: self.at + count, ..self }
    }

    /// The token before this one. Before the first, there is as little as after the last.
    pub fn behind(self) -> Self {
        Self { at: self.at.checked_sub(1).unwrap_or(self.all.len()), ..self }
    }

    /// This token, and each after it.
    pub fn each(self) -> impl Iterator<Item = Self> {
        (self.at..self.all.len()).map(move |at| Self { at, ..self })
    }

    /// The same without the brackets that open from here on, and without what they hold.
    pub fn outside_brackets(self) -> impl Iterator<Item = Self> {
        let mut depth = 0_usize;
        self.each().filter(move |at| {
            let is_outside = depth == 0;
            match at.kind() {
                Some(TokenKind::Symbol('(' | '[' | '{')) => depth += 1,
                Some(TokenKind::Symbol(')' | ']' | '}')) => depth = depth.saturating_sub(1),
                _ => {}
            }
            is_outside
        })
    }

    /// The runs of tokens that the commas outside brackets part. None is empty.
    pub fn between_commas(self) -> Vec<Self> {
        let commas: Vec<usize> = self.outside_brackets().filter(|at| at.is(',')).map(|at| at.at).collect();
        self.between(&commas)
    }

    /// The runs of tokens between the tokens at these places. None is empty.
    pub fn between(self, places: &[usize]) -> Vec<Self> {
        let starts = [self.at].into_iter().chain(places.iter().map(|place| place + 1));
        let ends = places.iter().copied().chain([self.all.len()]);
        starts.zip(ends).filter(|(start, end)| start < end).map(|(start, end)| self.part(start..end)).collect()
    }

    /// The place of this token in a statement of which these tokens are a part.
    pub fn place_in(self, whole: Self) -> usize {
        whole.all.partition_point(|token| token.span().start < self.offset())
    }

    /// The place of the first token from here on that cannot be in a list of names.
    pub fn end_of_names(self) -> usize {
        self.at + self.each().take_while(|at| at.name().is_some() || at.is(',') || at.is('…')).count()
    }

    pub fn opens_a_bracket(self) -> bool {
        matches!(self.kind(), Some(TokenKind::Symbol('(' | '[' | '{')))
    }

    pub fn is_word_or_number(self) -> bool {
        matches!(self.kind(), Some(TokenKind::Name | TokenKind::Number))
    }

    pub fn starts_an_operand(self) -> bool {
        self.is_word_or_number() || self.is('(') || self.is('|') || self.is('¬')
    }

    /// Whether no space stands before this token.
    pub fn touches_the_last(self) -> bool {
        self.at > 0 && !self.is_done() && self.all[self.at - 1].span().end == self.offset()
    }

    /// Whether this is a comma like the one in `1,000`.
    pub fn may_part_thousands(self) -> bool {
        let digits = |at: Self| if at.kind() == Some(TokenKind::Number) { at.text().len() } else { 0 };
        let is_tight = self.touches_the_last() && self.ahead(1).touches_the_last();
        self.is(',') && is_tight && (1..=3).contains(&digits(self.behind())) && digits(self.ahead(1)) == 3
    }

    /// Where in the text the next token starts, or the last one ends.
    pub fn offset(self) -> usize {
        self.all.get(self.at).map_or(self.span().end, |token| token.span().start)
    }

    pub fn kind(self) -> Option<TokenKind> {
        self.all.get(self.at).map(|token| token.kind)
    }

    pub fn is_done(self) -> bool {
        self.kind().is_none()
    }

    pub fn text(self) -> &'a str {
        self.all.get(self.at).map_or("", |token| &self.source[token.span()])
    }

    /// What stands between the quotes.
    pub fn unquoted(self) -> String {
        let mut inner = self.text().chars();
        inner.next();
        inner.next_back();
        printable(inner.as_str())
    }

    pub fn name(self) -> Option<&'a str> {
        if self.kind() == Some(TokenKind::Name) { Some(self.text()) } else { None }
    }

    pub fn is_keyword(self, keyword: &str) -> bool {
        self.name().is_some_and(|name| name.eq_ignore_ascii_case(keyword))
    }

    /// Whether the next token is this symbol, or its word.
    pub fn is(self, symbol: char) -> bool {
        self.kind() == Some(TokenKind::Symbol(symbol))
            || keyword_for(symbol).is_some_and(|keyword| self.is_keyword(keyword))
    }

    /// Moves past the next token if it is this symbol, and says whether it was.
    pub fn eat(&mut self, symbol: char) -> bool {
        let found = self.is(symbol);
        if found {
            self.at += 1;
        }
        found
    }

    pub fn eat_keyword(&mut self, keyword: &str) -> bool {
        let found = self.is_keyword(keyword);
        if found {
            self.at += 1;
        }
        found
    }

    pub fn expect(&mut self, symbol: char) -> Parsed<()> {
        if self.eat(symbol) { Ok(()) } else { Err(self.expected(&symbol.to_string())) }
    }

    /// Points at the next token, or just past the last.
    pub fn fail(self, cause: impl Into<String>) -> InputError {
        fail(self.source, self.offset(), cause)
    }

    pub fn expected(self, what: &str) -> InputError {
        if self.is_done() {
            return self.fail(format!("the statement ends where {what} should come"));
        }
        let found: String = self.text().chars().take(40).collect();
        self.fail(format!("expected {what}, not {found}"))
    }

    pub fn finish(self) -> Parsed<()> {
        match self.kind() {
            None => Ok(()),
            Some(TokenKind::Symbol(',')) if self.may_part_thousands() => {
                Err(self.fail("write thousands with no comma, as in 1000"))
            }
            Some(TokenKind::Symbol(',')) => {
                Err(self.fail("a comma stands between whole statements: write each in full, as in A != B, A != C"))
            }
            _ => Err(self.expected("an operator or the end of the statement")),
        }
    }

    /// A whole number, with any minus before it.
    pub fn number(&mut self) -> Parsed<i64> {
        let sign = if self.eat('−') { "-" } else { "" };
        match self.kind() {
            Some(TokenKind::Number) => {}
            Some(TokenKind::Decimal) => {
                return Err(self.fail("values are whole numbers: scale them up, or put this in quotes"));
            }
            _ => return Err(self.expected("a whole number")),
        }
        let digits = self.text();
        if self.ahead(1).name().is_some() && self.ahead(1).touches_the_last() {
            return Err(self.fail("a name touches this number: put * between them, or both in quotes"));
        }
        let number = format!("{sign}{digits}").parse().map_err(|_| self.fail("this number does not fit in 64 bits"))?;
        self.at += 1;
        Ok(number)
    }

    /// The number that raised digits spell.
    pub fn superscript(&mut self) -> Parsed<i64> {
        let digits = self.text().chars().filter_map(|raised| SUPERSCRIPTS.iter().position(|&digit| digit == raised));
        let number =
            crate::words::join(digits, "").parse().map_err(|_| self.fail("this number does not fit in 64 bits"))?;
        self.at += 1;
        Ok(number)
    }

    /// Where the whole statement is in the text.
    pub fn span(self) -> Range<usize> {
        self.all[0].span().start..self.all[self.all.len() - 1].span().end
    }

    fn joined(self, spell: impl Fn(Token) -> String) -> String {
        let mut line = String::new();
        for (index, &token) in self.all.iter().enumerate() {
            if index > 0 && self.all[index - 1].span().end < token.span().start {
                line.push(' ');
            }
            line += &spell(token);
        }
        line
    }

    /// The statement as typed, on one line and without comments.
    pub fn line(self) -> String {
        let line = self.joined(|token| printable(&self.source[token.span()]));
        // At the start of a line, a minus and a space would be a bullet.
        let has_a_loose_minus = self.is('−') && !self.ahead(1).touches_the_last();
        if has_a_loose_minus { line.replacen(' ', "", 1) } else { line }
    }

    /// The statement as a book would set it.
    pub fn typeset(self) -> String {
        let spell = |token: Token| match token.kind {
            TokenKind::Symbol('∉') => " not in ".to_owned(),
            TokenKind::Symbol('…') => "..".to_owned(),
            TokenKind::Symbol(symbol @ ('∧' | '∨' | '¬' | '∈')) => {
                format!(" {} ", keyword_for(symbol).unwrap_or_default())
            }
            TokenKind::Symbol(symbol) => symbol.to_string(),
            _ => printable(&self.source[token.span()]),
        };
        crate::words::join(self.joined(spell).split_whitespace(), " ")
    }
}
