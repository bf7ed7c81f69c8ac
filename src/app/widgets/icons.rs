//! Buttons with a painted icon.

use super::layout::sense;
use super::paint::draw;
use crate::figure::{Align, Ink};
use crate::figure::{Area, Pen, Point, Scene};
use egui::{Response, Role, Sense, Ui};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Icon {
    Start,
    Back,
    Play,
    Pause,
    Forward,
    End,
    Minus,
    Plus,
    Menu,
    Close,
    Pen,
    Pointer,
    Undo,
    Redo,
    Erase,
    WhatIf,
}

pub fn icon_button(ui: &Ui, place: Area, icon: Icon, name: &str) -> bool {
    icon_response(ui, place, icon, name).clicked()
}

pub fn icon_response(ui: &Ui, place: Area, icon: Icon, name: &str) -> Response {
    // Play and Pause are one button, which keeps the focus as it changes.
    let key = if icon == Icon::Pause { "Play" } else { name };
    let response = sense(ui, place, key, Sense::click(), Role::Button, name).on_hover_text(name);
    let side = place.width.min(place.height);
    draw(ui, place.grown(3.0), |scene| {
        let palette = scene.palette;
        let body = Area::around(place.centre(), side, side);
        if response.hovered() {
            scene.fill(body, 6.0, palette.card.mixed(palette.edge, 0.5));
        }
        if response.has_focus() {
            scene.outline(body, 6.0, Pen::new(1.5, palette.ink));
        }
        paint(scene, place.centre(), side, icon);
    });
    response
}

fn paint(scene: &mut Scene, centre: Point, side: f32, icon: Icon) {
    let palette = scene.palette;
    let way = if matches!(icon, Icon::Start | Icon::Back | Icon::Undo) { -1.0 } else { 1.0 };
    let at = |x: f32, y: f32| centre.shifted(x * way * side, y * side);
    let pen = Pen::new((side * 0.07).max(2.0), palette.ink);
    if matches!(icon, Icon::Play | Icon::Pause) {
        scene.disc(centre, side / 2.0, palette.choice);
    }
    match icon {
        Icon::Play => scene.polygon([at(-0.14, -0.22), at(0.24, 0.0), at(-0.14, 0.22)], palette.card),
        Icon::Pause => {
            for x in [-0.11, 0.11] {
                scene.fill(Area::around(at(x, 0.0), side * 0.13, side * 0.42), 1.0, palette.card);
            }
        }
        Icon::Back | Icon::Forward => scene.line([at(-0.1, -0.22), at(0.12, 0.0), at(-0.1, 0.22)], pen),
        Icon::Start | Icon::End => {
            scene.arrowhead(at(0.14, 0.0), Point::new(way, 0.0), side * 0.36, palette.ink);
            scene.line([at(0.19, -0.2), at(0.19, 0.2)], pen);
        }
        Icon::Minus | Icon::Plus => {
            scene.line([at(-0.22, 0.0), at(0.22, 0.0)], pen);
            if icon == Icon::Plus {
                scene.line([at(0.0, -0.22), at(0.0, 0.22)], pen);
            }
        }
        Icon::Pen => {
            scene.line([at(0.2, -0.2), at(-0.06, 0.06)], Pen { width: side * 0.17, ..pen });
            scene.polygon([at(-0.19, 0.07), at(-0.07, 0.19), at(-0.28, 0.28)], palette.ink);
        }
        Icon::Pointer => {
            scene.outline(Area::around(centre, side * 0.56, side * 0.56), side * 0.28, pen);
            scene.disc(centre, side * 0.08, palette.ink);
        }
        Icon::Undo | Icon::Redo => {
            scene.arrow(vec![at(-0.24, 0.24), at(-0.24, 0.0), at(-0.14, -0.1), at(0.3, -0.1)], side * 0.24, pen);
        }
        Icon::Erase => {
            scene
                .polygon([at(0.08, -0.28), at(0.3, -0.06), at(0.0, 0.24), at(-0.16, 0.24), at(-0.3, 0.1)], palette.ink);
            scene.line([at(0.12, 0.24), at(0.3, 0.24)], pen);
        }
        Icon::WhatIf => scene.text("if?", centre, Align::Centre, Ink::bold(side * 0.6, palette.ink)),
        Icon::Close => scene.cross(centre, side * 0.18, pen),
        Icon::Menu => {
            for y in [-0.22, 0.0, 0.22] {
                scene.line([at(-0.3, y), at(0.3, y)], pen);
            }
        }
    }
}

/// A button that fills `place`, for a thumb. Any `words` take the icon's place.
pub fn large_button(ui: &Ui, place: Area, icon: Icon, words: Option<&str>, name: &str) -> Response {
    let response = sense(ui, place, name, Sense::click(), Role::Button, name);
    draw(ui, place.grown(2.0), |scene| {
        let palette = scene.palette;
        let fill = if icon == Icon::Forward { palette.card.mixed(palette.choice, 0.25) } else { palette.card };
        let edge = if response.has_focus() { Pen::new(1.5, palette.ink) } else { Pen::new(1.0, palette.edge) };
        scene.rect(place, 9.0, fill, edge);
        match words {
            Some(words) => {
                let lines = words.lines().count();
                let block = Area::around(place.centre(), place.width, 17.0 * lines as f32);
                for (row, line) in words.lines().enumerate() {
                    let ink = Ink::bold(15.0, palette.ink).fitted(line, place.width - 8.0);
                    scene.text(line, block.tile(0, 1, row, lines).centre(), Align::Centre, ink);
                }
            }
            None => paint(scene, place.centre(), place.width.min(place.height), icon),
        }
    });
    response
}
