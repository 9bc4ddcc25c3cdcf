use std::collections::HashMap;

use maodian_draw::{Change, Frame, TextureRef, Tracker};

use crate::Canvas;
use crate::raster::Rasterizer;
use crate::sample::Sampler;

/// The software back end. Keep one from frame to frame, so that it copies only the textures that changed.
#[derive(Debug, Default)]
pub struct SoftRenderer {
    tracker: Tracker,
    textures: HashMap<TextureRef, Canvas>,
}

impl SoftRenderer {
    /// The longest side of a texture or picture. A larger texture is not drawn, and a larger picture is cut.
    pub const MAX_SIDE: u32 = 16_384;

    /// A renderer with no textures.
    pub fn new() -> Self {
        Self::default()
    }

    /// Registers the picture to use for [`TextureRef::Host`] with this `id`.
    pub fn set_host_texture(&mut self, id: u64, image: Canvas) {
        self.textures.insert(TextureRef::Host(id), image);
    }

    /// Forgets a host texture; draws that use it are skipped.
    pub fn remove_host_texture(&mut self, id: u64) {
        self.textures.remove(&TextureRef::Host(id));
    }

    /// Draws `frame`. What no draw covers is transparent.
    pub fn render(&mut self, frame: &Frame) -> Canvas {
        let [width, height] = frame.size().map(|side| side.min(Self::MAX_SIDE));
        let mut canvas = Canvas::new(width, height);
        self.render_over(frame, &mut canvas);
        canvas
    }

    /// Draws `frame` over what `canvas` holds, with their top left corners together.
    pub fn render_over(&mut self, frame: &Frame, canvas: &mut Canvas) {
        self.tracker.sync(frame, |change| apply(&mut self.textures, change));
        for draw in frame.valid_draws() {
            let Some(sampler) = self.textures.get(&draw.texture).and_then(Sampler::new) else { continue };
            let Some(mut rasterizer) = Rasterizer::new(canvas, sampler, &draw) else { continue };
            for quad in frame.quads(&draw) {
                rasterizer.quad(quad);
            }
        }
    }
}

fn apply(textures: &mut HashMap<TextureRef, Canvas>, change: Change<'_>) {
    match change {
        Change::CreateTexture { id, size: [width, height] } => {
            if width.max(height) <= SoftRenderer::MAX_SIDE {
                textures.insert(TextureRef::Own(id), Canvas::new(width, height));
            }
        }
        Change::WriteTexture { id, origin: [x, y], size: [width, _], pixels } => {
            let Some(texture) = textures.get_mut(&TextureRef::Own(id)) else { return };
            let rows = texture.pixels.chunks_exact_mut(texture.width as usize * 4).skip(y as usize);
            for (row, new) in rows.zip(pixels.chunks_exact(width as usize * 4)) {
                row[x as usize * 4..][..new.len()].copy_from_slice(new);
            }
        }
        Change::DestroyTexture(id) => {
            textures.remove(&TextureRef::Own(id));
        }
        // Vertices are read from the frame itself.
        Change::SetBuffer { .. } | Change::WriteBuffer { .. } | Change::DestroyBuffer(_) => {}
    }
}
