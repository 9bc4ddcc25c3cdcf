//! Scenes of one frame each.

use maodian_draw::{Draw, MAX_QUADS_PER_DRAW, Quad, TextureRef::Own, Vertex};

use super::{WHITE, noise, ramps, ring, scatter};
use crate::Tolerance::{Close, Exact};
use crate::stage::{Stage, WHOLE};

/// Sprites from the corners of a large atlas and an odd one, across a wide target, where precision runs short.
pub(super) fn unscaled_art(stage: &mut Stage<'_>) {
    stage.resize([1536, 96]);
    for (row, [width, height]) in [(0, [2048, 1024]), (1, [101, 77])] {
        let atlas = stage.frame.add_texture([width, height]);
        let sprites =
            [([0, 0], noise(33, 35, row)), ([37, 3], ring(31)), ([width - 29, height - 37], noise(29, 37, 7))];
        let mut quads = Vec::new();
        for (column, ([u, v], image)) in (0..).zip(&sprites) {
            stage.patch(atlas, [*u, *v], image);
            let [u0, u1] = [*u, u + image.width].map(|u| u as f32 / width as f32);
            let [v0, v1] = [*v, v + image.height].map(|v| v as f32 / height as f32);
            let [w, h] = [image.width as f32, image.height as f32];
            let mut turned = Quad::rect([0.0, 0.0, w, h], [u0, v0, u1, v1], WHITE);
            for vertex in turned.0.iter_mut() {
                vertex.position = [h - vertex.position[1], vertex.position[0]];
            }
            let [plain, mirrored] =
                [[u0, v0, u1, v1], [u1, v0, u0, v1]].map(|uv| Quad::rect([0.0, 0.0, w, h], uv, WHITE));
            for (place, mut quad) in (column * 3..).zip([plain, mirrored, turned]) {
                quad.translate([stage.pixels(place * 186) as f32, 0.0]);
                quads.push(quad);
            }
        }
        stage.draw(Own(atlas), quads).transform = [1.0, 0.0, 0.0, 1.0, 3.0, stage.pixels(5 + row * 45) as f32];
    }
    stage.check("plain, mirrored and turned", Exact);
}

/// Translucent shapes with shared edges on pixel centres: a pixel drawn twice or never stands out.
pub(super) fn fill_rules(stage: &mut Stage<'_>) {
    let color = |index| scatter(index).map(|channel| channel / 2);
    let mut quads = Vec::new();
    for index in 0..48 {
        let mut cell = stage.rect([4 + index % 8 * 10, 4 + index / 8 * 10, 10, 10], WHOLE, color(index));
        cell.translate([0.5, 0.5]);
        if index % 3 == 0 {
            cell.0.reverse();
        }
        quads.extend([cell, Quad::default()]);
    }
    for index in 0..16 {
        let mut sliver = stage.rect([4 + index * 5, 72 + index * 3, 100, 1], WHOLE, color(index));
        sliver.translate([index as f32 / 8.0; 2]);
        quads.push(sliver);
    }
    let rim = [[40, 0], [32, 32], [0, 40], [-20, 40], [-40, 0], [-32, -32], [0, -40], [40, -20], [40, 0]];
    // OpenGL doesn't say which triangle gets a tie, so the fan has one colour: only gaps and overlaps show.
    let corner = |[x, y]: [i32; 2], offset: f32| Vertex {
        position: [x + 140, y + 48].map(|place| place as f32 * stage.scale + offset),
        uv: [0.5; 2],
        color: color(2),
    };
    for ends in rim.windows(2) {
        quads.push(Quad([corner([0, 0], 0.5), corner(ends[0], 0.0), corner(ends[1], 0.0), corner(ends[1], 0.0)]));
    }
    quads.push(Quad::rect([-3000.0, stage.pixels(124) as f32, 3000.0, 3000.0], WHOLE, color(1)));
    stage.draw(stage.white, quads);
    stage.check("cells, slivers and a fan", Close);
}

pub(super) fn filtering(stage: &mut Stage<'_>) {
    let [small, large] = [ramps(5, 0), ramps(100, 100)].map(|image| Own(stage.texture(&image)));
    stage.draw(small, [stage.rect([2, 2, 90, 60], WHOLE, WHITE)]);
    stage.draw(small, [stage.rect([96, 2, 90, 60], [-0.5, -1.0, 2.0, 1.5], WHITE)]);
    stage.draw(large, [stage.rect([2, 68, 37, 56], WHOLE, WHITE)]);
    stage.draw(large, [stage.rect([44, 66, 140, 59], [0.25, 0.5, 0.5, 0.625], WHITE)]);
    stage.check("enlarged, clamped, reduced and cropped", Close);
}

pub(super) fn blending(stage: &mut Stage<'_>) {
    let mut gradient = stage.rect([0, 0, 140, 128], WHOLE, WHITE);
    for (vertex, color) in gradient.0.iter_mut().zip([[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 90, 90], WHITE]) {
        vertex.color = color;
    }
    let bands = [[0, 0, 0, 128], [100, 50, 0, 100], [0, 90, 200, 0], [200, 40, 40, 60]];
    let mut quads = vec![gradient];
    quads.extend((0..).zip(bands).map(|(row, color)| stage.rect([8, 6 + row * 30, 176, 20], WHOLE, color)));
    stage.draw(stage.white, quads);
    stage.check("a gradient under translucent and additive bands", Close);

    let glyph = Own(stage.texture(&ring(32)));
    let colors = [WHITE, [0, 0, 0, 255], [128, 100, 0, 128], [255, 128, 0, 0]];
    let rings = [0, 1, 2, 3].map(|index| stage.rect([4 + index * 46, 40, 46, 46], WHOLE, colors[index as usize]));
    stage.draw(glyph, rings);
    stage.check("coloured glyphs", Close);
}

pub(super) fn scissors(stage: &mut Stage<'_>) {
    let areas = [[0, 0, 50, 20], [142, 100, 50, 28], [60, 7, 1, 90], [3, 110, 100, 1], [70, 13, 77, 41]];
    for (index, area) in (0..).zip(areas) {
        let scissor = area.map(|length| stage.pixels(length));
        let draw = stage.draw(stage.white, [stage.rect([0, 0, 400, 400], WHOLE, scatter(index))]);
        // A scissor is in the target's pixels, whatever the transform.
        draw.scissor = scissor;
        draw.transform = [1.0, 0.0, 0.0, 1.0, -30.0, -20.0];
    }
    stage.draw(stage.white, [stage.rect([8, 40, 32, 32], WHOLE, WHITE)]);
    stage.check("five scissors and then none", Exact);
}

pub(super) fn transforms(stage: &mut Stage<'_>) {
    let texture = Own(stage.texture(&ramps(16, 60)));
    // Every corner lands on a sixteenth of a pixel, the coarsest grid that OpenGL allows a device.
    let (sin, cos) = (0.6, 0.8);
    let cases = [
        ([1.0, 0.0, 0.0, 1.0, 6.25, 8.75], WHITE),
        ([cos, sin, -sin, cos, 80.0, 4.0], [255, 128, 0, 255]),
        ([-1.5, 0.0, 0.0, 0.75, 186.0, 10.0], [128; 4]),
        ([1.0, 0.25, 0.5, 1.0, 4.0, 66.0], [0, 90, 180, 200]),
        ([0.0, -1.0, 2.0, 0.0, 50.0, 120.0], [200, 200, 200, 0]),
        ([0.0, 0.0, 0.0, 0.0, 150.0, 90.0], WHITE),
    ];
    let shared = stage.draw(texture, [Quad::rect([0.0, 0.0, 40.0, 40.0], WHOLE, [255, 230, 200, 255])]).clone();
    stage.frame.draws_mut().clear();
    for (transform, tint) in cases {
        let mut draw = shared.clone();
        draw.transform = transform.map(|term| term * stage.scale);
        draw.tint = tint;
        stage.frame.draws_mut().push(draw);
    }
    stage.check("one buffer under six transforms and tints", Close);
}

/// A quad for every pixel: more than 16-bit indices reach from the start of the buffer.
pub(super) fn split_draws(stage: &mut Stage<'_>) {
    let [width, height] = stage.frame.size();
    let count = width * height;
    let pixel = |index| {
        let [x, y] = [(index % width) as f32, (index / width) as f32];
        Quad::rect([x, y, x + 1.0, y + 1.0], WHOLE, scatter(index))
    };
    let whole = stage.draw(stage.white, (0..count).map(pixel).collect::<Vec<_>>()).clone();
    let parts = [100..100 + MAX_QUADS_PER_DRAW, 20_000..count, 0..50];
    *stage.frame.draws_mut() = parts.map(|quads| Draw::new(whole.buffer, quads, whole.texture, whole.scissor)).into();
    stage.check("three ranges of a long buffer", Exact);
}
