//! Undoes gzip, UTF-16, byte-order marks and foreign line ends, as a stream.

use flate2::read::MultiGzDecoder;
use std::io::{self, Cursor, Read};

type Stream = Box<dyn Read>;

/// The source as UTF-8 with `\n` line ends.
pub fn decode(source: Stream) -> io::Result<Stream> {
    let (mut head, mut rest) = split_head(source)?;
    if head.starts_with(&[0x1f, 0x8b]) {
        (head, rest) = split_head(Box::new(MultiGzDecoder::new(Cursor::new(head).chain(rest))))?;
    }
    let (mark, units): (usize, Option<ByteOrder>) = match head[..] {
        [0xef, 0xbb, 0xbf, ..] => (3, None),
        [0xff, 0xfe, ..] => (2, Some(u16::from_le_bytes)),
        [0xfe, 0xff, ..] => (2, Some(u16::from_be_bytes)),
        [1..=255, 0, 1..=255, 0] => (0, Some(u16::from_le_bytes)),
        [0, 1..=255, 0, 1..=255] => (0, Some(u16::from_be_bytes)),
        _ => (0, None),
    };
    let mut text: Stream = Box::new(Cursor::new(head.split_off(mark)).chain(rest));
    if let Some(order) = units {
        text = Box::new(Utf16 { source: text, order, ready: Cursor::default() });
    }
    Ok(Box::new(LineEnds { source: text, after_return: false }))
}

fn split_head(mut source: Stream) -> io::Result<(Vec<u8>, Stream)> {
    let mut head = Vec::new();
    source.by_ref().take(4).read_to_end(&mut head)?;
    Ok((head, source))
}

type ByteOrder = fn([u8; 2]) -> u16;

struct Utf16 {
    source: Stream,
    order: ByteOrder,
    ready: Cursor<Vec<u8>>,
}

impl Read for Utf16 {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.ready.position() == self.ready.get_ref().len() as u64 {
            let mut bytes = Vec::new();
            self.source.by_ref().take(1 << 14).read_to_end(&mut bytes)?;
            let last = bytes.last_chunk().map(|&pair| (self.order)(pair));
            if last.is_some_and(|unit| (0xd800..0xdc00).contains(&unit)) {
                // Keep a surrogate pair together.
                self.source.by_ref().take(2).read_to_end(&mut bytes)?;
            }
            let (pairs, odd) = bytes.as_chunks();
            if !matches!(odd, [] | [b'\n']) {
                return Err(io::ErrorKind::UnexpectedEof.into());
            }
            let units: Vec<u16> = pairs.iter().map(|&pair| (self.order)(pair)).collect();
            self.ready = Cursor::new(String::from_utf16_lossy(&units).into_bytes());
        }
        self.ready.read(buffer)
    }
}

struct LineEnds {
    source: Stream,
    after_return: bool,
}

impl Read for LineEnds {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let count = self.source.read(buffer)?;
            if count == 0 || !self.after_return && !buffer[..count].contains(&b'\r') {
                return Ok(count);
            }
            let mut kept = 0;
            for index in 0..count {
                let byte = buffer[index];
                if !(self.after_return && byte == b'\n') {
                    buffer[kept] = if byte == b'\r' { b'\n' } else { byte };
                    kept += 1;
                }
                self.after_return = byte == b'\r';
            }
            if kept > 0 {
                return Ok(kept);
            }
        }
    }
}
