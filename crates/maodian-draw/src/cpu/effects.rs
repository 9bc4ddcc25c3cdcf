//! The pixels of draws with a shading or blend mode other than the usual.

use std::array;

use super::sample::{Sampler, Subtexel};
use super::shade::Varyings;
use crate::{BlendFactor, BlendMode, Conversion, Draw, Shading};

/// Premultiplied red, green, blue and alpha, from 0 to 1.
type Rgba = [f32; 4];

/// A material on the CPU. It returns one pixel: premultiplied red, green, blue and alpha, from 0 to 1.
pub type MaterialShader = dyn Fn(&MaterialInput<'_>) -> [f32; 4] + Send + Sync;

/// What a material knows of one pixel.
pub struct MaterialInput<'a> {
    /// Where the pixel is, from 0 to 1 across the widget.
    pub place: [f32; 2],
    /// The widget's `material-x`, `material-y`, `material-z` and `material-w`.
    pub values: [f32; 4],
    /// The widget's `material-color`, premultiplied.
    pub color: [f32; 4],
    /// The widget's left, top, width and height in texels.
    area: [f32; 4],
    sampler: Sampler<'a>,
}

impl MaterialInput<'_> {
    /// The widget's own picture at a place.
    pub fn picture(&self, [x, y]: [f32; 2]) -> [f32; 4] {
        let [left, top, width, height] = self.area;
        sample(self.sampler, [left + x * width, top + y * height])
    }
}

pub(super) struct Effect<'a> {
    shading: &'a Shading,
    parameters: [[f32; 4]; 4],
    blend: BlendMode,
    material: Option<&'a MaterialShader>,
}

impl<'a> Effect<'a> {
    /// `None` for a draw that the baseline could make.
    pub(super) fn of(draw: &'a Draw, material: Option<&'a MaterialShader>) -> Option<Self> {
        let is_usual = draw.shading == Shading::Plain && draw.blend == BlendMode::Over;
        (!is_usual).then(|| Self {
            shading: &draw.shading,
            parameters: draw.shading.parameters(),
            blend: draw.blend,
            material,
        })
    }

    /// Blends a run of one row. `start` holds at the first pixel's centre, and `step` is the change to the next.
    pub(super) fn span(&self, pixels: &mut [[u8; 4]], sampler: Sampler<'_>, start: Varyings, step: Varyings) {
        let factors = self.blend.factors();
        for (x, pixel) in pixels.iter_mut().enumerate() {
            let [u, v, color @ ..]: [f32; 6] = array::from_fn(|at| (start[at] + step[at] * x as f64) as f32);
            let shaded = self.shade(sampler, [u, v]);
            let source: Rgba = array::from_fn(|at| (shaded[at] * color[at]).clamp(0.0, 1.0));
            let target = fractions(*pixel);
            let blended = match self.blend {
                BlendMode::MultiplyAsOver => as_over([0.0; 4], source.map(|it| it + 1.0 - source[3]), target),
                BlendMode::ScreenAsOver => as_over(source, source.map(|it| 1.0 - it), target),
                _ => blend(factors, source, target),
            };
            *pixel = blended.map(|channel| (channel * 255.0 + 0.5) as u8);
        }
    }

    /// `at` is in texels.
    #[inline]
    fn shade(&self, sampler: Sampler<'_>, at: [f32; 2]) -> Rgba {
        let texel = sample(sampler, at);
        let [red, green, blue, alpha] = texel;
        let [width, height] = [sampler.width as f32, sampler.height as f32];
        match (self.shading, self.material) {
            (Shading::Colors(rows), _) => {
                let most = red.max(green).max(blue).max(alpha);
                let [red, green, blue] =
                    rows.map(|row| (0..4).map(|at| row[at] * texel[at]).sum::<f32>().clamp(0.0, most));
                [red, green, blue, alpha]
            }
            (Shading::Blur { .. }, _) => self.blur(sampler, at, texel),
            (&Shading::Scene { is_linear, is_opaque }, _) => {
                let [red, green, blue] = [red, green, blue].map(|it| if is_linear { encode(it) } else { it });
                [red, green, blue, if is_opaque { 1.0 } else { alpha }]
            }
            (&Shading::Convert(conversion, grey), _) => convert(sampler, at, conversion, grey),
            (Shading::Decode, _) => [decode(red), decode(green), decode(blue), alpha],
            (Shading::Material(used), Some(shader)) => {
                let area: [f32; 4] = array::from_fn(|side| used.area[side] * [width, height][side % 2]);
                let place = [(at[0] - area[0]) / area[2], (at[1] - area[1]) / area[3]];
                shader(&MaterialInput { place, values: used.values, color: used.color, area, sampler })
            }
            _ => texel,
        }
    }

    #[inline]
    fn blur(&self, sampler: Sampler<'_>, [u, v]: [f32; 2], middle: Rgba) -> Rgba {
        /// A sample of less weight can't change a byte.
        const FAINTEST: f32 = 1.0 / 2048.0;
        let [[du, dv, middle_weight, _], taps @ ..] = self.parameters;
        let [du, dv] = [du * sampler.width as f32, dv * sampler.height as f32];
        let mut sum = middle.map(|channel| channel * middle_weight);
        let pairs = taps.as_flattened().as_chunks::<2>().0;
        for &[distance, weight] in pairs.iter().take_while(|[_, weight]| *weight > FAINTEST) {
            let before = sample(sampler, [u - du * distance, v - dv * distance]);
            let after = sample(sampler, [u + du * distance, v + dv * distance]);
            sum = array::from_fn(|at| sum[at] + (before[at] + after[at]) * weight);
        }
        sum
    }
}

/// `at` is in texels.
fn convert(sampler: Sampler<'_>, at: [f32; 2], conversion: Conversion, grey: Option<Rgba>) -> Rgba {
    let [left, top] = at.map(|texels| (texels - 0.5).floor() + 0.5);
    let converted = |x: f32, y: f32| {
        let [color @ .., alpha] = sample(sampler, [x, y]);
        let factor = if conversion.is_straight { alpha } else { 1.0 };
        let [red, green, blue] = color.map(|it| factor * if conversion.is_linear { encode(it) } else { it });
        [red, green, blue, alpha]
    };
    let mix =
        |from: Rgba, to: Rgba, share: f32| -> Rgba { array::from_fn(|at| from[at] + (to[at] - from[at]) * share) };
    let [above, below] = [top, top + 1.0].map(|y| mix(converted(left, y), converted(left + 1.0, y), at[0] - left));
    let texel = mix(above, below, at[1] - top);
    let Some(weights) = grey else { return texel };
    let level: f32 = (0..4).map(|at| weights[at] * texel[at]).sum();
    [level, level, level, texel[3]]
}

#[inline]
fn fractions(bytes: [u8; 4]) -> Rgba {
    bytes.map(|channel| f32::from(channel) * (1.0 / 255.0))
}

/// `at` is in texels.
#[inline]
fn sample(sampler: Sampler<'_>, at: [f32; 2]) -> Rgba {
    // Anything before the first texel's centre is clamped to it, so the cast may round towards zero.
    let [u, v] = at.map(|texels| ((texels - 0.5) * 256.0 + 0.5).max(0.0) as Subtexel);
    fractions(sampler.line(v).sample(u))
}

#[inline]
fn blend(
    [source_color, target_color, source_alpha, target_alpha]: [BlendFactor; 4],
    source: Rgba,
    target: Rgba,
) -> Rgba {
    let value = |factor| match factor {
        BlendFactor::Zero => [0.0; 4],
        BlendFactor::One => [1.0; 4],
        BlendFactor::OneMinusSourceColor => source.map(|channel| 1.0 - channel),
        BlendFactor::OneMinusSourceAlpha => [1.0 - source[3]; 4],
        BlendFactor::TargetColor => target,
        BlendFactor::TargetAlpha => [target[3]; 4],
        BlendFactor::OneMinusTargetAlpha => [1.0 - target[3]; 4],
    };
    let [of_source, of_target] = [source_color, target_color].map(value);
    let mut blended: Rgba = array::from_fn(|at| source[at] * of_source[at] + target[at] * of_target[at]);
    blended[3] = source[3] * value(source_alpha)[3] + target[3] * value(target_alpha)[3];
    blended
}

/// The pixel that turns `target` into `added + kept × target` when it is drawn over it. Its alpha can only keep one
/// share of all three channels, so it keeps the least, and its colour adds the rest.
#[inline]
fn as_over(added: Rgba, kept: Rgba, target: Rgba) -> Rgba {
    let least = kept[0].min(kept[1]).min(kept[2]).min(1.0);
    let [red, green, blue] = array::from_fn(|at| added[at] + target[at] * (kept[at] - least));
    [red, green, blue, 1.0 - least]
}

fn encode(light: f32) -> f32 {
    if light <= 0.003_130_8 { light * 12.92 } else { 1.055 * light.powf(1.0 / 2.4) - 0.055 }
}

fn decode(value: f32) -> f32 {
    if value <= 0.040_45 { value / 12.92 } else { ((value + 0.055) / 1.055).powf(2.4) }
}
