//! Where a widget is, as laid out and as drawn, in device pixels. Layout, paint and hit testing all go by this.

use maodian_value::{Affine, Length, Sides, Value, Vec2};

use super::{Flags, Ix, NONE, Node, Tree};
use crate::props::{
    BACKDROP, BACKFACE, BLEND, CLIP, CLIP_SOFTNESS, EFFECTS, HOST_DRAW, ISOLATE, MASK, MASK_BY, MATERIAL, PADDING,
    RADIUS, ROTATE, ROTATE_X, ROTATE_Y, SCALE, SKEW, WAIT_FOR_ART,
};
use crate::{Backface, Blend, Snap};

/// The nearest whole pixel. Halves go up, also those that rounding errors leave just short.
#[inline]
pub(crate) fn snap(pixels: f32) -> f32 {
    // Adding 1.5 × 2²³ pushes the fraction out of an `f32`, without the call that `round` is on baseline x86-64.
    const SHIFT: f32 = 12_582_912.0;
    (pixels + 1.0 / 512.0 + SHIFT) - SHIFT
}

/// A length in device pixels. `whole` is what its percentage is of.
#[inline]
pub(crate) fn pixels(length: Length, whole: f32, scale: f32) -> f32 {
    length.fraction * whole + length.units * scale
}

/// A widget's padding in whole pixels.
#[inline]
pub(crate) fn padding_of(node: &Node, scale: f32) -> Sides {
    node.get_if_set(PADDING).map_or_else(Sides::default, |padding| padding.map(|side| snap(side * scale)))
}

/// A widget's corner radii in whole pixels, clockwise from the top left.
#[inline]
pub(crate) fn radii_of(node: &Node, scale: f32) -> [f32; 4] {
    let size = node.rect.size;
    match node.find(RADIUS.key()) {
        Some(Value::Length(radius)) => fitted([radius.fraction * size.x.min(size.y) + radius.units * scale; 4], size),
        Some(Value::Sides(radii)) => fitted(radii.to_array().map(|radius| radius * scale), size),
        _ => [0.0; 4],
    }
}

#[inline]
pub(crate) fn fitted(radii: [f32; 4], size: Vec2) -> [f32; 4] {
    let most = snap(size.x.min(size.y) * 0.5 - 0.5);
    radii.map(|radius| snap(radius).min(most).max(0.0))
}

/// CSS's `skew(x, y)`.
fn skew_about(pivot: Vec2, degrees: Vec2) -> Affine {
    /// A right angle would stretch the widget without end.
    const STEEPEST: f32 = 1000.0;
    let slope = degrees.map(|angle| angle.to_radians().tan().clamp(-STEEPEST, STEEPEST));
    let linear = Affine { x_axis: Vec2::new(1.0, slope.y), y_axis: Vec2::new(slope.x, 1.0), offset: Vec2::ZERO };
    Affine { offset: pivot - linear.apply(pivot), ..linear }
}

impl Node {
    /// Notes in its flags how it is turned, scaled and clipped, so that the usual widget needs no look-ups.
    fn read_effects(&mut self) {
        let degrees = self.get(ROTATE);
        let is_rotated = degrees != 0.0;
        let is_scaled = self.get(SCALE) != Vec2::splat(1.0);
        let is_skewed = self.get(SKEW) != Vec2::ZERO;
        self.flags.set(Flags::SKEWED, is_skewed);
        self.flags.set(Flags::ROTATED_OR_SCALED, is_rotated || is_scaled || is_skewed || self.is(Flags::TILTED));
        self.flags.set(Flags::SLANTED, is_skewed || is_rotated && degrees % 90.0 != 0.0);
        self.flags.set(Flags::CLIPS, self.get(CLIP));
    }

    /// Notes in its flags whether it is drawn apart from its surroundings. Call `read_effects` afterwards.
    #[inline]
    pub(crate) fn read_grouping(&mut self) {
        let is_tilted = self.get(ROTATE_X) % 360.0 != 0.0 || self.get(ROTATE_Y) % 360.0 != 0.0;
        let is_flattened = is_tilted
            || self.get(ISOLATE)
            || self.get(MASK).is_some()
            || self.get(MASK_BY).is_some()
            || !self.get(EFFECTS).is_empty()
            || !self.get(MATERIAL).is_empty()
            || self.get(CLIP_SOFTNESS) != Sides::default()
            || matches!(self.get(BLEND), Blend::Multiply | Blend::Screen);
        let is_group = is_flattened || !self.get(BACKDROP).is_empty() || self.get(BACKFACE) == Backface::Hidden;
        self.flags.set(Flags::TILTED, is_tilted);
        self.flags.set(Flags::FLATTENED, is_flattened);
        self.flags.set(Flags::GROUP, is_group || self.get(WAIT_FOR_ART));
        self.flags -= Flags::HELD;
        self.flags.set(Flags::HOST_DRAWS, self.get(HOST_DRAW));
    }
}

impl Tree {
    /// Brings the flags of a widget's transform, opacity and clip up to date.
    pub(crate) fn read_effects(&mut self, ix: Ix) {
        self[ix].read_effects();
        self.read_translation(ix);
        self.read_opacity(ix);
        self.rest.has_transforms |= self[ix].is(Flags::ROTATED_OR_SCALED);
    }

    pub(crate) fn origin_within(&self, ix: Ix, ancestor: Ix) -> Vec2 {
        self.lineage(ix).take_while(|at| *at != ancestor).fold(Vec2::ZERO, |sum, at| sum + self[at].rect.origin)
    }

    /// From a widget's own pixels to the screen's.
    #[inline]
    pub(crate) fn drawn_transform(&self, ix: Ix) -> Affine {
        self.transform_within(ix, NONE)
    }

    #[inline]
    pub(crate) fn transform_within(&self, ix: Ix, ancestor: Ix) -> Affine {
        self.lineage(ix).take_while(|at| *at != ancestor).fold(Affine::IDENTITY, |inner, at| {
            if self[at].is(Flags::ROTATED_OR_SCALED) {
                self.local_transform(at) * inner
            } else {
                Affine { offset: inner.offset + self.drawn_offset(at), ..inner }
            }
        })
    }

    /// From a widget's own pixels to its parent's. Like all that is built on it, it leaves out any [tilt](Self::tilt).
    pub(crate) fn local_transform(&self, ix: Ix) -> Affine {
        let node = &self[ix];
        let shift = Affine::translation(self.drawn_offset(ix));
        if !node.is(Flags::ROTATED_OR_SCALED) {
            return shift;
        }
        let pivot = node.rect.size * node.pivot;
        let turned = shift * Affine::about(pivot, node.get(SCALE), node.get(ROTATE));
        if node.is(Flags::SKEWED) { turned * skew_about(pivot, node.get(SKEW)) } else { turned }
    }

    /// Where its corner is drawn in its parent, before any rotation or scale.
    #[inline(always)]
    pub(crate) fn drawn_offset(&self, ix: Ix) -> Vec2 {
        let node = &self[ix];
        let is_whole = node.inherited.snap == Snap::Pixel;
        if is_whole && !node.is(Flags::TRANSLATED) { node.rect.origin } else { self.shifted_offset(ix, is_whole) }
    }

    #[inline(never)]
    fn shifted_offset(&self, ix: Ix, is_whole: bool) -> Vec2 {
        let node = &self[ix];
        let [x, y] = self.translation(ix);
        let size = node.rect.size;
        let offset = node.rect.origin + Vec2::new(pixels(x, size.x, self.scale), pixels(y, size.y, self.scale));
        // Sixty-fourths add up exactly, so a mesh that is moved again and again doesn't drift.
        offset.map(|at| if is_whole { snap(at) } else { (at * 64.0).round() / 64.0 })
    }
}
