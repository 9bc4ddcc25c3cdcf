use std::f32::consts::PI;

use maodian_core::Value;

use super::{BLUE, CLEAR, RED, assert_area, soft_pixels};
use crate::{harness, open};

#[test]
fn a_path_is_filled_with_its_exact_area_and_gives_the_auto_size() {
    let mut test = open(r#"<Shape id="s" pos="10 10" path="M0 0 L400 0 L200 300 Z" background="red"/>"#);
    assert_eq!(test.rect("s"), [10.0, 10.0, 400.0, 300.0]);
    assert_area(&mut test, 60_000.0);
    let picture = test.render();
    assert_eq!([picture.pixel(210, 200), picture.pixel(20, 200)], [RED, CLEAR]);
    assert!((2..=4).contains(&soft_pixels(&picture, 160)));
    assert!(test.stats().draw_calls == 1 && test.stats().vertices < 500, "{:?}", test.stats());
}

#[test]
fn each_pixel_is_covered_as_far_as_the_outline_covers_it() {
    let mut random = fastrand::Rng::with_seed(7);
    for _ in 0..12 {
        // Corners in the order of their angles never make the outline cross itself.
        let corners = (0..9).map(|step| {
            let (sin, cos) = (step as f32 * PI * 2.0 / 9.0).sin_cos();
            maodian_core::Vec2::new(cos, sin) * (8.0 + random.f32() * 60.0) + maodian_core::Vec2::splat(70.0)
        });
        let corners: Vec<_> = corners.collect();
        let mut test = harness().screen(140, 140, 1.0);
        let shape = test.open(r#"<Shape background="white"/>"#);
        test.set(shape, "points", Value::list(corners.clone()));
        let picture = test.render();
        let path = maodian_core::VectorPath::through(corners, true);
        for (x, y) in (0..140 * 140).step_by(23).map(|at| (at % 140, at / 140)) {
            let sample = |at: u32| [x as f32 + (at % 6) as f32 / 6.0 + 0.083, y as f32 + (at / 6) as f32 / 6.0 + 0.083];
            let inside = (0..36).filter(|at| path.winding_around(sample(*at).into()) != 0).count();
            assert!(usize::from(picture.pixel(x, y)[3]).abs_diff(inside * 255 / 36) < 40, "{x}, {y} of {path:?}");
        }
    }
}

#[test]
fn fill_rules_decide_the_inside() {
    let mut test = open(r#"<Shape id="s" path="M0 0h100v100h-100z M25 25h50v50h-50z" background="red"/>"#);
    assert_area(&mut test, 10_000.0);
    test.set("s", "fill-rule", "evenodd");
    assert_area(&mut test, 7_500.0);
}

#[test]
fn caps_joins_dashes_and_partial_strokes_cover_what_they_should() {
    for (attributes, expected) in [
        ("", 2000.0),
        (r#"stroke-cap="square""#, 2100.0),
        (r#"stroke-cap="round""#, 2000.0 + 25.0 * PI),
        (r#"stroke-join="bevel""#, 1987.5),
        (r#"dash="15 10""#, 1200.0),
        (r#"dash="0 30" stroke-cap="round""#, 7.0 * 25.0 * PI),
        (r#"stroke-end="0.25""#, 500.0),
        (r#"stroke-start="0.25" stroke-end="0.75""#, 1000.0),
        (r#"stroke-start="0.5" stroke-end="0.5""#, 0.0),
        (r#"dash="0.00001""#, 2000.0),
    ] {
        assert_area(&mut open(&format!(r#"<Shape path="M20 20 h100 v100" border="10 red" {attributes}/>"#)), expected);
    }
}

#[test]
fn a_translucent_line_is_no_darker_where_it_crosses_itself() {
    let picture = open(r##"<Shape path="M0 50 H100 L50 0 V100" border="10 #ff000080"/>"##).render();
    assert_eq!(picture.pixel(50, 50), picture.pixel(20, 50));
}

#[test]
fn an_ellipse_fills_the_widget_and_its_line_starts_at_twelve() {
    let mut test = open(r#"<Shape id="s" form="ellipse" size="200 100" background="blue" border="4 red"/>"#);
    assert_area(&mut test, PI * 100.0 * 50.0);
    test.set("s", "stroke-end", 0.25);
    let picture = test.render();
    assert_eq!([picture.pixel(104, 2), picture.pixel(95, 2), picture.pixel(197, 54)], [RED, BLUE, BLUE]);
    assert_area(&mut open(r#"<Shape form="ellipse" size="40 40" border="60 red"/>"#), PI * 400.0);
}

#[test]
fn a_view_box_stretches_the_path() {
    assert_area(&mut open(r#"<Shape points="1,1 3,1 1,2" view-box="1 1 2 1" size="80 60" background="red"/>"#), 2400.0);
}

#[test]
fn gradients_and_images_fill_only_the_inside() {
    let mut test = harness();
    test.image("halves.png", [64, 64], |x, _| if x < 32 { RED } else { BLUE });
    test.open(r#"<Shape id="s" form="ellipse" size="200 200"/>"#);
    for fill in ["halves.png", "linear-gradient(90deg, red 50%, blue 50%)"] {
        test.set("s", "background", fill);
        assert_area(&mut test, PI * 10_000.0);
        let picture = test.render();
        assert_eq!([picture.pixel(30, 100), picture.pixel(170, 100), picture.pixel(5, 5)], [RED, BLUE, CLEAR]);
    }
}

#[test]
fn points_follow_data_and_move_in_a_transition() {
    let mut test = harness();
    let square = |side: i32| Value::list([[0, 0], [side, 0], [side, side], [0, side]].map(Value::list));
    test.ui.set_data("corners", square(20)).unwrap();
    test.open(r#"<Shape points="{corners}" background="red" transition="points 1s linear"/>"#);
    test.ui.set_data("corners", square(100)).unwrap();
    test.ui.update(0.0);
    test.ui.update(0.5);
    assert_area(&mut test, 3600.0);
}

#[test]
fn a_far_point_leaves_the_rest_sharp() {
    let picture = open(r#"<Shape size="50 50" points="10.5,40 10.5,-9000000 40,40" background="red"/>"#).render();
    assert_eq!([9, 10, 11].map(|x| picture.pixel(x, 20)[3]), [0, 128, 255]);
}

#[test]
fn an_enlarged_shape_is_sharp_at_rest() {
    let mut test =
        open(r#"<Panel size="40 40" scale="6"><Shape form="ellipse" size="40 40" background="red"/></Panel>"#);
    test.wait(1.0);
    assert!(soft_pixels(&test.render(), 60) <= 4);
}

#[test]
fn copies_and_new_colours_upload_no_pixels() {
    let hexagon = r#"<Shape id="s" points="20,0 40,12 40,34 20,46 0,34 0,12" background="red"/>"#;
    let mut test = open(hexagon);
    test.set("s", "background", "blue");
    assert!(test.frame().uploaded_bytes <= 160, "{:?}", test.stats());
}

#[test]
fn an_animated_line_does_not_fill_the_atlas() {
    let mut test = harness();
    test.ui.limits_mut().atlas_page = 1024;
    test.open(r#"<Shape id="s" form="ellipse" size="300 300" border="3 red" dash="40 9"/>"#);
    let at_first = test.stats().texture_bytes;
    for step in 0..80 {
        test.set("s", "dash-offset", step);
        test.frame();
    }
    assert_eq!(test.stats().texture_bytes, at_first);
}

#[test]
fn shapes_past_their_share_of_memory_are_reported() {
    let mut test = harness();
    test.ui.limits_mut().image_bytes = 1 << 20;
    let ring = |side: u32| format!(r#"<Shape form="ellipse" size="{side} {side}" border="1 red"/>"#);
    test.allow_diagnostics().open(&(900..925).map(ring).collect::<String>());
    assert!(test.diagnostics().to_string().contains("past their limit of 4194304 bytes"));
}
