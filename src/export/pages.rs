//! Lays out the pages that hold one figure: a board, a tree or a plot.

use super::{Page, PictureOptions};
use crate::figure::plots::{Plot, PlotKind};
use crate::figure::tags::Role;
use crate::figure::tree::{PITCH, TreeLayout};
use crate::figure::{Align, Area, BoardLook, Diagram, Drawing, Ink, Palette};
use crate::problem::Problem;
use crate::replay::{Moment, Tree};
use crate::trace::{Step, Trace};
use crate::words::number;

/// Draws the problem as it is set, as a newspaper prints a puzzle.
pub fn puzzle_page(problem: &Problem, title: &str, picture: PictureOptions) -> Page {
    board(problem, &BoardLook::of_problem(problem), title.to_owned(), picture)
}

pub fn board(
    problem: &Problem,
    look: &BoardLook,
    title: String,
    PictureOptions { palette, drawing, shows_bits, .. }: PictureOptions,
) -> Page {
    let side = match problem.board() {
        Some(puzzle) if drawing == Drawing::Usual => (puzzle.size() as f32 * 80.0).max(720.0),
        _ => (720.0 * 0.8 * Diagram::new(Area::new(0.0, 0.0, 720.0, 720.0), problem, drawing).need_for_zoom())
            .clamp(720.0, 4000.0)
            .round(),
    };
    let (mut page, area) = Page::new(side, side, 14.0, title, Palette { page: palette.card, ..palette });
    page.scene.shows_bits = shows_bits;
    Diagram::new(area, problem, drawing).draw(&mut page.scene, problem, look);
    page
}

/// `hopeless` is the step of the choice that hindsight marks. A page that stands `alone` takes the size of its tree.
pub fn tree(
    trace: &Trace,
    moment: &Moment,
    hopeless: Option<Step>,
    title: String,
    palette: Palette,
    alone: bool,
) -> Page {
    let layout = TreeLayout::new(Tree::within(trace, moment, &Default::default(), if alone { 240 } else { 90 }), trace);
    let natural_width = layout.extent.width * PITCH + 100.0 + layout.extra_margin();
    let natural_height = layout.extent.height * PITCH + 100.0;
    let (width, height) =
        if alone { (natural_width.max(560.0).ceil(), natural_height.ceil()) } else { (1280.0, 720.0) };
    let (mut page, mut area) = Page::new(width, height, 24.0, title, Palette { page: palette.card, ..palette });
    let top = area.cut_top(30.0, 18.0);
    let scale = if alone { 1.0 } else { layout.fitting_scale(area) };
    layout.draw(&mut page.scene, area, layout.following(area, scale), hopeless);
    page.scene.fill(Area::new(0.0, 0.0, width, area.y - 4.0), 0.0, palette.card);
    let caption = format!("{}. The search tree at step {}", page.title, number(moment.step()));
    page.scene.label(&caption, top, Align::Left, Ink::bold(19.0, palette.ink));
    page
}

pub fn plot_page(plot: &Plot, kind: PlotKind, palette: Palette) -> Page {
    let [a, b] = plot.columns.map(|column| plot.names[column].as_str());
    let (mut page, mut area) =
        Page::new(760.0, 800.0, 24.0, format!("{a} against {b}"), Palette { page: palette.card, ..palette });
    let [score, ratio] = plot.sentences();
    let summary: [&[_]; 2] =
        [&[(&*score, Ink::bold(19.0, palette.ink))], &[(&*ratio, Ink::regular(16.0, palette.muted))]];
    page.scene.paragraphs(&summary, area.cut_top(56.0, 10.0));
    page.scene
        .tagged(Role::Figure(format!("A plot of {a} against {b}. {score}")), |scene| plot.draw(scene, area, kind));
    page
}
