//! Backjumping's conflict sets, and the conflicts that min-conflicts counts for each value.

use crate::figure::{Align, Area, Ink, Pen, Scene, Tokens};
use crate::replay::{ConflictSets, Moment, Repair};
use crate::trace::{Event, Trace};
use crate::words::join;

const ROW: f32 = 21.0;

/// The deepest sets, as many as fit. The one that a jump goes back to is lit.
pub fn conflict_sets(scene: &mut Scene, area: Area, trace: &Trace, moment: &Moment, sets: &ConflictSets) -> String {
    let (palette, mut inner) = (scene.palette, scene.card(area, "Conflict sets"));
    let rows = sets.rows(&moment.after);
    if rows.is_empty() {
        scene.paragraph(
            "A dead end adds the earlier assignments that had a part in it.",
            inner,
            Ink::regular(15.0, palette.muted),
        );
    }
    let mut spoken = Vec::new();
    for (var, culprits) in &rows[rows.len().saturating_sub(((inner.height + 3.0) / ROW) as usize)..] {
        let text =
            format!("{}: {{{}}}", trace.problem.name(*var), join(trace.problem.names(culprits.iter().copied()), ", "));
        let (band, is_last) = (inner.cut_top(ROW, 0.0), rows.last().is_some_and(|last| last.0 == *var));
        let text = match sets.target().filter(|_| is_last) {
            Some(target) => format!("{text} → back to {}", trace.problem.name(target)),
            None => text,
        };
        if is_last {
            scene.fill(band.inset(-4.0, 0.0), 3.0, palette.wash(palette.choice));
        }
        let ink = Ink::regular(16.0, palette.ink);
        scene.label(&text, band, Align::Left, Ink { size: ink.fitted(&text, band.width).size.max(12.0), ..ink });
        spoken.push(text);
    }
    format!("Conflict sets: {}", join(spoken, "; "))
}

/// A bar for each value. The fewest are coloured, and the one taken is boxed.
pub fn value_conflicts(scene: &mut Scene, area: Area, trace: &Trace, moment: &Moment) -> String {
    let palette = scene.palette;
    let Some(Event::Move { var, value: chosen, .. }) = moment.event else {
        let inner = scene.card(area, "Conflicts of each value");
        scene.paragraph(
            "A value's conflicts are the constraints that it would break.",
            inner,
            Ink::regular(15.0, palette.muted),
        );
        return String::new();
    };
    let (repair, tokens) = (Repair::of(&trace.network, &moment.before, var), Tokens::of(&trace.problem));
    let title = format!("Conflicts of each value of {}", trace.problem.name(var));
    let (inner, most) = (scene.card(area, &title), repair.costs.iter().map(|cost| cost.1).max().unwrap_or(0).max(1));
    for (index, &(value, cost)) in repair.costs.iter().enumerate() {
        let mut tile = inner.tile(index, repair.costs.len(), 0, 1);
        tile = Area::around(tile.centre(), tile.width.min(70.0), tile.height);
        let (size, color) =
            ((tile.width * 0.7).min(20.0), if repair.best.contains(value) { palette.gain } else { palette.muted });
        if value == chosen {
            scene.rect(tile, 5.0, palette.wash(palette.choice), Pen::new(1.8, palette.choice));
        }
        let (foot, label) = (tile.cut_bottom(28.0, 2.0), tokens.short(value));
        if tokens.colour(value).is_some() {
            tokens.draw(scene, value, foot.centre(), Ink::bold(size, palette.ink), true);
        } else {
            scene.text(
                label,
                foot.centre(),
                Align::Centre,
                Ink::bold(size, palette.ink).fitted(label, foot.width - 2.0),
            );
        }
        let bar = tile
            .inset(tile.width * 0.2, 0.0)
            .cut_bottom(2.0 + (tile.height - 28.0).max(0.0) * cost as f32 / most as f32, 0.0);
        scene.fill(bar, 2.0, palette.card.mixed(color, 0.6));
        scene.text(cost, bar.at(0.5, 0.0).shifted(0.0, -12.0), Align::Centre, Ink::bold(size, color));
    }
    format!(
        "{title}: {}",
        join(repair.costs.iter().map(|&(value, cost)| format!("{} has {cost}", trace.problem.value(value))), ", ")
    )
}
