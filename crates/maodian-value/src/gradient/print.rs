//! Prints a gradient as a layout writes it.

use std::fmt;

use super::parse::{CENTER, FUNCTIONS, REACHES};
use super::{Gradient, GradientShape, RadialSize};

impl fmt::Display for Gradient {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (function, center) = match self.shape() {
            GradientShape::Linear { .. } | GradientShape::ToCorner { .. } => (0, CENTER),
            GradientShape::Radial { center, .. } => (1, center),
            GradientShape::Conic { center, .. } => (2, center),
        };
        write!(f, "{}(", FUNCTIONS[function + if self.repeats() { 3 } else { 0 }])?;
        match self.shape() {
            GradientShape::Linear { angle } => write!(f, "{angle}deg")?,
            GradientShape::ToCorner { is_right, is_bottom } => write!(
                f,
                "to {} {}",
                if is_bottom { "bottom" } else { "top" },
                if is_right { "right" } else { "left" }
            )?,
            GradientShape::Radial { size, .. } => write_size(f, size)?,
            GradientShape::Conic { from, .. } => write!(f, "from {from}deg")?,
        }
        if center != CENTER {
            write!(f, " at {} {}", center[0], center[1])?;
        }
        for stop in self.stops() {
            if let Some(hint) = stop.hint {
                write!(f, ", {hint}")?;
            }
            write!(f, ", {}", stop.color)?;
            if let Some(position) = stop.position {
                write!(f, " {position}")?;
            }
        }
        f.write_str(")")
    }
}

fn write_size(f: &mut fmt::Formatter, size: RadialSize) -> fmt::Result {
    match size {
        RadialSize::Circle(radius) => write!(f, "circle {radius}"),
        RadialSize::Ellipse([x, y]) => write!(f, "{x} {y}"),
        RadialSize::Reaching { is_circle, is_farthest, is_corner } => {
            let reach = REACHES[usize::from(is_farthest) * 2 + usize::from(is_corner)];
            write!(f, "{} {reach}", if is_circle { "circle" } else { "ellipse" })
        }
    }
}
