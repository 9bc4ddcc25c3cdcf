use maodian_core::PadAction;

use super::{changes, data, open};

#[test]
fn a_check_box_toggles_by_mouse_touch_key_and_pad_and_writes_back() {
    let mut test = open(r#"<CheckBox id="c" text="Music" checked="{music}"/>"#);
    let log = test.record("c", &["change"]);
    test.click("c");
    assert_eq!(data(&mut test, "music"), true.into());
    test.tap("c");
    test.key("tab");
    test.key("space");
    test.pad(PadAction::Accept);
    assert_eq!(changes(&log), ["true", "false", "true", "false"]);
}

#[test]
fn a_script_or_a_disabled_click_is_no_change() {
    let mut test = open(r#"<CheckBox id="c" text="Music" enabled="false"/>"#);
    let log = test.record("c", &["change"]);
    test.set("c", "checked", true);
    test.click("c");
    assert_eq!((test.value("c", "checked"), log.take().len()), (true.into(), 0));
}

#[test]
fn a_mixed_box_becomes_checked() {
    let mut test = open(r#"<CheckBox id="c" mixed="true" checked="true"/>"#);
    test.click("c");
    assert_eq!((test.value("c", "checked"), test.value("c", "mixed")), (true.into(), false.into()));
}

#[test]
fn radios_exclude_their_group_or_else_their_siblings() {
    let mut test = open(
        r#"<Panel layout="column"><Radio id="a" checked="true"/><Radio id="b"/><Radio id="c" group="g" checked="true"/>
           <Panel layout="row"><Radio id="d" group="g"/><Radio id="e" checked="true"/></Panel></Panel>"#,
    );
    for id in ["b", "b", "d"] {
        test.click(id);
    }
    let checked = ["a", "b", "c", "d", "e"].map(|id| test.value(id, "checked").is_truthy());
    assert_eq!(checked, [false, true, false, true, true]);
}

#[test]
fn radios_share_a_bound_choice_and_keep_its_type() {
    let mut test = open(
        r#"<Panel id="p" layout="row"><Radio id="a" value="1" choice="{n}"/><Radio id="b" value="2" choice="{n}"/></Panel>"#,
    );
    let log = test.record("p", &["change"]);
    test.ui.set_data("n", 1).unwrap();
    assert_eq!(test.value("a", "checked"), true.into());
    test.click("b");
    assert_eq!((data(&mut test, "n"), test.value("a", "checked")), (2.into(), false.into()));
    assert_eq!(changes(&log), ["2"]);
}

#[test]
fn a_style_skins_a_part_with_art() {
    let mut test = super::harness();
    test.image("on.png", [2, 2], |_, _| [0, 255, 0, 255]);
    test.open(
        r#"<Style name="s"><When state="checked"><Part name="mark" shape="none" background="on.png"/></When></Style>
           <CheckBox id="c" style="s" checked="true"/>"#,
    );
    assert_eq!(test.pixel(9, 12), [0, 255, 0, 255]);
}
