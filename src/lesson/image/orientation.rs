//! A camera stores a photograph as its sensor saw it, and notes in the Exif data how to turn it upright.

use super::Pixels;

const ORIENTATION_TAG: usize = 0x0112;
const ENTRY_BYTES: usize = 12;

/// What is to be done to the stored pixels, in this order.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Orientation {
    mirrors_x: bool,
    mirrors_y: bool,
    transposes: bool,
}

impl Orientation {
    /// `exif` starts with its TIFF header.
    pub fn in_exif(exif: &[u8]) -> Option<Self> {
        let number = |start: usize, length: usize| {
            let mut bytes = exif.get(start..)?.get(..length)?.to_vec();
            if exif.starts_with(b"II") {
                bytes.reverse();
            }
            Some(bytes.into_iter().fold(0, |sum, byte| sum << 8 | usize::from(byte)))
        };
        let directory = number(4, 4)?;
        let mut entries = (0..number(directory, 2)?).map(|index| directory + 2 + index * ENTRY_BYTES);
        let entry = entries.find(|&entry| number(entry, 2) == Some(ORIENTATION_TAG))?;
        let code = number(entry + 8, 2)?;
        Some(Self {
            mirrors_x: matches!(code, 2 | 3 | 7 | 8),
            mirrors_y: matches!(code, 3 | 4 | 6 | 7),
            transposes: matches!(code, 5..=8),
        })
    }

    pub fn is_upright(self) -> bool {
        self == Self::default()
    }

    pub fn apply(self, stored: &Pixels) -> Pixels {
        let width = if self.transposes { stored.height } else { stored.width };
        let height = stored.rgb.len() / width;
        let pixel = |index: usize| {
            let upright = [index % width, index / width];
            let [x, y] = if self.transposes { [upright[1], upright[0]] } else { upright };
            let x = if self.mirrors_x { stored.width - 1 - x } else { x };
            let y = if self.mirrors_y { stored.height - 1 - y } else { y };
            stored.rgb[y * stored.width + x]
        };
        Pixels { width, height, rgb: (0..stored.rgb.len()).map(pixel).collect() }
    }
}
