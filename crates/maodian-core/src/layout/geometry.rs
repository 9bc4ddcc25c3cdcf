//! Where a widget is: as laid out, and as drawn.

use maodian_value::{Affine, Rect, Target, Vec2, WidgetId};

use super::placement::pixels;
use super::snap;
use crate::props::{ROTATE, SCALE, TRANSLATE};
use crate::tree::{Flags, Ix, NONE, Node};
use crate::{Snap, Ui};

impl Ui {
    /// A widget's rectangle on the screen, in logical units, up to date. It includes scrolling, but no `translate`,
    /// `rotate` or `scale`.
    pub fn rect(&mut self, widget: WidgetId) -> Option<Rect> {
        let ix = self.settled(widget)?;
        Some(self.to_logical(Rect { origin: self.origin_within(ix, NONE), size: self.tree[ix].rect.size }))
    }

    /// As [`rect`](Self::rect), from the corner of its parent, or of the part that holds it.
    #[inline]
    pub fn local_rect(&mut self, widget: WidgetId) -> Option<Rect> {
        let ix = self.settled(widget)?;
        Some(self.to_logical(self.tree[ix].rect))
    }

    /// The upright rectangle around a widget as it is drawn, in logical units.
    pub fn drawn_rect(&mut self, widget: WidgetId) -> Option<Rect> {
        let ix = self.settled(widget)?;
        Some(self.to_logical(self.drawn_transform(ix).bounds(Rect::of_size(self.tree[ix].rect.size))))
    }

    /// Takes points measured from a widget's corner to where they are drawn on the screen, in logical units.
    pub fn transform(&mut self, widget: WidgetId) -> Option<Affine> {
        let transform = self.settled(widget).map(|ix| self.drawn_transform(ix))?;
        Some(Affine { offset: transform.offset / self.scale(), ..transform })
    }

    /// The rectangle that `widget`'s anchors to `target` measure along, on the screen and in logical units.
    #[doc(hidden)]
    pub fn anchor_rect(&mut self, widget: WidgetId, target: &Target) -> Option<Rect> {
        let parent = self.settled(widget).map(|ix| self.tree[ix].parent).filter(|parent| *parent != NONE)?;
        match target {
            Target::Parent => self.rect(self.tree.id(parent)),
            Target::Screen => self.rect(self.root()),
            Target::Safe => Some(self.safe_area()),
            Target::Keyboard => Some(self.keyboard_area()),
            Target::Pointer => Some(Rect { origin: self.pointer_position(), size: Vec2::ZERO }),
            _ => self.rect(self.find_target(widget, target)?),
        }
    }

    /// How far a widget's shown children reach from its content's corner, with its padding, in logical units.
    pub fn content_extent(&mut self, widget: WidgetId) -> Vec2 {
        let Some(holder) = self.settled(widget).map(|ix| self.tree.holder(ix)) else { return Vec2::ZERO };
        let padding = self.container_padding(holder).end();
        let children = self.tree.children(holder).filter(|ix| !self.tree[*ix].is(Flags::HIDDEN | Flags::POPUP));
        let ends = children.map(|ix| {
            let end = self.mirrored_in_parent(ix, self.tree[ix].rect).end();
            if self.is_managed(ix) { end + padding } else { end }
        });
        ends.fold(Vec2::ZERO, Vec2::max) / self.scale()
    }

    /// A point of the screen, from a widget's corner and through every transform. Both are in logical units.
    pub fn to_local(&self, widget: WidgetId, position: Vec2) -> Vec2 {
        let back = self.tree.index(widget).and_then(|ix| self.drawn_transform(ix).inverse());
        back.map_or(Vec2::ZERO, |back| back.apply(position * self.scale()) / self.scale())
    }

    #[inline]
    fn settled(&mut self, widget: WidgetId) -> Option<Ix> {
        self.settle();
        self.tree.index(widget)
    }

    pub(super) fn origin_within(&self, ix: Ix, ancestor: Ix) -> Vec2 {
        self.tree
            .lineage(ix)
            .take_while(|at| *at != ancestor)
            .fold(Vec2::ZERO, |sum, at| sum + self.tree[at].rect.origin)
    }

    /// From a widget's own pixels to the screen's.
    #[inline]
    pub(crate) fn drawn_transform(&self, ix: Ix) -> Affine {
        self.transform_within(ix, NONE)
    }

    #[inline]
    pub(crate) fn transform_within(&self, ix: Ix, ancestor: Ix) -> Affine {
        self.tree.lineage(ix).take_while(|at| *at != ancestor).fold(Affine::IDENTITY, |inner, at| {
            match self.tree[at].is(Flags::WARPED) {
                true => self.local_transform(at) * inner,
                false => Affine { offset: inner.offset + self.drawn_offset(at), ..inner },
            }
        })
    }

    /// From a widget's own pixels to its parent's.
    pub(crate) fn local_transform(&self, ix: Ix) -> Affine {
        let (node, shift) = (&self.tree[ix], Affine::translation(self.drawn_offset(ix)));
        if !node.is(Flags::WARPED) {
            return shift;
        }
        shift
            * Affine::about(
                node.rect.size * node.placement.pivot(),
                node.get_or(SCALE, Vec2::splat(1.0)),
                node.get(ROTATE),
            )
    }

    /// Where its corner is drawn in its parent, before any rotation or scale.
    #[inline(always)]
    pub(crate) fn drawn_offset(&self, ix: Ix) -> Vec2 {
        let node = &self.tree[ix];
        let is_whole = node.inherited.snap == Snap::Pixel;
        if is_whole && !node.is(Flags::TRANSLATED) { node.rect.origin } else { self.shifted_offset(node, is_whole) }
    }

    #[inline(never)]
    fn shifted_offset(&self, node: &Node, is_whole: bool) -> Vec2 {
        let ([x, y], size) = (node.get(TRANSLATE), node.rect.size);
        let offset = node.rect.origin + Vec2::new(pixels(x, size.x, self.scale()), pixels(y, size.y, self.scale()));
        // Sixty-fourths add up exactly, so a mesh that is moved again and again doesn't drift.
        offset.map(|at| if is_whole { snap(at) } else { (at * 64.0).round() / 64.0 })
    }
}
