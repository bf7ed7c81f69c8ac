//! Opening the desktop window, or saying in one sentence why that cannot be done.

use super::action::Launch;
use super::platform::{self, Platform};
use super::state::App;
use std::sync::atomic::{AtomicBool, Ordering};

const ADVICE: &str = "the commands in futoshiki --help need no window";

/// Until the app exists, a panic is the window library failing to load something.
static STARTED: AtomicBool = AtomicBool::new(false);

fn explain(problem: &str) -> String {
    let has_display = ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"]
        .iter()
        .any(|name| std::env::var_os(name).is_some_and(|v| !v.is_empty()));
    let missing = problem
        .split(|c: char| !(c.is_ascii_alphanumeric() || "-._".contains(c)))
        .find(|word| word.starts_with("lib") && word.contains(".so"));
    let lower = problem.to_lowercase();
    match missing {
        _ if cfg!(target_os = "linux") && !has_display => {
            format!("there is no display to open a window on, but {ADVICE}.")
        }
        Some(library) => format!(
            "the window needs the system library {library}: install it (the README lists the packages); {ADVICE}."
        ),
        _ if lower.contains("shared librar") => {
            format!("the window needs X11's libraries: install them (the README lists the packages); {ADVICE}.")
        }
        _ if lower.contains("glutin") || lower.contains("opengl") => {
            format!("the window needs OpenGL: install a graphics driver (libgl1 on Debian and Ubuntu); {ADVICE}.")
        }
        _ => format!(
            "the display does not accept a window ({}); {ADVICE}.",
            problem.rsplit(": ").next().unwrap_or(problem).trim()
        ),
    }
}

/// Calls `on_open` once the window exists, and returns when it is closed.
pub fn run(launch: Launch, on_open: fn()) -> Result<(), String> {
    let icon = eframe::icon_data::from_png_bytes(include_bytes!("../../assets/icon.png")).unwrap_or_default();
    let viewport = egui::ViewportBuilder::default()
        .with_title("Futoshiki tracer")
        .with_app_id("futoshiki-tracer")
        .with_icon(icon)
        .with_inner_size(platform::FIRST_SIZE)
        .with_min_inner_size([340.0, 340.0]);
    // The window's size is in points, which the app's own scaling would make drift from start to start.
    let options = eframe::NativeOptions { viewport, persist_window: false, ..Default::default() };
    let usual_hook = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        if STARTED.load(Ordering::Relaxed) {
            return usual_hook(panic);
        }
        eprintln!("error: {}", explain(panic.payload_as_str().unwrap_or_default()));
        std::process::exit(2);
    }));
    let create = |context: &eframe::CreationContext| {
        STARTED.store(true, Ordering::Relaxed);
        on_open();
        Ok(Box::new(App::new(context, Platform::with_dialogs(eframe::storage_dir("futoshiki-tracer")), launch))
            as Box<dyn eframe::App>)
    };
    eframe::run_native("futoshiki-tracer", options, Box::new(create)).map_err(|error| explain(&error.to_string()))
}
