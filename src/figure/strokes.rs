//! Keeps what the pen draws on the thing that it was drawn on.
//!
//! A stroke on a variable is drawn again wherever that variable then is. Any other stroke pins its slide to the layout
//! that it had, because words and cards move when a slide is laid out at another size.

use super::cards::AltTexts;
use super::{Area, Color, Pen, Point, Scene};
use crate::lesson::{SlideSize, Stroke};

/// A stroke's coordinates are in this many parts of what it is tied to.
const PARTS: f32 = 1000.0;

/// Where a variable has been drawn.
#[derive(Clone, Debug, PartialEq)]
pub struct VarPlace {
    pub name: String,
    pub area: Area,
}

/// A size that was typed into a lesson's file by hand may be too small for any layout.
const SMALLEST_SIDE: u16 = 100;

pub fn size_of(slide: Area, clearance: f32) -> SlideSize {
    let [width, height, clearance] = [slide.width, slide.height, clearance].map(|length| length.round() as u16);
    SlideSize { width, height, clearance }
}

/// The layout to which these strokes of one frame pin it, if they do.
pub fn pinned_size(strokes: &[&Stroke]) -> Option<SlideSize> {
    let size = strokes.iter().find_map(|stroke| stroke.slide)?;
    Some(SlideSize { width: size.width.max(SMALLEST_SIDE), height: size.height.max(SMALLEST_SIDE), ..size })
}

/// Where a slide of this size goes when it is scaled to fit the room.
pub fn place_of(size: SlideSize, room: Area) -> Area {
    room.fitted(size.width.into(), size.height.into())
}

/// Draws a slide with its ink. `draw_slide` gets the area to fill, and the room to leave at the right of the heading.
pub fn inked_slide(
    scene: &mut Scene,
    room: Area,
    clearance: f32,
    strokes: &[&Stroke],
    draw_slide: impl FnOnce(&mut Scene, Area, f32) -> AltTexts,
) -> AltTexts {
    let draw_with_ink = |scene: &mut Scene, slide: Area, clearance: f32| {
        let alt_texts = draw_slide(scene, slide, clearance);
        draw(scene, slide, strokes.iter().copied());
        alt_texts
    };
    let Some(size) = pinned_size(strokes) else { return draw_with_ink(scene, room, clearance) };
    let place = place_of(size, room);
    let factor = (place.width / f32::from(size.width)).max(0.01);
    let as_drawn = Area::new(0.0, 0.0, size.width.into(), size.height.into());
    let alt_texts = scene.enlarged(place, factor, |scene, _| draw_with_ink(scene, as_drawn, size.clearance.into()));
    let moved = |area: Area| Area::holding(area.corners().map(|corner| place.at(0.0, 0.0) + corner * factor));
    alt_texts.into_iter().map(|(area, text)| (moved(area), text)).collect()
}

/// The stroke through `points`. It is tied to the variable that its middle is on or next to, or else to the slide,
/// which is laid out at `size`.
pub fn stroke_through(points: &[Point], slide: Area, size: SlideSize, places: &[VarPlace]) -> Stroke {
    let middle = Area::holding(points.iter().copied()).centre();
    let is_near = |area: Area| area.grown(area.width.min(area.height) * 0.4).contains(middle);
    let distance = |index: usize| (places[index].area.centre() - middle).length();
    let near = (0..places.len()).filter(|&index| is_near(places[index].area));
    let mut stroke = Stroke::default();
    let mut area = slide;
    if let Some(index) = near.min_by(|&a, &b| distance(a).total_cmp(&distance(b))) {
        area = places[index].area;
        stroke.on = places[index].name.clone();
        stroke.board = places[..index].iter().filter(|place| place.name == stroke.on).count();
    } else {
        stroke.slide = Some(size);
    }
    let parts = |offset: f32, length: f32| (offset / length.max(1.0) * PARTS).round() as i32;
    stroke.points = points
        .iter()
        .map(|point| (parts(point.x - area.x, area.width), parts(point.y - area.y, area.height)))
        .collect();
    stroke
}

/// Draws over a finished slide. A stroke is left out if its variable is not among the scene's places.
pub fn draw<'a>(scene: &mut Scene, slide: Area, strokes: impl IntoIterator<Item = &'a Stroke>) {
    for stroke in strokes {
        let own = scene.places.iter().filter(|place| place.name == stroke.on).nth(stroke.board);
        let area = match own {
            Some(place) => place.area,
            None if stroke.on.is_empty() => slide,
            None => continue,
        };
        let bounds = slide.grown(8.0);
        let placed = |&(x, y): &(i32, i32)| {
            let point = area.at(x as f32 / PARTS, y as f32 / PARTS);
            Point::new(point.x.clamp(bounds.x, bounds.right()), point.y.clamp(bounds.y, bounds.bottom()))
        };
        draw_line(scene, slide, stroke.points.iter().map(placed).collect());
    }
}

/// A line of the pen. A single point is a dot.
pub fn draw_line(scene: &mut Scene, slide: Area, points: Vec<Point>) {
    let pen = Pen::new((slide.width.min(slide.height) / 140.0).max(3.0), color(scene));
    match points[..] {
        [] => {}
        [dot] => scene.disc(dot, pen.width * 0.8, pen.color),
        _ => scene.line(points, pen),
    }
}

/// A spot that the back row can follow. The ring leaves what is pointed at readable.
pub fn draw_pointer(scene: &mut Scene, at: Point) {
    let ring = Area::around(at, 64.0, 64.0);
    scene.outline(ring.grown(2.0), 34.0, Pen::new(10.0, scene.palette.card));
    scene.outline(ring, 32.0, Pen::new(6.0, color(scene)));
}

/// No figure uses this pink, so ink is never taken for part of the search.
fn color(scene: &Scene) -> Color {
    if scene.palette.has_colours() { Color::hex(0xf0147a) } else { scene.palette.ink }
}
