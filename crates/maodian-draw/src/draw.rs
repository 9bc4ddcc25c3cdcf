use std::ops::Range;

use crate::{BlendMode, BufferId, Shading, TextureId};

/// The number of the host texture that holds the game's scene, for a `backdrop` to see. It is stretched over the screen.
pub const SCENE: u64 = 0x5343_454e_4500_0000;

/// The number of the host texture that a back end provides for [`Output::LinearWithCopy`](crate::Output::LinearWithCopy).
pub const SCREEN_COPY: u64 = SCENE + 1;

/// How much a back end can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tier {
    /// Textured quads and a scissor. It keeps a [`Tracker`](crate::Tracker).
    Baseline,
    /// Also targets, blend modes and shadings. It keeps a [`Planner`](crate::Planner).
    Full,
}

/// The texture that a draw samples.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TextureRef {
    /// A texture that the frame owns.
    Own(TextureId),
    /// A texture that the game owns, by the number that the game gave it. A back end skips a draw whose number it
    /// doesn't know.
    Host(u64),
}

/// One draw call.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Draw {
    /// Where the vertices are.
    pub buffer: BufferId,
    /// Which of its quads, at most [`MAX_QUADS_PER_DRAW`](crate::MAX_QUADS_PER_DRAW). The first vertex is `4 × start`.
    pub quads: Range<u32>,
    /// The texture that the quads sample.
    pub texture: TextureRef,
    /// `[a, b, c, d, e, f]` puts a vertex at `(a·x + c·y + e, b·x + d·y + f)`, in device pixels from the top left.
    pub transform: [f32; 6],
    /// A premultiplied colour that multiplies every vertex's.
    pub tint: [u8; 4],
    /// `x, y, width, height` in device pixels from the top left: never empty, and inside the frame.
    pub scissor: [u32; 4],
    /// For the full tier, how it is blended.
    pub blend: BlendMode,
    /// For the full tier, what it does with its texture.
    pub shading: Shading,
    /// The one tier that draws it, where the two get different draws.
    pub only: Option<Tier>,
}

impl Draw {
    /// A draw with no transform or tint.
    pub fn new(buffer: BufferId, quads: Range<u32>, texture: TextureRef, scissor: [u32; 4]) -> Self {
        Self {
            buffer,
            quads,
            texture,
            transform: [1.0, 0.0, 0.0, 1.0, 0.0, 0.0],
            tint: [255; 4],
            scissor,
            blend: BlendMode::Over,
            shading: Shading::Plain,
            only: None,
        }
    }

    /// A draw that stretches `texture` over all of a target. `unit` is a buffer that starts with [`Quad::UNIT`](crate::Quad::UNIT).
    pub fn covering(unit: BufferId, texture: TextureRef, [width, height]: [u32; 2]) -> Self {
        let transform = [width as f32, 0.0, 0.0, height as f32, 0.0, 0.0];
        Self { transform, ..Self::new(unit, 0..1, texture, [0, 0, width, height]) }
    }

    /// Whether a back end of this tier draws it.
    #[inline]
    pub fn is_for(&self, tier: Tier) -> bool {
        self.only.is_none_or(|only| only == tier)
    }

    /// The transform followed by the step to clip space (x right, y up, −1 to 1) for a target of `size` pixels, as
    /// two rows: a vertex goes to `(rows[0] · (x, y, 1), rows[1] · (x, y, 1))`.
    pub fn clip_rows(&self, size: [u32; 2]) -> [[f32; 3]; 2] {
        let [a, b, c, d, e, f] = self.transform;
        let [x, y] = size.map(|side| 2.0 / side as f32);
        [[a * x, c * x, e * x - 1.0], [-b * y, -d * y, 1.0 - f * y]]
    }

    /// The tint's channels from 0 to 1.
    pub fn tint_factors(&self) -> [f32; 4] {
        self.tint.map(|channel| f32::from(channel) / 255.0)
    }

    /// The [clip rows](Self::clip_rows) and then the [tint](Self::tint_factors): all that a vertex shader needs.
    pub fn instance(&self, size: [u32; 2]) -> [f32; 10] {
        let [x, y] = self.clip_rows(size);
        let [r, g, b, a] = self.tint_factors();
        [x[0], x[1], x[2], y[0], y[1], y[2], r, g, b, a]
    }

    /// The [instance](Self::instance) and then the shading's [parameters](Shading::parameters): all that the full
    /// tier's shaders need.
    pub fn full_instance(&self, size: [u32; 2]) -> [f32; 26] {
        let mut numbers = [0.0; 26];
        numbers[..10].copy_from_slice(&self.instance(size));
        numbers[10..].copy_from_slice(self.shading.parameters().as_flattened());
        numbers
    }

    /// Where the transform puts `position`.
    #[inline]
    pub fn place(&self, [x, y]: [f32; 2]) -> [f32; 2] {
        let [a, b, c, d, e, f] = self.transform;
        [a * x + c * y + e, b * x + d * y + f]
    }
}
