//! `wheel`, `move`, `pan` and `resize`, and points on the screen and in a widget.

use maodian_core::{Event, Vec2, Wheel};

use super::*;

const BOARD: &str = r#"<Panel id="board" size="400 300" background="black"><Button id="pin" size="100 100"/></Panel>"#;

/// The events since the last call, each as its name or phase and how far it moved.
fn steps(log: &Recording) -> Vec<String> {
    let describe = |event: &Event| match (event.field("phase").as_str(), event.field("dx").as_number()) {
        (phase, Some(dx)) => {
            format!("{} {dx} {}", phase.unwrap_or(&event.name), event.field("dy").as_number().unwrap())
        }
        _ => event.name.to_string(),
    };
    log.take().iter().map(describe).collect()
}

#[test]
fn the_wheel_bubbles_and_a_handler_can_keep_a_view_from_scrolling() {
    let mut h = open(r#"<ScrollView id="v" size="100 100"><Button id="b" size="100 900"/></ScrollView>"#);
    let log = h.record("v", &["wheel"]);
    h.move_to([50.0, 50.0]);
    h.wheel(0.0, 2.0);
    h.ui.wheel(Wheel::Pixels(Vec2::new(0.0, -32.0)));
    assert_eq!(steps(&log), ["wheel 0 2", "wheel 0 -0.5"]);
    let stop = |_: &mut _, event: &mut Event| {
        event.stop();
        Ok(())
    };
    h.ui.on(h.find("b"), "wheel", stop).unwrap();
    assert!(h.wheel(0.0, 1.0));
    assert_eq!(h.number("v", "scroll-y"), 96.0);
}

#[test]
fn moves_are_heard_over_a_widget_and_anywhere_after_a_press() {
    let mut h = open(BOARD);
    let log = h.record("board", &["move"]);
    for at in [[500.0, 50.0], [50.0, 50.0], [50.0, 50.0], [60.0, 55.0]] {
        h.move_to(at);
    }
    h.down([60.0, 55.0]);
    h.up([600.0, 55.0]);
    h.move_to([700.0, 55.0]);
    assert_eq!(steps(&log), ["move -450 0", "move 10 5", "move 540 0"]);
}

#[test]
fn a_pan_adds_up_to_the_whole_way_and_cancels_the_click() {
    let mut h = open(BOARD);
    let log = h.record("board", &["pan", "click"]);
    h.down([50.0, 50.0]);
    h.up([52.0, 50.0]);
    assert_eq!(steps(&log), ["click"]);
    h.finger_down(1, [50.0, 50.0]);
    for x in [55.0, 70.0, 60.0] {
        h.finger_move(1, [x, 50.0]);
    }
    assert!(!h.ui.has_state(h.find("pin"), "pressed"));
    h.finger_up(1, [60.0, 50.0]);
    assert_eq!(steps(&log), ["start 0 0", "move 20 0", "move -10 0", "end 0 0"]);
}

#[test]
fn the_innermost_taker_gets_a_drag() {
    let mut h = open(
        r#"<ScrollView id="v" size="200 200">
             <Panel id="board" size="200 900"><Slider id="s" size="200 20"/></Panel>
           </ScrollView>"#,
    );
    let log = h.record("board", &["pan"]);
    h.drag([10.0, 10.0], [150.0, 10.0]);
    assert!(log.take().is_empty() && h.number("s", "value") > 0.0);
    h.finger_down(1, [50.0, 150.0]);
    h.finger_move(1, [50.0, 100.0]);
    h.finger_up(1, [50.0, 50.0]);
    assert_eq!((log.take().len(), h.number("v", "scroll-y")), (4, 0.0));
}

#[test]
fn a_pan_ends_once_however_it_is_interrupted() {
    let interruptions: [fn(&mut Harness); 5] = [
        |h| h.blur(),
        |h| h.set("board", "visible", false),
        |h| h.set("board", "enabled", false),
        |h| h.ui.remove(h.find("board")).unwrap(),
        |h| _ = h.finger_down(2, [300.0, 200.0]),
    ];
    for interrupt in interruptions {
        let mut h = open(BOARD);
        h.record("board", &["pinch"]);
        let log = h.record("board", &["pan"]);
        h.finger_down(1, [50.0, 50.0]);
        h.finger_move(1, [90.0, 50.0]);
        log.take();
        interrupt(&mut h);
        h.finger_up(1, [120.0, 50.0]);
        let events = log.take();
        assert!(events.len() == 1 && events[0].field("cancelled").is_truthy(), "{events:?}");
    }
}

#[test]
fn resize_comes_once_for_each_new_size_and_takes_no_pointer() {
    let mut h = open(r#"<Panel id="half" size="50% 100"><Panel id="fixed" size="10 10"/></Panel>"#);
    let log = h.record("half", &["resize"]);
    h.record_into(&log, "fixed", &["resize"]);
    h.record_into(&log, h.ui.root(), &["resize"]);
    let widths = || log.take().iter().map(|event| event.field("width").as_number().unwrap()).collect::<Vec<_>>();
    h.resize(800, 600);
    assert_eq!(widths(), [800.0, 400.0]);
    h.set("half", "pos", [5.0, 5.0]);
    h.set("half", "width", 30);
    h.rect("half");
    h.set("half", "width", "50%");
    h.frame();
    assert!(widths().is_empty());
    h.ui.set_device_scale(2.0);
    h.frame();
    assert_eq!(widths(), [400.0, 200.0]);
    assert!(!h.click("fixed"));
}

#[test]
fn a_new_widget_hears_its_first_size() {
    let mut h = open("");
    let widget = h.ui.create("Panel").unwrap();
    h.set(widget, "size", "50% 10");
    let log = h.record(widget, &["resize"]);
    h.ui.add(h.ui.root(), widget).unwrap();
    h.frame();
    h.frame();
    assert_eq!(log.take_names(), ["resize"]);
}

#[test]
fn points_convert_both_ways_through_transforms() {
    let mut h = open(r#"<Panel id="a" pos="100 100" size="50 50" rotate="90" scale="2"/>"#).screen(800, 600, 1.5);
    let widget = h.find("a");
    let on_screen = h.ui.to_screen(widget, Vec2::new(10.0, 0.0));
    assert!((on_screen - Vec2::new(100.0, 120.0)).length() < 0.01);
    assert!((h.ui.to_local(widget, on_screen) - Vec2::new(10.0, 0.0)).length() < 0.01);
}
