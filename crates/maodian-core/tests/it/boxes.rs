//! Boxes that are drawn from numbers.

use crate::{BLUE, CLEAR, GREEN, RED, open};

#[test]
fn corners_are_round_and_smooth_and_the_border_lies_inside() {
    let picture = open(r#"<Panel pos="10 10" size="60 40" radius="12" border="3 blue" background="red"/>"#).render();
    assert_eq!(
        [(10, 10), (9, 30), (10, 30), (12, 30), (13, 30)].map(|(x, y)| picture.pixel(x, y)),
        [CLEAR, CLEAR, BLUE, BLUE, RED]
    );
    assert!((10..22).any(|x| (20..235).contains(&picture.pixel(x, 12)[3])));
    for (x, y) in (0..30).flat_map(|x| (0..20).map(move |y| (x, y))) {
        assert_eq!(picture.pixel(10 + x, 10 + y), picture.pixel(69 - x, 49 - y));
    }
}

#[test]
fn a_radius_too_large_gives_a_capsule() {
    let picture = open(r#"<Panel size="60 20" radius="999" background="red"/>"#).render();
    assert_eq!([(1, 1), (2, 10), (11, 0)].map(|(x, y)| picture.pixel(x, y)), [CLEAR, RED, RED]);
}

#[test]
fn a_wide_corner_is_as_exact_as_a_small_one() {
    for (look, inner) in [(r#"background="linear-gradient(red, red)""#, -1.0), (r#"border="4 red""#, 346.0)] {
        let mut h = open(&format!(r#"<Panel size="700 700" radius="50%" {look}/>"#));
        h.resize(700, 700);
        let picture = h.render();
        for (x, y) in (0..700).step_by(7).flat_map(|x| (0..700).map(move |y| (x, y))) {
            let distance = (x as f32 - 349.5).hypot(y as f32 - 349.5);
            let cover = (350.5 - distance).min(distance - inner + 0.5).clamp(0.0, 1.0);
            assert!((f32::from(picture.pixel(x, y)[3]) / 255.0 - cover).abs() < 0.2, "{look} at {x},{y}");
        }
    }
}

#[test]
fn a_gradient_runs_from_edge_to_edge() {
    let picture = open(r#"<Panel size="20 200" radius="4" background="linear-gradient(red, blue)"/>"#).render();
    let [top, middle, bottom] = [0, 100, 199].map(|y| picture.pixel(10, y));
    assert!(top[0] > 250 && bottom[2] > 250 && middle[0].abs_diff(middle[2]) < 4, "{top:?} {middle:?} {bottom:?}");
}

#[test]
fn a_shadow_fades_outwards() {
    let picture = open(r#"<Panel pos="50 50" size="60 60" background="red" shadow="0 6 12 black"/>"#).render();
    let alphas = [111, 116, 121, 140].map(|y| picture.pixel(80, y)[3]);
    assert!(alphas.is_sorted_by(|near, far| near > far) && alphas[3] == 0, "{alphas:?}");
    assert_eq!(picture.pixel(80, 100), RED);
}

#[test]
fn listed_shadows_stack_with_the_first_on_top_and_stay_outside_the_box() {
    let picture = open(r#"<Panel pos="50 50" size="60 60" shadow="0 0 0 4 red, 0 0 0 8 blue, 20 0 lime"/>"#).render();
    assert_eq!([109, 110, 114, 118, 130].map(|x| picture.pixel(x, 80)), [CLEAR, RED, BLUE, GREEN, CLEAR]);
    let lone = open(r#"<Panel pos="50 50" size="60 60" shadow="20 0 lime"/>"#).render();
    assert_eq!(lone.pixel(109, 80), GREEN, "a lone shadow with no spread lies under the whole box");
}

#[test]
fn an_inset_shadow_lies_over_the_background_and_inside_the_border() {
    let look = r#"background="blue" border="2 lime" radius="12" shadow="inset 10 0 8 4 red""#;
    let picture = open(&format!(r#"<Panel pos="50 50" size="80 80" {look}/>"#)).render();
    assert_eq!([49, 51, 52, 90].map(|x| picture.pixel(x, 90)), [CLEAR, GREEN, RED, BLUE]);
    assert!(picture.pixel(66, 90)[0].abs_diff(115) < 6, "it is half faded at its edge");
    assert_eq!(picture.pixel(51, 51), CLEAR);
}

#[test]
fn opacity_multiplies_into_descendants() {
    let mut test = open(r#"<Panel opacity="0.5"><Panel opacity="0.5" background="white"/></Panel>"#);
    assert!(test.pixel(5, 5).iter().all(|channel| channel.abs_diff(64) <= 1));
}
