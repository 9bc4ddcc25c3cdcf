//! Direct3D 11, from feature level 10.

mod compressed;
#[cfg(feature = "headless")]
pub mod headless;
mod pipeline;
mod resources;
mod screen;
mod state;

use std::ffi::c_void;

use maodian_draw::{
    BlockFormat, Draw, Frame, HostDraw, Output, Pass, Planner, SCENE, SCREEN_COPY, Shading, TextureRef, Vertex,
};
use windows::Win32::Graphics::Direct3D11::*;

use self::pipeline::Pipeline;
use self::resources::{Buffer, Resources};
use self::screen::{Screen, ScreenCopy};
use self::state::State;
use crate::Error;
use crate::com::{add_reference, failed_to, rect};

/// A draw's clip rows, tint and parameters. They go in a vertex buffer, since a constant buffer's offset could not be restored.
type Instance = [f32; 26];

/// The Direct3D 11 back end. After a removed device, make another with the new one; it uploads the whole frame again.
pub struct D3d11Renderer {
    pipeline: Pipeline,
    resources: Resources,
    planner: Planner,
    /// What `instance_buffer` holds.
    instances: Vec<Instance>,
    instance_buffer: Option<Buffer>,
    copies_scene: bool,
    screen_copy: Option<ScreenCopy>,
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
        let planner = Planner::with_formats(BlockFormat::all().filter(|format| resources.has_format(*format)));
        Ok(Self {
            pipeline,
            resources,
            planner,
            instances: Vec::new(),
            instance_buffer: None,
            copies_scene: false,
            screen_copy: None,
        })
    }

    /// Registers the texture to use for [`TextureRef::Host`] with this `id`, and holds a reference to it. The view
    /// should not decode sRGB.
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

    /// Lets a `backdrop` see what is in the render target, by copying that in each frame that has one. A multisampled
    /// target can't be copied.
    pub fn set_copies_scene(&mut self, copies: bool) {
        self.copies_scene = copies;
    }

    /// Gives `material="host:NAME"` its shader. `body` is HLSL, for a function that has `float2 place`,
    /// `float4 values`, `float4 color` and `float4 picture(float2)`, and returns a premultiplied `float4`.
    pub fn set_material(&mut self, name: &str, body: &str) -> Result<(), Error> {
        self.planner.redraw_targets();
        self.pipeline.set_material(&self.resources.device, name, body).map_err(failed_to("compile the material"))
    }

    /// Draws `frame` over the bound render target, from its top left, and restores the state that it changed. An sRGB or
    /// floating-point view is given linear light. If the device refuses a texture, the rest is still drawn.
    pub fn render(&mut self, frame: &Frame) -> Result<(), Error> {
        self.render_with(frame, |_, _| {})
    }

    /// As [`render`](Self::render), and calls `host` at each widget that has `host-draw`, with the game's own state.
    /// It must leave the same render target bound.
    pub fn render_with(&mut self, frame: &Frame, mut host: impl FnMut(&HostDraw, &Draw)) -> Result<(), Error> {
        // SAFETY: the call has no arguments.
        unsafe { self.resources.device.GetDeviceRemovedReason() }.map_err(failed_to("draw with a removed device"))?;
        let screen = Screen::bound(&self.resources.context, frame.size());
        let screen = screen.ok_or_else(|| Error::new("draw", "no render target is bound"))?;
        let output = screen.output();
        let synced = self.planner.sync(frame, output, |update| self.resources.update(update));
        self.upload_instances().map_err(failed_to("make a buffer"))?;
        let copied = self.copy_screen(&screen, output);

        let context = self.resources.context.clone();
        let mut game_state = State::current(&context);
        let mut drawn = Ok(());
        let has_targets = self.planner.passes().len() > 1;
        for index in 0..self.planner.passes().len() {
            let pass = self.planner.passes()[index].clone();
            // This also unbinds the last texture, which may be this pass's target.
            self.pipeline.state(pass.size).apply(&context);
            match pass.target.map(|id| self.resources.targets.get(&id)) {
                // SAFETY: the target is this device's.
                Some(Some(target)) => unsafe {
                    context.OMSetRenderTargets(Some(&[Some(target.clone())]), None);
                    context.ClearRenderTargetView(target, &[0.0; 4]);
                },
                Some(None) => continue,
                None if has_targets => screen.bind(&context),
                None => {}
            }
            for instance in pass.draws {
                let draw = self.planner.draws()[instance].clone();
                if let Shading::Host(place) = &draw.shading {
                    game_state.apply(&context);
                    host(place, &draw);
                    game_state = State::current(&context);
                    self.pipeline.state(pass.size).apply(&context);
                } else {
                    drawn = drawn.and(self.draw(
                        instance as u32,
                        &draw,
                        pass.target.is_none() && output != Output::Encoded,
                    ));
                }
            }
        }
        game_state.apply(&context);
        synced.and(copied).and(drawn.map_err(failed_to("make a shader")))
    }

    fn copy_screen(&mut self, screen: &Screen, output: Output) -> Result<(), Error> {
        let is_scene = self.copies_scene && self.planner.samples_scene();
        if !is_scene && output != Output::LinearWithCopy {
            return Ok(());
        }
        if let Some(copy) = screen.copy(&self.resources, &mut self.screen_copy)? {
            if is_scene {
                self.resources.textures.insert(TextureRef::Host(SCENE), copy.clone());
            }
            self.resources.textures.insert(TextureRef::Host(SCREEN_COPY), copy);
        }
        Ok(())
    }

    fn upload_instances(&mut self) -> windows::core::Result<()> {
        let planner = &self.planner;
        let instances = || {
            let of_pass = |pass: &Pass| planner.draws()[pass.draws.clone()].iter().zip(std::iter::repeat(pass.size));
            planner.passes().iter().flat_map(of_pass).map(|(draw, size)| draw.full_instance(size))
        };
        if self.instance_buffer.is_none() || !instances().eq(self.instances.iter().copied()) {
            self.instances.clear();
            self.instances.extend(instances());
            let old = self.instance_buffer.take();
            self.instance_buffer = Some(self.resources.fill_buffer(old, &self.instances, D3D11_BIND_VERTEX_BUFFER)?);
        }
        Ok(())
    }

    fn draw(&mut self, instance: u32, draw: &Draw, is_linear: bool) -> windows::core::Result<()> {
        let Resources { device, context, textures, buffers, .. } = &self.resources;
        let (Some(texture), Some(vertices)) = (textures.get(&draw.texture), buffers.get(&draw.buffer)) else {
            return Ok(());
        };
        let (shader, blend) = self.pipeline.choose(device, draw, is_linear)?;
        let buffers = [Some(vertices), self.instance_buffer.as_ref()].map(|buffer| Some(buffer?.object.clone()));
        let strides = [size_of::<Vertex>() as u32, size_of::<Instance>() as u32];
        let offsets = [0; 2];
        // SAFETY: each array has two entries, and a valid draw stays inside its buffer and the indices.
        unsafe {
            context.PSSetShader(&shader, None);
            context.OMSetBlendState(&blend, None, u32::MAX);
            context.RSSetScissorRects(Some(&[rect(draw.scissor)]));
            context.PSSetShaderResources(0, Some(&[Some(texture.clone())]));
            context.IASetVertexBuffers(0, 2, Some(buffers.as_ptr()), Some(strides.as_ptr()), Some(offsets.as_ptr()));
            context.DrawIndexedInstanced(draw.quads.len() as u32 * 6, 1, 0, draw.quads.start as i32 * 4, instance);
        }
        Ok(())
    }
}
