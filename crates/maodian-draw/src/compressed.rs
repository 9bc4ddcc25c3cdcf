//! Textures that a device can sample without decoding them first.

use std::sync::Arc;

use crate::texture::Texture;
use crate::{Conversion, Frame, TextureId};

/// A way of storing a block of texels in 8 or 16 bytes. The values are sampled as they are, with no sRGB decoding.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BlockFormat {
    /// BC1 or DXT1, with one bit of alpha.
    Bc1,
    /// BC2 or DXT3.
    Bc2,
    /// BC3 or DXT5.
    Bc3,
    /// BC7 or BPTC.
    Bc7,
    /// ETC2 with no alpha.
    Etc2Rgb,
    /// ETC2 with one bit of alpha.
    Etc2RgbA1,
    /// ETC2 with EAC alpha.
    Etc2Rgba,
    /// ASTC of low dynamic range, by the index of its block's size in [`ASTC_BLOCKS`](Self::ASTC_BLOCKS).
    Astc(u8),
}

impl BlockFormat {
    /// The widths and heights of ASTC's blocks, in the order that OpenGL and Vulkan number them.
    #[rustfmt::skip]
    pub const ASTC_BLOCKS: [[u32; 2]; 14] = [
        [4, 4], [5, 4], [5, 5], [6, 5], [6, 6], [8, 5], [8, 6], [8, 8], [10, 5], [10, 6], [10, 8], [10, 10], [12, 10], [12, 12],
    ];

    /// Every format.
    pub fn all() -> impl Iterator<Item = Self> {
        let others = [Self::Bc1, Self::Bc2, Self::Bc3, Self::Bc7, Self::Etc2Rgb, Self::Etc2RgbA1, Self::Etc2Rgba];
        others.into_iter().chain((0..Self::ASTC_BLOCKS.len() as u8).map(Self::Astc))
    }

    /// A block's width and height in texels.
    pub fn block_size(self) -> [u32; 2] {
        match self {
            Self::Astc(index) => Self::ASTC_BLOCKS.get(usize::from(index)).copied().unwrap_or([4, 4]),
            _ => [4, 4],
        }
    }

    /// A block's bytes.
    pub fn block_bytes(self) -> u32 {
        if matches!(self, Self::Bc1 | Self::Etc2Rgb | Self::Etc2RgbA1) { 8 } else { 16 }
    }
}

/// A whole number of blocks, in rows from the top with no padding.
#[derive(Clone, Debug, PartialEq)]
pub struct CompressedImage {
    format: BlockFormat,
    size: [u32; 2],
    blocks: Arc<[u8]>,
    is_straight: bool,
}

impl CompressedImage {
    /// `is_straight` says that its colours have yet to be multiplied by its alpha. It is `None` if `blocks` don't fill
    /// `size`, or if that is not a multiple of a block's, which not every API allows.
    pub fn new(format: BlockFormat, size: [u32; 2], blocks: Arc<[u8]>, is_straight: bool) -> Option<Self> {
        let [across, down] = format.block_size();
        let is_whole = size[0].is_multiple_of(across) && size[1].is_multiple_of(down) && !blocks.is_empty();
        let bytes = u128::from(size[0] / across) * u128::from(size[1] / down) * u128::from(format.block_bytes());
        (is_whole && bytes == blocks.len() as u128).then_some(Self { format, size, blocks, is_straight })
    }

    /// How its blocks are stored.
    pub fn format(&self) -> BlockFormat {
        self.format
    }

    /// Its width and height in texels.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// All its bytes.
    pub fn blocks(&self) -> &[u8] {
        &self.blocks
    }

    /// The bytes of one row of blocks.
    pub fn row_bytes(&self) -> u32 {
        self.size[0] / self.format.block_size()[0] * self.format.block_bytes()
    }

    /// What a draw has to do to its texels, if anything.
    pub(crate) fn conversion(&self) -> Option<Conversion> {
        self.is_straight.then_some(Conversion { size: self.size, is_straight: true, is_linear: false })
    }
}

impl Frame {
    /// Gives a texture that was just added a second form, of the same size and picture as its patches. A full back end
    /// whose device has the format gets that, and none of the patches.
    pub fn set_compressed(&mut self, id: TextureId, image: CompressedImage) {
        let is_new = |texture: &&mut Texture| texture.created > self.revision && texture.target.is_none();
        if let Some(texture) = self.textures.get_mut(id.0 as usize).and_then(Option::as_mut).filter(is_new) {
            texture.compressed = (image.size == texture.size).then_some(image);
        }
    }

    /// A texture's compressed form, if it has one.
    pub fn compressed(&self, id: TextureId) -> Option<&CompressedImage> {
        self.texture(id)?.compressed.as_ref()
    }
}
