use maodian_core::Value;
use maodian_testing::Harness;
use maodian_vfs::{Memory, Vfs};

use super::{ENTRY, harness, open};

fn save(test: &mut Harness, path: &str, xml: &str) -> maodian_core::Result {
    test.file(path, format!("<Layout>{xml}</Layout>"));
    let result = test.ui.reload();
    test.frame();
    result
}

#[test]
fn what_was_changed_stays_unless_the_file_changes_it_too() {
    let mut test = open(r#"<Panel><Gadget id="g" entry="a" z="1" opacity="1"/></Panel><Label id="l" text="{n}"/>"#);
    let old = test.find("g");
    test.ui.edit(old, ENTRY, "typed");
    test.set("g", "size", "30 20");
    test.set("g", "z", 2);
    test.ui.set_state(old, "lit", true).unwrap();
    test.ui.set_data("n", 5).unwrap();
    test.ui.focus(old);
    for _ in 0..2 {
        save(&mut test, "main.xml", r#"<Label id="l" text="n={n}"/><Gadget id="g" entry="a" z="3" opacity="0.5"/>"#)
            .unwrap();
        assert_eq!([test.string("g", "entry"), test.text("l")], ["typed", "n=5"]);
        assert_eq!([test.number("g", "z"), test.number("g", "opacity"), test.number("g", "width")], [3.0, 0.5, 30.0]);
        assert_eq!((test.ui.focused(), test.stats().widgets), (Some(test.find("g")), 2));
        assert!(test.ui.has_state(test.find("g"), "lit") && !test.ui.is_alive(old));
    }
}

#[test]
fn widgets_without_ids_and_in_rows_are_told_apart() {
    let xml = |extra: &str| {
        format!(
            r#"<Component name="C"><Panel><Gadget id="g"/></Panel></Component>{extra}<Repeat id="r" count="2"><C/></Repeat><Gadget/><Gadget/>"#
        )
    };
    let gadgets = |test: &Harness| -> Vec<_> {
        test.ui.descendants(test.ui.root()).filter(|widget| test.ui.type_name(*widget) == Some("Gadget")).collect()
    };
    let mut test = open(&xml(""));
    for (number, gadget) in gadgets(&test).into_iter().enumerate() {
        test.ui.edit(gadget, ENTRY, number);
    }
    save(&mut test, "main.xml", &xml("<Label/>")).unwrap();
    assert_eq!(
        gadgets(&test).into_iter().map(|gadget| test.number(gadget, "entry")).collect::<Vec<_>>(),
        [0.0, 1.0, 2.0, 3.0]
    );
}

#[test]
fn open_layouts_stay_open_with_their_windows_in_order() {
    let mut test = harness();
    test.file("parts.xml", r#"<Layout><Style name="s" z="0" opacity="1"/></Layout>"#);
    test.file("bag.xml", r#"<Layout><Import src="parts.xml"/><Panel id="bag" layer="window" style="s"/></Layout>"#);
    test.open(r#"<Import src="parts.xml"/><Panel id="map" layer="window"/>"#);
    test.open_file("bag.xml");
    test.ui.open_text("made.xml", r#"<Layout><Panel id="made"/></Layout>"#).unwrap();
    test.ui.add(test.ui.root(), test.find("map")).unwrap();
    save(&mut test, "parts.xml", r#"<Style name="s" opacity="0.5"/>"#).unwrap();
    assert_eq!(test.ui.layouts().map(|layout| layout.name()).collect::<Vec<_>>(), ["main", "bag", "made"]);
    assert_eq!((test.number("bag", "opacity"), test.ui.next_sibling(test.find("bag"))), (0.5, Some(test.find("map"))));
}

#[test]
fn a_broken_save_leaves_the_last_good_ui_under_the_error() {
    let mut test = open(r#"<Style name="s" z="4"/><Button id="ok" style="s" side="bottom" size="80 30"/>"#);
    let ok = test.find("ok");
    test.ui.focus(ok);
    for (broken, words) in [
        ("<Buton/>", "did you mean `Button`?"),
        ("<Panel", "main.xml:1:"),
        ("<Panel modal='true' left='x.left'/>", "`x`"),
    ] {
        assert!(save(&mut test, "main.xml", broken).is_err());
        assert!(test.text("reload_error").contains(words), "{}", test.text("reload_error"));
        assert_eq!(
            (test.find("ok"), test.ui.focused(), test.number("ok", "z"), test.stats().widgets),
            (ok, Some(ok), 4.0, 2)
        );
    }
    let clicks = test.record("ok", &["click"]);
    test.click("ok");
    assert_eq!(clicks.take_names(), ["click"]);
    save(&mut test, "main.xml", r#"<Label id="new"/>"#).unwrap();
    assert_eq!((test.ui.find("reload_error"), test.stats().widgets), (None, 1));
}

#[test]
fn settings_messages_and_images_are_read_anew_or_not_at_all() {
    let files = Memory::new()
        .with("maodian.toml", "[look]\ntheme = 'skin.xml'")
        .with("skin.xml", r#"<Layout><Style for="Label" z="1"/></Layout>"#)
        .with("languages/en.ftl", "hi = one")
        .with("languages/de.ftl", "hi = eins")
        .with("main.xml", r#"<Layout><Image src="a.png"/><Label id="a" side="center" text="@hi"/></Layout>"#);
    let mut test = harness();
    test.ui.open_project(Vfs::new().with(files), None).unwrap();
    test.image("a.png", [4, 4], |_, _| [255, 0, 0, 255]);
    test.ui.set_language("de");
    test.frame();
    test.image("a.png", [4, 4], |_, _| [0, 255, 0, 255]);
    test.file("languages/de.ftl", "hi = zwei");
    save(&mut test, "skin.xml", r#"<Style for="Label" z="2"/>"#).unwrap();
    assert_eq!(
        (test.value("a", "text"), test.number("a", "z"), test.pixel(1, 1)),
        (Value::from("zwei"), 2.0, [0, 255, 0, 255])
    );

    test.file("languages/de.ftl", "hi = drei").file("skin.xml", "<Layout/>");
    assert!(save(&mut test, "main.xml", "<").is_err());
    assert_eq!((test.value("a", "text"), test.number("a", "z")), (Value::from("zwei"), 2.0));
}
