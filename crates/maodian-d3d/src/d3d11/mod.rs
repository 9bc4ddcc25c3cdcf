//! Direct3D 11, from feature level 10.

#[cfg(feature = "headless")]
pub mod headless;
mod pipeline;
mod resources;
mod state;

use std::ffi::c_void;

use maodian_draw::{Draw, Frame, TextureRef, Tracker, Vertex};
use windows::Win32::Graphics::Direct3D11::*;
use windows::Win32::Graphics::Dxgi::Common::*;

use self::pipeline::Pipeline;
use self::resources::{Buffer, Resources};
use crate::Error;
use crate::com::{add_reference, failed_to, rect};

/// A draw's clip rows and tint. They go in a vertex buffer, since a constant buffer's offset could not be restored.
type Instance = [f32; 10];

/// The Direct3D 11 back end. After a removed device, make another with the new one; it uploads the whole frame again.
pub struct D3d11Renderer {
    pipeline: Pipeline,
    resources: Resources,
    tracker: Tracker,
    /// What `instance_buffer` holds.
    instances: Vec<Instance>,
    instance_buffer: Option<Buffer>,
}

impl D3d11Renderer {
    /// A renderer that holds a reference to `device`, and draws with its immediate context.
    ///
    /// # Safety
    /// `device` must be null or a live `ID3D11Device`. No other thread may use its context during [`render`](Self::render).
    pub unsafe fn new(device: *mut c_void) -> Result<Self, Error> {
        // SAFETY: the caller vouches for the pointer.
        let device = unsafe { add_reference(device) }.map_err(failed_to("use the pointer as an ID3D11Device"))?;
        let resources = Resources::new(device).map_err(failed_to("get the immediate context"))?;
        let pipeline = Pipeline::new(&resources).map_err(failed_to("set up Direct3D 11, from feature level 10"))?;
        Ok(Self { pipeline, resources, tracker: Tracker::new(), instances: Vec::new(), instance_buffer: None })
    }

    /// Registers the texture to use for [`TextureRef::Host`] with this `id`, and holds a reference to it. The view
    /// should not
    /// decode sRGB.
    ///
    /// # Safety
    /// `view` must be null or a live `ID3D11ShaderResourceView` of a 2D texture on the renderer's device.
    pub unsafe fn set_host_texture(&mut self, id: u64, view: *mut c_void) -> Result<(), Error> {
        // SAFETY: the caller vouches for the pointer.
        let view =
            unsafe { add_reference(view) }.map_err(failed_to("use the pointer as an ID3D11ShaderResourceView"))?;
        self.resources.textures.insert(TextureRef::Host(id), view);
        Ok(())
    }

    /// Releases a host texture; draws that use it are skipped.
    pub fn remove_host_texture(&mut self, id: u64) {
        self.resources.textures.remove(&TextureRef::Host(id));
    }

    /// Draws `frame` over the bound render target, from its top left, and restores the state that it changed. An sRGB or
    /// floating-point view is given linear light. If the device refuses a texture, the rest is still drawn.
    pub fn render(&mut self, frame: &Frame) -> Result<(), Error> {
        // SAFETY: the call has no arguments.
        unsafe { self.resources.device.GetDeviceRemovedReason() }.map_err(failed_to("draw with a removed device"))?;
        let linear = self.target_is_linear().ok_or_else(|| Error::new("draw", "no render target is bound"))?;
        let synced = self.tracker.try_sync(frame, |change| self.resources.apply(change));
        self.upload_instances(frame).map_err(failed_to("make a buffer"))?;

        let game_state = state::State::current(&self.resources.context);
        self.pipeline.state(frame.size(), linear).apply(&self.resources.context);
        for (instance, draw) in (0..).zip(frame.valid_draws()) {
            self.draw(instance, &draw);
        }
        game_state.apply(&self.resources.context);
        synced
    }

    fn target_is_linear(&self) -> Option<bool> {
        let mut views = [None];
        let mut description = D3D11_RENDER_TARGET_VIEW_DESC::default();
        // SAFETY: both calls write to locals.
        unsafe {
            self.resources.context.OMGetRenderTargets(Some(&mut views), None);
            views[0].as_ref()?.GetDesc(&mut description);
        }
        Some(matches!(
            description.Format,
            DXGI_FORMAT_R8G8B8A8_UNORM_SRGB
                | DXGI_FORMAT_B8G8R8A8_UNORM_SRGB
                | DXGI_FORMAT_B8G8R8X8_UNORM_SRGB
                | DXGI_FORMAT_R11G11B10_FLOAT
                | DXGI_FORMAT_R16G16B16A16_FLOAT
                | DXGI_FORMAT_R32G32B32A32_FLOAT
        ))
    }

    fn upload_instances(&mut self, frame: &Frame) -> windows::core::Result<()> {
        let instances = || frame.valid_draws().map(|draw| draw.instance(frame.size()));
        if self.instance_buffer.is_none() || !instances().eq(self.instances.iter().copied()) {
            self.instances.clear();
            self.instances.extend(instances());
            let old = self.instance_buffer.take();
            self.instance_buffer = Some(self.resources.fill_buffer(old, &self.instances, D3D11_BIND_VERTEX_BUFFER)?);
        }
        Ok(())
    }

    fn draw(&self, instance: u32, draw: &Draw) {
        let Resources { context, textures, buffers, .. } = &self.resources;
        let (Some(texture), Some(vertices)) = (textures.get(&draw.texture), buffers.get(&draw.buffer)) else { return };
        let buffers = [Some(vertices), self.instance_buffer.as_ref()].map(|buffer| Some(buffer?.object.clone()));
        let strides = [size_of::<Vertex>() as u32, size_of::<Instance>() as u32];
        let offsets = [0; 2];
        // SAFETY: each array has two entries, and a valid draw stays inside its buffer and the indices.
        unsafe {
            context.RSSetScissorRects(Some(&[rect(draw.scissor)]));
            context.PSSetShaderResources(0, Some(&[Some(texture.clone())]));
            context.IASetVertexBuffers(0, 2, Some(buffers.as_ptr()), Some(strides.as_ptr()), Some(offsets.as_ptr()));
            context.DrawIndexedInstanced(draw.quads.len() as u32 * 6, 1, 0, draw.quads.start as i32 * 4, instance);
        }
    }
}
