//! AC-3: the queue, each value's support, and the table that exams ask for.

use crate::csp::{DirectedArc, Domain, Value};
use crate::figure::font::Face;
use crate::figure::{Align, Area, Ink, Pen, Point, Scene, ValueSymbols};
use crate::figure::{Color, Palette};
use crate::replay::{ArcRow, ArcRun, Moment};
use crate::trace::Trace;
use crate::words::{join, number};

const MOST_CHIPS: usize = 40;
const ROW: f32 = 22.0;
const EXTRA_LINE: f32 = 15.0;

/// Draws the arc just taken, and then those that wait. An arc that the step has added has a plus sign, and is the last
/// to be left out when there is too little room.
pub fn queue(scene: &mut Scene, area: Area, trace: &Trace, taken: Option<DirectedArc>, run: &ArcRun) -> String {
    let palette = scene.palette;
    let name = |arc| trace.problem.arc(&trace.network, arc);
    let mut title = queue_title(taken, run);
    if Ink::bold(15.0, scene.palette.ink).width(&title) > area.width - 22.0 {
        title = queue_title(None, run);
    }
    let inner = scene.card(area, &title);
    let chip = |arc| {
        if run.added.contains(&arc) {
            Chip { text: format!("+ {}", name(arc)), kind: ChipKind::Added }
        } else {
            Chip { text: name(arc), kind: ChipKind::Waiting }
        }
    };
    // A card that is opened in full is tall enough for more.
    let most = ((inner.height / ROW) as usize).max(MOST_CHIPS);
    let waiting: Vec<Chip> = run.queue.iter().take(most).map(chip).collect();
    let added: Vec<Chip> = run.added.iter().map(|&arc| chip(arc)).collect();
    let with = |front: usize, back: usize| {
        let left_out = run.queue.iter().len().saturating_sub(front + back);
        let more =
            (left_out > 0).then(|| Chip { text: format!("{} more", number(left_out as u64)), kind: ChipKind::LeftOut });
        let first = taken
            .map(|arc| Chip { text: name(arc), kind: ChipKind::Taken })
            .into_iter()
            .chain(waiting[..front].iter().cloned());
        first.chain(more).chain(added[added.len() - back..].iter().cloned()).collect::<Vec<Chip>>()
    };
    let whole = [16.0, 14.0].into_iter().map(|size| (with(waiting.len(), 0), size));
    let older = waiting.iter().take_while(|chip| matches!(chip.kind, ChipKind::Waiting)).count();
    let shortened =
        (0..older).rev().map(|front| with(front, added.len())).chain((0..added.len()).rev().map(|back| with(0, back)));
    let mut tries = whole.chain(shortened.map(|chips| (chips, 14.0)));
    if let Some((places, chips, size)) =
        tries.find_map(|(chips, size)| Some((places(inner, &chips, size)?, chips, size)))
    {
        for (place, Chip { text, kind }) in places.into_iter().zip(chips) {
            let color = kind.color(&palette);
            match kind {
                ChipKind::Taken => {
                    scene.fill(place, 0.0, palette.wash(color));
                    scene.dashed_outline(place, Pen::new(1.6, color));
                }
                ChipKind::Added => scene.rect(place, 6.0, palette.wash(color), Pen::new(1.6, color)),
                ChipKind::Waiting => scene.outline(place, 6.0, Pen::new(1.0, palette.muted)),
                ChipKind::LeftOut => {}
            }
            scene.text(&text, place.centre(), Align::Centre, Ink::bold(size, color).fitted(&text, place.width - 6.0));
        }
    }
    let contents =
        if waiting.is_empty() { queue_state(run) } else { join(waiting.iter().map(|chip| &chip.text), "; ") };
    format!("Queue: {contents}")
}

pub fn queue_title(taken: Option<DirectedArc>, run: &ArcRun) -> String {
    format!("Queue: {}{}", if taken.is_some() { "the first is taken; " } else { "" }, queue_state(run))
}

fn queue_state(run: &ArcRun) -> String {
    let length = run.queue.iter().len();
    if run.rows.last().is_some_and(|row| row.empties) {
        "dropped, as a domain is empty".to_owned()
    } else if length == 0 {
        "none waiting".to_owned()
    } else {
        format!("{} waiting", number(length as u64))
    }
}

/// One small box in the picture of the queue.
#[derive(Clone)]
struct Chip {
    text: String,
    kind: ChipKind,
}

#[derive(Clone, Copy)]
enum ChipKind {
    Taken,
    Waiting,
    Added,
    /// Stands for the arcs that there is no room to show.
    LeftOut,
}

impl ChipKind {
    fn color(self, palette: &Palette) -> Color {
        match self {
            Self::Taken => palette.loss,
            Self::Waiting => palette.ink,
            Self::Added => palette.choice,
            Self::LeftOut => palette.muted,
        }
    }
}

/// Places the chips row by row. Returns nothing if they do not all fit.
fn places(mut area: Area, chips: &[Chip], size: f32) -> Option<Vec<Area>> {
    let mut row = Area::default();
    let height = size * 1.6;
    let place = |chip: &Chip| {
        let width = (Face::Bold.width(&chip.text, size) + size * 0.7).min(area.width * 0.7);
        if width > row.width {
            if area.height < height {
                return None;
            }
            row = area.cut_top(height, 3.0);
        }
        Some(row.cut_left(width, 4.0))
    };
    chips.iter().map(place).collect()
}

/// Draws the values of the arc's variable in a row, and joins each to the values below that support it.
pub fn supports(scene: &mut Scene, area: Area, trace: &Trace, moment: &Moment) -> String {
    let palette = scene.palette;
    let problem = &trace.problem;
    let board = &moment.before;
    let mut inner = scene.card(area, "Supports");
    let Some(arc) = moment.event.and_then(|event| event.arc()) else {
        scene.paragraph(
            "To revise X → Y is to ask of each value of X whether some value of Y goes with it.",
            inner,
            Ink::regular(15.0, palette.muted),
        );
        return String::new();
    };
    let symbols = ValueSymbols::of(problem);
    let own = board.domain(arc.var);
    let partners = trace.network.partners(arc).collect::<Vec<_>>();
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
    let [upper, lower] = bands(inner);
    let theirs = arc.link.other.map_or(own, |other| board.domain(other));
    let size = (height * 0.72)
        .min(inner.width / own.len().max(theirs.len()).max(1) as f32 / (symbols.width(own | theirs) + 0.3));
    let place = |band: Area, all: Domain, value: Value| {
        band.tile(all.into_iter().take_while(|&other| other < value).count(), all.len(), 0, 1)
    };
    let mut alt_texts = Vec::new();
    for value in own {
        let centre = place(upper, own, value).centre();
        let only = Domain::only(value);
        let support = if arc.link.other.is_some() {
            let fits = |&other: &Value| trace.network.breaking(arc, only, |_| Some(other)).is_empty();
            let supporters: Domain = theirs.into_iter().filter(fits).collect();
            // A value needs only one support, and more lines would hide each other.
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
                .filter(|&(&var, _)| var != arc.var);
            let text = join(others.map(|(_, value)| symbols.short(value)), ",");
            let tile = place(lower, own, value);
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
        let body = symbols.draw(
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
        alt_texts.push(format!("{} by {}", problem.value(value), if support.is_empty() { "none" } else { &support }));
    }
    if arc.link.other.is_some() {
        for value in theirs {
            symbols.draw(scene, value, place(lower, theirs, value).centre(), Ink::bold(size, palette.ink), true);
        }
    }
    format!("Supports: {}", join(alt_texts, "; "))
}

/// Draws the last rows of the table of revised arcs, as many as fit.
pub fn table(scene: &mut Scene, area: Area, trace: &Trace, run: &ArcRun) -> String {
    let palette = scene.palette;
    let mut inner = scene.card(area, "");
    let texts = |row: &ArcRow| row.texts(trace);
    let wraps = inner.width < 450.0 && run.rows.last().is_some_and(|row| row.added.len() > 2);
    let room = inner.height - if wraps { EXTRA_LINE } else { 0.0 };
    let shown: Vec<[String; 3]> =
        run.rows.iter().rev().take(((room / ROW) as usize).saturating_sub(1).max(1)).rev().map(texts).collect();
    let headings = ["Arc", "Removed", "Added"].map(str::to_owned);
    let plain = Ink::regular(16.0, palette.ink);
    let need = |column: usize| {
        shown.iter().chain([&headings]).map(|row| plain.width(&row[column]).min(170.0) + 12.0).fold(0.0, f32::max)
    };
    let needs = [0, 1, 2].map(need);
    for (index, row) in [&headings].into_iter().chain(&shown).enumerate() {
        let is_long = index == shown.len() && wraps;
        let band = inner.cut_top(if is_long { ROW + EXTRA_LINE } else { ROW }, 0.0);
        if index > 0 && index == shown.len() {
            scene.fill(band.inset(-4.0, 0.0), 3.0, palette.wash(palette.choice));
        }
        for (text, tile) in row.iter().zip(band.columns(&needs)) {
            let ink = if index == 0 { Ink::bold(15.0, palette.ink) } else { plain };
            if is_long && ink.width(text) > tile.width {
                scene.paragraph(text, tile, Ink { size: 14.0, ..ink });
                continue;
            }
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
