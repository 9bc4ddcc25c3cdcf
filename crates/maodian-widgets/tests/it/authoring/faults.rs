use maodian_vfs::{Memory, Vfs};

use super::{brief, harness, open, refusal};

#[test]
fn every_fault_is_found_in_one_run_in_the_order_of_the_file() {
    let xml = r#"<Lable id="a"><Image sorc="x.png"/></Lable>
<Label id="b" side="centre" style="dangr" left="a.right"/>
<Label id="b" text="{1 +}" onclick="x"/>
<Style name="danger" backgruond="red"/>
<Component name="Unused"><Panel>words</Panel></Component>
<Repeat><Label opacity="half"/></Repeat>
<Panel top="nobody.top"/>"#;
    let faults = refusal(&mut harness(), xml);
    let expected = [
        ("2:2 ", "did you mean `Label`?"),
        ("2:22 ", "`Image` has no attribute `sorc`"),
        ("3:21 ", "did you mean `center`?"),
        ("3:36 ", "did you mean `danger`?"),
        ("4:12 ", "two widgets have the id `b`"),
        ("4:25 ", "expected"),
        ("4:28 ", "did you mean `on-click`?"),
        ("5:22 ", "did you mean `background`?"),
        ("6:33 ", "can't hold text"),
        ("7:25 ", "invalid `opacity`"),
        ("8:", "nobody"),
    ];
    assert_eq!(faults.len(), expected.len(), "{faults:#?}");
    for (fault, (place, words)) in faults.iter().zip(expected) {
        assert!(fault.starts_with(place) && fault.contains(words), "{fault}");
    }
}

#[test]
fn misplaced_and_malformed_definitions_are_explained() {
    for (xml, words) in [
        ("<Panel><Style name='a'/></Panel>", "belongs directly in the `Layout`"),
        ("<When state='hover'/>", "belongs in a widget"),
        ("<Panel><When/></Panel>", "needs a `state`"),
        ("<Panel><When if='x > 1'/></Panel>", "did you mean `{x > 1}`?"),
        ("<Panel><Children/></Panel>", "belongs in a `Component`"),
        ("<Component name='A'><Panel><Children/><Children/></Panel></Component>", "only one `Children`"),
        ("<Component name='A'><B/></Component><Component name='B'><A/></Component>", "`A` → `B` → `A`"),
        ("<Component name='A'/><Component name='A'/>", "defined twice"),
        ("<Component><Panel/></Component>", "needs a `name`"),
        ("<Component name='A' count='0'><Panel/></Component><A count='many'/>", "the type of its default"),
        ("<Component name='A' count='0'><Panel/></Component><A cuont='1'/>", "did you mean `count`?"),
        ("<Style background='red'/>", "needs a `name`"),
        ("<Style for='Buton'/>", "did you mean `Button`?"),
        ("<Style name='a' id='b'/>", "a style has no attribute `id`"),
        ("<Gadget><Part name='nob'/></Gadget>", "did you mean `knob`?"),
        ("<Palette accent='#12'/>", "expected a colour"),
        ("<Import/>", "needs a `src`"),
        ("<Import src='../out.xml'/>", "outside the project"),
        ("<Image src='../out.png'/>", "outside the project"),
        ("<Image image='a.png'/>", "did you mean `src`?"),
        ("<Label Z_Index='3'/>", "did you mean `z`?"),
        ("<Label lines='3'/>", "read-only"),
        ("<Script>x()</Script>", "runs no scripts"),
        ("<Panel id='a' left='b.left'/><Panel id='b' left='a.left'/>", "`b`"),
    ] {
        let faults = refusal(&mut harness(), xml);
        assert!(faults.len() == 1 && faults[0].starts_with("2:") && faults[0].contains(words), "{xml}: {faults:?}");
    }
}

#[test]
fn a_missing_import_hides_the_faults_that_follow_from_it() {
    let faults = refusal(&mut harness(), r#"<Import src="gone.xml"/><Slot style="fancy"/><Panel left="other.left"/>"#);
    assert!(faults.len() == 1 && faults[0].starts_with("2:14 "), "{faults:?}");
}

#[test]
fn a_newer_version_and_another_root_are_refused() {
    for (xml, words) in [(r#"<Layout version="2"/>"#, "update Maodian"), ("<Panel/>", "a layout's root is `Layout`")] {
        let error = harness().ui.open_text("main.xml", xml).unwrap_err();
        assert!(error.to_string().contains(words), "{error}");
    }
}

fn doubling(levels: usize, first: &str, body: impl Fn(usize) -> String) -> String {
    let level = |n| format!(r#"<Component name="C{n}" v="">{}</Component>"#, body(n - 1));
    format!(
        r#"<Component name="C0" v="">{first}</Component>{}<C{levels} v="x"/>"#,
        (1..=levels).map(level).collect::<String>()
    )
}

#[test]
fn expansion_is_counted_before_anything_is_built() {
    let twice = |n| format!("<Panel><C{n}/><C{n}/></Panel>");
    assert!(refusal(&mut harness(), &doubling(100, "<Panel/>", twice))[0].contains("limit of 1000000 elements"));
    let wordy = format!(r#"<Label text="{}"/>"#, "x".repeat(1 << 16));
    assert!(refusal(&mut harness(), &doubling(11, &wordy, twice))[0].contains("bytes of text"));
}

#[test]
fn text_that_parameters_double_is_limited() {
    let mut test = harness();
    test.ui.limits_mut().load_text_bytes = 1 << 16;
    let faults = refusal(&mut test, &doubling(18, r#"<Label text="{v}"/>"#, |n| format!(r#"<C{n} v="{{v}}{{v}}"/>"#)));
    assert!(faults[0].contains("bytes of text"), "{faults:?}");
}

#[test]
fn reaching_the_limit_of_widgets_leaves_nothing_behind() {
    let mut test = harness();
    test.ui.limits_mut().widgets = 3;
    assert!(
        refusal(&mut test, "<Panel/><Panel><Panel><Panel/></Panel></Panel>")[0].contains("limit of 3 live widgets")
    );
}

#[test]
fn check_finds_what_opening_only_meets_later_and_changes_nothing() {
    let mut test = open(r#"<Button id="kept"/>"#);
    assert!(test.ui.focus(test.find("kept")));
    let xml = r#"<Layout>
<Component name="Slot" icon=""><Image src="{icon}"/></Component>
<Component name="Unused"><Image src="art/gone.png" top="nobody.top"/></Component>
<Slot icon="potion.png" modal="true"/><Label text="@hello" color="{palette.acent}"/>
<Panel><When state="hovr"/></Panel></Layout>"#;
    let faults = brief(&test.ui.check_text("bag.xml", xml));
    let expected = [
        "potion.png",
        "art/gone.png",
        "nobody",
        "no message `hello`",
        "did you mean `accent`?",
        "did you mean `hover`?",
    ];
    assert_eq!(faults.len(), expected.len(), "{faults:#?}");
    faults.iter().zip(expected).for_each(|(fault, words)| assert!(fault.contains(words), "{fault}"));
    assert_eq!((test.frame().widgets, test.ui.layouts().count(), test.ui.focused()), (1, 1, Some(test.find("kept"))));
}

#[test]
fn check_project_reads_every_layout_and_nothing_else() {
    let files = Memory::new()
        .with("maodian.toml", "[text]\nfonts = ['gone.ttf']")
        .with("main.xml", r#"<Layout><Style name="title" font-size="20"/><Panel id="hud"/></Layout>"#)
        .with("a_parts.xml", r#"<Layout><Component name="Cell"><Label style="cell"/></Component></Layout>"#)
        .with("ui/bag.xml", r#"<Layout><Import src="../a_parts.xml"/><Style name="cell"/><Label style="title" to="main:hud"/></Layout>"#)
        .with("ui/bad.json", r#"{ "type": "Layout", "children": [{ "type": "Nothing" }] }"#)
        .with("art/sheet.xml", "<TextureAtlas/>")
        .with("art/items.json", "[1, 2]")
        .with("languages/en.ftl", "broken");
    let mut test = harness();
    test.ui.load_project(Vfs::new().with(files)).unwrap();
    let faults = test.ui.check_project();
    let files: Vec<_> = faults.iter().map(|fault| fault.place().unwrap().source.path()).collect();
    assert_eq!(files, ["languages/en.ftl", "maodian.toml", "ui/bad.json"], "{faults}");
    assert!(test.ui.check("ui/bag.xml").is_empty());
    assert_eq!(test.ui.layouts().count(), 0);
}
