//! The keyboard. Presses are taken in order, so ten fast ones are ten steps.

use super::App;
use super::action::{Action, Actions, View};
use super::dialogs::Dialog;
use super::platform::Purpose;
use super::player::Transport;
use super::run::Move;
use super::widgets::board_has_focus;
use crate::replay::Landmark;
use crate::trace::Step;
use egui::{Context, Event, FocusDirection, Key, Modifiers, Popup};

pub const HELP: [(&str, &str); 22] = [
    ("→ ←, PageDown PageUp", "one step"),
    ("Shift + → ←", "next or previous assignment"),
    ("W, Shift + W", "next or previous dead end"),
    ("S", "skip this subtree"),
    ("X, Shift + X", "next or previous change of the chosen cell"),
    ("Space;  +  −", "play or pause; faster, slower"),
    ("Home, End;  G", "start, end; go to a step"),
    ("Backspace", "back from a cause that you followed"),
    ("B;  N, Shift + N", "bookmark; next or previous bookmark"),
    ("H;  M", "hindsight; heat map"),
    ("F", "fork from the choice in force"),
    ("Q", "ask the class about this step"),
    ("D", "compare: go to where the runs part"),
    ("C", "onto the board: arrows, digits, Enter; Esc leaves"),
    ("Tab", "through the controls"),
    ("Alt + 1 to 5", "Replay, Compare, Many, Practice, Edit"),
    ("Ctrl + O, S, V", "open, save, paste a puzzle"),
    ("Ctrl + E", "export"),
    ("Ctrl + Z, Y", "undo, redo"),
    ("Ctrl +  +  −  0", "text size"),
    ("F5", "present"),
    ("?", "this list"),
];

fn transport(key: Key, shift: bool) -> Option<Transport> {
    let towards = |landmark| if shift { Move::Previous(landmark) } else { Move::Next(landmark) };
    Some(Transport::Go(match (key, shift) {
        (Key::ArrowRight, true) => Move::Next(Landmark::Assignment),
        (Key::ArrowLeft, true) => Move::Previous(Landmark::Assignment),
        (Key::ArrowRight | Key::PageDown, _) => Move::By(1),
        (Key::ArrowLeft | Key::PageUp, _) => Move::By(-1),
        (Key::Home, _) => Move::To(0),
        (Key::End, _) => Move::To(Step::MAX),
        (Key::W, _) => towards(Landmark::DeadEnd),
        (Key::S, _) => Move::SkipSubtree,
        (Key::N, false) => Move::NextBookmark,
        (Key::N, true) => Move::PreviousBookmark,
        (Key::Space, _) => return Some(Transport::PlayOrPause),
        (Key::Plus | Key::Equals, _) => return Some(Transport::Faster),
        (Key::Minus, _) => return Some(Transport::Slower),
        _ => return None,
    }))
}

impl App {
    pub(super) fn read_keys(&mut self, context: &Context, actions: &mut Actions) {
        if self.dialog.is_some() || self.job.is_some() || context.text_edit_focused() || Popup::is_any_open(context) {
            return;
        }
        let (on_board, focused) =
            (board_has_focus(context) || self.view == View::Edit, context.memory(|memory| memory.focused().is_some()));
        let mut events = context.input_mut(|input| std::mem::take(&mut input.events));
        events.retain(|event| match *event {
            Event::Paste(ref text) => {
                actions.push(Action::OpenText(text.clone()));
                false
            }
            Event::Key { key: Key::ArrowLeft | Key::ArrowRight, .. } if on_board => true,
            Event::Key { key: Key::Space | Key::Enter, .. } if focused => true,
            Event::Key { key, pressed: true, modifiers, .. } => {
                let taken = self.press(context, key, modifiers, actions);
                if taken {
                    context.memory_mut(|memory| memory.move_focus(FocusDirection::None));
                }
                // The letter that opens a dialog must not be typed into it.
                !taken
            }
            Event::Text(_) => !actions.iter().any(|action| matches!(action, Action::Ask(_))),
            _ => true,
        });
        context.input_mut(|input| input.events = events);
    }

    /// Returns whether the key means anything here.
    fn press(&mut self, context: &Context, key: Key, modifiers: Modifiers, actions: &mut Actions) -> bool {
        let views = [Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5].into_iter();
        let mut views = views.zip([View::Replay, View::Compare, View::Many, View::Practice, View::Edit]);
        let action = match (key, modifiers.command) {
            _ if modifiers.alt => views.find(|entry| entry.0 == key).map(|entry| Action::Show(entry.1)),
            (Key::O, true) => Some(Action::Browse(Purpose::Open)),
            (Key::S, true) if self.view == View::Edit => Some(self.editor.save_action()),
            (Key::S, true) => Some(Action::SaveTrace(None)),
            (Key::E, true) => Some(Action::Ask(Dialog::export(&self.replay.run))),
            (Key::Q, true) => Some(Action::Quit),
            (Key::Plus | Key::Equals, true) => Some(Action::Zoom(self.settings.zoom + 0.1)),
            (Key::Minus, true) => Some(Action::Zoom(self.settings.zoom - 0.1)),
            (Key::Num0, true) => Some(Action::Zoom(1.0)),
            (Key::F5, _) => Some(Action::Present(!self.presenting)),
            (Key::Escape, _) if self.presenting && !self.replay.is_forking() => Some(Action::Present(false)),
            (Key::Questionmark | Key::F1, _) => Some(Action::Ask(Dialog::Keys)),
            (Key::Slash, _) if modifiers.shift => Some(Action::Ask(Dialog::Keys)),
            (Key::F, false) if self.view != View::Edit => Some(Action::BeginFork),
            (Key::Q, false) if self.view == View::Replay => Some(Action::Show(View::Practice)),
            (Key::Q, false) if self.view == View::Practice => Some(Action::Show(View::Replay)),
            _ => None,
        };
        if let Some(action) = action {
            actions.push(action);
            return true;
        }
        if key == Key::C && modifiers.is_none() && matches!(self.view, View::Replay | View::Practice) {
            super::widgets::focus_board(context);
            return true;
        }
        let transport = transport(key, modifiers.shift).filter(|_| !modifiers.command && !modifiers.alt);
        match (self.view, transport, &mut self.pair, &mut self.practice) {
            (View::Replay, Some(transport), ..) => self.replay.transport(transport),
            (View::Replay, None, ..) => return !modifiers.command && self.replay.press(key, modifiers.shift, actions),
            (View::Compare, Some(transport), Some(pair), _) => pair.transport(transport),
            (View::Compare, None, Some(pair), _) if key == Key::D => pair.go_to_parting(),
            (View::Practice, _, _, Some(practice)) => return practice.press(key, modifiers, &mut self.replay.run),
            (View::Edit, ..) if modifiers.command && matches!(key, Key::Z | Key::Y) => {
                self.editor.travel(key == Key::Y || modifiers.shift)
            }
            _ => return false,
        }
        true
    }
}
