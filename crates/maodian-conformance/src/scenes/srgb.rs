//! Scenes for a target that encodes sRGB.

use maodian_draw::{Quad, TextureRef::Own};
use maodian_soft::Canvas;

use super::{WHITE, noise};
use crate::Tolerance::Close;
use crate::stage::{Stage, WHOLE};

pub(super) fn opaque_art(stage: &mut Stage<'_>) {
    let texture = Own(stage.texture(&noise(64, 64, 1)));
    for (x, color) in [(0.0, WHITE), (70.0, [255, 128, 30, 255])] {
        stage.draw(texture, [Quad::rect([x, 0.0, x + 64.0, 64.0], WHOLE, color)]);
    }
    stage.check("plain and coloured", Close);
}

pub(super) fn blending(stage: &mut Stage<'_>) {
    // What lies under, what goes over, and the result.
    let columns = [
        ([0, 0, 0, 255], [128; 4], [188, 188, 188, 255]),
        (WHITE, [128; 4], WHITE),
        (WHITE, [0, 0, 0, 128], [187, 187, 187, 255]),
        ([0, 0, 0, 255], [64, 0, 0, 128], [92, 0, 0, 255]),
        ([128, 0, 0, 255], [128, 128, 0, 0], [176, 128, 0, 255]),
    ];
    stage.frame.set_size([columns.len() as u32, 1]);
    for (x, (under, over, _)) in (0u8..).map(f32::from).zip(columns) {
        stage.draw(stage.white, [under, over].map(|color| Quad::rect([x, 0.0, x + 1.0, 1.0], WHOLE, color)));
    }
    stage.frame.publish();
    let expected = Canvas::from_fn(columns.len() as u32, 1, |x, _| columns[x as usize].2);
    stage.expect("translucent and additive colour", expected, Close);
}
