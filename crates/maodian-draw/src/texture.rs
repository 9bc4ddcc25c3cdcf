use std::sync::Arc;

use crate::target::Target;
use crate::{Change, CompressedImage};

/// Names a texture. Numbers are small and are used again after a texture is destroyed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TextureId(pub u32);

/// Names a rectangle of pixels in one texture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PatchId(pub(crate) u32);

/// A texture is kept as the rectangles written to it, so a mostly empty atlas page costs little memory, and every
/// upload has tight rows, as OpenGL ES 2 requires.
#[derive(Clone, Debug)]
pub(crate) struct Texture {
    pub size: [u32; 2],
    pub created: u64,
    pub changed: u64,
    pub patches: Vec<Option<Patch>>,
    pub free_patches: Vec<u32>,
    /// If it is drawn, and so has no patches.
    pub target: Option<Box<Target>>,
    /// What its one patch holds, in a form that some devices take in its place.
    pub compressed: Option<CompressedImage>,
}

#[derive(Clone, Debug)]
pub(crate) struct Patch {
    pub origin: [u32; 2],
    pub size: [u32; 2],
    /// It uses the bytes from `start`, as many as its size takes.
    pub pixels: Arc<[u8]>,
    pub start: usize,
    pub written: u64,
}

impl Patch {
    pub(crate) fn as_change(&self, id: TextureId) -> Change<'_> {
        Change::WriteTexture { id, origin: self.origin, size: self.size, pixels: self.bytes() }
    }

    pub(crate) fn bytes(&self) -> &[u8] {
        &self.pixels[self.start..][..self.size[0] as usize * self.size[1] as usize * 4]
    }
}

impl Texture {
    pub(crate) fn new(size: [u32; 2], revision: u64) -> Self {
        Self {
            size,
            created: revision,
            changed: revision,
            patches: Vec::new(),
            free_patches: Vec::new(),
            target: None,
            compressed: None,
        }
    }

    /// The patches that a copy made at `seen` lacks.
    pub(crate) fn patches_after(&self, seen: u64) -> impl Iterator<Item = &Patch> {
        let candidates = if self.changed > seen { self.patches.as_slice() } else { &[] };
        candidates.iter().flatten().filter(move |patch| patch.written > seen)
    }

    pub(crate) fn add(&mut self, patch: Patch) -> PatchId {
        self.changed = patch.written;
        let index = self.free_patches.pop().unwrap_or_else(|| {
            self.patches.push(None);
            self.patches.len() as u32 - 1
        });
        self.patches[index as usize] = Some(patch);
        PatchId(index)
    }

    pub(crate) fn remove(&mut self, id: PatchId, revision: u64) {
        if self.patches.get_mut(id.0 as usize).and_then(Option::take).is_some() {
            self.free_patches.push(id.0);
            self.changed = revision;
        }
    }
}
