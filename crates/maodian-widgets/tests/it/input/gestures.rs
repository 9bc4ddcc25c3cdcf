//! Long presses, swipes and pinches.

use super::*;

const MAP: &str = r#"<Panel id="map" size="400 300" background="black"><Button id="pin" size="100 100"/></Panel>"#;

#[test]
fn a_long_press_is_a_context_event_where_one_is_heard_and_else_a_tap() {
    for (events, expected) in [(&["click", "context"][..], "context pin"), (&["click"], "click pin")] {
        let mut h = open(MAP);
        let log = h.record("map", events);
        h.finger_down(1, [50.0, 50.0]);
        h.finger_move(1, [53.0, 52.0]);
        h.wait(0.6);
        h.finger_up(1, [53.0, 52.0]);
        assert_eq!(heard(&h, &log), expected);
    }
}

#[test]
fn a_quick_stroke_is_a_swipe_and_no_click() {
    let mut h = open(MAP);
    let log = h.record("map", &["swipe", "click"]);
    for (rest, expected) in [(0.0, "swipe left"), (0.3, "click nil")] {
        h.finger_down(1, [390.0, 200.0]);
        [370.0, 350.0, 330.0].into_iter().for_each(|x| _ = h.finger_move(1, [x, 205.0]));
        h.wait(rest);
        h.finger_up(1, [330.0, 205.0]);
        let events = log.take();
        let direction = events[0].field("direction").as_str().unwrap_or("nil");
        assert_eq!((format!("{} {direction}", events[0].name), events.len()), (expected.into(), 1));
    }
}

#[test]
fn two_fingers_pinch_and_click_nothing() {
    let mut h = open(MAP);
    let log = h.record("map", &["pinch", "click"]);
    h.finger_down(1, [50.0, 50.0]);
    h.finger_down(2, [150.0, 50.0]);
    h.finger_move(2, [250.0, 50.0]);
    h.finger_move(2, [50.0, 150.0]);
    h.finger_up(1, [50.0, 50.0]);
    h.finger_up(2, [50.0, 150.0]);
    let describe = |event: &maodian_core::Event| {
        let [scale, factor, angle] = ["scale", "factor", "angle"].map(|name| event.field(name).as_number().unwrap());
        format!("{} {scale:.1} {factor:.1} {angle:.0}", event.field("phase"))
    };
    let steps: Vec<String> = log.take().iter().map(describe).collect();
    assert_eq!(steps, ["start 1.0 1.0 0", "move 2.0 2.0 0", "move 1.0 0.5 90", "end 1.0 1.0 90"]);

    h.move_to([200.0, 200.0]);
    assert!(h.ui.pinch(1.5));
    assert_eq!(describe(&log.take()[0]), "move 1.5 1.5 0");
}
