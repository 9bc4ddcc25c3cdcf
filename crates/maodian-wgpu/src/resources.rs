use std::collections::HashMap;

use maodian_draw::{BufferId, Change, Quad, TextureRef, Update};
use wgpu::{BufferUsages, TextureFormat, TextureUsages};

use crate::Error;
use crate::compressed::texture_format;
use crate::pipeline::TARGET_FORMAT;

pub(crate) struct Texture {
    pub view: wgpu::TextureView,
    pub bind_group: wgpu::BindGroup,
}

/// The textures and vertex buffers that draws name.
pub(crate) struct Resources {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    pub textures: HashMap<TextureRef, Texture>,
    pub buffers: HashMap<BufferId, wgpu::Buffer>,
    layout: wgpu::BindGroupLayout,
    sampler: wgpu::Sampler,
}

impl Resources {
    pub(crate) fn new(device: wgpu::Device, queue: wgpu::Queue, layout: wgpu::BindGroupLayout) -> Self {
        let filter = wgpu::FilterMode::Linear;
        let sampler = device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: filter,
            min_filter: filter,
            ..Default::default()
        });
        Self { device, queue, textures: HashMap::new(), buffers: HashMap::new(), layout, sampler }
    }

    pub(crate) fn update(&mut self, update: Update<'_>) -> Result<(), Error> {
        match update {
            Update::Change(change) => self.apply(change),
            Update::CreateCompressed { id, image } => {
                let view = self.create_texture(image.size(), texture_format(image.format()), SAMPLED)?;
                let layout =
                    wgpu::TexelCopyBufferLayout { bytes_per_row: Some(image.row_bytes()), ..Default::default() };
                self.queue.write_texture(view.texture().as_image_copy(), image.blocks(), layout, extent(image.size()));
                self.set_texture(TextureRef::Own(id), view);
                Ok(())
            }
            Update::CreateTarget { id, size } => {
                let usage = TextureUsages::TEXTURE_BINDING | TextureUsages::RENDER_ATTACHMENT;
                self.set_texture(TextureRef::Own(id), self.create_texture(size, TARGET_FORMAT, usage)?);
                Ok(())
            }
        }
    }

    fn apply(&mut self, change: Change<'_>) -> Result<(), Error> {
        match change {
            Change::CreateTexture { id, size } => {
                let view = self.create_texture(size, TextureFormat::Rgba8Unorm, SAMPLED)?;
                self.set_texture(TextureRef::Own(id), view);
            }
            Change::WriteTexture { id, origin, size, pixels } => {
                if let Some(texture) = self.textures.get(&TextureRef::Own(id)) {
                    self.write_texture(texture.view.texture(), origin, size, pixels);
                }
            }
            Change::DestroyTexture(id) => {
                self.textures.remove(&TextureRef::Own(id));
            }
            Change::SetBuffer { id, quads } => {
                let old = self.buffers.remove(&id);
                self.buffers.insert(id, self.fill_buffer(old, Quad::as_bytes(quads), BufferUsages::VERTEX)?);
            }
            Change::WriteBuffer { id, first_quad, quads } => {
                if let Some(buffer) = self.buffers.get(&id) {
                    let offset = u64::from(first_quad) * size_of::<Quad>() as u64;
                    self.queue.write_buffer(buffer, offset, Quad::as_bytes(quads));
                }
            }
            Change::DestroyBuffer(id) => {
                self.buffers.remove(&id);
            }
        }
        Ok(())
    }

    pub(crate) fn set_texture(&mut self, name: TextureRef, view: wgpu::TextureView) {
        if self.textures.get(&name).is_some_and(|texture| texture.view == view) {
            return;
        }
        let bind_group = self.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: Some("maodian"),
            layout: &self.layout,
            entries: &[
                wgpu::BindGroupEntry { binding: 0, resource: wgpu::BindingResource::TextureView(&view) },
                wgpu::BindGroupEntry { binding: 1, resource: wgpu::BindingResource::Sampler(&self.sampler) },
            ],
        });
        self.textures.insert(name, Texture { view, bind_group });
    }

    pub(crate) fn create_texture(
        &self,
        size: [u32; 2],
        format: TextureFormat,
        usage: TextureUsages,
    ) -> Result<wgpu::TextureView, Error> {
        Error::check_texture_size(size, self.device.limits().max_texture_dimension_2d)?;
        let texture = self.device.create_texture(&wgpu::TextureDescriptor {
            label: Some("maodian"),
            size: extent(size),
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage,
            view_formats: &[],
            #[cfg(not(feature = "wgpu-29"))]
            texture_binding_view_dimension: None,
        });
        Ok(texture.create_view(&Default::default()))
    }

    pub(crate) fn write_texture(&self, texture: &wgpu::Texture, [x, y]: [u32; 2], size: [u32; 2], pixels: &[u8]) {
        let place = wgpu::TexelCopyTextureInfo { origin: wgpu::Origin3d { x, y, z: 0 }, ..texture.as_image_copy() };
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(size[0] * 4), ..Default::default() };
        self.queue.write_texture(place, pixels, layout, extent(size));
    }

    /// Writes `bytes` into `old` if they suit its size, and otherwise into a new buffer with room to grow.
    pub(crate) fn fill_buffer(
        &self,
        old: Option<wgpu::Buffer>,
        bytes: &[u8],
        usage: BufferUsages,
    ) -> Result<wgpu::Buffer, Error> {
        let needed = bytes.len() as u64;
        let limit = self.device.limits().max_buffer_size;
        if needed > limit {
            return Err(Error::new(
                format!("make a buffer of {needed} bytes"),
                format!("the device's limit is {limit}"),
            ));
        }
        let buffer = old.filter(|old| (needed..=needed * 4).contains(&old.size())).unwrap_or_else(|| {
            self.device.create_buffer(&wgpu::BufferDescriptor {
                label: Some("maodian"),
                size: needed.next_power_of_two().min(limit),
                usage: usage | BufferUsages::COPY_DST,
                mapped_at_creation: false,
            })
        });
        self.queue.write_buffer(&buffer, 0, bytes);
        Ok(buffer)
    }
}

/// The usage of a texture that draws sample.
pub(crate) const SAMPLED: TextureUsages = TextureUsages::TEXTURE_BINDING.union(TextureUsages::COPY_DST);

fn extent([width, height]: [u32; 2]) -> wgpu::Extent3d {
    wgpu::Extent3d { width, height, depth_or_array_layers: 1 }
}
