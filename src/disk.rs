//! The file system, as the command line and the desktop window both use it.

use crate::input::{InputError, printable};
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use tempfile::TempPath;

/// A file that appears whole or not at all. Dropping it leaves the old one as it was.
pub struct AtomicFile {
    file: BufWriter<File>,
    /// A device or a pipe cannot be replaced, and is written directly.
    temporary: Option<TempPath>,
    target: PathBuf,
}

impl AtomicFile {
    pub fn create(path: &Path) -> io::Result<Self> {
        // Write through a link, and keep the old file's permissions.
        let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let old = fs::metadata(&target).ok();
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            return Ok(Self { file: BufWriter::new(File::create(&target)?), temporary: None, target });
        }
        if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
            return Err(io::ErrorKind::PermissionDenied.into());
        }
        let folder = target.parent().filter(|folder| *folder != "").unwrap_or(".".as_ref());
        let (file, temporary) =
            tempfile::Builder::new().prefix(".futoshiki-").make_in(folder, |path| File::create_new(path))?.into_parts();
        old.map_or(Ok(()), |old| file.set_permissions(old.permissions()))?;
        Ok(Self { file: BufWriter::new(file), temporary: Some(temporary), target })
    }

    pub fn commit(self) -> io::Result<()> {
        let file = self.file.into_inner().map_err(io::IntoInnerError::into_error)?;
        let Some(temporary) = self.temporary else { return Ok(()) };
        file.sync_all()?;
        drop(file);
        temporary.persist(&self.target).map_err(|error| error.error)
    }
}

impl Write for AtomicFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

pub fn cannot_save(path: &Path, error: &io::Error) -> String {
    let cause = match error.kind() {
        io::ErrorKind::NotFound => "its folder does not exist".to_owned(),
        io::ErrorKind::StorageFull => "the disk is full".to_owned(),
        io::ErrorKind::PermissionDenied => "writing there is not permitted".to_owned(),
        io::ErrorKind::IsADirectory => "it is a folder".to_owned(),
        _ => error.to_string(),
    };
    printable(&format!("{}: cannot be saved: {cause}", path.display()))
}

/// The path itself, or for a folder every file in and under it, in order of name. Hidden files are left out.
pub fn files_in(path: &Path) -> Result<Vec<PathBuf>, InputError> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let (mut files, mut folders) = (Vec::new(), vec![path.to_owned()]);
    while let Some(folder) = folders.pop() {
        let entries = match fs::read_dir(&folder) {
            Ok(entries) => entries,
            Err(error) if folder == path => return Err(error.into()),
            // Opening it will say what is wrong, without losing the rest.
            Err(_) => {
                files.push(folder);
                continue;
            }
        };
        for entry in entries {
            let entry = entry?;
            let name = entry.file_name().to_string_lossy().into_owned();
            if name.starts_with('.') || name == "__MACOSX" {
                continue;
            }
            // Links to folders are not followed, and pipes would block.
            if entry.file_type()?.is_dir() {
                folders.push(entry.path());
            } else if entry.path().is_file() || !entry.path().exists() {
                files.push(entry.path());
            }
        }
    }
    files.sort();
    if files.is_empty() { Err(InputError::new("this folder holds no files")) } else { Ok(files) }
}
