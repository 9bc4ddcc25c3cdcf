//! The scenes, and the art that they share.

mod changes;
mod compressed;
mod drawing;
mod srgb;
mod targets;

use maodian_soft::Canvas;

use crate::stage::Stage;

pub(crate) type Scene = (&'static str, fn(&mut Stage<'_>));

pub(crate) const ALL: &[Scene] = &[
    ("unscaled art", drawing::unscaled_art),
    ("fill rules", drawing::fill_rules),
    ("filtering", drawing::filtering),
    ("blending", drawing::blending),
    ("scissors", drawing::scissors),
    ("transforms", drawing::transforms),
    ("split draws", drawing::split_draws),
    ("patched buffers", changes::patched_buffers),
    ("patched textures", changes::patched_textures),
    ("reused ids", changes::reused_ids),
    ("host textures", changes::host_textures),
    ("lost device", changes::lost_device),
    ("resizing", changes::resizing),
    ("cached targets", targets::cached_targets),
    ("effects", targets::effects),
    ("compressed textures", compressed::compressed_textures),
];

pub(crate) const FULL_TIER: &[Scene] = &[
    ("effects on the screen", targets::on_the_screen),
    ("the game's pixels", targets::the_games_pixels),
    ("converted textures", compressed::converted_textures),
];

pub(crate) const FULL_TIER_SRGB_TARGET: &[Scene] =
    &[("opaque art", srgb::opaque_art), ("designed blending", targets::designed_blending)];

pub(crate) const SRGB_TARGET: &[Scene] = &[("opaque art", srgb::opaque_art), ("linear blending", srgb::blending)];

const WHITE: [u8; 4] = [255; 4];

/// An opaque pseudo-random colour. Neighbouring indices differ strongly, so that the smallest shift shows.
fn scatter(index: u32) -> [u8; 4] {
    let mixed = index.wrapping_add(1).wrapping_mul(0x9e37_79b9);
    let [_, r, g, b] = (mixed ^ mixed >> 15).wrapping_mul(0x85eb_ca6b).to_le_bytes();
    [r, g, b, 255]
}

fn noise(width: u32, height: u32, seed: u32) -> Canvas {
    Canvas::from_fn(width, height, |x, y| scatter(seed << 20 | y << 10 | x))
}

/// Opaque and without symmetry, but gentle enough for any GPU's filter to agree on.
fn ramps(side: u32, blue: u8) -> Canvas {
    let level = |place: u32| (place * 255 / (side - 1)) as u8;
    Canvas::from_fn(side, side, |x, y| [level(x), level(y), blue + (x / 2 + y / 3) as u8 % 2 * 40, 255])
}

/// A soft white ring, as a glyph is stored.
fn ring(side: u32) -> Canvas {
    Canvas::from_fn(side, side, |x, y| {
        let [x, y] = [x, y].map(|place| (place as f32 + 0.5) / side as f32 - 0.5);
        [(300.0 - (x.hypot(y) - 0.3).abs() * 1800.0) as u8; 4]
    })
}
