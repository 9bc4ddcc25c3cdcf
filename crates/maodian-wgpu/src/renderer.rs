use maodian_draw::{Draw, Frame, Quad, TextureRef, Tracker, quad_indices};
use wgpu::BufferUsages;
use wgpu::util::DeviceExt;

use crate::pipeline::{self, INSTANCE_BYTES};
use crate::resources::Resources;
use crate::{Error, Target};

/// The wgpu back end. After a lost device, make another with the new one; it uploads the whole frame again.
pub struct WgpuRenderer {
    pub(crate) resources: Resources,
    tracker: Tracker,
    pipeline: wgpu::RenderPipeline,
    indices: wgpu::Buffer,
    /// One instance for each of `draws`.
    instances: Option<wgpu::Buffer>,
    draws: Vec<Draw>,
    size: [u32; 2],
}

impl WgpuRenderer {
    /// A renderer for passes like `target`. It needs no more of the device than WebGL 2 has.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue, target: Target) -> Self {
        let pipeline = pipeline::create(device, target);
        let indices = device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
            label: Some("maodian"),
            contents: &quad_indices().into_iter().flat_map(u16::to_le_bytes).collect::<Vec<_>>(),
            usage: BufferUsages::INDEX,
        });
        let resources = Resources::new(device.clone(), queue.clone(), pipeline.get_bind_group_layout(0));
        Self { resources, tracker: Tracker::new(), pipeline, indices, instances: None, draws: Vec::new(), size: [0; 2] }
    }

    /// Registers the texture to use for [`TextureRef::Host`] with this `id`: a filterable 2D view that doesn't decode
    /// sRGB.
    pub fn set_host_texture(&mut self, id: u64, view: &wgpu::TextureView) {
        self.resources.set_texture(TextureRef::Host(id), view.clone());
    }

    /// Forgets a host texture; draws that use it are skipped.
    pub fn remove_host_texture(&mut self, id: u64) {
        self.resources.textures.remove(&TextureRef::Host(id));
    }

    /// Uploads what changed, through the queue, so submit one frame's pass before preparing the next. If the device
    /// can't hold a texture, the rest can still be drawn.
    pub fn prepare(&mut self, frame: &Frame) -> Result<(), Error> {
        let synced = self.tracker.try_sync(frame, |change| self.resources.apply(change));
        if self.size != frame.size() || !frame.valid_draws().eq(self.draws.iter().cloned()) {
            self.size = frame.size();
            self.draws.clear();
            self.draws.extend(frame.valid_draws());
            let numbers = self.draws.iter().flat_map(|draw| draw.instance(self.size));
            let bytes: Vec<u8> = numbers.flat_map(f32::to_le_bytes).collect();
            if !bytes.is_empty() {
                self.instances =
                    Some(self.resources.fill_buffer(self.instances.take(), &bytes, BufferUsages::VERTEX)?);
            }
        }
        synced
    }

    /// Draws the prepared frame in a pass of its size. A pass's state can't be read back, so this leaves its own
    /// pipeline and bindings, with the viewport and scissor covering the target.
    pub fn draw(&self, pass: &mut wgpu::RenderPass<'_>) {
        let Some(instances) = self.instances.as_ref().filter(|_| !self.draws.is_empty()) else { return };
        let [width, height] = self.size;
        pass.set_pipeline(&self.pipeline);
        pass.set_viewport(0.0, 0.0, width as f32, height as f32, 0.0, 1.0);
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint16);
        for (index, draw) in (0..).zip(&self.draws) {
            let Some(texture) = self.resources.textures.get(&draw.texture) else { continue };
            let Some(buffer) = self.resources.buffers.get(&draw.buffer) else { continue };
            pass.set_scissor_rect(draw.scissor[0], draw.scissor[1], draw.scissor[2], draw.scissor[3]);
            pass.set_bind_group(0, &texture.bind_group, &[]);
            // WebGL 2 has no base vertex or instance.
            pass.set_vertex_buffer(0, buffer.slice(u64::from(draw.quads.start) * size_of::<Quad>() as u64..));
            pass.set_vertex_buffer(1, instances.slice(index * INSTANCE_BYTES..));
            pass.draw_indexed(0..draw.quads.len() as u32 * 6, 0, 0..1);
        }
        pass.set_scissor_rect(0, 0, width, height);
    }

    /// Prepares `frame` and draws it over `view`, in a pass of its own that has no depth and resolves no samples.
    pub fn render(
        &mut self,
        frame: &Frame,
        encoder: &mut wgpu::CommandEncoder,
        view: &wgpu::TextureView,
    ) -> Result<(), Error> {
        let prepared = self.prepare(frame);
        let ops = wgpu::Operations { load: wgpu::LoadOp::Load, store: wgpu::StoreOp::Store };
        self.draw(&mut encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("maodian"),
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view,
                depth_slice: None,
                resolve_target: None,
                ops,
            })],
            ..Default::default()
        }));
        prepared
    }
}
