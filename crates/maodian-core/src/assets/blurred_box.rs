//! A rounded box under a Gaussian blur, baked for shadows.

use maodian_value::Vec2;

use super::merged_effects::hashed_key;
use super::pixels::Pixels;
use super::{AssetsCtx, Entry, rounded_distance};

/// A wider blur or corner than these, in texels, is baked at a lower resolution.
const MOST_DEVIATION: f32 = 6.0;
const MOST_RADIUS: f32 = 160.0;

/// A picture whose middle row and column stretch. Lengths are in device pixels.
pub(crate) struct BlurredBox {
    pub entry: Entry,
    /// How far it sticks out of the box on each side.
    pub reach: Vec2,
    /// The size of its corners, which don't stretch.
    pub margin: Vec2,
}

impl AssetsCtx<'_> {
    /// White where the box is, or with `is_inverted` where it isn't. `deviation` is the blur's standard deviation.
    pub(crate) fn blurred_box(&mut self, size: Vec2, radii: [f32; 4], deviation: f32, is_inverted: bool) -> BlurredBox {
        let largest = |radii: [f32; 4]| radii.into_iter().fold(0.0, f32::max);
        let texel = (deviation / MOST_DEVIATION).max(largest(radii) / MOST_RADIUS).ceil().max(1.0);
        // Steps of a quarter texel let similar shadows share a picture.
        let in_texels = |pixels: f32| (pixels / texel * 4.0).round() / 4.0;
        let deviation = in_texels(deviation).max(0.25);
        let radii = radii.map(in_texels);
        let reach = (deviation * 3.0).ceil();
        // Further than this from its corners, a side looks the same all along.
        let corner = largest(radii).ceil() + reach;
        let core = size.map(|side| in_texels(side).min(2.0 * corner + 1.0));
        let sides = core.map(|side| side.ceil() + 2.0 * reach);
        let lengths = [core.x, core.y, deviation].map(f32::to_bits);
        let key = hashed_key(("blurred box", lengths, radii.map(f32::to_bits), is_inverted));
        let entry = self.cache.atlas.find(key).unwrap_or_else(|| {
            let pixels = bake(sides, core, radii, deviation, is_inverted);
            self.store(key, &pixels, Entry::EMPTY)
        });
        BlurredBox { entry, reach: (sides - core) * (texel / 2.0), margin: (sides - Vec2::splat(1.0)) * (texel / 2.0) }
    }
}

fn bake(sides: Vec2, core: Vec2, radii: [f32; 4], deviation: f32, is_inverted: bool) -> Pixels {
    let (width, height) = (sides.x as usize, sides.y as usize);
    let corner = (sides - core) * 0.5;
    let cover_at = |index: usize| {
        let point = Vec2::new((index % width) as f32 + 0.5, (index / width) as f32 + 0.5);
        (0.5 - rounded_distance(core, radii, point - corner)).clamp(0.0, 1.0)
    };
    let mut cover: Vec<f32> = (0..width * height).map(cover_at).collect();
    let reach = (deviation * 3.0).ceil() as usize;
    let weights: Vec<f32> = (0..=reach).map(|distance| (-0.5 * (distance as f32 / deviation).powi(2)).exp()).collect();
    cover = cover.chunks_exact(width).flat_map(|row| blurred(row, 1, &weights)).collect();
    cover = blurred(&cover, width, &weights);
    Pixels::from_fn([width as u32, height as u32], |x, y| {
        let cover = cover[y as usize * width + x as usize];
        [((if is_inverted { 1.0 - cover } else { cover }) * 255.0 + 0.5) as u8; 4]
    })
}

/// Mixes each value with those that lie whole `step`s from it, by the weight for that many steps.
fn blurred(values: &[f32], step: usize, weights: &[f32]) -> Vec<f32> {
    let total = 2.0 * weights.iter().sum::<f32>() - weights[0];
    let mut sums = vec![0.0; values.len()];
    // A pass for each distance lets the compiler use vector instructions.
    let mut add = |to: usize, from: usize, weight: f32| {
        for (sum, value) in sums.iter_mut().skip(to).zip(values.iter().skip(from)) {
            *sum += value * weight;
        }
    };
    for (distance, weight) in weights.iter().enumerate().rev() {
        add(distance * step, 0, *weight);
    }
    for (distance, weight) in weights.iter().enumerate().skip(1) {
        add(0, distance * step, *weight);
    }
    sums.into_iter().map(|sum| sum / total).collect()
}
