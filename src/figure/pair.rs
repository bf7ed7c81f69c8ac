//! What a comparison of two runs shows, in the window and in an export alike.

use super::StepView;
use super::{Align, Area, BoardLook, Ink, Scene};
use crate::compare::analysis::Analysis;
use crate::compare::pair::{Pair, PairPicture};
use crate::compare::statistics::{Bounds, sole_seeker_of_all};
use crate::compare::verdict::{amount, verdict};
use crate::replay::{Sentence, Stride, Tone, stress};
use crate::trace::{Counts, Trace};
use crate::words::{count, list, number};

/// One side's board and sentence. A repeat, or else a bookmark's note, takes the place of the smaller sentence.
pub fn side(pair: &Pair, index: usize, stride: Stride) -> (BoardLook, Sentence) {
    let run = pair.run_shown(index);
    let trace = &run.trace;
    let step = run.step();
    if pair.picture == PairPicture::OrderOfFilling {
        return order_of_filling(trace);
    }
    let StepView { look, mut sentence, .. } = StepView::at(trace, step, stride, None);
    if let Some(repeat) = pair.repeat_sentence(index) {
        sentence.detail = repeat;
    } else if let Some(bookmark) = trace.bookmark_at(step).filter(|bookmark| !bookmark.note.is_empty()) {
        sentence.detail = format!("Note: {}", bookmark.note);
    }
    (look, sentence)
}

/// Shows the order in which a run filled its variables: the later one was filled, the fainter it is.
fn order_of_filling(trace: &Trace) -> (BoardLook, Sentence) {
    let end = trace.events.end();
    let mut look = BoardLook::of_position(end);
    if trace.is_local() {
        let parts = stress!("Min-conflicts has ", "no order of filling", ".");
        let detail = format!("It places every {} first, and then moves those in conflict.", trace.problem.noun());
        return (look, Sentence::new(Tone::Choice, parts, detail));
    }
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

/// Which strategy is better and how much was luck, unless that is to be kept secret or cannot be said.
pub fn explanation(pair: &Pair) -> Option<String> {
    if pair.hides_verdict() {
        return None;
    }
    let names = pair.plain_names();
    match pair.judgement() {
        Some(judgement) => Some(judgement.sentences(names.each_ref().map(String::as_str)).join(" ")),
        None if pair.analyses.iter().all(|analysis| analysis.tree.is_ok())
            && pair.analyses.iter().any(Analysis::is_counting) =>
        {
            Some("Counting both whole trees, to tell merit from luck…".to_owned())
        }
        None => None,
    }
}

/// Says which run wins and, once the user has asked, where the two runs first differ.
pub fn summary(pair: &Pair, names: &[String; 2]) -> String {
    let mut verdict = if pair.hides_verdict() {
        "Which will take fewer nodes?".to_owned()
    } else if pair.runs.iter().any(|run| run.is_a_state_log()) {
        "No contest: a state log may leave out the values that fail at once, so it can show too few nodes.".to_owned()
    } else {
        verdict(pair.traces(), names.each_ref().map(String::as_str))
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

/// A column's heading, and how to get its count from a run. Some runs have no such count.
type CountColumn = (&'static str, fn(&Trace) -> Option<u64>);

const COLUMNS: [CountColumn; 7] = [
    ("nodes", |trace| Some(trace.counts().nodes)),
    ("backtracks", |trace| Some(of_a_search(trace)?.backtracks)),
    ("pruned", |trace| Some(of_a_search(trace)?.pruned)),
    ("wipe-outs", |trace| Some(of_a_search(trace)?.wipeouts)),
    ("clashes", |trace| Some(of_a_search(trace)?.conflicts)),
    ("checks", |trace| trace.counts().checks),
    ("repairs", |trace| trace.is_local().then(|| repairs(trace))),
];

/// Min-conflicts has no dead ends, prunes or backtracks, and a 0 would say that it had met no conflict.
fn of_a_search(trace: &Trace) -> Option<Counts> {
    (!trace.is_local()).then(|| trace.counts())
}

/// The moves of min-conflicts after its first placing.
fn repairs(trace: &Trace) -> u64 {
    trace.counts().nodes.saturating_sub(trace.csp().unknowns() as u64)
}

/// The ratio has the run with more nodes on top, as the factor in the verdict does.
fn side_with_more_nodes(pair: &Pair) -> usize {
    let [left, right] = pair.traces().map(|trace| trace.counts().nodes);
    usize::from(right > left)
}

pub fn ratio_label(pair: &Pair, names: [&str; 2]) -> String {
    let more = side_with_more_nodes(pair);
    format!("{} / {}", names[more], names[1 - more])
}

/// The columns of the table of counts. Each has its heading, the two runs' figures and their ratio.
pub fn count_columns(pair: &Pair) -> Vec<[String; 4]> {
    let traces = pair.traces();
    let more = side_with_more_nodes(pair);
    let is_contest = sole_seeker_of_all(traces.map(Trace::seeks_all)).is_none();
    let columns = COLUMNS.into_iter().filter(|(_, count)| traces.into_iter().any(|trace| count(trace).is_some()));
    let texts = columns.map(|(name, count)| {
        let amounts = traces.map(|trace| count(trace).map(|count| amount(trace, count)));
        let ratio = match (amounts[more], amounts[1 - more]) {
            (Some(a), Some(b)) if is_contest && a.value > 0.0 && b.value > 0.0 => Bounds::ratio([a, b]).to_string(),
            _ => "–".to_owned(),
        };
        let [left, right] = amounts.map(|amount| amount.map_or("–".to_owned(), |amount| amount.to_string()));
        [name.to_owned(), left, right, ratio]
    });
    texts.collect()
}

/// The counts of both whole runs. `size` is that of the figures.
pub fn counts_table(scene: &mut Scene, mut area: Area, pair: &Pair, names: &[String; 2], size: f32) {
    let palette = scene.palette;
    let inks = [
        Ink::regular(size - 2.0, palette.muted),
        Ink::bold(size, palette.series(0)),
        Ink::bold(size, palette.series(1)),
        Ink::regular(size - 1.0, palette.ink),
    ];
    let labels = area.cut_left(area.width * 0.17, 0.0);
    // Each name is above its board too, so a name that would be tiny here is replaced by that of its side.
    let names_fit = names.iter().all(|name| inks[1].fitted(name, labels.width).size >= size * 0.7);
    let [left, right] = if names_fit { names.each_ref().map(String::as_str) } else { ["left", "right"] };
    for (row, label) in ["whole run", left, right, &ratio_label(pair, ["left", "right"])].iter().enumerate() {
        scene.text(label, labels.tile(0, 1, row, 4).at(0.0, 0.5), Align::Left, inks[row].fitted(label, labels.width));
    }
    let texts = count_columns(pair);
    let need = |texts: &[String; 4]| texts.iter().zip(inks).map(|(text, ink)| ink.width(text)).fold(0.0, f32::max);
    let needs: Vec<f32> = texts.iter().map(|texts| need(texts) + 12.0).collect();
    for (texts, column) in texts.iter().zip(area.columns(&needs)) {
        for (row, text) in texts.iter().enumerate() {
            let ink = inks[row].fitted(text, column.width - 10.0);
            scene.text(text, column.tile(0, 1, row, 4).at(1.0, 0.5), Align::Right, ink);
        }
    }
}
