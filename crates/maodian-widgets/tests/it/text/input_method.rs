//! Input methods and soft keyboards.

use std::ops::Range;

use maodian_core::{Ime, PadAction, TextState};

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
    h.preedit("");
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

/// A field `e` that holds 전 and is composing `preedit`, beside another field and a button.
fn composing(preedit: &str) -> Harness {
    let mut h = open(
        r#"<Panel><Panel id="window" size="200 40"><Edit id="e" width="200" text="{name}"/></Panel>
           <Edit id="other" pos="0 60"/><Button id="ok" pos="0 120" text="OK"/></Panel>"#,
    );
    // The test font has no Korean.
    h.allow_diagnostics();
    h.click("e");
    h.preedit("전");
    h.commit("전");
    h.preedit(preedit);
    h
}

type Step = fn(&mut Harness);

const WAYS_TO_LEAVE: [(&str, Step); 10] = [
    ("a click on a button", |h| _ = h.click("ok")),
    ("a click on a field", |h| _ = h.click("other")),
    ("a click on nothing", |h| _ = h.click_at([400.0, 300.0])),
    ("the pad", |h| _ = h.ui.pad(PadAction::Down)),
    ("the pad's submit", |h| _ = h.ui.pad(PadAction::Accept)),
    ("a script", |h| _ = h.ui.focus(h.find("other"))),
    ("hiding", |h| h.set("window", "visible", false)),
    ("disabling", |h| h.set("window", "enabled", false)),
    ("read-only", |h| h.set("e", "read-only", true)),
    ("the window", |h| h.blur()),
];

#[test]
fn a_korean_syllable_is_kept_once_however_the_composition_ends() {
    let more_ways: [(&str, Step); 3] = [
        ("tab", |h| _ = h.key("tab")),
        ("a click inside", |h| _ = h.click_at([3.0, 15.0])),
        ("a selection", |h| select(h, 0, 0)),
    ];
    let answers: [Step; 3] = [|_| {}, |h| _ = h.commit("사"), |h| _ = (h.preedit(""), h.commit("사"))];
    for (way, leave) in WAYS_TO_LEAVE.into_iter().chain(more_ways) {
        for answer in answers {
            let mut h = composing("사");
            let changes = h.record("e", &["change"]);
            leave(&mut h);
            assert_eq!(h.text("e"), "전사", "{way}");
            answer(&mut h);
            assert_eq!([h.text("e"), h.string("e", "preedit"), h.text("other")], ["전사", "", ""], "{way}");
            assert_eq!(changes.take().len(), 1, "{way}");
        }
    }
}

#[test]
fn what_is_not_converted_is_dropped_even_if_the_input_method_commits_it_afterwards() {
    for (way, leave) in WAYS_TO_LEAVE {
        for (preedit, raw) in [("ni hao", "nihao"), ("你hao", "你hao"), ("ㄋㄧˇ", "ㄋㄧˇ"), ("´", "´")] {
            let mut h = composing(preedit);
            leave(&mut h);
            h.commit(raw);
            assert_eq!([h.text("e"), h.string("e", "preedit"), h.text("other")], ["전", "", ""], "{way}");
        }
    }
}

#[test]
fn only_the_repeat_of_a_kept_syllable_is_ignored() {
    let cases: [(Step, &str); 4] = [
        (|h| _ = (h.preedit("사"), h.commit("사")), "사"),
        (|h| _ = (h.commit("사"), h.commit("사")), "사"),
        (|h| _ = h.commit("사 "), " "),
        (|h| _ = h.commit("a"), "a"),
    ];
    for (go_on, expected) in cases {
        let mut h = composing("사");
        h.click("other");
        go_on(&mut h);
        assert_eq!([h.text("e"), h.text("other")], ["전사", expected]);
    }
}

#[test]
fn a_syllable_that_the_input_method_cancels_or_the_game_overwrites_is_gone() {
    let mut h = composing("ㅅ");
    h.preedit("");
    h.click("ok");
    assert_eq!(h.text("e"), "전");
    let mut h = composing("사");
    h.set("e", "text", "");
    h.commit("사");
    assert_eq!(h.text("e"), "");
}

#[test]
fn the_syllable_of_a_removed_field_reaches_its_data() {
    let mut h = composing("사");
    h.ui.remove(h.find("window")).unwrap();
    h.ui.focus(h.find("other"));
    h.commit("사");
    assert_eq!((h.ui.data("name"), h.text("other")), ("전사".into(), String::new()));
}

#[test]
fn backspace_takes_one_mark_where_marks_are_typed_one_by_one() {
    let cases = [
        ("ผู้", "ผู"),
        ("น้ำ", "น้"),
        ("ຜູ້", "ຜູ"),
        ("शक्ति", "शक्त"),
        ("क्त", "क्"),
        ("கொ", "க"),
        ("ខ្មែ", "ខ្ម"),
        ("بَ", "ب"),
        ("שָׁ", "שָ"),
        ("ක්\u{200D}", "ක"),
        ("a👍🏽", "a"),
        ("a🇹🇭", "a"),
        ("a1\u{FE0F}\u{20E3}", "a"),
        ("ae\u{301}", "a"),
        ("a\u{1112}\u{1161}\u{11AB}", "a"),
    ];
    let mut h = edit("");
    h.allow_diagnostics();
    for (typed, left) in cases {
        h.set("e", "text", "");
        h.type_text(typed);
        h.key("backspace");
        assert_eq!((h.text("e"), caret(&mut h)), (left.into(), left.chars().count()));
        h.key("ctrl+z");
        assert_eq!(h.text("e"), typed);
    }
}
