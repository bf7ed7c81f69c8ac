//! The keyboard. Presses are taken in order, so ten fast ones are ten steps.

use super::action::{Action, Actions, Prompt, Purpose, ViewName};
use super::dialogs::Dialog;
use super::state::App;
use super::widgets::{board_has_focus, digit};
use egui::{Context, Event, FocusDirection, Key, Modifiers, Popup};

/// Alt with a digit goes to these, from 1 on.
const VIEWS: [ViewName; 5] = [ViewName::Replay, ViewName::Compare, ViewName::Many, ViewName::Practice, ViewName::Edit];

/// These switch something on and off, so holding one down would make it flicker.
const SWITCHES: [Key; 13] =
    [Key::T, Key::B, Key::Period, Key::L, Key::V, Key::F5, Key::Space, Key::H, Key::M, Key::Q, Key::F, Key::P, Key::O];

/// Whether it is B or the full stop, from a clicker or by hand, on any layout.
fn is_blank_key(event: &Event) -> bool {
    let Event::Key { key, physical_key, modifiers, .. } = *event else { return false };
    match key {
        Key::B => modifiers.is_none(),
        // AZERTY has its full stop under Shift.
        Key::Period => modifiers.is_none() || modifiers.shift_only(),
        // A clicker sends the place of the American full stop, where AZERTY has its colon.
        Key::Colon => modifiers.is_none() && physical_key == Some(Key::Period),
        _ => false,
    }
}

impl App {
    pub(super) fn read_keys(&mut self, context: &Context, actions: &mut Actions) {
        let is_typing_a_note = matches!(self.dialog, Some(Dialog::Note(..)));
        let is_asking = self.dialog.is_some() && !is_typing_a_note || !self.jobs.is_empty();
        if is_asking || Popup::is_any_open(context) || super::widgets::is_reader_open(context) {
            return;
        }
        let is_typing = is_typing_a_note || context.text_edit_focused();
        let mut events = context.input_mut(|input| std::mem::take(&mut input.events));
        events.retain(|event| {
            let is_taken = if is_typing {
                self.take_while_typing(context, event, actions)
            } else {
                self.take(context, event, actions)
            };
            !is_taken
        });
        context.input_mut(|input| input.events = events);
    }

    /// A text has no use for these keys. Its own undo knows nothing of which stop or draft the text belongs to.
    fn take_while_typing(&mut self, context: &Context, event: &Event, actions: &mut Actions) -> bool {
        let Event::Key { key, pressed: true, modifiers, .. } = *event else { return false };
        // AltGr, which types letters on many keyboards, arrives as Ctrl and Alt.
        let is_command = modifiers.command && !modifiers.alt;
        let has_a_history = matches!(self.views.name, ViewName::Edit | ViewName::Lesson) && self.dialog.is_none();
        match key {
            Key::Z | Key::Y if is_command && has_a_history => self.press(context, key, modifiers, actions),
            Key::S | Key::O | Key::Q if is_command => {
                self.finish_typed_note();
                self.press(context, key, modifiers, actions)
            }
            Key::F5 => {
                self.finish_typed_note();
                self.take(context, event, actions)
            }
            _ => false,
        }
    }

    /// Returns whether the event is used up.
    fn take(&mut self, context: &Context, event: &Event, actions: &mut Actions) -> bool {
        let on_board = board_has_focus(context) || self.views.name == ViewName::Edit;
        let has_focus = context.memory(|memory| memory.focused().is_some());
        // In the editor, a full stop is an empty cell.
        let can_blank = self.views.name != ViewName::Edit && is_blank_key(event);
        match *event {
            Event::Key { repeat: true, .. } if can_blank => true,
            // Shift may be the first half of the key that is to bring the picture back.
            Event::Key { key: Key::ShiftLeft | Key::ShiftRight, .. } => false,
            Event::Key { pressed: true, .. } if self.is_blank => {
                self.is_blank = false;
                true
            }
            Event::Key { pressed: true, .. } if can_blank => {
                self.is_blank = true;
                true
            }
            Event::Paste(ref text) => {
                actions.push(Action::OpenText(text.clone()));
                true
            }
            Event::Key { key: Key::ArrowLeft | Key::ArrowRight | Key::ArrowUp | Key::ArrowDown, .. } if on_board => {
                false
            }
            Event::Key { key: Key::Space | Key::Enter, .. } if has_focus => false,
            Event::Key { key, repeat: true, .. } if SWITCHES.contains(&key) => true,
            Event::Key { pressed: true, modifiers, .. } if modifiers.alt => {
                let view = digit(event).and_then(|digit| VIEWS.get(digit.checked_sub(1)?));
                if let Some(&view) = view {
                    actions.push(Action::Show(view));
                }
                view.is_some()
            }
            Event::Key { modifiers, .. } if on_board && !modifiers.command && digit(event).is_some() => false,
            Event::Key { key, pressed: true, modifiers, .. } => {
                let is_taken = self.press(context, key, modifiers, actions);
                if is_taken {
                    context.memory_mut(|memory| memory.move_focus(FocusDirection::None));
                }
                is_taken
            }
            // The letter that opens a dialog must not be typed into it.
            Event::Text(_) => actions.iter().any(|action| matches!(action, Action::Ask(_))),
            _ => false,
        }
    }

    /// The keys that mean the same in every view.
    fn action_of(&self, key: Key, modifiers: Modifiers) -> Option<Action> {
        Some(match (key, modifiers.command) {
            (Key::O, true) => Action::Browse(Purpose::Open),
            (Key::S, true) => Action::Save(None),
            (Key::E, true) => Action::Ask(Prompt::Export),
            (Key::Q, true) => Action::Quit,
            (Key::Plus | Key::Equals, true) => Action::Zoom(self.settings.zoom + 0.1),
            (Key::Minus, true) => Action::Zoom(self.settings.zoom - 0.1),
            (Key::Num0, true) => Action::Zoom(1.0),
            (Key::F5, _) => Action::Present(!self.presenting),
            (Key::Escape, _) if self.presenting => Action::Present(false),
            (Key::Questionmark | Key::F1, _) => Action::Ask(Prompt::Keys),
            (Key::Slash, _) if modifiers.shift => Action::Ask(Prompt::Keys),
            (Key::L, false) if self.views.name == ViewName::Lesson => return None,
            (Key::L, false) if modifiers.shift => Action::AddStop,
            (Key::L, false) if self.document.open_lesson.is_some() => Action::Show(ViewName::Lesson),
            _ => return None,
        })
    }

    /// Returns whether the key means anything here.
    fn press(&mut self, context: &Context, key: Key, modifiers: Modifiers, actions: &mut Actions) -> bool {
        let is_from_a_clicker = modifiers.is_none() && self.views.name != ViewName::Edit;
        if self.press_in_a_lecture(key, modifiers, actions) {
            return true;
        }
        // Some clickers send Down and Up. At a desk, those move the focus among the controls.
        let is_lecturing = self.presenting || self.views.name == ViewName::Lesson;
        let is_a_click =
            matches!(key, Key::PageDown | Key::PageUp) || is_lecturing && matches!(key, Key::ArrowDown | Key::ArrowUp);
        let action = self.action_of(key, modifiers);
        let (views, mut scope) = self.views_and_scope(context, actions);
        let view = views.current_mut();
        if is_from_a_clicker && is_a_click {
            view.click(matches!(key, Key::PageDown | Key::ArrowDown), &mut scope);
            return true;
        }
        if key == Key::Escape && view.escape(context, &mut scope) {
            return true;
        }
        match action {
            Some(action) => {
                scope.actions.push(action);
                true
            }
            None => view.press(context, key, modifiers, &mut scope),
        }
    }
}
