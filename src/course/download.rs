//! The zip or the folder that Canvas or Moodle hands over. Nothing in it is written to disk or run.

use super::names::{letters_of, tidy};
use super::owner::{Owner, SubmissionPath};
use crate::input::InputError;
use crate::words::number;
use std::collections::BTreeMap;
use std::io::{self, Cursor, Read, Seek, Write};
use std::path::PathBuf;
use zip::result::ZipError;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

const MOST_ENTRIES: usize = 50_000;
/// How much of one file is read. A solver that never stops must not hold up the rest of the class.
const MOST_FILE_BYTES: u64 = 64 << 20;
const MOST_UNPACKED_BYTES: u64 = 4 << 30;
/// The window holds the zip in memory.
pub const MOST_ZIP_BYTES: usize = 1 << 30;

trait Seekable: Read + Seek {}
impl<T: Read + Seek> Seekable for T {}

enum Store {
    Zip(Box<ZipArchive<Box<dyn Seekable>>>),
    Files(Vec<PathBuf>),
}

#[derive(Clone)]
pub struct HandedIn {
    /// Its place in the zip, or in the list of files.
    pub entry: usize,
    pub path: String,
    pub own_name: String,
    upload: u64,
}

/// All that one student handed in, with the latest upload last.
#[derive(Clone)]
pub struct Submission {
    pub owner: Owner,
    pub files: Vec<HandedIn>,
}

pub struct Download {
    store: Store,
    /// In order of name.
    pub submissions: Vec<Submission>,
    /// The files whose names do not say whose they are.
    pub strays: Vec<String>,
}

pub fn is_zip(name: &str) -> bool {
    name.to_lowercase().ends_with(".zip")
}

/// Whether most of these files are named as a course system names them.
pub fn is_download(paths: &[PathBuf]) -> bool {
    2 * paths.iter().filter(|path| SubmissionPath::of(&path.to_string_lossy()).is_some()).count() > paths.len()
}

fn damaged(error: ZipError) -> InputError {
    match error {
        ZipError::Io(error) => error.into(),
        other => InputError::new(format!("the zip cannot be read ({other}): download it again")),
    }
}

fn is_hidden(path: &str) -> bool {
    path.split(['/', '\\']).any(|step| step == "__MACOSX" || step.starts_with('.') && !matches!(step, "." | ".."))
}

impl Download {
    pub fn of_zip(source: impl Read + Seek + 'static) -> Result<Self, InputError> {
        let mut zip = ZipArchive::new(Box::new(source) as Box<dyn Seekable>).map_err(damaged)?;
        if zip.len() > MOST_ENTRIES {
            return Err(InputError::new(format!("a zip may hold at most {} files", number(MOST_ENTRIES as u64))));
        }
        let mut paths = Vec::new();
        let mut unpacked = 0;
        for entry in 0..zip.len() {
            let file = zip.by_index_raw(entry).map_err(damaged)?;
            // Many programs write UTF-8 without setting the flag that says so.
            let path = match std::str::from_utf8(file.name_raw()) {
                Ok(path) => path.to_owned(),
                Err(_) => file.name().map_err(damaged)?.into_owned(),
            };
            if file.is_file() && !is_hidden(&path) {
                unpacked += file.size().min(MOST_FILE_BYTES);
                paths.push((entry, path));
            }
        }
        if unpacked > MOST_UNPACKED_BYTES {
            return Err(InputError::new("a zip may unpack to at most 4 GB: download the class in parts"));
        }
        Self::sorted(Store::Zip(Box::new(zip)), paths)
    }

    pub fn of_files(files: Vec<PathBuf>) -> Result<Self, InputError> {
        let paths = files.iter().map(|path| path.to_string_lossy().into_owned()).enumerate().collect();
        Self::sorted(Store::Files(files), paths)
    }

    fn sorted(store: Store, paths: Vec<(usize, String)>) -> Result<Self, InputError> {
        // Files belong together only if both the name and the number agree.
        let mut by_student = BTreeMap::new();
        let mut strays = Vec::new();
        for (entry, path) in paths {
            let Some(SubmissionPath { owner, own_name, upload }) = SubmissionPath::of(&path) else {
                strays.push(tidy(&path));
                continue;
            };
            let key = (letters_of(&owner.name), owner.number.clone());
            let submission = by_student.entry(key).or_insert(Submission { owner: owner.clone(), files: Vec::new() });
            let is_doubtful = submission.owner.is_doubtful && owner.is_doubtful;
            if submission.files.iter().all(|earlier| earlier.upload < upload) {
                submission.owner = owner;
            }
            submission.owner.is_doubtful = is_doubtful;
            submission.files.push(HandedIn { entry, path: tidy(&path), own_name, upload });
        }
        let mut submissions: Vec<Submission> = by_student.into_values().collect();
        if submissions.is_empty() {
            return Err(InputError::new(
                "no file in it is named as Canvas or Moodle names a student's: unpack it, and take the logs themselves",
            ));
        }
        for submission in &mut submissions {
            submission.files.sort_by_key(|file| (file.upload, file.path.clone()));
        }
        Ok(Self { store, submissions, strays })
    }

    pub fn owners(&self) -> Vec<&Owner> {
        self.submissions.iter().map(|submission| &submission.owner).collect()
    }

    pub fn read(&mut self, entry: usize) -> Result<Contents, InputError> {
        let source: Box<dyn Read + '_> = match &mut self.store {
            Store::Zip(zip) => {
                let file = zip.by_index(entry).map_err(damaged)?;
                // The limit on the whole zip rests on the sizes that it states. One more byte reaches the checksum.
                let stated = file.size().saturating_add(1);
                Box::new(file.take(stated))
            }
            Store::Files(paths) => Box::new(std::fs::File::open(&paths[entry])?),
        };
        let mut bytes = Vec::new();
        source.take(MOST_FILE_BYTES + 1).read_to_end(&mut bytes)?;
        Ok(Contents(Cursor::new(bytes.into())))
    }
}

/// A file's bytes. Reading past the limit is an error, so that a long log is never taken to have ended there.
#[derive(Clone)]
pub struct Contents(Cursor<std::rc::Rc<[u8]>>);

impl Read for Contents {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.0.position() > MOST_FILE_BYTES {
            return Err(io::Error::other("only the first 64 MB of a file in a download are marked"));
        }
        self.0.read(buffer)
    }
}

/// A zip of these paths and their contents.
pub fn zipped(files: &[(String, impl AsRef<[u8]>)], options: SimpleFileOptions) -> io::Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, contents) in files {
        zip.start_file(path, options)?;
        zip.write_all(contents.as_ref())?;
    }
    Ok(zip.finish()?.into_inner())
}
