//! CSS's filter functions: `blur(8) saturate(0)`.

use std::fmt;

use crate::{Color, Kind, ValueError, Vec2, closest, scan};

/// A change to the colours of a picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each is CSS's function of that name")]
pub enum Adjustment {
    Brightness,
    Contrast,
    Grayscale,
    HueRotate,
    Invert,
    Opacity,
    Saturate,
    Sepia,
}

const ADJUSTMENTS: [Adjustment; 8] = {
    use Adjustment::*;
    [Brightness, Contrast, Grayscale, HueRotate, Invert, Opacity, Saturate, Sepia]
};

impl Adjustment {
    /// The amount that changes nothing.
    fn neutral(self) -> f32 {
        match self {
            Self::Brightness | Self::Contrast | Self::Opacity | Self::Saturate => 1.0,
            Self::Grayscale | Self::HueRotate | Self::Invert | Self::Sepia => 0.0,
        }
    }

    fn within_range(self, amount: f32) -> f32 {
        match self {
            Self::HueRotate => amount,
            Self::Brightness | Self::Contrast | Self::Saturate => amount.clamp(0.0, 255.0),
            Self::Grayscale | Self::Invert | Self::Opacity | Self::Sepia => amount.clamp(0.0, 1.0),
        }
    }
}

/// One function of `effects` or `backdrop`. Lengths are in logical units.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Effect {
    /// A Gaussian blur of this standard deviation.
    Blur(f32),
    /// An adjustment and its amount, which for `hue-rotate` is in degrees.
    Adjust(Adjustment, f32),
    /// A shadow of the picture's own outline: its offset, the standard deviation of its blur, and its colour.
    DropShadow(Vec2, f32, Color),
    /// Light around the picture's outline: about how far it reaches, and its colour.
    Glow(f32, Color),
}

impl Effect {
    /// The names of the functions.
    pub const NAMES: &[&str] = &[
        "brightness",
        "contrast",
        "grayscale",
        "hue-rotate",
        "invert",
        "opacity",
        "saturate",
        "sepia",
        "blur",
        "drop-shadow",
        "glow",
    ];
    /// The largest blur, glow or shadow's offset.
    pub const LONGEST: f32 = 256.0;
    /// The most functions in one list.
    pub const MOST: usize = 16;

    /// Reads functions separated by spaces, or `none`.
    pub fn parse_list(text: &str) -> Result<Vec<Self>, ValueError> {
        if scan::keyword(text.trim(), &["none"]).is_some() {
            return Ok(Vec::new());
        }
        let effects = scan::items(text).take(Self::MOST + 1).map(Self::parse).collect::<Result<Vec<_>, _>>()?;
        if effects.len() > Self::MOST {
            return Err(ValueError { message: format!("there can be at most {} effects", Self::MOST), help: None });
        }
        Ok(effects)
    }

    fn parse(text: &str) -> Result<Self, ValueError> {
        let (name, arguments) = text.split_once('(').unwrap_or((text, ""));
        let shown: String = text.chars().take(60).collect();
        let effect = arguments.strip_suffix(')').and_then(|arguments| Self::scan(name, arguments.trim()));
        let Some(effect) = effect else {
            let meant = closest(name, Self::NAMES.iter().copied()).filter(|meant| *meant != name);
            let help = meant.map(|meant| format!("did you mean `{meant}`?"));
            return Err(Kind::Effects.mismatch(&format!("`{shown}`"), help));
        };
        let longest = match effect {
            Self::Blur(length) | Self::Glow(length, _) => length,
            Self::DropShadow(offset, blur, _) => blur.max(offset.x.abs()).max(offset.y.abs()),
            Self::Adjust(..) => 0.0,
        };
        if longest > Self::LONGEST {
            let message = format!("`{shown}` is too large: an effect's lengths are at most {} units", Self::LONGEST);
            return Err(ValueError { message, help: None });
        }
        Ok(effect)
    }

    fn scan(name: &str, arguments: &str) -> Option<Self> {
        let index = scan::keyword(name, Self::NAMES)?;
        if let Some(&adjustment) = ADJUSTMENTS.get(index) {
            let amount = match adjustment {
                Adjustment::HueRotate if arguments.is_empty() => 0.0,
                Adjustment::HueRotate => scan::degrees(arguments)?,
                _ if arguments.is_empty() => 1.0,
                _ => scan::fraction(arguments).filter(|amount| *amount >= 0.0)?,
            };
            return Some(Self::Adjust(adjustment, adjustment.within_range(amount as f32)));
        }
        let mut lengths = Vec::new();
        let mut color = None;
        for item in scan::items(arguments) {
            match scan::units(item) {
                Some(length) => lengths.push(length as f32),
                None if color.is_none() => color = Some(Color::parse(item)?),
                None => return None,
            }
        }
        let shadow = |x, y, blur| Self::DropShadow(Vec2::new(x, y), blur, color.unwrap_or(Color::BLACK));
        match (Self::NAMES[index], lengths.as_slice()) {
            ("blur", []) if color.is_none() => Some(Self::Blur(0.0)),
            ("blur", &[length]) if color.is_none() && length >= 0.0 => Some(Self::Blur(length)),
            ("drop-shadow", &[x, y]) => Some(shadow(x, y, 0.0)),
            ("drop-shadow", &[x, y, blur]) if blur >= 0.0 => Some(shadow(x, y, blur)),
            ("glow", &[length]) if length >= 0.0 => Some(Self::Glow(length, color.unwrap_or(Color::WHITE))),
            _ => None,
        }
    }

    /// The same function, with arguments that change nothing.
    fn neutral(self) -> Self {
        match self {
            Self::Blur(_) => Self::Blur(0.0),
            Self::Adjust(adjustment, _) => Self::Adjust(adjustment, adjustment.neutral()),
            Self::DropShadow(_, _, color) => Self::DropShadow(Vec2::ZERO, 0.0, color.faded(0.0)),
            Self::Glow(_, color) => Self::Glow(0.0, color.faded(0.0)),
        }
    }

    /// Whether it changes nothing.
    pub fn is_neutral(self) -> bool {
        match self {
            Self::DropShadow(_, _, color) | Self::Glow(_, color) => color.a == 0,
            _ => self == self.neutral(),
        }
    }

    /// The list that is `t` of the way between two, as text. As in CSS, they must have the same functions in the same
    /// order, but one may stop early.
    pub fn mix_lists(from: &str, to: &str, t: f32) -> Option<String> {
        let from = Self::parse_list(from).ok()?;
        let to = Self::parse_list(to).ok()?;
        let mixed = (0..from.len().max(to.len())).map(|at| {
            let neutral = from.get(at).or(to.get(at))?.neutral();
            Some(from.get(at).unwrap_or(&neutral).mix(*to.get(at).unwrap_or(&neutral), t)?.to_string())
        });
        Some(mixed.collect::<Option<Vec<_>>>()?.join(" "))
    }

    fn mix(self, other: Self, t: f32) -> Option<Self> {
        let number = |a: f32, b: f32| a + (b - a) * t;
        let offset = |a, b| number(a, b).clamp(-Self::LONGEST, Self::LONGEST);
        let length = |a, b| offset(a, b).max(0.0);
        let color = |a: Color, b| a.mix(b, t.clamp(0.0, 1.0));
        match (self, other) {
            (Self::Blur(a), Self::Blur(b)) => Some(Self::Blur(length(a, b))),
            (Self::Adjust(adjustment, a), Self::Adjust(same, b)) if adjustment == same => {
                Some(Self::Adjust(adjustment, adjustment.within_range(number(a, b))))
            }
            (Self::DropShadow(a, a_blur, a_color), Self::DropShadow(b, b_blur, b_color)) => {
                let between = Vec2::new(offset(a.x, b.x), offset(a.y, b.y));
                Some(Self::DropShadow(between, length(a_blur, b_blur), color(a_color, b_color)))
            }
            (Self::Glow(a, a_color), Self::Glow(b, b_color)) => Some(Self::Glow(length(a, b), color(a_color, b_color))),
            _ => None,
        }
    }
}

impl fmt::Display for Effect {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Blur(length) => write!(f, "blur({length})"),
            Self::Adjust(adjustment, amount) => write!(f, "{}({amount})", Self::NAMES[*adjustment as usize]),
            Self::DropShadow(offset, blur, color) => write!(f, "drop-shadow({} {} {blur} {color})", offset.x, offset.y),
            Self::Glow(length, color) => write!(f, "glow({length} {color})"),
        }
    }
}
