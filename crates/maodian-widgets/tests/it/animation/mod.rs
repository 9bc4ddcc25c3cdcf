//! Transitions, tweens, timelines, clips and cooldowns.

mod courses;
mod parameters;
mod self_running;
mod timelines;
mod transitions;

use maodian_testing::Harness;

fn open(xml: &str) -> Harness {
    let mut test = Harness::with(maodian_widgets::register_all);
    test.open(xml);
    test
}

/// A number of the widget `a`, after each of these waits.
fn samples<const N: usize>(test: &mut Harness, property: &str, waits: [f64; N]) -> [f64; N] {
    waits.map(|seconds| {
        test.ui.update(seconds);
        (test.number("a", property) * 1000.0).round() / 1000.0
    })
}
