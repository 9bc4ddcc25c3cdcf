//! Solves one widget from its anchors, size and limits.

use maodian_value::{Affine, Axis, Rect, Vec2};

use super::LayoutCtx;
use super::links::Anchor;
use super::on_screen::SafeArea;
use super::placement::Anchoring;
use super::span::{Rounding, Span};
use crate::tree::{Flags, Ix, ROOT, pixels, snap};
use crate::{Follow, Snap};

/// Keeps sums of hostile percentages finite.
const FARTHEST: f32 = 1e9;

impl LayoutCtx<'_> {
    #[inline]
    pub(super) fn roundings(&self, ix: Ix) -> [Rounding; 2] {
        let node = &self.tree[ix];
        let scale = self.tree.scale;
        let mode = node.inherited.snap;
        let parent = &self.tree[node.parent];
        let origin = match mode {
            Snap::Ngui if node.parent == ROOT => parent.rect.size * 0.5,
            Snap::Ngui => parent.rect.size * parent.pivot,
            _ => Vec2::ZERO,
        };
        [origin.x, origin.y].map(|origin| Rounding { mode, scale, origin })
    }

    /// The size that a widget spells out on one axis, or takes from its parent.
    #[inline(always)]
    pub(super) fn given_size(&self, ix: Ix, axis: Axis, whole: f32) -> Option<f32> {
        let placement = &self.solver.placements[ix];
        let rule = &placement.axes[axis as usize];
        if rule.is_auto {
            placement.fills.then_some(whole)
        } else {
            Some(pixels(rule.extent, whole, self.tree.scale).max(0.0))
        }
    }

    #[inline(never)]
    pub(super) fn solve_anchored(&mut self, ix: Ix) {
        let node = &self.tree[ix];
        if node.inherited.snap == Snap::Pixel && !self.solver.placements[ix].has_constraints {
            if let Some(rect) = self.rect_around_content(ix) {
                return self.commit(ix, rect);
            }
            // The same steps, compiled for the usual case.
            self.solve_in_parent(ix, [Rounding { mode: Snap::Pixel, scale: self.tree.scale, origin: 0.0 }; 2]);
        } else {
            self.solve_unusual(ix);
        }
    }

    #[inline(never)]
    fn solve_unusual(&mut self, ix: Ix) {
        let roundings = self.roundings(ix);
        if self.tree[ix].is(Flags::FOLLOWER) {
            self.solve_linked(ix, roundings)
        } else {
            self.solve_in_parent(ix, roundings)
        }
    }

    #[inline(always)]
    fn solve_in_parent(&mut self, ix: Ix, roundings: [Rounding; 2]) {
        let parent = Rect::of_size(self.tree[self.tree[ix].parent].rect.size);
        let spans =
            [self.span(ix, Axis::X, [parent; 2], roundings[0]), self.span(ix, Axis::Y, [parent; 2], roundings[1])];
        let rect = self.resolve(ix, spans, roundings);
        self.commit(ix, self.mirrored_in_parent(ix, rect));
    }

    #[inline(always)]
    fn span(&self, ix: Ix, axis: Axis, targets: [Rect; 2], rounding: Rounding) -> Span {
        let node = &self.tree[ix];
        let rule = &self.solver.placements[ix].axes[axis as usize];
        let along = |place, target: Rect| target.origin[axis] + pixels(place, target.size[axis], rounding.scale);
        let at = along(rule.at, targets[0]);
        if rule.anchoring == Anchoring::BothEdges {
            return Span::between(at, along(rule.extent, targets[1]), rule.pivot, rounding);
        }
        let size = self.given_size(ix, axis, self.tree[node.parent].rect.size[axis]);
        Span { anchoring: rule.anchoring, at, end: at, size, pivot: rule.pivot }
    }

    /// Settles the sizes and rounds. The width comes first, since wrapped text takes its height from it.
    #[inline(always)]
    pub(super) fn resolve(&mut self, ix: Ix, spans: [Span; 2], roundings: [Rounding; 2]) -> Rect {
        if self.solver.placements[ix].has_constraints {
            return self.resolve_constrained(ix, spans, roundings);
        }
        let width = spans[0].size.unwrap_or_else(|| self.natural_size(ix).x);
        let [x, width] = spans[0].place(width, roundings[0]);
        let height = spans[1].size.unwrap_or_else(|| self.height_at(ix, width));
        let [y, height] = spans[1].place(height, roundings[1]);
        within_reach(Rect::new(x, y, width, height))
    }

    #[inline(never)]
    fn resolve_constrained(&mut self, ix: Ix, spans: [Span; 2], roundings: [Rounding; 2]) -> Rect {
        let aspect = self.solver.constraints_of(ix).and_then(|constraints| constraints.aspect);
        let mut sizes = spans.map(|span| span.size);
        if let Some((ratio, kept)) = aspect {
            let size = sizes[kept as usize].unwrap_or_else(|| self.natural_size(ix)[kept]);
            let other = if kept == Axis::X { size / ratio } else { size * ratio };
            sizes[kept as usize] = Some(size);
            sizes[kept.other() as usize] = Some(roundings[0].size_from_aspect(other));
        }
        let width = sizes[0].unwrap_or_else(|| self.natural_size(ix).x);
        let [x, width] = spans[0].place(self.limited(ix, Axis::X, width), roundings[0]);
        let height = sizes[1].unwrap_or_else(|| self.height_at(ix, width));
        let [y, height] = spans[1].place(self.limited(ix, Axis::Y, height), roundings[1]);
        within_reach(Rect::new(x, y, width, height))
    }

    fn limited(&self, ix: Ix, axis: Axis, size: f32) -> f32 {
        let node = &self.tree[ix];
        let whole = self.tree[node.parent].rect.size[axis];
        self.solver.constraints_of(ix).map_or(size, |constraints| constraints.clamp(axis, size, whole, self.tree.scale))
    }

    /// Right-to-left children are solved as written, and mirrored at the end. Mirroring twice undoes it.
    #[inline(always)]
    pub(super) fn mirrored_in_parent(&self, ix: Ix, mut rect: Rect) -> Rect {
        let parent = &self.tree[self.tree[ix].parent];
        if parent.inherited.mirrored {
            rect.origin.x = parent.rect.size.x - rect.end().x;
        }
        rect
    }

    fn solve_linked(&mut self, ix: Ix, roundings: [Rounding; 2]) {
        let Some(constraints) = self.solver.constraints_of(ix) else { return };
        let anchors = constraints.anchors;
        let follow = constraints.wanted_links.follow;
        let keeps_on_screen = constraints.wanted_links.keeps_on_screen;
        let target_of = |anchor| self.mirrored_in_parent(ix, self.target_rect(ix, anchor, follow));
        let targets = anchors.map(|pair| pair.map(target_of));
        let spans = Axis::BOTH.map(|axis| self.span(ix, axis, targets[axis as usize], roundings[axis as usize]));
        let rect = self.resolve(ix, spans, roundings);
        let mut rect = self.mirrored_in_parent(ix, rect);
        if keeps_on_screen {
            let parent = self.tree[ix].parent;
            let safe = SafeArea {
                area: self.screen.safe(),
                to_screen: self.tree.drawn_transform(parent),
                is_mirrored: self.tree[parent].inherited.mirrored,
            };
            let flips_around = |axis: usize| match anchors[axis][0] {
                Anchor::Screen | Anchor::Safe | Anchor::Keyboard => None,
                _ => Some(self.mirrored_in_parent(ix, targets[axis][0])),
            };
            let origin = safe.keep(rect, [0, 1].map(flips_around));
            rect.origin = if roundings[0].mode == Snap::Pixel { origin.map(snap) } else { origin };
        }
        self.commit(ix, within_reach(rect));
    }

    /// A target's rectangle, from the corner of `ix`'s parent.
    fn target_rect(&self, ix: Ix, anchor: Anchor, follow: Follow) -> Rect {
        let parent = self.tree[ix].parent;
        let (rect, target, common) = match anchor {
            Anchor::Parent => return Rect::of_size(self.tree[parent].rect.size),
            Anchor::Screen => (self.screen.pixels(), ROOT, ROOT),
            Anchor::Safe => (self.screen.safe(), ROOT, ROOT),
            Anchor::Keyboard => (self.screen.above_keyboard(), ROOT, ROOT),
            Anchor::Pointer => {
                let from_screen = self.tree.drawn_transform(parent).inverse().unwrap_or(Affine::IDENTITY);
                return Rect { origin: from_screen.apply(*self.pointer), size: Vec2::ZERO };
            }
            Anchor::Widget { target, common } => (Rect::of_size(self.tree[target].rect.size), target, common),
        };
        if follow == Follow::Layout {
            return rect.offset(self.tree.origin_within(target, common) - self.tree.origin_within(parent, common));
        }
        let back = self.tree.transform_within(parent, common).inverse().unwrap_or(Affine::IDENTITY);
        if follow == Follow::Visible {
            return self.visible_box(rect, target, common, back);
        }
        let to_parent = back * self.tree.transform_within(target, common);
        let side = |x, y| to_parent.apply(rect.origin + rect.size * Vec2::new(x, y));
        let origin = Vec2::new(side(0.0, 0.5).x, side(0.5, 0.0).y);
        // A flipped target's `left` is drawn on its right, so the size may be negative.
        Rect { origin, size: Vec2::new(side(1.0, 0.5).x, side(0.5, 1.0).y) - origin }
    }

    /// The box around what the clips below `common` leave of `rect`, which is in `target`. `back` takes `common`'s
    /// space to the result's. A rectangle that is cut away entirely lies flat on the nearest edge.
    fn visible_box(&self, rect: Rect, target: Ix, common: Ix, back: Affine) -> Rect {
        let box_of = |at: Ix, rect: Rect| (back * self.tree.transform_within(at, common)).bounds(rect);
        let mut visible = box_of(target, rect);
        for at in self.tree.lineage(target).take_while(|at| *at != common && !self.tree[*at].is(Flags::POPUP)) {
            let parent = self.tree[at].parent;
            if parent != common && self.tree[parent].is(Flags::CLIPS) {
                let clip = box_of(parent, Rect::of_size(self.tree[parent].rect.size));
                let [start, end] =
                    [visible.origin, visible.end()].map(|corner| corner.min(clip.end()).max(clip.origin));
                visible = Rect::between(start, end);
            }
        }
        visible
    }
}

#[inline]
fn within_reach(rect: Rect) -> Rect {
    if rect.origin.x.abs() + rect.origin.y.abs() + rect.size.x + rect.size.y <= FARTHEST {
        return rect;
    }
    std::hint::cold_path();
    let limit = |value: f32| if value.is_nan() { 0.0 } else { value.clamp(-FARTHEST, FARTHEST) };
    Rect { origin: rect.origin.map(limit), size: rect.size.map(limit) }
}
