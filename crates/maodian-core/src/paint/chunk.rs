//! A vertex buffer that holds a subtree's meshes, and each widget's place in one.

use std::ops::Range;

use maodian_draw::BufferId;
use maodian_value::{Rect, Vec2};

use super::corners::Strips;
use super::group::Group;
use super::reorder::Reordered;
use super::slant::PixelSize;
use super::{PaintCtx, Scene};
use crate::Layer;
use crate::assets::{Tag, TextureKey};
use crate::tree::{Flags, Ix, NONE, ROOT};

pub(super) type ChunkIx = u32;

/// A widget's quads in a chunk. It only counts while its stamp is the chunk's.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Slot {
    pub(super) chunk: ChunkIx,
    pub(super) stamp: u32,
    pub(super) start: u32,
    /// The end of its own room, where its descendants' quads start.
    pub(super) own_end: u32,
    pub(super) end: u32,
    /// The offset in its parent that the quads have.
    pub(super) drawn_at: Vec2,
    /// Some of its descendants lay outside the chunk's window, and were left out.
    pub(super) has_culled: bool,
    /// It has no quads yet, and its subtree waits to be spliced in.
    pub(super) is_added: bool,
    /// It gains children, and so gets spare room for more when it is next sequenced.
    pub(super) wants_room: bool,
}

impl Slot {
    /// Records the offset that the quads are to have, and returns how far they have to be shifted.
    #[inline]
    pub(super) fn move_to(&mut self, offset: Vec2) -> Vec2 {
        offset - std::mem::replace(&mut self.drawn_at, offset)
    }
}

/// What is drawn between two of a chunk's quads.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Nested {
    Chunk(Ix),
    Embedded(Ix),
    HostDraw(Ix),
}

#[derive(Clone, Debug)]
pub(super) enum Run {
    Quads(Range<u32>, TextureKey),
    Nested(Nested),
}

pub(super) struct Chunk {
    /// Its quads are measured from this widget's corner. It is the screen for a layer's chunk, and `NONE` if free.
    pub root: Ix,
    pub layer: Layer,
    pub buffer: BufferId,
    /// Changes whenever it is sequenced, and is never another chunk's.
    pub stamp: u32,
    pub nested: Vec<(u32, Nested)>,
    pub runs: Vec<Run>,
    /// The copy of its quads that the runs are in, if it is not drawn in the tree's order.
    pub reordered: Option<Box<Reordered>>,
    pub is_stale: bool,
    pub has_stale_runs: bool,
    /// How many quads removed widgets have left unused since it was sequenced.
    pub holes: u32,
    /// Widgets outside this were left out.
    pub window: Option<Rect>,
    /// The last list of draws that it was part of.
    pub listed: u32,
    /// The size and slant of a screen pixel that its meshes were painted for.
    pub pixel: PixelSize,
    /// Some mesh has had soft edges, whose width depends on `pixel`.
    pub has_slants: bool,
    /// Copies of its top and bottom, cut to the corners of a rounded clip around it.
    pub strips: Option<Box<Strips>>,
    /// What it keeps if its root is a group's.
    pub group: Option<Box<Group>>,
    /// Its root's own mesh has been painted since the group was listed.
    pub has_painted_root: bool,
    /// It is drawn into a picture, whose size depends on its quads.
    pub is_in_picture: bool,
}

impl Chunk {
    /// Its quads or runs have changed. Returns whether the draws depend on that.
    #[inline]
    pub(super) fn quads_changed(&mut self) -> bool {
        let Some(strips) = &mut self.strips else { return self.is_in_picture };
        strips.rounding = None;
        true
    }
}

impl Scene {
    /// Whether the widget has quads, or room for them, in a chunk.
    #[inline(always)]
    pub(super) fn holds(&self, ix: Ix) -> bool {
        let slot = &self.slots[ix];
        self.chunks.get(slot.chunk as usize).is_some_and(|chunk| chunk.stamp == slot.stamp)
    }

    /// Whether the widget has been drawn since it came to its place in the tree.
    pub(crate) fn has_drawn(&self, ix: Ix) -> bool {
        self.slots[ix].stamp != 0
    }

    pub(super) fn next_stamp(&mut self) -> u32 {
        self.last_stamp = self.last_stamp.checked_add(1).unwrap_or(1);
        self.last_stamp
    }

    /// Has all of a chunk painted again if its soft edges no longer suit the transform of its draws.
    pub(super) fn set_pixel_size(&mut self, index: ChunkIx, pixel: PixelSize) {
        let chunk = &mut self.chunks[index as usize];
        let before = std::mem::replace(&mut chunk.pixel, pixel);
        if before != pixel && (chunk.has_slants || pixel.is_slanted) {
            chunk.has_slants = false;
            chunk.is_stale = true;
            self.chunks[index as usize].stamp = self.next_stamp();
        }
    }

    pub(super) fn mark_layer_stale(&mut self, layer: usize) {
        self.wants_layers[layer] = true;
        self.draws_stale = true;
        if let Some(chunk) = self.layers[layer] {
            self.mark_stale(chunk);
        }
    }

    pub(super) fn mark_stale(&mut self, chunk: ChunkIx) {
        self.chunks[chunk as usize].is_stale = true;
        self.draws_stale = true;
    }
}

impl PaintCtx<'_> {
    pub(super) fn chunk_of_layer(&mut self, layer: Layer) -> ChunkIx {
        let chunk = self.scene.layers[layer as usize].unwrap_or_else(|| self.add_chunk(ROOT, layer));
        *self.scene.layers[layer as usize].insert(chunk)
    }

    pub(super) fn chunk_of_root(&mut self, root: Ix) -> ChunkIx {
        self.scene.by_root.get(&root).copied().unwrap_or_else(|| {
            let chunk = self.add_chunk(root, Layer::Hud);
            self.scene.by_root.insert(root, chunk);
            self.tree[root].flags |= Flags::CHUNK;
            chunk
        })
    }

    pub(super) fn add_chunk(&mut self, root: Ix, layer: Layer) -> ChunkIx {
        let buffer = self.assets.frame.add_buffer();
        let stamp = self.scene.next_stamp();
        let nested = Vec::new();
        let runs = Vec::new();
        let chunk = Chunk {
            root,
            layer,
            buffer,
            stamp,
            nested,
            runs,
            reordered: None,
            is_stale: true,
            has_stale_runs: true,
            holes: 0,
            window: None,
            listed: 0,
            pixel: PixelSize::PLAIN,
            has_slants: false,
            strips: None,
            group: None,
            has_painted_root: false,
            is_in_picture: false,
        };
        if let Some(index) = self.scene.free_chunks.pop() {
            self.scene.chunks[index as usize] = chunk;
            return index;
        }
        self.scene.chunks.push(chunk);
        self.assets.cache.atlas.uses.push(Vec::new());
        self.scene.chunks.len() as ChunkIx - 1
    }

    pub(super) fn drop_chunk_of(&mut self, root: Ix) {
        if let Some(chunk) = self.scene.by_root.get(&root).copied() {
            self.drop_chunk(chunk);
        }
    }

    pub(super) fn drop_chunk(&mut self, index: ChunkIx) {
        let stamp = self.scene.next_stamp();
        let chunk = &mut self.scene.chunks[index as usize];
        chunk.stamp = stamp;
        match std::mem::replace(&mut chunk.root, NONE) {
            NONE => return,
            ROOT => self.scene.layers[chunk.layer as usize] = None,
            root if self.scene.by_root.get(&root) == Some(&index) => {
                self.scene.by_root.remove(&root);
                self.tree[root].flags -= Flags::CHUNK;
            }
            // It held one of a group's stencils.
            _ => {}
        }
        self.assets.frame.remove_buffer(chunk.buffer);
        if let Some(reordered) = chunk.reordered.take() {
            self.assets.frame.remove_buffer(reordered.buffer);
        }
        if let Some(strips) = chunk.strips.take() {
            self.assets.frame.remove_buffer(strips.buffer);
        }
        if let Some(group) = chunk.group.take() {
            group.free(self.assets.frame);
        }
        self.assets.cache.atlas.uses[index as usize] = Vec::new();
        self.scene.free_chunks.push(index);
    }

    /// Groups a chunk's quads into draws, and writes into each tag the texture that its draw has.
    pub(super) fn find_runs(&mut self, index: ChunkIx) {
        let mut tags = std::mem::take(&mut self.assets.cache.atlas.uses[index as usize]);
        let chunk = &mut self.scene.chunks[index as usize];
        chunk.has_stale_runs = false;
        chunk.quads_changed();
        chunk.runs.clear();
        let mut start = 0;
        for (end, inner) in
            chunk.nested.iter().map(|(at, inner)| (*at, Some(*inner))).chain([(tags.len() as u32, None)])
        {
            while start < end {
                let rest = &mut tags[start as usize..end as usize];
                let (length, texture) = first_run(rest);
                let is_drawn = !rest[0].is_unused();
                let texture = if is_drawn && texture == TextureKey::NONE { self.assets.any_page() } else { texture };
                for tag in rest[..length].iter_mut() {
                    tag.texture = texture;
                }
                if is_drawn {
                    chunk.runs.push(Run::Quads(start..start + length as u32, texture));
                }
                start += length as u32;
            }
            chunk.runs.extend(inner.map(Run::Nested));
        }
        self.assets.cache.atlas.uses[index as usize] = tags;
    }
}

/// How many quads from the first can be one draw, and its texture unless they are all plain colours or unused.
fn first_run(tags: &[Tag]) -> (usize, TextureKey) {
    let count =
        |from: usize, fits: &dyn Fn(Tag) -> bool| from + tags[from..].iter().take_while(|tag| fits(**tag)).count();
    if tags[0].is_unused() {
        return (count(0, &Tag::is_unused), TextureKey::NONE);
    }
    let plain = count(0, &|tag| tag.is_unused() || tag.is_solid());
    let Some(texture) = tags.get(plain).map(|tag| tag.texture).filter(|texture| plain == 0 || texture.is_page()) else {
        return (plain, TextureKey::NONE);
    };
    let fits = |tag: &&Tag| if tag.is_solid() { texture.is_page() } else { tag.texture == texture || tag.is_unused() };
    (plain + tags[plain..].iter().take_while(fits).count(), texture)
}
