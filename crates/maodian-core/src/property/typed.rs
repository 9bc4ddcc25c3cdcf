//! Reads parsed values as Rust types.

use std::rc::Rc;

use maodian_value::{Color, Edge, Length, Shadow, Sides, Stroke, Target, Text, Value, Vec2};

/// A type that a property reads as.
pub trait FromValue {
    /// Converts a value of the property's kind. No value gives the type's empty one.
    fn from_value(value: &Value) -> Self;
}

macro_rules! variants {
    ($($type:ty: $variant:ident),* $(,)?) => {$(
        impl FromValue for $type {
            #[inline]
            fn from_value(value: &Value) -> Self {
                if let Value::$variant(inner) = value { inner.clone() } else { Self::default() }
            }
        }
    )*};
}

variants! {
    bool: Bool, Color: Color, Length: Length, [Length; 2]: Lengths, Vec2: Pair, Sides: Sides,
    Stroke: Stroke, Rc<[Shadow]>: Shadows, Target: Target, Rc<Edge>: Edge, Rc<str>: Path, Text: Text,
}

/// The topmost of a list of shadows. Read `Rc<[Shadow]>` for all of them.
impl FromValue for Shadow {
    #[inline]
    fn from_value(value: &Value) -> Self {
        if let Value::Shadows(shadows) = value { shadows.first().copied().unwrap_or_default() } else { Self::default() }
    }
}

impl FromValue for f64 {
    #[inline]
    fn from_value(value: &Value) -> Self {
        value.as_number().unwrap_or_default()
    }
}

impl FromValue for f32 {
    #[inline]
    fn from_value(value: &Value) -> Self {
        f64::from_value(value) as Self
    }
}

impl FromValue for i64 {
    fn from_value(value: &Value) -> Self {
        value.as_int().unwrap_or_default()
    }
}

impl FromValue for Value {
    #[inline]
    fn from_value(value: &Value) -> Self {
        value.clone()
    }
}

/// `None` for no value, `auto` or `none`, and for a size that is no length, such as `fit`.
impl<T: FromValue> FromValue for Option<T> {
    #[inline]
    fn from_value(value: &Value) -> Self {
        (!matches!(value, Value::Nil | Value::Unset | Value::DerivedSize(_))).then(|| T::from_value(value))
    }
}

/// Declares an enum whose variants are a property's keywords. The first is the enum's default.
///
/// The enum gets `KIND` for [`properties!`](crate::properties), and converts to and from [`Value`].
#[macro_export]
macro_rules! keywords {
    ($(
        $(#[$meta:meta])* $visibility:vis enum $name:ident { $($(#[$doc:meta])* $variant:ident = $word:literal,)+ }
    )*) => {$(
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        $visibility enum $name { $($(#[$doc])* $variant,)+ }

        impl $name {
            const VARIANTS: &[Self] = &[$(Self::$variant),+];
            const WORDS: &[&str] = &[$($word),+];

            /// The kind of a property that takes these keywords.
            $visibility const KIND: $crate::Kind = $crate::Kind::Keyword(Self::WORDS);

            /// As a layout spells it.
            $visibility fn name(self) -> &'static str {
                Self::WORDS[self as usize]
            }
        }

        impl Default for $name {
            fn default() -> Self {
                Self::VARIANTS[0]
            }
        }

        impl $crate::FromValue for $name {
            #[inline]
            fn from_value(value: &$crate::Value) -> Self {
                match value {
                    $crate::Value::Keyword(index, _) => Self::VARIANTS.get(*index as usize).copied().unwrap_or_default(),
                    _ => Self::default(),
                }
            }
        }

        impl From<$name> for $crate::Value {
            fn from(keyword: $name) -> Self {
                Self::Keyword(keyword as u8, keyword.name())
            }
        }
    )*};
}
