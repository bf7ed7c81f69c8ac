//! The constraint graph with its cutset lifted out, the trees that are left, and the bound on the work.

use crate::csp::{Csp, Cutset, PerVar, Var};
use crate::figure::{Align, Area, Ink, Pen, Point, Scene};
use crate::input::printable;
use crate::replay::{Moment, cutset_in_words, revised_pair};
use crate::trace::Trace;
use crate::words::{count, join, number};

/// The sizes between which a name is drawn.
const SMALLEST_NAME: f32 = 10.0;
const LARGEST_NAME: f32 = 24.0;
/// The following lengths are multiples of the size of a variable's name.
const NODE_HEIGHT: f32 = 1.6;
const ARROW_LENGTH: f32 = 1.1;

pub fn draw(scene: &mut Scene, area: Area, trace: &Trace, moment: &Moment) -> String {
    let Some(cutset) = trace.cutset() else { return String::new() };
    let is_lifted = cutset.vars.iter().all(|&var| !moment.after.is_open(var));
    let title = title(cutset, is_lifted);
    let mut inner = scene.card(area, &title);
    let bounds = bounds(trace.csp(), cutset);
    let row_height = (inner.height * 0.14).clamp(19.0, 28.0);
    for bound in bounds.iter().rev() {
        draw_bound(scene, inner.cut_bottom(row_height, 0.0), bound);
    }
    let words = cutset_in_words(&trace.problem, cutset);
    match Layout::fitted(trace, cutset, inner.inset(0.0, 3.0)) {
        Some(layout) => layout.draw(scene, moment, is_lifted),
        None => {
            let text = format!("{words} The graph is too large to draw here.");
            scene.paragraph(&text, inner, Ink::regular(16.0, scene.palette.ink));
        }
    }
    let name = |var| trace.problem.name(var);
    let arcs = join(cutset.arcs().map(|(parent, child)| format!("{} → {}", name(parent), name(child))), ", ");
    let bounds = join(bounds.iter().map(|bound| join(bound.iter().map(Power::text), "")), ". ");
    format!("{title}. {words} {arcs}. {bounds}")
}

pub fn title(cutset: &Cutset, is_lifted: bool) -> String {
    let trees = count(cutset.trees.len() - cutset.arcs().count(), "tree");
    let kind = if cutset.is_greedy { "Greedy cutset" } else { "Cutset" };
    if cutset.vars.is_empty() {
        format!("No cycle: {trees}")
    } else if is_lifted {
        format!("{kind} lifted out: {trees} left")
    } else {
        format!("{kind}: every cycle meets it")
    }
}

/// A piece of a formula, with the exponent that is raised after it. That may be empty.
pub struct Power {
    pub base: String,
    pub exponent: String,
}

impl Power {
    fn new(base: impl ToString, exponent: impl ToString) -> Self {
        Self { base: base.to_string(), exponent: exponent.to_string() }
    }

    fn text(&self) -> String {
        if self.exponent.is_empty() { self.base.clone() } else { format!("{}^{}", self.base, self.exponent) }
    }
}

/// The textbook's bounds for n variables of at most d values, c of them in the cutset.
pub fn bounds(csp: &Csp, cutset: &Cutset) -> [Vec<Power>; 2] {
    let d = cutset.order().map(|var| csp.declared[var].len()).max().unwrap_or(1);
    let c = cutset.vars.len();
    let rest = cutset.trees.len();
    let conditioning = vec![
        Power::new("Work: d", "c"),
        Power::new(" (n − c) d", 2),
        Power::new(format!(" = {d}"), c),
        Power::new(format!(" × {rest} × {d}"), 2),
        product(rest, d, c + 2),
    ];
    let n = c + rest;
    [conditioning, vec![Power::new("Backtracking: d", "n"), Power::new(format!(" = {d}"), n), product(1, d, n)]]
}

/// The value of `factor` × `base` to the `exponent`. A long one is given as the nearest power of ten.
fn product(factor: usize, base: usize, exponent: usize) -> Power {
    let exact = (base as u64).checked_pow(exponent as u32).and_then(|power| power.checked_mul(factor as u64));
    match exact {
        Some(value) if value < 1_000_000_000 => Power::new(format!(" = {}", number(value)), ""),
        _ => Power::new(", about 10", ((factor as f64).log10() + exponent as f64 * (base as f64).log10()).round()),
    }
}

fn draw_bound(scene: &mut Scene, row: Area, formula: &[Power]) {
    let whole = join(formula.iter().map(|power| format!("{}{}", power.base, power.exponent)), "");
    let ink = Ink::regular(row.height * 0.78, scene.palette.ink).fitted(&whole, row.width).rounded();
    let raised = Ink { size: ink.size * 0.72, ..ink };
    let mut at = row.at(0.0, 0.55);
    for Power { base, exponent } in formula {
        // A leading space is left as a gap, because some file formats would drop it.
        let text = base.trim_start();
        scene.text(text, at.shifted(ink.width(base) - ink.width(text), 0.0), Align::Left, ink);
        at.x += ink.width(base);
        scene.text(exponent, at.shifted(0.0, -0.3 * ink.size), Align::Left, raised);
        at.x += raised.width(exponent);
    }
}

/// The trees on a grid, each growing from its root to the right.
struct ForestLayout {
    /// Each variable's column and row. A parent is level with the middle of its descendants.
    centres: PerVar<Point>,
    columns: f32,
    rows: f32,
}

impl ForestLayout {
    /// The trees stand side by side, and a new band is begun for one that would go past `most_columns`.
    fn new(csp: &Csp, cutset: &Cutset, most_columns: f32) -> Self {
        let mut leaves = PerVar::filled(csp.vars, 0.0_f32);
        let mut levels = PerVar::filled(csp.vars, 1.0_f32);
        for &var in cutset.trees.iter().rev() {
            leaves[var] = leaves[var].max(1.0);
            if let Some(parent) = cutset.parent(var) {
                leaves[parent] += leaves[var];
                levels[parent] = levels[parent].max(levels[var] + 1.0);
            }
        }
        let mut grid = Self { centres: PerVar::filled(csp.vars, Point::new(0.0, 0.0)), columns: 1.0, rows: 0.0 };
        let mut next_root = Point::new(0.0, 0.0);
        let mut next_child = grid.centres.clone();
        for &var in &cutset.trees {
            let corner;
            if let Some(parent) = cutset.parent(var) {
                corner = next_child[parent];
                next_child[parent].y += leaves[var];
            } else {
                if next_root.x + levels[var] > most_columns {
                    next_root = Point::new(0.0, grid.rows);
                }
                corner = next_root;
                next_root.x += levels[var];
            }
            next_child[var] = corner.shifted(1.0, 0.0);
            grid.centres[var] = corner.shifted(0.5, leaves[var] / 2.0);
            grid.columns = grid.columns.max(corner.x + 1.0);
            grid.rows = grid.rows.max(corner.y + leaves[var]);
        }
        grid
    }
}

/// The cutset in a row above the trees.
pub struct Layout<'a> {
    trace: &'a Trace,
    cutset: &'a Cutset,
    nodes: PerVar<Area>,
    name_size: f32,
}

impl<'a> Layout<'a> {
    /// The layout with the largest names, unless even those could not be read.
    pub fn fitted(trace: &'a Trace, cutset: &'a Cutset, area: Area) -> Option<Self> {
        let layouts = [4.0, 8.0].map(|most_columns| Self::new(trace, cutset, area, most_columns));
        let best = layouts.into_iter().max_by(|a, b| a.name_size.total_cmp(&b.name_size))?;
        (best.name_size >= SMALLEST_NAME).then_some(best)
    }

    fn new(trace: &'a Trace, cutset: &'a Cutset, area: Area, most_columns: f32) -> Self {
        let grid = ForestLayout::new(trace.csp(), cutset, most_columns);
        let ink = Ink::bold(LARGEST_NAME, crate::figure::Palette::LIGHT.ink);
        let width_of = |var| (ink.width(&trace.problem.name(var)) / LARGEST_NAME + 0.6).max(NODE_HEIGHT);
        let widest = cutset.order().map(width_of).fold(NODE_HEIGHT, f32::max);
        // The cutset takes two rows: one for itself, and one for its edges.
        let rows_above = if cutset.vars.is_empty() { 0.0 } else { 2.0 };
        let row_height = area.height / (grid.rows + rows_above).max(1.0);
        let across =
            (grid.columns * (widest + ARROW_LENGTH) - ARROW_LENGTH).max(cutset.vars.len() as f32 * (widest + 0.3));
        let name_size = (area.width / across).min(row_height / (NODE_HEIGHT + 0.2)).min(LARGEST_NAME);
        let node = |var, centre| Area::around(centre, width_of(var) * name_size, NODE_HEIGHT * name_size);
        let gap = ARROW_LENGTH * name_size;
        let column_width = (area.width + gap) / grid.columns;
        let mut nodes = PerVar::filled(trace.csp().vars, area);
        for &var in &cutset.trees {
            let Point { x, y } = grid.centres[var];
            nodes[var] =
                node(var, area.at(0.0, 0.0).shifted(x * column_width - gap / 2.0, (y + rows_above) * row_height));
        }
        for (index, &var) in cutset.vars.iter().enumerate() {
            nodes[var] = node(var, area.top_strip(row_height).tile(index, cutset.vars.len(), 0, 1).centre());
        }
        Self { trace, cutset, nodes, name_size }
    }

    pub fn draw(&self, scene: &mut Scene, moment: &Moment, is_lifted: bool) {
        let Self { trace, cutset, nodes, name_size } = self;
        let palette = scene.palette;
        for &var in &cutset.vars {
            for other in trace.network.joined_to(var).filter(|&other| !cutset.contains(other)) {
                let from = nodes[var].at(0.5, 1.0);
                let to = nodes[other].at(0.5, 0.0);
                if is_lifted {
                    scene.dashes(from, to, Pen::new(1.2, palette.muted.mixed(palette.card, 0.45)));
                } else {
                    scene.line([from, to], Pen::new(1.8, palette.ink));
                }
            }
        }
        let revised = moment.event.and_then(|event| revised_pair(trace, &moment.before, event));
        for (parent, child) in cutset.arcs() {
            let ends = vec![nodes[parent].at(1.0, 0.5), nodes[child].at(0.0, 0.5)];
            let is_revised = revised == Some((parent, child));
            let pen = if is_revised { Pen::new(4.0, palette.choice) } else { Pen::new(1.8, palette.ink) };
            if is_lifted {
                scene.arrow(ends, name_size * if is_revised { 0.8 } else { 0.6 }, pen);
            } else {
                scene.line(ends, pen);
            }
        }
        for var in cutset.order() {
            self.draw_node(scene, moment, var);
        }
    }

    /// A variable that has its value is filled, and the one that the step happens to has a thick border.
    fn draw_node(&self, scene: &mut Scene, moment: &Moment, var: Var) {
        let palette = scene.palette;
        let node = self.nodes[var];
        let fill = if moment.after.is_open(var) { palette.card } else { palette.wash(palette.choice) };
        let pen = if moment.after.domain(var).is_empty() {
            Pen::new(3.0, palette.loss)
        } else if moment.event.and_then(|event| event.var()) == Some(var) {
            Pen::new(3.0, palette.choice)
        } else {
            Pen::new(1.4, palette.ink)
        };
        scene.rect(node, node.height * 0.3, fill, pen);
        let name = printable(&self.trace.problem.name(var));
        scene.text(name, node.centre(), Align::Centre, Ink::bold(self.name_size, palette.ink));
    }
}
