//! Draws targets on the CPU, for back ends that can only upload textures.

use std::collections::HashMap;
use std::sync::Arc;

use crate::cpu::CpuDevice;
use crate::texture::Texture;
use crate::{Change, Draw, Frame, TextureId, TextureRef, Tier};

#[derive(Debug, Default)]
pub(crate) struct Baker {
    device: CpuDevice,
    /// For each texture on the device, the revisions that created it and that last changed it.
    held: HashMap<TextureId, (u64, u64)>,
    sampled: Vec<bool>,
    draws: Vec<Draw>,
}

impl Baker {
    /// Brings up to date all targets that the baseline's draws need, and only the textures that those sample.
    pub(crate) fn draw_passes(&mut self, frame: &Frame) {
        self.held.retain(|id, (created, _)| {
            let is_alive = frame.texture(*id).is_some_and(|texture| texture.created == *created);
            if !is_alive {
                self.device.apply(Change::DestroyTexture(*id));
            }
            is_alive
        });
        frame.find_sampled(Tier::Baseline, true, &mut self.sampled);
        for (id, texture, target) in frame.passes() {
            if !self.sampled[id.0 as usize] || self.hold(id, texture) == texture.changed {
                continue;
            }
            for draw in &target.draws {
                self.load(frame, draw.texture);
            }
            self.draws.clear();
            self.draws.extend(frame.validated(&target.draws, texture.size));
            self.device.draw_target(id, &self.draws, |draw| frame.quads(draw));
        }
    }

    /// A target's picture. `None` if it is too large to draw.
    pub(crate) fn pixels(&self, id: TextureId) -> Option<Arc<[u8]>> {
        Some(self.device.texture(TextureRef::Own(id))?.pixels.as_slice().into())
    }

    /// Makes sure that the device has the texture, and returns the revision that its copy had until now.
    fn hold(&mut self, id: TextureId, texture: &Texture) -> u64 {
        let before = self.held.insert(id, (texture.created, texture.changed));
        if before.is_none() {
            self.device.apply(Change::CreateTexture { id, size: texture.size });
        }
        before.map_or(0, |(_, changed)| changed)
    }

    fn load(&mut self, frame: &Frame, name: TextureRef) {
        let TextureRef::Own(id) = name else { return };
        let Some(texture) = frame.texture(id).filter(|texture| texture.target.is_none()) else { return };
        let seen = self.hold(id, texture);
        for patch in texture.patches_after(seen) {
            self.device.apply(patch.as_change(id));
        }
    }
}
