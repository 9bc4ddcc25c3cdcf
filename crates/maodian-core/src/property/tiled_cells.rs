//! The value of `slice-tile`.

use maodian_value::{Kind, Value};

use super::FromValue;

/// The cells of a sliced image that repeat at their own size. The others are stretched.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TiledCells {
    /// The left, top, right and bottom border, between its corners.
    pub sides: [bool; 4],
    /// What lies between the borders.
    pub center: bool,
}

impl TiledCells {
    const WORDS: [&str; 5] = ["left", "top", "right", "bottom", "center"];

    /// The kind of a property that names cells.
    pub const KIND: Kind = Kind::Keywords(&Self::WORDS);
}

impl FromValue for TiledCells {
    #[inline]
    fn from_value(value: &Value) -> Self {
        let Some(words) = value.as_str().filter(|words| !words.is_empty()) else { return Self::default() };
        let [sides @ .., center] = Self::WORDS.map(|word| words.contains(word));
        Self { sides, center }
    }
}
