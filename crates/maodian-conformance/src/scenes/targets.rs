//! Scenes that draw into targets. A baseline back end gets them baked, so it must pass the first two as well.

use maodian_draw::TextureRef::{Host, Own};
use maodian_draw::{BlendMode, BufferId, Draw, Material, Quad, SCENE, Shading, TextureId, TextureRef, Tier};
use maodian_soft::Canvas;

use super::{WHITE, noise, ramps, ring};
use crate::Tolerance::{Close, Exact};
use crate::stage::{Stage, WHOLE};

const SIDE: u32 = 48;
/// A host texture that no other scene names.
const PORTRAIT: u64 = 700;

fn unit_buffer(stage: &mut Stage<'_>) -> BufferId {
    let buffer = stage.frame.add_buffer();
    stage.frame.swap_quads(buffer, &mut vec![Quad::UNIT]);
    buffer
}

/// A draw over all of a target.
fn whole(stage: &mut Stage<'_>, texture: TextureRef, shading: Shading, blend: BlendMode) -> Draw {
    let mut draw = Draw::covering(unit_buffer(stage), texture, [SIDE; 2]);
    draw.shading = shading;
    draw.blend = blend;
    draw
}

fn plain(stage: &mut Stage<'_>, texture: TextureRef) -> Draw {
    whole(stage, texture, Shading::Plain, BlendMode::Over)
}

/// Adds a target of `draws`, and shows it in one cell of a grid.
fn show(stage: &mut Stage<'_>, cell: u32, draws: &[Draw]) -> TextureId {
    let target = stage.frame.add_target([SIDE; 2]);
    stage.frame.add_pass(target, draws);
    let [x, y] = [cell % 4 * SIDE, cell / 4 * (SIDE + 2)].map(|at| at as f32);
    stage.draw(Own(target), [Quad::rect([x, y, x + SIDE as f32, y + SIDE as f32], WHOLE, WHITE)]);
    target
}

/// Translucent in places, and without symmetry.
fn art(stage: &mut Stage<'_>) -> TextureRef {
    let [colors, cover] = [ramps(SIDE, 60), ring(SIDE)];
    let pixel = |x, y| {
        let alpha = u32::from(cover.pixel(x, y)[3].max((x * 4) as u8));
        colors.pixel(x, y).map(|channel| (u32::from(channel) * alpha / 255) as u8)
    };
    Own(stage.texture(&Canvas::from_fn(SIDE, SIDE, pixel)))
}

pub(super) fn cached_targets(stage: &mut Stage<'_>) {
    let texture = Own(stage.texture(&noise(SIDE, SIDE, 3)));
    let mut first = plain(stage, texture);
    first.scissor = [4, 2, 30, 20];
    let inner = show(stage, 0, std::slice::from_ref(&first));
    let second = plain(stage, Own(inner));
    let outer = show(stage, 1, std::slice::from_ref(&second));
    stage.check("a target in a target", Exact);
    stage.check("unchanged", Exact);

    stage.frame.quads_mut(first.buffer, 0..1)[0].translate([0.25, 0.0]);
    stage.check("a patched buffer", Exact);

    first.scissor = [20, 25, 28, 9];
    stage.frame.clear_passes();
    stage.frame.add_pass(inner, &[first]);
    stage.frame.add_pass(outer, &[second]);
    stage.check("other draws", Exact);

    stage.lose_device();
    stage.check("after losing the device", Exact);

    stage.frame.remove_texture(outer);
    stage.texture(&noise(SIDE, SIDE, 4));
    stage.check("its id given to a texture", Exact);
}

pub(super) fn effects(stage: &mut Stage<'_>) {
    let art = art(stage);
    let mask = Own(stage.texture(&ring(SIDE)));
    let texel = 1.0 / SIDE as f32;
    let shadings = [
        Shading::Colors([[0.2, 0.9, 0.1, 0.0], [1.5, 0.0, 0.0, -0.2], [0.0, 0.0, -1.0, 1.0]]),
        Shading::Blur { step: [texel, 0.0], deviation: Shading::MAX_DEVIATION },
        Shading::Blur { step: [0.0, texel], deviation: 1.3 },
        Shading::Material(Material::new("unknown").into()),
    ];
    for (cell, shading) in (0..).zip(shadings) {
        let draw = whole(stage, art, shading, BlendMode::Over);
        show(stage, cell, &[draw]);
    }
    stage.check("shadings", Close);

    use BlendMode::{Inside, Multiply, Outside, Replace, Screen, Under};
    stage.frame.draws_mut().clear();
    for (cell, blend) in (0..).zip([Inside, Outside, Under, Multiply, Screen, Replace]) {
        let draws = [plain(stage, mask), whole(stage, art, Shading::Plain, blend)];
        show(stage, cell, &draws);
    }
    stage.check("blend modes", Close);
}

pub(super) fn on_the_screen(stage: &mut Stage<'_>) {
    let art = art(stage);
    let ground = Own(stage.texture(&ramps(32, 90)));
    stage.draw(ground, [stage.rect([0, 0, 192, 128], WHOLE, WHITE)]);
    let cell = |stage: &Stage<'_>, column: u32| [stage.rect([4 + column * 47, 8, 44, 100], WHOLE, WHITE)];
    stage.draw(art, cell(stage, 0)).blend = BlendMode::Multiply;
    stage.draw(art, cell(stage, 1)).blend = BlendMode::Screen;
    stage.draw(art, cell(stage, 2)).shading = Shading::Colors([[0.3, 0.6, 0.1, 0.0]; 3]);
    stage.draw(art, cell(stage, 3)).only = Some(Tier::Baseline);
    stage.check("blend modes and colours", Close);
}

pub(super) fn the_games_pixels(stage: &mut Stage<'_>) {
    let portrait = plain(stage, Host(PORTRAIT));
    let inner = show(stage, 0, &[portrait]);
    let again = plain(stage, Own(inner));
    show(stage, 1, &[again]);
    let scene = whole(stage, Host(SCENE), Shading::Scene { is_linear: false, is_opaque: true }, BlendMode::Over);
    show(stage, 2, &[scene]);
    for seed in [5, 6] {
        stage.upload_host_texture(PORTRAIT, noise(SIDE, SIDE, seed));
        let scene = noise(SIDE, SIDE, seed + 2);
        stage.upload_host_texture(SCENE, Canvas::from_fn(SIDE, SIDE, |x, y| [scene.pixel(x, y)[0], 0, y as u8, 0]));
        stage.check("a host texture and the scene", Close);
    }
}

/// Over the UI's own opaque background, a linear target must give just what any other does.
pub(super) fn designed_blending(stage: &mut Stage<'_>) {
    let art = art(stage);
    let glyph = Own(stage.texture(&ring(24)));
    let ground = Own(stage.texture(&ramps(32, 20)));
    stage.draw(ground, [stage.rect([0, 0, 192, 128], WHOLE, WHITE)]);
    stage.draw(
        glyph,
        [WHITE, [0, 0, 0, 255], [90, 40, 0, 0]]
            .map(|color| stage.rect([10 + u32::from(color[0]) / 2, 70, 48, 48], WHOLE, color)),
    );
    let blurred = whole(stage, art, Shading::Blur { step: [1.0 / SIDE as f32, 0.0], deviation: 2.0 }, BlendMode::Over);
    show(stage, 1, &[blurred]);
    stage.check("translucent colours and edges", Close);
    stage.check("unchanged", Close);
    stage.frame.draws_mut()[1].tint = [128; 4];
    stage.check("faded", Close);
}
