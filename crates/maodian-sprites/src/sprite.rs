use std::fmt;
use std::sync::Arc;

use maodian_draw::CompressedImage;
use maodian_value::{Sides, Vec2};

use crate::raster::Raster;
use crate::{ImageLimits, SpriteError, Svg, codec, gpu_texture, nine_patch, variants};

/// An image, ready to be put in a texture.
#[derive(Clone, PartialEq)]
#[non_exhaustive]
pub struct Sprite {
    /// In pixels; never 0.
    pub width: u32,
    /// In pixels; never 0.
    pub height: u32,
    /// Premultiplied RGBA rows from the top: upright, and with any trimmed margin put back.
    pub pixels: Arc<[u8]>,
    /// Pixels per logical unit: 2 for an `@2x` file.
    pub density: f32,
    /// The borders that don't stretch, in logical units, if the file marks them.
    pub slice: Option<Sides>,
    /// The margin around its content, in logical units, if the file marks one.
    pub padding: Option<Sides>,
    /// Faults that were worked around.
    pub warnings: Vec<String>,
    /// The drawing, if it is an SVG file. `pixels` are then only a small preview.
    pub svg: Option<Svg>,
    /// For a KTX2 or DDS file, those of its levels that a device can take as they are, largest first.
    pub compressed: Vec<CompressedImage>,
}

impl Sprite {
    /// Its natural size in logical units.
    pub fn size(&self) -> Vec2 {
        self.svg.as_ref().map_or(Vec2::new(self.width as f32, self.height as f32) / self.density, Svg::size)
    }

    /// A sprite from premultiplied pixels, and insets measured in pixels.
    pub(crate) fn new(raster: Raster, insets: Insets, density: f32) -> Self {
        let logical = |sides: Sides| sides.map(|pixels| pixels / density);
        Self {
            width: raster.width,
            height: raster.height,
            pixels: raster.pixels.into(),
            density,
            slice: insets.slice.map(logical),
            padding: insets.padding.map(logical),
            warnings: Vec::new(),
            svg: None,
            compressed: Vec::new(),
        }
    }

    /// A sprite from a whole file's pixels. The file's name tells whether it is a nine-patch, and its density.
    pub(crate) fn from_file(raster: Raster, name: &str) -> Self {
        let mut warnings = Vec::new();
        let (raster, insets) = if variants::is_nine_patch(name) {
            nine_patch::split(raster, name, &mut warnings)
        } else {
            (raster, Insets::default())
        };
        Self { warnings, ..Self::new(raster.premultiplied(), insets, variants::density(name).unwrap_or(1.0)) }
    }
}

impl fmt::Debug for Sprite {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { width, height, density, slice, padding, warnings, .. } = self;
        write!(f, "Sprite({width}×{height} @{density}x, slice {slice:?}, padding {padding:?}, warnings {warnings:?})")
    }
}

/// The nine-slice borders and content padding that a file marks, in pixels.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Insets {
    pub slice: Option<Sides>,
    pub padding: Option<Sides>,
}

/// Decodes a PNG, JPEG, WebP, GIF, TGA, KTX2 or DDS file. `name` is shown in messages, and is checked for `.tga`, `.9.png` and `@2x`.
///
/// # Errors
/// When the bytes are no such image, or it is past a limit.
pub fn decode_image(bytes: &[u8], name: &str, limits: &ImageLimits) -> Result<Sprite, SpriteError> {
    if codec::is_gpu_texture(bytes) {
        return gpu_texture::load(bytes, name, limits);
    }
    Ok(Sprite::from_file(codec::decode(bytes, name, limits)?, name))
}
