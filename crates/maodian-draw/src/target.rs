//! Textures that are drawn rather than written, and the passes that draw them.

use std::sync::{Arc, OnceLock};

use crate::frame::{insert, rgba_bytes};
use crate::texture::Texture;
use crate::{BufferId, Draw, Frame, TextureId, TextureRef, Tier};

/// What a texture has if it is a target.
#[derive(Clone, Debug, Default)]
pub(crate) struct Target {
    pub draws: Vec<Draw>,
    /// Its pixels, once a baseline back end has needed them.
    pub baked: OnceLock<Arc<[u8]>>,
}

/// Targets: for the UI, and for tests of back ends.
impl Frame {
    /// Adds a texture that a [pass](Self::add_pass) draws. [`remove_texture`](Self::remove_texture) destroys it.
    pub fn add_target(&mut self, size: [u32; 2]) -> TextureId {
        let mut texture = Texture::new(size.map(|side| side.max(1)), self.revision + 1);
        texture.target = Some(Box::default());
        TextureId(insert(&mut self.textures, texture))
    }

    /// Starts the list of passes anew. The targets keep their pictures.
    pub fn clear_passes(&mut self) {
        self.passes.clear();
    }

    /// Says that `target` holds `draws`, drawn over transparent black. They may sample the targets of earlier passes.
    ///
    /// A target is only drawn again when its draws, their buffers or the targets that they sample have changed. Of
    /// other textures, only one that consists of a single patch counts, since an atlas changes where nothing looks.
    pub fn add_pass(&mut self, id: TextureId, draws: &[Draw]) {
        let Some(Some(texture)) = self.textures.get_mut(id.0 as usize) else { return };
        let Some(target) = &mut texture.target else { return };
        if target.draws != draws {
            draws.clone_into(&mut target.draws);
            texture.changed = self.revision + 1;
        }
        self.passes.push(id);
    }

    /// Whether a buffer has been written since the frame was last published.
    pub fn is_written(&self, id: BufferId) -> bool {
        self.buffers
            .get(id.0 as usize)
            .and_then(Option::as_ref)
            .is_some_and(|buffer| buffer.changed_after(self.revision))
    }

    /// The memory that all targets take on a device, in bytes.
    pub fn target_bytes(&self) -> usize {
        let targets = self.textures.iter().flatten().filter(|texture| texture.target.is_some());
        targets.map(|texture| rgba_bytes(texture.size)).fold(0, usize::saturating_add)
    }

    /// How many targets changed in this frame.
    pub fn changed_targets(&self) -> usize {
        self.passes().filter(|(_, texture, _)| texture.changed == self.revision).count()
    }

    pub(crate) fn texture(&self, id: TextureId) -> Option<&Texture> {
        self.textures.get(id.0 as usize)?.as_ref()
    }

    /// The passes in the order that they are drawn.
    pub(crate) fn passes(&self) -> impl DoubleEndedIterator<Item = (TextureId, &Texture, &Target)> {
        self.passes.iter().filter_map(|id| {
            let texture = self.texture(*id)?;
            Some((*id, texture, texture.target.as_deref()?))
        })
    }

    /// Moves on the revision of each target whose sources have changed.
    pub(crate) fn outdate_targets(&mut self) {
        let next = self.revision + 1;
        for at in 0..self.passes.len() {
            let id = self.passes[at];
            let Some(Texture { changed, target: Some(target), .. }) = self.texture(id) else { continue };
            if *changed != next && !target.draws.iter().any(|draw| self.has_changed_after(draw, *changed)) {
                continue;
            }
            if let Some(Texture { changed, target: Some(target), .. }) = &mut self.textures[id.0 as usize] {
                *changed = next;
                target.baked.take();
            }
        }
    }

    fn has_changed_after(&self, draw: &Draw, seen: u64) -> bool {
        let buffer = self.buffers.get(draw.buffer.0 as usize).and_then(Option::as_ref);
        let texture = if let TextureRef::Own(id) = draw.texture { self.texture(id) } else { None };
        buffer.is_some_and(|buffer| buffer.changed_after(seen))
            || texture
                .is_some_and(|texture| texture.created > seen || texture.patches.len() <= 1 && texture.changed > seen)
    }

    /// Marks in `sampled`, by their numbers, the textures that a tier's draws sample. With `through_passes`, it also
    /// marks those that their passes sample in turn.
    pub(crate) fn find_sampled(&self, tier: Tier, through_passes: bool, sampled: &mut Vec<bool>) {
        sampled.clear();
        sampled.resize(self.textures.len(), false);
        let mark = |draw: &Draw, sampled: &mut [bool]| {
            if let TextureRef::Own(id) = draw.texture
                && let Some(is_sampled) = sampled.get_mut(id.0 as usize)
            {
                *is_sampled = true;
            }
        };
        for draw in self.draws().iter().filter(|draw| draw.is_for(tier)) {
            mark(draw, sampled);
        }
        for (id, _, target) in self.passes().rev().filter(|_| through_passes) {
            if sampled[id.0 as usize] {
                for draw in &target.draws {
                    mark(draw, sampled);
                }
            }
        }
    }
}
