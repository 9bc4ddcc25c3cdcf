//! Input methods and soft keyboards.

use std::ops::Range;

use maodian_core::{Ime, TextState};

use super::*;

fn replace(h: &mut Harness, text: &str, selection: Range<usize>, composing: Option<Range<usize>>) {
    h.ui.ime(Ime::Replace(TextState::new(text.into(), selection, composing)));
    h.frame();
}

#[test]
fn editing_keys_belong_to_the_input_method_while_it_composes() {
    let mut h = edit(r#"text="你好""#);
    let events = h.record("e", &["change", "submit", "key"]);
    h.preedit("shi");
    assert!(["backspace", "left", "delete", "enter", "escape", "ctrl+a", "tab"].into_iter().all(|key| h.key(key)));
    assert_eq!((h.text("e"), h.string("e", "preedit"), caret(&mut h)), ("你好".into(), "shi".into(), 2));
    assert!(events.take().is_empty());
    h.commit("世界");
    assert_eq!((h.text("e"), h.string("e", "preedit")), ("你好世界".into(), String::new()));
    assert_eq!(events.take_names(), ["change"]);
}

#[test]
fn the_preedit_is_inline_and_underlined() {
    let mut h = edit(r#"text="一二" caret="1""#);
    h.preedit("三四");
    let [x, _, width, _] = h.rect(shown_part(&h, "preedit").unwrap());
    assert_eq!((x, width, caret_rect(&h)[0]), (16.0, 32.0, 48.0));
    h.blur();
    assert_eq!((h.text("e"), shown_part(&h, "preedit")), ("一二".into(), None));
}

#[test]
fn a_commit_replaces_the_selection_in_one_step_with_or_without_a_preedit() {
    for preedit in ["", "xin"] {
        let mut h = edit(r#"text="old""#);
        h.key("ctrl+a");
        h.preedit(preedit);
        h.preedit("");
        h.commit("新");
        assert_eq!(h.text("e"), "新");
        h.key("ctrl+z");
        assert_eq!(h.text("e"), "old");
    }
}

#[test]
fn the_host_gets_the_caret_in_window_pixels_on_focus_and_as_it_moves() {
    let mut h = harness().screen(800, 600, 2.0);
    h.open(r#"<Panel id="window" pos="50 40"><Edit id="e" pos="10 10" size="200 20" padding="0" text="一"/></Panel>"#);
    assert_eq!(h.ui.text_request(), None);
    h.click("e");
    assert_eq!(caret_rect(&h), [152.0, 100.0, 2.0, 40.0]);
    h.preedit("二");
    assert_eq!(caret_rect(&h)[0], 184.0);
    h.set("window", "pos", "60 60");
    h.frame();
    assert_eq!(caret_rect(&h)[..2], [204.0, 140.0]);
    h.click_at([5.0, 5.0]);
    assert_eq!(h.ui.text_request(), None);
}

#[test]
fn a_phone_replaces_the_whole_state() {
    let mut h = edit(r#"text="go hom" max-length="9""#);
    let changes = h.record("e", &["change"]);
    replace(&mut h, "go hom", 6..6, Some(3..6));
    replace(&mut h, "go home", 7..7, Some(3..7));
    assert_eq!((h.text("e"), h.string("e", "preedit"), changes.take().len()), ("go hom".into(), "home".into(), 0));
    assert_eq!(h.ui.text_request().unwrap().state, TextState::new("go home".into(), 7..7, Some(3..7)));
    replace(&mut h, "go home ", 0..2, None);
    assert_eq!((h.text("e"), selected(&mut h)), ("go home ".into(), "go".into()));
    replace(&mut h, "go home now", 11..11, Some(8..11));
    h.click_at([400.0, 300.0]);
    assert_eq!((h.text("e"), changes.take().len()), ("go home n".into(), 2));
}

#[test]
fn a_hosts_offsets_may_be_anywhere() {
    let mut h = edit("");
    replace(&mut h, "你好", 99..100, Some(1..50));
    h.ui.ime(Ime::Preedit("世界".into(), Some(2..usize::MAX)));
    h.commit("啊");
    assert_eq!(h.text("e"), "啊");
}

#[test]
fn the_focused_field_stays_above_the_soft_keyboard() {
    let mut h = open(r#"<Panel><Edit id="high" pos="0 20"/><Edit id="e" side="bottom" size="200 32"/></Panel>"#);
    let bottom = |h: &mut Harness| h.ui.drawn_rect(h.find("e")).unwrap().end().y;
    h.tap("e");
    h.ui.set_keyboard_height(150.0);
    h.frame();
    assert!((150.0..=170.0).contains(&bottom(&mut h)), "{}", bottom(&mut h));
    assert!(caret_rect(&h)[1] + caret_rect(&h)[3] <= 170.0);
    h.tap("e");
    assert_eq!(h.ui.focused(), Some(h.find("e")), "it is hit where it is drawn");
    h.ui.focus(h.find("high"));
    h.frame();
    assert_eq!(bottom(&mut h), 320.0);
    h.ui.focus(h.find("e"));
    h.frame();
    h.ui.set_keyboard_height(0.0);
    h.frame();
    assert_eq!(bottom(&mut h), 320.0);
}
