//! Two runs side by side on one page.

use super::{Page, Picture, Subject};
use crate::figure::pair::{counts_table, side, so_far, summary};
use crate::figure::tree::TreeLayout;
use crate::figure::{Align, Area, Ink, Pen, Scene, Stage};
use crate::replay::Moment;
use crate::study::tied::Pair;
use crate::words::number;

pub fn page(pair: &Pair, Picture { subject, palette, drawing, .. }: Picture) -> Page {
    let title = pair.runs[0].title().map_or(pair.runs[0].trace.problem.title(), str::to_owned);
    let (mut page, mut area) = Page::new(1280.0, 720.0, 20.0, title, palette);
    let scene = &mut page.scene;
    scene.label(&page.title, area.cut_top(28.0, 8.0), Align::Left, Ink::bold(23.0, palette.ink));
    let mut foot = area.cut_bottom(92.0, 10.0);
    counts_table(scene, foot.cut_right(foot.width * 0.64, 20.0), pair, 18.0);
    scene.paragraph(&summary(pair), foot.inset(0.0, 4.0), Ink::bold(22.0, palette.ink));

    let (moments, names) = (pair.runs.each_ref().map(|run| run.moment()), pair.names());
    for (index, half) in area.halves(14.0).into_iter().enumerate() {
        let (trace, moment) = (&pair.runs[index].trace, &moments[index]);
        scene.rect(half, 10.0, palette.card, Pen::new(1.0, palette.edge));
        let mut inner = half.inset(14.0, 8.0);
        let mut head = inner.cut_top(30.0, 4.0);
        let place = format!("step {}: {}", number(moment.step()), so_far(moment.after.counts));
        let ink = Ink::regular(17.0, palette.muted).fitted(&place, head.width * 0.62);
        scene.label(&place, head.cut_right(ink.width(&place) + 1.0, 10.0), Align::Right, ink);
        let ink = Ink::bold(22.0, palette.series(index)).fitted(&names[index], head.width);
        scene.label(&names[index], head, Align::Left, ink);

        let (look, sentence) = side(pair, trace, moment);
        if subject == Subject::Slide {
            scene.sentence(&sentence, inner.cut_bottom(78.0, 6.0), 22.0);
        }
        let subject = if trace.is_local() { Subject::Board } else { subject };
        if subject != Subject::Tree {
            let width = if subject == Subject::Board { inner.width } else { inner.height.min(inner.width * 0.6) };
            Stage::new(inner.cut_left(width, 8.0), &trace.problem, drawing).draw(scene, &trace.problem, &look);
        }
        if subject != Subject::Board {
            draw_tree(scene, inner, pair, &moments, index);
        }
    }
    page
}

/// Both trees have one scale. A page cannot be panned, so a tree that folding does not make fit is drawn small.
fn draw_tree(scene: &mut Scene, area: Area, pair: &Pair, moments: &[Moment; 2], index: usize) {
    let trees =
        [0, 1].map(|side| TreeLayout::fitted(&pair.runs[side].trace, &moments[side], &Default::default(), area));
    let scale = trees[0].page_scale(area).min(trees[1].page_scale(area));
    trees[index].draw(scene, area, trees[index].following(area, scale), None);
}
