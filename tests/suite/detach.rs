//! Handing the window to a copy of the program, as on Windows. A shell stands in for the copy.

#![cfg(unix)]

use futoshiki_tracer::internals::detach::{WINDOW_IS_OPEN, hand_over};
use std::process::Command;

/// The copy's exit status if it was waited for, and the errors that were passed on.
fn hand_over_to(script: &str) -> (Option<i32>, String) {
    let mut copy = Command::new("sh");
    copy.args(["-c", script]);
    let mut errors = Vec::new();
    let status = hand_over(copy, &mut errors).unwrap();
    (status.and_then(|status| status.code()), String::from_utf8(errors).unwrap())
}

#[test]
fn a_copy_with_an_open_window_is_not_waited_for() {
    let script = format!("echo '{WINDOW_IS_OPEN}' >&2; echo later >&2; exit 2");
    assert_eq!(hand_over_to(&script), (None, String::new()));
}

#[test]
fn a_copy_that_opens_no_window_says_why() {
    assert_eq!(hand_over_to("echo 'error: no OpenGL' >&2; exit 2"), (Some(2), "error: no OpenGL\n".to_owned()));
}
