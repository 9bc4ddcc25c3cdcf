//! Stands in for `svg` in a build without that feature.

use std::sync::Arc;

use maodian_value::Vec2;

use crate::{ImageLimits, Sprite, SpriteError};

/// A parsed SVG file. Without the feature `svg`, there is none.
#[derive(Clone, Debug, PartialEq)]
pub enum Svg {}

impl Svg {
    /// Its natural size in logical units.
    pub fn size(&self) -> Vec2 {
        match *self {}
    }

    /// Draws it over `size` pixels.
    pub fn render(&self, _size: [u32; 2]) -> ([u32; 2], Arc<[u8]>) {
        match *self {}
    }
}

pub(crate) fn load(_: &[u8], name: &str, _: &ImageLimits) -> Result<Sprite, SpriteError> {
    let message = format!("`{name}` is an SVG file, which this build can't draw");
    Err(SpriteError::new(message).with_help("build Maodian with the feature `svg`".to_owned()))
}
