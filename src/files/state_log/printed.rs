//! Parses values as Python, numpy, JSON, Java and C++ print them, knowing nothing of the problem.

use crate::words::join;
use std::fmt;

pub const DEEPEST: usize = 16;
/// No domain is this long, so a longer `range` is refused before it is spelled out.
const LONGEST_RANGE: i64 = 64;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Printed {
    Null,
    Bool(bool),
    Number(i64),
    /// A quoted string, or a bare word.
    Text(String),
    Items(Brackets, Vec<Printed>),
    Map(Vec<(Printed, Printed)>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Brackets {
    Square,
    Round,
    Curly,
}

impl Printed {
    pub fn is_container(&self) -> bool {
        matches!(self, Self::Items(..) | Self::Map(_))
    }

    pub fn items(&self) -> Option<&[Self]> {
        if let Self::Items(_, items) = self { Some(items) } else { None }
    }

    /// The number that it is, in quotes or not.
    pub fn number(&self) -> Option<i64> {
        match self {
            Self::Number(number) => Some(*number),
            Self::Text(text) => text.trim().parse().ok(),
            _ => None,
        }
    }
}

impl fmt::Display for Printed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Null => f.write_str("None"),
            Self::Bool(true) => f.write_str("True"),
            Self::Bool(false) => f.write_str("False"),
            Self::Number(number) => number.fmt(f),
            Self::Text(text) => f.write_str(text),
            Self::Items(Brackets::Round, items) => write!(f, "({})", join(items, ", ")),
            Self::Items(Brackets::Square, items) => write!(f, "[{}]", join(items, ", ")),
            Self::Items(Brackets::Curly, items) => write!(f, "{{{}}}", join(items, ", ")),
            Self::Map(pairs) => {
                write!(f, "{{{}}}", join(pairs.iter().map(|(key, value)| format!("{key}: {value}")), ", "))
            }
        }
    }
}

/// Why a print cannot be parsed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Garble {
    Address,
    /// It has `...` in the place of some items.
    Abridged,
    TooDeep,
    Unclosed,
    Unexpected(char),
    /// Some items of one container have keys, and others do not.
    Mixed,
    /// An object of this class, whose fields could mean several things.
    Object(String),
}

impl fmt::Display for Garble {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Address => f.write_str("it shows an object's address, and not what the object holds"),
            Self::Abridged => f.write_str("it has \"...\" in the place of some values"),
            Self::TooDeep => write!(f, "its brackets are nested more than {DEEPEST} deep"),
            Self::Unclosed => f.write_str("a bracket or a quote is never closed"),
            Self::Unexpected(symbol) => write!(f, "it has a stray \"{symbol}\""),
            Self::Mixed => f.write_str("only some of its items have a name"),
            Self::Object(class) => write!(f, "it is not certain what a {class:.40} holds"),
        }
    }
}

/// An item of a container, with its key if it has one.
type Item = (Option<Printed>, Printed);

/// The values that follow the word `state`.
pub fn parse(text: &str) -> Result<Vec<Printed>, Garble> {
    let items = Parser { rest: text, depth: 0 }.items(None)?;
    // As in `assignment={...} domains={...}`.
    let has_labels = items.len() <= 2 && items.iter().all(|(_, value)| value.is_container() || *value == Printed::Null);
    if !has_labels && items.iter().any(|(key, _)| key.is_some()) {
        return Ok(vec![container(Brackets::Curly, items)?]);
    }
    let mut values: Vec<Printed> = items.into_iter().map(|(_, value)| value).collect();
    // A loop in C++ prints its items with no brackets around them.
    let scalars = values.iter().take_while(|value| !value.is_container()).count();
    if scalars > 2 || scalars == 2 && values[0].number().is_some() {
        let list = Printed::Items(Brackets::Square, values.drain(..scalars).collect());
        values.insert(0, list);
    }
    if values.len() > 2 && scalars > 0 {
        let list = Printed::Items(Brackets::Square, values.drain(1..).collect());
        values.push(list);
    }
    // An agenda's entry is often one tuple of the two.
    if let [Printed::Items(_, both)] = &values[..]
        && let [first, second] = &both[..]
        && [first, second].iter().any(|value| matches!(value, Printed::Map(_)))
    {
        return Ok(both.clone());
    }
    Ok(values)
}

fn container(brackets: Brackets, items: Vec<Item>) -> Result<Printed, Garble> {
    if items.iter().all(|(key, _)| key.is_none()) {
        return Ok(Printed::Items(brackets, items.into_iter().map(|(_, value)| value).collect()));
    }
    let pairs: Option<Vec<_>> = items.into_iter().map(|(key, value)| Some((key?, value))).collect();
    pairs.map(Printed::Map).ok_or(Garble::Mixed)
}

struct Parser<'a> {
    rest: &'a str,
    depth: usize,
}

impl Parser<'_> {
    fn eat(&mut self, start: &str) -> bool {
        let rest = self.rest.strip_prefix(start);
        self.rest = rest.unwrap_or(self.rest);
        rest.is_some()
    }

    /// The items up to `close`, or up to the end of the text.
    fn items(&mut self, close: Option<char>) -> Result<Vec<Item>, Garble> {
        self.depth += 1;
        if self.depth > DEEPEST + 1 {
            return Err(Garble::TooDeep);
        }
        let mut items = Vec::new();
        loop {
            self.rest = self.rest.trim_start_matches(|symbol: char| symbol.is_whitespace() || is_separator(symbol));
            if self.rest.chars().next() == close {
                self.rest = &self.rest[close.map_or(0, char::len_utf8)..];
                self.depth -= 1;
                return Ok(items);
            }
            let first = self.value()?;
            self.rest = self.rest.trim_start();
            if self.eat(":") || self.eat("=>") || self.eat("=") || self.eat("->") {
                self.rest = self.rest.trim_start();
                // Java prints an empty string as nothing at all.
                let value =
                    if self.rest.starts_with([',', '}']) { Printed::Text(String::new()) } else { self.value()? };
                items.push((Some(first), value));
            } else {
                items.push((None, first));
            }
        }
    }

    fn bracketed(&mut self, brackets: Brackets, close: char) -> Result<Printed, Garble> {
        self.rest = &self.rest[1..];
        container(brackets, self.items(Some(close))?)
    }

    fn value(&mut self) -> Result<Printed, Garble> {
        match self.rest.chars().next().ok_or(Garble::Unclosed)? {
            '[' if is_java_array(self.rest) => Err(Garble::Address),
            '[' => self.bracketed(Brackets::Square, ']'),
            '(' => self.bracketed(Brackets::Round, ')'),
            '{' => self.bracketed(Brackets::Curly, '}'),
            quote @ ('\'' | '"') => {
                let (text, rest) = self.rest[1..].split_once(quote).ok_or(Garble::Unclosed)?;
                self.rest = rest;
                Ok(Printed::Text(text.to_owned()))
            }
            '<' => self.angled(),
            symbol if ends_a_word(symbol) => Err(Garble::Unexpected(symbol)),
            _ => self.word(),
        }
    }

    /// Python puts an enum's member, and any object with no `repr`, in angle brackets.
    fn angled(&mut self) -> Result<Printed, Garble> {
        let (inside, rest) = self.rest[1..].split_once('>').ok_or(Garble::Unclosed)?;
        self.rest = rest;
        match inside.split_once(": ") {
            _ if inside.contains(" at 0x") => Err(Garble::Address),
            Some((member, _)) if member.contains('.') => Ok(Printed::Text(member.to_owned())),
            _ => Err(Garble::Object(format!("<{inside}>"))),
        }
    }

    fn word(&mut self) -> Result<Printed, Garble> {
        let mut end = self.rest.find(ends_a_word).unwrap_or(self.rest.len());
        if end > 1 && self.rest[..end].ends_with('-') && self.rest[end..].starts_with('>') {
            end -= 1;
        }
        let (word, rest) = self.rest.split_at(end);
        self.rest = rest;
        if let Ok(number) = word.parse()
            && (word.len() == 1 || !word.starts_with('0'))
        {
            return Ok(Printed::Number(number));
        }
        let is_name = word.starts_with(char::is_alphabetic);
        match word {
            "None" | "null" | "nil" | "nullptr" | "NULL" | "undefined" | "nan" | "Optional.empty" => Ok(Printed::Null),
            "True" | "true" | "np.True_" => Ok(Printed::Bool(true)),
            "False" | "false" | "np.False_" => Ok(Printed::Bool(false)),
            "..." => Err(Garble::Abridged),
            _ if word.contains('@') || word.starts_with("0x") => Err(Garble::Address),
            // Python 2 marks its strings so.
            "u" | "b" if rest.starts_with(['\'', '"']) => self.value(),
            _ if is_name && rest.starts_with('(') => self.call(word, ')'),
            _ if is_name && rest.starts_with('[') => self.call(word, ']'),
            _ if is_name && rest.starts_with('{') => self.call(word, '}'),
            _ => {
                // numpy prints a whole float as `3.0`, and in an array as `3.`.
                let whole = word.strip_suffix(".0").or(word.strip_suffix('.')).and_then(|digits| digits.parse().ok());
                Ok(whole.map_or_else(|| Printed::Text(word.to_owned()), Printed::Number))
            }
        }
    }

    /// What a class's name is wrapped around, as in `deque([1, 2])`, `np.int64(3)` or `Cell(row=0, col=1)`.
    fn call(&mut self, class: &str, close: char) -> Result<Printed, Garble> {
        self.rest = &self.rest[1..];
        if class == "defaultdict" {
            // The first argument is the factory, which may well be an address.
            self.rest = &self.rest[self.rest.find('{').ok_or(Garble::Unclosed)?..];
        }
        let unknown = || Garble::Object(class.to_owned());
        let mut arguments = Vec::new();
        for (key, value) in self.items(Some(close))? {
            match key.map(|key| key.to_string().to_lowercase()).as_deref() {
                Some("dtype" | "maxlen" | "shape") => {}
                None | Some("name" | "value" | "values" | "domain" | "domains" | "assignment") => arguments.push(value),
                Some("row" | "r" | "i") if arguments.is_empty() => arguments.push(value),
                Some("column" | "col" | "c" | "j") if arguments.len() == 1 => arguments.push(value),
                Some(_) => return Err(unknown()),
            }
        }
        match (class, &arguments[..]) {
            ("range", &[Printed::Number(start), Printed::Number(end)]) => {
                if end.saturating_sub(start) > LONGEST_RANGE {
                    return Err(unknown());
                }
                Ok(Printed::Items(Brackets::Square, (start..end).map(Printed::Number).collect()))
            }
            ("range", _) => Err(unknown()),
            (_, []) => Ok(Printed::Items(Brackets::Curly, arguments)),
            ("OrderedDict" | "dict_items", [Printed::Items(_, pairs)]) => {
                let pair = |pair: &Printed| match pair.items()? {
                    [key, value] => Some((key.clone(), value.clone())),
                    _ => None,
                };
                pairs.iter().map(pair).collect::<Option<_>>().map(Printed::Map).ok_or_else(unknown)
            }
            (_, [_]) => Ok(arguments.remove(0)),
            _ => Ok(Printed::Items(Brackets::Round, arguments)),
        }
    }
}

fn is_separator(symbol: char) -> bool {
    matches!(symbol, ',' | ';' | '|')
}

fn ends_a_word(symbol: char) -> bool {
    symbol.is_whitespace()
        || is_separator(symbol)
        || matches!(symbol, ':' | '=' | '(' | ')' | '[' | ']' | '{' | '}' | '<' | '>' | '\'' | '"')
}

/// As in `[[I@1b6d3586`, whose brackets never close.
pub fn is_java_array(text: &str) -> bool {
    let name = text.trim_start_matches('[');
    let is_of_the_name = |symbol: char| symbol.is_ascii_alphanumeric() || matches!(symbol, '.' | ';' | '$');
    name.starts_with(char::is_uppercase) && name.trim_start_matches(is_of_the_name).starts_with('@')
}
