//! Draws with no window, on a device of its own. wgpu's environment variables, such as `WGPU_BACKEND`, choose it.

use maodian_draw::Frame;
use maodian_soft::{Canvas, Offscreen};
use pollster::block_on;
use wgpu::{BufferUsages, TextureFormat, TextureUsages};

use crate::resources::SAMPLED;
use crate::{Error, Target, WgpuRenderer};

/// Draws one frame and reads it back.
pub fn render(frame: &Frame) -> Result<Canvas, Error> {
    Headless::new()?.capture(frame)
}

/// A [`WgpuRenderer`] with its own device, held to WebGL 2's limits in all but the size of textures.
pub struct Headless {
    renderer: WgpuRenderer,
    format: TextureFormat,
}

impl Headless {
    /// Opens a device.
    pub fn new() -> Result<Self, Error> {
        Self::open(TextureFormat::Rgba8Unorm)
    }

    /// Opens a device, to draw into an sRGB texture.
    pub fn with_srgb_target() -> Result<Self, Error> {
        Self::open(TextureFormat::Rgba8UnormSrgb)
    }

    fn open(format: TextureFormat) -> Result<Self, Error> {
        if wgpu::Instance::enabled_backend_features().is_empty() {
            return Err(Error::new("find a GPU", "this build of wgpu has no graphics API for this system"));
        }
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        let adapter = block_on(instance.request_adapter(&Default::default()))
            .map_err(|cause| Error::new("find a GPU (on Debian, mesa-vulkan-drivers has a software one)", cause))?;
        let required_limits = wgpu::Limits::downlevel_webgl2_defaults().using_resolution(adapter.limits());
        let required_features = adapter.features() & crate::COMPRESSION_FEATURES;
        let (device, queue) = block_on(adapter.request_device(&wgpu::DeviceDescriptor {
            required_features,
            required_limits,
            ..Default::default()
        }))
        .map_err(|cause| Error::new("open the GPU", cause))?;
        let renderer = catching(&device, || Ok(WgpuRenderer::new(&device, &queue, Target::new(format))))?;
        Ok(Self { renderer, format })
    }

    /// The device and queue inside.
    pub fn device(&self) -> (wgpu::Device, wgpu::Queue) {
        (self.renderer.resources.device.clone(), self.renderer.resources.queue.clone())
    }

    /// The renderer inside.
    pub fn renderer(&mut self) -> &mut WgpuRenderer {
        &mut self.renderer
    }

    /// Like [`capture`](Offscreen::capture), but `draw` does the drawing, into a transparent texture.
    pub fn capture_with(
        &mut self,
        size: [u32; 2],
        draw: impl FnOnce(&mut WgpuRenderer, &mut wgpu::CommandEncoder, &wgpu::TextureView) -> Result<(), Error>,
    ) -> Result<Canvas, Error> {
        if size.contains(&0) {
            return Ok(Canvas::new(size[0], size[1]));
        }
        let (device, queue) = self.device();
        let (readback, drawn) = catching(&device, || {
            let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC | TextureUsages::TEXTURE_BINDING;
            let view = self.renderer.resources.create_texture(size, self.format, usage)?;
            let mut encoder = device.create_command_encoder(&Default::default());
            let drawn = draw(&mut self.renderer, &mut encoder, &view);
            let readback = copy_out(&device, &mut encoder, view.texture());
            queue.submit([encoder.finish()]);
            readback.map_async(wgpu::MapMode::Read, .., drop);
            Ok((readback, drawn))
        })?;
        drawn?;
        device.poll(wgpu::PollType::wait_indefinitely()).map_err(|cause| Error::new("wait for the GPU", cause))?;
        let padded = readback.get_mapped_range(..).map_err(|cause| Error::new("read the picture back", cause))?;
        Ok(Canvas::from_rows(size, padded.chunks(row_pitch(size[0]) as usize)))
    }
}

impl Offscreen for Headless {
    fn capture(&mut self, frame: &Frame) -> Result<Canvas, Error> {
        self.capture_with(frame.size(), |renderer, encoder, view| renderer.render(frame, encoder, view))
    }

    fn upload_host_texture(&mut self, id: u64, image: &Canvas) -> Result<(), Error> {
        image.check_whole()?;
        let resources = &self.renderer.resources;
        let size = [image.width, image.height];
        let view = resources.create_texture(size, TextureFormat::Rgba8Unorm, SAMPLED)?;
        resources.write_texture(view.texture(), [0, 0], size, &image.pixels);
        self.renderer.set_host_texture(id, &view);
        Ok(())
    }

    fn lose_device(&mut self) -> Result<(), Error> {
        self.renderer.resources.device.destroy();
        *self = Self::open(self.format)?;
        Ok(())
    }
}

/// Turns the device's errors during `work` into a result, where wgpu would panic.
fn catching<T>(device: &wgpu::Device, work: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
    use wgpu::ErrorFilter::{Internal, OutOfMemory, Validation};
    let scopes = [Internal, OutOfMemory, Validation].map(|filter| device.push_error_scope(filter));
    let result = work();
    let errors: Vec<_> = scopes.into_iter().rev().filter_map(|scope| block_on(scope.pop())).collect();
    errors.first().map_or(result, |error| Err(Error::new("draw with wgpu", error)))
}

fn row_pitch(width: u32) -> u32 {
    (width * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT)
}

fn copy_out(device: &wgpu::Device, encoder: &mut wgpu::CommandEncoder, texture: &wgpu::Texture) -> wgpu::Buffer {
    let pitch = row_pitch(texture.width());
    let buffer = device.create_buffer(&wgpu::BufferDescriptor {
        label: Some("maodian readback"),
        size: u64::from(pitch) * u64::from(texture.height()),
        usage: BufferUsages::COPY_DST | BufferUsages::MAP_READ,
        mapped_at_creation: false,
    });
    let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(pitch), ..Default::default() };
    encoder.copy_texture_to_buffer(
        texture.as_image_copy(),
        wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
        texture.size(),
    );
    buffer
}
