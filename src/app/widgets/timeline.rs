//! The timeline as a control: dragging scrubs, and the wheel zooms down to single events.

use super::layout::sense;
use super::paint::draw;
use crate::compare::analysis::MarkedDeadEnd;
use crate::figure::timeline::Timeline;
use crate::figure::{Align, Area, Color, Ink};
use crate::trace::{Step, Trace};
use crate::words::number;
use egui::{Role, Sense, Ui};

const FEWEST_STEPS: f64 = 16.0;

/// One run on the timeline.
pub struct TimelineLane<'a> {
    pub trace: &'a Trace,
    pub cursor: Step,
    pub color: Color,
    /// The repeats among these are ringed.
    pub dead_ends: &'a [MarkedDeadEnd],
}

#[derive(Default)]
pub struct TimelineWidget {
    /// The first step and the number of steps, while zoomed in.
    window: Option<(f64, f64)>,
    last_cursor: Step,
}

impl TimelineWidget {
    /// Runs share one axis, a lane each. Gives the lane and the step that were pointed to.
    pub fn show(&mut self, ui: &Ui, place: Area, lanes: &[TimelineLane]) -> Option<(usize, Step)> {
        let total = f64::from(lanes.iter().map(|lane| lane.trace.steps()).max()?.max(1));
        let response = sense(ui, place, "timeline", Sense::CLICK | Sense::DRAG, Role::Image, "Timeline");
        let (mut start, mut length) = self.window.unwrap_or((0.0, total));
        if let Some(pointer) = response.hover_pos() {
            let (scroll, pinch) = ui.input(|input| (input.smooth_scroll_delta(), input.zoom_delta()));
            let zoomed = (length / f64::from((scroll.y / 60.0).exp2() * pinch)).max(FEWEST_STEPS).min(total);
            let fraction = |x: f32| f64::from(x / place.width.max(1.0));
            start += (length - zoomed) * fraction(pointer.x - place.x) - zoomed * fraction(scroll.x);
            length = zoomed;
        }
        let cursor = lanes.iter().map(|lane| lane.cursor).max()?;
        if std::mem::replace(&mut self.last_cursor, cursor) != cursor
            && !(start.floor()..=(start + length).ceil()).contains(&cursor.into())
        {
            start = f64::from(cursor) - length / 2.0;
        }
        start = start.min(total - length).max(0.0);
        self.window = (length < total).then_some((start, length));
        let steps = start.round() as Step..(start + length).round() as Step;
        let timeline =
            |lane| Timeline { area: place.tile(0, 1, lane, lanes.len()).inset(0.0, 1.0), steps: steps.clone() };
        draw(ui, place.grown(5.0), |scene| {
            for (index, lane) in lanes.iter().enumerate() {
                timeline(index).draw(scene, lane.trace, lane.cursor, lane.color);
                let repeats = lane.dead_ends.iter().filter(|dead_end| dead_end.meeting.time > 1);
                timeline(index).ring_repeats(scene, repeats.map(|dead_end| dead_end.step));
            }
            if self.window.is_some() {
                let text = format!("steps {} to {}", number(steps.start), number(steps.end));
                let ink = Ink::regular(12.5, scene.palette.ink);
                let mut rest = place;
                let label = rest.cut_bottom(16.0, 0.0).cut_right(ink.width(&text) + 8.0, 0.0);
                scene.fill(label, 3.0, scene.palette.card);
                scene.label(&text, label, Align::Centre, ink);
            }
        });
        let pointer = response.interact_pointer_pos()?;
        let pressed_at = ui.input(|input| input.pointer.press_origin()).unwrap_or(pointer);
        let lane =
            (((pressed_at.y - place.y) / place.height.max(1.0) * lanes.len() as f32) as usize).min(lanes.len() - 1);
        Some((lane, timeline(lane).step_at(pointer.x)))
    }
}
