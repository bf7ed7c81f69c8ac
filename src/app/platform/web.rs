//! A browser: files come by picker and by dropping, leave as downloads, and there is one thread.

use super::common::{FileChoice, FileChooser, Host, Inbox, InputFile, Visit};
use super::storage::LocalStorage;
use crate::app::action::Purpose;
use crate::compare::batch::TimedReport;
use crate::compare::measurement::{Measurement, Trial};
use crate::deadline::Deadline;
use crate::workspace::autosave::Storage;
use crate::workspace::link::encoded;
use egui::Context;
use std::cell::Cell;
use std::collections::VecDeque;
use std::io::{self, Read, Write};
use std::path::PathBuf;
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use wasm_bindgen_futures::spawn_local;

pub const HAS_PATHS: bool = false;
/// A file passes through memory whole, in either direction.
const MOST_BYTES: usize = 256 << 20;
const TOO_LARGE: &str = "a browser handles files up to 256 MB: use .ron.gz, or the desktop program";

fn source(name: String, bytes: Result<Vec<u8>, String>) -> InputFile {
    let open = move || {
        let bytes =
            bytes.and_then(|bytes| if bytes.len() > MOST_BYTES { Err(TOO_LARGE.to_owned()) } else { Ok(bytes) });
        let bytes = bytes.map_err(io::Error::other)?;
        let length = bytes.len() as u64;
        Ok((Box::new(io::Cursor::new(bytes)) as Box<dyn Read>, length))
    };
    InputFile::new(name, None, Box::new(open))
}

pub struct Platform {
    inbox: Inbox,
    /// Where Back, Forward or a link has led since the last frame.
    visited: Rc<Cell<Option<String>>>,
    has_left_full_screen: Rc<Cell<bool>>,
}

impl Platform {
    pub fn new(context: &Context) -> Self {
        let platform = Self { inbox: Inbox::default(), visited: Rc::default(), has_left_full_screen: Rc::default() };
        platform.watch_full_screen(context.clone());
        let visited = platform.visited.clone();
        let context = context.clone();
        let on_visit = Closure::<dyn Fn()>::new(move || {
            visited.set(site());
            context.request_repaint();
        });
        if let Some(window) = web_sys::window() {
            window.set_onpopstate(Some(on_visit.into_js_value().unchecked_ref()));
        }
        platform
    }

    /// In full screen the browser takes the Escape key, and the page learns only that full screen has ended.
    fn watch_full_screen(&self, context: Context) {
        let Some(document) = web_sys::window().and_then(|window| window.document()) else { return };
        let has_left = self.has_left_full_screen.clone();
        let watched = document.clone();
        let on_change = Closure::<dyn Fn()>::new(move || {
            has_left.set(watched.fullscreen_element().is_none());
            context.request_repaint();
        });
        document.set_onfullscreenchange(Some(on_change.into_js_value().unchecked_ref()));
    }

    /// Whether full screen has ended since the last frame.
    pub fn has_left_full_screen(&self) -> bool {
        self.has_left_full_screen.take()
    }

    pub fn storage(&self) -> LocalStorage {
        LocalStorage::new()
    }

    /// Copies the settings that could not be read, and says where to. Nothing, if there are none.
    pub fn set_settings_aside(&self, text: Option<String>) -> Option<Result<String, String>> {
        let key = format!("damaged-settings-{}", js_sys::Date::now());
        let place = format!("this browser's local storage, as {}", LocalStorage::item_of(&key));
        Some(self.storage().put(&key, &text?).map(|()| place))
    }

    pub fn visited_address(&self) -> Option<String> {
        self.visited.take()
    }

    /// Files that have come since the last frame.
    pub fn arrivals(&self) -> Vec<(Purpose, Vec<InputFile>)> {
        self.inbox.take()
    }

    fn deliver(&self, context: &Context, purpose: Purpose, sources: impl Future<Output = Vec<InputFile>> + 'static) {
        let inbox = self.inbox.clone();
        let context = context.clone();
        spawn_local(async move {
            let sources = sources.await;
            if !sources.is_empty() {
                inbox.borrow_mut().push((purpose, sources));
            }
            context.request_repaint();
        });
    }

    /// The files arrive later, with nothing to wait for meanwhile.
    pub fn browse(&self, host: Host, purpose: Purpose) -> Option<FileChooser> {
        self.deliver(host.context, purpose, async move {
            let dialog = rfd::AsyncFileDialog::new();
            let mut sources = Vec::new();
            let files = if matches!(purpose, Purpose::Set | Purpose::Pictures) {
                dialog.pick_files().await
            } else {
                dialog.pick_file().await.map(|file| vec![file])
            };
            for file in files.unwrap_or_default() {
                let fits = file.inner().size() <= MOST_BYTES as f64;
                sources.push(source(
                    file.file_name(),
                    if fits { Ok(file.read().await) } else { Err(TOO_LARGE.to_owned()) },
                ));
            }
            sources
        });
        None
    }

    pub fn receive_dropped(&self, context: &Context, purpose: Purpose) {
        let files = context.input(|input| input.raw.dropped_files.clone());
        if !files.is_empty() {
            self.deliver(context, purpose, async move {
                let mut sources = Vec::new();
                for file in files {
                    sources.push(source(file.path().display().to_string(), file.bytes_async().await));
                }
                sources
            });
        }
    }

    /// The file arrives later.
    pub fn fetch(&self, context: &Context, name: &str) -> Result<(), String> {
        let path = encoded(name);
        let name = name.to_owned();
        self.deliver(context, Purpose::Hosted, async move {
            let bytes = download(&path).await.unwrap_or_else(|_| Err("this site does not give it out".to_owned()));
            vec![source(name, bytes)]
        });
        Ok(())
    }

    pub fn choose_target(&self, _: Host, name: &str) -> FileChooser {
        FileChooser::answered(FileChoice::Paths(vec![name.into()]))
    }
}

/// The browser itself refuses a redirect to another site.
async fn download(path: &str) -> Result<Result<Vec<u8>, String>, JsValue> {
    let request = web_sys::RequestInit::new();
    request.set_mode(web_sys::RequestMode::SameOrigin);
    // A lecturer who updates a hosted file expects the class to get the new one.
    request.set_cache(web_sys::RequestCache::NoCache);
    let fetching = web_sys::window().ok_or(JsValue::NULL)?.fetch_with_str_and_init(&format!("./{path}"), &request);
    let response: web_sys::Response = JsFuture::from(fetching).await?.dyn_into()?;
    if !response.ok() {
        return Ok(Err(format!("the site answers {}: is the file beside the page?", response.status())));
    }
    Ok(Ok(js_sys::Uint8Array::new(&JsFuture::from(response.array_buffer()?).await?).to_vec()))
}

/// Calls a function that `index.html` defines.
fn call_page(name: &str, arguments: &[JsValue]) {
    let function =
        js_sys::Reflect::get(&js_sys::global(), &name.into()).and_then(JsValue::dyn_into::<js_sys::Function>);
    let _ = function.and_then(|function| function.apply(&JsValue::NULL, &arguments.iter().collect()));
}

/// A browser may refuse, and the page then fills its tab.
pub fn fill_screen(_: &Context, is_full: bool) {
    call_page("futoshikiFillScreen", &[is_full.into()]);
}

pub fn show_fragment(fragment: &str, visit: Visit) {
    call_page("futoshikiShowFragment", &[fragment.into(), (visit == Visit::New).into()]);
}

/// The page is as large as its tab.
pub fn fit_screen(_: &Context) {}

/// The page reads these before it is left or reloaded. Unkept work is not even in the browser's storage.
pub fn report_unsaved(has_unsaved_changes: bool, has_unkept_work: bool) {
    let _ = js_sys::Reflect::set(&js_sys::global(), &"futoshikiUnsaved".into(), &has_unsaved_changes.into());
    let _ = js_sys::Reflect::set(&js_sys::global(), &"futoshikiUnkept".into(), &has_unkept_work.into());
}

pub fn takes_dropped_files() -> bool {
    true
}

/// A page that is served over plain http has no clipboard.
pub fn has_clipboard() -> bool {
    web_sys::window().is_some_and(|window| window.is_secure_context())
}

pub fn show_address(address: &str) -> Option<()> {
    web_sys::window()?.history().ok()?.replace_state_with_url(&JsValue::NULL, "", Some(address)).ok()
}

/// A browser never tells a page the path of a file, so there is nothing to open.
pub fn sources_of(_: Vec<PathBuf>) -> Vec<InputFile> {
    Vec::new()
}

/// Each download is a new file.
/// A download replaces nothing.
pub fn replaced_by(_: &str) -> Option<io::Result<Box<dyn Read>>> {
    None
}

pub fn is_same_file(_: &str, _: &str) -> bool {
    false
}

pub fn sources_at(path: &str) -> Result<Vec<InputFile>, String> {
    Err(format!("{path}: a web page cannot open a path"))
}

pub fn typed_path(text: &str) -> String {
    text.to_owned()
}

pub fn full_path(_: &str) -> Option<String> {
    None
}

pub fn exists(_: &str) -> bool {
    false
}

pub fn site() -> Option<String> {
    web_sys::window()?.location().href().ok()
}

pub fn cannot_save(path: &str, error: &io::Error) -> String {
    format!("{path}: cannot be saved: {error}")
}

pub struct Output {
    name: String,
    bytes: Vec<u8>,
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.bytes.len() + bytes.len() > MOST_BYTES {
            Err(io::Error::other(TOO_LARGE))
        } else {
            self.bytes.write(bytes)
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Output {
    pub fn create(name: &str) -> Result<Self, String> {
        Ok(Self { name: name.to_owned(), bytes: Vec::new() })
    }

    pub fn writer(&mut self) -> &mut dyn Write {
        self
    }

    pub fn commit(self) -> io::Result<()> {
        self.download().ok_or_else(|| io::Error::other("the browser refused the download"))
    }

    fn download(&self) -> Option<()> {
        let blob =
            web_sys::Blob::new_with_u8_array_sequence(&js_sys::Array::of1(&js_sys::Uint8Array::from(&self.bytes[..])))
                .ok()?;
        let anchor: web_sys::HtmlAnchorElement =
            web_sys::window()?.document()?.create_element("a").ok()?.dyn_into().ok()?;
        anchor.set_href(&web_sys::Url::create_object_url_with_blob(&blob).ok()?);
        anchor.set_download(&self.name);
        anchor.click();
        call_page("futoshikiReleaseDownload", &[anchor.href().into()]);
        Some(())
    }
}

/// Runs trials one after another, a slice each frame.
#[derive(Default)]
pub struct Pool {
    waiting: VecDeque<([usize; 2], Trial)>,
    current: Option<Measurement>,
}

impl Pool {
    /// `slot` is the row and the column in which the result belongs.
    pub fn submit(&mut self, slot: [usize; 2], trial: Trial) {
        self.waiting.push_back((slot, trial));
    }

    pub fn finished(&mut self, deadline: Deadline) -> Vec<([usize; 2], TimedReport)> {
        let mut finished = Vec::new();
        deadline.until(|| {
            let Some(&(slot, ref trial)) = self.waiting.front() else { return Some(()) };
            let run = self.current.get_or_insert_with(|| Measurement::new(trial)).advance()?;
            finished.push((slot, run));
            self.current = None;
            self.waiting.pop_front().is_none().then_some(())
        });
        finished
    }
}
