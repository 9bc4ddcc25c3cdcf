//! When tooltips show, and where.

use super::*;

const SLOTS: &str = r#"<Button id="a" pos="100 100" size="40 40" tooltip="Sword"/>
    <Button id="b" pos="140 100" size="40 40" tooltip="{name}" enabled="false"/>
    <Button id="corner" side="bottom-right" size="40 40">
      <Tooltip><Panel size="200 100" background="red"/></Tooltip>
    </Button>"#;

fn tip(h: &mut Harness) -> Option<String> {
    h.ui.tooltip().map(|tip| h.text(tip))
}

fn rested_on(id: &str) -> Harness {
    let mut h = open(SLOTS);
    h.hover(id);
    h.wait(0.5);
    h
}

#[test]
fn it_shows_after_a_delay_below_its_owner_and_the_next_at_once() {
    let mut h = open(SLOTS);
    h.ui.set_data("name", "Shield").unwrap();
    h.hover("a");
    h.wait(0.3);
    assert_eq!(tip(&mut h), None);
    h.wait(0.2);
    let [x, y, width, _] = h.rect(h.ui.tooltip().unwrap());
    assert!((x + width / 2.0 - 120.0).abs() <= 0.5 && y == 146.0);
    assert_eq!(h.ui.sleep_time(), None);
    h.hover("b");
    assert_eq!(tip(&mut h).as_deref(), Some("Shield"));
    h.ui.set_data("name", "Buckler").unwrap();
    h.frame();
    assert_eq!(tip(&mut h).as_deref(), Some("Buckler"));
}

#[test]
fn any_content_flips_and_stays_on_the_screen_and_takes_no_input() {
    let mut h = rested_on("corner");
    assert_eq!((h.rect(h.ui.tooltip().unwrap()), h.pixel(300, 200)), ([280.0, 174.0, 200.0, 100.0], [255, 0, 0, 255]));
    assert_eq!(h.ui.widget_at([300.0, 200.0].into()), None);
}

#[test]
fn it_ends_when_its_owner_is_no_longer_hovered_for_any_reason() {
    let reasons: [fn(&mut Harness); 9] = [
        |h| _ = h.move_to([479.0, 321.0]),
        |h| h.ui.pointer_leave(),
        |h| h.blur(),
        |h| h.set("corner", "visible", false),
        |h| h.set("corner", "pos", "-100 0"),
        |h| h.ui.remove(h.find("corner")).unwrap(),
        |h| _ = h.open(r#"<Dialog modal="true" size="50 50"/>"#),
        |h| _ = h.click("corner"),
        |h| _ = h.key("escape"),
    ];
    for (at, reason) in reasons.into_iter().enumerate() {
        let mut h = rested_on("corner");
        reason(&mut h);
        h.frame();
        assert_eq!(h.ui.tooltip(), None, "reason {at}");
        h.wait(1.0);
        assert_eq!(h.ui.tooltip(), None, "reason {at}");
    }
}

#[test]
fn it_shows_for_the_focus_and_above_a_long_press() {
    let mut h = open(SLOTS);
    let clicks = h.record("a", &["click"]);
    h.key("tab");
    h.wait(0.5);
    assert_eq!(tip(&mut h).as_deref(), Some("Sword"));
    h.finger_down(1, [120.0, 120.0]);
    assert_eq!(tip(&mut h), None);
    h.wait(0.6);
    let [_, y, _, height] = h.rect(h.ui.tooltip().unwrap());
    h.finger_up(1, [120.0, 120.0]);
    assert_eq!((y + height, tip(&mut h), clicks.take().len()), (94.0, None, 0));
}

#[test]
fn long_text_wraps() {
    let mut h = open(&format!(r#"<Button id="a" size="40 40" tooltip="{}"/>"#, "长".repeat(60)));
    h.hover("a");
    h.wait(0.5);
    let [x, _, width, height] = h.rect(h.ui.tooltip().unwrap());
    assert!(x >= 0.0 && width <= 360.0 && height > 50.0, "{x} {width} {height}");
}

#[test]
fn a_rows_tooltip_sees_the_item_that_is_under_the_mouse_now() {
    let mut h = open(
        r#"<List id="v" size="100 40" count="99"><Panel height="40"><Tooltip><Label text="n{index}"/></Tooltip></Panel></List>"#,
    );
    h.hover("v");
    for (offset, expected) in [(0, "n1"), (400, "n11")] {
        h.set("v", "scroll-y", offset);
        h.wait(0.5);
        let content = h.ui.children(h.ui.tooltip().unwrap()).next().unwrap();
        assert_eq!(h.text(content), expected);
    }
}
