//! Gradients, as CSS describes them.

mod parse;
mod print;

use std::rc::Rc;

pub(crate) use self::parse::parse;
use crate::{Color, Length};

/// A blend of colours across a box, such as `linear-gradient(90deg, red, blue)`. Clones share their stops.
#[derive(Clone, Debug, PartialEq)]
pub struct Gradient(Rc<Parts>);

#[derive(Clone, Debug, PartialEq)]
struct Parts {
    shape: GradientShape,
    stops: Vec<ColorStop>,
    repeats: bool,
}

/// How a [`Gradient`]'s stops are laid over a box. Angles are in degrees clockwise from up.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum GradientShape {
    /// Along a straight line.
    Linear {
        /// Its direction: 180 runs from top to bottom.
        angle: f32,
    },
    /// Along a straight line towards a corner, so that the middle colour joins the two neighbouring corners.
    ToCorner {
        /// Whether that corner is on the right.
        is_right: bool,
        /// Whether that corner is at the bottom.
        is_bottom: bool,
    },
    /// Outwards from a point.
    Radial {
        /// Where the position `100%` lies.
        size: RadialSize,
        /// From the box's top left corner.
        center: [Length; 2],
    },
    /// Clockwise around a point.
    Conic {
        /// The angle that it starts at.
        from: f32,
        /// From the box's top left corner.
        center: [Length; 2],
    },
}

/// The size of a radial gradient.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RadialSize {
    /// A circle's radius, in logical units.
    Circle(f32),
    /// An ellipse's horizontal and vertical radius.
    Ellipse([Length; 2]),
    /// It reaches a side or a corner of the box.
    Reaching {
        /// Whether it is a circle, rather than an ellipse.
        is_circle: bool,
        /// Whether it reaches the farthest one, rather than the closest.
        is_farthest: bool,
        /// Whether it reaches a corner, rather than a side.
        is_corner: bool,
    },
}

impl Default for RadialSize {
    fn default() -> Self {
        Self::Reaching { is_circle: false, is_farthest: true, is_corner: true }
    }
}

/// One colour of a [`Gradient`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ColorStop {
    /// Its colour.
    pub color: Color,
    /// Where it lies. In a conic gradient, `100%` is a full turn. Stops without one are spread evenly.
    pub position: Option<Length>,
    /// Where the blend from the stop before is half done. By default, in the middle.
    pub hint: Option<Length>,
}

impl ColorStop {
    /// A stop with no hint.
    pub const fn new(color: Color, position: Option<Length>) -> Self {
        Self { color, position, hint: None }
    }
}

impl From<Color> for ColorStop {
    fn from(color: Color) -> Self {
        Self::new(color, None)
    }
}

impl Gradient {
    /// How many stops a property's gradient may have.
    pub const MOST_STOPS: usize = 1024;

    /// A gradient that doesn't repeat. With no stops it is transparent.
    pub fn new(shape: GradientShape, stops: impl IntoIterator<Item = impl Into<ColorStop>>) -> Self {
        let mut stops: Vec<ColorStop> = stops.into_iter().map(Into::into).collect();
        if stops.len() < 2 {
            stops.resize(2, stops.first().copied().unwrap_or(Color::TRANSPARENT.into()));
        }
        Self(Rc::new(Parts { shape, stops, repeats: false }))
    }

    /// An even blend between two colours along a straight line. An `angle` of 180 runs from top to bottom.
    pub fn linear(angle: f32, from: Color, to: Color) -> Self {
        Self::new(GradientShape::Linear { angle }, [from, to])
    }

    /// Sets whether the stops repeat without end on both sides.
    pub fn repeating(mut self, repeats: bool) -> Self {
        Rc::make_mut(&mut self.0).repeats = repeats;
        self
    }

    /// How its stops are laid over a box.
    pub fn shape(&self) -> GradientShape {
        self.0.shape
    }

    /// Its stops, of which there are at least two.
    pub fn stops(&self) -> &[ColorStop] {
        &self.0.stops
    }

    /// Whether the stops repeat.
    pub fn repeats(&self) -> bool {
        self.0.repeats
    }
}
