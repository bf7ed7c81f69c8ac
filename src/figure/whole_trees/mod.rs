//! Draws the whole trees of two runs, one above the other and to one scale.
//!
//! A node stands as far to the right as it comes late in the search, and as far down as it is deep. So the width of a
//! tree is its number of nodes, and the part that a run searched is the left end of it.

mod depths;
mod marks;
mod remark;
mod shuffles;
mod tree;

use super::cards::AltTexts;
use super::pair::{explanation, side, summary};
use super::tags::Role;
use super::touch::FullPicture;
use super::{Align, Area, Diagram, Drawing, Ink, Point, Scene};
use crate::compare::analysis::{Analysis, TreeAnalysis};
use crate::compare::batch::Amount;
use crate::compare::pair::Pair;
use crate::compare::tree_search::TreeSize;
use crate::compare::verdict::amount;
use crate::replay::Stride;
use crate::words::count;
pub use marks::{draw_mark, legend};
pub use remark::Remark;

/// Where a tree is drawn.
#[derive(Clone, Copy, Debug)]
pub struct Axes {
    pub area: Area,
    /// How many nodes fill the width.
    pub nodes: u64,
    /// How many levels fill the height.
    levels: usize,
}

impl Axes {
    /// The right edge of this node. The first node is number 1.
    fn x(self, node: f64) -> f32 {
        self.area.x + (node / self.nodes as f64) as f32 * self.area.width
    }

    fn node_width(self) -> f32 {
        self.area.width / self.nodes as f32
    }

    /// The band of this depth. The root has depth 0.
    fn level(self, depth: usize) -> Area {
        self.area.tile(0, 1, depth, self.levels + 1)
    }

    fn centre(self, node: u64, depth: usize) -> Point {
        Point::new(self.x(node as f64 - 0.5), self.level(depth).centre().y)
    }

    /// The node that is drawn at `x`. It may lie past the end of the smaller tree.
    pub fn node_at(self, x: f32) -> u64 {
        (f64::from((x - self.area.x) / self.area.width) * self.nodes as f64).ceil().max(1.0) as u64
    }
}

/// The scale at which both trees and their shuffled runs fit.
fn common_scale(pair: &Pair, area: Area) -> Axes {
    let trees = || pair.analyses.iter().filter_map(|analysis| analysis.tree.as_ref().ok());
    let shuffled = trees().flat_map(|tree| tree.shuffles.iter().take(pair.shuffles)).map(|nodes| nodes.value as u64);
    let nodes = trees().map(TreeAnalysis::nodes).chain(shuffled).max().unwrap_or(0).max(1);
    let deepest = trees().flat_map(|tree| &tree.outline().columns).map(|column| usize::from(column.deepest)).max();
    Axes { area, nodes, levels: deepest.unwrap_or(0).max(1) }
}

/// `size` is that of the smallest type. Gives the place of each tree that was drawn.
pub fn draw(
    scene: &mut Scene,
    mut area: Area,
    pair: &Pair,
    stride: Stride,
    size: f32,
    alt_texts: &mut AltTexts,
) -> [Option<Axes>; 2] {
    let scale = common_scale(pair, area);

    let verdict = explanation(pair).unwrap_or_else(|| summary(pair, &pair.plain_names()));
    let lines = if area.width > size * 45.0 { 2.0 } else { 3.0 };
    let place = area.cut_top(size * 1.65 * lines, 2.0);
    scene.paragraph(&verdict, place.inset(2.0, 0.0), Ink::bold(size * 1.3, scene.palette.ink));
    alt_texts.push((place, verdict));
    let trees_and_legend = area;
    marks::draw_legend(scene, &mut area, pair, size);
    let axes = [0, 1].map(|index| {
        let card = scene.card(area.tile(0, 1, index, 2).inset(0.0, 2.5), "");
        RunHalf { pair, index, stride, size }.draw(scene, card, scale, alt_texts)
    });
    scene.offer_in_full(trees_and_legend, |mut blank, _| {
        let page = Area::new(0.0, 0.0, 1000.0, 620.0);
        let mut said = AltTexts::new();
        draw(&mut blank, page.grown(-4.0), pair, stride, 16.0, &mut said);
        let text = crate::words::join(said.iter().map(|(_, text)| text), " ");
        FullPicture { width: page.width, height: page.height, shapes: blank.shapes, text }
    });
    axes
}

/// One run's half of the picture.
pub struct RunHalf<'a> {
    pub pair: &'a Pair,
    pub index: usize,
    pub stride: Stride,
    pub size: f32,
}

impl RunHalf<'_> {
    fn analysis(&self) -> &Analysis {
        &self.pair.analyses[self.index]
    }

    fn draw(&self, scene: &mut Scene, mut area: Area, scale: Axes, alt_texts: &mut AltTexts) -> Option<Axes> {
        let Self { pair, index, size, .. } = *self;
        let palette = scene.palette;
        let problem = &pair.runs[index].trace.problem;
        let is_wide = area.width > size * 45.0;
        let (look, sentence) = side(pair, index, self.stride);
        if is_wide && !Diagram::is_large(problem) {
            let board = area.cut_left(area.height.min(area.width * 0.22), size * 0.7);
            Diagram::new(board, problem, Drawing::Usual).draw(scene, problem, &look);
            alt_texts.push((board, ["First board", "Second board"][index].to_owned()));
        }
        let mut heading = area.cut_top(size * 1.5, 1.0);
        let footing = area.cut_bottom(size * if is_wide { 1.45 } else { 2.6 }, 0.0);
        let Remark { text: said, is_repeat } = Remark::on(pair, index, &sentence);
        let ink = if is_repeat { Ink::bold(size * 1.05, palette.loss) } else { Ink::regular(size * 1.05, palette.ink) };
        scene.paragraph(&said, footing, ink);
        alt_texts.push((footing, said));

        let depths_width = if is_wide { (size * 9.5).max(area.width * 0.14) } else { 0.0 };
        let depths_heading = heading.cut_right(depths_width, 0.0);
        self.draw_heading(scene, heading, alt_texts);
        let tree = match &self.analysis().tree {
            Ok(tree) => tree,
            Err(no_tree) => {
                scene.paragraph(&no_tree.to_string(), area.inset(0.0, size), Ink::regular(size * 1.2, palette.muted));
                alt_texts.push((area, no_tree.to_string()));
                return None;
            }
        };
        Some(self.draw_tree(scene, area, depths_heading, scale, tree))
    }

    /// Draws the tree with none of the words round it.
    pub fn draw_tree_alone(&self, scene: &mut Scene, mut area: Area) {
        let Ok(tree) = &self.analysis().tree else { return };
        let depths_width = if area.width > self.size * 45.0 { self.size * 9.5 } else { 0.0 };
        let depths_heading = area.cut_top(self.size * 1.2, 0.0).cut_right(depths_width, 0.0);
        self.draw_tree(scene, area, depths_heading, common_scale(self.pair, area), tree);
    }

    /// The nodes at each depth are drawn under `depths_heading`, if that has any width.
    fn draw_tree(
        &self,
        scene: &mut Scene,
        mut area: Area,
        depths_heading: Area,
        scale: Axes,
        tree: &TreeAnalysis,
    ) -> Axes {
        let Self { pair, index, size, .. } = *self;
        let color = scene.palette.series(index);
        let depths_width = depths_heading.width;
        let mut strip = area.cut_bottom(size * 1.9, 0.0);
        let depths = area.cut_right(depths_width, size);
        let depths_caption = strip.cut_right(depths_width, size);
        let axes = Axes { area: area.inset(size * 0.5, 0.0), ..scale };
        let progress =
            tree::TreeProgress { searched: pair.runs[index].trace.counts().nodes, cursor: pair.node_shown(index) };
        let start = scene.shapes.len();
        tree::draw(scene, axes, tree.outline(), progress, color);
        scene.tag_since(start, || {
            Role::Figure(format!("The whole tree, of {}", crate::words::count(tree.nodes(), "node")))
        });
        marks::draw_dead_ends(scene, axes, tree.outline(), &self.analysis().dead_ends, progress.cursor);
        if matches!(tree.size, Some(TreeSize::MoreThan(_))) {
            marks::draw_cut(scene, axes, tree.nodes(), size);
        }
        shuffles::draw(scene, strip, axes, tree, pair.shuffles, Ink::regular(size, color));
        if depths_width > 0.0 {
            let places =
                depths::DepthAreas { heading: depths_heading, axes: Axes { area: depths, ..axes }, depths_caption };
            depths::draw(scene, places, pair, index, size);
        }
        axes
    }

    fn draw_heading(&self, scene: &mut Scene, mut area: Area, alt_texts: &mut AltTexts) {
        let name = &self.pair.plain_names()[self.index];
        let figures = self.figures();
        alt_texts.push((area, format!("{name}: {figures}")));
        let ink = Ink::bold(self.size * 1.3, scene.palette.series(self.index)).fitted(name, area.width * 0.35);
        scene.label(name, area.cut_left(ink.width(name) + 1.0, self.size), Align::Left, ink);
        let ink = Ink::bold(self.size * 1.05, scene.palette.ink).fitted(&figures, area.width - self.size);
        scene.label(&figures, area, Align::Left, ink);
    }

    pub fn figures(&self) -> String {
        let trace = &self.pair.runs[self.index].trace;
        let run = amount(trace, trace.counts().nodes);
        let mut figures = match self.analysis().tree.as_ref().map(|tree| (tree, &tree.size)) {
            Err(_) => format!("this run: {run} nodes"),
            Ok((tree, None)) => format!("counting: {} so far · this run: {run}", count(tree.nodes(), "node")),
            Ok((_, Some(TreeSize::MoreThan(nodes)))) => {
                format!("whole tree: over {} · this run: {run}", count(*nodes, "node"))
            }
            Ok((_, Some(TreeSize::Known(tree)))) => {
                format!("whole tree: {} · this run: {run}", count(tree.nodes, "node"))
            }
        };
        if let Some(repeated) = self.analysis().repeated(trace)
            && repeated.count > 0
        {
            let repeats = Amount { value: repeated.count as f64, at_least: repeated.at_least };
            figures += &format!(" · repeated dead ends: {repeats}");
        }
        figures
    }
}
