//! Playback, and the controls at the bottom left that drive it.

use super::widgets::{self, Icon, icon_button};
use crate::figure::{Align, Area, Ink};
use crate::replay::{Landmark, Move, Stride};
use crate::trace::Step;
use crate::words::{number, short_number};
use egui::{Context, Key, Modifiers, Ui};

/// The speeds of playback, in steps a second.
const SPEEDS: [u64; 13] = [1, 2, 4, 8, 15, 30, 100, 300, 1_000, 10_000, 100_000, 1_000_000, 10_000_000];
const MOTION_SECONDS: f64 = 0.18;

/// What the transport's keys and buttons ask for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Transport {
    Go(Move),
    PlayOrPause,
    Faster,
    Slower,
}

impl Transport {
    pub fn click(is_forward: bool, stride: Stride) -> Self {
        Self::Go(if is_forward { Move::Forward(stride) } else { Move::Back(stride) })
    }

    pub fn of_key(key: Key, modifiers: Modifiers) -> Option<Self> {
        let towards = |landmark| if modifiers.shift { Move::Previous(landmark) } else { Move::Next(landmark) };
        Some(Self::Go(match (key, modifiers.shift) {
            _ if modifiers.command => return None,
            (Key::ArrowRight, true) => Move::Next(Landmark::Assignment),
            (Key::ArrowLeft, true) => Move::Previous(Landmark::Assignment),
            (Key::ArrowRight, _) => Move::By(1),
            (Key::ArrowLeft, _) => Move::By(-1),
            (Key::Home, _) => Move::To(0),
            (Key::End, _) => Move::To(Step::MAX),
            (Key::W, _) => towards(Landmark::DeadEnd),
            (Key::A, _) => towards(Landmark::Solution),
            (Key::S, _) => Move::SkipSubtree,
            (Key::N, false) => Move::NextBookmark,
            (Key::N, true) => Move::PreviousBookmark,
            (Key::Space, _) => return Some(Self::PlayOrPause),
            (Key::Plus | Key::Equals, _) => return Some(Self::Faster),
            (Key::Minus, _) => return Some(Self::Slower),
            _ => return None,
        }))
    }
}

#[derive(Clone, Copy, Default)]
pub struct Player {
    pub playing: bool,
    pub speed: usize,
    /// The controls of the speed appear once it has been played, or its speed has been changed.
    shows_speed: bool,
    /// When the last step fell due.
    last_due: Option<f64>,
    /// The step on screen, and when it was reached by a single step forward.
    shown: (Step, f64),
}

impl Player {
    pub fn at_speed(speed: usize) -> Self {
        Self { speed: speed.min(SPEEDS.len() - 1), ..Self::default() }
    }

    /// Takes what concerns playback, and hands on a movement. Playing from the end starts again.
    pub fn apply(&mut self, transport: Transport, at_end: bool) -> Option<Move> {
        match transport {
            Transport::Go(movement) => {
                self.playing = false;
                return Some(movement);
            }
            Transport::PlayOrPause => {
                self.playing = !self.playing;
                self.last_due = None;
            }
            Transport::Faster => self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
            Transport::Slower => self.speed = self.speed.saturating_sub(1),
        }
        self.shows_speed = true;
        (transport == Transport::PlayOrPause && self.playing && at_end).then_some(Move::To(0))
    }

    /// The steps that have fallen due. Asks for a frame only when the next one will.
    pub fn tick(&mut self, context: &Context, at_end: bool, stride: Stride) -> Option<Move> {
        if at_end {
            self.playing = false;
        }
        if !self.playing {
            return None;
        }
        let now = context.input(|input| input.time);
        let interval = 1.0 / SPEEDS[self.speed] as f64;
        // Time spent in another view or behind a dialog does not pile up.
        let last_due = self.last_due.unwrap_or(now - interval * 1.001).max(now - interval.max(0.2) * 1.5);
        let due = ((now - last_due) / interval).floor();
        self.last_due = Some(last_due + due * interval);
        context.request_repaint_after_secs((last_due + (due + 1.0) * interval - now) as f32);
        match due as i64 {
            0 => None,
            1 => Some(Move::Forward(stride)),
            steps => Some(Move::By(steps)),
        }
    }

    /// How far the motion of the step on screen has come.
    pub fn phase(&mut self, context: &Context, step: Step) -> f32 {
        let now = context.input(|input| input.time);
        if step != self.shown.0 {
            let animated = step == self.shown.0 + 1 && !(self.playing && SPEEDS[self.speed] > 4);
            self.shown = (step, if animated { now } else { f64::NEG_INFINITY });
        }
        let phase = if step == 0 { 1.0 } else { ((now - self.shown.1) / MOTION_SECONDS).min(1.0) as f32 };
        if phase < 1.0 {
            context.request_repaint();
        }
        1.0 - (1.0 - phase).powi(2)
    }

    /// `place` is such as "Step 47 of 79". At the start there are no buttons that lead back.
    pub fn controls(
        &self,
        ui: &mut Ui,
        mut area: Area,
        place: &str,
        is_at_start: bool,
        stride: Stride,
    ) -> Option<Transport> {
        let buttons = area.cut_top(area.height * 0.62, 0.0);
        let play = if self.playing { (Icon::Pause, "Pause") } else { (Icon::Play, "Play") };
        let row = [
            ((Icon::Start, "Go to start"), Transport::Go(Move::To(0))),
            ((Icon::Back, "Step back"), Transport::Go(Move::Back(stride))),
            (play, Transport::PlayOrPause),
            ((Icon::Forward, "Step forward"), Transport::Go(Move::Forward(stride))),
            ((Icon::End, "Go to end"), Transport::Go(Move::To(Step::MAX))),
        ];
        let mut speed = buttons;
        let mut asked = None;
        let steps = speed.cut_left(buttons.width - 98.0, 2.0);
        for (index, ((icon, name), transport)) in row.into_iter().enumerate() {
            let has_a_use = !(is_at_start && matches!(icon, Icon::Start | Icon::Back));
            if has_a_use && icon_button(ui, steps.tile(index, 5, 0, 1), icon, name) {
                asked = Some(transport);
            }
        }
        if self.shows_speed {
            asked = asked.or(self.speed_controls(ui, speed));
        }
        let palette = widgets::palette(ui);
        widgets::draw(ui, buttons.union(area), |scene| {
            scene.text(
                place,
                area.at(0.0, 0.5).shifted(8.0, 0.0),
                Align::Left,
                Ink::bold(17.0, palette.ink).fitted(place, area.width - 10.0),
            );
        });
        widgets::describe(ui, area, "place", place);
        asked
    }

    fn speed_controls(&self, ui: &Ui, mut area: Area) -> Option<Transport> {
        let mut asked = None;
        if icon_button(ui, area.cut_left(24.0, 0.0), Icon::Minus, "Slower") {
            asked = Some(Transport::Slower);
        }
        if icon_button(ui, area.cut_right(24.0, 0.0), Icon::Plus, "Faster") {
            asked = Some(Transport::Faster);
        }
        let rate = format!("{}/s", short_number(SPEEDS[self.speed]));
        let ink = Ink::regular(15.0, widgets::palette(ui).muted).fitted(&rate, area.width);
        widgets::draw(ui, area, |scene| scene.text(&rate, area.centre(), Align::Centre, ink));
        asked
    }
}

pub fn place(step: Step, steps: Step) -> String {
    format!("Step {} of {}", number(step), number(steps))
}
