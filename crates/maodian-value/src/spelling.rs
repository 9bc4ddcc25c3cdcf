//! Prints values in the syntax of layouts.

use std::fmt;

use smol_str::format_smolstr;

use crate::{Edge, Length, Target, Value};

impl Value {
    /// The plain data that a script sees, which coerces back to this value.
    pub fn to_plain(&self) -> Self {
        match self {
            Self::Nil | Self::Bool(_) | Self::Int(_) | Self::Number(_) | Self::Text(_) | Self::Bytes(_) => self.clone(),
            Self::List(sizes) if matches!(sizes[..], [Self::Length(_) | Self::DerivedSize(_) | Self::Unset, _]) => {
                Self::list(sizes.iter().map(Self::to_plain))
            }
            Self::List(colors) if matches!(colors[..], [Self::Color(_), ..]) => {
                Self::list(colors.iter().map(Self::to_plain))
            }
            Self::List(_) | Self::Map(_) | Self::Table(_) | Self::Widget(_) | Self::Opaque(_) => self.clone(),
            Self::Target(Target::Handle(widget)) => Self::Widget(*widget),
            Self::Length(length) => plain_length(*length),
            Self::Lengths(lengths) => Self::list(lengths.map(plain_length)),
            Self::Pair(pair) => Self::list([pair.x, pair.y].map(Self::from_f32)),
            Self::Sides(sides) => Self::list(sides.to_array().map(Self::from_f32)),
            _ => self.to_string().into(),
        }
    }

    /// Converts an `f32` by its shortest decimal form, so 0.1 does not become 0.10000000149. A whole number becomes an
    /// `Int`.
    pub fn from_f32(number: f32) -> Self {
        match Self::from(number).as_int() {
            Some(whole) => Self::Int(whole),
            None => Self::Number(number.to_string().parse().unwrap_or(f64::NAN)),
        }
    }
}

fn plain_length(length: Length) -> Value {
    if length.fraction == 0.0 { Value::from_f32(length.units) } else { length.to_string().into() }
}

fn write_percent(f: &mut fmt::Formatter, fraction: f32) -> fmt::Result {
    // Start from the fraction's shortest decimal form, so that the percentage parses back to the same `f32`.
    write!(f, "{}%", Value::Number(Value::from_f32(fraction).as_number().unwrap_or_default() * 100.0))
}

fn write_offset(f: &mut fmt::Formatter, units: f32) -> fmt::Result {
    if units == 0.0 { Ok(()) } else { write!(f, "{units:+}") }
}

impl fmt::Display for Length {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.fraction == 0.0 {
            return write!(f, "{}", self.units);
        }
        write_percent(f, self.fraction)?;
        write_offset(f, self.units)
    }
}

impl fmt::Display for Edge {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.target != Target::Parent {
            write!(f, "{}.", self.target.name())?;
        }
        write_percent(f, self.place.fraction)?;
        write_offset(f, self.place.units)
    }
}

/// Text for a player to read, or a property's value as written in a layout. `nil` is empty, and a whole number has no
/// decimal point.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Nil => Ok(()),
            Self::Bool(flag) => write!(f, "{flag}"),
            Self::Int(whole) => write!(f, "{whole}"),
            Self::Number(number) if number.fract() == 0.0 => write!(f, "{}", number + 0.0),
            // Fourteen digits, as Lua prints, hide the error of binary fractions: 0.1 + 0.2 is 0.3.
            Self::Number(number) => write!(f, "{}", format_smolstr!("{number:.13e}").parse().unwrap_or(*number)),
            Self::Text(text) => f.write_str(text),
            Self::Bytes(bytes) => f.write_str(&String::from_utf8_lossy(bytes)),
            Self::List(items) => {
                for (i, item) in items.iter().enumerate() {
                    write!(f, "{}{item}", if i == 0 { "" } else { " " })?;
                }
                Ok(())
            }
            Self::Map(_) | Self::Table(_) | Self::Widget(_) | Self::Opaque(_) => write!(f, "({})", self.describe()),
            Self::Unset => f.write_str("none"),
            Self::Keyword(_, name) => f.write_str(name),
            Self::Color(color) => write!(f, "{color}"),
            Self::Length(length) => write!(f, "{length}"),
            Self::DerivedSize(size) => write!(f, "{size}"),
            Self::Lengths([x, y]) => write!(f, "{x} {y}"),
            Self::Pair(pair) => write!(f, "{} {}", pair.x, pair.y),
            Self::Sides(sides) => write!(f, "{} {} {} {}", sides.left, sides.top, sides.right, sides.bottom),
            Self::Edge(edge) => write!(f, "{edge}"),
            Self::Target(target) => f.write_str(target.name()),
            Self::Path(path) => f.write_str(path),
            Self::Gradient(gradient) => write!(f, "{gradient}"),
            Self::Stroke(stroke) => write!(f, "{} {}", stroke.width, stroke.color),
            Self::Shadows(shadows) => {
                for (i, shadow) in shadows.iter().enumerate() {
                    write!(f, "{}{shadow}", if i == 0 { "" } else { ", " })?;
                }
                Ok(())
            }
        }
    }
}
