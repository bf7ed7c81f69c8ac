//! Colours. Blue, orange and green differ in lightness too, and no meaning rests on colour alone.

use crate::replay::Tone;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Color(pub [u8; 3]);

impl Color {
    pub const fn hex(rgb: u32) -> Self {
        Self([(rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8])
    }

    pub fn mixed(self, other: Self, share: f32) -> Self {
        let channel = |i: usize| (f32::from(self.0[i]) * (1.0 - share) + f32::from(other.0[i]) * share).round() as u8;
        Self(std::array::from_fn(channel))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Palette {
    pub page: Color,
    pub card: Color,
    pub edge: Color,
    pub ink: Color,
    pub muted: Color,
    pub choice: Color,
    pub loss: Color,
    pub gain: Color,
    pub hindsight: Color,
}

impl Palette {
    pub const LIGHT: Self = Self {
        page: Color::hex(0xf1f3f6),
        card: Color::hex(0xffffff),
        edge: Color::hex(0xc3cad4),
        ink: Color::hex(0x1a212c),
        muted: Color::hex(0x535d6d),
        choice: Color::hex(0x0a62b5),
        loss: Color::hex(0xc24100),
        gain: Color::hex(0x007a5e),
        hindsight: Color::hex(0x8a2f9e),
    };

    pub const DARK: Self = Self {
        page: Color::hex(0x10141b),
        card: Color::hex(0x1c222d),
        edge: Color::hex(0x465064),
        ink: Color::hex(0xe9edf3),
        muted: Color::hex(0xa5afc0),
        choice: Color::hex(0x6cb6ff),
        loss: Color::hex(0xff9a52),
        gain: Color::hex(0x4fdcb0),
        hindsight: Color::hex(0xe39bf5),
    };

    /// Black and white.
    pub const PRINT: Self = Self {
        page: Color::hex(0xffffff),
        card: Color::hex(0xffffff),
        edge: Color::hex(0x909090),
        ink: Color::hex(0),
        muted: Color::hex(0x444444),
        choice: Color::hex(0),
        loss: Color::hex(0),
        gain: Color::hex(0),
        hindsight: Color::hex(0),
    };

    pub fn has_colours(&self) -> bool {
        self.choice != self.ink
    }

    /// A background with a faint tint of `color`.
    pub fn wash(&self, color: Color) -> Color {
        self.card.mixed(color, 0.14)
    }

    pub fn tone(&self, tone: Tone) -> Color {
        match tone {
            Tone::Choice => self.choice,
            Tone::Loss => self.loss,
            Tone::Gain => self.gain,
        }
    }

    /// The colour of the strategy at `index` in a comparison.
    pub fn series(&self, index: usize) -> Color {
        [self.choice, self.hindsight, self.gain, self.loss, self.ink][index % 5]
    }
}
