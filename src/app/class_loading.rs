//! Opens a download from Canvas or Moodle, a slice at a time.

use super::action::Launch;
use super::platform::InputFile;
use crate::course::{Download, MOST_ZIP_BYTES, is_download, is_zip};
use crate::input::InputError;
use std::io::{Cursor, Read};
use std::path::PathBuf;

pub struct ClassLoading {
    sources: Vec<InputFile>,
    reader: Option<Box<dyn Read>>,
    bytes: Vec<u8>,
    pub launch: Launch,
}

/// A browser tells no paths, so there only a zip is a download.
fn paths_of(sources: &[InputFile]) -> Vec<PathBuf> {
    sources.iter().filter_map(|source| source.path.as_ref().map(PathBuf::from)).collect()
}

impl ClassLoading {
    pub fn suits(sources: &[InputFile]) -> bool {
        match sources {
            [only] => is_zip(&only.name),
            _ => is_download(&paths_of(sources)),
        }
    }

    pub fn new(sources: Vec<InputFile>, launch: Launch) -> Self {
        Self { sources, reader: None, bytes: Vec::new(), launch }
    }

    pub fn progress(&self) -> f32 {
        self.sources[0].progress()
    }

    pub fn advance(&mut self) -> Result<Option<Download>, String> {
        self.read().map_err(|error| error.report(&self.sources[0].name))
    }

    fn read(&mut self) -> Result<Option<Download>, InputError> {
        const SLICE: u64 = 1 << 20;
        let [zip] = &mut self.sources[..] else { return Download::of_files(paths_of(&self.sources)).map(Some) };
        let reader = match &mut self.reader {
            Some(reader) => reader,
            none => none.insert(zip.open()?),
        };
        if reader.take(SLICE).read_to_end(&mut self.bytes)? == 0 {
            return Download::of_zip(Cursor::new(std::mem::take(&mut self.bytes))).map(Some);
        }
        if self.bytes.len() > MOST_ZIP_BYTES {
            return Err(InputError::new("the window opens a zip of at most 1 GB: mark this one with futoshiki check"));
        }
        Ok(None)
    }
}
