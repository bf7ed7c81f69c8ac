//! Turns bytes into UTF-8, and composes accents.
//!
//! The crates that do this bring tables of some 200 KB with them, for which the web page has no room.
//! So the page asks the standard library and the browser instead.

use std::io::{self, Read};

/// The source as UTF-8 with no byte-order mark. Bytes that are neither UTF-16 nor UTF-8 pass as they are.
#[cfg(not(target_arch = "wasm32"))]
pub fn as_utf8<'a>(source: impl Read + 'a) -> io::Result<Box<dyn Read + 'a>> {
    Ok(Box::new(encoding_rs_io::DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source)))
}

#[cfg(target_arch = "wasm32")]
pub use as_utf8_without_tables as as_utf8;

#[cfg(any(target_arch = "wasm32", feature = "internals"))]
pub fn as_utf8_without_tables<'a>(mut source: impl Read + 'a) -> io::Result<Box<dyn Read + 'a>> {
    const MOST_BYTES_OF_UTF16: usize = 128 << 20;
    let mut head = Vec::new();
    source.by_ref().take(3).read_to_end(&mut head)?;
    let unit_of = match head[..] {
        [0xef, 0xbb, 0xbf] => return Ok(Box::new(source)),
        [0xff, 0xfe, ..] => u16::from_le_bytes,
        [0xfe, 0xff, ..] => u16::from_be_bytes,
        _ => return Ok(Box::new(io::Cursor::new(head).chain(source))),
    };
    let mut bytes = head.split_off(2);
    source.take(MOST_BYTES_OF_UTF16 as u64).read_to_end(&mut bytes)?;
    if bytes.len() > MOST_BYTES_OF_UTF16 {
        return Err(io::Error::other("the web page reads at most 128 MB of UTF-16: save the file as UTF-8"));
    }
    let (pairs, _) = bytes.as_chunks();
    let units: Vec<u16> = pairs.iter().copied().map(unit_of).collect();
    Ok(Box::new(io::Cursor::new(String::from_utf16_lossy(&units))))
}

/// `text` with each letter and its combining accents as one character, where Unicode has one.
#[cfg(not(target_arch = "wasm32"))]
pub fn compose(text: &str) -> String {
    unicode_normalization::UnicodeNormalization::nfc(text).collect()
}

#[cfg(target_arch = "wasm32")]
pub fn compose(text: &str) -> String {
    js_sys::JsString::from(text).normalize("NFC").into()
}
