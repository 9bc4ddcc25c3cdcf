//! Direct3D 9 and 9Ex, with the fixed-function pipeline.

#[cfg(feature = "headless")]
pub mod headless;
mod resources;
mod state;

use std::ffi::c_void;

use maodian_draw::{Draw, Frame, TextureRef, Tracker};
use windows::Win32::Graphics::Direct3D9::*;

use self::resources::{FixedVertex, Resources, bgra};
use crate::Error;
use crate::com::{add_reference, failed_to, rect};

/// The Direct3D 9 back end.
pub struct D3d9Renderer {
    resources: Resources,
    tracker: Tracker,
}

impl D3d9Renderer {
    /// A renderer that holds a reference to `device`.
    ///
    /// # Safety
    /// `device` must be null or a live `IDirect3DDevice9`, which no other thread uses during the renderer's calls.
    pub unsafe fn new(device: *mut c_void) -> Result<Self, Error> {
        // SAFETY: the caller vouches for the pointer.
        let resources = unsafe { add_reference(device) }.and_then(Resources::new);
        Ok(Self {
            resources: resources.map_err(failed_to("use the pointer as an IDirect3DDevice9"))?,
            tracker: Tracker::new(),
        })
    }

    /// Registers the texture to use for [`TextureRef::Host`] with this `id`, and holds a reference to it.
    ///
    /// # Safety
    /// `texture` must be null or a live `IDirect3DTexture9` of the renderer's device.
    pub unsafe fn set_host_texture(&mut self, id: u64, texture: *mut c_void) -> Result<(), Error> {
        // SAFETY: the caller vouches for the pointer.
        let texture =
            unsafe { add_reference(texture) }.map_err(failed_to("use the pointer as an IDirect3DTexture9"))?;
        self.resources.textures.insert(TextureRef::Host(id), texture);
        Ok(())
    }

    /// Releases a host texture; draws that use it are skipped.
    pub fn remove_host_texture(&mut self, id: u64) {
        self.resources.textures.remove(&TextureRef::Host(id));
    }

    /// Releases every texture and buffer, so that `IDirect3DDevice9::Reset` can succeed. The next
    /// [`render`](Self::render) uploads the whole frame again, and the game must register its host textures again.
    pub fn before_reset(&mut self) {
        self.resources.release();
        self.tracker = Tracker::new();
    }

    /// Draws `frame` over the render target, from its top left, and restores the state that it changed. Call it between
    /// `BeginScene` and `EndScene`. If the device refuses a texture, the rest is still drawn.
    pub fn render(&mut self, frame: &Frame) -> Result<(), Error> {
        let synced = self.tracker.try_sync(frame, |change| self.resources.apply(change));
        if frame.valid_draws().next().is_some() {
            self.draw_all(frame).map_err(failed_to("draw with Direct3D 9"))?;
        }
        synced
    }

    fn draw_all(&mut self, frame: &Frame) -> windows::core::Result<()> {
        let indices = self.resources.indices()?;
        self.resources.rewrite_buffers()?;
        let game_state = state::Saved::capture(&self.resources.device)?;
        let drawn = state::apply(&self.resources.device, frame.size(), &indices)
            .and_then(|()| frame.valid_draws().try_for_each(|draw| self.draw(&draw, frame.size())));
        drawn.and(game_state.restore(&self.resources.device))
    }

    fn draw(&self, draw: &Draw, size: [u32; 2]) -> windows::core::Result<()> {
        let Resources { device, textures, buffers, .. } = &self.resources;
        let (Some(texture), Some(buffer)) = (textures.get(&draw.texture), buffers.get(&draw.buffer)) else {
            return Ok(());
        };
        let quads = draw.quads.len() as u32;
        // SAFETY: the arguments outlive their calls, and a valid draw stays inside its buffer and the indices.
        unsafe {
            device.SetTransform(D3DTS_PROJECTION, &state::projection(draw, size))?;
            device.SetRenderState(D3DRS_TEXTUREFACTOR, u32::from_le_bytes(bgra(draw.tint)))?;
            device.SetScissorRect(&rect(draw.scissor))?;
            device.SetTexture(0, texture)?;
            device.SetStreamSource(0, &buffer.object, 0, size_of::<FixedVertex>() as u32)?;
            device.DrawIndexedPrimitive(D3DPT_TRIANGLELIST, draw.quads.start as i32 * 4, 0, quads * 4, 0, quads * 2)
        }
    }
}
