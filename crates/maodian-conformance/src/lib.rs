//! Checks that a back end draws what the software renderer draws.
//!
//! Implement [`Offscreen`] for the back end, then call `maodian_conformance::run(&mut backend).assert_passed()` in a
//! test. [`compare_frame`] checks any other frame, such as a real UI's.

mod compare;
mod report;
mod scenes;
mod stage;

pub use compare::{Mismatch, Tolerance, compare, compare_frame};
pub use maodian_soft::{Canvas, Offscreen};
pub use report::{Failure, Report};

use maodian_draw::{Draw, Frame, HostDraw, Material, Quad, Shading, TextureRef};
use stage::Stage;

const SCALES: [f32; 2] = [1.0, 1.25];

/// Draws scenes that cover all that the baseline tier draws, at scales 1 and 1.25.
pub fn run(backend: &mut dyn Offscreen) -> Report {
    run_scenes(backend, scenes::ALL)
}

/// The suite for a back end of the full tier: [`run`], and what needs its own shaders or the game's pixels.
pub fn run_full_tier(backend: &mut dyn Offscreen) -> Report {
    run_scenes(backend, &[scenes::ALL, scenes::FULL_TIER].concat())
}

/// The suite for a back end of the full tier whose target encodes sRGB: the UI must look as it does on any other.
pub fn run_full_tier_on_srgb_target(backend: &mut dyn Offscreen) -> Report {
    run_scenes(backend, scenes::FULL_TIER_SRGB_TARGET)
}

/// The suite for a baseline back end whose target encodes sRGB, and so blends in linear light: opaque art must keep its
/// colours, and translucent colour must mix by the right amount. The captured bytes are the target's, still encoded.
pub fn run_on_srgb_target(backend: &mut dyn Offscreen) -> Report {
    run_scenes(backend, scenes::SRGB_TARGET)
}

/// A frame of two by two translucent texels, and its picture, for a back end's own tests, such as of restoring state.
pub fn sample_frame() -> (Frame, Canvas) {
    let mut frame = Frame::new();
    let picture = Canvas { width: 2, height: 2, pixels: (100..116).collect() };
    frame.set_size([2, 2]);
    let texture = frame.add_texture([2, 2]);
    let buffer = frame.add_buffer();
    frame.add_patch(texture, [0, 0], [2, 2], picture.pixels.as_slice().into());
    frame.swap_quads(buffer, &mut vec![Quad::rect([0.0, 0.0, 2.0, 2.0], stage::WHOLE, [255; 4])]);
    frame.draws_mut().push(Draw::new(buffer, 0..1, TextureRef::Own(texture), [0, 0, 2, 2]));
    frame.publish();
    (frame, picture)
}

/// A frame of two by two pixels that has a place for the game to draw, with the id `model`, and then a material, `swap`.
/// The picture is what it gives if the material returns the pixel's blue, `values.x`, its red and its alpha.
pub fn material_frame() -> (Frame, Canvas) {
    let (mut frame, picture) = sample_frame();
    let mut material = Material::new("swap");
    material.values[0] = 0.2;
    let mut shaded = frame.draws()[0].clone();
    let mut place = shaded.clone();
    shaded.shading = Shading::Material(material.into());
    place.shading = Shading::Host(HostDraw::new("model", 1, [2.0, 2.0]).into());
    let target = frame.add_target([2, 2]);
    frame.add_pass(target, &[shaded]);
    frame.draws_mut()[0].texture = TextureRef::Own(target);
    frame.draws_mut().insert(0, place);
    frame.publish();
    let swapped = |[red, _, blue, alpha]: [u8; 4]| [blue, 51, red, alpha];
    (frame, Canvas::from_fn(2, 2, |x, y| swapped(picture.pixel(x, y))))
}

fn run_scenes(backend: &mut dyn Offscreen, scenes: &[scenes::Scene]) -> Report {
    let mut report = Report::default();
    for scale in SCALES {
        for (name, scene) in scenes {
            scene(&mut Stage::new(backend, &mut report, name, scale));
        }
    }
    report
}
