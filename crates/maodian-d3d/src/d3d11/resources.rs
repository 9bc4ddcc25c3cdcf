use std::collections::HashMap;

use maodian_draw::{BufferId, Change, TextureId, TextureRef, Update};
use windows::Win32::Graphics::Direct3D11::*;
use windows::Win32::Graphics::Dxgi::Common::{DXGI_FORMAT, DXGI_FORMAT_R8G8B8A8_UNORM, DXGI_SAMPLE_DESC};

use crate::Error;
use crate::com::{byte_count, create_object, failed_to};

pub(super) struct Buffer {
    pub object: ID3D11Buffer,
    /// In values, not bytes.
    capacity: usize,
}

/// The textures and vertex buffers that draws name.
pub(super) struct Resources {
    pub device: ID3D11Device,
    pub context: ID3D11DeviceContext,
    pub textures: HashMap<TextureRef, ID3D11ShaderResourceView>,
    pub targets: HashMap<TextureId, ID3D11RenderTargetView>,
    pub buffers: HashMap<BufferId, Buffer>,
}

impl Resources {
    pub(super) fn new(device: ID3D11Device) -> windows::core::Result<Self> {
        // SAFETY: the call has no arguments.
        let context = unsafe { device.GetImmediateContext() }?;
        Ok(Self { device, context, textures: HashMap::new(), targets: HashMap::new(), buffers: HashMap::new() })
    }

    pub(super) fn update(&mut self, update: Update<'_>) -> Result<(), Error> {
        let (id, size) = match update {
            Update::Change(change) => return self.apply(change),
            Update::CreateTarget { id, size } => (id, size),
            Update::CreateCompressed { id, image } => {
                self.textures.insert(TextureRef::Own(id), self.create_compressed(image)?);
                return Ok(());
            }
        };
        let bind = D3D11_BIND_SHADER_RESOURCE | D3D11_BIND_RENDER_TARGET;
        let texture = self.create_texture(&describe(size, DXGI_FORMAT_R8G8B8A8_UNORM, bind))?;
        // SAFETY: the texture is this device's.
        let target = create_object(|out| unsafe { self.device.CreateRenderTargetView(&texture, None, Some(out)) });
        self.targets.insert(id, target.map_err(failed_to("make a render target"))?);
        self.textures.insert(TextureRef::Own(id), self.view_of(&texture)?);
        Ok(())
    }

    fn apply(&mut self, change: Change<'_>) -> Result<(), Error> {
        match change {
            Change::CreateTexture { id, size } => {
                self.textures.insert(TextureRef::Own(id), self.create_sampled(size)?);
            }
            Change::WriteTexture { id, origin, size, pixels } => {
                if let Some(view) = self.textures.get(&TextureRef::Own(id)) {
                    self.write_texture(view, origin, size, pixels)?;
                }
            }
            Change::DestroyTexture(id) => {
                self.textures.remove(&TextureRef::Own(id));
                self.targets.remove(&id);
            }
            Change::SetBuffer { id, quads } => {
                let old = self.buffers.remove(&id);
                let new = self.fill_buffer(old, quads, D3D11_BIND_VERTEX_BUFFER).map_err(failed_to("make a buffer"))?;
                self.buffers.insert(id, new);
            }
            Change::WriteBuffer { id, first_quad, quads } => {
                if let Some(buffer) = self.buffers.get(&id) {
                    self.write_buffer(buffer, first_quad as usize, quads);
                }
            }
            Change::DestroyBuffer(id) => {
                self.buffers.remove(&id);
            }
        }
        Ok(())
    }

    pub(super) fn create_texture(&self, description: &D3D11_TEXTURE2D_DESC) -> Result<ID3D11Texture2D, Error> {
        let (width, height) = (description.Width, description.Height);
        Error::check_texture_size([width, height], D3D11_REQ_TEXTURE2D_U_OR_V_DIMENSION)?;
        // SAFETY: the description outlives the call.
        create_object(|out| unsafe { self.device.CreateTexture2D(description, None, Some(out)) })
            .map_err(|cause| Error::new(format!("make a {width} × {height} texture"), cause))
    }

    pub(super) fn create_sampled(&self, size: [u32; 2]) -> Result<ID3D11ShaderResourceView, Error> {
        self.view_of(&self.create_texture(&describe(size, DXGI_FORMAT_R8G8B8A8_UNORM, D3D11_BIND_SHADER_RESOURCE))?)
    }

    pub(super) fn view_of(&self, texture: &ID3D11Texture2D) -> Result<ID3D11ShaderResourceView, Error> {
        // SAFETY: the texture is this device's.
        create_object(|out| unsafe { self.device.CreateShaderResourceView(texture, None, Some(out)) })
            .map_err(failed_to("make a texture's view"))
    }

    /// The rectangle must lie in the texture.
    pub(super) fn write_texture(
        &self,
        view: &ID3D11ShaderResourceView,
        [left, top]: [u32; 2],
        [width, height]: [u32; 2],
        pixels: &[u8],
    ) -> Result<(), Error> {
        assert_eq!(pixels.len(), width as usize * height as usize * 4);
        let area = D3D11_BOX { left, top, front: 0, right: left + width, bottom: top + height, back: 1 };
        // SAFETY: the pixels fill the box.
        unsafe {
            let texture = view.GetResource().map_err(failed_to("write a texture"))?;
            self.context.UpdateSubresource(&texture, 0, Some(&area), pixels.as_ptr().cast(), width * 4, 0);
        }
        Ok(())
    }

    /// Writes `values` into `old` if they suit its size, and otherwise into a new buffer with room to grow.
    pub(super) fn fill_buffer<T>(
        &self,
        old: Option<Buffer>,
        values: &[T],
        bind: D3D11_BIND_FLAG,
    ) -> windows::core::Result<Buffer> {
        let capacity = values.len().next_power_of_two();
        let buffer = match old {
            Some(old) if (capacity..=capacity * 2).contains(&old.capacity) => old,
            _ => {
                let description = D3D11_BUFFER_DESC {
                    ByteWidth: byte_count::<T>(capacity)?,
                    BindFlags: bind.0 as u32,
                    ..Default::default()
                };
                // SAFETY: the description outlives the call.
                let object = create_object(|out| unsafe { self.device.CreateBuffer(&description, None, Some(out)) })?;
                Buffer { object, capacity }
            }
        };
        self.write_buffer(&buffer, 0, values);
        Ok(buffer)
    }

    fn write_buffer<T>(&self, buffer: &Buffer, first: usize, values: &[T]) {
        if !values.is_empty() && first + values.len() <= buffer.capacity {
            let [left, right] = [first, first + values.len()].map(|index| (index * size_of::<T>()) as u32);
            let span = D3D11_BOX { left, top: 0, front: 0, right, bottom: 1, back: 1 };
            // SAFETY: the values fill the box, which lies in the buffer.
            unsafe { self.context.UpdateSubresource(&buffer.object, 0, Some(&span), values.as_ptr().cast(), 0, 0) };
        }
    }
}

pub(super) fn describe([width, height]: [u32; 2], format: DXGI_FORMAT, bind: D3D11_BIND_FLAG) -> D3D11_TEXTURE2D_DESC {
    D3D11_TEXTURE2D_DESC {
        Width: width,
        Height: height,
        MipLevels: 1,
        ArraySize: 1,
        Format: format,
        SampleDesc: DXGI_SAMPLE_DESC { Count: 1, Quality: 0 },
        BindFlags: bind.0 as u32,
        ..Default::default()
    }
}
