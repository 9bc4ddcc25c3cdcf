//! Image files to pixels and back.

use std::borrow::Cow;

use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::metadata::Orientation;
use image::{DynamicImage, ExtendedColorType, ImageDecoder, ImageEncoder, ImageError, ImageFormat};

use crate::packed::Packed;
use crate::raster::Raster;
use crate::{ImageLimits, SpriteError, decoders, gpu_texture};

/// Whether it is a KTX2 or DDS file.
pub(crate) fn is_gpu_texture(bytes: &[u8]) -> bool {
    bytes.starts_with(b"DDS ") || bytes.starts_with(b"\xabKTX 20\xbb")
}

pub(crate) fn decode(bytes: &[u8], name: &str, limits: &ImageLimits) -> Result<Raster, SpriteError> {
    if is_gpu_texture(bytes) {
        return gpu_texture::decode(bytes, name, limits);
    }
    let format = format_of(bytes, name)?;
    let failed = |error| decoding_error(error, name);
    let bytes = if format == ImageFormat::Tga { without_false_alpha(bytes) } else { bytes.into() };
    let mut decoder = decoders::still(format, &bytes, limits).map_err(failed)?;
    limits.check(name, decoder.dimensions().into(), decoder.color_type().bytes_per_pixel().max(4))?;

    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    let mut image = DynamicImage::from_decoder(decoder).map_err(failed)?;
    image.apply_orientation(orientation);
    Ok(Raster { width: image.width(), height: image.height(), pixels: image.into_rgba8().into_raw() })
}

pub(crate) fn decoding_error(error: ImageError, name: &str) -> SpriteError {
    SpriteError::new(match error {
        ImageError::Limits(_) => format!("`{name}` needs more memory than the decoded image limit"),
        ImageError::Unsupported(cause) => format!("can't decode `{name}`: {cause}"),
        cause => format!("`{name}` is truncated or corrupt ({})", cause.to_string().trim()),
    })
}

/// Many exporters state 8 bits of alpha in every TGA's header, even where a colour has no room for them.
fn without_false_alpha(tga: &[u8]) -> Cow<'_, [u8]> {
    const FLAGS: usize = 17;
    const ALPHA_BITS: u8 = 0x0f;
    let Some(header) = tga.first_chunk::<18>() else { return tga.into() };
    // The flag 8 in the image type only marks compression.
    let color_bits = match header[2] & !8 {
        1 => header[7],
        2 => header[16],
        _ => return tga.into(),
    };
    let alpha_bits = header[FLAGS] & ALPHA_BITS;
    if alpha_bits == 0 || (color_bits, alpha_bits) == (32, 8) {
        return tga.into();
    }
    // With no alpha bits stated, the decoder infers them from the colour depth.
    let mut mended = tga.to_vec();
    mended[FLAGS] &= !ALPHA_BITS;
    mended.into()
}

/// Detects the format from the content, because files are often renamed. Only TGA has no signature.
fn format_of(bytes: &[u8], name: &str) -> Result<ImageFormat, SpriteError> {
    const FORMATS: &str = "save it as PNG, JPEG, WebP, GIF or TGA";
    let (fault, help) = match image::guess_format(bytes) {
        Ok(format @ (ImageFormat::Png | ImageFormat::Jpeg | ImageFormat::WebP | ImageFormat::Gif)) => {
            return included(format, name);
        }
        _ if bytes.is_empty() => ("is an empty file".into(), FORMATS),
        _ if bytes.starts_with(b"version https://git-lfs") => ("is a Git LFS pointer".into(), "run `git lfs pull`"),
        _ if bytes.starts_with(b"\xabKTX 11") => {
            ("is in KTX 1 format, which is not supported".into(), "save it as KTX2")
        }
        _ if Packed::is_in(bytes) => ("stands for an image in a pack".into(), "load it through a `SpriteLoader`"),
        _ if maodian_vfs::extension(name) == "tga" => return included(ImageFormat::Tga, name),
        Ok(other) => (format!("is in {} format, which is not supported", format!("{other:?}").to_uppercase()), FORMATS),
        Err(_) => ("is not an image in a known format".into(), FORMATS),
    };
    Err(SpriteError::new(format!("`{name}` {fault}")).with_help(help.to_owned()))
}

/// Fails if this build leaves the format out.
fn included(format: ImageFormat, name: &str) -> Result<ImageFormat, SpriteError> {
    let feature = match format {
        ImageFormat::Gif if !cfg!(feature = "gif") => "gif",
        ImageFormat::Jpeg if !cfg!(feature = "jpeg") => "jpeg",
        ImageFormat::Tga if !cfg!(feature = "tga") => "tga",
        ImageFormat::WebP if !cfg!(feature = "webp") => "webp",
        _ => return Ok(format),
    };
    Err(SpriteError::new(format!("`{name}` is a {} file, which this build can't read", feature.to_uppercase()))
        .with_help(format!("build with the feature `{feature}`, or save it as PNG")))
}

/// A PNG file of premultiplied RGBA pixels, which loads back as the same bytes.
///
/// It is empty if the size is zero or doesn't match the pixels.
pub fn encode_png(width: u32, height: u32, premultiplied: &[u8]) -> Vec<u8> {
    if u128::from(width) * u128::from(height) * 4 != premultiplied.len() as u128 {
        return Vec::new();
    }
    encode(&Raster { width, height, pixels: premultiplied.into() }.unpremultiplied(), CompressionType::Fast)
}

pub(crate) fn encode(raster: &Raster, effort: CompressionType) -> Vec<u8> {
    let mut file = Vec::new();
    let encoder = PngEncoder::new_with_quality(&mut file, effort, FilterType::Adaptive);
    let written = encoder.write_image(&raster.pixels, raster.width, raster.height, ExtendedColorType::Rgba8);
    if written.is_ok() { file } else { Vec::new() }
}
