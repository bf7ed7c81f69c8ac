//! Tells a log from the source code, reports and other files that come with it.

use crate::files::is_any_log;
use crate::input::decode;
use std::io::Read;

/// A line of code such as `state = [0] * 16` reads as a line of a log, so code is known by its ending first.
const OTHER_ENDINGS: &str = "py pyc ipynb java class jar kt scala c h cc cpp hpp cs go rs js mjs ts rb hs ml pl lisp \
    rkt jl m r lua php swift sh bat ps1 exe o md tex pdf doc docx odt rtf pptx xlsx htm html png jpg jpeg gif svg mp4 \
    mov zip rar 7z tar tgz ron";

const READ_AHEAD: u64 = 1 << 20;

fn ending_of(name: &str) -> String {
    let name = name.to_lowercase();
    name.trim_end_matches(".gz").rsplit_once('.').map_or(String::new(), |(_, ending)| ending.to_owned())
}

pub fn may_be_log(name: &str) -> bool {
    let ending = ending_of(name);
    !OTHER_ENDINGS.split(' ').any(|other| other == ending)
}

pub fn is_named_as_a_log(name: &str) -> bool {
    ending_of(name) == "log"
}

/// A file that ends in `.log` is meant as one, even if it is empty or holds only a crash.
pub fn is_log(name: &str, contents: impl Read + 'static) -> bool {
    let mut head = Vec::new();
    // What could be read is enough to go by, and marking reports the error.
    let _ = decode(Box::new(contents)).and_then(|text| text.take(READ_AHEAD).read_to_end(&mut head));
    !is_source(&String::from_utf8_lossy(&head)) && (is_named_as_a_log(name) || is_any_log(&head))
}

/// Whether the text has a statement that prints a line of a log. Python's report of a crash may quote one.
fn is_source(text: &str) -> bool {
    let prints_a_log = |line: &str| {
        let Some((call, quoted)) = line.split_once(['"', '\'']) else { return false };
        ["print", "cout", "console.log", "Write"].iter().any(|word| call.contains(word))
            && ["state", "assign"].iter().any(|word| quoted.starts_with(word))
    };
    text.lines().take_while(|line| !line.starts_with("Traceback")).any(prints_a_log)
}
