//! A picture that a lesson carries in its own file, as the bytes of a PNG or a JPEG.

mod orientation;
mod pixels;

pub use pixels::Pixels;

use base64::{Engine, engine::general_purpose::STANDARD};
use serde::{Deserialize, Serialize};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

/// Every graphics card takes a texture of this width and height.
const LONGEST_SIDE: usize = 2048;
/// The width and height of a projector, which a picture is made to fit if it has to be stored anew.
pub const SCREEN: [usize; 2] = [1920, 1080];
const MOST_BYTES: usize = 8 << 20;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Format {
    Png,
    Jpeg,
}

impl Format {
    fn of(bytes: &[u8]) -> Option<Self> {
        match bytes {
            [0x89, b'P', b'N', b'G', ..] => Some(Self::Png),
            [0xff, 0xd8, 0xff, ..] => Some(Self::Jpeg),
            _ => None,
        }
    }
}

/// Its bytes are known to decode. Clones share them.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Image {
    /// A hash of the bytes, by which a texture or an embedded copy is found again.
    pub id: u64,
    pub width: usize,
    pub height: usize,
    format: Format,
    bytes: Arc<Vec<u8>>,
}

impl Image {
    /// Keeps the file as it is, unless it is too large or has to be turned upright.
    pub fn read(bytes: Vec<u8>) -> Result<Self, String> {
        let format = Format::of(&bytes).ok_or("a picture must be a PNG or a JPEG")?;
        let (pixels, orientation) = pixels::decode(&bytes, format)?;
        if orientation.is_upright() && pixels.width.max(pixels.height) <= LONGEST_SIDE && bytes.len() <= MOST_BYTES {
            return Ok(Self::new(bytes, format, &pixels));
        }
        Self::of_pixels(&orientation.apply(&pixels))
    }

    /// Stores the pixels as a PNG that is no larger than a projector's screen.
    pub fn of_pixels(pixels: &Pixels) -> Result<Self, String> {
        let pixels = pixels.shrunk_to(SCREEN);
        Ok(Self::new(pixels.png().map_err(|error| error.to_string())?, Format::Png, &pixels))
    }

    fn new(bytes: Vec<u8>, format: Format, pixels: &Pixels) -> Self {
        let mut hasher = DefaultHasher::new();
        bytes.hash(&mut hasher);
        Self { id: hasher.finish(), width: pixels.width, height: pixels.height, format, bytes: bytes.into() }
    }

    /// Decodes it. What is transparent comes out white.
    pub fn pixels(&self) -> Pixels {
        pixels::decode(&self.bytes, self.format).expect("these bytes have been decoded before").0
    }

    /// The picture as the address of an image in SVG or HTML.
    pub fn data_url(&self) -> String {
        let kind = match self.format {
            Format::Png => "png",
            Format::Jpeg => "jpeg",
        };
        format!("data:image/{kind};base64,{}", STANDARD.encode(&*self.bytes))
    }
}

impl std::fmt::Debug for Image {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "Image({}×{}, {:x})", self.width, self.height, self.id)
    }
}

impl TryFrom<String> for Image {
    type Error = String;

    fn try_from(mut base64: String) -> Result<Self, String> {
        base64.retain(|letter| !letter.is_ascii_whitespace());
        Self::read(STANDARD.decode(base64).map_err(|_| "a picture's data must be in Base64")?)
    }
}

impl From<Image> for String {
    fn from(image: Image) -> Self {
        STANDARD.encode(&*image.bytes)
    }
}
