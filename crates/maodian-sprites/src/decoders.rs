//! A decoder for each image format.
//!
//! Each format but PNG is reached through one function that is never inlined. A browser's program is cut there, so
//! that a page downloads only the formats that it shows.

use std::io::Cursor;

use image::codecs::png::PngDecoder;
use image::error::ImageFormatHint;
use image::{AnimationDecoder, Frames, ImageDecoder, ImageError, ImageFormat, ImageResult};

use crate::ImageLimits;

type Decoder<'a> = Box<dyn ImageDecoder + 'a>;

/// The size of each frame, and the frames.
type Animation<'a> = ([u32; 2], Frames<'a>);

/// Reads the file's header.
pub(crate) fn still<'a>(format: ImageFormat, bytes: &'a [u8], limits: &ImageLimits) -> ImageResult<Decoder<'a>> {
    let mut decoder: Decoder<'a> = match format {
        ImageFormat::Png => Box::new(PngDecoder::with_limits(Cursor::new(bytes), allowance(limits))?),
        #[cfg(feature = "gif")]
        ImageFormat::Gif => gif(bytes)?,
        #[cfg(feature = "jpeg")]
        ImageFormat::Jpeg => jpeg(bytes)?,
        #[cfg(feature = "tga")]
        ImageFormat::Tga => tga(bytes)?,
        #[cfg(feature = "webp")]
        ImageFormat::WebP => webp(bytes)?,
        _ => return Err(ImageError::Unsupported(ImageFormatHint::Exact(format).into())),
    };
    decoder.set_limits(allowance(limits))?;
    Ok(decoder)
}

/// `None` if the file is not animated.
pub(crate) fn animated<'a>(bytes: &'a [u8], limits: &ImageLimits) -> ImageResult<Option<Animation<'a>>> {
    Ok(match image::guess_format(bytes) {
        Ok(ImageFormat::Png) => match PngDecoder::with_limits(Cursor::new(bytes), allowance(limits)) {
            Ok(decoder) if decoder.is_apng()? => Some((decoder.dimensions().into(), decoder.apng()?.into_frames())),
            _ => None,
        },
        #[cfg(feature = "gif")]
        Ok(ImageFormat::Gif) => Some(gif_frames(bytes, limits)?),
        #[cfg(feature = "webp")]
        Ok(ImageFormat::WebP) => webp_frames(bytes),
        _ => None,
    })
}

fn allowance(limits: &ImageLimits) -> image::Limits {
    let mut allowance = image::Limits::no_limits();
    allowance.max_alloc = Some(limits.working_bytes());
    allowance
}

#[cfg(feature = "gif")]
#[inline(never)]
fn gif(bytes: &[u8]) -> ImageResult<Decoder<'_>> {
    Ok(Box::new(image::codecs::gif::GifDecoder::new(Cursor::new(bytes))?))
}

#[cfg(feature = "gif")]
#[inline(never)]
fn gif_frames<'a>(bytes: &'a [u8], limits: &ImageLimits) -> ImageResult<Animation<'a>> {
    let mut decoder = image::codecs::gif::GifDecoder::new(Cursor::new(bytes))?;
    decoder.set_limits(allowance(limits))?;
    Ok((decoder.dimensions().into(), decoder.into_frames()))
}

#[cfg(feature = "jpeg")]
#[inline(never)]
fn jpeg(bytes: &[u8]) -> ImageResult<Decoder<'_>> {
    Ok(Box::new(image::codecs::jpeg::JpegDecoder::new(Cursor::new(bytes))?))
}

#[cfg(feature = "tga")]
#[inline(never)]
fn tga(bytes: &[u8]) -> ImageResult<Decoder<'_>> {
    Ok(Box::new(image::codecs::tga::TgaDecoder::new(Cursor::new(bytes))?))
}

#[cfg(feature = "webp")]
#[inline(never)]
fn webp(bytes: &[u8]) -> ImageResult<Decoder<'_>> {
    Ok(Box::new(image::codecs::webp::WebPDecoder::new(Cursor::new(bytes))?))
}

#[cfg(feature = "webp")]
#[inline(never)]
fn webp_frames(bytes: &[u8]) -> Option<Animation<'_>> {
    let decoder = image::codecs::webp::WebPDecoder::new(Cursor::new(bytes)).ok()?;
    decoder.has_animation().then(|| (decoder.dimensions().into(), decoder.into_frames()))
}
