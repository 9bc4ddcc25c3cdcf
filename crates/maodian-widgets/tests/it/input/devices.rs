//! The events of keys and the gamepad, and the device in use.

use maodian_core::{InputDevice, Key, KeyCode, Keystroke, PadAction, PadButton, Stick};

use super::*;

const MENU: &str = r#"<Panel layout="column"><Button id="a"/><Button id="b"/><Button id="c"/><Edit id="e"/></Panel>"#;

/// The events since the last call, each as its name, those of `fields` that are text, and the names of those that are true.
fn described(log: &Recording, fields: &[&str]) -> Vec<String> {
    let describe = |event: &maodian_core::Event| {
        let word = |name: &&str| event.field(name).as_str().unwrap_or(name).to_owned();
        let words = fields.iter().filter(|name| event.field(name).is_truthy()).map(word);
        std::iter::once(event.name.to_string()).chain(words).collect::<Vec<_>>().join(" ")
    };
    log.take().iter().map(describe).collect()
}

#[test]
fn a_key_has_a_meaning_and_a_place_and_repeats_until_it_is_released() {
    let mut h = open(MENU);
    let log = h.record(h.ui.root(), &["key", "key-up"]);
    let place = KeyCode::parse("KeyW");
    h.ui.key_down(Key::Char('z').at(place));
    h.ui.key_down(Key::Char('z').at(place));
    h.ui.key_up(Key::Char('w').at(place));
    h.key("numpad-1");
    h.ui.key_down(Key::Shift);
    h.blur();
    assert_eq!(
        described(&log, &["key", "code", "repeated", "cancelled"]),
        [
            "key z w",
            "key z w repeated",
            "key-up z w",
            "key 1 numpad-1",
            "key-up 1 numpad-1",
            "key shift left-shift",
            "key-up shift left-shift cancelled",
        ]
    );
}

#[test]
fn a_release_is_heard_where_its_press_was() {
    let mut h = open(MENU);
    let log = h.record(h.ui.root(), &["key-up", "pad-up"]);
    h.ui.focus(h.find("a"));
    h.key("tab");
    h.pad(PadButton::Down);
    assert_eq!((heard(&h, &log), focus(&h)), ("key-up a, pad-up b".into(), "c".into()));
}

#[test]
fn a_text_field_leaves_modifiers_to_the_game_and_keeps_composing() {
    let mut h = open(MENU);
    h.click("e");
    h.preedit("ni");
    assert!(!h.key("shift") && !h.key("caps-lock"));
    assert!(h.ui.text_request().unwrap().state.composing.is_some());
}

#[test]
fn codes_are_read_in_every_librarys_spelling() {
    for code in KeyCode::all() {
        assert_eq!(KeyCode::parse(code.name()), Some(code));
    }
    let spellings = [
        ("numpad-subtract", &["NumpadSubtract", "Keypad -", "KpSubtract"][..]),
        ("numpad-1", &["Numpad1", "Keypad 1", "Kp1"]),
        ("1", &["Digit1", "Key1", "Keycode1"]),
        ("right-ctrl", &["ControlRight", "Right Ctrl", "RightControl", "CtrlRight"]),
        ("-", &["Minus"]),
        ("up", &["ArrowUp", "Up"]),
    ];
    for (name, others) in spellings {
        for other in others {
            assert_eq!(KeyCode::parse(other).map(KeyCode::name), Some(name), "{other}");
        }
    }
    assert_eq!([KeyCode::parse(""), KeyCode::parse("Key"), KeyCode::from_scan_code(0)], [None; 3]);
    assert_eq!(Keystroke::from_names("Dead", "BracketLeft"), Some(Key::Unknown.at(KeyCode::from_scan_code(0x1a))));
}

#[test]
fn every_button_is_heard_and_a_handler_can_keep_it_from_navigating() {
    let mut h = open(MENU);
    let log = h.record(h.ui.root(), &["pad"]);
    assert!(!h.pad(PadButton::North) && !h.ui.pad(PadAction::Next));
    assert_eq!(described(&log, &["button", "action"]), ["pad north", "pad right-shoulder next"]);
    let stop = |_: &mut _, event: &mut maodian_core::Event| {
        event.stop();
        Ok(())
    };
    h.ui.on(h.ui.root(), "pad", stop).unwrap();
    h.ui.on(h.ui.root(), "stick", stop).unwrap();
    assert!(h.pad(PadButton::Down) && h.ui.pad_stick(Stick::Left, [0.0, 1.0]));
    assert_eq!(focus(&h), "-");
}

#[test]
fn held_directions_repeat_and_accept_does_not() {
    let mut h = open(MENU);
    let log = h.record(h.ui.root(), &["click"]);
    assert!(!h.ui.pad_stick(Stick::Left, [1.0, 0.0]));
    assert_eq!((focus(&h), h.ui.take_unused_pad_actions()), ("-".into(), vec![PadAction::Right]));
    h.ui.focus(h.find("a"));
    for tilt in [0.3, 0.7, 0.45, 0.65] {
        h.ui.pad_stick(Stick::Left, [0.0, tilt]);
    }
    h.wait(0.35);
    assert_eq!(focus(&h), "b");
    h.wait(0.1);
    h.ui.pad_stick(Stick::Left, [0.0, 0.0]);
    h.wait(1.0);
    assert_eq!(focus(&h), "c");
    h.ui.pad_down(PadButton::South);
    h.wait(1.0);
    assert_eq!(heard(&h, &log), "click c");
    h.ui.pad_down(PadButton::Up);
    h.wait(0.55);
    h.ui.pad_cancel();
    h.wait(1.0);
    assert_eq!((focus(&h), h.ui.sleep_time()), ("a".into(), None));
    assert_eq!(h.ui.take_unused_pad_actions(), [PadAction::Up]);
}

#[test]
fn prompts_follow_the_device() {
    let mut h = open(&format!(r#"{MENU}<Label id="prompt" text="{{input_device()}}"/>"#));
    h.move_to([900.0, 500.0]);
    assert_eq!(h.text("prompt"), "mouse");
    h.pad(PadButton::West);
    h.move_to([902.0, 500.0]);
    h.key("shift");
    assert_eq!(h.text("prompt"), "pad");
    h.key("x");
    h.ui.pad_stick(Stick::Right, [0.1, 0.0]);
    assert_eq!(h.text("prompt"), "keyboard");
    h.move_to([920.0, 500.0]);
    assert_eq!(h.text("prompt"), "mouse");
    h.tap("e");
    h.type_text("a");
    h.key("backspace");
    assert_eq!((h.text("prompt"), h.ui.input_device()), ("touch".into(), InputDevice::Touch));
}
