//! The file system, as the command line and the desktop window both use it.

use crate::input::{InputError, printable};
use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use tempfile::TempPath;
use walkdir::{DirEntry, WalkDir};

/// The longest chain of symbolic links that is followed, which is also the limit in Linux.
const MOST_LINKS: usize = 40;

/// A file that appears whole or not at all. Dropping it leaves the old one as it was.
pub struct AtomicFile {
    file: BufWriter<File>,
    /// The file that takes the target's place on commit. A stream has none, because it is written directly.
    temporary: Option<TempPath>,
    target: PathBuf,
}

impl AtomicFile {
    pub fn create(path: &Path) -> io::Result<Self> {
        let target = destination(path)?;
        if is_stream(&target) {
            return Ok(Self { file: BufWriter::new(open_stream(&target)?), temporary: None, target });
        }
        let old = fs::metadata(&target).ok();
        if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
            return Err(io::ErrorKind::PermissionDenied.into());
        }
        #[cfg(windows)]
        refuse_if_held_open(&target)?;
        let folder = folder_of(&target);
        let (file, temporary) =
            tempfile::Builder::new().prefix(".futoshiki-").make_in(folder, |path| File::create_new(path))?.into_parts();
        if let Some(old) = old {
            file.set_permissions(old.permissions())?;
        }
        Ok(Self { file: BufWriter::new(file), temporary: Some(temporary), target })
    }

    /// Finds what would stop a save, and changes nothing.
    pub fn probe(path: &Path) -> io::Result<()> {
        // Opening a pipe just to try it would tell its reader that all is written.
        if !is_stream(&destination(path)?) {
            Self::create(path)?;
        }
        Ok(())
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

/// Windows cannot replace a file that a PDF viewer or a spreadsheet holds open. Asking for the right to delete the
/// file finds that out before the work is done, and changes nothing.
#[cfg(windows)]
fn refuse_if_held_open(path: &Path) -> io::Result<()> {
    use std::os::windows::fs::OpenOptionsExt;
    const DELETE: u32 = 0x0001_0000;
    const ERROR_SHARING_VIOLATION: i32 = 32;
    match File::options().access_mode(DELETE).open(path) {
        Err(error) if error.raw_os_error() == Some(ERROR_SHARING_VIOLATION) => {
            Err(io::Error::other("another program has it open: close it there, or choose another name"))
        }
        _ => Ok(()),
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| *folder != "").unwrap_or(".".as_ref())
}

/// Where bytes written to `path` end up. Links are followed, also to a file that is not there yet.
fn destination(path: &Path) -> io::Result<PathBuf> {
    if path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator) {
        return Err(io::ErrorKind::IsADirectory.into());
    }
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        let folder = fs::canonicalize(folder_of(&path))?;
        let place = folder.join(path.file_name().ok_or(io::ErrorKind::NotFound)?);
        if is_descriptor(&place) || !place.is_symlink() {
            return Ok(place);
        }
        path = folder.join(fs::read_link(place)?);
    }
    Err(io::Error::other("its links go round in a circle"))
}

/// A descriptor looks like a link to a file, but stands for what the shell has opened, as with `>> all.txt`.
fn is_descriptor(place: &Path) -> bool {
    let folder = folder_of(place);
    folder == "/dev/fd" || folder.starts_with("/proc") && folder.ends_with("fd")
}

/// A descriptor, a device or a pipe.
fn is_stream(place: &Path) -> bool {
    is_descriptor(place) || place.exists() && !place.is_file()
}

fn open_stream(place: &Path) -> io::Result<File> {
    // Standard output and standard error are duplicated, and not opened again. A fresh descriptor would have its own
    // position in the file, so the shell's next write would land on ours.
    #[cfg(unix)]
    if let Ok(own) = fs::canonicalize("/dev/fd") {
        use std::os::fd::AsFd;
        if place == own.join("1") {
            return Ok(io::stdout().as_fd().try_clone_to_owned()?.into());
        }
        if place == own.join("2") {
            return Ok(io::stderr().as_fd().try_clone_to_owned()?.into());
        }
    }
    File::options().append(true).open(place)
}

/// Whether saving to `output` would write over `other`, by whatever name. Neither need exist yet.
pub fn overwrites(output: &Path, other: &Path) -> bool {
    if output.is_file() && other.is_file() {
        return same_file::is_same_file(output, other).unwrap_or(false);
    }
    let Ok(output) = destination(output) else { return false };
    !is_stream(&output) && destination(other).is_ok_and(|other| other == output)
}

/// The contents that saving to `path` would replace. A stream is added to, so it has none.
pub fn replaced_by(path: &Path) -> Option<io::Result<Box<dyn Read>>> {
    let target = destination(path).ok()?;
    if is_stream(&target) || !target.exists() {
        return None;
    }
    Some(File::open(target).map(|file| Box::new(file) as Box<dyn Read>))
}

/// Whether standard input comes from this file, as with `< file`.
pub fn is_standard_input(path: &Path) -> bool {
    use same_file::Handle;
    path.is_file() && matches!((Handle::from_path(path), Handle::stdin()), (Ok(file), Ok(input)) if file == input)
}

pub fn cannot_save(path: &Path, error: &io::Error) -> String {
    let cause = match error.kind() {
        io::ErrorKind::NotFound | io::ErrorKind::NotADirectory => "its folder does not exist".to_owned(),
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
    let mut files = Vec::new();
    for entry in WalkDir::new(path).min_depth(1).sort_by_file_name().into_iter().filter_entry(is_visible) {
        match entry {
            // Links to folders are skipped, and so are pipes, which would block. A broken link stays, to be reported.
            Ok(entry) if entry.path().is_file() || !entry.path().exists() => files.push(entry.into_path()),
            Ok(_) => {}
            Err(error) if error.depth() == 0 => return Err(io::Error::from(error).into()),
            // An unreadable entry stays in the list, so that opening it reports the error and the rest are still read.
            Err(error) => files.extend(error.path().map(Path::to_owned)),
        }
    }
    if files.is_empty() { Err(InputError::new("this folder holds no files")) } else { Ok(files) }
}

fn is_visible(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    !name.starts_with('.') && name != "__MACOSX"
}
