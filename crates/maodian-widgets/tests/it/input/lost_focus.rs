//! The focus goes on from the place of a widget that stopped taking input.

use maodian_core::{PadAction, Value};

use super::*;

type Step = fn(&mut Harness);

const LOSSES: [(&str, Step); 5] = [
    ("disabled", |h| h.set("b4", "enabled", false)),
    ("hidden", |h| h.set("b4", "visible", false)),
    ("removed", |h| h.ui.remove(h.find("b4")).unwrap()),
    ("row disabled", |h| h.set("row4", "enabled", false)),
    ("row removed", |h| h.ui.remove(h.find("row4")).unwrap()),
];

/// A window with a column of rows, each with a button. The fourth of six has the focus.
fn shop() -> Harness {
    let row = |at| format!(r#"<Panel id="row{at}" layout="row"><Button id="b{at}" size="80 30"/></Panel>"#);
    let rows: String = (1..=6).map(row).collect();
    let mut h = open(&format!(
        r#"<Button id="hud" side="top-right" size="40 40"/>
           <Dialog id="shop" width="200" layout="column" gap="8">{rows}</Dialog>
           <Dialog id="ask" modal="true" visible="false" side="center" size="200 99"><Button id="yes" size="80 30"/></Dialog>"#
    ));
    h.ui.focus(h.find("b4"));
    h
}

#[test]
fn the_gamepad_arrows_and_tab_go_on_to_the_neighbours() {
    let moves: [(Step, &str); 6] = [
        (|h| _ = h.pad(PadAction::Down), "b5"),
        (|h| _ = h.pad(PadAction::Up), "b3"),
        (|h| _ = h.key("down"), "b5"),
        (|h| _ = h.key("up"), "b3"),
        (|h| _ = h.key("tab"), "b5"),
        (|h| _ = h.key("shift+tab"), "b3"),
    ];
    for (loss, lose) in LOSSES {
        for (at, (step, expected)) in moves.into_iter().enumerate() {
            let mut h = shop();
            // Its place is not where it was when it got the focus.
            h.set("shop", "pos", "100 20");
            h.frame();
            lose(&mut h);
            h.frame();
            assert_eq!(focus(&h), "-");
            step(&mut h);
            assert_eq!(focus(&h), expected, "{loss}, move {at}");
        }
    }
}

#[test]
fn it_also_goes_on_when_the_widget_went_while_a_modal_had_the_focus() {
    for (loss, lose) in LOSSES {
        for goes_first in [true, false] {
            let mut h = shop();
            h.pad(PadAction::Accept);
            if goes_first {
                lose(&mut h);
            }
            h.set("ask", "visible", true);
            h.frame();
            assert_eq!(focus(&h), "yes");
            if !goes_first {
                lose(&mut h);
            }
            h.pad(PadAction::Back);
            h.pad(PadAction::Down);
            assert_eq!(focus(&h), "b5", "{loss} {goes_first}");
        }
    }
}

#[test]
fn a_held_accept_does_not_go_on_to_click_a_neighbour() {
    let mut h = shop();
    let log = h.record("shop", &["click"]);
    h.set("b4", "enabled", false);
    h.pad(PadAction::Accept);
    h.key("enter");
    assert_eq!(heard(&h, &log), "");
}

#[test]
fn a_button_that_is_enabled_again_gets_the_focus_back_unless_the_player_went_on() {
    let meanwhile: [(Step, &str); 3] =
        [(|_| {}, "b4"), (|h| _ = h.key("up"), "b3"), (|h| _ = h.click_at([400.0, 300.0]), "-")];
    for (step, expected) in meanwhile {
        let mut h = shop();
        h.set("b4", "enabled", false);
        step(&mut h);
        h.set("b4", "enabled", true);
        h.frame();
        assert_eq!(focus(&h), expected);
    }
}

#[test]
fn the_arrows_are_the_games_again_after_a_window_or_a_chat_field() {
    let mut h = shop();
    h.key("escape");
    assert!(!h.is_shown("shop") && !h.key("up"));
    let mut h = open(r#"<Panel layout="column"><Button/><Edit id="chat"/></Panel>"#);
    h.ui.focus(h.find("chat"));
    h.set("chat", "visible", false);
    assert!(!h.key("up"));
}

#[test]
fn it_goes_on_in_a_list_that_has_scrolled() {
    let mut h = crate::harness();
    h.ui.set_data("rows", Value::list((1..=50).map(|id| Value::map([("id", id)])))).unwrap();
    h.open(r#"<List size="99 90" items="{rows}" key="id" row-height="30"><Button text="{item.id}" enabled="{item.id ~= sold}"/></List>"#);
    let text = |h: &mut Harness| h.text(h.ui.focused().unwrap());
    for _ in 0..10 {
        h.pad(PadAction::Down);
    }
    assert_eq!(text(&mut h), "10");
    h.ui.set_data("sold", 10).unwrap();
    h.pad(PadAction::Down);
    assert_eq!(text(&mut h), "11");
    h.ui.set_data("rows", Value::list((1..=50).filter(|id| *id != 11).map(|id| Value::map([("id", id)])))).unwrap();
    h.frame();
    h.pad(PadAction::Down);
    assert_eq!(text(&mut h), "12");
}
