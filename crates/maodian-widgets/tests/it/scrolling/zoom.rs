//! Zooming a `ScrollView`.

use maodian_core::{PadButton, Stick};

use super::*;

/// A view `v` of 400×300 at 100, 100, over a map of 1000×1000 with the button `pin`.
#[track_caller]
fn map(attributes: &str) -> Harness {
    open(&format!(
        r#"<ScrollView id="v" pos="100 100" size="400 300" {attributes}>
             <Panel id="map" size="1000 1000" background="navy">
               <Button id="pin" pos="200 100" size="20 20"/><Button id="far" pos="900 900" size="20 20"/>
             </Panel>
           </ScrollView>"#
    ))
}

const RANGE: &str = r#"min-zoom="0.5" max-zoom="3""#;

/// The point of the map that is drawn at a point of the screen.
fn map_point(h: &mut Harness, at: [f32; 2]) -> Vec2 {
    h.ui.to_local(h.find("map"), at.into())
}

#[track_caller]
fn assert_near(found: Vec2, expected: Vec2) {
    assert!((found - expected).length() < 1.0, "{found:?} is not {expected:?}");
}

#[test]
fn the_wheel_zooms_about_the_pointer_within_the_range() {
    for direction in ["ltr", "rtl"] {
        let mut h = map(&format!(r#"{RANGE} direction="{direction}""#));
        let log = h.record("v", &["zoom"]);
        h.move_to([350.0, 220.0]);
        let under = map_point(&mut h, [350.0, 220.0]);
        for _ in 0..10 {
            h.wheel(0.0, -1.0);
            assert_near(map_point(&mut h, [350.0, 220.0]), under);
        }
        assert_eq!([h.number("v", "zoom"), h.number("v", "scroll-max-x")], [3.0, 2600.0]);
        assert_eq!(log.take().len(), 7);
        h.wheel(0.0, 50.0);
        assert_eq!([h.number("v", "zoom"), h.number("v", "scroll-max-y")], [0.5, 200.0]);
    }
}

#[test]
fn without_a_range_the_wheel_scrolls_and_only_scripts_zoom() {
    let mut h = map(r#"zoom="2""#);
    assert_eq!(h.middle("pin"), Vec2::new(520.0, 320.0));
    h.move_to([200.0, 200.0]);
    h.wheel(0.0, 1.0);
    assert_eq!([h.number("v", "zoom"), top(&mut h)], [2.0, 64.0]);
}

#[test]
fn a_pinch_keeps_the_content_under_both_fingers_and_clicks_nothing() {
    let mut h = map(RANGE);
    let log = h.record("map", &["click"]);
    let under = [[310.0, 210.0], [410.0, 210.0]].map(|at| map_point(&mut h, at));
    h.finger_down(1, [310.0, 210.0]);
    h.finger_down(2, [410.0, 210.0]);
    h.finger_move(1, [250.0, 180.0]);
    h.finger_move(2, [450.0, 180.0]);
    h.finger_up(1, [250.0, 180.0]);
    h.finger_up(2, [450.0, 180.0]);
    assert!((h.number("v", "zoom") - 2.0).abs() < 0.001);
    assert_near(map_point(&mut h, [250.0, 180.0]), under[0]);
    assert_near(map_point(&mut h, [450.0, 180.0]), under[1]);
    assert!(log.take().is_empty());
}

#[test]
fn the_mouse_drags_a_zoomable_view_and_clicks_what_is_drawn() {
    let mut h = map(&format!(r#"{RANGE} zoom="2""#));
    let log = h.record("pin", &["click"]);
    h.drag([400.0, 300.0], [300.0, 250.0]);
    assert_eq!(h.middle("pin"), Vec2::new(420.0, 270.0));
    h.click_at([437.0, 275.0]);
    assert_eq!(log.take_names(), ["click"]);
}

#[test]
fn keys_and_triggers_zoom_and_the_right_stick_scrolls() {
    let mut h = map(RANGE);
    h.pad(PadButton::Down);
    let pin = h.middle("pin");
    assert!(h.pad(PadButton::RightTrigger) && h.key("+") && h.key("=") && h.key("-"));
    assert!((h.number("v", "zoom") - 1.44).abs() < 1e-6);
    assert_near(h.middle("pin"), pin);

    let before = top(&mut h);
    assert!(h.ui.pad_stick(Stick::Right, [0.0, 1.0]));
    h.wait(0.5);
    h.ui.pad_stick(Stick::Right, [0.0, 0.1]);
    assert!((top(&mut h) - before - 450.0).abs() < 1.0);
    h.wait(1.0);
    assert_eq!(h.ui.sleep_time(), None);
}

#[test]
fn the_focus_is_revealed_where_it_is_drawn() {
    let mut h = map(&format!(r#"{RANGE} zoom="2""#));
    h.ui.focus(h.find("far"));
    h.frame();
    assert_eq!(h.middle("far"), Vec2::new(476.0, 376.0));
}

#[test]
fn a_written_zoom_keeps_the_middle_unless_an_offset_comes_with_it() {
    let mut h = map(RANGE);
    h.set("v", "zoom", 2);
    assert_eq!([h.number("v", "scroll-x"), top(&mut h)], [200.0, 150.0]);
    h.frame();
    h.set("v", "scroll-y", 2500);
    h.set("v", "zoom", 99);
    h.frame();
    assert_eq!(["zoom", "scroll-x", "scroll-y"].map(|name| h.number("v", name)), [3.0, 400.0, 2500.0]);
    h.call("v", "zoom_to", &[1.5.into(), 100.into(), 100.into()]);
    assert_eq!(["zoom", "scroll-x", "scroll-y"].map(|name| h.number("v", name)), [1.5, 200.0, 1200.0]);
}

#[test]
fn the_zoom_is_written_back_to_its_binding() {
    let mut h = map(&format!(r#"{RANGE} zoom="{{zoom}}""#));
    h.move_to([200.0, 200.0]);
    h.wheel(0.0, -1.0);
    assert_eq!(h.ui.data("zoom").as_number(), Some(1.2));
}

#[test]
fn zooming_lays_out_and_paints_only_the_bars() {
    let pins: String = (0..200).map(|at| format!(r#"<Panel pos="{at} {at}" size="9 9" background="red"/>"#)).collect();
    let mut h = open(&format!(r#"<ScrollView size="100 100" {RANGE}>{pins}</ScrollView>"#));
    h.move_to([50.0, 50.0]);
    h.wheel(0.0, -1.0);
    h.wheel(0.0, -1.0);
    assert!(h.stats().laid_out < 10 && h.stats().painted < 10, "{:?}", h.stats());
}
