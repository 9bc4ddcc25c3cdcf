use maodian_core::{PadAction, Sides, Tween, Value};
use maodian_testing::Harness;

use super::open;

const LOGIN: &str = r#"<Dialog id="d" title="Login" side="center" size="400 200" resizable="true" min-size="200 100">
  <Button id="ok" pos="10 10" size="80 30"/></Dialog>"#;

fn drag_title(test: &mut Harness, id: &str, by: [f32; 2]) {
    let [x, y, ..] = test.rect(id);
    test.drag([x + 60.0, y + 20.0], [x + 60.0 + by[0], y + 20.0 + by[1]]);
}

#[test]
fn children_sit_below_the_title_bar() {
    let mut test = open(LOGIN);
    assert_eq!(test.rect("ok"), [450.0, 310.0, 80.0, 30.0]);
}

#[test]
fn an_auto_size_holds_the_title_bar_and_the_flow() {
    let mut test = open(r#"<Dialog id="d" layout="column" padding="10"><Panel size="200 50"/></Dialog>"#);
    assert_eq!(test.rect("d"), [0.0, 0.0, 220.0, 110.0]);
}

#[test]
fn the_title_bar_drags_it_whatever_anchors_it() {
    for place in [r#"side="center" size="400 200""#, r#"left="440" right="-440" bottom="-260" height="200""#] {
        for direction in ["ltr", "rtl"] {
            let mut test = open(&format!(r#"<Panel direction="{direction}"><Dialog id="d" {place}/></Panel>"#));
            drag_title(&mut test, "d", [30.0, -50.0]);
            assert_eq!(test.rect("d"), [470.0, 210.0, 400.0, 200.0], "{place} {direction}");
        }
    }
}

#[test]
fn dragging_paints_and_uploads_nothing() {
    let mut test = open(LOGIN);
    test.finger_down(1, [500.0, 280.0]);
    test.finger_move(1, [520.0, 290.0]);
    test.finger_move(1, [540.0, 300.0]);
    assert_eq!((test.stats().painted, test.stats().uploaded_bytes), (0, 0));
    assert_eq!(test.rect("d"), [480.0, 280.0, 400.0, 200.0]);
}

#[test]
fn the_title_bar_stays_within_reach() {
    let mut test = open(LOGIN);
    drag_title(&mut test, "d", [5000.0, -5000.0]);
    assert_eq!(test.rect("d"), [1184.0, 0.0, 400.0, 200.0]);
}

#[test]
fn neither_the_body_nor_a_fixed_dialog_drags() {
    let mut test = open(LOGIN);
    test.drag([700.0, 400.0], [750.0, 420.0]);
    test.set("d", "movable", false);
    drag_title(&mut test, "d", [30.0, 30.0]);
    assert_eq!(test.rect("d"), [440.0, 260.0, 400.0, 200.0]);
}

#[test]
fn resizing_keeps_the_opposite_edge_and_stops_at_the_least_size() {
    let mut test = open(LOGIN);
    test.drag([832.0, 452.0], [872.0, 472.0]);
    assert_eq!(test.rect("d"), [440.0, 260.0, 440.0, 220.0]);
    test.drag([442.0, 400.0], [1000.0, 300.0]);
    assert_eq!(test.rect("d"), [680.0, 260.0, 200.0, 220.0]);
}

#[test]
fn keys_move_and_resize_it() {
    let mut test = open(LOGIN);
    for key in ["tab", "alt+right", "alt+shift+down"] {
        assert!(test.key(key));
    }
    assert_eq!(test.rect("d"), [456.0, 260.0, 400.0, 216.0]);
}

#[test]
fn a_press_raises_it_and_still_clicks() {
    let mut test = open(&format!(r#"{LOGIN}<Dialog id="other" pos="600 300" size="400 300"/>"#));
    let clicks = test.record("ok", &["click"]);
    assert_eq!(test.ui.widget_at([700.0, 400.0].into()), Some(test.find("other")));
    test.click("ok");
    assert_eq!(test.ui.widget_at([700.0, 400.0].into()), Some(test.find("d")));
    assert_eq!(clicks.take_names(), ["click"]);
}

#[test]
fn back_closes_from_the_front_and_spares_what_is_not_closable() {
    let mut test = open(r#"<Dialog id="a" closable="false"/><Dialog id="b"/><Dialog id="c" close-action="remove"/>"#);
    let closed = test.record("c", &["close"]);
    assert!(test.pad(PadAction::Back));
    assert_eq!((closed.take().len(), test.ui.find("c"), test.is_shown("b")), (1, None, true));
    assert!(test.key("escape"));
    assert!(!test.key("escape"));
    assert_eq!((test.is_shown("a"), test.is_shown("b")), (true, false));
}

#[test]
fn the_close_button_writes_back_and_data_opens_it_again() {
    let mut test = open(r#"<Dialog id="e" pos="400 0" size="300 200" visible="{shown}"/>"#);
    test.ui.set_data("shown", true).unwrap();
    test.frame();
    test.tap(test.part("e", "close"));
    assert_eq!(super::data(&mut test, "shown"), false.into());
    test.ui.set_data("shown", true).unwrap();
    test.frame();
    assert!(test.is_shown("e"));
}

#[test]
fn a_modal_dialog_blocks_what_is_behind_until_it_closes() {
    let mut test = open(r#"<Button id="b" size="80 30"/><Dialog id="d" modal="true" side="center" size="300 200"/>"#);
    let clicks = test.record("b", &["click"]);
    assert!(test.click("b"));
    assert!(clicks.take().is_empty());
    test.key("escape");
    test.click("b");
    assert_eq!(clicks.take().len(), 1);
}

#[test]
fn resizing_writes_back_to_a_bound_size_or_side() {
    let mut test = super::harness();
    test.ui.set_data("size", Value::list([300, 200])).unwrap();
    test.ui.set_data("width", 300).unwrap();
    test.open(
        r#"<Dialog id="a" size="{size}" resizable="true"/><Dialog id="b" pos="600 0" width="{width}" height="200" resizable="true"/>"#,
    );
    test.drag([297.0, 197.0], [397.0, 247.0]);
    test.drag([897.0, 197.0], [917.0, 197.0]);
    assert_eq!([test.ui.data("size"), test.ui.data("width")], [Value::list([400, 250]), 320.into()]);
    test.ui.set_data("size", Value::list([300, 200])).unwrap();
    assert_eq!(test.rect("a"), [0.0, 0.0, 300.0, 200.0]);
}

#[test]
fn a_splitter_writes_back_to_a_bound_size_and_keeps_its_other_side() {
    let mut test = super::harness();
    test.ui.set_data("size", Value::list([Value::from(100), "50%".into()])).unwrap();
    test.open(r#"<Panel dock="left" size="{size}"/><Splitter dock="left"/>"#);
    test.drag([101.0, 50.0], [131.0, 50.0]);
    assert_eq!(test.ui.data("size"), Value::list([Value::from(130), "50%".into()]));
}

#[test]
fn it_comes_into_view_when_the_room_shrinks_and_goes_back_when_that_grows() {
    type Change = fn(&mut Harness);
    let changes: [(Change, [f32; 2]); 4] = [
        (|test| test.resize(800, 600), [500.0, 500.0]),
        (|test| test.ui.set_device_scale(2.0), [340.0, 160.0]),
        (|test| test.ui.set_safe_insets(Sides::new(0.0, 0.0, 280.0, 0.0)), [700.0, 500.0]),
        (|test| test.set("room", "height", 400), [1000.0, 200.0]),
    ];
    for (change, expected) in changes {
        for place in [r#"pos="1000 500""#, r#"left="1000" top="500""#] {
            let mut test =
                open(&format!(r#"<Panel id="room" clip="true"><Dialog id="d" {place} size="300 200"/></Panel>"#));
            change(&mut test);
            assert_eq!(test.rect("d")[..2], expected, "{place}");
            test.resize(0, 0);
            test.resize(1280, 720);
            test.ui.set_device_scale(1.0);
            test.ui.set_safe_insets(Sides::default());
            test.set("room", "height", "auto");
            assert_eq!(test.rect("d")[..2], [1000.0, 500.0], "{place}");
        }
    }
}

#[test]
fn it_opens_within_reach_from_a_place_that_was_saved_on_a_larger_screen() {
    let mut test = super::harness();
    test.ui.set_data("place", Value::list([2000, -90])).unwrap();
    test.open(r#"<Dialog id="d" pos="{place}" size="300 200"/>"#);
    test.frame();
    assert_eq!((test.rect("d"), test.ui.data("place")), ([980.0, 0.0, 300.0, 200.0], Value::list([980, 0])));
    drag_title(&mut test, "d", [-10.0, 10.0]);
    test.set("d", "visible", false);
    test.resize(600, 600);
    test.set("d", "visible", true);
    test.wait(0.05);
    assert_eq!(test.rect("d")[..2], [300.0, 10.0]);
    assert_eq!(test.ui.sleep_time(), None);
}

#[test]
fn one_that_is_fixed_slides_in_or_can_be_scrolled_to_stays_where_it_is() {
    let mut test = open(
        r#"<Dialog id="fixed" pos="2000 0" size="99 99" movable="false"/><Dialog id="sliding" pos="2000 0" size="99 99"/>
           <ScrollView size="99 99"><Dialog id="scrolled" pos="2000 0" size="99 99"/></ScrollView>"#,
    );
    test.ui.tween(test.find("sliding"), Tween::new(100.0).to("pos", "0 0")).unwrap();
    test.wait(0.05);
    assert!(["fixed", "sliding", "scrolled"].iter().all(|id| test.rect(*id)[0] > 1900.0));
}

#[test]
fn its_reach_is_the_screen_as_drawn() {
    let mut test = open(r#"<Panel translate="-1000 0"><Dialog id="d" pos="2000 0" size="400 200"/></Panel>"#);
    test.frame();
    test.drag([1060.0, 20.0], [5000.0, 20.0]);
    assert_eq!(test.ui.drawn_rect(test.find("d")).unwrap().origin.x, 1184.0);
}

#[test]
fn edges_that_are_bound_to_numbers_get_numbers_back() {
    let mut test = super::harness();
    test.ui.set_data("at", Value::map([("left", 100), ("bottom", -100)])).unwrap();
    test.open(r#"<Dialog id="d" left="{at.left}" bottom="{at.bottom}" size="300 200"/>"#);
    drag_title(&mut test, "d", [30.0, 20.0]);
    assert_eq!(["at.left", "at.bottom"].map(|path| test.ui.data(path)), [130.into(), (-80).into()]);
}
