//! The numbers that a heuristic compared, as bars: degrees, the costs of values, or their conflicts.

use super::waiting;
use crate::csp::Value;
use crate::figure::{Align, Area, Ink, Pen, Scene, ValueSymbols};
use crate::replay::{Moment, Repair, counted_unit};
use crate::rules::{Comparison, value_costs};
use crate::trace::{Event, MoveKind, Trace};
use crate::words::join;

const MOST_BARS: usize = 32;

pub struct Bar {
    pub name: String,
    /// The value that the bar stands for. The bar of a variable has none.
    value: Option<Value>,
    pub amount: usize,
    pub is_best: bool,
    pub is_chosen: bool,
}

fn of_values(trace: &Trace, costs: &[(Value, usize)], chosen: Value) -> Vec<Bar> {
    let fewest = costs.iter().map(|&(_, cost)| cost).min();
    let bar = |&(value, amount)| Bar {
        name: trace.problem.value(value),
        value: Some(value),
        amount,
        is_best: Some(amount) == fewest,
        is_chosen: value == chosen,
    };
    costs.iter().map(bar).collect()
}

/// The bar charts to show, each with its title. A search shows the numbers behind its latest choice.
fn charts(trace: &Trace, moment: &Moment) -> Vec<(String, Vec<Bar>)> {
    let problem = &trace.problem;
    let mut charts = Vec::new();
    if let Some(Event::Move { var, value, kind: MoveKind::Best, .. }) = moment.event {
        let costs = Repair::of(&trace.network, &moment.before, var).costs;
        charts.push((format!("Conflicts of each value of {}", problem.name(var)), of_values(trace, &costs, value)));
    }
    let Some(choice) = moment.after.path.last().filter(|choice| !choice.steered) else { return charts };
    let board = trace.events.seek(choice.step - 1);
    let comparison = Comparison::new(trace, &board);
    if !comparison.degrees.is_empty() && comparison.best.contains(&choice.var) {
        let bars = comparison.degrees.iter().map(|&(var, amount)| Bar {
            name: problem.name(var),
            value: None,
            amount,
            is_best: comparison.best.contains(&var),
            is_chosen: var == choice.var,
        });
        charts.push((format!("Degree of each tied {}", problem.noun()), bars.collect()));
    }
    let costs = if trace.uses_lcv() { value_costs(trace, &board, choice.var) } else { Vec::new() };
    if !costs.is_empty() {
        let title = format!("What each {} of {} rules out", counted_unit(trace), problem.name(choice.var));
        charts.push((title, of_values(trace, &costs, choice.value)));
    }
    charts
}

/// A solution keeps the charts of the step before it.
pub fn charts_shown(trace: &Trace, moment: &Moment) -> Vec<(String, Vec<Bar>)> {
    match moment.event {
        Some(Event::Solution) => charts(trace, &Moment::at(trace, moment.before.step)),
        _ => charts(trace, moment),
    }
}

pub fn draw(scene: &mut Scene, area: Area, trace: &Trace, moment: &Moment) -> String {
    let mut charts = charts_shown(trace, moment);
    for (_, bars) in &mut charts {
        if bars.iter().all(|bar| bar.value.is_none()) {
            bars.truncate(MOST_BARS / 2);
        }
    }
    if charts.is_empty() && trace.is_local() {
        return waiting(
            scene,
            area,
            "Conflicts of each value",
            "A value's conflicts are the constraints that it would break.",
        );
    } else if charts.is_empty() {
        return waiting(scene, area, "Numbers compared", "Where degree or LCV decides, its numbers show here.");
    }
    let symbols = ValueSymbols::of(&trace.problem);
    let mut alt_texts = Vec::new();
    for (index, (title, bars)) in charts.iter().enumerate() {
        let place = if area.height > 230.0 {
            area.tile(0, 1, index, charts.len())
        } else {
            area.tile(index, charts.len(), 0, 1)
        };
        let inner = scene.card(place, title);
        let most = bars.iter().map(|bar| bar.amount).max().unwrap_or(0).max(1);
        for (index, bar) in bars.iter().enumerate() {
            draw_bar(scene, inner.tile(index, bars.len(), 0, 1), &symbols, bar, most);
        }
        alt_texts.push(format!(
            "{title}: {}",
            join(bars.iter().map(|bar| format!("{} has {}", bar.name, bar.amount)), ", ")
        ));
    }
    alt_texts.join(". ")
}

/// Draws the bars. The best ones are coloured, and the chosen one has a box round it.
fn draw_bar(scene: &mut Scene, tile: Area, symbols: &ValueSymbols, bar: &Bar, most: usize) {
    let palette = scene.palette;
    let mut tile = Area::around(tile.centre(), tile.width.min(70.0), tile.height);
    let size = (tile.width * 0.7).min(20.0);
    let color = if bar.is_best { palette.gain } else { palette.muted };
    if bar.is_chosen {
        scene.rect(tile, 5.0, palette.wash(palette.choice), Pen::new(1.8, palette.choice));
    }
    let foot = tile.cut_bottom(28.0, 2.0);
    let ink = Ink::bold(size, palette.ink);
    match bar.value {
        Some(value) if symbols.colour(value).is_some() => {
            symbols.draw(scene, value, foot.centre(), ink, true);
        }
        value => {
            let label = value.map_or(bar.name.as_str(), |value| symbols.short(value));
            scene.label(label, foot, Align::Centre, ink.fitted(label, foot.width - 4.0));
        }
    }
    let height = 2.0 + (tile.height - 28.0).max(0.0) * bar.amount as f32 / most as f32;
    let body = tile.inset(tile.width * 0.2, 0.0).cut_bottom(height, 0.0);
    scene.fill(body, 2.0, palette.card.mixed(color, 0.6));
    scene.text(bar.amount, body.at(0.5, 0.0).shifted(0.0, -12.0), Align::Centre, Ink::bold(size, color));
}
