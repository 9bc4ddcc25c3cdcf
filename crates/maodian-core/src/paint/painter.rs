//! What a widget draws with.

use std::ops::{Deref, DerefMut};

use maodian_draw::{Quad, Vertex};
use maodian_value::{Color, Rect, Sides, Value, Vec2};

use super::FillFrom;
use super::mesh::Mesh;
use super::stretch::StretchRange;
use crate::assets::Tag;
use crate::props::{BACKGROUND, BORDER, RADIUS, RING, SCRIM, SHADOW, SLICE};
use crate::tree::Flags;
use crate::tree::snap;
use crate::{Image, View};

/// Far enough to cover any screen from anywhere on it.
const SCRIM_REACH: f32 = 16_384.0;

/// Draws one widget, in device pixels from its corner. It is also the widget's [`View`].
pub struct Painter<'a> {
    pub(super) view: View<'a>,
    pub(super) mesh: &'a mut Mesh,
}

impl<'a> Deref for Painter<'a> {
    type Target = View<'a>;

    #[inline]
    fn deref(&self) -> &View<'a> {
        &self.view
    }
}

impl DerefMut for Painter<'_> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.view
    }
}

impl<'a> Painter<'a> {
    #[inline]
    pub(super) fn new(view: View<'a>, mesh: &'a mut Mesh) -> Self {
        Self { view, mesh }
    }

    /// As [`View::image_named`], for drawing. While loading is asynchronous, an image that is not ready may have no
    /// size yet and draws nothing, and the widget is painted again once it has come.
    #[inline]
    pub fn image_named(&mut self, path: &str) -> Image {
        let View { tree, assets, ix, .. } = &mut self.view;
        let image = assets.image(path, tree[*ix].place.as_ref());
        assets.wait_if_late(image, tree.id(*ix));
        image
    }

    /// A plain rectangle.
    #[inline]
    pub fn fill(&mut self, rect: Rect, color: Color) {
        if color.a > 0 && !rect.is_empty() {
            let first = self.mesh.quads.len();
            self.mesh.push(Quad::rect(rect.edges(), [0.0; 4], color.premultiplied()), Tag::SOLID);
            self.mesh.soften(first, rect);
        }
    }

    /// Any convex shape of four corners, with a colour at each. Its slanted edges are antialiased, but for those
    /// whose two ends it shares with another such shape, so that a fan or strip of them has no seams.
    pub fn quad(&mut self, corners: [Vec2; 4], colors: [Color; 4]) {
        self.mesh.free_quads.push(self.mesh.quads.len());
        self.hard_quad(corners, colors);
    }

    pub(super) fn hard_quad(&mut self, corners: [Vec2; 4], colors: [Color; 4]) {
        let vertex =
            |at: usize| Vertex { position: corners[at].into(), uv: [0.0; 2], color: colors[at].premultiplied() };
        self.mesh.push(Quad(std::array::from_fn(vertex)), Tag::SOLID);
    }

    /// Cuts what `paint` draws to `rect`.
    pub fn clipped(&mut self, rect: Rect, paint: impl FnOnce(&mut Self)) {
        let first = self.paint_apart(paint);
        self.mesh.clip(first, rect);
    }

    /// Cuts what `paint` draws to a `fraction` of `rect`, as a bar or a cooldown is.
    #[inline]
    pub fn filled(&mut self, rect: Rect, fraction: f32, from: FillFrom, paint: impl FnOnce(&mut Self)) {
        if fraction > 0.0 {
            let first = self.paint_apart(paint);
            if fraction < 1.0 {
                self.mesh.fill(first, rect, fraction, from);
            }
        }
    }

    /// Returns where the quads that `paint` draws start. They are ready to be cut.
    #[inline]
    pub(super) fn paint_apart(&mut self, paint: impl FnOnce(&mut Self)) -> usize {
        self.mesh.soften_free_quads();
        let first = self.mesh.quads.len();
        paint(self);
        self.mesh.soften_free_quads();
        first
    }

    /// Cuts all that the widget has drawn so far, its background too, to a `fraction` of its rectangle.
    pub fn fill_so_far(&mut self, fraction: f32, from: FillFrom) {
        self.mesh.soften_free_quads();
        if fraction <= 0.0 {
            self.mesh.quads.clear();
            self.mesh.tags.clear();
        } else if fraction < 1.0 {
            self.mesh.fill(0, self.bounds(), fraction, from);
        }
    }

    /// Cuts all that the widget has drawn so far, its background too, to a sector around `center`. It starts at
    /// `start` degrees clockwise from twelve o'clock, and spans `sweep` degrees, which are negative for counterclockwise.
    pub fn sector_so_far(&mut self, center: Vec2, start: f32, sweep: f32) {
        self.mesh.soften_free_quads();
        self.mesh.keep_sector(0, center, start, sweep);
    }

    /// A line's width in whole pixels; one that is there at all is at least one.
    #[inline]
    pub fn line_width(&self, units: f32) -> f32 {
        if units > 0.0 { snap(units * self.scale()).max(1.0) } else { 0.0 }
    }

    #[inline]
    pub(super) fn paint_behind(&mut self, draws_own_shadow: bool) {
        let bounds = self.bounds();
        match self.find(RADIUS) {
            Some(&Value::Length(radius)) if radius.fraction == 0.0 => self.keep_round(radius.units),
            Some(Value::Sides(radii)) => self.keep_round(radii.to_array().into_iter().fold(0.0, f32::max)),
            Some(_) => self.mesh.stretch_range = StretchRange::NONE,
            None => {}
        }
        // A group's scrim is listed apart from its picture.
        if self.node().flags & (Flags::MODAL | Flags::GROUP) == Flags::MODAL {
            self.mesh.stretch_range = StretchRange::NONE;
            self.fill(bounds.inset(Sides::all(-SCRIM_REACH)), self.get(SCRIM));
        }
        if self.node().is(Flags::DRAWS_OWN_BOX) {
            return;
        }
        let shadows = match self.find(SHADOW) {
            Some(Value::Shadows(shadows)) => Some(shadows.clone()),
            _ => None,
        };
        if let Some(shadows) = shadows.as_ref().filter(|_| !draws_own_shadow) {
            self.outer_shadows(shadows);
        }
        self.paint_background();
        if let Some(shadows) = shadows {
            self.inset_shadows(&shadows);
        }
    }

    #[inline]
    pub(super) fn paint_background(&mut self) {
        let bounds = self.bounds();
        let View { tree, assets, ix, .. } = &mut self.view;
        match tree[*ix].find(BACKGROUND.key()) {
            Some(&Value::Color(color)) => self.rounded(bounds, self.radii(), color),
            Some(Value::Gradient(gradient)) => {
                let gradient = gradient.clone();
                self.gradient(bounds, self.radii(), gradient);
            }
            Some(Value::Path(path)) => {
                let image = assets.image(path, tree[*ix].place.as_ref());
                let slice = tree[*ix].get(SLICE);
                self.image_fill(bounds, image, self.radii(), slice);
            }
            _ => {}
        }
    }

    /// A box that is too small for its radius gets a smaller one.
    #[inline]
    fn keep_round(&mut self, radius: f32) {
        let corner = Vec2::splat(snap(radius * self.scale()));
        self.mesh.stretch_range.keep_corners(corner);
    }

    #[inline]
    pub(super) fn paint_in_front(&mut self) {
        if let Some(&Value::Stroke(border)) = self.find(BORDER)
            && !self.node().is(Flags::DRAWS_OWN_BOX)
        {
            self.border(self.bounds(), self.radii(), self.line_width(border.width), border.color);
        }
        if let Some(&Value::Stroke(ring)) = self.find(RING) {
            let width = self.line_width(ring.width);
            let radii = self.radii().map(|radius| if radius > 0.0 { radius + width } else { 0.0 });
            self.border(self.bounds().inset(Sides::all(-width)), radii, width, ring.color);
        }
    }
}
