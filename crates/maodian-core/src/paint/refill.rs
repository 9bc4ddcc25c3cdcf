//! Bars. When only its fraction has changed, a bar's quads are cut anew from a whole copy, and it is not painted.

use maodian_draw::Quad;
use maodian_value::{Rect, Vec2};

use super::chunk::Slot;
use super::clip::Upright;
use super::mesh::Mesh;
use super::{FillFrom, PaintCtx, Painter, Scene};
use crate::assets::Tag;
use crate::tree::{Flags, Ix, Tree};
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
    /// Its quad, if it has just one and that is upright.
    only_quad: Option<(Upright, Tag)>,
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

impl Painter<'_> {
    /// As [`fill_so_far`](Self::fill_so_far), with the fraction that `property` holds. Call it last, and for a
    /// property that changes nothing else: a change of it then cuts the same quads anew, without a call of `paint`.
    pub fn fill_so_far_by(&mut self, property: Property<f32>, from: FillFrom) {
        let fraction = self.get(property);
        self.size_was_read.set(true);
        self.mesh.soften_free_quads();
        let Mesh { bar, quads, tags, slant, has_text, .. } = &mut *self.mesh;
        if quads.len() <= MOST_QUADS && slant.is_none() && !*has_text {
            bar.key = Some(property.key());
            bar.from = from;
            bar.quads.clone_from(quads);
            bar.tags.clone_from(tags);
            bar.only_quad =
                if let ([quad], [tag]) = (&quads[..], &tags[..]) { Upright::of(quad).zip(Some(*tag)) } else { None };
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
        let slot = self.scene.slots[ix];
        let chunk = &self.scene.chunks[slot.chunk as usize];
        let bar = self.scene.bars.get(ix).filter(|_| !chunk.is_stale)?;
        let fraction = f32::from_value(node.find(bar.key?)?);
        let rect = Rect::of_size(node.rect.size);
        if let Some((whole, tag)) = bar.only_quad
            && let Some(kept) = bar.from.part_of(rect, fraction).filter(|_| fraction < 1.0)
            && self.crop_in_place(ix, slot, whole, tag, kept).is_some()
        {
            return Some(());
        }
        self.cut_anew(ix, slot, fraction)
    }

    /// Moves the edges of a bar's one quad where it is drawn, and leaves its colours.
    #[inline]
    fn crop_in_place(&mut self, ix: Ix, slot: Slot, whole: Upright, tag: Tag, kept: Rect) -> Option<()> {
        let corners = [kept.origin.max(whole.corners[0]), kept.end().min(whole.corners[1])];
        let drawn =
            self.assets.cache.atlas.uses[slot.chunk as usize].get(slot.start as usize..slot.own_end as usize)?;
        if drawn.first()?.entry != tag.entry || corners[0].x >= corners[1].x || corners[0].y >= corners[1].y {
            return None;
        }
        let chunk = &mut self.scene.chunks[slot.chunk as usize];
        let offset = plain_offset(self.tree, ix, chunk.root)?;
        let mut part = whole.cropped(corners);
        part.corners = [corners[0] + offset, corners[1] + offset];
        let range = slot.start..slot.start + 1;
        let quad = self.assets.frame.quads_mut(chunk.buffer, range.clone()).first_mut()?;
        *quad = part.quad(quad.0[0].color);
        self.scene.draws_stale |= chunk.quads_changed();
        if chunk.reordered.is_some() {
            self.scene.reordered_patches.push((slot.chunk, range));
        }
        self.count_refill(ix);
        Some(())
    }

    #[inline(never)]
    fn cut_anew(&mut self, ix: Ix, slot: Slot, fraction: f32) -> Option<()> {
        let bar = self.scene.bars.get(ix)?;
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
        let offset = self.finish_mesh(ix, slot.chunk);
        self.write_in_place(ix, offset);
        Some(())
    }

    /// To the stats and the inspector, it counts as painted.
    #[inline]
    fn count_refill(&mut self, ix: Ix) {
        if let Some(repainted) = &mut self.repainted {
            repainted.push(self.tree.id(ix));
        }
        self.scene.painted += 1;
    }
}

/// Where a widget's corner is in the chunk of `root`, unless it is clipped, rotated or scaled on the way there.
#[inline]
fn plain_offset(tree: &Tree, mut at: Ix, root: Ix) -> Option<Vec2> {
    let mut offset = Vec2::ZERO;
    while at != root {
        let node = &tree[at];
        if node.is(Flags::ROTATED_OR_SCALED) || tree[node.parent].is(Flags::CLIPS) {
            return None;
        }
        offset += tree.drawn_offset(at);
        at = node.parent;
    }
    Some(offset)
}
