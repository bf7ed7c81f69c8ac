//! The pictures in a PDF. Each is stored once, however many pages show it.

use crate::figure::Area;
use crate::lesson::Image;
use pdf_writer::{Content, Filter, Name, Pdf, Ref};

#[derive(Default)]
pub struct PdfImages {
    images: Vec<Image>,
}

fn name_of(image: &Image) -> String {
    format!("I{:x}", image.id)
}

impl PdfImages {
    /// `content` is taken to have its y growing downwards, as a scene has.
    pub fn draw(&mut self, content: &mut Content, area: Area, image: &Image) {
        content.save_state().transform([area.width, 0.0, 0.0, -area.height, area.x, area.bottom()]);
        content.x_object(Name(name_of(image).as_bytes())).restore_state();
        if !self.images.contains(image) {
            self.images.push(image.clone());
        }
    }

    /// Writes the pictures, deflated by `pack`. Returns each with its name, for the resources of the pages.
    pub fn embed(&self, file: &mut Pdf, next: &mut Ref, pack: fn(&[u8]) -> Vec<u8>) -> Vec<(Ref, String)> {
        let mut names = Vec::new();
        for image in &self.images {
            let id = next.bump();
            let samples = pack(image.pixels().rgb.as_flattened());
            let mut object = file.image_xobject(id, &samples);
            object.filter(Filter::FlateDecode);
            object.width(image.width as i32).height(image.height as i32).bits_per_component(8);
            object.color_space().device_rgb();
            names.push((id, name_of(image)));
        }
        names
    }
}
