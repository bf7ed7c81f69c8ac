//! Two runs side by side, and who wins.

use super::{AltTexts, SlideShape};
use crate::compare::pair::{Pair, PairPicture};
use crate::figure::cards::in_full;
use crate::figure::pair::{counts_table, explanation, side, so_far, summary};
use crate::figure::tree::TreeLayout;
use crate::figure::{Align, Area, Diagram, Drawing, Ink, Scene, whole_trees};
use crate::replay::{Moment, Stride};
use crate::words::join;

/// What is drawn for each of the two runs.
#[derive(Clone, Copy)]
pub struct SideContents {
    pub board: Option<Drawing>,
    pub tree: bool,
    pub sentence: bool,
}

impl SideContents {
    /// From the back of a hall, a large board can be read only if it has the tree's room too.
    pub fn for_a_class(pair: &Pair, drawing: Drawing) -> Self {
        Self { board: Some(drawing), tree: !Diagram::is_large(&pair.runs[0].trace.problem), sentence: true }
    }
}

pub fn draw(
    scene: &mut Scene,
    mut area: Area,
    pair: &Pair,
    stride: Stride,
    contents: SideContents,
    alt_texts: &mut AltTexts,
) {
    let palette = scene.palette;
    let shape = SlideShape::of(area);
    let names = pair.plain_names();
    let is_wide = shape == SlideShape::Wide;
    if pair.picture == PairPicture::WholeTrees {
        whole_trees::draw(scene, area, pair, stride, type_size(area), alt_texts);
        return;
    }
    let score = summary(pair, &names);
    let explanation = explanation(pair);
    let height = if explanation.is_some() && !is_wide {
        66.0
    } else if is_wide && !pair.hides_verdict() {
        80.0
    } else {
        38.0
    };
    let mut foot = area.cut_bottom(height, 6.0);
    if is_wide && !pair.hides_verdict() {
        counts_table(scene, foot.cut_right(foot.width * 0.47, 20.0), pair, &names, 18.0);
    }
    let strong = Ink::bold(if is_wide { 24.0 } else { 14.0 }, palette.ink);
    match &explanation {
        Some(explanation) => {
            let weak = Ink::regular(strong.size * 0.85, palette.muted);
            scene.paragraphs(&[&[(&score, weak)], &[(explanation, strong)]], foot);
        }
        None => _ = scene.paragraph(&score, foot.inset(2.0, 2.0), strong),
    }
    alt_texts.push((foot, join([score].into_iter().chain(explanation), " ")));

    let halves = if shape == SlideShape::Upright {
        [0, 1].map(|row| area.tile(0, 1, row, 2).inset(0.0, 2.0))
    } else {
        area.halves(10.0)
    };
    let moments = pair.runs.each_ref().map(|run| run.moment());
    for (index, half) in halves.into_iter().enumerate() {
        let trace = &pair.runs[index].trace;
        let moment = &moments[index];
        let mut inner = scene.card(half, "");
        let mut head = inner.cut_top(if is_wide { 30.0 } else { 18.0 }, 2.0);
        if scene.touch.is_some() {
            // The sign that opens a card stands in this corner.
            head.cut_right(12.0, 0.0);
        }
        let place = so_far(moment.after.counts);
        alt_texts.push((head, format!("{}: {place}", names[index])));
        let ink = Ink::regular(head.height * 0.68, palette.muted).fitted(&place, head.width * 0.62);
        scene.label(&place, head.cut_right(ink.width(&place) + 1.0, 10.0), Align::Right, ink);
        let ink = Ink::bold(head.height * 0.8, palette.series(index)).fitted(&names[index], head.width);
        scene.label(&names[index], head, Align::Left, ink);

        let (look, sentence) = side(pair, index, stride);
        if contents.sentence {
            let place = if is_wide {
                inner.cut_bottom(if contents.tree { 84.0 } else { 60.0 }, 4.0)
            } else if inner.height > inner.width {
                inner.cut_bottom((inner.height - inner.width).max(inner.height * 0.3), 4.0)
            } else {
                inner.cut_right((inner.width - inner.height).max(inner.width * 0.38), 6.0)
            };
            scene.sentence(&sentence, place, if is_wide { 24.0 } else { 16.0 });
            alt_texts.push((place, sentence.to_string()));
        }
        let has_tree = contents.tree && is_wide && !trace.is_local();
        if let Some(drawing) = contents.board.or((!has_tree).then_some(Drawing::Usual)) {
            let width = if has_tree { inner.height.min(inner.width * 0.7) } else { inner.width };
            let place = inner.cut_left(width, 6.0);
            Diagram::new(place, &trace.problem, drawing).draw(scene, &trace.problem, &look);
            alt_texts.push((place, ["Left board", "Right board"][index].to_owned()));
        }
        if !trace.is_local() {
            // A phone has no room for the tree beside the board.
            scene.offer_in_full(half.top_strip(30.0), |blank, width| in_full::tree(blank, width, trace, moment));
        }
        if has_tree {
            draw_tree(scene, inner, pair, &moments, index);
            alt_texts.push((inner, format!("Search tree, at depth {}", moment.after.path.len())));
        }
    }
}

/// The smallest type beside the whole trees.
pub fn type_size(area: Area) -> f32 {
    if SlideShape::of(area) == SlideShape::Wide { 19.0 } else { 12.0 }
}

/// Both trees have one scale. A slide cannot be panned, so a tree that folding does not make fit is drawn small.
fn draw_tree(scene: &mut Scene, area: Area, pair: &Pair, moments: &[Moment; 2], index: usize) {
    let trees =
        [0, 1].map(|side| TreeLayout::fitted(&pair.runs[side].trace, &moments[side], &Default::default(), area));
    let scale = trees[0].page_scale(area).min(trees[1].page_scale(area));
    trees[index].draw(scene, area, trees[index].following(area, scale), None);
}
