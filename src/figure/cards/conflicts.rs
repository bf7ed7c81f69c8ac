//! Backjumping's conflict sets.

use crate::figure::{Align, Area, Ink, Scene};
use crate::replay::{ConflictSets, Moment};
use crate::trace::Trace;
use crate::words::join;

const ROW: f32 = 21.0;

/// Draws the deepest conflict sets, as many as fit. The set of the variable that a jump goes back to is highlighted.
pub fn conflict_sets(scene: &mut Scene, area: Area, trace: &Trace, moment: &Moment) -> String {
    let Some(sets) = ConflictSets::at(trace, moment.step()) else { return String::new() };
    let palette = scene.palette;
    let mut inner = scene.card(area, "Conflict sets");
    let rows = sets.rows(&moment.after);
    if rows.is_empty() {
        scene.paragraph(
            "A dead end adds the earlier assignments that had a part in it.",
            inner,
            Ink::regular(15.0, palette.muted),
        );
    }
    let mut alt_texts = Vec::new();
    for (var, culprits) in &rows[rows.len().saturating_sub(((inner.height + 3.0) / ROW) as usize)..] {
        let text =
            format!("{}: {{{}}}", trace.problem.name(*var), join(trace.problem.names(culprits.iter().copied()), ", "));
        let band = inner.cut_top(ROW, 0.0);
        let is_last = rows.last().is_some_and(|(last, _)| last == var);
        let text = match sets.target() {
            Some(target) if is_last => format!("{text} → back to {}", trace.problem.name(target)),
            _ => text,
        };
        if is_last {
            scene.fill(band.inset(-4.0, 0.0), 3.0, palette.wash(palette.choice));
        }
        let ink = Ink::regular(16.0, palette.ink);
        scene.label(&text, band, Align::Left, Ink { size: ink.fitted(&text, band.width).size.max(12.0), ..ink });
        alt_texts.push(text);
    }
    format!("Conflict sets: {}", join(alt_texts, "; "))
}
