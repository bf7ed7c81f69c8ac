//! Draws the nodes at each depth of a whole tree, as bars beside its levels.

use super::Axes;
use crate::compare::pair::Pair;
use crate::figure::{Align, Area, Ink, Scene};
use crate::words::number;

pub struct DepthAreas {
    pub heading: Area,
    pub axes: Axes,
    pub depths_caption: Area,
}

/// Draws the bars. Both runs are drawn to the same scale.
pub fn draw(scene: &mut Scene, places: DepthAreas, pair: &Pair, side: usize, size: f32) {
    let palette = scene.palette;
    let profiles = pair.analyses.each_ref().map(|analysis| Some(&analysis.size()?.known()?.by_depth));
    let Some(own) = profiles[side] else { return };
    let most = profiles.into_iter().flatten().flatten().copied().max().unwrap_or(1);
    for (depth, &nodes) in (1..).zip(own) {
        let level = places.axes.level(depth);
        let gap = if level.height > 5.0 { 1.5 } else { -0.4 };
        let bar =
            Area { width: (level.width * nodes as f32 / most as f32).max(1.5), height: level.height - gap, ..level };
        scene.fill(bar, 0.0, palette.card.mixed(palette.series(side), 0.75));
    }
    let widest = number(own.iter().copied().max().unwrap_or(0));
    let caption = format!("up to {widest}");
    for (text, place) in [("nodes at each depth", places.heading), (&caption, places.depths_caption)] {
        scene.label(text, place, Align::Left, Ink::regular(size, palette.muted).fitted(text, place.width));
    }
}
