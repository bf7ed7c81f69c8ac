//! A plot of many puzzles, and its score.

use super::{AltTexts, SlideShape};
use crate::compare::statistics::Contest;
use crate::figure::plots::{Plot, PlotKind};
use crate::figure::tags::Role;
use crate::figure::touch::FullPicture;
use crate::figure::{Area, Ink, Scene};
use crate::words::{count, join};

pub fn draw(scene: &mut Scene, mut area: Area, plot: &Plot, kind: PlotKind, is_done: bool, alt_texts: &mut AltTexts) {
    let palette = scene.palette;
    let shape = SlideShape::of(area);
    let (factor, size) = if shape == SlideShape::Wide { (1.3, 38.0) } else { (0.85, 19.0) };
    let picture = match shape {
        SlideShape::Upright => area.cut_top(area.width.min(area.height * 0.68), 8.0),
        _ => area.cut_left((area.height * 1.1).min(area.width * 0.62), 22.0),
    };
    let inner = scene.card(picture, "");
    let start = scene.shapes.len();
    scene.enlarged(inner, factor, |scene, inner| plot.draw(scene, inner, kind));

    let names = plot.columns.map(|column| plot.names[column].as_str());
    let [score, ratio] = plot.sentences();
    scene.tag_since(start, || Role::Figure(format!("A plot of {} against {}. {score}", names[0], names[1])));
    scene.offer_in_full(picture, |mut blank, width| {
        let side = width.max(560.0);
        plot.draw(&mut blank, Area::new(0.0, 0.0, side, side).grown(-8.0), kind);
        FullPicture { width: side, height: side, shapes: blank.shapes, text: score.clone() }
    });
    let small = Ink::regular(size * 0.7, palette.muted);
    let lines = match plot.contest() {
        Contest::Scored(tally) if tally.ratios.is_some() || !is_done => {
            let undecided =
                if tally.undecided > 0 { format!(", {} undecided", tally.undecided) } else { String::new() };
            vec![
                (format!("On {}{}:", plot.measure.name(), if is_done { "" } else { ", so far" }), small),
                (format!("{} wins {}", names[0], tally.wins), Ink::bold(size, palette.series(0))),
                (format!("{} wins {}", names[1], tally.losses), Ink::bold(size, palette.series(1))),
                (count(tally.ties, "tie") + &undecided, Ink::regular(size, palette.ink)),
                (ratio, small),
            ]
        }
        Contest::Scored(_) | Contest::Unequal { .. } => vec![(score, Ink::bold(size, palette.ink)), (ratio, small)],
    };
    let runs: Vec<_> = lines.iter().map(|(text, ink)| [(text.as_str(), *ink)]).collect();
    let place = area.inset(0.0, if shape == SlideShape::Wide { area.height * 0.18 } else { 0.0 });
    scene.paragraphs(&runs.iter().map(|run| &run[..]).collect::<Vec<_>>(), place);
    alt_texts.push((place, join(lines.iter().map(|(text, _)| text), " ")));
}
