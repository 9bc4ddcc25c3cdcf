use std::collections::HashMap;
use std::collections::hash_map::Entry;

use glow::{ARRAY_BUFFER, HasContext, PixelUnpackData, RGBA, TEXTURE_2D, UNSIGNED_BYTE};
use maodian_draw::{BufferId, Change, Quad, TextureRef, Update};

use crate::Error;
use crate::compressed::create_compressed;

/// The textures and vertex buffers that draws name.
#[derive(Default)]
pub(crate) struct Resources {
    pub textures: HashMap<TextureRef, glow::Texture>,
    pub buffers: HashMap<BufferId, glow::Buffer>,
}

impl Resources {
    /// Needs a current context with default unpacking, and changes its bindings.
    pub(crate) unsafe fn apply(&mut self, gl: &glow::Context, update: Update<'_>) -> Result<(), Error> {
        let change = match update {
            Update::Change(change) => change,
            Update::CreateTarget { id, size } => Change::CreateTexture { id, size },
            Update::CreateCompressed { id, image } => {
                // SAFETY: the context is current, and the planner offers only the formats that it has.
                self.textures.insert(TextureRef::Own(id), unsafe { create_compressed(gl, image) }?);
                return Ok(());
            }
        };
        // SAFETY: the context is current, and a frame's patches hold exactly the bytes of their size.
        unsafe {
            match change {
                Change::CreateTexture { id, size } => {
                    self.textures.insert(TextureRef::Own(id), create_texture(gl, size, None)?);
                }
                Change::WriteTexture { id, origin, size, pixels } => {
                    let Some(&texture) = self.textures.get(&TextureRef::Own(id)) else { return Ok(()) };
                    let [[x, y], [width, height]] = [origin, size].map(|pair| pair.map(|length| length as i32));
                    let pixels = PixelUnpackData::Slice(Some(pixels));
                    gl.bind_texture(TEXTURE_2D, Some(texture));
                    gl.tex_sub_image_2d(TEXTURE_2D, 0, x, y, width, height, RGBA, UNSIGNED_BYTE, pixels);
                }
                Change::DestroyTexture(id) => {
                    if let Some(texture) = self.textures.remove(&TextureRef::Own(id)) {
                        gl.delete_texture(texture);
                    }
                }
                Change::SetBuffer { id, quads } => {
                    let buffer = match self.buffers.entry(id) {
                        Entry::Occupied(entry) => *entry.get(),
                        Entry::Vacant(entry) => *entry.insert(create_buffer(gl)?),
                    };
                    gl.bind_buffer(ARRAY_BUFFER, Some(buffer));
                    gl.buffer_data_u8_slice(ARRAY_BUFFER, Quad::as_bytes(quads), glow::DYNAMIC_DRAW);
                }
                Change::WriteBuffer { id, first_quad, quads } => {
                    let Some(&buffer) = self.buffers.get(&id) else { return Ok(()) };
                    let offset = first_quad as usize * size_of::<Quad>();
                    gl.bind_buffer(ARRAY_BUFFER, Some(buffer));
                    gl.buffer_sub_data_u8_slice(ARRAY_BUFFER, offset as i32, Quad::as_bytes(quads));
                }
                Change::DestroyBuffer(id) => {
                    if let Some(buffer) = self.buffers.remove(&id) {
                        gl.delete_buffer(buffer);
                    }
                }
            }
        }
        Ok(())
    }
}

pub(crate) unsafe fn create_buffer(gl: &glow::Context) -> Result<glow::Buffer, Error> {
    // SAFETY: the context is current.
    unsafe { gl.create_buffer() }.map_err(|cause| Error::new("make a buffer", cause))
}

/// Leaves the texture bound. `pixels` must fill it.
pub(crate) unsafe fn create_texture(
    gl: &glow::Context,
    size: [u32; 2],
    pixels: Option<&[u8]>,
) -> Result<glow::Texture, Error> {
    // SAFETY: the context is current, and the caller vouches for the length of `pixels`.
    unsafe {
        let texture = create_unsized_texture(gl, size)?;
        let [width, height] = size.map(|side| side as i32);
        let pixels = PixelUnpackData::Slice(pixels);
        gl.tex_image_2d(TEXTURE_2D, 0, RGBA as i32, width, height, 0, RGBA, UNSIGNED_BYTE, pixels);
        Ok(texture)
    }
}

/// Leaves a texture bound that has yet to be given its image of `size`.
pub(crate) unsafe fn create_unsized_texture(gl: &glow::Context, size: [u32; 2]) -> Result<glow::Texture, Error> {
    // SAFETY: the context is current.
    unsafe {
        Error::check_texture_size(size, gl.get_parameter_i32(glow::MAX_TEXTURE_SIZE) as u32)?;
        let texture = gl.create_texture().map_err(|cause| Error::new("make a texture", cause))?;
        gl.bind_texture(TEXTURE_2D, Some(texture));
        for (parameter, value) in [
            (glow::TEXTURE_MIN_FILTER, glow::LINEAR),
            (glow::TEXTURE_MAG_FILTER, glow::LINEAR),
            (glow::TEXTURE_WRAP_S, glow::CLAMP_TO_EDGE),
            (glow::TEXTURE_WRAP_T, glow::CLAMP_TO_EDGE),
        ] {
            gl.tex_parameter_i32(TEXTURE_2D, parameter, value as i32);
        }
        Ok(texture)
    }
}
