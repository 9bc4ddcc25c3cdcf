use maodian_core::PadAction;

use super::{changes, data, open};

/// Its track runs from 9 to 209.
const SLIDER: &str = r#"<Slider id="s" width="218" value="{volume}"/>"#;

#[test]
fn a_slider_follows_the_mouse_beyond_its_ends() {
    let mut test = open(SLIDER);
    test.down([59.0, 16.0]);
    assert_eq!(data(&mut test, "volume").as_number(), Some(25.0));
    test.move_to([900.0, 500.0]);
    test.up([900.0, 500.0]);
    test.move_to([59.0, 16.0]);
    assert_eq!(test.number("s", "value"), 100.0);
    assert_eq!(test.middle(test.part("s", "thumb")).x, 209.0);
}

#[test]
fn grabbing_the_thumb_off_centre_does_not_move_it() {
    let mut test = open(r#"<Slider id="s" width="218" value="50"/>"#);
    let log = test.record("s", &["change"]);
    test.down([114.0, 16.0]);
    test.move_to([134.0, 16.0]);
    assert_eq!(changes(&log), ["60"]);
}

#[test]
fn a_finger_taps_or_slides_along_but_scrolls_across() {
    let mut test =
        open(&format!(r#"<ScrollView id="v" size="300 200"><Panel size="250 900">{SLIDER}</Panel></ScrollView>"#));
    test.tap("s");
    assert_eq!(test.number("s", "value"), 50.0);
    test.play(|player, ui| player.drag(ui, maodian_core::Pointer::Finger(1), [109.0, 16.0], [169.0, 10.0]));
    assert_eq!(test.number("s", "value"), 80.0);
    test.play(|player, ui| player.drag(ui, maodian_core::Pointer::Finger(1), [30.0, 28.0], [32.0, -60.0]));
    assert_eq!(test.number("s", "value"), 80.0);
    assert!(test.number("v", "scroll-y") > 40.0);
}

#[test]
fn steps_land_on_exact_decimals() {
    let mut test = open(r#"<Slider id="s" max="1" step="0.1"/>"#);
    let log = test.record("s", &["change"]);
    for key in ["tab", "right", "right", "right", "end", "right", "home"] {
        test.key(key);
    }
    test.pad(PadAction::Right);
    assert_eq!(changes(&log), ["0.1", "0.2", "0.3", "1", "0", "0.1"]);
}

#[test]
fn vertical_and_mirrored_sliders_start_at_the_other_end() {
    let mut test = open(
        r#"<Slider id="v" vertical="true" height="218"/><Slider id="m" direction="rtl" pos="100 0" width="218"/>"#,
    );
    test.click_at([16.0, 59.0]);
    test.click_at([159.0, 16.0]);
    assert_eq!([test.number("v", "value"), test.number("m", "value")], [75.0, 75.0]);
    assert_eq!([test.middle(test.part("v", "thumb")).y, test.middle(test.part("m", "thumb")).x], [59.0, 159.0]);
    assert_eq!(test.pixel(250, 16), test.pixel(16, 150));
}

#[test]
fn an_empty_or_reversed_range_is_harmless() {
    let mut test = open(r#"<Slider id="e" min="5" max="5"/><Slider id="r" pos="0 50" width="218" min="10" max="0"/>"#);
    test.click("e");
    test.click_at([59.0, 66.0]);
    assert_eq!([test.number("e", "value"), test.number("r", "value")], [5.0, 7.5]);
}

#[test]
fn a_bar_is_cropped_at_its_value() {
    let mut test = open(
        r#"<Style name="s" background="blue"><Part name="fill" background="red"/></Style>
           <Progress id="p" style="s" size="200 20" value="30"/>"#,
    );
    assert_eq!([test.pixel(59, 10), test.pixel(60, 10)], [[255, 0, 0, 255], [0, 0, 255, 255]]);
    test.set("p", "fill-from", "right");
    assert_eq!([test.pixel(139, 10), test.pixel(140, 10)], [[0, 0, 255, 255], [255, 0, 0, 255]]);
}

#[test]
fn an_indeterminate_bar_runs_only_while_it_is_seen() {
    let mut test = open(r#"<Progress id="p" indeterminate="true"/>"#);
    let before = test.middle(test.part("p", "fill")).x;
    test.wait(0.5);
    assert!(test.middle(test.part("p", "fill")).x > before + 20.0);
    test.set("p", "visible", false);
    test.wait(0.1);
    assert_eq!(test.ui.sleep_time(), None);
}

#[test]
fn a_spinner_steps_repeats_and_stops_at_its_limit() {
    let mut test = open(r#"<Spinner id="s" value="{n}" min="0" max="9"/>"#);
    test.tap(test.part("s", "more"));
    assert_eq!(data(&mut test, "n").as_number(), Some(1.0));
    let more = test.middle(test.part("s", "more"));
    test.down(more);
    test.wait(0.3);
    assert_eq!(test.number("s", "value"), 2.0);
    test.wait(1.5);
    test.up(more);
    test.wait(0.5);
    assert_eq!(test.text(test.part("s", "field")), "9");
    test.click(test.part("s", "less"));
    test.wait(1.0);
    assert_eq!(test.number("s", "value"), 8.0);
}

#[test]
fn a_spinner_takes_typed_numbers_and_refuses_the_rest() {
    let mut test = open(r#"<Spinner id="s" value="1" step="0.5" max="50"/>"#);
    let log = test.record("s", &["change"]);
    test.click("s");
    for typed in ["12.26", "abc", "－３。５", "999", "nan"] {
        test.key("ctrl+a");
        test.type_text(typed);
        test.key("enter");
    }
    test.key("down");
    test.pad(PadAction::Left);
    test.key("ctrl+a");
    test.type_text("7");
    test.click_at([600.0, 600.0]);
    assert_eq!(changes(&log), ["12.3", "-3.5", "50", "49.5", "49", "7"]);
    assert_eq!(test.text(test.part("s", "field")), "7.0");
}

#[test]
fn a_spinner_tells_thousands_separators_from_a_decimal_comma() {
    let cases = [
        (0, "1,000", 1000.0),
        (0, "－１２，５００", -12500.0),
        (0, "2,6", 3.0),
        (0, "0,750", 1.0),
        (2, "1,250", 1.25),
        (2, "1,250.5", 1250.5),
        (2, "1,000,000", 1e6),
        (2, "1,2,3", 7.0),
    ];
    for (decimals, typed, value) in cases {
        let mut test = open(&format!(r#"<Spinner id="s" value="7" decimals="{decimals}"/>"#));
        test.click("s");
        test.key("ctrl+a");
        test.type_text(typed);
        test.key("enter");
        assert_eq!(test.number("s", "value"), value, "{typed}");
    }
}

#[test]
fn a_child_that_takes_the_pointer_is_a_handle() {
    let mut test = crate::open(r#"<Slider id="s" size="218 32" value="50"><Button pos="60 0" size="20 32"/></Slider>"#);
    test.drag([70.0, 16.0], [90.0, 16.0]);
    assert_eq!(test.number("s", "value"), 60.0);
}
