use maodian_draw::{
    Draw, Frame, HostDraw, Output, Pass, Planner, Quad, SCENE, SCREEN_COPY, Shading, TextureRef, quad_indices,
};
use wgpu::BufferUsages;
use wgpu::util::DeviceExt;

use crate::pipeline::{self, INSTANCE_BYTES, Pipelines};
use crate::resources::Resources;
use crate::{Error, Target};

/// The wgpu back end. After a lost device, make another with the new one; it uploads the whole frame again.
pub struct WgpuRenderer {
    pub(crate) resources: Resources,
    planner: Planner,
    pipelines: Pipelines,
    indices: wgpu::Buffer,
    /// One instance for each of the planner's draws, and the numbers that it holds.
    instances: Option<wgpu::Buffer>,
    numbers: Vec<f32>,
    /// The pipeline of each of the planner's draws.
    chosen: Vec<wgpu::RenderPipeline>,
    copies_scene: bool,
}

impl WgpuRenderer {
    /// A renderer for passes like `target`. It needs no more of the device than WebGL 2 has.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue, target: Target) -> Self {
        let layout = pipeline::texture_layout(device);
        let indices = device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
            label: Some("maodian"),
            contents: &quad_indices().into_iter().flat_map(u16::to_le_bytes).collect::<Vec<_>>(),
            usage: BufferUsages::INDEX,
        });
        Self {
            pipelines: Pipelines::new(device, target, &layout),
            resources: Resources::new(device.clone(), queue.clone(), layout),
            planner: Planner::with_formats(crate::compressed::formats_of(device)),
            indices,
            instances: None,
            numbers: Vec::new(),
            chosen: Vec::new(),
            copies_scene: false,
        }
    }

    /// Registers the texture to use for [`TextureRef::Host`] with this `id`: a filterable 2D view that doesn't decode
    /// sRGB. The [`SCENE`] has the target's own kind of format.
    pub fn set_host_texture(&mut self, id: u64, view: &wgpu::TextureView) {
        self.resources.set_texture(TextureRef::Host(id), view.clone());
    }

    /// Forgets a host texture; draws that use it are skipped.
    pub fn remove_host_texture(&mut self, id: u64) {
        self.resources.textures.remove(&TextureRef::Host(id));
    }

    /// Lets a `backdrop` see what is in the view that [`render`](Self::render) gets, if its texture can be sampled.
    pub fn set_copies_scene(&mut self, copies: bool) {
        self.copies_scene = copies;
    }

    /// Gives `material="host:NAME"` its shader. `body` is WGSL, for a function that has `place: vec2f`,
    /// `values: vec4f`, `color: vec4f` and `picture(vec2f) -> vec4f`, and returns a premultiplied `vec4f`. A mistake in
    /// it is reported as wgpu reports any shader's.
    pub fn set_material(&mut self, name: &str, body: &str) {
        self.pipelines.set_material(name, body);
        self.planner.redraw_targets();
    }

    /// Uploads what changed, through the queue, so submit one frame's pass before preparing the next. The passes of
    /// effects are submitted at once. If the device can't hold a texture, the rest can still be drawn.
    pub fn prepare(&mut self, frame: &Frame) -> Result<(), Error> {
        let uploaded = self.upload(frame, self.usual_output());
        if self.planner.passes().len() > 1 {
            let mut encoder = self.resources.device.create_command_encoder(&Default::default());
            self.draw_targets(&mut encoder);
            self.resources.queue.submit([encoder.finish()]);
        }
        uploaded
    }

    /// As [`prepare`](Self::prepare), with the passes of effects in `encoder`, after those that draw its host textures.
    pub fn prepare_in(&mut self, frame: &Frame, encoder: &mut wgpu::CommandEncoder) -> Result<(), Error> {
        let uploaded = self.upload(frame, self.usual_output());
        self.draw_targets(encoder);
        uploaded
    }

    /// Draws the prepared frame in a pass of its size. A pass's state can't be read back, so this leaves its own
    /// pipeline and bindings, with the viewport and scissor covering the target.
    pub fn draw(&self, pass: &mut wgpu::RenderPass<'_>) {
        self.draw_with(pass, |_, _, _| {});
    }

    /// As [`draw`](Self::draw), and calls `host` at each widget that has `host-draw`, with the scissor set to its clip.
    pub fn draw_with<'a>(
        &self,
        pass: &mut wgpu::RenderPass<'a>,
        mut host: impl FnMut(&HostDraw, &Draw, &mut wgpu::RenderPass<'a>),
    ) {
        if let Some(planned) = self.planner.passes().last() {
            self.draw_pass(planned, pass, &mut host);
        }
    }

    /// Prepares `frame` and draws it over `view`, in a pass of its own that has no depth and resolves no samples.
    pub fn render(
        &mut self,
        frame: &Frame,
        encoder: &mut wgpu::CommandEncoder,
        view: &wgpu::TextureView,
    ) -> Result<(), Error> {
        let output = self.sample_screen(view, frame.size());
        let uploaded = self.upload(frame, output);
        self.draw_targets(encoder);
        self.draw(&mut begin_pass(encoder, view, wgpu::LoadOp::Load));
        uploaded
    }

    fn usual_output(&self) -> Output {
        if self.pipelines.screen().linear { Output::Linear } else { Output::Encoded }
    }

    /// Earlier passes can sample the view that the last one draws into, so it needs no copy.
    fn sample_screen(&mut self, view: &wgpu::TextureView, size: [u32; 2]) -> Output {
        let texture = view.texture();
        let format = self.pipelines.screen().format;
        let can_be_sampled = texture.usage().contains(wgpu::TextureUsages::TEXTURE_BINDING)
            && [texture.sample_count(), texture.depth_or_array_layers(), texture.mip_level_count()] == [1; 3]
            && [texture.width(), texture.height()] == size
            && format != wgpu::TextureFormat::Rgba32Float;
        if self.copies_scene && can_be_sampled {
            self.set_host_texture(SCENE, view);
        }
        if can_be_sampled && self.pipelines.screen().linear && format != format.remove_srgb_suffix() {
            self.set_host_texture(SCREEN_COPY, view);
            return Output::LinearWithCopy;
        }
        self.usual_output()
    }

    fn upload(&mut self, frame: &Frame, output: Output) -> Result<(), Error> {
        let synced = self.planner.sync(frame, output, |update| self.resources.update(update));
        let planned = || {
            let passes = self.planner.passes().iter();
            passes.flat_map(|pass| self.planner.draws()[pass.draws.clone()].iter().map(move |draw| (pass, draw)))
        };
        self.chosen.clear();
        for (pass, draw) in planned() {
            self.chosen.push(self.pipelines.get(&draw.shading, draw.blend, pass.target.is_none()));
        }
        let numbers = || planned().flat_map(|(pass, draw)| draw.full_instance(pass.size));
        if !numbers().eq(self.numbers.iter().copied()) {
            self.numbers.clear();
            self.numbers.extend(numbers());
            let bytes: Vec<u8> = self.numbers.iter().copied().flat_map(f32::to_le_bytes).collect();
            if !bytes.is_empty() {
                self.instances =
                    Some(self.resources.fill_buffer(self.instances.take(), &bytes, BufferUsages::VERTEX)?);
            }
        }
        synced
    }

    fn draw_targets(&self, encoder: &mut wgpu::CommandEncoder) {
        for planned in self.planner.passes() {
            if let Some(target) = planned.target.and_then(|id| self.resources.textures.get(&TextureRef::Own(id))) {
                let mut pass = begin_pass(encoder, &target.view, wgpu::LoadOp::Clear(wgpu::Color::TRANSPARENT));
                self.draw_pass(planned, &mut pass, &mut |_, _, _| {});
            }
        }
    }

    fn draw_pass<'a>(
        &self,
        planned: &Pass,
        pass: &mut wgpu::RenderPass<'a>,
        host: &mut dyn FnMut(&HostDraw, &Draw, &mut wgpu::RenderPass<'a>),
    ) {
        let Some(instances) = self.instances.as_ref().filter(|_| !planned.draws.is_empty()) else { return };
        let [width, height] = planned.size;
        let set_up = |pass: &mut wgpu::RenderPass<'_>| {
            pass.set_viewport(0.0, 0.0, width as f32, height as f32, 0.0, 1.0);
            pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint16);
        };
        set_up(pass);
        for index in planned.draws.clone() {
            let draw = &self.planner.draws()[index];
            pass.set_scissor_rect(draw.scissor[0], draw.scissor[1], draw.scissor[2], draw.scissor[3]);
            if let Shading::Host(place) = &draw.shading {
                host(place, draw, pass);
                set_up(pass);
                continue;
            }
            let Some(texture) = self.resources.textures.get(&draw.texture) else { continue };
            let Some(buffer) = self.resources.buffers.get(&draw.buffer) else { continue };
            pass.set_pipeline(&self.chosen[index]);
            pass.set_bind_group(0, &texture.bind_group, &[]);
            // WebGL 2 has no base vertex or instance.
            pass.set_vertex_buffer(0, buffer.slice(u64::from(draw.quads.start) * size_of::<Quad>() as u64..));
            pass.set_vertex_buffer(1, instances.slice(index as u64 * INSTANCE_BYTES..));
            pass.draw_indexed(0..draw.quads.len() as u32 * 6, 0, 0..1);
        }
        pass.set_scissor_rect(0, 0, width, height);
    }
}

fn begin_pass<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    view: &wgpu::TextureView,
    load: wgpu::LoadOp<wgpu::Color>,
) -> wgpu::RenderPass<'a> {
    let ops = wgpu::Operations { load, store: wgpu::StoreOp::Store };
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        label: Some("maodian"),
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view,
            depth_slice: None,
            resolve_target: None,
            ops,
        })],
        ..Default::default()
    })
}
