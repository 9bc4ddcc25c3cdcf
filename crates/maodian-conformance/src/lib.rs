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

use stage::Stage;

const SCALES: [f32; 2] = [1.0, 1.25];

/// Draws scenes that cover every feature of a frame, at scales 1 and 1.25.
pub fn run(backend: &mut dyn Offscreen) -> Report {
    run_scenes(backend, scenes::ALL)
}

/// The suite for a back end whose target encodes sRGB, and so blends in linear light: opaque art must keep its
/// colours, and translucent colour must mix by the right amount. The captured bytes are the target's, still encoded.
pub fn run_on_srgb_target(backend: &mut dyn Offscreen) -> Report {
    run_scenes(backend, scenes::SRGB_TARGET)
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
