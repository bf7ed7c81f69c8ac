//! Handing over a link to what is on screen.

use super::action::{Action, Notice};
use super::platform;
use super::widgets::{self, DialogOutcome, buttons, text_field};
use crate::workspace::link::Link;
use egui::{Context, RichText, TextEdit, Ui};

pub struct LinkForm {
    /// The link's fragment, or why there is none.
    fragment: Result<String, String>,
    /// It names a lesson's copy for students, which its author has yet to put beside the page.
    needs_a_copy: bool,
}

impl LinkForm {
    pub fn new(link: Result<Link, String>, needs_a_copy: bool) -> Self {
        Self { fragment: link.map(|link| link.fragment()), needs_a_copy }
    }

    /// `site` is where the web version is hosted.
    pub fn show(&self, ui: &mut Ui, site: &mut String) -> DialogOutcome {
        ui.heading("Copy a link");
        match &self.fragment {
            Ok(fragment) => {
                if platform::site().is_none() {
                    ask_for_site(ui, site);
                }
                let start: String = address(fragment, site).chars().take(400).collect();
                ui.label(RichText::new(start).monospace().weak());
            }
            Err(cause) => drop(ui.label(cause)),
        }
        let mut others = Vec::new();
        if self.needs_a_copy {
            ui.label("It opens a copy for students, which has no speaker's notes. Put that copy beside the web page.");
            others.push("Save the copy…");
        }
        let hand_over = if platform::has_clipboard() { "Copy" } else { "Put it in the address bar" };
        buttons(ui, hand_over, self.fragment.is_ok(), &others)
    }

    pub fn conclude(self, context: &Context, answer: DialogOutcome, site: &str) -> Action {
        match (answer, self.fragment) {
            (DialogOutcome::Yes, Ok(fragment)) => hand_over(context, address(&fragment, site)),
            _ => Action::SaveForStudents,
        }
    }
}

fn ask_for_site(ui: &mut Ui, site: &mut String) {
    text_field(ui, "Where your course hosts the web version", TextEdit::singleline(site));
    let typed = site.trim();
    if !typed.is_empty() && (!typed.contains("://") || typed.contains(' ')) {
        let warning = "A browser needs an address that starts with https:// and has no spaces.";
        ui.label(RichText::new(warning).color(widgets::color(widgets::palette(ui).loss)));
    }
}

fn address(fragment: &str, site: &str) -> String {
    let site = platform::site().unwrap_or(site.to_owned());
    site.split('#').next().unwrap_or_default().trim().to_owned() + fragment
}

fn hand_over(context: &Context, address: String) -> Action {
    if platform::has_clipboard() {
        context.copy_text(address);
        return Action::Confirm("The link is on the clipboard.".to_owned());
    }
    Action::Tell(match platform::show_address(&address) {
        Some(()) => Notice::info("Copy the link from the address bar: a page over plain http has no clipboard."),
        None => Notice::error("The browser refuses both the clipboard and the address bar."),
    })
}
