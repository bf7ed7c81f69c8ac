//! The cards as text, lists and tables. A page scrolls, so each card is given whole.

use super::markup::{card, cells, element, glued, row, scrolling, table, text_element};
use super::{Pictures, run};
use crate::csp::{DirectedArc, Domain, Value};
use crate::export::svg::escaped;
use crate::figure::cards::{arcs::queue_title, cutset, numbers};
use crate::figure::timeline::Timeline;
use crate::figure::{Area, BoardLook, Content, Highlight, StepView, ValueSymbols, panels};
use crate::playback::cards::Card;
use crate::problem::Problem;
use crate::replay::{
    Answer, AnswerLine, ArcRun, BitOperation, ConflictSets, DomainEntry, DomainTable, Moment, Pseudocode, Weight,
    cutset_in_words,
};
use crate::trace::Trace;
use crate::words::{join, number};

/// A card that has nothing to say has no markup.
pub fn markup(card: Card, pictures: &mut Pictures, trace: &Trace, step_view: &StepView) -> String {
    let moment = &step_view.moment;
    let markup = match card {
        Card::Problem => Some(statement(&trace.problem)),
        Card::Why => answer(&trace.problem, &step_view.answer),
        Card::CloseUp => close_up(trace, &step_view.look),
        Card::Queue => step_view.arcs.as_ref().map(|arcs| queue(trace, step_view, arcs)),
        Card::Supports => step_view.arcs.as_ref().and_then(|_| supports(trace, moment)),
        Card::Arcs => step_view.arcs.as_ref().and_then(|arcs| revised_arcs(trace, arcs)),
        Card::Numbers => Some(charts(trace, moment)),
        Card::ConflictSets => conflict_sets(trace, moment),
        Card::Cutset => cutset_and_trees(pictures, trace, moment),
        Card::Table => Some(domains(trace, moment)),
        Card::Tree => search_tree(pictures, trace, moment),
        Card::Algorithm => Some(algorithm(trace, moment)),
        Card::Bitset => bitset(trace, moment),
        Card::Timeline => timeline(pictures, trace, moment),
        Card::Counts => Some(counts(trace, moment)),
    };
    markup.unwrap_or_default()
}

fn statement(problem: &Problem) -> String {
    let parts =
        problem.statement(usize::MAX).map(|(name, text)| text_element("dt", "", name) + &text_element("dd", "", &text));
    card("", "", &element("dl", "statement", &parts.concat()))
}

fn answer(problem: &Problem, answer: &Answer) -> Option<String> {
    if answer.lines.is_empty() {
        return None;
    }
    let item = |line: &AnswerLine| {
        let class = match line.weight {
            Weight::Plain => "",
            Weight::Strong => "strong",
            Weight::Faint => "muted",
        };
        let struck = text_element("s", "", &join(problem.values(line.struck), ", "));
        let colon = if struck.is_empty() { "" } else { r#"<span class="unseen">:</span> "# };
        element("li", class, &format!("{struck}{colon}{}", glued(&line.text)))
    };
    Some(card("", &answer.title, &element("ul", "why", &join(answer.lines.iter().map(item), ""))))
}

/// A cell for each of `values`, with 1 where `bits` has it.
fn bit_cells(values: Domain, bits: Domain, changed: Domain) -> String {
    let cell = |value| match (bits.contains(value), changed.contains(value)) {
        (true, true) => element("td", "gain", "<mark>1</mark>"),
        (false, true) => element("td", "loss", "<mark>0</mark>"),
        (true, false) => element("td", "", "1"),
        (false, false) => element("td", "muted", "0"),
    };
    join(values.into_iter().map(cell), "")
}

fn bit_table(problem: &Problem, title: &str, values: Domain, rows: &str) -> String {
    let headings = std::iter::once("value".to_owned()).chain(problem.values(values));
    card("", title, &table("bits", title, headings, rows))
}

fn close_up(trace: &Trace, look: &BoardLook) -> Option<String> {
    let values = trace.csp().values;
    let mut at_work: Vec<_> = look.vars.iter().filter(|(_, look)| look.is_at_work()).collect();
    at_work.sort_by_key(|(_, look)| look.highlight != Highlight::Cause);
    let mut rows = String::new();
    for (var, look) in at_work {
        let (title, bits) = match look.content {
            Content::Given(value) | Content::Assigned(value, _) => {
                (trace.problem.assignment(var, value), Domain::only(value))
            }
            Content::Open(domain) => (trace.problem.name(var), domain),
            Content::Blank => continue,
        };
        rows += &row("", &title, &bit_cells(values, bits, look.struck | look.returned));
    }
    (!rows.is_empty()).then(|| bit_table(&trace.problem, "Close-up", values, &rows))
}

fn bitset(trace: &Trace, moment: &Moment) -> Option<String> {
    let BitOperation { var, full, before, label, mask, after } = BitOperation::at(trace, moment)?;
    let rows = [
        row("", "before", &bit_cells(full, before, Domain::EMPTY)),
        row("", &label, &bit_cells(full, mask, Domain::EMPTY)),
        row("result", "after", &bit_cells(full, after, (before - after) | (after - before))),
    ];
    Some(bit_table(&trace.problem, &format!("Bitset of {}", trace.problem.name(var)), full, &rows.concat()))
}

fn queue(trace: &Trace, step_view: &StepView, arcs: &ArcRun) -> String {
    let name = |arc| trace.problem.arc(&trace.network, arc);
    let taken = if step_view.is_asking { None } else { step_view.moment.event.and_then(|event| event.arc()) };
    let mut items = taken.map(|arc| text_element("li", "taken", &name(arc))).unwrap_or_default();
    for arc in arcs.queue.iter() {
        if arcs.added.contains(&arc) {
            items += &text_element("li", "added", &format!("+ {}", name(arc)));
        } else {
            items += &text_element("li", "", &name(arc));
        }
    }
    let list = if items.is_empty() { items } else { scrolling("Queue", &element("ol", "queue", &items)) };
    card("", &queue_title(taken, arcs), &list)
}

fn supports(trace: &Trace, moment: &Moment) -> Option<String> {
    // A wipe-out is explained by the arc just before it.
    if moment.event?.is_dead_end() {
        return supports_of_arc(trace, &Moment::at(trace, moment.before.step));
    }
    supports_of_arc(trace, moment)
}

fn supports_of_arc(trace: &Trace, moment: &Moment) -> Option<String> {
    let arc = moment.event?.arc()?;
    let problem = &trace.problem;
    let values = moment.before.domain(arc.var);
    let cell = |value| match support(trace, moment, arc, value) {
        Some(text) => text_element("td", "", &text),
        None => text_element("td", "loss", "none"),
    };
    let partners = join(problem.names(trace.network.partners(arc)), ", ");
    let title = if partners.is_empty() { "allowed".to_owned() } else { partners };
    let rows = row("", &title, &join(values.into_iter().map(cell), ""));
    let headings = std::iter::once(problem.name(arc.var)).chain(problem.values(values));
    Some(card("", "Supports", &table("centred", "Supports", headings, &rows)))
}

/// The other variable's values that go with `value`. For a constraint on more variables, one tuple of them.
fn support(trace: &Trace, moment: &Moment, arc: DirectedArc, value: Value) -> Option<String> {
    let board = &moment.before;
    let only = Domain::only(value);
    if let Some(other) = arc.link.other {
        let fits = |&theirs: &Value| trace.network.breaking(arc, only, |_| Some(theirs)).is_empty();
        let supporters: Domain = board.domain(other).into_iter().filter(fits).collect();
        return (!supporters.is_empty()).then(|| join(trace.problem.values(supporters), " "));
    }
    let constraint = arc.link.constraint;
    let tuple = trace.csp().support(constraint, |var| if var == arc.var { only } else { board.domain(var) })?;
    let others = trace.csp().scope(constraint).iter().zip(tuple).filter(|&(&var, _)| var != arc.var);
    let text = join(others.map(|(_, value)| trace.problem.value(value)), ", ");
    Some(if text.is_empty() { "yes".to_owned() } else { text })
}

fn revised_arcs(trace: &Trace, arcs: &ArcRun) -> Option<String> {
    let last = arcs.rows.len().checked_sub(1)?;
    let rows = arcs.rows.iter().enumerate().map(|(index, revised)| {
        let [arc, removed, added] = revised.texts(trace);
        row(if index == last { "now" } else { "" }, &arc, &cells([removed, added]))
    });
    Some(card("", "", &table("", "Table of arcs", ["Arc", "Removed", "Added"], &join(rows, ""))))
}

fn charts(trace: &Trace, moment: &Moment) -> String {
    let chart = |(title, bars): (String, Vec<numbers::Bar>)| {
        let most = bars.iter().map(|bar| bar.amount).max().unwrap_or(0).max(1);
        let items = bars.iter().map(|bar| {
            let class = if bar.is_best { "gain" } else { "muted" };
            let chosen = if bar.is_chosen { r#" aria-current="true""# } else { "" };
            let height = bar.amount as f32 / most as f32;
            let name = escaped(&bar.name);
            let amount = bar.amount;
            format!(
                r#"<div{chosen}><dt>{name}</dt><dd class="{class}" style="--height:{height:.2}">{amount}</dd></div>"#
            )
        });
        card("", &title, &element("dl", "bars", &join(items, "")))
    };
    join(numbers::charts_shown(trace, moment).into_iter().map(chart), "")
}

fn conflict_sets(trace: &Trace, moment: &Moment) -> Option<String> {
    let sets = ConflictSets::at(trace, moment.step())?;
    let rows = sets.rows(&moment.after);
    let last = rows.len().checked_sub(1)?;
    let items = rows.iter().enumerate().map(|(index, (var, culprits))| {
        let culprits = join(trace.problem.names(culprits.iter().copied()), ", ");
        let mut text = format!("{}: {{{culprits}}}", trace.problem.name(*var));
        if index == last
            && let Some(target) = sets.target()
        {
            text += &format!(" → back to {}", trace.problem.name(target));
        }
        text_element("li", if index == last { "now" } else { "" }, &text)
    });
    Some(card("", "Conflict sets", &scrolling("Conflict sets", &element("ul", "why", &join(items, "")))))
}

fn cutset_and_trees(pictures: &mut Pictures, trace: &Trace, moment: &Moment) -> Option<String> {
    let cutset = trace.cutset()?;
    let is_lifted = cutset.vars.iter().all(|&var| !moment.after.is_open(var));
    let words = cutset_in_words(&trace.problem, cutset);
    let room = Area::new(0.0, 0.0, 380.0, 150.0);
    let mut markup = match cutset::Layout::fitted(trace, cutset, room.grown(-3.0)) {
        Some(layout) => {
            let name = |var| trace.problem.name(var);
            let edges =
                cutset.arcs().map(|(parent, child)| format!(" {} is the parent of {}.", name(parent), name(child)));
            let description = format!("{words}{}", join(edges, ""));
            pictures.figure([room.width, room.height], &description, |scene, _| layout.draw(scene, moment, is_lifted))
        }
        None => text_element("p", "", &words),
    };
    for bound in cutset::bounds(trace.csp(), cutset) {
        let powers = bound.iter().map(|power| escaped(&power.base) + &text_element("sup", "", &power.exponent));
        markup += &element("p", "", &join(powers, ""));
    }
    Some(card("", &cutset::title(cutset, is_lifted), &markup))
}

fn domains(trace: &Trace, moment: &Moment) -> String {
    const TITLE: &str = "Domains after each assignment";
    let domains = DomainTable::of_path(trace, &moment.after);
    let symbols = ValueSymbols::of(&trace.problem);
    let label = |value| if symbols.colour(value).is_some() { symbols.short(value) } else { symbols.text(value) };
    let are_single = trace.csp().values.into_iter().all(|value| label(value).chars().count() == 1);
    let cell = |entry: &DomainEntry| {
        let values = join(entry.domain.into_iter().map(label), if are_single { "" } else { " " });
        let class = match (entry.changed, entry.assigned) {
            (true, true) => "choice",
            (true, false) => "loss",
            (false, true) => "muted",
            (false, false) => "",
        };
        if entry.domain.is_empty() {
            text_element("td", "loss", "empty")
        } else {
            text_element("td", class, &format!("{}{values}", if entry.assigned { "=" } else { "" }))
        }
    };
    let rows = domains.rows.iter().enumerate().map(|(index, after)| {
        let class = if index + 1 == domains.rows.len() { "now" } else { "" };
        row(class, &after.label, &join(after.entries.iter().map(cell), ""))
    });
    let headings = std::iter::once("After".to_owned()).chain(trace.problem.names(domains.columns.iter().copied()));
    card("", TITLE, &table("centred domains", TITLE, headings, &join(rows, "")))
}

fn search_tree(pictures: &mut Pictures, trace: &Trace, moment: &Moment) -> Option<String> {
    (moment.after.counts.nodes > 0).then(|| card("tree", "Search tree", &run::tree(pictures, trace, moment)))
}

fn algorithm(trace: &Trace, moment: &Moment) -> String {
    let mut lines = String::new();
    for line in Pseudocode::at(trace, moment).lines {
        let text = line.text.trim_start();
        let indent = line.text.len() - text.len();
        let state = if line.is_lit { r#" class="now" aria-current="step""# } else { "" };
        lines += &format!(r#"<li{state} style="--indent:{indent}">{}</li>"#, escaped(text));
    }
    card("", "Algorithm", &scrolling("Algorithm", &element("ol", "code", &lines)))
}

/// The timeline stops at the current step, so that it does not show the reader what is coming.
fn timeline(pictures: &mut Pictures, trace: &Trace, moment: &Moment) -> Option<String> {
    let step = moment.step();
    if step == 0 {
        return None;
    }
    let (measure, now) = if trace.is_local() {
        ("Conflicts in all", number(moment.after.broken))
    } else {
        ("Depth", number(moment.after.path.len() as u64))
    };
    let description = format!("{measure} at each step up to step {}, where the line ends at {now}.", number(step));
    let picture = pictures.figure([380.0, 70.0], &description, |scene, area| {
        let timeline = Timeline { area: area.inset(2.0, 3.0), steps: 0..step.max(20) };
        timeline.draw_until(scene, trace, step, scene.palette.choice, step);
    });
    Some(card("", &format!("{measure}: {now}"), &picture))
}

fn counts(trace: &Trace, moment: &Moment) -> String {
    let figures = panels::figures(trace, &moment.after);
    let items =
        figures.into_iter().map(|(figure, name)| format!("<div><dt>{name}</dt><dd>{}</dd></div>", number(figure)));
    element("dl", "counts", &join(items, ""))
}
