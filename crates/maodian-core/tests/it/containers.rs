//! Docks, flows and sizes that come from content.

use crate::{open, stage};

#[test]
fn docks_take_strips_in_order_and_hidden_ones_leave() {
    let mut test = open(
        r#"<Panel padding="10"><Panel id="top" dock="top" height="30"/><Panel id="right" dock="right" width="25%"/>
           <Panel id="rest" dock="fill"/><Panel id="free" size="5 5"/></Panel>"#,
    );
    assert_eq!(test.rect("top"), [10.0, 10.0, 380.0, 30.0]);
    assert_eq!(test.rect("right"), [290.0, 40.0, 100.0, 250.0]);
    assert_eq!(test.rect("rest"), [10.0, 40.0, 280.0, 250.0]);
    assert_eq!(test.rect("free"), [0.0, 0.0, 5.0, 5.0]);
    test.set("top", "visible", false);
    assert_eq!(test.rect("rest"), [10.0, 10.0, 280.0, 280.0]);
}

#[test]
fn a_flow_gets_what_docks_leave_and_skips_anchored_children() {
    let mut test = open(
        r#"<Panel size="200 50" layout="row" gap="10"><Panel id="a" width="30"/><Panel id="badge" side="top-right" size="8 8"/>
           <Panel id="b" grow="1"/><Panel dock="left" width="20"/></Panel>"#,
    );
    assert_eq!(test.rect("a"), [20.0, 0.0, 30.0, 50.0]);
    assert_eq!(test.rect("b"), [60.0, 0.0, 140.0, 50.0]);
    assert_eq!(test.rect("badge"), [192.0, 0.0, 8.0, 8.0]);
}

#[test]
fn flows_align_justify_wrap_and_make_grids() {
    for (attributes, third) in [
        (r#"layout="row" align="center" justify="end""#, [60.0, 45.0]),
        (r#"layout="row" wrap="true" align="start" gap="5" height="auto""#, [0.0, 15.0]),
        (r#"layout="column" justify="space-between" align="end""#, [60.0, 90.0]),
        (r#"layout="grid" columns="2" gap="4" height="auto""#, [0.0, 14.0]),
    ] {
        let height = if attributes.contains("height") { "" } else { r#"height="100""# };
        let width = if attributes.contains("justify=\"end") { 20 } else { 40 };
        let mut test = open(&format!(
            r#"<Panel width="100" {height} {attributes}><Panel size="{width} 10"/><Panel size="{width} 10"/><Panel id="c" size="40 10"/></Panel>"#
        ));
        assert_eq!(test.rect("c")[..2], third, "{attributes}");
    }
}

#[test]
fn content_sizes_a_flow_and_the_change_travels_up() {
    let mut test = open(
        r#"<Panel id="outer" layout="column" padding="5" side="bottom-right">
             <Panel layout="row" gap="2"><Label id="name" text="你好" font-size="20"/><Panel size="10 10"/></Panel>
             <Panel id="rule" size="100% 1"/><Panel pos="0 0" size="500 500"/>
           </Panel>"#,
    );
    assert_eq!([test.rect("outer")[2], test.rect("rule")[2]], [62.0, 52.0]);
    test.set("name", "text", "你好你好");
    assert_eq!([test.rect("outer")[0], test.rect("rule")[2]], [298.0, 92.0]);
}

#[test]
fn wrapped_text_takes_its_height_from_its_width() {
    let mut test = open(
        r#"<Panel id="card" width="100" layout="column"><Label id="text" font-size="20" text="你好你好你好你好"/></Panel>
           <Panel id="below" top="card.bottom" size="5 5"/>"#,
    );
    let two_lines = test.rect("below")[1];
    test.set("card", "width", 160);
    assert_eq!(test.rect("below")[1] * 2.0, two_lines);
}

#[test]
fn fractional_edges_leave_no_gap_and_no_negative_size() {
    let mut test = stage(400, 300, 1.25);
    test.open(
        r#"<Panel id="row" size="100.3 10" layout="row"><Panel id="a" grow="1"/><Panel id="b" grow="1"/><Panel id="c" grow="1"/></Panel>
           <Panel size="0.4 0.4" padding="3.3" layout="row" gap="0.7"><Panel id="d" grow="1"/><Panel id="e" dock="left" width="9"/></Panel>"#,
    );
    let [row, a, b, c] = ["row", "a", "b", "c"].map(|id| test.rect(id).map(|units| (units * 1.25).round()));
    assert_eq!([a[0] + a[2], b[0] + b[2], c[0] + c[2]], [b[0], c[0], row[2]]);
    assert_eq!([&test.rect("d")[2..], &test.rect("e")[2..]], [[0.0; 2]; 2]);
}

#[test]
fn right_to_left_mirrors_anchors_docks_and_flows() {
    let mut test = open(
        r#"<Panel size="100% 100%" direction="rtl" layout="row"><Panel id="dock" dock="left" width="20"/><Panel id="first" width="30"/>
           <Panel id="point" pos="5 0" size="10 10"/></Panel>"#,
    );
    assert_eq!(["dock", "first", "point"].map(|id| test.rect(id)[0]), [380.0, 350.0, 385.0]);
}

#[test]
fn a_child_with_its_own_direction_goes_back_when_its_parent_is_no_longer_mirrored() {
    let mut test = open(r#"<Panel id="p" direction="rtl"><Panel id="a" size="10 10" direction="rtl"/></Panel>"#);
    assert_eq!(test.rect("a")[0], 390.0);
    test.set("p", "direction", "ltr");
    assert_eq!(test.rect("a")[0], 0.0);
}
