use maodian_core::{PadAction, Sides, TextPurpose, Vec2};
use maodian_testing::Harness;

use crate::{Display, JavaText, KeyboardOrder, Phone, Touch};

const DISPLAY: Display = Display {
    size: [1000, 2000],
    dpi: Some(320),
    bars: Sides::new(0.0, 48.0, 0.0, 96.0),
    cutout: Sides::new(0.0, 80.0, 0.0, 0.0),
    keyboard: 0.0,
};

fn open(xml: &str) -> (Harness, Phone) {
    let (mut test, mut phone) = (Harness::with(maodian_widgets::register_all), Phone::default());
    phone.fit(&mut test.ui, DISPLAY);
    test.allow_diagnostics().open(xml);
    (test, phone)
}

fn order(test: &mut Harness, phone: &mut Phone) -> Option<KeyboardOrder> {
    test.frame();
    phone.keyboard_order(&test.ui)
}

fn text(text: &str, caret: usize, composing: Option<[usize; 2]>) -> JavaText {
    JavaText { text: text.into(), selection: [caret; 2], composing }
}

#[test]
fn insets_and_density_shape_the_screen() {
    let (mut test, mut phone) = open(r#"<Panel id="a" top="keyboard.top" bottom="keyboard.bottom"/>"#);
    assert_eq!(test.rect("a"), [0.0, 40.0, 500.0, 912.0]);
    phone.fit(&mut test.ui, Display { keyboard: 800.0, ..DISPLAY });
    assert_eq!(test.rect("a"), [0.0, 40.0, 500.0, 560.0]);
    phone.fit(&mut test.ui, Display { dpi: Some(0xffff), ..Display::default() });
    assert_eq!(test.rect("a"), [0.0, 0.0, 1000.0, 2000.0]);
}

#[test]
fn a_second_finger_presses_while_the_first_holds() {
    let (mut test, mut phone) =
        open(r#"<CheckBox id="a" size="100 100"/><CheckBox id="b" pos="200 0" size="100 100"/>"#);
    let fingers = [(0, Vec2::splat(50.0)), (3, Vec2::new(450.0, 50.0))];
    assert!(phone.touch(&mut test.ui, Touch::Down(0), &fingers[..1]));
    for touch in [Touch::Down(1), Touch::Move, Touch::Up(1)] {
        assert!(phone.touch(&mut test.ui, touch, &fingers));
    }
    phone.suspend(&mut test.ui);
    phone.touch(&mut test.ui, Touch::Up(0), &fingers[..1]);
    assert_eq!([test.value("a", "checked"), test.value("b", "checked")], [false.into(), true.into()]);
    assert!(!phone.touch(&mut test.ui, Touch::Down(0), &[(0, Vec2::splat(900.0))]));
}

#[test]
fn the_keyboard_hears_only_what_it_does_not_know() {
    let (mut test, mut phone) = open(r#"<Edit id="a" text="😀" size="300 40" max-length="4"/>"#);
    assert_eq!(order(&mut test, &mut phone), None);
    test.tap("a");
    assert_eq!(order(&mut test, &mut phone), Some(KeyboardOrder::Show(TextPurpose::Line, text("😀", 2, None))));

    for state in [text("😀ni", 4, Some([2, 4])), text("😀你", 3, None)] {
        phone.replace_text(&mut test.ui, state);
        assert_eq!(order(&mut test, &mut phone), None);
    }
    phone.replace_text(&mut test.ui, text("😀你好世界", 6, None));
    assert_eq!(order(&mut test, &mut phone), Some(KeyboardOrder::Replace(text("😀你好世", 5, None))));

    let submits = test.record("a", &["submit"]);
    phone.confirm(&mut test.ui);
    assert_eq!(submits.take().len(), 1);
}

#[test]
fn a_late_change_does_not_reach_the_next_field() {
    let (mut test, mut phone) =
        open(r#"<Edit id="a" size="300 40"/><Edit id="b" pos="0 50" size="300 40" password="true"/>"#);
    test.tap("a");
    order(&mut test, &mut phone);
    test.tap("b");
    phone.replace_text(&mut test.ui, text("late", 4, None));
    assert_eq!(order(&mut test, &mut phone), Some(KeyboardOrder::Show(TextPurpose::Password, JavaText::default())));
}

#[test]
fn a_keyboard_that_was_put_away_comes_back_on_a_tap() {
    let (mut test, mut phone) = open(r#"<Edit id="a" size="300 40"/>"#);
    for _ in 0..2 {
        test.tap("a");
        assert!(matches!(order(&mut test, &mut phone), Some(KeyboardOrder::Show(..))));
        for keyboard in [0.0, 800.0, 0.0] {
            assert_eq!(order(&mut test, &mut phone), None);
            phone.fit(&mut test.ui, Display { keyboard, ..DISPLAY });
        }
        assert_eq!(order(&mut test, &mut phone), Some(KeyboardOrder::Hide));
    }
}

#[test]
fn a_floating_keyboard_is_asked_for_again_by_a_tap_on_its_field() {
    let (mut test, mut phone) = open(r#"<Edit id="a" size="300 40"/>"#);
    let finger = [(0, Vec2::new(100.0, 40.0))];
    for (keyboard, is_shown) in [(0.0, true), (0.0, true), (800.0, false)] {
        phone.fit(&mut test.ui, Display { keyboard, ..DISPLAY });
        test.wait(1.0);
        phone.touch(&mut test.ui, Touch::Down(0), &finger);
        phone.touch(&mut test.ui, Touch::Up(0), &finger);
        assert_eq!(matches!(order(&mut test, &mut phone), Some(KeyboardOrder::Show(..))), is_shown);
        assert_eq!(order(&mut test, &mut phone), None);
    }
}

#[test]
fn a_gamepad_leaves_a_field_and_a_keyboards_arrows_do_not() {
    let (mut test, mut phone) = open(r#"<Edit id="a" size="300 40"/><Button id="b" pos="0 60" size="300 40"/>"#);
    test.tap("a");
    order(&mut test, &mut phone);
    for (is_from_gamepad, focus) in [(false, "a"), (true, "b")] {
        assert!(phone.navigate(&mut test.ui, PadAction::Down, is_from_gamepad));
        assert_eq!(test.ui.focused(), test.ui.find(focus));
    }
    assert_eq!(order(&mut test, &mut phone), Some(KeyboardOrder::Hide));
}

#[test]
fn back_closes_a_dialog_before_it_reaches_the_game() {
    let (mut test, phone) = open(r#"<Dialog id="a" size="200 200" modal="true" closable="true"/>"#);
    assert!(phone.back(&mut test.ui));
    test.wait(1.0);
    assert!(!test.is_shown("a"));
    assert!(!phone.back(&mut test.ui));
}
