//! Depth over time, or under min-conflicts the conflicts: one bucket for every pixel or two.

use super::{Align, Area, Color, Ink, Pen, Point, Scene};
use crate::replay::after_node;
use crate::trace::{Step, Trace};
use std::ops::Range;

pub struct Timeline {
    pub area: Area,
    /// The axis may reach past the end of the trace, so that two runs can share an axis.
    pub steps: Range<Step>,
}

impl Timeline {
    pub fn x(&self, step: Step) -> f32 {
        let fraction = (f64::from(step) - f64::from(self.steps.start)) / self.steps.len().max(1) as f64;
        self.area.x + (fraction * f64::from(self.area.width)) as f32
    }

    pub fn step_at(&self, x: f32) -> Step {
        let fraction = f64::from((x - self.area.x) / self.area.width.max(1.0)).clamp(0.0, 1.0);
        self.steps.start + (fraction * self.steps.len() as f64).round() as Step
    }

    pub fn draw(&self, scene: &mut Scene, trace: &Trace, cursor: Step, color: Color) {
        self.draw_until(scene, trace, cursor, color, trace.steps());
    }

    /// Rings the marks of these steps, which are dead ends that the run had met before.
    pub fn ring_repeats(&self, scene: &mut Scene, steps: impl Iterator<Item = Step>) {
        let height = self.marks_height();
        let pen = Pen::new(1.4, scene.palette.loss);
        let mut free_from = f32::MIN;
        for x in steps.filter(|step| (self.steps.start..=self.steps.end).contains(step)).map(|step| self.x(step)) {
            // A long run has many repeats to a pixel, and one ring stands for them all.
            if x >= free_from {
                let ring = Area::around(Point::new(x, self.area.y + height / 2.0), height + 4.0, height + 4.0);
                scene.outline(ring, ring.width / 2.0, pen);
                free_from = x + 1.6 * ring.width;
            }
        }
    }

    fn marks_height(&self) -> f32 {
        (self.area.height * 0.24).min(14.0)
    }

    pub fn draw_until(&self, scene: &mut Scene, trace: &Trace, cursor: Step, color: Color, last: Step) {
        let palette = scene.palette;
        let mut plot = self.area;
        let marks = plot.cut_top(self.marks_height(), 1.0);
        let end = self.steps.end.min(last);
        let width = self.x(end) - plot.x;
        let summaries = trace.events.summaries(self.steps.start..end, (width / 1.5).max(1.0) as usize);
        let pitch = width / summaries.len().max(1) as f32;
        let most_conflicts =
            || trace.events.summaries(0..trace.steps(), 1).first().map_or(1, |whole| whole.deepest.into());
        let deepest = if trace.is_local() { most_conflicts() } else { trace.csp().unknowns() }.max(1) as f32;
        let sparse = summaries.iter().filter(|summary| summary.has_dead_end).count() as f32 * 9.0 < width;
        for (index, summary) in summaries.iter().enumerate() {
            let x = plot.x + index as f32 * pitch;
            let tint = if x + pitch / 2.0 <= self.x(cursor) { palette.card.mixed(color, 0.62) } else { palette.edge };
            let bar = |depth: u16| {
                let height = 2.0 + (plot.height - 2.0) * (f32::from(depth) / deepest).min(1.0);
                Area::new(x, plot.bottom() - height, if pitch > 7.0 { pitch - 1.0 } else { pitch + 0.6 }, height)
            };
            if summary.deepest > summary.shallowest {
                scene.fill(bar(summary.deepest), 0.0, tint.mixed(palette.card, 0.4));
            }
            scene.fill(bar(summary.shallowest), 0.0, tint);
            if summary.has_solution && trace.seeks_all() {
                scene.disc(Point::new(x + pitch, marks.centre().y), marks.height * 0.36, palette.gain);
            } else if summary.has_dead_end && sparse {
                scene.cross(Point::new(x + pitch, marks.centre().y), marks.height * 0.27, Pen::new(1.8, palette.loss));
            } else if summary.has_dead_end {
                scene.fill(Area::new(x, marks.bottom() - 4.0, pitch + 0.3, 3.0), 0.0, palette.loss);
            }
        }
        if trace.is_local() && self.area.height > 30.0 && self.area.width > 500.0 {
            scene.text("conflicts", marks.at(1.0, 0.5), Align::Right, Ink::regular(13.0, palette.muted));
        }
        let set_up = self.x(after_node(trace, 0)).min(plot.right());
        if set_up > plot.x + 2.0 {
            scene.dashes(Point::new(set_up, plot.y), Point::new(set_up, plot.bottom()), Pen::new(1.0, palette.muted));
        }
        if set_up > plot.x + 50.0 {
            scene.text("set-up", plot.at(0.0, 1.0).shifted(3.0, -12.0), Align::Left, Ink::regular(13.0, palette.muted));
        }
        let shown = |step: &Step| (self.steps.start..=self.steps.end).contains(step);
        for step in trace.bookmarks.iter().map(|bookmark| bookmark.step).filter(shown) {
            scene.arrowhead(
                Point::new(self.x(step), plot.bottom() - 1.0),
                Point::new(0.0, -1.0),
                8.0,
                palette.hindsight,
            );
        }
        if shown(&cursor) {
            let x = self.x(cursor);
            scene.line([Point::new(x, self.area.y), Point::new(x, plot.bottom() + 2.0)], Pen::new(3.0, color));
        }
    }
}
