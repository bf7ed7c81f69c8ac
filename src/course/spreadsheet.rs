//! A CSV as a course system or Excel saves it, in which cells can be replaced with every other byte left alone.

use super::names::tidy;
use crate::input::{InputError, as_utf8};
use std::io::Read;
use std::ops::Range;

pub const DELIMITERS: [u8; 3] = *b",;\t";

/// The characters of Windows-1252 from 0x80 to 0x9f. All its others have the same numbers in Unicode.
const WINDOWS_1252: &str = "€?‚ƒ„…†‡ˆ‰Š‹Œ?Ž??‘’“”•–—˜™š›œ?žŸ";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Encoding {
    Utf8,
    MarkedUtf8,
    Windows1252,
    Utf16Little,
    Utf16Big,
}

pub struct Row {
    pub line: usize,
    start: usize,
    pub cells: Vec<String>,
}

impl Row {
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }
}

pub struct Spreadsheet {
    /// The file with no byte-order mark. UTF-16 has been turned into UTF-8.
    text: Vec<u8>,
    encoding: Encoding,
    pub delimiter: u8,
    /// The rows that are not blank.
    pub rows: Vec<Row>,
}

fn from_windows_1252(byte: u8) -> char {
    byte.checked_sub(0x80).and_then(|index| WINDOWS_1252.chars().nth(index.into())).unwrap_or(byte.into())
}

impl Spreadsheet {
    pub fn read(bytes: &[u8], delimiter: u8) -> Result<Self, InputError> {
        let encoding = match bytes {
            [b'P', b'K', 3, 4, ..] | [0xd0, 0xcf, 0x11, 0xe0, ..] => {
                return Err(InputError::new("this is a workbook or a zip: save the sheet as CSV"));
            }
            [0xef, 0xbb, 0xbf, ..] => Encoding::MarkedUtf8,
            [0xff, 0xfe, ..] => Encoding::Utf16Little,
            [0xfe, 0xff, ..] => Encoding::Utf16Big,
            _ if std::str::from_utf8(bytes).is_ok() => Encoding::Utf8,
            _ => Encoding::Windows1252,
        };
        let mut text = Vec::new();
        as_utf8(bytes)?.read_to_end(&mut text)?;
        let decoded = |cell: &[u8]| match encoding {
            Encoding::Windows1252 => tidy(&cell.iter().copied().map(from_windows_1252).collect::<String>()),
            _ => tidy(&String::from_utf8_lossy(cell)),
        };
        let mut reader =
            csv::ReaderBuilder::new().has_headers(false).flexible(true).delimiter(delimiter).from_reader(&text[..]);
        let mut rows = Vec::new();
        for record in reader.byte_records() {
            let record = record.map_err(|error| InputError::new(error.to_string()))?;
            let Some(position) = record.position() else { continue };
            // The reader counts the line ends before a record as a part of it.
            let after = &text[position.byte() as usize..];
            let line_ends = &after[..after.iter().take_while(|byte| b"\r\n".contains(byte)).count()];
            let row = Row {
                line: position.line() as usize + line_ends.split(|&byte| byte == b'\n').count() - 1,
                start: position.byte() as usize + line_ends.len(),
                cells: record.iter().map(decoded).collect(),
            };
            if row.cells.iter().any(|cell| !cell.is_empty()) {
                rows.push(row);
            }
        }
        Ok(Self { text, encoding, delimiter, rows })
    }

    /// Where the cell that begins at `start` ends.
    fn end_of_cell(&self, start: usize) -> usize {
        let is_quoted = self.text.get(start) == Some(&b'"');
        let mut is_inside = false;
        let length = self.text[start..].iter().position(|&byte| {
            is_inside ^= is_quoted && byte == b'"';
            !is_inside && [self.delimiter, b'\r', b'\n'].contains(&byte)
        });
        length.map_or(self.text.len(), |length| start + length)
    }

    /// A cell's bytes, and how many delimiters the row lacks to reach that cell.
    fn place_of(&self, row: &Row, column: usize) -> (Range<usize>, usize) {
        let mut start = row.start;
        for passed in 0..column {
            let end = self.end_of_cell(start);
            if self.text.get(end) != Some(&self.delimiter) {
                return (end..end, column - passed);
            }
            start = end + 1;
        }
        (start..self.end_of_cell(start), 0)
    }

    /// The file with these numbers in `column`. Each comes with the index of its row, and they are in order.
    pub fn with_numbers(&self, column: usize, numbers: &[(usize, String)]) -> Vec<u8> {
        let mut text = Vec::new();
        let mut copied = 0;
        for (row, number) in numbers {
            let (place, lacking) = self.place_of(&self.rows[*row], column);
            text.extend(&self.text[copied..place.start]);
            text.extend(std::iter::repeat_n(self.delimiter, lacking));
            let is_quoted = self.text[place.clone()].starts_with(b"\"") || number.contains(char::from(self.delimiter));
            let quote = if is_quoted { "\"" } else { "" };
            text.extend(format!("{quote}{number}{quote}").bytes());
            copied = place.end;
        }
        text.extend(&self.text[copied..]);
        let in_utf16 = |to_bytes: fn(u16) -> [u8; 2]| {
            format!("\u{feff}{}", String::from_utf8_lossy(&text)).encode_utf16().flat_map(to_bytes).collect()
        };
        match self.encoding {
            Encoding::Utf8 | Encoding::Windows1252 => text,
            Encoding::MarkedUtf8 => ["\u{feff}".as_bytes(), &text].concat(),
            Encoding::Utf16Little => in_utf16(u16::to_le_bytes),
            Encoding::Utf16Big => in_utf16(u16::to_be_bytes),
        }
    }
}
