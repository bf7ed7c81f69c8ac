//! One page of an export, before it is a file.

use crate::figure::{Area, Palette, Scene};

#[derive(Clone)]
pub struct Page {
    pub width: f32,
    pub height: f32,
    pub title: String,
    pub scene: Scene,
}

impl Page {
    /// The page, and the area inside its margin.
    pub fn new(width: f32, height: f32, margin: f32, title: String, palette: Palette) -> (Self, Area) {
        let mut scene = Scene { tags: Some(Vec::new()), ..Scene::new(palette) };
        let whole = Area::new(0.0, 0.0, width, height);
        scene.fill(whole, 0.0, palette.page);
        (Self { width, height, title, scene }, whole.grown(-margin))
    }
}
