//! Lays a chunk's meshes end to end in drawing order, copying those that have not changed.

use maodian_draw::{BufferId, Quad};
use maodian_value::{Rect, Vec2};

use super::PaintCtx;
use super::chunk::{Chunk, ChunkIx, Nested, Slot};
use super::cull::{LEAST_CULLED_WITHIN, touches};
use super::splice::room_for_more;
use crate::assets::Tag;
use crate::props::LAYER;
use crate::tree::{Flags, Ix, NONE, ROOT, radii_of};

/// A top-level subtree this large has a chunk from the start, and a chunk this large may be culled.
pub(super) const LARGE: u32 = 256;
/// For each widget, on average.
const USUAL_QUADS: usize = 5;

struct Sequence {
    chunk: ChunkIx,
    buffer: BufferId,
    old_stamp: u32,
    stamp: u32,
    /// Where `quads` start in the buffer.
    start: u32,
    quads: Vec<Quad>,
    tags: Vec<Tag>,
    nested: Vec<(u32, Nested)>,
    /// How many subtrees have been left out.
    culled: usize,
}

impl Sequence {
    /// Where in the buffer the next quad goes.
    #[inline]
    fn position(&self) -> u32 {
        self.start + self.quads.len() as u32
    }

    /// Adds unused quads until it has `length`.
    #[inline]
    fn pad_to(&mut self, length: usize) {
        self.quads.resize(length, Quad::default());
        self.tags.resize(length, Tag::UNUSED);
    }
}

impl PaintCtx<'_> {
    /// Leaves out the descendants that lie outside `window`.
    pub(super) fn sequence(&mut self, index: ChunkIx, window: Option<Rect>) {
        let stamp = self.scene.next_stamp();
        let chunk = &mut self.scene.chunks[index as usize];
        let root = chunk.root;
        let layer = chunk.layer;
        let mut nested = std::mem::take(&mut chunk.nested);
        nested.clear();
        let mut out = Sequence { stamp, nested, ..self.start_sequence(index, 0) };
        self.scene.chunks[index as usize].stamp = stamp;
        if root == ROOT {
            let mut order = self.tree.draw_order(ROOT);
            while let Some(child) = order.next(self.tree) {
                if self.tree[child].get(LAYER) == layer {
                    self.sequence_child(child, None, &mut out);
                }
            }
        } else if window.is_none()
            && self.tree[root].descendants >= LARGE
            && self.assets.frame.buffer(out.buffer).is_empty()
        {
            // Growing from nothing would copy the quads many times, into memory that is then left idle.
            let expected = self.tree[root].descendants as usize * USUAL_QUADS;
            out.quads.reserve(expected);
            out.tags.reserve(expected);
            self.sequence_subtree(root, window, &mut out);
            out.quads.shrink_to(out.quads.len() * 2);
            out.tags.shrink_to(out.tags.len() * 2);
        } else {
            self.sequence_subtree(root, window, &mut out);
        }
        self.assets.frame.swap_quads(out.buffer, &mut out.quads);
        std::mem::swap(&mut self.assets.cache.atlas.uses[index as usize], &mut out.tags);
        let chunk = &mut self.scene.chunks[index as usize];
        chunk.nested = out.nested;
        chunk.window = window;
        chunk.is_stale = false;
        chunk.holes = 0;
        chunk.has_stale_runs = true;
        self.scene.spare_quads = out.quads;
        self.scene.spare_tags = out.tags;
    }

    /// Paints a subtree that is new to a chunk into the scene's spare quads, and gives it slots from `start`. Returns
    /// `false` if it has more to draw than those quads.
    pub(super) fn sequence_apart(&mut self, ix: Ix, index: ChunkIx, start: u32) -> bool {
        let mut out = self.start_sequence(index, start);
        self.sequence_child(ix, None, &mut out);
        self.scene.spare_quads = out.quads;
        self.scene.spare_tags = out.tags;
        out.nested.is_empty()
    }

    fn start_sequence(&mut self, index: ChunkIx, start: u32) -> Sequence {
        let Chunk { buffer, stamp, .. } = self.scene.chunks[index as usize];
        let mut quads = std::mem::take(&mut self.scene.spare_quads);
        let mut tags = std::mem::take(&mut self.scene.spare_tags);
        quads.clear();
        tags.clear();
        Sequence { chunk: index, buffer, old_stamp: stamp, stamp, start, quads, tags, nested: Vec::new(), culled: 0 }
    }

    /// `window` is from the corner of `ix`'s parent.
    #[inline]
    fn sequence_child(&mut self, ix: Ix, window: Option<Rect>, out: &mut Sequence) {
        let flags = self.tree[ix].flags;
        if flags & (Flags::SHOWN | Flags::POPUP | Flags::MASK_SOURCE) != Flags::SHOWN {
            return;
        }
        if window.is_some_and(|window| !touches(window, self.hits.outer_bounds(self.tree, ix))) {
            out.culled += 1;
            return;
        }
        if self.wants_chunk(ix) {
            self.chunk_of_root(ix);
            return out.nested.push((out.position(), Nested::Chunk(ix)));
        }
        if flags.contains(Flags::CHUNK) {
            self.drop_chunk_of(ix);
        }
        let culls_within =
            !flags.contains(Flags::ROTATED_OR_SCALED) && self.tree[ix].descendants >= LEAST_CULLED_WITHIN;
        let window = window.filter(|_| culls_within);
        self.sequence_subtree(ix, window.map(|window| window.offset(-self.tree.drawn_offset(ix))), out);
    }

    fn sequence_subtree(&mut self, ix: Ix, window: Option<Rect>, out: &mut Sequence) {
        let start = out.position();
        let culled_before = out.culled;
        self.append_mesh(ix, out);
        let own_end = out.position();
        if self.tree[ix].is(Flags::EMBEDS) {
            out.nested.push((own_end, Nested::Embedded(ix)));
        }
        if self.tree[ix].is(Flags::HOST_DRAWS) {
            out.nested.push((own_end, Nested::HostDraw(ix)));
        }
        if self.tree[ix].first != NONE {
            let mut order = self.tree.draw_order(ix);
            while let Some(child) = order.next(self.tree) {
                self.sequence_child(child, window, out);
            }
        }
        if self.scene.slots[ix].wants_room {
            out.pad_to(out.quads.len() + room_for_more((out.position() - own_end) as usize));
        }
        let end = out.position();
        let drawn_at = self.tree.drawn_offset(ix);
        let has_culled = out.culled > culled_before;
        self.scene.slots[ix] =
            Slot { chunk: out.chunk, stamp: out.stamp, start, own_end, end, drawn_at, has_culled, ..Slot::default() };
    }

    #[inline(never)]
    fn append_mesh(&mut self, ix: Ix, out: &mut Sequence) {
        let slot = self.scene.slots[ix];
        let flags = self.tree[ix].flags;
        if slot.stamp == out.old_stamp && !flags.contains(Flags::REPAINT) {
            let range = slot.start as usize..slot.own_end as usize;
            out.quads.extend_from_slice(&self.assets.frame.buffer(out.buffer)[range.clone()]);
            return out.tags.extend_from_slice(&self.assets.cache.atlas.uses[out.chunk as usize][range]);
        }
        let offset: Vec2 = self.paint_widget(ix, out.chunk, slot.stamp == out.old_stamp);
        let mesh = &mut self.scene.mesh;
        mesh.translate(offset);
        let count = mesh.quads.len();
        let room = match count {
            _ if flags.contains(Flags::GROWN) => count + count / 2 + 2,
            _ if mesh.has_text => count.max(1).next_multiple_of(4),
            _ => count,
        };
        // It keeps the room that it had, within reason, or a recycled row would outgrow it again and again.
        let before = if slot.stamp == out.old_stamp { (slot.own_end - slot.start) as usize } else { 0 };
        let end = out.quads.len() + if (count..=count * 2 + 16).contains(&before) { before } else { room };
        out.quads.extend_from_slice(&mesh.quads);
        out.tags.extend_from_slice(&mesh.tags);
        out.pad_to(end);
    }

    #[inline]
    fn wants_chunk(&self, ix: Ix) -> bool {
        let node = &self.tree[ix];
        let is_worthwhile = node.is(Flags::ISOLATED) || node.parent == ROOT && node.descendants >= LARGE;
        node.is(Flags::GROUP) || is_worthwhile && self.scissor_suffices(ix)
    }

    /// Whether a scissor can do all the clipping of a chunk's root.
    pub(super) fn takes_scissor(&self, root: Ix) -> bool {
        self.tree[root].is(Flags::POPUP | Flags::MASK_SOURCE) || self.scissor_suffices(root)
    }

    /// Whether the clips above a widget are upright on the screen. What scrolls may also be in rounded ones, for
    /// which its corners are cut apart.
    fn scissor_suffices(&self, ix: Ix) -> bool {
        let scrolls = self.tree[ix].is(Flags::CULLS);
        let mut is_clipped = false;
        let mut is_in_popup = false;
        for above in self.tree.lineage(ix).skip(1).map(|at| &self.tree[at]) {
            let clips = !is_in_popup && above.is(Flags::CLIPS);
            is_clipped |= clips;
            is_in_popup |= above.is(Flags::POPUP);
            let is_rounded = clips && !scrolls && radii_of(above, self.tree.scale) != [0.0; 4];
            // A picture is transformed and clipped as a whole, after all within it is drawn.
            if above.is(Flags::FLATTENED) && !is_in_popup {
                return !is_rounded;
            }
            if is_rounded || is_clipped && above.is(Flags::SLANTED) {
                return false;
            }
        }
        true
    }
}
