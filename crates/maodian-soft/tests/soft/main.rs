//! The software renderer against values worked out by hand and against a plain model of a GPU.

mod model;

use maodian_draw::{Draw, Frame, Quad, TextureRef};
use maodian_soft::{Canvas, Offscreen, SoftRenderer};

const WHITE: [u8; 4] = [255; 4];
const WHOLE: [f32; 4] = [0.0, 0.0, 1.0, 1.0];

/// One draw of `quads` from host texture 0.
fn frame_of([width, height]: [u32; 2], quads: &[Quad]) -> Frame {
    let mut frame = Frame::new();
    frame.set_size([width, height]);
    let buffer = frame.add_buffer();
    frame.swap_quads(buffer, &mut quads.to_vec());
    frame.draws_mut().push(Draw::new(buffer, 0..quads.len() as u32, TextureRef::Host(0), [0, 0, width, height]));
    frame.publish();
    frame
}

fn render(frame: &Frame, texture: &Canvas) -> Canvas {
    let mut renderer = SoftRenderer::new();
    renderer.set_host_texture(0, texture.clone());
    renderer.render(frame)
}

fn white() -> Canvas {
    Canvas::from_fn(1, 1, |_, _| WHITE)
}

fn coverage(canvas: &Canvas) -> Vec<String> {
    let mark = |x, y| if canvas.pixel(x, y) == [0; 4] { '.' } else { '#' };
    (0..canvas.height).map(|y| (0..canvas.width).map(|x| mark(x, y)).collect()).collect()
}

#[test]
fn a_centre_on_a_top_or_left_edge_is_covered_and_one_on_a_bottom_or_right_edge_is_not() {
    for corners in [[0.5, 0.5, 2.5, 2.5], [2.5, 2.5, 0.5, 0.5], [0.501, 0.501, 2.501, 2.501]] {
        let canvas = render(&frame_of([3, 3], &[Quad::rect(corners, WHOLE, WHITE)]), &white());
        assert_eq!(coverage(&canvas), ["##.", "##.", "..."]);
    }
}

#[test]
fn a_rotated_translucent_quad_has_no_seam() {
    let mut frame = frame_of([32, 32], &[Quad::rect([-8.0, -8.0, 8.0, 8.0], WHOLE, [100; 4])]);
    frame.draws_mut()[0].transform = [0.75, 0.75, -0.75, 0.75, 16.5, 16.5];
    let canvas = render(&frame, &white());
    assert_eq!(canvas.pixels.iter().filter(|&&byte| byte == 100).count(), 288 * 4);
    assert_eq!(canvas.pixels.iter().max(), Some(&100));
}

#[test]
fn stretching_blends_neighbours_and_clamps_at_the_edges() {
    let texture = Canvas::from_fn(2, 1, |x, _| [x as u8 * 200, 0, 0, 255]);
    let canvas = render(&frame_of([4, 1], &[Quad::rect([0.0, 0.0, 4.0, 1.0], WHOLE, WHITE)]), &texture);
    assert_eq!([0, 1, 2, 3].map(|x| canvas.pixel(x, 0)[0]), [0, 50, 150, 200]);
}

#[test]
fn colour_goes_over_the_canvas_and_colour_above_alpha_adds_light() {
    let quad = |x, color| Quad::rect([x, 0.0, x + 1.0, 1.0], WHOLE, color);
    let frame = frame_of([3, 1], &[quad(0.0, [128, 0, 0, 128]), quad(1.0, [50, 0, 100, 0])]);
    let mut canvas = Canvas::from_fn(3, 1, |_, _| [0, 100, 200, 255]);
    let mut renderer = SoftRenderer::new();
    renderer.set_host_texture(0, white());
    renderer.render_over(&frame, &mut canvas);
    assert_eq!(canvas.pixels, [128, 50, 100, 255, 50, 100, 255, 255, 0, 100, 200, 255]);
}

#[test]
fn the_scissor_cuts_and_the_tint_multiplies() {
    let mut frame = frame_of([3, 3], &[Quad::rect([0.0, 0.0, 3.0, 3.0], WHOLE, [200, 100, 255, 255])]);
    frame.draws_mut()[0].scissor = [1, 1, u32::MAX, 1];
    frame.draws_mut()[0].tint = [128, 128, 0, 128];
    let canvas = render(&frame, &white());
    assert_eq!(coverage(&canvas), ["...", ".##", "..."]);
    assert_eq!(canvas.pixel(1, 1), [100, 50, 0, 128]);
}

#[test]
fn patches_land_in_their_place() {
    let mut frame = frame_of([3, 2], &[Quad::rect([0.0, 0.0, 3.0, 2.0], WHOLE, WHITE)]);
    let texture = frame.add_texture([3, 2]);
    frame.draws_mut()[0].texture = TextureRef::Own(texture);
    let mut renderer = SoftRenderer::new();
    for (origin, expected) in [([1, 1], ["...", ".##"]), ([0, 0], ["##.", ".##"])] {
        frame.add_patch(texture, origin, [2, 1], [255; 8].into()).unwrap();
        frame.publish();
        assert_eq!(coverage(&renderer.render(&frame)), expected);
    }
}

#[test]
fn a_missing_malformed_or_oversized_texture_draws_nothing() {
    let mut frame = frame_of([1, 1], &[Quad::rect(WHOLE, WHOLE, WHITE)]);
    let mut renderer = SoftRenderer::new();
    renderer.set_host_texture(0, white());
    renderer.remove_host_texture(0);
    assert_eq!(renderer.render(&frame).pixels, [0; 4]);
    assert_eq!(render(&frame, &Canvas { width: 9, ..white() }).pixels, [0; 4]);

    let huge = frame.add_texture([u32::MAX; 2]);
    frame.add_patch(huge, [0, 0], [1, 1], WHITE.into()).unwrap();
    frame.draws_mut()[0].texture = TextureRef::Own(huge);
    frame.publish();
    assert_eq!(renderer.render(&frame).pixels, [0; 4]);
}

#[test]
fn an_oversized_picture_is_cut_or_refused() {
    let frame = frame_of([u32::MAX, 1], &[Quad::rect([0.0, 0.0, 1e9, 1.0], WHOLE, WHITE)]);
    assert_eq!(render(&frame, &white()), Canvas::from_fn(SoftRenderer::MAX_SIDE, 1, |_, _| WHITE));
    assert!(SoftRenderer::new().capture(&frame).unwrap_err().to_string().contains("16384"));
}

#[test]
fn huge_quads_fill_the_picture_and_non_finite_ones_draw_nothing() {
    let with_edge =
        |edge: f32| render(&frame_of([2, 1], &[Quad::rect([-edge, -edge, edge, edge], WHOLE, WHITE)]), &white());
    for edge in [1e6, 1e20, f32::MAX] {
        assert_eq!(coverage(&with_edge(edge)), ["##"]);
    }
    for edge in [f32::INFINITY, f32::NAN] {
        assert_eq!(coverage(&with_edge(edge)), [".."]);
    }
}

#[test]
fn straight_alpha_undoes_premultiplying_and_keeps_added_light() {
    let canvas = Canvas { width: 3, height: 1, pixels: vec![64, 0, 128, 128, 100, 50, 0, 0, 0, 0, 0, 0] };
    assert_eq!(canvas.to_straight_alpha(), [128, 0, 255, 128, 255, 128, 0, 100, 0, 0, 0, 0]);
    assert_eq!(canvas.pixel(3, 0), [0; 4]);
}
