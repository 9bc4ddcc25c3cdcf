//! The core's passes, seen through the standard widgets.

#![allow(clippy::unwrap_used, reason = "a test fails by panicking")]

mod anchors;
mod boxes;
mod clips;
mod containers;
mod derived_sizes;
mod edges;
mod glides;
mod gradients;
mod groups;
mod host_textures;
mod images;
mod incremental;
mod layers;
mod loading;
mod markers;
mod memory;
mod ngui;
mod runtime_types;
mod screen;
mod sharpness;
mod shortcuts;
mod store;
mod tree;
mod virtual_list;
mod work;

use maodian_testing::Harness;

const RED: [u8; 4] = [255, 0, 0, 255];
const GREEN: [u8; 4] = [0, 255, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];
const CLEAR: [u8; 4] = [0; 4];

/// An empty screen.
fn stage(width: u32, height: u32, scale: f32) -> Harness {
    Harness::with(maodian_widgets::register_all).screen(width, height, scale)
}

/// A layout on a 400×300 screen.
#[track_caller]
fn open(xml: &str) -> Harness {
    let mut test = stage(400, 300, 1.0);
    test.open(xml);
    test
}
