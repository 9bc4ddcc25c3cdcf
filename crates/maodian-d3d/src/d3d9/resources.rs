use std::collections::HashMap;
use std::ptr::null_mut;

use maodian_draw::{BufferId, Change, Quad, TextureRef, quad_indices};
use windows::Win32::Graphics::Direct3D9::*;
use windows::core::{Interface, Result};

use crate::Error;
use crate::com::{byte_count, failed_to, made, rect};

/// The fixed-function pipeline dictates its own layout.
#[repr(C)]
pub(super) struct FixedVertex {
    position: [f32; 3],
    color: [u8; 4],
    uv: [f32; 2],
}

pub(super) const FVF: u32 = D3DFVF_XYZ | D3DFVF_DIFFUSE | D3DFVF_TEX1;

/// Swaps red and blue, to or from Direct3D 9's order.
pub(super) fn bgra([r, g, b, a]: [u8; 4]) -> [u8; 4] {
    [b, g, r, a]
}

pub(super) struct Buffer {
    pub object: IDirect3DVertexBuffer9,
    /// In quads.
    capacity: usize,
}

/// The textures and buffers that draws name.
pub(super) struct Resources {
    pub device: IDirect3DDevice9,
    pub textures: HashMap<TextureRef, IDirect3DTexture9>,
    pub buffers: HashMap<BufferId, Buffer>,
    indices: Option<IDirect3DIndexBuffer9>,
    pool: D3DPOOL,
    usage: u32,
    max_side: u32,
}

impl Resources {
    pub(super) fn new(device: IDirect3DDevice9) -> Result<Self> {
        // The managed pool patches without waiting for the GPU, but Direct3D 9Ex has none.
        let extended = device.cast::<IDirect3DDevice9Ex>().is_ok();
        let (pool, usage) = if extended { (D3DPOOL_DEFAULT, D3DUSAGE_DYNAMIC as u32) } else { (D3DPOOL_MANAGED, 0) };
        let mut caps = D3DCAPS9::default();
        // SAFETY: the call writes to a local.
        unsafe { device.GetDeviceCaps(&mut caps) }?;
        let max_side = caps.MaxTextureWidth.min(caps.MaxTextureHeight);
        Ok(Self { device, textures: HashMap::new(), buffers: HashMap::new(), indices: None, pool, usage, max_side })
    }

    pub(super) fn release(&mut self) {
        self.textures.clear();
        self.buffers.clear();
        self.indices = None;
    }

    pub(super) fn apply(&mut self, change: Change<'_>) -> std::result::Result<(), Error> {
        match change {
            Change::CreateTexture { id, size } => {
                drop(self.textures.insert(TextureRef::Own(id), self.create_texture(size)?))
            }
            Change::WriteTexture { id, origin: [x, y], size: [width, height], pixels } => {
                let Some(texture) = self.textures.get(&TextureRef::Own(id)) else { return Ok(()) };
                write_texture(texture, [x, y, width, height], pixels).map_err(failed_to("write a texture"))?;
            }
            Change::DestroyTexture(id) => drop(self.textures.remove(&TextureRef::Own(id))),
            Change::SetBuffer { id, quads } => self.set_buffer(id, quads).map_err(failed_to("make a buffer"))?,
            Change::WriteBuffer { id, first_quad, quads } => {
                let Some(buffer) = self.buffers.get(&id) else { return Ok(()) };
                write_buffer(buffer, first_quad as usize, quads, 0).map_err(failed_to("write a buffer"))?;
            }
            Change::DestroyBuffer(id) => drop(self.buffers.remove(&id)),
        }
        Ok(())
    }

    pub(super) fn create_texture(
        &self,
        size @ [width, height]: [u32; 2],
    ) -> std::result::Result<IDirect3DTexture9, Error> {
        Error::check_texture_size(size, self.max_side)?;
        // SAFETY: the handle may be null.
        made(|out| unsafe {
            self.device.CreateTexture(width, height, 1, self.usage, D3DFMT_A8R8G8B8, self.pool, out, null_mut())
        })
        .map_err(failed_to("make a texture"))
    }

    fn set_buffer(&mut self, id: BufferId, quads: &[Quad]) -> Result<()> {
        let capacity = quads.len().next_power_of_two();
        let buffer = match self.buffers.remove(&id) {
            Some(old) if (capacity..=capacity * 2).contains(&old.capacity) => old,
            _ => {
                let (bytes, usage) =
                    (byte_count::<[FixedVertex; 4]>(capacity)?, self.usage | D3DUSAGE_WRITEONLY as u32);
                // SAFETY: the handle may be null.
                let object = made(|out| unsafe {
                    self.device.CreateVertexBuffer(bytes, usage, FVF, self.pool, out, null_mut())
                })?;
                Buffer { object, capacity }
            }
        };
        write_buffer(&buffer, 0, quads, if self.pool == D3DPOOL_DEFAULT { D3DLOCK_DISCARD as u32 } else { 0 })?;
        self.buffers.insert(id, buffer);
        Ok(())
    }

    pub(super) fn indices(&mut self) -> Result<IDirect3DIndexBuffer9> {
        if let Some(buffer) = &self.indices {
            return Ok(buffer.clone());
        }
        let (indices, mut memory) = (quad_indices(), null_mut());
        let (bytes, usage) = (byte_count::<u16>(indices.len())?, D3DUSAGE_WRITEONLY as u32);
        // SAFETY: the buffer is made, and locked, at the size of the indices.
        unsafe {
            let buffer =
                made(|out| self.device.CreateIndexBuffer(bytes, usage, D3DFMT_INDEX16, self.pool, out, null_mut()))?;
            buffer.Lock(0, bytes, &mut memory, 0)?;
            memory.copy_from_nonoverlapping(indices.as_ptr().cast(), bytes as usize);
            buffer.Unlock()?;
            Ok(self.indices.insert(buffer).clone())
        }
    }
}

/// `area` must lie in the texture.
pub(super) fn write_texture(
    texture: &IDirect3DTexture9,
    area @ [_, _, width, height]: [u32; 4],
    pixels: &[u8],
) -> Result<()> {
    let mut locked = D3DLOCKED_RECT::default();
    // SAFETY: the locked memory has a row of the area at each multiple of the pitch.
    unsafe {
        texture.LockRect(0, &mut locked, &rect(area), 0)?;
        for (y, row) in (0..height as usize).zip(pixels.as_chunks().0.chunks(width as usize)) {
            let start = locked.pBits.byte_add(y * locked.Pitch as usize).cast::<[u8; 4]>();
            row.iter().enumerate().for_each(|(x, pixel)| start.add(x).write(bgra(*pixel)));
        }
        texture.UnlockRect(0)
    }
}

/// The quads must lie in the buffer, as a tracker's do.
fn write_buffer(buffer: &Buffer, first: usize, quads: &[Quad], flags: u32) -> Result<()> {
    assert!(first + quads.len() <= buffer.capacity);
    let (bytes, mut memory) = (byte_count::<[FixedVertex; 4]>, null_mut());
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
