//! How much room the parts of Practice get.

#[derive(Clone, Copy)]
pub struct Sizes {
    pub is_narrow: bool,
    pub prompt: f32,
    pub type_size: f32,
    pub buttons: f32,
}

impl Sizes {
    pub const DESK: Self = Self { is_narrow: false, prompt: 128.0, type_size: 31.0, buttons: 30.0 };
    pub const PHONE: Self = Self { is_narrow: true, prompt: 72.0, type_size: 19.0, buttons: 44.0 };
}
