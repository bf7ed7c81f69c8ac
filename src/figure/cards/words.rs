//! The cards that are mostly text: the problem, and the answer to "why?".

use crate::csp::Domain;
use crate::figure::text::SetText;
use crate::figure::{Align, Area, Ink, Pen, Point, Scene, ValueSymbols};
use crate::problem::Problem;
use crate::replay::{Answer, AnswerLine, Weight};
use crate::words::{count, join};

pub fn problem(scene: &mut Scene, area: Area, problem: &Problem) -> String {
    let inner = scene.card(area, "").inset(2.0, 4.0);
    let palette = scene.palette;
    // A card that is opened in full is tall enough for every item.
    let parts = problem.statement(((inner.height / 40.0) as usize).max(24));
    let runs = parts.each_ref().map(|(heading, text)| {
        [[(*heading, Ink::bold(19.0, palette.choice))], [(text.as_str(), Ink::regular(23.0, palette.ink))]]
    });
    scene.paragraphs(&runs.iter().flatten().map(|run| &run[..]).collect::<Vec<_>>(), inner);
    join(parts.iter().map(|(heading, text)| format!("{heading}: {text}")), ". ")
}

/// Draws the answer in the largest type at which all of it fits, or else as much as fits in the smallest.
pub fn answer(scene: &mut Scene, area: Area, problem: &Problem, answer: &Answer) -> String {
    if answer.lines.is_empty() {
        return waiting(scene, area, "Why", "The reason for each step shows here.");
    }
    let mut inner = scene.card(area, &answer.title);
    let symbols = ValueSymbols::of(problem);
    let palette = scene.palette;
    let heights = |size| {
        let room = Area { height: 1e4, ..inner };
        let mut trial = Scene::new(palette);
        let symbols = &symbols;
        answer.lines.iter().map(move |line| draw_line(&mut trial, room, symbols, line, size).height + 3.0)
    };
    let size = [24.0, 21.0, 19.0, 17.0, 15.5]
        .into_iter()
        .find(|&size| size * 11.5 < inner.width && heights(size).sum::<f32>() <= inner.height)
        .unwrap_or(14.0);
    for (index, height) in heights(size).collect::<Vec<_>>().into_iter().enumerate() {
        // A faint line is a remark on the others, and not one more of them.
        let later = answer.lines[index + 1..].iter().filter(|line| line.weight != Weight::Faint).count();
        if index > 0 && height + if later > 0 { 16.0 } else { 0.0 } > inner.height + 3.0 {
            let left = later + usize::from(answer.lines[index].weight != Weight::Faint);
            if left > 0 {
                let ink = Ink::regular(size, palette.muted);
                scene.label(&format!("and {}", count(left, "more line")), inner.cut_top(16.0, 0.0), Align::Left, ink);
            }
            break;
        }
        let set = draw_line(scene, inner.cut_top(height, 0.0), &symbols, &answer.lines[index], size);
        if answer.loser.is_some() && index + 1 == answer.lines.len() {
            scene.in_full.blame = set.is_whole;
        }
    }
    format!("{} {}", answer.title, join(answer.lines.iter().map(|line| &line.text), "; "))
}

fn draw_line(scene: &mut Scene, mut area: Area, symbols: &ValueSymbols, line: &AnswerLine, size: f32) -> SetText {
    let palette = scene.palette;
    let width = (symbols.width(line.struck) + 0.3) * size;
    if width * line.struck.len() as f32 > area.width * 0.42 {
        let values = join(line.struck.into_iter().map(|value| symbols.text(value)), ", ") + ": ";
        return scene.set_paragraphs(
            &[&[(&values, Ink::bold(size, palette.loss)), (&line.text, Ink::regular(size, palette.ink))]],
            area,
        );
    }
    for value in line.struck {
        let centre = area.cut_left(width, 0.0).at(0.5, 0.0).shifted(0.0, size * 0.64);
        let body = symbols.draw(scene, value, centre, Ink::bold(size, palette.loss), false);
        let slant = Point::new(body.width / 2.0 + 2.0, -size * 0.4);
        scene.line([centre - slant, centre + slant], Pen::new(size * 0.06, palette.loss));
    }
    area.cut_left(if line.struck == Domain::EMPTY { 0.0 } else { 5.0 }, 0.0);
    let ink = match line.weight {
        Weight::Plain => Ink::regular(size, palette.ink),
        Weight::Strong => Ink::bold(size, palette.choice),
        Weight::Faint => Ink::regular(size, palette.muted),
    };
    scene.set_paragraphs(&[&[(&line.text, ink)]], area)
}

/// A card that has nothing to show yet says what it is for.
pub(super) fn waiting(scene: &mut Scene, area: Area, title: &str, hint: &str) -> String {
    let inner = scene.card(area, title);
    scene.paragraph(hint, inner, Ink::regular(15.0, scene.palette.muted));
    hint.to_owned()
}

/// What a slide says, and where, for a screen reader.
pub type AltTexts = Vec<(Area, String)>;
