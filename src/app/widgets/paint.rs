//! Painting a scene with egui.

use crate::figure::font::Face;
use crate::figure::strokes::VarPlace;
use crate::figure::{Area, Color, Palette, Pen, Point, Scene, Shape};
use crate::lesson::Image;
use egui::epaint::{RectShape, StrokeKind};
use egui::{Color32, FontFamily, FontId, Painter, Pos2, Rect, Stroke, Ui, pos2, vec2};

pub fn family(face: Face) -> FontFamily {
    match face {
        Face::Regular => FontFamily::Proportional,
        Face::Bold => FontFamily::Name("bold".into()),
        Face::Mono => FontFamily::Monospace,
    }
}

pub fn color(Color([r, g, b]): Color) -> Color32 {
    Color32::from_rgb(r, g, b)
}

pub fn rect(area: Area) -> Rect {
    Rect::from_min_size(pos2(area.x, area.y), vec2(area.width, area.height))
}

pub fn area(rect: Rect) -> Area {
    Area::new(rect.min.x, rect.min.y, rect.width(), rect.height())
}

pub fn point(position: Pos2) -> Point {
    Point::new(position.x, position.y)
}

fn position(point: &Point) -> Pos2 {
    pos2(point.x, point.y)
}

fn stroke(pen: Pen) -> Stroke {
    Stroke::new(pen.width, color(pen.color))
}

pub fn palette(ui: &Ui) -> Palette {
    if ui.visuals().dark_mode { Palette::DARK } else { Palette::LIGHT }
}

/// Like the theme, this holds for every view.
pub fn set_bits(context: &egui::Context, are_shown: bool) {
    context.data_mut(|data| data.insert_temp(egui::Id::unique("bits"), are_shown));
}

fn places_id() -> egui::Id {
    egui::Id::unique("places of variables")
}

/// Gives the places of all the variables that `show` draws.
pub fn places_drawn(ui: &mut Ui, show: impl FnOnce(&mut Ui)) -> Vec<VarPlace> {
    ui.data_mut(|data| data.insert_temp(places_id(), Some(Vec::<VarPlace>::new())));
    show(ui);
    ui.data_mut(|data| data.remove_temp::<Option<Vec<VarPlace>>>(places_id())).flatten().unwrap_or_default()
}

/// Builds a scene and paints it, clipped to `clip`.
pub fn draw<T>(ui: &Ui, clip: Area, build: impl FnOnce(&mut Scene) -> T) -> T {
    let mut scene = Scene::new(palette(ui));
    scene.shows_bits = shows_bits(ui);
    let result = build(&mut scene);
    ui.data_mut(|data| {
        if let Some(places) = data.get_temp_mut_or_default::<Option<Vec<VarPlace>>>(places_id()) {
            places.append(&mut scene.places);
        }
    });
    let painter = ui.painter_at(rect(clip));
    let mut shapes = Vec::with_capacity(scene.shapes.len());
    for shape in scene.shapes {
        convert(&painter, shape, &mut shapes);
    }
    painter.extend(shapes);
    result
}

fn convert(painter: &Painter, shape: Shape, shapes: &mut Vec<egui::Shape>) {
    match shape {
        Shape::Rect { area, radius, fill, outline } => {
            let fill = fill.map_or(Color32::TRANSPARENT, color);
            let stroke = outline.map_or(Stroke::NONE, stroke);
            if radius > 0.0 && 2.0 * radius >= area.width.max(area.height) {
                // egui strokes a circle on its outside.
                let center = position(&area.centre());
                let radius = area.width / 2.0 - stroke.width / 2.0;
                shapes.push(egui::epaint::CircleShape { center, radius, fill, stroke }.into());
            } else {
                shapes.push(RectShape::new(rect(area), radius, fill, stroke, StrokeKind::Middle).into());
            }
        }
        Shape::Line { points, pen } if pen.width >= 2.0 && points.len() <= 3 => {
            // egui has neither round ends nor round joins.
            shapes.extend(
                points.windows(2).map(|ends| egui::Shape::line(ends.iter().map(position).collect(), stroke(pen))),
            );
            shapes.extend(
                points
                    .iter()
                    .map(|point| egui::Shape::circle_filled(position(point), pen.width / 2.0, color(pen.color))),
            );
        }
        Shape::Line { points, pen } => {
            shapes.push(egui::Shape::line(points.iter().map(position).collect(), stroke(pen)))
        }
        Shape::Polygon { points, fill } if points.len() > 3 => shapes.push(triangulated(&points, color(fill)).into()),
        Shape::Polygon { points, fill } => {
            shapes.push(egui::Shape::convex_polygon(points.iter().map(position).collect(), color(fill), Stroke::NONE));
        }
        Shape::Image { area, image } => {
            let whole = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
            shapes.push(egui::Shape::image(texture(painter.ctx(), &image), rect(area), whole, Color32::WHITE));
        }
        #[cfg(not(target_arch = "wasm32"))]
        Shape::Text { start, text, ink } if super::system_text::is_needed(&text, ink.face) => {
            super::system_text::paint(painter.ctx(), position(&start), &text, ink, shapes);
        }
        Shape::Text { start, text, ink } => {
            let galley = painter.layout_no_wrap(text, FontId::new(ink.size, family(ink.face)), color(ink.color));
            let baseline = galley.rows.first().and_then(|row| row.glyphs.first()).map_or(0.0, |glyph| glyph.pos.y);
            shapes.push(egui::Shape::galley(position(&start) - vec2(0.0, baseline), galley, color(ink.color)));
        }
    }
}

/// A slide has one picture at most, so only the last picture's texture is kept.
fn texture(context: &egui::Context, image: &Image) -> egui::TextureId {
    let key = egui::Id::unique("picture");
    if let Some((id, texture)) = context.data(|data| data.get_temp::<(u64, egui::TextureHandle)>(key))
        && id == image.id
    {
        return texture.id();
    }
    let pixels = egui::ColorImage::from_rgb([image.width, image.height], image.pixels().rgb.as_flattened());
    let options = egui::TextureOptions::LINEAR.with_mipmap_mode(Some(egui::TextureFilter::Linear));
    let texture = context.load_texture("picture", pixels, options);
    let id = texture.id();
    context.data_mut(|data| data.insert_temp(key, (image.id, texture)));
    id
}

/// egui fills only convex polygons.
fn triangulated(points: &[Point], fill: Color32) -> egui::Mesh {
    let mut mesh = egui::Mesh::default();
    for point in points {
        mesh.colored_vertex(position(point), fill);
    }
    earcut::Earcut::new().earcut(points.iter().map(|point| [point.x, point.y]), &[], &mut mesh.indices);
    mesh
}

pub(super) fn shows_bits(ui: &Ui) -> bool {
    ui.data(|data| data.get_temp(egui::Id::unique("bits"))).unwrap_or(true)
}
