//! The widgets, as layouts and players use them.
#![allow(clippy::unwrap_used)]

mod animation;
mod authoring;
mod chromium;
mod controls;
mod input;
mod pictures;
mod robustness;
mod scrolling;
mod text;
mod vectors;

use maodian_testing::Harness;

fn harness() -> Harness {
    Harness::with(maodian_widgets::register_all).screen(480, 320, 1.0)
}

#[track_caller]
fn open(xml: &str) -> Harness {
    let mut h = harness();
    h.open(xml);
    h
}
