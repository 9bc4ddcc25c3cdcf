//! How far two pictures are apart, and how far they may be.

use std::fmt;

use maodian_testing::Canvas;

/// A channel may be this many levels of 255 outside what Chromium has within one pixel of the place. The pixel of
/// leeway is for edges, which the two antialias differently.
const MOST_LEVELS: u8 = 8;
/// The share of the pixels that may be further off.
const MOST_STRAYS: f32 = 0.003;
/// The mean difference of a channel, in levels of 255. This catches what is one pixel off all over.
const MOST_MEAN: f32 = 1.0;

pub(super) struct Difference {
    mean: f32,
    strays: f32,
    /// Each pixel's difference, eight times as strong.
    pub picture: Canvas,
}

impl Difference {
    pub(super) fn between(drawn: &Canvas, expected: &Canvas) -> Self {
        let mut sum = 0;
        let mut strays = 0;
        let picture = Canvas::from_fn(drawn.width, drawn.height, |x, y| {
            let (ours, theirs) = (drawn.pixel(x, y), expected.pixel(x, y));
            let [red, green, blue] = [0, 1, 2].map(|channel| ours[channel].abs_diff(theirs[channel]));
            sum += u32::from(red) + u32::from(green) + u32::from(blue);
            strays += u32::from(red.max(green).max(blue) > MOST_LEVELS && !is_near(ours, expected, x, y));
            [red.saturating_mul(8), green.saturating_mul(8), blue.saturating_mul(8), 255]
        });
        let count = (drawn.width * drawn.height) as f32;
        Self { mean: sum as f32 / 3.0 / count, strays: strays as f32 / count, picture }
    }

    pub(super) fn is_tolerated(&self, most_mean: Option<f32>) -> bool {
        self.strays <= MOST_STRAYS && self.mean <= most_mean.unwrap_or(MOST_MEAN)
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:.2} levels on average, and {:.2}% of the pixels stray", self.mean, self.strays * 100.0)
    }
}

fn is_near(color: [u8; 4], picture: &Canvas, x: u32, y: u32) -> bool {
    let around = |at: u32, length: u32| at.saturating_sub(1)..(at + 2).min(length);
    let neighbours = around(x, picture.width).flat_map(|x| around(y, picture.height).map(move |y| picture.pixel(x, y)));
    (0..3).all(|channel| {
        let mut levels = neighbours.clone().map(|pixel| pixel[channel]);
        levels.clone().any(|level| level.saturating_sub(MOST_LEVELS) <= color[channel])
            && levels.any(|level| level.saturating_add(MOST_LEVELS) >= color[channel])
    })
}

/// Whether a picture has only one colour.
pub(super) fn is_flat(picture: &Canvas) -> bool {
    picture.pixels.chunks(4).all(|pixel| pixel == &picture.pixels[..4])
}
