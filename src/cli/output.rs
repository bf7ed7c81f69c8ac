//! Exit statuses, messages, progress, and writing results.

use crate::disk::AtomicFile;
use crate::input::printable;
use crate::trace::files::{TraceFormat, Writer};
use crate::trace::{Outcome, Trace};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use std::io::{self, BufWriter, Write};
use std::path::Path;

/// With several inputs, the highest is returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Done = 0,
    /// No solution, or a fault found.
    Negative = 1,
    BadInput = 2,
    Limit = 3,
}

impl From<Outcome> for Status {
    fn from(outcome: Outcome) -> Self {
        match outcome {
            Outcome::Solved => Self::Done,
            Outcome::Unsolvable => Self::Negative,
            Outcome::Limit => Self::Limit,
        }
    }
}

pub enum Failure {
    Refused(String),
    /// Whoever was reading has seen enough.
    ClosedPipe,
}

pub type Done<T = Status> = Result<T, Failure>;

impl Failure {
    pub fn report(self) -> Status {
        let Self::Refused(message) = self else { return Status::Done };
        message.lines().enumerate().for_each(|(index, line)| say(if index == 0 { "error: " } else { "" }, line));
        Status::BadInput
    }

    /// A failure that is about one file.
    pub fn about(path: &Path, cause: impl std::fmt::Display) -> Self {
        Self::Refused(printable(&format!("{}: {cause}", path.display())))
    }
}

impl From<String> for Failure {
    fn from(message: String) -> Self {
        Self::Refused(message)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        if error.kind() == io::ErrorKind::BrokenPipe {
            Self::ClosedPipe
        } else {
            Self::Refused(format!("cannot write: {error}"))
        }
    }
}

impl From<csv::Error> for Failure {
    fn from(error: csv::Error) -> Self {
        match error.into_kind() {
            csv::ErrorKind::Io(error) => error.into(),
            other => Self::Refused(format!("cannot write: {other:?}")),
        }
    }
}

fn say(prefix: &str, text: &str) {
    // There is nowhere left to report a failure of standard error.
    let _ = writeln!(io::stderr(), "{prefix}{}", printable(text));
}

pub fn note(text: impl AsRef<str>) {
    say("", text.as_ref());
}

pub fn stdout() -> BufWriter<io::StdoutLock<'static>> {
    BufWriter::with_capacity(1 << 16, io::stdout().lock())
}

pub fn json_line(out: &mut impl Write, value: &impl serde::Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    out.write_all(b"\n")
}

/// Shown only on a terminal, and gone when dropped.
pub fn progress(doing: &'static str, length: Option<u64>) -> ProgressBar {
    let template = if length.is_some() { "{msg} {wide_bar} {percent}%" } else { "{msg} {human_pos}" };
    let style = ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
    length
        .map_or_else(ProgressBar::no_length, ProgressBar::new)
        .with_style(style)
        .with_message(doing)
        .with_finish(ProgressFinish::AndClear)
}

/// Writes to a file atomically, or to standard output for `-`.
fn write_to(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Done<()> {
    if path == "-" {
        let mut out = stdout();
        return Ok(write(&mut out).and_then(|()| out.flush())?);
    }
    let saved = AtomicFile::create(path).and_then(|mut file| write(&mut file).and_then(|()| file.commit()));
    saved.map_err(|error| crate::disk::cannot_save(path, &error).into())
}

pub fn save(path: &Path, bytes: &[u8]) -> Done<()> {
    write_to(path, |out| out.write_all(bytes))
}

pub fn trace_format(path: &Path) -> Done<TraceFormat> {
    if path == "-" {
        Ok(TraceFormat::RON)
    } else {
        TraceFormat::of_name(&path.to_string_lossy()).map_err(|cause| Failure::about(path, cause))
    }
}

pub fn save_trace(path: &Path, trace: &Trace, format: TraceFormat) -> Done<()> {
    let (mut writer, bar) = (Writer::new(trace.clone(), format), progress("Saving", Some(1000)));
    write_to(path, |out| {
        while !writer.advance(out)? {
            bar.set_position((writer.progress() * 1000.0) as u64);
        }
        Ok(())
    })
}
