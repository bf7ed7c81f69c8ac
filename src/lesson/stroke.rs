//! A line that was drawn with the pen.

use super::PreparedStop;
use crate::files::is_default;
use crate::trace::Step;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Stroke {
    /// The click of its stop that shows it, counting from 0.
    #[serde(skip_serializing_if = "is_default")]
    pub click: usize,
    /// On a run, this step decides in place of the click, so that the stroke keeps its frame when the stop is edited.
    #[serde(skip_serializing_if = "is_default")]
    pub step: Option<Step>,
    /// The variable that it moves and grows with. If this is empty, it does so with the whole slide.
    #[serde(skip_serializing_if = "is_default")]
    pub on: String,
    /// Which of the slide's boards has that variable, counting from 0.
    #[serde(skip_serializing_if = "is_default")]
    pub board: usize,
    /// For a stroke that is tied to no variable, the slide that it was drawn on.
    #[serde(skip_serializing_if = "is_default")]
    pub slide: Option<SlideSize>,
    /// In thousandths of the width and the height of the variable or the slide, from its top left corner.
    pub points: Vec<(i32, i32)>,
}

/// All that decides how a slide is laid out, in pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SlideSize {
    pub width: u16,
    pub height: u16,
    /// The room for the controls, at the right of the heading.
    pub clearance: u16,
}

fn step_of(prepared: &Result<PreparedStop, String>) -> Option<Step> {
    if let Ok(PreparedStop::Run(run, _)) = prepared { Some(run.step()) } else { None }
}

impl Stroke {
    /// The same line, on a stop whose runs stand at `click`.
    pub fn put_on(self, prepared: &Result<PreparedStop, String>, click: usize) -> Self {
        Self { click, step: step_of(prepared), ..self }
    }

    /// Whether it shows on a stop whose runs stand at `click`.
    pub fn is_on(&self, prepared: &Result<PreparedStop, String>, click: usize) -> bool {
        if self.step.is_some() { self.step == step_of(prepared) } else { self.click == click }
    }

    /// The click of a stroke that only one of the two lists has.
    pub(super) fn click_that_differs(old: &[Self], new: &[Self]) -> Option<usize> {
        let added = new.iter().find(|stroke| !old.contains(stroke));
        let removed = old.iter().find(|stroke| !new.contains(stroke));
        added.or(removed).map(|stroke| stroke.click)
    }
}
