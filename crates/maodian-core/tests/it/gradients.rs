//! Gradients of every shape, and how they are animated.

use maodian_testing::Canvas;

use crate::{BLUE, CLEAR, GREEN, RED, open};

fn painted(size: &str, gradient: &str) -> Canvas {
    open(&format!(r#"<Panel size="{size}" background="{gradient}"/>"#)).render()
}

#[track_caller]
fn assert_near(found: [u8; 4], expected: [u8; 4]) {
    assert!(found.iter().zip(expected).all(|(a, b)| a.abs_diff(b) <= 5), "{found:?} is not {expected:?}");
}

#[test]
fn stops_lie_where_they_are_written_and_hard_ones_are_exact() {
    let picture = painted("200 20", "linear-gradient(to right, red 20px, lime 0 50%, blue 0, red)");
    assert_eq!([0, 19, 20, 99].map(|x| picture.pixel(x, 5)), [RED, RED, GREEN, GREEN]);
    assert_near(picture.pixel(100, 5), BLUE);
    assert_near(picture.pixel(150, 5), [128, 0, 127, 255]);
}

#[test]
fn a_transparent_stop_adds_no_hue() {
    assert_near(painted("100 20", "linear-gradient(90deg, red, #00f0)").pixel(50, 5), [127, 0, 0, 127]);
}

#[test]
fn a_gradient_to_a_corner_has_its_middle_on_the_other_diagonal() {
    let picture = painted("300 60", "linear-gradient(to top right, red 50%, blue 50%)");
    assert_eq!([(10, 5), (30, 2), (270, 58), (290, 54)].map(|(x, y)| picture.pixel(x, y)), [RED, BLUE, RED, BLUE]);
}

#[test]
fn radial_and_conic_gradients_follow_their_formulas_without_a_crack() {
    let grey = |share: f32| {
        let level = (share.min(1.0) * 255.0) as u8;
        [level, level, level, 255]
    };
    let radial = painted("301 200", "radial-gradient(120 60 at 100 80, black, gray, white)");
    let conic = painted("301 200", "conic-gradient(from 30deg at 100 80, black, white, black)");
    for (x, y) in (0..301).flat_map(|x| (0..200).map(move |y| (x, y))) {
        let (across, down) = (x as f32 - 99.5, y as f32 - 79.5);
        assert_near(radial.pixel(x, y), grey((across / 120.0).hypot(down / 60.0)));
        let turn = (across.atan2(-down).to_degrees() - 30.0).rem_euclid(360.0) / 360.0;
        assert_near(conic.pixel(x, y), grey(1.0 - (turn * 2.0 - 1.0).abs()));
    }
}

#[test]
fn stripes_repeat_both_ways_and_those_too_fine_to_see_are_averaged() {
    let picture = painted("100 20", "repeating-linear-gradient(90deg, red 50 55, blue 55 60)");
    assert_eq!([0, 5, 94, 99].map(|x| picture.pixel(x, 5)), [RED, BLUE, RED, BLUE]);
    for shape in ["linear", "radial", "conic"] {
        let fine = painted("100 20", &format!("repeating-{shape}-gradient(red, blue 0.001)"));
        assert_near(fine.pixel(30, 5), [128, 0, 128, 255]);
    }
}

#[test]
fn extreme_numbers_still_fill_the_box() {
    for gradient in [
        "radial-gradient(0 at 0 0, blue, red)",
        "radial-gradient(1e15 0.001 at -1e15 1e15, red, red)",
        "repeating-linear-gradient(1e15deg, red -1e15, red 1e15)",
        "repeating-radial-gradient(red 0, red 0)",
        "conic-gradient(from 1e15deg at 1e9% 0, red 1e15deg, 1%, red)",
    ] {
        assert_eq!(painted("40 40", gradient).pixel(20, 20), RED, "{gradient}");
    }
}

#[test]
fn a_transition_blends_different_numbers_of_stops() {
    let mut test = open(
        r#"<Panel id="a" size="100 20" background="linear-gradient(90deg, red, red)" transition="background 1s linear"/>"#,
    );
    test.frame();
    test.set("a", "background", "linear-gradient(90deg, blue, lime, blue)");
    test.ui.update(0.0);
    test.ui.update(0.5);
    let halfway = "linear-gradient(90deg, #800080 0, #808000 75%, #800080 100%)";
    assert_eq!(test.render().pixels, painted("100 20", halfway).pixels);
}

#[test]
fn text_takes_a_gradient_or_an_image_across_its_own_box() {
    for fill in ["linear-gradient(90deg, red 50%, blue 0)", "halves.png"] {
        let mut test = crate::stage(400, 300, 1.0);
        test.image("halves.png", [200, 2], |x, _| if x < 100 { RED } else { BLUE });
        test.open(&format!(r#"<Label size="400 100" text="HHHH" font-size="60" text-fill="{fill}"/>"#));
        let picture = test.render();
        let columns_in = |color: [u8; 4]| -> Vec<u32> { (0..400).filter(|x| picture.pixel(*x, 45) == color).collect() };
        let (red, blue) = (columns_in(RED), columns_in(BLUE));
        assert!(red.len() > 10 && red.len().abs_diff(blue.len()) <= 4 && red.last() < blue.first(), "{fill}");
        assert_eq!(picture.pixel(300, 45), CLEAR);
    }
}
