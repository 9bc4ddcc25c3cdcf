//! Presses and drags of a widget that stops taking input.

use maodian_core::Value;

use super::*;

type Step = fn(&mut Harness);

/// Ways for `a` to stop taking input, each with the way back.
const INTERRUPTIONS: [(&str, Step, Step); 6] = [
    ("disabled", |h| h.set("a", "enabled", false), |h| h.set("a", "enabled", true)),
    ("hidden", |h| h.set("a", "visible", false), |h| h.set("a", "visible", true)),
    ("parent disabled", |h| h.set("p", "enabled", false), |h| h.set("p", "enabled", true)),
    ("parent hidden", |h| h.set("p", "visible", false), |h| h.set("p", "visible", true)),
    ("page left", |h| h.set(h.ui.root(), "page", "other"), |h| h.set(h.ui.root(), "page", "main")),
    ("behind a modal", |h| h.set("m", "visible", true), |h| h.set("m", "visible", false)),
];

fn stage(widget: &str) -> Harness {
    let mut h = open(&format!(
        r#"<Panel id="p" pages="main">{widget}</Panel><Dialog id="m" modal="true" visible="false" side="bottom-right" size="99 99"/>"#
    ));
    h.set(h.ui.root(), "page", "main");
    h.frame();
    h
}

/// Runs `press`, interrupts it for a frame in each way, and then runs `check`.
fn for_each_interruption(widget: &str, press: impl Fn(&mut Harness), check: impl Fn(&mut Harness, &str)) {
    for (way, stop, resume) in INTERRUPTIONS {
        let mut h = stage(widget);
        press(&mut h);
        stop(&mut h);
        h.frame();
        resume(&mut h);
        h.frame();
        check(&mut h, way);
    }
}

#[test]
fn a_press_is_released_at_once_and_is_no_click() {
    for (way, stop, resume) in INTERRUPTIONS {
        let mut h = stage(r#"<Button id="a" size="80 30"/>"#);
        let log = h.record(h.ui.root(), &["release", "click", "context"]);
        h.finger_down(3, [10.0, 10.0]);
        stop(&mut h);
        h.frame();
        let events = log.take();
        let [release] = &events[..] else { panic!("{way}: {events:?}") };
        assert_eq!((&*release.name, release.field("cancelled")), ("release", &Value::Bool(true)), "{way}");
        assert!(!h.ui.has_state(h.find("a"), "pressed"), "{way}");
        resume(&mut h);
        h.wait(1.0);
        assert!(h.finger_up(3, [10.0, 10.0]), "{way}: the game gets half a press");
        assert_eq!(heard(&h, &log), "", "{way}");
        h.click("a");
        assert_eq!(heard(&h, &log), "release a, click a", "{way}");
    }
}

#[test]
fn nothing_follows_the_pointer_afterwards() {
    let draggers = [
        r#"<Slider id="a" size="200 30"/>"#,
        r#"<Dialog id="a" size="200 99"/>"#,
        r#"<ScrollView id="a" size="200 99" scroll-drag="always"><Panel size="999 99" background="red"/></ScrollView>"#,
        r#"<Panel dock="left" width="96" background="red"/><Splitter id="a" dock="left"/>"#,
        r#"<ColorPicker id="a" value="red"/>"#,
    ];
    for dragger in draggers {
        let press = |h: &mut Harness| {
            h.down([98.0, 15.0]);
            h.move_to([88.0, 15.0]);
        };
        for_each_interruption(dragger, press, |h, way| {
            let state = |h: &mut Harness| {
                let a = h.find("a");
                (h.rect(a), ["value", "scroll-x"].map(|name| h.ui.value(a, name).ok()))
            };
            let before = state(h);
            h.move_to([50.0, 25.0]);
            h.up([50.0, 25.0]);
            h.move_to([150.0, 25.0]);
            assert_eq!(state(h), before, "{dragger} {way}");
        });
    }
}

#[test]
fn a_held_button_stops_repeating() {
    let press = |h: &mut Harness| {
        let more = h.middle(h.part("a", "more"));
        h.down(more);
    };
    for_each_interruption(r#"<Spinner id="a"/>"#, press, |h, way| {
        h.wait(1.0);
        assert_eq!(h.number("a", "value"), 1.0, "{way}");
    });
}

#[test]
fn a_spinner_that_reaches_its_limit_is_still_released_as_usual() {
    let mut h = open(r#"<Spinner id="a" max="1"/>"#);
    let log = h.record("a", &["release"]);
    h.click(h.part("a", "more"));
    assert_eq!(log.take().iter().map(|it| it.field("cancelled").clone()).collect::<Vec<_>>(), [false.into()]);
}

#[test]
fn a_joystick_springs_back_whether_a_finger_or_a_key_pushed_it() {
    let by_finger: Step = |h| _ = h.finger_down(1, [95.0, 50.0]);
    let by_key: Step = |h| _ = h.key("tab") && h.key("right");
    for push in [by_finger, by_key] {
        let press = |h: &mut Harness| {
            push(h);
            assert!(h.number("a", "x") > 0.5);
        };
        for_each_interruption(r#"<Joystick id="a" size="100 100"/>"#, press, |h, way| {
            assert_eq!(h.number("a", "x"), 0.0, "{way}");
        });
    }
}

#[test]
fn a_widget_that_is_removed_hears_of_the_end_first() {
    let mut h = stage(r#"<Joystick id="a" size="100 100" x="{walk}"/>"#);
    h.finger_down(1, [95.0, 50.0]);
    let log = h.record("a", &["change", "release"]);
    h.ui.remove(h.find("p")).unwrap();
    assert_eq!((log.take_names(), h.ui.data("walk").as_number()), (vec!["change".into(), "release".into()], Some(0.0)));
    assert!(h.finger_up(1, [95.0, 50.0]));
}

#[test]
fn a_row_that_the_data_takes_away_is_released_to_its_list() {
    let mut h = open(r#"<Repeat id="r" items="{rows}"><Button size="80 30"/></Repeat>"#);
    h.ui.set_data("rows", Value::list([1])).unwrap();
    let log = h.record("r", &["press", "release", "click"]);
    h.down([10.0, 10.0]);
    h.ui.set_data("rows", Value::list([0; 0])).unwrap();
    h.up([10.0, 10.0]);
    assert_eq!(log.take_names(), ["press", "release"]);
}

#[test]
fn a_finger_still_scrolls_the_view_around_a_button_that_went() {
    let mut h =
        open(r#"<ScrollView id="v" size="99 99"><Button id="a" size="99 99"/><Panel size="99 999"/></ScrollView>"#);
    h.finger_down(1, [50.0, 90.0]);
    h.set("a", "enabled", false);
    h.finger_move(1, [50.0, 40.0]);
    assert_eq!(h.number("v", "scroll-y"), 50.0);
}

#[test]
fn a_button_whose_pressed_picture_is_swapped_is_still_clicked() {
    let mut h = open(r#"<Button id="a" size="80 30"><Panel id="face" background="red"/></Button>"#);
    let log = h.record("a", &["click"]);
    h.down([10.0, 10.0]);
    h.set("face", "visible", false);
    h.up([10.0, 10.0]);
    assert_eq!(heard(&h, &log), "click a");
}

#[test]
fn a_pinch_ends() {
    for (way, stop, _) in INTERRUPTIONS {
        let mut h = stage(r#"<Panel id="a" background="red"/>"#);
        let log = h.record("a", &["pinch"]);
        h.finger_down(1, [10.0, 10.0]);
        h.finger_down(2, [50.0, 10.0]);
        stop(&mut h);
        h.finger_move(2, [90.0, 10.0]);
        assert_eq!(
            log.take().iter().map(|it| it.field("phase").to_string()).collect::<Vec<_>>(),
            ["start", "end"],
            "{way}"
        );
    }
}

#[test]
fn a_drag_is_cancelled_when_its_source_is_disabled_or_covered_but_outlives_its_going() {
    for (way, stop, _) in INTERRUPTIONS {
        let mut h = stage(r#"<Button id="a" size="40 40" draggable="true"/>"#);
        h.down([10.0, 10.0]);
        h.move_to([90.0, 90.0]);
        stop(&mut h);
        h.frame();
        assert_eq!(h.ui.dragged().is_none(), way.contains("disabled") || way.contains("modal"), "{way}");
    }
}

#[test]
fn a_source_may_disable_itself_as_its_drag_starts() {
    let mut h = open(r#"<Button size="40 40" draggable="true"><When state="dragging" enabled="false"/></Button>"#);
    h.down([10.0, 10.0]);
    h.move_to([90.0, 90.0]);
    h.wait(0.1);
    assert!(h.ui.dragged().is_some());
}

#[test]
fn an_open_popup_closes() {
    let owners = [
        r#"<Dropdown id="a" items="a, b"/>"#,
        r#"<Menu id="a" text="m"><MenuItem text="i"/></Menu>"#,
        r#"<ColorPicker id="a" compact="true"/>"#,
    ];
    for owner in owners {
        let press = |h: &mut Harness| {
            h.click("a");
            assert!(h.ui.has_state(h.find("a"), "open"));
        };
        for_each_interruption(owner, press, |h, way| assert!(!h.ui.has_state(h.find("a"), "open"), "{owner} {way}"));
    }
}
