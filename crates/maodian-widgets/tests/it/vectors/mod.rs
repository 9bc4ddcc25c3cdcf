//! Shapes, lines, SVG files, particles and canvases.

mod canvas;
mod hits;
mod lines;
mod particles;
mod shapes;
mod svg;

use maodian_testing::{Canvas, Harness};

const RED: [u8; 4] = [255, 0, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];
const CLEAR: [u8; 4] = [0; 4];

/// How many pixels' worth of the picture is covered.
fn area(picture: &Canvas) -> f32 {
    picture.pixels.chunks(4).map(|pixel| u32::from(pixel[3])).sum::<u32>() as f32 / 255.0
}

#[track_caller]
fn assert_area(test: &mut Harness, expected: f32) {
    let found = area(&test.render());
    assert!((found - expected).abs() <= expected * 0.01, "{found} pixels are covered, not {expected}");
}

/// How many pixels of a row are neither clear nor opaque.
fn soft_pixels(picture: &Canvas, y: u32) -> usize {
    (0..picture.width).filter(|x| (8..248).contains(&picture.pixel(*x, y)[3])).count()
}
