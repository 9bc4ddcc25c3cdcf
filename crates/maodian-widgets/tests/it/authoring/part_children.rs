//! Widgets that are written in a `<Part>`.

use maodian_core::Value;

use super::{harness, open, refusal};

#[test]
fn a_slider_is_built_from_any_art_which_has_the_layouts_ids_and_data() {
    let mut test = open(
        r#"<Slider id="s" pos="0 0" size="200 20" max="100" value="{volume}">
             <Part name="track" size="100% 20"><Panel id="bar" left="0" right="knob.center" height="6"/></Part>
             <Part name="thumb" size="20 20"><Panel id="knob" background="red"><Label id="n" text="{volume}"/></Panel></Part>
           </Slider>"#,
    );
    assert_eq!(test.ui.parent(test.find("knob")), Some(test.find("s")));
    test.ui.set_data("volume", 50).unwrap();
    assert_eq!([test.rect("knob"), test.rect("bar")], [[90.0, 0.0, 20.0, 20.0], [0.0, 0.0, 100.0, 6.0]]);
    // Held off centre, the art is dragged as the thumb is, with no jump.
    test.drag([106.0, 10.0], [146.0, 10.0]);
    assert_eq!(test.text("n"), "70");
}

#[test]
fn a_components_parameters_ids_and_children_reach_into_its_parts() {
    let mut test = open(
        r#"<Component name="Knob" caption="">
             <Slider><Part name="thumb"><Label id="label" text="{caption}"/><Children/></Part></Slider>
           </Component>
           <Knob id="a" caption="A"><Panel id="given" size="4 4"/></Knob><Knob id="b" caption="B"/>"#,
    );
    assert_eq!([test.text("a/label"), test.text("b/label")], ["A", "B"]);
    assert!(test.ui.is_within(test.find("given"), test.part("a", "thumb")));
    let made = test.ui.create("Knob").unwrap();
    assert_eq!(test.ui.children(made).count(), 1);
}

#[test]
fn the_strongest_style_gives_the_children_and_a_new_style_replaces_them() {
    let mut test = open(
        r#"<Style for="Slider"><Part name="thumb"><Label id="art" text="plain"/></Part></Style>
           <Style name="gold"><Part name="thumb"><Label id="art" text="gold"/></Part></Style>
           <Slider id="a"/><Slider id="b" style="gold"/>"#,
    );
    let texts = |test: &mut maodian_testing::Harness, id: &str| {
        test.frame();
        let children: Vec<_> = test.ui.children(test.find(id)).collect();
        children.into_iter().map(|child| test.text(child)).collect::<Vec<_>>()
    };
    assert_eq!([texts(&mut test, "a"), texts(&mut test, "b")], [["plain"], ["gold"]]);
    let widgets = test.stats().widgets;
    test.set("a", "style", "gold");
    test.set("b", "style", "");
    assert_eq!([texts(&mut test, "a"), texts(&mut test, "b")], [["gold"], ["plain"]]);
    assert_eq!(test.stats().widgets, widgets);
}

#[test]
fn a_dropdowns_rows_read_their_item_and_a_click_on_their_art_picks() {
    let mut test = open(
        r#"<Dropdown id="d" pos="0 0" items="{realms}">
             <Part name="option">
               <Part name="label" visible="false"/>
               <Label id="name" text="{index}. {item.text} {item.ping}" background="navy"/>
             </Part>
           </Dropdown>
           <Label id="name"/>"#,
    );
    let realm = |text: &str, ping: i32| Value::map([("text", Value::from(text)), ("ping", ping.into())]);
    test.ui.set_data("realms", Value::list([realm("East", 20), realm("West", 90)])).unwrap();
    test.click("d");
    test.frame();
    let rows: Vec<_> = test.ui.children(test.find("d")).collect();
    assert_eq!([test.text(rows[0]), test.text(rows[1])], ["1. East 20", "2. West 90"]);
    assert!(!test.is_shown(test.part(test.part("d", "option"), "label")));
    test.click(rows[1]);
    assert_eq!(test.string("d", "value"), "West");
    assert!(!test.ui.is_alive(rows[0]));
}

#[test]
fn a_badge_stays_on_the_header_of_its_own_tab() {
    let mut test = open(
        r#"<Tabs id="t" size="300 200">
             <Part name="tab"><Panel id="art" size="2 2" side="center" tag="{item.text}{index}"/></Part>
             <Tab id="bag" text="Bag"/>
             <Tab text="Mail"><Part name="tab" width="90"><Panel id="badge" side="top-right" size="8 8" background="red"/></Part></Tab>
           </Tabs>"#,
    );
    let badge = test.find("badge");
    test.click(badge);
    assert_eq!(test.number("t", "value"), 2.0);
    test.ui.remove(test.find("bag")).unwrap();
    assert_eq!(test.rect(badge), [82.0, 0.0, 8.0, 8.0]);
    let art = test.ui.descendants(test.part("t", "tab")).find(|child| *child != badge).unwrap();
    assert_eq!(test.string(art, "tag"), "Mail1");
}

#[test]
fn a_scroll_bar_that_is_made_later_gets_its_art() {
    let mut test = open(
        r#"<ScrollView id="v" size="100 100">
             <Part name="bar-y"><Part name="thumb"><Panel id="grip" background="red"/></Part></Part>
             <Panel id="page" size="50 50"/>
           </ScrollView>"#,
    );
    test.set("page", "height", 400);
    test.frame();
    let thumb = test.part(test.part("v", "bar-y"), "thumb");
    assert_eq!(test.rect("grip"), test.rect(thumb));
    let grip = test.middle("grip");
    test.drag(grip, [grip.x, 200.0]);
    assert_eq!(test.number("v", "scroll-y"), 300.0);
}

#[test]
fn a_style_that_holds_its_own_widget_is_reported_and_ends() {
    let mut test = harness();
    test.allow_diagnostics();
    test.open(r#"<Style for="Slider"><Part name="thumb"><Slider/><Slider/></Part></Style><Slider/>"#);
    assert_eq!(test.frame().widgets, 3);
    assert!(test.diagnostics().to_string().contains("would never end"));
}

#[test]
fn faults_inside_a_part_have_their_places() {
    let xml = r#"<Slider><Part name="thumb"><Labl/></Part><When state="hover"><Part name="thumb"><Label/></Part></When></Slider>"#;
    let faults = refusal(&mut harness(), xml);
    assert!(faults[0].starts_with("2:29") && faults[0].contains("`Label`"), "{faults:?}");
    assert!(faults[1].contains("a `Part` in a `When` can't hold elements"), "{faults:?}");
}

#[test]
fn art_on_a_trees_arrows_expands_it_and_has_ids_of_its_own() {
    let mut test = open(
        r#"<Tree id="t" size="200 200" items="{nodes}"><Part name="arrow"><Panel id="art" background="red"/></Part></Tree>"#,
    );
    let node = || Value::map([("text", Value::from("a")), ("children", Value::list(["leaf"]))]);
    test.ui.set_data("nodes", Value::list([node(), node()])).unwrap();
    test.frame();
    let art = test.ui.children(test.find("t")).next().unwrap();
    test.click(art);
    assert_eq!(test.ui.children(test.find("t")).count(), 3);
}

#[test]
fn a_reload_keeps_the_state_of_a_parts_children_and_closing_leaves_none() {
    let xml = r#"<Style for="Slider"><Part name="track"><Label text="a"/></Part></Style>
                 <Slider><Part name="thumb"><Label id="n" text="a"/></Part></Slider>"#;
    let mut test = open(xml);
    test.set("n", "text", "changed");
    test.file("main.xml", format!("<Layout>{xml}<Label/></Layout>"));
    test.ui.reload().unwrap();
    assert_eq!((test.text("n"), test.frame().widgets), ("changed".to_owned(), 4));
    let layout = test.ui.layouts().next().unwrap().clone();
    test.ui.close(&layout);
    assert_eq!(test.frame().widgets, 0);
}

#[test]
fn a_tabs_style_puts_a_badge_on_its_header_and_takes_it_off() {
    let mut test = open(
        r#"<Style name="new"><Part name="tab"><Label text="!"/></Part></Style><Tabs id="t"><Tab id="a" text="Mail"/></Tabs>"#,
    );
    for (style, badges) in [("", 0), ("new", 1), ("", 0)] {
        test.set("a", "style", style);
        test.frame();
        assert_eq!(test.ui.descendants(test.part("t", "tab")).count(), badges);
    }
}
