//! GIF, APNG and WebP files that hold several frames.

use maodian_vfs::{extension, split_region};

use crate::raster::{Area, Raster};
use crate::{ImageLimits, SpriteError, codec, decoders};

/// All the frames are decoded at once, and have to fit the loader's cache and the atlas while they play.
const MOST_BYTES: u64 = 48 << 20;
const MOST_FRAMES: usize = 4096;

/// Whether a file of this name may hold several frames.
pub(crate) fn may_be_animated(file: &str) -> bool {
    matches!(extension(file).as_str(), "gif" | "png" | "apng" | "webp")
}

/// Whether a path names one frame of a file, as `a.gif#3` does.
pub(crate) fn names_frame(path: &str) -> bool {
    let (file, frame) = split_region(path);
    frame.is_some_and(|frame| frame.parse::<usize>().is_ok()) && may_be_animated(file)
}

/// Whether the bytes are a PNG file with an animation.
#[cfg(feature = "pack")]
pub(crate) fn is_apng(bytes: &[u8]) -> bool {
    let decoder = image::codecs::png::PngDecoder::new(std::io::Cursor::new(bytes));
    decoder.and_then(|decoder| decoder.is_apng()).unwrap_or(false)
}

/// One frame of a strip of `count` frames. A number past the end gives the last.
pub(crate) fn cut_frame(strip: &Raster, count: usize, number: usize) -> Option<Raster> {
    let height = strip.height.checked_div(count as u32)?;
    strip.crop(Area::new([0, (number.clamp(1, count) - 1) as u32 * height], [strip.width, height]))
}

/// The frames one below another, and the seconds that each lasts. A file that is not animated has none.
pub(crate) fn decode(bytes: &[u8], name: &str, limits: &ImageLimits) -> Result<(Raster, Vec<f64>), SpriteError> {
    let failed = |error| codec::decoding_error(error, name);
    let Some((size, frames)) = decoders::animated(bytes, limits).map_err(failed)? else {
        return Ok((Raster::transparent([0, 0]), Vec::new()));
    };
    limits.check(name, size, 4)?;
    let most_bytes = MOST_BYTES.min(limits.max_bytes);
    let frame_bytes = u64::from(size[0]) * u64::from(size[1]) * 4;
    let too_large = || {
        let limit = format!("{MOST_FRAMES} frames and {} MiB once decoded", most_bytes.div_ceil(1 << 20));
        SpriteError::new(format!("`{name}` is past the animation limit of {limit}"))
    };
    if frame_bytes > most_bytes {
        return Err(too_large());
    }
    let mut strip = Raster::transparent([size[0], 0]);
    let mut durations = Vec::new();
    for frame in frames {
        if durations.len() == MOST_FRAMES || strip.pixels.len() as u64 + frame_bytes > most_bytes {
            return Err(too_large());
        }
        let frame = frame.map_err(failed)?;
        let (numerator, denominator) = frame.delay().numer_denom_ms();
        let milliseconds = f64::from(numerator) / f64::from(denominator);
        // Browsers slow such frames down, and files are made to look right in them.
        durations.push(if milliseconds > 10.0 { milliseconds / 1000.0 } else { 0.1 });
        strip.pixels.extend_from_slice(frame.buffer());
        strip.height += size[1];
    }
    Ok((strip, durations))
}
