use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use crate::buffer::Buffer;
use crate::texture::{Patch, Texture};
use crate::{BufferId, Draw, MAX_QUADS_PER_DRAW, PatchId, Quad, TextureId, Tier};

/// Everything needed to draw a UI.
///
/// To draw on another thread, keep spare frames and [`catch_up`](Self::catch_up) one with the UI's before sending it.
#[derive(Debug)]
pub struct Frame {
    /// Identifies the UI that wrote this frame.
    pub(crate) source: u64,
    pub(crate) revision: u64,
    pub(crate) textures: Vec<Option<Texture>>,
    pub(crate) buffers: Vec<Option<Buffer>>,
    /// The targets, in the order that they are drawn.
    pub(crate) passes: Vec<TextureId>,
    size: [u32; 2],
    draws: Vec<Draw>,
    uploaded_bytes: usize,
}

impl Default for Frame {
    fn default() -> Self {
        Self::new()
    }
}

/// Reading: for back ends.
impl Frame {
    /// The target's width and height in device pixels.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// The draws of both tiers, back to front.
    pub fn draws(&self) -> &[Draw] {
        &self.draws
    }

    /// The baseline tier's draws, made safe to give a device whatever was written: scissors are cut to the frame, long
    /// draws are split, and a draw with no pixels or with quads outside its buffer is left out.
    pub fn valid_draws(&self) -> impl Iterator<Item = Draw> + '_ {
        self.validated(&self.draws, self.size).filter(|draw| draw.is_for(Tier::Baseline))
    }

    pub(crate) fn validated<'a>(&'a self, draws: &'a [Draw], size: [u32; 2]) -> impl Iterator<Item = Draw> + 'a {
        draws.iter().flat_map(move |draw| {
            let [x, y, width, height] = draw.scissor;
            let width = width.min(size[0].saturating_sub(x));
            let height = height.min(size[1].saturating_sub(y));
            let end = if width == 0 || height == 0 || self.quads(draw).is_empty() { 0 } else { draw.quads.end };
            (draw.quads.start..end).step_by(MAX_QUADS_PER_DRAW as usize).map(move |start| Draw {
                quads: start..end.min(start.saturating_add(MAX_QUADS_PER_DRAW)),
                scissor: [x, y, width, height],
                ..draw.clone()
            })
        })
    }

    /// The quads of one draw, for a back end that keeps no buffers of its own.
    pub fn quads(&self, draw: &Draw) -> &[Quad] {
        self.buffer(draw.buffer).get(draw.quads.start as usize..draw.quads.end as usize).unwrap_or_default()
    }

    /// All of a buffer's quads.
    pub fn buffer(&self, id: BufferId) -> &[Quad] {
        self.buffers.get(id.0 as usize).and_then(Option::as_ref).map_or(&[], |buffer| &buffer.quads)
    }

    /// How many bytes a back end must upload for this frame, if it drew the previous one.
    pub fn uploaded_bytes(&self) -> usize {
        self.uploaded_bytes
    }

    /// The live textures but for targets, each with its size.
    pub fn textures(&self) -> impl Iterator<Item = (TextureId, [u32; 2])> + '_ {
        (0..).zip(&self.textures).filter_map(|(id, texture)| {
            Some((TextureId(id), texture.as_ref().filter(|texture| texture.target.is_none())?.size))
        })
    }

    /// The memory that those textures take on a device, in bytes.
    pub fn texture_bytes(&self) -> usize {
        self.textures().map(|(_, size)| rgba_bytes(size)).fold(0, usize::saturating_add)
    }

    /// Makes this frame a copy of `source`, copying only what changed since it last was. `source` must be
    /// published, and a copy is only for reading.
    pub fn catch_up(&mut self, source: &Self) {
        let related = self.source == source.source && self.revision <= source.revision;
        let seen = if related { self.revision } else { 0 };
        self.textures.resize(source.textures.len(), None);
        for (ours, theirs) in self.textures.iter_mut().zip(&source.textures) {
            if theirs.as_ref().is_none_or(|texture| texture.changed > seen) {
                ours.clone_from(theirs);
            }
        }
        self.buffers.resize(source.buffers.len(), None);
        for (ours, theirs) in self.buffers.iter_mut().zip(&source.buffers) {
            match (ours.as_mut(), theirs) {
                (Some(ours), Some(theirs)) => ours.catch_up(theirs, seen),
                _ => ours.clone_from(theirs),
            }
        }
        self.draws.clone_from(&source.draws);
        self.passes.clone_from(&source.passes);
        self.source = source.source;
        self.revision = source.revision;
        self.size = source.size;
        self.uploaded_bytes = source.uploaded_bytes;
    }
}

/// Writing: for the UI, and for tests of back ends.
impl Frame {
    /// An empty frame.
    pub fn new() -> Self {
        static SOURCES: AtomicU64 = AtomicU64::new(1);
        Self {
            source: SOURCES.fetch_add(1, Ordering::Relaxed),
            revision: 0,
            textures: Vec::new(),
            buffers: Vec::new(),
            passes: Vec::new(),
            size: [0, 0],
            draws: Vec::new(),
            uploaded_bytes: 0,
        }
    }

    /// Sets the target's size in device pixels.
    pub fn set_size(&mut self, size: [u32; 2]) {
        self.size = size;
    }

    /// The draws, to rewrite.
    pub fn draws_mut(&mut self) -> &mut Vec<Draw> {
        &mut self.draws
    }

    /// Adds a texture, of at least one pixel a side. Pixels that no patch covers are undefined.
    pub fn add_texture(&mut self, size: [u32; 2]) -> TextureId {
        TextureId(insert(&mut self.textures, Texture::new(size.map(|side| side.max(1)), self.revision + 1)))
    }

    /// Destroys a texture.
    pub fn remove_texture(&mut self, id: TextureId) {
        let removed = self.textures.get_mut(id.0 as usize).and_then(Option::take);
        if removed.is_some_and(|texture| texture.target.is_some()) {
            self.passes.retain(|target| *target != id);
        }
    }

    /// Writes premultiplied RGBA rows into a texture. Live patches must not overlap.
    /// Returns `None`, and writes nothing, if the pixels don't match `size` or don't fit.
    pub fn add_patch(&mut self, id: TextureId, origin: [u32; 2], size: [u32; 2], pixels: Arc<[u8]>) -> Option<PatchId> {
        let texture = self.textures.get_mut(id.0 as usize)?.as_mut()?;
        let fits = (0..2).all(|axis| (1..=texture.size[axis].saturating_sub(origin[axis])).contains(&size[axis]));
        if !fits || texture.target.is_some() || pixels.len() != rgba_bytes(size) {
            return None;
        }
        Some(texture.add(Patch { origin, size, pixels, start: 0, written: self.revision + 1 }))
    }

    /// As [`add_patch`](Self::add_patch), with some rows of `pixels`, which are those of the whole texture.
    pub fn add_rows(&mut self, id: TextureId, rows: Range<u32>, pixels: Arc<[u8]>) -> Option<PatchId> {
        let texture = self.textures.get_mut(id.0 as usize)?.as_mut()?;
        let [width, height] = texture.size;
        if rows.is_empty() || rows.end > height || texture.target.is_some() || pixels.len() != rgba_bytes(texture.size)
        {
            return None;
        }
        let start = rgba_bytes([width, rows.start]);
        let size = [width, rows.end - rows.start];
        Some(texture.add(Patch { origin: [0, rows.start], size, pixels, start, written: self.revision + 1 }))
    }

    /// Forgets a texture's one patch, if that covers all of it. Returns whether it did.
    pub fn remove_whole_patch(&mut self, id: TextureId) -> bool {
        let Some(Some(texture)) = self.textures.get_mut(id.0 as usize) else { return false };
        let is_whole = matches!(&texture.patches[..], [Some(patch)] if patch.size == texture.size);
        if is_whole {
            texture.remove(PatchId(0), self.revision + 1);
        }
        is_whole
    }

    /// Forgets a patch, so that its place can be written again.
    pub fn remove_patch(&mut self, id: TextureId, patch: PatchId) {
        if let Some(Some(texture)) = self.textures.get_mut(id.0 as usize) {
            texture.remove(patch, self.revision + 1);
        }
    }

    /// Moves a patch to `origin` of another texture, without copying its pixels, and returns its new id.
    pub fn move_patch(&mut self, from: TextureId, patch: PatchId, to: TextureId, origin: [u32; 2]) -> Option<PatchId> {
        let moved = self.textures.get(from.0 as usize)?.as_ref()?.patches.get(patch.0 as usize)?.clone()?;
        self.remove_patch(from, patch);
        let is_a_part = moved.bytes().len() < moved.pixels.len();
        self.add_patch(to, origin, moved.size, if is_a_part { moved.bytes().into() } else { moved.pixels })
    }

    /// Adds an empty vertex buffer.
    pub fn add_buffer(&mut self) -> BufferId {
        let mut buffer = Buffer::default();
        buffer.replaced(self.revision + 1);
        BufferId(insert(&mut self.buffers, buffer))
    }

    /// Destroys a vertex buffer.
    pub fn remove_buffer(&mut self, id: BufferId) {
        if let Some(slot) = self.buffers.get_mut(id.0 as usize) {
            *slot = None;
        }
    }

    /// Replaces a buffer's whole content with `quads`, which receives the old content.
    pub fn swap_quads(&mut self, id: BufferId, quads: &mut Vec<Quad>) {
        if let Some(Some(buffer)) = self.buffers.get_mut(id.0 as usize) {
            std::mem::swap(&mut buffer.quads, quads);
            buffer.replaced(self.revision + 1);
        }
    }

    /// Part of a buffer, to patch in place. Empty if the range is not inside it.
    #[inline]
    pub fn quads_mut(&mut self, id: BufferId, range: Range<u32>) -> &mut [Quad] {
        match self.buffers.get_mut(id.0 as usize) {
            Some(Some(buffer)) if range.start < range.end && range.end as usize <= buffer.quads.len() => {
                buffer.written(range.clone());
                &mut buffer.quads[range.start as usize..range.end as usize]
            }
            _ => &mut [],
        }
    }

    /// Overwrites the quads of `to` from `first_quad` with a range of another buffer's, if both are inside their buffers.
    pub fn copy_quads(&mut self, from: BufferId, range: Range<u32>, to: BufferId, first_quad: u32) {
        let Ok([Some(from), Some(to)]) = self.buffers.get_disjoint_mut([from.0 as usize, to.0 as usize]) else {
            return;
        };
        let place = first_quad..first_quad.saturating_add(range.len() as u32);
        if let Some(source) = from.quads.get(range.start as usize..range.end as usize)
            && let Some(target) = to.quads.get_mut(place.start as usize..place.end as usize)
        {
            target.copy_from_slice(source);
            to.written(place);
        }
    }

    /// Keeps a buffer that no draw uses from being uploaded, or has it uploaded again.
    pub fn withhold_buffer(&mut self, id: BufferId, is_withheld: bool) {
        if let Some(Some(buffer)) = self.buffers.get_mut(id.0 as usize)
            && std::mem::replace(&mut buffer.is_withheld, is_withheld) != is_withheld
        {
            buffer.replaced(self.revision + 1);
        }
    }

    /// Ends a round of writing. Call it before a back end reads the frame.
    pub fn publish(&mut self) {
        let patches = self.textures.iter().flatten().flat_map(|texture| texture.patches_after(self.revision));
        self.uploaded_bytes = patches.map(|patch| patch.bytes().len()).sum();
        for buffer in self.buffers.iter_mut().flatten() {
            buffer.publish(self.revision + 1);
            self.uploaded_bytes += buffer.quads_after(self.revision) * size_of::<Quad>();
        }
        self.outdate_targets();
        self.revision += 1;
    }
}

pub(crate) fn rgba_bytes([width, height]: [u32; 2]) -> usize {
    (width as usize).saturating_mul(height as usize).saturating_mul(4)
}

pub(crate) fn insert<T>(slots: &mut Vec<Option<T>>, value: T) -> u32 {
    let index = slots.iter().position(Option::is_none).unwrap_or_else(|| {
        slots.push(None);
        slots.len() - 1
    });
    slots[index] = Some(value);
    index as u32
}
