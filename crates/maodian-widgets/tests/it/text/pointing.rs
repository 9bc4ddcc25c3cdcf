//! The mouse and fingers.

use maodian_core::{Modifiers, Vec2};

use super::*;

const LINES: &str = r#"multiline="true" size="100 100" text="一二三，四五六七八&#10;九十""#;

fn press_menu_item(h: &mut Harness, caption: &str) {
    let [x, y, width, height] = h.rect(shown_part(h, "menu").expect("the menu is open"));
    let mut points = (0..20).flat_map(|at| {
        let share = (at as f32 + 0.5) / 20.0;
        [Vec2::new(x + width * share, y + height / 2.0), Vec2::new(x + width / 2.0, y + height * share)]
    });
    let presses = h.record("e", &["press"]);
    let point = points.find(|point| {
        h.down(*point);
        h.ui.pointer_cancel(maodian_core::Pointer::Mouse);
        presses.take().iter().any(|press| h.ui.value(press.source, "text").is_ok_and(|text| text == caption.into()))
    });
    h.click_at(point.expect("the menu has the item"));
}

#[test]
fn a_click_past_a_lines_end_stays_on_that_line() {
    let mut h = edit(LINES);
    h.click_at([99.0, 10.0]);
    assert_eq!((caret(&mut h), &caret_rect(&h)[..2]), (6, &[96.0, 0.0][..]));
    h.click_at([90.0, 30.0]);
    assert_eq!((caret(&mut h), &caret_rect(&h)[..2]), (9, &[48.0, 20.0][..]));
}

#[test]
fn selects_by_drag_shift_and_double_and_triple_click() {
    let mut h = edit(LINES);
    h.drag([17.0, 10.0], [15.0, 50.0]);
    assert_eq!(selected(&mut h), "二三，四五六七八\n九");
    h.ui.set_modifiers(Modifiers::SHIFT);
    h.click_at([48.0, 10.0]);
    h.ui.set_modifiers(Modifiers::empty());
    assert_eq!(selected(&mut h), "二三");
    let picks = [(); 3].map(|()| (h.click_at([20.0, 10.0]), selected(&mut h)).1);
    assert_eq!(picks, ["", "一二三", "一二三，四五六七八"]);
}

#[test]
fn a_drag_that_rests_outside_goes_on_scrolling() {
    let mut h = edit(&format!(r#"text="{}""#, hanzi(0, 60)));
    h.key("home");
    h.down([1.0, 10.0]);
    h.move_to([230.0, 10.0]);
    h.wait(2.0);
    h.up([230.0, 10.0]);
    assert_eq!(selected(&mut h), hanzi(0, 60));
}

#[test]
fn a_long_press_selects_a_word_whose_handles_can_be_dragged() {
    let mut h = edit(r#"pos="100 100" size="200 20" text="一二，三四，五六""#);
    h.finger_down(1, [156.0, 110.0]);
    h.wait(0.6);
    h.finger_up(1, [156.0, 110.0]);
    assert_eq!(selected(&mut h), "三四");
    let handle = h.middle(shown_part(&h, "handle-end").unwrap());
    h.finger_down(1, handle);
    h.finger_move(1, handle + Vec2::new(32.0, 0.0));
    h.finger_up(1, handle + Vec2::new(32.0, 0.0));
    assert_eq!(selected(&mut h), "三四，五");
    press_menu_item(&mut h, "Cut");
    assert_eq!((h.text("e"), shown_part(&h, "menu"), shown_part(&h, "handle-end")), ("一二，六".into(), None, None));
}

#[test]
fn a_tap_places_the_caret_and_a_swipe_scrolls() {
    let mut h = edit(&format!(r#"multiline="true" size="100 100" text="{}" caret="0""#, hanzi(0, 120)));
    h.finger_down(1, [33.0, 30.0]);
    h.finger_up(1, [33.0, 30.0]);
    assert_eq!(caret(&mut h), 8);
    assert!(shown_part(&h, "handle").is_some());
    h.finger_down(1, [70.0, 90.0]);
    h.finger_move(1, [70.0, 30.0]);
    h.wait(0.3);
    h.finger_up(1, [70.0, 30.0]);
    assert_eq!((caret(&mut h), h.number("e", "scroll-y"), shown_part(&h, "handle")), (8, 60.0, None));
}

#[test]
fn a_right_click_opens_the_menu_unless_the_game_has_its_own() {
    let mut h = edit(r#"text="a""#);
    let clicks = h.record("e", &["click"]);
    h.ui.clipboard().write("b");
    h.right_click("e");
    press_menu_item(&mut h, "Paste");
    assert_eq!((h.text("e"), h.ui.focused(), clicks.take().len()), ("ab".into(), Some(h.find("e")), 0));
    h.right_click("e");
    h.key("escape");
    assert_eq!((shown_part(&h, "menu"), h.ui.focused()), (None, Some(h.find("e"))));
    let own = h.record("e", &["context"]);
    h.right_click("e");
    assert_eq!((shown_part(&h, "menu"), own.take().len()), (None, 1));
}

#[test]
fn the_menu_speaks_the_uis_language_unless_it_has_captions() {
    for (language, menu, paste) in [("zh-CN", "auto", "粘贴"), ("zh-TW", "auto", "貼上"), ("zh-CN", ",,Put,", "Put")]
    {
        let mut h = edit(&format!(r#"menu="{menu}""#));
        h.ui.set_language(language);
        h.ui.clipboard().write("b");
        h.right_click("e");
        press_menu_item(&mut h, paste);
        assert_eq!(h.text("e"), "b");
    }
}

#[test]
fn typing_scrolls_the_view_around_a_growing_field() {
    let mut h = open(
        r#"<ScrollView id="view" size="200 100"><Edit id="e" multiline="true" padding="0" width="150"/></ScrollView>"#,
    );
    h.click("e");
    h.type_text(&"一\n".repeat(10));
    h.wait(0.5);
    assert!(h.number("view", "scroll-y") >= 120.0 && caret_rect(&h)[1] <= 80.0);
}
