use crate::Color;

/// A border or an outline: `2 black`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Stroke {
    /// In logical units.
    pub width: f32,
    /// Its colour.
    pub color: Color,
}

impl Stroke {
    /// A solid line.
    pub const fn new(width: f32, color: Color) -> Self {
        Self { width, color }
    }
}
