//! Textures that are not plain premultiplied RGBA. A device that lacks a compressed format gets the decoded pixels.

use maodian_draw::TextureRef::{Host, Own};
use maodian_draw::{BlockFormat, CompressedImage, Conversion, Shading};
use maodian_soft::Canvas;

use super::{WHITE, ramps, scatter};
use crate::Tolerance::Close;
use crate::stage::{Stage, WHOLE};

/// A block of one colour, and that colour with straight alpha. It is red or not, green or not, and blue or not, which
/// every format holds exactly. `alpha` must be a multiple of 17.
fn flat_block(format: BlockFormat, [red, green, blue]: [bool; 3], alpha: u8) -> (Vec<u8>, [u8; 4]) {
    let [r, g, b] = [red, green, blue].map(|is_on| u8::from(is_on) * 255);
    let [low, high] = (u16::from(red) * 0xf800 + u16::from(green) * 0x07e0 + u16::from(blue) * 0x001f).to_le_bytes();
    let bc_color = [low, high, low, high, 0, 0, 0, 0];
    // The differential mode, in which each texel is 2 more than its base colour.
    let etc_color = [r & 0xf8, g & 0xf8, b & 0xf8, 2, 0, 0, 0, 0];
    let etc_texel = |alpha| [r.max(2), g.max(2), b.max(2), alpha];
    match format {
        BlockFormat::Bc1 => (bc_color.to_vec(), [r, g, b, 255]),
        BlockFormat::Bc2 => ([[alpha; 8], bc_color].concat(), [r, g, b, alpha]),
        BlockFormat::Bc3 => ([[alpha, alpha, 0, 0, 0, 0, 0, 0], bc_color].concat(), [r, g, b, alpha]),
        BlockFormat::Bc7 => {
            // Mode 6, with seven bits for each end of each channel and a lowest bit of 0.
            let ends = (0..).zip([r, g, b, alpha]).map(|(channel, level)| u128::from(level >> 1) << (7 + 14 * channel));
            ((ends.sum::<u128>() | 1 << 6).to_le_bytes().to_vec(), [r, g, b, alpha].map(|level| level & !1))
        }
        BlockFormat::Etc2Rgb | BlockFormat::Etc2RgbA1 => (etc_color.to_vec(), etc_texel(255)),
        BlockFormat::Etc2Rgba => ([[alpha, 0, 0, 0, 0, 0, 0, 0], etc_color].concat(), etc_texel(alpha)),
        BlockFormat::Astc(_) => {
            let void_extent = [0xfc, 0xfd, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff];
            ([void_extent, [r, r, g, g, b, b, alpha, alpha]].concat(), [r, g, b, alpha])
        }
    }
}

pub(super) fn compressed_textures(stage: &mut Stage<'_>) {
    const COLUMNS: u32 = 3;
    const ROWS: u32 = 2;
    for (cell, format) in (0..).zip(BlockFormat::all()) {
        let block = |index: u32| {
            let [red, green, blue, _] = scatter(cell * 8 + index).map(|level| level > 100);
            flat_block(format, [red, green, blue], 51 * index as u8)
        };
        let (blocks, colors): (Vec<_>, Vec<_>) = (0..COLUMNS * ROWS).map(block).unzip();
        let [across, down] = format.block_size();
        let size = [COLUMNS * across, ROWS * down];
        let decoded = Canvas::from_fn(size[0], size[1], |x, y| {
            let [color @ .., alpha] = colors[(y / down * COLUMNS + x / across) as usize];
            let [red, green, blue] = color.map(|level| ((u32::from(level) * u32::from(alpha) + 127) / 255) as u8);
            [red, green, blue, alpha]
        });
        let image = CompressedImage::new(format, size, blocks.concat().into(), true).expect("the blocks fill it");
        let texture = stage.texture(&decoded);
        stage.frame.set_compressed(texture, image);
        let quad = stage.rect([cell % 5 * 38, cell / 5 * 25, size[0], size[1]], WHOLE, WHITE);
        stage.draw(Own(texture), [quad]);
    }
    stage.check("each format", Close);
    stage.lose_device();
    stage.check("after a lost device", Close);
}

pub(super) fn converted_textures(stage: &mut Stage<'_>) {
    const SIDE: u32 = 32;
    /// A host texture that no other scene names.
    const ICON: u64 = 710;
    let colors = ramps(SIDE, 90);
    let icon = Canvas::from_fn(SIDE, SIDE, |x, y| {
        let [red, green, blue, _] = colors.pixel(x, y);
        [red, green, blue, ((x + y) * 4) as u8]
    });
    stage.upload_host_texture(ICON, icon);
    let looks = [(false, None), (true, None), (false, Some([0.3, 0.6, 0.1, 0.0]))];
    for (cell, (is_linear, grey)) in (0..).zip(looks) {
        let quad = stage.rect([cell * 60, 8, 48, 48], WHOLE, WHITE);
        let conversion = Conversion { size: [SIDE; 2], is_straight: true, is_linear };
        stage.draw(Host(ICON), [quad]).shading = Shading::Convert(conversion, grey);
    }
    stage.check("straight, linear and grey", Close);
}
