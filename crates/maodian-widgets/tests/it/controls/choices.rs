use maodian_core::{PadAction, Value};
use maodian_testing::Harness;

use super::{changes, data, open};

const QUALITY: &str = r#"<Button id="b" pos="400 0" size="80 30"/><Dropdown id="d" value="{quality}" placeholder="Pick">
  <Option value="low" text="Low"/><Option value="mid" text="Medium" enabled="false"/><Option value="high" text="High"/>
</Dropdown>"#;

fn is_open(test: &Harness) -> bool {
    test.ui.has_state(test.find("d"), "open")
}

#[test]
fn a_dropdown_picks_by_mouse_and_skips_what_is_disabled() {
    let mut test = open(QUALITY);
    assert_eq!(test.text(test.part("d", "label")), "Pick");
    test.click("d");
    test.click_at([80.0, 85.0]);
    assert!(is_open(&test));
    test.click_at([80.0, 115.0]);
    assert_eq!(
        (data(&mut test, "quality"), test.text("d"), test.number("d", "index")),
        ("high".into(), "High".into(), 3.0)
    );
    assert_eq!((is_open(&test), test.ui.focused()), (false, None));
}

#[test]
fn a_dropdown_works_by_pad_and_back_changes_nothing() {
    use PadAction::{Accept, Back, Down, Left, Up};
    let mut test = open(QUALITY);
    let log = test.record("d", &["change"]);
    test.ui.focus(test.find("d"));
    for action in [Accept, Down, Down, Accept, Accept, Up, Back, Left] {
        assert!(test.pad(action));
    }
    assert_eq!(changes(&log), ["high", "low"]);
    assert_eq!(test.ui.focused(), Some(test.find("d")));
}

#[test]
fn a_press_outside_only_closes_the_list() {
    let mut test = open(QUALITY);
    let clicks = test.record("b", &["click"]);
    test.tap("d");
    assert!(test.tap("b"));
    assert_eq!((is_open(&test), clicks.take().len()), (false, 0));
    test.click("d");
    test.click("d");
    assert!(!is_open(&test));
}

#[test]
fn a_long_list_flips_scrolls_to_the_choice_and_finds_typed_names() {
    let mut test = open(r#"<Dropdown id="d" side="bottom" items="{names}" value="n70"/>"#);
    test.ui.set_data("names", Value::list((0..100).map(|index| format!("n{index}")))).unwrap();
    test.click("d");
    test.wait(0.6);
    let [_, top, _, height] = test.rect(test.part("d", "list"));
    assert!(top > 0.0 && top + height <= 688.0);
    assert!(test.number(test.part("d", "list"), "scroll-y") > 1800.0);
    for key in ["n", "4", "2", "enter"] {
        test.key(key);
    }
    assert_eq!(test.string("d", "value"), "n42");
}

#[test]
fn an_option_that_changes_shows_at_once() {
    let mut test = open(r#"<Dropdown id="d" value="a"><Option id="o" value="a" text="One"/></Dropdown>"#);
    test.set("o", "text", "Uno");
    assert_eq!(test.text("d"), "Uno");
}

const TABS: &str = r#"<Tabs id="t" size="400 300" value="{tab}">
  <Tab id="a" text="One"><Button id="inside" size="50 20"/></Tab><Tab id="b" text="Two" enabled="false"/>
  <Tab id="c" text="Three" value="third" closable="true"/></Tabs>"#;

fn shown(test: &Harness) -> Vec<&'static str> {
    ["a", "b", "c"].into_iter().filter(|id| test.ui.find(id).is_some_and(|tab| test.ui.is_shown(tab))).collect()
}

#[test]
fn tabs_show_one_page_under_the_strip() {
    let mut test = open(TABS);
    assert_eq!((shown(&test), test.rect("a")), (vec!["a"], [0.0, 39.0, 400.0, 261.0]));
    test.click_at([85.0, 20.0]);
    assert_eq!(shown(&test), ["a"]);
    test.click_at([145.0, 20.0]);
    assert_eq!((shown(&test), data(&mut test, "tab")), (vec!["c"], "third".into()));
    test.ui.set_data("tab", 1).unwrap();
    test.frame();
    assert_eq!(shown(&test), ["a"]);
}

#[test]
fn arrows_and_shoulder_buttons_switch_tabs_and_keep_the_focus() {
    let mut test = open(TABS);
    let log = test.record("t", &["change"]);
    test.ui.focus(test.find("inside"));
    test.pad(PadAction::Next);
    test.key("left");
    test.key("ctrl+shift+tab");
    test.pad(PadAction::Next);
    assert_eq!(changes(&log), ["third", "1", "third", "1"]);
}

#[test]
fn removing_the_current_tab_shows_another() {
    let mut test =
        open(r#"<Tabs id="t" size="400 300"><Tab id="a" text="One" closable="true"/><Tab id="c" text="Two"/></Tabs>"#);
    test.ui.on(test.find("t"), "close", |ui, event| ui.remove(event.target)).unwrap();
    test.click(test.part("t", "close"));
    assert_eq!((shown(&test), test.text(test.part("t", "label"))), (vec!["c"], "Two".into()));
}

#[test]
fn a_tab_with_a_flow_fills_the_page() {
    let mut test = open(r#"<Tabs size="300 239"><Tab id="t" layout="column"><Label text="a"/></Tab></Tabs>"#);
    assert_eq!(test.rect("t"), [0.0, 39.0, 300.0, 200.0]);
}
