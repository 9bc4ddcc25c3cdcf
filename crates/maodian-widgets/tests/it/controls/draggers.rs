use maodian_core::{Color, PadAction};

use super::{changes, data, open};

#[test]
fn a_splitter_resizes_a_docked_pane_within_both_sides_limits() {
    let mut test = open(
        r#"<Panel id="a" dock="right" width="{w}" min-size="100 0"/><Splitter id="s" dock="right"/><Panel dock="fill" min-size="300 0"/>"#,
    );
    test.ui.set_data("w", 200).unwrap();
    for (to, width) in [(979.5, 300.0), (0.0, 979.0), (1279.0, 100.0)] {
        let from = test.middle("s");
        test.drag(from, [to, 100.0]);
        assert_eq!(test.rect("a")[2], width);
    }
    assert_eq!(data(&mut test, "w").as_number(), Some(100.0));
}

#[test]
fn a_splitter_in_a_column_moves_by_key_and_resizes_the_pane_that_does_not_grow() {
    let mut test = open(
        r#"<Panel layout="column" size="100% 100%"><Panel grow="1"/><Splitter id="s"/><Panel id="b" height="25%"/></Panel>"#,
    );
    assert_eq!(test.rect("s"), [0.0, 539.0, 1280.0, 1.0]);
    test.key("tab");
    test.key("up");
    test.pad(PadAction::Up);
    assert_eq!(test.rect("b")[3], 212.0);
    test.resize(1280, 1440);
    assert_eq!(test.rect("b")[3], 424.0);
}

#[test]
fn a_second_finger_presses_a_button_while_the_stick_is_held() {
    let mut test = open(r#"<Joystick id="j" dead-zone="0"/><Button id="b" pos="400 0" size="80 80"/>"#);
    let clicks = test.record("b", &["click"]);
    test.finger_down(2, [64.0, 64.0]);
    test.finger_move(2, [364.0, 464.0]);
    test.tap("b");
    test.tap("j");
    assert_eq!((clicks.take().len(), test.number("j", "x"), test.number("j", "y")), (1, 0.6, 0.8));
    test.finger_up(2, [364.0, 464.0]);
    assert_eq!((test.number("j", "x"), test.middle(test.part("j", "knob")).x), (0.0, 64.0));
}

#[test]
fn a_stick_springs_back_however_its_press_ends() {
    for end in ["blur", "visible", "enabled"] {
        let mut test = open(r#"<Joystick id="j"/>"#);
        test.down([128.0 - 1.0, 64.0]);
        assert!(test.number("j", "x") > 0.9);
        if end == "blur" {
            test.blur()
        } else {
            test.set("j", end, false)
        }
        assert_eq!(test.number("j", "x"), 0.0, "{end}");
    }
}

#[test]
fn a_floating_stick_starts_where_it_is_pressed() {
    let mut test = open(r#"<Joystick id="j" size="400 400" floating="true" dead-zone="0.5"/>"#);
    test.finger_down(1, [100.0, 300.0]);
    test.finger_move(1, [130.0, 300.0]);
    assert_eq!((test.number("j", "x"), test.middle(test.part("j", "base")).y), (0.0, 300.0));
    test.finger_move(1, [148.0, 300.0]);
    assert_eq!(test.number("j", "x"), 0.5);
}

#[test]
fn the_pad_steers_a_stick_once_it_is_accepted() {
    let mut test = open(r#"<Joystick id="j"/>"#);
    test.key("tab");
    test.pad(PadAction::Up);
    assert_eq!(test.number("j", "y"), 0.0);
    test.pad(PadAction::Accept);
    test.pad(PadAction::Up);
    assert_eq!(test.number("j", "y"), -1.0);
    test.wait(0.6);
    assert_eq!(test.number("j", "y"), 0.0);
}

#[test]
fn a_picker_keeps_its_hue_through_black_and_reads_codes() {
    let mut test = open(r#"<ColorPicker id="c" value="lime" alpha="true"/>"#);
    let log = test.record("c", &["change"]);
    test.down([110.0, 66.0]);
    test.move_to([-50.0, 500.0]);
    test.up([500.0, -50.0]);
    test.click(test.part("c", "hue"));
    test.tap(test.part("c", "opacity"));
    test.click(test.part("c", "code"));
    for typed in ["f80", "no colour"] {
        test.key("ctrl+a");
        test.type_text(typed);
        test.key("enter");
    }
    assert_eq!(changes(&log), ["#408040", "#000000", "#00ff00", "#00ffff", "#00ffff80", "#ff8800"]);
}

#[test]
fn a_compact_picker_opens_and_closes_by_pad() {
    use PadAction::{Accept, Back, Down};
    let mut test = open(r#"<ColorPicker id="c" compact="true" value="red"/>"#);
    test.key("tab");
    for action in [Accept, Accept, Down, Back, Back] {
        assert!(test.pad(action));
    }
    assert_eq!(test.ui.part(test.find("c"), "panel"), None);
    assert_eq!(test.ui.value(test.find("c"), "value").unwrap(), Color::rgb(245, 0, 0).into());
    assert_eq!(test.ui.focused(), Some(test.find("c")));
}

#[test]
fn an_icon_may_be_a_picture() {
    let mut test = super::harness();
    test.image("a.png", [4, 4], |_, _| [255, 0, 0, 255]).open(r#"<Icon name="a.png" size="40 20"/>"#);
    assert_eq!([test.pixel(5, 10), test.pixel(20, 10)], [[0; 4], [255, 0, 0, 255]]);
}

#[cfg(feature = "icons")]
#[test]
fn a_named_icon_is_centred_and_a_wrong_name_gets_a_suggestion() {
    let mut test = open(r#"<Icon id="i" name="plus" size="96 48" color="red"/>"#);
    for [x, y] in [[48, 24], [36, 23], [59, 24], [47, 12], [48, 35]] {
        assert_eq!(test.pixel(x, y), [255, 0, 0, 255], "{x} {y}");
    }
    assert_eq!(test.pixel(40, 16), [0; 4]);
    test.allow_diagnostics().set("i", "name", "swrod");
    assert!(test.diagnostics().to_string().contains("did you mean `sword`?"));
}
