//! Edges that are slanted on the screen.

use maodian_core::{Affine, Painter, Vec2, Widget, WidgetType};
use maodian_testing::Harness;

use crate::{CLEAR, RED, open, stage};

/// Checks each pixel's alpha against the share of it that lies in a shape. `is_inside` takes a point of the screen.
#[track_caller]
fn check_cover(test: &mut Harness, what: &str, is_inside: impl Fn(Vec2) -> bool) {
    const SAMPLES: u8 = 6;
    let picture = test.render();
    let (mut worst, mut drawn, mut wanted) = ((0.0, [0; 2]), 0.0, 0.0);
    for (x, y) in (0..picture.width).flat_map(|x| (0..picture.height).map(move |y| (x, y))) {
        let sample = |at: u8| {
            let within = Vec2::new((at % SAMPLES).into(), (at / SAMPLES).into()) + Vec2::splat(0.5);
            Vec2::new(x as f32, y as f32) + within / f32::from(SAMPLES)
        };
        let all = SAMPLES * SAMPLES;
        let inside =
            match [0, SAMPLES - 1, all / 2 + SAMPLES / 2, all - SAMPLES, all - 1].map(|at| is_inside(sample(at))) {
                [false, false, false, false, false] => 0,
                [true, true, true, true, true] => all.into(),
                _ => (0..all).filter(|at| is_inside(sample(*at))).count(),
            };
        let (cover, alpha) = (inside as f32 / f32::from(all), f32::from(picture.pixel(x, y)[3]) / 255.0);
        drawn += alpha;
        wanted += cover;
        if (alpha - cover).abs() > worst.0 {
            worst = ((alpha - cover).abs(), [x, y]);
        }
    }
    assert!(worst.0 < 0.3, "{what}: the pixel {:?} is off by {}", worst.1, worst.0);
    assert!((drawn / wanted - 1.0).abs() < 0.06, "{what}: {drawn} pixels are covered, not {wanted}");
}

/// Takes a point of the screen to the widget `a`.
fn into_a(test: &mut Harness) -> Affine {
    test.ui.transform(test.find("a")).unwrap().inverse().unwrap()
}

/// How far a point is inside a rounded box at the origin.
fn depth(point: Vec2, size: [f32; 2], radius: f32) -> f32 {
    let half = Vec2::from(size) / 2.0;
    let beyond = (point - half).map(f32::abs) - half + Vec2::splat(radius);
    radius - beyond.max(Vec2::ZERO).length() - beyond.x.max(beyond.y).min(0.0)
}

fn small_stage(xml: &str) -> Harness {
    let mut test = stage(100, 100, 1.0);
    test.image("red.png", [12, 12], |_, _| RED);
    test.open(xml);
    test
}

#[test]
fn every_kind_of_rotated_box_has_soft_edges_and_no_seams() {
    let kinds = [
        (r#"<Panel PLACE background="red"/>"#, 0.0),
        (r#"<Panel PLACE background="linear-gradient(red, blue)"/>"#, 0.0),
        (r#"<Panel PLACE background="red" radius="10"/>"#, 10.0),
        (r#"<Image PLACE src="red.png"/>"#, 0.0),
        (r#"<Image PLACE src="red.png" slice="4"/>"#, 0.0),
        (r#"<Image PLACE src="red.png" mode="tile"/>"#, 0.0),
        (r#"<Image PLACE src="red.png" radius="12"/>"#, 12.0),
        (r#"<Panel PLACE clip="true"><Panel pos="-9 -9" size="99 99" background="red"/></Panel>"#, 0.0),
        (r#"<Panel PLACE clip="true" radius="12"><Panel pos="-9 -9" size="99 99" background="red"/></Panel>"#, 12.0),
        (r#"<Panel PLACE clip="true"><Panel background="red"/></Panel>"#, 0.0),
        (r#"<ScrollView PLACE scroll-bars="never"><Panel size="99 999" background="red"/></ScrollView>"#, 0.0),
    ];
    for (kind, radius) in kinds {
        let mut test = small_stage(&kind.replace("PLACE", r#"id="a" side="center" size="50 30""#));
        for (degrees, scale) in [(8, 1.0), (-45, 1.5), (100, 0.6)] {
            test.set("a", "rotate", degrees);
            test.set("a", "scale", scale);
            let back = into_a(&mut test);
            let what = format!("{kind} at {degrees}°");
            check_cover(&mut test, &what, |point| depth(back.apply(point), [50.0, 30.0], radius) > 0.0);
        }
    }
}

#[test]
fn a_rotated_border_is_soft_on_both_sides() {
    for (width, radius) in [(1.0, 0.0), (2.0, 0.0), (4.0, 0.0), (2.0, 8.0), (3.0, 8.0)] {
        let xml =
            format!(r#"<Panel id="a" side="center" size="70 50" rotate="8" border="{width} red" radius="{radius}"/>"#);
        let mut test = small_stage(&xml);
        let back = into_a(&mut test);
        check_cover(&mut test, &xml, |point| (0.0..width).contains(&depth(back.apply(point), [70.0, 50.0], radius)));
    }
}

#[test]
fn a_frame_that_ends_where_its_slices_do_is_soft_inside() {
    let mut test = stage(100, 100, 1.0);
    test.image("frame.png", [12, 12], |x, y| if (4..8).contains(&x) && (4..8).contains(&y) { CLEAR } else { RED });
    for flip in ["none", "both"] {
        let image = test.open(&format!(
            r#"<Image id="a" side="center" size="70 50" rotate="8" src="frame.png" slice="4" flip="{flip}"/>"#
        ));
        let back = into_a(&mut test);
        check_cover(&mut test, "a frame", |point| (0.0..4.0).contains(&depth(back.apply(point), [70.0, 50.0], 0.0)));
        test.ui.remove(image).unwrap();
    }
}

#[test]
fn a_line_thinner_than_a_pixel_gets_fainter_and_stays_whole() {
    let mut test = small_stage(r#"<Panel id="a" side="center" size="160 1" rotate="8" scale="0.5" background="red"/>"#);
    let back = into_a(&mut test);
    check_cover(&mut test, "a thin line", |point| depth(back.apply(point), [160.0, 1.0], 0.0) > 0.0);
}

#[test]
fn the_hand_of_a_radial_fill_is_soft() {
    let mut test = small_stage(r#"<Image id="a" pos="10 10" size="80 80" src="red.png"/>"#);
    for (from, turn) in [("clockwise", 1.0), ("counterclockwise", -1.0)] {
        for fill in [0.03, 0.2, 0.5, 0.6, 0.97] {
            test.set("a", "fill-from", from);
            test.set("a", "fill", fill);
            check_cover(&mut test, &format!("{fill} {from}"), |point| {
                let angle = ((point.x - 50.0) * turn).atan2(50.0 - point.y).to_degrees().rem_euclid(360.0);
                angle < fill * 360.0 && depth(point - Vec2::splat(10.0), [80.0; 2], 0.0) > 0.0
            });
        }
    }
}

#[test]
fn a_fan_of_free_quads_is_soft_outside_and_whole_inside() {
    struct Diamond;
    impl Widget for Diamond {
        fn paint(&mut self, painter: &mut Painter) {
            let [top, right, bottom, left] = [[50.0, 10.0], [80.0, 50.0], [50.0, 90.0], [20.0, 50.0]].map(Vec2::from);
            let middle = Vec2::new(47.0, 44.0);
            for [from, to] in [[top, right], [right, bottom], [bottom, left], [left, top]] {
                painter.quad([middle, from, to, to], [maodian_core::Color::WHITE; 4]);
            }
        }
    }
    let mut test = stage(100, 100, 1.0);
    test.ui.register(WidgetType::new("Diamond", "A fan of triangles.", || Diamond)).unwrap();
    test.open(r#"<Diamond size="100 100"/>"#);
    check_cover(&mut test, "a diamond", |point| (point.x - 50.0).abs() / 30.0 + (point.y - 50.0).abs() / 40.0 < 1.0);
}

#[test]
fn a_window_that_spins_is_painted_once_and_is_crisp_again_when_upright() {
    let mut test = open(r#"<Dialog id="a" side="center" size="200 100" background="red" shadow="none"/>"#);
    let (upright, vertices) = (test.render(), test.stats().vertices);
    test.set("a", "rotate", 5);
    assert!((0..300).any(|y| (40..215).contains(&test.pixel(150, y)[3])));
    test.set("a", "rotate", 6);
    assert_eq!(test.frame().painted, 0);
    test.set("a", "rotate", 0);
    assert!(test.render().pixels == upright.pixels);
    assert_eq!(test.stats().vertices, vertices);
}

#[test]
fn content_that_scrolls_is_cut_to_rounded_corners_without_being_painted_again() {
    let mut test = small_stage(
        r#"<ScrollView id="a" pos="10 10" size="80 60" radius="20" scroll-bars="never">
             <Panel id="content" size="80 999" background="red"/>
           </ScrollView>"#,
    );
    for offset in [0, 7, 300] {
        test.set("a", "scroll-y", offset);
        assert_eq!(test.frame().painted, 0);
        check_cover(&mut test, "a view", |point| depth(point - Vec2::splat(10.0), [80.0, 60.0], 20.0) > 0.0);
    }
    test.set("content", "background", "blue");
    assert_eq!([test.pixel(50, 11), test.pixel(11, 11)], [crate::BLUE, CLEAR]);
    test.set("a", "radius", 0);
    assert_eq!(test.pixel(11, 11), crate::BLUE);
}
