//! The store, and what is remembered in it.

use maodian_testing::Harness;

use crate::{Scripted, assert_has, harness, open};

const SETTINGS: &str = r#"
    <Dialog id="bag" remember="bag" pos="100 100" size="300 200" resizable="true">
      <CheckBox id="music" checked="{settings.music}"/>
      <Edit id="account" remember="account" pos="0 40" width="100"/>
      <Edit id="password" remember="password" password="true" pos="0 90" width="100"/>
    </Dialog>
    <Script>ui.data.settings = { music = true, added = ui.stored "version" } ui.remember "settings"</Script>"#;

fn played() -> String {
    let mut test = open(SETTINGS);
    assert_eq!(test.ui.take_store(), None);
    test.click("music");
    for field in ["account", "password"] {
        test.click(field);
        test.type_text(&format!("my {field}"));
    }
    test.drag([200.0, 115.0], [260.0, 145.0]);
    test.drag([457.0, 327.0], [497.0, 347.0]);
    test.lua("ui.store('version', 2)");
    test.ui.take_store().unwrap()
}

fn assert_restored(test: &mut Harness) {
    assert_eq!(test.rect("bag"), [160.0, 130.0, 340.0, 220.0]);
    assert_eq!((test.text("account"), test.text("password")), ("my account".into(), String::new()));
    assert_eq!(test.value("music", "checked"), false.into());
    assert_eq!(test.ui.take_store(), None);
}

#[test]
fn places_and_settings_come_back_in_the_next_run() {
    let saved = played();
    assert!(!saved.contains("my password"), "{saved}");
    let mut test = harness();
    test.ui.load_store(&format!("\u{feff}{}", saved.replace('\n', "\r\n"))).unwrap();
    test.open(SETTINGS);
    assert_restored(&mut test);
    assert_eq!(test.ui.data("settings.added"), 2.into(), "a default that is new stays");

    let mut late = open(SETTINGS);
    late.ui.load_store(&saved).unwrap();
    assert_restored(&mut late);
}

#[test]
fn values_keep_their_types() {
    const VALUE: &str = r#"{ 1, 2.0, "青莲\n", { [7] = true, ["7"] = false, [-1] = 0.1 }, big = math.maxinteger }"#;
    let mut test = open("");
    test.lua(&format!("ui.store('all', {VALUE}) ui.store('gone', 1) ui.store('gone', nil)"));
    let mut next = open("");
    next.ui.load_store(&test.ui.take_store().unwrap()).unwrap();
    assert_eq!(next.lua("ui.stored 'all'"), next.lua(VALUE));
    assert!(next.ui.stored("gone").is_nil());
}

#[test]
fn what_does_not_fit_is_refused_and_changes_nothing() {
    let mut test = open("");
    test.lua("ui.store('key', 1)");
    for (value, cause) in [("print", "a function"), ("{ 0/0 }", "the number"), ("('x'):rep(2 << 20)", "limit of 1 MiB")]
    {
        assert_has(&test.failure(&format!("ui.store('key', {value})")), cause);
    }
    for text in [r#"{"game": {"value:key": 2"#, "[]", r#"{"version": 9, "game": {"value:key": 2}}"#] {
        assert_has(&test.ui.load_store(text).unwrap_err().to_string(), "the store can't be read");
    }
    assert_eq!(test.ui.stored("key"), 1.into());
}
