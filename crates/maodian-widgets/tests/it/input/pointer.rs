//! Presses, clicks, hovering and what the game still gets.

use maodian_core::{Cursor, Pointer};

use super::*;

const HUD: &str = r#"<Panel id="hud"><Label id="label" pos="0 100" text="Gold"/>
    <Button id="a" size="100 40"/><Button id="b" pos="200 0" size="100 40" cursor="hand"/>
    <Button id="off" pos="0 200" size="100 40" enabled="false"/>
  </Panel>"#;

#[test]
fn every_call_says_whether_the_ui_consumed_it() {
    let mut h = open(HUD);
    assert_eq!(["a", "label", "off"].map(|id| h.click(id)), [true, false, true]);
    assert_eq!([h.wheel(0.0, 1.0), h.move_to([400.0, 300.0]), h.wheel(0.0, 1.0)], [true, false, false]);
    assert_eq!([h.key("w"), h.key("space"), h.key("left"), h.key("escape"), h.type_text("w")], [false; 5]);
    assert_eq!([h.tap("a"), h.tap("label")], [true, false]);
}

#[test]
fn a_release_goes_where_its_press_went() {
    let mut h = open(HUD);
    let log = h.record("a", &["press", "release", "click"]);
    assert_eq!([h.down([50.0, 20.0]), h.move_to([400.0, 300.0]), h.up([400.0, 300.0])], [true; 3]);
    assert_eq!(heard(&h, &log), "press a, release a");
    assert_eq!([h.down([400.0, 300.0]), h.move_to([50.0, 20.0]), h.up([50.0, 20.0])], [false; 3]);
    assert_eq!(heard(&h, &log), "");
}

#[test]
fn each_finger_has_its_own_capture() {
    let mut h = open(r#"<Joystick id="stick" size="120 120"/><Button id="fire" pos="300 0" size="80 80"/>"#);
    let (moves, clicks) = (h.record("stick", &["change"]), h.record("fire", &["click"]));
    h.finger_down(1, [60.0, 60.0]);
    h.finger_move(1, [100.0, 60.0]);
    h.finger_down(2, [340.0, 40.0]);
    moves.take();
    h.finger_move(1, [60.0, 100.0]);
    h.finger_up(2, [340.0, 40.0]);
    assert_eq!((heard(&h, &moves), heard(&h, &clicks)), ("change stick".into(), "click fire".into()));
    assert!(h.ui.has_state(h.find("stick"), "pressed"));
}

#[test]
fn a_cancelled_press_is_no_click() {
    let mut h = open(HUD);
    let log = h.record("a", &["release", "click"]);
    h.finger_down(3, [50.0, 20.0]);
    h.ui.pointer_cancel(Pointer::Finger(3));
    h.finger_up(3, [50.0, 20.0]);
    h.down([50.0, 20.0]);
    h.blur();
    h.up([50.0, 20.0]);
    assert_eq!((heard(&h, &log), h.ui.has_state(h.find("a"), "pressed")), ("release a, release a".into(), false));
}

#[test]
fn a_button_that_is_disabled_or_hidden_while_pressed_is_not_clicked() {
    for property in ["enabled", "visible"] {
        let mut h = open(HUD);
        let log = h.record("a", &["click"]);
        h.down([50.0, 20.0]);
        h.set("a", property, false);
        h.up([50.0, 20.0]);
        assert_eq!(heard(&h, &log), "");
    }
}

#[test]
fn hovering_follows_the_mouse_and_widgets_that_move_under_it() {
    let mut h = open(HUD);
    let log = h.record("b", &["enter", "leave"]);
    h.move_to([150.0, 20.0]);
    assert_eq!(h.ui.cursor(), None);
    h.set("b", "pos", "120 0");
    h.frame();
    assert_eq!((heard(&h, &log), h.ui.cursor()), ("enter b".into(), Some(Cursor::Hand)));
    h.ui.pointer_leave();
    h.tap("b");
    assert_eq!((heard(&h, &log), h.ui.hovered()), ("leave b".into(), None));
}

#[test]
fn a_handler_may_remove_its_own_window() {
    for event in ["press", "release", "click", "enter"] {
        let mut h = open(r#"<Dialog id="d" size="200 200"><Button id="a" size="100 40"/></Dialog>"#);
        let window = h.find("d");
        h.ui.on(h.find("a"), event, move |ui, _| ui.remove(window)).unwrap();
        h.click("a");
        assert_eq!((h.stats().widgets, h.ui.hovered()), (0, None), "{event}");
    }
}

#[test]
fn a_widget_may_get_another_parent_and_style_in_the_middle_of_a_click() {
    let mut h = open(
        r#"<Style name="red" background="red"/><Panel id="back" size="200 200" background="blue"/>
           <Panel id="front" size="200 200" z="1"><Button id="a" size="100 40" z="3"/></Panel>"#,
    );
    let ([a, back], log) = (["a", "back"].map(|id| h.find(id)), h.record("a", &["click"]));
    h.ui.on(a, "press", move |ui, _| ui.add(back, a).and_then(|()| ui.set(a, "style", "red"))).unwrap();
    h.click("a");
    h.move_to([300.0, 300.0]);
    h.wait(0.5);
    assert_eq!((heard(&h, &log), h.pixel(50, 20)), ("click a".into(), [255, 0, 0, 255]));
}

#[test]
fn positions_that_are_no_numbers_are_ignored() {
    let mut h = open(HUD);
    for bad in [f32::NAN, f32::INFINITY, -1e30] {
        assert_eq!([h.down([bad, 5.0]), h.move_to([5.0, bad]), h.wheel(bad, bad), h.up([bad, bad])], [false; 4]);
        assert!(!h.ui.pinch(bad));
    }
    assert!(h.click("a"));
}
