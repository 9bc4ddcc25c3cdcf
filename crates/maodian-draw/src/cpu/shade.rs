use std::array;

use super::sample::{Sampler, Subtexel};

/// What varies across a triangle: u and v in texels, then red, green, blue and alpha from 0 to 1.
pub(crate) type Varyings = [f64; 6];

/// A colour that multiplies texels, in which `ONE` changes nothing.
type Factor = [u32; 4];
const ONE: u32 = 1 << 16;

/// Blends a run of one row. `start` holds at the first pixel's centre, and `step` is the change to the next.
pub(crate) fn span(pixels: &mut [[u8; 4]], sampler: Sampler<'_>, start: Varyings, step: Varyings) {
    let ramp = |index: usize, origin: f64| Ramp::new(start[index] - origin, step[index]);
    let [u, v] = [ramp(0, 0.5), ramp(1, 0.5)];
    let color: [Ramp; 4] = array::from_fn(|channel| ramp(2 + channel, 0.0));
    let factor = |x: usize| color.map(|ramp| ramp.factor(x));
    let last = pixels.len().saturating_sub(1);

    if v.subtexel(0) != v.subtexel(last) || factor(0) != factor(last) {
        for (x, pixel) in pixels.iter_mut().enumerate() {
            Source::new(sampler.line(v.subtexel(x)).sample(u.subtexel(x)), factor(x)).blend(pixel);
        }
        return;
    }
    let line = sampler.line(v.subtexel(0));
    let factor = factor(0);
    let [from, to] = [u.subtexel(0), u.subtexel(last)];
    let unscaled = i64::from(to) - i64::from(from) == last as i64 * 256;
    if line.is_constant(from, to) {
        Source::new(line.sample(from), factor).fill(pixels);
    } else if let Some(texels) = line.unfiltered(from, pixels.len()).filter(|_| unscaled) {
        for (pixel, texel) in pixels.iter_mut().zip(texels) {
            blend_texel(pixel, *texel, factor);
        }
    } else {
        for (x, pixel) in pixels.iter_mut().enumerate() {
            blend_texel(pixel, line.sample(u.subtexel(x)), factor);
        }
    }
}

#[inline]
fn blend_texel(pixel: &mut [u8; 4], texel: [u8; 4], factor: Factor) {
    if texel[3] == 255 && factor == [ONE; 4] {
        *pixel = texel;
    } else if texel != [0; 4] {
        Source::new(texel, factor).blend(pixel);
    }
}

/// A value that changes linearly along a span, with 32 bits of fraction. Extreme input wraps, and results are clamped.
#[derive(Clone, Copy)]
struct Ramp {
    start: i64,
    step: i64,
}

impl Ramp {
    #[inline]
    fn new(start: f64, step: f64) -> Self {
        let fixed = |value: f64| (value * (1u64 << 32) as f64) as i64;
        Self { start: fixed(start), step: fixed(step) }
    }

    /// The value at `x`, rounded to `bits` of fraction.
    #[inline]
    fn at(self, x: usize, bits: u32) -> i64 {
        self.start.wrapping_add(self.step.wrapping_mul(x as i64)).wrapping_add(1 << (31 - bits)) >> (32 - bits)
    }

    #[inline]
    fn subtexel(self, x: usize) -> Subtexel {
        self.at(x, 8).clamp(Subtexel::MIN.into(), Subtexel::MAX.into()) as Subtexel
    }

    #[inline]
    fn factor(self, x: usize) -> u32 {
        self.at(x, 16).clamp(0, ONE.into()) as u32
    }
}

/// A shaded pixel, ready to go over another. Both fields have 16 bits of fraction.
struct Source {
    color: [u32; 4],
    /// How much of the pixel underneath remains.
    remainder: u32,
}

impl Source {
    #[inline]
    fn new(texel: [u8; 4], factor: Factor) -> Self {
        let color: [u32; 4] = array::from_fn(|channel| u32::from(texel[channel]) * factor[channel]);
        Self { color, remainder: ONE - color[3] / 255 }
    }

    #[inline]
    fn blend(&self, pixel: &mut [u8; 4]) {
        for (under, over) in pixel.iter_mut().zip(self.color) {
            // The sum is at most 2²⁵ and never wraps. Wrapping operations let builds with overflow checks vectorise
            // this.
            let sum = u32::from(*under).wrapping_mul(self.remainder).wrapping_add(over).wrapping_add(ONE / 2);
            *under = (sum >> 16).min(255) as u8;
        }
    }

    fn fill(&self, pixels: &mut [[u8; 4]]) {
        if self.remainder == 0 {
            let mut opaque = [0; 4];
            self.blend(&mut opaque);
            pixels.fill(opaque);
        } else if self.color != [0; 4] {
            for pixel in pixels.iter_mut() {
                self.blend(pixel);
            }
        }
    }
}
