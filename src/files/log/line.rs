//! One line of a log as its word and its fields, before anything is known of the notation.

use crate::csp::{MAX_VARS, Value, Var};
use crate::problem::Typed;
use crate::problem::typed::Literal;
use crate::problem::typed::QUOTES;

/// A line is quoted up to this many bytes.
const LONGEST_QUOTE: usize = 200;
/// A prune names two coordinates and at most 32 values, though perhaps each more than once.
const MOST_FIELDS: usize = 200;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Word {
    #[default]
    Size,
    Boxes,
    Given,
    Less,
    Assign,
    Prune,
    Wipeout,
    Conflict,
    Backtrack,
    Solution,
    Revise,
    Move,
}

/// The words that a line can start with. They are tried in turn, so the commonest come first.
const WORDS: [(Word, &[u8]); 12] = [
    (Word::Prune, b"prune"),
    (Word::Assign, b"assign"),
    (Word::Backtrack, b"backtrack"),
    (Word::Wipeout, b"wipeout"),
    (Word::Conflict, b"conflict"),
    (Word::Solution, b"solution"),
    (Word::Revise, b"revise"),
    (Word::Move, b"move"),
    (Word::Given, b"given"),
    (Word::Less, b"less"),
    (Word::Size, b"size"),
    (Word::Boxes, b"boxes"),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    Number(i64),
    /// `r1c4`.
    RowColumn(i64, i64),
    /// `A4`, `V03`, or the first half of `V0,3`.
    Lettered {
        letter: u8,
        number: i64,
        digits: usize,
    },
    /// This and `Value` are for a problem whose variables and values have names.
    Var(Var),
    Value(Value),
}

impl Field {
    /// The number that was written, where the names are those of queens and their rows.
    pub fn written_number(self) -> Option<i64> {
        match self {
            Self::Number(number) => Some(number),
            Self::Var(var) => Some(var.slot() as i64 + 1),
            Self::Value(value) => Some(value.number() as i64),
            Self::RowColumn(..) | Self::Lettered { .. } => None,
        }
    }
}

/// A word that may end a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flag {
    Steered,
    Jumped,
    Restart,
}

impl Flag {
    /// The flag that `token` spells, if a line of this `word` may have it.
    fn of(token: &[u8], word: Word) -> Option<Self> {
        let spells = |flag: &[u8]| token.eq_ignore_ascii_case(flag);
        match word {
            Word::Assign | Word::Move if spells(b"steered") => Some(Self::Steered),
            Word::Move if spells(b"restart") => Some(Self::Restart),
            Word::Assign => None,
            _ => spells(b"jumped").then_some(Self::Jumped),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Line {
    pub number: usize,
    pub word: Word,
    pub fields: Vec<Field>,
    pub flag: Option<Flag>,
    /// Whether the line holds something that is no field.
    pub is_garbled: bool,
    /// Whether other text stands before its word.
    pub has_prompt: bool,
    /// Whether the file ends in this line, with no line end.
    pub is_cut: bool,
    /// The line as it was written.
    pub text: Vec<u8>,
}

fn tokens(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let is_separator = |byte: &u8| {
        // The last two make a no-break space.
        matches!(byte, b' ' | b'\t' | b',' | b';' | b':' | b'=' | b'\'' | b'"' | 0xc2 | 0xa0)
            || matches!(byte, b'(' | b')' | b'[' | b']' | b'{' | b'}')
    };
    text.split(is_separator).filter(|token| !token.is_empty())
}

/// As `tokens`, but what stands in quotes is one token, with its quotes.
fn named_tokens(mut rest: &str) -> impl Iterator<Item = &str> {
    let is_separator = |symbol: char| symbol.is_whitespace() || ",;:=()[]{}".contains(symbol);
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches(is_separator);
        let first = rest.chars().next().filter(|&first| first != '#')?;
        let length = match QUOTES.iter().find(|&&(open, _)| open == first) {
            Some(&(_, close)) => {
                rest[first.len_utf8()..].find(close).map(|end| first.len_utf8() + end + close.len_utf8())
            }
            None => rest.find(|symbol| is_separator(symbol) || symbol == '#'),
        };
        let (token, after) = rest.split_at(length.unwrap_or(rest.len()));
        rest = after;
        Some(token)
    })
}

/// The longest value of several tokens, such as `New York` or `9:30`, that `tokens` start with.
/// Its number of tokens comes with it.
fn unquoted_phrase(tokens: &[&str], typed: &Typed) -> Option<(Value, usize)> {
    let phrase = |(index, literal): (usize, &Literal)| {
        let Literal::Word(word) = literal else { return None };
        if !word.starts_with(tokens[0]) {
            return None;
        }
        let parts: Vec<&str> = named_tokens(word).collect();
        (parts.len() > 1 && tokens.starts_with(&parts)).then_some((Value::from_index(index), parts.len()))
    };
    typed.values.iter().enumerate().filter_map(phrase).max_by_key(|&(_, length)| length)
}

fn whole_number(text: &[u8]) -> Option<i64> {
    str::from_utf8(text).ok()?.parse().ok()
}

fn digits(text: &[u8]) -> Option<i64> {
    if text.iter().all(u8::is_ascii_digit) { whole_number(text) } else { None }
}

fn field(token: &[u8]) -> Option<Field> {
    match *token {
        [digit @ b'0'..=b'9'] => Some(Field::Number((digit - b'0').into())),
        [letter, ref rest @ ..] if letter.is_ascii_alphabetic() => {
            match rest.iter().position(|byte| byte.eq_ignore_ascii_case(&b'c')) {
                Some(at) if letter.eq_ignore_ascii_case(&b'r') => {
                    Some(Field::RowColumn(digits(&rest[..at])?, digits(&rest[at + 1..])?))
                }
                _ => Some(Field::Lettered { letter, number: digits(rest)?, digits: rest.len() }),
            }
        }
        // NumPy prints a whole float as `3.0`, and in an array as `3.`.
        _ => whole_number(token.strip_suffix(b".0").or(token.strip_suffix(b".")).unwrap_or(token)).map(Field::Number),
    }
}

impl Line {
    /// Takes in `text`, and returns whether it starts with one of the words.
    pub fn read(&mut self, text: &[u8], may_have_prompt: bool, names: Option<&Typed>) -> bool {
        let uncoloured = text.contains(&0x1b).then(|| anstream::adapter::strip_bytes(text).into_vec());
        let text = uncoloured.as_deref().unwrap_or(text).trim_ascii();
        let mut after_colons = (1..text.len()).filter(|&at| text[at - 1] == b':').map(|at| &text[at..]);
        // A prompt may itself start with one of the words, as in "Size of the board: size 4".
        let is_plain = self.read_fields(text, names) && !self.is_garbled;
        self.has_prompt =
            !is_plain && may_have_prompt && after_colons.any(|rest| self.read_fields(rest, names) && !self.is_garbled);
        let found = is_plain || self.has_prompt || self.read_fields(text, names);
        self.text.clear();
        self.text.extend_from_slice(&text[..text.len().min(LONGEST_QUOTE)]);
        found
    }

    fn read_fields(&mut self, text: &[u8], names: Option<&Typed>) -> bool {
        let mut tokens = tokens(text.split(|&byte| byte == b'#').next().unwrap_or(text));
        let first = tokens.next().unwrap_or_default();
        let Some(&(word, _)) = WORDS.iter().find(|(_, spelling)| first.eq_ignore_ascii_case(spelling)) else {
            return false;
        };
        self.word = word;
        self.flag = None;
        self.is_garbled = false;
        self.fields.clear();
        if let Some(typed) = names {
            self.read_names(&String::from_utf8_lossy(text), typed);
            return true;
        }
        for token in tokens {
            match field(token) {
                Some(field) if self.fields.len() < MOST_FIELDS => self.fields.push(field),
                _ if let Some(flag) = Flag::of(token, word) => self.flag = Some(flag),
                // The type in `np.int64(3)`, and the sign in `less (0, 0) < (0, 1)`.
                _ if token.starts_with(b"np.") || word == Word::Less && token == b"<" => {}
                _ => {
                    self.is_garbled = true;
                    break;
                }
            }
        }
        true
    }

    /// A field's place says whether it is a variable or a value.
    fn read_names(&mut self, text: &str, typed: &Typed) {
        // A revise names every variable of its constraint.
        let tokens: Vec<&str> = named_tokens(text).skip(1).take(MAX_VARS).collect();
        let mut rest = &tokens[..];
        while let Some(&token) = rest.first() {
            let mut length = 1;
            let field = if self.fields.is_empty() || matches!(self.word, Word::Conflict | Word::Revise) {
                let name = token.trim_matches(['\'', '"']);
                // Only queens go by number, as 0 or Q0. The notation of any other problem refuses such a field.
                let as_number = || name.strip_prefix('Q').unwrap_or(name).parse().ok().map(Field::Number);
                typed.var(name).map(Field::Var).or_else(as_number)
            } else if self.word == Word::Prune || self.gives_a_value() && self.fields.len() == 1 {
                let mut value = typed.value(token);
                if let Some((phrase, words)) = unquoted_phrase(rest, typed)
                    && !self.reads_word_by_word(&rest[..words], typed)
                {
                    value = Some(phrase);
                    length = words;
                }
                value.map(Field::Value).or_else(|| token.parse().ok().map(Field::Number))
            } else {
                None
            };
            rest = &rest[length..];
            match field {
                Some(field) => self.fields.push(field),
                None if let Some(flag) = Flag::of(token.as_bytes(), self.word) => self.flag = Some(flag),
                None if token.starts_with("np.") => {}
                None => {
                    self.is_garbled = true;
                    return;
                }
            }
        }
    }

    /// Whether the words of a phrase also mean something one by one. That reading wins, as a phrase can be quoted.
    fn reads_word_by_word(&self, words: &[&str], typed: &Typed) -> bool {
        if self.word == Word::Prune {
            return words.iter().all(|word| typed.value(word).is_some());
        }
        match words {
            [value, last] => typed.value(value).is_some() && Flag::of(last.as_bytes(), self.word).is_some(),
            _ => false,
        }
    }

    pub fn gives_a_value(&self) -> bool {
        matches!(self.word, Word::Assign | Word::Move)
    }

    pub fn is_about_the_puzzle(&self) -> bool {
        matches!(self.word, Word::Size | Word::Boxes | Word::Given | Word::Less)
    }

    /// Whether it is an event in some notation.
    pub fn may_be_event(&self) -> bool {
        let fits = match self.word {
            Word::Size | Word::Boxes | Word::Given | Word::Less => false,
            Word::Solution => self.fields.is_empty(),
            Word::Wipeout | Word::Backtrack => matches!(self.fields.len(), 1 | 2),
            Word::Assign | Word::Move => matches!(self.fields.len(), 2 | 3),
            Word::Conflict => matches!(self.fields.len(), 2 | 4),
            Word::Prune | Word::Revise => self.fields.len() >= 2,
        };
        fits && !self.is_garbled
    }

    /// The height and width of a `boxes` line.
    pub fn boxes(&self) -> Option<(i64, i64)> {
        match self.fields[..] {
            [Field::Number(height), Field::Number(width)] if self.word == Word::Boxes && !self.is_garbled => {
                Some((height, width))
            }
            _ => None,
        }
    }

    /// The number of a `size` line.
    pub fn size(&self) -> Option<i64> {
        match self.fields[..] {
            [Field::Number(size)] if self.word == Word::Size && !self.is_garbled => Some(size),
            _ => None,
        }
    }
}
