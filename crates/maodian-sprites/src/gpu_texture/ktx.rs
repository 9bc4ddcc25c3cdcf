//! Khronos's KTX2 files.

use std::borrow::Cow;
use std::io::Read;

use ktx2::{Format, Reader, SupercompressionScheme};
use maodian_draw::BlockFormat;

use super::{Alpha, Encoding, Texture, corrupt, level_sizes, unsupported};
use crate::{ImageLimits, SpriteError};

pub(super) fn read<'a>(bytes: &'a [u8], name: &str, limits: &ImageLimits) -> Result<Texture<'a>, SpriteError> {
    let reader = Reader::new(bytes).map_err(|error| corrupt(name, error))?;
    let header = reader.header();
    let size = [header.pixel_width, header.pixel_height.max(1)];
    limits.check(name, size, 4)?;
    if header.pixel_depth > 1 || header.layer_count > 1 || header.face_count > 1 {
        return Err(unsupported(name, "is a cube map, an array or a volume"));
    }
    let format = header.format.ok_or_else(|| unsupported(name, "is in a Basis Universal format"))?;
    let encoding = encoding_of(format).ok_or_else(|| unsupported(name, format_args!("has the format {format:?}")))?;
    let value_of = |wanted| reader.key_value_data().find(|(key, _)| *key == wanted).map_or(&[][..], |(_, value)| value);
    let swizzle = value_of("KTXswizzle").first_chunk::<4>().unwrap_or(b"rgba");
    let is_grey = matches!(encoding, Encoding::Bc4) && swizzle == b"rrr1";
    if ![b"rgba", b"rgb1"].contains(&swizzle) && !is_grey {
        return Err(unsupported(name, format_args!("has the swizzle `{}`", swizzle.escape_ascii())));
    }
    let alpha = if swizzle == b"rgb1" || matches!(format, Format::BC1_RGB_UNORM_BLOCK | Format::BC1_RGB_SRGB_BLOCK) {
        Alpha::Ignored
    } else if reader.is_alpha_premultiplied() == Some(true) {
        Alpha::Premultiplied
    } else {
        Alpha::Straight
    };
    let mut levels = Vec::new();
    for (size, level) in level_sizes(size).zip(reader.levels()) {
        let expected = encoding.level_bytes(size);
        let data = match header.supercompression_scheme {
            None => level.data.to_vec(),
            Some(SupercompressionScheme::Zstandard) => {
                unzstd(level.data, expected).map_err(|error| corrupt(name, error))?
            }
            Some(SupercompressionScheme::ZLIB) => {
                miniz_oxide::inflate::decompress_to_vec_zlib_with_limit(level.data, expected)
                    .map_err(|error| corrupt(name, error))?
            }
            Some(other) => return Err(unsupported(name, format_args!("has the supercompression {other:?}"))),
        };
        if data.len() != expected {
            return Err(corrupt(name, format_args!("a level has {} bytes, not {expected}", data.len())));
        }
        levels.push(Cow::Owned(data));
    }
    let is_upside_down = value_of("KTXorientation").get(1) == Some(&b'u');
    Ok(Texture { size, encoding, alpha, is_upside_down, levels })
}

fn unzstd(data: &[u8], most_bytes: usize) -> std::io::Result<Vec<u8>> {
    let decoder = ruzstd::decoding::StreamingDecoder::new(data).map_err(std::io::Error::other)?;
    let mut bytes = Vec::new();
    decoder.take(most_bytes as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn encoding_of(format: Format) -> Option<Encoding> {
    const FIRST_ASTC: u32 = 157;
    // These are the numbers of `VkFormat`. A plain format and its sRGB one are read alike.
    Some(match format.value() {
        23 | 29 => Encoding::Plain { bytes: 3, masks: [0xff, 0xff00, 0xff_0000, 0] },
        37 | 43 => Encoding::RGBA,
        44 | 50 => Encoding::BGRA,
        131..=134 => Encoding::Blocks(BlockFormat::Bc1),
        135 | 136 => Encoding::Blocks(BlockFormat::Bc2),
        137 | 138 => Encoding::Blocks(BlockFormat::Bc3),
        139 => Encoding::Bc4,
        141 => Encoding::Bc5,
        145 | 146 => Encoding::Blocks(BlockFormat::Bc7),
        147 | 148 => Encoding::Blocks(BlockFormat::Etc2Rgb),
        149 | 150 => Encoding::Blocks(BlockFormat::Etc2RgbA1),
        151 | 152 => Encoding::Blocks(BlockFormat::Etc2Rgba),
        number @ FIRST_ASTC..=184 => Encoding::Blocks(BlockFormat::Astc(((number - FIRST_ASTC) / 2) as u8)),
        _ => return None,
    })
}
