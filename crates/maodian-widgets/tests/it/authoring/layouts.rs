use maodian_core::{Fit, Function, Value};
use maodian_vfs::{Memory, Vfs};

use super::{brief, harness, open};

#[test]
fn json_and_xml_give_the_same_tree() {
    let mut test = harness();
    test.ui.set_data("n", 7).unwrap();
    test.file(
        "a.json",
        r#"{ "type": "Layout", "version": 1, "children": [
            { "type": "Component", "name": "Tag", "count": 0, "children": [{ "type": "Label", "text": "{count + 1}" }] },
            { "type": "Tag", "id": "tag", "count": "{n}", "pos": [10, 20], "size": [120, 40] }] }"#,
    );
    test.open_file("a.json");
    assert_eq!((test.rect("tag"), test.text("tag").as_str()), ([10.0, 20.0, 120.0, 40.0], "8"));
}

#[test]
fn a_project_gives_the_entry_fit_and_theme() {
    let toml = "entry = 'ui/start.xml'\n[screen]\ndesign = [640, 360]\nfit = 'contain'\n[look]\ntheme = 'skin.xml'";
    let files = Memory::new()
        .with("maodian.toml", toml)
        .with("skin.xml", r#"<Layout><Style for="Label" font-size="30"/></Layout>"#)
        .with("ui/start.xml", r#"<Layout><Label id="a"/></Layout>"#);
    let mut test = harness();
    test.ui.set_fit(Fit::None, Default::default());
    let first = test.ui.open_project(Vfs::new().with(files), None).unwrap();
    assert_eq!((first, test.ui.scale(), test.number("a", "font-size")), (test.find("a"), 2.0, 30.0));
}

#[test]
fn a_missing_entry_is_reported_where_it_is_named() {
    let files = Memory::new().with("maodian.toml", "format = 1\nentry = 'mian.xml'").with("main.xml", "<Layout/>");
    let error = harness().ui.open_project(Vfs::new().with(files), None).unwrap_err();
    let faults = brief(error.diagnostics());
    assert!(faults[0].starts_with("2:9 ") && faults[0].contains("main.xml"), "{faults:?}");
}

#[test]
fn layouts_have_their_own_ids_and_reach_each_other_by_name() {
    let mut test = open(r#"<Panel id="a" size="50 50"/>"#);
    test.file("ui/bag.xml", r#"<Layout><Panel id="a" left="main:a.right" size="10 10"/></Layout>"#);
    let second = test.open_file("ui/bag.xml");
    assert_eq!((test.find("bag:a"), test.find("ui/bag:a")), (second, second));
    assert_ne!(test.find("a"), second);
    assert_eq!(test.rect(second)[0], 50.0);
}

#[test]
fn a_layout_closes_with_its_last_widget_unless_it_is_the_oldest() {
    let mut test = open(r#"<Panel id="a"/>"#);
    test.file("bag.xml", r#"<Layout><Panel id="b"/><Panel id="c"/></Layout>"#).file("bare.xml", "<Layout/>");
    test.open_file("bag.xml");
    assert_ne!(test.open_file("bare.xml"), test.ui.root());
    for (id, left) in [("b", 3), ("c", 2), ("a", 2)] {
        test.ui.remove(test.find(id)).unwrap();
        assert_eq!(test.ui.layouts().count(), left, "after {id}");
    }
}

#[test]
fn closing_takes_moved_widgets_timers_and_listeners() {
    let mut test = open(r#"<Panel id="home"/>"#);
    test.file("bag.xml", r#"<Layout><Panel id="b"><Label id="moved"/></Panel></Layout>"#).open_file("bag.xml");
    let bag = test.ui.layouts().last().cloned().unwrap();
    test.ui.add(test.find("home"), test.find("moved")).unwrap();
    let fail = Function::new(|_, _| panic!("it outlived its layout"));
    test.ui.after(bag.scope(), 0.1, fail.clone());
    test.ui.subscribe(bag.scope(), "ping", fail);
    test.ui.close(&bag);
    test.wait(0.2);
    assert_eq!((test.stats().widgets, test.ui.post("ping", Value::Nil)), (1, 0));
}

#[test]
fn a_file_is_imported_once_even_in_a_cycle() {
    let mut test = harness();
    test.file(
        "a.xml",
        r#"<Layout><Import src="B.xml"/><Component name="A"><B/></Component><Panel id="shared"/></Layout>"#,
    );
    test.file("B.xml", r#"<Layout><Import src="./a.xml"/><Import src="main.xml"/><Component name="B"><Label text="b"/></Component></Layout>"#);
    test.open(r#"<Panel id="first"/><Import src="a.xml"/><Import src="B.xml"/><A id="x"/>"#);
    let main = test.ui.layouts().next().cloned().unwrap();
    assert_eq!(test.ui.top_widgets(&main), ["first", "shared", "x"].map(|id| test.find(id)));

    test.file("a.xml", "not read again").file("other.xml", r#"<Layout><Import src="a.xml"/><A id="y"/></Layout>"#);
    test.open_file("other.xml");
    assert_eq!((test.text("y").as_str(), test.stats().widgets), ("b", 4));
}

#[test]
fn a_preview_builds_what_it_can_and_runs_nothing() {
    let mut test = harness();
    let xml = r#"<Layout><Buton id="a"><Label id="b" text="hi" size="wide" on-click="x()"/></Buton><Script>x()</Script></Layout>"#;
    let (layout, faults) = test.ui.preview("main.xml", xml);
    assert_eq!(faults.len(), 2, "{faults}");
    assert_eq!(test.text("b"), "hi");
    assert!(!test.ui.has_handler(test.find("b"), "click"));
    test.ui.close(&layout.unwrap());
    assert_eq!(test.frame().widgets, 0);
}

#[test]
fn the_deepest_nesting_fits_a_small_stack() {
    let run = || {
        let nested =
            |name: &str, levels: usize| format!("<{name}>").repeat(levels) + &format!("</{name}>").repeat(levels);
        assert_eq!(open(&nested("Panel", 256)).stats().widgets, 256);

        let chain = |levels: usize| {
            let link = |n: usize| format!(r#"<Component name="C{n}" v=""><C{} v="{{v}}"/></Component>"#, n + 1);
            let last = format!(r#"<Component name="C{levels}" v=""><Label text="{{v}}"/></Component>"#);
            format!(r#"<C1 id="a" v="{{v}}"/>{}{last}"#, (1..levels).map(link).collect::<String>())
        };
        let mut test = open(&chain(255));
        test.ui.set_data("v", 5).unwrap();
        assert_eq!(test.text("a"), "5");

        let mut test = harness();
        for n in 1..255 {
            test.file(&format!("{n}.xml"), format!(r#"<Layout><Import src="{}.xml"/></Layout>"#, n + 1));
        }
        test.file("255.xml", "<Layout><Panel/></Layout>").open(r#"<Import src="1.xml"/>"#);
        assert_eq!(test.stats().widgets, 1);

        let parts = r#"<Part name="frame">"#.repeat(250) + &"</Part>".repeat(250);
        open(&format!("<Gadget>{parts}</Gadget>"));
        for too_deep in [nested("Panel", 257), chain(256), chain(2000)] {
            let faults = super::refusal(&mut harness(), &too_deep);
            assert!(faults[0].contains("nesting limit"), "{faults:?}");
        }
    };
    std::thread::Builder::new().stack_size(1 << 20).spawn(run).unwrap().join().unwrap();
}
