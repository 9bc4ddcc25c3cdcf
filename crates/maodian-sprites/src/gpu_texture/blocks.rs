//! Decodes a level, block by block.

use maodian_draw::BlockFormat;

use super::Encoding;
use crate::raster::Raster;

/// The texels of ASTC's largest block.
const MOST_TEXELS: usize = 12 * 12;

/// `None` if a block is not valid, which only ASTC's can be.
pub(super) fn decode(encoding: Encoding, size: [u32; 2], level: &[u8]) -> Option<Raster> {
    let (block_size, block_bytes) = encoding.block();
    let [across, down] = block_size.map(|side| side as usize);
    let width = size[0] as usize;
    let mut raster = Raster::transparent(size);
    let mut texels = [[0; 4]; MOST_TEXELS];
    let mut blocks = level.chunks_exact(block_bytes as usize);
    for band in raster.pixels.as_chunks_mut::<4>().0.chunks_mut(width * down) {
        for left in (0..width).step_by(across) {
            decode_block(encoding, blocks.next()?, &mut texels[..across * down])?;
            let shown = across.min(width - left);
            for (row, decoded) in band.chunks_mut(width).zip(texels.chunks(across)) {
                row[left..left + shown].copy_from_slice(&decoded[..shown]);
            }
        }
    }
    Some(raster)
}

fn decode_block(encoding: Encoding, block: &[u8], texels: &mut [[u8; 4]]) -> Option<()> {
    const ROW_BYTES: usize = 16;
    match encoding {
        Encoding::Blocks(BlockFormat::Bc1) => bcdec_rs::bc1(block, texels.as_flattened_mut(), ROW_BYTES),
        Encoding::Blocks(BlockFormat::Bc2) => bcdec_rs::bc2(block, texels.as_flattened_mut(), ROW_BYTES),
        Encoding::Blocks(BlockFormat::Bc3) => bcdec_rs::bc3(block, texels.as_flattened_mut(), ROW_BYTES),
        Encoding::Blocks(BlockFormat::Bc7) => bcdec_rs::bc7(block, texels.as_flattened_mut(), ROW_BYTES),
        Encoding::Blocks(BlockFormat::Etc2Rgb) => etc2(texture2ddecoder::decode_etc2_rgb_block, block, texels),
        Encoding::Blocks(BlockFormat::Etc2RgbA1) => etc2(texture2ddecoder::decode_etc2_rgba1_block, block, texels),
        Encoding::Blocks(BlockFormat::Etc2Rgba) => etc2(texture2ddecoder::decode_etc2_rgba8_block, block, texels),
        // texture2ddecoder panics on a block that is not valid. astc-decode tells which those are, but gets the colours
        // of some blocks with several partitions wrong.
        Encoding::Blocks(format @ BlockFormat::Astc(_)) => {
            let [across, down] = format.block_size();
            let footprint = astc_decode::Footprint::new(across, down);
            if !astc_decode::astc_decode_block(block.first_chunk()?, footprint, |_, _, _| {}) {
                return None;
            }
            unpack(texels, |packed| texture2ddecoder::decode_astc_block(block, across as usize, down as usize, packed));
        }
        Encoding::Bc4 => {
            let mut levels = [0; 16];
            bcdec_rs::bc4(block, &mut levels, 4, false);
            texels.copy_from_slice(&levels.map(|level| [level, level, level, u8::MAX]));
        }
        Encoding::Bc5 => {
            let mut pairs = [[0; 2]; 16];
            bcdec_rs::bc5(block, pairs.as_flattened_mut(), 8, false);
            texels.copy_from_slice(&pairs.map(|[red, green]| [red, green, 0, u8::MAX]));
        }
        Encoding::Plain { masks: [red, green, blue, alpha], .. } => {
            let bits = block.iter().rfold(0, |bits, byte| bits << 8 | u32::from(*byte));
            let [red, green, blue] = [red, green, blue].map(|mask| channel(bits, mask).unwrap_or(0));
            texels.fill([red, green, blue, channel(bits, alpha).unwrap_or(u8::MAX)]);
        }
    }
    Some(())
}

fn etc2(decode: fn(&[u8], &mut [u32]), block: &[u8], texels: &mut [[u8; 4]]) {
    unpack(texels, |packed| decode(block, packed));
}

/// Takes the texels that texture2ddecoder gives as numbers.
fn unpack(texels: &mut [[u8; 4]], decode: impl FnOnce(&mut [u32])) {
    let mut packed = [0; MOST_TEXELS];
    decode(&mut packed[..texels.len()]);
    for (texel, packed) in texels.iter_mut().zip(packed) {
        let [blue, green, red, alpha] = packed.to_le_bytes();
        *texel = [red, green, blue, alpha];
    }
}

/// `None` for an empty mask.
fn channel(bits: u32, mask: u32) -> Option<u8> {
    let level = (u64::from(bits & mask) * 255 + u64::from(mask / 2)).checked_div(mask.into())?;
    Some(level as u8)
}
