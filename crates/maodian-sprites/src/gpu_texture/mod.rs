//! KTX2 and DDS files: their pixels, and their blocks as a device can take them.

mod blocks;
mod dds;
mod ktx;

use std::borrow::Cow;

use maodian_draw::{BlockFormat, CompressedImage};

use crate::raster::Raster;
use crate::sprite::Insets;
use crate::{ImageLimits, Sprite, SpriteError, variants};

/// How a file stores its texels.
#[derive(Clone, Copy)]
enum Encoding {
    Blocks(BlockFormat),
    /// One channel, shown as grey.
    Bc4,
    /// Red and green.
    Bc5,
    /// Each texel is a little-endian number of `bytes`, with red, green, blue and alpha in the bits of `masks`.
    Plain {
        bytes: u32,
        masks: [u32; 4],
    },
}

impl Encoding {
    const RGBA: Self = Self::Plain { bytes: 4, masks: [0xff, 0xff00, 0xff_0000, 0xff00_0000] };
    const BGRA: Self = Self::Plain { bytes: 4, masks: [0xff_0000, 0xff00, 0xff, 0xff00_0000] };

    /// A block's width and height, and its bytes.
    fn block(self) -> ([u32; 2], u32) {
        match self {
            Self::Blocks(format) => (format.block_size(), format.block_bytes()),
            Self::Bc4 => ([4, 4], 8),
            Self::Bc5 => ([4, 4], 16),
            Self::Plain { bytes, .. } => ([1, 1], bytes),
        }
    }

    /// The bytes of a level whose size is within the image limits.
    fn level_bytes(self, [width, height]: [u32; 2]) -> usize {
        let ([across, down], bytes) = self.block();
        (width.div_ceil(across) as usize * height.div_ceil(down) as usize).saturating_mul(bytes as usize)
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Alpha {
    Straight,
    Premultiplied,
    /// The image is opaque, whatever its texels hold.
    Ignored,
}

/// What both kinds of file hold.
struct Texture<'a> {
    size: [u32; 2],
    encoding: Encoding,
    alpha: Alpha,
    is_upside_down: bool,
    /// The image and then its mipmaps, each with exactly the bytes of its size.
    levels: Vec<Cow<'a, [u8]>>,
}

/// The sizes of an image and of all the mipmaps that it can have.
fn level_sizes(size: [u32; 2]) -> impl Iterator<Item = [u32; 2]> {
    std::iter::successors(Some(size), |size| (*size != [1, 1]).then(|| size.map(|side| (side / 2).max(1))))
}

fn corrupt(name: &str, cause: impl std::fmt::Display) -> SpriteError {
    SpriteError::new(format!("`{name}` is truncated or corrupt ({cause})"))
}

fn unsupported(name: &str, what: impl std::fmt::Display) -> SpriteError {
    let help = "save one flat image as BC1 to BC5, BC7, ETC2, ASTC or 8-bit RGBA";
    SpriteError::new(format!("`{name}` {what}, which is not supported")).with_help(help.to_owned())
}

fn read<'a>(bytes: &'a [u8], name: &str, limits: &ImageLimits) -> Result<(Texture<'a>, Raster), SpriteError> {
    let read_file = if bytes.starts_with(b"DDS ") { dds::read } else { ktx::read };
    let mut texture = read_file(bytes, name, limits)?;
    let first = texture.levels.first().ok_or_else(|| corrupt(name, "it ends before its image does"))?;
    let mut raster = blocks::decode(texture.encoding, texture.size, first)
        .ok_or_else(|| corrupt(name, "an ASTC block is not valid, or is of high dynamic range"))?;
    // Where the pixels have to be mended, a device would draw the blocks wrongly.
    if texture.alpha == Alpha::Ignored && !is_opaque(&raster) {
        for pixel in raster.pixels.as_chunks_mut::<4>().0 {
            pixel[3] = u8::MAX;
        }
        texture.levels.clear();
    }
    if texture.is_upside_down {
        raster.pixels = raster.pixels.rchunks(raster.width as usize * 4).flatten().copied().collect();
        texture.levels.clear();
    }
    Ok((texture, raster))
}

fn is_opaque(raster: &Raster) -> bool {
    raster.pixels.as_chunks::<4>().0.iter().all(|pixel| pixel[3] == u8::MAX)
}

/// Only the pixels, for the page of an atlas.
#[inline(never)] // A browser's program is cut here.
pub(crate) fn decode(bytes: &[u8], name: &str, limits: &ImageLimits) -> Result<Raster, SpriteError> {
    let (texture, raster) = read(bytes, name, limits)?;
    Ok(if texture.alpha == Alpha::Premultiplied { raster.unpremultiplied() } else { raster })
}

#[inline(never)] // A browser's program is cut here.
pub(crate) fn load(bytes: &[u8], name: &str, limits: &ImageLimits) -> Result<Sprite, SpriteError> {
    let (texture, raster) = read(bytes, name, limits)?;
    let is_straight = texture.alpha == Alpha::Straight && !is_opaque(&raster);
    let raster = if is_straight { raster.premultiplied() } else { raster };
    let mut sprite = Sprite::new(raster, Insets::default(), variants::density(name).unwrap_or(1.0));
    if let Encoding::Blocks(format) = texture.encoding {
        let levels = level_sizes(texture.size).zip(texture.levels);
        sprite.compressed = levels
            .filter_map(|(size, blocks)| CompressedImage::new(format, size, blocks.into(), is_straight))
            .collect();
    }
    Ok(sprite)
}

/// The width and height in the file's header.
#[inline(never)] // A browser's program is cut here.
pub(crate) fn stated_size(bytes: &[u8]) -> Option<[u32; 2]> {
    if let Some(mut header) = bytes.strip_prefix(b"DDS ") {
        return ddsfile::Header::read(&mut header).ok().map(|header| [header.width, header.height]);
    }
    let header = ktx2::Header::from_bytes(bytes.first_chunk()?).ok()?;
    Some([header.pixel_width, header.pixel_height.max(1)])
}
