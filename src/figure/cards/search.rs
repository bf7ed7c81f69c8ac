//! The cards that any search has.

use super::waiting;
use crate::figure::timeline::Timeline;
use crate::figure::tree::TreeLayout;
use crate::figure::{Align, Area, Ink, Scene, ValueSymbols, panels, table};
use crate::replay::{BitOperation, DomainTable, Moment, Pseudocode};
use crate::trace::Trace;
use crate::words::{count, join};

pub fn table(scene: &mut Scene, area: Area, trace: &Trace, moment: &Moment) -> String {
    let table = DomainTable::of_path(trace, &moment.after);
    let title = match (table::rows_within(area.height - 36.0), table.rows.len()) {
        (shown, all) if shown < all => format!("Domains: the last {shown} rows of {all}"),
        _ => "Domains after each assignment".to_owned(),
    };
    let inner = scene.card(area, &title);
    table::draw(scene, inner, trace, &table);
    let Some(row) = table.rows.last() else { return title };
    let separator = if trace.problem.board().is_some() { "" } else { "/" };
    let entries = join(row.entries.iter().map(|entry| entry.text(&trace.problem, separator, "empty")), " ");
    format!("{title}. Domains after {}: {entries}", row.label)
}

pub fn tree(scene: &mut Scene, area: Area, trace: &Trace, moment: &Moment) -> String {
    if moment.after.counts.nodes == 0 {
        return waiting(scene, area, "Search tree", "It grows from the first assignment.");
    }
    if scene.touch.is_some() {
        return tree_on_a_phone(scene, area, trace, moment);
    }
    let inner = scene.card(area, "Search tree");
    let layout = TreeLayout::fitted(trace, moment, &Default::default(), inner);
    layout.draw(scene, inner, layout.following(inner, layout.page_scale(inner)), None);
    format!("Search tree, at depth {}", moment.after.path.len())
}

/// A phone can open the whole tree, so its card keeps the digits and says how many nodes it leaves out.
fn tree_on_a_phone(scene: &mut Scene, area: Area, trace: &Trace, moment: &Moment) -> String {
    let mut inner = scene.card(area, "");
    let heading = inner.cut_top(20.0, 4.0);
    let shown = TreeLayout::fitted(trace, moment, &Default::default(), inner).draw_what_fits(scene, inner) as u64;
    let nodes = count(moment.after.counts.nodes, "node");
    let part = if shown < moment.after.counts.nodes { format!("{shown} of {nodes}") } else { nodes };
    scene.label(&format!("Search tree: {part}"), heading, Align::Left, Ink::bold(15.0, scene.palette.ink));
    format!("Search tree, at depth {}", moment.after.path.len())
}

pub fn algorithm(scene: &mut Scene, area: Area, trace: &Trace, moment: &Moment) -> String {
    let inner = scene.card(area, "Algorithm");
    let code = Pseudocode::at(trace, moment);
    panels::pseudocode(scene, inner, &code);
    format!("Algorithm, at: {}", join(code.lines.iter().filter(|line| line.is_lit).map(|line| line.text.trim()), "; "))
}

pub fn bitset(scene: &mut Scene, area: Area, trace: &Trace, moment: &Moment) -> String {
    let Some(operation) = BitOperation::at(trace, moment) else {
        return waiting(
            scene,
            area,
            "Bitset",
            "A domain is one machine word, with a bit for each value: 1 while the value is left.",
        );
    };
    let inner = scene.card(area, &format!("Bitset of {}", trace.problem.name(operation.var)));
    panels::bit_operation(scene, inner, &ValueSymbols::of(&trace.problem), &operation);
    format!("Bitset: {:?} {} gives {:?}", operation.before, operation.label, operation.after)
}

/// The timeline stops at the current step, so that it does not show the class what is coming.
pub fn timeline(scene: &mut Scene, area: Area, trace: &Trace, moment: &Moment) -> String {
    let title = if trace.is_local() {
        format!("Conflicts in all: {}", moment.after.broken)
    } else {
        format!("Depth: {}", moment.after.path.len())
    };
    let timeline = Timeline { area: scene.card(area, &title).inset(2.0, 3.0), steps: 0..moment.step().max(20) };
    timeline.draw_until(scene, trace, moment.step(), scene.palette.choice, moment.step());
    title
}

pub fn counts(scene: &mut Scene, area: Area, trace: &Trace, moment: &Moment) -> String {
    panels::counts(scene, area.inset(11.0, 0.0), trace, &moment.after);
    moment.after.counts.to_string()
}
