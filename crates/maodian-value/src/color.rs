use std::fmt;

use crate::scan;

const FUNCTIONS: [&str; 5] = ["rgb", "rgba", "hsl", "hsla", "hwb"];

/// An sRGB colour with straight (not premultiplied) alpha.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Color {
    /// Red.
    pub r: u8,
    /// Green.
    pub g: u8,
    /// Blue.
    pub b: u8,
    /// Opacity.
    pub a: u8,
}

impl Color {
    /// Opaque white, which leaves what it tints unchanged.
    pub const WHITE: Self = Self::rgb(255, 255, 255);
    /// Opaque black.
    pub const BLACK: Self = Self::rgb(0, 0, 0);
    /// Fully transparent.
    pub const TRANSPARENT: Self = Self::rgba(0, 0, 0, 0);

    /// An opaque colour.
    pub const fn rgb(r: u8, g: u8, b: u8) -> Self {
        Self::rgba(r, g, b, 255)
    }

    /// A colour with opacity.
    pub const fn rgba(r: u8, g: u8, b: u8, a: u8) -> Self {
        Self { r, g, b, a }
    }

    /// Reads `#rgb`, `#rgba`, `#rrggbb`, `#rrggbbaa`, a CSS colour name, or CSS's `rgb()`, `rgba()`, `hsl()`, `hsla()` or
    /// `hwb()`, in any letter case.
    pub fn parse(text: &str) -> Option<Self> {
        // csscolorparser accepts hex digits without `#`, which would turn some misspelt names and paths into colours.
        let is_name = || {
            text.bytes().all(|byte| byte.is_ascii_alphabetic()) && !text.bytes().all(|byte| byte.is_ascii_hexdigit())
        };
        let is_call = || text.split_once('(').and_then(|(name, _)| scan::keyword(name, &FUNCTIONS)).is_some();
        if !(text.starts_with('#') || is_name() || is_call()) {
            return None;
        }
        let [r, g, b, a] = csscolorparser::parse(text).ok()?.to_rgba8();
        Some(Self { r, g, b, a })
    }

    /// Red, green and blue multiplied by alpha, then alpha: what vertices and textures hold.
    #[inline]
    pub fn premultiplied(self) -> [u8; 4] {
        if self.a == 255 {
            return [self.r, self.g, self.b, 255];
        }
        [multiply(self.r, self.a), multiply(self.g, self.a), multiply(self.b, self.a), self.a]
    }

    /// This colour with its alpha multiplied by `opacity`.
    #[inline]
    pub fn faded(self, opacity: f32) -> Self {
        Self { a: (f32::from(self.a) * opacity + 0.5) as u8, ..self }
    }

    /// The colour a fraction `t` of the way to `other`. Channels are weighted by alpha, so a transparent colour adds no
    /// hue.
    pub fn mix(self, other: Self, t: f32) -> Self {
        let ours = f32::from(self.a) * (1.0 - t);
        let theirs = f32::from(other.a) * t;
        let alpha = ours + theirs;
        let channel =
            |a: u8, b: u8| ((f32::from(a) * ours + f32::from(b) * theirs) / alpha.max(f32::EPSILON) + 0.5) as u8;
        Self::rgba(channel(self.r, other.r), channel(self.g, other.g), channel(self.b, other.b), (alpha + 0.5) as u8)
    }

    pub(crate) fn names() -> impl Iterator<Item = &'static str> {
        csscolorparser::NAMED_COLORS.keys().map(|name| name.as_str())
    }
}

#[inline]
fn multiply(a: u8, b: u8) -> u8 {
    ((u32::from(a) * u32::from(b) + 127) / 255) as u8
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "#{:02x}{:02x}{:02x}", self.r, self.g, self.b)?;
        if self.a == 255 { Ok(()) } else { write!(f, "{:02x}", self.a) }
    }
}
