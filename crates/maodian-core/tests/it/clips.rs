//! Clips, for drawing and for the pointer alike.

use maodian_testing::Harness;

use crate::{BLUE, CLEAR, RED, open, stage};

/// Checks at which points the red widget `a` is drawn and hit.
#[track_caller]
fn check(test: &mut Harness, points: &[([u32; 2], bool)]) {
    let picture = test.render();
    for ([x, y], is_there) in points {
        let is_hit = test.ui.widget_at([*x as f32 + 0.5, *y as f32 + 0.5].into()) == Some(test.find("a"));
        assert_eq!((picture.pixel(*x, *y), is_hit), (if *is_there { RED } else { CLEAR }, *is_there), "at {x}, {y}");
    }
}

const HUGE: &str = r#"<Panel id="a" side="center" size="900 900" background="red"/>"#;

#[test]
fn a_turned_or_scaled_clip_cuts_in_its_own_space() {
    let mut test = open(&format!(r#"<Panel id="clip" clip="true" side="center" size="100 100">{HUGE}</Panel>"#));
    check(&mut test, &[([245, 195], true), ([265, 150], false)]);
    test.set("clip", "rotate", 45);
    check(&mut test, &[([245, 195], false), ([265, 150], true)]);
    test.set("clip", "rotate", 0);
    test.set("clip", "scale", [2.0, 0.5]);
    check(&mut test, &[([295, 170], true), ([200, 180], false)]);
}

#[test]
fn each_nested_clip_keeps_its_owners_transform() {
    let mut test = open(&format!(
        r#"<Panel clip="true" side="center" size="100 100"><Panel clip="true" side="center" size="110 110" rotate="45">{HUGE}</Panel></Panel>"#
    ));
    check(&mut test, &[([248, 150], true), ([255, 150], false), ([247, 197], false)]);
}

#[test]
fn a_rounded_clip_cuts_the_corners() {
    let mut test = open(&format!(r#"<Panel clip="true" radius="50" size="100 100">{HUGE}</Panel>"#));
    check(&mut test, &[([50, 2], true), ([8, 8], false), ([20, 20], true)]);
}

#[test]
fn a_popup_escapes_every_clip() {
    let mut test = open(
        r#"<Panel clip="true" size="10 10"><Panel clip="true"><Panel id="a" popup="true" size="50 50" background="red"/></Panel></Panel>"#,
    );
    check(&mut test, &[([40, 40], true)]);
    test.set("a", "popup", false);
    check(&mut test, &[([40, 40], false), ([5, 5], true)]);
}

#[test]
fn what_crosses_the_edge_is_cut_and_not_squashed() {
    let mut test = stage(100, 100, 1.0);
    test.image("a.png", [20, 20], |_, y| if y < 10 { RED } else { BLUE });
    test.open(r#"<Panel clip="true" size="20 20"><Image src="a.png" pos="0 8"/></Panel>"#);
    let picture = test.render();
    assert_eq!([17, 18, 19, 20].map(|y| picture.pixel(5, y)), [RED, BLUE, BLUE, CLEAR]);
}
