//! The values that Maodian's properties, data and messages hold.
//!
//! A [`Value`] is either plain data, as a script or a JSON file has it, or the parsed form of a property.
//! [`Kind::coerce`] turns the first into the second, and [`Value::to_plain`] turns it back.
//!
//! ```
//! use maodian_value::{Kind, Length, Value};
//!
//! let width = Kind::Size.coerce("50%-8".into())?;
//! assert_eq!(width, Value::Length(Length::new(0.5, -8.0)));
//! assert_eq!(width.to_plain(), Value::from("50%-8"));
//! # Ok::<(), maodian_value::ValueError>(())
//! ```

mod anchor;
mod coerce;
mod color;
mod decoration;
mod derived_size;
mod easing;
mod effect;
mod geometry;
mod gradient;
mod kind;
mod scan;
mod series;
mod shadow;
mod spelling;
mod suggest;
mod table;
mod value;
mod vector_path;

pub use anchor::{Edge, Length, POINT_NAMES, RESERVED_IDS, Target, is_id};
pub use color::Color;
pub use decoration::Stroke;
pub use derived_size::DerivedSize;
pub use easing::{Easing, Transition};
pub use effect::{Adjustment, Effect};
pub use geometry::{Affine, Axis, Rect, Sides, Vec2};
pub use gradient::{ColorStop, Gradient, GradientShape, RadialSize};
pub use kind::{Kind, ValueError};
pub use shadow::{Shadow, ShadowKind};
pub use suggest::closest;
pub use table::{Table, TableKey};
pub use value::{Map, Opaque, Value, WidgetId};
pub use vector_path::{Segment, VectorPath};

/// A string that is cheap to clone, and needs no allocation up to 23 bytes.
pub type Text = smol_str::SmolStr;
