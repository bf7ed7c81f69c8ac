//! The web page decodes text without the crate that the desktop uses, and the two must agree.

use crate::support::seeded;
use futoshiki_tracer::internals::{as_utf8, as_utf8_without_tables};
use proptest::prelude::*;
use std::io::Read;

fn all_of(mut reader: impl Read) -> Vec<u8> {
    let mut bytes = Vec::new();
    reader.read_to_end(&mut bytes).unwrap();
    bytes
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn the_page_decodes_as_the_desktop_does(text in "[a-z\\n<é中𝐴]{1,12}") {
        let marked = format!("\u{feff}{text}");
        let little = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big = marked.encode_utf16().flat_map(u16::to_be_bytes).collect();
        for bytes in [text.clone().into_bytes(), marked.clone().into_bytes(), little, big] {
            assert_eq!(all_of(as_utf8_without_tables(&bytes[..]).unwrap()), text.as_bytes());
            assert_eq!(all_of(as_utf8(&bytes[..]).unwrap()), text.as_bytes());
        }
    }
}
