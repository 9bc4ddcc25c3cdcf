//! Random quads, against edge functions and floating-point filtering worked out for each pixel alone.

use std::array;

use fastrand::Rng;
use maodian_draw::{Quad, Vertex};
use maodian_soft::Canvas;

use crate::{frame_of, render};

const SIDE: u32 = 16;

fn shade(corners: [Vertex; 3], point: [f32; 2], texture: &Canvas) -> Option<[f32; 4]> {
    let edges = [1, 2, 0].map(|i| (corners[i].position, corners[(i + 1) % 3].position));
    let sides = edges.map(|(a, b)| (b[0] - a[0]) * (point[1] - a[1]) - (b[1] - a[1]) * (point[0] - a[0]));
    let area: f32 = sides.iter().sum();
    let inside = edges.iter().zip(sides).all(|((a, b), side)| {
        let [dx, dy] = [(b[0] - a[0]) * area, (b[1] - a[1]) * area];
        side * area > 0.0 || side == 0.0 && (dy < 0.0 || dy == 0.0 && dx > 0.0)
    });
    let vary = |value: &dyn Fn(Vertex) -> f32| (0..3).map(|i| value(corners[i]) * sides[i] / area).sum::<f32>();
    let [u, v] = [0, 1].map(|axis| (vary(&|vertex| vertex.uv[axis]) * 8.0 - 0.5).clamp(0.0, 7.0));
    inside.then(|| {
        array::from_fn(|i| {
            let texel = |dx, dy| f32::from(texture.pixel(u as u32 + dx, v as u32 + dy)[i]);
            let row = |dy| texel(0, dy) * (1.0 - u.fract()) + texel(1, dy) * u.fract();
            (row(0) * (1.0 - v.fract()) + row(1) * v.fract()) * vary(&|vertex| vertex.color[i].into()) / 255.0
        })
    })
}

fn random_quad(rng: &mut Rng) -> Quad {
    let color = |rng: &mut Rng| if rng.bool() { [255; 4] } else { array::from_fn(|_| rng.u8(..)) };
    // Halves put many edges exactly on pixel centres.
    let place = |rng: &mut Rng| rng.i32(-8..40) as f32 / 2.0;
    let [x, y] = [place(rng), place(rng)];
    let uv = array::from_fn(|_| rng.i32(-1..10) as f32 / 8.0);
    let mut quad = Quad::rect([x, y, place(rng), place(rng)], uv, color(rng));
    match rng.u8(..5) {
        0 => quad = Quad::rect([x, y, x + 8.0, y + 8.0], [0.0, 0.0, 1.0, 1.0], color(rng)),
        1 => quad.0.iter_mut().for_each(|vertex| vertex.color = color(rng)),
        2 => quad.0.iter_mut().for_each(|vertex| vertex.position = [place(rng), place(rng)]),
        _ => {}
    }
    quad.0.rotate_left(rng.usize(..4));
    quad
}

#[test]
fn every_path_agrees_with_the_model() {
    let mut covered = 0;
    for seed in 0..600 {
        let rng = &mut Rng::with_seed(seed);
        let palette: [[u8; 4]; 8] = array::from_fn(|_| array::from_fn(|_| rng.u8(..) | 128));
        let block = rng.u32(1..5);
        let texture = Canvas::from_fn(8, 8, |x, y| palette[((x / block + y * 3) % 8) as usize]);
        let quad @ Quad([a, b, c, d]) = random_quad(rng);
        let canvas = render(&frame_of([SIDE; 2], &[quad]), &texture);
        for (x, y) in (0..SIDE * SIDE).map(|index| (index % SIDE, index / SIDE)) {
            let layers =
                [[a, b, c], [a, c, d]].map(|corners| shade(corners, [x as f32 + 0.5, y as f32 + 0.5], &texture));
            let expected = layers.iter().flatten().fold([0.0; 4], |under, over| {
                covered += 1;
                array::from_fn(|i| (over[i] + under[i] * (1.0 - over[3] / 255.0)).min(255.0))
            });
            let found = canvas.pixel(x, y);
            let close = (0..4).all(|i| (f32::from(found[i]) - expected[i]).abs() <= 2.0);
            assert!(close, "seed {seed} at {x}, {y}: {found:?} for {expected:?}");
        }
    }
    assert!(covered > 10_000);
}

#[test]
fn absurd_numbers_stay_inside_the_scissor() {
    let numbers = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX, f32::MIN, 1e-40, 1e9, -1e9, 0.0, 3.0, 12.5];
    let texture = Canvas::from_fn(3, 3, |x, y| [x as u8, y as u8, 9, 255]);
    for seed in 0..2000 {
        let rng = &mut Rng::with_seed(seed);
        let mut quad = random_quad(rng);
        for vertex in &mut quad.0 {
            for number in vertex.position.iter_mut().chain(&mut vertex.uv) {
                if rng.u8(..4) == 0 {
                    *number = numbers[rng.usize(..numbers.len())];
                }
            }
        }
        let mut frame = frame_of([SIDE; 2], &[quad]);
        frame.draws_mut()[0].scissor = [1, 0, SIDE - 2, SIDE];
        let canvas = render(&frame, &texture);
        assert!((0..SIDE).all(|y| canvas.pixel(0, y) == [0; 4] && canvas.pixel(SIDE - 1, y) == [0; 4]), "seed {seed}");
    }
}
