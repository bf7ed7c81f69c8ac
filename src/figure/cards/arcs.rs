//! AC-3: the queue, each value's support, and the table that exams ask for.

use crate::csp::{DirectedArc, Domain, Value};
use crate::figure::{Align, Area, Ink, Pen, Point, Scene, Tokens};
use crate::replay::{ArcRow, ArcRun, Moment};
use crate::trace::Trace;
use crate::words::{count, join};

const CHIP: f32 = 27.0;
const ROW: f32 = 22.0;

/// The arc just taken, and then those that wait. What the step has added has a plus.
pub fn queue(scene: &mut Scene, area: Area, trace: &Trace, taken: Option<DirectedArc>, run: &ArcRun) -> String {
    let (palette, waiting) = (scene.palette, run.queue.iter().len());
    let mut inner =
        scene.card(area, &format!("Queue: {}", if waiting == 0 { "empty".to_owned() } else { count(waiting, "arc") }));
    let name = |arc| trace.problem.arc(&trace.network, arc);
    let chips = taken.map(|arc| (name(arc), palette.loss)).into_iter().chain(run.queue.iter().map(|arc| {
        match run.added.contains(&arc) {
            true => (format!("+ {}", name(arc)), palette.choice),
            false => (name(arc), palette.ink),
        }
    }));
    let (mut row, mut shown) = (inner.cut_top(CHIP, 4.0), Vec::new());
    for (text, color) in chips {
        let ink = Ink::bold(16.0, color).fitted(&text, inner.width - 100.0);
        let (width, left) = (ink.width(&text) + 14.0, waiting + usize::from(taken.is_some()) - shown.len());
        let is_last_row = inner.height < CHIP;
        if width + if is_last_row && left > 1 { 76.0 } else { 0.0 } > row.width {
            if is_last_row {
                scene.label(&format!("{left} more"), row, Align::Left, Ink::regular(15.0, palette.muted));
                break;
            }
            row = inner.cut_top(CHIP, 4.0);
        }
        let (chip, is_plain) = (row.cut_left(width, 5.0), color == palette.ink);
        let (fill, pen) = if is_plain {
            (palette.card, Pen::new(1.0, palette.muted))
        } else {
            (palette.wash(color), Pen::new(1.6, color))
        };
        if shown.is_empty() && taken.is_some() {
            scene.fill(chip, 0.0, fill);
            scene.dashed_outline(chip, pen);
        } else {
            scene.rect(chip, 6.0, fill, pen);
        }
        scene.text(&text, chip.centre(), Align::Centre, ink);
        shown.push(text);
    }
    format!("Queue: {}", join(&shown[usize::from(taken.is_some()).min(shown.len())..], "; "))
}

/// The values of the arc's variable above, each joined to those below that support it.
pub fn supports(scene: &mut Scene, area: Area, trace: &Trace, moment: &Moment) -> String {
    let (palette, problem, board) = (scene.palette, &trace.problem, &moment.before);
    let mut inner = scene.card(area, "Supports");
    let Some(arc) = moment.event.and_then(|event| event.arc()) else {
        scene.paragraph(
            "To revise X → Y is to ask of each value of X whether some value of Y goes with it.",
            inner,
            Ink::regular(15.0, palette.muted),
        );
        return String::new();
    };
    let (tokens, own, partners) =
        (Tokens::of(problem), board.domain(arc.var), trace.network.partners(arc).collect::<Vec<_>>());
    let names = [problem.name(arc.var), join(problem.names(partners.iter().copied()), ", ")];
    let name_ink = Ink::regular(16.0, palette.muted);
    let labels =
        inner.cut_left(names.iter().map(|name| name_ink.width(name)).fold(0.0, f32::max).min(inner.width * 0.28), 6.0);
    let height = (inner.height / 3.0).min(34.0);
    let bands = |mut area: Area| [area.cut_top(height, 0.0), area.cut_bottom(height, 0.0)];
    for (name, band) in names.iter().zip(bands(labels)) {
        scene.label(
            name,
            band,
            Align::Left,
            Ink { size: name_ink.fitted(name, band.width).size.max(10.0), ..name_ink },
        );
    }
    let ([upper, lower], theirs) = (bands(inner), arc.link.other.map_or(own, |other| board.domain(other)));
    let size = (height * 0.72)
        .min(inner.width / own.len().max(theirs.len()).max(1) as f32 / (tokens.width(own | theirs) + 0.3));
    let place = |band: Area, all: Domain, value: Value| {
        band.tile(all.into_iter().take_while(|&other| other < value).count(), all.len(), 0, 1)
    };
    let mut spoken = Vec::new();
    for value in own {
        let (centre, only) = (place(upper, own, value).centre(), Domain::only(value));
        let support = if arc.link.other.is_some() {
            let fits = |&other: &Value| trace.network.breaking(arc, only, |_| Some(other)).is_empty();
            let supporters: Domain = theirs.into_iter().filter(fits).collect();
            // One support is all that it needs, and more lines would hide each other.
            for other in supporters.into_iter().take(if own.len() * theirs.len() <= 16 { usize::MAX } else { 1 }) {
                scene.line(
                    [centre.shifted(0.0, size * 0.65), place(lower, theirs, other).centre().shifted(0.0, -size * 0.65)],
                    Pen::new(1.6, palette.choice),
                );
            }
            join(problem.values(supporters), " ")
        } else {
            let found =
                trace.csp().support(arc.link.constraint, |var| if var == arc.var { only } else { board.domain(var) });
            let others = trace
                .csp()
                .scope(arc.link.constraint)
                .iter()
                .zip(found.into_iter().flatten())
                .filter(|entry| *entry.0 != arc.var);
            let (text, tile) = (join(others.map(|entry| tokens.short(entry.1)), ","), place(lower, own, value));
            if !text.is_empty() {
                scene.line([centre.shifted(0.0, size * 0.65), tile.at(0.5, 0.1)], Pen::new(1.6, palette.choice));
                scene.text(
                    &text,
                    tile.centre(),
                    Align::Centre,
                    Ink::bold(size * 0.85, palette.ink).fitted(&text, tile.width - 3.0),
                );
            }
            text
        };
        let body = tokens.draw(
            scene,
            value,
            centre,
            Ink::bold(size, if support.is_empty() { palette.loss } else { palette.ink }),
            !support.is_empty(),
        );
        if support.is_empty() {
            let slant = Point::new(body.width / 2.0 + 2.0, -size * 0.45);
            scene.line([centre - slant, centre + slant], Pen::new(2.0, palette.loss));
        }
        spoken.push(format!("{} by {}", problem.value(value), if support.is_empty() { "none" } else { &support }));
    }
    for value in theirs.into_iter().filter(|_| arc.link.other.is_some()) {
        tokens.draw(scene, value, place(lower, theirs, value).centre(), Ink::bold(size, palette.ink), true);
    }
    format!("Supports: {}", join(spoken, "; "))
}

/// The last rows, as many as fit.
pub fn table(scene: &mut Scene, area: Area, trace: &Trace, run: &ArcRun) -> String {
    let (palette, mut inner) = (scene.palette, scene.card(area, ""));
    let texts = |row: &ArcRow| row.texts(trace);
    let shown: Vec<[String; 3]> =
        run.rows.iter().rev().take(((inner.height / ROW) as usize).saturating_sub(1).max(1)).rev().map(texts).collect();
    let headings = ["Arc", "Removed", "Added"].map(str::to_owned);
    let plain = Ink::regular(16.0, palette.ink);
    let need = |column: usize| {
        shown.iter().chain([&headings]).map(|row| plain.width(&row[column]).min(170.0) + 12.0).fold(0.0, f32::max)
    };
    let needs = [0, 1, 2].map(need);
    for (index, row) in [&headings].into_iter().chain(&shown).enumerate() {
        let band = inner.cut_top(ROW, 0.0);
        if index > 0 && index == shown.len() {
            scene.fill(band.inset(-4.0, 0.0), 3.0, palette.wash(palette.choice));
        }
        for (text, tile) in row.iter().zip(band.columns(&needs)) {
            let ink = if index == 0 { Ink::bold(15.0, palette.ink) } else { plain };
            scene.label(
                text,
                tile,
                Align::Left,
                Ink { size: ink.fitted(text, tile.width - 6.0).size.max(12.0), ..ink },
            );
        }
    }
    format!("Arcs so far: {}", join(shown.iter().map(|row| row.join(" | ")), "; "))
}
