//! What a comparison of two runs shows, in the window and in an export alike.

use super::Beat;
use super::{Align, Area, BoardLook, Ink, Scene};
use crate::replay::{Sentence, Stride, Tone, stress};
use crate::study::pair::{amount, verdict};
use crate::study::statistics::Bounds;
use crate::study::tied::Pair;
use crate::trace::{Counts, Trace};
use crate::words::{count, list, number};

/// One side's board and sentence. A bookmark's note takes the place of the smaller sentence.
pub fn side(pair: &Pair, index: usize, stride: Stride) -> (BoardLook, Sentence) {
    let (trace, step) = (&pair.runs[index].trace, pair.runs[index].step());
    if pair.shows_order {
        return order_of_filling(trace);
    }
    let Beat { look, mut sentence, .. } = Beat::at(trace, step, stride, None);
    if let Some(bookmark) = trace.bookmark_at(step).filter(|bookmark| !bookmark.note.is_empty()) {
        sentence.detail = format!("Note: {}", bookmark.note);
    }
    (look, sentence)
}

/// Fainter variables were filled later.
fn order_of_filling(trace: &Trace) -> (BoardLook, Sentence) {
    let end = trace.events.end();
    let mut look = BoardLook::of_position(end);
    for (index, choice) in end.path.iter().enumerate() {
        look.vars[choice.var].heat = Some(1.0 - index as f32 / end.path.len() as f32);
    }
    let first = list(trace.problem.names(end.path.iter().take(4).map(|choice| choice.var)));
    let parts = if end.path.is_empty() {
        stress!("The run ends with ", "nothing assigned", ".")
    } else {
        stress!("It fills ", "{first}", " first.")
    };
    let detail = format!("A badge gives the {}'s turn; the colour fades as the turns go on.", trace.problem.noun());
    (look, Sentence::new(Tone::Choice, parts, detail))
}

pub fn so_far(counts: Counts) -> String {
    if counts.moves > 0 {
        return format!("so far {counts}");
    }
    format!("so far {}, {}", count(counts.nodes, "node"), count(counts.backtracks, "backtrack"))
}

/// Who wins, and once that has been asked, where the runs part.
pub fn summary(pair: &Pair, names: &[String; 2]) -> String {
    let mut verdict = match pair.hides_verdict() {
        true => "Which will take fewer nodes?".to_owned(),
        false => verdict(pair.traces(), names.each_ref().map(String::as_str)),
    };
    let [left, right] = pair.traces().map(|trace| trace.givens_are_variables);
    if left != right {
        verdict += " Only the log spends nodes on givens.";
    }
    match pair.parting {
        Some(None) if !pair.hides_verdict() => format!("{verdict} They never part: both make the same choices."),
        Some(Some(steps)) if steps == pair.steps() => {
            let [left, right] = pair.runs.each_ref().map(|run| run.moment().after.counts.nodes);
            format!("{verdict} They part here, at node {}.", number(left.max(right)))
        }
        _ => verdict,
    }
}

type Column = (&'static str, fn(Counts) -> Option<u64>);

const COLUMNS: [Column; 6] = [
    ("nodes", |counts| Some(counts.nodes)),
    ("backtracks", |counts| Some(counts.backtracks)),
    ("pruned", |counts| Some(counts.pruned)),
    ("wipe-outs", |counts| Some(counts.wipeouts)),
    ("conflicts", |counts| Some(counts.conflicts)),
    ("checks", |counts| counts.checks),
];

/// The counts of both whole runs. `size` is that of the figures.
pub fn counts_table(scene: &mut Scene, mut area: Area, pair: &Pair, names: &[String; 2], size: f32) {
    let (palette, traces) = (scene.palette, pair.traces());
    // The run with more nodes is divided by the other, as in the verdict's factor.
    let more = usize::from(traces[1].counts().nodes > traces[0].counts().nodes);
    let inks = [
        Ink::regular(size - 2.0, palette.muted),
        Ink::bold(size, palette.series(0)),
        Ink::bold(size, palette.series(1)),
        Ink::regular(size - 1.0, palette.ink),
    ];
    let labels = area.cut_left(area.width * 0.17, 0.0);
    for (row, label) in ["whole run", &names[0], &names[1], ["left / right", "right / left"][more]].iter().enumerate() {
        scene.text(label, labels.tile(0, 1, row, 4).at(0.0, 0.5), Align::Left, inks[row].fitted(label, labels.width));
    }
    let texts = COLUMNS.map(|(name, count)| {
        let amounts = traces.map(|trace| count(trace.counts()).map(|count| amount(trace, count)));
        let ratio = match (amounts[more], amounts[1 - more]) {
            (Some(a), Some(b)) if a.value > 0.0 && b.value > 0.0 => Bounds::ratio([a, b]).to_string(),
            _ => "–".to_owned(),
        };
        let [left, right] = amounts.map(|amount| amount.map_or("–".to_owned(), |amount| amount.to_string()));
        [name.to_owned(), left, right, ratio]
    });
    let need = |texts: &[String; 4]| texts.iter().zip(inks).map(|(text, ink)| ink.width(text)).fold(0.0, f32::max);
    for (texts, column) in texts.iter().zip(area.columns(&texts.each_ref().map(|texts| need(texts) + 12.0))) {
        for (row, text) in texts.iter().enumerate() {
            let ink = inks[row].fitted(text, column.width - 10.0);
            scene.text(text, column.tile(0, 1, row, 4).at(1.0, 0.5), Align::Right, ink);
        }
    }
}
