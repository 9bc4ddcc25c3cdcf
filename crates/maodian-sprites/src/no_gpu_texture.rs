//! What takes the place of KTX2 and DDS files in a build without them.

use crate::raster::Raster;
use crate::{ImageLimits, Sprite, SpriteError};

fn refusal(name: &str) -> SpriteError {
    SpriteError::new(format!("`{name}` is a KTX2 or DDS file, which this build can't read"))
        .with_help("build with the feature `gpu-textures`, or save it as PNG".to_owned())
}

pub(crate) fn decode(_: &[u8], name: &str, _: &ImageLimits) -> Result<Raster, SpriteError> {
    Err(refusal(name))
}

pub(crate) fn load(_: &[u8], name: &str, _: &ImageLimits) -> Result<Sprite, SpriteError> {
    Err(refusal(name))
}

pub(crate) fn stated_size(_: &[u8]) -> Option<[u32; 2]> {
    None
}
