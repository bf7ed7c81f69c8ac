//! Lets the window outlive the console that Windows opens for a double click.
//!
//! A program that is built to have no console cannot print in a terminal, which the commands must. So the program
//! starts a copy of itself with no console, and ends as soon as that copy has its window. The console then closes.

use std::io::{self, BufRead, BufReader, IsTerminal, Write};
use std::process::{Command, ExitStatus, Stdio};

/// This environment variable tells the copy that it is one.
const COPY: &str = "FUTOSHIKI_DETACHED";
/// The copy writes this line to its standard error when its window is open.
pub const WINDOW_IS_OPEN: &str = "The window is open.";

/// The command that starts the copy, if Explorer may have started this program. It passes at most one file.
pub fn copy_without_console() -> Option<Command> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let has_console = cfg!(windows) && io::stdin().is_terminal() && io::stderr().is_terminal();
    if !has_console || arguments.len() > 1 || arguments == ["-"] {
        return None;
    }
    let mut copy = Command::new(std::env::current_exe().ok()?);
    copy.args(arguments);
    #[cfg(windows)]
    {
        const DETACHED_PROCESS: u32 = 0x8;
        std::os::windows::process::CommandExt::creation_flags(&mut copy, DETACHED_PROCESS);
    }
    Some(copy)
}

/// Starts the copy, and passes on its `errors` until its window is open. Gives its status if it ends before that.
pub fn hand_over(mut copy: Command, errors: &mut dyn Write) -> io::Result<Option<ExitStatus>> {
    let mut child = copy.env(COPY, "1").stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::piped()).spawn()?;
    let pipe = child.stderr.take().expect("standard error is piped");
    for line in BufReader::new(pipe).lines() {
        let line = line?;
        if line == WINDOW_IS_OPEN {
            return Ok(None);
        }
        writeln!(errors, "{line}")?;
    }
    child.wait().map(Some)
}

/// Tells the program that started this copy that it may end.
pub fn report_open_window() {
    if std::env::var_os(COPY).is_some() {
        // If that program has ended already, nobody is waiting for the line.
        let _ = writeln!(io::stderr(), "{WINDOW_IS_OPEN}");
    }
}
