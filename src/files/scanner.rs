//! Cuts a RON stream into small values for `ron` to parse, so that no file is ever held whole.

use crate::input::InputError;
use ron::extensions::Extensions;
use serde::de::DeserializeOwned;
use std::io::BufRead;

const DEEPEST: usize = 16;
/// The longest run of spaces and comments.
const LONGEST_GAP: usize = 1 << 20;
const LONGEST_QUOTE: usize = 200;

type Scanned<T> = Result<T, InputError>;

pub struct Scanner<R> {
    source: R,
    pub line: usize,
    /// The last value cut out, without comments, and the line where it starts.
    pub value: Vec<u8>,
    pub value_line: usize,
    /// The start of the first comment that has been passed.
    pub first_comment: Vec<u8>,
}

impl<R: BufRead> Scanner<R> {
    pub fn new(source: R) -> Self {
        Self { source, line: 1, value: Vec::new(), value_line: 1, first_comment: Vec::new() }
    }

    pub fn fail(&self, cause: impl Into<String>) -> InputError {
        InputError::at(self.line, cause)
    }

    fn buffer(&mut self) -> Scanned<&[u8]> {
        let line = self.line;
        self.source.fill_buf().map_err(|error| InputError::at(line, InputError::from(error).cause))
    }

    fn look(&mut self) -> Scanned<Option<u8>> {
        Ok(self.buffer()?.first().copied())
    }

    fn take(&mut self) -> Scanned<u8> {
        let byte = self.look()?.ok_or_else(|| self.fail("the file is cut short"))?;
        self.source.consume(1);
        self.line += usize::from(byte == b'\n');
        Ok(byte)
    }

    /// The next byte that is neither a space nor part of a comment.
    pub fn peek(&mut self) -> Scanned<Option<u8>> {
        let mut open_comments = 0;
        let mut in_line_comment = false;
        let mut previous = 0;
        let is_first = self.first_comment.is_empty();
        for _ in 0..LONGEST_GAP {
            let next = self.look()?;
            let plain = open_comments == 0 && !in_line_comment && previous != b'/';
            if next.is_none_or(|byte| plain && byte != b'/' && !byte.is_ascii_whitespace()) && open_comments == 0 {
                return Ok(next);
            }
            let byte = self.take()?;
            if is_first && (!plain || byte == b'/') && self.first_comment.len() < LONGEST_QUOTE {
                self.first_comment.push(byte);
            }
            if in_line_comment {
                in_line_comment = byte != b'\n';
                continue;
            }
            match (std::mem::take(&mut previous), byte) {
                (b'/', b'/') if open_comments == 0 => in_line_comment = true,
                (b'/', b'*') => open_comments += 1,
                (b'/', _) if open_comments == 0 => return Err(self.fail("a stray / stands here")),
                (b'*', b'/') => open_comments -= 1,
                _ => previous = byte,
            }
        }
        Err(self.fail("more than 1 MB of spaces and comments in a row"))
    }

    /// Passes `symbol` if it comes next.
    pub fn eat(&mut self, symbol: u8) -> Scanned<bool> {
        let found = self.peek()? == Some(symbol);
        self.source.consume(found.into());
        Ok(found)
    }

    pub fn expect(&mut self, symbol: u8) -> Scanned<()> {
        self.peek()?;
        match self.take()? {
            byte if byte == symbol => Ok(()),
            byte => Err(self.fail(format!("expected {}, found {}", char::from(symbol), byte.escape_ascii()))),
        }
    }

    /// The identifier that comes next, which may be empty.
    pub fn name(&mut self) -> Scanned<String> {
        self.peek()?;
        let mut name = String::new();
        while self.look()?.is_some_and(|byte| byte.is_ascii_alphanumeric() || byte == b'_') {
            name.push(self.take()?.into());
            if name.len() > 64 {
                return Err(self.fail("this name is far too long for a trace"));
            }
        }
        Ok(name)
    }

    /// Passes `#![enable(...)]` lines, a struct name, and the opening bracket.
    pub fn open_document(&mut self) -> Scanned<()> {
        while self.eat(b'#')? {
            self.expect(b'!')?;
            self.expect(b'[')?;
            self.cut(1000)?;
            self.expect(b']')?;
        }
        self.name()?;
        self.expect(b'(')
    }

    /// Passes the comma after an item, which the last before `close` may lack.
    pub fn end_item(&mut self, close: u8) -> Scanned<()> {
        if self.peek()? == Some(close) { Ok(()) } else { self.expect(b',') }
    }

    /// Cuts out everything up to the next comma or closing bracket of the enclosing list.
    pub fn cut(&mut self, longest: usize) -> Scanned<()> {
        self.peek()?;
        self.value.clear();
        self.value_line = self.line;
        let mut depth = 0;
        while self.value.len() <= longest {
            self.buffer()?;
            let buffer = self.source.fill_buf()?;
            let stop = buffer.iter().position(|&byte| {
                match byte {
                    b',' | b')' | b']' | b'}' if depth == 0 => return true,
                    b'(' | b'[' | b'{' => depth += 1,
                    b')' | b']' | b'}' => depth -= 1,
                    b'"' | b'/' | b'\n' => return true,
                    _ => {}
                }
                depth > DEEPEST
            });
            let length = stop.unwrap_or(buffer.len());
            let at_end = buffer.is_empty();
            let next = buffer.get(length).copied();
            self.value.extend_from_slice(&buffer[..length]);
            self.source.consume(length);
            if at_end {
                return Err(self.fail("the file is cut short"));
            }
            if depth > DEEPEST {
                return Err(self.fail("brackets are nested far too deeply for a trace"));
            }
            if self.value.len() > longest {
                break;
            }
            match next {
                None => {}
                Some(b'"') => self.cut_string(longest)?,
                Some(b'/' | b'\n') => {
                    let line = self.line;
                    self.peek()?;
                    // Line breaks stay, so that `ron` reports the right line.
                    self.value.push(b' ');
                    self.value.extend(std::iter::repeat_n(b'\n', self.line - line));
                }
                Some(_) => return Ok(()),
            }
        }
        Err(InputError::at(self.value_line, format!("this item is longer than the limit of {longest} bytes")))
    }

    fn cut_string(&mut self, longest: usize) -> Scanned<()> {
        let hashes = self.value.iter().rev().take_while(|&&byte| byte == b'#').count();
        let raw = self.value[..self.value.len() - hashes].ends_with(b"r");
        let end = [&b"\""[..], &b"#".repeat(hashes)].concat();
        let start = self.value.len();
        let mut escaped = false;
        while self.value.len() <= longest {
            let byte = self.take()?;
            self.value.push(byte);
            if !escaped && self.value[start + 1..].ends_with(&end) {
                break;
            }
            escaped = !raw && !escaped && byte == b'\\';
        }
        Ok(())
    }

    /// Parses the value last cut out.
    pub fn parse<T: DeserializeOwned>(&self) -> Scanned<T> {
        parse(&self.value, self.value_line)
    }

    pub fn read<T: DeserializeOwned>(&mut self, longest: usize) -> Scanned<T> {
        self.cut(longest)?;
        self.parse()
    }
}

/// A value that starts on `line`. An `Option` may be written with or without its `Some`.
fn parse<T: DeserializeOwned>(text: &[u8], line: usize) -> Scanned<T> {
    let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
    options.from_str(&String::from_utf8_lossy(text)).map_err(|error| {
        let cause: String = match error.code {
            // A value is cut out up to the next comma, so anything after its end belongs to the next value.
            ron::Error::TrailingCharacters => "a comma is missing before this".to_owned(),
            other => other.to_string().chars().take(300).collect(),
        };
        InputError::at(line + error.span.start.line.saturating_sub(1), cause)
    })
}

/// A value that has been cut out, for a module that knows its type.
#[derive(Clone)]
pub struct Excerpt {
    pub(super) text: Vec<u8>,
    pub line: usize,
}

impl Excerpt {
    pub fn parse<T: DeserializeOwned>(&self) -> Scanned<T> {
        parse(&self.text, self.line)
    }
}
