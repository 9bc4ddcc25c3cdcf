use std::collections::HashMap;
use std::ptr::{null, null_mut};

use maodian_draw::{BufferId, Change, Quad, TextureRef, quad_indices};
use windows::Win32::Foundation::POINT;
use windows::Win32::Graphics::Direct3D9::*;
use windows::core::{Interface, Result};

use crate::Error;
use crate::com::{byte_count, create_object, failed_to, rect};

/// The fixed-function pipeline dictates its own layout.
#[repr(C)]
pub(super) struct FixedVertex {
    position: [f32; 3],
    color: [u8; 4],
    uv: [f32; 2],
}

pub(super) const FVF: u32 = D3DFVF_XYZ | D3DFVF_DIFFUSE | D3DFVF_TEX1;

const FORMAT: D3DFORMAT = D3DFMT_A8R8G8B8;

/// Swaps red and blue, to or from Direct3D 9's order.
pub(super) fn bgra([r, g, b, a]: [u8; 4]) -> [u8; 4] {
    [b, g, r, a]
}

pub(super) struct Buffer {
    pub object: IDirect3DVertexBuffer9,
    /// In quads.
    capacity: usize,
    /// For the default pool, a copy of the contents. A lock in that pool waits for the GPU unless it discards the whole
    /// buffer.
    copy: Vec<Quad>,
    /// Whether `copy` has changed since it was written.
    is_stale: bool,
}

/// The textures and buffers that draws name.
pub(super) struct Resources {
    pub device: IDirect3DDevice9,
    pub textures: HashMap<TextureRef, IDirect3DTexture9>,
    pub buffers: HashMap<BufferId, Buffer>,
    indices: Option<IDirect3DIndexBuffer9>,
    pool: D3DPOOL,
    max_side: u32,
}

impl Resources {
    pub(super) fn new(device: IDirect3DDevice9) -> Result<Self> {
        // The managed pool patches without waiting for the GPU, but Direct3D 9Ex has none.
        let extended = device.cast::<IDirect3DDevice9Ex>().is_ok();
        let pool = if extended { D3DPOOL_DEFAULT } else { D3DPOOL_MANAGED };
        let mut caps = D3DCAPS9::default();
        // SAFETY: the call writes to a local.
        unsafe { device.GetDeviceCaps(&mut caps) }?;
        let max_side = caps.MaxTextureWidth.min(caps.MaxTextureHeight);
        Ok(Self { device, textures: HashMap::new(), buffers: HashMap::new(), indices: None, pool, max_side })
    }

    pub(super) fn release(&mut self) {
        self.textures.clear();
        self.buffers.clear();
        self.indices = None;
    }

    pub(super) fn apply(&mut self, change: Change<'_>) -> std::result::Result<(), Error> {
        match change {
            Change::CreateTexture { id, size } => {
                self.textures.insert(TextureRef::Own(id), self.create_texture(size)?);
            }
            Change::WriteTexture { id, origin: [x, y], size: [width, height], pixels } => {
                let Some(texture) = self.textures.get(&TextureRef::Own(id)) else { return Ok(()) };
                self.write_texture(texture, [x, y, width, height], pixels).map_err(failed_to("write a texture"))?;
            }
            Change::DestroyTexture(id) => {
                self.textures.remove(&TextureRef::Own(id));
            }
            Change::SetBuffer { id, quads } => self.set_buffer(id, quads).map_err(failed_to("make a buffer"))?,
            Change::WriteBuffer { id, first_quad, quads } => {
                self.patch_buffer(id, first_quad as usize, quads).map_err(failed_to("write a buffer"))?;
            }
            Change::DestroyBuffer(id) => {
                self.buffers.remove(&id);
            }
        }
        Ok(())
    }

    pub(super) fn create_texture(
        &self,
        size @ [width, height]: [u32; 2],
    ) -> std::result::Result<IDirect3DTexture9, Error> {
        Error::check_texture_size(size, self.max_side)?;
        // SAFETY: the handle may be null.
        create_object(|out| unsafe {
            self.device.CreateTexture(width, height, 1, 0, FORMAT, self.pool, out, null_mut())
        })
        .map_err(failed_to("make a texture"))
    }

    /// `area` must lie in the texture.
    pub(super) fn write_texture(&self, texture: &IDirect3DTexture9, area: [u32; 4], pixels: &[u8]) -> Result<()> {
        let [x, y, width, height] = area;
        // SAFETY: the arguments outlive their calls, and the handle and the rectangle may be null.
        unsafe {
            let surface = texture.GetSurfaceLevel(0)?;
            if self.pool == D3DPOOL_MANAGED {
                return write_surface(&surface, area, pixels);
            }
            // Locking the texture would wait for the GPU, while a copy from a new surface is only queued.
            let staging = create_object(|out| {
                self.device.CreateOffscreenPlainSurface(width, height, FORMAT, D3DPOOL_SYSTEMMEM, out, null_mut())
            })?;
            write_surface(&staging, [0, 0, width, height], pixels)?;
            self.device.UpdateSurface(&staging, null(), &surface, &POINT { x: x as i32, y: y as i32 })
        }
    }

    fn set_buffer(&mut self, id: BufferId, quads: &[Quad]) -> Result<()> {
        let capacity = quads.len().next_power_of_two();
        let mut buffer = match self.buffers.remove(&id) {
            Some(old) if (capacity..=capacity * 2).contains(&old.capacity) => old,
            _ => {
                let bytes = byte_count::<[FixedVertex; 4]>(capacity)?;
                let usage =
                    (D3DUSAGE_WRITEONLY | if self.pool == D3DPOOL_DEFAULT { D3DUSAGE_DYNAMIC } else { 0 }) as u32;
                // SAFETY: the handle may be null.
                let object = create_object(|out| unsafe {
                    self.device.CreateVertexBuffer(bytes, usage, FVF, self.pool, out, null_mut())
                })?;
                Buffer { object, capacity, copy: Vec::new(), is_stale: false }
            }
        };
        if self.pool == D3DPOOL_MANAGED {
            write_buffer(&buffer, 0, quads, 0)?;
        } else {
            quads.clone_into(&mut buffer.copy);
            buffer.is_stale = true;
        }
        self.buffers.insert(id, buffer);
        Ok(())
    }

    /// The quads must lie within the buffer's current contents, which a `Tracker` guarantees.
    fn patch_buffer(&mut self, id: BufferId, first: usize, quads: &[Quad]) -> Result<()> {
        let Some(buffer) = self.buffers.get_mut(&id) else { return Ok(()) };
        if self.pool == D3DPOOL_MANAGED {
            return write_buffer(buffer, first, quads, 0);
        }
        buffer.copy[first..][..quads.len()].copy_from_slice(quads);
        buffer.is_stale = true;
        Ok(())
    }

    /// Writes each buffer of the default pool that has changed, once however many patches it had.
    pub(super) fn rewrite_buffers(&mut self) -> Result<()> {
        for buffer in self.buffers.values_mut().filter(|buffer| buffer.is_stale) {
            write_buffer(buffer, 0, &buffer.copy, D3DLOCK_DISCARD as u32)?;
            buffer.is_stale = false;
        }
        Ok(())
    }

    pub(super) fn indices(&mut self) -> Result<IDirect3DIndexBuffer9> {
        if let Some(buffer) = &self.indices {
            return Ok(buffer.clone());
        }
        let indices = quad_indices();
        let mut memory = null_mut();
        let bytes = byte_count::<u16>(indices.len())?;
        let usage = D3DUSAGE_WRITEONLY as u32;
        // SAFETY: the buffer is made, and locked, at the size of the indices.
        unsafe {
            let buffer = create_object(|out| {
                self.device.CreateIndexBuffer(bytes, usage, D3DFMT_INDEX16, self.pool, out, null_mut())
            })?;
            buffer.Lock(0, bytes, &mut memory, 0)?;
            memory.copy_from_nonoverlapping(indices.as_ptr().cast(), bytes as usize);
            buffer.Unlock()?;
            Ok(self.indices.insert(buffer).clone())
        }
    }
}

/// `area` must lie in the surface.
fn write_surface(surface: &IDirect3DSurface9, area @ [_, _, width, height]: [u32; 4], pixels: &[u8]) -> Result<()> {
    let mut locked = D3DLOCKED_RECT::default();
    // SAFETY: the locked memory has a row of the area at each multiple of the pitch.
    unsafe {
        surface.LockRect(&mut locked, &rect(area), 0)?;
        for (y, row) in (0..height as usize).zip(pixels.as_chunks().0.chunks(width as usize)) {
            let start = locked.pBits.byte_add(y * locked.Pitch as usize).cast::<[u8; 4]>();
            for (x, pixel) in row.iter().enumerate() {
                start.add(x).write(bgra(*pixel));
            }
        }
        surface.UnlockRect()
    }
}

/// The quads must lie within the buffer, which a `Tracker` guarantees.
fn write_buffer(buffer: &Buffer, first: usize, quads: &[Quad], flags: u32) -> Result<()> {
    assert!(first + quads.len() <= buffer.capacity);
    let bytes = byte_count::<[FixedVertex; 4]>;
    let mut memory = null_mut();
    // SAFETY: the locked memory has room for the quads.
    unsafe {
        buffer.object.Lock(bytes(first)?, bytes(quads.len())?, &mut memory, flags)?;
        for (index, vertex) in quads.iter().flat_map(|quad| quad.0).enumerate() {
            let [x, y] = vertex.position;
            let fixed = FixedVertex { position: [x, y, 0.0], color: bgra(vertex.color), uv: vertex.uv };
            memory.cast::<FixedVertex>().add(index).write_unaligned(fixed);
        }
        buffer.object.Unlock()
    }
}
