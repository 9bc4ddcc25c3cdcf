//! A box's shadows: several of them, with spread, outside or inset.

use maodian_draw::Quad;
use maodian_value::{Axis, Color, Rect, Shadow, ShadowKind, Sides, Value};

use super::Painter;
use super::boxes::bands;
use super::stretch::StretchRange;
use crate::props::{BACKGROUND, BORDER};
use crate::tree::{fitted, snap};

/// A rounded rectangle.
#[derive(Clone, Copy)]
struct RoundedRect {
    rect: Rect,
    radii: [f32; 4],
}

impl RoundedRect {
    /// Larger by `spread` on each side. As in CSS, a square corner stays square and a slight rounding stays slight.
    fn grown(self, spread: f32) -> Self {
        let rect = self.rect.inset(Sides::all(-spread));
        let radius = |radius: f32| {
            let share = if radius < spread { 1.0 + (radius / spread - 1.0).powi(3) } else { 1.0 };
            radius + spread * share
        };
        Self { rect, radii: fitted(self.radii.map(radius), rect.size) }
    }
}

impl Painter<'_> {
    /// The shadows that go under the widget's background. The first is on top.
    pub(super) fn outer_shadows(&mut self, shadows: &[Shadow]) {
        let own = RoundedRect { rect: self.bounds(), radii: self.radii() };
        for shadow in shadows.iter().rev() {
            let offset = (shadow.offset * self.scale()).map(snap);
            let blur = shadow.blur * self.scale();
            match shadow.kind {
                ShadowKind::Inset => {}
                ShadowKind::Drop => self.shadow(own.rect.offset(offset), own.radii, blur, shadow.color),
                ShadowKind::Outer => {
                    let first = self.mesh.quads.len();
                    let cast = RoundedRect { rect: own.rect.offset(offset), ..own };
                    let cast = cast.grown(snap(shadow.spread * self.scale()));
                    if snap(blur) < 1.0 {
                        self.rounded(cast.rect, cast.radii, shadow.color);
                    } else if !cast.rect.is_empty() {
                        self.blurred(cast, snap(blur), shadow.color, false);
                    }
                    // Two smooth edges in one place would let what is behind them show through.
                    let is_covered = self.find(BACKGROUND).is_some_and(super::fills::is_opaque);
                    let hole = if is_covered { own.grown(-1.0) } else { own };
                    self.mesh.cut_out(first, hole.rect, hole.radii);
                    self.mesh.stretch_range = StretchRange::NONE;
                }
            }
        }
    }

    /// The shadows that go over the widget's background, inside its border.
    pub(super) fn inset_shadows(&mut self, shadows: &[Shadow]) {
        for shadow in shadows.iter().rev().filter(|shadow| shadow.kind == ShadowKind::Inset) {
            let border = match self.find(BORDER) {
                Some(Value::Stroke(border)) => self.line_width(border.width),
                _ => 0.0,
            };
            let inside = RoundedRect { rect: self.bounds(), radii: self.radii() }.grown(-border);
            let lit = RoundedRect { rect: inside.rect.offset((shadow.offset * self.scale()).map(snap)), ..inside };
            let lit = lit.grown(-snap(shadow.spread * self.scale()));
            // A slanted edge needs a pixel of blur to be smooth.
            let blur = snap(shadow.blur * self.scale()).max(f32::from(self.mesh.slant.is_some()));
            let first = self.mesh.quads.len();
            let clear = if blur >= 1.0 && !lit.rect.is_empty() {
                RoundedRect { rect: self.blurred(lit, blur, shadow.color, true), radii: [0.0; 4] }
            } else {
                lit
            };
            let solid = self.mesh.quads.len();
            self.fill(inside.rect.inset(Sides::all(-2.0)), shadow.color);
            self.mesh.cut_out(solid, clear.rect, clear.radii);
            self.mesh.clip_rounded(first, inside.rect, inside.radii);
            self.mesh.stretch_range = StretchRange::NONE;
        }
    }

    /// Draws a blurred shape, or with `is_inverted` what lies around it. Returns the rectangle that this covers.
    fn blurred(&mut self, shape: RoundedRect, blur: f32, color: Color, is_inverted: bool) -> Rect {
        let baked = self.assets.blurred_box(shape.rect.size, shape.radii, blur / 2.0, is_inverted);
        let covered = Rect::between(shape.rect.origin - baked.reach, shape.rect.end() + baked.reach);
        let [columns, rows] = Axis::BOTH.map(|axis| bands(covered, &baked.entry, baked.margin[axis], axis));
        for [top, bottom, v0, v1] in rows {
            for [left, right, u0, u1] in columns {
                if left < right && top < bottom {
                    let quad = Quad::rect([left, top, right, bottom], [u0, v0, u1, v1], color.premultiplied());
                    self.mesh.push(quad, baked.entry.tag);
                }
            }
        }
        covered
    }
}
