//! Choosing rows by mouse, finger, keys and gamepad.

use maodian_core::{Modifiers, PadAction};

use super::*;

fn list(attributes: &str) -> Harness {
    let xml = format!(
        r#"<List id="v" size="200 100" items="{{list}}" key="id" row-height="25" {attributes}/><Button id="ok" pos="0 120"/>"#
    );
    with_list(items(101..=200), &xml)
}

fn selection(h: &mut Harness) -> Vec<i64> {
    h.value("v", "selection").as_list().unwrap_or_default().iter().filter_map(Value::as_int).collect()
}

fn click(h: &mut Harness, modifiers: Modifiers, index: u8) {
    h.ui.set_modifiers(modifiers);
    h.click_at([50.0, f32::from(index) * 25.0 - 10.0]);
    h.ui.set_modifiers(Modifiers::empty());
}

#[test]
fn a_click_selects_and_a_double_click_activates() {
    let mut h = list(r#"select="single" selected="{chosen}""#);
    let log = h.record("v", &["change", "activate"]);
    (0..2).for_each(|_| click(&mut h, Modifiers::empty(), 2));
    let events: Vec<_> =
        log.take().iter().map(|it| format!("{} {} {}", it.name, it.field("index"), it.field("key"))).collect();
    assert_eq!((events.join(", "), h.ui.data("chosen")), ("change 2 102, activate 2 102".into(), 102.into()));
    assert_eq!(h.ui.focused(), None);
    h.ui.set_data("chosen", 104).unwrap();
    h.frame();
    let states = [2, 4].map(|index| Some(row(&mut h, index)).is_some_and(|row| h.ui.has_state(row, "selected")));
    assert_eq!((states, log.take().len()), ([false, true], 0));
}

#[test]
fn control_shift_and_taps_select_several() {
    let mut h = list(r#"select="multiple""#);
    click(&mut h, Modifiers::empty(), 2);
    click(&mut h, Modifiers::SHIFT, 4);
    click(&mut h, Modifiers::CTRL, 3);
    assert_eq!(selection(&mut h), [102, 104]);
    h.finger_down(1, [50.0, 10.0]);
    h.finger_up(1, [50.0, 10.0]);
    assert_eq!(selection(&mut h), [101, 102, 104]);
    h.ui.remove_data("list", 1).unwrap();
    h.frame();
    assert_eq!(selection(&mut h), [101, 104]);
}

#[test]
fn the_selection_stays_with_its_item_while_rows_are_recycled() {
    let mut h = list(r#"select="single" selected="102""#);
    let marked = |h: &mut Harness, offset: i64| {
        h.set("v", "scroll-y", offset);
        h.frame();
        let [first, last] = visible(h);
        (first..=last)
            .filter(|index| Some(row(h, *index)).is_some_and(|row| h.ui.has_state(row, "selected")))
            .collect::<Vec<_>>()
    };
    h.set("v", "selected", 102);
    assert_eq!([0, 500, 0].map(|offset| marked(&mut h, offset)), [vec![2], vec![], vec![2]]);
}

#[test]
fn a_selection_written_in_the_layout_names_a_row() {
    let mut h = open(r#"<List id="v" size="200 100" count="9" select="single" selected="2"/>"#);
    let second = row(&mut h, 2);
    assert!(h.ui.has_state(second, "selected"));
}

#[test]
fn keys_move_the_selection_and_scroll_to_it() {
    let mut h = list(r#"select="multiple""#);
    for key in ["tab", "down", "page-down", "shift+down"] {
        assert!(h.key(key), "{key}");
    }
    assert_eq!((selection(&mut h), visible(&mut h)), (vec![105, 106], [3, 6]));
    h.key("end");
    assert_eq!((selection(&mut h), visible(&mut h)[1]), (vec![200], 100));
    h.key("ctrl+a");
    assert_eq!(selection(&mut h).len(), 100);
    h.key("down");
    assert_eq!(h.ui.focused(), Some(h.find("ok")));
}

#[test]
fn a_gamepad_walks_a_grid_and_accepts() {
    let mut h = list(r#"select="single" layout="grid" columns="3""#);
    let log = h.record("v", &["activate"]);
    for action in
        [PadAction::Down, PadAction::Right, PadAction::Down, PadAction::Right, PadAction::Right, PadAction::Accept]
    {
        h.pad(action);
    }
    assert_eq!((selection(&mut h), log.take()[0].field("item").field("name").to_string()), (vec![106], "n106".into()));
}

#[test]
fn the_focus_reaches_rows_that_do_not_exist_yet() {
    let mut h = open(
        r#"<List id="v" size="200 100" count="30"><Button height="25" text="{index}" enabled="{index % 10 ~= 5}"/></List>
           <Button id="ok" pos="0 120" text="ok"/>"#,
    );
    let mut walk = |keys: &[&str]| -> Vec<String> {
        let step = |key: &&str| {
            h.key(key);
            let focus = h.ui.focused().unwrap();
            assert!(focus == h.find("ok") || (0.0..=75.0).contains(&h.rect(focus)[1]));
            h.text(focus)
        };
        keys.iter().map(step).collect()
    };
    assert_eq!(walk(&["tab"; 7]).join(" "), "1 2 3 4 6 7 8");
    assert_eq!(walk(&["down"; 21]).join(" "), "9 10 11 12 13 14 16 17 18 19 20 21 22 23 24 26 27 28 29 30 ok");
    assert_eq!(walk(&["up"; 7]).join(" "), "30 29 28 27 26 24 23");
    assert_eq!(walk(&["shift+tab"; 3]).join(" "), "22 21 20");
}
