//! Scenes of several frames, which check that a back end applies each frame's changes.

use maodian_draw::TextureRef::{Host, Own};
use maodian_draw::{BufferId, Frame, Quad};

use super::{WHITE, noise, ramps, ring, scatter};
use crate::Tolerance::{Close, Exact};
use crate::stage::{Stage, WHOLE};

/// The quad for one of 384 grid cells, in the colour that `color` selects.
fn cell(stage: &Stage<'_>, index: u32, color: u32) -> Quad {
    stage.rect([index % 24 * 8, index / 24 * 8, 8, 8], WHOLE, scatter(color))
}

fn cells(stage: &Stage<'_>, count: u32, first_color: u32) -> Vec<Quad> {
    (0..count).map(|index| cell(stage, index, first_color + index)).collect()
}

fn recolor(stage: &mut Stage<'_>, buffer: BufferId, index: u32, color: u32) {
    let quad = cell(stage, index, color);
    stage.frame.quads_mut(buffer, index..index + 1).fill(quad);
}

/// A whole texture, texel for pixel.
fn sprite(x: f32, y: f32, side: f32) -> Quad {
    Quad::rect([x, y, x + side, y + side], WHOLE, WHITE)
}

pub(super) fn patched_buffers(stage: &mut Stage<'_>) {
    let buffer = stage.draw(stage.white, cells(stage, 384, 0)).buffer;
    stage.check("the first frame", Exact);
    stage.check("an idle frame", Exact);

    for index in [383, 0, 200, 201] {
        recolor(stage, buffer, index, 1000 + index);
    }
    stage.frame.quads_mut(buffer, 100..110).fill(Quad::default());
    stage.check("scattered writes", Exact);

    for (step, frames) in [("two frames later", 2), ("ten frames later", 10)] {
        for index in 0..frames {
            stage.frame.publish();
            recolor(stage, buffer, index * 37, 2000 + frames + index);
        }
        stage.check(step, Exact);
    }

    let lengths = [("a shorter buffer", 30), ("the same length", 30), ("an empty one", 0), ("a longer one", 300)];
    for (first_color, (step, count)) in (1..).zip(lengths) {
        let mut quads = cells(stage, count, first_color);
        stage.frame.swap_quads(buffer, &mut quads);
        stage.frame.draws_mut()[0].quads = 0..count;
        stage.check(step, Exact);
    }

    let mut copy = Frame::new();
    recolor(stage, buffer, 299, 3000);
    stage.frame.publish();
    copy.catch_up(&stage.frame);
    stage.frame = copy;
    stage.check("a render thread's copy", Exact);
}

pub(super) fn patched_textures(stage: &mut Stage<'_>) {
    let atlas = stage.frame.add_texture([64, 64]);
    let mut replaced = stage.patch(atlas, [0, 0], &noise(21, 64, 1));
    stage.draw(Own(atlas), [Quad::rect([4.0, 4.0, 25.0, 68.0], [0.0, 0.0, 21.0 / 64.0, 1.0], WHITE)]);
    stage.check("one patch", Exact);

    stage.patch(atlas, [21, 0], &noise(43, 1, 2));
    stage.patch(atlas, [21, 1], &noise(43, 63, 3));
    stage.draw(Own(atlas), [sprite(40.0, 4.0, 64.0)]);
    stage.check("more patches beside it", Exact);

    for seed in 4..6 {
        stage.frame.remove_patch(atlas, replaced);
        replaced = stage.patch(atlas, [0, 0], &noise(21, 64, seed));
        stage.check("a patch written over", Exact);
    }
}

pub(super) fn reused_ids(stage: &mut Stage<'_>) {
    for (seed, side) in (0..).zip([16, 50, 50, 7]) {
        let texture = stage.texture(&noise(side, side, seed));
        let sprites: Vec<_> = (0..side).map(|index| sprite(index as f32 * 2.0, seed as f32, side as f32)).collect();
        let buffer = stage.draw(Own(texture), sprites).buffer;
        stage.check("a new texture and buffer under old ids", Exact);
        stage.frame.remove_texture(texture);
        stage.frame.remove_buffer(buffer);
        stage.frame.draws_mut().clear();
    }
    stage.check("no draws", Exact);
}

pub(super) fn host_textures(stage: &mut Stage<'_>) {
    // The first id has the same number as the white texture, and differs from the second only above bit 32.
    let [first, second, unknown] = [0, 1 << 40, 7];
    stage.upload_host_texture(first, noise(45, 45, 1));
    stage.upload_host_texture(second, ring(32));
    stage.draw(Host(first), [sprite(2.0, 2.0, 45.0)]);
    stage.draw(Host(unknown), [sprite(0.0, 60.0, 45.0)]);
    stage.draw(stage.white, [sprite(60.0, 60.0, 20.0)]);
    stage.draw(Host(second), [sprite(100.0, 2.0, 32.0)]);
    stage.check("two known and one unknown", Exact);

    stage.upload_host_texture(first, ramps(9, 30));
    stage.check("one replaced by a smaller", Close);
}

pub(super) fn lost_device(stage: &mut Stage<'_>) {
    let texture = Own(stage.texture(&noise(40, 40, 1)));
    let buffer = stage.draw(stage.white, cells(stage, 96, 0)).buffer;
    stage.draw(texture, [sprite(4.0, 50.0, 40.0)]);
    stage.draw(Host(1), [sprite(60.0, 50.0, 24.0)]);
    stage.upload_host_texture(1, noise(24, 24, 2));
    stage.check("before", Exact);

    stage.lose_device();
    stage.check("an idle frame after", Exact);

    stage.upload_host_texture(1, noise(24, 24, 3));
    recolor(stage, buffer, 50, 1000);
    stage.check("changes after", Exact);
}

pub(super) fn resizing(stage: &mut Stage<'_>) {
    stage.draw(stage.white, cells(stage, 384, 0));
    for size in [[67, 33], [0, 0], [301, 200], [1, 1]] {
        stage.resize(size);
        let [width, height] = stage.frame.size();
        stage.frame.draws_mut()[0].scissor = [0, 0, width, height - height / 4];
        stage.check("another size", Exact);
    }
}
