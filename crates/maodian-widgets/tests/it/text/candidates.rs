//! The input method's candidates, as the UI shows them.

use maodian_core::{Candidates, ErrorKind};

use super::*;

const WORDS: [&str; 3] = ["你好", "拟好", "[b]你"];

fn offer(h: &mut Harness, items: &[&str], selected: usize) -> Option<WidgetId> {
    h.ui.set_ime_candidates(&Candidates::new(items.iter().copied(), Some(selected))).expect("they are few");
    h.frame();
    h.ui.ime_candidates()
}

fn composing(attributes: &str) -> Harness {
    let mut h = edit(attributes);
    h.preedit("ni");
    h
}

/// Each candidate's key and text, with a star if it is selected.
fn rows(h: &mut Harness, list: WidgetId) -> Vec<String> {
    let parts: Vec<_> = h.ui.parts_and_children(list).filter(|it| h.ui.part_name(*it) == Some("candidate")).collect();
    let describe = |row| {
        let [number, label] = ["number", "label"].map(|name| h.text(h.part(row, name)));
        format!("{number} {label}{}", if h.ui.has_state(row, "selected") { "*" } else { "" })
    };
    parts.into_iter().map(describe).collect()
}

#[test]
fn they_follow_the_input_method_and_the_caret() {
    let mut h = composing(r#"pos="40 30""#);
    let list = offer(&mut h, &WORDS, 1).expect("a list");
    assert_eq!(rows(&mut h, list), ["1 你好", "2 拟好*", "3 [b]你"]);
    let [x, y, _, height] = caret_rect(&h);
    assert_eq!(h.rect(list)[..2], [x, y + height + 8.0]);
    assert_eq!((h.frame().painted, h.stats().laid_out), (0, 0));

    h.preedit("ni hao");
    assert_eq!(offer(&mut h, &["一"], 0), Some(list));
    assert_eq!(rows(&mut h, list), ["1 一*"]);
    assert!(h.rect(list)[0] > x && h.rect(list)[0] == caret_rect(&h)[0]);
    assert_eq!(h.ui.focused(), Some(h.find("e")));
    assert_eq!(offer(&mut h, &[], 0), None);
}

#[test]
fn they_stay_on_the_screen_and_off_the_caret() {
    for direction in ["ltr", "rtl"] {
        for side in ["top-left", "top-right", "bottom-left", "bottom-right"] {
            let mut h = composing(&format!(r#"side="{side}" size="60 24""#));
            h.set(h.ui.root(), "direction", direction);
            h.ui.set_device_scale(1.5);
            h.resize(450, 300);
            let list = offer(&mut h, &["你好你好"; 6], 0).expect("a list");
            let [x, y, width, height] = h.rect(list);
            let [_, top, _, line] = caret_rect(&h).map(|length| length / 1.5);
            assert!(x >= 0.0 && y >= 0.0 && x + width <= 300.01 && y + height <= 200.01, "{side} {direction}");
            assert!(y >= top + line || y + height <= top, "{side} {direction}");
        }
    }
}

#[test]
fn they_go_when_the_composition_can_not_go_on() {
    let endings: [fn(&mut Harness); 5] = [
        |h| h.ui.clear_focus(),
        |h| h.blur(),
        |h| {
            h.preedit("你");
            h.click("e");
        },
        |h| h.set("e", "visible", false),
        |h| h.ui.remove(h.find("e")).expect("it is there"),
    ];
    for (number, end) in endings.into_iter().enumerate() {
        let mut h = composing("");
        let list = offer(&mut h, &WORDS, 0).expect("a list");
        end(&mut h);
        h.frame();
        assert!(h.ui.ime_candidates().is_none() && !h.ui.is_alive(list), "ending {number}");
    }
    assert_eq!(offer(&mut open("<Edit/>"), &WORDS, 0), None);
}

#[test]
fn a_click_on_them_loses_nothing_and_reaches_nothing_behind() {
    let mut h = open(r#"<Button id="behind" size="100% 100%"/><Edit id="e" width="200"/>"#);
    let clicks = h.record("behind", &["click"]);
    h.click("e");
    h.preedit("ni");
    let list = offer(&mut h, &WORDS, 0).expect("a list");
    assert!(h.click(list));
    assert_eq!((h.ui.ime_candidates(), h.string("e", "preedit")), (Some(list), "ni".into()));
    assert!(clicks.take().is_empty());
}

#[test]
fn a_layout_skins_them() {
    let mut h = open(
        r#"<Style for="ImeCandidates" layout="column">
             <Part name="candidate" height="50"><Label id="copy" text="{index}{item}"/></Part>
           </Style>
           <Edit id="e" width="200"/>"#,
    );
    h.click("e");
    let list = offer(&mut h, &WORDS, 0).expect("a list");
    assert_eq!(h.rect(list)[3], 3.0 * 50.0 + 2.0 * 2.0 + 8.0);
    let copy = h.ui.children(h.part(list, "candidate")).next().expect("a child");
    assert_eq!(h.text(copy), "1你好");
}

#[test]
fn too_many_are_refused() {
    let mut h = composing("");
    let error = h.ui.set_ime_candidates(&Candidates::new(["字"; 65], None)).expect_err("they are too many");
    assert_eq!(error.kind(), ErrorKind::Limit);
}
