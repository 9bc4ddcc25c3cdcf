//! Draws on the CPU, by the rules of a GPU: vertices snap to 1/256 of a pixel, a pixel belongs to the triangle that
//! holds its centre, ties go to top and left edges, and textures are filtered bilinearly.
//!
//! It bakes effects for the baseline tier, and it is the device of the software back end.

mod canvas;
mod effects;
mod raster;
mod sample;
mod shade;

use std::collections::HashMap;
use std::fmt;

pub use self::canvas::Canvas;
use self::effects::Effect;
pub use self::effects::{MaterialInput, MaterialShader};
use self::raster::Rasterizer;
use self::sample::Sampler;
use crate::{Change, Draw, Quad, Shading, TextureId, TextureRef};

/// Textures in memory, and the means to draw with them.
#[derive(Default)]
pub struct CpuDevice {
    textures: HashMap<TextureRef, Canvas>,
    materials: HashMap<String, Box<MaterialShader>>,
}

impl CpuDevice {
    /// The longest side of a texture. A larger one is not drawn.
    pub const MAX_SIDE: u32 = 16_384;

    /// Makes, writes or frees a texture. Vertices are not kept.
    pub fn apply(&mut self, change: Change<'_>) {
        match change {
            Change::CreateTexture { id, size: [width, height] } => {
                if width.max(height) <= Self::MAX_SIDE {
                    self.textures.insert(TextureRef::Own(id), Canvas::new(width, height));
                }
            }
            Change::WriteTexture { id, origin: [x, y], size: [width, _], pixels } => {
                let Some(texture) = self.textures.get_mut(&TextureRef::Own(id)) else { return };
                let rows = texture.pixels.chunks_exact_mut(texture.width as usize * 4).skip(y as usize);
                for (row, new) in rows.zip(pixels.chunks_exact(width as usize * 4)) {
                    row[x as usize * 4..][..new.len()].copy_from_slice(new);
                }
            }
            Change::DestroyTexture(id) => {
                self.textures.remove(&TextureRef::Own(id));
            }
            Change::SetBuffer { .. } | Change::WriteBuffer { .. } | Change::DestroyBuffer(_) => {}
        }
    }

    /// A texture's pixels.
    pub fn texture(&self, name: TextureRef) -> Option<&Canvas> {
        self.textures.get(&name)
    }

    /// Replaces or removes one of the game's textures.
    pub fn set_host_texture(&mut self, id: u64, image: Option<Canvas>) {
        match image {
            Some(image) => self.textures.insert(TextureRef::Host(id), image),
            None => self.textures.remove(&TextureRef::Host(id)),
        };
    }

    /// Gives the material `name` its shader.
    pub fn set_material(&mut self, name: &str, shader: Box<MaterialShader>) {
        self.materials.insert(name.to_owned(), shader);
    }

    /// Draws the `quads` of one valid draw.
    pub fn draw(&self, canvas: &mut Canvas, draw: &Draw, quads: &[Quad]) {
        let Some(sampler) = self.textures.get(&draw.texture).and_then(Sampler::new) else { return };
        let material = if let Shading::Material(used) = &draw.shading { self.materials.get(&used.name) } else { None };
        let effect = Effect::of(draw, material.map(|shader| &**shader));
        let Some(mut rasterizer) = Rasterizer::new(canvas, sampler, draw, effect) else { return };
        for quad in quads {
            rasterizer.quad(quad);
        }
    }

    /// Clears one of its textures, and draws into it.
    pub fn draw_target<'a>(&mut self, id: TextureId, draws: &[Draw], quads_of: impl Fn(&Draw) -> &'a [Quad]) {
        let Some(mut canvas) = self.textures.remove(&TextureRef::Own(id)) else { return };
        canvas.pixels.fill(0);
        for draw in draws {
            self.draw(&mut canvas, draw, quads_of(draw));
        }
        self.textures.insert(TextureRef::Own(id), canvas);
    }
}

impl fmt::Debug for CpuDevice {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("CpuDevice").field("textures", &self.textures).finish_non_exhaustive()
    }
}
