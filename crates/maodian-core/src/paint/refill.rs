//! Bars. When only its fraction has changed, a bar's quads are cut anew from a whole copy, and it is not painted.

use maodian_draw::Quad;
use maodian_value::{Axis, Rect, Vec2};

use super::clip::Upright;
use super::mesh::{Mesh, plain_offset};
use super::{FillFrom, PaintCtx, Painter, Scene};
use crate::assets::Tag;
use crate::tree::{Flags, Ix, Tree, snap};
use crate::{FromValue, Property, PropertyKey};

/// A bar with more quads than this, such as a tiled one, is painted each time.
const MOST_QUADS: usize = 32;

/// A bar as it was painted, before it was cut.
#[derive(Default)]
pub(super) struct Bar {
    /// The property that holds the fraction. `None` unless the widget's last painting ended with the cut.
    key: Option<PropertyKey>,
    from: FillFrom,
    quads: Vec<Quad>,
    tags: Vec<Tag>,
    strip: Option<Strip>,
    /// Its strip has been found in the chunk with no clip or transform, and it has not been painted since.
    is_drawn_plainly: bool,
    /// How many quads the cut left.
    kept: usize,
    /// The widget is queued to be painted for no other reason than its fraction.
    is_only_refilled: bool,
}

impl Bar {
    #[inline]
    pub(super) fn forget(&mut self) {
        self.key = None;
    }
}

/// A bar that is one upright quad and fills along an axis, so that only one of its edges ever moves.
struct Strip {
    tag: Tag,
    axis: Axis,
    /// Whether it fills from the right or the bottom.
    is_reversed: bool,
    /// The widget's size on the axis.
    length: f32,
    /// Where the whole quad starts and ends on the axis, in the widget and in its texture.
    span: [f32; 2],
    uv: [f32; 2],
}

/// Where a strip's moving edge is.
#[derive(Clone, Copy)]
struct Cut {
    from_fixed_edge: f32,
    uv: f32,
}

impl Strip {
    fn of(quad: &Quad, tag: Tag, size: Vec2, from: FillFrom) -> Option<Self> {
        let (axis, is_reversed) = match from {
            FillFrom::Left => (Axis::X, false),
            FillFrom::Right => (Axis::X, true),
            FillFrom::Top => (Axis::Y, false),
            FillFrom::Bottom => (Axis::Y, true),
            FillFrom::Clockwise | FillFrom::Counterclockwise => return None,
        };
        let Upright { corners: [start, end], uv } = Upright::of(quad)?;
        let is_inside = Axis::BOTH.iter().all(|&at| 0.0 <= start[at] && start[at] < end[at] && end[at] <= size[at]);
        let span = [start[axis], end[axis]];
        is_inside.then(|| Self { tag, axis, is_reversed, length: size[axis], span, uv: uv.map(|uv| uv[axis]) })
    }

    /// `None` if the bar is empty or full.
    #[inline]
    fn cut(&self, fraction: f32) -> Option<Cut> {
        let [start, end] = self.span;
        let filled = snap(self.length * fraction);
        let edge = if self.is_reversed { self.length - filled } else { filled };
        let is_empty = if self.is_reversed { edge >= end } else { edge <= start };
        if is_empty || !(0.0..1.0).contains(&fraction) {
            return None;
        }
        let edge = edge.max(start).min(end);
        let [from, to] = self.uv;
        let from_fixed_edge = edge - if self.is_reversed { end } else { start };
        Some(Cut { from_fixed_edge, uv: from + (to - from) * ((edge - start) / (end - start)) })
    }

    /// Changes the quad where it is drawn, and leaves its colours.
    #[inline]
    fn move_edge(&self, Quad([top_left, top_right, bottom_right, bottom_left]): &mut Quad, cut: Cut) {
        let axis = self.axis as usize;
        let (fixed, moving) = if self.is_reversed { (bottom_right, top_left) } else { (top_left, bottom_right) };
        let beside = if (self.axis == Axis::X) == self.is_reversed { bottom_left } else { top_right };
        let edge = fixed.position[axis] + cut.from_fixed_edge;
        for corner in [moving, beside] {
            corner.position[axis] = edge;
            corner.uv[axis] = cut.uv;
        }
    }
}

impl Painter<'_> {
    /// As [`fill_so_far`](Self::fill_so_far), with the fraction that `property` holds. Call it last, and for a
    /// property that changes nothing else: a change of it then cuts the same quads anew, without a call of `paint`.
    pub fn fill_so_far_by(&mut self, property: Property<f32>, from: FillFrom) {
        let fraction = self.get(property);
        self.size_was_read.set(true);
        self.mesh.soften_free_quads();
        let size = self.node().rect.size;
        let Mesh { bar, quads, tags, slant, has_text, .. } = &mut *self.mesh;
        if quads.len() <= MOST_QUADS && slant.is_none() && !*has_text {
            bar.key = Some(property.key());
            bar.from = from;
            bar.quads.clone_from(quads);
            bar.tags.clone_from(tags);
            bar.strip =
                if let ([quad], [tag]) = (&quads[..], &tags[..]) { Strip::of(quad, *tag, size, from) } else { None };
            bar.is_drawn_plainly = false;
        }
        self.fill_so_far(fraction, from);
        self.mesh.bar.kept = self.mesh.quads.len();
    }
}

impl Scene {
    /// Queues a widget to be painted, because the property `key` has changed.
    #[inline]
    pub(crate) fn repaint_for(&mut self, tree: &mut Tree, ix: Ix, key: PropertyKey) {
        match self.bars.get_mut(ix) {
            Some(bar) if bar.key == Some(key) && !tree[ix].is(Flags::REPAINT | Flags::REPAINT_SUBTREE) => {
                if !std::mem::replace(&mut bar.is_only_refilled, true) {
                    self.refills.push(ix);
                }
            }
            _ => self.repaint_node(tree, ix),
        }
    }

    /// Keeps the bar that a widget has just painted, or forgets the one that it had.
    #[inline]
    pub(super) fn keep_bar(&mut self, ix: Ix) {
        let mesh = &mut self.mesh;
        if mesh.bar.key.is_some() && mesh.bar.kept == mesh.quads.len() {
            std::mem::swap(self.bars.get_or_add(ix), &mut mesh.bar);
            mesh.bar.is_only_refilled = false;
        } else if let Some(bar) = self.bars.get_mut(ix) {
            bar.forget();
        }
    }
}

impl PaintCtx<'_> {
    /// Comes after the moves, and before the repaints, to which it leaves the bars that it can't cut.
    #[inline(never)]
    pub(super) fn apply_refills(&mut self) {
        let mut refills = std::mem::take(&mut self.scene.refills);
        for ix in refills.drain(..) {
            // The widget may have been removed since.
            let is_due = self.scene.bars.get_mut(ix).is_some_and(|bar| std::mem::take(&mut bar.is_only_refilled));
            if is_due && self.refill(ix).is_none() {
                self.scene.repaint_node(self.tree, ix);
            }
        }
        self.scene.refills = refills;
    }

    #[inline]
    fn refill(&mut self, ix: Ix) -> Option<()> {
        let node = &self.tree[ix];
        let is_settled = Flags::SHOWN | Flags::DRAWN;
        if node.flags & (is_settled | Flags::REPAINT | Flags::REPAINT_SUBTREE | Flags::GROUP) != is_settled
            || !self.scene.holds(ix)
        {
            return None;
        }
        let slot = &self.scene.slots[ix];
        let chunk = &mut self.scene.chunks[slot.chunk as usize];
        let bar = self.scene.bars.get_mut(ix).filter(|_| !chunk.is_stale)?;
        let fraction = f32::from_value(node.find(bar.key?)?);
        let Some((strip, cut)) = bar.strip.as_ref().and_then(|strip| Some((strip, strip.cut(fraction)?))) else {
            return self.cut_anew(ix, fraction);
        };
        if !bar.is_drawn_plainly {
            let drawn = &self.assets.cache.atlas.uses[slot.chunk as usize][slot.start as usize..slot.own_end as usize];
            if drawn.first().is_none_or(|tag| tag.entry != strip.tag.entry)
                || plain_offset(self.tree, ix, chunk.root, Flags::empty()).is_none()
            {
                return self.cut_anew(ix, fraction);
            }
            bar.is_drawn_plainly = true;
        }
        let range = slot.start..slot.start + 1;
        strip.move_edge(self.assets.frame.quads_mut(chunk.buffer, range.clone()).first_mut()?, cut);
        self.scene.draws_stale |= chunk.quads_changed();
        if chunk.reordered.is_some() {
            self.scene.reordered_patches.push((slot.chunk, range));
        }
        self.count_refill(ix);
        Some(())
    }

    #[inline(never)]
    fn cut_anew(&mut self, ix: Ix, fraction: f32) -> Option<()> {
        let slot = self.scene.slots[ix];
        let bar = self.scene.bars.get_mut(ix)?;
        bar.is_drawn_plainly = false;
        // Only what is drawn is safe from eviction, and an empty bar draws nothing.
        let drawn = &self.assets.cache.atlas.uses[slot.chunk as usize][slot.start as usize..slot.own_end as usize];
        if !bar.tags.iter().all(|tag| tag.is_solid() || drawn.iter().any(|drawn| drawn.entry == tag.entry)) {
            return None;
        }
        let mesh = &mut self.scene.mesh;
        mesh.clear();
        if fraction >= 1.0 {
            mesh.quads.extend_from_slice(&bar.quads);
            mesh.tags.extend_from_slice(&bar.tags);
        } else if fraction > 0.0 {
            mesh.push_filled(&bar.quads, &bar.tags, Rect::of_size(self.tree[ix].rect.size), fraction, bar.from);
        }
        self.count_refill(ix);
        let offset = self.finish_mesh(ix, slot.chunk, None);
        self.write_in_place(ix, offset);
        Some(())
    }

    /// To the stats and the inspector, it counts as painted.
    #[inline(always)]
    fn count_refill(&mut self, ix: Ix) {
        if let Some(repainted) = &mut self.repainted {
            repainted.push(self.tree.id(ix));
        }
        self.scene.painted += 1;
    }
}
