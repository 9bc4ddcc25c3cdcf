//! `fit`, and sizes that are taken from other widgets.

use std::collections::BTreeMap;

use fastrand::Rng;
use maodian_core::{Tween, Value};
use maodian_testing::Harness;

use crate::{open, stage};

fn size(test: &mut Harness, id: &str) -> [f32; 2] {
    let [_, _, width, height] = test.rect(id);
    [width, height]
}

#[test]
fn fit_reaches_the_furthest_visible_child_and_follows_it_both_ways() {
    let mut test = open(
        r#"<Panel id="p" side="center" size="fit" padding="1 2 3 4">
             <Panel id="a" pos="10 5" size="40 10"/><Panel id="b" left="0" top="a.bottom+5" size="20 30"/>
             <Panel pos="0 0" size="90 90" popup="true"/>
           </Panel>"#,
    );
    assert_eq!(test.rect("p"), [174.0, 123.0, 53.0, 54.0]);
    test.set("a", "pos", "30 0");
    assert_eq!(size(&mut test, "p"), [73.0, 49.0]);
    test.set("b", "visible", false);
    assert_eq!(size(&mut test, "p"), [73.0, 14.0]);
    test.ui.remove(test.find("a")).unwrap();
    test.ui.remove(test.find("b")).unwrap();
    assert_eq!(size(&mut test, "p"), [4.0, 6.0]);
}

#[test]
fn a_child_that_depends_on_the_fitted_size_does_not_count() {
    for dependent in [
        r#"<Panel/>"#,
        r#"<Panel size="100%+50 100%+50"/>"#,
        r#"<Panel side="bottom-right" pos="9 9" size="80 80"/>"#,
        r#"<Panel left="0" right="8" top="0" bottom="8"/>"#,
        r#"<Panel size="p.width+5 parent.height*2"/>"#,
        r#"<Panel id="c" side="center" size="2 2"/><Panel to="c" size="70 70"/>"#,
        r#"<Panel pos="0 0" layout="row"><Panel size="p.width+5 p.height+5"/></Panel>"#,
    ] {
        for direction in ["ltr", "rtl"] {
            let mut test = open(&format!(
                r#"<Panel id="p" size="fit" direction="{direction}"><Panel id="a" pos="5 5" size="40 20"/>{dependent}</Panel>"#
            ));
            assert_eq!(size(&mut test, "p"), [45.0, 25.0], "{dependent}");
            test.set("a", "size", "10 10");
            assert_eq!(size(&mut test, "p"), [15.0, 15.0], "{dependent}");
        }
    }
}

#[test]
fn a_child_that_is_as_wide_as_the_parent_still_gives_the_height() {
    let mut test = open(
        r#"<Panel id="p" size="200 fit"><Label id="text" left="0" right="0" top="6" text="one two three four"/></Panel>"#,
    );
    let line = size(&mut test, "text")[1];
    test.set("p", "width", 45);
    let wrapped = size(&mut test, "text")[1];
    assert!(wrapped > line);
    assert_eq!(size(&mut test, "p"), [45.0, wrapped + 6.0]);
}

#[test]
fn fit_nests_in_flows_and_counts_flowed_and_docked_children() {
    let mut test = open(
        r#"<Panel id="list" layout="column" size="fit" gap="2">
             <Panel id="outer" size="fit"><Panel pos="1 1" size="fit"><Panel id="a" pos="2 2" size="10 10"/></Panel></Panel>
             <Panel id="docks" size="30 fit"><Panel dock="top" height="7"/><Panel dock="bottom" height="3"/></Panel>
             <Panel id="limited" size="fit" min-size="5 5" max-size="20 20"><Panel size="90 1"/></Panel>
           </Panel>"#,
    );
    assert_eq!([test.rect("outer"), test.rect("docks")], [[0.0, 0.0, 13.0, 13.0], [0.0, 15.0, 30.0, 10.0]]);
    assert_eq!(size(&mut test, "limited"), [20.0, 5.0]);
    test.set("a", "size", "50 20");
    assert_eq!(size(&mut test, "list"), [53.0, 42.0]);
}

#[test]
fn a_dialog_and_the_rows_of_a_list_fit_their_children() {
    let mut test = open(
        r#"<Dialog id="d" size="fit" padding="10"><Panel id="a" pos="0 0" size="260 100"/></Dialog>
           <List id="l" size="100 200" items="{rows}"><Panel height="fit"><Panel pos="0 5" size="10 {item}"/></Panel></List>"#,
    );
    let [[left, top, width, height], [x, y, ..]] = [test.rect("d"), test.rect("a")];
    assert_eq!([left + width, top + height], [x + 270.0, y + 110.0]);
    test.ui.set_data("rows", Value::list([10, 30])).unwrap();
    test.frame();
    let rows: Vec<_> = test.ui.children(test.find("l")).collect();
    assert_eq!([test.rect(rows[1])[1], test.rect(rows[1])[3]], [15.0, 35.0]);
}

#[test]
fn a_size_follows_another_widgets_wherever_that_is() {
    let mut test = stage(800, 600, 2.0);
    test.open(
        r#"<Panel id="a" pos="5 5" width="t.width+16" height="t.height*0.5"/>
           <Panel layout="row" pos="0 100"><Panel id="b" size="t.height*2-1 screen.width*0.1"/><Panel id="next"/></Panel>
           <Panel id="d" dock="left" width="b.width"/>
           <Panel pos="50 50"><Panel id="t" size="60 20"/></Panel>"#,
    );
    assert_eq!([test.rect("a"), test.rect("b")], [[5.0, 5.0, 76.0, 10.0], [0.0, 100.0, 39.0, 40.0]]);
    test.set("t", "size", "10 30");
    assert_eq!([size(&mut test, "a"), size(&mut test, "d")], [[26.0, 15.0], [59.0, 300.0]]);
    assert_eq!(test.rect("next")[0], 59.0);
    test.resize(400, 600);
    assert_eq!(size(&mut test, "b")[1], 20.0);
    assert_eq!(test.value("b", "size").to_plain(), Value::list(["t.height*2-1", "screen.width*0.1"]));
    test.frame();
    test.set("t", "pos", "9 9");
    assert_eq!(test.frame().laid_out, 1);
    test.ui.remove(test.find("t")).unwrap();
    test.frame();
    assert!(!test.is_shown("a"));
}

#[test]
fn a_parent_takes_its_size_from_a_child_and_a_flow_from_neither() {
    let mut test = open(
        r#"<Panel id="p" size="c.width+16 c.height"><Panel id="c" side="center" size="30 10"/></Panel>
           <Panel id="column" layout="column">
             <Panel id="title" height="5" layout="row"><Panel id="word" width="40"/></Panel>
             <Panel id="rule" size="title.width+16 1"/>
           </Panel>"#,
    );
    assert_eq!([test.rect("p"), test.rect("c")], [[0.0, 0.0, 46.0, 10.0], [8.0, 0.0, 30.0, 10.0]]);
    test.set("word", "width", 20);
    assert_eq!([size(&mut test, "column"), size(&mut test, "rule")], [[20.0, 6.0], [36.0, 1.0]]);
}

#[test]
fn cycles_and_unknown_ids_are_errors() {
    for (xml, message) in [
        (
            r#"<Panel id="a" width="b.width"/><Panel id="b" width="a.width+1"/>"#,
            "these sizes form a cycle: `a` → `b` → `a`",
        ),
        (r#"<Panel id="a" width="a.width"/>"#, "cycle: `a` → `a`"),
        (r#"<Panel id="a" width="b.width"><Panel id="b" width="50%"/></Panel>"#, "cycle"),
        (r#"<Panel id="a" width="b.width"/><Panel id="b" left="0" right="a.right"/>"#, "cycle"),
        (r#"<Panel size="9 titel.width"/><Panel id="title"/>"#, "no widget has the id `titel`"),
        (r#"<Panel min-size="fit"/>"#, "only `width`, `height` and `size`"),
    ] {
        let faults = stage(400, 300, 1.0).ui.check_text("main.xml", &format!("<Layout>{xml}</Layout>"));
        assert!(faults.iter().count() == 1 && faults.to_string().contains(message), "{xml}: {faults}");
    }
}

#[test]
fn a_cycle_that_a_script_makes_is_reported_once_and_can_be_ended() {
    let mut test = open(r#"<Panel id="a" size="b.width+1 b.height"/><Panel id="b" size="10 a.width"/>"#);
    assert_eq!(size(&mut test, "a"), [11.0, 11.0]);
    test.allow_diagnostics().set("b", "width", "a.width+1");
    test.frame();
    assert_eq!(test.diagnostics().iter().count(), 1);
    test.set("a", "pos", "1 1");
    test.frame();
    assert!(test.diagnostics().is_empty());
    test.set("a", "width", 1);
    assert_eq!(size(&mut test, "b"), [2.0, 1.0]);
}

#[test]
fn a_child_counts_or_not_as_a_third_widget_changes_without_moving() {
    let mut test = open(
        r#"<Panel id="p" size="fit"><Panel size="40 20"/><Panel left="end.right" size="10 10"/></Panel>
           <Panel layout="row"><Panel id="third" width="p.width"/><Panel id="end" width="0"/></Panel>"#,
    );
    assert_eq!(size(&mut test, "p")[0], 40.0);
    test.set("third", "width", 40);
    assert_eq!(size(&mut test, "p")[0], 50.0);
    test.set("third", "width", "p.width-10");
    assert_eq!(size(&mut test, "p")[0], 40.0);
}

#[test]
fn a_tween_starts_from_the_derived_size() {
    let mut test = open(r#"<Panel id="p" size="fit"><Panel size="40 10"/></Panel>"#);
    test.frame();
    let linear = maodian_core::Easing::parse("linear").unwrap();
    test.ui.tween(test.find("p"), Tween::new(1.0).easing(linear).to("width", 100)).unwrap();
    test.ui.update(0.5);
    assert_eq!(size(&mut test, "p"), [70.0, 10.0]);
}

#[test]
fn long_chains_and_many_bubbles_cost_what_changed() {
    let chain: String = (1..500).rev().map(|n| format!(r#"<Panel id="w{n}" width="w{}.width+1"/>"#, n - 1)).collect();
    let bubbles: String =
        (0..500).map(|n| format!(r#"<Panel id="b{n}" size="fit"><Panel id="c{n}" size="9 9"/></Panel>"#)).collect();
    let mut test = open(&format!(r#"{chain}<Panel id="w0" width="1"/>{bubbles}"#));
    test.frame();
    test.set("w0", "width", 2);
    assert!(test.frame().laid_out <= 500);
    assert_eq!(size(&mut test, "w499")[0], 501.0);
    test.set("c7", "width", 20);
    assert_eq!(test.frame().laid_out, 2);
    assert_eq!(test.frame().laid_out, 0);
}

/// A widget's parent, which comes before it, and its properties.
type Entry = (Option<usize>, BTreeMap<&'static str, String>);

fn build(entries: &[Entry], scale: f32) -> Harness {
    let mut test = stage(400, 300, scale);
    test.allow_diagnostics();
    let mut widgets = Vec::new();
    for (number, (parent, properties)) in entries.iter().enumerate() {
        let widget = test.ui.create(if number % 4 == 3 { "Label" } else { "Panel" }).unwrap();
        test.set(widget, "id", format!("w{number}"));
        for (name, value) in properties {
            test.set(widget, name, value);
        }
        test.ui.add(parent.map_or(test.ui.root(), |parent| widgets[parent]), widget).unwrap();
        widgets.push(widget);
    }
    test.frame();
    test
}

fn random_setting(rng: &mut Rng, number: usize, count: usize) -> (&'static str, String) {
    let sizes = "fit|fit|fit|auto|20|35|50%|@.width+3|@.height*0.5|parent.width-2";
    let settings = [
        ("width", sizes),
        ("height", sizes),
        ("width", sizes),
        ("height", sizes),
        ("layout", "none|row|column|grid"),
        ("align", "start|center|stretch"),
        ("left", "none|none|4|50%|@.right+2"),
        ("bottom", "none|none|-4|@.bottom+6"),
        ("pivot", "top-left|center"),
        ("dock", "none|none|left|top|fill"),
        ("padding", "0|3"),
        ("grow", "0|1"),
        ("visible", "true|true|false"),
        ("direction", "ltr|rtl"),
        ("max-size", "auto|30 30"),
        if number % 4 == 3 { ("text", "a|one two three") } else { ("aspect", "none|2") },
    ];
    let (name, values) = rng.choice(settings).unwrap();
    let value = rng.choice(values.split('|').collect::<Vec<_>>()).unwrap();
    (name, value.replace('@', &format!("w{}", rng.usize(..count))))
}

#[test]
fn random_changes_give_the_rectangles_of_a_fresh_build() {
    let seeds = std::env::var("MAODIAN_SEEDS").map_or(6, |count| count.parse().unwrap());
    let mut compared = 0;
    for seed in 0..seeds {
        let mut rng = Rng::with_seed(seed);
        let scale = if seed % 3 == 2 { 1.5 } else { 1.0 };
        let mut entries: Vec<Entry> =
            (0..6).map(|number| (rng.usize(..=number).checked_sub(1), BTreeMap::new())).collect();
        let mut live = build(&entries, scale);
        for step in 0..48 {
            let number = rng.usize(..entries.len());
            let (name, value) = random_setting(&mut rng, number, entries.len());
            live.set(&*format!("w{number}"), name, &value);
            live.frame();
            entries[number].1.insert(name, value);
            if step % 4 != 3 {
                continue;
            }
            let mut fresh = build(&entries, scale);
            // A cycle of anchors may be cut at another place.
            if !fresh.diagnostics().to_string().contains("anchors form a cycle") {
                let rects = |test: &mut Harness| [0, 1, 2, 3, 4, 5].map(|number| test.rect(&*format!("w{number}")));
                assert_eq!(rects(&mut live), rects(&mut fresh), "seed {seed}, w{number}'s {name} in {entries:?}");
                compared += 1;
            }
        }
    }
    assert!(compared > seeds * 4);
}

#[test]
fn composites_and_pictures_fit_as_panels_do() {
    let mut test = stage(400, 300, 1.0);
    test.image("bubble.png", [90, 90], |_, _| [255; 4]);
    test.open(
        r#"<Image id="image" src="bubble.png" slice="4" size="fit" padding="3"><Panel id="a" pos="3 3" size="20 10"/></Image>
           <ScrollView id="view" size="fit" max-size="auto 50"><Panel id="b" pos="2 2" size="30 20"/></ScrollView>
           <Panel id="hidden" visible="false"><Panel id="late" size="fit"><Panel id="c" size="7 7"/></Panel></Panel>
           <Panel id="verse" size="fit 40"><Label pos="0 0" height="100%" writing-mode="vertical" text="一二三"/></Panel>"#,
    );
    assert_eq!(["image", "view", "verse"].map(|id| size(&mut test, id)), [[26.0, 16.0], [32.0, 22.0], [40.0, 40.0]]);
    test.set("a", "visible", false);
    test.set("b", "height", 80);
    test.set("c", "width", 9);
    test.set("hidden", "visible", true);
    assert_eq!(["image", "view", "late"].map(|id| size(&mut test, id)), [[96.0, 96.0], [32.0, 50.0], [9.0, 7.0]]);
    assert_eq!(test.number("view", "scroll-max-y"), 32.0);
}
