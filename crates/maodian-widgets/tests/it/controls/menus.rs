use maodian_core::PadAction;
use maodian_testing::Harness;

use super::open;

const BAR: &str = r#"<MenuBar id="bar" dock="top">
  <Menu id="file" text="File">
    <MenuItem id="save" text="Save" shortcut="ctrl+s"/>
    <MenuItem id="print" text="Print" shortcut="ctrl+p" enabled="false"/>
    <Separator/>
    <Menu id="recent" text="Recent"><MenuItem id="first" text="One"/><MenuItem id="second" text="Two"/></Menu>
  </Menu>
  <Menu id="view" text="View">
    <MenuItem id="grid" text="Grid" checkable="true" shortcut="g"/>
    <MenuItem id="dark" text="Dark" group="theme" checked="true"/><MenuItem id="light" text="Light" group="theme"/>
  </Menu>
</MenuBar>"#;

fn open_menus(test: &Harness) -> Vec<&'static str> {
    ["file", "recent", "view"].into_iter().filter(|id| test.ui.has_state(test.find(id), "open")).collect()
}

#[test]
fn the_mouse_walks_a_bar_and_its_submenus() {
    let mut test = open(BAR);
    let clicks = test.record("second", &["click"]);
    test.hover("view");
    assert!(open_menus(&test).is_empty());
    test.click("view");
    test.hover("file");
    test.hover("recent");
    test.wait(0.3);
    assert_eq!(open_menus(&test), ["file", "recent"]);
    // Crossing another entry on the way to the submenu doesn't close it.
    test.hover("save");
    test.hover("first");
    test.wait(0.3);
    test.click("second");
    assert_eq!((clicks.take().len(), open_menus(&test).len(), test.ui.focused()), (1, 0, None));
}

#[test]
fn taps_open_a_submenu_and_a_tap_outside_closes_all() {
    let mut test = open(BAR);
    test.tap("file");
    test.tap("recent");
    assert_eq!(open_menus(&test), ["file", "recent"]);
    assert!(test.finger_down(1, [900.0, 500.0]));
    assert!(open_menus(&test).is_empty());
}

#[test]
fn the_pad_walks_past_disabled_items_and_back_closes_one_level() {
    use PadAction::{Accept, Back, Down, Right};
    let mut test = open(BAR);
    test.key("tab");
    for (action, expected) in
        [(Accept, &["file"][..]), (Down, &["file"]), (Right, &["file", "recent"]), (Back, &["file"])]
    {
        test.pad(action);
        assert_eq!(open_menus(&test), expected);
    }
    for action in [Down, Right, Down, Down, Accept] {
        test.pad(action);
    }
    assert_eq!([test.value("dark", "checked"), test.value("light", "checked")], [false.into(), true.into()]);
    assert_eq!((open_menus(&test).len(), test.ui.focused()), (0, Some(test.find("view"))));
}

#[test]
fn shortcuts_click_enabled_items_but_not_while_typing_or_under_a_modal() {
    let mut test =
        open(&format!(r#"{BAR}<Edit id="e" side="center" width="99"/><Dialog id="d" modal="true" visible="false"/>"#));
    let clicks = test.record("save", &["click"]);
    assert_eq!(test.text(test.part("save", "shortcut")), "Ctrl+S");
    assert_eq!(["ctrl+s", "ctrl+p", "s", "g"].map(|key| test.key(key)), [true, false, false, true]);
    test.click("e");
    test.key("g");
    test.key("ctrl+s");
    test.call("d", "open", &[]);
    test.key("ctrl+s");
    assert_eq!((clicks.take().len(), test.value("grid", "checked")), (2, true.into()));
}

#[test]
fn a_removed_bar_leaves_no_shortcut() {
    let mut test = open(BAR);
    test.ui.remove(test.find("bar")).unwrap();
    assert!(!test.key("ctrl+s"));
    assert!(!test.ui.has_handler(test.ui.root(), "key"));
}

#[test]
fn a_context_menu_opens_at_the_pointer_and_is_no_click_on_its_owner() {
    let mut test = open(
        r#"<Button id="b" pos="100 100" size="40 40"><ContextMenu id="m"><MenuItem id="use" text="Use"/></ContextMenu></Button>"#,
    );
    let (owner, item) = (test.record("b", &["click"]), test.record("use", &["click"]));
    test.right_click("b");
    assert_eq!(test.rect(test.part("m", "list")), [120.0, 120.0, 180.0, 38.0]);
    assert_eq!(test.value("m", "target"), test.find("b").into());
    test.click("use");
    test.finger_down(1, [110.0, 110.0]);
    test.wait(0.7);
    test.finger_up(1, [110.0, 110.0]);
    test.tap("use");
    assert_eq!((owner.take().len(), item.take().len(), test.is_shown("use")), (0, 2, false));
}

#[test]
fn a_context_menus_shortcuts_work_while_the_focus_is_in_its_parent() {
    let mut test = open(
        r#"<Panel layout="column"><Panel id="bag" layout="row"><Button id="slot" text="Slot"/><Edit id="name" width="99"/>
          <ContextMenu id="m">
            <MenuItem id="use" text="Use" shortcut="u"/><MenuItem text="Sell" shortcut="s" enabled="false"/>
          </ContextMenu>
        </Panel><Button id="outside" text="Outside"/></Panel>"#,
    );
    let clicks = test.record("use", &["click"]);
    let clicks_with_focus_on = |test: &mut Harness, id: &str| {
        assert!(test.ui.focus(test.find(id)));
        test.key("u");
        clicks.take().len()
    };
    assert_eq!(["outside", "name", "slot"].map(|id| clicks_with_focus_on(&mut test, id)), [0, 0, 1]);
    assert_eq!((test.value("m", "target"), test.key("s")), (test.find("slot").into(), false));

    // An open menu keeps the target that it was opened for.
    test.ui.focus(test.find("outside"));
    test.right_click("slot");
    test.key("u");
    assert_eq!((clicks.take().len(), test.is_shown("use")), (1, false));
    assert_eq!(test.value("m", "target"), test.find("slot").into());

    test.set("m", "automatic", false);
    assert_eq!(clicks_with_focus_on(&mut test, "slot"), 0);
    test.ui.remove(test.find("m")).unwrap();
    assert!(!test.ui.has_handler(test.find("bag"), "key"));
}

#[test]
fn a_context_menu_stays_on_the_screen_and_gives_the_focus_back() {
    let mut test = open(r#"<Button id="b"/><ContextMenu id="m"><MenuItem id="use" text="Use"/></ContextMenu>"#);
    test.key("tab");
    test.call("m", "open", &[1275.into(), 715.into()]);
    let [x, y, width, height] = test.rect(test.part("m", "list"));
    assert!(x + width <= 1280.0 && y + height <= 720.0);
    test.key("escape");
    assert_eq!((test.is_shown("use"), test.ui.focused()), (false, Some(test.find("b"))));
}

#[test]
fn an_item_may_remove_its_own_menu() {
    let mut test = open(BAR);
    let bar = test.find("bar");
    test.ui.on(test.find("save"), "click", move |ui, _| ui.remove(bar)).unwrap();
    test.click("file");
    test.click("save");
    assert!(!test.click_at([20.0, 50.0]));
}

#[test]
fn a_list_follows_the_width_of_entries_that_change() {
    const LONG: &str = "A label that is far wider than the least width of a list";
    let menu = |text| format!(r#"<Menu id="m" text="Menu"><MenuItem id="item" text="{text}" shortcut="f2"/></Menu>"#);
    let mut written = open(&menu(LONG));
    written.click("m");
    let wanted = written.rect(written.part("m", "list"));
    assert!(wanted[2] > 300.0);

    let mut test = open(&menu("Short"));
    test.click("m");
    let narrow = test.rect(test.part("m", "list"));
    test.set("item", "text", LONG);
    assert_eq!(test.rect(test.part("m", "list")), wanted);
    test.key("escape");
    test.set("item", "text", "Short");
    test.click("m");
    assert_eq!(test.rect(test.part("m", "list")), narrow);
}
