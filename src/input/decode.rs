//! Undoes gzip, UTF-16, byte-order marks and foreign line ends, as a stream.

use super::as_utf8;
use flate2::read::MultiGzDecoder;
use std::io::{self, Cursor, Read};

type Stream = Box<dyn Read>;

const GZIP_MARK: [u8; 2] = [0x1f, 0x8b];

/// The source as UTF-8 with `\n` line ends. Bytes that are not UTF-8 pass as they are.
pub fn decode(source: Stream) -> io::Result<Stream> {
    let text = as_utf8(unpacked(source)?)?;
    Ok(Box::new(LineEnds { source: text, after_return: false }))
}

fn unpacked(mut source: Stream) -> io::Result<Stream> {
    let mut head = Vec::new();
    source.by_ref().take(GZIP_MARK.len() as u64).read_to_end(&mut head)?;
    let is_gzip = head == GZIP_MARK;
    let whole = Cursor::new(head).chain(source);
    Ok(if is_gzip { Box::new(MultiGzDecoder::new(whole)) } else { Box::new(whole) })
}

/// Turns CRLF and a lone CR into LF.
struct LineEnds {
    source: Stream,
    /// Whether the last byte read was a CR, whose LF may come in the next read.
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
