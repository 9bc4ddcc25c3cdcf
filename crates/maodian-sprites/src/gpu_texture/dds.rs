//! DirectDraw Surface files.

use ddsfile::{AlphaMode, Caps2, Dds, DxgiFormat, FourCC, Header10, MiscFlag, PixelFormat, PixelFormatFlags};
use maodian_draw::BlockFormat;

use super::{Alpha, Encoding, Texture, corrupt, level_sizes, unsupported};
use crate::{ImageLimits, SpriteError};

pub(super) fn read<'a>(bytes: &'a [u8], name: &str, limits: &ImageLimits) -> Result<Texture<'a>, SpriteError> {
    /// The signature and both headers. The reader would copy all that it is given.
    const MOST_HEADER_BYTES: usize = 148;
    let start = &bytes[..bytes.len().min(MOST_HEADER_BYTES)];
    let Dds { header, header10, data } = Dds::read(start).map_err(|error| corrupt(name, error))?;
    let size = [header.width, header.height];
    limits.check(name, size, 4)?;
    let has_layers =
        header10.as_ref().is_some_and(|it| it.array_size > 1 || it.misc_flag.contains(MiscFlag::TEXTURECUBE));
    if has_layers || header.depth.is_some_and(|depth| depth > 1) || header.caps2.contains(Caps2::CUBEMAP) {
        return Err(unsupported(name, "is a cube map, an array or a volume"));
    }
    let (encoding, alpha) = header10
        .as_ref()
        .map_or_else(|| legacy_format(&header.spf), dxgi_format)
        .map_err(|format| unsupported(name, format_args!("has the format {format}")))?;
    let mut rest = &bytes[start.len() - data.len()..];
    let sizes = level_sizes(size).take(header.mip_map_count.unwrap_or(1).max(1) as usize);
    let levels = sizes.map_while(|size| rest.split_off(..encoding.level_bytes(size))).map(Into::into).collect();
    Ok(Texture { size, encoding, alpha, is_upside_down: false, levels })
}

/// The error is the format's name.
fn dxgi_format(header: &Header10) -> Result<(Encoding, Alpha), String> {
    use DxgiFormat::*;
    let encoding = match header.dxgi_format {
        BC1_Typeless | BC1_UNorm | BC1_UNorm_sRGB => Encoding::Blocks(BlockFormat::Bc1),
        BC2_Typeless | BC2_UNorm | BC2_UNorm_sRGB => Encoding::Blocks(BlockFormat::Bc2),
        BC3_Typeless | BC3_UNorm | BC3_UNorm_sRGB => Encoding::Blocks(BlockFormat::Bc3),
        BC4_Typeless | BC4_UNorm => Encoding::Bc4,
        BC5_Typeless | BC5_UNorm => Encoding::Bc5,
        BC7_Typeless | BC7_UNorm | BC7_UNorm_sRGB => Encoding::Blocks(BlockFormat::Bc7),
        R8G8B8A8_Typeless | R8G8B8A8_UNorm | R8G8B8A8_UNorm_sRGB => Encoding::RGBA,
        B8G8R8A8_Typeless | B8G8R8A8_UNorm | B8G8R8A8_UNorm_sRGB => Encoding::BGRA,
        B8G8R8X8_Typeless | B8G8R8X8_UNorm | B8G8R8X8_UNorm_sRGB => return Ok((Encoding::BGRA, Alpha::Ignored)),
        other => return Err(format!("{other:?}")),
    };
    let alpha = match header.alpha_mode {
        AlphaMode::Unknown | AlphaMode::Straight => Alpha::Straight,
        AlphaMode::PreMultiplied => Alpha::Premultiplied,
        AlphaMode::Opaque | AlphaMode::Custom => Alpha::Ignored,
    };
    Ok((encoding, alpha))
}

/// The error is the format's name.
fn legacy_format(format: &PixelFormat) -> Result<(Encoding, Alpha), String> {
    if let Some(FourCC(code)) = format.fourcc {
        return Ok(match &code.to_le_bytes() {
            b"DXT1" => (Encoding::Blocks(BlockFormat::Bc1), Alpha::Straight),
            b"DXT2" => (Encoding::Blocks(BlockFormat::Bc2), Alpha::Premultiplied),
            b"DXT3" => (Encoding::Blocks(BlockFormat::Bc2), Alpha::Straight),
            b"DXT4" => (Encoding::Blocks(BlockFormat::Bc3), Alpha::Premultiplied),
            b"DXT5" => (Encoding::Blocks(BlockFormat::Bc3), Alpha::Straight),
            b"ATI1" | b"BC4U" => (Encoding::Bc4, Alpha::Straight),
            b"ATI2" | b"BC5U" => (Encoding::Bc5, Alpha::Straight),
            letters if letters.is_ascii() && code > 0xff => return Err(letters.escape_ascii().to_string()),
            _ => return Err(format!("number {code}")),
        });
    }
    let Some(bits @ (8 | 16 | 24 | 32)) = format.rgb_bit_count else { return Err("of an unknown kind".to_owned()) };
    let masks = [format.r_bit_mask, format.g_bit_mask, format.b_bit_mask, format.a_bit_mask];
    let [red, green, blue, alpha] = masks.map(Option::unwrap_or_default);
    let masks = match format.flags {
        flags if flags.contains(PixelFormatFlags::RGB) && red != 0 => [red, green, blue, alpha],
        flags if flags.contains(PixelFormatFlags::LUMINANCE) && red != 0 => [red, red, red, alpha],
        flags => return Err(format!("{flags:?}")),
    };
    Ok((Encoding::Plain { bytes: bits / 8, masks }, Alpha::Straight))
}
