//! Rounded boxes, borders, shadows and line caps, baked so that they are drawn as plain textured quads.

use maodian_value::Vec2;

use super::pixels::Pixels;
use super::{AssetsCtx, Entry};

/// Corners wider than this are baked at a lower resolution.
const MOST_MARGIN: f32 = 255.0;
pub(super) const SHAPE_KEYS: u64 = 0b11 << 62;

/// Lengths are in device pixels.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Shape {
    Box,
    Border {
        width: f32,
        /// It then needs a clear texel inside the line, for filtering to soften that edge.
        is_slanted: bool,
    },
    Shadow {
        blur: f32,
    },
    /// A disc with a clear pixel around it.
    Dot {
        diameter: f32,
    },
}

/// How far `point` is outside a box whose radii go clockwise from the top left; negative inside.
pub(crate) fn rounded_distance(size: Vec2, radii: [f32; 4], point: Vec2) -> f32 {
    let from_middle = point - size * 0.5;
    let radius = radii[[[0, 1], [3, 2]][usize::from(from_middle.y > 0.0)][usize::from(from_middle.x > 0.0)]];
    let beyond = from_middle.map(f32::abs) - size * 0.5 + Vec2::splat(radius);
    let is_by_a_corner = beyond.x > 0.0 && beyond.y > 0.0;
    (if is_by_a_corner { beyond.length() } else { beyond.x.max(beyond.y) }) - radius
}

impl Shape {
    /// The width of the four borders that don't stretch.
    fn margin(self, radius: f32) -> f32 {
        match self {
            Self::Box => radius,
            Self::Border { width, is_slanted } => radius.max(width + f32::from(is_slanted)),
            Self::Shadow { blur } => blur + radius.max(blur),
            Self::Dot { diameter } => diameter * 0.5 + 1.0,
        }
        .ceil()
    }

    fn coverage(self, side: f32, radii: [f32; 4], point: Vec2) -> f32 {
        let inside =
            |inset: f32, radii| -rounded_distance(Vec2::splat(side - 2.0 * inset), radii, point - Vec2::splat(inset));
        let edge = |depth: f32| (depth + 0.5).clamp(0.0, 1.0);
        match self {
            Self::Box => edge(inside(0.0, radii)),
            Self::Border { width, .. } => {
                edge(inside(0.0, radii)) - edge(inside(width, radii.map(|radius| (radius - width).max(0.0))))
            }
            Self::Shadow { blur } => {
                let depth = inside(blur, radii.map(|radius| radius.max(blur * 0.6)));
                let t = (depth / (2.0 * blur) + 0.5).clamp(0.0, 1.0);
                t * t * t * (t * (t * 6.0 - 15.0) + 10.0)
            }
            Self::Dot { diameter } => {
                edge(diameter * 0.5 - ((point - Vec2::splat(side * 0.5)).map(|at| (at.abs() - 0.5).max(0.0))).length())
            }
        }
    }

    /// The same shape `times` smaller, in the steps that a key can tell apart, and its part of that key.
    fn reduced(self, times: f32) -> (Self, u64) {
        let whole = |length: f32| (length / times).round().max(1.0);
        match self {
            Self::Box => (self, 0),
            Self::Border { width, is_slanted } => {
                let bits = (whole(width) as u64) << 3 | u64::from(is_slanted) << 2 | 1;
                (Self::Border { width: whole(width), is_slanted }, bits)
            }
            Self::Shadow { blur } => (Self::Shadow { blur: whole(blur) }, (whole(blur) as u64) << 2 | 2),
            Self::Dot { diameter } => {
                (Self::Dot { diameter: whole(diameter * 4.0) / 4.0 }, (whole(diameter * 4.0) as u64) << 2 | 3)
            }
        }
    }
}

impl AssetsCtx<'_> {
    /// A square whose middle row and column stretch, and the width on the device of what lies around them.
    pub(crate) fn shape(&mut self, shape: Shape, radii: [f32; 4]) -> (Entry, f32) {
        let largest = |radii: [f32; 4]| radii.into_iter().fold(0.0, f32::max);
        let times = (shape.margin(largest(radii)) / MOST_MARGIN).ceil().max(1.0);
        let radii = radii.map(|radius| (radius / times).floor().max(0.0));
        let (shape, bits) = shape.reduced(times);
        let margin = shape.margin(largest(radii));
        let key = radii.into_iter().fold(bits, |key, radius| key << 9 | radius as u64) | SHAPE_KEYS;
        let entry = self.cache.atlas.find(key).unwrap_or_else(|| {
            let side = 2.0 * margin + 1.0;
            let pixels = Pixels::from_fn([side as u32; 2], |x, y| {
                [(shape.coverage(side, radii, Vec2::new(x as f32 + 0.5, y as f32 + 0.5)) * 255.0 + 0.5) as u8; 4]
            });
            self.store(key, &pixels, Entry::EMPTY)
        });
        (entry, margin * times)
    }
}
