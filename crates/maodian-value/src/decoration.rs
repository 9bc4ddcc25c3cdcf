use crate::{Color, Vec2};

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

/// A shadow: `0 4 12 #0008` is right, down, blur and colour.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Shadow {
    /// The shadow's offset from the shape, in logical units.
    pub offset: Vec2,
    /// How far its edge spreads on either side, in logical units.
    pub blur: f32,
    /// Its colour.
    pub color: Color,
}

impl Shadow {
    /// A shadow of the same size as the shape that casts it.
    pub const fn new(offset: Vec2, blur: f32, color: Color) -> Self {
        Self { offset, blur, color }
    }
}

/// A blend between two colours across a box: `linear-gradient(90deg, red, blue)`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Gradient {
    /// The direction in degrees, clockwise from up, as in CSS: 180 runs from top to bottom.
    pub angle: f32,
    /// The colour where it starts.
    pub from: Color,
    /// The colour where it ends.
    pub to: Color,
}

impl Gradient {
    /// An even blend along a straight line.
    pub const fn linear(angle: f32, from: Color, to: Color) -> Self {
        Self { angle, from, to }
    }
}
