use std::fmt;

use maodian_draw::{DeviceError, Frame};
use maodian_soft::{Canvas, Offscreen, SoftRenderer};

/// How far a picture may be from the reference.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Tolerance {
    /// Every byte is equal: for art and text drawn texel for pixel.
    Exact,
    /// Every channel is within 3/255 on 99.95% of pixels, which leaves room for a GPU's rounding.
    Close,
}

/// Why a back end's picture was not accepted.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Mismatch {
    /// The back end failed to draw.
    Device(DeviceError),
    /// The picture has another size, or the wrong number of bytes.
    Size {
        /// The reference.
        expected: Canvas,
        /// The back end's picture.
        found: Canvas,
    },
    /// Too many pixels differ.
    Pixels {
        /// The reference.
        expected: Canvas,
        /// The back end's picture.
        found: Canvas,
        /// How many pixels are outside the tolerance.
        count: usize,
        /// The `x, y` of the pixel that differs most.
        worst: [u32; 2],
    },
}

impl fmt::Display for Mismatch {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Device(error) => error.fmt(formatter),
            Self::Size { expected, found } => {
                write!(formatter, "expected {expected:?}, found {found:?} of {} bytes", found.pixels.len())
            }
            Self::Pixels { expected, found, count, worst: [x, y] } => {
                let expected = expected.pixel(*x, *y);
                let found = found.pixel(*x, *y);
                write!(formatter, "{count} pixels differ; the worst, at {x}, {y}, is {found:?} and not {expected:?}")
            }
        }
    }
}

impl std::error::Error for Mismatch {}

/// Compares two pictures.
pub fn compare(expected: Canvas, found: Canvas, tolerance: Tolerance) -> Result<(), Mismatch> {
    if (expected.width, expected.height, expected.pixels.len()) != (found.width, found.height, found.pixels.len()) {
        return Err(Mismatch::Size { expected, found });
    }
    if expected == found {
        return Ok(());
    }
    let ours = expected.pixels.as_chunks::<4>().0;
    let theirs = found.pixels.as_chunks::<4>().0;
    let (levels, spare_pixels) = match tolerance {
        Tolerance::Exact => (0, 0),
        Tolerance::Close => (3, ours.len() / 2000),
    };
    let distances = ours.iter().zip(theirs).map(|(a, b)| (0..4).fold(0, |most, i| a[i].abs_diff(b[i]).max(most)));
    let outliers = distances.zip(0u32..).filter(|(distance, _)| *distance > levels);
    let count = outliers.clone().count();
    match outliers.max() {
        Some((_, index)) if count > spare_pixels => {
            let width = expected.width.max(1);
            Err(Mismatch::Pixels { expected, found, count, worst: [index % width, index / width] })
        }
        _ => Ok(()),
    }
}

/// Draws `frame` with `backend` and with the software renderer, which has no host textures, and compares the two.
pub fn compare_frame(backend: &mut dyn Offscreen, frame: &Frame, tolerance: Tolerance) -> Result<(), Mismatch> {
    let found = backend.capture(frame).map_err(Mismatch::Device)?;
    compare(SoftRenderer::new().render(frame), found, tolerance)
}
