//! Fingers on content that scrolls.

use maodian_core::Fit;

use super::*;

#[test]
fn a_drag_that_starts_on_a_button_scrolls_and_cancels_the_click() {
    let mut h = buttons("");
    let log = h.record("b3", &["press", "release", "click", "context"]);
    let end = stroke(&mut h, [100.0, 175.0], [0.0, -10.0], 10);
    assert!(!h.ui.has_state(h.find("b3"), "pressed"));
    h.wait(1.0);
    assert!(h.finger_up(1, end));
    assert_eq!((top(&mut h), log.take_names()), (100.0, vec!["press".into(), "release".into()]));
}

#[test]
fn the_mouse_drags_the_content_only_where_that_is_asked_for() {
    for (mode, offset) in [("touch", 0.0), ("always", 100.0)] {
        let mut h = buttons(&format!(r#"scroll-drag="{mode}""#));
        h.drag([100.0, 175.0], [100.0, 75.0]);
        assert_eq!(top(&mut h), offset);
    }
}

#[test]
fn jitter_is_still_a_tap_and_is_measured_in_physical_units() {
    // At any scale of the UI, the dead zone is 30 pixels of this device.
    for (design, pixels, is_tap) in
        [(480.0, 28.0, true), (480.0, 33.0, false), (240.0, 28.0, true), (240.0, 33.0, false)]
    {
        let mut h = buttons("");
        h.ui.set_device_scale(3.0);
        h.ui.set_fit(Fit::Width, Vec2::splat(design));
        let (clicks, step) = (h.record("b1", &["click"]), -pixels / h.ui.scale());
        slide(&mut h, [100.0, 95.0], [0.0, step], 1);
        assert_eq!((clicks.take().len() == 1, top(&mut h) == 0.0), (is_tap, is_tap), "{design} {pixels}");
    }
}

#[test]
fn a_fling_glides_to_rest_and_moves_the_thumb() {
    let mut h = buttons("");
    fling(&mut h, [100.0, 190.0], [0.0, -20.0], 6);
    h.wait(3.0);
    let thumb = h.part(h.part("v", "bar-y"), "thumb");
    assert!((480.0..530.0).contains(&top(&mut h)) && h.rect(thumb)[1] > 90.0, "{}", top(&mut h));
    assert_eq!(h.ui.sleep_time(), None);
}

#[test]
fn content_that_is_pulled_or_thrown_past_its_end_springs_back() {
    let mut h = buttons("");
    let end = stroke(&mut h, [100.0, 20.0], [0.0, 20.0], 5);
    assert!((30.0..60.0).contains(&h.rect("b0")[1]) && top(&mut h) == 0.0);
    h.finger_up(1, end);
    h.wait(1.0);
    assert_eq!(h.rect("b0")[1], 0.0);
    h.call("v", "fling", &[0.into(), 7000.into()]);
    let furthest = (0..90).map(|_| (h.frame(), h.rect("b19")[1]).1).fold(f32::MAX, f32::min);
    assert!((95.0..145.0).contains(&furthest), "{furthest}");
    assert_eq!(h.rect("b19")[1], 150.0);

    h.set("v", "bounce", false);
    stroke(&mut h, [100.0, 180.0], [0.0, -20.0], 5);
    assert_eq!(h.rect("b19")[1], 150.0);
}

#[test]
fn only_a_fast_fling_swallows_the_tap_that_stops_it() {
    for (step, wait, clicks) in [(-20.0, 0.05, 0), (-20.0, 0.8, 1), (20.0, 0.05, 1)] {
        let mut h = buttons("");
        let log = h.record("v", &["click"]);
        fling(&mut h, [100.0, 100.0], [0.0, step], 4);
        h.wait(wait);
        h.finger_down(1, [100.0, 130.0]);
        let held = top(&mut h);
        h.wait(0.1);
        h.finger_up(1, [100.0, 130.0]);
        h.wait(1.0);
        assert_eq!((log.take().len(), top(&mut h)), (clicks, held), "{step} {wait}");
        assert_eq!(h.rect("b0")[1], -held.round() as f32);
    }
}

#[test]
fn after_a_drag_an_animated_scroll_is_still_gradual() {
    let mut h = buttons("");
    slide(&mut h, [100.0, 175.0], [0.0, -10.0], 10);
    h.call("v", "scroll_to", &[Value::Nil, 700.into(), true.into()]);
    let steps = [(); 3].map(|()| (h.frame(), top(&mut h)).1);
    assert!(steps.is_sorted() && steps[0] > 100.0 && steps[2] < 500.0, "{steps:?}");
}

#[test]
fn paging_comes_to_rest_on_whole_pages() {
    let mut h = buttons(r#"paging="true""#);
    let rest = |h: &mut Harness| (h.wait(1.0), top(h)).1;
    slide(&mut h, [100.0, 190.0], [0.0, -20.0], 4);
    assert_eq!(rest(&mut h), 0.0);
    slide(&mut h, [100.0, 190.0], [0.0, -20.0], 6);
    assert_eq!(rest(&mut h), 200.0);
    fling(&mut h, [100.0, 190.0], [0.0, -20.0], 2);
    assert_eq!(rest(&mut h), 400.0);
    h.hover("v");
    h.wheel(0.0, -1.0);
    assert_eq!(rest(&mut h), 200.0);
}

#[test]
fn a_pull_refreshes_once_and_waits_for_the_game() {
    let mut h = buttons(r#"pull-to-refresh="true""#);
    let log = h.record("v", &["refresh"]);
    slide(&mut h, [100.0, 10.0], [0.0, 20.0], 3);
    h.wait(1.0);
    assert_eq!((log.take().len(), h.rect("b0")[1]), (0, 0.0));
    for _ in 0..2 {
        slide(&mut h, [100.0, 10.0], [0.0, 20.0], 10);
        h.wait(1.0);
    }
    assert_eq!((log.take().len(), h.rect("b0")[1], h.value("v", "refreshing")), (1, 56.0, true.into()));
    assert!(h.is_shown(h.part("v", "refresh")));
    h.set("v", "refreshing", false);
    h.wait(1.0);
    assert_eq!((h.rect("b0")[1], h.is_shown(h.part("v", "refresh")), h.ui.sleep_time()), (0.0, false, None));
}

const NESTED: &str = r#"<ScrollView id="outer" size="200 200"><Panel size="10 2000"/>
    <ScrollView id="v" size="200 100"><Panel size="10 150"/></ScrollView>
    <ScrollView id="strip" pos="0 100" size="200 80"><Panel size="900 10"/></ScrollView>
  </ScrollView>"#;

#[test]
fn a_drag_goes_to_the_view_that_scrolls_its_way() {
    let mut h = open(NESTED);
    slide(&mut h, [150.0, 140.0], [-10.0, -2.0], 5);
    slide(&mut h, [150.0, 140.0], [-2.0, -10.0], 3);
    assert_eq!((h.number("strip", "scroll-x"), h.number("outer", "scroll-y")), (50.0, 30.0));
}

#[test]
fn the_view_around_takes_what_is_left_of_a_drag_or_a_fling() {
    let mut h = open(NESTED);
    slide(&mut h, [100.0, 90.0], [0.0, -10.0], 8);
    assert_eq!((top(&mut h), h.number("outer", "scroll-y")), (50.0, 30.0));

    let mut h = open(NESTED);
    fling(&mut h, [100.0, 90.0], [0.0, -15.0], 2);
    h.wait(3.0);
    assert!(top(&mut h) == 50.0 && h.number("outer", "scroll-y") > 200.0);
}

#[test]
fn losing_the_window_or_the_pressed_row_leaves_no_drag_behind() {
    let mut h = buttons("");
    h.finger_down(1, [100.0, 175.0]);
    h.ui.remove(h.find("b3")).unwrap();
    h.finger_move(1, [100.0, 125.0]);
    h.blur();
    h.finger_move(1, [100.0, 25.0]);
    h.wait(1.0);
    assert_eq!((top(&mut h), h.ui.sleep_time()), (50.0, None));
}
