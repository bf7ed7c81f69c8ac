//! Everything that leaves a command: its results, its messages and its exit status.

use super::progress;
use crate::disk::{self, AtomicFile};
use crate::export::MissingCharacters;
use crate::files::{TraceFormat, Writer};
use crate::input::printable;
use crate::trace::{Outcome, Trace};
use std::io::{self, BufWriter, Write};
use std::path::Path;

/// The exit status. A command with several inputs returns the highest of their statuses.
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
    /// The program that reads our output has closed it, as `head` does. That is no error.
    ClosedPipe,
}

pub type CommandResult<T = Status> = Result<T, Failure>;

impl Failure {
    pub fn report(self) -> Status {
        let Self::Refused(message) = self else { return Status::Done };
        for (index, line) in message.lines().enumerate() {
            say(if index == 0 { "error: " } else { "" }, line);
        }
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
    let _ = progress::with_bars_hidden(|| writeln!(io::stderr(), "{prefix}{}", printable(text)));
}

pub fn note(text: impl AsRef<str>) {
    say("", text.as_ref());
}

pub fn warn_of_boxes(path: &Path, missing: &MissingCharacters) {
    if let Some(warning) = missing.warning(&path.to_string_lossy()) {
        say("warning: ", &warning);
    }
}

/// Standard output, for a command that may stop as soon as nobody is reading.
pub fn stdout() -> BufWriter<io::StdoutLock<'static>> {
    BufWriter::with_capacity(1 << 16, io::stdout().lock())
}

/// Standard output, for a command whose status is a verdict on every input. Writing to it succeeds even when nobody
/// is reading, so the command goes on to its end.
pub fn results() -> impl Write {
    BufWriter::with_capacity(1 << 16, Results { closed: false })
}

struct Results {
    closed: bool,
}

impl Write for Results {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if !self.closed {
            let mut out = io::stdout().lock();
            match out.write_all(bytes).and_then(|()| out.flush()) {
                Err(error) if error.kind() == io::ErrorKind::BrokenPipe => self.closed = true,
                written => written?,
            }
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub fn json_line(out: &mut impl Write, value: &impl serde::Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    out.write_all(b"\n")
}

/// Refuses, before any work is done, an output that cannot be saved.
pub fn check_output(output: &Path) -> CommandResult<()> {
    if output == "-" {
        return Ok(());
    }
    AtomicFile::probe(output).map_err(|error| disk::cannot_save(output, &error).into())
}

/// Whether saving would write over a file that the command reads.
pub fn is_input(output: &Path, input: &Path) -> bool {
    if output == "-" {
        false
    } else if input == "-" {
        disk::is_standard_input(output)
    } else {
        input.exists() && disk::overwrites(output, input)
    }
}

pub fn protect_input(output: &Path, input: &Path) -> CommandResult<()> {
    if is_input(output, input) {
        return Err(Failure::about(output, "this would overwrite the input: give the output another name"));
    }
    Ok(())
}

/// Writes to a file atomically, or to standard output for `-`.
fn write_to(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> CommandResult<()> {
    let attempt = || {
        if path == "-" {
            let mut out = stdout();
            write(&mut out)?;
            return out.flush();
        }
        let mut file = AtomicFile::create(path)?;
        write(&mut file)?;
        file.commit()
    };
    match attempt() {
        Ok(()) => Ok(()),
        // The reader has seen enough, and the command keeps its own status.
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        Err(error) if path == "-" => Err(error.into()),
        Err(error) => Err(disk::cannot_save(path, &error).into()),
    }
}

pub fn save(path: &Path, bytes: &[u8]) -> CommandResult<()> {
    write_to(path, |out| out.write_all(bytes))
}

pub fn trace_format(path: &Path) -> CommandResult<TraceFormat> {
    if path == "-" {
        Ok(TraceFormat::RON)
    } else {
        TraceFormat::of_name(&path.to_string_lossy()).map_err(|cause| Failure::about(path, cause))
    }
}

pub fn save_trace(path: &Path, trace: &Trace, format: TraceFormat) -> CommandResult<()> {
    let mut writer = Writer::new(trace.clone(), format);
    // On standard output, a bar would get in among the lines.
    let bar = if path == "-" { indicatif::ProgressBar::hidden() } else { progress::bar("Saving", 1000) };
    write_to(path, |out| {
        while !writer.advance(out)? {
            bar.set_position((writer.progress() * 1000.0) as u64);
        }
        Ok(())
    })
}
