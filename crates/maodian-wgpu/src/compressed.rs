//! Textures that stay compressed on the device.

use maodian_draw::BlockFormat;
use wgpu::{AstcChannel, Features, TextureFormat};

/// The features that keep KTX2 and DDS images compressed. Ask for those of them that the adapter has.
pub const COMPRESSION_FEATURES: Features = Features::TEXTURE_COMPRESSION_BC
    .union(Features::TEXTURE_COMPRESSION_ETC2)
    .union(Features::TEXTURE_COMPRESSION_ASTC);

pub(crate) fn formats_of(device: &wgpu::Device) -> impl Iterator<Item = BlockFormat> {
    let features = device.features();
    BlockFormat::all().filter(move |format| features.contains(texture_format(*format).required_features()))
}

pub(crate) fn texture_format(format: BlockFormat) -> TextureFormat {
    use wgpu::AstcBlock::*;
    match format {
        BlockFormat::Bc1 => TextureFormat::Bc1RgbaUnorm,
        BlockFormat::Bc2 => TextureFormat::Bc2RgbaUnorm,
        BlockFormat::Bc3 => TextureFormat::Bc3RgbaUnorm,
        BlockFormat::Bc7 => TextureFormat::Bc7RgbaUnorm,
        BlockFormat::Etc2Rgb => TextureFormat::Etc2Rgb8Unorm,
        BlockFormat::Etc2RgbA1 => TextureFormat::Etc2Rgb8A1Unorm,
        BlockFormat::Etc2Rgba => TextureFormat::Etc2Rgba8Unorm,
        BlockFormat::Astc(index) => {
            let blocks = [B4x4, B5x4, B5x5, B6x5, B6x6, B8x5, B8x6, B8x8, B10x5, B10x6, B10x8, B10x10, B12x10, B12x12];
            let block = blocks.get(usize::from(index)).copied().unwrap_or(B4x4);
            TextureFormat::Astc { block, channel: AstcChannel::Unorm }
        }
    }
}
